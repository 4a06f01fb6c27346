//! Starting grades: what an ungraded player is worth during a period.
//!
//! Each is the average of that player's game scores, without the 40-point rule. Where such players
//! meet, their figures depend on each other. Averaging over and over comes to the answer, but very
//! slowly in a large group with few graded opponents, so the equations are solved directly.

use super::margin;
use crate::rating::{
    Figure,
    period::{GameSide, Period},
    results::GameTotals,
    working_writer::WorkingWriter,
};

#[derive(Clone, Copy)]
pub(super) struct StartingGrade {
    pub grade: i32,
    /// The unrounded figure, if it comes from this period's games and not from the list.
    pub worked_out: Option<f64>,
}

/// The working of a player's own starting grade, if it is not simply the listed one.
pub(super) fn write(
    player: usize,
    sides: &[GameSide],
    starts: &[Option<StartingGrade>],
    sheet: &mut WorkingWriter,
) {
    let Some(StartingGrade { grade, worked_out: Some(figure) }) = starts[player] else { return };
    sheet
        .step("Starting figure", Figure::unrounded(figure))
        .sum(|| {
            let opponents = sides.iter().filter_map(|side| starts[side.opponent()]);
            let sum = opponents.map(|start| start.worked_out.unwrap_or(start.grade.into())).sum();
            let lead = Figure::from(GameTotals::of(sides).wins_less_losses());
            format!("({} + 50 × {lead}) ÷ {}", Figure::new(sum, 2), sides.len())
        })
        .because(|| {
            "for ungraded players, and juniors who are graded afresh: the average from these \
             games, with no limit on the gap and no junior increments"
        });
    sheet
        .step("Starting grade", grade)
        .because(|| "rounded, and at least 0; the limit on the gap is measured from this grade");
}

/// `afresh` picks the graded players whose grades are set aside. There is no starting grade for an
/// ungraded player whom no chain of games joins to a graded one.
pub(super) fn starting_grades(
    period: &Period,
    list: &[Option<i32>],
    afresh: impl Fn(usize) -> bool,
) -> Vec<Option<StartingGrade>> {
    let mut fixed: Vec<Option<i32>> =
        (0..list.len()).map(|at| list[at].filter(|_| !afresh(at))).collect();
    // Juniors with no chain to a graded adult have nothing better than their old grades.
    for (at, linked) in linked(period, &fixed).into_iter().enumerate() {
        if !linked {
            fixed[at] = list[at];
        }
    }
    let linked = linked(period, &fixed);
    let open: Vec<usize> =
        (0..list.len()).filter(|&at| linked[at] && fixed[at].is_none()).collect();

    let mut starts: Vec<Option<StartingGrade>> = fixed
        .iter()
        .map(|grade| grade.map(|grade| StartingGrade { grade, worked_out: None }))
        .collect();
    for (&player, figure) in open.iter().zip(solve(period, &fixed, &open)) {
        // The allowance is for the solver's error: an exact half must go up.
        let grade = ((figure + 0.5 + 1e-7).floor() as i32).max(0);
        starts[player] = Some(StartingGrade { grade, worked_out: Some(figure) });
    }
    starts
}

fn linked(period: &Period, fixed: &[Option<i32>]) -> Vec<bool> {
    let mut linked: Vec<bool> = fixed.iter().map(Option::is_some).collect();
    let mut waiting: Vec<usize> = (0..fixed.len()).filter(|&at| linked[at]).collect();
    while let Some(player) = waiting.pop() {
        for side in period.sides(player) {
            if !std::mem::replace(&mut linked[side.opponent()], true) {
                waiting.push(side.opponent());
            }
        }
    }
    linked
}

/// For each open player, games × own figure − the open opponents' figures = the rest of the scores.
/// The system is symmetric and positive definite, which is what conjugate gradients need.
fn solve(period: &Period, fixed: &[Option<i32>], open: &[usize]) -> Vec<f64> {
    const CLOSE_ENOUGH: f64 = 1e-12;
    let sides = |at: usize| period.sides(open[at]).iter();
    let each = |figure: &dyn Fn(usize) -> f64| (0..open.len()).map(figure).collect::<Vec<f64>>();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let games = each(&|at| sides(at).len() as f64);

    let mut figures = vec![0.0; open.len()];
    let mut shortfall = each(&|at| {
        sides(at).map(|&side| f64::from(fixed[side.opponent()].unwrap_or(0) + margin(side))).sum()
    });
    // By player, so that an opponent who is not open reads as 0.
    let mut direction = vec![0.0; fixed.len()];
    let mut last_size = f64::INFINITY;
    for _ in 0..100 + 10 * open.len() {
        let per_game = each(&|at| shortfall[at] / games[at]);
        if per_game.iter().all(|gap| gap.abs() < CLOSE_ENOUGH) {
            break;
        }
        let size = dot(&shortfall, &per_game);
        let heading = each(&|at| per_game[at] + size / last_size * direction[open[at]]);
        open.iter().zip(&heading).for_each(|(&player, &step)| direction[player] = step);
        let effect =
            each(&|at| sides(at).map(|side| heading[at] - direction[side.opponent()]).sum());
        let distance = size / dot(&heading, &effect);
        for at in 0..open.len() {
            figures[at] += distance * heading[at];
            shortfall[at] -= distance * effect[at];
        }
        last_size = size;
    }
    figures
}
