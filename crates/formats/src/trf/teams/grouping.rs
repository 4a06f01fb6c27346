//! Which teams met in each round, and for which of them each player played.

use std::collections::BTreeMap;

use wallchart_core::event::{Round, StartNo, TeamNo};

use super::lines::TeamLines;
use crate::assemble::from_cards::{CardCell, CardRow, PlayerCards};

/// The line to look at, and why the games form no matches.
type Misfit = (u32, String);

#[derive(Default)]
pub(super) struct Grouping {
    /// Each team's opponent, both ways round.
    pub(super) opponents: BTreeMap<(Round, TeamNo), TeamNo>,
    /// The team of whoever has a game, or is in a line-up.
    played_for: BTreeMap<(Round, StartNo), TeamNo>,
    /// The teams in whose squads a player is.
    squads: BTreeMap<StartNo, Vec<TeamNo>>,
}

impl Grouping {
    pub(super) fn of(lines: &TeamLines, player_cards: &PlayerCards) -> Result<Self, Misfit> {
        let mut grouping = Self::default();
        for team in &lines.teams {
            team.squad.iter().for_each(|&no| grouping.squads.entry(no).or_default().push(team.no));
        }
        for (&(round, team, opponent), line_up) in &lines.line_ups {
            grouping.meet(round, [team, opponent], lines).map_err(|it| (line_up.line, it))?;
            grouping
                .played_for
                .extend(line_up.players.iter().flatten().map(|&no| ((round, no), team)));
        }
        for it in &lines.forfeits {
            let teams = [it.teams.home, it.teams.away];
            grouping.meet(it.round, teams, lines).map_err(|cause| (it.line, cause))?;
        }
        let columns = player_cards.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        for (column, round) in (0..columns).zip(Round::up_to(Round::MAX.number())) {
            let games = player_cards.rows.iter().filter_map(|row| {
                let CardCell::Game(side) = row.cell(column) else { return None };
                let other = &player_cards.rows[player_cards.index_of(side.opponent)?];
                // Sides that disagree are reported when they are joined.
                let is_answered = matches!(other.cell(column), CardCell::Game(it) if it.opponent == row.player.no);
                (is_answered && row.player.no < side.opponent).then_some([row, other])
            });
            grouping.place_games(round, games.collect(), lines)?;
        }
        Ok(grouping)
    }

    /// Whether most matches have more than one game. One game between two clubs is no sign of a match.
    pub(super) fn has_several_boards(&self) -> bool {
        2 * self.played_for.len() > 3 * self.opponents.len()
    }

    /// The team that somebody played for, or else their only team that has a match in the round.
    pub(super) fn team_of(&self, round: Round, player: StartNo) -> Option<TeamNo> {
        let plays = |team: &&TeamNo| self.opponents.contains_key(&(round, **team));
        only(self.candidates(round, player).iter().filter(plays).copied())
    }

    fn candidates(&self, round: Round, player: StartNo) -> &[TeamNo] {
        match self.played_for.get(&(round, player)) {
            Some(team) => std::slice::from_ref(team),
            None => self.squads.get(&player).map_or(&[], Vec::as_slice),
        }
    }

    fn meet(&mut self, round: Round, [a, b]: [TeamNo; 2], lines: &TeamLines) -> Result<(), String> {
        for (team, opponent) in [(a, b), (b, a)] {
            let known = *self.opponents.entry((round, team)).or_insert(opponent);
            if known != opponent {
                let [team, one, other] = [team, known, opponent].map(|no| lines.name(no));
                return Err(format!("in round {round} {team} meets both {one} and {other}"));
            }
        }
        Ok(())
    }

    /// The games of players who have one team come first, and show the matches of the others.
    fn place_games(
        &mut self,
        round: Round,
        games: Vec<[&CardRow; 2]>,
        lines: &TeamLines,
    ) -> Result<(), Misfit> {
        let has_one_team = |row: &&CardRow| self.candidates(round, row.player.no).len() == 1;
        let (plain, others): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|rows| rows.iter().all(has_one_team));
        for rows in plain.into_iter().chain(others) {
            let players = rows.map(|row| row.player.no);
            let Some(teams) = self.teams_of_game(round, players) else {
                let [one, other] = rows.map(CardRow::who);
                let cause = format!("in round {round} the game of {one} and {other} fits no match");
                return Err((rows[0].line, cause));
            };
            self.meet(round, teams, lines).map_err(|cause| (rows[0].line, cause))?;
            self.played_for.extend([0, 1].map(|at| ((round, players[at]), teams[at])));
        }
        Ok(())
    }

    fn teams_of_game(&self, round: Round, players: [StartNo; 2]) -> Option<[TeamNo; 2]> {
        let opponent = |team: TeamNo| self.opponents.get(&(round, team)).copied();
        match players.map(|no| self.candidates(round, no)) {
            [&[one], &[other]] => (one != other).then_some([one, other]),
            [[], others] => only(others.iter().filter_map(|&it| Some([opponent(it)?, it]))),
            [ones, []] => only(ones.iter().filter_map(|&it| Some([it, opponent(it)?]))),
            [ones, others] => {
                let pairs = || ones.iter().flat_map(|&a| others.iter().map(move |&b| [a, b]));
                let are_free =
                    |&[a, b]: &[TeamNo; 2]| a != b && opponent(a).or(opponent(b)).is_none();
                only(pairs().filter(|&[a, b]| opponent(a) == Some(b)))
                    .or_else(|| only(pairs().filter(are_free)))
            }
        }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
