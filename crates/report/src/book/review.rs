use std::{cmp::Reverse, collections::BTreeSet};

use wallchart_core::{
    book::{GamesTwice, ListChecks, ListLine, Lists, game_text},
    event::Date,
    people::forename_first,
    sorting::CompactSort,
};

use super::{list::marked, list_name, name_cell, people::doubts_table, titled};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    heading::{day, short_day},
    rating::{signed, whole, with_minus},
    words::{at_most, counted},
};

const MOVERS: usize = 10;
/// Of a long row of names, so many are given.
const NAMED: usize = 12;

/// What to look at before a list is published, with whatever needs an answer first.
pub fn review(lists: &Lists, review: &ListChecks, today: Date) -> Report {
    let list = &review.list;
    let mut report = titled(lists, [list_name(lists, list), "Checks".to_owned()]);
    let findings = findings(lists, review, today);
    report.push(Block::Lead(match findings.len() {
        0 => {
            "Nothing needs an answer. Check the biggest rating changes and the average.".to_owned()
        }
        count => format!("{} to look at before this list is published.", counted(count, "thing")),
    }));
    let data = findings.clone();
    report.blocks.extend((!findings.is_empty()).then_some(Block::List(findings)));
    report.push(beside_last_year(review));
    let tables = [
        wanting_estimates(lists, review),
        movers(lists, review),
        drift(review),
        doubts_table(lists, list.pool, &review.doubts, today),
    ];
    let mut json = serde_json::json!({ "findings": data, "games": list.games, "games_last_year": review.games_last_year });
    tables.iter().for_each(|table| json[&table.key] = table.to_json());
    report.json = Some(json);
    report.push_filled(tables);
    report
}

pub(super) fn beside_last_year(review: &ListChecks) -> Block {
    let list = &review.list;
    Block::Text(match review.games_last_year {
        Some(then) => format!(
            "The period has {}. The same period last year had {then}.",
            counted(list.games, "game")
        ),
        None => format!(
            "The period has {}. There is no earlier year to compare it with.",
            counted(list.games, "game")
        ),
    })
}

fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    at_most(NAMED, names).join("; ")
}

pub(super) fn findings(lists: &Lists, review: &ListChecks, today: Date) -> Vec<String> {
    let (list, noun) = (&review.list, review.list.scheme.noun());
    let event = |at: usize| &lists.book().events()[at];
    let with_games = |&(at, games): &(usize, usize)| {
        format!("{} ({})", event(at).title(), counted(games, "game"))
    };
    let scored = |&at: &usize| {
        let change = &list.lines[at].change;
        format!("{} ({}/{})", forename_first(change.label()), change.score, change.games)
    };
    let ahead = lists.dated_ahead(today);
    let [joined, parted] = [true, false].map(|is_one| {
        let pairs =
            lists.rematched().into_iter().filter(|it| (it.people[0] == it.people[1]) == is_one);
        Vec::from_iter(pairs.map(|pair| pair.names.join(" and ")))
    });
    let mut findings: Vec<String> = [
        (ahead.len(), format!("Results are dated after today in: {}.", some_of(ahead.iter().map(|&at| event(at).title())))),
        (review.doubts.len(), format!("{} of names may be the same person. Decide for each whether it is.", counted(review.doubts.len(), "pair"))),
        (joined.len(), format!("These are now treated as one person, though an earlier version of Wallchart treated \
             them as two: {}. If that is wrong, split them.", joined.join("; "))),
        (parted.len(), format!("These are now treated as two people, though an earlier version of Wallchart treated \
             them as one: {}. If that is wrong, say that they are the same.", parted.join("; "))),
        (
            review.not_in_yet.len(),
            format!(
                "These events were held at this time last year, and have not been added yet: {}.",
                some_of(review.not_in_yet.iter().map(|&at| format!("{} ({})", event(at).title(), day(event(at).days().0))))
            ),
        ),
        (review.unfinished.len(), format!("These events have games without a result, or in doubt: {}.", some_of(review.unfinished.iter().map(with_games)))),
        (
            review.too_early.len(),
            format!("These events have games from before the starting list, which are left out: {}.", some_of(review.too_early.iter().map(with_games))),
        ),
        (
            review.unbounded.len(),
            format!(
                "These newcomers won or lost every game, which shows only that they are stronger \
                 or weaker than their opponents. An estimated rating would help: {}.",
                some_of(review.unbounded.iter().map(scored))
            ),
        ),
    ]
    .into_iter()
    .filter(|&(count, _)| count > 0)
    .map(|(_, text)| text)
    .collect();
    let twice = review.twice.iter().take(NAMED).map(|GamesTwice { events, games }| {
        let [first, second] = events.map(event);
        format!(
            "{} may be counted twice, because {} ({}) and {} ({}) have the same players, date \
             and result: {}.",
            counted(games.len(), "game"),
            first.title(),
            first.id,
            second.title(),
            second.id,
            some_of(games.iter().map(|&game| game_text(&first.event, game)))
        )
    });
    let more = review.twice.len().checked_sub(NAMED + 1);
    let more = more
        .map(|more| format!("The same is true of {} of events.", counted(more + 1, "more pair")));
    findings.splice(..0, twice.chain(more));
    findings.extend(review.unlinked.iter().take(NAMED).map(|group| {
        format!(
            "These {} players have played only one another, so their level cannot be compared \
             with the rest of the list. Give each an estimated {noun}: {}.",
            group.len(),
            some_of(
                group.iter().map(|&person| forename_first(lists.people().all()[person].label()))
            )
        )
    }));
    let more = review.unlinked.len().saturating_sub(NAMED);
    findings.extend(
        (more > 0).then(|| format!("The same is true of {}.", counted(more, "more group"))),
    );
    findings
}

pub(super) fn wanting_estimates(lists: &Lists, review: &ListChecks) -> Table {
    let columns =
        vec![Column::new("name", "Name", Role::Name), Column::new("reason", "Why", Role::Text)];
    let mut table = Table::new("estimates", "Could do with an estimate", columns);
    let unlinked: BTreeSet<usize> = review.unlinked.iter().flatten().copied().collect();
    for (number, group) in (1..).zip(&review.unlinked) {
        for &person in group {
            table.push(vec![
                name_cell(lists, person),
                format!("has played only within group {number}").into(),
            ]);
        }
    }
    let unbounded = review.unbounded.iter().map(|&at| &review.list.lines[at]);
    for ListLine { person, change, .. } in unbounded.filter(|line| !unlinked.contains(&line.person))
    {
        table.push(vec![
            name_cell(lists, *person),
            format!("scored {}/{}", change.score, change.games).into(),
        ]);
    }
    table
}

pub(super) fn movers(lists: &Lists, review: &ListChecks) -> Table {
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        Column::new("old", "Old", Role::Number),
        Column::new("new", "New", Role::Total),
        Column::new("change", "Change", Role::Number),
        Column::new("counted", "Games", Role::Number),
        Column::new("score", "Score", Role::Number).minor(),
    ];
    let mut lines: Vec<&ListLine> = review
        .list
        .lines
        .iter()
        .filter(|line| line.change.gain().is_some_and(|gain| gain != 0))
        .collect();
    lines.compact_sort_by_key(|line| Reverse(line.change.gain().map(i32::abs)));
    let mut table = Table::new("movers", "The biggest changes", columns);
    for ListLine { person, change, status, .. } in lines.into_iter().take(MOVERS) {
        let link = Link::Statement(lists.people().all()[*person].key.clone(), review.list.day);

        table.push(vec![
            name_cell(lists, *person),
            whole(change.old),
            marked(change.new, *status).linked(link.clone()),
            signed(whole(change.gain())).linked(link),
            Cell::integer(change.games),
            change.score.into(),
        ]);
    }
    table
}

pub(super) fn drift(review: &ListChecks) -> Table {
    let columns = vec![
        Column::new("list", "List to", Role::Name),
        Column::new("games", "Games", Role::Number).minor(),
        Column::new("rated", "Players", Role::Number),
        Column::new("mean", "Average", Role::Total),
        Column::new("mean_change", "Average change", Role::Number),
    ];
    let mut table = Table::new("drift", "How the average has moved", columns);
    let tenths =
        |figure: Option<f64>| with_minus(figure.map(|figure| Cell::rounded(figure, 1)).into());
    for drift in review.drift.iter().rev() {
        table.push(vec![
            short_day(drift.day).linked(Link::List(drift.day)),
            Cell::integer(drift.games),
            Cell::integer(drift.rated),
            tenths(drift.mean),
            signed(tenths(drift.mean_change)),
        ]);
    }
    table.footnotes.push(
        "The average also moves as people join and leave. The average change covers only those \
         who played and were on the previous list. If it is always positive the ratings are \
         inflating, and if it is always negative they are deflating."
            .to_owned(),
    );
    table
}
