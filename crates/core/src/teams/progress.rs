//! How far a team event has got, and how far each team got in a cup.

use super::{TeamRecord, records::TeamTerms};
use crate::{
    SpecError,
    event::{Event, Kind, Match, MatchCard, MatchState, Round, TeamNo, TeamPlay, TeamScore},
    sorting::CompactSort,
};

/// The round in which a team went out of a cup, and then the matches that it has won since. Without
/// rounds, its number of matches stands for the round.
pub(super) type CupStage = (usize, usize);

/// For a team that is still in.
pub(super) const STILL_IN: CupStage = (usize::MAX, 0);

/// How far a team event has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The last round in which a match has begun.
    pub round: u8,
    /// The matches that are still to be played or finished.
    pub matches_left: usize,
    /// Nothing is left to play. A league that lists only its results may be half way through, so
    /// one cycle is final only if the rules say how many rounds there are.
    pub is_final: bool,
}

impl Progress {
    /// `None` if the event has no teams.
    pub fn of(event: &Event) -> Option<Self> {
        let (terms, cards) = (TeamTerms::new(event, event.team_play()?), event.match_cards());
        let planned = event.rules().planned_rounds.map(Round::number);
        let has_every_round = planned.is_some() && terms.rounds >= planned;
        let teams = terms.play.teams.len();
        let is_whole = match (terms.kind, planned) {
            (Kind::Knockout, _) => {
                let stages = terms.cup_stages(&terms.records(cards), cards);
                stages.iter().filter(|&&stage| stage == STILL_IN).count() == 1
            }
            (Kind::RoundRobin, None) => terms.play.cycles() > Some(usize::from(teams > 2)),
            (Kind::RoundRobin, Some(planned)) => {
                let rounds = |cycles: usize| cycles * (teams.next_multiple_of(2) - 1);
                has_every_round || terms.play.cycles().map(rounds) >= Some(planned.into())
            }
            (Kind::Swiss | Kind::Ladder, _) => has_every_round,
        };
        let matches_left = cards.iter().filter(|card| card.is_awaited()).count();
        let is_final = is_whole && matches_left == 0 && event.matches_played() > 0;
        Some(Self { round: terms.rounds_begun(cards), matches_left, is_final })
    }
}

/// A team event as it stood after a round.
///
/// # Errors
/// If its rounds are not known, or that one has not begun.
pub fn after_round(event: &Event, round: Round) -> Result<Event, SpecError> {
    let begun = Progress::of(event).map_or(0, |progress| progress.round);
    let cause = match event.team_play().map(TeamPlay::rounds) {
        None => "the event has no teams".to_owned(),
        Some(None) => "the rounds of the matches are not known".to_owned(),
        Some(Some(_)) if round.number() <= begun => return Ok(event.after_round(round)),
        Some(Some(_)) if begun == 0 => "no round has results".to_owned(),
        Some(Some(_)) => format!("the results end with round {begun}"),
    };
    Err(SpecError(format!("There is no table after round {round}: {cause}.")))
}

impl TeamTerms<'_> {
    /// One for each team.
    pub(super) fn cup_stages(&self, records: &[TeamRecord], cards: &[MatchCard]) -> Vec<CupStage> {
        let stage = |(team, record): (TeamNo, &TeamRecord)| {
            let entries = record.card(TeamScore::MatchPoints).entries().iter();
            let mut matches = Vec::from_iter(entries.filter_map(|entry| entry.game));
            matches.compact_sort_by_key(|&at| {
                (self.play.matches[at].round, self.play.matches[at].date)
            });
            let mut stage = STILL_IN;
            for (number, &at) in (1..).zip(&matches) {
                let (of, card) = (&self.play.matches[at], &cards[at]);
                let through = self.went_through(of, card);
                let is_settled = through.is_some() || card.state == MatchState::Forfeited;
                if stage != STILL_IN {
                    stage.1 += usize::from(through == Some(team));
                } else if is_settled && through != Some(team) {
                    stage.0 = of.round.map_or(number, |round| round.number().into());
                }
            }
            stage
        };
        self.play.teams.iter().map(|team| team.no).zip(records).map(stage).collect()
    }

    /// If only one team of a level match plays on, that settles it: a file may not say how.
    fn went_through(&self, of: &Match, card: &MatchCard) -> Option<TeamNo> {
        let plays_on = |team: &TeamNo| {
            let mut later =
                self.play.matches.iter().filter(|it| (it.round, it.date) > (of.round, of.date));
            later.any(|it| it.side_of(*team).is_some())
        };
        let is_level = card.state == MatchState::Played && card.score.home == card.score.away;
        let teams = [of.teams.home, of.teams.away].into_iter();
        match Vec::from_iter(teams.filter(|team| is_level && plays_on(team)))[..] {
            [only] => Some(only),
            _ => Some(
                of.teams[card.went_through(of, &self.play.rules, &self.event.rules().scoring)?.0],
            ),
        }
    }
}
