use std::fs;

use crate::run::{Ran, wallchart};

const FORM: &str = "tests/fixtures/entries/form.csv";
const LIST: &str = "tests/fixtures/entries/ecf.csv";

fn entries(form: &str, more: &[&str]) -> Ran {
    let ran = wallchart([&["entries", form, "--list", LIST, "--format", "csv"], more].concat());
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran
}

#[test]
fn sections_byes_and_ratings_come_from_the_sheet_and_the_list() {
    let Ran { out, err, .. } = entries(FORM, &[]);
    assert!(out.starts_with("section,name,rating,national_id,fide_id,byes,"), "{out}");
    for row in [
        "Open,\"Ashby, Dev\",2385,990004E,990000044,1,",
        "Open,\"Marlow, Ann\",2098,990001K,990000011,,",
        "Major,\"Jones, David\",,,,1 3,",
        "Minor,\"Newcomer, Zed\",,,,,",
    ] {
        assert!(out.contains(row), "{row}\n{out}");
    }
    assert!(err.contains("line 7: It is not certain who David Jones is"), "{err}");
    assert!(err.contains("Over the limit of the Minor (U1600): Ben Quince (1680)."), "{err}");
    assert!(!["example.org", "07700"].iter().any(|it| out.contains(it) || err.contains(it)));
}

#[test]
fn the_organiser_decides_a_doubt_and_the_ratings_that_seed() {
    let more = ["--choose", "6=990003", "--seed-by", "ecf-revised", "--fallback", "ecf-rapid"];
    let Ran { out, .. } = entries(FORM, &more);
    assert!(out.contains("Major,\"Tennant, Cal\",1912,990003C,"), "{out}");
    assert!(out.contains("Minor,\"Sallow, Céline\",1502,"), "{out}");
    let refused = wallchart(["entries", FORM, "--list", LIST, "--seed-by", "fide"]);
    assert!(refused.status == 2 && refused.err.contains("no FIDE standard ratings"));
}

#[test]
fn a_longer_sheet_adds_to_the_congress_that_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let [first, longer] =
        ["first.json", "longer.csv"].map(|it| folder.path().join(it).display().to_string());
    entries(FORM, &["--choose", "6=990003C", "--name", "Dunmere", "--out", &first]);
    assert!(!fs::read_to_string(&first).unwrap().contains('@'));
    assert!(
        wallchart(["pair", &first, "--event", "Major", "--system", "dutch"])
            .out
            .contains("Tennant")
    );

    let form = include_str!("../fixtures/entries/form.csv").to_owned() + ",,Tom,Lane,,major,R2,,\n";
    fs::write(&longer, form).unwrap();
    let Ran { out, .. } = entries(&longer, &["--add-to", &first]);
    assert!(out.contains("Major,\"Lane, Tom\",1864,990013F,,2,"), "{out}");
    assert_eq!(out.lines().count(), 1 + 13);
}
