//! Direct encounter (6).

use super::Case;
use crate::{
    event::{Entry, EntryKind, Kind},
    sorting::CompactSort,
    tiebreak::{Contender, Pass, Term, TiebreakValue, Total, working::Remark},
};

/// The place of each of the tied players, or nothing if they all stay tied. `record` is shown
/// each comparison, and the number of sets that it made.
pub(super) fn places(
    case: &Case<'_>,
    mut record: impl FnMut(&[Contender], usize),
) -> Vec<(usize, u32)> {
    subdivide(case.tied, |tied| {
        let contenders = contenders(&Case { tied, ..*case });
        let parts = split(&contenders);
        record(&contenders, parts.len());
        players_of(&parts)
    })
}

/// The same for any comparison, which gives the sets that it makes and is applied to each again.
pub(in crate::tiebreak) fn subdivide(
    all: &[usize],
    mut compare: impl FnMut(&[usize]) -> Vec<Vec<usize>>,
) -> Vec<(usize, u32)> {
    let mut places = Vec::with_capacity(all.len());
    let mut waiting = vec![all.to_vec()];
    while let Some(mut tied) = waiting.pop() {
        if tied.len() > 1 {
            tied.sort_unstable();
            let parts = compare(&tied);
            if parts.len() > 1 {
                waiting.extend(parts.into_iter().rev());
                continue;
            } else if tied.len() == all.len() {
                break;
            }
        }
        let place = places.len() as u32 + 1;
        places.extend(tied.into_iter().map(|player| (player, place)));
    }
    places
}

pub(in crate::tiebreak) fn players_of(parts: &[&[Contender]]) -> Vec<Vec<usize>> {
    parts.iter().map(|part| part.iter().map(|contender| contender.player).collect()).collect()
}

pub(super) fn explain(case: &Case<'_>, terms: &mut Vec<Term>, passes: &mut Vec<Pass>) -> Total {
    let among = case
        .record()
        .iter()
        .filter(|entry| entry.opponent().is_some_and(|opponent| case.is_tied_with(opponent)));
    terms.extend(among.map(|entry| {
        let times = meetings(case).filter(|&(other, _)| entry.opponent() == Some(other)).count();
        match TiebreakValue::from(entry.points).divided(times) {
            Some(share) if is_meeting(case, entry) => {
                Term::new(entry, share).because(match times {
                    1 => Remark::None,
                    _ => Remark::Text("Repeated meetings are averaged (6.1.2)."),
                })
            }
            _ => Term::ignored(entry, "Not played, so it does not count as a meeting."),
        }
    }));
    let places = places(case, |contenders, parts| {
        if contenders.iter().any(|contender| contender.player == case.player) {
            passes.push(Pass { contenders: contenders.to_vec(), parts });
        }
    });
    match places.into_iter().find(|&(player, _)| player == case.player) {
        Some((_, place)) => Total::Place(place),
        None => Total::Undefined("It does not separate the tied players."),
    }
}

/// Forfeits count where pairings were fixed in advance (15.2), or if the code says so (6.1.1).
fn is_meeting(case: &Case<'_>, entry: &Entry) -> bool {
    match entry.kind {
        EntryKind::Played { .. } => true,
        EntryKind::Forfeit { .. } => {
            case.modifiers.forfeits_played || case.context.kind() != Kind::Swiss
        }
        EntryKind::Pending { .. } | EntryKind::Bye(_) | EntryKind::Absent => false,
    }
}

fn meetings<'a>(case: &'a Case<'_>) -> impl Iterator<Item = (usize, TiebreakValue)> + 'a {
    let met = case.record().iter().filter(|entry| is_meeting(case, entry));
    met.filter_map(|entry| Some((entry.opponent()?, entry.points.into())))
        .filter(|&(opponent, _)| case.is_tied_with(opponent))
}

/// Highest sum first.
pub(in crate::tiebreak) fn contenders(case: &Case<'_>) -> Vec<Contender> {
    let mut met = Vec::new();
    let contender = |&player: &usize| {
        met.clear();
        met.extend(meetings(&Case { player, ..*case }));
        met.sort_unstable();
        let opponents = || met.chunk_by(|a, b| a.0 == b.0);
        let mean = |games: &[(usize, TiebreakValue)]| {
            games.iter().map(|&(_, points)| points).sum::<TiebreakValue>().divided(games.len())
        };
        let sum = opponents().filter_map(mean).sum();
        let missing = case.tied.len() - 1 - opponents().count();
        let best = sum + (case.context.scoring().win * missing as i32).into();
        Contender { player, sum, missing, best }
    };
    let mut contenders: Vec<Contender> = case.tied.iter().map(contender).collect();
    contenders.compact_sort_by_key(|contender| std::cmp::Reverse(contender.sum));
    contenders
}

/// By sum if all have met (6.2). Otherwise only leaders whom nobody could catch are placed (6.3).
pub(in crate::tiebreak) fn split(contenders: &[Contender]) -> Vec<&[Contender]> {
    if contenders.iter().all(|contender| contender.missing == 0) {
        return contenders.chunk_by(|a, b| a.sum == b.sum).collect();
    }
    let (mut parts, mut rest) = (Vec::new(), contenders);
    while let [leader, others @ ..] = rest
        && !others.is_empty()
        && others.iter().all(|other| leader.sum > other.best)
    {
        parts.push(std::slice::from_ref(leader));
        rest = others;
    }
    parts.push(rest);
    parts
}
