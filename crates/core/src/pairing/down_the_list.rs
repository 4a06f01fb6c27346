//! Pairing down a list: the highest unpaired player meets the next whom they may meet. Keizer, a
//! ladder's night and latecomers are paired so.
//!
//! One complete pairing of those left is kept throughout, so no choice is ever taken back.

use std::cmp::Reverse;

use super::{
    Deadlock, FieldState, Obstacle, PairingSheet, PairingStep,
    colours::Allocation,
    matching::{Bits, FeasibleMatching, Graph, refill},
};
use crate::event::{Colour, RepeatRule, Round};

const NEXT: &str = "the highest unpaired player meets the next in the list";
const ODD_ONE: &str = "it goes to the lowest player in the list among those who have sat out least often, provided \
     that the rest can then be paired";

/// Players are known by their index among those present. In an odd field the bye has the one after.
#[derive(Clone, Debug, Default)]
pub(super) struct DownTheList {
    players: Vec<usize>,
    index_of: Vec<Option<usize>>,
    everybody: Bits,
    graph: Graph,
    rest: FeasibleMatching,
}

impl DownTheList {
    /// Lists those present, and finds the strictest rule on repeats by which all can be paired. The
    /// gap gives way a round at a time, and the limit on meetings only if no gap will do.
    pub(super) fn loosen(&mut self, field: &FieldState) -> Result<RepeatRule, Deadlock> {
        self.players.clear();
        if field.list.is_empty() {
            self.players.extend(field.present());
            self.players.sort_by_key(|&player| Reverse(field.players[player].record.score));
        } else {
            self.players.extend(field.list.iter().filter(|&&player| field.players[player].present));
        }
        refill(&mut self.index_of, field.players.len(), None);
        for (index, &player) in self.players.iter().enumerate() {
            self.index_of[player] = Some(index);
        }
        let stated = field.repeats.unwrap_or_default();
        // Any longer gap bars the same pairs.
        let shorter = (0..stated.gap.min(field.rounds_done as u8)).rev();
        for meetings in stated.meetings.map(Some).into_iter().chain([None]) {
            for gap in [stated.gap].into_iter().chain(shorter.clone()) {
                if self.connect(field, RepeatRule { gap, meetings }) {
                    return Ok(RepeatRule { gap, meetings });
                }
            }
        }
        let stuck = self.rest.stuck().filter_map(|index| self.players.get(index));
        let mut players = Vec::from_iter(stuck.map(|&player| field.no(player)));
        players.sort_unstable();
        Err(Deadlock::KeptApart(players))
    }

    fn connect(&mut self, field: &FieldState, rule: RepeatRule) -> bool {
        let size = self.players.len().next_multiple_of(2);
        self.everybody.fill(size);
        self.graph.resize(size);
        (0..size).for_each(|index| self.graph.set_row(index, &self.everybody));
        for (index, &player) in self.players.iter().enumerate() {
            let barred = field.met_too_much(player, rule);
            let barred = barred.into_iter().filter_map(|opponent| self.index_of[opponent]);
            barred.for_each(|other| self.graph.cut(index, other));
        }
        for group in &field.kept_apart {
            let indices = || group.iter().filter_map(|&player| self.index_of[player]);
            indices().for_each(|a| indices().for_each(|b| self.graph.cut_one_way(a, b)));
        }
        self.rest.reset(size);
        self.rest.complete(&self.graph)
    }

    /// The boards come in the order of the list.
    pub(super) fn pair(
        &mut self,
        field: &FieldState,
        sheet: &mut PairingSheet,
    ) -> Result<(), Deadlock> {
        sheet.repeats = Some(self.loosen(field)?);
        let count = self.players.len();
        if count % 2 == 1 {
            let mut candidates = Vec::from_iter((0..count).rev());
            candidates.sort_by_cached_key(|&index| {
                let player = &field.players[self.players[index]];
                (!player.is_late, player.times_left_out())
            });
            if let Some(index) = self.rest.take_first(&self.graph, count, candidates) {
                sheet.give_bye(self.players[index], ODD_ONE);
            }
        }
        while let Some(higher) = self.rest.open().next_from(0) {
            let next = self.rest.open().next_from(higher + 1).unwrap_or(count);
            let Some(lower) = self.rest.take_first(&self.graph, higher, next..count) else { break };
            let [first, second] = [higher, lower].map(|index| self.players[index]);
            if sheet.asks_about(first) {
                self.give_reasons(field, sheet, [higher, lower], next);
            }
            sheet.seat(first, second, colours(field, first, second));
        }
        Ok(())
    }

    fn give_reasons(
        &self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        [higher, lower]: [usize; 2],
        next: usize,
    ) {
        for index in [higher, lower] {
            let (player, name) = (field.no(self.players[index]), "place among those present");
            let hundredths = 100 * (index as i64 + 1);
            sheet.steps.push(PairingStep::Figure { player, name, hundredths });
        }
        let (player, obvious) = (self.players[higher], self.players[next]);
        let met = field.players[player].last_game_with(obvious).and_then(|it| Round::new(it.0));
        let obstacle = match met {
            _ if next == lower => None,
            _ if self.graph.joins(higher, next) => Some(Obstacle::RestUnpairable),
            Some(round) if !field.are_kept_apart(player, obvious) => {
                Some(Obstacle::AlreadyMet(round))
            }
            _ => Some(Obstacle::Forbidden),
        };
        sheet.obvious(field.no(player), field.no(obvious), NEXT, obstacle);
    }
}

/// By the rules of the Amstel club.
fn colours(field: &FieldState, higher: usize, lower: usize) -> Allocation {
    let last = field.players[higher].last_game_with(lower).and_then(|(_, past)| past.colour());
    let [own, other] = [higher, lower].map(|it| field.players[it].record.colours.difference());
    match last {
        Some(last) => (!last, "they have met before, and reverse the colours of their last game"),
        None if own == other => (
            Colour::Black,
            "both have the same balance of Whites and Blacks, so the player higher in the list \
             has Black",
        ),
        None => (
            if own < other { Colour::White } else { Colour::Black },
            "White goes to the player who has had fewer Whites compared with Blacks",
        ),
    }
}
