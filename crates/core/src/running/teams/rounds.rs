//! Whole rounds of a Swiss: pairing the next, and unpairing the last.

use super::{ChangeError, Changed, Done, TeamEdit};
use crate::{
    event::{BySide, ByeKind, Colour, Event, Kind, MatchState, Round, TeamBye},
    pairing::pair_teams,
    words::counted,
};

/// Pairs the next round of a team Swiss by C.04.6, and enters it. The team with White on board 1 is
/// named first.
///
/// # Errors
/// If the round cannot be paired yet, or no legal pairing exists.
pub fn pair_next_teams(event: &Event) -> Result<Changed, ChangeError> {
    let mut edit = TeamEdit::new(event)?;
    if edit.kind() != Kind::Swiss {
        return Err("Only a Swiss is paired round by round.".into());
    }
    if edit.was.teams.iter().filter(|team| !team.withdrawn).count() < 2 {
        return Err("Enter two teams or more first.".into());
    }
    let is_awaited = |state| matches!(state, MatchState::ToPlay | MatchState::Postponed);
    if let Some((of, _)) = edit.matches().find(|(_, card)| is_awaited(card.state)) {
        let title = edit.was.title_of(of);
        return Err(ChangeError(format!("{title} has no result yet. Enter it first.")));
    }
    let unfinished = edit.matches().filter(|it| it.1.state == MatchState::Unfinished).count();
    let pairing = pair_teams(event, None).map_err(|error| {
        ChangeError(format!("Not paired: {error}. Matches can still be added by hand."))
    })?;
    let round = pairing.round;
    if pairing.matches.is_empty() {
        return Err(ChangeError(format!("No two teams are left to meet in round {round}.")));
    }
    for [white, black] in pairing.matches {
        edit.push_match(BySide::new(white, black), Some(round), None)?;
    }
    let mut summary = format!("Round {round} is paired by FIDE’s team Swiss.");
    edit.play().byes.retain(|bye| (bye.round, bye.kind) != (round, ByeKind::Pairing));
    if let Some(team) = pairing.bye {
        edit.play().byes.push(TeamBye { team, round, kind: ByeKind::Pairing });
        summary += &format!(" {} has the bye.", edit.was.name(team));
    }
    if unfinished > 0 {
        summary += &format!(" It was paired with {} unfinished.", counted(unfinished, "card"));
    }
    if round == Round::FIRST {
        edit.draft.rules.initial_colour.get_or_insert(Colour::White);
    }
    edit.finish(summary)
}

impl TeamEdit<'_> {
    /// The byes that were asked for stay.
    pub(super) fn unpair(&mut self) -> Done {
        if self.kind() == Kind::RoundRobin {
            return Err("A league is not paired by rounds. Remove its fixtures one by one.".into());
        }
        let round = self.was.last_round().ok_or("No round has been paired.")?;
        let in_round = self.matches().filter(|(of, _)| of.round == Some(round));
        let cards = in_round.filter(|(_, card)| card.state != MatchState::ToPlay).count();
        self.drop_matches(|it| it.round == Some(round));
        self.play().byes.retain(|bye| (bye.round, bye.kind) != (round, ByeKind::Pairing));
        Ok(match cards {
            0 => format!("Round {round} is unpaired."),
            _ => {
                format!(
                    "Round {round} is unpaired, which deletes {}.",
                    counted(cards, "match result")
                )
            }
        })
    }
}
