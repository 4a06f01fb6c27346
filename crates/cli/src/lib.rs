//! The `wallchart` command: arguments, files, threads and progress. The chess is in the core.

mod book_file;
mod charts;
mod clock;
mod commands;
mod engine;
mod failure;
mod files;
mod input;
mod output;
mod pairing_rules;
mod prize_list;
mod ranking;
mod rating_list;
mod read_options;
mod replays;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};

/// A long list or a large site is millions of small pieces, on which the usual allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "Examples:
  wallchart standings open.trf
  wallchart rate league.xlsx --players list.csv --system elo
  wallchart compare open.trf --systems dutch,dubov,crouch
  wallchart publish results --out site";

/// Chess ratings, standings, crosstables and pairings from any results file.
#[derive(Parser)]
#[command(name = "wallchart", version, after_help = format!("{EXAMPLES}\n\n{}", engine::USAGE))]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// Does what the arguments of this process ask.
pub fn run() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    if engine::is_engine_call(&words, |word| {
        word.to_str().is_some_and(commands::Command::has_subcommand)
    }) {
        return engine::run(words);
    }
    Arguments::parse().command.run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
