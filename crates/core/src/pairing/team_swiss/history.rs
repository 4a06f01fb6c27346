//! Reads a team event's rounds into a [`TeamField`], as it stood before one of them.

use super::{
    ByeBar, TeamSeating,
    colours::allocate,
    field::{TeamField, TeamState},
    unpaired::Unpaired,
};
use crate::{
    event::{
        BySide, ByeKind, Colour, Entry, EntryKind, Event, Kind, Match, MatchResult, MatchState,
        Points, Round, Scale, Scoring, TeamNo, TeamPlay, TeamScore, Unfinished,
    },
    pairing::{
        Conditions, Deadlock, PairingAssumption, PairingError,
        history::{round_to_pair, was_paired},
        system::Accelerate,
    },
    teams::{TeamRecord, TeamTerms, team_records},
};

pub(super) struct TeamHistory<'a> {
    event: &'a Event,
    play: &'a TeamPlay,
    records: Vec<TeamRecord>,
    pub field: TeamField,
    rounds_paired: u8,
    colour_known: bool,
    /// The number of teams, from the top, that Baku accelerates.
    accelerated: usize,
}

/// The teams and the number of rounds paired, if the event is a team Swiss.
pub(super) fn team_swiss(event: &Event) -> Result<(&TeamPlay, u8), PairingError> {
    let play = event.team_play().ok_or(PairingError::NoTeams)?;
    match play.kind() {
        Kind::Swiss => {}
        _ if play.rules.kind.is_none() && play.matches.is_empty() => {}
        Kind::Knockout => return Err(PairingError::TeamCup),
        Kind::RoundRobin | Kind::Ladder => return Err(PairingError::TeamLeague),
    }
    Ok((play, play.rounds().ok_or(PairingError::RoundsUnknown)?))
}

/// For pairing, whatever has no result yet counts as drawn (C.04.2).
fn with_open_games_drawn(event: &Event, play: &TeamPlay) -> Result<Event, PairingError> {
    let half = TeamTerms::new(event, play).scoring(TeamScore::GamePoints).draw;
    let mut draft = event.to_draft();
    if let Some(play) = &mut draft.team_play {
        play.rules.unfinished = Unfinished::AsDrawn;
        play.rules.boards = Some(event.boards_in_a_match().max(1));
        for (it, card) in play.matches.iter_mut().zip(event.match_cards()) {
            if card.is_awaited() && !card.has_begun() {
                it.result = MatchResult::Score(BySide::new(half, half));
            }
        }
    }
    draft.validate().map_err(PairingError::Unsound)
}

impl<'a> TeamHistory<'a> {
    /// Ready to go to any round up to `last`. If that has been paired, an event that does not say
    /// how many rounds it has is taken to be finished.
    pub(super) fn up_to(event: &'a Event, last: Round) -> Result<Self, PairingError> {
        let (play, rounds_paired) = team_swiss(event)?;
        let (rules, scoring) = (&play.rules, play.rules.scoring);
        let planned_rounds = (event.rules().planned_rounds)
            .map(|planned| planned.number().max(rounds_paired))
            .or((last.number() <= rounds_paired).then_some(rounds_paired));
        let uses_baku = rules.swiss.baku && rules.acceleration.is_empty();
        if uses_baku && planned_rounds.is_none() {
            return Err(PairingError::PlannedRoundsNeeded("Baku acceleration".to_owned()));
        } else if uses_baku && rules.primary == TeamScore::GamePoints {
            return Err(PairingError::BakuOnGamePoints);
        } else if uses_baku && (scoring.win != scoring.draw * 2 || scoring.loss != Points::ZERO) {
            return Err(PairingError::ScoringUnfitForBaku);
        }
        let mut matches = play.matches.iter().zip(event.match_cards());
        let records = match matches.any(|(it, card)| it.round < Some(last) && card.is_awaited()) {
            true => team_records(&with_open_games_drawn(event, play)?),
            false => team_records(event),
        };
        let field = TeamField {
            teams: play.teams.iter().map(|team| TeamState::new(team.no)).collect(),
            rounds_done: 0,
            planned_rounds,
            preferences: rules.swiss.preferences,
            uses_secondary: !rules.swiss.primary_only,
            initial_colour: Colour::White,
            kept_apart: Vec::new(),
        };
        let mut history =
            Self { event, play, records, field, rounds_paired, colour_known: true, accelerated: 0 };
        if uses_baku {
            let is_late = |team| history.entry(team, Round::FIRST) == Some(EntryKind::Absent);
            history.accelerated = Accelerate::group_end(play.teams.len(), is_late);
        }
        let colour = event.rules().initial_colour.or_else(|| history.first_colour_shown());
        history.field.initial_colour = colour.unwrap_or(Colour::White);
        history.colour_known = colour.is_some();
        Ok(history)
    }

    /// Before a round that has been paired, or with none before the next one.
    pub(super) fn before(
        event: &'a Event,
        round: Option<Round>,
    ) -> Result<(Self, Round), PairingError> {
        let (play, rounds_paired) = team_swiss(event)?;
        let round = round_to_pair(event, rounds_paired, round)?;
        let cards = play.matches.iter().zip(event.match_cards());
        let settled = cards.filter(|(_, card)| card.has_result());
        let begun = settled.filter_map(|(it, _)| it.round).max().map_or(0, Round::number);
        if round.number() > begun + 1 {
            return Err(PairingError::NoResultsYet(begun + 1));
        }
        let mut history = Self::up_to(event, round)?;
        history.go_to(round);
        Ok((history, round))
    }

    fn entry(&self, team: usize, round: Round) -> Option<EntryKind> {
        Some(self.records[team].card(TeamScore::MatchPoints).in_round(round).first()?.kind)
    }

    fn matches_in(&self, round: Round) -> impl Iterator<Item = &'a Match> + use<'a> {
        self.play.matches.iter().filter(move |it| it.round == Some(round))
    }

    /// Works 4.3.1 backwards, from the top match of round 1 that has colours.
    fn first_colour_shown(&mut self) -> Option<Colour> {
        self.set_scores(Round::FIRST);
        let shown = |it: &Match| {
            let (home, away) =
                (self.play.index_of(it.teams.home)?, self.play.index_of(it.teams.away)?);
            let home_is_white = allocate(&self.field, [home, away]).0[0] == home;
            Some((
                home.min(away),
                it.home_colour.map(|had| if home_is_white { had } else { !had })?,
            ))
        };
        self.matches_in(Round::FIRST).filter_map(shown).min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Moves on to before a later round.
    pub(super) fn go_to(&mut self, round: Round) {
        let (first, last) =
            (Round::new(self.field.rounds_done + 1), Round::new(round.number() - 1));
        for (team, record) in self.field.teams.iter_mut().zip(&self.records) {
            let entries = record.card(TeamScore::MatchPoints).entries().iter();
            entries.filter(|it| (first..=last).contains(&it.round)).for_each(|it| enter(team, it));
        }
        if let Some(last) = last {
            self.set_scores(last);
            for at in 0..self.field.teams.len() {
                let teams = &self.field.teams;
                let met = teams[at].opponents.last().filter(|met| met.1 == last);
                let floated = met.is_some_and(|met| teams[met.0].score() != teams[at].score());
                self.field.teams[at].floated = floated;
            }
        }
        self.field.rounds_done = round.number() - 1;
        self.set_scores(round);
        self.set_field(round);
    }

    fn set_scores(&mut self, round: Round) {
        let rules = &self.play.rules;
        let scoring = Scoring::new(rules.scoring.win, rules.scoring.draw, rules.scoring.loss);
        let conditions =
            Conditions { rounds: self.field.planned_rounds, scoring, scale: Scale::Elo };
        let baku = Accelerate::Baku.points(usize::from(round.number()) - 1, &conditions);
        for (at, (team, record)) in self.field.teams.iter_mut().zip(&self.records).enumerate() {
            team.primary = record.score_before(rules.primary, round);
            team.secondary = record.score_before(!rules.primary, round);
            team.virtual_points = if at < self.accelerated { baku } else { Points::ZERO };
        }
        for grant in rules.acceleration.iter().filter(|grant| grant.rounds.contains(&round)) {
            for at in grant.teams.iter().filter_map(|&no| self.play.index_of(no)) {
                self.field.teams[at].virtual_points = grant.points[rules.primary as usize];
            }
        }
    }

    /// Who is to be paired, and who must be kept apart.
    fn set_field(&mut self, round: Round) {
        let is_past = round.number() <= self.rounds_paired;
        for (at, team) in self.field.teams.iter_mut().enumerate() {
            let entries = self.records[at].card(TeamScore::MatchPoints).in_round(round);
            let is_free = entries.is_empty() && !self.play.teams[at].withdrawn;
            team.present = if is_past { entries.iter().any(was_paired) } else { is_free };
        }
        // A void match has no entry, but its teams were paired.
        let void = self.matches_in(round).filter(|it| it.result == MatchResult::Void);
        for no in void.flat_map(|it| [it.teams.home, it.teams.away]) {
            self.play.index_of(no).into_iter().for_each(|at| self.field.teams[at].present = true);
        }
        let groups = self.play.rules.forbidden.iter();
        self.field.kept_apart = groups
            .filter(|group| group.rounds.contains(&round))
            .map(|group| group.teams.iter().filter_map(|&no| self.play.index_of(no)).collect())
            .collect();
    }

    pub(super) fn name(&self, no: TeamNo) -> String {
        self.play
            .team(no)
            .map_or_else(|| format!("team {no}"), |team| format!("{} ({no})", team.name))
    }

    /// The current round's field, with the bye given.
    pub(super) fn unpaired(&self) -> Result<Unpaired<'_>, Deadlock> {
        let name = |team: usize| self.name(self.field.teams[team].no);
        Unpaired::new(&self.field)
            .map_err(|stuck| Deadlock::TeamsLeftOver(stuck.into_iter().map(name).collect()))
    }

    /// What the event has in a round, and whether the colours of each are known.
    pub(super) fn recorded(&self, round: Round) -> impl Iterator<Item = (TeamSeating, bool)> {
        let matches = self.matches_in(round).map(|it| match it.home_colour {
            Some(Colour::Black) => ((it.teams.away, Some(it.teams.home)), true),
            colour => ((it.teams.home, Some(it.teams.away)), colour.is_some()),
        });
        let byes = self
            .play
            .byes
            .iter()
            .filter(move |it| (it.round, it.kind) == (round, ByeKind::Pairing));
        matches.chain(byes.map(|bye| ((bye.team, None), true)))
    }

    /// What pairing up to the current round has had to assume.
    pub(super) fn assumptions(&self) -> Vec<PairingAssumption> {
        let (mut open, mut colourless) = (0, 0);
        for (it, card) in self.play.matches.iter().zip(self.event.match_cards()) {
            if it.round <= Round::new(self.field.rounds_done) {
                let is_played = card.is_awaited() || card.state == MatchState::Played;
                open += usize::from(card.is_awaited());
                colourless += usize::from(is_played && it.home_colour.is_none());
            }
        }
        let end = self.field.planned_rounds.map(PairingAssumption::Finished);
        let mut kept = self.event.details().kept_lines.iter();
        [
            kept.any(|line| line.code() == "192").then_some(PairingAssumption::OtherTeamSystem),
            (self.event.rules().planned_rounds.is_none())
                .then_some(end.unwrap_or(PairingAssumption::NotNearTheEnd)),
            (!self.colour_known).then_some(PairingAssumption::TopTeamWhite),
            (open > 0).then_some(PairingAssumption::MatchesDrawnForNow(open)),
            (colourless > 0).then_some(PairingAssumption::MatchesWithoutColours(colourless)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

/// Only a match that was played is a meeting, or gives a colour (1.6).
fn enter(team: &mut TeamState, entry: &Entry) {
    let Some(round) = entry.round else { return };
    let bar = match entry.kind {
        EntryKind::Played { opponent, colour, .. } | EntryKind::Pending { opponent, colour } => {
            team.opponents.push((opponent, round));
            colour.into_iter().for_each(|colour| team.colours.push(colour));
            None
        }
        EntryKind::Forfeit { won, .. } => won.then_some(ByeBar::ForfeitWin(round)),
        EntryKind::Bye(ByeKind::Pairing) => Some(ByeBar::PairingBye(round)),
        EntryKind::Bye(ByeKind::Full) => Some(ByeBar::FullPointBye(round)),
        EntryKind::Bye(ByeKind::Half | ByeKind::Zero) | EntryKind::Absent => None,
    };
    team.bye_bar = team.bye_bar.or(bar);
}
