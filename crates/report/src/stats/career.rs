//! One person, across the events of a book.

use wallchart_core::{
    book::{Appearance, Lists},
    event::{Entry, EntryKind},
    standings::{Place, Standings, Summary},
    stats::{Career, GameRecord},
};

use super::{percent, percent_text};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    heading::short_day,
    players::labelled,
    players::{name_cell, rank_cell, rating_column, result_tone, result_words},
    rating::{note_few_games, performance_cell},
    teams,
    words::counted,
};

/// How one player did in one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventOutcome {
    place: Place,
    summary: Summary,
    score: wallchart_core::event::Points,
    is_left_out: bool,
}

impl EventOutcome {
    /// One for each of the event's players.
    pub fn all(standings: &Standings<'_>) -> Vec<Self> {
        let one = |player| Self {
            place: standings.place(player),
            summary: standings.summary(player),
            score: standings.score(player),
            is_left_out: standings.is_left_out(player),
        };
        (0..standings.places().len()).map(one).collect()
    }
}

/// A person's record: the tables `events` and `opponents`, then a table `games` for each event, the
/// latest first. Its CSV has every game.
pub fn career(
    lists: &Lists,
    person: usize,
    showing: &dyn Fn(Appearance) -> EventOutcome,
) -> Report {
    let (details, career) = (&lists.people().all()[person], Career::of(lists, person));
    let mut report = Report::new(details.label());
    let facts = [&details.club, &details.federation, &details.id];
    report.subtitle = facts.into_iter().flatten().cloned().collect();
    let record = |results: GameRecord| {
        let share = percent_text(f64::from(results.score()) / f64::from(results.games()));
        format!("{}/{} ({share})", results.score(), results.games())
    };
    let GameRecord { wins, draws, losses, .. } = career.all;
    report.push(Block::Lead(match career.all.games() {
        0 => "No game has been played yet.".to_owned(),
        games => format!(
            "Won {wins}, drew {draws} and lost {losses} of {} in {}.",
            counted(games, "game"),
            counted(details.appearances.len(), "event")
        ),
    }));
    let records =
        [("Score", career.all), ("With White", career.white), ("With Black", career.black)];
    let records = records.into_iter().filter(|(_, results)| results.games() > 0);
    report.push(Block::Facts(
        records.map(|(label, results)| (label.to_owned(), record(results))).collect(),
    ));

    let latest_first = || details.appearances.iter().rev().copied();
    let games: Vec<Table> = latest_first().map(|appearance| games(lists, appearance)).collect();
    // A team event's table has more columns, at the end.
    let widest = games.iter().rev().max_by_key(|table| table.columns.len());
    let mut all = Table::new("games", "", widest.map_or(Vec::new(), |table| table.columns.clone()));
    all.rows = games.iter().rev().flat_map(|table| table.rows.clone()).collect();
    all.rows.iter_mut().for_each(|row| row.cells.resize(all.columns.len(), Cell::default()));
    report.csv = (!all.rows.is_empty()).then_some(all);
    let events = events(lists, latest_first().map(|appearance| (appearance, showing(appearance))));
    let tables =
        [events, opponents(lists, &career)].into_iter().filter(|table| !table.rows.is_empty());
    report.blocks.extend(tables.chain(games).map(Block::from));
    report
}

fn events(lists: &Lists, showings: impl Iterator<Item = (Appearance, EventOutcome)>) -> Table {
    let columns = vec![
        Column::new("event", "Event", Role::Name),
        Column::new("date", "Date", Role::Text).minor(),
        Column::new("rank", "Place", Role::Number),
        Column::new("players", "Of", Role::Number).meaning("Players in the event").minor(),
        Column::new("points", "Points", Role::Total),
        Column::new("games", "Games", Role::Number).meaning("Games over the board").minor(),
        Column::new("performance", "Perf.", Role::Number).meaning("Performance"),
    ];
    let mut table = Table::new("events", "", columns);
    for (appearance, EventOutcome { place, summary, score, is_left_out }) in showings {
        let filed = &lists.book().events()[appearance.event];
        let is_ranked = filed.event.team_play().is_none();
        table.push(vec![
            Cell::from(filed.title()).linked(Link::Filed(filed.id.clone())),
            filed.event.start().map(short_day).into(),
            (is_ranked && !is_left_out).then(|| rank_cell(&place)).into(),
            is_ranked.then(|| Cell::integer(filed.event.players().len())).into(),
            score.into(),
            Cell::integer(summary.wins + summary.draws + summary.losses),
            performance_cell(summary.performance, summary.rated_games),
        ]);
    }
    note_few_games(&mut table);
    table
}

fn opponents(lists: &Lists, career: &Career) -> Table {
    let columns = vec![
        Column::new("opponent", "Opponent", Role::Name),
        Column::new("games", "Games", Role::Number).minor(),
        Column::new("wins", "Won", Role::Number),
        Column::new("draws", "Drew", Role::Number),
        Column::new("losses", "Lost", Role::Number),
        Column::new("percent", "Score", Role::Total),
    ];
    let mut table = Table::new("opponents", "", columns);
    for (opponent, results) in &career.opponents {
        let opponent = &lists.people().all()[*opponent];
        let mut cells = vec![
            labelled(&opponent.name, opponent.label()).linked(Link::Person(opponent.key.clone())),
        ];
        cells.extend(
            [results.games(), results.wins, results.draws, results.losses].map(Cell::integer),
        );
        cells.push(percent(Some(f64::from(results.score()) / f64::from(results.games()))));
        table.push(cells);
    }
    table
}

fn games(lists: &Lists, appearance: Appearance) -> Table {
    let filed = &lists.book().events()[appearance.event];
    let event = &filed.event;
    let date = match event.rounds() {
        Some(_) => Column::for_data("date"),
        None => Column::new("date", "Date", Role::Text).minor(),
    };
    let columns = vec![
        Column::for_data("event"),
        date,
        Column::new("round", "Rd", Role::Place).meaning("Round"),
        Column::new("opponent", "Opponent", Role::Name),
        rating_column(event),
        Column::new("colour", "Colour", Role::Text),
        Column::new("result", "Result", Role::Text),
        Column::for_data("points"),
    ];
    let (mut table, title) = (Table::new("games", "", columns), filed.title());
    let is_left_out = |entry: &Entry| {
        entry.kind == EntryKind::Absent || event.team_play().is_some() && teams::is_rest(entry)
    };
    let entries = event.cards()[appearance.player].entries().iter().filter(|it| !is_left_out(it));
    for entry in entries.clone() {
        let opponent = entry.opponent().map(|at| &event.players()[at]);
        let game = entry.game.map(|at| &event.games()[at]);
        let of_round = || event.details().round_dates.get(&entry.round?).copied();
        let doubt = if game.is_some_and(|game| game.doubt.is_some()) { ", in doubt" } else { "" };
        table.push(vec![
            title.as_str().into(),
            game.and_then(|game| game.date).or_else(of_round).map(short_day).into(),
            entry
                .round
                .map(|round| Cell::integer(round.number()).linked(Link::Round(round)))
                .into(),
            opponent.map(|player| name_cell(event, player)).into(),
            opponent.and_then(|opponent| opponent.rating).into(),
            entry.colour().map(|colour| colour.to_string()).into(),
            Cell::from(format!("{}{doubt}", result_words(entry))).toned(result_tone(entry)),
            game.is_none_or(|game| game.result.is_decided()).then_some(entry.points).into(),
        ]);
    }
    teams::add_matches(
        &mut table,
        event,
        appearance.player,
        &Vec::from_iter(entries.map(|it| it.game)),
    );
    table
}
