use super::*;

const FOUR: &str = "Marlow, Ann; Quince, Ben; Tennant, Cal; Ashby, Dev";
const GAMES: &str = "1>2#1 3>4#1 1=3#2 2>4#2";

fn open() -> Lists {
    let list = "Marlow, Ann|1605; Quince, Ben|1590; Tennant, Cal|1500; Ashby, Dev|1400";
    book(rules("elo"), list).with("Open", "2026-10-03", FOUR, GAMES)
}

fn resolved(event: &Event, resolution: Resolution) -> Edit {
    Edit::Add(vec![Arrival {
        resolution: Some(resolution),
        ..Arrival::new("again.csv", event.clone())
    }])
}

fn games(lists: &Lists) -> usize {
    lists.book.events.iter().map(|filed| filed.event.games().len()).sum()
}

#[test]
fn the_same_event_counts_once_under_any_name_and_numbering() {
    let again = event(
        "open_final",
        "2026-10-03",
        "Dev Ashby; Cal Tennant; Ben Quince; Ann Marlow",
        "4>3 2>1 2=4 3>1",
    );
    let proposal = open().tried(arrivals([again]));
    assert_eq!((proposal.lists.book, proposal.held), (open().book, Vec::new()));
    assert!(proposal.summary[0].contains("already"));
}

#[test]
fn a_corrected_version_is_held_back_until_it_is_said_to_replace_the_first() {
    let corrected = event("Open", "2026-10-03", FOUR, "2>1#1 3>4#1 1=3#2 2>4#2");
    let held = open().tried(arrivals([corrected.clone()]));
    assert_eq!((games(&held.lists), held.held[0].hold), (4, Hold::Overlap));
    assert!(held.held[0].cause.contains("Marlow, Ann v Quince, Ben in round 1 was 1–0 and is 0–1"));

    let replaced = open().tried(resolved(&corrected, Resolution::Replace));
    assert!(replaced.needs_consent);
    assert_eq!((games(&replaced.lists), replaced.lists.book.events[0].corrections.len()), (4, 1));
    assert_eq!(games(&open().after(resolved(&corrected, Resolution::Separate))), 8);
}

#[test]
fn a_version_with_initials_or_a_wrong_year_is_noticed() {
    let initials = event("Autumn", "2026-10-03", "A Marlow; B Quince; C Tennant; D Ashby", GAMES);
    assert_eq!(open().tried(arrivals([initials])).held.len(), 1);

    let long = "1>2 3>4 1=3 2>4 1>4 2=3 2>1 4>3";
    let lists = book(rules("elo"), "").with("Ladder", "2026-10-03", FOUR, long);
    assert_eq!(lists.tried(arrivals([event("Ladder", "2025-10-03", FOUR, long)])).held.len(), 1);
    let next_week = event("Ladder", "2026-10-10", FOUR, "2>1 3=4 1>3 2>4 4>1 2=3 2>1 3>4");
    assert_eq!(games(&lists.after(arrivals([next_week]))), 16);
}

#[test]
fn league_files_that_overlap_give_each_game_once() {
    let lists = book(rules("elo"), "").with(
        "League",
        "",
        FOUR,
        "1>2@2026-09-01 3>4@2026-09-08 1>3@2026-10-06",
    );
    let later = event("League", "", FOUR, "1>3@2026-10-06 1>2@2026-11-03 2>4@2026-11-10");
    assert_eq!(lists.tried(arrivals([later.clone()])).held.len(), 1);
    assert_eq!(games(&lists.after(resolved(&later, Resolution::NewGames))), 5);
    assert_eq!(games(&lists.with("League", "", FOUR, "1>2@2026-11-03")), 4);
}

#[test]
fn an_event_without_a_date_waits_for_one() {
    let mut held = open().tried(arrivals([event("Cup", "", FOUR, "4>1")])).held.remove(0);
    assert_eq!(held.hold, Hold::Undated);
    held.arrival.day = Some(day("2026-11-07"));
    assert_eq!(open().after(Edit::Add(vec![held.arrival])).book.events[1].id, "2026-11-07-cup");
}

#[test]
fn a_correction_shows_who_crosses_a_limit_and_leaves_the_published_list_alone() {
    let published = open()
        .after(Edit::Limits(vec![Rating(1600)]))
        .after(Edit::Freeze { pool: None, day: day("2026-12-31") })
        .with("Spring", "2027-02-06", FOUR, "1=4");
    let (event, note) = ("open".to_owned(), "entered backwards".to_owned());
    let proposal =
        published.tried(Edit::Correct { event, game: 0, result: GameResult::SECOND_WINS, note });

    assert!(proposal.needs_consent);
    let [january, latest] = &proposal.moves[..] else { panic!("{:?}", proposal.moves) };
    assert_eq!((january.published, latest.published, latest.moves.len()), (true, false, 2));
    let moves: Vec<_> = january
        .moves
        .iter()
        .map(|moved| (&*moved.name, moved.before, moved.after, moved.crossed.len()))
        .collect();
    assert_eq!(
        moves,
        [("Marlow, Ann", Some(1612), Some(1592), 1), ("Quince, Ben", Some(1585), Some(1605), 1)]
    );
    assert_eq!(proposal.lists.book.pools[0].frozen, published.book.pools[0].frozen);
    assert!(
        proposal
            .lists
            .refusal(Edit::Freeze { pool: None, day: day("2026-12-31") })
            .contains("stays as it was")
    );
}

#[test]
fn a_late_event_that_revises_a_published_list_needs_consent_and_a_new_one_does_not() {
    let published = open().after(Edit::Freeze { pool: None, day: day("2026-12-31") });
    let needs = |date| published.tried(arrivals([event("Cup", date, FOUR, "4>1")])).needs_consent;
    assert_eq!([needs("2026-12-05"), needs("2027-01-09")], [true, false]);
}

#[test]
fn a_starting_list_on_the_wrong_scale_or_with_a_code_twice_is_refused() {
    let start = |list: &str| Edit::Start {
        pool: None,
        players: list.split(';').map(listed).collect(),
        day: None,
    };
    assert!(open().refusal(start("A|150; B|120")).contains("does not fit Elo ratings"));
    assert!(open().refusal(start("A|1500|id=1; B|1200|id=1")).contains("1 for both A and B"));
}
