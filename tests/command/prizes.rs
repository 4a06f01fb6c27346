use serde_json::Value;

use crate::{run::wallchart, standings::SEVEN};

const LIST: &str = "Places: £100 + cup, £50, £25.01\nU1800: £40\nUnrated: £5\n";

#[test]
fn a_list_in_a_file_is_paid_to_the_penny() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("prizes.txt");
    std::fs::write(&file, LIST).unwrap();
    let ran = wallchart(["prizes", SEVEN, "--prizes", file.to_str().unwrap(), "--format", "json"]);
    let all: Value = serde_json::from_str(&ran.out).unwrap();

    let award = |award: &Value| (award["no"].as_u64().unwrap(), award["amount"].as_f64().unwrap());
    let awards: Vec<(u64, f64)> = all["prizes"].as_array().unwrap().iter().map(award).collect();
    assert_eq!(awards, [(1, 100.0), (2, 37.51), (3, 37.5), (7, 20.0), (6, 20.0)]);
    assert_eq!(all["prizes"][1]["working"], "£75.01 ÷ 2, plus a coin left over from rounding");
    assert_eq!(
        (&all["unawarded"], &all["trophies"][0]["winner"]),
        (&5.into(), &"Alden, Ada".into())
    );
}

#[test]
fn a_lower_score_that_earns_more_gets_a_warning() {
    let ran =
        wallchart(["prizes", SEVEN, "--prizes", "Places: 100, 50; U2000: 40", "--format", "md"]);
    let warning = "Dag Dunmere gets 40 for 2½ points, but Bo Borvik gets 25 for 3½ points.";
    assert!(ran.out.contains(warning), "{}", ran.out);
}

#[test]
fn a_faulty_or_missing_list_is_refused() {
    for (list, cause) in [("Places: 5\nU16OO: 4", "Line 2"), ("nowhere.txt", "cannot read")] {
        let ran = wallchart(["prizes", SEVEN, "--prizes", list]);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""));
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

const CONGRESS: &str = "tests/fixtures/prizes/congress.json";

fn paid(options: &[&str]) -> Vec<String> {
    let ran = wallchart([&["prizes", CONGRESS, "--format", "csv"], options].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
    let rows = ran.out.replace(", ", " ").replace('"', "");
    let fields = rows.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    fields.map(|row| format!("{} {}", row[2], row[5])).collect()
}

#[test]
fn a_congress_has_every_sections_prizes_and_its_team_prize_once() {
    assert_eq!(paid(&[]), ["Ash Ann 100", "Birch Ben 50", "Cole Cy 20", "Wells 60", "Eyre Ed 40"]);
    assert!(
        wallchart(["prizes", CONGRESS]).out.contains("£270 is paid in all, from a fund of £280.")
    );
}

#[test]
fn one_section_still_counts_the_others_for_the_team_prize() {
    assert_eq!(paid(&["--event", "Minor"]), ["Eyre Ed 40", "Wells 60"]);
}

#[test]
fn one_list_may_have_a_heading_for_each_section() {
    assert_eq!(paid(&["--prizes", "[Open] 1st £9; [Minor] 1st £4"]), ["Ash Ann 9", "Eyre Ed 4"]);
}

#[test]
fn a_mistyped_tag_is_refused() {
    let ran = wallchart(["prizes", CONGRESS, "--prizes", "Best Somerst player £20"]);
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("Did you mean \"Somerset\"?"), "{}", ran.err);
}
