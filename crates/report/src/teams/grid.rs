//! Every match on one page: a grid for a league, a column for each round otherwise.

use std::collections::BTreeSet;

use wallchart_core::{
    event::{ByeKind, Colour, Entry, EntryKind, Kind, MatchCard, Round, Side, TeamScore},
    sorting::CompactSort,
    standings::Place,
    teams::TeamTable,
};

use super::{name, name_cell, score_mark, score_marks, score_text, table::score_columns, tone};
use crate::{Cell, Column, CrosstableLayout, Link, Report, Role, Table, Tone, players::rank_cell};

/// A team's side of one match.
struct Meeting<'e> {
    link: Link,
    card: &'e MatchCard,
    side: Side,
    opponent: usize,
}

fn meeting<'e>(table: &TeamTable<'e>, team: usize, entry: &Entry) -> Option<Meeting<'e>> {
    let of = &table.play().matches[entry.game?];
    Some(Meeting {
        link: Link::Match(of.no),
        card: &table.event().match_cards()[entry.game?],
        side: of.side_of(table.play().teams[team].no)?,
        opponent: entry.opponent()?,
    })
}

/// The teams by place or by number, with each match's score leading to its card.
pub fn grid(table: &TeamTable<'_>, layout: CrosstableLayout) -> Report {
    let mut places: Vec<Place> = table.places().to_vec();
    if layout.by_number {
        places.compact_sort_by_key(|place| place.player);
    }
    let mut line_of = vec![0; places.len()];
    (1..).zip(&places).for_each(|(line, place)| line_of[place.player] = line);
    // Four scores or more would crowd a cell.
    let by_round =
        layout.by_round || table.kind() != Kind::RoundRobin || table.play().cycles() > Some(2);
    let rounds = table.play().rounds().filter(|_| by_round);
    // Where pairs meet at each venue, a row has that team's home matches.
    let venues =
        BTreeSet::from_iter(table.play().matches.iter().map(|it| (it.teams.home, it.teams.away)));
    let home_only = venues.iter().any(|&(home, away)| venues.contains(&(away, home)));

    let mut columns =
        vec![Column::new("line", "No.", Role::Place), Column::new("name", "Team", Role::Name)];
    match rounds {
        Some(last) => columns.extend(
            Round::up_to(last)
                .map(|it| Column::new(format!("round_{it}"), format!("R{it}"), Role::Result)),
        ),
        None => columns.extend((1..).zip(&places).map(|(line, place): (u32, _)| {
            Column::new(line.to_string(), line.to_string(), Role::Result)
                .meaning(name(table, place.player))
        })),
    }
    columns.extend(score_columns(table));
    columns.push(Column::new("rank", "Place", Role::Number).minor());
    let mut rows = Table::new("crosstable", "", columns);
    for place in &places {
        let (team, entries) = (place.player, table.entries(place.player, TeamScore::GamePoints));
        let mut cells = vec![Cell::integer(line_of[team]), name_cell(table, team)];
        match rounds {
            Some(last) => cells.extend(Round::up_to(last).map(|round| {
                let of_round = entries.iter().filter(|entry| entry.round == Some(round));
                joined(of_round.map(|entry| round_cell(table, team, entry, &line_of)))
            })),
            None => cells.extend(places.iter().map(|other| {
                let against = entries.iter().filter_map(|entry| meeting(table, team, entry));
                let shown = against.filter(|it| {
                    it.opponent == other.player && (!home_only || it.side == Side::Home)
                });
                let scores = shown.map(|it| {
                    let text = score_text(it.card, it.side).unwrap_or("·".to_owned());
                    Cell::from(text).toned(tone(it.card, it.side)).linked(it.link)
                });
                if other.player == team {
                    Cell::from("×").toned(Tone::Blocked)
                } else {
                    joined(scores)
                }
            })),
        }
        cells.extend(TeamScore::BOTH.map(|it| table.score(team, it).into()));
        cells.push(rank_cell(place));
        rows.push(cells);
    }
    rows.footnotes.push(match rounds {
        Some(_) => "Each match has the opponent's number in this table, the colour on board 1, and the team's game points.",
        None if home_only && !super::has_venues(table) => "Each row has the matches in which that team had White on board 1, with its score first.",
        None if home_only => "Each row has that team's home matches, with its score first. A dot is a match to come.",
        None => "Each row has that team's score first. A dot is a match to come.",
    }.to_owned());
    rows.footnotes.extend(score_marks(table.event().match_cards().iter()));
    let mut report = Report::about(table.event(), "Crosstable");
    report.push(rows);
    report
}

/// Several matches in one cell have no one card or colour.
fn joined(cells: impl Iterator<Item = Cell>) -> Cell {
    let mut cells = Vec::from_iter(cells);
    match cells.len() {
        0 | 1 => cells.pop().unwrap_or_default(),
        _ => Vec::from_iter(cells.iter().map(Cell::text)).join(", ").into(),
    }
}

fn round_cell(table: &TeamTable<'_>, team: usize, entry: &Entry, line_of: &[usize]) -> Cell {
    let Some(Meeting { link, card, side, opponent }) = meeting(table, team, entry) else {
        let is_bye = matches!(entry.kind, EntryKind::Bye(kind) if kind != ByeKind::Zero);
        let text = match is_bye {
            true if table.kind() == Kind::Swiss => format!("bye {}", entry.points),
            true => "bye".to_owned(),
            false => "–".to_owned(),
        };
        return Cell::from(text).toned(Tone::Muted);
    };
    let colour = entry.colour().map_or('v', |it| if it == Colour::White { 'w' } else { 'b' });
    let score =
        score_mark(card).map_or(String::new(), |mark| format!("{}{mark}", card.score[side]));
    Cell::from(format!("{}{colour}{score}", line_of[opponent])).toned(tone(card, side)).linked(link)
}
