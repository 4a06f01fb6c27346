//! The players of one round in order of rank, who may meet whom, and who is still unpaired.

use std::{cmp::Reverse, ops::Range};

use super::{
    Deadlock, FieldState, Obstacle, PairingSheet,
    colours::{Allocation, Preference, PreferenceStrength, allocate_fide, alternating},
    field::Contestant,
    matching::{Bits, FeasibleMatching, Graph, refill},
};
use crate::event::{Colour, Points, Round, StartNo};

/// Players are known by their index in the ranking. In an odd field the bye has the one after.
#[derive(Clone, Debug, Default)]
pub(super) struct RankedPlayers {
    /// The player at each index.
    pub players: Vec<usize>,
    /// The pairing score at each index.
    pub scores: Vec<Points>,
    pub wants: Vec<Option<Preference>>,
    /// Joins those who may meet.
    pub graph: Graph,
    /// Its open vertices are the unpaired indices. It proves that they can all be paired.
    pub rest: FeasibleMatching,
    index_of: Vec<Option<usize>>,
    /// Each player's number among those who have arrived, from 0.
    arrival: Vec<usize>,
    allowed: [Bits; 3],
    keys: Vec<u128>,
}

/// The colour that FIDE's rules do not allow a player to be refused.
pub(super) fn absolute(wants: Option<Preference>) -> Option<Colour> {
    wants.filter(|wish| wish.strength == PreferenceStrength::Absolute).map(|wish| wish.colour)
}

/// For [`RankedPlayers::rank`]: the higher rating first.
pub(super) fn by_rating(rating: u16) -> u64 {
    (u16::MAX - rating).into()
}

/// A score as 32 bits of a sorting key. Whole numbers sort faster than tuples.
pub(super) fn highest_first(score: Points) -> u128 {
    i32::MAX.abs_diff(score.hundredths()).into()
}

impl RankedPlayers {
    /// Ranks those present by pairing score, then by `tiebreak` ascending, then by pairing number.
    pub(super) fn rank(
        &mut self,
        field: &FieldState,
        tiebreak: impl Fn(usize) -> u64,
        wants: impl Fn(usize) -> Option<Preference>,
    ) {
        self.keys.clear();
        self.keys.extend(field.present().map(|player| {
            let score = highest_first(field.players[player].pairing_score());
            score << 96 | u128::from(tiebreak(player)) << 32 | player as u128
        }));
        self.keys.sort_unstable();
        self.players.clear();
        self.scores.clear();
        self.wants.clear();
        refill(&mut self.index_of, field.players.len(), None);
        for (index, &key) in self.keys.iter().enumerate() {
            let player = key as u32 as usize;
            self.players.push(player);
            self.scores.push(field.players[player].pairing_score());
            self.wants.push(wants(player));
            self.index_of[player] = Some(index);
        }
        self.arrival.clear();
        self.arrival.extend(field.players.iter().scan(0, |arrived, player| {
            let number = *arrived;
            *arrived += usize::from(player.present || player.record.arrived);
            Some(number)
        }));
    }

    /// Works out who may meet, and proves that the round can be paired. Two players who are `bound`
    /// to the same colour may not meet.
    pub(super) fn connect(
        &mut self,
        field: &FieldState,
        bound: impl Fn(Points, Option<Preference>) -> Option<Colour>,
        may_have_bye: impl Fn(usize) -> bool,
    ) -> Result<(), Deadlock> {
        let count = self.players.len();
        let class = |index: usize| {
            bound(self.scores[index], self.wants[index]).map_or(2, |colour| colour as usize)
        };
        self.allowed.iter_mut().for_each(|allowed| allowed.fill(count));
        for index in (0..count).filter(|&index| class(index) < 2) {
            self.allowed[class(index)].remove(index);
        }
        self.graph.resize(count.next_multiple_of(2));
        if count % 2 == 1 {
            self.graph.clear_row(count);
        }
        for (index, &player) in self.players.iter().enumerate() {
            self.graph.set_row(index, &self.allowed[class(index)]);
            let barred = field.repeats.map(|rule| field.met_too_much(player, rule));
            let met = barred.as_ref().unwrap_or(&field.players[player].opponents);
            let met = met.iter().filter_map(|&opponent| self.index_of[opponent]);
            met.for_each(|other| self.graph.cut_one_way(index, other));
            if count % 2 == 1 && may_have_bye(player) {
                self.graph.join(index, count);
            }
        }
        for group in &field.kept_apart {
            let indices = || group.iter().filter_map(|&player| self.index_of[player]);
            indices().for_each(|a| indices().for_each(|b| self.graph.cut_one_way(a, b)));
        }
        self.rest.reset(self.graph.size());
        if self.rest.complete(&self.graph) { Ok(()) } else { Err(self.deadlock(field)) }
    }

    fn deadlock(&self, field: &FieldState) -> Deadlock {
        let stuck: Vec<usize> = self.rest.stuck().collect();
        let within_reach =
            |index: usize| stuck.iter().any(|&member| self.graph.joins(member, index));
        let numbers = |chosen: &dyn Fn(usize) -> bool| {
            let mut numbers: Vec<StartNo> = (0..self.len())
                .filter(|&index| chosen(index))
                .map(|index| self.no(field, index))
                .collect();
            numbers.sort();
            numbers
        };
        Deadlock::LeftOver {
            players: numbers(&|index| stuck.binary_search(&index).is_ok()),
            others: numbers(&|index| stuck.binary_search(&index).is_err() && within_reach(index)),
            bye: self.bye().is_some_and(within_reach),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    pub(super) fn bye(&self) -> Option<usize> {
        (self.len() % 2 == 1).then_some(self.len())
    }

    pub(super) fn at<'a>(&self, field: &'a FieldState, index: usize) -> &'a Contestant {
        &field.players[self.players[index]]
    }

    pub(super) fn no(&self, field: &FieldState, index: usize) -> StartNo {
        field.no(self.players[index])
    }

    pub(super) fn colour_wanted(&self, index: usize) -> Option<Colour> {
        self.wants[index].map(|wish| wish.colour)
    }

    /// The colour that more of these players want, if there is one.
    pub(super) fn commoner_colour(&self, indices: impl Iterator<Item = usize>) -> Option<Colour> {
        let wanted = indices.filter_map(|index| self.colour_wanted(index));
        let surplus: i32 = wanted.map(|colour| if colour == Colour::White { 1 } else { -1 }).sum();
        (surplus != 0).then_some(if surplus > 0 { Colour::White } else { Colour::Black })
    }

    /// Whether two players want the same colour.
    pub(super) fn clash(&self, a: usize, b: usize) -> bool {
        self.wants[a].is_some() && self.colour_wanted(a) == self.colour_wanted(b)
    }

    /// The indices still to be paired, in order, without the bye.
    pub(super) fn unpaired(&self) -> impl Iterator<Item = usize> {
        self.rest.open().iter().take_while(|&index| index < self.len())
    }

    /// The index just past the score group of the player at this one.
    pub(super) fn group_end(&self, index: usize) -> usize {
        let group = self.scores.get(index..).unwrap_or_default();
        index + group.iter().take_while(|&score| *score == group[0]).count()
    }

    /// The first score group from this index down that has an unpaired player; empty if there is none.
    pub(super) fn open_group_from(&self, index: usize) -> Range<usize> {
        let start =
            self.rest.open().next_from(index).map_or(self.len(), |start| start.min(self.len()));
        start..self.group_end(start)
    }

    /// In an odd field, gives the bye to the player with the least `key` that leaves the rest pairable.
    pub(super) fn settle_bye<K: Ord>(
        &mut self,
        sheet: &mut PairingSheet,
        rule: &'static str,
        key: impl Fn(&Self, usize) -> K,
    ) {
        let Some(bye) = self.bye() else { return };
        let eligible = || self.graph.neighbours(bye, self.rest.open(), 0);
        let first = eligible().min_by_key(|&index| key(self, index));
        let chosen = self.rest.take_first(&self.graph, bye, first).or_else(|| {
            let mut candidates: Vec<usize> = self.unpaired().collect();
            candidates.sort_by_key(|&index| key(self, index));
            self.rest.take_first(&self.graph, bye, candidates)
        });
        if let Some(index) = chosen {
            sheet.give_bye(self.players[index], rule);
        }
    }

    /// FIDE's bye for Dubov and Burstein (3.1): the lowest score, the most games, the lowest `rank`.
    pub(super) fn settle_bye_first<K: Ord>(
        &mut self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        rank: impl Fn(usize) -> K,
    ) {
        let rule = "it goes to the eligible player with the lowest score, then the most games played, \
             then the lowest rank, provided that the rest can be paired (3.1)";
        self.settle_bye(sheet, rule, |ranked, index| {
            (
                ranked.scores[index],
                Reverse((ranked.at(field, index).opponents.len(), rank(ranked.players[index]))),
            )
        });
    }

    /// Takes some players out, if the rest can be paired without them.
    pub(super) fn try_close(&mut self, indices: &[usize]) -> bool {
        self.rest.try_close(&self.graph, indices)
    }

    pub(super) fn can_spare(&mut self, indices: &[usize]) -> bool {
        self.rest.can_spare(&self.graph, indices)
    }

    /// Seats a pair by FIDE's colour rules.
    pub(super) fn seat_fide(
        &self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    ) {
        let by_number = || alternating(field.initial_colour, self.arrival[self.players[higher]]);
        sheet.seat(
            self.players[higher],
            self.players[lower],
            self.fide_colours(field, higher, lower).unwrap_or_else(by_number),
        );
    }

    /// What FIDE's rules give the higher of two players; `None` if neither has played.
    pub(super) fn fide_colours(
        &self,
        field: &FieldState,
        higher: usize,
        lower: usize,
    ) -> Option<Allocation> {
        let histories = [higher, lower].map(|index| self.at(field, index).record.colours);
        let has_played = histories.iter().any(|history| history.due().is_some());
        allocate_fide([self.wants[higher], self.wants[lower]], histories).filter(|_| has_played)
    }

    /// The absolute rule that keeps two players apart, if there is one.
    pub(super) fn bar(&self, field: &FieldState, a: usize, b: usize) -> Option<Obstacle> {
        if self.graph.joins(a, b) {
            return None;
        }
        let (player, other) = (self.players[a], self.players[b]);
        let is_barred =
            field.repeats.is_none_or(|rule| field.met_too_much(player, rule).contains(&other));
        match self.at(field, a).last_game_with(other).filter(|_| is_barred) {
            Some((round, _)) => Round::new(round).map(Obstacle::AlreadyMet),
            None if field.are_kept_apart(self.players[a], self.players[b]) => {
                Some(Obstacle::Forbidden)
            }
            None => self.colour_wanted(a).map(Obstacle::ColourLimit),
        }
    }
}
