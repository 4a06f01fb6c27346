use std::cmp::Reverse;

use serde_json::json;
use wallchart_core::{
    people::forename_first,
    rating::{RatingChange, Ratings},
    sorting::CompactSort,
};

use super::{
    UNOFFICIAL, figure, finish, note_few_games, occasion, performance_cell, signed, subject, whole,
    with_minus,
};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Value,
    players::labelled,
    render::csv,
    words::{counted, listed},
};

/// Everybody's old and new rating, the highest first. Those who did not play come last.
pub fn rating_list(ratings: &Ratings) -> Report {
    let mut report = match ratings.events() {
        [event] => Report::about(event, &subject(ratings)),
        _ => Report { subtitle: vec![occasion(ratings)], ..Report::new(subject(ratings)) },
    };
    let changes = in_order(ratings);
    report.push(Block::Lead(lead(ratings, &changes)));

    let mut table = Table::new("ratings", "", columns(ratings));
    let with_labels = has_namesakes(ratings);
    changes.iter().for_each(|change| table.push(row(change, with_labels)));
    if changes.iter().any(|change| change.games != change.played) {
        table.footnotes.push(
            "Games and Score cover only the games that count. A player's statement says why any \
             other was left out."
                .to_owned(),
        );
    }
    note_few_games(&mut table);
    let data = json!({ "title": report.title.trim_end_matches(UNOFFICIAL) });
    report.push(table);
    report.blocks.extend(biggest_gain(&changes).map(Block::Text));
    Report { json_has_tables: true, ..finish(report, ratings, data) }
}

/// What [`rating_list`] gives as CSV. A row at a time takes far less memory for a federation's list.
pub fn rating_csv(ratings: &Ratings) -> Vec<u8> {
    let with_labels = has_namesakes(ratings);
    csv::write(
        &Table::new("ratings", "", columns(ratings)),
        in_order(ratings).into_iter().map(|change| values(change, with_labels)),
    )
}

fn in_order<'a>(ratings: &'a Ratings) -> Vec<&'a RatingChange> {
    let key = |change: &'a RatingChange| {
        (change.played == 0, Reverse((change.new, change.performance)), change.name.as_str())
    };
    let mut keyed = Vec::from_iter(ratings.changes().iter().map(|change| (key(change), change)));
    keyed.compact_sort_by_key(|pair| pair.0);
    keyed.into_iter().map(|pair| pair.1).collect()
}

fn columns(ratings: &Ratings) -> Vec<Column> {
    let noun = ratings.scheme().noun();
    let number = |key: &str, heading: &str| Column::new(key, heading, Role::Number);
    let mut columns = vec![
        Column::new("name", "Name", Role::Name),
        number("old", "Old").meaning(format!("The {noun} before")),
        Column::new("new", "New", Role::Total).meaning(format!("The {noun} after")),
        number("change", "Change"),
        number("games", "Games").meaning("Games that count").minor(),
        number("score", "Score").meaning("Score in the games that count").minor(),
        number("performance", "Perf.").meaning("Performance"),
    ];
    let extras = ratings.scheme().extras().iter();
    columns
        .extend(extras.map(|extra| number(extra.key, extra.label).meaning(extra.meaning).minor()));
    columns.extend([
        Column::new("category", "Category", Role::Text).minor(),
        Column::new("title", "Title", Role::Text).minor(),
        Column::new("remark", "Remark", Role::Text).minor(),
        Column::for_data("played"),
        Column::for_data("id"),
    ]);
    columns.extend(has_namesakes(ratings).then(|| Column::for_data("label")));
    columns
}

fn has_namesakes(ratings: &Ratings) -> bool {
    ratings.changes().iter().any(|change| change.label.is_some())
}

/// As data files hold them.
fn values(change: &RatingChange, with_label: bool) -> Vec<Value> {
    let number = |number: i64| Value::Number { scaled: number, places: 0 };
    let plain = |figure: Option<i32>| figure.map_or(Value::Empty, |figure| number(figure.into()));
    let text = |text: Option<&str>| text.map_or(Value::Empty, |text| Cell::from(text).value);
    let mut values = Vec::with_capacity(13 + change.extras.len());
    values.extend([text(Some(&change.name)), plain(change.old), plain(change.new)]);
    values.extend([plain(change.gain()), number(change.games as i64)]);
    values
        .extend([Value::shortest(change.score.hundredths().into(), 2), plain(change.performance)]);
    values.extend(change.extras.iter().map(|&extra| figure(extra).value));
    values.extend([text(change.category), text(change.title), text(change.remark)]);
    values.extend([number(change.played as i64), text(change.id.as_deref())]);
    values.extend(with_label.then(|| text(Some(change.label()))));
    values
}

/// The same values, the first of them as people see them.
fn row(change: &RatingChange, with_label: bool) -> Vec<Cell> {
    let linked = |cell: Cell, link: fn(_) -> Link| match change.no {
        Some(no) if !cell.text().is_empty() => cell.linked(link(no)),
        _ => cell,
    };
    let games = match change.games == change.played {
        true => Cell::integer(change.games),
        false => {
            Cell::integer(change.games).shown_as(format!("{} of {}", change.games, change.played))
        }
    };
    let shown = [
        linked(labelled(&change.name, change.label()), Link::Player),
        whole(change.old),
        linked(whole(change.new), Link::Rating),
        linked(signed(whole(change.gain())), Link::Rating),
        linked(games, Link::Rating),
        if change.games == 0 { Cell::from(change.score).shown_as("") } else { change.score.into() },
        linked(performance_cell(change.performance, change.performance_games), Link::Rating),
    ];
    let rest = values(change, with_label).split_off(shown.len());
    shown.into_iter().chain(rest.into_iter().map(|value| with_minus(value.into()))).collect()
}

fn lead(ratings: &Ratings, changes: &[&RatingChange]) -> String {
    let noun = ratings.scheme().noun();
    let active: Vec<&RatingChange> =
        changes.iter().copied().filter(|change| change.played > 0).collect();
    if active.is_empty() {
        return format!("No game has been played yet, so no {noun} changes.");
    }
    if active.iter().all(|change| change.old.is_none() && change.new.is_none()) {
        return format!(
            "Nobody here has a {noun}, and the {} system needs opponents who have one, so no \
             {noun}s can be worked out. Add a player list with {noun}s or estimates, or choose \
             the Elo or Glicko-2 system, in which everybody can start level.",
            ratings.scheme().title()
        );
    }
    let count =
        |test: fn(&RatingChange) -> bool| active.iter().filter(|change| test(change)).count();
    let moved = count(|change| change.gain().is_some_and(|gain| gain != 0));
    let first = count(|change| change.old.is_none() && change.new.is_some());
    let none = count(|change| change.new.is_none());
    let verb = |count: usize, one: &str, many: &str| {
        format!("{count} {}", if count == 1 { one } else { many })
    };
    let parts = [
        (moved > 0).then(|| format!("{} a new {noun}", verb(moved, "has", "have"))),
        (first > 0).then(|| format!("{} a first {noun}", verb(first, "gets", "get"))),
        (none > 0).then(|| format!("{} without one", verb(none, "ends", "end"))),
    ];
    if parts.iter().all(Option::is_none) {
        return format!("No {noun} changes.");
    }
    format!("Of {}, {}.", counted(active.len(), "player"), listed(parts.into_iter().flatten()))
}

fn biggest_gain(changes: &[&RatingChange]) -> Option<String> {
    let active = || changes.iter().filter(|change| change.played > 0);
    let most = active().filter_map(|change| change.gain()).max().filter(|&most| most > 0)?;
    let risers = active().filter(|change| change.gain() == Some(most));
    let risers = Vec::from_iter(risers.map(|change| forename_first(change.label())));
    (risers.len() <= 3).then(|| format!("The biggest gain is {most}, by {}.", listed(risers)))
}

#[cfg(test)]
mod tests {
    use wallchart_core::{
        event::Date,
        fairness::{Settings, Study},
        rating::Options,
    };

    use super::*;
    use crate::{Medium, rating::FEW_GAMES, render};

    #[test]
    fn a_performance_from_few_games_is_marked_for_people_only() {
        let shown = |rounds: &str, medium| {
            let mut settings = Settings::default();
            settings.set("field", "even:players=12").unwrap();
            settings.set("rounds", rounds).unwrap();
            let study = Study::made_to_order(settings).unwrap();
            let events = study.replay(&"dutch".parse().unwrap(), 1).unwrap();
            let options = Options {
                scheme: "elo".parse().ok(),
                ..Options::new(Date::new(2026, 12, 1).unwrap())
            };
            let report = rating_list(&Ratings::new(&events, &options).unwrap());
            String::from_utf8(render(&report, medium).unwrap()).unwrap()
        };
        let few = shown("3", Medium::Text);
        assert!(few.contains(FEW_GAMES) && few.matches('?').count() == 13, "{few}");
        assert!(!shown("3", Medium::Csv).contains('?'));
        assert!(!shown("4", Medium::Text).contains('?'));
    }

    #[test]
    fn games_against_the_unrated_do_not_make_a_performance_sure() {
        let mut settings = Settings::default();
        settings.set("field", "even:players=6").unwrap();
        settings.set("rounds", "5").unwrap();
        let study = Study::made_to_order(settings).unwrap();
        let mut draft = study.replay(&"round-robin".parse().unwrap(), 1).unwrap()[0].to_draft();
        draft.players[4..].iter_mut().for_each(|player| player.rating = None);
        let events = [draft.validate().unwrap()];
        for scheme in ["elo", "ecf", "glicko2", "uschess", "fide"] {
            let today = Date::new(2026, 12, 1).unwrap();
            let options = Options { scheme: scheme.parse().ok(), ..Options::new(today) };
            let report = rating_list(&Ratings::new(&events, &options).unwrap());
            let rows = &report.tables().next().unwrap().rows;
            // The four who are rated met three such players, and the other two met four.
            let marked = rows.iter().filter(|row| row.cells[6].text().ends_with('?'));
            assert_eq!(marked.count(), 4, "{scheme}");
        }
    }
}
