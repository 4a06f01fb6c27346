//! Publishing a site, beside copying the finished folder; and the memory that a large one takes.
//! Name a table to run it alone: `cargo bench -p wallchart-bench --bench site -- copying`, or `memory`.

use std::{cell::Cell, error::Error, fs, path::Path, time::Duration};

use wallchart_bench::{
    Archive, be_the_command_if_asked, best_of, headings, in_turn, is_wanted, megabytes, mixed,
    name, output_of, ratio, row, time, wallchart, with_peak_memory,
};
use wallchart_core::{
    event::{Date, Rating, Round},
    pairing::{Recipe, generate},
};
use wallchart_formats::{Target, write};

type SiteBenchResult<T> = Result<T, Box<dyn Error>>;

/// Five-round Swisses of 50, twenty to a year. Everybody plays in two, so there are 25 people to an event.
fn results(folder: &Path, events: u64) -> SiteBenchResult<()> {
    fs::create_dir(folder)?;
    for at in 0..events {
        let mut recipe = Recipe::drawn(at);
        (recipe.players, recipe.rounds) = (50, Round::new(5).ok_or("five is a round")?);
        let mut draft = generate(&recipe, &"dutch".parse()?)?.to_draft();
        draft.details.name = format!("Congress {}", at % 20 + 1);
        draft.details.first_day =
            Date::new(2016 + (at / 20) as i16, (at % 20 / 2 + 1) as i8, (at % 2 * 14 + 1) as i8);
        for (person, player) in (25 * at..).zip(&mut draft.players) {
            let person = person % (25 * events);
            (player.name, player.rating) =
                (name(person), Some(Rating(1450 + (mixed(person) % 1000) as u16)));
        }
        fs::write(folder.join(format!("{at}.trf")), write(&[draft.validate()?], Target::Trf)?)?;
    }
    Ok(())
}

/// Gives the number of files and their bytes.
fn copy(from: &Path, to: &Path) -> std::io::Result<(u64, u64)> {
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_fold((0, 0), |sum, entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        let copied =
            if entry.file_type()?.is_dir() { copy(&from, &to)? } else { (1, fs::copy(from, to)?) };
        Ok((sum.0 + copied.0, sum.1 + copied.1))
    })
}

fn main() -> SiteBenchResult<()> {
    be_the_command_if_asked();
    if is_wanted("copying") {
        against_copying()?;
        println!();
    }
    if is_wanted("memory") { twenty_years() } else { Ok(()) }
}

fn size_of(path: &Path) -> std::io::Result<u64> {
    if path.is_file() {
        return Ok(fs::metadata(path)?.len());
    }
    fs::read_dir(path)?.map(|entry| size_of(&entry?.path())).sum()
}

fn twenty_years() -> SiteBenchResult<()> {
    let (archive, scratch) =
        (Archive { years: 20, events: 1_600, people: 2_000 }, tempfile::tempdir()?);
    let [book, results] = ["book.json", "results"].map(|name| scratch.path().join(name));
    archive.write_book(archive.events, &book)?;
    (0..archive.events).try_for_each(|index| archive.write_event(index, &results).map(drop))?;
    headings(&["20 years, 200,000 games, 2,000 people", "Size", "`wallchart publish`", "Memory"]);
    for (name, source, out) in
        [("A book, to a folder", &book, "site"), ("1,600 files, to a zip", &results, "other.zip")]
    {
        let out = scratch.path().join(out);
        let (taken, peak) =
            with_peak_memory(|command| command.arg("publish").arg(source).arg("--out").arg(&out))?;
        row(&[name, &megabytes(size_of(&out)?), &time(taken), &peak]);
    }
    Ok(())
}

fn against_copying() -> SiteBenchResult<()> {
    headings(&[
        "Site",
        "Files",
        "`wallchart publish`",
        "Copying",
        "Ratio",
        "Against the row above",
        "Again, unchanged",
    ]);
    let mut before: Option<Duration> = None;
    for events in [20, 200] {
        let scratch = tempfile::tempdir()?;
        let (source, number) = (scratch.path().join("results"), Cell::new(0));
        let fresh = || scratch.path().join(number.replace(number.get() + 1).to_string());
        results(&source, events)?;
        let publish =
            |to: &Path| output_of(wallchart!().arg("publish").arg(&source).arg("--out").arg(to));
        let site = fresh();
        publish(&site);
        let ((ours, _), (copying, size)) =
            in_turn(4, || publish(&fresh()), || copy(&site, &fresh()));
        let (again, _) = best_of(3, || publish(&site));
        let (files, bytes) = size?;
        row(&[
            &format!("{events} events, {} players", 25 * events),
            &format!("{files}, {:.0} MB", bytes as f64 / 1e6),
            &time(ours),
            &time(copying),
            &ratio(ours, copying),
            &before.replace(ours).map(|before| ratio(ours, before)).unwrap_or_default(),
            &time(again),
        ]);
    }
    Ok(())
}
