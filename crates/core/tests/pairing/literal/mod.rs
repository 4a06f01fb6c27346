//! Slow readings of FIDE's systems: every candidate is listed in the rule book's order and
//! judged by exhaustion. They share no code with the engines.

mod burstein;
mod dubov;
mod dubov_1997;
mod dutch;
mod state;
mod teams;

use state::LiteralState;
use wallchart_core::pairing::{PairingError, pair};

use crate::events::{round, system, troubled};

/// Pairs, White first, by index; and the bye.
type LiteralPairing = Option<(Vec<(usize, usize)>, Option<usize>)>;

/// Histories made under other systems reach states that a system's own would seldom meet.
fn agrees_on_small_fields(name: &str, literal: fn(&LiteralState) -> LiteralPairing) {
    let cases: u64 = std::env::var("WALLCHART_CASES").map_or(400, |cases| cases.parse().unwrap());
    let (mut compared, mut impossible) = (0, 0);
    for seed in 0..cases {
        let accelerated = format!("{name}:accelerate=baku");
        let played_under = [name, name, "random", &accelerated, "crouch"][(seed / 7 % 5) as usize];
        let players = 4 + (seed % 8) as usize;
        let rounds = 2 + (seed / 8) as u8 % (players as u8 - 2).min(7);
        let Some(event) = troubled(seed, played_under, players, rounds) else { continue };
        // Early score groups of a larger field have too many candidates to list quickly.
        for number in 1 + players as u8 / 8 + players as u8 / 10..=event.rounds().unwrap() {
            let expected =
                literal(&LiteralState::before(&event, number)).map(|(mut pairs, bye)| {
                    pairs.sort();
                    (pairs, bye)
                });
            let index = |no| event.index_of(no).unwrap();
            let found = match pair(&event, &system(name), Some(round(number))) {
                Ok(pairing) => {
                    let mut pairs: Vec<_> = pairing
                        .boards
                        .iter()
                        .map(|board| (index(board.white), index(board.black)))
                        .collect();
                    pairs.sort();
                    Some((pairs, pairing.byes.first().map(|&no| index(no))))
                }
                Err(PairingError::NoPairing(..)) => None,
                Err(other) => panic!("{other}"),
            };
            assert_eq!(found, expected, "seed {seed}, round {number}");
            compared += 1;
            impossible += usize::from(found.is_none());
        }
    }
    println!("{name}: {compared} rounds, {impossible} with no legal pairing");
    assert!(compared > 2 * cases && impossible > 0);
}

#[test]
fn dutch_is_the_first_of_the_best_candidates() {
    agrees_on_small_fields("dutch", dutch::pair);
}

#[test]
fn dubov_takes_the_first_best_upfloaters_shifters_and_transposition() {
    agrees_on_small_fields("dubov", dubov::pair);
}

#[test]
fn dubov_of_1997_follows_the_procedure_step_by_step() {
    agrees_on_small_fields("dubov-1997", dubov_1997::pair);
}

#[test]
fn burstein_is_the_first_of_the_best_candidates() {
    agrees_on_small_fields("burstein", burstein::pair);
}

/// The sets of `size` items, in lexicographic order of their indices.
fn sets(items: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![vec![]];
    }
    (0..items.len())
        .flat_map(|at| {
            sets(&items[at + 1..], size - 1)
                .into_iter()
                .map(move |rest| [vec![items[at]], rest].concat())
        })
        .collect()
}

/// The sequences of `size` different items, in lexicographic order of their indices.
fn transpositions(items: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![vec![]];
    }
    items
        .iter()
        .flat_map(|&first| {
            transpositions(&without(items, &[first]), size - 1)
                .into_iter()
                .map(move |rest| [vec![first], rest].concat())
        })
        .collect()
}

fn without(items: &[usize], gone: &[usize]) -> Vec<usize> {
    items.iter().copied().filter(|item| !gone.contains(item)).collect()
}

fn descending(values: impl IntoIterator<Item = i32>) -> Vec<i32> {
    let mut values: Vec<i32> = values.into_iter().collect();
    values.sort_by(|a, b| b.cmp(a));
    values
}
