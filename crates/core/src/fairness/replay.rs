//! Plays a study's field under one plan, and measures it or writes it down.

use super::{
    Measure, Plan, Starter, Study,
    entrants::elo_per_point,
    measure::MeasureValues,
    measurer::Measurer,
    plan_results::PlanResults,
    replay_draws::ReplayDraws,
    section::{RoundOccurrence, Section},
    section_log::{PlayerLog, SectionLog},
    statistics::mean,
    winnings::SectionPrizes,
};
use crate::{
    SpecError,
    event::{
        Bye, ByeKind, Colour, Draft, EntryKind, Event, Game, GameResult, Player, Points, Round,
        Scoring, StartNo,
    },
    pairing::Pairer,
};

pub(super) struct Replayer<'a> {
    study: &'a Study,
    plan: &'a Plan,
    pairer: Pairer,
    sections: Vec<(Section, SectionLog)>,
    /// One for each section, if there is a prize list.
    section_prizes: Vec<SectionPrizes<'a>>,
    figures: Vec<MeasureValues>,
}

impl<'a> Replayer<'a> {
    pub(super) fn new(study: &'a Study, plan: &'a Plan) -> Self {
        let rounds = study.rounds_of(plan).into();
        let record = SectionLog::new(rounds, study.scoring.draw, elo_per_point(study.scale()));
        let section = |starters| (Section::new(study, plan, starters), record.clone());
        // The study has checked that its list can be settled.
        let section_prize =
            |section| SectionPrizes::new(study.settings().prizes.as_ref()?, study, section).ok();
        Self {
            study,
            plan,
            pairer: plan.system.pairer(),
            sections: study.sections(plan).into_iter().map(section).collect(),
            section_prizes: study.sections(plan).into_iter().filter_map(section_prize).collect(),
            figures: Vec::new(),
        }
    }

    /// The error is the round that could not be paired.
    pub(super) fn play(&mut self, replay_draws: &ReplayDraws) -> Result<(), Round> {
        let (study, scorer) = (self.study, Scorer::new(&self.study.scoring));
        self.section_prizes.iter_mut().for_each(SectionPrizes::restart);
        for (at, (section, record)) in self.sections.iter_mut().enumerate() {
            record.restart(section.starters.clone().map(|at| PlayerLog {
                rating: study.starters()[at].rating.0.into(),
                strength: replay_draws.strengths[at].elo,
                lot: replay_draws.lots[at],
                ..PlayerLog::default()
            }));
            let mut section_prize = self.section_prizes.get_mut(at);
            section.play(study, &mut self.pairer, replay_draws, |round, happening| {
                scorer.note(record, round, happening);
                if let (Some(section_prize), RoundOccurrence::Game { white, black, result, .. }) =
                    (&mut section_prize, happening)
                {
                    section_prize.note_game(white, black, result);
                }
            })?;
        }
        Ok(())
    }

    /// Plays with no record kept, and counts the games and byes.
    pub(super) fn play_unmeasured(&mut self, replay_draws: &ReplayDraws) -> usize {
        let mut count = 0;
        let _ = self.sections.iter_mut().try_for_each(|(section, _)| {
            section.play(self.study, &mut self.pairer, replay_draws, |_, _| count += 1)
        });
        count
    }

    /// The figures of the replay just played. Those by player, round and score go into the tally.
    pub(super) fn measure(
        &mut self,
        measurer: &mut Measurer,
        tally: &mut PlanResults,
    ) -> MeasureValues {
        self.figures.clear();
        for (at, (section, record)) in self.sections.iter().enumerate() {
            let mut figures = measurer.measure(record);
            tally.add_section(section.starters.start, record, measurer);
            if let Some(section_prize) = self.section_prizes.get_mut(at) {
                figures[Measure::LowerScoreEarnsMore] =
                    section_prize.pay(record, measurer, tally).into();
            }
            self.figures.push(figures);
        }
        let records = self.sections.iter().map(|(_, record)| record);
        tally.add_bands(|class, by_performance| {
            let section_prizes = self.section_prizes.iter().zip(records.clone());
            mean(section_prizes.map(|(section_prize, record)| {
                section_prize.top_of_band(class, by_performance, record)
            }))
        });
        tally.add_rounds(records);
        MeasureValues::of_sections(&self.figures)
    }

    pub(super) fn events(
        mut self,
        replay_draws: &ReplayDraws,
        number: u32,
    ) -> Result<Vec<Event>, SpecError> {
        let sections = std::mem::take(&mut self.sections);
        let several = sections.len() > 1;
        let event = |((mut section, _), section_no): ((Section, SectionLog), u32)| {
            let starters = &self.study.starters()[section.starters.clone()];
            let mut draft = self.entry_list(starters, replay_draws, number);
            draft.details.section = several.then(|| format!("Section {section_no}"));
            let no = |at: usize| starters[at].player.no;
            let note = |round, happening| match happening {
                RoundOccurrence::Game { board, white, black, result } => draft.games.push(Game {
                    board: Some(board as u16 + 1),
                    ..Game::new(no(white), no(black), result).in_round(round)
                }),
                RoundOccurrence::Absence(at, kind) | RoundOccurrence::Bye(at, kind) => {
                    draft.byes.push(Bye::new(no(at), Some(round), kind));
                }
            };
            // After a failure the event simply ends, and pairing its next round shows why.
            let _ = section.play(self.study, &mut self.pairer, replay_draws, note);
            draft
                .validate()
                .map_err(|faults| SpecError(format!("The simulated event has errors: {faults}.")))
        };
        sections.into_iter().zip(1..).map(event).collect()
    }

    fn entry_list(&self, starters: &[Starter], replay_draws: &ReplayDraws, number: u32) -> Draft {
        let player = |starter: &Starter| Player {
            rating: Some(starter.rating),
            estimated: starter.player.estimated || starter.player.rating.is_none(),
            ..starter.player.clone()
        };
        let mut draft =
            Draft { players: starters.iter().map(player).collect(), ..Draft::default() };
        let name = self.study.name();
        draft.details.name =
            format!("{SIMULATED}{name}, simulation {number} under {}", self.plan.system.title());

        let order: Vec<StartNo> = starters.iter().map(|starter| starter.player.no).collect();
        let rules = &mut draft.rules;
        rules.pairing_order = if order.is_sorted() { Vec::new() } else { order };
        rules.scoring = self.study.scoring;
        rules.kind = Some(self.plan.system.kind());
        rules.scale = Some(self.study.scale());
        rules.planned_rounds = Round::new(self.study.rounds_of(self.plan));
        rules.initial_colour = Some(replay_draws.initial_colour());
        rules.pairing_system = Some(self.plan.system.to_string());
        draft
    }
}

/// Enters what happens in a record.
struct Scorer<'a> {
    scoring: &'a Scoring,
    /// White's points and Black's, by White's half points.
    worths: [(Points, Points); 3],
}

impl<'a> Scorer<'a> {
    fn new(scoring: &'a Scoring) -> Self {
        let worth = |result, colour| scoring.worth(EntryKind::of(result, 0, Some(colour)));
        let worths = [GameResult::SECOND_WINS, GameResult::DRAW, GameResult::FIRST_WINS]
            .map(|result| (worth(result, Colour::White), worth(result.reversed(), Colour::Black)));
        Self { scoring, worths }
    }

    fn note(&self, record: &mut SectionLog, round: Round, happening: RoundOccurrence) {
        match happening {
            RoundOccurrence::Game { white, black, result, .. } => {
                let GameResult::Played(outcome, _) = result else { return };
                record.meet(round, white, black, true);
                let worths = self.worths[usize::from(outcome.half_points())];
                record.lines[white].score += worths.0;
                record.lines[black].score += worths.1;
            }
            RoundOccurrence::Absence(at, kind) => {
                let line = &mut record.lines[at];
                line.score += self.scoring.worth(EntryKind::Bye(kind));
                line.missed_a_round = true;
                line.took_first_round_bye |= round == Round::FIRST && kind == ByeKind::Half;
            }
            RoundOccurrence::Bye(at, kind) => {
                record.lines[at].score += self.scoring.worth(EntryKind::Bye(kind));
            }
        }
    }
}

/// How a replay's name begins. Unlike a field, a name goes with the event into a file of any format.
const SIMULATED: &str = "Simulated: ";

impl Event {
    /// Whether its results were made up by a comparison. Its players may be real.
    pub fn is_simulated(&self) -> bool {
        self.details().name.starts_with(SIMULATED)
    }
}
