//! Gathers one event's boards and fixtures into the matches of named teams.
//!
//! The players and games are gathered by [`from_games`](super::from_games), like any others.

mod boards;
mod build;
mod byes;
mod checks;
mod cups;
mod printed;
mod rearranged;
mod teams;

use foldhash::HashMap;
use wallchart_core::event::{
    BySide, Colour, Date, GameResult, Kind, MAX_BOARDS, MatchResult, Points, Round, Side, StartNo,
};

use self::teams::TeamNames;
pub(crate) use self::{
    printed::{PrintedRow, PrintedTable},
    teams::team_key,
};
use super::from_games::{GameRow, RowSeat, is_placeholder};

/// Only so many of the latest matches between two teams are tried for a row.
const MOST_TRIED: usize = 8;

/// What a file says of a whole match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WrittenResult {
    /// Never a score.
    pub state: MatchResult,
    /// After any adjustment.
    pub score: Option<BySide<Points>>,
}

/// A fixture, or the heading or total of a card.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MatchRow<'a> {
    pub line: u32,
    pub teams: BySide<&'a str>,
    pub numbers: BySide<Option<u16>>,
    pub round: Option<Round>,
    pub date: Option<Date>,
    pub home_colour: Option<Colour>,
    pub result: WrittenResult,
    /// The score is a league's ruling, and not a sum that somebody typed.
    pub is_official: bool,
    pub part: MatchPart,
}

/// Where a [`MatchRow`] stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MatchPart {
    /// In a list of fixtures.
    #[default]
    Fixture,
    /// Above its boards.
    Heading,
    /// Among or below its boards.
    Total,
}

/// One match as the rows have it. Its teams are indexes among the names.
#[derive(Default)]
struct RowMatch {
    line: u32,
    teams: BySide<usize>,
    /// The file lays it out as a match, and so says who is at home.
    is_stated: bool,
    is_listed: bool,
    has_heading: bool,
    is_official: bool,
    round: Option<Round>,
    date: Option<Date>,
    home_colour: Option<Colour>,
    written: WrittenResult,
    boards: Vec<RowBoard>,
    /// Game points, with the reason.
    adjustments: Vec<(BySide<Points>, String)>,
}

/// From the home side. Its players are indexes among the mentions.
#[derive(Clone, Copy)]
struct RowBoard {
    line: u32,
    number: Option<u16>,
    players: BySide<Option<StartNo>>,
    home_colour: Option<Colour>,
    result: GameResult,
    stored: Stored,
}

/// What the row became in the draft, with its index there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stored {
    Game(usize),
    Bye(usize),
    Nothing,
}

/// A team with no opponent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowBye {
    pub line: u32,
    pub round: Option<Round>,
    /// The game points that are printed for it.
    pub score: Option<Points>,
}

/// All that one event's rows say of teams.
#[derive(Default)]
pub(crate) struct Matches {
    /// Where the source shows it.
    pub kind: Option<Kind>,
    pub tables: Vec<PrintedTable>,
    teams: TeamNames,
    matches: Vec<RowMatch>,
    /// By the two teams, the lower index first.
    by_teams: HashMap<[usize; 2], Vec<usize>>,
    latest: Option<usize>,
    byes: Vec<(usize, RowBye)>,
    /// By line: a round's name, such as `Semi-final`, and how many rounds it is before the final.
    stages: HashMap<u32, (String, u8)>,
    /// Match points, outside any match, with the reason.
    penalties: Vec<(usize, Points, String)>,
}

impl Matches {
    pub(crate) fn add_team(&mut self, name: &str, number: Option<u16>, line: u32) -> usize {
        self.teams.index_of(name, number, line)
    }

    pub(crate) fn add_bye(&mut self, team: &str, number: Option<u16>, bye: RowBye) {
        let team = self.add_team(team, number, bye.line);
        self.byes.push((team, bye));
    }

    pub(crate) fn add_penalty(&mut self, team: &str, points: Points, reason: &str, line: u32) {
        let team = self.add_team(team, None, line);
        self.penalties.push((team, points, reason.to_owned()));
    }

    /// A match may be in a list of fixtures and have a card too. With one team, it is a bye.
    pub(crate) fn add_match(&mut self, row: &MatchRow) {
        if let Some(empty) = Side::BOTH.into_iter().find(|&side| is_placeholder(row.teams[side])) {
            let (team, score) = (row.teams[!empty], row.result.score.map(|score| score[!empty]));
            if !is_placeholder(team) && row.part != MatchPart::Total {
                self.add_bye(
                    team,
                    row.numbers[!empty],
                    RowBye { line: row.line, round: row.round, score },
                );
            }
            self.latest = None;
            return;
        }
        let teams =
            BySide::from_fn(|side| self.add_team(row.teams[side], row.numbers[side], row.line));
        let it = self.find_or_add(teams, row.line, |it, is_latest| {
            let is_then = agree(it.round, row.round) && agree(it.date, row.date);
            it.teams == teams
                && match row.part {
                    MatchPart::Fixture => is_then && !it.is_listed,
                    MatchPart::Heading => {
                        is_then && it.boards.is_empty() && (is_latest || !it.has_heading)
                    }
                    MatchPart::Total => is_then || is_latest && agree(it.round, row.round),
                }
        });
        it.is_stated = true;
        it.is_listed |= row.part == MatchPart::Fixture;
        it.has_heading |= row.part == MatchPart::Heading;
        it.is_official |= row.is_official;
        (it.round, it.date) = (it.round.or(row.round), it.date.or(row.date));
        it.home_colour = it.home_colour.or(row.home_colour);
        it.written.score = row.result.score.or(it.written.score);
        if row.result.state != MatchResult::ByBoards {
            it.written.state = row.result.state;
        }
    }

    /// Game points that are given or taken in the match that was named last.
    pub(crate) fn adjust(&mut self, points: BySide<Points>, reason: &str) {
        if let Some(latest) = self.latest {
            self.matches[latest].adjustments.push((points, reason.to_owned()));
        }
    }

    /// `players` are the row's own and the opponent.
    pub(super) fn add_board(
        &mut self,
        row: &GameRow,
        seat: RowSeat,
        players: [Option<StartNo>; 2],
        stored: Stored,
    ) {
        let (line, is_stated) = (row.line.unwrap_or(0), seat.side.is_some());
        let [own, other] = seat.teams.map(|name| self.add_team(name, None, line));
        let mut teams = BySide::new(own, other);
        let mut board = RowBoard {
            line,
            number: row.board,
            players: BySide::new(players[0], players[1]),
            home_colour: seat.colour,
            result: seat.result,
            stored,
        };
        if seat.side.map_or(other < own, |side| side == Side::Away) {
            (teams, board) = (BySide::new(other, own), board.reversed());
        }
        let it = self.find_or_add(teams, line, |it, is_latest| {
            it.teams == teams && it.takes(&board, row, is_latest)
        });
        it.is_stated |= is_stated;
        (it.round, it.date) = (it.round.or(row.round), it.date.or(row.date));
        it.boards.push(board);
    }

    fn find_or_add(
        &mut self,
        teams: BySide<usize>,
        line: u32,
        fits: impl Fn(&RowMatch, bool) -> bool,
    ) -> &mut RowMatch {
        let pair = [teams.home.min(teams.away), teams.home.max(teams.away)];
        let known = self.by_teams.entry(pair).or_default();
        let recent = known[known.len().saturating_sub(MOST_TRIED)..].iter().copied();
        let mut tried = self.latest.into_iter().chain(recent);
        let found = tried.find(|&at| fits(&self.matches[at], self.latest == Some(at)));
        let at = found.unwrap_or_else(|| {
            known.push(self.matches.len());
            self.matches.push(RowMatch { line, teams, ..RowMatch::default() });
            self.matches.len() - 1
        });
        self.latest = Some(at);
        &mut self.matches[at]
    }
}

/// They are the same, or one is not known.
fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}

impl RowMatch {
    /// Whether a board between its teams is one of its own. `is_latest` if the row before was.
    fn takes(&self, board: &RowBoard, row: &GameRow, is_latest: bool) -> bool {
        let is_same_round = self.round.is_some() && self.round == row.round;
        if !agree(self.round, row.round) || self.boards.len() >= 2 * usize::from(MAX_BOARDS) {
            return false;
        } else if self.has_heading && is_latest || !self.is_stated && is_same_round {
            return true;
        }
        let is_same_day = agree(self.date, row.date);
        let is_then = match self.is_stated {
            false => is_latest && is_same_day,
            // A board may be played on another day than the rest.
            true if is_latest => {
                is_same_day || is_same_round || !self.boards.is_empty() && board.number > Some(1)
            }
            true => is_same_round || is_same_day && (row.date.is_some() || self.boards.is_empty()),
        };
        let begins_anew = |earlier: &RowBoard| match board.number.filter(|_| self.is_stated) {
            _ if earlier.is_between_the_players_of(board) => !is_same_day,
            Some(number) => earlier.number == Some(number) && (number == 1 || !is_same_day),
            None => Side::BOTH.iter().any(|&side| {
                board.players[side].is_some() && board.players[side] == earlier.players[side]
            }),
        };
        is_then && !self.boards.iter().any(begins_anew)
    }
}

impl RowBoard {
    fn reversed(self) -> Self {
        Self {
            players: self.players.swapped(),
            home_colour: self.home_colour.map(|colour| !colour),
            result: self.result.reversed(),
            ..self
        }
    }

    fn is_between_the_players_of(&self, other: &Self) -> bool {
        self.players == other.players && self.players != BySide::default()
    }
}
