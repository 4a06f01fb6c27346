//! The FIDE Dutch system (C.04.3), in the editions of 2026 and 2017.
//!
//! A bracket's pairing is the legal candidate that is best by the [`criteria`], and of those the
//! earliest in the rule book's order of [halves](crate::pairing::halves). A [`shortcut`] proves most brackets without a matching.
//! Where the text leaves a point open we follow bbpPairings:
//!
//! - The unplayed rounds of the bye (C9) count in any bracket whose one floater gets it.
//! - Two absolute preferences cost C10 to C12, but not C13.
//! - C18 and C20 count only those from above who float again.
//! - First colours go by a player's number among those who have arrived.

mod criteria;
mod exact;
mod reasons;
mod shortcut;

use self::{
    exact::Exact,
    shortcut::{DutchShortcut, Unproven},
};
use crate::{
    event::Points,
    pairing::{
        Deadlock, FieldState, Float, PairingSheet, SystemListing,
        bracket_problem::Bracket,
        field::Contestant,
        ranked_players::{RankedPlayers, absolute},
        sheet::Engine,
        system::{ACCELERATE, Authority},
    },
};

pub(super) const CURRENT: SystemListing = SystemListing {
    name: "dutch",
    title: "FIDE Dutch (2026)",
    summary: "The usual Swiss: in each score group the top half meets the bottom half.",
    settings: &[ACCELERATE],
    authority: Authority::Rules,
    build: |_| Box::new(Dutch::default()),
};

pub(super) const OF_2017: SystemListing = SystemListing {
    name: "dutch-2017",
    title: "FIDE Dutch (2017)",
    summary: "The Dutch system as it stood from July 2017 to January 2026.",
    build: |_| Box::new(Dutch { edition: DutchEdition::Of2017, ..Dutch::default() }),
    ..CURRENT
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum DutchEdition {
    Of2017,
    #[default]
    Of2026,
}

impl DutchEdition {
    /// Article 1.4. In 2017 every unplayed round is a downfloat; now only one that scores.
    fn float(self, field: &FieldState, player: &Contestant, rounds_ago: usize) -> Option<Float> {
        use crate::event::{ByeKind, EntryKind};
        let past = player.rounds_ago(rounds_ago)?;
        match past.kind {
            EntryKind::Played { .. } => past.float,
            EntryKind::Bye(ByeKind::Pairing) => Some(Float::Down),
            EntryKind::Forfeit { .. }
            | EntryKind::Pending { .. }
            | EntryKind::Bye(_)
            | EntryKind::Absent => (self == Self::Of2017
                || past.points > field.conditions.scoring.loss)
                .then_some(Float::Down),
        }
    }

    fn may_have_bye(self, player: &Contestant) -> bool {
        !if self == Self::Of2017 { player.record.unplayed_win } else { player.barred_from_bye() }
    }
}

/// What is known of a round besides its ranked players.
#[derive(Clone, Debug, Default)]
struct RoundContext {
    edition: DutchEdition,
    /// By index: the float of the last round, and of the one before.
    floats: Vec<[Option<Float>; 2]>,
    /// The score that the bye will have (C5).
    bye_score: Option<Points>,
    /// The pairs must leave the rest pairable. In 2017 that holds only from the penultimate bracket.
    must_complete: bool,
}

impl RoundContext {
    /// Whether a lone floater from this bracket is the one who gets the bye (C9).
    fn floater_gets_bye(&self, bracket: &Bracket) -> bool {
        self.bye_score.is_some_and(|score| score >= bracket.score)
    }
}

/// One bracket to pair.
#[derive(Clone, Copy)]
struct BracketTask<'a> {
    field: &'a FieldState,
    setting: &'a RoundContext,
    bracket: &'a Bracket,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Dutch {
    edition: DutchEdition,
    setting: RoundContext,
    ranked: RankedPlayers,
    bracket: Bracket,
    shortcut: DutchShortcut,
    exact: Exact,
    /// The indices paired in the current bracket, two by two, the higher first.
    paired: Vec<usize>,
}

impl Engine for Dutch {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        self.line_up(field)?;
        let (mut start, mut collapsed) = (0, false);
        while start < self.ranked.len() {
            let end = if collapsed { self.ranked.len() } else { self.ranked.group_end(start) };
            self.bracket.gather(&self.ranked, start, end);
            self.setting.must_complete =
                self.edition == DutchEdition::Of2026 || self.bracket.next.is_empty();
            self.solve_bracket(field, collapsed);
            if !self.setting.must_complete && !self.ranked.can_spare(&self.paired) {
                // 2017, A.9: this is the penultimate bracket, and all below it become one.
                (self.setting.must_complete, collapsed) = (true, true);
                let task = BracketTask { field, setting: &self.setting, bracket: &self.bracket };
                self.exact.solve(task, &mut self.ranked, &mut self.paired);
            }
            if !sheet.asked_about.is_empty() {
                self.give_reasons(field, sheet);
            }
            self.ranked.try_close(&self.paired);
            for pair in self.paired.chunks_exact(2) {
                self.ranked.seat_fide(field, sheet, pair[0], pair[1]);
            }
            start = end;
        }
        if let Some(index) = self.ranked.unpaired().next() {
            sheet.give_bye(self.ranked.players[index], reasons::bye_rule(self.edition));
        }
        Ok(())
    }

    fn is_seeded(&self) -> bool {
        true
    }

    fn float(&self, field: &FieldState, player: usize, rounds_ago: usize) -> Option<Float> {
        self.edition.float(field, &field.players[player], rounds_ago)
    }

    fn may_have_bye(&self, field: &FieldState, player: usize) -> bool {
        self.edition.may_have_bye(&field.players[player])
    }
}

impl Dutch {
    fn line_up(&mut self, field: &FieldState) -> Result<(), Deadlock> {
        let (edition, ranked) = (self.edition, &mut self.ranked);
        let most_possible = field.conditions.scoring.win * field.rounds_done as i32;
        let is_topscorer = |score: Points| field.is_last_round() && score * 2 > most_possible;
        ranked.rank(field, |_| 0, |player| field.preference(player));
        ranked.connect(
            field,
            |score, wants| absolute(wants).filter(|_| !is_topscorer(score)),
            |player| edition.may_have_bye(&field.players[player]),
        )?;

        self.setting.edition = edition;
        self.setting.bye_score =
            if edition == DutchEdition::Of2026 { keep_bye_lowest(ranked) } else { None };
        self.setting.floats.clear();
        self.setting.floats.extend(ranked.players.iter().map(|&player| {
            let player = &field.players[player];
            [edition.float(field, player, 1), edition.float(field, player, 2)]
        }));
        Ok(())
    }

    fn solve_bracket(&mut self, field: &FieldState, collapsed: bool) {
        let Self { setting, ranked, bracket, paired, .. } = self;
        paired.clear();
        if !bracket.has_a_legal_pair(ranked) {
            return;
        }
        let task = BracketTask { field, setting, bracket };
        let is_solved = !collapsed
            && match self.shortcut.solve(task, ranked, paired) {
                Ok(()) => true,
                Err(Unproven::Bracket) => self.exact.solve_alone(task, ranked, paired),
                Err(Unproven::Below) => false,
            };
        if !is_solved {
            self.exact.solve(task, ranked, paired);
        }
    }
}

/// C5: finds the lowest score that the bye can have, and closes it to every other.
fn keep_bye_lowest(ranked: &mut RankedPlayers) -> Option<Points> {
    let bye = ranked.bye()?;
    let lowest = ranked.scores[ranked.rest.move_to_first(&ranked.graph, bye, (0..bye).rev())?];
    (0..bye)
        .filter(|&index| ranked.scores[index] != lowest)
        .for_each(|index| ranked.graph.cut(index, bye));
    Some(lowest)
}
