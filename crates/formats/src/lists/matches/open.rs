//! The match that the rows of a card belong to.

use wallchart_core::event::{BySide, Date, Round, Side};

use crate::assemble::{from_games::RowPlayer, from_matches::team_key};

/// It was named by a heading, or by the row that is being read.
#[derive(Clone, Debug)]
pub(crate) struct OpenMatch {
    pub(crate) event: String,
    pub(crate) section: String,
    pub(crate) teams: BySide<String>,
    pub(crate) round: Option<Round>,
    pub(crate) date: Option<Date>,
}

impl OpenMatch {
    /// Gives both players their teams. The first is at home, unless the row says otherwise.
    pub(crate) fn seat<'a>(&'a self, players: &mut [RowPlayer<'a>; 2]) -> Side {
        let is_away = players[0].team.is_some_and(|it| team_key(it) == team_key(&self.teams.away));
        let side = if is_away { Side::Away } else { Side::Home };
        (players[0].team, players[1].team) = (Some(&*self.teams[side]), Some(&*self.teams[!side]));
        side
    }
}
