//! A field, and the ways in which it is to be replayed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    Batch, Fit, Plan, ReplayAssumption, Settings, Starter, entrants, likeness::Progress,
    measurer::Measurer, plan::all_play_all, plan_results::PlanResults, replay::Replayer,
    replay_draws::ReplayDraws,
};
use crate::{
    SpecError,
    event::{Draft, Event, Player, Round, Scale, Scoring, StartNo},
    rating::ListedPlayer,
    sorting::CompactSort,
    standings::year_of,
};

const USUAL_ROUNDS: u8 = 5;
const MOST_ROUNDS: usize = Round::MAX.number() as usize;
/// A batch holds about this many games, which take some hundredths of a second.
const BATCH_GAMES: usize = 12_000;

/// All that is needed to run any batch of replays, on any thread or in another worker.
///
/// Its serde form carries it between the parts of one program, and is not stable: keep
/// [`Settings::pairs`] instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    name: String,
    settings: Settings,
    rounds: u8,
    scale: Scale,
    pub(super) scoring: Scoring,
    /// The year in which ages are taken.
    pub(super) year: Option<i16>,
    starters: Vec<Starter>,
    pub(super) assumptions: Vec<ReplayAssumption>,
    /// How far a real event has got, if replays are to stop where it stands.
    pub(super) progress: Option<Progress>,
    pub(super) fit: Option<Fit>,
    /// The mean strength of the unrated on the Elo scale, if it was fitted.
    pub(super) unrated_strength: Option<i16>,
}

impl Study {
    /// Replays of an event's field, with the model fitted to its own games. The setting `field`
    /// plays no part.
    ///
    /// # Errors
    /// If the settings do not fit the field: too many rounds or sections, say.
    pub fn of_event(event: &Event, settings: Settings) -> Result<Self, SpecError> {
        Self::fitted_to(event, &[event], settings)
    }

    /// Replays of the entry of `field`, with the model fitted to the games of `history`: the event
    /// itself, its earlier years, or both. Nothing is fitted if the settings give a model or noise.
    ///
    /// # Errors
    /// As [`Study::of_event`].
    pub fn fitted_to(
        field: &Event,
        history: &[&Event],
        settings: Settings,
    ) -> Result<Self, SpecError> {
        let study = Self::new(field, Settings { field: None, ..settings }, length_of(field))?;
        Ok(study.fitted(history))
    }

    /// Replays of the field that the setting `field` describes.
    ///
    /// # Errors
    /// As [`Study::of_event`], or if there is no such setting.
    pub fn made_to_order(settings: Settings) -> Result<Self, SpecError> {
        let Some(synthetic) = &settings.field else {
            return Err(SpecError(
                "There are no players to simulate: choose an event, or describe an example entry."
                    .into(),
            ));
        };
        let player = |(&rating, no)| Player::new(StartNo(no), format!("Player {no}")).rated(rating);
        let event =
            entry_list(&synthetic.title(), synthetic.ratings().iter().zip(1..).map(player))?;
        Self::new(&event, settings, None)
    }

    /// `length` is that of the event as far as its absences go.
    pub(super) fn new(
        event: &Event,
        settings: Settings,
        length: Option<u8>,
    ) -> Result<Self, SpecError> {
        let settings = settings.checked()?;
        let (starters, mut assumptions) =
            entrants::starters(event, settings.unrated, length.filter(|_| settings.keep_absences));
        let own_length = length_of(event);
        let fits =
            all_play_all(starters.len() / usize::from(settings.sections)).min(MOST_ROUNDS) as u8;
        let rounds = settings.rounds.unwrap_or(own_length.unwrap_or(USUAL_ROUNDS).min(fits));
        if settings.rounds.is_none() && own_length.is_some_and(|length| length > rounds) {
            assumptions.push(ReplayAssumption::Shortened(rounds));
        }
        let details = event.details();
        let name = [Some(details.name.as_str()), details.section.as_deref()];
        let name: Vec<&str> = name.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        let study = Self {
            name: name.join(", "),
            rounds,
            scale: Scale::infer(starters.iter().map(|starter| starter.rating)),
            scoring: event.rules().scoring,
            year: year_of(event),
            settings,
            starters,
            assumptions,
            progress: None,
            fit: None,
            unrated_strength: None,
        };
        let rated = event.players().iter().any(|player| player.rating.is_some());
        let study = if rated { Self { scale: event.scale(), ..study } } else { study };
        study.check().map_err(SpecError)?;
        Ok(study)
    }

    /// The same field and model with other plans, prizes, replays or seed.
    pub(super) fn with(&self, change: impl FnOnce(&mut Settings)) -> Result<Self, SpecError> {
        let mut study = self.clone();
        change(&mut study.settings);
        study.settings = study.settings.checked()?;
        study.check().map_err(SpecError)?;
        Ok(study)
    }

    /// Each of a plan's sections as a study of its own, under that plan's system and rounds.
    pub(super) fn split(&self, plan: &Plan) -> Vec<Self> {
        let alone = Plan { rounds: Some(self.rounds_of(plan)), ..plan.system.clone().into() };
        let settings = Settings { plans: vec![alone], sections: 1, ..self.settings.clone() };
        let section = |starters: Range<usize>| Self {
            starters: self.starters[starters].to_vec(),
            settings: settings.clone(),
            ..self.clone()
        };
        self.sections(plan).into_iter().map(section).collect()
    }

    fn check(&self) -> Result<(), String> {
        let players = self.starters.len();
        if players < 2 {
            return Err(format!(
                "A comparison needs two players or more, and there are {players}."
            ));
        }
        for plan in &self.settings.plans {
            if plan.system.has_own_list() {
                return Err(format!(
                    "{} cannot be simulated, because it does not rank players by points. Choose \
                     another system.",
                    plan.system.title()
                ));
            }
            let (sections, rounds) = (self.sections(plan), self.rounds_of(plan));
            let smallest = sections.iter().map(Range::len).min().unwrap_or(0);
            if smallest < 2 && !plan.limits.is_empty() {
                return Err(format!("{plan} leaves a section with fewer than two players."));
            } else if smallest < 2 {
                return Err(format!(
                    "{players} players are too few for {} sections.",
                    sections.len()
                ));
            }
            let (most, schedule) = (all_play_all(smallest), self.schedule(plan));
            if let (None, Some(needed)) =
                (plan.rounds, schedule.filter(|&length| length > MOST_ROUNDS))
            {
                return Err(format!(
                    "{plan} would take {needed} rounds, and the limit is {MOST_ROUNDS}."
                ));
            } else if schedule.is_none() && usize::from(rounds) > most {
                return Err(format!(
                    "{rounds} rounds are too many for {smallest} players: after round {most} \
                     everybody has met everybody. Choose fewer rounds, or a larger field."
                ));
            }
        }
        if let Some(list) = &self.settings.prizes {
            let players = self.starters.iter().map(|starter| &starter.player);
            list.check_for_simulation(players, self.year).map_err(|error| error.0)?;
        }
        let is_entered = |no| self.starters.iter().any(|starter| starter.player.no == no);
        match self.settings.underrated.iter().find(|named| !is_entered(named.player)) {
            Some(named) => Err(format!("There is no player {} to be underrated.", named.player)),
            None => Ok(()),
        }
    }

    /// The name of the event or list, or a description of a field made to order.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The settings, as they were given.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The field, from the highest rating down.
    pub fn starters(&self) -> &[Starter] {
        &self.starters
    }

    /// The scale of the ratings, and so of every measure in rating points.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// What had to be assumed about the field.
    pub fn assumptions(&self) -> &[ReplayAssumption] {
        &self.assumptions
    }

    /// The rounds of a Swiss that has no length of its own.
    pub fn rounds(&self) -> u8 {
        self.rounds
    }

    /// The rounds that are played under a plan. An all-play-all or a knockout takes as many as it
    /// needs.
    pub fn rounds_of(&self, plan: &Plan) -> u8 {
        plan.rounds.unwrap_or_else(|| {
            self.schedule(plan).map_or(self.rounds, |length| length.min(MOST_ROUNDS) as u8)
        })
    }

    /// Whether a plan has another length than the event, so that absences at its end have to move.
    pub fn moves_absences(&self, plan: &Plan) -> bool {
        let rounds = self.rounds_of(plan);
        self.starters.iter().any(|starter| starter.absences.move_in(rounds))
    }

    fn schedule(&self, plan: &Plan) -> Option<usize> {
        plan.schedule(self.sections(plan).iter().map(Range::len).max()?)
    }

    /// The indices in [`Study::starters`] of each of a plan's sections.
    pub fn sections(&self, plan: &Plan) -> Vec<Range<usize>> {
        if !plan.limits.is_empty() {
            let edge = |limit| self.starters.partition_point(|starter| starter.rating >= limit);
            let edges = plan.limits.iter().copied().map(edge);
            let ends = edges.clone().chain([self.starters.len()]);
            return [0].into_iter().chain(edges).zip(ends).map(|(start, end)| start..end).collect();
        }
        let count = usize::from(plan.sections.unwrap_or(self.settings.sections));
        let edge = |section: usize| (section * self.starters.len()).div_ceil(count);
        (0..count).map(|section| edge(section)..edge(section + 1)).collect()
    }

    /// The indices in [`Study::starters`] of those in the category of one class of the prize list.
    /// A class that is open to all has none.
    pub fn band(&self, class: usize) -> Vec<usize> {
        let class = self.settings.prizes.as_ref().and_then(|list| list.classes().get(class));
        let Some(category) = class.and_then(|class| class.category.as_ref()) else {
            return Vec::new();
        };
        let admitted =
            |&at: &usize| category.admits(&self.starters[at].player, self.year) == Some(true);
        (0..self.starters.len()).filter(admitted).collect()
    }

    /// How many batches the replays fall into.
    pub fn batches(&self) -> u32 {
        self.settings.replays.div_ceil(self.batch_size())
    }

    fn batch_size(&self) -> u32 {
        let rounds = self.settings.plans.iter().map(|plan| usize::from(self.rounds_of(plan)));
        let games = rounds.sum::<usize>() * self.starters.len() / 2;
        (BATCH_GAMES / games.max(1)).clamp(1, 100) as u32
    }

    fn replays_in(&self, batches: Range<u32>) -> Range<u32> {
        let first = |batch: u32| batch.saturating_mul(self.batch_size()).min(self.settings.replays);
        first(batches.start)..first(batches.end)
    }

    fn replayers(&self) -> Vec<Replayer<'_>> {
        self.settings.plans.iter().map(|plan| Replayer::new(self, plan)).collect()
    }

    /// Plays one batch, numbered from 0, under every system. A batch past the last is empty.
    pub fn run(&self, batch: u32) -> Batch {
        self.run_several(batch..batch.saturating_add(1))
    }

    /// Plays these batches as one, which gives the same figures and is less to send between workers.
    pub fn run_several(&self, batches: Range<u32>) -> Batch {
        let replays = self.replays_in(batches);
        let (mut replay_draws, mut replayers) = (ReplayDraws::new(self), self.replayers());
        let mut measurer = Measurer::default();
        let mut tallies = PlanResults::for_each_plan(self);
        for replay in replays.clone() {
            replay_draws.draw(self, replay);
            let mut baseline = None;
            for (at, (replayer, tally)) in replayers.iter_mut().zip(&mut tallies).enumerate() {
                match replayer.play(&replay_draws) {
                    Ok(()) => {
                        let figures = replayer.measure(&mut measurer, tally);
                        tally.add_figures(&figures, baseline.as_ref());
                        baseline = if at == 0 { Some(figures) } else { baseline };
                    }
                    Err(round) => tally.add_failure(round),
                }
            }
        }
        Batch { replays, tallies }
    }

    /// Pairs and plays a batch as [`Study::run`] does, but only counts its games and byes. The
    /// benchmark times this, to find what measuring costs; it is not part of the interface.
    #[doc(hidden)]
    pub fn run_unmeasured(&self, batch: u32) -> usize {
        let (mut replay_draws, mut replayers) = (ReplayDraws::new(self), self.replayers());
        let play = |replay| {
            replay_draws.draw(self, replay);
            replayers
                .iter_mut()
                .map(|replayer| replayer.play_unmeasured(&replay_draws))
                .sum::<usize>()
        };
        self.replays_in(batch..batch + 1).map(play).sum()
    }

    /// One replay, numbered from 1, as an ordinary event for each section. If the system could not
    /// pair some round, the event ends before it.
    ///
    /// # Errors
    /// If the plan does not fit the field, or the number is 0.
    pub fn replay(&self, plan: &Plan, number: u32) -> Result<Vec<Event>, SpecError> {
        let study = self.with(|settings| settings.plans = vec![plan.clone()])?;
        let replay = number.checked_sub(1);
        let mut replay_draws = ReplayDraws::new(&study);
        replay_draws.draw(
            &study,
            replay.ok_or_else(|| SpecError("Simulations are numbered from 1.".into()))?,
        );
        Replayer::new(&study, plan).events(&replay_draws, number)
    }

    /// What each player of a section would expect to score per game in a double all-play-all.
    pub(super) fn expectations(&self, section: Range<usize>) -> Vec<f64> {
        /// Beyond this many opponents, evenly spaced ones stand for the rest.
        const ENOUGH: usize = 100;
        let strengths: Vec<f64> =
            self.starters[section].iter().map(|starter| self.strength(starter).0).collect();
        let opponents = strengths.iter().step_by(strengths.len().div_ceil(ENOUGH));
        let as_white = |white, black| self.model().odds(white, black).expectation();
        // The even game against oneself is left in: it changes no straight-line fit.
        let expectation = |&strength: &f64| {
            let both = opponents
                .clone()
                .map(|&other| as_white(strength, other) + 1.0 - as_white(other, strength));
            both.sum::<f64>() / (2 * opponents.len()) as f64
        };
        strengths.iter().map(expectation).collect()
    }
}

/// An entry list as an event that has not begun, with its players numbered by rating.
///
/// # Errors
/// If the list is past the limits of an event.
pub fn entries(name: &str, list: &[ListedPlayer]) -> Result<Event, SpecError> {
    let mut list: Vec<&ListedPlayer> = list.iter().collect();
    list.compact_sort_by_key(|listed| std::cmp::Reverse(listed.rating));
    let player = |(listed, no): (&ListedPlayer, u32)| listed.entered(StartNo(no));
    entry_list(name, list.into_iter().zip(1..).map(player))
}

fn entry_list(name: &str, players: impl Iterator<Item = Player>) -> Result<Event, SpecError> {
    let mut draft = Draft { players: players.collect(), ..Draft::default() };
    draft.details.name = name.to_owned();
    draft.validate().map_err(|faults| SpecError(format!("This entry cannot be used: {faults}.")))
}

/// The rounds planned, else those paired, else the most games that anybody has.
pub(super) fn length_of(event: &Event) -> Option<u8> {
    let most_games = || event.cards().iter().map(|card| card.entries().len()).max().unwrap_or(0);
    let held = event.rounds().unwrap_or_else(|| most_games().min(MOST_ROUNDS) as u8);
    let planned = event.rules().planned_rounds.map_or(0, Round::number);
    Some(planned.max(held)).filter(|&rounds| rounds > 0)
}
