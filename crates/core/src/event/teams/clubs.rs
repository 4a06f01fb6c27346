//! A player's club, as their teams show it.

use super::{Side, TeamNo, TeamPlay};
use crate::event::Event;

impl Event {
    /// The stated club of the player with this index. Otherwise that of the teams that they played
    /// for, if that is one club. It tells namesakes apart.
    pub(crate) fn club_of(&self, player: usize) -> Option<&str> {
        self.players()[player].club.as_deref().or_else(|| {
            let play = self.team_play()?;
            let team = self.club_teams.get_or_init(|| self.teams_of_one_club(play))[player]?;
            Some(play.team(team)?.club())
        })
    }

    fn teams_of_one_club(&self, play: &TeamPlay) -> Vec<Option<TeamNo>> {
        let club = |team: TeamNo| play.team(team).map(|team| team.club());
        // The first team of each player, and whether the others are of its club.
        let mut found: Vec<Option<(TeamNo, bool)>> = vec![None; self.players().len()];
        for (of, card) in play.matches.iter().zip(self.match_cards()) {
            for (line, side) in card.lines.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
                let Some(player) = line.players[side].and_then(|no| self.index_of(no)) else {
                    continue;
                };
                let (first, is_one_club) = found[player].get_or_insert((of.teams[side], true));
                *is_one_club &= club(*first) == club(of.teams[side]);
            }
        }
        found.into_iter().map(|it| it.filter(|it| it.1).map(|it| it.0)).collect()
    }
}
