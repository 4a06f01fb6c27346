//! Replays of a real event: the fitted model, the system that its boards show, and its absentees.

use super::{
    tests::{replay, run, settings, study},
    *,
};
use crate::event::{Bye, ByeKind, Draft, Event, GameResult, Round, StartNo};

fn changed(event: &Event, change: impl FnOnce(&mut Draft)) -> Event {
    let mut draft = event.to_draft();
    change(&mut draft);
    draft.validate().unwrap()
}

/// Whether the event is outside the middle 95% of the replays, on each measure.
fn outside<const N: usize>(event: &Event, text: &str, measures: [Measure; N]) -> [bool; N] {
    let comparison = run(&Study::like(event, None, settings(text)).unwrap());
    let review = FairnessReview::new(event, None).unwrap();
    measures.map(|measure| {
        let distribution = comparison.tallies()[0].distribution(measure).unwrap();
        let (below, above) = distribution.around(review.measure(measure).unwrap());
        below.max(above) > 0.975
    })
}

/// The events have more upsets and fewer draws than the usual model, as club events do.
#[test]
fn about_one_simulated_event_in_twenty_is_outside_its_range_after_its_own_fit() {
    let source = study(
        "field=even:players=24 systems=dutch model=elo:steepness=0.8:draws=0.2 noise=120 seed=7",
    );
    let mut counts = [0; 2];
    for event in (1..=300).map(|number| replay(&source, number)) {
        let found = outside(&event, "replays=120", [Measure::AroSpread, Measure::RatingGap]);
        counts.iter_mut().zip(found).for_each(|(count, is)| *count += u32::from(is));
    }
    // 15 are expected, with a standard deviation of 3.8.
    assert!((8..=23).contains(&counts[0]), "{counts:?} of 300");
    // The fit takes up most of the rating gap, which is why no event is judged on it.
    assert!(counts[1] < counts[0], "{counts:?} of 300");
    let fitted = Study::like(&replay(&source, 1), None, settings("")).unwrap();
    assert!(fitted.can_judge(Measure::AroSpread) && !fitted.can_judge(Measure::RatingGap));
}

#[test]
fn many_games_give_back_the_model_that_made_them() {
    let source = study(
        "field=even:players=60:top=2300:bottom=1100 rounds=7 systems=dutch noise=130 \
         model=elo:white=10:draws=0.15:steepness=0.7",
    );
    let years: Vec<Event> = (1..=20).map(|number| replay(&source, number)).collect();
    let study = Study::fitted_to(&years[0], &Vec::from_iter(&years), settings("")).unwrap();
    let fit = study.fit().unwrap();
    assert_eq!((fit.games, fit.events, fit.unrated), (4200, 20, None));
    assert!(fit.steepness.abs_diff(70) <= 6 && fit.noise.abs_diff(130) <= 30, "{fit:?}");
    assert!(fit.draws.abs_diff(15) <= 2 && fit.white.abs_diff(10) <= 12, "{fit:?}");
}

#[test]
fn a_few_games_leave_the_model_near_the_usual_one() {
    let event = replay(&study("field=even:players=4 rounds=1 systems=dutch model=elo:draws=0"), 1);
    let fit = *Study::of_event(&event, settings("")).unwrap().fit().unwrap();
    assert!(fit.steepness.abs_diff(100) <= 15 && fit.noise.abs_diff(50) <= 10, "{fit:?}");
    assert!(fit.draws.abs_diff(30) <= 3 && fit.white.abs_diff(35) <= 5, "{fit:?}");
}

#[test]
fn the_unrated_play_as_their_games_show_and_are_still_counted_as_the_lowest() {
    for (field, lowest, middle, within) in
        [("top=2200:bottom=1400", 1400, 1800, 80), ("top=200:bottom=100", 100, 150, 10)]
    {
        let source = study(&format!("field=even:players=81:{field} rounds=9 systems=dutch"));
        let event = changed(&replay(&source, 1), |draft| {
            draft.players[30..51].iter_mut().for_each(|player| player.rating = None);
        });
        let study = Study::of_event(&event, settings("")).unwrap();
        let level = study.unrated_play_like().unwrap();
        assert!(level.0.abs_diff(middle) < within, "{level}");
        let last = &study.starters()[80];
        assert_eq!((last.player.rating, last.rating.0), (None, lowest));
        assert!((study.strength(last).0 - 1800.0).abs() < 80.0);
    }
}

/// Such a table is often numbered in finishing order, which would make the start list look right.
#[test]
fn without_ratings_only_the_draws_and_white_are_fitted() {
    let event = replay(&study("field=even systems=dutch model=elo:draws=0.05"), 1);
    let event = changed(&event, |draft| draft.players.iter_mut().for_each(|it| it.rating = None));
    let fit = *Study::of_event(&event, settings("")).unwrap().fit().unwrap();
    assert_eq!((fit.rated, fit.steepness, fit.noise, fit.unrated), (false, 100, 50, None));
    assert!(fit.draws < 20, "{fit:?}");
}

#[test]
fn nothing_is_fitted_if_a_model_or_noise_is_given_or_there_are_no_games() {
    let made = study("field=even:players=12 replays=30");
    let event = replay(&made, 1);
    let entries = changed(&event, |draft| draft.games.clear());
    for (event, text) in [(&event, "model=elo"), (&event, "noise=50"), (&entries, "")] {
        let study = Study::of_event(event, settings(&format!("replays=30 {text}"))).unwrap();
        assert_eq!(run(&study).tallies(), run(&made).tallies(), "{text}");
    }
    let fitted = Study::fitted_to(&entries, &[&entries, &event], settings("replays=30")).unwrap();
    assert_eq!(fitted.fit().map(|fit| (fit.games, fit.events)), Some((30, 1)));
    assert_ne!(run(&fitted).tallies(), run(&made).tallies());
    assert_eq!(fitted.with(|settings| settings.seed = 2).unwrap().fit(), fitted.fit());
}

#[test]
fn an_event_that_names_no_system_is_replayed_under_the_one_that_its_boards_show() {
    let replayed_under = |event: &Event, text| {
        Study::like(event, None, settings(text)).unwrap().settings().plans[0].to_string()
    };
    let accelerated = ["dutch:accelerate=baku", "dutch:accelerate=quarters"];
    for system in ["dutch", "dubov", "crouch", "monrad"].into_iter().chain(accelerated) {
        for players in [18, 41] {
            let source = study(&format!("field=even:players={players} rounds=7 systems={system}"));
            let event = changed(&replay(&source, 1), |draft| draft.rules.pairing_system = None);
            assert_eq!(replayed_under(&event, ""), system, "{players} players");
            assert_eq!(replayed_under(&event, "model=elo"), "dutch");
        }
    }
    let named = changed(&replay(&study("field=even systems=dubov"), 1), |draft| {
        draft.rules.pairing_system = Some("dutch".into());
    });
    assert_eq!(replayed_under(&named, ""), "dutch");
}

#[test]
fn replays_stop_where_an_event_stands_in_the_middle_of_a_round() {
    let source = study("field=even rounds=9 systems=dutch:accelerate=baku");
    let event = changed(&replay(&source, 1), |draft| {
        draft.games.truncate(4 * 20);
        draft.games[3 * 20 + 5..].iter_mut().for_each(|game| game.result = GameResult::Pending);
    });
    let again = replay(&Study::like(&event, None, settings("")).unwrap(), 1);
    assert_eq!(again.games_played(), 3 * 20 + 5);
    // The virtual points are those of nine rounds, and not of four.
    let again = changed(&again, |draft| draft.rules.planned_rounds = Round::new(9));
    let check = crate::pairing::check(&again, &source.settings().plans[0].system).unwrap();
    assert!(check.rounds[..3].iter().all(|round| round.agrees()));
}

/// Thirty players and five rounds, of which so many are `paired`. Each of `away` is a player and a
/// round that they miss; their opponent has a full-point bye in place of the game.
fn with_absentees(paired: u8, away: &[(u32, u8, ByeKind)]) -> Event {
    changed(&replay(&study("field=even:players=30 systems=dutch"), 1), |draft| {
        draft.games.retain(|game| game.round <= Round::new(paired));
        for &(no, round, kind) in away {
            let (no, round) = (StartNo(no), Round::new(round));
            draft.byes.retain(|bye| (bye.player, bye.round) != (no, round));
            draft.byes.push(Bye::new(no, round, kind));
            let game = draft
                .games
                .iter()
                .position(|game| game.round == round && [game.first, game.second].contains(&no));
            if let Some(game) = game.map(|at| draft.games.remove(at)) {
                let other = if game.first == no { game.second } else { game.first };
                draft.byes.push(Bye::new(other, round, ByeKind::Pairing));
            }
        }
    })
}

/// The rounds that a player asks to miss in a replay.
fn missed(event: &Event, rounds: u8, number: u32, no: u32) -> Vec<u8> {
    let text = format!("systems=dutch noise=50 rounds={rounds}");
    let replay = replay(&Study::of_event(event, settings(&text)).unwrap(), number);
    let byes = replay.byes().iter().filter(|bye| bye.kind != ByeKind::Pairing);
    byes.filter(|bye| bye.player.0 == no).map(|bye| bye.round.unwrap().number()).collect()
}

#[test]
fn whoever_missed_the_last_round_misses_the_last_round_at_any_length() {
    let event =
        with_absentees(5, &[(1, 5, ByeKind::Zero), (2, 5, ByeKind::Half), (3, 2, ByeKind::Half)]);
    for rounds in [3, 4, 5, 6, 9] {
        let found = [1, 2, 3].map(|no| missed(&event, rounds, 1, no));
        assert_eq!(found, [[rounds], [rounds], [2]]);
    }
    assert!(missed(&event, 1, 1, 1).is_empty());
}

#[test]
fn whoever_withdrew_misses_the_same_share_of_the_rounds() {
    let event = with_absentees(5, &[(1, 4, ByeKind::Zero), (1, 5, ByeKind::Zero)]);
    assert_eq!(missed(&event, 5, 1, 1), [4, 5]);
    assert_eq!(missed(&event, 10, 1, 1), [7, 8, 9, 10]);
    for rounds in [4, 6] {
        let all: usize = (1..=200).map(|number| missed(&event, rounds, number, 1).len()).sum();
        assert!(all.abs_diff(200 * usize::from(rounds) * 2 / 5) < 20, "{all} in {rounds}");
    }
}

#[test]
fn in_an_unfinished_event_one_absence_is_no_withdrawal_and_two_are() {
    let zero = ByeKind::Zero;
    let event = with_absentees(3, &[(1, 3, zero), (2, 2, zero), (2, 3, zero), (3, 5, zero)]);
    let found = [1, 2, 3].map(|no| missed(&event, 5, 1, no));
    assert_eq!(found, [vec![3], vec![2, 3, 4, 5], vec![5]]);
}

#[test]
fn another_round_ranks_better_though_strong_players_missed_the_last() {
    let event = with_absentees(5, &[1, 2, 3, 4, 5, 6].map(|no| (no, 5, ByeKind::Zero)));
    let plans = "systems=dutch:rounds=4,dutch:rounds=5,dutch:rounds=6 replays=400";
    let comparison = run(&Study::of_event(&event, settings(plans)).unwrap());
    let order =
        comparison.tallies().iter().map(|it| it.estimate(Measure::KendallTau).unwrap().mean);
    let order: Vec<f64> = order.collect();
    assert!(order.is_sorted(), "{order:?}");
}
