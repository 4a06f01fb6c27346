//! How a file of a league stands to the version that the book has.

use std::collections::BTreeSet;

use crate::{
    book::{
        BookEvent,
        edit::wording::{match_text, score_text},
    },
    event::{
        BoardLine, Date, Event, Game, GameResult, MatchCard, MatchState, Penalty, Season, Side,
        TeamPlay,
    },
    people::Entrants,
    rating::Speed,
    repeats::{CommonMatches, SameGame, SameMatch},
    sorting::CompactSort,
};

/// Leagues follow the usual season, which begins in July.
const FIRST_MONTH: u8 = 7;

/// The file's version and the book's, as indexes.
pub(super) const NEW: usize = 0;
pub(super) const OLD: usize = 1;

/// What the file makes of a match that the book has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Update {
    Nothing,
    /// It is still to be played, on another day or with another line-up.
    Rearranged,
    /// It has a result, or more results, or the boards of a score.
    Fuller,
    /// The file has its score, without the boards.
    OnlyItsScore,
    /// The file lacks its result, or some of its results.
    Earlier,
    Differs,
}

/// Two versions of one league: `[new, old]` wherever there are two of something.
pub(super) struct Versions<'a> {
    pub events: [&'a Event; 2],
    pub plays: [&'a TeamPlay; 2],
    pub common: CommonMatches,
    /// For each player, a number that the same person has in both.
    pub people: [Vec<u32>; 2],
    /// One for each of the matches in common.
    pub updates: Vec<Update>,
}

impl<'a> Versions<'a> {
    /// `None` unless the two are one league in one season.
    pub fn of(new: &'a BookEvent, old: &'a BookEvent, games: &[SameGame]) -> Option<Self> {
        let events = [&new.event, &old.event];
        let plays = [events[NEW].team_play()?, events[OLD].team_play()?];
        let days_touch = new.days().0 <= old.days().1 && old.days().0 <= new.days().1;
        let [season, old_season] = [new, old].map(|it| Season::of(it.days().0, FIRST_MONTH));
        let has_other_speed =
            Speed::of(events[NEW]).zip(Speed::of(events[OLD])).is_some_and(|(a, b)| a != b);
        if has_other_speed || !days_touch && season != old_season {
            return None;
        }
        let common = CommonMatches::of(events[NEW], events[OLD], games)?;
        let ([teams, old_teams], shared) = (plays.map(|it| it.teams.len()), common.teams.len());
        if shared == 0 || 2 * shared < teams.min(old_teams) {
            return None;
        }
        let entrants = Entrants::of(&[events[OLD], events[NEW]]);
        let people = [1, 0].map(|at| entrants.in_event(at).to_vec());
        let mut versions = Self { events, plays, common, people, updates: Vec::new() };
        versions.updates =
            versions.common.matches.iter().map(|&same| versions.update(same)).collect();

        let is_one = if new.title().to_lowercase() == old.title().to_lowercase() {
            // A later event under the same name plays its rounds again, and two teams may meet often.
            days_touch
                || teams.max(old_teams) > 2 && !versions.plays_a_round_again()
                || versions.borne_out() > 0
        } else {
            let matches = plays[NEW].matches.len().min(plays[OLD].matches.len());
            (shared == teams || 2 * shared > teams.max(old_teams))
                && 2 * versions.borne_out() > matches
        };
        is_one.then_some(versions)
    }

    pub fn cards(&self, same: SameMatch) -> [&'a MatchCard; 2] {
        [&self.events[NEW].match_cards()[same.new], &self.events[OLD].match_cards()[same.old]]
    }

    /// Each match in common, with what the file makes of it.
    pub fn pairs(&self) -> impl Iterator<Item = (SameMatch, Update)> {
        self.common.matches.iter().copied().zip(self.updates.iter().copied())
    }

    pub fn count(&self, update: Update) -> usize {
        self.updates.iter().filter(|&&it| it == update).count()
    }

    /// The indexes of the matches that only one version has.
    pub fn only_in(&self, version: usize) -> Vec<usize> {
        let common =
            BTreeSet::from_iter(self.common.matches.iter().map(|it| [it.new, it.old][version]));
        (0..self.plays[version].matches.len()).filter(|at| !common.contains(at)).collect()
    }

    /// How many matches with a result only that version has.
    pub fn results_only_in(&self, version: usize) -> usize {
        let cards = self.events[version].match_cards();
        self.only_in(version).into_iter().filter(|&at| cards[at].has_result()).count()
    }

    /// How many of the book's results the file lacks.
    pub fn lacking(&self) -> usize {
        self.results_only_in(OLD) + self.count(Update::Earlier)
    }

    /// Whether the file is the league as it now stands, and not a part of it or an earlier state.
    pub fn is_whole(&self) -> bool {
        let [last_day, old_last_day] = [NEW, OLD].map(|at| {
            let matches = self.plays[at].matches.iter().zip(self.events[at].match_cards());
            matches.filter(|(_, card)| card.has_result()).filter_map(|(it, _)| it.date).max()
        });
        let results =
            self.events[OLD].match_cards().iter().filter(|card| card.has_result()).count();
        2 * self.common.teams.len() > self.plays[OLD].teams.len()
            && 3 * self.lacking() <= results
            && (self.lacking() == 0 || last_day.is_none() || last_day >= old_last_day)
            && (results > 0 || 2 * self.common.matches.len() >= self.plays[OLD].matches.len())
    }

    /// Whether the file is the league as it stood before some of the book's results.
    pub fn is_earlier(&self) -> bool {
        !self.is_whole() && self.count(Update::Earlier) > 0
    }

    /// The penalties that only one version has. Game points that are taken in a match go with it.
    pub fn penalties_only_in(&self, version: usize) -> Vec<&'a Penalty> {
        let key = |version: usize, it: &Penalty| {
            let team = if version == NEW {
                Some(it.team)
            } else {
                self.common.teams.get(&it.team).copied()
            };
            (team, it.match_points, it.game_points)
        };
        let mut others =
            Vec::from_iter(self.plays[1 - version].penalties.iter().map(|it| key(1 - version, it)));
        let mut is_there = |it: &Penalty| {
            others
                .iter()
                .position(|&other| other == key(version, it))
                .map(|at| others.remove(at))
                .is_some()
        };
        self.plays[version]
            .penalties
            .iter()
            .filter(|it| !is_there(it) && !it.changes_a_score())
            .collect()
    }

    /// The games outside any match that only one version has.
    pub fn other_games_only_in(&self, version: usize) -> Vec<&'a Game> {
        let key = |version: usize, game: &Game| {
            let event = self.events[version];
            let mut people = [game.first, game.second]
                .map(|no| event.index_of(no).map(|at| self.people[version][at]));
            people.compact_sort_unstable();
            (people, event.day_of(game))
        };
        let mut outside =
            self.events[version].games().iter().filter(|game| game.in_match.is_none()).peekable();
        let others = outside.peek().map(|_| self.events[1 - version].games()).unwrap_or_default();
        let others = BTreeSet::from_iter(others.iter().map(|game| key(1 - version, game)));
        outside.filter(|game| !others.contains(&key(version, game))).collect()
    }

    /// Each match that differs, in words.
    pub fn differences(&self) -> Vec<String> {
        let difference = |(same, _): (SameMatch, Update)| {
            let ([now, before], title) = (self.cards(same), match_text(self.plays[OLD], same.old));
            let [was, is] =
                [score_text(before, before.score), score_text(now, same.turned(now.score))];
            match self.other_day(same) {
                _ if was != is => format!("{title} was {was} and is {is}"),
                Some(day) => format!("{title} is dated {day}"),
                None => format!("{title} has different players, results or marks on its boards"),
            }
        };
        self.pairs().filter(|pair| pair.1 == Update::Differs).map(difference).collect()
    }

    fn other_day(&self, same: SameMatch) -> Option<Date> {
        let days =
            self.plays[NEW].matches[same.new].date.zip(self.plays[OLD].matches[same.old].date);
        days.filter(|(is, was)| is != was).map(|days| days.0)
    }

    /// How many matches are the same by more than their teams.
    fn borne_out(&self) -> usize {
        let is_borne_out = |&(same, update): &(SameMatch, Update)| {
            let (new, old) =
                (&self.plays[NEW].matches[same.new], &self.plays[OLD].matches[same.old]);
            let has_results = self.cards(same).into_iter().all(MatchCard::has_result);
            let has_games = self.cards(same).into_iter().all(MatchCard::has_games);
            let is_dated = new.date.is_some() && new.date == old.date;
            update != Update::Differs
                && (is_dated || has_results && (has_games || new.round == old.round))
        };
        self.pairs().filter(is_borne_out).count()
    }

    fn plays_a_round_again(&self) -> bool {
        let rounds = |at: usize| {
            let matches = self.plays[at].matches.iter().zip(self.events[at].match_cards());
            BTreeSet::from_iter(
                matches.filter(|(_, card)| card.has_result()).filter_map(|(it, _)| it.round),
            )
        };
        !rounds(NEW).is_disjoint(&rounds(OLD))
    }

    fn update(&self, same: SameMatch) -> Update {
        let [now, before] = self.cards(same);
        let [games, old_games] = [NEW, OLD].map(|version| self.results(version, same));
        let has_them_all = |all: &[_], some: &[_]| some.iter().all(|game| all.contains(game));
        let same_score = same.turned(now.score) == before.score;
        match (now.has_result(), before.has_result()) {
            (false, false) => {
                let is_same = (now.state, now.lines.len()) == (before.state, before.lines.len());
                let has_a_day = [
                    self.plays[NEW].matches[same.new].date,
                    self.plays[OLD].matches[same.old].date,
                ]
                .map(|it| it.is_some());
                let is_moved = self.other_day(same).is_some() || has_a_day == [true, false];
                if is_same && !is_moved { Update::Nothing } else { Update::Rearranged }
            }
            (true, false) => Update::Fuller,
            (false, true) => Update::Earlier,
            _ if self.other_day(same).is_some() => Update::Differs,
            // A default may be a ruling on a game that an older file still has.
            _ if games.len() > old_games.len() && !self.keeps_defaults(same) => Update::Differs,
            _ if now.state == before.state && same_score => {
                match (games.is_empty(), old_games.is_empty()) {
                    (true, false) => Update::OnlyItsScore,
                    _ if !has_them_all(&games, &old_games) => Update::Differs,
                    _ if games.len() > old_games.len() || now.lines.len() > before.lines.len() => {
                        Update::Fuller
                    }
                    _ => Update::Nothing,
                }
            }
            _ if before.state == MatchState::Unfinished && has_them_all(&games, &old_games) => {
                Update::Fuller
            }
            _ if now.state == MatchState::Unfinished && has_them_all(&old_games, &games) => {
                Update::Earlier
            }
            _ => Update::Differs,
        }
    }

    /// Whether the file has each default that the book has in a match.
    fn keeps_defaults(&self, same: SameMatch) -> bool {
        let [now, before] = self.cards(same);
        let side = if same.is_crossed { Side::Away } else { Side::Home };
        before.lines.iter().filter(|old| matches!(old.result, GameResult::Forfeit(..))).all(|old| {
            now.lines.iter().any(|new| (new.board, new.result_for(side)) == (old.board, old.result))
        })
    }

    /// The games of a match that have a result, from the side of the book's home team: the two
    /// people, the result, and whether it is not rated.
    fn results(&self, version: usize, same: SameMatch) -> Vec<(u32, u32, GameResult, bool)> {
        let event = self.events[version];
        let side = if version == NEW && same.is_crossed { Side::Away } else { Side::Home };
        let lines = self.cards(same)[version].lines.iter().filter(|line| line.result.is_played());
        let game = |line: &BoardLine| {
            let person =
                |side: Side| Some(self.people[version][event.index_of(line.players[side]?)?]);
            Some((
                person(side)?,
                person(!side)?,
                line.result_for(side),
                event.games()[line.game?].unrated,
            ))
        };
        lines.filter_map(game).collect()
    }
}
