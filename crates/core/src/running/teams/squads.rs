//! Who is registered for a team, and how somebody new becomes a player of the event.

use std::collections::BTreeSet;

use super::{ChangeError, Done, TeamEdit};
use crate::{
    event::{BySide, Draft, Player, StartNo, Team, TeamNo, TeamPlay},
    people::{forename_first, is_one_player, is_same_club, is_same_name},
    words::{counted, listed, ordinal},
};

/// The teams that a player is registered for, or has been named for on a card.
fn teams_of(draft: &Draft, player: StartNo) -> Vec<&Team> {
    let Some(play) = draft.team_play.as_deref() else { return Vec::new() };
    let in_games = draft.games.iter().filter_map(|game| {
        let seat = game.in_match.filter(|_| [game.first, game.second].contains(&player))?;
        let side = if game.first == player { seat.first } else { !seat.first };
        Some(play.matches[play.match_index(seat.no)?].teams[side])
    });
    let alone = play.matches.iter().flat_map(|it| {
        it.unpaired_boards.iter().filter_map(|board| match board.players {
            BySide { home, .. } if home == Some(player) => Some(it.teams.home),
            BySide { away, .. } => (away == Some(player)).then_some(it.teams.away),
        })
    });
    let named = BTreeSet::from_iter(in_games.chain(alone));
    let is_theirs = |team: &&Team| team.squad.contains(&player) || named.contains(&team.no);
    play.teams.iter().filter(is_theirs).collect()
}

fn club_of(draft: &Draft, player: &Player) -> Option<String> {
    let of_team = || teams_of(draft, player.no).first().map(|team| team.club().to_owned());
    player.club.clone().or_else(of_team)
}

impl TeamEdit<'_> {
    pub(super) fn register(&mut self, team: TeamNo, players: Vec<Player>) -> Done {
        let (name, size) = (&self.team(team)?.name, self.team(team)?.squad.len());
        let mut all = Vec::new();
        for player in players {
            all.push(self.register_one(team, player)?);
        }
        let added = self.team_mut(team)?.squad.len() - size;
        let mut summary = match (&all[..], added) {
            ([], _) => return Err("There is nobody to register.".into()),
            ([(only, _)], 1) => format!("{only} is in the squad of {name}."),
            ([(only, _)], _) => format!("{only} was in the squad of {name} already."),
            _ if added < all.len() => {
                format!(
                    "The squad of {name} gains {}. The others were already in it.",
                    counted(added, "player")
                )
            }
            _ => format!("The squad of {name} gains {added} players."),
        };
        let namesakes = Vec::from_iter(all.iter().filter(|it| it.1).map(|it| &it.0));
        if !namesakes.is_empty() {
            summary += &format!(
                " These are treated as different people from the players who have the same name: \
                 {}.",
                listed(namesakes)
            );
        }
        Ok(summary)
    }

    /// Gives their name, and whether they are new although the event has somebody of that name.
    pub(super) fn register_one(
        &mut self,
        team: TeamNo,
        player: Player,
    ) -> Result<(String, bool), ChangeError> {
        let club = self.team_mut(team)?.club().to_owned();
        let is_of_the_club = |known: &Player| {
            let (teams, own) = (teams_of(&self.draft, known.no), known.club.as_deref());
            teams.iter().any(|team| is_same_club(team.club(), &club))
                || teams.is_empty() && own.is_none_or(|own| is_same_club(own, &club))
        };
        let is_them = |known: &&Player| is_one_player(known, &player, || is_of_the_club(known));
        let found = Vec::from_iter(self.draft.players.iter().filter(is_them).map(|it| it.no));
        let (name, has_namesake) =
            (forename_first(&player.name), self.namesakes(&player).next().is_some());
        let no = match found[..] {
            [] => self.add_player(team, player)?,
            [only] => {
                for known in self.draft.players.iter_mut().filter(|known| known.no == only) {
                    if player.rating.is_some() {
                        (known.rating, known.estimated) = (player.rating, player.estimated);
                    }
                    if known.id.is_none() {
                        (known.id, known.ids) = (player.id.clone(), player.ids.clone());
                    }
                }
                only
            }
            _ => {
                return Err(ChangeError(format!(
                    "Two players are called {name}. Give the ECF code, FIDE ID or membership number \
                 of the one you mean."
                )));
            }
        };
        let squad = &mut self.team_mut(team)?.squad;
        squad.extend((!squad.contains(&no)).then_some(no));
        Ok((name, has_namesake && found.is_empty()))
    }

    fn namesakes(&self, player: &Player) -> impl Iterator<Item = usize> {
        let all = &self.draft.players;
        (0..all.len()).filter(move |&at| is_same_name(&all[at].name, &player.name))
    }

    /// Namesakes are given their clubs, by which lists and books will tell them apart.
    pub(super) fn add_player(
        &mut self,
        team: TeamNo,
        mut player: Player,
    ) -> Result<StartNo, ChangeError> {
        if !player.name.contains(char::is_alphabetic) {
            return Err(ChangeError(format!("“{}” is not a name.", player.name)));
        }
        let team = self.team_mut(team)?.clone();
        player.club = player.club.or(team.club.clone());
        for at in Vec::from_iter(self.namesakes(&player)) {
            player.club.get_or_insert_with(|| team.club().to_owned());
            self.draft.players[at].club = club_of(&self.draft, &self.draft.players[at]);
        }
        Ok(self.draft.append_player(Player { withdrawn_after: None, ..player }))
    }

    pub(super) fn reorder(&mut self, team: TeamNo, player: StartNo, to: Option<usize>) -> Done {
        let (name, who) = (&self.team(team)?.name, forename_first(self.before.label(player)));
        let squad = &mut self.team_mut(team)?.squad;
        let from = squad.iter().position(|&no| no == player).ok_or("They are not in the squad.")?;
        squad.remove(from);
        let Some(to) = to.map(|to| to.min(squad.len())) else {
            self.drop_unattached(&[player]);
            return Ok(format!("{who} is removed from the squad of {name}."));
        };
        squad.insert(to, player);
        Ok(format!("{who} is {} in the squad of {name}.", ordinal(to as u32 + 1)))
    }

    /// Takes out those of these players who are now in no squad, on no card and in no game.
    pub(super) fn drop_unattached(&mut self, players: &[StartNo]) {
        let draft = &self.draft;
        let is_unattached = |&&no: &&StartNo| {
            teams_of(draft, no).is_empty()
                && !draft.games.iter().any(|game| [game.first, game.second].contains(&no))
        };
        let gone = Vec::from_iter(players.iter().filter(is_unattached));
        self.draft.retain_players(|no| !gone.contains(&&no));
    }
}

impl TeamPlay {
    /// For each team, the index of the first team of its club.
    pub(super) fn club_indexes(&self) -> Vec<usize> {
        let first = |team: &Team| {
            self.teams.iter().position(|other| is_same_club(other.club(), team.club()))
        };
        (0..self.teams.len()).map(|at| first(&self.teams[at]).unwrap_or(at)).collect()
    }
}
