//! Every command that the README, the manual and `--help` show must work.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::run::{Ran, wallchart, wallchart_in};

const OPEN: &str = "www/samples/weekend-open.trf";
const LEAGUE: &str = "www/samples/county/league-2026.csv";
const YEOVIL: &str = "www/samples/yeovil-1995.txt";

/// The names that examples use, and what stands in for each.
const FILES: &[(&str, &str)] = &[
    ("form.csv", "tests/fixtures/entries/form.csv"),
    ("ecf.csv", "tests/fixtures/entries/ecf.csv"),
    (OPEN, OPEN),
    (YEOVIL, YEOVIL),
    ("www/samples/county.json", "www/samples/county.json"),
    ("county.json", "www/samples/county.json"),
    ("results/open.trf", OPEN),
    ("major.trf", "www/samples/club-championship.trf"),
    ("1996.txt", YEOVIL),
    ("team-swiss.trf", "tests/fixtures/pairing/team-swiss.trf"),
    ("results.xlsx", "tests/fixtures/formats/autumn-games.xls"),
    ("games.csv", "tests/fixtures/rating/games.csv"),
    ("players.csv", "tests/fixtures/rating/players.csv"),
    ("games-fide.csv", "tests/fixtures/lists/games-fide.csv"),
    ("games-ecf.csv", "tests/fixtures/lists/games-ecf.csv"),
    ("standard_rating_list.zip", "tests/fixtures/lists/standard_rating_list.zip"),
    ("ecf-rating-list.csv", "tests/fixtures/lists/ecf-rating-list.csv"),
    ("entries.csv", "www/samples/county/list.csv"),
    ("list.csv", "www/samples/county/list.csv"),
    ("league-2025.csv", "www/samples/county/league-2025.csv"),
    ("league.csv", LEAGUE),
    (LEAGUE, LEAGUE),
    ("league.xlsx", "www/samples/county/league-2025.csv"),
    ("congress-2025.trf", "www/samples/county/congress-2025.trf"),
    ("congress.trf", "www/samples/county/congress-2026.trf"),
    ("masters.trf", "tests/fixtures/norms/masters.trf"),
    ("crest.png", "www/icons/192.png"),
];

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn desk() -> std::io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, source) in FILES {
        let path = folder.path().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::copy(project(source), path)?;
    }
    // With a round still to pair.
    let open =
        fs::read_to_string(project(OPEN))?.replace("142 5", "142 6").replace("XXR 5", "XXR 6");
    fs::write(folder.path().join("open.trf"), open)?;
    fs::write(folder.path().join("prizes.txt"), "Places: £200, £100")?;
    Ok(folder)
}

/// What it printed, or how it failed. Where no output is shown, a few replays will do.
fn run(desk: &TempDir, line: &str, is_shown: bool) -> Result<String, String> {
    let mut words = shlex::split(line).ok_or(format!("{line}: no shell could read it"))?;
    words.truncate(words.iter().position(|word| word == ">").unwrap_or(words.len()));
    if ["advise", "compare"].contains(&&*words[1]) && !is_shown && !line.contains("--list") {
        words.iter().position(|word| word == "--replays").map(|at| words.drain(at..at + 2).count());
        words.extend(["--replays", "20"].map(String::from));
    }
    let Ran { status, out, err } = wallchart_in(desk.path(), &words[1..]);
    let found_differences = status == 1 && words[1] == "check" && err.contains("differ");
    if status == 0 || found_differences { Ok(out + &err) } else { Err(format!("{line}: {err}")) }
}

/// A command, and the lines of output that are shown after it. Those with a placeholder are left out.
fn commands_in(page: &str) -> Vec<(String, Vec<String>)> {
    let mut found: Vec<(String, Vec<String>)> = Vec::new();
    for (at, part) in page.replace("\\\n", "").split("```").enumerate() {
        let is_whole = |code: &&str| code.starts_with("wallchart ") && code.contains('.');
        if at % 2 == 0 {
            found.extend(
                part.split('`')
                    .skip(1)
                    .step_by(2)
                    .filter(is_whole)
                    .map(|line| (line.to_owned(), Vec::new())),
            );
        } else if let Some(lines) = part.strip_prefix("sh\n") {
            found.extend(
                lines
                    .lines()
                    .filter(|line| line.starts_with("wallchart "))
                    .map(|line| (line.to_owned(), Vec::new())),
            );
        } else if let Some((line, shown)) =
            part.strip_prefix("console\n$ ").and_then(|rest| rest.split_once('\n'))
        {
            found.push((
                line.to_owned(),
                shown.lines().filter(|line| *line != "…").map(str::to_owned).collect(),
            ));
        }
    }
    found
}

#[test]
fn the_manuals_commands_run_and_print_what_it_shows() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .chain([project("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut faults, mut count) = (Vec::new(), 0);
    for page in pages {
        let desk = desk().unwrap();
        for (line, shown) in commands_in(&fs::read_to_string(page).unwrap().replace("\r\n", "\n")) {
            count += 1;
            match run(&desk, &line, !shown.is_empty()) {
                Ok(out) => {
                    let out = out.replace('\u{a0}', " ");
                    let mut printed = out.lines();
                    let missing = shown.iter().find(|&wanted| !printed.any(|line| line == wanted));
                    faults.extend(
                        missing.map(|missing| format!("{line}: it does not print {missing}")),
                    );
                }
                Err(fault) => faults.push(fault),
            }
        }
    }
    assert!(faults.is_empty() && count > 50, "of {count}:\n{}", faults.join("\n"));
}

#[test]
fn every_command_has_examples_that_run() {
    let help = wallchart(["--help"]).out;
    let commands = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let mut faults = Vec::new();
    for command in commands.filter(|&command| command != "help").chain(["help"]) {
        let help =
            if command == "help" { help.clone() } else { wallchart([command, "--help"]).out };
        let help = help.replace("\\\n", "");
        let examples = help
            .lines()
            .filter_map(|line| line.strip_prefix("  "))
            .filter(|line| line.starts_with("wallchart ") && !line.contains('['));
        let (examples, desk) = (Vec::from_iter(examples), desk().unwrap());
        faults.extend(examples.is_empty().then(|| format!("{command} has no example")));
        faults.extend(examples.iter().filter_map(|line| run(&desk, line, false).err()));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.chain([project("README.md")]).filter(|path| path.is_file()) {
        let text = fs::read_to_string(&page).unwrap_or_default();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.starts_with("http")) {
            assert!(page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
        }
    }
}
