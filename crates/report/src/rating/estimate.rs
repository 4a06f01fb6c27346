//! The calculator: one player's new rating, under one scheme or all.

use serde_json::json;
use wallchart_core::{
    event::{Points, Scale},
    rating::{Conversion, RatingError, RatingEstimate, Scheme, Scorecard},
};

use super::{Names, note_few_games, performance_cell, push_workings, signed, whole};
use crate::{Block, Cell, Column, Report, Role, Table, heading::day, words::counted};

/// What the games do to the rating under a scheme, with the working; or with none, under each.
///
/// # Errors
/// If a figure is one that no rating could come from.
pub fn rating_estimate(card: &Scorecard, scheme: Option<&Scheme>) -> Result<Report, RatingError> {
    let mut report = Report::new("Rating calculator");
    report.subtitle.push(format!("An unofficial estimate, by the rules of {}", day(card.day)));
    match scheme {
        _ if card.games.is_empty() => {}
        Some(scheme) => in_full(&card.under(scheme)?, &mut report),
        None => {
            let estimates =
                card.schemes().map(|scheme| card.under(&scheme)).collect::<Result<Vec<_>, _>>()?;
            side_by_side(card, &estimates, &mut report);
        }
    }
    report.blocks.extend(
        conversions(card).filter(|_| scheme.is_none() || card.games.is_empty()).map(Block::from),
    );
    Ok(report)
}

fn in_full(estimate: &RatingEstimate, report: &mut Report) {
    let RatingEstimate { scheme, change, workings, rules, notes, .. } = estimate;
    let what = format!("{} {}", scheme.title(), scheme.noun());
    let outcome = match (change.old, change.new) {
        (Some(old), Some(new)) if old == new => format!("Your {what} stays at {new}."),
        (Some(old), Some(new)) => {
            format!(
                "Your new {what} is {new}, {} {}.",
                if new > old { "up" } else { "down" },
                new.abs_diff(old)
            )
        }
        (None, Some(new)) => format!("Your first {what} is {new}."),
        (_, None) => format!("You have no {what}: {}.", change.remark.unwrap_or("no game counts")),
    };
    let performance = change.performance.map(|figure| format!(" Your performance is {figure}."));
    report.push(Block::Lead(outcome + &performance.unwrap_or_default()));
    let names =
        Names { event: &|_| String::new(), opponent: &|number| format!("No. {number}").into() };
    let mut data = push_workings(report, change, workings, &names);
    data["performance"] = json!(change.performance);
    report.json = Some(data);
    report
        .push(Block::Facts(rules.iter().map(|rule| ("Rules".to_owned(), rule.clone())).collect()));
    report.blocks.extend(notes.iter().cloned().map(Block::Note));
}

fn side_by_side(card: &Scorecard, estimates: &[RatingEstimate], report: &mut Report) {
    let score: Points =
        card.games.iter().map(|game| Points::HALF * game.1.half_points().into()).sum();
    let mean = card.average().unwrap_or_default();
    report.push(Block::Lead(format!(
        "You scored {score} from {}, against an average of {mean}.",
        counted(card.games.len(), "game")
    )));
    let columns = vec![
        Column::new("system", "System", Role::Name),
        Column::new("old", "Old", Role::Number).minor(),
        Column::new("new", "New", Role::Total),
        Column::new("change", "Change", Role::Number),
        Column::new("performance", "Perf.", Role::Number).meaning("Performance"),
        Column::new("remark", "Remark", Role::Text).minor(),
    ];
    let mut table = Table::new("systems", "", columns);
    for RatingEstimate { scheme, change, notes, .. } in estimates {
        table.push(vec![
            Cell::from(scheme.to_string()).shown_as(scheme.title()),
            whole(change.old),
            whole(change.new),
            signed(whole(change.gain())),
            performance_cell(change.performance, change.performance_games),
            change.remark.into(),
        ]);
        let is_shared = |note: &&String| {
            estimates.iter().filter(|estimate| estimate.notes.contains(note)).count() > 1
        };
        for note in notes {
            let who =
                if is_shared(&note) { String::new() } else { format!("{}: ", scheme.title()) };
            let footnote = who + note;
            table.footnotes.extend((!table.footnotes.contains(&footnote)).then_some(footnote));
        }
    }
    note_few_games(&mut table);
    report.push(table);
}

fn conversions(card: &Scorecard) -> Option<Table> {
    let rating = card.player.rating?;
    let columns = vec![
        Column::new("conversion", "Conversion", Role::Name),
        Column::new("sum", "Calculation", Role::Text).minor(),
        Column::new("rating", "Result", Role::Total),
    ];
    let mut table = Table::new("conversions", format!("{rating} on other scales"), columns);
    for conversion in
        Conversion::all().filter(|conversion| conversion.scales()[0] == Scale::infer([rating]))
    {
        let converted = conversion.apply(rating.0.into(), card.day);
        let name = Cell::from(conversion.to_string()).shown_as(conversion.title());
        table.push(vec![name, converted.sum.into(), whole(Some(converted.rating))]);
    }
    Some(table)
}
