//! Games one at a time. Game lists and PGN are read as records, which are gathered into events.

mod gather;
mod order;
mod players;
mod records;
mod results;
mod seat;
mod typos;

use wallchart_core::event::{
    ByeKind, Date, GameResult, Issuer, Player, Points, Rating, Round, Scoring, StartNo, Title,
};

pub(crate) use self::{
    gather::{Gatherer, note_missed_rounds, set_dates},
    players::number,
    records::records_of,
    results::{
        ResultRemarks, Unsound, bye_worth, happening, is_placeholder, result_of, result_text,
        scores_of, two_games,
    },
    seat::{RowSeat, absent_scorer, is_nobody, seated},
};
use crate::{
    NoteKind,
    fields::is_blank,
    note::{Notes, quoted},
};

/// One game, bye or entry as a file has it. Text that the file does not give is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameRow<'a> {
    /// The line on which it begins, if the file has a line for each game.
    pub line: Option<u32>,
    /// The event's name.
    pub event: &'a str,
    /// The section.
    pub section: &'a str,
    /// Town or venue.
    pub venue: &'a str,
    /// The rate of play, as written.
    pub time_control: &'a str,
    /// The federation whose ratings the players have, if the file says.
    pub rating_list: Option<Issuer>,
    /// The event's points for a win, a draw and a loss, if they are not 1, ½ and 0.
    pub scoring: Option<[Points; 3]>,
    /// The day.
    pub date: Option<Date>,
    /// The time of day, in seconds since midnight. It only orders the games of one day.
    pub time: Option<u32>,
    /// The round.
    pub round: Option<Round>,
    /// The board.
    pub board: Option<u16>,
    /// White, if there is a game and its colours are known.
    pub player: RowPlayer<'a>,
    /// What happened to that player.
    pub what: RowKind<'a>,
    /// The board of a match that it may be.
    pub seat: Option<RowSeat<'a>>,
}

/// What a [`GameRow`] says of its player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RowKind<'a> {
    /// A pairing, played or not. The fields are those of a game.
    Game { opponent: RowPlayer<'a>, result: GameResult, colours_unknown: bool, unrated: bool },
    /// A round with no opponent.
    Bye(ByeKind),
    /// Only that the player was entered.
    Entry,
}

/// A player as one record names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowPlayer<'a> {
    /// The name as it was written.
    pub name: &'a str,
    /// The starting number.
    pub no: Option<StartNo>,
    /// The rating or grade.
    pub rating: Option<Rating>,
    /// FIDE title.
    pub title: Option<Title>,
    /// FIDE or national number.
    pub id: Option<&'a str>,
    /// Those ids whose issuers are known.
    pub ids: Vec<(Issuer, &'a str)>,
    /// Federation or state.
    pub federation: Option<&'a str>,
    /// The club.
    pub club: Option<&'a str>,
    /// The team. Outside a team event it stands for the club.
    pub team: Option<&'a str>,
}

impl<'a> RowPlayer<'a> {
    pub(crate) fn named(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }

    pub(crate) fn issued(&self, issuer: Issuer) -> Option<&'a str> {
        self.ids.iter().find(|id| id.0 == issuer).map(|id| id.1)
    }

    pub(crate) fn of(player: &'a Player) -> Self {
        Self {
            no: Some(player.no),
            rating: player.rating,
            title: player.title,
            id: player.id.as_deref(),
            ids: player.ids.iter().map(|(&issuer, id)| (issuer, id.as_str())).collect(),
            federation: player.federation.as_deref(),
            club: player.club.as_deref(),
            ..Self::named(&player.name)
        }
    }
}

impl<'a> GameRow<'a> {
    pub(crate) fn new(player: RowPlayer<'a>, what: RowKind<'a>) -> Self {
        let (line, scoring, date, round, board) = (None, None, None, None, None);
        let (event, section, venue, time_control) = ("", "", "", "");
        Self {
            line,
            event,
            section,
            venue,
            time_control,
            rating_list: None,
            scoring,
            date,
            time: None,
            round,
            board,
            player,
            what,
            seat: None,
        }
    }
}

fn scoring_from([win, draw, loss]: [Points; 3]) -> Scoring {
    Scoring::new(win, draw, loss)
}

/// In letters too, since a spreadsheet would make a date of `3-1-0`.
pub(crate) fn scoring_text(scoring: [Points; 3]) -> String {
    let [win, draw, loss] = scoring.map(f64::from);
    format!("W={win} D={draw} L={loss}")
}

#[inline]
pub(crate) fn scoring_of(text: &str) -> Option<[Points; 3]> {
    let mut words = Some(text).filter(|text| !text.is_empty())?.split_whitespace();
    let mut next = |key| words.next()?.to_ascii_uppercase().strip_prefix(key)?.parse().ok();
    Some([next("W=")?, next("D=")?, next("L=")?])
}

/// `5`, `R5`, or `5.12` for round 5 and board 12. Text without a number is no round.
#[inline]
pub(crate) fn round_and_board(
    text: &str,
    line: u32,
    notes: &mut Notes,
) -> (Option<Round>, Option<u16>) {
    if text.is_empty() {
        return (None, None);
    }
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    let number = numbers.next().map_or(0, |digits| digits.parse().unwrap_or(u32::MAX));
    if number == 0 && !text.contains('0') && !is_blank(text) {
        let cause = format!("{} is not the number of a round, and is left out", quoted(text));
        notes.warn(NoteKind::LeftOut, cause).at(line);
    } else if number > Round::MAX.number().into() {
        let cause = format!("round {} is beyond the limit of 99 rounds", quoted(text));
        notes.error(NoteKind::Limit, cause).at(line);
    }
    let board = numbers.next().and_then(|digits| digits.parse().ok()).filter(|&board| board > 0);
    (Round::new(number), board)
}

pub(crate) fn refuse_result(written: &str, line: u32, notes: &mut Notes) {
    notes
        .error(NoteKind::Unreadable, format!("{} is not a result", quoted(written)))
        .at(line)
        .hint("write 1-0, 0-1 or ½-½; +/- or -/+ for a forfeit; * for no result yet");
}
