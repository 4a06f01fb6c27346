//! The result as the event's file printed it.
//!
//! It carries a checksum of the results and the ranking that it was read with, and holds only while
//! they match. So no edit has to know of it, and undoing an edit brings it back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ByeKind, Event, GameResult, Kind, Points, Round, StartNo};
use crate::{random::DrawKey, tiebreak::PrintedValue};

/// The places and tie-breaks that a file printed. [`Event::with_published`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Published {
    /// The tie-breaks, in the order in which they apply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<PublishedColumn>,
    /// One for each player.
    pub rows: Vec<PublishedRow>,
    /// The user has chosen to go by the calculation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub set_aside: bool,
    checksum: u32,
}

/// A tie-break that a file prints or names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublishedColumn {
    /// As printed, such as `TB2` or `Buchh`.
    pub heading: String,
    /// What a legend says that it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legend: Option<String>,
    /// The code of the tie-break that it was found to be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tiebreak: Option<String>,
}

/// What a file prints for one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublishedRow {
    /// Whose it is.
    pub player: StartNo,
    /// `None` for somebody who is not ranked, or if the file has no places.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
    /// One for each of [`Published::columns`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Option<PrintedValue>>,
}

impl Published {
    /// Whether the file gave places, and not only tie-breaks.
    pub fn has_places(&self) -> bool {
        self.rows.iter().any(|row| row.place.is_some())
    }

    pub(crate) fn retain_players(&mut self, stays: impl Fn(StartNo) -> bool) {
        self.rows.retain(|row| stays(row.player));
    }
}

impl Event {
    /// The same event, with this as the published result of its present results and ranking.
    pub fn with_published(
        mut self,
        columns: Vec<PublishedColumn>,
        rows: Vec<PublishedRow>,
    ) -> Self {
        let published = (self.checksum(&rows))
            .map(|checksum| Box::new(Published { columns, rows, set_aside: false, checksum }));
        Arc::make_mut(&mut self.draft).rules.published = published;
        self
    }

    /// The published result, unless a result, the players or the ranking have changed since.
    pub fn published(&self) -> Option<&Published> {
        let published = self.rules().published.as_deref()?;
        (self.checksum(&published.rows)? == published.checksum).then_some(published)
    }

    /// Players count by their rows and the parts are summed, so neither starting numbers nor the
    /// order of games come into it. It is stored, so it must not change. `None` unless each player
    /// has one row.
    fn checksum(&self, rows: &[PublishedRow]) -> Option<u32> {
        let mut row_of = vec![0; self.players().len()];
        for (number, row) in (1_u32..).zip(rows) {
            row_of[self.index_of(row.player)?] = number;
        }
        if rows.len() != row_of.len() || row_of.contains(&0) {
            return None;
        }
        let part = |sort: u64, round: Option<Round>, player: StartNo| {
            let row = self.index_of(player).map_or(0, |index| row_of[index]);
            DrawKey::new(sort).and(round.map_or(0, Round::number)).and(row)
        };
        let amount = |points: Points| points.hundredths().cast_unsigned();

        let games = self.games().iter().filter_map(|game| {
            let marks = match game.result {
                GameResult::Played(first, second) => [first.half_points(), second.half_points()],
                GameResult::Forfeit(first, second) => [first, second].map(|won| 3 + u8::from(won)),
                GameResult::Pending | GameResult::Adjourned => return None,
            };
            let side = |player, mark: u8| part(1, game.round, player).and(mark).lot();
            Some(DrawKey::new(side(game.first, marks[0]) ^ side(game.second, marks[1])))
        });
        let has_begun = |round: Option<Round>| round.map_or(0, Round::number) <= self.rounds_begun;
        let byes = self.byes().iter().filter(|bye| has_begun(bye.round)).filter_map(|bye| {
            let mark: u8 = match bye.kind {
                ByeKind::Pairing => 1,
                ByeKind::Full => 2,
                ByeKind::Half => 3,
                ByeKind::Zero => return None,
            };
            Some(part(2, bye.round, bye.player).and(mark))
        });
        let adjustments = (self.adjustments().iter())
            .map(|change| part(3, change.round, change.player).and(amount(change.points)));

        let rules = self.rules();
        let kind = match self.kind() {
            Kind::Swiss => "swiss",
            Kind::RoundRobin => "round-robin",
            Kind::Knockout => "knockout",
            Kind::Ladder => "ladder",
        };
        let ranking = (rules
            .scoring
            .values()
            .map(amount)
            .fold(DrawKey::new(4).and(rows.len() as u64), DrawKey::and))
        .named(kind)
        .named(rules.tiebreaks.as_deref().unwrap_or("-"))
        .named(&rules.edition.map_or("-".to_owned(), |edition| edition.to_string()));

        let leavers = rules.drops_early_leavers.then(|| DrawKey::new(5).named("early leavers"));

        let parts = games.chain(byes).chain(adjustments).chain([ranking]).chain(leavers);
        Some((parts.map(DrawKey::lot).fold(0, u64::wrapping_add) >> 32) as u32)
    }
}
