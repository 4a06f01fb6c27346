//! Version 2 gives an event's fixtures, each with its games.

use serde_json::Value;
use wallchart_core::event::{BySide, Colour, Issuer, Kind, Points, Round, Side};

use super::{Lines, text_of};
use crate::{
    DateOrder, NoteKind,
    assemble::{
        from_games::{self, GameRow, ResultRemarks, RowKind, RowPlayer, RowSeat},
        from_matches::{MatchPart, MatchRow, WrittenResult},
    },
    dates::ParsedDate,
    detect::Job,
    fields,
    note::quoted,
};

const RESULTS: [(&str, &str); 9] = [
    ("home_win", "1-0"),
    ("away_win", "0-1"),
    ("draw", "½-½"),
    ("home_default_win", "+/-"),
    ("away_default_win", "-/+"),
    ("double_default", "-/-"),
    ("unknown", "*"),
    ("not_played", "*"),
    ("adjudication", "adjourned"),
];

fn sided<'v>(value: &'v Value, key: &str) -> BySide<&'v Value> {
    BySide::new("home", "away").map(|side| &value[format!("{side}_{key}")])
}

pub(super) fn read(event: &Value, lines: &mut Lines, job: &mut Job) {
    let (name, kind) = (text_of(&event["event_name"]), text_of(&event["event_type"]));
    job.games.matches(&name, "").kind = match kind {
        _ if kind.contains("knockout") => Some(Kind::Knockout),
        _ if kind.contains("swiss") => Some(Kind::Swiss),
        _ => kind.contains("league").then_some(Kind::RoundRobin),
    };
    for fixture in event["fixtures"].as_array().into_iter().flatten() {
        let (line, names) = (lines.of("home"), sided(fixture, "team").map(text_of));
        let teams = BySide::from_fn(|side| names[side].as_str());
        let round = text_of(&fixture["round"]).parse::<u32>().ok().and_then(Round::new);
        let date = text_of(&fixture["date"]);
        let day = ParsedDate::of(&date).and_then(|it| it.read(DateOrder::DayFirst));
        let date = fields::checked((&date, day), "a date", line, &mut job.notes);
        let scores = sided(fixture, "score").map(|score| text_of(score).parse::<Points>().ok());
        let score = scores.home.zip(scores.away).map(|(home, away)| BySide::new(home, away));
        let result = WrittenResult { score, ..WrittenResult::default() };
        let (part, is_official) = (MatchPart::Heading, true);
        let row =
            MatchRow { line, teams, round, date, result, is_official, part, ..MatchRow::default() };
        job.games.matches(&name, "").add_match(&row);
        for game in fixture["games"].as_array().into_iter().flatten() {
            read_game(game, (&name, &MatchRow { line: lines.of("result"), ..row }), job);
        }
    }
}

fn read_game(game: &Value, (event, of): (&str, &MatchRow), job: &mut Job) {
    let texts = sided(game, "player")
        .map(|it| ["name", "rating", "rating_code"].map(|key| text_of(&it[key])));
    let players = Side::BOTH.map(|side| {
        let [name, rating, code] = &texts[side];
        let id = fields::id(code);
        RowPlayer {
            rating: fields::checked_rating(rating, of.line, &mut job.notes).rating,
            id,
            ids: Vec::from_iter(id.map(|id| (Issuer::Ecf, id))),
            team: Some(of.teams[side]),
            ..RowPlayer::named(name)
        }
    });
    let (given, colour) =
        (text_of(&game["result"]), fields::colour(&text_of(&game["home_colour"])));
    let written = RESULTS.iter().find(|(word, _)| *word == given).map_or(&*given, |it| it.1);
    let mut remarks = ResultRemarks::default();
    remarks.colours_unknown = colour.is_none();
    let Ok((mut player, mut what, mut seat)) =
        from_games::seated(players, written, remarks, (Some(Side::Home), colour))
    else {
        let cause = format!("{} is not a result that Wallchart knows", quoted(&given));
        job.notes
            .error(NoteKind::Unreadable, cause)
            .at(of.line)
            .hint("use the match cards instead");
        return;
    };
    if let (RowKind::Game { opponent, result, .. }, Some(Colour::Black)) = (&mut what, colour) {
        std::mem::swap(&mut player, opponent);
        (*result, seat) = (result.reversed(), seat.map(RowSeat::reversed));
    }
    let (line, board) = (Some(of.line), text_of(&game["board"]).parse().ok());
    let (round, date) = (of.round, of.date);
    job.games.add(&GameRow { line, event, round, date, board, seat, ..GameRow::new(player, what) });
}
