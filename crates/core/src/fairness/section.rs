//! Pairs and plays one section's rounds. It measures nothing: an observer is told what happens.

use std::ops::Range;

use super::{Plan, Starter, Study, replay_draws::ReplayDraws};
use crate::{
    event::{ByeKind, GameResult, Round},
    pairing::{Conditions, Deadlock, Entrant, FieldState, Pairer},
};

/// What happened in a round. Players are indices into the section.
#[derive(Clone, Copy)]
pub(super) enum RoundOccurrence {
    Game {
        board: usize,
        white: usize,
        black: usize,
        result: GameResult,
    },
    /// A bye that the player asked for.
    Absence(usize, ByeKind),
    /// A bye that the pairing system gave.
    Bye(usize, ByeKind),
}

pub(super) struct Section {
    /// Indices into the study's starters.
    pub(super) starters: Range<usize>,
    field: FieldState,
    rounds: u8,
    is_knockout: bool,
}

impl Section {
    pub(super) fn new(study: &Study, plan: &Plan, starters: Range<usize>) -> Self {
        let rounds = study.rounds_of(plan);
        let planned = study.progress.map_or(rounds, |progress| progress.planned.max(rounds));
        let conditions =
            Conditions { rounds: Some(planned), scoring: study.scoring, scale: study.scale() };
        let entrant = |starter: &Starter| Entrant {
            no: starter.player.no,
            rating: Some(starter.rating),
            club: starter.club,
        };
        let entrants: Vec<Entrant> =
            study.starters()[starters.clone()].iter().map(entrant).collect();
        let field = FieldState::new(&entrants, &conditions, &plan.system);
        Self { starters, field, rounds, is_knockout: plan.is_knockout() }
    }

    /// The error is the round that could not be paired.
    pub(super) fn play(
        &mut self,
        study: &Study,
        pairer: &mut Pairer,
        replay_draws: &ReplayDraws,
        mut observer: impl FnMut(Round, RoundOccurrence),
    ) -> Result<(), Round> {
        let Self { starters: places, field, rounds, is_knockout } = self;
        let starters = &study.starters()[places.clone()];
        let (model, strengths) = (study.model(), &replay_draws.strengths[places.clone()]);
        field.restart(replay_draws.initial_colour(), replay_draws.pairing_seed);

        for round in Round::up_to(*rounds) {
            for (at, starter) in starters.iter().enumerate() {
                let by_lot = round == Round::FIRST && replay_draws.half_byes[places.start + at];
                let lot = replay_draws.withdrawals[places.start + at];
                let bye =
                    starter.absences.bye(round, *rounds, lot).or(by_lot.then_some(ByeKind::Half));
                field.set_present(at, bye.is_none());
                if let Some(kind) = bye {
                    field.record_bye(at, kind);
                    observer(round, RoundOccurrence::Absence(at, kind));
                }
            }
            let sheet = match pairer.pair(field) {
                Ok(sheet) => sheet,
                Err(Deadlock::Finished(_)) => break,
                Err(_) => return Err(round),
            };
            let forms = &replay_draws.forms(round)[places.clone()];
            let progress = study.progress.filter(|_| round.number() == *rounds);
            for (board, &(white, black)) in sheet.boards.iter().enumerate() {
                if progress.is_some_and(|progress| !progress.is_decided(board)) {
                    continue;
                }
                let odds = model.odds_between(strengths[white], strengths[black]);
                let odds = if *is_knockout { odds.decisive() } else { odds };
                let result = odds.result_on_form(forms[white], forms[black]);
                field.record_game(white, black, result);
                observer(round, RoundOccurrence::Game { board, white, black, result });
            }
            for &at in &sheet.byes {
                field.record_bye(at, sheet.bye_kind);
                observer(round, RoundOccurrence::Bye(at, sheet.bye_kind));
            }
            field.close_round();
        }
        Ok(())
    }
}
