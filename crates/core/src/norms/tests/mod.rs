//! The worked cases and the table follow from Handbook B.01. Sharly Chess gives the same figures.

mod events;
mod searching;

use super::*;
use crate::event::{Points, Rating, Round};

/// An English player's nine rounds, which make a GM norm with nothing to spare.
const GAMES: [&str; 9] = [
    "1900 ENG 1",
    "FM 2300 ENG 1",
    "GM 2520 GER ½",
    "IM 2440 FRA 1",
    "GM 2580 ESP ½",
    "IM 2421 ENG 1",
    "GM 2600 IND ½",
    "GM 2445 NED ½",
    "IM 2396 ENG ½",
];

/// Those games with some rounds changed. Round 0 comes before them, and an empty one is left out.
fn games_with(changes: &[(usize, &str)]) -> String {
    let mut games = [&[""][..], &GAMES, &[""; 2]].concat();
    changes.iter().for_each(|&(round, game)| games[round] = game);
    games.join(";")
}

fn attempt(changes: &[(usize, &str)]) -> Attempt {
    Attempt::typed("ENG", &games_with(changes), None).unwrap()
}

/// Games, average, performance and verdict.
fn summary(assessment: &Assessment) -> (usize, i32, i32, Verdict) {
    let figures = assessment.calculation.figures.unwrap();
    (assessment.calculation.games.len(), figures.average, figures.performance, assessment.verdict)
}

fn shortfalls(changes: &[(usize, &str)], norm: Norm) -> Vec<Requirement> {
    attempt(changes).assess(norm).calculation.shortfalls().map(|it| it.requirement).collect()
}

#[test]
fn the_worked_cases() {
    use Verdict::{Met, Missed};
    let check = |changes: &[(usize, &str)], gm, im| {
        let found = [Norm::Gm, Norm::Im].map(|norm| summary(&attempt(changes).assess(norm)));
        assert_eq!(found, [gm, im], "{changes:?}");
    };
    check(&[], (9, 2434, 2600, Met), (9, 2417, 2583, Met));
    check(&[(9, "IM 2395 ENG ½")], (9, 2433, 2599, Missed), (9, 2417, 2583, Met));
    check(&[(1, "unrated ENG 1")], (9, 2434, 2600, Met), (9, 2417, 2583, Met));
    check(&[(2, "unrated ENG 1")], (9, 2389, 2555, Missed), (9, 2372, 2538, Met));
    let compatriots = [(3, "GM 2520 ENG ½"), (4, "IM 2440 ENG 1")];
    check(&compatriots, (9, 2434, 2600, Missed), (9, 2417, 2583, Missed));
    check(&[(1, "pairing bye")], (8, 2463, 2604, Met), (8, 2463, 2604, Met));
    check(&[(1, "half-point bye")], (8, 2463, 2604, Missed), (8, 2463, 2604, Missed));
    check(&[(10, "GM 2600 POL 0")], (9, 2434, 2600, Met), (10, 2435, 2545, Met));
    check(&[(0, "1500 ENG 1")], (9, 2434, 2600, Met), (10, 2365, 2558, Met));
}

#[test]
fn the_table_of_least_averages() {
    // From the lowest score that needs only 2380, down by half points to the lowest that will do.
    let table: [(usize, usize, &[i32]); 7] = [
        (7, 11, &[2380, 2442, 2498, 2550, 2600, 2650, 2702]),
        (8, 13, &[2380, 2407, 2459, 2505, 2557, 2600, 2643, 2687]),
        (9, 14, &[2380, 2434, 2475, 2520, 2557, 2600, 2643, 2680]),
        (10, 16, &[2380, 2407, 2451, 2490, 2528, 2564, 2600, 2636, 2672, 2710]),
        (11, 18, &[2380, 2389, 2425, 2467, 2498, 2535, 2564, 2600, 2636, 2665, 2702]),
        (12, 19, &[2380, 2407, 2442, 2475, 2505, 2543, 2571, 2600, 2629, 2657, 2687]),
        (13, 21, &[2380, 2389, 2425, 2459, 2490, 2513, 2543, 2571, 2600, 2629, 2657, 2687]),
    ];
    for (games, top, averages) in table {
        for (norm, less) in Norm::ALL.into_iter().zip([0, 150, 200, 350]) {
            for halves in 0..=2 * games {
                let expected = averages.get(top.saturating_sub(halves)).map(|it| it - less);
                assert_eq!(norm.average_for(halves, games), expected, "{norm} {halves}/{games}");
            }
        }
    }
    assert_eq!(Norm::ALL.map(Norm::floor), [2200, 2050, 2000, 1850]);
}

#[test]
fn the_table_of_shares() {
    let shares = [7, 8, 9, 10, 11, 12, 13].map(|games| attempt(&[]).shares(games));
    assert_eq!(shares.map(|it| it.titled), [4, 4, 5, 5, 6, 6, 7]);
    assert_eq!(shares.map(|it| it.higher_titled), [3, 3, 3, 4, 4, 4, 5]);
    assert_eq!(shares.map(|it| it.own_federation), [4, 4, 5, 6, 6, 7, 7]);
    assert_eq!(shares.map(|it| it.one_federation), [4, 5, 6, 6, 7, 8, 8]);
}

#[test]
fn a_candidate_master_is_not_titled_and_a_gm_norm_needs_three_gms() {
    let two_gms = [(3, "IM 2520 GER ½"), (5, "IM 2580 ESP ½")];
    assert_eq!(shortfalls(&two_gms, Norm::Gm), [Requirement::HigherTitled]);
    let four_titles =
        [(2, "CM 2300 ENG 1"), (4, "WCM 2440 FRA 1"), (6, "2421 ENG 1"), (9, "2396 ENG ½")];
    assert_eq!(shortfalls(&four_titles, Norm::Gm), [Requirement::Titled]);
}

#[test]
fn fid_is_no_federation_and_a_game_against_non_does_not_count() {
    let flagless =
        [(3, "GM 2520 FID ½"), (4, "IM 2440 FID 1"), (5, "GM 2580 FID ½"), (7, "GM 2600 FID ½")];
    assert_eq!(shortfalls(&flagless[..3], Norm::Gm), []);
    assert_eq!(shortfalls(&flagless, Norm::Gm), [Requirement::OtherFederations]);
    assert_eq!(shortfalls(&[(1, "1900 NON 1")], Norm::Gm), [Requirement::Games]);
}

#[test]
fn an_unknown_federation_is_not_guessed() {
    let verdict = |changes: &[(usize, &str)]| attempt(changes).assess(Norm::Gm).verdict;
    assert_eq!(verdict(&[(3, "GM 2520 ½")]), Verdict::Met, "five English at most");
    assert_eq!(verdict(&[(3, "GM 2520 ½"), (4, "IM 2440 1")]), Verdict::Unproven);
    assert_eq!(verdict(&[(3, "GM 2520 ½"), (4, "IM 2440 ½")]), Verdict::Missed);
}

#[test]
fn a_last_round_forfeit_may_count_as_a_loss_but_not_with_another_concession() {
    let two_gms = [(3, "IM 2520 GER ½"), (5, "IM 2580 ESP 1"), (7, "GM 2600 IND 1")];
    let found = attempt(&[&two_gms[..], &[(9, "GM 2400 POL +")]].concat()).assess(Norm::Gm);
    assert_eq!(summary(&found), (9, 2434, 2654, Verdict::Met));
    assert_eq!(found.calculation.concession, Some(Concession::ForfeitAsLoss));

    let seven_games = attempt(&[(1, "pairing bye"), (9, "GM 2700 POL +")]);
    assert_eq!(seven_games.assess(Norm::Im).verdict, Verdict::Missed);
}

#[test]
fn eight_games_do_only_in_an_event_of_nine_rounds() {
    let longer = attempt(&[(1, "pairing bye"), (10, "absent")]);
    assert_eq!(longer.assess(Norm::Im).verdict, Verdict::Missed);
}

#[test]
fn the_win_to_set_aside_need_not_be_the_lowest_rated() {
    // Without the Pole there would be six English among nine.
    let changes = [(0, "1500 POL 1"), (3, "GM 2520 ENG ½"), (4, "IM 2440 ENG 1")];
    let found = attempt(&changes).assess(Norm::Gm);
    assert_eq!(summary(&found), (9, 2434, 2600, Verdict::Met));
    assert_eq!(found.calculation.games[0].opponent.rating, Some(Rating(1500)));
}

#[test]
fn each_whole_point_to_spare_adds_a_game_towards_the_title() {
    let worth = |changes: &[(usize, &str)], norm| {
        attempt(changes).assess(norm).calculation.games_for_title()
    };
    assert_eq!([worth(&[], Norm::Gm), worth(&[], Norm::Im)], [(9, 0), (10, 1)]);
    assert_eq!(worth(&[(1, "pairing bye")], Norm::Gm), (9, 0));
}

#[test]
fn against_a_paired_opponent_the_need_is_a_result() {
    let needs = |last: &str, norm| {
        let found = attempt(&[(9, last)]).assess(norm);
        Vec::from_iter(found.needs.iter().map(|need| (need.score, need.opposition.is_some())))
    };
    assert_eq!(needs("IM 2396 ENG", Norm::Gm), [(Points::HALF, false)]);
    assert_eq!(needs("IM 2395 ENG", Norm::Gm), [(Points::ONE, false)]);
    assert_eq!(needs("IM 2395 ENG", Norm::Im), [(Points::ZERO, false)]);
    assert_eq!(needs("1500 ENG", Norm::Gm), []);
    let two_gms = attempt(&[(3, "IM 2520 GER ½"), (5, "IM 2580 ESP ½"), (9, "IM 2396 ENG")]);
    let failed = two_gms.assess(Norm::Gm).failed;
    assert!(failed.iter().map(|it| it.requirement).eq([Requirement::HigherTitled]));
}

#[test]
fn before_the_pairing_each_result_has_its_least_rating_and_the_mix_its_terms() {
    let found = attempt(&[(3, "IM 2520 ENG ½"), (5, "IM 2580 ESP ½"), (9, "")]).assess(Norm::Gm);
    let ratings = found.needs.iter().map(|it| (it.score, it.opposition.as_ref().unwrap().average));
    let expected = [(Points::ZERO, 2765), (Points::HALF, 2396), (Points::ONE, 1910)];
    // With a win the newcomer may be the lowest, but then 1900 still takes the floor.
    assert_eq!(Vec::from_iter(ratings), expected.map(|(score, it)| (score, Some(Rating(it)))));
    let mix = found.needs[0].opposition.as_ref().unwrap();
    assert_eq!((mix.higher_titled, mix.titled, mix.new_federations), (1, 0, 0));
    assert_eq!(mix.at_most, []);

    let five_english = attempt(&[(3, "GM 2520 ENG ½"), (4, "IM 2440 ENG 1"), (9, "")]);
    let mix = five_english.assess(Norm::Gm).needs.remove(0).opposition.unwrap();
    assert_eq!(mix.at_most, [(Federation::of(Some("ENG")), 0)]);
}

#[test]
fn a_longer_swiss_offers_a_norm_at_each_round_from_the_ninth() {
    let attempt = Attempt::typed("ENG", &games_with(&[(9, "")]), Round::new(11)).unwrap();
    let mut lengths =
        Vec::from_iter(attempt.assess(Norm::Gm).needs.iter().map(|it| it.lines.len()));
    lengths.dedup();
    assert_eq!(lengths, [1, 2, 3]);
    let early = Attempt::typed("ENG", &GAMES[..5].join(";"), None).unwrap();
    assert_eq!(early.assess(Norm::Gm).verdict, Verdict::TooEarly);
}

#[test]
fn games_are_read_in_any_order_and_each_slip_is_named() {
    let read = |text| Attempt::typed("eng", text, None);
    assert_eq!(read("GM 2520 GER ½"), read(" drew, 2520 (ger) gm\r\n"));
    let faults = read("GM 2520 GER 1\nGM GER 1\nbye\n2400 2500\nSmith 2400").unwrap_err().0;
    assert_eq!(Vec::from_iter(faults.lines().map(|it| &it[6..7])), ["2", "3", "4", "5"]);
    assert!(Attempt::typed("England", "", None).is_err());
    assert!(Attempt::typed("", &"2400 1;".repeat(100), None).is_err());
}
