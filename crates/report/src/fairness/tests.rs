use wallchart_core::{
    event::{Draft, Event, GameResult, Kind, Round},
    fairness::{Batch, Comparison, Question, Settings, Study},
    pairing::System,
};

use super::{compared_plans::arms, *};
use crate::{Block, Medium, Report, Tone, render};

/// Settings as `key=text`, with spaces between.
fn study(text: &str) -> Study {
    let mut settings = Settings::default();
    for (key, text) in text.split(' ').filter_map(|setting| setting.split_once('=')) {
        settings.set(key, text).unwrap();
    }
    Study::made_to_order(settings).unwrap()
}

fn run(study: &Study) -> Comparison {
    let mut comparison = Comparison::new(study.clone());
    (0..study.batches()).for_each(|batch| comparison.add(study.run(batch)));
    comparison
}

fn event_under(system: &str) -> Event {
    study("field=even:players=22").replay(&system.parse().unwrap(), 1).unwrap().remove(0)
}

/// The report as text, on one line.
fn words(report: &Report) -> String {
    let text = String::from_utf8(render(report, Medium::Text).unwrap()).unwrap();
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

fn compared(text: &str) -> String {
    words(&comparison(&run(&study(text))))
}

#[test]
fn the_verdict_names_the_gain_and_its_price() {
    let text = compared("field=even replays=300");
    let (answer, margins) = text.split_once("Detailed figures, with margins of error").unwrap();
    let lead = "For even opposition, choose Dubov over Dutch. The opposition would be a fifth more";
    assert!(answer.contains(lead) && answer.contains("Under Crouch, games would be"), "{answer}");
    assert!(!answer.contains(['±', 'τ']) && !answer.contains("ARO"), "{answer}");
    assert!(margins.contains("Crouch gives less even opposition than Dutch."), "{margins}");
    let crouch = text.split("Crouch against Dutch").nth(1).unwrap();
    let (gains, price) = crouch.split_once("The price:").unwrap();
    assert!(
        gains.contains("closer games")
            && price.contains("a final order that matches the players' strength less well"),
        "{crouch}"
    );
}

#[test]
fn the_advice_comes_first_and_a_rival_is_said_not_to_be_advised() {
    let text = compared("field=even systems=dutch,crouch replays=300");
    let lead = "For even opposition, keep Dutch. Crouch is another option, but is not advised, \
                because it is not clearly better for even opposition. Under Crouch, ";
    assert!(text.contains(lead), "{text}");
}

#[test]
fn what_would_stay_the_same_is_no_complaint() {
    let comparison = run(&study("field=even systems=dutch,dutch replays=2000"));
    let trial = wallchart_core::fairness::Trial::from(comparison);
    assert_eq!(complaints::complaints(&trial, 1), Vec::<String>::new());
}

#[test]
fn systems_that_never_differ_are_said_to_be_the_same() {
    for (settings, who) in [
        ("field=even:players=12 systems=dutch,dutch", "Dutch #2 gives"),
        ("field=even:players=2", "Dubov and Crouch give"),
        ("field=even rounds=1 systems=dutch,dubov", "Dubov gives"),
    ] {
        let text = compared(&format!("{settings} replays=50"));
        assert!(text.contains(&format!("{who} exactly the same figures as Dutch")), "{text}");
        assert!(
            text.contains("keep Dutch. There is no clear difference between Dutch and"),
            "{text}"
        );
        assert!(!text.contains("against Dutch"), "{text}");
    }
}

#[test]
fn a_difference_is_unclear_in_a_short_run_and_slight_in_a_long_one() {
    let settings = "field=even:players=22:top=205:bottom=100 systems=british,dutch";
    let text = compared(&format!("{settings} replays=20"));
    assert!(text.contains("Dutch shows no clear difference from British in ARO spread."), "{text}");
    let text = compared(&format!("{settings} replays=3000"));
    assert!(text.contains("less even opposition than British, but only just."), "{text}");
}

#[test]
fn a_measure_that_is_often_level_is_told_both_ways() {
    let text = compared("field=even systems=dutch,crouch measures=tie_for_first replays=1500");
    assert!(text.contains("% of the simulated events and lower in "), "{text}");
}

/// Wilson's interval for 0 of 20 runs from 0 to 16.1%.
#[test]
fn a_margin_reaches_the_further_end_of_a_lopsided_interval() {
    let text = compared("field=list:ratings=2900,1000 systems=dutch replays=20");
    assert!(text.contains("Tie for first 0.0% ± 16.1"), "{text}");
}

#[test]
fn failed_pairings_are_told_in_the_verdict() {
    let text = compared("field=even:players=6 rounds=5 systems=dutch,dubov replays=100");
    assert!(
        text.contains("Play fewer rounds. Dutch would find no legal pairing for some round"),
        "{text}"
    );
    assert!(text.contains("Dubov found no legal pairing in"), "{text}");
}

#[test]
fn a_stopped_run_says_so_and_gives_the_command_for_the_replays_it_has() {
    let study = study("field=even:players=10 replays=1000 seed=7");
    let mut partial = Comparison::new(study.clone());
    assert!(words(&comparison(&partial)).contains("No simulation has finished yet."));
    partial.add(study.run(0));
    let text = words(&comparison(&partial));
    assert!(text.contains("The first 100 of 1,000 simulations"), "{text}");
    assert!(text.ends_with("--systems dutch,dubov,crouch --replays 100 --seed 7"), "{text}");
}

#[test]
fn nothing_is_lost_on_the_way_to_a_worker_and_back() {
    fn carried<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }
    let study = study("field=bell:players=15 replays=150 prizes=Places:9/5;U1800:3 half-byes=10");
    let mut gathered = Comparison::new(study.clone());
    for batch in (0..study.batches()).rev() {
        gathered.add(carried::<Batch>(&carried(&study).run(batch)));
        gathered = carried(&gathered);
    }
    assert_eq!(comparison(&gathered), comparison(&run(&study)));
}

#[test]
fn the_smallest_and_oddest_comparisons_hold_only_real_numbers() {
    for listing in System::catalogue().iter().filter(|it| !it.has_own_list()) {
        for field in [
            "field=even:players=2 replays=1",
            "field=even:players=3 replays=20 half-byes=90",
            "field=even:players=9:top=1500:bottom=1500 noise=0 rounds=1 replays=20",
            "field=two-groups:players=8:top=3500:bottom=1 sections=2 prizes=U1000:5 replays=20",
        ] {
            let report =
                comparison(&run(&study(&format!("{field} systems={},dutch", listing.name))));
            let page = String::from_utf8(render(&report, Medium::Html).unwrap()).unwrap();
            let body = page.split("<body>").nth(1).unwrap();
            assert!(!body.contains("NaN") && !body.contains("inf"), "{}: {field}", listing.name);
        }
    }
}

#[test]
fn a_system_keeps_its_mark_in_any_company_and_a_variant_takes_another() {
    let marks = |systems: &str| {
        let comparison = Comparison::new(study(&format!("field=even systems={systems}")));
        arms(&comparison).iter().map(|arm| arm.mark).collect::<Vec<_>>()
    };
    let [dutch, dubov] = marks("dutch,dubov")[..] else { unreachable!() };
    let [first, variant, last] = marks("dutch,dutch:rounds=6,dubov")[..] else { unreachable!() };
    assert_eq!((first, last, marks("dubov")[0]), (dutch, dubov, dubov));
    assert!(variant != dutch && variant != dubov);
}

#[test]
fn every_question_of_1996_is_answered_on_its_own_measure() {
    for question in Question::ALL {
        let mut settings = question.settings().unwrap();
        settings.replays = 5;
        let main = notation::in_sentence(settings.measures[0]);
        let text = words(&comparison(&run(&Study::made_to_order(settings).unwrap())));
        assert!(text.contains(&format!("The main measure is “{main}”")), "{}", question.key);
    }
}

#[test]
fn an_event_paired_by_crouch_is_unusual_under_dutch_and_not_under_crouch() {
    let event = event_under("crouch");
    let verdict = |system: Option<&str>| {
        let settings = Settings { replays: 200, ..Settings::default() };
        let study =
            Study::like(&event, system.map(|name| name.parse().unwrap()), settings).unwrap();
        words(&event_fairness(&event, None, Some(&run(&study))))
    };
    assert!(verdict(Some("dutch")).contains("this event was unusual"));
    assert!(verdict(None).contains("this event was within the normal range"));
}

#[test]
fn nobody_has_the_hardest_draw_in_an_all_play_all() {
    let told = |system| words(&event_fairness(&event_under(system), None, None));
    let (whole, part) = (told("round-robin"), told("round-robin:rounds=5"));
    assert!(
        whole.contains("nobody had tougher pairings") && !whole.contains("toughest"),
        "{whole}"
    );
    assert!(part.contains("toughest"), "{part}");
}

#[test]
fn nor_does_anybody_when_a_game_is_forfeited_or_still_to_come() {
    let whole = event_under("round-robin");
    let changed = |change: fn(&mut Draft)| {
        let mut draft = whole.to_draft();
        change(&mut draft);
        draft.validate().unwrap()
    };
    for event in [
        changed(|draft| draft.games[7].result = GameResult::Forfeit(true, false)),
        changed(|draft| draft.games.retain(|game| game.round <= Round::new(6))),
        changed(|draft| draft.rules.kind = Some(Kind::Swiss)),
    ] {
        let told = words(&event_fairness(&event, None, None));
        assert!(told.contains("tougher pairings"), "{told}");
        for claim in ["toughest", "easiest", "strongest opponents", "highest ARO", "Tougher by"] {
            assert!(!told.contains(claim), "{claim}: {told}");
        }
        for player in 0..event.players().len() {
            let told = words(&player_fairness(&event, player, None, None));
            assert!(told.contains("nobody has tougher pairings"), "{told}");
        }
    }
}

#[test]
fn each_entrant_is_told_their_chance_of_a_prize() {
    let text = compared("field=list:ratings=2900,1000 systems=dutch prizes=Places:9 replays=20");
    assert!(
        text.contains("Dutch: any prize") && text.contains("2900 9.00 ± 0.00 100.0%"),
        "{text}"
    );
}

#[test]
fn every_player_of_a_small_event_is_named_in_both_layouts_of_the_chart() {
    let event = event_under("dutch");
    let report = event_fairness(&event, None, None);
    let Some(Block::Chart(chart)) =
        report.blocks.iter().find(|block| matches!(block, Block::Chart(_)))
    else {
        panic!("there is no chart")
    };
    for player in event.players() {
        assert_eq!(
            chart.svg().matches(&format!("\n{}\n", player.name)).count(),
            2,
            "{}",
            player.name
        );
    }
}

#[test]
fn only_boards_that_differ_from_those_played_are_marked() {
    let systems = ["dutch", "crouch"].map(|name| name.parse().unwrap());
    let report = round_under_systems(&event_under("dutch"), &systems, Round::new(3)).unwrap();
    assert!(
        words(&report).contains("Dutch gives the same pairing. Crouch has different opponents")
    );
    let table = report.tables().next().unwrap();
    let marked = |at: usize| table.rows.iter().any(|row| row.cells[at].tone == Some(Tone::Marked));
    assert_eq!([1, 2, 3].map(marked), [false, false, true]);
}
