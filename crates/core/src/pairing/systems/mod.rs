//! One module for each system, and one line for each in the catalogue.

mod balanced;
mod baselines;
mod british;
mod burstein;
mod crouch;
mod dubov;
mod dubov_1997;
mod dutch;
mod keizer;
mod knockout;
mod koltanowski;
mod round_robin;
mod uschess;

pub(crate) use {knockout::bracket_order, round_robin::berger_round};

use super::{System, SystemListing, sheet::Engine};

const SYSTEMS: &[SystemListing] = &[
    dutch::CURRENT,
    dutch::OF_2017,
    dubov::LISTING,
    dubov_1997::LISTING,
    burstein::LISTING,
    balanced::LISTING,
    crouch::LISTING,
    british::LISTING,
    uschess::LISTING,
    koltanowski::LISTING,
    baselines::MONRAD,
    baselines::RANDOM,
    round_robin::LISTING,
    knockout::LISTING,
    keizer::KEIZER,
    keizer::LADDER,
];

/// The systems without their engines, so that a program which only names them, as the app's page
/// does, need not carry them.
pub(super) static CATALOGUE: [SystemListing; SYSTEMS.len()] = {
    let (mut all, mut at) = ([SYSTEMS[0]; SYSTEMS.len()], 0);
    while at < all.len() {
        all[at] =
            SystemListing { build: |_| unreachable!("engines come from `engine`"), ..SYSTEMS[at] };
        at += 1;
    }
    all
};

pub(super) fn engine(system: &System) -> Box<dyn Engine> {
    let listing = SYSTEMS.iter().find(|listing| listing.name == system.name());
    (listing.expect("a system is read from the catalogue").build)(system)
}
