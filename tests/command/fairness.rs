use serde_json::Value;

use crate::run::wallchart;

const YEOVIL: &str = "www/samples/yeovil-1995.txt";

fn fairness(words: &str) -> String {
    let ran = wallchart(["fairness", YEOVIL].into_iter().chain(words.split(' ')));
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// Belinfante's account: the winner met numbers 2 to 7 and won by two points, and nine ended on 3.
#[test]
fn yeovil_is_measured_as_its_arbiter_described_it() {
    let found: Value = serde_json::from_str(&fairness("--replays 0 --format json")).unwrap();
    assert_eq!(found["players"][0]["no"], 1);
    let aro = f64::from(156 + 152 + 152 + 149 + 137 + 121) / 6.0;
    assert_eq!(found["players"][0]["aro"], aro);
    assert_eq!(found["measures"]["winning_margin"], 2.0);
    assert_eq!(found["measures"]["on_fifty_percent"], 9.0);
    assert!(found["measures"]["aro_spread"].as_f64().unwrap() > 0.0);
}

#[test]
fn an_event_is_set_beside_replays_of_the_system_given() {
    assert!(
        fairness("--system crouch --replays 200")
            .contains("this event was within the normal range")
    );
}

/// On 3½ the AROs are 138.83 (Quince), 134.67 (Tennant) and 137.33 (Corran).
#[test]
fn a_player_is_compared_with_the_others_on_their_score() {
    let text = fairness("--player Tennant --replays 0");
    assert!(text.contains("averaged 134.7: 3.4 less than those of others on 3½/6."), "{text}");
}

#[test]
fn a_round_is_shown_under_each_system_with_its_differences() {
    let text = fairness("--round 4 --systems crouch,dutch --format csv");
    let differs = |system: &str| {
        let mut lines = text.split(' ').filter(|line| line.starts_with(system));
        lines.any(|line| line.ends_with("opponents"))
    };
    assert_eq!(["actual", "crouch", "dutch"].map(differs), [false, false, true], "{text}");
}

#[test]
fn the_report_says_what_was_fitted_and_what_the_boards_show_unless_a_model_is_given() {
    let told = |options: &str| {
        let words = ["fairness", "tests/fixtures/pairing/accelerated.trf", "--replays", "100"];
        let ran = wallchart(words.into_iter().chain(options.split_whitespace()));
        ran.out.split_whitespace().collect::<Vec<&str>>().join(" ")
    };
    let text = told("");
    assert!(text.contains("estimated from 69 real games"), "{text}");
    assert!(text.contains("look most like FIDE Dutch (2026) with Baku acceleration"), "{text}");
    for text in ["--model elo", "--noise 50"].map(told) {
        assert!(!text.contains("estimated") && text.contains("under Dutch (random seed"), "{text}");
    }
}

/// Crouch's games are far closer than Dutch would make them.
#[test]
fn under_a_fitted_model_the_rating_gap_is_not_called_unusual() {
    let gap = |model: &str| {
        let words = format!("--system dutch --replays 200 --format json{model}");
        let found: Value = serde_json::from_str(&fairness(&words)).unwrap();
        let mut rows = found["among_replays"].as_array().unwrap().iter();
        let row = rows.find(|row| row["measure"] == "rating_gap").unwrap();
        (row["below"].as_f64().unwrap() < 0.025, row["remark"].as_str().map(str::to_owned))
    };
    assert_eq!(gap(""), (true, None));
    assert_eq!(gap(" --model elo"), (true, Some("unusually low".to_owned())));
}
