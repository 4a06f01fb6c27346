//! What a series needs of a book.

use super::Lists;
use crate::{
    event::{Rating, Scale},
    series::Series,
};

impl Lists {
    /// The same lists with these series in the book, so that [`Lists::for_the_public`] withholds
    /// names from them too.
    pub fn with_series(mut self, series: Vec<Series>) -> Self {
        self.book.site.series = series;
        self
    }

    /// Whether it was made in passing from loose events, and has not been given a name.
    pub fn is_of_loose_events(&self) -> bool {
        self.book.name.is_empty()
    }

    /// The book's own rating of a person when an event began. Loose events have no such rating.
    pub(crate) fn rating_before(&self, event: usize, person: usize) -> Option<(Rating, Scale)> {
        let filed = self.book.events.get(event).filter(|_| !self.is_of_loose_events())?;
        let (pool, day) = (self.pool(Some(&filed.pool)).ok()?, filed.days().0);
        let rating = self.rating_on(pool, person, day)?.try_into().ok()?;
        Some((Rating(rating), self.scheme_on(pool, day).scale()))
    }
}
