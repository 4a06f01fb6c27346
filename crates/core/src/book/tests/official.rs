//! Official lists, and live ratings.

use super::*;
use crate::event::Issuer;

const POOL: PoolNo = PoolNo(0);
const THREE: &str = "Ann Marlow;Ben Quince;Cal Tennant";

fn month(text: &str) -> Month {
    text.parse().unwrap()
}

fn official(of: &str, lines: &str, follows: Option<bool>) -> Edit {
    let players = lines.split(';').map(listed).collect();
    let list = IncomingList {
        month: month(of),
        source: "list.csv".to_owned(),
        issuer: None,
        players,
        follows,
    };
    Edit::TakeOfficial { pool: None, list }
}

/// Ann beats Ben in September, and Cal in October. All begin on 1600, and K is 20.
fn two_months(rules: Rules) -> Lists {
    book(rules, "Ann Marlow|1600|games=30;Ben Quince|1600|games=30;Cal Tennant|1600|games=30")
        .with("September", "2026-09-10", THREE, "1>2")
        .with("October", "2026-10-10", THREE, "1>3")
}

fn elo() -> Lists {
    two_months(rules("elo:k=20"))
}

fn freeze(to: &str) -> Edit {
    Edit::Freeze { pool: None, day: day(to) }
}

fn clues(lists: &Lists, name: &str) -> String {
    let found = lists.compare_official(POOL, None).unwrap().found;
    found.differences.iter().find(|it| it.name == name).unwrap().clues.join("; ")
}

#[test]
fn a_month_is_read_as_people_write_it() {
    for text in ["2026-10", "October 2026", "oct 2026", "10/2026"] {
        assert_eq!(month(text).first_day(), day("2026-10-01"));
    }
    for text in ["2026-13", "October", "10/26", "ju 2026", ""] {
        assert!(text.parse::<Month>().is_err(), "{text}");
    }
}

#[test]
fn a_list_to_compare_moves_nobody_and_adds_nobody() {
    let proposal =
        elo().tried(official("2026-10", "Marlow, Ann|1700|born=2012-03-04;Zed Young|1500", None));
    assert!(proposal.moves.is_empty() && !proposal.needs_consent);
    assert_eq!(proposal.lists.people.all(), elo().people.all());
    let kept = format!("{:?}", proposal.lists.book);
    assert!(!kept.contains("Young") && !kept.contains("2012"), "{kept}");
    let Comparison { found, absent, .. } = proposal.lists.compare_official(POOL, None).unwrap();
    assert_eq!((found.differences[0].gap(), absent.len()), (Some(-90), 2));
}

#[test]
fn going_on_from_a_list_leaves_the_past_and_shows_the_step() {
    let before = elo().after(freeze("2026-09-30"));
    let proposal =
        before.tried(official("2026-10", "Ann Marlow|1800;Cal Tennant|1800", Some(true)));
    assert!(proposal.needs_consent && proposal.moves.iter().all(|list| !list.published));
    let lists = proposal.lists;
    assert_eq!(
        lists.list(POOL, day("2026-09-30")).lines,
        before.list(POOL, day("2026-09-30")).lines
    );
    assert_eq!(lists.rating("Ann", "2026-10-31"), Some(1810));
    assert_eq!(lists.rating("Ben", "2026-10-31"), Some(1590));
    let step = OfficialStep { month: month("2026-10"), own: Some(1610), official: Some(1800) };
    assert_eq!(lists.official_steps_to(POOL, 0, day("2026-10-31")), [step]);
    assert_eq!(lists.official_steps_to(POOL, 0, day("2026-11-30")), []);

    let again = lists.after(official("2026-10", "Ann Marlow|1600", None));
    assert_eq!(
        (again.stored(POOL).official.len(), again.rating("Ann", "2026-10-31")),
        (1, Some(1610))
    );
    assert_eq!(
        again.after(Edit::RemoveOfficial { pool: None, month: month("2026-10") }).book,
        before.book
    );
}

#[test]
fn by_default_only_the_federation_s_own_system_goes_on_from_its_list() {
    let (ecf, october) = (two_months(rules("ecf")), month("2026-10"));
    assert!(ecf.usually_follows(POOL, october, Some(Issuer::Ecf)));
    assert!(!ecf.usually_follows(POOL, october, Some(Issuer::Fide)));
    assert!(!elo().usually_follows(POOL, october, Some(Issuer::Ecf)));
    let compared = ecf.after(official("2026-10", "Ann Marlow|1700", Some(false)));
    assert!(!compared.usually_follows(POOL, month("2026-11"), None));
}

#[test]
fn within_a_long_period_no_game_counts_twice() {
    let season = two_months(Rules { period: PeriodLength::Season, ..rules("elo:k=20") });
    let compared =
        season.after(official("2026-10", "Ann Marlow|1610;Ben Quince|1590", Some(false)));
    assert_eq!(compared.list_days(), ["2027-06-30"]);
    assert_eq!(compared.compare_official(POOL, None).unwrap().found.agreed, 2);
    let followed = season.after(official("2026-10", "Ann Marlow|1600", Some(true)));
    assert_eq!(followed.list_days(), ["2026-09-30", "2027-06-30"]);
    assert_eq!(followed.rating("Ann", "2027-06-30"), Some(1610));
}

#[test]
fn a_list_that_cannot_be_right_is_refused() {
    assert!(elo().refusal(official("2027-05", "Ann Marlow|1600", None)).contains("still to come"));
    assert!(elo().refusal(official("2026-10", "Zed Young|1600", None)).contains("Nobody"));
    assert!(elo().refusal(official("2026-10", "Ann Marlow|150", None)).contains("does not fit"));
}

#[test]
fn a_sheet_s_count_of_games_never_makes_a_rating_provisional() {
    let lists = elo().after(official("2026-10", "Ann Marlow|1650|games=1", Some(true)));
    assert_eq!(lists.line("Ann", "2026-10-31").status, RatingStatus::Established);
}

#[test]
fn each_clue_rests_on_evidence() {
    let lines = "Ann Marlow|1640|games=34|k=40;Ben Quince|1591|games=31;Cal Tennant|1600";
    let lists = elo().after(official("2026-10", lines, None));
    assert_eq!(
        clues(&lists, "Ann Marlow"),
        "the official count of games has risen by 4, which is 3 more than this list has; \
         the official K is 40, and this list used 20"
    );
    assert!(
        clues(&lists, "Ben Quince").ends_with("a difference of one point may be due to rounding")
    );
    let lists = lists.after(official("2026-11", "Ben Quince|1591", None));
    assert_eq!(
        clues(&lists, "Ben Quince"),
        "the difference was the same on the official list of October 2026"
    );

    let late =
        (elo().after(freeze("2026-09-30")).after(official("2026-10", "Cal Tennant|1600", None)))
            .with("Late", "2026-09-20", THREE, "3>2");
    assert!(
        clues(&late, "Cal Tennant").starts_with("the two lists agreed when this one was frozen")
    );
}

#[test]
fn a_line_follows_its_person_through_a_new_name_and_a_decision() {
    let lists = elo().with("Friendly", "2026-09-12", "Dee Usher|1500;Ann Marlow", "1=2");
    let lists = lists.after(official("2026-10", "Usher, Dee|1444", Some(true)));
    let edit = EventEdit::RenamePlayer { player: StartNo(1), name: "Dee Ussher".to_owned() };
    let lists =
        lists.after(Edit::Event { event: "Friendly".to_owned(), edit, note: String::new() });
    assert_eq!(lists.rating("Ussher", "2026-10-31"), Some(1444));

    let lists = lists.with("Club", "2026-08-01", "Dee Voss|1500;Ben Quince", "1=2");
    let lists = lists.after(Edit::Same(["Voss", "Ussher"].map(String::from)));
    let person = lists.people.named("Voss").unwrap();
    assert_eq!(lists.rating("Voss", "2026-10-31"), Some(1444));
    let (public, _) = lists.for_the_public("Wessex", &["Dee Voss".to_owned()]).unwrap();
    assert_eq!(public.live_rating(POOL, person, day(TODAY)).published, Some(1444));
    assert_eq!(public.stored(POOL).official[0].source, "");
}

#[test]
fn a_live_rating_goes_from_the_published_figure_to_today() {
    let live = |lists: &Lists| {
        let live = lists.live_rating(POOL, 0, day("2026-10-15"));
        (live.list, live.published, live.revised, live.games(), live.now())
    };
    assert_eq!(live(&elo()), (PublishedList::Starting, Some(1600), Some(1600), 2, Some(1620)));
    let frozen = elo().after(freeze("2026-09-30"));
    let september = PublishedList::Frozen(day("2026-09-30"));
    assert_eq!(live(&frozen), (september, Some(1610), Some(1610), 1, Some(1620)));
    assert!(!frozen.live_rating(POOL, 1, day("2026-10-15")).has_moved_on());

    let (event, note) = ("September".to_owned(), String::new());
    let corrected = frozen.after(Edit::Correct { event, game: 0, result: GameResult::DRAW, note });
    assert_eq!(live(&corrected), (september, Some(1610), Some(1600), 1, Some(1610)));
    let followed = frozen.after(official("2026-10", "Ann Marlow|1600", Some(true)));
    assert_eq!(
        live(&followed),
        (PublishedList::Official(month("2026-10")), Some(1600), Some(1600), 1, Some(1610))
    );
}
