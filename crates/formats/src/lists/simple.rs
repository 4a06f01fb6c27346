//! The short way through the usual row of a game list, which a federation's file has by the million.
//! It gives what the long way in `games.rs` gives, or leaves the row to that.

use wallchart_core::event::{
    Colour::{Black, White},
    GameResult, Rating, Round,
};

use super::{days::Days, game_columns::GameColumns, games::board_of};
use crate::{
    fields,
    games::{Entrant, Happening, Record, Sink, is_placeholder},
    headings::Field,
};

/// The place of each column. One that the list lacks is past the end of every row.
pub(super) struct Simple {
    /// Name, rating and code.
    sides: [[usize; 3]; 2],
    result: usize,
    date: usize,
    round: usize,
    board: usize,
    event: Option<usize>,
    section: usize,
    place: usize,
}

impl Simple {
    pub(super) fn of(columns: &GameColumns) -> Option<Self> {
        let at = |field| columns.of_game(field).unwrap_or(usize::MAX);
        let side = |side| {
            [Field::Name, Field::Rating, Field::Id]
                .map(|field| columns.of_side(side, field).unwrap_or(usize::MAX))
        };
        columns.is_simple().then(|| Self {
            sides: [White, Black].map(side),
            result: at(Field::Result),
            date: at(Field::Date),
            round: at(Field::Round),
            board: at(Field::Board),
            event: columns.of_game(Field::Event),
            section: at(Field::Section),
            place: at(Field::Place),
        })
    }

    /// `None` for any row that is not a played game, or that calls for a note.
    #[inline]
    pub(super) fn send(
        &self,
        line: u32,
        cells: &[&str],
        event: &str,
        days: &Days,
        sink: Sink,
    ) -> Option<()> {
        let cell = |at: usize| cells.get(at).copied().unwrap_or_default();
        let result = match cell(self.result) {
            "1-0" | "1" => GameResult::FIRST_WINS,
            "0-1" | "0" => GameResult::SECOND_WINS,
            "1/2-1/2" | "½-½" | "0.5" | "0,5" | "0.5-0.5" | "½" => GameResult::DRAW,
            _ => return None,
        };
        let rating = |[_, rating, _]: [usize; 3]| match cell(rating) {
            "" => Some(None),
            text => number(text)
                .filter(|value| (1..10_000).contains(value))
                .map(|value| Some(Rating(value))),
        };
        let [white, black] = self.sides;
        if is_placeholder(cell(white[0])) || is_placeholder(cell(black[0])) {
            return None;
        }
        let (white_rating, black_rating) = (rating(white)?, rating(black)?);
        let date = match cell(self.date) {
            "" => None,
            text => Some(days.read_plain(text)?),
        };
        let round = match cell(self.round) {
            "" => None,
            text => Some(Round::new(number(text)?)?),
        };
        let entrant = |[name, _, id]: [usize; 3], rating| Entrant {
            rating,
            id: Some(cell(id)).filter(|id| !id.is_empty()).and_then(fields::id),
            ..Entrant::named(cell(name))
        };
        sink(&Record {
            time_control: "",
            line: Some(line),
            event: self.event.map_or(event, cell),
            section: cell(self.section),
            place: cell(self.place),
            scoring: None,
            date,
            round,
            board: Some(cell(self.board)).filter(|text| !text.is_empty()).and_then(board_of),
            player: entrant(white, white_rating),
            what: Happening::Game {
                opponent: entrant(black, black_rating),
                result,
                colours_unknown: false,
                unrated: false,
            },
        });
        Some(())
    }
}

fn number(text: &str) -> Option<u16> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
