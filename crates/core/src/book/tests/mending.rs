//! Changes to an event that is in the book, and to the starting list.

use super::*;

const FOUR: &str = "Marlow, Ann; Quince, Ben; Tennant, Cal; Ashby, Dev";

fn league() -> Lists {
    let list = "Marlow, Ann|1600; Quince, Ben|1600; Tennant, Cal|1600; Idle, Ivy|1600|id=9";
    book(rules("elo"), list).with(
        "League",
        "",
        FOUR,
        "1>2@2026-09-16 1>3@2026-10-14 4>1@2026-10-21",
    )
}

fn change(edit: EventEdit) -> Edit {
    Edit::Event { event: "league".into(), edit, note: "why".into() }
}

fn dated(move_to: &str, first_day: &str) -> Edit {
    let (move_to, first_day) = (move_to.parse().ok(), first_day.parse().ok());
    change(EventEdit::Describe { name: None, section: None, move_to, first_day, last_day: None })
}

fn split(player: u32, games: &[usize], name: Option<&str>) -> Edit {
    let (player, name) = (StartNo(player), name.map(str::to_owned));
    Edit::SplitGames { player, event: "league".into(), games: games.to_vec(), name }
}

fn games_of(lists: &Lists, key: &str) -> Vec<usize> {
    lists.games_of(0, lists.people.named(key).unwrap())
}

#[test]
fn a_renamed_event_keeps_its_id_and_a_record_of_the_change() {
    let (name, section) = (Some("Wessex".to_owned()), Some("Division 1".to_owned()));
    let edit =
        EventEdit::Describe { name, section, move_to: None, first_day: None, last_day: None };
    let lists = league().after(change(edit.clone()));
    let filed = &lists.book.events[0];
    assert_eq!((&*filed.id, &*filed.title()), ("2026-09-16-league", "Wessex: Division 1"));
    let Correction { change: made, note, .. } = &filed.corrections[0];
    assert_eq!((&**made, &**note), ("the title was League and is Wessex: Division 1.", "why"));
    assert!(lists.refusal(change(edit)).contains("changes nothing"));
}

#[test]
fn a_moved_event_takes_its_games_along() {
    assert_eq!(league().after(dated("2025-09-16", "")).list_days(), ["2025-09-30", "2025-10-31"]);
    assert_eq!(league().after(dated("2026-09-30", "")).book.events[0].days().1, day("2026-11-04"));
    assert_eq!(league().after(dated("", "2026-09-01")).book.events[0].days().0, day("2026-09-01"));
    assert!(league().refusal(dated("", "2026-10-01")).contains("outside those dates"));
    assert!(league().refusal(dated("2027-09-16", "")).contains("after today"));
}

#[test]
fn a_game_is_added_marked_and_taken_out() {
    let add = |black, date: &str| {
        let (players, date) = ([Side::Person("Ivy".into()), black], date.parse().ok());
        change(EventEdit::AddGame { players, round: None, date, result: GameResult::FIRST_WINS })
    };
    let tennant = || Side::Person("Tennant".into());
    let proposal = league().tried(add(tennant(), "2026-09-23"));
    assert!(proposal.needs_consent);
    let lists = proposal.lists;
    assert_eq!((lists.people.all().len(), lists.rating("Ivy", "2026-09-30")), (5, Some(1610)));
    assert!(league().refusal(add(tennant(), "")).contains("which day"));
    assert!(league().refusal(add(Side::Person("Zed".into()), "2026-09-23")).contains("Nobody"));
    assert_eq!(
        league().after(add(Side::Newcomer("Zed".into()), "2026-09-23")).people.all().len(),
        6
    );

    let unrated = EventEdit::MarkGame { game: 3, date: Some(day("2026-09-23")), unrated: true };
    for edit in [unrated, EventEdit::RemoveGame(3)] {
        assert_eq!(lists.after(change(edit)).rating("Ivy", "2026-09-30"), Some(1600));
    }
    assert!(lists.refusal(change(EventEdit::RemoveGame(4))).contains("no such game"));
}

#[test]
fn an_estimate_follows_a_respelt_player_but_does_not_pass_to_somebody_else() {
    let rating = Some(Rating(1400));
    let lists = league().after(Edit::Estimate { person: "Ashby".into(), pool: None, rating });
    let estimate = |name: &str| {
        let edit = EventEdit::RenamePlayer { player: StartNo(4), name: name.into() };
        let lists = lists.after(change(edit));
        lists.people.estimate(lists.people.named(name).unwrap(), "standard")
    };
    assert_eq!(
        [estimate("Ashbey, Dev"), estimate("Rao, Dev"), estimate("Idle, Ivy")],
        [rating, rating, None]
    );
}

#[test]
fn a_players_old_name_is_not_published_with_the_corrections() {
    let rename = EventEdit::RenamePlayer { player: StartNo(4), name: "Rao, Dev".into() };
    let lists = league().after(change(EventEdit::RemoveGame(2))).after(change(rename));
    assert_eq!(lists.book.events[0].corrections[1].note, "It was Ashby, Dev. why");
    let (public, _) = lists.for_the_public("Wessex", &[]).unwrap();
    assert!(!format!("{:?}", public.book).contains("Ashby"));
}

#[test]
fn games_that_were_somebody_elses_go_to_a_new_person() {
    let lists = league().after(split(1, &[1, 2], None));
    assert_eq!(
        [games_of(&lists, "ann-marlow"), games_of(&lists, "ann-marlow--2")],
        [vec![0], vec![1, 2]]
    );
    assert_eq!(lists.rating("ann-marlow", "2026-10-31"), Some(1610));
    assert_eq!(
        (lists.people.rulings()[0].standing, lists.doubts()),
        (DecisionStatus::Applies, vec![])
    );
    let again = event("League", "", FOUR, "1>2@2026-09-16 1>3@2026-10-14 4>1@2026-10-21");
    assert_eq!(lists.after(arrivals([again])).book, lists.book);

    assert_eq!(games_of(&league().after(split(1, &[2], Some("Idle, Ivy"))), "Ivy"), [2]);
    assert_eq!(games_of(&league().after(split(1, &[2], Some("Quince, Ben"))), "Ben"), [0, 2]);
    assert!(league().refusal(split(2, &[1], None)).contains("Choose among"));
    assert!(league().refusal(split(4, &[2], None)).contains("all the games"));
    assert!(league().refusal(split(1, &[0], Some("Quince, Ben"))).contains("themselves"));
}

#[test]
fn two_players_of_one_event_who_were_joined_can_be_parted() {
    let joined = |list| {
        let players = "Marlow, Ann; Ann Marlow; Quince, Ben";
        book(rules("elo"), list).with("League", "", players, "1>3@2026-09-16 3>2@2026-09-23")
    };
    assert_eq!(games_of(&joined(""), "Marlow"), [0, 1]);
    let whole = Edit::Split { person: "Marlow".into(), event: "league".into() };
    for lists in [joined("").after(whole), joined("Marlow, Ann|1700").after(split(1, &[1], None))] {
        assert_eq!([games_of(&lists, "ann-marlow"), games_of(&lists, "ann-marlow--2")], [[0], [1]]);
        assert_eq!(lists.book.events[0].event.players().len(), 3);
    }
}

#[test]
fn a_starting_list_is_added_to_and_nobody_is_on_it_twice() {
    let add = |lines: &str| Edit::AddToStart {
        pool: None,
        players: lines.split(';').map(listed).collect(),
    };
    let proposal =
        league().tried(add("Dev Ashby|1800; Ann Marlow|1650; Idle, I|1600|id=9; Dev Ashby|1800"));
    assert_eq!(
        proposal.summary,
        ["The standard starting list gains 1 player: Dev Ashby. Already on it: Ann Marlow \
             (who stays on 1600); Idle, I; Dev Ashby."]
    );
    assert_eq!(proposal.lists.book.pools[0].starting_list.len(), 5);
    assert_eq!(proposal.lists.line("Ashby", "2026-10-31").change.old, Some(1800));
    assert!(league().refusal(add("Young, Yan|120")).contains("does not fit"));
}
