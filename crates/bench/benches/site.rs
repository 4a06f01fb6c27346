//! Publishing a site, beside copying the finished folder.

use std::{cell::Cell, error::Error, fs, path::Path, time::Duration};

use wallchart_bench::{
    best_of, headings, in_turn, mixed, name, output_of, ratio, row, time, wallchart,
};
use wallchart_core::{
    event::{Date, Rating, Round},
    pairing::{Recipe, generate},
};
use wallchart_formats::{Target, write};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Five-round Swisses of 50, twenty to a year. Everybody plays in two, so there are 25 people to an event.
fn results(folder: &Path, events: u64) -> Outcome<()> {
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
        let own =
            if entry.file_type()?.is_dir() { copy(&from, &to)? } else { (1, fs::copy(from, to)?) };
        Ok((sum.0 + own.0, sum.1 + own.1))
    })
}

fn main() -> Outcome<()> {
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
