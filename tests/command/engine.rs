//! The interface of JaVaFo and bbpPairings.

use std::fs;

use tempfile::TempDir;

use crate::run::{Ran, wallchart};

struct EngineFolder(TempDir);

impl EngineFolder {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().expect("a folder"));
        files
            .iter()
            .for_each(|(name, text)| fs::write(desk.0.path().join(name), text).expect("a file"));
        desk
    }

    /// Words with a full stop are files in the folder.
    fn run(&self, line: &str) -> Ran {
        wallchart(
            line.split(' ').map(|word| {
                if word.contains('.') { self.0.path().join(word) } else { word.into() }
            }),
        )
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).expect("the file was written")
    }
}

/// Each player's points and cells.
fn trf(heading: &str, players: &[(&str, &str)]) -> String {
    let line = |(no, (points, cells)): (u32, &(&str, &str))| {
        format!(
            "001 {no:4}      {:33} {:4}{:28}{points:>4}{:5}{cells}\n",
            format!("Player {no}"),
            2100 - no,
            "",
            ""
        )
    };
    format!("012 Trial\n{heading}\n") + &(1..).zip(players).map(line).collect::<String>()
}

fn after_one_round(heading: &str) -> String {
    trf(
        heading,
        &[
            ("1.0", "     3 w 1"),
            ("1.0", "     4 b 1"),
            ("0.0", "     1 b 0"),
            ("0.0", "     2 w 0"),
            ("1.0", "  0000 - U"),
        ],
    )
}

#[test]
fn pairing_writes_the_count_and_then_the_boards_with_the_bye_last() {
    let desk = EngineFolder::with(&[("a.trf", &after_one_round("XXR 5"))]);
    assert_eq!(desk.run("--dutch a.trf -p").out, "3\n5 1\n2 3\n4 0\n");
    let ran = desk.run("a.trf -w -q 100 -p out.txt -l");
    assert_eq!(
        (ran.status, ran.out.as_str(), desk.read("out.txt").as_str()),
        (0, "", "3\n5 1\n2 3\n4 0\n")
    );
    let list = desk.read("a.list");
    assert!(
        list.contains("\n1\t1.0\tW\t(B)\tY\t\t\t(5B)\t3\n")
            && list.contains("\n5\t1.0\t\tA\tN\tD\t\t(1W)\t\n\n3\t"),
        "{list}"
    );
}

#[test]
fn checking_lists_the_boards_that_differ_and_still_succeeds() {
    let neighbours = trf(
        "XXR 5",
        &[
            ("1.0", "     2 w 1"),
            ("0.0", "     1 b 0"),
            ("1.0", "     4 w 1"),
            ("0.0", "     3 b 0"),
        ],
    );
    let ran = EngineFolder::with(&[("major.trf", &neighbours)]).run("--dutch major.trf -c");
    let expected = "major: Round #1\n  Checker pairings        Tournament pairings \n      1 -   3                  1 -   2\n      4 -   2                  3 -   4\n\n\n";
    assert_eq!((ran.status, ran.out.as_str()), (0, expected));
}

#[test]
fn a_generated_event_is_repeatable_and_passes_the_check() {
    let desk = EngineFolder::with(&[(
        "rtg.cfg",
        "# small\r\nPlayersNumber=21\r\nRoundsNumber=5\r\nPointsForWin=3\r\nPointsForDraw=1\r\n",
    )]);
    for system in ["--dutch", "--dubov", "--burstein", "-b"] {
        assert_eq!(desk.run(&format!("{system} -g rtg.cfg -o a.trf -s 77")).status, 0);
        desk.run(&format!("{system} -g rtg.cfg -o b.trf -s 77"));
        let event = desk.read("a.trf");
        assert_eq!(event, desk.read("b.trf"));
        assert!(
            event.starts_with("012 Generated event 77\r\n")
                && event.matches("\n001 ").count() == 21
        );
        assert_eq!(
            desk.run(&format!("{system} a.trf -c")).out.trim_end().lines().count(),
            5,
            "{system}"
        );
        assert_eq!(desk.run(&format!("{system} a.trf -c 4")).out, "a: Round #4\n\n");
    }
    assert_eq!(desk.run("a.trf -g -o like.trf -s 1").status, 0);
    assert_eq!(desk.read("like.trf").matches("\n001 ").count(), 21);
    assert_eq!(desk.run("-g 5 -o seeded.trf").status, 0);
    assert!(desk.read("seeded.trf").starts_with("012 Generated event 5\r\n"));
}

#[test]
fn each_failure_has_its_exit_code() {
    let desk = EngineFolder::with(&[
        ("met.trf", &trf("XXR 3", &[("1.0", "     2 w 1"), ("0.0", "     1 b 0")])),
        ("unplanned.trf", &after_one_round("")),
        ("over.trf", &after_one_round("XXR 1")),
        ("total.trf", &after_one_round("XXR 5").replacen(" 0.0", " 0.5", 1)),
        ("odd.cfg", "PlayersNumber=20\nPlayers=3\n"),
        ("upside.cfg", "HighestRating=1000\nLowestRating=2000\n"),
        ("huge.cfg", "PlayersNumber=5001\n"),
    ]);
    let failures = [
        ("met.trf -p", 1, "no legal pairing"),
        ("unplanned.trf -p", 3, "XXR"),
        ("over.trf -p", 3, "has been paired"),
        ("total.trf -p", 3, "points do not match"),
        ("--dutch met.trf", 3, "one of -p, -c and -g"),
        ("--lim met.trf -p", 3, "--lim"),
        ("-g odd.cfg -o a.trf", 3, "line 2: \"Players\""),
        ("-g upside.cfg -o a.trf", 3, "from 2000"),
        ("-g huge.cfg -o a.trf", 4, "5000"),
        ("missing.trf -p", 5, "cannot read"),
        ("-g -o no.such/a.trf", 5, "cannot write"),
    ];
    for (line, status, cause) in failures {
        let ran = desk.run(line);
        assert!(
            ran.status == status && ran.err.contains(cause),
            "{line}: {} {}",
            ran.status,
            ran.err
        );
    }
}

#[test]
fn an_output_named_without_a_folder_goes_beside_the_input() {
    let desk =
        EngineFolder::with(&[("a.trf", &after_one_round("XXR 5")), ("a.cfg", "PlayersNumber=20")]);
    assert_eq!(desk.run("a.trf -p boards -l list").status, 0);
    assert_eq!(desk.read("boards"), "3\n5 1\n2 3\n4 0\n");
    assert!(desk.read("list").starts_with("ID\t"));
    assert_eq!(desk.run("-g a.cfg -o event -s 1").status, 0);
    assert!(desk.read("event").starts_with("012 "));
}

#[test]
fn a_round_that_cannot_be_paired_leaves_no_old_boards_but_a_checklist() {
    let met = trf("XXR 3", &[("1.0", "     2 w 1"), ("0.0", "     1 b 0")]);
    let desk = EngineFolder::with(&[("met.trf", &met), ("out.txt", "1\n1 2\n")]);
    assert_eq!(desk.run("met.trf -p out.txt -l").status, 1);
    assert_eq!(desk.read("out.txt"), "");
    assert!(desk.read("met.list").contains("\n1\t1.0\tW\t"));
}

#[test]
fn a_lost_checklist_and_an_overruled_system_are_told_and_do_not_fail_the_round() {
    let desk = EngineFolder::with(&[("a.trf", &after_one_round("142 5\n192 FIDE_DUBOV"))]);
    let ran = desk.run("--dutch a.trf -p -l no.such/a.list");
    assert_eq!((ran.status, ran.out.as_str()), (0, "3\n5 1\n2 3\n4 0\n"));
    assert!(ran.err.contains("cannot write") && ran.err.contains("dubov"), "{}", ran.err);
}

#[test]
fn the_release_is_one_line() {
    assert_eq!(wallchart(["-r"]).out, format!("Wallchart {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_system_that_wallchart_lacks_is_replaced_only_when_asked() {
    let file = after_one_round("142 3\n152 W\n192 FIDE_DOUBLESWISS");
    let desk = EngineFolder::with(&[("a.trf", &file)]);
    for (line, status) in [
        ("a.trf -p", 3),
        ("--dutch a.trf -p", 0),
        ("pair a.trf", 2),
        ("pair a.trf --system dutch", 0),
        ("pair a.trf --round 1", 0),
    ] {
        let ran = desk.run(line);
        assert_eq!(ran.status, status, "{line}");
        assert!(format!("{}{}", ran.out, ran.err).contains("FIDE_DOUBLESWISS"), "{line}");
    }
}
