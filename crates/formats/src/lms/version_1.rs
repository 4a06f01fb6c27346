//! Version 1 gives the site's own tables, each with its title, header and data.

use serde_json::Value;
use wallchart_core::{
    event::{BySide, Kind, Round},
    sorting::CompactSort,
};

use super::{Lines, text_of};
use crate::{
    NoteKind, assemble::from_matches::MatchRow, detect::Job, lists::matches::MatchLine,
    note::quoted, table::TextTable,
};

/// The keys of a board, in the order of a card's columns.
const BOARD_KEYS: [&str; 6] = ["board", "hrating", "hname", "result", "aname", "arating"];

fn cells(row: &Value) -> Vec<String> {
    match row.as_array() {
        Some(cells) => cells.iter().map(text_of).collect(),
        None => BOARD_KEYS.iter().map(|key| text_of(&row[key])).collect(),
    }
}

/// What a card's title has after its teams, such as `Round 2`.
fn caption(part: &Value) -> Option<String> {
    let (header, title) = (cells(&part["header"]), text_of(&part["title"]));
    let away = header.get(4).filter(|_| header[3].eq_ignore_ascii_case("v"))?;
    Some(title.rsplit_once(away.as_str()).map_or("", |(_, rest)| rest).to_owned())
}

pub(super) fn read(parts: &[Value], lines: &mut Lines, job: &mut Job) {
    // Every card of a league is called round 1.
    let captions = Vec::from_iter(parts.iter().filter_map(caption));
    let has_rounds = captions.iter().any(|caption| *caption != captions[0]);
    let mut tables: Vec<(Option<String>, Vec<_>)> = Vec::new();
    for part in parts {
        if part["header"].is_object() {
            read_cup(part, lines, job);
            continue;
        }
        let (caption, line) = (caption(part), lines.of("header"));
        if caption.is_none() || tables.is_empty() {
            tables.push((caption.is_none().then(|| text_of(&part["title"])), Vec::new()));
        }
        let Some((_, rows)) = tables.last_mut() else { continue };
        rows.extend(caption.filter(|_| has_rounds).map(|caption| (line, vec![caption])));
        rows.push((line, cells(&part["header"])));
        for row in part["data"].as_array().into_iter().flatten().map(cells) {
            rows.push((lines.of(row.first().map_or("", String::as_str)), row));
        }
        rows.extend(part.get("totals").map(|totals| (line, cells(totals))));
    }
    for (title, rows) in tables {
        let mut table = TextTable::of_rows(rows);
        table.title = title;
        job.one_of(vec![table]);
    }
}

/// A cup's table is its draw: for each round, texts such as `Ashby 4½ - 1½ Dunmere`.
fn read_cup(part: &Value, lines: &mut Lines, job: &mut Job) {
    let matches = job.games.matches(&text_of(&part["title"]), "");
    matches.kind = Some(Kind::Knockout);
    for (round, ties) in in_order(&part["data"]) {
        let round = Round::new(round);
        for text in in_order(ties).into_iter().map(|(_, tie)| text_of(tie)) {
            let line = lines.of(&text);
            let Some(MatchLine { teams, result, .. }) = MatchLine::of(&text) else {
                if text.contains(char::is_alphabetic) {
                    let cause =
                        format!("{} does not name two teams, and is left out", quoted(&text));
                    job.notes.warn(NoteKind::LeftOut, cause).at(line);
                }
                continue;
            };
            let teams = BySide::from_fn(|side| teams[side].as_str());
            matches.add_match(&MatchRow { line, teams, round, result, ..MatchRow::default() });
        }
    }
}

/// The items of a list, or of an object whose keys are numbers, each with its number.
fn in_order(items: &Value) -> Vec<(u32, &Value)> {
    let keyed = items.as_object().into_iter().flatten();
    let keyed = keyed.filter_map(|(key, item)| Some((key.parse().ok()?, item)));
    let mut all = Vec::from_iter(keyed.chain((1..).zip(items.as_array().into_iter().flatten())));
    all.compact_sort_by_key(|&(number, _)| number);
    all
}
