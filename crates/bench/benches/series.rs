//! A Grand Prix of 5, 50 and 500 events of 50 players. Its cost should go with the number of results.

use std::{error::Error, num::NonZeroU16, time::Duration};

use wallchart_bench::{
    Archive, be_the_command_if_asked, best_of, headings, in_turn, output_of, ratio, row, time,
    wallchart,
};
use wallchart_core::{
    book::Lists,
    series::{ScoreBy, Series, SeriesTable, SeriesTiebreak},
};
use wallchart_report::series::SeriesReports;

fn main() -> Result<(), Box<dyn Error>> {
    be_the_command_if_asked();
    let mut series = Series {
        score_by: ScoreBy::Percentage,
        best: NonZeroU16::new(4),
        tiebreaks: vec![SeriesTiebreak::NextBest, SeriesTiebreak::Latest],
        ..Series::of_every_event("Grand Prix")
    };
    series.set_categories("U1600, U1800, U2000")?;
    headings(&[
        "Series",
        "The table",
        "Against the row above",
        "Every total explained",
        "Against the row above",
        "`wallchart series`",
        "Against the row above",
        "`wallchart info`",
    ]);
    let mut before: Option<[Duration; 3]> = None;
    for events in [5, 50, 500] {
        // Everybody plays about six.
        let (archive, folder) =
            (Archive { years: 1, events, people: people(events) }, tempfile::tempdir()?);
        (0..events).try_for_each(|index| archive.write_event(index, folder.path()).map(drop))?;
        let all = (0..events).map(|index| Ok((String::new(), archive.event(index)?)));
        let (lists, _) =
            Lists::of_loose(all.collect::<Result<_, Box<dyn Error>>>()?, Some("none"))?;

        let (adding, table) = best_of(5, || SeriesTable::new(&lists, &series));
        let table = table?;
        let reports = SeriesReports::new(&lists, &series, &table);
        let (explaining, _) = best_of(5, || {
            (0..table.lines.len()).map(|line| reports.calculation(line).blocks.len()).sum::<usize>()
        });
        let ((command, _), (reading, _)) = in_turn(
            5,
            || output_of(wallchart!().arg("series").arg(folder.path()).args(["--best", "4"])),
            || output_of(wallchart!().arg("info").arg(folder.path())),
        );
        let times = [adding, explaining, command];
        let growth = |at: usize| before.map(|it| ratio(times[at], it[at])).unwrap_or_default();
        row(&[
            &format!("{events} events, {} players", table.lines.len()),
            &time(adding),
            &growth(0),
            &time(explaining),
            &growth(1),
            &time(command),
            &growth(2),
            &time(reading),
        ]);
        before = Some(times);
    }
    Ok(())
}

/// At least one event's players, and a number that the archive can step through.
fn people(events: u64) -> u64 {
    let mut counts = (8 * events).max(50)..;
    counts.find(|count| [3, 7, 11, 13].iter().all(|step| count % step != 0)).unwrap_or(50)
}
