//! Telling whether two events are versions of one, and what each holds that the other lacks.

use std::collections::BTreeSet;

use super::{Date, Event, Game, GameResult, Round, Side};
use crate::sorting::CompactSort;

impl Event {
    /// Whether the other looks like this event, earlier or later. Either the two have one title and
    /// one first day, or they have one of those and most of their pairings in common. Within one
    /// congress only the section counts.
    pub fn is_version_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.details(), other.details());
        if ours.congress.as_ref().zip(theirs.congress.as_ref()).is_some_and(|(a, b)| a.id == b.id) {
            return self.is_same_section(other);
        }
        let same_title = (&ours.name, &ours.section) == (&theirs.name, &theirs.section);
        match (same_title && !ours.name.trim().is_empty(), self.start() == other.start()) {
            (true, true) => true,
            (false, false) => false,
            // Next year's event may begin with the same entries, so only games count there.
            (true, false) => {
                mostly_shared(self.pairings(), other.pairings())
                    || mostly_shared(self.fixtures(), other.fixtures())
            }
            (false, true) if self.games().is_empty() || other.games().is_empty() => {
                mostly_shared(self.entrants(), other.entrants())
                    || mostly_shared(self.fixtures(), other.fixtures())
            }
            (false, true) => mostly_shared(self.pairings(), other.pairings()),
        }
    }

    /// For two of one congress. Each of two computers may have added a section in the same place.
    pub(super) fn is_same_section(&self, other: &Self) -> bool {
        self.details().section == other.details().section
            || self.section_rank() == other.section_rank()
                && mostly_shared(self.entrants(), other.entrants())
    }

    /// How many of its results the other does not have. Players are told by name.
    pub fn results_missing_from(&self, other: &Self) -> usize {
        let mut theirs: Vec<_> = other.games().iter().map(|game| other.named(game)).collect();
        let decided = self.games().iter().filter(|game| game.result.is_decided());
        theirs.compact_sort_by_key(|&(pairing, _)| pairing);
        let mut is_matched = vec![false; theirs.len()];
        let mut is_there = |game: &Game| {
            let (pairing, result) = self.named(game);
            let first = theirs.partition_point(|&(other, _)| other < pairing);
            let mut alike = (first..theirs.len()).take_while(|&at| theirs[at].0 == pairing);
            let found = alike.find(|&at| !is_matched[at] && theirs[at].1 == result);
            found.inspect(|&at| is_matched[at] = true).is_some()
        };
        decided.filter(|game| !is_there(game)).count() + self.matches_missing_from(other)
    }

    /// The same for the results of matches that have no game, such as a bare score or a forfeit.
    pub(crate) fn matches_missing_from(&self, other: &Self) -> usize {
        let results = |event: &'_ Self, only_gameless: bool| {
            let Some(play) = event.team_play() else { return Vec::new() };
            let all = play
                .matches
                .iter()
                .zip(event.match_cards())
                .filter(|(_, card)| card.has_result() && !(only_gameless && card.has_games()));
            Vec::from_iter(all.map(|(it, card)| {
                let mut sides =
                    Side::BOTH.map(|side| (play.name(it.teams[side]).to_owned(), card.score[side]));
                sides.compact_sort();
                sides
            }))
        };
        let (ours, mut theirs) = (results(self, true), results(other, false));
        let mut is_there =
            |result| theirs.iter().position(|it| *it == result).map(|at| theirs.swap_remove(at));
        ours.into_iter().map(&mut is_there).filter(Option::is_none).count()
    }

    /// With the names in alphabetical order, and the result from the side of the first.
    fn named(&self, game: &Game) -> (NamedPairing<'_>, GameResult) {
        let [first, second] =
            [game.first, game.second].map(|no| self.player(no).map_or("", |player| &player.name));
        // The games of a league lose their rounds once a reserve plays twice in one.
        let round = game.round.filter(|_| game.in_match.is_none());
        match first <= second {
            true => ((round, first, second), game.result),
            false => ((round, second, first), game.result.reversed()),
        }
    }

    fn pairings(&self) -> BTreeSet<NamedPairing<'_>> {
        self.games().iter().map(|game| self.named(game).0).collect()
    }

    /// The matches that have a day. Next year's league has the same teams, on other days.
    fn fixtures(&self) -> BTreeSet<(Date, &str, &str)> {
        let Some(play) = self.team_play() else { return BTreeSet::new() };
        let named = play.matches.iter().map(|it| (it.date, it.teams.map(|no| play.name(no))));
        named.filter_map(|(day, teams)| Some((day?, teams.home, teams.away))).collect()
    }

    fn entrants(&self) -> BTreeSet<NamedPairing<'_>> {
        self.players().iter().map(|player| (None, player.name.as_str(), "")).collect()
    }
}

type NamedPairing<'a> = (Option<Round>, &'a str, &'a str);

fn mostly_shared<T: Ord>(ours: BTreeSet<T>, theirs: BTreeSet<T>) -> bool {
    2 * ours.intersection(&theirs).count() > ours.len().min(theirs.len())
}
