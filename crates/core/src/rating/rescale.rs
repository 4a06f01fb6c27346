//! Grades for a system of four-digit ratings, and ratings for a system of grades.

use std::{cell::RefCell, collections::BTreeSet};

use super::{Conversion, ListedPlayer, Options, Scheme, evidence::Evidence};
use crate::event::{Date, Issuer, Rating, Scale};

/// A grade of 0 is worth this much, so no converted grade is less.
const LOWEST_CONVERTED: u16 = 700;
/// Many children have US Chess ratings just above this floor.
const LOWEST_AMERICAN: Rating = Rating(100);

/// The scale of each figure, where they may be of both. A small figure is a rating only if another
/// is too high for a grade and too low to stand apart from it, as among American children.
pub(super) fn scales_among(figures: impl IntoIterator<Item = Rating>) -> impl Fn(Rating) -> Scale {
    let is_low_rating =
        |figure: Rating| Scale::infer([figure]) == Scale::Elo && figure.0 < LOWEST_CONVERTED;
    let all_are_ratings = figures.into_iter().any(is_low_rating);
    move |figure| if all_are_ratings { Scale::Elo } else { Scale::infer([figure]) }
}

/// Brings the figures of some events, or of their player list, to a scheme's scale.
pub(super) struct Rescaler {
    to: Scale,
    /// For each event, the scale of its figures and the day whose formula applies.
    events: Vec<(Option<Scale>, Date)>,
    /// The formulas that have been used.
    used: RefCell<BTreeSet<String>>,
}

impl Rescaler {
    pub fn new(evidence: &Evidence, options: &Options, scheme: &Scheme) -> Self {
        let lowest = evidence.figures().lowest;
        let could_be_american =
            scheme.name() == Issuer::UsChess.key() && lowest >= Some(LOWEST_AMERICAN);
        let events = evidence.events.iter().map(|event| {
            let scale =
                if could_be_american { event.stated_scale } else { evidence.scale_in(event) };
            (scale, options.date.or(event.first_day).unwrap_or(options.today))
        });
        Self { to: scheme.scale(), events: events.collect(), used: RefCell::default() }
    }

    /// A figure that the event with this index gives.
    pub fn rating(&self, figure: Rating, event: usize) -> Rating {
        let Some(&(scale, day)) = self.events.get(event) else { return figure };
        // No grade is above 300, but a rating can be below it.
        let from = if self.to == Scale::Grade { Some(Scale::infer([figure])) } else { scale };
        let from = from.filter(|&from| from != self.to);
        let Some(conversion) = from.and_then(|from| Conversion::between(from, self.to)) else {
            return figure;
        };
        self.used.borrow_mut().insert(conversion.note(day));
        conversion.rating(figure, day)
    }

    /// By the formula of the earliest event. `None` if no figure changes.
    pub fn list(&self, list: &[ListedPlayer]) -> Option<Vec<ListedPlayer>> {
        let event = (0..self.events.len()).min_by_key(|&event| self.events[event].1)?;
        let rating = |player: &ListedPlayer| player.rating.map(|figure| self.rating(figure, event));
        let converted =
            |player: &ListedPlayer| ListedPlayer { rating: rating(player), ..player.clone() };
        (list.iter().any(|player| rating(player) != player.rating))
            .then(|| list.iter().map(converted).collect())
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        self.used.into_inner().into_iter()
    }
}
