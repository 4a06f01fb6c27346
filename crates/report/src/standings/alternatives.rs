//! The same event ranked in other ways.

use wallchart_core::{
    event::Kind,
    standings::{Category, Standings},
    tiebreak::{Edition, NamedOrder, Tiebreak},
};

use super::{edition_words, name};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    players::{name_cell, rank_cell},
    words::{counted, listed},
};

/// The `top` places side by side under the other lists that suit the event, and other editions.
pub fn other_lists(standings: &Standings<'_>, top: u32) -> Report {
    if standings.keizer().is_some() {
        let mut report = Report::about_standings(standings, "Under other tie-breaks");
        let cause = "A Keizer list has no tie-breaks: equal totals keep their earlier order.";
        report.push(Block::Note(cause.to_owned()));
        return report;
    }
    let others = alternatives(standings);
    let mut columns = vec![
        Column::new("rank", "Place", Role::Place),
        Column::for_data("no"),
        Column::new("name", "Name", Role::Name),
        Column::new("points", "Points", Role::Total),
    ];
    columns
        .extend(others.iter().map(|other| Column::new(&other.key, &other.heading, Role::Number)));
    let mut table = Table::new("lists", "The place that each player would have", columns);
    for place in standings.places() {
        let theirs: Vec<_> =
            others.iter().map(|other| other.standings.place(place.player)).collect();
        if place.rank > top && theirs.iter().all(|other| other.rank > top) {
            continue;
        }
        let player = &standings.event().players()[place.player];
        let score = standings.total(place.player);
        let mut cells = vec![
            rank_cell(place),
            player.no.into(),
            name_cell(standings.event(), player),
            score.into(),
        ];
        cells.extend(theirs.iter().map(|other| {
            let cell = rank_cell(other);
            let text = cell.text().into_owned();
            match other.rank.cmp(&place.rank) {
                std::cmp::Ordering::Less => cell.shown_as(format!("↑ {text}")).toned(Tone::Good),
                std::cmp::Ordering::Equal => cell,
                std::cmp::Ordering::Greater => cell.shown_as(format!("↓ {text}")).toned(Tone::Bad),
            }
        }));
        table.push(cells);
    }
    let describe = |standings: &Standings<'_>| {
        if standings.published().is_some() {
            return "as published".to_owned();
        }
        let by_fide = standings.tiebreaks().iter().any(Tiebreak::is_fides);
        let rules = by_fide.then(|| format!(", under {}", edition_words(standings.edition())));
        format!("{}{}", standings.list(), rules.unwrap_or_default())
    };
    table
        .footnotes
        .push(format!("Place: {}. An arrow marks a different place.", describe(standings)));
    let legend =
        others.iter().map(|other| format!("{}: {}.", other.heading, describe(&other.standings)));
    table.footnotes.extend(legend);

    let mut report = Report::about_standings(standings, "Other tie-breaks");
    report.push(Block::Lead(verdict(standings, &others, top)));
    report.push(table);
    report
}

struct Alternative<'e> {
    key: String,
    heading: String,
    standings: Standings<'e>,
}

fn alternatives<'e>(standings: &Standings<'e>) -> Vec<Alternative<'e>> {
    let lists = NamedOrder::all().iter().filter(|&named| {
        named.suits(standings.kind())
            && !named.list().0.is_empty()
            && standings.list().named() != Some(named)
    });
    let lists = lists.map(|named| Alternative {
        key: named.key().to_owned(),
        heading: named.name().to_owned(),
        standings: standings.under(named.list(), standings.edition()),
    });
    // The editions differ only in a Swiss, and those of 2023 and 2024 give the same values.
    let like = |edition| if edition == Edition::Of2023 { Edition::Of2024 } else { edition };
    let editions = Edition::all().filter(|&edition| {
        standings.kind() == Kind::Swiss
            && edition == like(edition)
            && edition != like(standings.edition())
    });
    let editions = editions.map(|edition| Alternative {
        key: format!("rules-{edition}"),
        heading: format!("Rules of {edition}").replace("of pre-", "before "),
        standings: standings.under(standings.list().clone(), edition),
    });
    let calculated = standings.published().map(|_| Alternative {
        key: "calculated".to_owned(),
        heading: "Calculated".to_owned(),
        standings: standings.under(standings.list().clone(), standings.edition()),
    });
    calculated.into_iter().chain(lists).chain(editions).collect()
}

fn verdict(standings: &Standings<'_>, others: &[Alternative<'_>], top: u32) -> String {
    let differ = |top: u32| -> Vec<&str> {
        let changes = |other: &&Alternative<'_>| {
            standings.places().iter().any(|place| {
                let rank = other.standings.place(place.player).rank;
                rank != place.rank && rank.min(place.rank) <= top
            })
        };
        others.iter().filter(changes).map(|other| other.heading.as_str()).collect()
    };
    let top_places = format!("top {}", counted(top.min(standings.places().len() as u32), "place"));
    match (&differ(1)[..], &differ(top)[..]) {
        ([], []) => format!("None of these would change the {top_places}."),
        ([], some) => format!(
            "First place is the same under all of these. The {top_places} would change under {}.",
            listed(some)
        ),
        (some, _) => format!("First place would change under {}.", listed(some)),
    }
}

/// Every category that the event's players fall into, with its leaders.
pub fn category_leaders(standings: &Standings<'_>) -> Report {
    let columns = vec![
        Column::for_data("category"),
        Column::for_people("Category", Role::Name),
        Column::new("players", "Players", Role::Number).minor(),
        Column::new("first", "First", Role::Text),
        Column::new("points", "Points", Role::Total),
        Column::new("overall", "Overall", Role::Number),
        Column::new("next", "Next", Role::Text).minor(),
    ];
    let mut table = Table::new("categories", "", columns);
    for category in Category::found_in(standings.event()) {
        let places = standings.places_in(&category);
        let (first, rest) = places.split_at(places.partition_point(|place| place.rank == 1));
        let next = rest.iter().take(2).map(|place| {
            format!("{} ({})", name(standings, place.player), standings.total(place.player))
        });
        let leaders = match first {
            [only] => name_cell(standings.event(), &standings.event().players()[only.player]),
            _ if first.len() > 3 => format!("{} players", first.len()).into(),
            _ => listed(first.iter().map(|place| name(standings, place.player))).into(),
        };
        table.push(vec![
            category.to_string().into(),
            category.name().into(),
            Cell::integer(places.len()),
            leaders,
            standings.total(first[0].player).into(),
            rank_cell(&standings.place(first[0].player)),
            listed(next).into(),
        ]);
    }
    let mut report = Report::about_standings(standings, "Categories");
    if table.rows.is_empty() {
        let cause = "The players do not differ in rating band, age, sex, club or federation.";
        report.push(Block::Note(cause.to_owned()));
    }
    report.push(table);
    report
}
