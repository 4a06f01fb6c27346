//! C.04.4.2, 2026.

use wallchart_core::event::{ByeKind, EntryKind};

use super::{LiteralPairing, descending, state::LiteralState};

pub fn pair(state: &LiteralState) -> LiteralPairing {
    if state.round <= (state.planned() / 2).min(4) {
        return super::dutch::pair(state);
    }
    let fits = state.compatibility(|_| false);
    let (bye, field) = state.bye_first(&fits, |player| rank(state, player))?;
    let floats = |floaters: &[usize], below: &[&[usize]]| {
        let can_finish = if below.is_empty() {
            floaters.is_empty()
        } else {
            fits.all_pair(&[floaters, &below.concat()].concat())
        };
        can_finish.then(|| {
            (floaters.len(), descending(floaters.iter().map(|&player| state.score(player))))
        })
    };
    let colour = |player: usize| state.preference(player).map(|wish| wish.0);
    let groups: Vec<&[usize]> = field.chunk_by(|&a, &b| state.score(a) == state.score(b)).collect();
    let (mut boards, mut bracket) = (Vec::new(), Vec::new());
    for (at, residents) in groups.iter().enumerate() {
        bracket.extend(*residents);
        bracket.sort_by_key(|&player| rank(state, player));
        let below = &groups[at + 1..];
        let judged = fits.candidates(&bracket).into_iter().filter_map(|(pairs, floaters)| {
            let these = floats(&floaters, below)?;
            let next = below.split_first().and_then(|(next, further)| {
                fits.candidates(&[&floaters[..], next].concat())
                    .iter()
                    .filter_map(|(_, left)| floats(left, further))
                    .min()
            });
            let clashes = pairs
                .iter()
                .filter(|&&(a, b)| colour(a).is_some() && colour(a) == colour(b))
                .count();
            Some(((these, next, clashes), pairs, floaters))
        });
        let (_, pairs, floaters) = judged.min_by(|a, b| a.0.cmp(&b.0)).unwrap();
        boards.extend(
            pairs.iter().map(|&(higher, lower)| {
                state.seat(higher, lower, |player| state.preference(player))
            }),
        );
        bracket = floaters;
    }
    Some((boards, bye))
}

/// The least is the highest.
fn rank(state: &LiteralState, player: usize) -> (i32, i32, usize) {
    let points = |player: usize| state.points_before(player, state.round);
    let as_opponent = |player: usize| {
        let is_away =
            |kind: EntryKind| matches!(kind, EntryKind::Absent | EntryKind::Bye(ByeKind::Zero));
        let away =
            state.history(player).iter().rev().take_while(|entry| is_away(entry.kind)).count()
                as i32;
        points(player) + away * state.event.rules().scoring.draw.hundredths()
    };
    let history = state.history(player);
    let terms = history.iter().map(|entry| {
        (
            entry.played().map_or(points(player), |(opponent, _)| as_opponent(opponent)),
            entry.points.hundredths(),
        )
    });
    (
        -terms.clone().map(|(score, _)| score).sum::<i32>(),
        -terms.map(|(score, won)| score * won).sum::<i32>(),
        player,
    )
}
