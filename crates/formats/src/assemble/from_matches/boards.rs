//! The numbers of a match's boards, and what the boards say of its result.

use wallchart_core::{
    event::{
        BoardLine, BySide, Colour, GameResult, MAX_BOARDS, MatchResult, Points, Scoring, Side,
    },
    sorting::CompactSort,
};

use super::{RowBoard, RowMatch};
use crate::{NoteKind, note::Notes};

impl RowMatch {
    /// Two games between the same players are one board.
    pub(super) fn board_count(&self) -> usize {
        (0..self.boards.len()).filter(|&at| self.first_game_of(at) == at).count()
    }

    fn first_game_of(&self, at: usize) -> usize {
        let board = &self.boards[at];
        self.boards[..at].iter().position(|it| it.is_between_the_players_of(board)).unwrap_or(at)
    }

    pub(super) fn has_two_games_a_board(&self) -> bool {
        !self.boards.is_empty() && 4 * self.board_count() < 3 * self.boards.len()
    }

    /// Gives every board a number. `usual` is the most boards that any match has. `false` if the
    /// order of the rows had to serve.
    pub(super) fn number_boards(&mut self, usual: usize) -> bool {
        let firsts = Vec::from_iter((0..self.boards.len()).map(|at| self.first_game_of(at)));
        let own = (0..firsts.len()).filter(|&at| firsts[at] == at);
        let mut given = Vec::from_iter(own.clone().map(|at| self.boards[at].number));
        given.compact_sort_unstable();
        let is_numbered =
            given.iter().all(|it| it.is_some_and(|it| (1..=MAX_BOARDS).contains(&it)))
                && (self.is_stated || given.array_windows().all(|[a, b]| a != b));
        // A broadcast may number the boards right through the hall.
        let runs_on = !self.is_stated && given.last() > Some(&Some(usual as u16));
        let lowest = given.first().copied().flatten().unwrap_or(1);
        let before =
            if runs_on { lowest.saturating_sub(1) / usual as u16 * usual as u16 } else { 0 };
        for (place, at) in (1..).zip(own) {
            let number = &mut self.boards[at].number;
            *number = number.filter(|_| is_numbered).map(|it| it - before).or(Some(place));
        }
        for (at, first) in firsts.into_iter().enumerate() {
            self.boards[at].number = self.boards[first].number;
        }
        is_numbered || self.is_stated
    }

    /// Where no venue is given, the team with White on the top board is named first.
    pub(super) fn settle_sides(&mut self) {
        let top = self.boards.iter().min_by_key(|board| board.number);
        if !self.is_stated && top.is_some_and(|it| it.home_colour == Some(Colour::Black)) {
            self.teams = self.teams.swapped();
            self.boards.iter_mut().for_each(|board| *board = board.reversed());
        }
        let first = self.boards.iter().find(|board| board.number == Some(1));
        self.home_colour = self.home_colour.or(first.and_then(|board| board.home_colour));
    }

    fn adjusted_by(&self) -> BySide<Points> {
        BySide::from_fn(|side| self.adjustments.iter().map(|(points, _)| points[side]).sum())
    }

    /// Where its result comes from. `games` are those of a full match.
    pub(super) fn settle_result(
        &mut self,
        (title, games): (&str, usize),
        scoring: &Scoring,
        notes: &mut Notes,
    ) -> MatchResult {
        let is_all = |result| self.boards.iter().all(|board| board.result == result);
        let (adjusted, nothing) = (self.adjusted_by(), BySide::default());
        // Leagues' sites print 0 - 0 for a match, and for each of its boards, until it is played.
        if self.written.score == Some(nothing)
            && adjusted == nothing
            && self.written.state == MatchResult::ByBoards
            && is_all(GameResult::Forfeit(false, false))
        {
            self.boards.iter_mut().for_each(|board| board.result = GameResult::Pending);
            return MatchResult::ByBoards;
        }
        let is_open = self.boards.iter().any(|board| !board.result.is_decided());
        let score = self.written.score.map(|it| BySide::from_fn(|side| it[side] - adjusted[side]));
        match self.written.state {
            MatchResult::Void => return MatchResult::Void,
            MatchResult::Postponed if is_open || self.boards.is_empty() => {
                return MatchResult::Postponed;
            }
            // Some leagues award fewer points than there are boards.
            MatchResult::Forfeit(won)
                if score.is_none_or(|it| {
                    it == won.map(|won| scoring.forfeit_win * (games as i32 * i32::from(won)))
                }) =>
            {
                return MatchResult::Forfeit(won);
            }
            MatchResult::Postponed | MatchResult::Forfeit(_) => {}
            MatchResult::ByBoards | MatchResult::Score(_) => {}
        }
        let Some(first) = self.boards.first() else {
            return score.map_or(MatchResult::ByBoards, MatchResult::Score);
        };
        let by_boards = match first.result {
            GameResult::Forfeit(home, away)
                if is_all(first.result) && self.boards.len() == games && games > 1 =>
            {
                MatchResult::Forfeit(BySide::new(home, away))
            }
            GameResult::Forfeit(..) | GameResult::Played(..) => MatchResult::ByBoards,
            GameResult::Pending | GameResult::Adjourned => MatchResult::ByBoards,
        };
        let sum = self.sum_of_boards(scoring);
        let Some(score) = score.filter(|&score| score != sum) else { return by_boards };
        let unknown = games.saturating_sub(self.decided()) as i32;
        let more = BySide::from_fn(|side| score[side] - sum[side]);
        let fills_in = Side::BOTH.iter().all(|&side| more[side] >= Points::ZERO)
            && more.home + more.away <= scoring.win * unknown;
        let cause = format!(
            "{title} is given as {}–{}, and its boards add up to {}–{}",
            score.home, score.away, sum.home, sum.away
        );
        let note = notes.warn(NoteKind::WrongTotal, cause).at(self.line);
        if fills_in {
            note.hint("the match score is used, because some boards have no result here");
            return MatchResult::Score(score);
        } else if self.is_official {
            note.hint("the match score is used, and the difference is saved as an adjustment");
            self.adjustments.push((more, "Adjustment".to_owned()));
        } else {
            note.hint(
                "the results on the boards are used; if the difference is a penalty, add a row \
                 for it",
            );
        }
        by_boards
    }

    pub(super) fn sum_of_boards(&self, scoring: &Scoring) -> BySide<Points> {
        BySide::from_fn(|side| self.boards.iter().map(|it| it.line().points(side, scoring)).sum())
    }

    fn decided(&self) -> usize {
        self.boards.iter().filter(|board| board.result.is_decided()).count()
    }
}

impl RowBoard {
    pub(super) fn line(&self) -> BoardLine {
        let Self { players, home_colour, result, .. } = *self;
        BoardLine { board: self.number.unwrap_or(0), players, home_colour, result, game: None }
    }
}
