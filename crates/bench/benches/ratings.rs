//! Rating a long game list, beside a bare pass of the `csv` crate over it.

use std::{
    error::Error,
    fmt::Write as _,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use wallchart_bench::{
    headings, in_turn, mixed, name, output_of, peak_memory, ratio, row, time, wallchart,
};
use wallchart_core::rating::{Options, Ratings};
use wallchart_formats::read;
use wallchart_report::rating_csv;

type RatingsBenchResult<T> = Result<T, Box<dyn Error>>;

const PLAYERS: u64 = 50_000;
const SCHEMES: [&str; 8] =
    ["elo", "fide", "harkness", "glicko2", "ecf", "clarke", "uschess", "dwz"];

fn main() -> RatingsBenchResult<()> {
    let words: Vec<String> = std::env::args().skip_while(|word| word != "--memory").collect();
    if let [_, games, list, scheme] = &words[..] {
        return memory(games, list, scheme);
    }
    let folder = tempfile::tempdir()?;
    a_million_games(folder.path())?;
    println!();
    five_million_games(folder.path())
}

/// One player in twenty is unrated.
fn player_list(players: u64, is_graded: bool) -> String {
    let line = |player: u64| {
        let rating = 1450 + mixed(player) % 1000;
        let rating = if is_graded { (rating - 700) * 2 / 15 } else { rating };
        format!(
            "\"{}\",{}\n",
            name(player),
            if player.is_multiple_of(20) { String::new() } else { rating.to_string() }
        )
    };
    "name,rating\n".to_owned() + &(0..players).map(line).collect::<String>()
}

/// A year's games in order of date, between players drawn at random. With `event_size`, so many
/// games make an event among a tenth as many neighbours.
fn game_list(players: u64, games: u64, event_size: Option<u64>) -> String {
    let names: Vec<String> = (0..players).map(name).collect();
    let mut text = format!("white,black,result,date{}\n", event_size.map_or("", |_| ",event"));
    for game in 0..games {
        let (first, among) = event_size.map_or((0, players), |size| (mixed(game / size), size / 2));
        let white = mixed(2 * game) % among;
        let black = (white + 1 + mixed(2 * game + 1) % (among - 1)) % among;
        let [white, black] = [white, black].map(|at| &names[((first + at) % players) as usize]);
        let (result, day) =
            (["1-0", "1/2-1/2", "0-1"][(mixed(!game) % 3) as usize], game * 336 / games);
        let event = event_size.map(|size| format!(",Event {}", game / size)).unwrap_or_default();
        let _ = writeln!(
            text,
            "\"{white}\",\"{black}\",{result},2026-{:02}-{:02}{event}",
            day / 28 + 1,
            day % 28 + 1
        );
    }
    text
}

fn bare_pass(file: &Path) -> RatingsBenchResult<usize> {
    let (mut reader, mut record, mut fields) =
        (csv::Reader::from_path(file)?, csv::StringRecord::new(), 0);
    while reader.read_record(&mut record)? {
        fields += record.len();
    }
    Ok(fields)
}

fn rate(games: &Path, list: &Path, scheme: &str) {
    let words = ["--system", scheme, "--format", "csv", "--players"];
    let out = output_of(wallchart!().arg("rate").arg(games).args(words).arg(list));
    assert_eq!(out.lines().count() as u64, PLAYERS + 1);
}

fn peak(games: &Path, list: &Path, scheme: &str) -> RatingsBenchResult<String> {
    let mut command = Command::new(std::env::current_exe()?);
    Ok(output_of(command.arg("--memory").args([games, list]).arg(scheme)).trim().to_owned())
}

fn a_million_games(folder: &Path) -> RatingsBenchResult<()> {
    let (games, list) = (folder.join("games.csv"), folder.join("list.csv"));
    fs::write(&games, game_list(PLAYERS, 1_000_000, None))?;
    headings(&["System", "`wallchart rate`", "Bare pass", "Ratio", "Memory"]);
    for scheme in SCHEMES {
        fs::write(&list, player_list(PLAYERS, scheme == "clarke"))?;
        let ((ours, ()), (bare, fields)) =
            in_turn(25, || rate(&games, &list, scheme), || bare_pass(&games));
        assert_eq!(fields?, 4_000_000);
        row(&[scheme, &time(ours), &time(bare), &ratio(ours, bare), &peak(&games, &list, scheme)?]);
    }
    Ok(())
}

/// Five million games fit in a file only with initials for forenames, and no dates.
fn five_million_games(folder: &Path) -> RatingsBenchResult<()> {
    let brief = |name: &str, text: String, columns: usize| -> RatingsBenchResult<PathBuf> {
        let mut writer = csv::Writer::from_path(folder.join(name))?;
        for record in
            csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records()
        {
            writer.write_record(record?.iter().take(columns).map(|cell| {
                cell.split_once(", ")
                    .map_or(cell.to_owned(), |(last, first)| format!("{} {last}", &first[..1]))
            }))?;
        }
        Ok(folder.join(name))
    };
    let list = brief("list.csv", player_list(PLAYERS, false), 2)?;
    let one = brief("1.csv", game_list(PLAYERS, 1_000_000, None), 3)?;
    let five = brief("5.csv", game_list(PLAYERS, 5_000_000, None), 3)?;
    headings(&["System", "A million", "Five million", "Ratio", "Memory for five"]);
    for scheme in &SCHEMES[..2] {
        let ((less, ()), (more, ())) =
            in_turn(9, || rate(&one, &list, scheme), || rate(&five, &list, scheme));
        row(&[scheme, &time(less), &time(more), &ratio(more, less), &peak(&five, &list, scheme)?]);
    }
    Ok(())
}

/// What the command does, in a process of its own that can tell its peak.
fn memory(games: &str, list: &str, scheme: &str) -> RatingsBenchResult<()> {
    let for_rating = wallchart_formats::Options { for_rating: true, ..Default::default() };
    let events = read(games, &fs::read(games)?, &for_rating)?.events;
    let mut options = Options::new("2026-12-31".parse()?);
    options.scheme = Some(scheme.parse()?);
    options.players = Some(read(list, &fs::read(list)?, &Default::default())?.players);
    std::hint::black_box(rating_csv(&Ratings::new(&events, &options)?));
    println!("{}", peak_memory());
    Ok(())
}
