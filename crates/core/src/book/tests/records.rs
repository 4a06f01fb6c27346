//! A season's records, worked out by hand.

use super::*;
use crate::{
    event::Season,
    stats::{Run, SeasonRecords},
};

const LIST: &str =
    "Able, Ann|1500; Baker, Ben|1500; Cole, Cy|1500; Dunn, Di|1900; Eve, Eva|1500|games=2";
const NAMES: &str = "Able, Ann; Baker, Ben; Cole, Cy; Dunn, Di; Eve, Eva";

fn records(lists: &Lists, within: &str) -> SeasonRecords {
    let season = Season::of(day(within), 7);
    SeasonRecords::of(lists, season, &SeasonRecords::seasons(lists, 7)[&season]).remove(0)
}

#[test]
fn each_record_of_a_season() {
    let games = "1>2#1 1>3#2 1>4#3 1=2#4 5>3#4 5>2#5 3>1#5";
    let lists = book(rules("elo:k=20"), LIST).with("Cup", "2026-10-03", NAMES, games);
    let (found, who) = (records(&lists, "2026-10-03"), |name| lists.people.named(name).unwrap());
    // Able gains 10 + 10 + 18 + 0 − 10. Eve's 20 are those of a provisional rating.
    let improved = Vec::from_iter(found.improved.iter().map(|it| (it.person, it.gain, it.rating)));
    assert_eq!(improved, [(who("Able"), 28, 1528)]);
    assert_eq!((found.games[0].0, found.games[0].1.games()), (who("Able"), 5));
    // 3½ of 5 against an average of 1580, and FIDE's table gives 149 for 70%.
    let [best] = found.performances[..] else { panic!() };
    assert_eq!((best.person, best.summary.performance), (who("Able"), Some(1729)));
    let [upset] = found.upsets[..] else { panic!() };
    assert_eq!((upset.people, upset.gap()), ([who("Able"), who("Dunn")], 400));
    let lengths = |runs: &[Run]| Vec::from_iter(runs.iter().map(|run| (run.person, run.games)));
    assert_eq!(lengths(&found.winning_runs), [(who("Able"), 3), (who("Eve"), 2)]);
    assert_eq!(lengths(&found.unbeaten_runs), [(who("Able"), 4), (who("Eve"), 2)]);
}

#[test]
fn a_run_goes_by_the_days_of_the_games_and_ends_with_its_season() {
    let league = "1>2@2026-06-02 1>3@2026-09-01 1>4@2026-10-06 1>2@2026-11-03 1>3@2026-12-01";
    let lists = book(rules("elo"), LIST).with("League", "", NAMES, league);
    assert_eq!(records(&lists, "2026-06-02").games[0].1.games(), 1);
    assert_eq!(records(&lists, "2026-10-03").winning_runs[0].games, 4);
    let lists = lists.with("Cup", "2026-09-12", NAMES, "5>1");
    let run = records(&lists, "2026-10-03").winning_runs[0];
    assert_eq!((run.games, run.days), (3, (day("2026-10-06"), day("2026-12-01"))));
}

#[test]
fn a_game_that_two_files_give_counts_once() {
    let files = [("Season", "1>2@2026-09-01 1>3@2026-10-06"), ("October", "1>3@2026-10-06")];
    let events = files.map(|(name, games)| (name.to_owned(), event(name, "", NAMES, games)));
    let (lists, _) = Lists::of_loose(events.into(), Some("elo")).unwrap();
    assert_eq!(records(&lists, "2026-10-03").games[0].1.games(), 2);
}
