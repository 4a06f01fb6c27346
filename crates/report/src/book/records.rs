//! A season's records.

use wallchart_core::{
    book::Lists,
    event::Season,
    stats::{Run, SeasonRecords},
};

use super::{event_cell, name_cell};
use crate::{
    Block, Cell, Column, Report, Role, Table,
    heading::dates,
    rating::{signed, whole},
    words::{capitalised, grouped_count},
};

/// Each table has so many places, and more lines only for those who share one.
const PLACES: usize = 5;
const MOST_LINES: usize = 10;

/// The first few of each record, pool by pool. Its CSV has them all in one table.
pub fn records(lists: &Lists, season: Season, pools: &[SeasonRecords]) -> Report {
    let mut report = Report::new(format!("Records of {season}"));
    let keys = ["pool", "record", "rank", "name", "figure"];
    let mut all = Table::new("records", "", keys.map(Column::for_data).to_vec());
    for records in pools {
        let pool = &lists.stored(records.pool).name;
        report.blocks.extend((pools.len() > 1).then(|| Block::Heading(capitalised(pool))));
        for mut table in tables(lists, records).into_iter().filter(|it| !it.rows.is_empty()) {
            for row in &table.rows {
                let record = [pool.as_str(), &table.caption].map(Cell::from);
                all.push(Vec::from_iter(record.into_iter().chain(row.cells[..3].iter().cloned())));
            }
            table.key = format!("{}_{pool}", table.key);
            report.push(table);
        }
    }
    report.push(Block::Text(
        "A game counts in the season in which it was played. Byes, forfeits and unrated games do \
         not count, and do not end a run."
            .to_owned(),
    ));
    report.csv = Some(all);
    report
}

fn tables(lists: &Lists, records: &SeasonRecords) -> [Table; 6] {
    let number = |heading| Column::for_people(heading, Role::Number);
    let words = |heading| Column::for_people(heading, Role::Text);
    let name = |person| name_cell(lists, person);

    let columns = vec![number("To"), number("Games").minor()];
    let mut improved = first_few("Most improved", "Gain", columns, &records.improved, |it| {
        let gain = signed(whole(Some(it.gain)));
        vec![name(it.person), gain, whole(Some(it.rating)), Cell::integer(it.games)]
    });
    improved.footnotes.push(
        "The rating points gained in the season’s games, including corrections. Changes to a \
         provisional rating do not count."
            .to_owned(),
    );

    let columns = vec![number("Won"), number("Drawn").minor(), number("Lost").minor()];
    let games = first_few("Most games", "Games", columns, &records.games, |&(person, it)| {
        let counts = [it.games(), it.wins, it.draws, it.losses].map(Cell::integer);
        [name(person)].into_iter().chain(counts).collect()
    });

    let (columns, all) =
        (vec![words("Score").minor(), words("Event").minor()], &records.performances);
    let mut performances = first_few("Best performance", "Performance", columns, all, |it| {
        let score = format!("{} of {}", it.summary.rated_score, it.summary.rated_games);
        let figure = whole(it.summary.performance);
        vec![name(it.person), figure, score.into(), event_cell(lists, it.event)]
    });
    performances.footnotes.push(format!(
        "In one event, from at least {} games against rated opponents.",
        SeasonRecords::FEWEST_GAMES
    ));

    let columns = vec![words("Beat"), words("Ratings").minor(), words("Event").minor()];
    let mut upsets = first_few("Biggest upset", "Gap", columns, &records.upsets, |it| {
        let ([winner, loser], [low, high]) = (it.people.map(name), it.ratings);
        let ratings = format!("{low} against {high}").into();
        vec![winner, Cell::integer(it.gap()), loser, ratings, event_cell(lists, it.event)]
    });
    upsets.footnotes.push(
        "Performances and upsets use the event’s ratings or, if it has none, this list’s ratings \
         when the event began."
            .to_owned(),
    );

    let runs = |caption, runs: &[Run]| {
        first_few(caption, "Games", vec![words("When").minor()], runs, |it| {
            let days = dates(Some(it.days.0), Some(it.days.1));
            vec![name(it.person), Cell::integer(it.games), days.into()]
        })
    };
    let wins = runs("Longest run of wins", &records.winning_runs);
    let unbeaten = runs("Longest run without a loss", &records.unbeaten_runs);
    [improved, games, performances, upsets, wins, unbeaten]
}

/// `cells` gives the name, the figure by which `all` is ranked, and a cell for each other column.
fn first_few<T>(
    caption: &str,
    figure: &str,
    others: Vec<Column>,
    all: &[T],
    cells: impl Fn(&T) -> Vec<Cell>,
) -> Table {
    let mut columns = vec![
        Column::new("rank", "Place", Role::Place),
        Column::new("name", "Name", Role::Name),
        Column::new("figure", figure, Role::Total),
    ];
    columns.extend(others);
    let mut table = Table::new(&caption.to_lowercase().replace(' ', "_"), caption, columns);
    let mut lines = all.iter().map(cells).peekable();
    let mut rank = 1;
    while rank <= PLACES
        && let Some(first) = lines.next()
    {
        let mut level = vec![first];
        while let Some(next) = lines.next_if(|next| next[1].value == level[0][1].value) {
            level.push(next);
        }
        if rank - 1 + level.len() > MOST_LINES {
            let (count, figure) = (grouped_count(level.len(), "other"), level[0][1].text());
            table.footnotes.push(format!("{count} are level on {figure}."));
            break;
        }
        let place = format!("{rank}{}", if level.len() > 1 { "=" } else { "" });
        let place = Cell::integer(rank).shown_as(place);
        rank += level.len();
        for line in level {
            table.push(Vec::from_iter([place.clone()].into_iter().chain(line)));
        }
    }
    table
}
