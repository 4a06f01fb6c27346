//! The tie-breaks that compare the tied teams: by their boards (12), and by their matches (13.3).

use std::cmp::Reverse;

use super::{
    TeamContext, TeamWorking,
    code::{BoardRule, TeamRule},
};
use crate::{
    event::Points,
    sorting::CompactSort,
    tiebreak::{
        Pass,
        code::Modifiers,
        rules::{Case, encounter},
    },
};

/// The team whose working is wanted, and where it goes.
type Observer<'w> = Option<(usize, &'w mut TeamWorking)>;

/// The sum of each board's number times the points on it (12.1).
pub fn board_count(boards: &[Points]) -> Points {
    (1..).zip(boards).map(|(board, &points)| points * board).sum()
}

/// The place of each of the tied teams, or nothing if they all stay tied.
pub(super) fn places(
    context: &TeamContext<'_>,
    rule: TeamRule,
    modifiers: Modifiers,
    tied: &[usize],
    mut observer: Observer<'_>,
) -> Vec<(usize, u32)> {
    if let TeamRule::Boards(rule) = rule {
        let (mut places, parts) = (Vec::new(), by_boards(context, rule, tied, &mut observer));
        for part in parts.iter().filter(|_| parts.len() > 1) {
            let place = places.len() as u32 + 1;
            places.extend(part.iter().map(|&team| (team, place)));
        }
        return places;
    }
    // Each new set of tied teams begins again with the primary score (13.3.3).
    encounter::subdivide(tied, |tied| {
        let scores = [context.primary, !context.primary];
        for score in scores {
            let case = Case { context: context.on(score), modifiers, player: 0, tied };
            let contenders = encounter::contenders(&case);
            let parts = encounter::split(&contenders);
            if let Some((_, working)) = observer.as_mut().filter(|(team, _)| tied.contains(team)) {
                working
                    .sum
                    .passes
                    .push(Pass { contenders: contenders.clone(), parts: parts.len() });
                working.pass_scores.push(score);
            }
            if parts.len() > 1 {
                return encounter::players_of(&parts);
            }
        }
        let are_level = tied.len() == 2 && scores.iter().all(|&it| context.are_level(it, tied));
        let TeamRule::Encounter(then) = rule else { return Vec::new() };
        let tries = then.iter().filter(|_| are_level);
        let mut tries = tries.map(|&rule| by_boards(context, rule, tied, &mut observer));
        tries.find(|parts| parts.len() > 1).unwrap_or_default()
    })
}

/// The teams in sets that stay level, the best first.
fn by_boards(
    context: &TeamContext<'_>,
    rule: BoardRule,
    tied: &[usize],
    observer: &mut Observer<'_>,
) -> Vec<Vec<usize>> {
    let known = tied.iter().map(|&team| Some((team, context.boards(team)?)));
    let mut working =
        observer.as_mut().filter(|(team, _)| tied.contains(team)).map(|it| &mut *it.1);
    let Some(boards) = known.collect::<Option<Vec<(usize, Vec<Points>)>>>() else {
        let cause =
            "Some matches are known only by their scores, so the boards cannot be compared.";
        working.iter_mut().for_each(|working| working.verdict = Some(cause.to_owned()));
        return Vec::new();
    };
    let key = |points: &[Points]| match rule {
        BoardRule::Count => vec![-board_count(points)],
        BoardRule::TopBoard => points.to_vec(),
        BoardRule::Elimination => {
            (1..points.len()).rev().map(|kept| points[..kept].iter().copied().sum()).collect()
        }
    };
    let mut keys =
        Vec::from_iter(boards.iter().map(|(team, points)| (Reverse(key(points)), *team)));
    keys.compact_sort();
    let parts = keys.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|it| it.1).collect());
    let parts: Vec<Vec<usize>> = parts.collect();
    if let Some(working) = working {
        let how = match rule {
            BoardRule::Count => "Board count, where the lower sum wins,",
            BoardRule::TopBoard => "Comparing the boards from the top",
            BoardRule::Elimination => "Leaving out boards from the bottom",
        };
        let what = if parts.len() > 1 { "gives the order" } else { "leaves the teams level" };
        let earlier = working.verdict.take().map_or(String::new(), |earlier| earlier + " ");
        (working.boards, working.verdict) = (boards, Some(format!("{earlier}{how} {what}.")));
    }
    parts
}
