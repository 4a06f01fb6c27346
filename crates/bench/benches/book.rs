//! A book's work in proportion to what changes. Name a table to run it alone:
//! `cargo bench -p wallchart-bench --bench book -- adding`, or `editing`, or `largest`.

use std::{error::Error, fs, path::Path};

use wallchart_bench::{
    Archive, be_the_command_if_asked, best_of, headings, in_turn, is_wanted, megabytes, output_of,
    ratio, row, time, wallchart, with_peak_memory,
};
use wallchart_core::{
    book::{Arrival, Edit, Lists},
    event::GameResult,
};
use wallchart_formats::read_book;

type BookBenchResult<T> = Result<T, Box<dyn Error>>;
type BenchTable = fn(&Path) -> BookBenchResult<()>;

fn main() -> BookBenchResult<()> {
    be_the_command_if_asked();
    let tables: [(&str, BenchTable); 3] =
        [("adding", adding), ("editing", editing), ("largest", largest)];
    for (_, table) in tables.into_iter().filter(|(name, _)| is_wanted(name)) {
        table(tempfile::tempdir()?.path())?;
        println!();
    }
    Ok(())
}

/// All the files go into a new book in one command.
fn adding(folder: &Path) -> BookBenchResult<()> {
    headings(&["`wallchart book add`", "2 years", "20 years", "Ratio"]);
    for (monthly, people) in [(1, 200), (7, 2_000)] {
        let job = |years: u64| -> BookBenchResult<_> {
            let archive = Archive { years, events: 12 * years * monthly, people };
            let place = folder.join(format!("{monthly}-{years}"));
            let files = (0..archive.events).map(|index| archive.write_event(index, &place));
            let files = files.collect::<BookBenchResult<Vec<_>>>()?;
            Ok(move || -> BookBenchResult<()> {
                let book = place.join("book.json");
                archive.write_book(0, &book)?;
                output_of(wallchart!().args(["book", "add"]).arg(&book).args(&files));
                Ok(())
            })
        };
        let ((short, first), (long, second)) = in_turn(15, job(2)?, job(20)?);
        first.and(second)?;
        let name = format!("{} games a month, {people} people", monthly * 125);
        row(&[&name, &time(short), &time(long), &ratio(long, short)]);
    }
    Ok(())
}

/// An edit is timed with the finding of who moves, and of like names as the command and app do.
fn editing(folder: &Path) -> BookBenchResult<()> {
    headings(&[
        "Book",
        "File",
        "Reading it",
        "People and all lists",
        "Like names",
        "Rename",
        "Correct the last period",
        "Add an event",
    ]);
    for (years, events, people) in [(1, 32, 500), (20, 1_600, 2_000), (1, 3_200, 50_000)] {
        let (archive, path) = (Archive { years, events: events + 1, people }, folder.join("book"));
        archive.write_book(events, &path)?;
        let text = fs::read(&path)?;
        let (reading, book) = best_of(3, || read_book("book.json", &text));
        let book = book?;
        let (rating, lists) = best_of(3, || Lists::new(book.clone()));
        let (lists, today) = (lists?, "2026-06-01".parse()?);
        let (matching, _) = best_of(1, || lists.doubts());

        let last = lists.book().events().last().ok_or("the book has events")?;
        let results = [GameResult::DRAW, GameResult::FIRST_WINS];
        let result = results[usize::from(last.event.games()[0].result == results[0])];
        let edits = [
            Edit::Rename("Mercia".to_owned()),
            Edit::Correct { event: last.id.clone(), game: 0, result, note: String::new() },
            Edit::Add(vec![Arrival::new("new.trf", archive.event(events)?)]),
        ];
        let mut cells = vec![
            format!("{} games in {} months, {people} people", events * 125, 12 * years),
            megabytes(text.len() as u64),
            time(reading),
            time(rating),
            time(matching),
        ];
        for edit in edits {
            let propose = || lists.propose(edit.clone(), today).map(|it| (it.lists.doubts(), it));
            let (taken, outcome) = best_of(5, propose);
            assert!(outcome?.1.lists.book() != lists.book());
            let share = 100.0 * taken.div_duration_f64(reading + rating);
            cells.push(format!("{}, {share:.1}%", time(taken)));
        }
        row(&Vec::from_iter(cells.iter().map(String::as_str)));
    }
    Ok(())
}

/// The last event brings the book to its limit.
fn largest(folder: &Path) -> BookBenchResult<()> {
    let (archive, book) =
        (Archive { years: 20, events: 40_000, people: 50_000 }, folder.join("book"));
    archive.write_book(archive.events - 1, &book)?;
    let (event, size) =
        (archive.write_event(archive.events - 1, folder)?, fs::metadata(&book)?.len());
    let (taken, peak) =
        with_peak_memory(|command| command.args(["book", "add"]).args([&book, &event]))?;
    assert!(fs::metadata(&book)?.len() > size);
    headings(&["Book", "File", "`wallchart book add`", "Memory"]);
    let name = format!("{} games, {} people", archive.games(), archive.people);
    row(&[&name, &megabytes(size), &time(taken), &peak]);
    Ok(())
}
