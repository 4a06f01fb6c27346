use super::*;
use crate::{random::DrawKey, rating::arithmetic::logistic};

#[test]
fn children_who_met_only_each_other_have_no_level_without_estimates() {
    for system in ["elo", "fide", "ecf"] {
        let lists = book(rules(system), "A|1800; B|1700")
            .with("Match", "2026-10-03", "A; B", "1>2")
            .with("School", "2026-10-10", "K; L; M", "1>2 1>3 2>3");
        let review = lists.review(PoolNo(0), day("2026-10-31"));
        assert_eq!(review.unlinked, [[2, 3, 4]], "{system}");
        let estimate = |name: &str| Edit::Estimate {
            person: name.into(),
            pool: None,
            rating: Some(Rating(1500)),
        };
        let unlinked = |lists: &Lists| lists.review(PoolNo(0), day("2026-10-31")).unlinked.len();
        let lists = lists.after(estimate("L"));
        assert_eq!(unlinked(&lists), usize::from(system == "elo"), "{system}");
        assert_eq!(unlinked(&lists.after(estimate("K")).after(estimate("M"))), 0);
    }
}

#[test]
fn a_newcomer_with_all_or_nothing_is_pointed_out() {
    let lists = book(rules("elo"), "A|1800").with(
        "Open",
        "2026-10-03",
        "A; Top; Mid; Low",
        "2>1 2>3 3>4 1>4",
    );
    let review = lists.review(PoolNo(0), day("2026-10-31"));
    let names: Vec<&str> =
        review.unbounded.iter().map(|&at| &*review.list.lines[at].change.name).collect();
    assert_eq!(names, ["Top", "Low"]);
}

#[test]
fn a_period_is_set_beside_the_same_one_of_last_year() {
    let lists = book(
        Rules { period: PeriodLength::HalfYearly, ..rules("elo:newk=40") },
        "A|1800; B|1800|games=3",
    )
    .with("41st Wells Open 2025", "2025-10-04", "A; B", "1=2 1=2")
    .with("Yeovil Open 2025", "2025-11-01", "A; B", "1=2")
    .with("42nd Wells Open 2026", "2026-10-03", "A; B", "2>1");
    let review = lists.review(PoolNo(0), day("2026-12-31"));
    assert_eq!(
        (review.list.games, review.games_last_year, review.not_in_yet),
        (1, Some(3), vec![1])
    );
    let drift: Vec<_> = review.drift.iter().map(|drift| (drift.mean, drift.mean_change)).collect();
    assert_eq!(drift, [(Some(1800.0), Some(0.0)), (Some(1805.0), Some(5.0))]);
    assert_eq!(lists.review(PoolNo(0), day("2025-12-31")).games_last_year, None);
}

#[test]
fn a_result_entered_backwards_elsewhere_is_traced_to_its_game() {
    let lists = book(rules("elo"), "A|1800; B|1800; C|1800; D|1800").with(
        "Open",
        "2026-10-03",
        "A; B; C; D",
        "1>2 3=4 1=3",
    );
    let theirs =
        "A|1790; B|1810; C|1800; D|1801; E|1500".split(';').map(listed).collect::<Vec<_>>();
    let Reconciliation { agreed, differences } =
        lists.reconcile(PoolNo(0), day("2026-10-31"), &theirs);
    let found: Vec<_> = differences
        .iter()
        .map(|difference| {
            (
                &*difference.name,
                difference.gap(),
                &difference.clues[0][..28.min(difference.clues[0].len())],
            )
        })
        .collect();
    assert_eq!(agreed, 1);
    assert_eq!(
        found,
        [
            ("A", Some(20), "check the result against B, "),
            ("B", Some(-20), "check the result against A, "),
            ("D", Some(-1), "a difference of one point ma"),
            ("E", None, "the rating list has nobody w"),
        ]
    );
}

/// Twenty players who are all listed at 1500, and are truly 50 points apart.
fn mislisted(months: u32) -> Lists {
    let names = |suffix: &str| {
        (1..=20).map(|no| format!("P{no}{suffix}")).collect::<Vec<String>>().join(";")
    };
    let mut draws = DrawKey::new(1).draws();
    let events = (1..=months).map(|month| {
        let mut game = |_| {
            let first = draws.below(20);
            let second = (first + 1 + draws.below(19)) % 20;
            let wins = draws.uniform() < logistic(50.0 * (f64::from(first) - f64::from(second)));
            let (winner, loser) = if wins { (first, second) } else { (second, first) };
            format!("{}>{} ", winner + 1, loser + 1)
        };
        event(
            "Club",
            &format!("2026-{month:02}-07"),
            &names(""),
            &(0..80).map(&mut game).collect::<String>(),
        )
    });
    book(rules("elo:k=0"), &names("|1500")).after(arrivals(events.collect::<Vec<Event>>()))
}

#[test]
fn a_scheme_that_learns_foretells_better_than_one_that_does_not() {
    let forecasts = mislisted(6)
        .forecasts(PoolNo(0), &["elo:k=32".parse().unwrap(), "clarke".parse().unwrap()])
        .unwrap();
    assert_eq!((forecasts.games, forecasts.of_games, forecasts.blind_error), (400, 480, 0.25));
    assert_eq!((forecasts.schemes[0].error, forecasts.schemes[0].difference), (0.25, 0.0));
    assert!(
        forecasts.schemes[1..].iter().all(|forecast| forecast.difference + forecast.margin < 0.0),
        "{forecasts:?}"
    );
}

#[test]
fn a_game_is_foretold_from_earlier_months_alone() {
    // After a drawn month the two are level, so each later win is foretold as a half.
    let lists = book(rules("elo:k=100"), "A|1500; B|1500")
        .with("First", "2026-09-05", "A; B", "1=2")
        .with("Second", "2026-10-03", "A; B", &"1>2 ".repeat(30));
    assert_eq!(lists.forecasts(PoolNo(0), &[]).unwrap().schemes[0].error, 0.25);
    assert!(
        mislisted(1)
            .forecasts(PoolNo(0), &[])
            .unwrap_err()
            .to_string()
            .contains("Only 0 of the 80")
    );
}
