//! All that is left to chance in one replay. Every system is given the same.

use super::Study;
use crate::outcome_model::PlayingStrength;
use crate::{
    event::{Colour, Round},
    random::DrawKey,
};

#[derive(Default)]
pub(super) struct ReplayDraws {
    /// Those of the longest plan. Further rounds would change no draw of the earlier ones.
    rounds: usize,
    replay: u32,
    /// The seed of any lots that a pairing system draws.
    pub(super) pairing_seed: u64,
    /// Each starter's true strength in this replay.
    pub(super) strengths: Vec<PlayingStrength>,
    /// Each starter's lot, which is the last tie-break.
    pub(super) lots: Vec<u32>,
    /// For each starter: whether they take a half-point bye in round 1.
    pub(super) half_byes: Vec<bool>,
    /// For each starter: the lot that settles when a withdrawal comes in an event of another length.
    pub(super) withdrawals: Vec<f64>,
    /// Each starter's form, round by round.
    forms: Vec<f64>,
}

impl ReplayDraws {
    pub(super) fn new(study: &Study) -> Self {
        let lengths = study.settings().plans.iter().map(|plan| study.rounds_of(plan));
        Self { rounds: lengths.max().unwrap_or(0).into(), ..Self::default() }
    }

    pub(super) fn draw(&mut self, study: &Study, replay: u32) {
        let (settings, starters) = (study.settings(), study.starters());
        let key = DrawKey::new(settings.seed).and(replay);
        self.replay = replay;
        self.pairing_seed = key.named("pairing").lot();

        let model = study.model();
        let mut draws = key.named("strength").draws();
        self.strengths.clear();
        self.strengths.extend(starters.iter().map(|starter| {
            let (mean, deviation) = study.strength(starter);
            model.strength(mean + deviation * draws.normal())
        }));

        let mut draws = key.named("lot").draws();
        self.lots.clear();
        self.lots.extend(starters.iter().map(|_| draws.bits() as u32));

        let takers = (starters.len() * usize::from(settings.half_byes) + 50) / 100;
        self.half_byes.clear();
        self.half_byes.extend((0..starters.len()).map(|at| at < takers));
        if takers > 0 {
            key.named("bye").draws().shuffle(&mut self.half_byes);
        }

        let mut draws = key.named("withdrawal").draws();
        self.withdrawals.clear();
        self.withdrawals.extend(starters.iter().map(|_| draws.uniform()));

        let mut draws = key.named("form").draws();
        self.forms.clear();
        self.forms.extend((0..self.rounds * starters.len()).map(|_| draws.normal()));
    }

    pub(super) fn initial_colour(&self) -> Colour {
        if self.replay.is_multiple_of(2) { Colour::White } else { Colour::Black }
    }

    /// How well each starter plays in a round, as a standard normal value.
    pub(super) fn forms(&self, round: Round) -> &[f64] {
        let players = self.strengths.len();
        &self.forms[usize::from(round.number() - 1) * players..][..players]
    }
}
