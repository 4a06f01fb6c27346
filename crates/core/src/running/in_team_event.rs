//! Which of the changes for players and games a team event takes.

use super::{Change, ChangeError};
use crate::event::{Draft, Event, Game, Side, UnpairedBoard};

/// For whatever pairs or parts the players of an individual event.
pub(super) fn check_is_individual(event: &Event) -> Result<(), ChangeError> {
    match event.team_play() {
        Some(_) => Err(ON_CARDS.into()),
        None => Ok(()),
    }
}

const ON_CARDS: &str =
    "In a team event the teams are paired, and not the players. Use Teams and Results.";

impl Change {
    pub(super) fn check_fits_teams(&self, event: &Event) -> Result<(), ChangeError> {
        let old = event.rules();
        let cause = match self {
            _ if event.team_play().is_none() => return Ok(()),
            Self::Terms(terms)
                if (terms.1.kind, &terms.1.pairing_system, &terms.1.tiebreaks)
                    == (old.kind, &old.pairing_system, &old.tiebreaks) =>
            {
                return Ok(());
            }
            Self::Terms(_) | Self::Tiebreaks(_) | Self::CountAs(_) => {
                "In a team event, the kind of event and the tie-breaks apply to the teams. They \
                 are under Settings."
            }
            Self::Withdraw(_)
            | Self::Annul(_)
            | Self::DropEarlyLeavers(_)
            | Self::Return(_)
            | Self::Bye { .. }
            | Self::Adjust { .. } => {
                "In a team event, withdrawals, byes and penalties apply to whole teams. They are \
                 under Teams."
            }
            Self::Reverse(_) => "In a team event the colours are set on the match card.",
            Self::KeepApart(_)
            | Self::PlayOff(_)
            | Self::Double(_)
            | Self::Swap { .. }
            | Self::TakeBack => ON_CARDS,
            Self::Enter(_)
            | Self::Amend(_)
            | Self::Arrive { .. }
            | Self::Remove(_)
            | Self::Split { .. }
            | Self::Renumber { .. }
            | Self::Seed { .. }
            | Self::Allow(_)
            | Self::Result { .. }
            | Self::Settle { .. }
            | Self::Mark { .. }
            | Self::Add { .. }
            | Self::Drop(_)
            | Self::Edition(_)
            | Self::Prizes(_)
            | Self::WebAddress(_)
            | Self::UnratedAs(_)
            | Self::Place(_)
            | Self::Unplace(_)
            | Self::UsePublished(_) => return Ok(()),
        };
        Err(cause.into())
    }
}

impl Draft {
    /// For a game that is taken out: its match keeps the result, on a board without names. Gives
    /// whether it was in a match.
    pub(super) fn keep_board_of(&mut self, game: &Game) -> bool {
        let Some((seat, play)) = game.in_match.zip(self.team_play.as_mut()) else { return false };
        let (Some(at), Some(board)) = (play.match_index(seat.no), game.board) else { return false };
        let is_home = seat.first == Side::Home;
        let result = if is_home { game.result } else { game.result.reversed() };
        let players = Default::default();
        play.matches[at].unpaired_boards.push(UnpairedBoard { board, players, result });
        true
    }
}
