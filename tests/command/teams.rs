//! A league with two divisions, from its sheet to ratings and the federation's file.

use std::fs;

use tempfile::TempDir;

use crate::run::wallchart_in;

/// Fi Quarmby is a reserve of one club. The John Smiths are of two.
const SHEET: &str = "Date,Division,Home Team,Away Team,Board,Home Player,Result,Away Player
2026-10-13,Div 1,Otley A,Ilkley,1,John Smith,1-0,Ed Eccles
2026-10-13,Div 1,Otley A,Ilkley,2,Fi Quarmby,1-0,Hal Hirst
2026-10-20,Div 2,Bingley,Otley B,1,John Smith,1-0,Fi Quarmby
2026-10-20,Div 2,Bingley,Otley B,2,Jo Jowett,0-1,Len Lumb
";

/// The folder, and all that the command printed.
fn run(line: &str) -> (TempDir, String) {
    let folder = TempDir::new().expect("a folder");
    fs::write(folder.path().join("league.csv"), SHEET).expect("the sheet");
    let ran = wallchart_in(folder.path(), line.split(' '));
    assert_eq!(ran.status, 0, "{}", ran.err);
    (folder, ran.out + &ran.err)
}

#[test]
fn a_reserve_is_one_person_across_divisions_and_namesakes_of_two_clubs_are_two() {
    let (_, list) = run("rate league.csv --system elo --format csv");
    assert_eq!(
        [list.matches("\nFi Quarmby,").count(), list.matches("\nJohn Smith,").count()],
        [1, 2],
        "{list}"
    );
}

#[test]
fn a_reserve_has_one_pin_in_the_ecfs_file() {
    let answers = [
        "event-code=X1",
        "time=90",
        "officer=M",
        "officer-address=m@example.org",
        "club-code=4XYZ",
        "treasurer=Q",
        "treasurer-address=x",
        "names=last",
    ];
    let (folder, printed) =
        run(&format!("submit league.csv --to ecf --out sent --set {}", answers.join(" --set ")));
    let file = fs::read_dir(folder.path().join("sent")).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(file).unwrap();
    assert_eq!(
        [text.matches("NAME=Quarmby").count(), text.matches("NAME=Smith").count()],
        [1, 2],
        "{text}"
    );
    assert_eq!(printed.matches("Fi Quarmby;").count(), 1, "{printed}");
}
