#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use proptest::test_runner::{Config, RngSeed};
use wallchart_core::{
    event::{Event, MatchState},
    standings::Standings,
};
use wallchart_formats::{Options, Reading, Severity, read};

/// One event of seven players, with a forfeit and two kinds of bye, as each program would give it.
pub const AUTUMN: [&str; 8] = [
    "autumn.trf",
    "autumn.pgn",
    "autumn-games.csv",
    "autumn-table.csv",
    "autumn-aligned.txt",
    "autumn-tabs.tsv",
    "autumn-page.html",
    "autumn-two-lines.txt",
];

pub fn fixture(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/formats");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap().replace("\r\n", "\n")
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn reading(bytes: impl AsRef<[u8]>) -> Reading {
    match read("file", bytes.as_ref(), &Options::default()) {
        Ok(reading) => reading,
        Err(refusal) => panic!("{refusal}\n{}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

#[track_caller]
pub fn event(bytes: impl AsRef<[u8]>) -> Event {
    let mut reading = reading(bytes);
    assert_eq!(reading.events.len(), 1, "{:?}", reading.format);
    reading.events.remove(0)
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read("file", bytes.as_ref(), &Options::default()).unwrap_err().to_string()
}

pub fn warnings(reading: &Reading) -> Vec<String> {
    let grave = reading.notes.iter().filter(|note| note.severity == Severity::Warning);
    grave.map(ToString::to_string).collect()
}

/// `Ada 1½; Ben 1`, by starting number.
pub fn scores(event: &Event) -> String {
    let each = event.players().iter().zip(event.cards());
    let each = each.map(|(player, card)| format!("{} {}", player.name, card.score()));
    each.collect::<Vec<String>>().join("; ")
}

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each player's place, by starting number.
pub fn ranks(event: &Event) -> Vec<u32> {
    let standings = Standings::of(event);
    (0..event.players().len()).map(|player| standings.place(player).rank).collect()
}

/// `Ashby 2-1 Dunmere; Ashby ToPlay Elm`, in the order of the file.
#[track_caller]
pub fn matches(event: &Event) -> String {
    let play = event.team_play().unwrap();
    let each = play.matches.iter().zip(event.match_cards()).map(|(of, card)| {
        let score = format!("{}-{}", card.score.home, card.score.away);
        let result = match card.state {
            MatchState::Played => score,
            MatchState::Unfinished | MatchState::Forfeited => format!("{score} {:?}", card.state),
            MatchState::ToPlay | MatchState::Postponed | MatchState::Void => {
                format!("{:?}", card.state)
            }
        };
        format!("{} {result} {}", play.name(of.teams.home), play.name(of.teams.away))
    });
    each.collect::<Vec<String>>().join("; ")
}

/// The matches of a file that is read with no warning.
#[track_caller]
pub fn sound_matches(text: &str) -> String {
    assert_eq!(warnings(&reading(text)), [""; 0], "{text}");
    matches(&event(text))
}

/// A page with a table for each of these, whose cells are parted by bars.
pub fn page(parts: &[&str]) -> String {
    let table = |text: &&str| match text.contains('|') {
        true => format!(
            "<table><tr><td>{}</table>\n",
            text.replace('|', "<td>").replace('\n', "\n<tr><td>")
        ),
        false => format!("<p>{text}</p>\n"),
    };
    format!("<html><body>{}", parts.iter().map(table).collect::<String>())
}
