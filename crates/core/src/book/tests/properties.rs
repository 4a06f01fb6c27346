use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{
    event::Scale,
    rating::{Scheme, tests::statements::check_player},
};

/// Spellings that are one person, that may be, and that are namesakes.
const PLAYERS: &[&str] = &[
    "Marlow, Ann|1900",
    "Ann Marlow",
    "A Marlow",
    "Ben Quince|id=7|born=2009-11-15",
    "Quince, B|id=7",
    "Alsop, K|club=Wells",
    "Alsop, K|club=Yeovil",
    "K Alsop|1450",
    "Cal Tennant",
];
const LIST: &str = "Marlow, Ann|1850|games=12; Quince, Ben|1500|id=7; Tennant, Cal|1650|games=4";

fn any_events() -> impl Strategy<Value = Vec<Event>> {
    let games = vec((0..4u32, 1..4u32, select(&[">", "="][..])), 1..7);
    vec((subsequence(PLAYERS, 4), games, 0..4u32), 1..7).prop_map(|events| {
        let made = events.into_iter().zip(1..).map(|((players, games, gap), number): (_, u32)| {
            let games =
                games.iter().map(|(a, b, sign)| format!("{}{sign}{} ", a + 1, (a + b) % 4 + 1));
            let date = format!("2026-{:02}-{:02}", 1 + gap * 3, 2 * number);
            event(&format!("Event {number}"), &date, &players.join(";"), &games.collect::<String>())
        });
        made.collect()
    })
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_order_in_which_events_are_added_changes_nothing(
        (events, shuffled) in any_events().prop_flat_map(|events| (Just(events.clone()), Just(events).prop_shuffle())),
    ) {
        let together = book(rules("elo:update=game"), LIST).after(arrivals(events));
        let one_by_one = (shuffled.into_iter())
            .fold(book(rules("elo:update=game"), LIST), |lists, event| lists.after(arrivals([event])));
        prop_assert_eq!(&together.book, &one_by_one.book);
        prop_assert_eq!(together.people.all(), one_by_one.people.all());
        prop_assert_eq!(together.statements(PoolNo(0)), one_by_one.statements(PoolNo(0)));
    }

    #[test]
    fn overlapping_files_give_each_game_once_however_they_are_added(
        results in vec(select(&[">", "="][..]), 24),
        files in vec((0..24usize, 1..24usize, any::<bool>(), any::<bool>()), 2..6),
    ) {
        const NAMES: [&str; 2] = ["Marlow, Ann; Quince, Ben; Tennant, Cal; Ashby, Dev", "Ann Marlowe; B Quince; Cal Tennant; Dev Ashby"];
        const PAIRS: [(u8, u8); 6] = [(1, 2), (3, 4), (1, 3), (2, 4), (4, 1), (2, 3)];
        let game = |at: usize| {
            let (white, black) = PAIRS[at % 6];
            format!("{white}{}{black}@2026-{:02}-10 ", results[at], at / 2 + 1)
        };
        let (mut lists, mut events) = (book(rules("elo"), ""), Vec::new());
        let mut given = std::collections::BTreeSet::new();
        for (number, (first, length, replaces, is_respelt)) in files.into_iter().enumerate() {
            let games = first..24.min(first + length);
            given.extend(games.clone());
            let file = event(&format!("File {number}"), "", NAMES[usize::from(is_respelt)], &games.map(game).collect::<String>());
            let resolution = Some(if replaces { Resolution::Replace } else { Resolution::NewGames });
            lists = lists.after(Edit::Add(vec![Arrival { resolution, ..Arrival::new("file.csv", file.clone()) }]));
            events.push(file);
        }
        let repeats = crate::repeats::Repeats::among(&events);
        let loose = events.iter().enumerate().map(|(at, event)| event.games().len() - repeats.games(at).len());
        prop_assert_eq!(loose.sum::<usize>(), given.len());
        prop_assert_eq!(lists.book.events.iter().map(|filed| filed.event.games().len()).sum::<usize>(), given.len());
    }

    #[test]
    fn nobody_ever_plays_themselves(events in any_events(), merges in vec((0..9usize, 0..9usize), 0..6)) {
        let mut lists = book(rules("elo"), LIST).after(arrivals(events));
        for places in merges {
            let keys = <[usize; 2]>::from(places).map(|at| lists.people.all()[at % lists.people.all().len()].key.clone());
            lists = lists.propose(Edit::Same(keys), day(TODAY)).map_or(lists.clone(), |proposal| proposal.lists);
        }
        for statement in lists.statements(PoolNo(0)) {
            let mut lines = statement.workings.iter().flat_map(|working| &working.lines);
            prop_assert!(lines.all(|line| line.opponent != Some(statement.listing.person)));
        }
    }

    #[test]
    fn each_statement_adds_up_and_begins_where_the_last_list_ended(
        events in any_events(),
        period in select(PeriodLength::all().collect::<Vec<PeriodLength>>()),
    ) {
        for scheme in Scheme::all().chain(["elo:juniork=40:round=game".parse().unwrap()]) {
            let list = if scheme.scale() == Scale::Grade { "Marlow, Ann|150; Tennant, Cal|120|games=4" } else { LIST };
            let lists = book(Rules { period, ..Rules::usual(&scheme) }, list).after(arrivals(events.clone()));
            for statement in lists.statements(PoolNo(0)) {
                let RatingStatement { day, listing: ListLine { person, change, .. }, origin, workings, .. } = &statement;
                check_player(change, workings);
                let before = lists.listing(PoolNo(0), *person, day.day_before());
                prop_assert!(origin.is_some() || before.and_then(|listing| listing.change.new) == change.old);
                prop_assert_eq!(lists.statement(PoolNo(0), *person, *day), Some(statement.clone()));
            }
        }
    }
}
