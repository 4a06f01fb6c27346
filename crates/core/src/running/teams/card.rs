//! A match card, entered one name and one result at a time.

use super::{ChangeError, Done, TeamEdit};
use crate::{
    event::{
        BoardLine, BySide, Colour, Event, Game, GameResult, MatchResult, MatchState, Player, Side,
        StartNo,
    },
    people::forename_first,
};

/// Who is put on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seated {
    /// The board is empty, or the name is not known.
    Nobody,
    /// A player of this event.
    Entered(StartNo),
    /// Somebody who is new to this event.
    Newcomer(Box<Player>),
}

/// One line of a card that is being entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardRow {
    /// Its players and result.
    pub line: BoardLine,
    /// The games that come before it on its board.
    pub earlier: usize,
    /// The event has this line. The others are there to be filled in.
    is_stored: bool,
}

pub(super) fn is_blank(line: &BoardLine) -> bool {
    line.players == BySide::default() && line.result == GameResult::Pending
}

/// A row for every game of the match with this index, whether or not it has been entered.
pub fn card_rows(event: &Event, at: usize) -> Vec<CardRow> {
    let Some(play) = event.team_play() else { return Vec::new() };
    let (stored, mut rows) = (&event.match_cards()[at].lines, Vec::new());
    let boards = event.boards_in_a_match().max(stored.last().map_or(0, |line| line.board));
    for board in 1..=boards {
        let lines = Vec::from_iter(stored.iter().filter(|line| line.board == board));
        let players = lines.first().map(|line| line.players).unwrap_or_default();
        let blank = BoardLine {
            board,
            players,
            home_colour: None,
            result: GameResult::Pending,
            game: None,
        };
        for earlier in 0..lines.len().max(usize::from(play.rules.games_a_board())) {
            let line = lines.get(earlier).map_or(blank, |&&line| line);
            let mut row = CardRow { line, earlier, is_stored: earlier < lines.len() };
            if line.game.is_none() {
                row.take_colour(event, play.matches[at].home_colour);
            }
            rows.push(row);
        }
    }
    rows
}

impl CardRow {
    /// From the home team's colour on board 1.
    fn take_colour(&mut self, event: &Event, first: Option<Colour>) {
        let colour = event.team_play().zip(first);
        let colour = colour.map(|(play, first)| play.rules.colour_on(self.line.board, first));
        self.line.home_colour =
            colour.map(|it| if self.earlier.is_multiple_of(2) { it } else { !it });
    }
}

impl TeamEdit<'_> {
    pub(super) fn seat(&mut self, at: usize, board: u16, side: Side, who: Seated) -> Done {
        let (team, round) = (self.was.matches[at].teams[side], self.was.matches[at].round);
        let (player, said) = match who {
            Seated::Nobody => (None, "Nobody".to_owned()),
            Seated::Entered(no) => {
                self.before.player(no).ok_or("There is no such player.")?;
                (Some(no), forename_first(self.before.label(no)))
            }
            Seated::Newcomer(player) => {
                let said = format!("{}, who is a new player,", forename_first(&player.name));
                (Some(self.add_player(team, *player)?), said)
            }
        };
        let (mut rows, mut replaced) = (card_rows(self.before, at), Vec::new());
        if rows.iter().all(|row| row.line.board != board) {
            return Err(ChangeError(format!("This match has no board {board}.")));
        }
        for line in rows.iter_mut().map(|row| &mut row.line).filter(|line| line.board == board) {
            if player.is_some() && line.players[!side] == player {
                return Err(ChangeError(format!("{said} is on the other side of this board.")));
            }
            replaced.extend(std::mem::replace(&mut line.players[side], player));
        }
        self.draft.byes.retain(|bye| Some(bye.player) != player || bye.round != round);
        self.store(at, &rows);
        // A name that was mistyped must not stay on the list of players.
        let is_bare = |it: &Player| it.rating.is_none() && it.id.is_none() && it.born.is_none();
        replaced.retain(|&no| self.before.player(no).is_some_and(is_bare));
        self.drop_unattached(&replaced);
        Ok(format!("{said} is on board {board} for {}.", self.was.name(team)))
    }

    pub(super) fn set_result(&mut self, at: usize, row: usize, result: GameResult) -> Done {
        let mut rows = card_rows(self.before, at);
        let line = &mut rows.get_mut(row).ok_or("This match has no such board.")?.line;
        let old = std::mem::replace(&mut line.result, result);
        if let Some(game) = line.game {
            self.draft.games[game].doubt = None;
        }
        let of = &self.was.matches[at];
        let BySide { home, away } = BySide::from_fn(|side| {
            let player = line.players[side].map(|no| forename_first(self.before.label(no)));
            player.unwrap_or_else(|| self.was.name(of.teams[side]).to_owned())
        });
        let mut summary = format!("Board {}: ", line.board);
        summary += &match result {
            GameResult::Pending => format!("{home} v {away} has no result."),
            GameResult::Adjourned => format!("{home} v {away} is adjourned."),
            GameResult::Played(..) | GameResult::Forfeit(..) => format!("{home} {result} {away}."),
        };
        if old.is_decided() && old != result {
            summary += &format!(" It was {old}.");
        }
        let is_complete = rows.iter().all(|row| row.line.result.is_decided());
        match of.result {
            MatchResult::Postponed if result != GameResult::Pending => {
                self.play().matches[at].result = MatchResult::ByBoards;
            }
            MatchResult::Score(BySide { home, away }) if is_complete && !old.is_decided() => {
                self.play().matches[at].result = MatchResult::ByBoards;
                summary += &format!(
                    " The match score now comes from the boards, in place of {home}–{away}."
                );
            }
            MatchResult::ByBoards
            | MatchResult::Score(_)
            | MatchResult::Forfeit(_)
            | MatchResult::Postponed
            | MatchResult::Void => {}
        }
        self.store(at, &rows);
        Ok(summary)
    }

    pub(super) fn set_colours(&mut self, at: usize, colour: Colour) -> String {
        let mut rows = card_rows(self.before, at);
        rows.iter_mut().for_each(|row| row.take_colour(self.before, Some(colour)));
        self.play().matches[at].home_colour = Some(colour);
        self.store(at, &rows);
        format!("{} has {colour} on board 1.", self.was.name(self.was.matches[at].teams.home))
    }

    /// The blank rows are stored too, so that a card that is half entered is an unfinished match.
    /// But a match that was complete without them stays so.
    fn store(&mut self, at: usize, rows: &[CardRow]) {
        let no = self.was.matches[at].no;
        let was_complete = self.before.match_cards()[at].state == MatchState::Played
            && self.was.matches[at].result == MatchResult::ByBoards;
        let is_wanted = |row: &&CardRow| row.is_stored || !was_complete || !is_blank(&row.line);
        let is_empty = rows.iter().all(|row| is_blank(&row.line));
        let is_its = |game: &Game| game.in_match.is_some_and(|it| it.no == no);
        let old = std::mem::take(&mut self.draft.games);
        // The games keep their place among the others, which keeps a step of undo small.
        let (earlier, later) = old.split_at(old.iter().position(is_its).unwrap_or(old.len()));
        self.draft.games.extend_from_slice(earlier);
        self.play().matches[at].unpaired_boards.clear();
        for row in rows.iter().filter(is_wanted).filter(|_| !is_empty) {
            let was = row.line.game.map(|game| &old[game]);
            if let Some((game, was)) = self.draft.add_board(no, &row.line).zip(was) {
                (game.date, game.unrated, game.doubt) = (was.date, was.unrated, was.doubt.clone());
            }
        }
        self.draft.games.extend(later.iter().filter(|game| !is_its(game)).cloned());
    }
}
