//! An event in figures, and one person's games across events.

mod career;
mod changes;
mod field;
mod games;
mod players;

pub use career::{EventOutcome, career};
pub use changes::event_changes;
pub use games::game_list;
use wallchart_core::{event::Points, standings::Standings, stats::Statistics};

use crate::{
    Block, Cell, Report,
    crosstable::bracket,
    rating::{signed, with_minus},
    words::counted,
};

/// Results by colour, round and rating gap; upsets and performances; the race; and the field.
pub fn statistics(standings: &Standings<'_>) -> Report {
    let (event, stats) = (standings.event(), Statistics::new(standings));
    let mut report = Report::about(event, "Statistics");
    report.push(Block::Lead(lead(&stats)));
    let race = bracket(standings).or_else(|| players::race(event, &stats));
    let race = race.filter(|_| event.team_play().is_none());
    let expectations = players::expectations(event, &stats);
    let sections: [(&str, Vec<Option<Block>>); 5] = [
        ("The race for first place", vec![race.map(Block::from)]),
        (
            "The games",
            vec![
                games::by_round(&stats).map(Block::from),
                games::by_gap(event, &stats).map(Block::from),
                games::upsets(event, &stats).map(Block::from),
            ],
        ),
        (
            "The players",
            vec![
                players::performances(event, &stats).map(Block::from),
                expectations.map(Block::from),
            ],
        ),
        (
            "The field",
            vec![
                field::in_words(event, &stats).map(Block::Text),
                field::ratings(event, &stats).map(Block::from),
                field::groups("clubs", "Club", &stats.clubs).map(Block::from),
                field::groups("federations", "Federation", &stats.federations).map(Block::from),
            ],
        ),
        ("Not played", vec![Some(games::unplayed(&stats))]),
    ];
    for (heading, blocks) in sections {
        if blocks.iter().any(Option::is_some) {
            report.push(Block::Heading(heading.to_owned()));
            report.blocks.extend(blocks.into_iter().flatten());
        }
    }
    report.csv = Some(players::everybody(event, &stats));
    report
}

fn lead(stats: &Statistics) -> String {
    let results = &stats.results;
    let Some(drawn) = results.draw_rate() else { return "No game has been played yet.".to_owned() };
    let (games, drawn) = (counted(results.games, "game"), percent_text(drawn));
    match results.white_share().map(percent_text) {
        Some(white) if results.with_colours == results.games => {
            format!("In {games}, White scored {white}, and {drawn} were drawn.")
        }
        Some(white) => format!(
            "Of {games}, {drawn} were drawn. White scored {white} in the {} whose colours are known.",
            results.with_colours
        ),
        None => format!("Of {games}, {drawn} were drawn. The colours are not known."),
    }
}

fn percent_text(share: f64) -> String {
    format!("{}%", (100.0 * share).round())
}

/// People see whole per cents, and data files tenths.
pub(crate) fn percent(share: Option<f64>) -> Cell {
    share.map(|share| Cell::rounded(100.0 * share, 1).shown_as(percent_text(share))).into()
}

fn hundredths(points: Option<Points>) -> Cell {
    with_minus(points.map(|points| Cell::decimal(points.hundredths().into(), 2)).into())
}

fn surplus(points: Option<Points>) -> Cell {
    signed(hundredths(points))
}
