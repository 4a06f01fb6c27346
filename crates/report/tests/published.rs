//! What the reports say of a published result.

use wallchart_core::{
    event::{Draft, Event, Game, GameResult, Player, Round, StartNo},
    running::Change,
    standings::{PrintedColumn, Standings, adopt_printed},
};
use wallchart_report::{self as report, Block, Report};

/// Ada and Di are level on everything but the progressive score, where Ada leads. The file has Di ahead.
#[allow(clippy::unwrap_used, reason = "this is part of tests")]
fn printed(columns: &[(&str, &str)]) -> Event {
    let names = ["Ada", "Bo", "Cy", "Di"];
    let players = (1..).zip(names).map(|(no, name)| Player::new(StartNo(no), name)).collect();
    let won = |(round, winner, loser): (u8, u32, u32)| {
        Game::new(StartNo(winner), StartNo(loser), GameResult::FIRST_WINS)
            .in_round(Round::new(round).unwrap())
    };
    let games = [(1, 1, 3), (1, 2, 4), (2, 2, 1), (2, 4, 3)].map(won).to_vec();
    let event = Draft { players, games, ..Draft::default() }.validate().unwrap();
    let column = |&(heading, values): &(&str, &str)| PrintedColumn {
        heading: heading.to_owned(),
        is_declared: true,
        values: values.split(' ').map(|value| value.parse().ok()).collect(),
        legend: None,
    };
    let columns = Vec::from_iter(columns.iter().map(column));
    adopt_printed(event, [3, 1, 4, 2].map(Some).to_vec(), false, &columns).0
}

fn words(report: &Report) -> String {
    let sentences = report.blocks.iter().filter_map(|block| {
        let (Block::Lead(text) | Block::Note(text)) = block else { return None };
        Some(text.clone())
    });
    let footnotes = report.tables().flat_map(|table| table.footnotes.clone());
    Vec::from_iter(sentences.chain(footnotes)).join("\n")
}

#[test]
fn the_standings_say_whose_places_they_are_and_where_the_calculation_differs() {
    let event = printed(&[("TB1", "7 9 1 8"), ("TB2", "2 3 0 1")]);
    let standings = Standings::of(&event);
    let said = words(&report::standings(&standings));
    for part in [
        "would change 2 of them: Di would be 3rd, not 2nd; Ada would be 2nd, not 3rd.",
        "Progressive score (PS). They were identified from the values that the file prints under \
         TB2.",
        "The calculation agrees with the values printed under TB2.",
        "TB1 does not match any tie-break that Wallchart can calculate.",
    ] {
        assert!(said.contains(part), "{part}\n{said}");
    }
    let why = words(&report::why_ahead(&standings, 0, 3));
    let reason = "Di is ahead of Ada as published, on TB1, 8 to 7. Wallchart's calculation \
                  would put Ada ahead.";
    assert!(why.starts_with(reason), "{why}");
}

#[test]
fn a_file_that_has_tiebreaks_is_never_said_to_name_none() {
    let event = printed(&[("ARO", "1500 1600 1400 1550")]);
    let said = words(&report::standings(&Standings::of(&event)));
    assert!(said.contains("cannot be calculated, since the file has no ratings"), "{said}");
    let changed = Change::Result { game: 0, result: GameResult::DRAW }.apply(&event).unwrap();
    let later = words(&report::standings(&Standings::of(&changed.event)));
    assert!(later.contains("Places are calculated"), "{later}");
    assert!(!said.contains("names none") && !later.contains("names none"));
}
