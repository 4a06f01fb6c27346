//! Starting numbers, and everything that names a player by one.

use std::collections::BTreeMap;

use super::{ChangeError, ChangeInProgress, Done};
use crate::{
    event::{Kind, Player, StartNo},
    pairing::seeding,
    random::DrawKey,
    sorting::CompactSort,
};

impl ChangeInProgress<'_> {
    pub(super) fn seed(&mut self, lots: Option<u64>) -> Done {
        self.check_numbers_are_open()?;
        self.draft.players.compact_sort_by_cached_key(seeding);
        if let Some(seed) = lots {
            DrawKey::new(seed).draws().shuffle(&mut self.draft.players);
        }
        self.draft.rules.pairing_order.clear();
        self.renumber();
        Ok(format!(
            "The players are numbered by {}.",
            if lots.is_some() { "lot" } else { "rating" }
        ))
    }

    pub(super) fn move_to(&mut self, no: StartNo, to: StartNo) -> Done {
        self.check_numbers_are_open()?;
        let (name, players) = (self.name(no)?, &mut self.draft.players);
        if !(1..=players.len()).contains(&(to.0 as usize)) {
            return Err(ChangeError(format!("The numbers go from 1 to {}.", players.len())));
        }
        let moved: Vec<Player> = players.extract_if(.., |player| player.no == no).collect();
        players.splice(to.0 as usize - 1..to.0 as usize - 1, moved);
        self.renumber();
        Ok(format!("{name} is number {to}."))
    }

    /// The numbers of a Swiss may be corrected later (C.04.2). Those of any other kind are its draw.
    pub(super) fn check_numbers_are_open(&self) -> Result<(), ChangeError> {
        match self.has_begun() && !self.is_swiss() && !self.has_teams() {
            true => {
                Err("The pairings depend on the starting numbers, and play has begun. Unpair the \
                 rounds first."
                    .into())
            }
            false => Ok(()),
        }
    }

    pub(super) fn is_swiss(&self) -> bool {
        self.before.kind() == Kind::Swiss
    }

    /// Puts a player after the last who ranks above them. The others keep their order.
    pub(super) fn slot_in(&mut self, mut newcomers: Vec<Player>) {
        newcomers.compact_sort_by_cached_key(seeding);
        let mut merged = Vec::with_capacity(self.draft.players.len() + newcomers.len());
        for player in self.draft.players.drain(..).rev() {
            while let Some(lower) = newcomers.pop_if(|new| seeding(new) >= seeding(&player)) {
                merged.push(lower);
            }
            merged.push(player);
        }
        self.draft.players = newcomers.into_iter().chain(merged.into_iter().rev()).collect();
    }

    /// Numbers the players from 1, as they now stand in the draft.
    pub(super) fn renumber(&mut self) {
        let draft = &mut self.draft;
        let new: BTreeMap<StartNo, StartNo> =
            draft.players.iter().map(|player| player.no).zip((1..).map(StartNo)).collect();
        draft.numbers_mut().for_each(|no| *no = new.get(no).copied().unwrap_or(*no));
    }

    /// Takes out some players and all that names them, and closes up the numbers.
    pub(super) fn keep_only(&mut self, stays: impl Fn(StartNo) -> bool) {
        self.draft.retain_players(stays);
        self.renumber();
    }
}

impl crate::event::Draft {
    /// Takes the others out of everything but the games. Nobody's number changes.
    pub(crate) fn retain_players(&mut self, stays: impl Fn(StartNo) -> bool) {
        self.players.retain(|player| stays(player.no));
        self.byes.retain(|bye| stays(bye.player));
        self.adjustments.retain(|adjustment| stays(adjustment.player));
        self.team_play.iter_mut().for_each(|play| play.retain_players(&stays));
        let rules = &mut self.rules;
        rules.acceleration.retain(|grant| stays(grant.player));
        rules.placings.retain(|placing| stays(placing.player));
        rules.pairing_order.retain(|&no| stays(no));
        if let Some(published) = &mut rules.published {
            published.retain_players(&stays);
        }
        for slot in self.details.kept_lines.iter_mut().flat_map(|line| &mut line.players) {
            *slot = slot.filter(|&no| stays(no));
        }
        rules.forbidden.iter_mut().for_each(|group| group.players.retain(|&no| stays(no)));
        rules.forbidden.retain(|group| group.players.len() > 1);
    }
}
