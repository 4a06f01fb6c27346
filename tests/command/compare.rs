use serde_json::Value;

use crate::run::{Ran, wallchart};

const OPEN: &str = "www/samples/weekend-open.trf";

fn compare(words: &str) -> Ran {
    wallchart(["compare"].into_iter().chain(words.split(' ')))
}

fn json(words: &str) -> Value {
    let ran = compare(&format!("{words} --format json"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).expect("the output is JSON")
}

#[test]
fn each_system_has_each_promised_measure_with_its_interval() {
    let found = json(&format!("{OPEN} --systems swiss,dubov,crouch:gap=1 --replays 50"));
    let systems = found["systems"].as_array().unwrap();
    let names: Vec<&Value> = systems.iter().map(|system| &system["system"]).collect();
    assert_eq!(names, ["dutch", "dubov", "crouch:gap=1"]);
    for system in systems {
        for key in ["aro_spread", "strongest_wins", "tie_for_first", "top4_meetings", "rating_gap"]
        {
            let [low, mean, high] =
                ["low", "mean", "high"].map(|end| system["measures"][key][end].as_f64().unwrap());
            assert!(low < mean && mean < high, "{key}");
        }
    }
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads_and_another_seed_does_not() {
    let run = |words: &str| compare(&format!("{OPEN} --replays 700 --format json {words}")).out;
    let one = run("--seed 5 --threads 1");
    assert!(one.contains("aro_spread"));
    assert!(one == run("--seed 5 --threads 2") && one == run("--seed 5 --threads 7"));
    let means = |text: &str| serde_json::from_str::<Value>(text).unwrap()["systems"].take();
    assert_ne!(means(&one), means(&run("--seed 6")));
}

#[test]
fn the_settings_in_a_result_repeat_it() {
    let first = json("--question bye-takers --replays 30 --noise 100 --prizes Places:20/10");
    let settings = first["settings"].as_object().unwrap().iter();
    let words = settings.map(|(key, text)| format!("--{key} {}", text.as_str().unwrap()));
    assert_eq!(json(&words.collect::<Vec<String>>().join(" ")), first);
}

#[test]
fn an_entry_list_is_seeded_by_rating_and_its_assumptions_are_told() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("entries.csv");
    std::fs::write(&file, "name,rating\nAsh,1500\nBirch,\nCedar,1900\nDamson,1700\n").unwrap();
    let found = json(&format!("{} --systems dutch --replays 20", file.display()));
    let players = found["systems"][0]["players"].as_array().unwrap();
    let names: Vec<&Value> = players.iter().map(|player| &player["name"]).collect();
    assert_eq!(names, ["Cedar", "Damson", "Ash", "Birch"]);
    assert_eq!(found["systems"][0]["rounds"], 3);

    let csv = compare(&format!("{} --replays 20 --format csv", file.display()));
    assert!(csv.out.starts_with("system,measure,mean,low,high,difference,"), "{}", csv.out);
    assert!(csv.err.contains("One player has no rating, and is counted as 1500"), "{}", csv.err);
}

#[test]
fn an_opened_replay_is_an_event_that_passes_the_check_of_its_system() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("replay.trf").display().to_string();
    for (system, replay) in [("dubov", "2"), ("dutch:sections=2", "3 2")] {
        let ran = compare(&format!("{OPEN} --systems {system} --open {replay} --out {file}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        let check = wallchart(["check", &file, "--system", &system[..5]]);
        assert_eq!(check.status, 0, "{}{}", check.out, check.err);
    }
}

#[test]
fn each_chart_is_written_as_a_file() {
    let folder = tempfile::tempdir().unwrap();
    compare(&format!("--field even --replays 20 --charts {}", folder.path().display()));
    for name in ["intervals", "spreads", "advantage", "rounds", "chances"] {
        let svg = std::fs::read_to_string(folder.path().join(format!("{name}.svg"))).unwrap();
        assert!(svg.starts_with("<svg ") && svg.contains("Crouch"), "{name}");
    }
}

#[test]
fn a_comparison_that_cannot_be_run_is_refused_with_the_reason() {
    for (words, reason) in [
        ("--field even:players=6 --rounds 7", "after round 5 everybody has met everybody"),
        ("--field even --systems dutch,dubof", "Did you mean \"dubov\"?"),
        ("--field even --replays 0", "--replays"),
        ("--field even --model elo:draws=30", "from 0 to 0.95"),
        ("--field even --sections 2 --open 1", "give a section from 1 to 2"),
        ("--field even --open 0", "numbered from 1"),
        ("--question median", "median-open"),
        ("--replays 5", "FILE"),
    ] {
        let ran = compare(words);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{words}");
        assert!(ran.err.contains(reason), "{}", ran.err);
    }
}
