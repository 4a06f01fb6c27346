//! Pairing speed beside bbpPairings, on one thread, and how it grows with the field.
//!
//! `BBP_PAIRINGS` is the peer's program. `PAIRING_EVENT` may name a TRF to check in place of a
//! generated one of 300 players.

use std::{
    cell::Cell,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use wallchart_bench::{
    best_of, headings, output_of, peak_memory, peer, ratio, row, time, wallchart,
};
use wallchart_core::{
    event::{Event, Rating, Round},
    pairing::{Recipe, System, generate, pair},
};
use wallchart_formats::{Target, write};

type PairingBenchResult<T> = Result<T, Box<dyn Error>>;

const ROUNDS: u8 = 9;
const SWISS: [&str; 12] = [
    "dutch",
    "dutch-2017",
    "dubov",
    "dubov-1997",
    "crouch",
    "burstein",
    "balanced",
    "monrad",
    "random",
    "british",
    "uschess",
    "koltanowski",
];

/// The same kind of event in the generators' own words.
const CONFIG: &str = "PlayersNumber=40\nRoundsNumber=9\nHighestRating=2600\nLowestRating=1400\n\
                      DrawPercentage=30\nForfeitRate=30\nRetiredRate=15\nHalfPointByeRate=15\n";

fn event(system: &System, players: usize, seed: u64) -> PairingBenchResult<Event> {
    Ok(generate(&recipe(players, seed)?, system)?)
}

fn recipe(players: usize, seed: u64) -> PairingBenchResult<Recipe> {
    let mut recipe = Recipe::drawn(seed);
    (recipe.players, recipe.rounds) = (players, Round::try_from(ROUNDS)?);
    (recipe.ratings, recipe.draw_rate, recipe.forfeit_rate) =
        ([Rating(1400), Rating(2600)], 0.3, 1.0 / 30.0);
    recipe.zero_bye_rate = 1.0 / (15.0 * f64::from(ROUNDS));
    recipe.half_bye_rate = recipe.zero_bye_rate;
    Ok(recipe)
}

fn main() -> PairingBenchResult<()> {
    if let Some(system) = std::env::args().skip_while(|word| word != "--largest").nth(1) {
        return largest_field(&system.parse()?);
    }
    beside_the_peer(peer("BBP_PAIRINGS").as_deref())?;
    println!();
    by_size()?;
    println!();
    hard_events()
}

fn beside_the_peer(peer: Option<&Path>) -> PairingBenchResult<()> {
    let (folder, dutch): (_, System) = (tempfile::tempdir()?, "dutch".parse()?);
    let save = |name: &str, event: Event| -> PairingBenchResult<PathBuf> {
        let path = folder.path().join(name);
        fs::write(&path, write(&[event], Target::Trf2016)?)?;
        Ok(path)
    };
    let show = |work: &str, ours: Duration, theirs: Option<Duration>| {
        row(&[
            work,
            &time(ours),
            &theirs.map(time).unwrap_or_default(),
            &theirs.map(|theirs| ratio(theirs, ours)).unwrap_or_default(),
        ]);
    };
    let both = |work: &str, file: &Path, flag: &str| {
        let run = |mut command: Command| output_of(command.arg("--dutch").arg(file).arg(flag));
        let (ours, answer) = best_of(20, || run(wallchart!()));
        let theirs = peer.map(|peer| best_of(1, || run(Command::new(peer))));
        assert!(theirs.as_ref().is_none_or(|(_, theirs)| *theirs == answer), "the answers differ");
        show(work, ours, theirs.map(|(taken, _)| taken));
    };

    headings(&["Work", "Wallchart", "bbpPairings", "Ratio"]);
    let to_check = std::env::var_os("PAIRING_EVENT")
        .map_or_else(|| save("300.trf", event(&dutch, 300, 1)?), |path| Ok(path.into()))?;
    both("Check 9 rounds of 300 players", &to_check, "-c");
    let late = event(&dutch, 1_000, 1)?.after_round(Round::try_from(ROUNDS - 1)?);
    both("Pair round 9 of 1,000 players", &save("1000.trf", late)?, "-p");

    let config = folder.path().join("config");
    fs::write(&config, CONFIG)?;
    // Some file systems wait for the disk when a file is written over, so each event has its own.
    let count = Cell::new(0);
    let new_name = || format!("40-{}.trf", count.replace(count.get() + 1));
    let each = |program: &dyn Fn() -> Command| {
        let play = |seed: u32| {
            output_of(
                program()
                    .args(["--dutch", "-g"])
                    .arg(&config)
                    .arg("-o")
                    .arg(folder.path().join(new_name()))
                    .arg("-s")
                    .arg(seed.to_string()),
            )
        };
        best_of(5, || (1..=40).map(play).collect::<String>()).0 / 40
    };
    let theirs = peer.map(|peer| each(&|| Command::new(peer)));
    show("Play 40 players × 9 rounds, a process for each event", each(&|| wallchart!()), theirs);
    let (starting, _) =
        best_of(5, || Vec::from_iter((0..40).map(|_| output_of(wallchart!().arg("-r")))));
    show("Of that, starting the program", starting / 40, None);
    let (taken, written) = best_of(3, || {
        (0..1_000).try_for_each(|seed| save(&new_name(), event(&dutch, 40, seed)?).map(drop))
    });
    show(
        "The same, with Wallchart's events in one process",
        written.map(|()| taken / 1_000)?,
        theirs,
    );
    Ok(())
}

/// The time for a whole event, over its rounds.
fn per_round(system: &System, players: usize, runs: u32) -> PairingBenchResult<Duration> {
    let events = (20_000 / players / players.isqrt()).max(1) as u32;
    let (taken, played) = best_of(runs, || {
        (0..events).try_for_each(|seed| event(system, players, seed.into()).map(drop))
    });
    played.map(|()| taken / (events * u32::from(ROUNDS)))
}

fn by_size() -> PairingBenchResult<()> {
    headings(&["System", "40", "100", "300", "1,000", "2,000", "5,000", "Memory at 5,000"]);
    for name in SWISS {
        let mut cells = vec![name.to_owned()];
        for players in [40, 100, 300, 1_000, 2_000] {
            cells.push(time(per_round(
                &name.parse()?,
                players,
                if players < 1_000 { 5 } else { 2 },
            )?));
        }
        cells.extend(
            output_of(Command::new(std::env::current_exe()?).args(["--largest", name]))
                .lines()
                .map(String::from),
        );
        row(&cells.iter().map(String::as_str).collect::<Vec<&str>>());
    }
    Ok(())
}

/// The time for a round where counting proves least: in one huge score group, and when nearly all have met.
fn hard_events() -> PairingBenchResult<()> {
    let (mut all_drawn, mut long) = (recipe(1_001, 0)?, recipe(120, 0)?);
    (all_drawn.ratings, all_drawn.draw_rate, all_drawn.forfeit_rate) =
        ([Rating(2000); 2], 0.99, 0.0);
    long.rounds = Round::try_from(80)?;
    headings(&["System", "1,001 players, nearly all games drawn", "120 players × 80 rounds"]);
    for name in SWISS {
        let system: System = name.parse()?;
        let per_round = |recipe: &Recipe| -> PairingBenchResult<String> {
            let (taken, played) = best_of(1, || generate(recipe, &system));
            Ok(played.map(|_| time(taken / recipe.rounds.number().into()))?)
        };
        row(&[name, &per_round(&all_drawn)?, &per_round(&long)?]);
    }
    Ok(())
}

/// In a process of its own, so that the peak memory is this system's.
fn largest_field(system: &System) -> PairingBenchResult<()> {
    let (taken, played) = best_of(1, || event(system, 5_000, 0));
    pair(&played?, system, Round::new(ROUNDS))?;
    println!("{}\n{}", time(taken / ROUNDS.into()), peak_memory());
    Ok(())
}
