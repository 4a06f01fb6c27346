use std::collections::BTreeSet;

use clap::Args;
use wallchart_core::{
    event::{Bye, ByeKind, Event, Round, TeamBye, TeamNo},
    pairing::{self, PairingError},
    people::find_team,
};
use wallchart_report as report;

use crate::{
    failure::Failure,
    input::Input,
    output::Output,
    pairing_rules::{PairingRules, hint, round_number},
    ranking::player,
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart pair open.trf
  wallchart pair open.trf --without 13 --without Pellow
  wallchart pair open.trf --system dubov --round 3
  wallchart pair open.trf --system crouch:tail=reverse --explain 12
  wallchart pair team-swiss.trf --teams --round 2 --explain Alder")]
pub struct PairArgs {
    #[command(flatten)]
    input: Input,
    /// Pair a past round again, from the rounds before it [default: the next round]
    #[arg(long, value_parser = round_number)]
    round: Option<Round>,
    /// Pair the teams of a team Swiss, by FIDE's rules for teams [default: in a team event]
    #[arg(long)]
    teams: bool,
    /// Leave a player or team out of the next round, by number or part of a name; may be repeated
    #[arg(long, value_name = "PLAYER", conflicts_with = "round")]
    without: Vec<String>,
    /// Give the reasons for one player's board or one team's match; give a number or part of a name
    #[arg(long, value_name = "PLAYER")]
    explain: Option<String>,
    #[command(flatten)]
    rules: PairingRules,
    #[command(flatten)]
    output: Output,
}

impl PairArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.rules.apply(self.input.event()?)?;
        match self.rules.is_for_teams(&self.input.file, &event, self.teams)? {
            true => self.pair_teams(&self.leave_out_teams(event)?),
            false => self.pair_players(&self.leave_out(event)?),
        }
    }

    fn pair_teams(&self, event: &Event) -> Result<(), Failure> {
        let report = match &self.explain {
            Some(who) => report::team_pairing_reasons(event, self.round, team(event, who)?),
            None => pairing::pair_teams(event, self.round)
                .map(|pairing| report::team_pairing_list(event, &pairing)),
        };
        let failure = |error| crate::pairing_rules::failure(&self.input.file, &error);
        self.output.write_with_notes(&report.map_err(failure)?)
    }

    fn pair_players(&self, event: &Event) -> Result<(), Failure> {
        let system = self.rules.system(event, self.round)?;
        let failure = |error: PairingError| crate::pairing_rules::failure(&self.input.file, &error);
        let (report, assumptions) = match &self.explain {
            Some(who) => {
                let explanation = pairing::explain(
                    event,
                    &system,
                    self.round,
                    event.players()[player(event, who)?].no,
                )
                .map_err(failure)?;
                (report::board_reasons(event, &system, &explanation), explanation.assumptions)
            }
            None => {
                let pairing = pairing::pair(event, &system, self.round).map_err(failure)?;
                (report::pairing_list(event, &system, &pairing), pairing.assumptions)
            }
        };
        self.output.write_with_notes(&report)?;
        hint(&assumptions);
        Ok(())
    }

    fn leave_out_teams(&self, event: Event) -> Result<Event, Failure> {
        let next = event.team_play().and_then(|play| Round::new(play.rounds()? + 1));
        let Some(round) = next.filter(|_| !self.without.is_empty()) else { return Ok(event) };
        let mut draft = event.to_draft();
        let Some(play) = &mut draft.team_play else { return Ok(event) };
        for who in &self.without {
            let team = team(&event, who)?;
            if !play.byes.iter().any(|bye| (bye.team, bye.round) == (team, round)) {
                play.byes.push(TeamBye { team, round, kind: ByeKind::Zero });
            }
        }
        draft.validate().map_err(Failure::bad_input)
    }

    fn leave_out(&self, event: Event) -> Result<Event, Failure> {
        let next = event.rounds().and_then(|rounds| Round::new(rounds + 1));
        let Some(next) = next.filter(|_| !self.without.is_empty()) else { return Ok(event) };
        let named = self.without.iter().map(|who| player(&event, who));
        let mut draft = event.to_draft();
        for at in named.collect::<Result<BTreeSet<usize>, Failure>>()? {
            if event.cards()[at].in_round(next).is_empty() {
                draft.byes.push(Bye::new(event.players()[at].no, Some(next), ByeKind::Zero));
            }
        }
        draft.validate().map_err(Failure::bad_input)
    }
}

fn team(event: &Event, wanted: &str) -> Result<TeamNo, Failure> {
    let play = event.team_play().ok_or_else(|| Failure::bad_input(PairingError::NoTeams))?;
    Ok(play.teams[find_team(play, wanted).map_err(Failure::bad_input)?].no)
}
