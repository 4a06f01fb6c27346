//! Whether a federation has an event's results as they now stand.

use std::collections::BTreeMap;

use super::{Event, Game, GameResult, Issuer};
use crate::{random::DrawKey, rating::periods::is_long};

/// Among the details of a submission: the number of games, and a checksum of them.
const GAMES_SENT: &str = "games sent";

/// How an event stands with the federations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sent {
    /// No file has been made of it.
    Never,
    /// A file was made for this federation, and the results have changed since. With the number of
    /// games that it had.
    Outdated(Issuer, usize),
    /// It runs for months, and the Wallchart that made its file did not note which games that had.
    Unsure,
    /// Its results went as they now stand.
    Done,
}

fn is_rated(game: &&Game) -> bool {
    game.result.is_played() && !game.unrated
}

impl Event {
    /// The number of games that are played and meant for rating.
    pub fn games_to_rate(&self) -> usize {
        self.games().iter().filter(is_rated).count()
    }

    /// The same event, which remembers that a federation has its present results, and what it was
    /// told. [`Issuer::Local`] stands for sending by other means, or for no need to send.
    pub fn sent_to(&self, to: Issuer, mut details: BTreeMap<String, String>) -> Self {
        details.insert(GAMES_SENT.to_owned(), self.stamp());
        self.with_submitted(to, details)
    }

    /// Whether its results have gone.
    pub fn sent(&self) -> Sent {
        let submitted = &self.details().submitted;
        if submitted.is_empty() {
            return Sent::Never;
        }
        let (now, by_hand) = (self.stamp(), submitted.get(&Issuer::Local));
        if by_hand.is_some_and(|told| told.get(GAMES_SENT) == Some(&now)) {
            return Sent::Done;
        }
        let outdated = |(&to, told): (&Issuer, &BTreeMap<String, String>)| {
            let then = told.get(GAMES_SENT).filter(|&then| *then != now)?;
            Some(Sent::Outdated(to, then.split(' ').next()?.parse().ok()?))
        };
        // A file for a federation outranks an earlier mark by hand.
        let files = submitted.iter().filter(|it| *it.0 != Issuer::Local || submitted.len() == 1);
        let is_unsure = self.span().is_some_and(|days| is_long(self, days))
            && submitted.values().all(|told| !told.contains_key(GAMES_SENT));
        files.filter_map(outdated).next().unwrap_or(if is_unsure {
            Sent::Unsure
        } else {
            Sent::Done
        })
    }

    /// Players count by their names and the games are summed, so neither starting numbers nor the
    /// order of games come into it. It is stored, so it must not change.
    fn stamp(&self) -> String {
        let side = |no, score: u8| {
            DrawKey::new(score.into()).named(self.player(no).map_or("", |it| &it.name)).lot()
        };
        let part = |game: &Game| {
            let GameResult::Played(first, second) = game.result else { return 0 };
            let sides =
                [side(game.first, first.half_points()), side(game.second, second.half_points())];
            DrawKey::new(sides[0].wrapping_add(sides[1])).lot()
        };
        let sum = self.games().iter().filter(is_rated).map(part).fold(0, u64::wrapping_add);
        format!("{} {:08x}", self.games_to_rate(), sum >> 32)
    }
}
