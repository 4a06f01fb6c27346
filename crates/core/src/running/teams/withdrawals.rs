//! Teams that leave, come back or miss a round.

use super::{ChangeError, Done, TeamEdit, last_round};
use crate::{
    event::{ByeKind, Kind, MatchResult, MatchState, Round, TeamBye, TeamNo},
    running::players::bye_in_words,
    words::counted,
};

impl TeamEdit<'_> {
    pub(super) fn withdraw(&mut self, no: TeamNo) -> Done {
        let team = self.team(no)?;
        if std::mem::replace(&mut self.team_mut(no)?.withdrawn, true) {
            return Err(ChangeError(format!("{} has withdrawn already.", team.name)));
        }
        if self.kind() == Kind::Swiss {
            let next = last_round(self.was) + 1;
            return Ok(format!("{} is withdrawn from round {next} on.", team.name));
        }
        let is_to_play = |state| matches!(state, MatchState::ToPlay | MatchState::Postponed);
        let left = self.matches().enumerate();
        let left =
            left.filter(|(_, (of, card))| of.side_of(no).is_some() && is_to_play(card.state));
        let left = Vec::from_iter(left.map(|(at, _)| at));
        left.iter().for_each(|&at| self.forfeit_if_withdrawn(at));
        Ok(match left.len() {
            0 => format!("{} is withdrawn.", team.name),
            count => {
                format!("{} is withdrawn, and forfeits {}.", team.name, counted(count, "fixture"))
            }
        })
    }

    pub(super) fn forfeit_if_withdrawn(&mut self, at: usize) {
        let play = self.play();
        let stays = play.matches[at].teams.map(|no| play.team(no).is_some_and(|it| !it.withdrawn));
        if !(stays.home && stays.away) {
            self.set_match_result(at, MatchResult::Forfeit(stays));
        }
    }

    pub(super) fn annul(&mut self, no: TeamNo) -> Done {
        if self.kind() != Kind::RoundRobin {
            return Err("Only in a league can a team’s results be deleted.".into());
        }
        self.team_mut(no)?.withdrawn = true;
        for (at, _) in self.matches().enumerate().filter(|(_, it)| it.0.side_of(no).is_some()) {
            self.set_match_result(at, MatchResult::Void);
        }
        let name = &self.team(no)?.name;
        Ok(format!("{name} is withdrawn, and its matches are void. Their games are still rated."))
    }

    pub(super) fn take_in_again(&mut self, no: TeamNo) -> Done {
        let (name, paired) = (&self.team(no)?.name, last_round(self.was));
        self.team_mut(no)?.withdrawn = false;
        if self.kind() != Kind::Swiss {
            return Ok(format!("{name} is reinstated. Open each match that should count again."));
        }
        self.play().byes.retain(|bye| bye.team != no || bye.round.number() <= paired);
        Ok(format!("{name} is reinstated from round {} on.", paired + 1))
    }

    /// In a Swiss, a team that has withdrawn has a zero-point bye in each round still to be paired.
    pub(super) fn follow_with_byes(&mut self) {
        let last = self.draft.rules.planned_rounds.map_or(0, Round::number);
        let play = self.play();
        if play.kind() != Kind::Swiss {
            return;
        }
        let paired = last_round(play);
        for team in play.teams.iter().filter(|team| team.withdrawn).map(|team| team.no) {
            play.byes.retain(|bye| bye.team != team || bye.round.number() <= paired);
            let to_come = Round::up_to(last).skip(paired.into());
            play.byes.extend(to_come.map(|round| TeamBye { team, round, kind: ByeKind::Zero }));
        }
    }

    pub(super) fn set_bye(&mut self, no: TeamNo, round: Round, kind: Option<ByeKind>) -> Done {
        let team = self.team(no)?;
        let name = &team.name;
        if self.kind() != Kind::Swiss {
            return Err("Byes can be requested only in a Swiss.".into());
        }
        if self.matches().any(|(of, _)| of.round == Some(round) && of.side_of(no).is_some()) {
            return Err(ChangeError(format!("{name} has a match in round {round}.")));
        }
        if self.before.rules().planned_rounds.is_some_and(|last| round > last) {
            return Err(ChangeError(format!("This event has no round {round}.")));
        }
        if team.withdrawn && round.number() > last_round(self.was) {
            return Err(ChangeError(format!("{name} has withdrawn. Reinstate the team first.")));
        }
        let byes = &mut self.play().byes;
        byes.retain(|bye| (bye.team, bye.round) != (no, round));
        byes.extend(kind.map(|kind| TeamBye { team: no, round, kind }));
        Ok(format!("{name} has {} in round {round}.", bye_in_words(kind)))
    }
}
