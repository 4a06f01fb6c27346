//! The player record, `001`.

use wallchart_core::event::{ByeKind, Colour, Outcome, Player, Points, Rating, Round, StartNo};

use super::line::TrfLine;
use crate::{
    DateOrder, NoteKind,
    assemble::from_cards::{CardCell, CardResult, CardRow, CardSide},
    dates::ParsedDate,
    fields,
    note::{Notes, quoted},
};

pub(super) const FIRST_CELL: usize = 92;
pub(super) const CELL_WIDTH: usize = 10;

const COLUMNS_HINT: &str = "a TRF has fixed columns: check that nothing on this line has moved";

/// With the row comes the rank, if it has one.
pub(super) fn read(number: u32, text: &str, notes: &mut Notes) -> Option<(CardRow, Option<u32>)> {
    let line = aligned(number, text);
    let no = line.parse::<std::num::NonZeroU32>(line.field(5, 8), "a starting number", notes)?;
    let mut player = Player::new(StartNo(no.get()), line.field(15, 47));
    player.sex = fields::sex(line.field(10, 10));
    player.title = fields::title(line.field(11, 13));
    player.federation = fields::filled(line.field(54, 56));
    player.id = fields::id(line.field(58, 68)).map(str::to_owned);
    player.born =
        ParsedDate::of(line.field(70, 79)).and_then(|born| born.birth(DateOrder::DayFirst));

    let mut refuse = |cause: String| {
        notes.error(NoteKind::Unreadable, cause).at(number).hint(COLUMNS_HINT);
    };
    match rating(&line) {
        Some(rating) => player.rating = (rating > 0).then_some(Rating(rating)),
        None => {
            refuse(format!("{} in columns 49-52 is not a rating", quoted(line.field(48, 53))));
            return None;
        }
    }
    let total = match line.field(81, 84) {
        "" => None,
        text => points(text).or_else(|| {
            refuse(format!("{} in columns 81-84 is not a total of points", quoted(text)));
            None
        }),
    };
    let rounds = (line.width() + CELL_WIDTH).saturating_sub(FIRST_CELL) / CELL_WIDTH;
    if rounds > usize::from(Round::MAX.number()) {
        notes.error(NoteKind::Limit, "the event has more than the limit of 99 rounds").at(number);
        return None;
    }
    let mut cells = Vec::with_capacity(rounds);
    for start in (FIRST_CELL..).step_by(CELL_WIDTH).take(rounds) {
        let Some(cell) = cell(&line, start) else {
            let fault = match line.letter(start + 7).to_ascii_uppercase() {
                'U' | 'F' | 'H' | 'Z' => "has both an opponent and a bye",
                _ => "is not an opponent, a colour and a result",
            };
            refuse(format!(
                "in round {} the entry {} of {} (no. {}) {fault}",
                cells.len() + 1,
                quoted(line.field(start - 1, start + 8)),
                player.name,
                player.no
            ));
            return None;
        };
        cells.push(cell);
    }
    let rank = line.field(86, 89).parse().ok().filter(|&rank| rank > 0);
    Some((CardRow { player, line: number, total, cells }, rank))
}

/// Some programs pad a name by its bytes, which pulls the rest of a line with accents to the left.
fn aligned(number: u32, text: &str) -> TrfLine<'_> {
    let has_points =
        |line: &TrfLine| matches!(line.letter(83), '.' | ',') && line.letter(84).is_ascii_digit();
    let (by_letters, by_bytes) = (TrfLine::new(number, text), TrfLine::by_bytes(number, text));
    if !has_points(&by_letters) && has_points(&by_bytes) { by_bytes } else { by_letters }
}

/// 0 for none. A digit just outside the field shows that the line has slipped.
fn rating(line: &TrfLine) -> Option<u16> {
    match line.field(49, 52) {
        _ if line.letter(48).is_ascii_digit() || line.letter(53).is_ascii_digit() => None,
        "" | "-" => Some(0),
        text => text.parse().ok(),
    }
}

/// The usual form is read without floating point or allocation.
fn points(text: &str) -> Option<Points> {
    match (text.split_at_checked(text.len().saturating_sub(2)), text.len()) {
        (Some((whole, tenths @ (".0" | ".5"))), 3..) if let Ok(whole) = whole.parse::<u8>() => {
            Some(Points::ONE * whole.into() + Points::HALF * (tenths == ".5").into())
        }
        _ => text.parse().ok(),
    }
}

fn cell(line: &TrfLine, start: usize) -> Option<CardCell> {
    if [start - 1, start + 4, start + 6].iter().any(|&gap| line.letter(gap) != ' ') {
        return None;
    }
    let opponent = match line.field(start, start + 3) {
        "" => 0,
        text => text.parse().ok()?,
    };
    let colour = match line.letter(start + 5) {
        'w' | 'W' => Some(Colour::White),
        'b' | 'B' => Some(Colour::Black),
        '-' | '–' | '−' | ' ' => None,
        _ => return None,
    };
    let result = match line.letter(start + 7) {
        '–' | '−' => '-',
        '½' => '=',
        letter => letter.to_ascii_uppercase(),
    };
    if opponent == 0 {
        return match result {
            'U' => Some(CardCell::Bye(ByeKind::Pairing)),
            '1' | 'W' | '+' | 'F' => Some(CardCell::Bye(ByeKind::Full)),
            '=' | 'D' | 'H' => Some(CardCell::Bye(ByeKind::Half)),
            '0' | 'L' | '-' | 'Z' => Some(CardCell::Bye(ByeKind::Zero)),
            ' ' => Some(CardCell::Open),
            _ => None,
        };
    }
    let mark = match result {
        '1' | 'W' => CardResult::Played(Outcome::Win),
        '=' | 'D' => CardResult::Played(Outcome::Draw),
        '0' | 'L' => CardResult::Played(Outcome::Loss),
        '+' | '-' => CardResult::Forfeit { won: result == '+' },
        ' ' | '*' => CardResult::Pending,
        '?' => CardResult::Adjourned,
        _ => return None,
    };
    let unrated = matches!(result, 'W' | 'D' | 'L');
    Some(CardCell::Game(CardSide { opponent: StartNo(opponent), colour, mark, unrated }))
}
