use crate::run::wallchart;

#[test]
fn one_system_shows_its_working_and_none_shows_them_all() {
    let games = "calculate 2813 --beat 1787,2025 2310 2400 --drew 2505 --date 2025-11-15";
    let fide = wallchart(games.split(' ').chain(["--system", "fide"])).out;
    assert!(
        fide.contains("Your new FIDE rating is 2810, down 3.")
            && fide.contains("10 × (4.5 − 4.75)"),
        "{fide}"
    );
    let all = wallchart(games.split(' ').chain(["--format", "csv"])).out;
    assert!(all.lines().count() == 9 && all.contains("\nfide,2813,2810,-3,"), "{all}");
}

#[test]
fn a_rating_by_itself_is_converted() {
    let out = wallchart(["calculate", "150", "--date", "2020-07-01", "--format", "csv"]).out;
    assert_eq!(out.lines().nth(1), Some("grade-to-rating,7.5 × 150 + 700,1825"));
}

#[test]
fn opponents_are_read_as_they_were_meant() {
    let new = |words: &str| {
        let words = format!("calculate {words} --date 2026-01-01 --format csv");
        wallchart(words.split(' ')).out
    };
    assert_eq!(new("1,900 --beat 1,650 165"), new("1900 --beat 1650,1938"));
    assert!(new("--standard 1500 --beat 1500").contains("\nfide:speed=rapid,1500,1520,20,"));
}
