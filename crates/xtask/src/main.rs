//! `cargo xtask`: each task installs what it needs, then does its work.

mod browser;
mod bundle;
mod help;
mod install;
mod one_file;
mod program;
mod shell;
mod tasks;
mod tools;

use std::process::ExitCode;

use clap::Parser;

/// Builds, serves, lints and tests Wallchart, installing whatever is missing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the app and serve it, building again when a file changes
    Serve {
        /// Build quickly, for a large and slow app
        #[arg(long)]
        dev: bool,
        /// The port on this computer
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Run every test: Rust, then the app in Chromium and Firefox
    Test {
        /// Only these files of tests/browser, such as `import`, on a quick build
        #[arg(long, value_name = "SUBJECT", num_args = 1..)]
        browser: Vec<String>,
    },
    /// Check formatting, lints and types, for Rust and JavaScript
    Lint,
    /// Build the app into dist/ and dist.zip, for any static host, and into Wallchart.html
    Dist,
    /// Measure the app in Chromium: its first load, its tables, and a worker against a thread
    BenchApp {
        /// Only these: sizes, tables, books or replays
        tables: Vec<String>,
    },
    /// Make the pictures of the README and the guides
    Pictures,
    /// Trunk calls this, to add the program, the help and the service worker to the page
    #[command(hide = true)]
    Assemble,
}

fn main() -> ExitCode {
    let task = Task::parse();
    let done = shell::Shell::new().and_then(|mut shell| match task {
        Task::Serve { dev, port } => tasks::serve(&mut shell, dev, port),
        Task::Test { browser } => tasks::test(&mut shell, &browser),
        Task::Lint => tasks::lint(&mut shell),
        Task::Dist => tasks::dist(&mut shell),
        Task::BenchApp { tables } => tasks::bench_app(&mut shell, &tables),
        Task::Pictures => tasks::pictures(&mut shell),
        Task::Assemble => tasks::assemble(&mut shell),
    });
    done.map_or_else(
        |cause| {
            eprintln!("error: {cause:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
