//! Each team's chances in the rest of the season.

use wallchart_core::teams::{Chance, Chances, TeamTable};

use super::{name, name_cell};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    players::rank_cell,
    words::{capitalised, grouped},
};

/// The teams in the order of the table, with their chances and the margins of those.
pub fn chances(table: &TeamTable<'_>, chances: &Chances) -> Report {
    let mut report = Report::about(table.event(), "Chances");
    let favourite =
        chances.teams.iter().enumerate().max_by(|a, b| a.1.title.share.total_cmp(&b.1.title.share));
    report.blocks.extend(favourite.map(|(team, it)| {
        Block::Lead(match it.title.is_certain {
            true => format!("{} cannot be caught.", name(table, team)),
            false => format!(
                "{} has the best chance of the title: {}.",
                name(table, team),
                words(it.title)
            ),
        })
    }));
    let noun = capitalised(table.primary().noun()) + "s";
    let mut columns = vec![
        Column::new("rank", "Place", Role::Place),
        Column::new("name", "Team", Role::Name),
        Column::new("points", "Points", Role::Number).meaning(format!("{noun} so far")).minor(),
        Column::new("expected_points", "At the end", Role::Number)
            .meaning(format!("{noun} at the end, on average"))
            .minor(),
    ];
    for (key, heading) in [("title", "Title"), ("promotion", "Up"), ("relegation", "Down")] {
        columns.push(
            Column::new(key, heading, Role::Number)
                .meaning(format!("Chance of {}", if key == "title" { "the title" } else { key })),
        );
        columns.push(Column::for_data(format!("{key}_margin")));
    }
    let mut rows = Table::new("chances", "", columns);
    for place in table.places() {
        let (team, it) = (place.player, &chances.teams[place.player]);
        let mut cells = vec![
            rank_cell(place),
            name_cell(table, team),
            table.score(team, table.primary()).into(),
            Cell::rounded(it.expected_score, 1),
        ];
        for chance in [Some(it.title), it.promotion, it.relegation] {
            cells.push(chance.map(cell).into());
            cells.push(chance.map(|it| Cell::rounded(100.0 * it.margin, 1)).into());
        }
        rows.push(cells);
    }
    rows.footnotes = vec![
        format!(
            "The remaining matches were simulated {} times, board by board, and each final table \
             was ranked by the league's own rules.",
            grouped(chances.simulations as usize)
        ),
        "A team's strength comes from the ratings of its usual line-up and from its results so \
         far. Future defaults and penalties are not allowed for."
            .to_owned(),
        "± is the simulation's margin of error. A dash means that it can no longer happen."
            .to_owned(),
    ];
    report.push(rows);
    report
}

fn words(chance: Chance) -> String {
    match 100.0 * chance.share {
        percent if chance.is_certain => if percent > 50.0 { "certain" } else { "–" }.to_owned(),
        ..1.0 => "<1%".to_owned(),
        percent if percent > 99.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%\u{a0}±\u{a0}{:.0}", (100.0 * chance.margin).ceil()),
    }
}

fn cell(chance: Chance) -> Cell {
    let cell = Cell::rounded(100.0 * chance.share, 1).shown_as(words(chance));
    cell.toned((chance.share < 0.01).then_some(Tone::Muted))
}
