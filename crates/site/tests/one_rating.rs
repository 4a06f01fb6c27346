//! `rate`, a book and a site give the same ratings, however awkwardly the players are named.

#![cfg(test)]

use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use wallchart_core::{
    book::{Arrival, Book, Edit, Lists, Rules, SiteSettings},
    event::{Date, Event},
    rating::{Options, Ratings, Scheme},
};
use wallchart_formats::read;
use wallchart_site::{Site, Source};

/// Each person's ways of being written: a name, a code and a club.
const PEOPLE: [&[[&str; 3]]; 12] = [
    &[["Chidi Abara", "", ""], ["Abara, Chidi", "", ""], ["ABARA Chidi", "0", ""]],
    &[["Kim, Min Ji", "", ""], ["Min-Ji Kim", "-1", ""]],
    &[["Kim, Ji Min", "", ""], ["Ji Min KIM", "-1", ""]],
    &[["David Jones", "", "Ashcombe"], ["Jones, David", "", "Ashcombe B"]],
    &[["David Jones", "", "Brayford"], ["DAVID JONES", "TBC", "Brayford CC"]],
    &[["Marlow, Ann", "0102", ""], ["Ann Marlow", "102", ""], ["A Marlow", "102", ""]],
    // Her code is a slip for the last one's.
    &[["Quince, Bea", "102", ""], ["Bea Quince", "", ""]],
    &[["Søren O’Neil", "TBC", ""], ["O'Neil, Soren", "", ""], ["Soren O Neil", "", ""]],
    &[["Weiß, Łucja", "TBC", ""], ["Lucja Weiss", "7001", "Dunmere"]],
    &[["Lee, Tom", "11", ""], ["Tom Lee", "011", ""]],
    &[["Lee, Tom", "12", ""], ["LEE, T", "12", ""]],
    &[["王伟", "", ""]],
];

/// Two people, how each is written, and the result.
type WrittenGame = ([usize; 2], [usize; 2], usize);

/// Each figure of a list, in order: the rating and the games.
type Figures = Vec<(i32, usize)>;

fn today() -> Date {
    "2026-12-01".parse().unwrap()
}

/// A file for each week of October. The first begins with a game between the two David Joneses.
fn events(weeks: &[Vec<WrittenGame>], is_awkward: bool) -> Vec<Event> {
    let side = |person: usize, way: usize| {
        let plain = format!("Player {}", person + 10);
        let [name, code, club] =
            if is_awkward { PEOPLE[person][way % PEOPLE[person].len()] } else { [&*plain, "", ""] };
        format!("\"{name}\",{code},{club},{}", 1500 + 37 * person)
    };
    let file = |(week, rows): (usize, &Vec<WrittenGame>)| {
        let opening = ([3, 4], [0, 0], 1);
        let rows = (week == 0).then_some(&opening).into_iter().chain(rows);
        let line = |&([white, step], ways, result): &WrittenGame| {
            let black = if step == white { (white + 1) % PEOPLE.len() } else { step };
            let (white, black) = (side(white, ways[0]), side(black, ways[1]));
            format!("2026-10-{},{white},{black},{}\n", 10 + 7 * week, ["1-0", "½-½", "0-1"][result])
        };
        let text = "date,white,white code,white club,white rating,black,black code,black club,\
                    black rating,result\n"
            .to_owned()
            + &rows.map(line).collect::<String>();
        read(&format!("week {week}.csv"), text.as_bytes(), &Default::default()).unwrap().events
    };
    weeks.iter().enumerate().flat_map(file).collect()
}

fn sorted(figures: impl Iterator<Item = (Option<i32>, usize)>) -> Figures {
    let mut figures = Vec::from_iter(figures.map(|(rating, games)| (rating.unwrap(), games)));
    figures.sort_unstable();
    figures
}

fn by_rate(events: &[Event], scheme: &Scheme) -> Figures {
    let options = Options { scheme: Some(scheme.clone()), ..Options::new(today()) };
    sorted(Ratings::new(events, &options).unwrap().changes().iter().map(|it| (it.new, it.games)))
}

fn by_book(events: &[Event], scheme: &Scheme) -> Figures {
    let arrivals = events.iter().rev().map(|event| Arrival::new("week.csv", event.clone()));
    let empty = Lists::new(Book::new("Wessex", Rules::usual(scheme))).unwrap();
    let lists = empty.propose(Edit::Add(arrivals.collect()), today()).unwrap().lists;
    let pool = lists.pool(None).unwrap();
    let games = |person| lists.history(pool, person).iter().map(|line| line.1.change.games).sum();
    let lines = lists.list(pool, today()).lines;
    sorted(lines.iter().map(|line| (line.change.new, games(line.person))))
}

fn by_site(events: &[Event], scheme: &Scheme) -> Figures {
    let files = events.iter().map(|event| ("week.csv".to_owned(), event.clone())).collect();
    let settings = SiteSettings { system: Some(scheme.to_string()), ..SiteSettings::default() };
    let files = Site::new(Source::Events(files), &settings).unwrap().files();
    let players = files.iter().find(|file| file.path == "players.csv").unwrap();
    let mut rows = csv::Reader::from_reader(&players.bytes[..]);
    sorted(rows.records().flatten().map(|row| (row[2].parse().ok(), row[4].parse().unwrap())))
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_route_gives_the_ratings_that_plain_names_give(
        weeks in vec(vec(([0..12usize, 0..12usize], [0..6usize, 0..6usize], 0..3usize), 1..25), 1..4),
        system in proptest::sample::select(vec!["elo", "fide", "glicko2", "harkness", "ecf", "uschess", "dwz"]),
    ) {
        let (scheme, awkward) = (system.parse().unwrap(), events(&weeks, true));
        let expected = by_rate(&events(&weeks, false), &scheme);
        prop_assert_eq!(&by_rate(&awkward, &scheme), &expected);
        prop_assert_eq!(&by_book(&awkward, &scheme), &expected);
        prop_assert_eq!(&by_site(&awkward, &scheme), &expected);
    }
}
