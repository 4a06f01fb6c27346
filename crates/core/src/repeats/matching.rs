//! Pairs off the games of a new event with those of old ones. Each game has one partner at most, so
//! two games of one pair on one day stay two.

use std::collections::{HashMap, HashSet};

use super::{
    IndexedEvent,
    names::{Counterpart, Label, NewPlayers, ParsedNames},
};
use crate::{
    event::{Date, Game, Round},
    sorting::CompactSort,
};

/// One game in two events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SameGame {
    /// Its index in the new event.
    pub new: usize,
    /// Its index in the old event.
    pub old: usize,
    /// The first player in one event is the second in the other.
    pub is_crossed: bool,
    pub has_same_result: bool,
    /// A name is not known to be of the same person as the other event's.
    pub is_respelt: bool,
}

/// How the days of two games must agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DayAgreement {
    /// On one day, or failing a day in one round.
    Same,
    /// Or else one of two versions of an event has put the day right.
    SameOrCorrected,
    Any,
}

/// What two games must have in common besides their players and their day.
#[derive(Clone, Copy)]
struct MatchingPass {
    exact_names: bool,
    result: bool,
    colours_and_round: bool,
}

/// The closest agreement first, so that two people who met twice do not have their games crossed.
const PASSES: [MatchingPass; 6] = [
    MatchingPass { exact_names: true, result: true, colours_and_round: true },
    MatchingPass { exact_names: false, result: true, colours_and_round: true },
    MatchingPass { exact_names: true, result: true, colours_and_round: false },
    MatchingPass { exact_names: false, result: true, colours_and_round: false },
    MatchingPass { exact_names: false, result: false, colours_and_round: true },
    MatchingPass { exact_names: false, result: false, colours_and_round: false },
];

/// The games of an old event whose two players may have met in the new one.
pub(super) struct Meetings<'a> {
    old: &'a IndexedEvent,
    all: Vec<Meeting>,
    /// For each of its players.
    counterparts: Vec<Vec<Counterpart>>,
}

struct Meeting {
    game: usize,
    /// Its first and second players.
    labels: [Label; 2],
    is_respelt: bool,
}

pub(super) struct GameMatcher<'a> {
    new: &'a IndexedEvent,
    players: NewPlayers,
    /// The new games by their players, the lower first. Each pair's are by day, the undated first.
    by_pair: HashMap<[Label; 2], Vec<(Option<Date>, usize)>>,
}

impl<'a> GameMatcher<'a> {
    pub fn new(new: &'a IndexedEvent, names: &mut ParsedNames) -> Self {
        let players = NewPlayers::new(&new.event, names);
        let mut matcher = Self { new, players, by_pair: HashMap::new() };
        for (index, game) in new.event.games().iter().enumerate() {
            let pair = in_order(matcher.labels(game));
            matcher.by_pair.entry(pair).or_default().push((new.event.day_of(game), index));
        }
        matcher.by_pair.values_mut().for_each(|games| games.compact_sort_unstable());
        matcher
    }

    fn labels(&self, game: &Game) -> [Label; 2] {
        let label = |no| self.new.event.index_of(no).map_or(0, |index| self.players.labels[index]);
        [game.first, game.second].map(label)
    }

    pub fn meetings<'o>(&mut self, old: &'o IndexedEvent, names: &mut ParsedNames) -> Meetings<'o> {
        let counterparts = self.players.counterparts(&old.event, names);
        let of = |no| old.event.index_of(no).map_or(&[][..], |index| &counterparts[index]);
        let mut all = Vec::new();
        let games = old.event.games().iter().enumerate();
        for (index, game) in games.filter(|(index, _)| !old.left_out.contains(index)) {
            for first in of(game.first) {
                for second in of(game.second) {
                    let labels = [first.label, second.label];
                    if self.by_pair.contains_key(&in_order(labels)) {
                        let is_respelt = first.is_respelt || second.is_respelt;
                        all.push(Meeting { game: index, labels, is_respelt });
                    }
                }
            }
        }
        Meetings { old, all, counterparts }
    }

    /// For each old event, in the order of the new event's games.
    pub fn same_games(&self, olds: &[&Meetings], days: DayAgreement) -> Vec<Vec<SameGame>> {
        let mut found = vec![Vec::new(); olds.len()];
        if olds.iter().all(|meetings| meetings.all.is_empty()) {
            return found;
        }
        let mut new_taken = vec![false; self.new.event.games().len()];
        let mut old_taken: Vec<Vec<bool>> =
            olds.iter().map(|meetings| vec![false; meetings.old.event.games().len()]).collect();
        let first_days =
            if days == DayAgreement::Any { DayAgreement::Any } else { DayAgreement::Same };
        let corrected = (days == DayAgreement::SameOrCorrected).then_some((PASSES[1], days));
        for (pass, days) in PASSES.into_iter().map(|pass| (pass, first_days)).chain(corrected) {
            for ((meetings, taken), found) in olds.iter().zip(&mut old_taken).zip(&mut found) {
                for meeting in &meetings.all {
                    if taken[meeting.game] || (pass.exact_names && meeting.is_respelt) {
                        continue;
                    }
                    let partner = self
                        .on_days(meetings.old, meeting, days)
                        .filter(|&index| !new_taken[index])
                        .find_map(|index| self.agree(index, meetings.old, meeting, pass, days));
                    if let Some(same) = partner {
                        (new_taken[same.new], taken[same.old]) = (true, true);
                        found.push(same);
                    }
                }
            }
        }
        found.iter_mut().for_each(|games| games.sort_unstable_by_key(|same| same.new));
        found
    }

    /// More games in common, between events that are known to overlap: each has one player, the day
    /// or round, the colours and the result in both, and an opponent whom the other event lacks.
    /// `common` are the old event's games so far, and `taken` the new event's.
    pub fn with_another_name(
        &self,
        meetings: &Meetings,
        common: &[SameGame],
        taken: &mut HashSet<usize>,
    ) -> Vec<SameGame> {
        let (old, new) = (&meetings.old.event, &self.new.event);
        let in_both: HashSet<Label> =
            meetings.counterparts.iter().flatten().map(|it| it.label).collect();
        let mut waiting: HashMap<(Label, Option<Date>, Option<Round>), Vec<usize>> = HashMap::new();
        for (index, game) in new.games().iter().enumerate().filter(|it| !taken.contains(&it.0)) {
            let labels = self.labels(game);
            let mut known = labels.into_iter().filter(|label| in_both.contains(label));
            if let (Some(label), None) = (known.next(), known.next()) {
                let day = new.day_of(game);
                let round = game.round.filter(|_| day.is_none());
                waiting.entry((label, day, round)).or_default().push(index);
            }
        }
        let common: HashSet<usize> = common.iter().map(|same| same.old).collect();
        let is_left =
            |index: &usize| !common.contains(index) && !meetings.old.left_out.contains(index);
        let partner = |index: usize| {
            let game = &old.games()[index];
            let of = |no| Some(meetings.counterparts[old.index_of(no)?].first()?.label);
            let (label, is_first) = match [of(game.first), of(game.second)] {
                [Some(label), None] => (label, true),
                [None, Some(label)] => (label, false),
                [None, None] | [Some(_), Some(_)] => return None,
            };
            let keys = [
                old.day_of(game).map(|day| (label, Some(day), None)),
                game.round.map(|round| (label, None, Some(round))),
            ];
            let agrees = |&candidate: &usize| {
                let other = &new.games()[candidate];
                let is_crossed = is_first != (self.labels(other)[0] == label);
                let result = if is_crossed { game.result.reversed() } else { game.result };
                (other.result == result
                    && (!is_crossed || game.colours_unknown || other.colours_unknown)
                    && game.round.zip(other.round).is_none_or(|(a, b)| a == b)
                    && taken.insert(candidate))
                .then_some(SameGame {
                    new: candidate,
                    old: index,
                    is_crossed,
                    has_same_result: true,
                    is_respelt: true,
                })
            };
            keys.iter().flatten().filter_map(|key| waiting.get(key)).flatten().find_map(agrees)
        };
        (0..old.games().len()).filter(is_left).filter_map(partner).collect()
    }

    /// The new games of a pair that their days do not rule out.
    fn on_days(
        &self,
        old: &IndexedEvent,
        meeting: &Meeting,
        days: DayAgreement,
    ) -> impl Iterator<Item = usize> {
        let all = &self.by_pair[&in_order(meeting.labels)][..];
        let on = |day: Option<Date>| {
            &all[all.partition_point(|it| it.0 < day)..all.partition_point(|it| it.0 <= day)]
        };
        let parts = match (days, old.event.day_of(&old.event.games()[meeting.game])) {
            (DayAgreement::Same, day @ Some(_)) => [on(day), on(None)],
            (DayAgreement::SameOrCorrected, _) if !self.new.has_title_of(old) => [&all[..0]; 2],
            (DayAgreement::Same | DayAgreement::SameOrCorrected | DayAgreement::Any, _) => {
                [all, &all[..0]]
            }
        };
        parts.into_iter().flatten().map(|&(_, index)| index)
    }

    fn agree(
        &self,
        index: usize,
        old: &IndexedEvent,
        meeting: &Meeting,
        pass: MatchingPass,
        days: DayAgreement,
    ) -> Option<SameGame> {
        let (game, other) = (&self.new.event.games()[index], &old.event.games()[meeting.game]);
        let is_crossed = self.labels(game) != meeting.labels;
        let result = if is_crossed { other.result.reversed() } else { other.result };
        let same_colours = !is_crossed || game.colours_unknown || other.colours_unknown;
        let same_round = game.round.zip(other.round).is_none_or(|(a, b)| a == b);
        let (new_day, old_day) = (self.new.event.day_of(game), old.event.day_of(other));
        let is_timely = match (days, new_day, old_day) {
            (DayAgreement::Same, Some(_), Some(_)) => true,
            (DayAgreement::Same, Some(day), None) if pass.exact_names && pass.colours_and_round => {
                old.covers(day)
            }
            (DayAgreement::Same, None, Some(day)) if pass.exact_names && pass.colours_and_round => {
                self.new.covers(day)
            }
            (DayAgreement::Same | DayAgreement::Any, ..) => same_round,
            // The other file covers the day, and yet has no such game on it.
            (DayAgreement::SameOrCorrected, ..) => new_day
                .zip(old_day)
                .is_some_and(|(new_day, old_day)| old.covers(new_day) || self.new.covers(old_day)),
        };
        // In a return match the same two may meet with the same result, and no colours be known.
        let has_other_host = game
            .in_match
            .zip(other.in_match)
            .is_some_and(|(a, b)| (a.first != b.first) != is_crossed);
        let is_one_occasion = match (new_day, old_day) {
            (None, None) => game.round.is_some() && same_round,
            _ => new_day.zip(old_day).is_none_or(|(a, b)| a == b),
        };
        let has_known_colours = !is_crossed && !game.colours_unknown && !other.colours_unknown;
        let is_return = has_other_host && !is_one_occasion && !has_known_colours;
        let has_same_result = game.result == result;
        (is_timely
            && !is_return
            && (has_same_result || !pass.result)
            && ((same_colours && same_round) || !pass.colours_and_round))
            .then_some(SameGame {
                new: index,
                old: meeting.game,
                is_crossed,
                has_same_result,
                is_respelt: meeting.is_respelt,
            })
    }
}

fn in_order([a, b]: [Label; 2]) -> [Label; 2] {
    [a.min(b), a.max(b)]
}
