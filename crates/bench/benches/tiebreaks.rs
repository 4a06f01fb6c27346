//! Every FIDE tie-break of a large Swiss, beside FIDE's checker.
//!
//! `TIEBREAK_CHECKER` is the path of TieBreakServer's `tiebreakchecker.py`. Both programs are timed
//! whole, from starting to the last line printed, and their ranks must agree.

use std::{path::Path, process::Command};

use wallchart_bench::{best_of, headings, output_of, peer, ratio, row, time, wallchart};
use wallchart_core::{
    standings::{Options, Standings},
    tiebreak::{Definition, Tiebreak, TiebreakOrder},
};

const ROUNDS: usize = 11;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let checker = peer("TIEBREAK_CHECKER");
    let by_fide =
        Definition::all().iter().filter(|definition| definition.source().starts_with("FIDE"));
    let mut all: Vec<Tiebreak> = by_fide.flat_map(Definition::forms).collect();
    all.retain(|tiebreak| tiebreak.definition().code() != "PTS");
    let folder = tempfile::tempdir()?;

    headings(&["Players", "Tie-breaks", "Ranking alone", "Command", "FIDE's checker", "Ratio"]);
    for (players, list) in [
        (1000, TiebreakOrder(all.clone())),
        (1000, "fide-swiss".parse()?),
        (5000, TiebreakOrder(all)),
    ] {
        let (file, text) = (folder.path().join("swiss.trf"), swiss(players));
        std::fs::write(&file, &text)?;
        let reading = wallchart_formats::read("swiss.trf", text.as_bytes(), &Default::default())?;
        let options = Options { tiebreaks: Some(list.clone()), ..Options::default() };
        let (alone, _) = best_of(20, || Standings::new(&reading.events[0], &options));

        let codes = list.to_string();
        let words = ["--format", "csv", "--tiebreaks", &codes];
        let (ours, csv) =
            best_of(20, || output_of(wallchart!().arg("standings").arg(&file).args(words)));
        let theirs = checker.as_deref().filter(|_| players == 1000).map(|checker| {
            let (taken, table) = best_of(3, || check(checker, &file, &codes));
            assert_eq!(ranks(&csv), ranks(&table), "the two programs rank differently");
            taken
        });
        row(&[
            &format!("{players} × {ROUNDS} rounds"),
            &list.0.len().to_string(),
            &time(alone),
            &time(ours),
            &theirs.map(time).unwrap_or_default(),
            &theirs.map(|theirs| ratio(theirs, ours)).unwrap_or_default(),
        ]);
    }
    Ok(())
}

fn check(checker: &Path, file: &Path, codes: &str) -> String {
    let mut python = Command::new("python3");
    python.arg(checker).arg("-i").arg(file).args(["-r", "-dC", "-t", "PTS"]).args(codes.split(' '));
    output_of(&mut python)
}

/// Both programs begin each line with the rank and the starting number.
fn ranks(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').take(2).collect()).collect()
}

/// A TRF in which near scores meet, with one game in fifty forfeited and as many pairs of byes.
fn swiss(players: usize) -> String {
    let mut cells = vec![String::new(); players];
    let (mut halves, mut whites) = (vec![0; players], vec![0; players]);
    let mut met = vec![Vec::new(); players];
    for round in 0..ROUNDS {
        let mut waiting: Vec<usize> = (0..players).collect();
        waiting.sort_by_key(|&player| halves[player]);
        while let Some(first) = waiting.pop() {
            let fresh = waiting.iter().rposition(|other| !met[first].contains(other));
            let second = waiting.remove(fresh.unwrap_or(0));
            let mut pair = [first, second];
            pair.sort_by_key(|&player| whites[player]);
            let lot = (first * 7919 + second * 104_729 + round * 1_299_709) % 10_007 % 50;
            let results = match lot {
                _ if lot == 0 || fresh.is_none() => [('H', 1), ('H', 1)],
                1 => [('+', 2), ('-', 0)],
                2..20 => [('1', 2), ('0', 0)],
                20..35 => [('=', 1), ('=', 1)],
                _ => [('0', 0), ('1', 2)],
            };
            whites[pair[0]] += 1;
            for (side, (result, scored)) in results.into_iter().enumerate() {
                let (player, other) = (pair[side], pair[1 - side]);
                cells[player] += &match result {
                    'H' => "  0000 - H".to_owned(),
                    _ => format!("  {:4} {} {result}", other + 1, ['w', 'b'][side]),
                };
                halves[player] += scored;
                met[player].push(other);
            }
        }
    }
    let lines = (0..players).map(|player| {
        let (no, rating, score) =
            (player + 1, 2600 - player * 1200 / players, f64::from(halves[player]) / 2.0);
        format!("001 {no:4}      Player {no:<26} {rating}{score:32.1} {no:4}{}\n", cells[player])
    });
    format!("012 Benchmark\n042 2026/11/02\n092 Swiss\n142 {ROUNDS}\n{}", lines.collect::<String>())
}
