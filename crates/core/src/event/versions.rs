//! Telling whether two events are versions of one, and what each holds that the other lacks.

use std::collections::BTreeSet;

use super::{Event, Game, GameResult, Round};

impl Event {
    /// Whether the other looks like this event, earlier or later. Either the two have one title and
    /// one first day, or they have one of those and most of their pairings in common.
    pub fn is_version_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.details(), other.details());
        let same_title = (&ours.name, &ours.section) == (&theirs.name, &theirs.section);
        match (same_title && !ours.name.trim().is_empty(), self.start() == other.start()) {
            (true, true) => true,
            (false, false) => false,
            // Next year's event may begin with the same entries, so only games count there.
            (true, false) => mostly_shared(self.pairings(), other.pairings()),
            (false, true) if self.games().is_empty() || other.games().is_empty() => {
                mostly_shared(self.entrants(), other.entrants())
            }
            (false, true) => mostly_shared(self.pairings(), other.pairings()),
        }
    }

    /// How many of its results the other does not have. Players are told by name.
    pub fn results_missing_from(&self, other: &Self) -> usize {
        let mut theirs: Vec<_> = other.games().iter().map(|game| other.named(game)).collect();
        let decided = self.games().iter().filter(|game| game.result.is_decided());
        theirs.sort_by_key(|&(pairing, _)| pairing);
        let mut is_matched = vec![false; theirs.len()];
        let mut is_there = |game: &Game| {
            let (pairing, result) = self.named(game);
            let first = theirs.partition_point(|&(other, _)| other < pairing);
            let mut alike = (first..theirs.len()).take_while(|&at| theirs[at].0 == pairing);
            let found = alike.find(|&at| !is_matched[at] && theirs[at].1 == result);
            found.inspect(|&at| is_matched[at] = true).is_some()
        };
        decided.filter(|game| !is_there(game)).count()
    }

    /// With the names in alphabetical order, and the result from the side of the first.
    fn named(&self, game: &Game) -> (NamedPairing<'_>, GameResult) {
        let [first, second] =
            [game.first, game.second].map(|no| self.player(no).map_or("", |player| &player.name));
        match first <= second {
            true => ((game.round, first, second), game.result),
            false => ((game.round, second, first), game.result.reversed()),
        }
    }

    fn pairings(&self) -> BTreeSet<NamedPairing<'_>> {
        self.games().iter().map(|game| self.named(game).0).collect()
    }

    fn entrants(&self) -> BTreeSet<NamedPairing<'_>> {
        self.players().iter().map(|player| (None, player.name.as_str(), "")).collect()
    }
}

type NamedPairing<'a> = (Option<Round>, &'a str, &'a str);

fn mostly_shared<'a>(ours: BTreeSet<NamedPairing<'a>>, theirs: BTreeSet<NamedPairing<'a>>) -> bool {
    2 * ours.intersection(&theirs).count() > ours.len().min(theirs.len())
}
