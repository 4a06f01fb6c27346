//! National ratings and ids. Line 172 says whether the event went by those ratings or by FIDE's.

use std::collections::BTreeMap;

use wallchart_core::event::{
    Draft, Issuer, ListRating, Player, Rating, RatingKind, Speed, StartNo,
};

use super::line::TrfLine;
use crate::{
    NoteKind,
    assemble::from_cards::PlayerCards,
    fields,
    note::{Notes, quoted},
};

/// The code that begins each issuer's lines. No federation has that of a club's or county's list.
pub(super) const CODES: [(Issuer, &str); 4] =
    [(Issuer::Ecf, "ENG"), (Issuer::UsChess, "USA"), (Issuer::Dwz, "GER"), (Issuer::Local, "LOC")];

/// A TRF has no place for an id whose issuer is not known, and other programs pass over a comment.
pub(super) const OTHER_ID: &str = "### Wallchart: the code of no. ";

/// The rating that counts, given FIDE's and the national one.
type Choice = fn(Option<Rating>, Option<Rating>) -> Option<Rating>;

/// For the word of line 172. With it comes whether FIDE's list is the first to be looked at.
pub(super) fn choice(method: &str) -> Option<(Choice, bool)> {
    Some(match &*method.to_ascii_uppercase() {
        "NRO" => (|_, national| national, false),
        "FIDON" => (Option::or, true),
        "NIDOF" => (|fide, national| national.or(fide), false),
        "HBFN" => (Ord::max, false),
        "LBFN" => (|fide, national| fide.min(national).or(fide).or(national), false),
        "FIDE" => (|fide, _| fide, true),
        _ => return None,
    })
}

fn issuer_of(code: &str) -> Option<Issuer> {
    CODES.iter().find(|known| known.1 == code).map(|known| known.0)
}

/// A federation's code, then a starting number.
pub(super) fn is_record(line: &TrfLine) -> bool {
    let code = line.code();
    code.len() == 3
        && code.bytes().all(|letter| letter.is_ascii_uppercase())
        && !code.starts_with("XX")
        && line.up_to(8).is_ascii()
        && line.letter(9) == ' '
        && line.field(5, 8).parse::<u16>().is_ok()
}

pub(super) fn rating(line: &TrfLine) -> Option<Rating> {
    line.field(49, 52).parse().ok().filter(|&rating| rating > 0).map(Rating)
}

fn row_of(number: &str, player_cards: &PlayerCards) -> Option<usize> {
    player_cards.index_of(StartNo(number.parse().ok()?))
}

/// Whether the players hold all that the national lines say, so that none need be kept as it is.
pub(super) fn are_held(lines: &[TrfLine], player_cards: &PlayerCards) -> bool {
    let is_held = |line: &TrfLine| {
        let row = row_of(line.field(5, 8), player_cards).map(|at| &player_cards.rows[at]);
        issuer_of(line.code()).is_some()
            && row.is_some_and(|row| ["", &row.player.name].contains(&line.field(15, 47)))
            && [line.field(53, 57), line.from(69)] == ["", ""]
    };
    let mut records = lines.iter().filter(|line| is_record(line)).peekable();
    records.peek().is_some() && records.all(is_held)
}

/// Gives each player their national ids and ratings, and the rating that counts.
pub(super) fn read(lines: &[TrfLine], player_cards: &mut PlayerCards, notes: &mut Notes) {
    read_ids(lines, player_cards);
    let Some(stated) = lines.iter().find(|it| it.is_filled(&["172"])) else { return };
    let federation = stated.words().next().unwrap_or_default().to_ascii_uppercase();
    let records = lines.iter().filter(|line| line.code() == federation && is_record(line));
    let ratings: BTreeMap<StartNo, Rating> = records
        .filter_map(|line| Some((StartNo(line.field(5, 8).parse().ok()?), rating(line)?)))
        .collect();
    let method = stated.words().nth(1).unwrap_or_default().to_ascii_uppercase();
    let issuer = issuer_of(&federation);
    let cause = match choice(&method) {
        None => {
            format!("{} does not say which ratings the event went by", quoted(stated.content()))
        }
        Some(_) if method == "FIDE" && issuer.is_none() => return,
        Some(_) if method != "FIDE" && ratings.is_empty() => {
            format!("the event goes by national ratings, and no {federation} line has one")
        }
        Some((choose, is_fide_first)) => {
            let described =
                Draft { details: player_cards.draft.details.clone(), ..Draft::default() };
            let speed = described.validate().ok().and_then(|event| Speed::of(&event));
            let speed = speed.unwrap_or(Speed::Standard);
            for player in player_cards.rows.iter_mut().map(|row| &mut row.player) {
                let (fide, national) = (player.rating, ratings.get(&player.no).copied());
                player.rating = choose(fide, national);
                let listed = [Some(Issuer::Fide).zip(fide), issuer.zip(national)].into_iter();
                let listed = listed.flatten().map(|(list, it)| ListRating::new(list, speed, it));
                player.ratings.extend(listed);
            }
            let mut lists = vec![issuer.unwrap_or(Issuer::Local), Issuer::Fide];
            lists.rotate_left(is_fide_first.into());
            lists.truncate(if matches!(&*method, "NRO" | "FIDE") { 1 } else { 2 });
            let kinds = lists.into_iter().map(|list| RatingKind { list, speed, revised: false });
            player_cards.draft.rules.seeded_by = kinds.collect();
            return;
        }
    };
    notes
        .warn(NoteKind::Assumed, cause)
        .at(stated.number)
        .hint("those on the players' lines are used");
}

fn read_ids(lines: &[TrfLine], player_cards: &mut PlayerCards) {
    for line in lines {
        let other = line.from(1).strip_prefix(OTHER_ID).and_then(|it| it.split_once(" is "));
        let issuer = issuer_of(line.code()).filter(|_| is_record(line));
        let Some((number, id)) = other.or(issuer.map(|_| (line.field(5, 8), line.field(58, 68))))
        else {
            continue;
        };
        let Some((at, id)) = row_of(number, player_cards).zip(fields::id(id)) else { continue };
        let Player { id: printed, ids, .. } = &mut player_cards.rows[at].player;
        ids.extend(issuer.map(|issuer| (issuer, id.to_owned())));
        if other.is_some() || printed.is_none() {
            *printed = Some(id.to_owned());
        }
    }
}
