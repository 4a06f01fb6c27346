//! Putting a team event in order, and checking it against itself.

use super::{MAX_BOARDS, MAX_TEAMS, MatchResult, TeamNo, TeamPlay};
use crate::{
    event::{Draft, Fault, Kind, Points},
    sorting::CompactSort,
};

/// The most that a match or a penalty may be worth, either way.
const MAX_POINTS: Points = Points::from_hundredths(500_000);

impl Draft {
    /// Games take their days and rounds from their matches. A reserve may play twice in one round
    /// of a league, and then no game has a round.
    pub(in crate::event) fn put_matches_in_order(&mut self) {
        let Some(play) = &mut self.team_play else { return };
        play.teams.compact_sort_by_key(|team| team.no);
        play.matches.compact_sort_by_key(|it| it.no);
        play.matches
            .iter_mut()
            .for_each(|it| it.unpaired_boards.compact_sort_by_key(|it| it.board));
        play.byes.compact_sort_by_key(|bye| (bye.round, bye.team));
        for game in &mut self.games {
            let Some(at) = game.in_match.and_then(|it| play.match_index(it.no)) else { continue };
            game.date = game.date.or(play.matches[at].date);
            game.round = play.matches[at].round;
        }
        let has_rounds = play.rounds().is_some();
        self.games.compact_sort_by_key(|game| game.round);
        if !has_rounds || !self.round_faults().is_empty() {
            self.games.iter_mut().filter(|it| it.in_match.is_some()).for_each(|it| it.round = None);
        }
    }

    pub(in crate::event) fn team_faults(&self) -> Vec<Fault> {
        let play = self.team_play.as_deref();
        let mut faults = play.map(TeamPlay::faults).unwrap_or_default();
        for game in &self.games {
            let Some(seat) = game.in_match else { continue };
            if play.and_then(|play| play.match_index(seat.no)).is_none() {
                faults.push(Fault::UnknownMatch(seat.no));
            } else if !game.board.is_some_and(|board| (1..=MAX_BOARDS).contains(&board)) {
                faults.push(Fault::NoSuchBoard);
            }
        }
        let Some(play) = play else { return faults };
        let boards = play.matches.iter().flat_map(|it| &it.unpaired_boards);
        let seated = boards.flat_map(|it| [it.players.home, it.players.away]).flatten();
        let named = play.teams.iter().flat_map(|team| team.squad.iter().copied()).chain(seated);
        faults.extend(named.filter(|&no| self.index_of(no).is_none()).map(Fault::UnknownPlayer));
        faults
    }
}

impl TeamPlay {
    fn faults(&self) -> Vec<Fault> {
        if self.teams.len() > MAX_TEAMS {
            return vec![Fault::TooManyTeams(self.teams.len())];
        }
        let mut faults = self.numbering_faults();
        for it in &self.matches {
            if it.teams.home == it.teams.away {
                faults.push(Fault::TeamMeetsItself(self.name(it.teams.home).to_owned()));
            }
            let won_by_both =
                matches!(it.result, MatchResult::Forfeit(won) if won.home && won.away);
            if won_by_both || it.unpaired_boards.iter().any(|it| it.result.is_more_than_a_win()) {
                faults.push(Fault::BothWin(self.title_of(it)));
            }
        }
        let unpaired = self.matches.iter().flat_map(|it| &it.unpaired_boards).map(|it| it.board);
        if unpaired.chain(self.rules.boards).any(|board| !(1..=MAX_BOARDS).contains(&board)) {
            faults.push(Fault::NoSuchBoard);
        }
        faults.extend(self.round_faults());
        let too_many = |points: &Points| !(-MAX_POINTS..=MAX_POINTS).contains(points);
        faults.extend(self.amounts().filter(too_many).map(Fault::TooManyPoints));
        faults
    }

    fn numbering_faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.teams.first().is_some_and(|team| team.no == TeamNo(0)) {
            faults.push(Fault::NumberZero);
        }
        let teams = self.teams.array_windows().filter(|[a, b]| a.no == b.no);
        faults.extend(teams.map(|[team, _]| Fault::SharedTeamNumber(team.no)));
        let matches = self.matches.array_windows().filter(|[a, b]| a.no == b.no);
        faults.extend(matches.map(|[it, _]| Fault::SharedMatchNumber(it.no)));
        let named = (self.matches.iter().flat_map(|it| [it.teams.home, it.teams.away]))
            .chain(self.byes.iter().map(|bye| bye.team))
            .chain(self.penalties.iter().map(|penalty| penalty.team));
        faults.extend(named.filter(|&no| self.index_of(no).is_none()).map(Fault::UnknownTeam));
        for penalty in &self.penalties {
            let side = |no| self.matches[self.match_index(no)?].side_of(penalty.team);
            faults
                .extend(penalty.in_match.filter(|&no| side(no).is_none()).map(Fault::UnknownMatch));
        }
        faults
    }

    /// Only where each round is paired from the one before. A league's rounds mean little.
    fn round_faults(&self) -> Vec<Fault> {
        if self.rules.kind != Some(Kind::Swiss) {
            return Vec::new();
        }
        let sides = self.matches.iter().flat_map(|it| {
            [it.teams.home, it.teams.away].map(|team| it.round.map(|round| (team, round)))
        });
        let byes = self.byes.iter().map(|bye| (bye.team, bye.round));
        let mut entries: Vec<_> = sides.flatten().chain(byes).collect();
        entries.compact_sort_unstable();
        let clashes = entries.array_windows().filter(|[a, b]| a == b);
        clashes
            .map(|&[(no, round), _]| Fault::TeamTwiceInRound(self.name(no).into(), round))
            .collect()
    }

    fn amounts(&self) -> impl Iterator<Item = Points> {
        let scoring = self.rules.scoring;
        let scores = self.matches.iter().filter_map(|it| {
            let MatchResult::Score(score) = it.result else { return None };
            Some([score.home, score.away])
        });
        let penalties = self.penalties.iter().map(|it| [it.match_points, it.game_points]);
        let worths = [[scoring.win, scoring.draw], [scoring.loss, scoring.forfeit_loss]];
        let virtual_points = self.rules.acceleration.iter().map(|it| it.points);
        let stated = worths.into_iter().chain(scoring.pairing_bye).chain(virtual_points);
        scores.chain(penalties).chain(stated).flatten()
    }
}
