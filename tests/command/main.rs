//! The command, end to end.

mod advise;
mod book;
mod calculate;
mod compare;
mod convert;
mod engine;
mod entries;
mod fairness;
mod federation_lists;
mod files;
mod info;
mod manual;
mod mending;
mod norms;
mod pair;
mod pair_teams;
mod privacy;
mod prizes;
mod publish;
mod rate;
mod rounds;
mod run;
mod series;
mod standings;
mod teams;
mod usage;
