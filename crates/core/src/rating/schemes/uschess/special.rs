//! The special formula, for a player with few earlier games: the rating at which a straight-line
//! expectation equals the score, with the earlier games as draws against the old rating.

use super::{OPPONENT, Prior, line};
use crate::rating::{
    Figure, FigureHeading,
    period::GameSide,
    results::GameTotals,
    working_writer::{SCORE, WorkingWriter, expected},
};

const HIGHEST: f64 = 2700.0;
/// At this lead a win is taken for certain.
const REACH: f64 = 400.0;
const TOLERANCE: f64 = 1e-7;

const HEADINGS: &[FigureHeading] =
    &[OPPONENT, SCORE, expected("0.5 + (the new rating − that rating) ÷ 800, from 0 to 1")];

fn expectation(own: f64, opponent: f64) -> f64 {
    (0.5 + (own - opponent) / (2.0 * REACH)).clamp(0.0, 1.0)
}

pub(super) fn rating(
    prior: Prior,
    sides: &[GameSide],
    field: &[f64],
    sheet: &mut WorkingWriter,
) -> f64 {
    let opponents = || sides.iter().map(|side| field[side.opponent()]);
    let results = GameTotals::of(sides);
    let anchor = prior.rating - REACH * prior.streak;
    let earlier_score = prior.effective * (1.0 + prior.streak) / 2.0;
    let target = results.score().value + earlier_score;
    let in_event =
        |rating: f64| opponents().map(|opponent| expectation(rating, opponent)).sum::<f64>();
    let excess =
        |rating: f64| prior.effective * expectation(rating, anchor) + in_event(rating) - target;
    let knots = opponents().chain([anchor]).flat_map(|centre| [centre - REACH, centre + REACH]);
    let rating = nearest_zero(excess, prior.rating, knots);

    sheet.games(HEADINGS, sides, |side| {
        line(side, field[side.opponent()], expectation(rating, field[side.opponent()]))
    });
    let (weight, shown_anchor) = (Figure::new(prior.effective, 4), Figure::new(anchor, 2));
    let within_reach = |centre: f64| (rating - centre).abs() <= REACH;
    if prior.streak == 0.0
        && opponents().all(within_reach)
        && (prior.effective == 0.0 || within_reach(anchor))
    {
        sheet
            .step("By the special formula", Figure::unrounded(rating))
            .sum(|| {
                let (sum, lead) =
                    (Figure::new(opponents().sum(), 2), Figure::from(results.wins_less_losses()));
                format!(
                    "({weight} × {shown_anchor} + {sum} + 400 × {lead}) ÷ ({weight} + {})",
                    sides.len()
                )
            })
            .because(|| {
                "for 8 earlier games or fewer: an average, with 400 added for each win and 400 \
                 taken off for each loss"
            });
    } else {
        sheet.step("By the special formula", Figure::unrounded(rating)).because(
            || "the nearest rating to the old one at which the expected score equals the score",
        );
        if prior.effective > 0.0 {
            sheet
                .step("Check: the score", Figure::new(target, 4))
                .sum(|| format!("{} + {}", results.score(), Figure::new(earlier_score, 4)))
                .because(|| format!("with the earlier games, as if against {shown_anchor}"));
            sheet.step("Check: the expected score", Figure::new(target, 4)).sum(|| {
                let (each, sum) = (expectation(rating, anchor), in_event(rating));
                format!("{} + {weight} × {}", Figure::new(sum, 4), Figure::new(each, 4))
            });
        }
    }
    if rating > HIGHEST {
        sheet
            .step("Lowered to", Figure::new(HIGHEST, 0))
            .because(|| "the most that this formula gives");
    }
    rating.min(HIGHEST)
}

/// The zero nearest to `start` of a function that never falls, and is straight between its knots.
fn nearest_zero(f: impl Fn(f64) -> f64, start: f64, knots: impl Iterator<Item = f64>) -> f64 {
    let at_start = f(start);
    if at_start.abs() <= TOLERANCE {
        return start;
    }
    let way = -at_start.signum();
    let mut ahead: Vec<f64> = knots.filter(|knot| way * (knot - start) > 0.0).collect();
    ahead.sort_unstable_by(|a, b| (way * a).total_cmp(&(way * b)));
    let short = ahead.partition_point(|&knot| way * f(knot) < -TOLERANCE);
    let from = ahead[..short].last().copied().unwrap_or(start);
    ahead.get(short).map_or(from, |&to| from + (to - from) * f(from) / (f(from) - f(to)))
}
