//! Parting two people whom an event has as one player.

use super::{ChangeError, ChangeInProgress, Done};
use crate::{
    event::{Draft, Player, StartNo},
    words::counted,
};

impl ChangeInProgress<'_> {
    pub(super) fn split(&mut self, no: StartNo, games: &[usize], name: Option<&str>) -> Done {
        let old_name = self.label(no)?;
        let games = std::collections::BTreeSet::from_iter(games.iter().copied());
        let is_theirs = |&index: &usize| {
            self.before
                .games()
                .get(index)
                .is_some_and(|game| [game.first, game.second].contains(&no))
        };
        if games.is_empty() || !games.iter().all(is_theirs) {
            return Err(ChangeError(format!("Choose among the games of {old_name}.")));
        }
        let name = name.map(str::trim).filter(|name| !name.is_empty() && *name != old_name);
        let mut named = self.before.players().iter().filter(|other| Some(&*other.name) == name);
        let (other, whose) = match (named.next(), named.next()) {
            (Some(only), None) => (only.no, format!("{}, number {}", only.name, only.no)),
            (Some(first), Some(_)) => {
                return Err(ChangeError(format!("More than one player is called {}.", first.name)));
            }
            // The rating and the details are those of the player who stays.
            (None, _) => {
                let name = name.unwrap_or(old_name);
                let other = self.draft.append_player(Player::new(no, name));
                (other, format!("a new player, {name}, number {other}"))
            }
        };
        for &index in &games {
            let game = &mut self.draft.games[index];
            *(if game.first == no { &mut game.first } else { &mut game.second }) = other;
        }
        self.check_draft()?;
        let go = if games.len() == 1 { "goes" } else { "go" };
        Ok(format!("{} of {old_name} {go} to {whose}.", counted(games.len(), "game")))
    }
}

impl Draft {
    /// Adds a player under the number after the last, so that nobody else's changes.
    pub(crate) fn append_player(&mut self, player: Player) -> StartNo {
        let last = self.players.iter().map(|player| player.no.0).max().unwrap_or(0);
        let no = StartNo(last.saturating_add(1));
        self.players.push(Player { no, ..player });
        if !self.rules.pairing_order.is_empty() {
            self.rules.pairing_order.push(no);
        }
        no
    }
}
