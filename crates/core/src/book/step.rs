//! What one period did to one person. A large book has millions of these, so they are kept small.

use super::RatingStatus;
use crate::{
    event::Date,
    rating::{Figure, PeriodResult, results::GameTotals},
};

/// How a person stood after a period in which they had something, or after a conversion.
#[derive(Clone, Copy, Debug)]
pub(super) struct HistoryEntry {
    pub day: Date,
    pub old: Option<i32>,
    pub new: Option<i32>,
    pub played: u32,
    pub tally: PackedTally,
    pub status: RatingStatus,
    pub origin: Option<Origin>,
}

/// Where a rating came from, other than from games or the starting list.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Estimate,
    /// The event with this index in the book.
    File(u32),
    /// The standard rating, in a pool for rapid or blitz.
    Standard,
    /// This rating, by the conversion of the rules that begin on the step's day.
    Converted(i32),
    /// The official list that begins on the step's day, in place of this figure of the book's own.
    Official(Option<i32>),
}

/// What a list prints of a [`PeriodResult`].
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedTally {
    games: u32,
    halves: u32,
    performance: Option<i32>,
    performance_games: u32,
    extras: [f64; 2],
    /// An index in the pool's [`LabelTable`].
    labels: u32,
}

/// The parts of a [`PeriodResult`] that take only a few values.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Labels {
    /// For each extra figure that there is.
    decimal_places: [Option<u8>; 2],
    category: Option<&'static str>,
    title: Option<&'static str>,
    remark: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LabelTable(Vec<Labels>);

impl LabelTable {
    pub fn pack(&mut self, tally: PeriodResult) -> PackedTally {
        let PeriodResult { counted, extras, category, title, remark, .. } = tally;
        let decimal_places = extras.map(|extra| extra.map(|figure| figure.places));
        let labels = Labels { decimal_places, category, title, remark };
        let index = self.0.iter().position(|known| *known == labels).unwrap_or_else(|| {
            self.0.push(labels);
            self.0.len() - 1
        });
        PackedTally {
            games: counted.games as u32,
            halves: counted.halves as u32,
            performance: tally.performance,
            performance_games: tally.performance_games,
            extras: extras.map(|extra| extra.map_or(0.0, |figure| figure.value)),
            labels: index as u32,
        }
    }

    /// It lacks the sum of the opponents' ratings, which no list prints.
    pub fn unpack(&self, packed: PackedTally) -> PeriodResult {
        let PackedTally { games, halves, performance, performance_games, extras, labels } = packed;
        let Labels { decimal_places, category, title, remark } = self.0[labels as usize];
        let extra = |at: usize| Some(Figure { value: extras[at], places: decimal_places[at]? });
        let counted = GameTotals { games: games.into(), halves: halves.into(), opposition: 0 };
        let extras = [0, 1].map(extra);
        PeriodResult { counted, performance, performance_games, extras, category, title, remark }
    }
}
