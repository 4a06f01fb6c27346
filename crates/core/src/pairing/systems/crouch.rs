//! Colin Crouch's system, after Neville Belinfante's account in Arbiting Matters 10 (1996).
//! It has no score groups: the leader meets the highest *Crouch score*, which is the rating less a
//! unit for each point conceded. The account leaves gaps.
//!
//! Here a tie goes to the earlier in order, and the bye to the last who may have it. The due colour
//! is the one had less often, else the opposite of the last. If both are due it, it goes to the
//! larger imbalance, then by the latest round in which they differed, then to the earlier player.

use std::cmp::Reverse;

use crate::{
    event::Points,
    pairing::{
        Deadlock, FieldState, Obstacle, PairingSheet, PairingStep, Preference, SystemListing,
        SystemSetting,
        field::{Contestant, Past},
        matching::Bits,
        ranked_players::{RankedPlayers, by_rating},
        sheet::Engine,
        system::Authority,
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "crouch",
    title: "Crouch (1995)",
    summary: "There are no score groups. Strong players meet each other from the start, and meet \
         weaker players only when those are near the lead.",
    settings: &[
        SystemSetting {
            key: "tail",
            meaning: "How the last boards are paired: like the others, or from the bottom up as by hand.",
            choices: &["look-ahead", "reverse"],
            default: "look-ahead",
            range: (0, 0),
        },
        SystemSetting {
            key: "gap",
            meaning: "How many places apart opponents are in round 1.",
            choices: &[],
            default: "4",
            range: (1, 2500),
        },
        SystemSetting {
            key: "unit",
            meaning: "How many rating points each dropped point costs in the Crouch score: 20 for \
                 grades and 150 for ratings, unless set.",
            choices: &[],
            default: "",
            range: (0, 10_000),
        },
    ],
    authority: Authority::Reconstruction,
    build: |system| {
        Box::new(Crouch {
            reverse_tail: system.word("tail") == "reverse",
            gap: system.number("gap").unwrap_or_default(),
            unit: system.number("unit"),
            ..Crouch::default()
        })
    },
};

#[derive(Clone, Debug, Default)]
struct Crouch {
    reverse_tail: bool,
    gap: usize,
    unit: Option<u16>,
    ranked: RankedPlayers,
    /// By index, in hundredths.
    crouch_scores: Vec<i64>,
    /// The players' indices in order of Crouch score, and each player's rung in that order.
    ladder: Vec<usize>,
    rung: Vec<usize>,
    /// The rungs of the unpaired who are due White, Black and nothing.
    waiting: [Bits; 3],
    /// No unpaired player is above this index, or above these rungs.
    leader: usize,
    heads: [Option<usize>; 3],
    /// For sorting the ladder: the negated Crouch score, and below it the index.
    keys: Vec<i64>,
}

impl Engine for Crouch {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let ranked = &mut self.ranked;
        ranked.rank(
            field,
            |player| by_rating(field.players[player].rating),
            |player| field.players[player].record.colours.evening_out(),
        );
        ranked.connect(field, |_, _| None, |player| !field.players[player].barred_from_bye())?;
        let rule = "it goes to the lowest player by score and rating who has not had a win without \
             playing, provided that the rest can then be paired";
        ranked.settle_bye(sheet, rule, |_, index| Reverse(index));
        if field.rounds_done == 0 {
            self.pair_first_round(field, sheet)
        } else {
            self.pair_later_round(field, sheet)
        }
        Ok(())
    }

    fn uses_ratings(&self) -> bool {
        true
    }

    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        field.players[player].record.colours.evening_out()
    }
}

impl Crouch {
    /// Blocks are cut from the top and the bottom in turn; those left in the middle meet neighbours.
    fn pair_first_round(&mut self, field: &FieldState, sheet: &mut PairingSheet) {
        self.ladder.clear();
        self.ladder.extend(self.ranked.unpaired());
        let (count, block) = (self.ladder.len(), 2 * self.gap);
        let blocks = count / block;
        let middle = blocks.div_ceil(2) * block..count - blocks / 2 * block;
        for at in 0..count {
            let top = self.ladder[at];
            if !self.ranked.rest.open().contains(top) {
                continue;
            }
            let aim = (at + if middle.contains(&at) { 1 } else { self.gap }).min(count - 1);
            let candidates =
                self.ladder[aim..].iter().chain(self.ladder[at + 1..aim].iter().rev()).copied();
            let Some(opponent) = self.ranked.rest.take_first(&self.ranked.graph, top, candidates)
            else {
                continue;
            };
            let rule = "in round 1 the list is divided into blocks from the top and from the bottom, \
                 and each block's top half meets its bottom half";
            self.note_obvious(field, sheet, (top, opponent), self.ladder[aim], rule);
            sheet.seat_evenly(field, self.ranked.players[top], self.ranked.players[opponent]);
        }
    }

    fn pair_later_round(&mut self, field: &FieldState, sheet: &mut PairingSheet) {
        let unit = self.unit.map_or(field.on_scale(150), |unit| i64::from(unit) * 100);
        self.build_ladder(field, unit);
        let by_hand = if self.reverse_tail { 2 * field.rounds_done } else { 0 };
        let mut left = self.ladder.len();
        while left > 0 {
            let Some(pair) = (if left > by_hand {
                self.pair_leader(field, sheet, unit)
            } else {
                self.pair_last(field, sheet, unit)
            }) else {
                return;
            };
            let (higher, lower) = (pair.0.min(pair.1), pair.0.max(pair.1));
            for index in [higher, lower] {
                self.waiting[class(&self.ranked, index)].remove(self.rung[index]);
            }
            sheet.seat_evenly(field, self.ranked.players[higher], self.ranked.players[lower]);
            left -= 2;
        }
    }

    fn build_ladder(&mut self, field: &FieldState, unit: i64) {
        let ranked = &self.ranked;
        let crouch_score = |index: usize| {
            let player = ranked.at(field, index);
            i64::from(player.rating) * 100 - unit * half_points_conceded(field, player) / 2
        };
        self.crouch_scores.clear();
        self.crouch_scores.extend((0..ranked.len()).map(crouch_score));
        self.keys.clear();
        self.keys.extend(
            ranked.unpaired().map(|index| (-self.crouch_scores[index]) << 16 | index as i64),
        );
        self.keys.sort_unstable();
        self.ladder.clear();
        self.ladder.extend(self.keys.iter().map(|&key| usize::from(key as u16)));
        (self.leader, self.heads) = (0, [Some(0); 3]);
        self.rung.resize(ranked.len(), 0);
        self.waiting.iter_mut().for_each(|waiting| waiting.reset(ranked.len()));
        for (rung, &index) in self.ladder.iter().enumerate() {
            self.rung[index] = rung;
            self.waiting[class(ranked, index)].insert(rung);
        }
    }

    fn pair_leader(
        &mut self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        unit: i64,
    ) -> Option<(usize, usize)> {
        let leader = self.ranked.rest.open().next_from(self.leader)?;
        self.leader = leader;
        self.waiting[class(&self.ranked, leader)].remove(self.rung[leader]);
        for (head, rungs) in self.heads.iter_mut().zip(&self.waiting) {
            *head = head.and_then(|head| rungs.next_from(head));
        }
        let leaders_class = class(&self.ranked, leader);
        let (waiting, ladder, crouch_scores) = (&self.waiting, &self.ladder, &self.crouch_scores);
        // Each colour's players are in order already, so the best candidate is at the head of one.
        let candidates = || {
            let mut heads = self.heads;
            std::iter::from_fn(move || {
                let value = |class: usize| {
                    let index = ladder[heads[class]?];
                    Some((
                        crouch_scores[index]
                            - if class == leaders_class && leaders_class < 2 { unit } else { 0 },
                        Reverse(index),
                        class,
                    ))
                };
                let (_, Reverse(index), class) = (0..3).filter_map(value).max()?;
                heads[class] = waiting[class].next_from(heads[class]? + 1);
                Some(index)
            })
        };
        let opponent = self.ranked.rest.take_first(&self.ranked.graph, leader, candidates())?;
        if sheet.asks_about(self.ranked.players[leader]) {
            let rule = "the first unpaired player meets the player with the highest Crouch score, after \
                 taking off one unit if both are due the same colour";
            self.note_obvious(field, sheet, (leader, opponent), candidates().next()?, rule);
        }
        Some((leader, opponent))
    }

    fn pair_last(
        &mut self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        unit: i64,
    ) -> Option<(usize, usize)> {
        let mut candidates: Vec<usize> = self.ranked.unpaired().collect();
        let last = candidates.pop()?;
        candidates.sort_by_key(|&index| {
            (
                self.crouch_scores[index] + if self.ranked.clash(last, index) { unit } else { 0 },
                index,
            )
        });
        let opponent =
            self.ranked.rest.take_first(&self.ranked.graph, last, candidates.iter().copied())?;
        let rule = "the last unpaired player meets the player with the lowest Crouch score, after \
             adding one unit if both are due the same colour";
        self.note_obvious(field, sheet, (last, opponent), candidates[0], rule);
        Some((last, opponent))
    }

    fn note_obvious(
        &self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        (chooser, chosen): (usize, usize),
        obvious: usize,
        rule: &'static str,
    ) {
        let ranked = &self.ranked;
        if !sheet.asks_about(ranked.players[chooser]) {
            return;
        }
        let figured =
            [chooser, chosen].into_iter().chain(Some(obvious).filter(|&obvious| obvious != chosen));
        for index in figured.filter(|_| field.rounds_done > 0) {
            sheet.steps.push(PairingStep::Figure {
                player: ranked.no(field, index),
                name: "Crouch score",
                hundredths: self.crouch_scores[index],
            });
        }
        let obstacle = (chosen != obvious)
            .then(|| ranked.bar(field, chooser, obvious).unwrap_or(Obstacle::RestUnpairable));
        sheet.obvious(ranked.no(field, chooser), ranked.no(field, obvious), rule, obstacle);
    }
}

fn class(ranked: &RankedPlayers, index: usize) -> usize {
    ranked.colour_wanted(index).map_or(2, |colour| colour as usize)
}

/// On the scale 1, ½, 0, whatever the event's scoring.
fn half_points_conceded(field: &FieldState, player: &Contestant) -> i64 {
    let scoring = &field.conditions.scoring;
    let unplayed =
        |points: Points| if points >= scoring.win { 2 } else { u8::from(points > scoring.loss) };
    let scored = |past: &Past| {
        past.played().map_or_else(|| unplayed(past.points), |(_, outcome)| outcome.half_points())
    };
    player.past.iter().map(|past| i64::from(2 - scored(past))).sum()
}
