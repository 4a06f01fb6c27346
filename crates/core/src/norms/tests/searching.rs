//! The search and the needs, against trying everything.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::event::{Outcome, Title};

fn opponents() -> impl Strategy<Value = Opponent> {
    let titles = [Title::Gm, Title::Gm, Title::Im, Title::Fm, Title::Cm];
    let federations = ["ENG", "ENG", "ENG", "ENG", "GER", "GER", "GER", "GER", "FRA", "FID", ""];
    let rating = prop_oneof![1 => 1700..2200u16, 6 => 2250..2650u16];
    (
        prop::option::weighted(0.97, rating),
        prop::option::weighted(0.7, select(titles.to_vec())),
        select(federations.to_vec()),
    )
        .prop_map(|(rating, title, code)| Opponent {
            player: None,
            rating: rating.map(Rating),
            title,
            federation: Federation::of(Some(code)),
        })
}

/// Swisses and double round robins, with and without a waiver.
fn attempts(rounds: std::ops::Range<usize>) -> impl Strategy<Value = Attempt> {
    let outcomes =
        vec![Outcome::Win, Outcome::Win, Outcome::Win, Outcome::Draw, Outcome::Draw, Outcome::Loss];
    let games = prop::collection::vec((opponents(), select(outcomes)), rounds);
    (games, select(vec!["ENG", "ENG", "ENG", "FID", ""]), 0..8).prop_map(|(games, own, kind)| {
        let mut attempt = Attempt::typed(own, "", Round::new(games.len())).unwrap();
        let people = if kind < 2 { games.len().div_ceil(2) } else { games.len() };
        for (at, line) in attempt.lines.iter_mut().enumerate() {
            line.opponent = Some(Opponent { player: Some(at % people), ..games[at % people].0 });
            line.meeting = Meeting::Played(games[at].1);
        }
        attempt.terms.fixed_pairings = kind < 3;
        attempt.terms.double_round_robin = (kind < 2).then_some(people + 1);
        attempt.waiver = (kind == 7).then_some(Waiver::Zonal);
        attempt
    })
}

/// The most games that pass, and their best performance: each first so many rounds, and in them
/// each set of wins left out.
fn by_trying_all(attempt: &Attempt, norm: Norm) -> Option<(usize, i32)> {
    let rounds = attempt.lines.len();
    let mut best = None;
    for last in if attempt.terms.fixed_pairings { rounds } else { 1 }..=rounds {
        let wins = (0..last)
            .filter(|&at| attempt.lines[at].meeting == Meeting::Played(Outcome::Win))
            .fold(0, |set, at| set | 1 << at);
        for left_out in (0..1u32 << last).filter(|set| set & !wins == 0) {
            let lines = Vec::from_iter((0..last).filter(|at| left_out >> at & 1 == 0));
            if lines.len() >= 9 {
                let found = Some(attempt.calculate(norm, &lines, None)).filter(Calculation::passes);
                best = best.max(found.map(|it| (lines.len(), it.figures.unwrap().performance)));
            }
        }
    }
    best
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_search_finds_what_trying_everything_finds(attempt in attempts(9..15)) {
        for norm in Norm::ALL {
            let found = search::best(&attempt, norm, &[]);
            let found = found.map(|it| (it.games.len(), it.figures.unwrap().performance));
            prop_assert_eq!(found, by_trying_all(&attempt, norm));
        }
    }

    #[test]
    fn the_result_needed_in_the_last_round_is_the_least_that_makes_the_norm(mut attempt in attempts(9..12)) {
        attempt = attempt.with_unknown_federations_in_favour().unwrap_or(attempt);
        let last = attempt.lines.len() - 1;
        let mut with = |meeting| {
            attempt.lines[last].meeting = meeting;
            attempt.assess(Norm::Im)
        };
        let before = with(Meeting::ToCome);
        for outcome in [Outcome::Loss, Outcome::Draw, Outcome::Win] {
            let scored = Points::HALF * outcome.half_points().into();
            let promised = before.verdict == Verdict::Met || before.needs.iter().any(|it| it.score <= scored);
            prop_assert_eq!(with(Meeting::Played(outcome)).verdict == Verdict::Met, promised);
        }
    }

    #[test]
    fn an_opponent_who_fits_what_is_asked_makes_the_norm(mut attempt in attempts(9..11)) {
        attempt = attempt.with_unknown_federations_in_favour().unwrap_or(attempt);
        attempt.terms.double_round_robin = None;
        let last = attempt.lines.len() - 1;
        let (played, mut before) = (attempt.lines[last], attempt.clone());
        (before.lines[last].meeting, before.lines[last].opponent) = (Meeting::ToCome, None);
        let (Meeting::Played(outcome), Some(it)) = (played.meeting, played.opponent) else { panic!() };
        let is_new = it.federation.is_named()
            && it.federation != attempt.federation
            && before.lines.iter().flat_map(|line| line.opponent).all(|met| met.federation != it.federation);
        let fits = before.assess(Norm::Im).needs.iter().any(|need| {
            let asked = need.opposition.as_ref().unwrap();
            need.score <= Points::HALF * outcome.half_points().into()
                && asked.average <= it.rating
                && asked.titled <= it.is_titled().into()
                && asked.higher_titled <= Norm::Im.is_held_by(it.title).into()
                && asked.new_federations <= is_new.into()
                && asked.at_most.iter().all(|limit| limit.0 != it.federation)
        });
        let is_met = attempt.assess(Norm::Im).verdict == Verdict::Met;
        // With more than nine games, setting wins aside may open ways that are not listed.
        prop_assert!(fits == is_met || is_met && last > 8);
    }
}

#[test]
fn ninety_nine_rounds_are_searched_without_trying_every_set_of_wins() {
    // Only 20 of the wins are against foreigners, who are the lowest rated: 50 games at most can count.
    let game = |at: usize| match at % 5 {
        0 => format!("GM {} {} 1;", 2300 + at, ["GER", "FRA"][at % 2]),
        _ => format!("IM {} ENG 1;", 2450 + at),
    };
    let attempt = Attempt::typed("ENG", &String::from_iter((0..99).map(game)), None).unwrap();
    let found = attempt.assess(Norm::Gm);
    assert_eq!((found.verdict, found.calculation.games.len()), (Verdict::Met, 50));
    let one_federation = String::from_iter((0..99).map(game)).replace("FRA", "GER");
    let attempt = Attempt::typed("ENG", &one_federation, None).unwrap();
    assert_eq!(attempt.assess(Norm::Gm).verdict, Verdict::Missed);
}
