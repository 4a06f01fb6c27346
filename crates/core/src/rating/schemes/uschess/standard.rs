//! The standard formula, for a player with more than eight earlier games.

use super::{OPPONENT, Prior, UsChessEventRules, line};
use crate::{
    event::Date,
    rating::{
        Figure, FigureHeading,
        arithmetic::logistic,
        period::GameSide,
        results::GameTotals,
        working_writer::{SCORE, WorkingWriter, expected, plus},
    },
};

/// From this day three games earn a bonus only against three different opponents.
const THREE_OPPONENTS_FROM: Date = Date::constant(2025, 1, 1);

const HEADINGS: &[FigureHeading] =
    &[OPPONENT, SCORE, expected("1 ÷ (1 + 10^((that rating − the old rating) ÷ 400))")];

pub(super) fn rating(
    prior: Prior,
    sides: &[GameSide],
    field: &[f64],
    rules: &UsChessEventRules,
    sheet: &mut WorkingWriter,
) -> f64 {
    let expected = |side: GameSide| logistic(prior.rating - field[side.opponent()]);
    sheet.games(HEADINGS, sides, |side| line(side, field[side.opponent()], expected(side)));
    let expected: f64 = sides.iter().map(|&side| expected(side)).sum();
    let (score, games) = (GameTotals::of(sides).score(), sides.len());

    let slower = rules.dual && prior.rating > 2200.0;
    let scale = if slower { 800.0 * (6.5 - 0.0025 * prior.rating.min(2500.0)) } else { 800.0 };
    let k = scale / (prior.effective + games as f64);
    sheet
        .step("K", Figure::new(k, 4))
        .sum(|| {
            format!("{} ÷ ({} + {games})", Figure::new(scale, 2), Figure::new(prior.effective, 4))
        })
        .because(|| match slower {
            true => "a smaller K applies above 2200 in a dual-rated event",
            false => "800 divided by the effective games plus the games in this event",
        });
    let gain = k * (score.value - expected);
    sheet
        .step("Change", Figure::new(gain, 2))
        .sum(|| format!("{} × ({score} − {})", Figure::new(k, 4), Figure::new(expected, 4)))
        .because(|| "K × (score − expected score)");

    let bonus = bonus(gain, sides, rules, sheet);
    let rating = prior.rating + gain + bonus;
    sheet.step("With the change", Figure::unrounded(rating)).sum(|| {
        let bonus =
            if bonus > 0.0 { format!(" + {}", Figure::new(bonus, 2)) } else { String::new() };
        format!("{} {}{bonus}", Figure::new(prior.rating, 2), plus(Figure::new(gain, 2)))
    });
    rating
}

fn bonus(
    gain: f64,
    sides: &[GameSide],
    rules: &UsChessEventRules,
    sheet: &mut WorkingWriter,
) -> f64 {
    let games = sides.len().max(4);
    let bonus = gain - f64::from(rules.threshold) * (games as f64).sqrt();
    if bonus <= 0.0 {
        return 0.0;
    }
    let mut opponents: Vec<usize> = sides.iter().map(|side| side.opponent()).collect();
    opponents.sort_unstable();
    let most_meetings = opponents.chunk_by(usize::eq).map(<[usize]>::len).max().unwrap_or(0);
    let bar = match (sides.len(), most_meetings) {
        (..3, _) => "a bonus needs at least three games",
        (_, 3..) => "an opponent was met more than twice",
        (3, 2) if rules.day >= THREE_OPPONENTS_FROM => "an opponent was met twice in three games",
        _ => {
            sheet
                .step("Bonus", Figure::new(bonus, 2))
                .sum(|| format!("{} − {} × √{games}", Figure::new(gain, 2), rules.threshold))
                .because(|| "the part of a gain above the threshold counts twice");
            return bonus;
        }
    };
    sheet.finding("No bonus").because(|| bar);
    0.0
}
