//! What a record carries from one period into the next.

use super::*;
use crate::rating::rescale::Rescaler;
use crate::rating::{
    gather::gather, scheme::PeriodResult, state::RatingState, working_writer::WorkingWriters,
};

/// Rates each `(date, games)` as a period of its own, and gives the first player's results.
fn periods(
    scheme: &str,
    players: &str,
    periods: &[(&str, &str)],
) -> (Vec<Option<i32>>, PeriodResult) {
    let options = options(scheme);
    let listed = || players.split(',').map(|player| RatingState::listed(&listed(player)));
    let mut records: Vec<RatingState> = listed().collect();
    let (mut ratings, mut tally) = (Vec::new(), PeriodResult::default());
    for (date, games) in periods {
        let unconverted = Rescaler::new(&Default::default(), &options, &scheme.parse().unwrap());
        let period =
            gather(&[event_on(date, players, games)], &options, &unconverted).unwrap().period;
        let method = &options.scheme.as_ref().unwrap().method;
        tally = method.rate(&period, &mut records, &mut WorkingWriters::default())[0];
        ratings.push(records[0].published());
        // The opponents stay as listed, so that the sums are easy to follow.
        records.splice(1.., listed().skip(1));
    }
    (ratings, tally)
}

#[test]
fn fide_pools_a_newcomers_games_for_26_months() {
    let last = |date| {
        periods("fide", "N, A 1800", &[("2024-04-01", "N=A N=A N=A"), (date, "N=A N=A")]).0[1]
    };
    assert_eq!((last("2026-05-31"), last("2026-06-01")), (Some(1800), None));
}

#[test]
fn fide_disregards_a_first_event_without_a_score_but_no_later_one() {
    let months =
        [("2026-01-01", "A>N A>N"), ("2026-02-01", "A>N A>N"), ("2026-03-01", "N>A N>A N=A")];
    assert_eq!(periods("fide", "N, A 1800", &months).0, [None, None, Some(1800)]);
}

#[test]
fn fide_k_stays_10_after_a_fall_below_2400() {
    let months = [("2026-01-01", "A>P"), ("2026-02-01", "P>A")];
    assert_eq!(periods("fide", "P 2400, A 2400", &months).0, [Some(2395), Some(2400)]);
}

#[test]
fn clarke_brings_forward_the_latest_games_from_2012_to_2014_and_otherwise_an_average() {
    let second = |first, second| {
        periods("clarke:carry=2", "P 100 games=0, A 100", &[(first, "A>P P>A"), (second, "P=A")]).0
            [1]
    };
    assert_eq!(second("2012-06-30", "2013-06-30"), Some(125));
    assert_eq!(second("2016-06-30", "2017-06-30"), Some(100));
    assert_eq!(second("2006-05-31", "2007-05-31"), Some(100));
}

#[test]
fn clarke_counts_all_of_the_last_12_months_and_nothing_older_than_36() {
    let (draws, wins) = ("P=A ".repeat(20), "P>A ".repeat(20));
    let after = |date| {
        let (grades, tally) =
            periods("clarke", "P 100 games=0, A 100", &[("2015-06-30", &draws), (date, &wins)]);
        (grades[1].unwrap(), tally.category.unwrap())
    };
    let dates = ["2015-12-31", "2016-06-30", "2017-06-30", "2018-06-30"];
    assert_eq!(dates.map(after), [(125, "A"), (133, "B"), (133, "C"), (150, "D")]);
}

#[test]
fn ecf_takes_every_game_since_the_player_was_new() {
    let months = [("2026-01-31", "N=A"), ("2026-02-28", "N=A N=A")];
    assert_eq!(periods("ecf", "N, A 1400", &months).0, [Some(1600), Some(1500)]);
}

#[test]
fn dwz_keeps_a_newcomers_games_for_two_years() {
    let last = |date| {
        periods("dwz", "N, A 2100", &[("2026-07-01", "N=A N=A N=A"), (date, "N=A N=A")]).0[1]
    };
    assert_eq!((last("2028-07-01"), last("2028-07-02")), (Some(2100), None));
}

#[test]
fn us_chess_remembers_that_every_earlier_game_was_won() {
    // The first win counts as a win against 1500 and not as a draw against 1900, so a second win
    // against 1700 needs 2100 for both to be certain. As a draw it would give 2000.
    let events = [("2026-01-01", "N>A"), ("2026-02-01", "N>B")];
    assert_eq!(
        periods("uschess:passes=1", "N, A 1500, B 1700", &events).0,
        [Some(1900), Some(2100)]
    );
}

#[test]
fn schemes_that_go_by_event_take_them_in_order_of_their_last_days() {
    let players = "A 2100, B 2100";
    let events =
        [event_on("2026-10-01", players, "B>A B>A"), event_on("2026-09-01", players, "A>B A>B")];
    let ratings = Ratings::new(&events, &options("dwz")).unwrap();
    // 25 × 1, and then 25 × (0 − 2 × 0.570) from 50 points ahead.
    assert_eq!(ratings.changes()[0].new, Some(2097));
    let order: Vec<usize> =
        ratings.statement(0).iter().map(|working| working.lines[0].event).collect();
    assert_eq!(order, [1, 0]);
}

#[test]
fn five_norms_make_a_us_title_and_a_master_needs_only_the_rating() {
    let title = |player: &str, events: usize| {
        let players = format!("{player}, A 1700, B 1700, C 1700, D 1700");
        // A player of 1800 would score about 3 here, and one of 1600 about 1½.
        periods("uschess", &players, &vec![("2026-01-01", "P>A P>B P>C D>P"); events]).1.title
    };
    assert_eq!([title("P 1500", 4), title("P 1500", 5)], [None, Some("2nd Category")]);
    assert_eq!([title("P 2205", 1), title("P 2205 games=9", 1)], [Some("National Master"), None]);
}

#[test]
fn three_hundred_games_as_a_us_master_bring_a_floor_of_2200() {
    let after = |games: usize| {
        let (draws, losses) = ("P=A ".repeat(games), "A>P ".repeat(5));
        periods("uschess", "P 2210, A 2210", &[("2026-01-01", &draws), ("2026-02-01", &losses)])
    };
    assert!(after(294).0[1] < Some(2200));
    assert_eq!((after(295).0[1], after(295).1.title), (Some(2200), Some("Original Life Master")));
}

#[test]
fn clarke_took_only_the_latest_30_games_from_2012_to_2014() {
    let (draws, wins) = ("P=A ".repeat(20), "P>A ".repeat(20));
    let halves = [("2013-06-30", &*draws), ("2013-12-31", &*wins)];
    assert_eq!(periods("clarke", "P 100 games=0, A 100", &halves).0[1], Some(133));
}

#[test]
fn fides_rapid_k_was_20_for_everybody_until_october_2022() {
    let after = |date| solo("fide:speed=rapid", date, "2500", "+2500").new;
    assert_eq!([after("2022-09-30"), after("2022-10-01")], [Some(2510), Some(2505)]);
}

#[test]
fn us_chess_had_no_smaller_k_for_dual_ratings_before_18_may_2013() {
    let differs = |date| {
        solo("uschess:dual=true", date, "2500", "+2500").new
            != solo("uschess", date, "2500", "+2500").new
    };
    assert_eq!([differs("2013-05-17"), differs("2013-05-18")], [false, true]);
}

#[test]
fn under_the_old_dwz_a_newcomer_meets_an_exceptional_player_at_that_performance() {
    // X is rated 1400 and draws five games at 2000. N draws with X and with four of 2000.
    let players = "N, X 1400, A 2000, B 2000, C 2000, D 2000";
    let changes = group("dwz", "2025-03-01", players, "N=X N=A N=B N=C N=D X=A X=B X=C X=D");
    let performance = changes[1].performance.unwrap();
    let (low, high) = (performance.min(2000), performance.max(2000));
    assert!(performance > 1950 && (low..=high).contains(&changes[0].new.unwrap()), "{changes:#?}");
}
