//! Which system paired an event whose file does not say, as its boards show.

use crate::{
    event::{Event, Round},
    pairing::{self, PairingCheck, System},
};

/// With fewer boards than this in a round or in its favour, a system may fit by chance.
const ENOUGH_BOARDS: usize = 6;

/// Swisses that other programs, or arbiters by hand, may have used.
const OTHERS: [&str; 7] =
    ["dubov", "burstein", "british", "uschess", "monrad", "crouch", "dubov-1997"];

/// The system that the boards show, if that is not the `usual` one. An event that names its system
/// is believed, but it may have been accelerated without saying so.
pub(super) fn system_shown(event: &Event, usual: &System) -> Option<System> {
    event.rounds()?;
    let event = as_seeded(event)?;
    let checked = |system: &str| pairing::check(&event, &system.parse().ok()?).ok();
    let mut best = pairing::check(&event, usual).ok()?;
    if is_accelerated(&event) && !usual.to_string().contains("accelerate") {
        let schemes = ["baku", "quarters"].map(|scheme| format!("{usual}:accelerate={scheme}"));
        let checks = schemes.iter().filter_map(|system| checked(system));
        best = checks.max_by_key(PairingCheck::pairs_agreeing).unwrap_or(best);
    }
    let named = event.rules().pairing_system.as_deref();
    // Pairings made by hand are a little nearer to one system or another, which shows nothing.
    let needed = best.pairs_agreeing() + ENOUGH_BOARDS.max(best.boards() / 5);
    if named.is_none_or(System::is_lacking) && needed <= best.boards() {
        let others = OTHERS.into_iter().rev().filter_map(checked);
        let clear = others.filter(|other| other.is_close() && other.pairs_agreeing() >= needed);
        best = clear.max_by_key(PairingCheck::pairs_agreeing).unwrap_or(best);
    }
    Some(best.system).filter(|system| system != usual)
}

/// The event in order of rating if its numbers are final places, and without virtual points of its
/// own, which would hide the difference between the schemes.
fn as_seeded(event: &Event) -> Option<Event> {
    let mut draft = event.to_draft();
    draft.rules.acceleration.clear();
    if pairing::numbers_ignore_ratings(event) {
        draft.rules.pairing_order = pairing::rating_order(event);
    }
    draft.validate().ok()
}

/// Whether round 1 set the first quarter of the list against the second, and the third against the
/// fourth. That shows even where the later rounds were paired by hand.
fn is_accelerated(event: &Event) -> bool {
    let games = || event.games().iter().filter(|game| game.round == Some(Round::FIRST));
    let seed =
        |no| event.rules().pairing_order.iter().position(|&it| it == no).or(event.index_of(no));
    let boards: Vec<_> = games().map(|game| [seed(game.first), seed(game.second)]).collect();
    let mut seeds = boards.concat();
    seeds.sort_unstable();
    let place = |seed| seeds.partition_point(|&other| other < seed);
    let is_a_quarter_apart = |&&[first, second]: &&[Option<usize>; 2]| {
        (seeds.len()..=2 * seeds.len()).contains(&(6 * place(first).abs_diff(place(second))))
    };
    boards.len() >= ENOUGH_BOARDS
        && 4 * boards.iter().filter(is_a_quarter_apart).count() >= 3 * boards.len()
}
