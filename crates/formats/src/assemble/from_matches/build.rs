//! Gives a draft the teams and matches that were gathered.

use foldhash::HashSet;
use wallchart_core::event::{
    Draft, InMatch, Kind, MAX_TEAMS, Match, MatchNo, MatchResult, Penalty, Points, Side, TeamNo,
    TeamPlay,
};

use super::{Matches, RowMatch, Stored};
use crate::{NoteKind, note::Notes};

impl Matches {
    /// Whether the rows are those of a team event that has so many games. Teams that are only named
    /// beside the players may be their clubs, unless the games fall into matches.
    fn are_of_teams(&self, games: usize) -> bool {
        if self.matches.iter().any(|it| it.is_stated) || !self.byes.is_empty() {
            return true;
        }
        let in_matches = self.matches.iter().filter(|it| it.board_count() > 1);
        let boards: usize = in_matches.map(|it| it.boards.len()).sum();
        boards > 0
            && 10 * boards >= 9 * games
            && self.matches.iter().all(|it| it.teams.home != it.teams.away)
            && 10 * self.round_clashes() <= self.matches.len()
    }

    /// How often a team has a further match in one round.
    pub(super) fn round_clashes(&self) -> usize {
        let mut seen = HashSet::default();
        let sides = self
            .matches
            .iter()
            .flat_map(|it| Side::BOTH.map(|side| it.round.map(|round| (round, it.teams[side]))));
        sides.flatten().filter(|&entry| !seen.insert(entry)).count()
    }

    /// Makes the draft a team event, if it is one. Its games must still be in the order of the
    /// rows. `bye_lines` go with its byes.
    pub(in crate::assemble) fn build(
        &mut self,
        draft: &mut Draft,
        bye_lines: &mut Vec<u32>,
        notes: &mut Notes,
    ) {
        if !self.are_of_teams(draft.games.len()) {
            return;
        } else if self.teams.len() > MAX_TEAMS || self.matches.len() > usize::from(u16::MAX) {
            let cause = "there are more teams or matches than one event can hold, so only the games are read";
            notes.warn(NoteKind::Limit, cause).hint("split them with a column headed \"division\"");
            return;
        }
        self.drop_rearranged(notes);
        self.number_stages(notes);
        // Some programs write round 1 for every match of a league.
        if self.matches.iter().all(|it| it.round == self.matches[0].round)
            && self.round_clashes() > 0
        {
            self.matches.iter_mut().for_each(|it| it.round = None);
        }
        let mut play = TeamPlay { teams: self.teams.numbered(), ..TeamPlay::default() };
        let games = self.settle_boards(&mut play, notes);
        let numbers = Vec::from_iter(play.teams.iter().map(|team| team.no));
        for (no, it) in (1..=u16::MAX).map(MatchNo).zip(&mut self.matches) {
            let title = self.teams.title(it);
            if it.teams.home == it.teams.away {
                let cause = format!("{title} has the same team on both sides");
                notes.error(NoteKind::Contradiction, cause).at(it.line);
            }
            let result = it.settle_result((&title, games), &draft.rules.scoring, notes);
            it.add_to(&mut play, (no, result), &numbers);
        }
        play.rules.kind =
            self.kind.or_else(|| self.is_a_cup(&draft.details, notes).then_some(Kind::Knockout));
        self.add_byes(&mut play, &numbers, draft.rules.scoring.win * games as i32, notes);
        play.penalties.extend(self.penalties.drain(..).map(|(team, match_points, reason)| {
            let (team, game_points) = (numbers[team], Points::ZERO);
            Penalty { team, in_match: None, round: None, match_points, game_points, reason }
        }));
        self.note_slips(&play, games, notes);
        draft.team_play = Some(Box::new(play));
        self.seat_players(draft, bye_lines);
    }

    /// Numbers the boards, and gives the games of a full match.
    fn settle_boards(&mut self, play: &mut TeamPlay, notes: &mut Notes) -> usize {
        let usual = self.matches.iter().map(RowMatch::board_count).max().unwrap_or(0);
        let mut unnumbered = None;
        for it in &mut self.matches {
            if !it.number_boards(usual) {
                unnumbered.get_or_insert(it.line);
            }
            it.settle_sides();
        }
        if let Some(line) = unnumbered {
            let cause = "the boards have no numbers, and are taken in the order of the file";
            notes.remark(NoteKind::Assumed, cause).at(line);
        }
        let carded = || self.matches.iter().filter(|it| !it.boards.is_empty());
        let doubled = carded().filter(|it| it.has_two_games_a_board()).count();
        play.rules.two_games_a_board = 2 * doubled > carded().count();
        let a_board = usize::from(play.rules.games_a_board());
        // A typed total may be a slip, so it counts only where there is no card.
        let of_score = |it: &RowMatch| {
            let score = it.written.score.filter(|_| it.boards.is_empty() || it.is_official)?;
            usize::try_from((score.home + score.away).hundredths()).ok().map(|it| it.div_ceil(100))
        };
        let games = self.matches.iter().filter_map(of_score).fold(usual * a_board, usize::max);
        let is_forfeit = |it: &RowMatch| matches!(it.written.state, MatchResult::Forfeit(_));
        if self.matches.iter().any(is_forfeit) {
            play.rules.boards = u16::try_from(games / a_board).ok().filter(|&boards| boards > 0);
        }
        games
    }

    /// Marks each game with its match. A default was a bye until now.
    fn seat_players(&self, draft: &mut Draft, bye_lines: &mut Vec<u32>) {
        let mut is_a_board = vec![false; draft.byes.len()];
        for (no, it) in (1..=u16::MAX).map(MatchNo).zip(&self.matches) {
            for board in &it.boards {
                if let Stored::Game(at) = board.stored {
                    let game = &mut draft.games[at];
                    let is_home = Some(game.first) == board.players.home;
                    let first = if is_home { Side::Home } else { Side::Away };
                    (game.in_match, game.board) = (Some(InMatch { no, first }), board.number);
                    game.result = board.line().result_for(first);
                    // A reserve may play twice in a round. Validation gives the rounds back.
                    game.round = None;
                    continue;
                } else if let Stored::Bye(at) = board.stored {
                    is_a_board[at] = true;
                }
                if board.players != Default::default() || board.result.is_decided() {
                    draft.add_board(no, &board.line());
                }
            }
        }
        let (mut for_byes, mut for_lines) = (is_a_board.iter(), is_a_board.iter());
        draft.byes.retain(|_| for_byes.next() == Some(&false));
        bye_lines.retain(|_| for_lines.next() == Some(&false));
    }
}

impl RowMatch {
    fn add_to(
        &self,
        play: &mut TeamPlay,
        (no, result): (MatchNo, MatchResult),
        numbers: &[TeamNo],
    ) {
        let (teams, &Self { round, date, home_colour, .. }) =
            (self.teams.map(|at| numbers[at]), self);
        let fixture = Match::new(no, teams.home, teams.away);
        play.matches.push(Match { round, date, home_colour, result, ..fixture });
        for (points, reason) in &self.adjustments {
            let changed = Side::BOTH.into_iter().filter(|&side| points[side] != Points::ZERO);
            play.penalties.extend(changed.map(|side| Penalty {
                team: teams[side],
                in_match: Some(no),
                round: None,
                match_points: Points::ZERO,
                game_points: points[side],
                reason: reason.clone(),
            }));
        }
    }
}
