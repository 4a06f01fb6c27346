//! A block of tags for each game and bye, with no moves.

use std::fmt::Write;

use wallchart_core::event::{Event, GameResult, Issuer};

use crate::{
    assemble::from_games::{self, GameRow, ResultRemarks, RowKind, RowSeat},
    whose::{EventRatings, id_of, unclaimed_id},
    write::on_one_line,
};

/// The tag for each issuer's ids, and that for its ratings.
const TAGS: [(Issuer, &str, &str); 5] = [
    (Issuer::Fide, "FideId", "Rating"),
    (Issuer::Ecf, "ECFCode", "ECFRating"),
    (Issuer::UsChess, "USCFId", "USCFRating"),
    (Issuer::Dwz, "DWZId", "DWZ"),
    (Issuer::Local, "LocalCode", "Rating"),
];

pub(crate) fn write(events: &[Event]) -> String {
    let mut out = String::new();
    for event in events {
        let ratings = EventRatings::new(event, Issuer::Fide);
        from_games::records_of(event, &mut |record| game(record, event, &ratings, &mut out));
    }
    out
}

fn game(record: &GameRow, event: &Event, ratings: &EventRatings, out: &mut String) {
    let mut tag = |name: &str, value: &str| {
        let value = on_one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(out, "[{name} \"{value}\"]");
    };
    let known = |text: &str| if text.is_empty() { "?".to_owned() } else { text.to_owned() };
    let round = match (record.round, record.board) {
        (Some(round), Some(board)) if record.seat.is_none() => format!("{round}.{board}"),
        (round, _) => round.map_or("?".to_owned(), |round| round.to_string()),
    };
    let (opponent, unplayed) = match &record.what {
        RowKind::Game { opponent, result, .. } => {
            (Some(opponent), matches!(result, GameResult::Forfeit(..)))
        }
        RowKind::Bye(_) | RowKind::Entry => (None, true),
    };
    // Other programs know only the standard's four results, and the Termination tag.
    let result = match from_games::result_text(&record.what) {
        "1F-0F" => "1-0",
        "0F-1F" => "0-1",
        "0F-0F" => "0-0",
        text => text,
    };
    tag("Event", &known(record.event));
    tag("Site", &known(record.venue));
    tag(
        "Date",
        &record.date.map_or("????-??-??".to_owned(), |day| day.to_string()).replace('-', "."),
    );
    tag("Round", &round);
    tag("White", record.player.name);
    tag("Black", opponent.map_or("BYE", |opponent| opponent.name));
    tag("Result", result);
    let mut optional = |name: &str, value: Option<String>| {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            tag(name, &value);
        }
    };
    let board = record.board.filter(|_| record.round.is_none() || record.seat.is_some());
    optional("Section", Some(record.section.to_owned()));
    optional("Board", board.map(|board| board.to_string()));
    optional("HomeTeam", record.seat.and_then(RowSeat::by_side).map(|[home, _]| home.to_owned()));
    optional("Termination", unplayed.then(|| "unplayed".to_owned()));
    optional("Remarks", Some(ResultRemarks::text_of(&record.what)));
    optional("Scoring", record.scoring.map(from_games::scoring_text));
    for (side, entrant) in [("White", Some(&record.player)), ("Black", opponent)] {
        let Some(entrant) = entrant else { continue };
        let player = entrant.no.and_then(|no| event.player(no));
        // The standard keeps the Elo tag for FIDE's ratings.
        let is_fides = player.is_some_and(|it| ratings.on(it, Issuer::Fide) == it.rating);
        let national = TAGS.iter().find(|tags| tags.0 == ratings.national_list());
        let rating_tag = national.filter(|_| !is_fides).map_or("Elo", |tags| tags.2);
        let first = [
            (rating_tag, entrant.rating.map(|rating| rating.to_string())),
            ("Title", entrant.title.map(|title| title.to_string())),
        ];
        let ids = TAGS.map(|(issuer, tag, _)| (tag, player.and_then(|it| id_of(it, issuer))));
        let ids = ids.into_iter().chain([("Id", player.and_then(unclaimed_id))]);
        let ids = ids.map(|(tag, id)| (tag, id.map(str::to_owned)));
        let others = [
            ("Team", entrant.team.or(entrant.club).map(str::to_owned)),
            ("Club", entrant.team.and(entrant.club).map(str::to_owned)),
            ("Federation", entrant.federation.map(str::to_owned)),
            ("StartNo", entrant.no.map(|no| no.to_string())),
        ];
        for (name, value) in first.into_iter().chain(ids).chain(others) {
            optional(&format!("{side}{name}"), value);
        }
    }
    let ending = if matches!(result, "1-0" | "0-1" | "1/2-1/2") { result } else { "*" };
    let _ = write!(out, "\n{ending}\n\n");
}
