use serde_json::Value;

use crate::run::{Ran, wallchart};

const OPEN: &str = "www/samples/weekend-open.trf";

fn advise(words: &str) -> Ran {
    wallchart(["advise"].into_iter().chain(words.split(' ')))
}

fn json(words: &str) -> Value {
    let ran = advise(&format!("{words} --format json"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).expect("the output is JSON")
}

/// The text on one line.
fn text(words: &str) -> String {
    Vec::from_iter(advise(words).out.split_whitespace()).join(" ")
}

#[test]
fn what_is_recommended_can_be_compared_and_does_better_there() {
    let found = json(&format!("{OPEN} --aim close-games --rounds 6 --sections 2 --replays 100"));
    let plan = found["recommended"].as_str().unwrap();
    assert!(plan.contains(":limits="), "{plan}");
    let systems = format!("dutch,{plan}");
    let words =
        ["compare", OPEN, "--systems", &systems, "--replays=100", "--seed=9", "--format=json"];
    let compared: Value = serde_json::from_str(&wallchart(words).out).unwrap();
    assert!(compared["systems"][1]["differences"]["rating_gap"]["high"].as_f64().unwrap() < -20.0);
}

#[test]
fn the_answer_is_in_counts_with_an_entrant_complaints_and_a_sentence_for_the_form() {
    let text = text(&format!("{OPEN} --replays 400"));
    for part in [
        "Change to Dubov. The opposition would be a ",
        "The best player wins, in years in 100",
        "For example, take Yusuf Nayland (1967).",
        "What players would complain of",
        "“Five rounds, paired by FIDE's Dubov system.",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    let (answer, notes) = text.split_once("Note:").unwrap();
    assert!(!answer.contains(['±', '%']) && !answer.contains("ARO"), "{answer}");
    assert!(notes.contains("were estimated from 94 real games"), "{notes}");
}

#[test]
fn a_round_that_was_offered_and_is_not_advised_is_explained() {
    let found = json(&format!("{OPEN} --aim close-games --rounds 6 --replays 100"));
    assert!(!found["recommended"].as_str().unwrap().contains("rounds=6"), "{found}");
    assert!(found["notes"].to_string().contains("More rounds were tried too."), "{found}");
    assert!(!text(&format!("{OPEN} --aim close-games --replays 100")).contains("tried too"));
}

#[test]
fn identical_candidates_give_no_clear_difference() {
    let words = format!("{OPEN} --systems dutch,swiss --replays 100");
    let found = json(&words);
    assert_eq!((&found["recommended"], &found["keep"]), (&"dutch".into(), &true.into()));
    assert!(
        text(&words)
            .contains("Keep Dutch. There is no clear difference between Dutch and Dutch #2.")
    );
}

#[test]
fn an_unapproved_system_is_advised_only_where_any_is_allowed_and_is_said_to_be_so() {
    let found = json(&format!("{OPEN} --legal any --systems dubov,balanced --replays 100"));
    assert_eq!(found["recommended"], "balanced");
    assert!(found["notes"].to_string().contains("No federation has approved"), "{found}");
    assert!(!json(&format!("{OPEN} --replays 40"))["tried"].to_string().contains("balanced"));
}

#[test]
fn the_settings_in_the_advice_repeat_it_on_any_number_of_threads() {
    let first =
        json("--field bell:players=20 --aim best-wins --fund £90 --replays 200 --threads 1");
    let settings = first["settings"].as_object().unwrap().iter();
    let words = settings.map(|(key, text)| format!("--{key} {}", text.as_str().unwrap()));
    assert_eq!(json(&(Vec::from_iter(words).join(" ") + " --threads 3")), first);
}

#[test]
fn a_proposed_prize_list_settles_the_real_event() {
    let found = json(&format!("{OPEN} --fund £500 --replays 100"));
    let list = found["prizes"][0]["list"].as_str().unwrap();
    let ran = wallchart(["prizes", OPEN, "--prizes", list, "--format=json"]);
    let settled: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    let amounts =
        settled["prizes"].as_array().unwrap().iter().map(|it| it["amount"].as_f64().unwrap());
    assert_eq!(amounts.sum::<f64>(), 500.0, "{list}");
}

#[test]
fn an_entry_list_takes_the_rounds_that_there_is_time_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("entries.csv");
    let lines = (0..24)
        .map(|at| format!("Entrant {},{}\n", char::from(b'A' + at), 1400 + 30 * u16::from(at)));
    std::fs::write(&file, "name,rating\n".to_owned() + &String::from_iter(lines)).unwrap();
    let found = json(&format!("{} --rounds 7 --replays 40", file.display()));
    assert_eq!(found["current"], "dutch:rounds=7");
    assert!(found["entry_form"].as_str().unwrap().starts_with("“Seven rounds"), "{found}");
}

#[test]
fn advice_that_cannot_be_given_is_refused_with_the_reason() {
    for (words, reason) in [
        ("--field even --aim best", "Did you mean \"best-wins\"?"),
        ("--field even --legal dsb", "fide, ecf, uschess, any"),
        ("--field even --fund lots", "such as £600"),
        ("--field even --sections 9", "from 1 to 6"),
        ("--field even --systems crouch", "not a pairing system that FIDE allows"),
        ("www/samples/county/league-2026.csv", "is for teams"),
        ("--aim even", "FILE"),
    ] {
        let ran = advise(words);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{words}");
        assert!(ran.err.contains(reason), "{}", ran.err);
    }
}
