use super::*;

fn keys(lists: &Lists) -> Vec<&str> {
    lists.people.all().iter().map(|person| &*person.key).collect()
}

fn doubts(lists: &Lists) -> Vec<[&str; 2]> {
    lists.doubts().iter().map(|doubt| doubt.people.map(|at| &*lists.people.all()[at].key)).collect()
}

fn events_of(lists: &Lists, name: &str) -> usize {
    lists.people.all()[lists.people.named(name).unwrap()].appearances.len()
}

fn pair(a: &str, b: &str) -> [String; 2] {
    [a, b].map(str::to_owned)
}

#[test]
fn a_code_comes_before_a_name_unless_the_names_have_nothing_in_common() {
    let lists = book(rules("elo"), "Marlow, Ann|1700|id=007; Quince, Ben|1500|id=8").with(
        "Open",
        "2026-10-03",
        "Ann Tennant|id=007; Dev Ashby|id=8",
        "1>2",
    );
    assert_eq!(keys(&lists), ["ann-marlow", "ben-quince", "ashby-dev"]);
    assert_eq!(doubts(&lists), [["ben-quince", "ashby-dev"]]);
}

#[test]
fn one_name_is_one_person_across_order_case_and_accents_but_initials_are_only_offered() {
    let lists = book(rules("elo"), "Müller, Jörg|1700; Hussain, HA|1500; Hussain, NA|1400").with(
        "Open",
        "2026-10-03",
        "jorg MULLER; N.A. Hussain; J Muller; Chapman, P; Chapman, T",
        "1>2 3>4 5>2",
    );
    assert_eq!(
        keys(&lists),
        ["jorg-muller", "ha-hussain", "hussain-na", "j-muller", "chapman-p", "chapman-t"]
    );
    assert_eq!(doubts(&lists), [["jorg-muller", "j-muller"]]);
}

#[test]
fn same_and_different_are_remembered_for_later_events_and_can_be_undone() {
    let first = book(rules("elo"), "SMITH, Robert J|1700; Lee, Ann|1700").with(
        "League",
        "2026-10-03",
        "Bob Smith; Ann Lee",
        "1>2",
    );
    let later = |lists: Lists| lists.with("Cup", "2026-11-07", "Bob Smith; Ann Lee", "1=2");

    let merged = later(first.after(Edit::Same(pair("Bob Smith", "Robert"))));
    assert_eq!(
        (events_of(&merged, "Robert"), merged.rating("Robert", "2026-10-31")),
        (2, Some(1710))
    );
    assert_eq!(doubts(&merged.after(Edit::Forget(0))), [["j-robert-smith", "bob-smith"]]);

    let parted = later(first.after(Edit::Different(pair("Bob Smith", "Robert"))));
    assert_eq!((doubts(&parted).len(), events_of(&parted, "Robert")), (0, 0));
    let changed = parted.after(Edit::Same(pair("Bob Smith", "Robert")));
    assert_eq!(changed.people.rulings()[0].standing, DecisionStatus::Overruled);
    assert_eq!(events_of(&changed, "Robert"), 2);
}

#[test]
fn two_who_met_are_never_one_whenever_that_comes_to_light() {
    let met = |lists: &Lists| lists.with("Cup", "2026-11-07", "Alsop, K; Alsop, Ken", "1>2");
    let lists = book(rules("elo"), "Alsop, K|1500; Alsop, Ken|1600");
    assert_eq!(doubts(&met(&lists)).len(), 0);
    assert!(
        met(&lists).refusal(Edit::Same(pair("alsop-k", "alsop-ken"))).contains("each other in Cup")
    );
    let merged_first = met(&lists.after(Edit::Same(pair("alsop-k", "alsop-ken"))));
    assert_eq!(merged_first.people.rulings()[0].standing, DecisionStatus::Met);
    assert_eq!(keys(&merged_first).len(), 2);
}

#[test]
fn namesakes_are_told_apart_by_club_or_else_asked_about() {
    let lists =
        book(rules("elo"), "Alsop, K|1500|club=Yeovil; Alsop, K|1900|club=Wells; Lee, Ann|1700")
            .with("Cup", "2026-10-03", "K Alsop|club=Wells; Ann Lee", "1>2")
            .with("Plate", "2026-11-07", "K Alsop; Ann Lee", "1>2");
    assert_eq!(
        ["alsop-k", "alsop-k--2", "alsop-k--3"].map(|key| events_of(&lists, key)),
        [0, 1, 1]
    );
    assert!(doubts(&lists).contains(&["alsop-k", "alsop-k--3"]));
    let not_the_first = lists.after(Edit::Different(pair("alsop-k", "alsop-k--3")));
    assert!(doubts(&not_the_first).contains(&["alsop-k--2", "alsop-k--3"]));
}

#[test]
fn a_namesake_who_turns_up_later_does_not_unsettle_the_past() {
    let lists = book(rules("elo"), "")
        .with("A", "2026-09-05", "John Smith; Ann Lee", "1>2")
        .with("B", "2026-10-03", "John Smith; Ann Lee", "1=2")
        .with("C", "2026-11-07", "John Smith; John Smith", "1>2");
    assert_eq!(
        ["john-smith", "john-smith--2", "john-smith--3"].map(|key| events_of(&lists, key)),
        [2, 1, 1]
    );
}

#[test]
fn a_father_and_a_son_are_not_merged() {
    let lists = book(rules("elo"), "Lee, Tom|1900|born=1975-01-01").with(
        "Juniors",
        "2026-10-03",
        "Tom Lee|born=2014-05-01; Ann Marlow",
        "1>2",
    );
    assert_eq!(events_of(&lists, "lee-tom"), 0);
}

#[test]
fn one_appearance_can_be_given_to_somebody_else_and_the_rest_stay_together() {
    let mut lists = book(rules("elo"), "");
    for (name, date) in [("A", "2026-09-05"), ("B", "2026-10-03"), ("C", "2026-11-07")] {
        lists = lists.with(name, date, "John Smith; Ann Lee", "1>2");
    }
    let estimate =
        Edit::Estimate { person: "john-smith".into(), pool: None, rating: Some(Rating(2000)) };
    let split = lists
        .after(estimate)
        .after(Edit::Split { person: "john-smith".into(), event: "2026-09-05-a".into() });
    assert_eq!(["john-smith", "john-smith--2"].map(|key| events_of(&split, key)), [1, 2]);
    assert_eq!(split.line("john-smith--2", "2026-10-31").change.old, Some(2000));
    assert_eq!(doubts(&split).len(), 0);
    assert_eq!(events_of(&split.after(Edit::Forget(0)), "john-smith"), 3);
}

#[test]
fn a_countys_code_and_a_fide_number_may_be_one_person_but_two_county_codes_are_two() {
    let lists = book(rules("elo"), "Lee, Ann|1700|id=W012; Ng, Bo|1500|id=W013").with(
        "Open",
        "2026-10-03",
        "Lee, Ann|id=4100123; Ng, Bo|id=W999",
        "1>2",
    );
    assert_eq!(doubts(&lists), [["ann-lee", "ann-lee--2"]]);
}

#[test]
fn what_was_said_of_a_person_outlasts_the_event_that_they_were_known_by() {
    let details = PersonDetails { club: Some("Wells".into()), ..PersonDetails::default() };
    let lists = book(rules("elo"), "")
        .with("A", "2026-09-05", "Smith, John; Ann Lee", "1>2")
        .with("B", "2026-10-03", "John Smith; Ann Lee", "1=2")
        .after(Edit::Describe { person: "john-smith".into(), details, clear: Vec::new() })
        .after(Edit::Remove("2026-09-05-a".into()));
    assert_eq!(lists.people.all()[0].club.as_deref(), Some("Wells"));
}

#[test]
fn a_miscopied_code_neither_joins_unlike_names_nor_parts_one() {
    let lists = book(rules("elo"), "Smith, Bob|1800|id=101; Marlow, Ann|2000|id=104").with(
        "Cup",
        "2026-10-03",
        "Ann Marlow|id=101; Jane Smith|id=0101",
        "1>2",
    );
    assert_eq!(keys(&lists), ["bob-smith", "ann-marlow", "jane-smith"]);
    assert_eq!([events_of(&lists, "Bob"), events_of(&lists, "Marlow")], [0, 1]);
}

#[test]
fn a_re_entry_under_one_number_is_one_person() {
    let players = "Milo Kestrel|id=31; Milo Kestrel|id=31; Una Thorne; Rex Dunmore";
    let lists = book(rules("elo"), "").with("Open", "2026-10-03", players, "1>3#1 2>4#1");
    assert_eq!(lists.line("Kestrel", "2026-10-31").change.games, 2);
}

#[test]
fn namesakes_in_two_divisions_of_a_league_are_told_apart_by_club() {
    let division = |section: &str, first_day, club| {
        let mut draft = draft("League", &format!("Dai Jones|club={club}; Ann Lee"), "1>2");
        (draft.details.section, draft.details.first_day) =
            (Some(section.into()), Some(day(first_day)));
        draft.validate().unwrap()
    };
    let people = |second| {
        let events = [division("One", "2025-09-05", "Bath"), division("Two", second, "Wells")];
        let lists = book(rules("elo"), "").after(arrivals(events));
        Vec::from_iter(lists.people.all().iter().map(|person| person.label().to_owned()))
    };
    assert_eq!(people("2025-09-12"), ["Dai Jones (Bath)", "Ann Lee", "Dai Jones (Wells)"]);
    // A season later he may have moved.
    assert_eq!(people("2026-09-12"), ["Dai Jones", "Ann Lee"]);
}

#[test]
fn two_listed_names_of_the_same_words_each_keep_their_own_games() {
    let lists = book(rules("elo"), "Li Wei|1500; Wei Li|1900").with(
        "Cup",
        "2026-10-03",
        "Wei Li; Ann Lee",
        "1>2",
    );
    assert_eq!(["li-wei", "li-wei--2"].map(|key| events_of(&lists, key)), [0, 1]);
}

#[test]
fn a_book_of_an_earlier_format_says_whom_it_now_joins_or_parts_until_that_is_settled() {
    let stored = book(rules("elo"), "Marlow, Ann|2000|id=0102; Kim, Min Ji|1500; Lee, Tom|1500")
        .with("Cup", "2026-10-03", "Ann Marlow|id=102; Kim, Ji Min; Tom Lee", "1>2 3>1");
    let lists = Lists::new(stored.book.clone().from_format_2()).unwrap();
    let said = |lists: &Lists| {
        Vec::from_iter(
            lists.rematched().into_iter().map(|it| (it.names, it.people[0] == it.people[1])),
        )
    };
    let (joined, parted) =
        (pair("Marlow, Ann (0102)", "Ann Marlow (102)"), pair("Kim, Min Ji", "Kim, Ji Min"));
    assert_eq!(said(&lists), [(joined.clone(), true), (parted.clone(), false)]);
    assert_eq!(said(&lists.after(Edit::Same(parted))), [(joined, true)]);
    assert_eq!(said(&lists.after(Edit::Freeze { pool: None, day: day("2026-10-31") })), []);
}

#[test]
fn a_decision_that_parted_two_spellings_of_a_code_holds_for_later_events() {
    let mut lists = book(rules("elo"), "Lee, Tom|1500|id=0102");
    for (name, date) in [("A", "2026-09-05"), ("B", "2026-10-03")] {
        lists = lists.with(name, date, "Lee, Tom|id=102; Ann Marlow", "1>2");
    }
    let mention = |id: &str| stored::Mention {
        name: "Lee, Tom".into(),
        id: Some(id.into()),
        within: None,
        no: None,
    };
    let decisions =
        vec![stored::Decision::Different([vec![mention("0102")], vec![mention("102")]])];
    let lists = Lists::new(Book { decisions, ..lists.book.clone() }.from_format_2()).unwrap();
    assert_eq!(["lee-tom", "lee-tom--2"].map(|key| events_of(&lists, key)), [0, 2]);
    assert_eq!(lists.rematched(), []);
}
