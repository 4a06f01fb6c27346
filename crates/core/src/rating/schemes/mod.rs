//! The schemes. A new one is a module here and a line in [`ALL`].

mod clarke;
mod dwz;
mod ecf;
mod elo;
mod fide;
mod glicko2;
mod harkness;
mod uschess;

pub(super) use ecf::BEGAN as ECF_BEGAN;
pub(super) use fide::lowest_rating as lowest_fide_rating;

use super::{Speed, scheme::SchemeKind};

pub(super) const ALL: &[&SchemeKind] = &[
    &fide::KIND,
    &uschess::KIND,
    &ecf::KIND,
    &clarke::KIND,
    &harkness::KIND,
    &glicko2::KIND,
    &elo::KIND,
    &dwz::KIND,
];
