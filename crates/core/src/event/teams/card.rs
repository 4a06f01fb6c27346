//! A match with its boards, and what it is worth to each team.

use std::cmp::Ordering;

use super::{BySide, LevelMatch, Match, MatchResult, Side, TeamPlay, TeamRules, Unfinished};
use crate::{
    event::{Colour, Draft, EntryKind, GameResult, Outcome, Points, Scoring, StartNo},
    sorting::CompactSort,
};

/// One game of a match, or a board on which there was none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardLine {
    /// From 1.
    pub board: u16,
    /// `None` where nobody played, or nobody is named.
    pub players: BySide<Option<StartNo>>,
    /// The home player's colour, if known.
    pub home_colour: Option<Colour>,
    /// From the home side.
    pub result: GameResult,
    /// Its index in [`Event::games`](crate::event::Event::games), if it is a game.
    pub game: Option<usize>,
}

impl BoardLine {
    /// The result from one side.
    pub fn result_for(&self, side: Side) -> GameResult {
        if side == Side::Home { self.result } else { self.result.reversed() }
    }

    /// One side's colour, if known.
    pub fn colour_of(&self, side: Side) -> Option<Colour> {
        self.home_colour.map(|colour| if side == Side::Home { colour } else { !colour })
    }

    /// What one side scored.
    pub fn points(&self, side: Side, scoring: &Scoring) -> Points {
        scoring.worth(EntryKind::of(self.result_for(side), 0, self.colour_of(side)))
    }
}

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum MatchState {
    ToPlay,
    Postponed,
    /// Begun, and some game has no result.
    Unfinished,
    Played,
    Forfeited,
    Void,
}

/// Why a team went through in a cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WentThrough {
    /// It won the match.
    Won,
    /// Its sum of board number times points is the lower of these.
    BoardCount(BySide<Points>),
    /// It leads once only this many top boards count.
    Elimination(u16),
    /// It had Black on board 1.
    Black,
    /// By a play-off or a ruling.
    PlayOff,
}

/// A match as it stands, under the event's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchCard {
    /// By board. A match known only by its score has none.
    pub lines: Vec<BoardLine>,
    /// How far it has got.
    pub state: MatchState,
    /// The game points so far, after any penalty in this match.
    pub score: BySide<Points>,
    /// The game points that the table counts. They differ only for an unfinished or void match.
    pub game_points: BySide<Points>,
    /// How it ended for each team; `None` while the table gives no match points for it.
    pub outcome: Option<BySide<Outcome>>,
    /// The match points for that outcome, before any penalty in match points.
    pub match_points: BySide<Points>,
}

impl MatchCard {
    /// Whether it has some result, and is not void.
    pub fn has_begun(&self) -> bool {
        matches!(self.state, MatchState::Unfinished | MatchState::Played | MatchState::Forfeited)
    }

    /// Whether it has begun, or is void.
    pub(crate) fn has_result(&self) -> bool {
        self.has_begun() || self.state == MatchState::Void
    }

    /// Whether some board has both its players.
    pub(crate) fn has_games(&self) -> bool {
        self.lines.iter().any(|line| line.game.is_some())
    }

    /// Whether it is still to be played or finished.
    pub fn is_awaited(&self) -> bool {
        matches!(self.state, MatchState::ToPlay | MatchState::Postponed | MatchState::Unfinished)
    }

    /// Who goes through, if this is a match of a cup and that is settled.
    pub fn went_through(
        &self,
        of: &Match,
        rules: &TeamRules,
        scoring: &Scoring,
    ) -> Option<(Side, WentThrough)> {
        let won = |side: &Side| self.outcome.is_some_and(|it| it[*side] == Outcome::Win);
        let by_play = Side::BOTH.into_iter().find(won).map(|side| (side, WentThrough::Won));
        let by_boards = || {
            (self.state == MatchState::Played && rules.level_match != LevelMatch::PlayOff)
                .then(|| self.level_match_winner(of, rules.level_match, scoring))?
        };
        // A ruling outranks board count, since it may be the replay that a competition prefers.
        by_play.or(of.play_off_winner.map(|side| (side, WentThrough::PlayOff))).or_else(by_boards)
    }

    fn level_match_winner(
        &self,
        of: &Match,
        rule: LevelMatch,
        scoring: &Scoring,
    ) -> Option<(Side, WentThrough)> {
        // With some boards not known, a count of the others would be a guess.
        let last = self.lines.last().filter(|_| of.result == MatchResult::ByBoards)?.board;
        let total = |weight: &dyn Fn(u16) -> i32| {
            let each = |side| self.lines.iter().map(move |it| (it.board, it.points(side, scoring)));
            BySide::from_fn(|side| each(side).map(|(board, points)| points * weight(board)).sum())
        };
        let count = total(&i32::from);
        let eliminated = |kept: u16| {
            let side = leader(total(&|board| i32::from(board <= kept)))?;
            Some((side, WentThrough::Elimination(kept)))
        };
        let black = || {
            let colour = of.home_colour.filter(|_| rule == LevelMatch::BoardCountThenBlack)?;
            let side = if colour == Colour::Black { Side::Home } else { Side::Away };
            Some((side, WentThrough::Black))
        };
        (leader(count).map(|higher| (!higher, WentThrough::BoardCount(count))))
            .or_else(|| (1..last).rev().find_map(eliminated))
            .or_else(black)
    }
}

fn leader(points: BySide<Points>) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| points[side] > points[!side])
}

fn outcome_of(points: BySide<Points>) -> BySide<Outcome> {
    BySide::from_fn(|side| match points[side].cmp(&points[!side]) {
        Ordering::Greater => Outcome::Win,
        Ordering::Equal => Outcome::Draw,
        Ordering::Less => Outcome::Loss,
    })
}

pub(super) fn boards_in_a_match(draft: &Draft) -> u16 {
    let Some(play) = &draft.team_play else { return 0 };
    play.rules.boards.unwrap_or_else(|| {
        let of_games = draft.games.iter().filter_map(|game| game.in_match.and(game.board));
        let unpaired = play.matches.iter().flat_map(|it| &it.unpaired_boards).map(|it| it.board);
        let a_board = draft.rules.scoring.win.hundredths().max(1).unsigned_abs()
            * u32::from(play.rules.games_a_board());
        let of_scores = play.matches.iter().filter_map(|it| {
            let MatchResult::Score(score) = it.result else { return None };
            let total = u32::try_from((score.home + score.away).hundredths()).ok()?;
            u16::try_from(total.div_ceil(a_board)).ok()
        });
        of_games.chain(unpaired).chain(of_scores).max().unwrap_or(0)
    })
}

pub(in crate::event) fn derive_match_cards(draft: &Draft) -> Vec<MatchCard> {
    let Some(play) = &draft.team_play else { return Vec::new() };
    let mut lines: Vec<Vec<BoardLine>> = vec![Vec::new(); play.matches.len()];
    for (index, game) in draft.games.iter().enumerate() {
        let Some(seat) = game.in_match else { continue };
        let Some(at) = play.match_index(seat.no) else { continue };
        let (players, colour, result) = match seat.first {
            Side::Home => (BySide::new(game.first, game.second), Colour::White, game.result),
            Side::Away => {
                (BySide::new(game.second, game.first), Colour::Black, game.result.reversed())
            }
        };
        lines[at].push(BoardLine {
            board: game.board.unwrap_or(0),
            players: players.map(Some),
            home_colour: (!game.colours_unknown).then_some(colour),
            result,
            game: Some(index),
        });
    }
    let scorer = MatchScorer::new(draft, play);
    lines.into_iter().enumerate().map(|(at, lines)| scorer.card(at, lines)).collect()
}

/// Makes a match's card from its boards. An `at` is an index into the matches.
pub(crate) struct MatchScorer<'a> {
    matches: &'a [Match],
    rules: &'a TeamRules,
    scoring: &'a Scoring,
    /// The games of a full match.
    games: i32,
    /// For each match, in game points.
    penalties: Vec<BySide<Points>>,
}

impl<'a> MatchScorer<'a> {
    pub(super) fn new(draft: &'a Draft, play: &'a TeamPlay) -> Self {
        let mut penalties = vec![BySide::<Points>::default(); play.matches.len()];
        for penalty in &play.penalties {
            let Some(at) = penalty.in_match.and_then(|no| play.match_index(no)) else { continue };
            let Some(side) = play.matches[at].side_of(penalty.team) else { continue };
            penalties[at][side] += penalty.game_points;
        }
        let games = i32::from(boards_in_a_match(draft)) * i32::from(play.rules.games_a_board());
        Self {
            matches: &play.matches,
            rules: &play.rules,
            scoring: &draft.rules.scoring,
            games,
            penalties,
        }
    }

    /// The card if these were all its boards.
    pub fn finished(&self, at: usize, lines: Vec<BoardLine>) -> MatchCard {
        self.scored(MatchResult::ByBoards, lines, self.penalties[at])
    }

    fn card(&self, at: usize, mut lines: Vec<BoardLine>) -> MatchCard {
        let of = &self.matches[at];
        lines.extend(of.unpaired_boards.iter().map(|it| BoardLine {
            board: it.board,
            players: it.players,
            home_colour: of.home_colour.map(|first| self.rules.colour_on(it.board, first)),
            result: it.result,
            game: None,
        }));
        lines.compact_sort_by_key(|line| line.board);
        self.scored(of.result, lines, self.penalties[at])
    }

    fn scored(
        &self,
        result: MatchResult,
        lines: Vec<BoardLine>,
        penalties: BySide<Points>,
    ) -> MatchCard {
        let awaited = lines.iter().filter(|line| !line.result.is_decided()).count() as i32;
        let is_begun = lines.iter().any(|line| line.result != GameResult::Pending);
        let on_boards =
            BySide::from_fn(|side| lines.iter().map(|it| it.points(side, self.scoring)).sum());
        let nothing = BySide::default();
        let result = self
            .whole_default(&lines)
            .filter(|_| result == MatchResult::ByBoards)
            .unwrap_or(result);
        let (state, score) = match result {
            MatchResult::ByBoards if !is_begun => (MatchState::ToPlay, nothing),
            MatchResult::Postponed if !is_begun => (MatchState::Postponed, nothing),
            MatchResult::ByBoards if awaited == 0 => (MatchState::Played, on_boards),
            MatchResult::ByBoards | MatchResult::Postponed => (MatchState::Unfinished, on_boards),
            MatchResult::Score(score) => (MatchState::Played, score),
            MatchResult::Forfeit(won) => {
                let all = self.scoring.forfeit_win * self.games;
                (MatchState::Forfeited, won.map(|won| if won { all } else { Points::ZERO }))
            }
            MatchResult::Void => (MatchState::Void, on_boards),
        };
        let score = BySide::from_fn(|side| score[side] + penalties[side]);
        let (game_points, outcome) = match state {
            MatchState::ToPlay | MatchState::Postponed | MatchState::Void => (nothing, None),
            MatchState::Forfeited if let MatchResult::Forfeit(won) = result => {
                (score, Some(won.map(|won| if won { Outcome::Win } else { Outcome::Loss })))
            }
            MatchState::Played | MatchState::Forfeited => (score, Some(outcome_of(score))),
            MatchState::Unfinished => {
                // A postponed match may lack the boards that are still to come.
                let missing = (self.games - lines.len() as i32).max(0);
                let is_postponed = result == MatchResult::Postponed;
                self.so_far(score, awaited + if is_postponed { missing } else { 0 })
            }
        };
        let worth = |outcome: Outcome| match (state, outcome) {
            (MatchState::Forfeited, Outcome::Loss) => self.rules.scoring.forfeit_loss,
            _ => self.rules.scoring.worth(outcome),
        };
        let match_points = outcome.map_or(nothing, |outcome| outcome.map(worth));
        MatchCard { lines, state, score, game_points, outcome, match_points }
    }

    /// A side that defaults every board has forfeited the match, however that was written down.
    fn whole_default(&self, lines: &[BoardLine]) -> Option<MatchResult> {
        let GameResult::Forfeit(home, away) = lines.first()?.result else { return None };
        let is_whole = lines.len() as i32 >= self.games;
        (is_whole && lines.iter().all(|line| line.result == lines[0].result))
            .then_some(MatchResult::Forfeit(BySide::new(home, away)))
    }

    /// What the table counts of an unfinished match.
    fn so_far(
        &self,
        score: BySide<Points>,
        awaited: i32,
    ) -> (BySide<Points>, Option<BySide<Outcome>>) {
        match self.rules.unfinished {
            Unfinished::WhenDecided => {
                let swing = (self.scoring.win - self.scoring.loss) * awaited;
                let is_decided = leader(score).is_some_and(|it| score[it] > score[!it] + swing);
                (score, is_decided.then(|| outcome_of(score)))
            }
            Unfinished::AsItStands => (score, Some(outcome_of(score))),
            Unfinished::AsDrawn => {
                (score.map(|points| points + self.scoring.draw * awaited), Some(outcome_of(score)))
            }
            Unfinished::LeftOut => (BySide::default(), None),
        }
    }
}
