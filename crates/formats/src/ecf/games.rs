//! One game of a block of results.

use wallchart_core::event::{BySide, Colour, GameResult, Outcome, Side};

use super::{
    EcfReader,
    players::{PlayerList, comparable},
    records::{BlockKind, Record},
};
use crate::{
    NoteKind,
    assemble::from_games::{self, GameRow, ResultRemarks, RowKind, RowPlayer, RowSeat},
    fields,
    note::quoted,
    recurring::{NO_BOARD, NOBODY, Topic},
};

const NO_COLOUR: Topic = Topic::warning(
    NoteKind::Colours,
    "{} is not a colour, and is left out",
    "write WHITE or BLACK",
);
const NO_WHITE_ON: Topic = Topic::warning(
    NoteKind::Colours,
    "WHITE ON {} is not understood, and is left out",
    "write All, None, Odd, Even or Unknown",
);
const BY_POSITION: Topic = Topic::remark(
    NoteKind::Assumed,
    "a game has no BOARD, so its colours go by its position in the match",
);
const NO_BOARD_FOR_COLOUR: Topic =
    Topic::remark(NoteKind::Colours, "a game has no BOARD, so WHITE ON cannot give its colours");

/// A score as [`from_games::happening`] reads it. Each side has one sign: `5` is a half, `d` a
/// default and `b` the other side of a bye.
fn result_text(score: &str, has_two_players: bool) -> Option<&str> {
    Some(match score.to_ascii_lowercase().as_str() {
        "10" => "1-0",
        "01" => "0-1",
        "55" => "½-½",
        "50" => "½-0",
        "05" => "0-½",
        "1d" | "1b" => "+/-",
        "d1" | "b1" => "-/+",
        "dd" | "0d" | "d0" | "0b" | "b0" | "00" => "-/-",
        "5d" | "d5" | "5b" | "b5" if !has_two_players => "½-½",
        // A lone 1 may be 01 that has been through a spreadsheet.
        _ => {
            let typed = from_games::result_of(score).filter(|_| score.contains('-'));
            return typed.map(|_| score);
        }
    })
}

impl EcfReader<'_> {
    /// `position` counts the games of the block from 1. In a match, `PIN1` is at home.
    pub(super) fn game<'l>(
        &mut self,
        record: &Record,
        (kind, position): (BlockKind, u16),
        teams: Option<BySide<&'l str>>,
        list: &'l PlayerList,
    ) -> Option<GameRow<'l>> {
        let line = record.line;
        let [first, second] = ["PIN1", "PIN2"].map(|key| self.side(record, key, list));
        let mut sides = [first?, second?];
        (sides[0].team, sides[1].team) = teams.map(|it| (it.home, it.away)).unzip();
        let has_two_players = !sides.iter().any(|side| from_games::is_placeholder(side.name));
        let score = record.value(&["SCORE"]);
        let Some(written) = result_text(score, has_two_players) else {
            let cause = match score {
                "" => "this game has no SCORE".to_owned(),
                score => format!("{} is not a SCORE", quoted(score)),
            };
            let hint = "write 10, 01 or 55; 1d, d1 or dd for a default";
            self.notes.error(NoteKind::Unreadable, cause).at(line).hint(hint);
            return None;
        };
        let (round, _) = from_games::round_and_board(record.value(&["ROUND"]), line, self.notes);
        let board = self.read(record, &["BOARD"], &NO_BOARD, |text| text.parse().ok());
        let colour = self.colour(record, board, (kind == BlockKind::Match).then_some(position));
        let of_block = self.day(record, "RESULTSDATE");
        let date = self.day(record, "GAMEDATE").or(of_block);

        let mut remarks = ResultRemarks::default();
        remarks.colours_unknown = colour.is_none();
        let at_home = (Some(Side::Home), colour);
        let Ok((mut player, mut what, mut seat)) =
            from_games::seated(sides, written, remarks, at_home)
        else {
            self.recurring.add(&NOBODY, "", line);
            return None;
        };
        if let RowKind::Game { opponent, result, .. } = &mut what {
            if let GameResult::Played(Outcome::Draw, Outcome::Loss)
            | GameResult::Played(Outcome::Loss, Outcome::Draw) = result
            {
                let cause = format!("the SCORE {} is taken as {result}", quoted(score));
                self.notes.warn(NoteKind::Penalty, cause).at(line);
            }
            if colour == Some(Colour::Black) {
                std::mem::swap(&mut player, opponent);
                (*result, seat) = (result.reversed(), seat.map(RowSeat::reversed));
            }
        }
        Some(GameRow { line: Some(line), round, board, date, seat, ..GameRow::new(player, what) })
    }

    /// It has no name if it is nobody.
    fn side<'l>(
        &mut self,
        record: &Record,
        key: &str,
        list: &'l PlayerList,
    ) -> Option<RowPlayer<'l>> {
        let pin = record.value(&[key]);
        let cause = match list.index_of(pin) {
            _ if pin.is_empty() => format!("this game has no {key}"),
            Some(index) => return Some(RowPlayer::of(&list.players[index])),
            None if comparable(pin).is_empty() => return Some(RowPlayer::default()),
            None => format!("nobody in the player list has the PIN {}", quoted(pin)),
        };
        let hint = "each game needs the PINs of two listed players, or 0 for no opponent";
        self.notes.error(NoteKind::Unreadable, cause).at(record.line).hint(hint);
        None
    }

    /// That of `PIN1`.
    fn colour(
        &mut self,
        record: &Record,
        board: Option<u16>,
        position: Option<u16>,
    ) -> Option<Colour> {
        // Whether `PIN1` has White on the odd boards, and on the even ones.
        let white_on = self.read(record, &["WHITEON"], &NO_WHITE_ON, |text| {
            Some(match text.to_ascii_lowercase().as_str() {
                "all" => Some([true, true]),
                "none" => Some([false, false]),
                "odd" => Some([true, false]),
                "even" => Some([false, true]),
                "unknown" => None,
                _ => return None,
            })
        });
        self.read(record, &["COLOUR", "COLOR"], &NO_COLOUR, fields::colour).or_else(|| {
            let [odd, even] = white_on??;
            if odd != even && board.is_none() {
                let topic = if position.is_some() { &BY_POSITION } else { &NO_BOARD_FOR_COLOUR };
                self.recurring.add(topic, "", record.line);
            }
            let is_white = if odd == even || board.or(position)? % 2 == 1 { odd } else { even };
            Some(if is_white { Colour::White } else { Colour::Black })
        })
    }
}
