//! The change in a rated player's rating (8.3).
//!
//! In a book, a listed K of 10 stays. One of 20 becomes 10 at 2400, and marks a junior as having
//! been rated 2300. One of 40 ends as the rules have it; an adult whose games are not given is taken
//! to have five. Any other stays until 2400.

use std::collections::BTreeMap;

use super::{
    FideRatingEdition, Month, Speed,
    edition::{FAST_ALIGNED_FROM, FAST_GAP_FROM, HALF_AWAY_FROM},
    first::FEWEST_GAMES,
};
use crate::{
    event::Date,
    rating::{
        Figure,
        arithmetic::{age_in_year, age_on, half_away, half_up},
        period::GameSide,
        results::GameTotals,
        scheme::PeriodResult,
        state::RatingState,
        tables::expected_score,
        working_writer::{BY_TABLE, CountedGame, UNRATED_OPPONENT, WorkingWriter, plus},
    },
};

const WIDEST_GAP: i32 = 400;
/// From October 2025 the 400-point rule is not for players of this rating or more.
const NO_LIMIT_FROM: i32 = 2650;
/// The most that K × games may come to in a period.
const MOST_AT_STAKE: i64 = 700;

/// A rating that ends a junior's K of 40 for good.
const JUNIOR_BELOW: i32 = 2300;
/// A rating that brings a K of 10 for good.
const LOWEST_K_FROM: i32 = 2400;

/// A game that counts.
struct FideGame {
    own: i32,
    opponent: i32,
    /// After the 400-point rule.
    lead: i32,
    /// Why a gap of over 400 stands.
    exception: Option<&'static str>,
}

/// One player's view of the period.
struct FideGames<'a> {
    month: &'a Month<'a>,
    player: usize,
    old: i32,
    /// For each event under the edition of 2022, the widest lead and its game.
    upgrades: BTreeMap<u32, (i32, usize)>,
}

pub(super) fn rate(
    month: &Month,
    player: usize,
    old: i32,
    record: &mut RatingState,
    sheet: &mut WorkingWriter,
) -> PeriodResult {
    let sides = month.period.sides(player);
    let games = FideGames::new(month, player, old);
    let (mut counted, mut expected, mut first) = (GameTotals::default(), 0, None);
    for &side in sides {
        if let Ok(line) = games.line(side) {
            counted += GameTotals::game(side, line.opponent);
            expected += i64::from(expected_score(line.lead));
            first = first.or(Some(side));
        }
    }
    record.peak = record.peak.max(old);
    let k = first.map_or(0, |first| k_factor(month, first, record, counted.games, sheet));
    sheet.games(BY_TABLE, sides, |side| Ok(games.line(side)?.written(side, old, k)));
    let Some(first) = first else { return PeriodResult::default() };

    let hundredths = k * (50 * counted.halves - expected);
    let exact = Figure::ratio(hundredths, 100, 2);
    sheet
        .step("Change", exact)
        .sum(|| format!("{k} × ({} − {})", counted.score(), Figure::ratio(expected, 100, 2)))
        .because(|| "K × (score − expected score)");
    let (change, rule) = if month.rules_day(first) >= HALF_AWAY_FROM {
        (
            half_away(hundredths, 100),
            "rounded once, to the nearest whole number; a half is rounded away from zero",
        )
    } else {
        (
            half_up(hundredths, 100),
            "rounded once, to the nearest whole number; a half is rounded up",
        )
    };
    sheet.step("Rounded", change).sum(|| exact.to_string()).because(|| rule);
    let new = old + change;
    sheet.step("New rating", new).sum(|| format!("{old} {}", plus(change)));

    let tally = PeriodResult::of(counted).extra(k);
    let lowest = month.edition(first).lowest_rating();
    if new < lowest {
        sheet.finding("Now unrated").because(|| format!("FIDE publishes no rating below {lowest}"));
        (record.rating, record.games, record.k) = (None, None, None);
        return tally.remark("below the lowest rating");
    }
    record.advance(new, counted.games);
    tally
}

/// The change that some of a player's games would make by themselves, if any of them counts.
pub(super) fn over(
    month: &Month,
    player: usize,
    old: i32,
    sides: &[GameSide],
    record: RatingState,
) -> Option<i32> {
    let games = FideGames::new(month, player, old);
    let surplus =
        |&side: &GameSide| Some(50 * side.halves() - expected_score(games.line(side).ok()?.lead));
    let surpluses: Vec<i32> = sides.iter().filter_map(surplus).collect();
    let (record, count) = (RatingState { peak: old, ..record }, surpluses.len() as i64);
    let first = sides.first().filter(|_| count > 0)?;
    let k = k_factor(month, *first, &record, count, &mut WorkingWriter::scrap());
    Some(half_away(k * i64::from(surpluses.iter().sum::<i32>()), 100))
}

/// A list's K is that of one month. This keeps what it shows of the player's past, so that the
/// rules can give K from then on.
pub(super) fn read_listed_k(record: &mut RatingState, listed_on: Date) {
    match (record.k.take(), age_in_year(record.born, listed_on), record.games) {
        (None, ..) => {}
        (Some(10), ..) => record.peak = LOWEST_K_FROM,
        (Some(20), age, games) => {
            record.peak = if age.is_some_and(|age| age <= 18) { JUNIOR_BELOW } else { 0 };
            record.games = games.filter(|&games| games >= 30);
        }
        // A list for January may still have December's K.
        (Some(40), Some(..=19), _) | (Some(40), _, Some(..30)) => {}
        (Some(40), Some(_), None) => record.games = Some(FEWEST_GAMES as u32),
        (Some(40), None, _) => (record.k, record.k_until) = (Some(40), Some(JUNIOR_BELOW)),
        (k, ..) => (record.k, record.k_until) = (k, Some(LOWEST_K_FROM)),
    }
}

/// 8.3.3. It is fixed for the period, by the player's first game that counts.
fn k_factor(
    month: &Month,
    first: GameSide,
    record: &RatingState,
    games: i64,
    sheet: &mut WorkingWriter,
) -> i64 {
    let day = month.period.event(first).first_day;
    let junior = match month.edition(first) {
        FideRatingEdition::July2017 => age_on(record.born, day).is_some_and(|age| age < 18),
        FideRatingEdition::January2022
        | FideRatingEdition::March2024
        | FideRatingEdition::October2025 => {
            age_in_year(record.born, day).is_some_and(|age| age <= 18)
        }
    };
    let listed = record.k.filter(|_| record.k_until.is_none_or(|until| record.peak < until));
    let (k, reason) = match (listed, record.games) {
        (Some(k), _) => (k.into(), "from the player list"),
        _ if month.speed != Speed::Standard && month.rules_day(first) < FAST_ALIGNED_FROM => {
            (20, "the same for everybody in rapid and blitz before October 2022")
        }
        _ if record.peak >= LOWEST_K_FROM => (10, "the player has been rated 2400 or more"),
        _ if junior && record.peak < JUNIOR_BELOW => (40, "a junior who has not reached 2300"),
        (_, Some(..30)) => (40, "fewer than 30 rated games before these"),
        (_, Some(_)) => (20, "30 rated games or more, and not known to have reached 2400"),
        (_, None) => (20, "assumed to have 30 rated games or more, and never to have reached 2400"),
    };
    sheet.step("K", k).because(|| reason);
    if k * games <= MOST_AT_STAKE {
        return k;
    }
    sheet.step("K, reduced", MOST_AT_STAKE / games).because(|| {
        format!("the largest K for which K × {games} games is no more than {MOST_AT_STAKE}")
    });
    MOST_AT_STAKE / games
}

impl<'a> FideGames<'a> {
    fn new(month: &'a Month, player: usize, old: i32) -> Self {
        let mut games = Self { month, player, old, upgrades: BTreeMap::new() };
        for &side in month.period.sides(player) {
            if month.edition(side) == FideRatingEdition::January2022
                && let Some((own, opponent)) = games.ratings(side)
                && own - opponent > WIDEST_GAP
            {
                let widest = games.upgrades.entry(side.event()).or_default();
                if own - opponent > widest.0 {
                    *widest = (own - opponent, side.game());
                }
            }
        }
        games
    }

    /// A player who gained a rating after the event began is rated in it all the same (8.2.4).
    fn ratings(&self, side: GameSide) -> Option<(i32, i32)> {
        let own = self.month.rating_in(side, self.player).unwrap_or(self.old);
        Some((own, self.month.opponent(side)?))
    }

    fn line(&self, side: GameSide) -> Result<FideGame, &'static str> {
        let month = self.month;
        let (own, opponent) = self.ratings(side).ok_or(UNRATED_OPPONENT)?;
        let gap = own - opponent;
        if gap.abs() <= WIDEST_GAP {
            return Ok(FideGame { own, opponent, lead: gap, exception: None });
        }
        let fast = month.speed != Speed::Standard;
        if fast
            && month.rules_day(side) >= FAST_GAP_FROM
            && gap.abs() >= 600
            && own.max(opponent) > 2600
        {
            return Err("the ratings are 600 or more apart, and one is above 2600");
        }
        let upgraded = || self.upgrades.get(&side.event()).map(|widest| widest.1);
        let exception = match month.edition(side) {
            FideRatingEdition::October2025 if !fast && own >= NO_LIMIT_FROM => {
                Some("no 400-point rule for a player rated 2650 or more")
            }
            FideRatingEdition::January2022 if gap > 0 && upgraded() != Some(side.game()) => {
                Some("the 400-point rule can benefit a player only once in an event")
            }
            FideRatingEdition::July2017
            | FideRatingEdition::January2022
            | FideRatingEdition::March2024
            | FideRatingEdition::October2025 => None,
        };
        let lead = if exception.is_some() { gap } else { gap.clamp(-WIDEST_GAP, WIDEST_GAP) };
        Ok(FideGame { own, opponent, lead, exception })
    }
}

impl FideGame {
    fn written(&self, side: GameSide, old: i32, k: i64) -> CountedGame {
        let expected = expected_score(self.lead);
        let gap = self.own - self.opponent;
        CountedGame::new([
            self.opponent.into(),
            self.lead.into(),
            Figure::new(side.score(), 1),
            Figure::ratio(expected, 100, 2),
            Figure::ratio(k * i64::from(50 * side.halves() - expected), 100, 2),
        ])
        .remark(
            (self.own != old).then(|| format!("the player was rated {} in this event", self.own)),
        )
        .remark(self.exception)
        .remark((gap != self.lead).then(|| format!("a gap of {} counts as 400", gap.abs())))
    }
}
