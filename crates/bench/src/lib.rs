//! What the benchmarks share.

mod archive;

use std::{
    path::PathBuf,
    process::{Command, ExitCode},
    time::{Duration, Instant},
};

pub use archive::Archive;

/// With this variable set, a benchmark's program is the command.
const BE_THE_COMMAND: &str = "WALLCHART_BENCH_COMMAND";

/// Whether the table of this name is to be run: with no name among the arguments, all are.
pub fn is_wanted(table: &str) -> bool {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    names.is_empty() || names.iter().any(|name| name == table)
}

/// A benchmark that uses [`with_peak_memory`] begins with this.
pub fn be_the_command_if_asked() {
    if std::env::var_os(BE_THE_COMMAND).is_some() {
        let failed = wallchart_cli::run() != ExitCode::SUCCESS;
        println!("\n{}", peak_memory());
        std::process::exit(failed.into());
    }
}

/// Runs the command in a process that can tell its peak, and gives its time and that peak.
pub fn with_peak_memory(
    arguments: impl FnOnce(&mut Command) -> &mut Command,
) -> std::io::Result<(Duration, String)> {
    let mut command = Command::new(std::env::current_exe()?);
    arguments(command.env(BE_THE_COMMAND, "1"));
    let (taken, printed) = best_of(1, || output_of(&mut command));
    Ok((taken, printed.lines().last().unwrap_or_default().to_owned()))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

/// Where a peer program is, if the variable says. Without it a benchmark skips that column.
pub fn peer(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from);
    if path.is_none() {
        eprintln!("{variable} is not set, so that peer is skipped.");
    }
    path
}

/// The command that was built with the benchmark.
#[macro_export]
macro_rules! wallchart {
    () => {
        std::process::Command::new(env!("CARGO_BIN_EXE_wallchart-measured"))
    };
}

/// What a program prints. A run that fails must not be timed, so it stops the benchmark.
pub fn output_of(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8_lossy(&done.stdout).into_owned()
}

/// The quickest of several runs, which is the one least disturbed, and what the last one gave.
pub fn best_of<T>(runs: u32, mut work: impl FnMut() -> T) -> (Duration, T) {
    let mut once = || {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        (start.elapsed(), result)
    };
    let first = once();
    (1..runs).map(|_| once()).fold(first, |best, next| (best.0.min(next.0), next.1))
}

/// The same for two pieces of work, which take turns so that a busy moment falls on both.
pub fn in_turn<A, B>(
    runs: u32,
    mut one: impl FnMut() -> A,
    mut other: impl FnMut() -> B,
) -> ((Duration, A), (Duration, B)) {
    let mut once = || (best_of(1, &mut one), best_of(1, &mut other));
    let first = once();
    (1..runs).map(|_| once()).fold(first, |best, (one, other)| {
        ((best.0.0.min(one.0), one.1), (best.1.0.min(other.0), other.1))
    })
}

/// Such as `4.2 ms` or `1.35 s`.
pub fn time(taken: Duration) -> String {
    match taken.as_secs_f64() {
        seconds if seconds < 0.001 => format!("{:.0} µs", seconds * 1e6),
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    }
}

/// How many times longer the one took than the other.
pub fn ratio(slow: Duration, fast: Duration) -> String {
    match slow.div_duration_f64(fast) {
        times if times < 10.0 => format!("{times:.2}×"),
        times => format!("{times:.0}×"),
    }
}

/// Begins a Markdown table.
pub fn headings(names: &[&str]) {
    row(names);
    row(&vec!["---"; names.len()]);
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// The most memory that this process has held. Only Linux tells it.
pub fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    peak.and_then(|peak| peak.parse::<f64>().ok())
        .map_or("unknown".to_owned(), |peak| format!("{:.1} MB", peak * 1.024e-3))
}

pub fn mixed(seed: u64) -> u64 {
    let bits = (seed ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 16
}

/// Some 2,000 surnames of three syllables, each with up to 25 forenames.
pub fn name(player: u64) -> String {
    const SYLLABLES: [&str; 13] =
        ["bar", "col", "dun", "fen", "gar", "hol", "kin", "lan", "mor", "pet", "ros", "sto", "wil"];
    const FORENAMES: &str = "Ada Ben Cara Dev Edith Felix Gail Hugo Ines Jonas Kira Luis Mona Nils Olga Pavel Quentin Rita Sven Tessa Uma Vera Walter Yusuf Zara";
    let surname: String =
        [1, 13, 169].map(|unit| SYLLABLES[(player / 25 / unit % 13) as usize]).concat();
    format!(
        "{}{}, {}",
        surname[..1].to_uppercase(),
        &surname[1..],
        FORENAMES.split(' ').nth(player as usize % 25).unwrap_or_default()
    )
}
