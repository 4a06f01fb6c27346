//! A first rating (7.1.4 and 8.2).

use super::{FideRatingEdition, Month};
use crate::rating::{
    arithmetic::months_between,
    period::GameSide,
    results::GameTotals,
    scheme::PeriodResult,
    state::{EarlierGames, RatingState},
    working_writer::{CountedGame, OPPONENT, SCORE, UNRATED_OPPONENT, WorkingWriter},
};

pub(super) const FEWEST_GAMES: i64 = 5;
const POOLED_MONTHS: i32 = 26;
const IMAGINARY_OPPONENT: i32 = 1800;
const HIGHEST: i32 = 2200;

pub(super) fn rate(
    month: &Month,
    player: usize,
    record: &mut RatingState,
    sheet: &mut WorkingWriter,
) -> PeriodResult {
    let period = month.period;
    let sides = period.sides(player);
    let Some(&last) = sides.last() else { return PeriodResult::default() };
    let in_time = |day| months_between(day, period.event(last).last_day) < POOLED_MONTHS;
    let dropped = pointless_first_event(month, sides).filter(|_| record.games.is_none());
    let opponent = |side: GameSide| match month.opponent(side) {
        None => Err(UNRATED_OPPONENT),
        Some(_) if dropped == Some(side.event()) => {
            Err("a first event in which the player scored nothing is ignored")
        }
        Some(_) if !in_time(period.event(side).last_day) => Err("it is more than 26 months old"),
        Some(rating) => Ok(rating),
    };
    sheet.games(&[OPPONENT, SCORE], sides, |side| Ok(CountedGame::plain(side, opponent(side)?)));

    record.kept.retain(|kept| kept.day.is_some_and(in_time));
    record.write_kept(sheet);
    record.kept.extend(sides.iter().filter_map(|&side| {
        let results = GameTotals::game(side, opponent(side).ok()?);
        Some(EarlierGames { day: Some(period.event(side).last_day), results })
    }));
    let pool = record.kept_results();
    if dropped.is_some() || pool.games > 0 {
        record.games = Some(0);
    }

    let tally = PeriodResult::of(GameTotals::against(sides, |side| opponent(side).ok()));
    sheet.step("Games that count", pool.games);
    if pool.games < FEWEST_GAMES {
        sheet
            .finding("No rating yet")
            .because(|| "a first rating needs 5 games against rated players");
        let only_dropped = dropped.is_some() && pool.games == 0;
        return tally.remark(if only_dropped {
            "no score in a first event"
        } else {
            "too few games against rated players"
        });
    }
    let edition = month.edition(last);
    let rating = if edition >= FideRatingEdition::March2024 {
        with_draws(pool, sheet)
    } else {
        by_steps(pool, sheet)
    };
    let lowest = edition.lowest_rating();
    if rating < lowest {
        sheet
            .finding("No rating yet")
            .because(|| format!("FIDE publishes no rating below {lowest}"));
        return tally.remark("below the lowest rating");
    }
    record.kept.clear();
    record.advance(rating, pool.games);
    tally.remark("first rating")
}

/// The first event with rated opponents, if nothing was scored against them.
fn pointless_first_event(month: &Month, sides: &[GameSide]) -> Option<u32> {
    let event_of = |side: GameSide| side.event();
    let mut against_rated =
        sides.iter().copied().filter(|&side| month.opponent(side).is_some()).peekable();
    let first = event_of(*against_rated.peek()?);
    against_rated.all(|side| event_of(side) != first || side.halves() == 0).then_some(first)
}

/// From March 2024.
fn with_draws(pool: GameTotals, sheet: &mut WorkingWriter) -> i32 {
    let all = pool + GameTotals::draws(2, IMAGINARY_OPPONENT);
    sheet
        .step("Sum of the ratings", all.opposition)
        .sum(|| format!("{} + 2 × {IMAGINARY_OPPONENT}", pool.opposition))
        .because(|| "two imaginary draws against 1800 are added to the games and the score");
    let rating = all.by_table("First rating", sheet);
    if rating > HIGHEST {
        sheet.step("Lowered to", HIGHEST).because(|| "the highest first rating");
    }
    rating.min(HIGHEST)
}

/// Before March 2024.
fn by_steps(pool: GameTotals, sheet: &mut WorkingWriter) -> i32 {
    let halves_above = pool.wins_less_losses() as i32;
    if halves_above < 0 {
        return pool.by_table("First rating", sheet);
    }
    let mean = pool.mean(sheet);
    let rating = mean + 20 * halves_above;
    sheet
        .step("First rating", rating)
        .sum(|| format!("{mean} + 20 × {halves_above}"))
        .because(|| "20 for each half point above 50%");
    rating
}
