//! One person: their statement for a list, and their history.

use std::collections::BTreeSet;

use serde_json::json;
use wallchart_core::{
    book::{ListLine, Lists, OfficialStep, PoolNo, RatingList, RatingStatement, RatingStatus},
    event::Date,
    people::forename_first,
};

use super::{
    event_cell,
    list::{capitalised, key_to, marked},
    list_name, name_cell,
    official::steps_table,
    push_rules, subject,
};
use crate::{
    Block, Cell, Chart, Column, Link, Report, Role, Table,
    chart::{Axis, Lines, Point, Series, SeriesMark},
    heading::{day, short_day},
    rating::{
        Names, marked_unofficial, note_few_games, performance_cell, push_workings, signed,
        statement_lead, whole,
    },
    words::counted,
};

/// How a person's figure on a list was reached, in sums that a calculator can check.
pub fn statement(lists: &Lists, pool: PoolNo, statement: &RatingStatement) -> Report {
    let (list, ListLine { change, status, .. }) =
        (lists.heading(pool, statement.day), &statement.listing);
    let mut report = Report::new(change.label());
    report.subtitle = vec![lists.book().name().to_owned(), list_name(lists, &list)];
    let provisional = *status != RatingStatus::Established && change.new.is_some();
    let caveat = if provisional { " It is based on few games, so it is provisional." } else { "" };
    report.push(Block::Lead(statement_lead(change, list.scheme.noun()) + caveat));
    report.blocks.extend(statement.origin.clone().map(Block::Text));
    let official =
        steps_table(&lists.official_steps_to(pool, statement.listing.person, statement.day));
    report.blocks.extend(official.clone().map(Block::from));
    report.blocks.extend(as_published(lists, &list, &statement.listing).map(Block::Note));

    let opponent = |person: usize| {
        let key = lists.people().all()[person].key.clone();
        name_cell(lists, person).linked(Link::Statement(key, statement.day))
    };
    let names = Names { event: &|at| lists.book().events()[at].title(), opponent: &opponent };
    let mut data = push_workings(&mut report, change, &statement.workings, &names);
    for block in &mut report.blocks {
        if let Block::Table(table) = block {
            table.unprinted = table.key == "performance";
        }
    }
    report.blocks.extend(corrections(lists, statement).into_iter().map(Block::Note));
    push_rules(&mut report, &list.rules, &list.notes);
    official.iter().for_each(|table| data["official"] = table.to_json());
    data["rules"] = json!(list.rules);
    report.json = Some(data);
    report
}

fn as_published(lists: &Lists, list: &RatingList, listing: &ListLine) -> Option<String> {
    let frozen = list.frozen?;
    let figure =
        |rating: Option<i32>| rating.map_or("no figure".to_owned(), |rating| rating.to_string());
    let published = lists.published(frozen, listing.person).and_then(|line| line.rating);
    (published != listing.change.new).then(|| {
        format!(
            "The list as published on {} has {}, and that does not change. The calculation here \
             includes later changes to the results or rules, and gives {}.",
            day(frozen.on),
            figure(published),
            figure(listing.change.new)
        )
    })
}

/// Those of the statement's events that name the person.
fn corrections(lists: &Lists, statement: &RatingStatement) -> Vec<String> {
    let spellings = &lists.people().all()[statement.listing.person].spellings;
    let lines = statement.workings.iter().flat_map(|working| &working.lines);
    let events: BTreeSet<usize> = lines.map(|line| line.event).collect();
    let mut notes = Vec::new();
    for filed in events.into_iter().map(|event| &lists.book().events()[event]) {
        let corrections = filed
            .corrections
            .iter()
            .filter(|correction| spellings.iter().any(|name| correction.change.contains(name)));
        notes.extend(corrections.map(|correction| {
            format!(
                "{}, corrected on {}: {} {}",
                filed.title(),
                day(correction.on),
                correction.change,
                correction.note
            )
            .trim_end()
            .to_owned()
        }));
    }
    notes
}

/// A person's figures list by list, as a chart and a table, and their events.
pub fn history(lists: &Lists, pool: PoolNo, person: usize, today: Date) -> Report {
    let (details, latest) = (&lists.people().all()[person], lists.latest_day(pool, today));
    let scheme = lists.heading(pool, latest).scheme;
    let noun = scheme.noun();
    let mut report = Report::new(details.label());
    report.subtitle = [
        Some(marked_unofficial(scheme, subject(lists, pool, noun))),
        details.id.clone().filter(|id| details.ids.values().all(|issued| issued != id)),
    ]
    .into_iter()
    .flatten()
    .chain(details.ids.iter().map(|(issuer, id)| format!("{} {id}", issuer.id_name())))
    .chain(details.club.clone())
    .chain(details.ratings.iter().map(|it| format!("{} {} {}", it.list, it.speed, it.rating)))
    .collect();
    let history = lists.history(pool, person);
    let games: usize = history.iter().map(|(_, line)| line.change.games).sum();
    report.push(Block::Lead(
        match lists
            .listing(pool, person, lists.live_day(pool, today))
            .and_then(|line| line.change.new)
        {
            Some(rating) => format!(
                "{} has a {noun} of {rating}, after {} in this rating list.",
                forename_first(&details.name),
                counted(games, "game")
            ),
            None => format!("{} has no {noun}.", forename_first(&details.name)),
        },
    ));

    let table = lists_table(&details.key, noun, &history, lists.official_steps(pool, person));
    report.blocks.extend(chart(lists, pool, &history).map(Block::from));
    report.csv = Some(table.clone());
    report.push_filled([table]);
    report.blocks.extend(scheme.disclaimer().map(Block::Note));
    report.blocks.extend(events_table(lists, person).map(Block::from));
    report
}

fn lists_table(
    key: &str,
    noun: &str,
    history: &[(Date, ListLine)],
    mut official: Vec<OfficialStep>,
) -> Table {
    let columns = vec![
        Column::new("list", "List to", Role::Name),
        Column::new("old", "Old", Role::Number).minor(),
        Column::new("rating", capitalised(noun), Role::Total),
        Column::new("change", "Change", Role::Number),
        Column::new("counted", "Games", Role::Number),
        Column::new("score", "Score", Role::Number).minor(),
        Column::new("performance", "Perf.", Role::Number)
            .meaning("Performance, against rated opponents only")
            .minor(),
    ];
    let mut table = Table::new("lists", "List by list, with any corrections", columns);
    for (list, ListLine { change, status, .. }) in history.iter().rev() {
        while let Some(step) = official.pop_if(|step| step.month.first_day() > *list) {
            table.push(official_row(&step));
        }
        let link = Link::Statement(key.to_owned(), *list);
        table.push(vec![
            short_day(*list).linked(link.clone()),
            whole(change.old),
            marked(change.new, *status).linked(link),
            signed(whole(change.gain())),
            Cell::integer(change.games),
            change.score.into(),
            performance_cell(change.performance, change.performance_games),
        ]);
    }
    official.iter().rev().for_each(|step| table.push(official_row(step)));
    note_few_games(&mut table);
    table.footnotes.extend(key_to(
        &history.iter().map(|(_, line)| line.status).collect::<Vec<RatingStatus>>(),
    ));
    table
}

fn official_row(&OfficialStep { month, own, official }: &OfficialStep) -> Vec<Cell> {
    let mut cells = vec![
        short_day(month.first_day()).shown_as(format!("Official list of {month}")),
        whole(own),
        whole(official),
        signed(whole(official.zip(own).map(|(official, own)| official - own))),
    ];
    cells.resize(7, Cell::default());
    cells
}

/// Only the lists on the latest scale, which alone can share an axis.
fn chart(lists: &Lists, pool: PoolNo, history: &[(Date, ListLine)]) -> Option<Chart> {
    let scheme = lists.heading(pool, history.last()?.0).scheme;
    let on_scale = history
        .iter()
        .rev()
        .take_while(|listed| lists.heading(pool, listed.0).scheme.scale() == scheme.scale());
    let history = &history[history.len() - on_scale.count()..];
    let point = |day: Date, rating: i32| {
        let months = f64::from(day.year()) * 12.0
            + f64::from(day.month() - 1)
            + f64::from(day.day() - 1) / 31.0;
        Point { x: months, y: rating.into(), interval: None }
    };
    let (first_list, first) = history.first()?;
    let start = lists.heading(pool, *first_list).first_day.zip(first.change.old);
    let later = history.iter().filter_map(|(list, line)| Some((*list, line.change.new?)));
    let figures: Vec<(Date, i32)> = start.into_iter().chain(later).collect();
    let points: Vec<Point> = figures.iter().map(|&(day, rating)| point(day, rating)).collect();
    let drawing = Lines {
        x: Axis { months: true, ..Axis::titled("") },
        y: Axis::counting(""),
        series: vec![Series {
            name: capitalised(scheme.noun()).to_owned(),
            mark: SeriesMark::FIRST,
            points,
        }],
        guide: None,
    };
    let columns = vec![
        Column::new("day", "Day", Role::Name),
        Column::new("rating", capitalised(scheme.noun()), Role::Total),
    ];
    let mut numbers = Table::new("history", "", columns);
    figures
        .iter()
        .for_each(|&(day, rating)| numbers.push(vec![short_day(day), whole(Some(rating))]));
    (drawing.series[0].points.len() > 2).then(|| Chart::new("History", &drawing, numbers))
}

fn events_table(lists: &Lists, person: usize) -> Option<Table> {
    let columns = vec![
        Column::new("date", "Date", Role::Text).minor(),
        Column::new("event", "Event", Role::Name),
        Column::for_data("event_id"),
        Column::new("entered_as", "Entered as", Role::Text),
        Column::new("points", "Score", Role::Number),
    ];
    let details = &lists.people().all()[person];
    let mut table = Table::new("events", "Events", columns);
    for appearance in details.appearances.iter().rev() {
        let filed = &lists.book().events()[appearance.event];
        let name = &filed.event.players()[appearance.player].name;
        table.push(vec![
            short_day(filed.days().0),
            event_cell(lists, appearance.event),
            filed.id.as_str().into(),
            Cell::from(name.as_str()).shown_as(if *name == details.name { "" } else { name }),
            filed.event.cards()[appearance.player].score().into(),
        ]);
    }
    (!table.rows.is_empty()).then_some(table)
}
