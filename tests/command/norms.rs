use crate::run::wallchart;

const MASTERS: &str = "tests/fixtures/norms/masters.trf";

fn rows(options: &[&str]) -> String {
    let ran = wallchart([&["norms", MASTERS, "--format", "csv"], options].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

#[test]
fn a_row_is_for_a_title_that_a_player_lacks_and_came_near() {
    let rows = rows(&[]);
    assert!(rows.starts_with("no,name,title,games,average,performance,met,"), "{rows}");
    for row in [
        "9,\"Tarrant, Owen\",GM,9,2449,2615,yes",
        "18,\"Nair, Anjali\",WIM,9,2418,2375,yes",
        "10,\"Novak, Irena\",IM,9,2355,2435,no",
    ] {
        assert!(rows.lines().any(|line| line.starts_with(row)), "{row}\n{rows}");
    }
    assert!(!rows.contains("Owen\",IM") && !rows.contains("Sam\",WIM") && !rows.contains("Alden"));
}

#[test]
fn after_an_earlier_round_it_says_what_was_needed() {
    assert!(rows(&["--round", "8"]).contains("Needs a draw in round 9 against Kiran Rao."));
    let with_one_unpaired = "½ out of 2 if the last opponent is rated 2436 or more";
    assert!(rows(&["--round", "7"]).contains(with_one_unpaired));
}

#[test]
fn the_arbiter_supplies_federations_and_waivers() {
    let mut options =
        vec!["--federation", "9=ENG", "--federation", "1=ENG", "--federation", "2=ENG"];
    assert!(rows(&options).contains("GM,9,2449,2615,no,6.5,missed,Not met: 6 opponents from the"));
    options.extend(["--held-as", "national"]);
    assert!(rows(&options).contains("2615,yes,6.5,met,\"Meets the figures, with the rules on"));
}

#[test]
fn the_calculation_shows_the_floor_and_what_a_file_cannot() {
    let out = wallchart(["norms", MASTERS, "--explain", "Tarrant"]).out;
    for part in ["Raised to the rating floor", "2449 + 166 = 2615", "registered with FIDE"] {
        assert!(out.contains(part), "{part}\n{out}");
    }
}

#[test]
fn a_weekender_has_headings_and_no_rows() {
    let ran = wallchart(["norms", "www/samples/weekend-open.trf", "--format", "csv"]);
    assert_eq!((ran.status, ran.out.lines().count()), (0, 1));
    assert!(ran.err.contains("has 5 rounds"), "{}", ran.err);
}
