//! A known event, written in layouts drawn at random, is read as that event or with a warning, or is
//! refused. It is never another event in silence.

#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use std::collections::BTreeSet;

use wallchart_core::event::{Event, GameResult};
use wallchart_formats::{Options, Reading, RowUse, read};

use crate::support::warnings;

const NAMES: [&str; 10] = [
    "Ada Marlow",
    "Ben Quince",
    "Cy Tennant",
    "Dev Ashby",
    "Eva Lind",
    "Finn O'Hara",
    "Gus van Dyke",
    "Hana Sato",
    "Ivo Strand",
    "Jo Müller",
];

/// SplitMix64.
struct Luck(u64);

impl Luck {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }
}

/// White, Black and White's half points, round by round.
struct Known {
    players: usize,
    rounds: Vec<Vec<(usize, usize, usize)>>,
}

impl Known {
    /// Some rounds of an all-play-all.
    fn new(luck: &mut Luck) -> Self {
        let players = luck.of(&[4, 6, 8, 10]);
        let count = if luck.one_in(2) { players - 1 } else { 3 };
        let mut seats = Vec::from_iter(0..players);
        luck.shuffle(&mut seats);
        let round = |_| {
            seats[1..].rotate_left(1);
            let game = |board: usize| {
                let mut sides = [seats[board], seats[players - 1 - board]];
                luck.shuffle(&mut sides);
                (sides[0], sides[1], luck.below(3))
            };
            (0..players / 2).map(game).collect()
        };
        Self { players, rounds: (0..count).map(round).collect() }
    }

    /// For each round the opponent, whether with White, and the half points.
    fn card(&self, player: usize) -> Vec<(usize, bool, usize)> {
        let side = |&(white, black, halves): &(usize, usize, usize)| match player {
            _ if player == white => Some((black, true, halves)),
            _ => (player == black).then_some((white, false, 2 - halves)),
        };
        self.rounds.iter().flatten().filter_map(side).collect()
    }

    fn total(&self, player: usize) -> String {
        format!("{:.1}", self.card(player).iter().map(|game| game.2).sum::<usize>() as f64 / 2.0)
    }

    fn is(&self, event: &Event) -> bool {
        let sides = |white: &str, black: &str, halves: usize| {
            [
                (white.to_owned(), black.to_owned(), halves),
                (black.to_owned(), white.to_owned(), 2 - halves),
            ]
        };
        let ours = self
            .rounds
            .iter()
            .flatten()
            .flat_map(|game| sides(NAMES[game.0], NAMES[game.1], game.2));
        let theirs = event.games().iter().flat_map(|game| {
            let [white, black] =
                [game.first, game.second].map(|no| &*event.player(no).unwrap().name);
            let results = [GameResult::SECOND_WINS, GameResult::DRAW, GameResult::FIRST_WINS];
            let halves = results.iter().position(|&it| it == game.result);
            halves.map(|halves| sides(white, black, halves))
        });
        let count = self.rounds.iter().flatten().count();
        (event.players().len(), event.games().len(), event.byes().len()) == (self.players, count, 0)
            && ours.collect::<BTreeSet<_>>() == theirs.flatten().collect()
    }
}

type Table = Vec<Vec<String>>;
/// A heading and its cells.
type Column = (String, Vec<String>);

fn table(columns: &[Column], is_headed: bool) -> Table {
    let headings = is_headed.then(|| columns.iter().map(|column| column.0.clone()).collect());
    let rows = (0..columns[0].1.len())
        .map(|row| columns.iter().map(|column| column.1[row].clone()).collect());
    headings.into_iter().chain(rows).collect()
}

fn crosstable(known: &Known, luck: &mut Luck) -> Vec<Table> {
    let column = |heading: &str, cell: &dyn Fn(usize) -> String| {
        (heading.to_owned(), (0..known.players).map(cell).collect())
    };
    let half = luck.of(&["½", "=", "0.5"]);
    let figure = |halves: usize| ["0", half, "1"][halves];
    let mut results: Vec<Column> = Vec::new();
    if luck.one_in(2) {
        let (mark, style) = (luck.of(&["*", "X", "", "--", "×"]), luck.below(3));
        for (other, &name) in NAMES[..known.players].iter().enumerate() {
            let heading = [(other + 1).to_string(), name[..2].to_owned(), name.to_owned()];
            results.push(column(&heading[style], &|player| {
                let game = known.card(player).into_iter().find(|game| game.0 == other);
                (if player == other { mark } else { game.map_or("", |game| figure(game.2)) })
                    .to_owned()
            }));
        }
    } else {
        let (word, style) = (luck.of(&["", "R", "Rd ", "Kierr"]), luck.below(5));
        for round in 0..known.rounds.len() {
            results.push(column(&format!("{word}{}", round + 1), &|player| {
                let card = known.card(player);
                let (other, colour, halves) =
                    (card[round].0 + 1, if card[round].1 { 'w' } else { 'b' }, card[round].2);
                let so_far = card[..=round].iter().map(|game| game.2).sum::<usize>() as f64 / 2.0;
                match style {
                    0 => format!("{other}{colour}{}", ["0", "½", "1"][halves]),
                    1 => format!("{}{other}", ["L", "D", "W"][halves]),
                    2 => {
                        format!("{}{}{other}", ["-", "=", "+"][halves], colour.to_ascii_uppercase())
                    }
                    3 => format!("{} ({other}{colour})", ["0", "½", "1"][halves]),
                    _ => format!("{}{other} {so_far}", colour.to_ascii_uppercase()),
                }
            }));
        }
    }
    let mut extras = vec![
        column(luck.of(&["Pts", "Score", "Summa"]), &|player| known.total(player)),
        column(luck.of(&["Rating", "Styrka"]), &|player| (2100 - 37 * player).to_string()),
        column("Club", &|player| ["Cork", "Old Quay"][player % 2].to_owned()),
        column("Won", &|player| {
            known.card(player).iter().filter(|game| game.2 == 2).count().to_string()
        }),
    ];
    luck.shuffle(&mut extras);
    extras.truncate(luck.below(5));
    let after = extras.split_off(luck.below(extras.len() + 1));
    let number = column(luck.of(&["No", "#", ""]), &|player| (player + 1).to_string());
    let name =
        column(luck.of(&["Name", "Player", "Deltagare", ""]), &|player| NAMES[player].to_owned());
    let is_headed = !luck.one_in(8);
    let columns = [vec![number, name], extras, results, after].concat();
    match luck.below(8) {
        // A page ends in the middle of the rows, or of the columns.
        0 => {
            let mut first = table(&columns, is_headed);
            let mut second = first.split_off(2 + luck.below(known.players - 2));
            second.splice(..0, (is_headed && luck.one_in(2)).then(|| first[0].clone()));
            vec![first, second]
        }
        1 => {
            let (left, right) = columns.split_at(3 + luck.below(columns.len() - 3));
            vec![table(left, is_headed), table(&[&columns[..2], right].concat(), is_headed)]
        }
        _ => vec![table(&columns, is_headed)],
    }
}

fn list(games: &[(usize, usize, usize)], known: &Known, luck: &mut Luck) -> Table {
    let column = |heading: &str, cell: &dyn Fn((usize, usize, usize)) -> String| {
        (heading.to_owned(), games.iter().copied().map(cell).collect())
    };
    let headings = luck.of(&[
        ["White", "Black", "Result"],
        ["Wit", "Zwart", "Afloop"],
        ["Us", "Them", "How"],
        ["Home", "Away", "Score"],
    ]);
    let spelt = luck.of(&[
        ["0-1", "½-½", "1-0"],
        ["0 - 1", "0.5 - 0.5", "1 - 0"],
        ["0:1", "½:½", "1:0"],
        ["0", "½", "1"],
    ]);
    let mut columns = vec![
        column(headings[0], &|game| NAMES[game.0].to_owned()),
        column(headings[1], &|game| NAMES[game.1].to_owned()),
    ];
    columns.insert(luck.below(3), column(headings[2], &|game| spelt[game.2].to_owned()));
    let extras = [
        column("Board", &|game| (1 + games.iter().position(|&it| it == game).unwrap()).to_string()),
        column(luck.of(&["Date", "När"]), &|_| "2026-03-14".to_owned()),
        column(luck.of(&["Opening", ""]), &|game| {
            ["French", "Ruy Lopez", "Slav"][game.0 % 3].to_owned()
        }),
        column("Pts", &|game| known.total(game.0)),
        column("Moves", &|game| (20 + game.1).to_string()),
    ];
    for extra in extras.into_iter().filter(|_| luck.one_in(4)).collect::<Vec<Column>>() {
        columns.insert(luck.below(columns.len() + 1), extra);
    }
    table(&columns, !luck.one_in(6))
}

fn lists(known: &Known, luck: &mut Luck) -> Vec<Table> {
    if luck.one_in(3) {
        return vec![list(&known.rounds.concat(), known, luck)];
    }
    let (seed, is_uniform) = (luck.0, luck.one_in(2));
    let of_round = |(games, number): (&Vec<_>, usize)| {
        let line = |&(white, black, halves): &(usize, usize, usize)| {
            vec![format!("{} - {} {}", NAMES[white], NAMES[black], ["0-1", "½-½", "1-0"][halves])]
        };
        let luck = if is_uniform { &mut Luck(seed) } else { &mut *luck };
        let table = if luck.one_in(6) {
            games.iter().map(line).collect()
        } else {
            list(games, known, luck)
        };
        [vec![vec![format!("Round {number}")]], table]
    };
    known.rounds.iter().zip(1..).flat_map(of_round).collect()
}

fn other_matter(known: &Known, luck: &mut Luck) -> Table {
    let rows = |rows: &[&[&str]]| {
        rows.iter().map(|row| row.iter().map(|&cell| cell.to_owned()).collect()).collect()
    };
    match luck.below(5) {
        0 => rows(&[&["Harbour Open 2026"]]),
        1 => rows(&[&["Thanks to all 10 who came. Tea is at 4."]]),
        2 => rows(&[&["Arbiter", "Pat Jones"], &["Venue", "Town Hall"]]),
        3 => {
            rows(&[&["Prize", "Winner", "Amount"], &["1", NAMES[0], "50"], &["2", NAMES[1], "25"]])
        }
        _ => {
            let standings = (0..known.players)
                .map(|at| vec![(at + 1).to_string(), NAMES[at].to_owned(), known.total(at)]);
            [["Pos", "Name", "Points"].map(str::to_owned).to_vec()]
                .into_iter()
                .chain(standings)
                .collect()
        }
    }
}

fn written(tables: &[Table], luck: &mut Luck) -> String {
    let style = luck.below(6);
    let text = |table: &Table| {
        let width = |column: usize| {
            table
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap()
        };
        let row = |row: &Vec<String>| match style {
            0..=2 => row.join([",", ";", "\t"][style]) + "\n",
            3 => format!("| {} |\n", row.join(" | ")),
            4 => {
                row.iter()
                    .enumerate()
                    .map(|(at, cell)| format!("{cell:0$}  ", width(at)))
                    .collect::<String>()
                    + "\n"
            }
            _ => format!("<tr><td>{}\n", row.join("<td>")),
        };
        let rows: String = table.iter().map(row).collect();
        if style == 5 { format!("<table>{rows}</table>") } else { rows }
    };
    tables.iter().map(text).collect::<Vec<String>>().join(if luck.one_in(4) { "" } else { "\n" })
}

/// Returns how many are read as the event.
fn try_layouts(lay_out: fn(&Known, &mut Luck) -> Vec<Table>, count: u64) -> u64 {
    let (mut right, mut silent) = (0, Vec::new());
    for seed in 0..count {
        let mut luck = Luck(seed);
        let known = Known::new(&mut luck);
        let mut tables = lay_out(&known, &mut luck);
        for _ in 0..luck.below(3) {
            tables.insert(
                luck.of(&[0, tables.len(), tables.len() / 2]),
                other_matter(&known, &mut luck),
            );
        }
        let text = written(&tables, &mut luck);
        let Ok(reading) =
            read("file", text.as_bytes(), &Options { with_rows: true, ..Options::default() })
        else {
            continue;
        };
        assert_every_row_is_listed(&reading, &text);
        if matches!(&reading.events[..], [event] if known.is(event)) {
            right += 1;
        } else if warnings(&reading).is_empty() {
            silent.push(format!(
                "seed {seed}:\n{text}\n{:?}",
                Vec::from_iter(reading.events.iter().map(crate::support::scores))
            ));
        }
    }
    silent.sort_by_key(String::len);
    assert!(
        silent.is_empty(),
        "{} silent, such as\n{}",
        silent.len(),
        silent[..silent.len().min(6)].join("\n\n")
    );
    right
}

fn assert_every_row_is_listed(reading: &Reading, text: &str) {
    let rows = &reading.tables[0].rows;
    let filled =
        (1..).zip(text.lines()).filter(|(_, line)| NAMES.iter().any(|name| line.contains(name)));
    for (number, _) in filled {
        assert!(rows.iter().any(|row| row.place.line == number), "line {number} of\n{text}");
    }
    let is_left = rows.iter().any(|row| matches!(row.taken_as, RowUse::LeftOut | RowUse::Text));
    assert!(!is_left || !reading.notes.is_empty(), "{text}");
}

#[test]
fn a_crosstable_is_never_another_event_in_silence() {
    // Refusing everything would pass too.
    assert!(try_layouts(crosstable, 1_500) > 1_000);
}

#[test]
fn lists_of_games_are_never_another_event_in_silence() {
    assert!(try_layouts(lists, 1_500) > 800);
}
