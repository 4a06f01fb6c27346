//! Keeps a young player's birthday out of what is published.

use super::{Lists, RatingStatement};
use crate::{
    event::{Birth, Date},
    rating::{Scheme, WorkingLine, arithmetic::age_in_year},
};

/// Up to this age, K or an increment can change on a birthday.
const OLDEST_JUNIOR: i32 = 21;
/// Up to this age, US Chess starts a newcomer from their age.
const OLDEST_STARTED_BY_AGE: i32 = 27;
/// Somebody who reaches this age in a year is a child for part of it.
const OLDEST_CHILD: i32 = 18;

/// The birth date that a book rates with. Where a figure would depend on the day, it is 1 July:
/// otherwise the player's rating, and each opponent's, could be worked back to the birthday.
pub(super) fn born_for(scheme: &Scheme, born: Birth) -> Birth {
    match born {
        Birth::Day(day) if scheme.counts_days_of_age() => {
            Date::new(day.year(), 7, 1).map_or(Birth::Year(day.year()), Birth::Day)
        }
        Birth::Day(_) | Birth::Year(_) => born,
    }
}

impl Lists {
    /// Whether a statement's working could give away more of a birth date than its year: the
    /// player's, or an opponent's. That is judged by the year of birth alone, or holding it back
    /// would itself tell the day.
    pub fn tells_age(&self, statement: &RatingStatement) -> bool {
        let (listing, day) = (&statement.listing, statement.day);
        let oldest =
            if listing.change.old.is_none() { OLDEST_STARTED_BY_AGE } else { OLDEST_JUNIOR };
        let lines = statement.workings.iter().flat_map(|working| &working.lines);
        let mut estimated = lines.filter_map(WorkingLine::estimated_opponent);
        self.is_at_most(oldest, listing.person, day)
            || estimated.any(|opponent| self.is_at_most(OLDEST_CHILD, opponent, day))
    }

    /// Whether a person is known to be a child on a day, by their year of birth or a file's mark.
    /// With no day to go by, anybody with a birth date may be one.
    pub fn is_child(&self, person: usize, day: Option<Date>) -> bool {
        let details = &self.people.all()[person];
        let is_marked = details.appearances.iter().any(|appearance| {
            self.book.events[appearance.event].event.players()[appearance.player].junior
        });
        match details.born {
            Some(born) => day.is_none_or(|day| i32::from(day.year() - born.year()) <= OLDEST_CHILD),
            None => is_marked,
        }
    }

    fn is_at_most(&self, oldest: i32, person: usize, day: Date) -> bool {
        age_in_year(self.people.all()[person].born, day).is_some_and(|age| age <= oldest)
    }
}
