//! Changes to rules, starting lists and details: what they touch, and which are shown first.

use super::*;

fn two_seasons() -> Lists {
    let later = Rules { from: Some(day("2026-07-01")), ..rules("elo:k=40") };
    book(rules("elo:k=20:cap=400"), "A|1500|born=2012-03-01|club=Yeovil; B|1500; Idle|1700")
        .with("First", "2025-10-04", "A|born=2012-03-01; B", "1>2")
        .with("Second", "2026-10-03", "A; B", "1>2")
        .after(Edit::Rules { pool: None, rules: later })
}

fn systems(lists: &Lists) -> Vec<&str> {
    lists.book().pools()[0].rules.iter().map(|rules| rules.system.as_str()).collect()
}

#[test]
fn a_change_from_the_start_alters_only_what_was_changed() {
    let amend = |after| Edit::Amend { pool: None, before: rules("elo:k=40"), after };
    let harmless =
        two_seasons().tried(amend(Rules { min_games: 3, ..rules("elo:k=40:floor=100") }));
    assert_eq!(systems(&harmless.lists), ["elo:k=20:cap=400:floor=100", "elo:k=40:floor=100"]);
    assert!(harmless.lists.book().pools()[0].rules.iter().all(|rules| rules.min_games == 3));
    assert!(harmless.moves.is_empty() && !harmless.needs_consent);

    let moving = two_seasons().tried(amend(rules("elo:k=32")));
    assert_eq!(systems(&moving.lists), ["elo:cap=400:k=32", "elo:k=32"]);
    assert!(moving.needs_consent);
}

#[test]
fn rules_that_move_a_rating_or_drop_somebody_say_so_and_from_the_start_need_consent() {
    let lists = two_seasons();
    let lapse = Rules { from: Some(day("2026-07-01")), lapse: Some(6), ..rules("elo:k=40") };
    let edits = [
        Edit::Rules { pool: None, rules: lapse },
        Edit::Rules { pool: None, rules: rules("elo:k=10") },
        Edit::DropRules { pool: None, from: day("2026-07-01") },
    ];
    let tried = edits.map(|edit| lists.tried(edit));
    assert!(tried.iter().all(|proposal| proposal.recalculates));
    assert_eq!(tried.map(|proposal| proposal.needs_consent), [false, true, false]);
}

#[test]
fn a_second_starting_list_is_shown_first_with_those_whom_it_lacks() {
    let start = Edit::Start { pool: None, players: vec![listed("A|1500")], day: None };
    assert!(!book(rules("elo"), "").tried(start.clone()).needs_consent);
    let second = two_seasons().tried(start);
    assert!(second.needs_consent && second.summary[0].ends_with("only on the old list: B; Idle."));
}

#[test]
fn a_cleared_detail_is_gone_whoever_gave_it() {
    let describe = |details, clear| Edit::Describe { person: "A".into(), details, clear };
    let typed = PersonDetails { born: Some(Birth::Year(2011)), ..PersonDetails::default() };
    let lists = two_seasons().after(describe(typed, Vec::new()));
    assert_eq!(lists.event_in_full(0).unwrap().players()[0].born, Some(Birth::Year(2011)));

    let lists = lists.after(describe(PersonDetails::default(), vec![Fact::Born, Fact::Club]));
    assert_eq!((lists.people.all()[0].born, &lists.people.all()[0].club), (None, &None));
    assert!(!format!("{:?}", lists.book()).contains("2012"));
}
