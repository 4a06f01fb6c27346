//! Ratings between lists.

use serde_json::json;
use wallchart_core::{
    book::{Lists, LiveRating, PoolNo, PublishedList},
    event::Date,
    people::forename_first,
    sorting::CompactSort,
    standings::Category,
};

use super::{name_cell, person::statement, subject, titled};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    heading::day,
    rating::{marked_unofficial, signed, whole},
    words::counted,
};

const NOT_PUBLISHED: &str = "A live figure is not yet published. It can change before the next list, \
                             as results come in or are corrected.";

/// Of so many of the latest lists, the calculation is given in full. The others have a link.
const CALCULATIONS: usize = 3;

fn list_in_words(list: PublishedList) -> String {
    match list {
        PublishedList::Starting => "the starting list".to_owned(),
        PublishedList::Frozen(to) => format!("the list to {}", day(to)),
        PublishedList::Official(month) => format!("the official list of {month}"),
    }
}

fn gain(old: Option<i32>, new: Option<i32>) -> Cell {
    signed(whole(new.zip(old).map(|(new, old)| new - old)))
}

/// One person's live figure in a sentence, and each step to it from the published one. It tells
/// nothing that the lists do not.
pub fn live_summary(lists: &Lists, pool: PoolNo, live: &LiveRating) -> Vec<Block> {
    let person = &lists.people().all()[live.person];
    let (name, list) = (forename_first(&person.name), list_in_words(live.list));
    let latest = live.steps.last().map(|step| step.day).or(lists.days(pool).pop());
    let noun = latest.map_or("rating", |day| lists.heading(pool, day).scheme.noun());
    let had = match live.published {
        Some(figure) => format!("{name} has {figure} on {list}"),
        None => format!("{name} has no {noun} on {list}"),
    };
    if !live.has_moved_on() {
        return vec![Block::Lead(format!("{had}, and nothing has changed since."))];
    }
    let why = match live.games() {
        0 => "With later changes".to_owned(),
        games => format!("After {} since then", counted(games, "game")),
    };
    let lead = match live.now() {
        Some(now) => format!("{had}. {why}, the live {noun} is {now}."),
        None => format!("{had}, and has no live {noun} yet."),
    };
    vec![
        Block::Lead(lead),
        steps(live, &person.key, noun).into(),
        Block::Note(NOT_PUBLISHED.to_owned()),
    ]
}

fn steps(live: &LiveRating, key: &str, noun: &str) -> Table {
    let columns = vec![
        Column::new("step", "Step", Role::Name),
        Column::new("figure", super::list::capitalised(noun), Role::Total),
        Column::new("change", "Change", Role::Number),
        Column::new("counted", "Games", Role::Number),
        Column::new("score", "Score", Role::Number).minor(),
    ];
    let mut table = Table::new("live", "", columns);
    let plain = |words: String, old: Option<i32>, new: Option<i32>| {
        vec![words.into(), whole(new), gain(old, new), Cell::default(), Cell::default()]
    };
    table.push(plain(format!("On {}", list_in_words(live.list)), None, live.published));
    if live.revised != live.published {
        table.push(plain("Late results and corrections".to_owned(), live.published, live.revised));
    }
    let mut figure = live.revised;
    for step in &live.steps {
        if step.played == 0 {
            let words = format!("Change without a game, on {}", day(step.day));
            table.rows.extend((step.new != figure).then(|| plain(words, figure, step.new).into()));
        } else {
            if step.old != figure {
                table.push(plain("Starting figure".to_owned(), figure, step.old));
            }
            let link = Link::Statement(key.to_owned(), step.day);
            table.push(vec![
                Cell::from(format!("Games for the list to {}", day(step.day))).linked(link.clone()),
                whole(step.new).linked(link),
                gain(step.old, step.new),
                Cell::integer(step.games),
                step.score.into(),
            ]);
        }
        figure = step.new;
    }
    table
}

/// The same, with the calculation of the games since.
pub fn live_rating(lists: &Lists, pool: PoolNo, person: usize, today: Date) -> Report {
    let (live, scheme) =
        (lists.live_rating(pool, person, today), lists.heading(pool, today).scheme);
    let mut report = Report::new(lists.people().all()[person].label());
    let title = marked_unofficial(scheme, format!("Live {}", scheme.noun()));
    report.subtitle = vec![lists.book().name().to_owned(), title];
    report.blocks = live_summary(lists, pool, &live);
    let mut data = json!({ "name": report.title, "published": live.published, "live": live.now(), "games": live.games() });
    let played = Vec::from_iter(live.steps.iter().filter(|step| step.played > 0));
    let mut statements = Vec::new();
    for step in &played[played.len().saturating_sub(CALCULATIONS)..] {
        let Some(stated) = lists.statement(pool, person, step.day) else { continue };
        let Report { blocks, json, .. } = statement(lists, pool, &stated);
        report.push(Block::Fold(format!("The calculation for the list to {}", day(step.day))));
        let is_calculation =
            |block: &Block| matches!(block, Block::Table(table) if table.key != "performance");
        report.blocks.extend(blocks.into_iter().filter(is_calculation));
        statements.extend(json);
    }
    data["statements"] = statements.into();
    report.json = Some(data);
    report
}

/// Everybody's live figure beside the published one.
pub fn live_list(lists: &Lists, pool: PoolNo, only: Option<&Category>, today: Date) -> Report {
    let last_day = lists.live_day(pool, today);
    let scheme = lists.heading(pool, last_day).scheme;
    let subject = marked_unofficial(
        scheme,
        format!("Live {}", subject(lists, pool, scheme.noun()).to_lowercase()),
    );
    let mut report = titled(
        lists,
        [subject, "Not yet published".to_owned()].into_iter().chain(only.map(Category::name)),
    );
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        Column::new("club", "Club", Role::Text).minor(),
        Column::new("published", "Published", Role::Number),
        Column::new("live", "Live", Role::Total),
        Column::new("change", "Change", Role::Number),
        Column::new("counted", "Games", Role::Number)
            .meaning("Games that count, since the published figure")
            .minor(),
    ];
    let mut table = Table::new("live", "", columns);
    let mut all = lists.live_ratings(pool, today);
    let is_in = |category, person| {
        lists
            .listing(pool, person, last_day)
            .is_some_and(|line| lists.is_in(category, &line, last_day))
    };
    all.retain(|live| only.is_none_or(|category| is_in(category, live.person)));
    for live in &all {
        let person = &lists.people().all()[live.person];
        let if_moved = |cell: Cell| if live.has_moved_on() { cell } else { cell.shown_as("") };
        table.push(vec![
            name_cell(lists, live.person),
            person.club.as_deref().into(),
            whole(live.published),
            whole(live.now()).linked(Link::Person(person.key.clone())),
            if_moved(gain(live.published, live.now())),
            if_moved(Cell::integer(live.games())),
        ]);
    }
    let mut sources = Vec::from_iter(all.iter().map(|live| list_in_words(live.list)));
    sources.compact_sort_unstable();
    sources.dedup();
    let moved = all.iter().filter(|live| live.has_moved_on()).count();
    report.push(Block::Lead(match (&sources[..], moved) {
        ([], _) => "Nobody is on this list yet.".to_owned(),
        (_, 0) => format!("Nothing has changed since {}.", sources.join(" or ")),
        _ => format!(
            "There are new games or figures for {} since {}.",
            counted(moved, "player"),
            sources.join(" or ")
        ),
    }));
    report.push(table);
    report.push(Block::Note(NOT_PUBLISHED.to_owned()));
    report.blocks.extend(scheme.disclaimer().map(Block::Note));
    report
}
