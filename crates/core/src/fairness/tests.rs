use super::*;
use crate::{
    event::{Bye, ByeKind, Draft, Event, Game, GameResult, Player, Points, Rating, Round, StartNo},
    pairing,
};

/// Settings as `key=text`, with spaces between.
pub(super) fn settings(text: &str) -> Settings {
    let mut settings = Settings::default();
    for (key, text) in text.split(' ').filter_map(|setting| setting.split_once('=')) {
        settings.set(key, text).unwrap();
    }
    settings
}

pub(super) fn study(text: &str) -> Study {
    Study::made_to_order(settings(text)).unwrap()
}

pub(super) fn run(study: &Study) -> Comparison {
    let mut comparison = Comparison::new(study.clone());
    (0..study.batches()).for_each(|batch| comparison.add(study.run(batch)));
    comparison
}

pub(super) fn replay(study: &Study, number: u32) -> Event {
    study.replay(&study.settings().plans[0], number).unwrap().remove(0)
}

fn entry_list(ratings: &[u16]) -> Draft {
    let player = |(&rating, no): (&u16, u32)| Player {
        rating: (rating > 0).then_some(Rating(rating)),
        ..Player::new(StartNo(no), format!("P{no}"))
    };
    Draft { players: ratings.iter().zip(1..).map(player).collect(), ..Draft::default() }
}

/// Each round is its games: White, Black and White's half points.
fn played(ratings: &[u16], rounds: &[&[(u32, u32, usize)]]) -> Draft {
    let mut draft = entry_list(ratings);
    for (games, round) in rounds.iter().zip(Round::up_to(99)) {
        draft.games.extend(games.iter().map(|&(white, black, halves)| {
            let result =
                [GameResult::SECOND_WINS, GameResult::DRAW, GameResult::FIRST_WINS][halves];
            Game::new(StartNo(white), StartNo(black), result).in_round(round)
        }));
    }
    draft
}

/// The reference is a replay written apart from this one, with bbpPairings 6 for Dutch.
#[test]
fn means_agree_with_an_independent_replay() {
    use Measure::*;
    let measures = [AroSpread, StrongestWins, TieForFirst, TopMeetings, RatingGap];
    let reference = [
        [(86.76, 0.65), (0.309, 0.018), (0.305, 0.020), (2.68, 0.04), (242.4, 0.6)],
        [(157.95, 0.95), (0.353, 0.019), (0.306, 0.020), (4.62, 0.04), (164.4, 0.6)],
    ];
    let field = "field=even:players=22:top=2240:bottom=1400";
    let comparison = run(&study(&format!("{field} systems=dutch,crouch noise=0 replays=2000")));
    for (tally, row) in comparison.tallies().iter().zip(reference) {
        for (measure, (mean, margin)) in measures.into_iter().zip(row) {
            let ours = tally.estimate(measure).unwrap();
            let allowed = margin + ours.margin().unwrap();
            assert!((ours.mean - mean).abs() <= allowed, "{measure}: {ours:?} against {mean}");
        }
    }
}

#[test]
fn score_less_expectation_averages_zero_for_every_starter() {
    for model in ["elo", "milvang", "logistic"] {
        let study = study(&format!("field=even:players=10 rounds=4 noise=0 model={model}"));
        let mut surpluses = [statistics::Sample::default(); 10];
        for event in (1..=1500).map(|number| replay(&study, number)) {
            let rating = |no| f64::from(event.player(no).unwrap().rating.unwrap().0);
            let mut surplus: Vec<f64> =
                event.cards().iter().map(|card| card.score().into()).collect();
            for game in event.games() {
                let odds = study.model().odds(rating(game.first), rating(game.second));
                surplus[game.first.0 as usize - 1] -= odds.expectation();
                surplus[game.second.0 as usize - 1] -= 1.0 - odds.expectation();
            }
            surpluses.iter_mut().zip(surplus).for_each(|(sample, value)| sample.add(value));
        }
        for estimate in surpluses.map(|sample| sample.estimate().unwrap()) {
            // Thirty are tried, so the bar is 3.3 standard errors, or about 0.06 points.
            assert!(
                estimate.mean.abs() < 1.7 * estimate.margin().unwrap(),
                "{model}: {estimate:?}"
            );
        }
    }
}

#[test]
fn a_system_differs_from_itself_by_exactly_nothing() {
    for listing in pairing::System::catalogue().iter().filter(|it| !it.has_own_list()) {
        let name = listing.name;
        let text = format!("field=bell:players=15 systems={name},{name} half-byes=20 replays=40");
        let comparison = run(&study(&text));
        let differences =
            Measure::ALL.iter().filter_map(|&measure| comparison.tallies()[1].difference(measure));
        let differences: Vec<Difference> = differences.collect();
        assert!(differences.len() > 20, "{name}");
        for Difference { estimate, lower, higher } in differences {
            assert_eq!((estimate.mean, lower, higher), (0.0, 0.0, 0.0), "{name}");
            assert!(!estimate.is_clear_of_zero());
        }
    }
}

/// The truth is taken from a run 400 times as long as each of those tried.
#[test]
fn intervals_cover_the_truth_about_nineteen_times_in_twenty() {
    let figures = |seed: u32, replays: u32| {
        let text = format!(
            "field=even:players=8 rounds=3 systems=dutch,crouch seed={seed} replays={replays}"
        );
        let comparison = run(&study(&text));
        let [dutch, crouch] = comparison.tallies() else { unreachable!() };
        [
            dutch.estimate(Measure::AroSpread).unwrap(),
            dutch.estimate(Measure::StrongestWins).unwrap(),
            dutch.estimate(Measure::TieForFirst).unwrap(),
            crouch.difference(Measure::KendallTau).unwrap().estimate,
        ]
    };
    let truths = figures(0, 20_000);
    let mut covered = [0; 4];
    for seed in 1..=600 {
        for ((count, truth), estimate) in covered.iter_mut().zip(truths).zip(figures(seed, 50)) {
            let (low, high) = estimate.interval.unwrap();
            *count += u32::from((low..=high).contains(&truth.mean));
        }
    }
    // 570 are expected, with a standard deviation of 5.3.
    assert!(covered.iter().all(|count| (552..=588).contains(count)), "{covered:?} of 600");
}

#[test]
fn figures_do_not_depend_on_the_order_of_batches_and_cover_only_the_first_replays() {
    let study = study("field=even:players=12 replays=350");
    let mut comparison = Comparison::new(study.clone());
    for (batch, covered) in [(3, 0), (1, 0), (0, 200), (0, 200), (9, 200), (2, 350)] {
        comparison.add(study.run(batch));
        assert_eq!(comparison.replays(), covered);
        if covered == 200 {
            let shorter = run(&self::study("field=even:players=12 replays=200"));
            assert_eq!(comparison.tallies(), shorter.tallies());
        }
    }
    assert!(comparison.is_complete());
    assert_eq!(comparison, run(&study));
}

#[test]
fn adding_a_system_changes_nothing_for_the_others() {
    let tallies = |systems| run(&study(&format!("field=even replays=130 systems={systems}")));
    let more = tallies("dutch,dubov:rounds=9:sections=2,crouch");
    assert_eq!(tallies("dutch,crouch").tallies(), [0, 2].map(|at| more.tallies()[at].clone()));
}

#[test]
fn an_opened_replay_is_paired_by_the_rules_and_measures_as_it_was_tallied() {
    for system in ["dutch", "dubov", "crouch", "dutch:accelerate=baku"] {
        let study =
            study(&format!("field=bell:players=21 half-byes=20 replays=1 systems={system}"));
        let (event, comparison) = (replay(&study, 1), run(&study));
        let check = pairing::check(&event, &system.parse().unwrap()).unwrap();
        assert_eq!(check.boards_agreeing(), check.boards(), "{system}");

        let review = FairnessReview::new(&event, None).unwrap();
        for &measure in Measure::ALL.iter().filter(|measure| measure.is_observable()) {
            let tallied = comparison.tallies()[0].estimate(measure).unwrap().mean;
            assert!((review.measure(measure).unwrap() - tallied).abs() < 1e-5, "{measure}");
        }
    }
}

#[test]
fn a_run_without_measures_plays_every_game_and_bye() {
    assert_eq!(study("field=even:players=11 rounds=4 replays=7").run_unmeasured(0), 7 * 3 * 4 * 6);
}

#[test]
fn without_byes_the_mean_aro_is_the_mean_rating() {
    let event = replay(&study("field=even:players=22:top=2240:bottom=1400"), 3);
    let aros =
        FairnessReview::new(&event, None).unwrap().draws.into_iter().filter_map(|draw| draw.aro);
    assert!((aros.sum::<f64>() / 22.0 - 1820.0).abs() < 1e-9);
}

#[test]
fn replays_that_cannot_be_paired_are_counted_and_left_out() {
    let comparison = run(&study("field=even:players=6 rounds=5 systems=dutch,dubov replays=200"));
    let [dutch, dubov] = comparison.tallies() else { unreachable!() };
    let failed: u32 = dubov.failures().iter().map(|(_, times)| times).sum();
    assert!(failed > 0 && failed + dubov.completed() == 200);
    assert_eq!(dubov.failure_rate().unwrap().mean, f64::from(failed) / 200.0);
    assert_eq!(dubov.estimate(Measure::Floats).unwrap().replays, dubov.completed());
    let both = dubov.difference(Measure::Floats).unwrap().estimate.replays;
    assert!(both <= dubov.completed().min(dutch.completed()));
}

#[test]
fn two_players_play_one_round_and_the_stronger_wins_as_the_model_says() {
    let study =
        study("field=list:ratings=2000,1800 noise=0 model=elo:white=0 replays=4000 systems=dutch");
    assert_eq!(study.rounds(), 1);
    let comparison = run(&study);
    let wins = comparison.tallies()[0].estimate(Measure::StrongestWins).unwrap();
    assert!((wins.mean - 0.7597).abs() < 0.015, "{wins:?}");
    assert_eq!(comparison.tallies()[0].estimate(Measure::TopMeetings), None);
}

#[test]
fn settings_that_do_not_fit_the_field_are_refused_with_the_reason() {
    for (text, reason) in [
        ("field=even:players=6 rounds=6", "after round 5"),
        ("field=even:players=12 systems=dutch,dutch:sections=3", "too many for 4 players"),
        ("field=even:players=5 sections=3", "too few for 3 sections"),
        ("field=even underrated=41+100", "no player 41"),
        ("field=even:players=101 systems=round-robin", "would take 101 rounds"),
        ("rounds=5", "no players to simulate"),
    ] {
        let error = Study::made_to_order(settings(text)).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    for ratings in [&[][..], &[1500]] {
        let error = Study::of_event(&entry_list(ratings).validate().unwrap(), Settings::default());
        assert!(error.unwrap_err().to_string().contains("two players or more"));
    }
}

#[test]
fn a_field_is_seeded_by_rating_with_the_unrated_last_and_says_so() {
    let study =
        |ratings| Study::of_event(&entry_list(ratings).validate().unwrap(), settings("")).unwrap();
    let mixed = study(&[0, 1500, 1900, 1700]);
    let order = mixed
        .starters()
        .iter()
        .map(|starter| (starter.player.no.0, starter.rating.0, starter.uncertain));
    let expected = [(3, 1900, false), (4, 1700, false), (2, 1500, false), (1, 1500, true)];
    assert_eq!(order.collect::<Vec<_>>(), expected);
    let unrated = ReplayAssumption::Unrated { players: 1, rating: Rating(1500), chosen: false };
    assert_eq!(mixed.assumptions(), [unrated, ReplayAssumption::Reseeded]);

    let unknown = study(&[0, 0, 0]);
    let ratings: Vec<u16> = unknown.starters().iter().map(|starter| starter.rating.0).collect();
    assert_eq!(ratings, [2000, 1700, 1400]);
    assert!(matches!(unknown.assumptions(), [ReplayAssumption::NobodyRated { .. }]));
}

#[test]
fn byes_and_withdrawals_are_kept_in_their_rounds_unless_ignored() {
    let ratings = [2000, 1950, 1900, 1850, 1800, 1750, 1700, 1650, 1600, 1550];
    let mut draft = played(
        &ratings,
        &[
            &[(1, 6, 2), (7, 3, 0), (4, 8, 2), (9, 5, 0)],
            &[(3, 1, 1), (5, 4, 1), (2, 10, 2), (6, 7, 2)],
        ],
    );
    draft.byes.extend([2, 10].map(|no| Bye::new(StartNo(no), Round::new(1), ByeKind::Half)));
    draft.byes.push(Bye::new(StartNo(8), Round::new(2), ByeKind::Pairing));
    let event = draft.validate().unwrap();
    let asked = |text| {
        let replay = replay(&Study::of_event(&event, settings(text)).unwrap(), 1);
        let byes = replay.byes().iter().filter(|bye| bye.kind != ByeKind::Pairing);
        byes.map(|bye| (bye.round.unwrap().number(), bye.player.0, bye.kind)).collect::<Vec<_>>()
    };
    let (half, zero) = (ByeKind::Half, ByeKind::Zero);
    assert_eq!(asked("rounds=3"), [(1, 2, half), (1, 10, half), (3, 9, zero)]);
    assert_eq!(asked("absences=ignore"), []);
}

#[test]
fn an_underrated_player_wins_more_and_each_section_has_a_winner() {
    let chances = |text: &str| {
        let comparison =
            run(&study(&format!("field=even:players=20 systems=dutch replays=300 {text}")));
        (0..20).map(|at| comparison.tallies()[0].outlook(at).unwrap().wins.mean).collect::<Vec<_>>()
    };
    assert!(chances("")[14] < 0.01 && chances("underrated=15+800")[14] > 0.4);
    for section in chances("sections=2").chunks(10) {
        assert!((section.iter().sum::<f64>() - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_grade_point_is_worth_eight_rating_points() {
    let figures = |field: &str| {
        let comparison =
            run(&study(&format!("field={field} systems=dutch replays=50 model=logistic")));
        let measures = [Measure::AroSpread, Measure::TrueAroSpread, Measure::Mismatches];
        measures.map(|measure| comparison.tallies()[0].estimate(measure).unwrap().mean)
    };
    let grades = figures("even:players=11:top=200:bottom=100");
    let ratings = figures("even:players=11:top=2200:bottom=1400");
    for ((grade, rating), ratio) in grades.into_iter().zip(ratings).zip([8.0, 8.0, 1.0]) {
        assert!((grade * ratio - rating).abs() < 1e-4);
    }
}

#[test]
fn the_seeded_swiss_has_a_step_at_the_median_in_the_advantages_too() {
    let comparison = run(&study("field=even:players=16 rounds=1 systems=dutch replays=2000"));
    let advantages: Vec<f64> =
        comparison.advantages(0).iter().map(|advantage| advantage.unwrap().mean).collect();
    assert!(advantages.iter().sum::<f64>().abs() < 1e-9);
    assert!(advantages[7] > 0.3 && advantages[8] < -0.3, "{advantages:?}");
    // In one round the top half is 427 points the stronger, and scores 0.92 to 0.08.
    let step = comparison.tallies()[0].estimate(Measure::MedianStep).unwrap();
    assert!((step.mean + 0.84).abs() < 0.04, "{step:?}");
}

#[test]
fn a_real_event_is_measured_as_by_hand() {
    let rounds: [&[_]; 3] = [
        &[(1, 4, 2), (5, 2, 0), (3, 6, 1)],
        &[(2, 1, 1), (3, 4, 2), (5, 6, 0)],
        &[(3, 1, 0), (6, 2, 0), (4, 5, 2)],
    ];
    let event = played(&[2000, 1900, 1800, 1700, 1600, 1500], &rounds).validate().unwrap();
    let review = FairnessReview::new(&event, None).unwrap();
    // On 2½ the AROs are 1800 and 1700; on 1½ they are 1766⅔ (player 6) and 1733⅓.
    let order: Vec<u32> = review.draws.iter().map(|draw| draw.no.0).collect();
    assert_eq!(order, [1, 2, 6, 3, 4, 5]);
    assert_eq!((review.draws[0].excess, review.draws[1].excess), (Some(100.0), Some(-100.0)));
    assert_eq!((review.draws[3].colours, review.draws[3].colours_refused), (Some((3, 0)), Some(2)));
    assert_eq!(review.possible, Some(Points::ONE * 3));
    let by_round =
        review.rounds.iter().map(|round| (round.floats, round.mismatches, round.colours_refused));
    let expected = [(0, Some(3), Some(0)), (2, Some(0), Some(4)), (0, Some(1), Some(2))];
    assert_eq!(by_round.collect::<Vec<_>>(), expected);
    for (measure, value) in [
        (Measure::AroSpread, 52.705),
        (Measure::FloatPoints, 1.0),
        (Measure::RatingGap, 211.111),
        (Measure::ThreeRunning, 1.0),
        (Measure::OnFiftyPercent, 2.0),
    ] {
        assert!((review.measure(measure).unwrap() - value).abs() < 1e-3, "{measure}");
    }
    assert_eq!(review.measure(Measure::KendallTau), None);
}

#[test]
fn what_an_event_does_not_say_is_not_measured() {
    let mut draft = played(&[0; 4], &[&[(1, 3, 2), (4, 2, 0)], &[(2, 1, 1), (3, 4, 1)]]);
    let measured = |draft: &Draft| {
        let review = FairnessReview::new(&draft.clone().validate().unwrap(), None).unwrap();
        [Measure::AroSpread, Measure::Floats, Measure::ColourImbalance]
            .map(|measure| review.measure(measure))
    };
    assert_eq!(measured(&draft), [None, Some(0.0), Some(0.0)]);
    draft.games.iter_mut().for_each(|game| (game.round, game.colours_unknown) = (None, true));
    assert_eq!(measured(&draft), [None, None, None]);
    assert!(FairnessReview::new(&entry_list(&[1500, 1400]).validate().unwrap(), None).is_none());
}

#[test]
fn a_replay_pays_what_the_prize_list_pays_for_the_same_event() {
    let list = "Places: 240, 120, 60; U1900: 120; U1650 by performance: 120";
    let mut inversions = 0;
    for seed in 1..=40 {
        let mut settings =
            settings(&format!("field=even:players=14 systems=dutch replays=1 seed={seed}"));
        settings.set("prizes", list).unwrap();
        let study = Study::made_to_order(settings).unwrap();
        let (event, comparison) = (replay(&study, 1), run(&study));
        let standings = crate::standings::Standings::new(&event, &Default::default()).unwrap();
        let settlement = study.settings().prizes.as_ref().unwrap().settle(&standings).unwrap();

        let tally = &comparison.tallies()[0];
        for at in 0..14 {
            let award = settlement.awards.iter().find(|award| award.player == at);
            let paid = award.map_or(0.0, |award| award.amount.hundredths() as f64 / 100.0);
            // An odd penny goes by tie-break, and the two have different lists.
            assert!((tally.winnings(at).unwrap().amount.mean - paid).abs() < 0.011, "seed {seed}");
        }
        let inverted = tally.estimate(Measure::LowerScoreEarnsMore).unwrap().mean == 1.0;
        assert_eq!(inverted, !settlement.inversions.is_empty());
        inversions += u32::from(inverted);
    }
    assert!((1..40).contains(&inversions));
}

#[test]
fn a_band_by_score_favours_its_top_player_and_by_performance_does_not() {
    let mut settings =
        settings("field=even:players=20:top=2350:bottom=1400 systems=dutch replays=600");
    settings.set("prizes", "Places: 100; U1900: 50").unwrap();
    let study = Study::made_to_order(settings).unwrap();
    assert_eq!((study.band(0), study.band(1)), (vec![], (10..20).collect()));
    let comparison = run(&study);
    let tally = &comparison.tallies()[0];
    let [by_score, by_performance] =
        [false, true].map(|way| tally.top_of_band(1, way).unwrap().mean);
    assert!(by_score > 0.2 && by_performance < 0.15, "{by_score} {by_performance}");
    let paid: f64 = (0..20).map(|at| tally.winnings(at).unwrap().amount.mean).sum();
    assert!((paid - 150.0).abs() < 1e-4);
}

#[test]
fn a_schedule_takes_the_rounds_that_it_needs_and_a_knockout_has_one_winner() {
    let systems = "round-robin,round-robin:cycles=2,round-robin:sections=2,knockout";
    let study = study(&format!("field=even:players=11 rounds=3 replays=30 systems={systems}"));
    let lengths: Vec<u8> =
        study.settings().plans.iter().map(|plan| study.rounds_of(plan)).collect();
    assert_eq!(lengths, [11, 22, 5, 4]);
    let comparison = run(&study);
    let mean = |at: usize, measure| comparison.tallies()[at].estimate(measure).unwrap().mean;
    assert_eq!((mean(0, Measure::TopMeetings), mean(1, Measure::TopMeetings)), (6.0, 12.0));
    assert_eq!((mean(3, Measure::TieForFirst), mean(3, Measure::WinningMargin)), (0.0, 1.0));
}
