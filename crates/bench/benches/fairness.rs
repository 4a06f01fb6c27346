//! Replays: their speed on one thread and on two, what the measuring costs, and their memory.

use std::{error::Error, time::Duration};

use wallchart_bench::{
    best_of, headings, in_turn, output_of, peak_memory, ratio, row, time, wallchart,
};
use wallchart_core::fairness::{Comparison, Settings, Study};

const SYSTEMS: &str = "dutch,dubov,crouch";
/// Players, rounds, and enough replays for about a second.
const FIELDS: [(u32, u32, u32); 3] = [(22, 5, 12_000), (40, 9, 3_000), (200, 9, 800)];

fn main() -> Result<(), Box<dyn Error>> {
    memory()?;
    println!();
    threads();
    println!();
    bookkeeping()
}

fn threads() {
    headings(&["Field", "Replays of three systems", "One thread", "Two threads", "Ratio"]);
    for (players, rounds, replays) in FIELDS {
        let words = format!(
            "compare --field even:players={players} --rounds {rounds} --replays {replays} \
             --systems {SYSTEMS} --format json --threads"
        );
        let run = |threads| output_of(wallchart!().args(words.split(' ')).arg(threads));
        let ((one, figures), (two, again)) = in_turn(9, || run("1"), || run("2"));
        assert!(figures == again, "the figures depend on the threads");
        row(&[
            &format!("{players} × {rounds}"),
            &replays.to_string(),
            &time(one),
            &time(two),
            &ratio(one, two),
        ]);
    }
}

/// The same batches are run in full, and with nothing recorded, measured or tallied. A third run,
/// by Berger's tables, costs next to nothing to pair, so it times all but the pairing: the measures,
/// and also drawing the results and keeping the histories that a system pairs from.
fn bookkeeping() -> Result<(), Box<dyn Error>> {
    headings(&["Field", "One replay", "Unmeasured", "Measures and tallies", "All but pairing"]);
    for (players, rounds, replays) in FIELDS {
        let replays = replays / 2;
        let berger = vec![format!("round-robin:rounds={rounds}"); 3].join(",");
        let berger = study(players, rounds, replays, &berger)?;
        let study = study(players, rounds, replays, SYSTEMS)?;
        let mut comparisons = [&study, &berger].map(|study| Comparison::new(study.clone()));
        let [mut full, mut unmeasured, mut unpaired] = [Duration::ZERO; 3];
        // Taking turns batch by batch gives all three the same machine.
        for batch in 0..study.batches() {
            for (comparison, taken) in comparisons.iter_mut().zip([&mut full, &mut unpaired]) {
                let (running, figures) = best_of(5, || comparison.study().run(batch));
                let mut figures = Some(figures);
                *taken +=
                    running + best_of(1, || figures.take().map(|batch| comparison.add(batch))).0;
            }
            unmeasured += best_of(5, || study.run_unmeasured(batch)).0;
        }
        let share = |part: Duration| format!("{:.0}%", 100.0 * part.div_duration_f64(full));
        row(&[
            &format!("{players} × {rounds}"),
            &time(full / replays),
            &time(unmeasured / replays),
            &share(full.saturating_sub(unmeasured)),
            &share(unpaired),
        ]);
    }
    Ok(())
}

/// This runs first, since the peak never falls.
fn memory() -> Result<(), Box<dyn Error>> {
    headings(&["Replays of 22 × 5", "Peak memory"]);
    for replays in [1_000, 10_000, 100_000] {
        std::hint::black_box(run(&study(22, 5, replays, SYSTEMS)?));
        row(&[&replays.to_string(), &peak_memory()]);
    }
    Ok(())
}

fn study(players: u32, rounds: u32, replays: u32, systems: &str) -> Result<Study, Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.set("field", &format!("even:players={players}"))?;
    settings.set("rounds", &rounds.to_string())?;
    settings.set("systems", systems)?;
    settings.replays = replays;
    Ok(Study::made_to_order(settings)?)
}

fn run(study: &Study) -> Comparison {
    let mut comparison = Comparison::new(study.clone());
    (0..study.batches()).for_each(|batch| comparison.add(study.run(batch)));
    comparison
}
