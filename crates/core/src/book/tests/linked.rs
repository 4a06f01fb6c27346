//! Events that are also run elsewhere.

use super::*;

const PLAYERS: &str = "Able, Ann|1600; Baker, Ben|1600; Cole, Cy|1600; Dunn, Di|1600";

fn version(version: &str, event: Event) -> Edit {
    let link = Some(EventLink { id: "club-1".to_owned(), version: version.to_owned() });
    Edit::Add(vec![Arrival { link, ..Arrival::new("Made in Wallchart", event) }])
}

fn club(players: &str, games: &str) -> Event {
    event("Club", "2026-10-06", players, games)
}

fn linked(games: &str) -> Lists {
    book(rules("elo:k=20"), "").after(version("first", club(PLAYERS, games)))
}

#[test]
fn a_new_round_is_taken_in_unasked_whatever_the_numbers_and_the_title() {
    let renumbered = "Eve, Eva|1900; Dunn, Di|1600; Cole, Cy|1600; Baker, Ben|1600; Able, Ann|1600";
    let later = event("Winter Club", "2026-10-06", renumbered, "5>4#1 3=2#1 5>3#2");
    let before = linked("1>2#1 3=4#1");
    let proposal = before.tried(version("second", later.clone()));
    assert_eq!(proposal.summary, ["Club is updated, with 1 new game."]);
    assert!(!proposal.needs_consent);
    let [filed] = proposal.lists.book().events() else { panic!() };
    assert_eq!((&filed.id, &filed.event), (&before.book().events()[0].id, &later));
    assert_eq!(filed.corrections, []);
    assert_eq!(proposal.lists.rating("Able", "2026-10-31"), Some(1620));
    assert!(proposal.lists.tried(version("second", later)).summary.is_empty());
}

#[test]
fn the_result_of_a_game_that_was_awaited_is_no_correction() {
    let mut paired = club(PLAYERS, "1>2#1 3=4#1").to_draft();
    paired.games[1].result = GameResult::Pending;
    let before = book(rules("elo"), "").after(version("first", paired.validate().unwrap()));
    let proposal = before.tried(version("second", club(PLAYERS, "1>2#1 3=4#1")));
    assert_eq!(proposal.summary, ["Club is updated, with 1 new game."]);
    assert!(!proposal.needs_consent);
}

#[test]
fn a_changed_or_missing_result_is_shown_first_and_recorded() {
    let proposal = linked("1>2#1 3=4#1").tried(version("second", club(PLAYERS, "2>1#1 1=3#2")));
    let summary = "In Club, Ann Able v Ben Baker in round 1 was 1–0 and is 0–1; Cy Cole v Di Dunn in \
                   round 1 is removed. It also has 1 new game.";
    assert_eq!(proposal.summary, [summary]);
    // The record keeps the event's spelling, by which a name is found and withheld.
    let change = "Able, Ann v Baker, Ben in round 1 was 1–0 and is 0–1; Cole, Cy v Dunn, Di in \
                  round 1 is removed.";
    assert!(proposal.needs_consent);
    assert_eq!(proposal.lists.book().events()[0].corrections[0].change, change);
    assert_eq!(proposal.lists.rating("Able", "2026-10-31"), Some(1590));
}

#[test]
fn two_games_of_one_pair_are_told_apart_by_their_days() {
    let before = linked("1>2@2026-10-06 1=2@2026-10-13");
    let later = club(PLAYERS, "1=2@2026-10-06 1=2@2026-10-13 1>2@2026-10-20");
    let summary = "In Club, Ann Able v Ben Baker on 6 October 2026 was 1–0 and is ½–½. It also has \
                   1 new game.";
    assert_eq!(before.tried(version("second", later)).summary, [summary]);
}

#[test]
fn a_late_result_for_a_published_list_is_shown_first() {
    let frozen = linked("1>2#1").after(Edit::Freeze { pool: None, day: day("2026-10-31") });
    assert!(frozen.tried(version("second", club(PLAYERS, "1>2#1 3>4#1"))).needs_consent);
}

#[test]
fn a_renamed_player_keeps_their_line_on_a_published_list() {
    let frozen = linked("1>2#1 3=4#1").after(Edit::Freeze { pool: None, day: day("2026-10-31") });
    let renamed = club(&PLAYERS.replace("Able", "Abel"), "1>2#1 3=4#1");
    let proposal = frozen.tried(version("second", renamed));
    assert!(
        proposal.needs_consent && proposal.summary[0].contains("Abel, Ann instead of Able, Ann")
    );
    let lists = proposal.lists;
    let line =
        lists.published(&lists.book().pools()[0].frozen[0], lists.people.named("Abel").unwrap());
    assert_eq!(line.unwrap().rating, Some(1610));
}

#[test]
fn the_same_version_does_not_undo_the_books_own_change_unasked() {
    let lists = linked("1>2#1 3=4#1");
    let (event, edit) = (lists.book().events()[0].id.clone(), EventEdit::RemoveGame(1));
    let lists = lists.after(Edit::Event { event, edit, note: String::new() });
    assert!(lists.tried(version("first", club(PLAYERS, "1>2#1 3=4#1"))).needs_consent);
}

#[test]
fn an_event_that_came_as_a_file_is_linked_and_not_added_twice() {
    let lists = book(rules("elo"), "").with("Club", "2026-10-06", PLAYERS, "1>2#1 3=4#1");
    let lists = lists.after(version("first", club(PLAYERS, "1>2#1 3=4#1")));
    let [filed] = lists.book().events() else { panic!() };
    assert_eq!(filed.link.as_ref().unwrap().id, "club-1");
}

#[test]
fn a_file_that_replaces_it_keeps_the_link() {
    let file = Arrival::new("club.trf", club(PLAYERS, "2>1#1 3=4#1"));
    let replace = Edit::Add(vec![Arrival { resolution: Some(Resolution::Replace), ..file }]);
    let lists = linked("1>2#1 3=4#1").after(replace);
    assert_eq!(lists.book().events()[0].link.as_ref().unwrap().version, "first");
}

#[test]
fn a_new_game_that_another_event_has_is_rated_once() {
    let night = "1>3@2026-10-13 2>4@2026-10-13";
    let lists = linked("1>2@2026-10-06").with("Sent in", "2026-10-13", PLAYERS, night);
    let later = club(PLAYERS, &format!("1>2@2026-10-06 {night}"));
    let lists = lists.after(version("second", later.clone()));
    assert_eq!(lists.line("Able", "2026-10-31").change.games, 2);
    assert!(lists.tried(version("second", later)).summary.is_empty());
}

#[test]
fn only_its_new_games_can_be_rated_and_the_event_stay_whole() {
    let night = "1>3@2026-10-06 2>4@2026-10-06";
    let lists = book(rules("elo"), "").with("Sent in", "2026-10-06", PLAYERS, night);
    let whole = club(PLAYERS, &format!("{night} 1>2@2026-10-13"));
    let held = lists.tried(version("first", whole)).held.remove(0).arrival;
    let lists =
        lists.after(Edit::Add(vec![Arrival { resolution: Some(Resolution::NewGames), ..held }]));
    let filed = lists.book().events().iter().find(|filed| filed.link.is_some()).unwrap();
    assert_eq!((filed.event.games().len(), lists.line("Able", "2026-10-31").change.games), (3, 2));
}
