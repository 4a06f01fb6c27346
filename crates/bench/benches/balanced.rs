//! The balanced Swiss: its speed beside Dutch, and its fairness and price beside Dubov.

use std::error::Error;

use wallchart_bench::{headings, in_turn, ratio, row, time};
use wallchart_core::{
    event::{Card, Event},
    fairness::{Comparison, Measure, Settings, Study},
};

type BenchResult<T> = Result<T, Box<dyn Error>>;

/// Evenly spread fields: players, top and bottom ratings, rounds and replays.
const FIELDS: [(u32, u32, u32, u32, u32); 5] = [
    (22, 2240, 1400, 5, 20_000),
    (40, 2340, 1560, 5, 10_000),
    (40, 2340, 1560, 9, 10_000),
    (30, 2000, 1507, 7, 10_000),
    (120, 2600, 1529, 9, 2_000),
];

const MEASURES: [Measure; 5] = [
    Measure::AroSpread,
    Measure::TrueAroSpread,
    Measure::KendallTau,
    Measure::Floats,
    Measure::ColoursRefused,
];

/// The replays that are written out as events, to see how unlike each player's opponents were.
const OPENED: u32 = 200;

fn main() -> BenchResult<()> {
    beside_dutch()?;
    println!();
    beside_dubov()
}

fn beside_dutch() -> BenchResult<()> {
    headings(&["One simulated event", "Dutch", "Balanced", "Ratio"]);
    for (players, replays) in [(40, 1_000), (1_000, 10)] {
        let study = |system| study(&format!("even:players={players}"), 9, replays, system);
        let (dutch, balanced) = (study("dutch")?, study("balanced")?);
        let ((dutch, _), (balanced, _)) = in_turn(5, || run(&dutch), || run(&balanced));
        let (dutch, balanced) = (dutch / replays, balanced / replays);
        row(&[&format!("{players} × 9"), &time(dutch), &time(balanced), &ratio(balanced, dutch)]);
    }
    Ok(())
}

/// Each cell has Dubov's figure, then the balanced Swiss's, then the margin of their difference.
fn beside_dubov() -> BenchResult<()> {
    let names = MEASURES.map(Measure::name);
    headings(&[&["Field", "Less ARO spread"], &names[..], &["Unlike opponents"]].concat());
    for (players, top, bottom, rounds, replays) in FIELDS {
        let field = format!("even:players={players}:top={top}:bottom={bottom}");
        let study = study(&field, rounds, replays, "dubov,balanced")?;
        let comparison = run(&study);
        let [dubov, balanced] = comparison.tallies() else { return Err("two plans".into()) };
        let means = |measure| {
            let both = dubov.estimate(measure).zip(balanced.estimate(measure));
            both.map(|(dubov, balanced)| (dubov.mean, balanced.mean)).ok_or("no figure")
        };
        let (before, after) = means(Measure::AroSpread)?;
        let mut cells = vec![
            format!("{players} × {rounds}"),
            format!("{:.1}%", 100.0 - 100.0 * after / before),
        ];
        for measure in MEASURES {
            let (before, after) = means(measure)?;
            let interval = balanced.difference(measure).and_then(|it| it.estimate.interval);
            let margin = interval.map_or(0.0, |(low, high)| (high - low) / 2.0);
            let places = if measure == Measure::KendallTau { 3 } else { 2 };
            cells.push(format!("{before:.places$} → {after:.places$} (±{margin:.places$})"));
        }
        cells.push(format!("{:.0} → {:.0}", unlike(&study, 0)?, unlike(&study, 1)?));
        row(&Vec::from_iter(cells.iter().map(String::as_str)));
    }
    Ok(())
}

/// The standard deviation of the ratings of one player's opponents, as a mean over players and
/// replays. It would rise if averages were evened by one very strong opponent and one very weak.
fn unlike(study: &Study, plan: usize) -> BenchResult<f64> {
    let mut deviations = Vec::new();
    for number in 1..=OPENED {
        for event in study.replay(&study.settings().plans[plan], number)? {
            deviations.extend(event.cards().iter().map(|card| deviation(&event, card)));
        }
    }
    Ok(mean(&deviations))
}

fn deviation(event: &Event, card: &Card) -> f64 {
    let opponents = card.entries().iter().filter_map(|entry| entry.played());
    let ratings = opponents.filter_map(|(opponent, _)| event.players()[opponent].rating);
    let ratings = Vec::from_iter(ratings.map(|rating| f64::from(rating.0)));
    let middle = mean(&ratings);
    mean(&Vec::from_iter(ratings.iter().map(|rating| (rating - middle) * (rating - middle)))).sqrt()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn study(field: &str, rounds: u32, replays: u32, systems: &str) -> BenchResult<Study> {
    let mut settings = Settings::default();
    settings.set("field", field)?;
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
