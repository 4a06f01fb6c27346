//! A team event's details and rules.

use super::{ChangeError, Done, TeamEdit, card::is_blank, is_begun, last_round};
use crate::{
    event::{Colour, Details, Event, Kind, MAX_BOARDS, Round, Scoring, TeamRules},
    running::terms::checked_details,
    teams::TeamTiebreakOrder,
};

/// All that a team event's settings hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamSettings {
    /// Name, venue and dates.
    pub details: Details,
    /// The teams' rules.
    pub rules: TeamRules,
    /// What a game is worth.
    pub scoring: Scoring,
    /// The last round of a Swiss.
    pub planned_rounds: Option<Round>,
    /// In a Swiss, the colour drawn for the first team of round 1.
    pub initial_colour: Option<Colour>,
}

impl TeamSettings {
    /// The settings as they stand.
    pub fn of(event: &Event) -> Self {
        Self {
            details: event.details().clone(),
            rules: event.team_play().map(|play| play.rules.clone()).unwrap_or_default(),
            scoring: event.rules().scoring,
            planned_rounds: event.rules().planned_rounds,
            initial_colour: event.rules().initial_colour,
        }
    }

    /// The same for another division, which keeps its name and what goes up and down.
    pub fn for_division(&self, division: &Event) -> Self {
        let own = Self::of(division);
        let TeamRules { kind, promoted, relegated, .. } = own.rules;
        Self {
            details: Details {
                name: self.details.name.clone(),
                first_day: self.details.first_day,
                last_day: self.details.last_day,
                arbiter: self.details.arbiter.clone(),
                time_control: self.details.time_control.clone(),
                ..own.details
            },
            rules: TeamRules { kind, promoted, relegated, ..self.rules.clone() },
            scoring: self.scoring,
            ..own
        }
    }
}

impl TeamEdit<'_> {
    pub(super) fn set_terms(&mut self, terms: TeamSettings) -> Done {
        let TeamSettings { details, rules, scoring, planned_rounds, initial_colour } = terms;
        let old = &self.was.rules;
        // A file's own list may name codes that are not known here.
        if let Some(codes) = rules.tiebreaks.as_ref().filter(|_| rules.tiebreaks != old.tiebreaks) {
            codes.parse::<TeamTiebreakOrder>()?;
        }
        if rules.kind == Some(Kind::Ladder) {
            return Err("Teams cannot play a ladder.".into());
        }
        if rules.scoring.win < rules.scoring.draw || rules.scoring.draw < rules.scoring.loss {
            return Err(
                "A win must be worth at least as much as a draw, and a draw at least as much as \
                 a loss."
                    .into(),
            );
        }
        let paired = last_round(self.was);
        let is_replanned = planned_rounds != self.before.rules().planned_rounds;
        if is_replanned && planned_rounds.is_some_and(|last| last.number() < paired) {
            return Err(ChangeError(format!("Round {paired} is paired already. Unpair it first.")));
        }
        self.check_boards(&rules)?;
        self.draft.details = checked_details(details, self.before.details())?;
        let play = self.draft.team_play.get_or_insert_default();
        if is_replanned && planned_rounds.is_some() {
            play.byes.retain(|bye| Some(bye.round) <= planned_rounds);
        }
        let is_league = rules.kind.unwrap_or(self.was.kind()) == Kind::RoundRobin;
        for (of, card) in play.matches.iter_mut().zip(self.before.match_cards()) {
            if rules.boards != old.boards {
                of.unpaired_boards.retain(|it| rules.boards.is_none_or(|last| it.board <= last));
            }
            if is_league && rules.home_colour != old.home_colour && !is_begun((of, card)) {
                of.home_colour = rules.home_colour;
            }
        }
        play.rules = rules;
        let shared = &mut self.draft.rules;
        (shared.scoring, shared.planned_rounds) = (scoring, planned_rounds);
        shared.initial_colour = initial_colour;
        Ok("The event’s settings are changed.".to_owned())
    }

    /// The cards that have been entered must still fit.
    fn check_boards(&self, rules: &TeamRules) -> Result<(), ChangeError> {
        if rules.boards.is_some_and(|boards| !(1..=MAX_BOARDS).contains(&boards)) {
            return Err(ChangeError(format!("A match has from 1 to {MAX_BOARDS} boards.")));
        }
        let old = &self.was.rules;
        for (of, card) in self.matches() {
            let Some(last) = card.lines.iter().rfind(|line| !is_blank(line)) else { continue };
            let title = self.was.title_of(of);
            if rules.boards != old.boards && rules.boards.is_some_and(|most| last.board > most) {
                let board = last.board;
                return Err(ChangeError(format!(
                    "{title} has a board {board}. Clear that board first."
                )));
            }
            if old.two_games_a_board && !rules.two_games_a_board {
                return Err(ChangeError(format!("{title} already has two games on a board.")));
            }
        }
        Ok(())
    }
}
