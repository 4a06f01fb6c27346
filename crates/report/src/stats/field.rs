//! Who took part.

use wallchart_core::{
    event::Event,
    stats::{GroupScore, Statistics},
};

use super::{percent, surplus};
use crate::{
    Cell, Chart, Column, Role, Table,
    chart::{Axis, Histogram},
    players::rating_word,
    words::counted,
};

pub(super) fn in_words(event: &Event, stats: &Statistics) -> Option<String> {
    let (field, word) = (stats.field.as_ref()?, rating_word(event).to_lowercase());
    let without = match event.players().len() - field.ratings.len() {
        0 => String::new(),
        count => format!(" That leaves out {} without one.", counted(count, "player")),
    };
    Some(format!(
        "The {word}s run from {} to {}, with a mean of {} and a median of {}.{without}",
        field.ratings.first()?,
        field.ratings.last()?,
        field.mean.round(),
        field.median
    ))
}

pub(super) fn ratings(event: &Event, stats: &Statistics) -> Option<Chart> {
    let (field, word) = (stats.field.as_ref()?, rating_word(event));
    let columns = vec![
        Column::new("ratings", word, Role::Name),
        Column::new("players", "Players", Role::Number),
    ];
    let mut table = Table::new("field", "", columns);
    for &(from, count) in &field.classes {
        table.push(vec![format!("{from}–{}", from + field.step - 1).into(), Cell::integer(count)]);
    }
    let histogram = Histogram {
        x: Axis::titled(word),
        y: Axis::titled("Players"),
        step: field.step.into(),
        bars: field.classes.iter().map(|&(from, count)| (from.into(), count)).collect(),
    };
    Some(Chart::new(format!("The field’s {}s", word.to_lowercase()), &histogram, table))
}

/// With one group there is nothing to compare.
pub(super) fn groups(key: &str, heading: &str, groups: &[GroupScore]) -> Option<Table> {
    let columns = vec![
        Column::new("name", heading, Role::Name),
        Column::new("players", "Players", Role::Number),
        Column::new("games", "Games", Role::Number).minor(),
        Column::new("score", "Score", Role::Number).minor(),
        Column::new("percent", "Share", Role::Total).meaning("Share of the points"),
        Column::new("surplus", "+/−", Role::Number).meaning("Score minus expected score"),
    ];
    let mut table = Table::new(key, format!("Scores by {}", heading.to_lowercase()), columns);
    for group in groups {
        table.push(vec![
            group.name.as_str().into(),
            Cell::integer(group.players),
            Cell::integer(group.games),
            group.score.into(),
            percent(group.share()),
            surplus(group.surplus),
        ]);
    }
    table.footnotes.push("Games over the board, at 1 for a win and ½ for a draw.".to_owned());
    (groups.len() > 1).then_some(table)
}
