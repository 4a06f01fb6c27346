use super::*;
use crate::{
    event::{ByeKind, Draft, GameResult, Kind, Patch, Placing, Player, Points, Round, StartNo},
    running::Change,
    standings::{
        Separator,
        tests::{SEVEN, swiss},
    },
    tiebreak::Edition,
};

/// The calculation has 2 ahead of 3, and 7 ahead of 6.
const PLACES: [u32; 7] = [1, 3, 2, 4, 5, 6, 7];

fn column(heading: &str, values: &str) -> PrintedColumn {
    PrintedColumn {
        heading: heading.to_owned(),
        is_declared: heading.starts_with("TB"),
        values: values.split(' ').map(|value| value.parse().ok()).collect(),
        legend: None,
    }
}

fn adopted(places: [u32; 7], columns: &[PrintedColumn]) -> Event {
    adopt_printed(swiss(SEVEN), places.map(Some).to_vec(), false, columns).0
}

fn ranks(standings: &Standings<'_>) -> Vec<u32> {
    (0..standings.places().len()).map(|player| standings.place(player).rank).collect()
}

fn after(change: Change, event: &Event) -> Event {
    change.apply(event).unwrap().event
}

#[test]
fn published_places_stand_and_the_calculation_is_kept_beside_them() {
    let event = adopted(PLACES, &[]);
    let standings = Standings::of(&event);
    assert_eq!(ranks(&standings), PLACES);
    assert_eq!([1, 2].map(|player| standings.calculated_rank(player)), [2, 3]);
    assert_eq!(standings.separator(1, 2), Some(Separator::Published));
    assert_eq!(standings.separator(0, 2), Some(Separator::Score));
}

#[test]
fn a_shared_place_that_the_calculation_would_part_is_no_move() {
    let event = adopted([1, 2, 2, 4, 5, 6, 7], &[]);
    let differences = Standings::of(&event).differences();
    let moves = Vec::from_iter(differences.iter().map(|it| (it.player, it.rank, it.is_a_move)));
    assert_eq!(moves, [(2, 3, false), (5, 7, true), (6, 6, true)]);
}

#[test]
fn a_ruling_outranks_the_published_places() {
    let event = after(Change::Place(Placing::new(StartNo(4), 1, "Appeal")), &adopted(PLACES, &[]));
    assert_eq!(ranks(&Standings::of(&event)), [2, 4, 3, 1, 5, 6, 7]);
}

#[test]
fn another_ranking_or_an_earlier_round_is_calculated() {
    let event = adopted(PLACES, &[]);
    let stands = |options: Options| Standings::new(&event, &options).unwrap().published().is_some();
    let own = Options::default;
    assert!(stands(Options { after: Round::new(5), kind: Some(Kind::Swiss), ..own() }));
    assert!(!stands(Options { after: Round::new(4), ..own() }));
    assert!(!stands(Options { tiebreaks: "BH".parse().ok(), ..own() }));
    assert!(!stands(Options { edition: Some(Edition::Of2024), ..own() }));
    assert!(!stands(Options { kind: Some(Kind::RoundRobin), ..own() }));
    assert!(event.after_round(Round::new(4).unwrap()).published().is_none());
}

#[test]
fn a_change_to_a_result_the_players_or_the_ranking_ends_them_and_undo_brings_them_back() {
    let event = adopted(PLACES, &[]);
    let mut three_for_a_win = event.rules().clone();
    three_for_a_win.scoring.win = Points::ONE * 3;
    for change in [
        Change::Result { game: 0, result: GameResult::DRAW },
        Change::Drop(0),
        Change::Bye {
            player: StartNo(6),
            round: Round::new(4).unwrap(),
            kind: Some(ByeKind::Half),
        },
        Change::Adjust { player: StartNo(1), round: None, points: Points::HALF },
        Change::Enter(vec![Player::new(StartNo(0), "Late")]),
        Change::Split { player: StartNo(1), games: vec![0], name: None },
        Change::Tiebreaks("SB".parse().ok()),
        Change::Edition(Some(Edition::Of2024)),
        Change::CountAs(Kind::RoundRobin),
        Change::Terms(Box::new((event.details().clone(), three_for_a_win))),
        Change::UsePublished(false),
    ] {
        let changed = after(change.clone(), &event);
        assert!(Standings::of(&changed).published().is_none(), "{change:?}");
        let undone = Patch::between(&changed, &event).apply(&changed).unwrap();
        assert_eq!(ranks(&Standings::of(&undone)), PLACES, "{change:?}");
    }
}

#[test]
fn they_follow_the_players_through_new_numbers_and_a_merge() {
    let base = adopted(PLACES, &[]);
    let ours = after(Change::Renumber { player: StartNo(3), to: StartNo(7) }, &base);
    assert_eq!(ranks(&Standings::of(&ours)), [1, 3, 4, 5, 6, 7, 2]);

    let renamed = Player { name: "Renamed".to_owned(), ..base.players()[0].clone() };
    let merged = Event::merge(&base, &ours, &after(Change::Amend(renamed), &base)).unwrap();
    assert_eq!(ranks(&Standings::of(&merged)), [1, 3, 4, 5, 6, 7, 2]);
    let corrected = after(Change::Result { game: 0, result: GameResult::DRAW }, &base);
    assert!(Event::merge(&base, &ours, &corrected).unwrap().published().is_none());
}

#[test]
fn somebody_who_is_not_ranked_comes_last() {
    let places = vec![Some(1), None, Some(2), Some(3), Some(4), Some(5), Some(5)];
    let event = adopt_printed(swiss(SEVEN), places, false, &[]).0;
    assert_eq!(ranks(&Standings::of(&event)), [1, 7, 2, 3, 4, 5, 5]);
}

/// The values are those that FIDE's checker gives for this event.
#[test]
fn columns_without_names_are_known_by_their_values() {
    let columns = [
        column("TB1", "4.5 3.5 3.5 2.5 1.5 1 1"),
        column("TB2", "11 12.5 8 12 12 9 11.5"),
        column("TB3", "10.2 9.8 6.2 4.2 2.8 1 1"),
        column("TB4", "9 8 7 7 3 2 5"),
    ];
    let event = adopted([1, 2, 3, 4, 5, 7, 6], &columns);
    assert_eq!(
        (event.rules().tiebreaks.as_deref(), event.rules().edition),
        (Some("BH/C1 SB"), None)
    );
    let standings = Standings::of(&event);
    let differing = Vec::from_iter(standings.printed_columns().iter().map(|it| it.differing));
    assert_eq!(differing, [Some(0), Some(0), None]);
    assert_eq!(standings.separator(1, 2), Some(Separator::Tiebreak(0)));
}

#[test]
fn the_edition_is_the_one_that_gives_the_printed_values() {
    let event = swiss(SEVEN);
    let old = Standings::of(&event).under("BH".parse().unwrap(), Edition::Before2023);
    let values = Vec::from_iter((0..7).map(|player| old.value(player, 0).unwrap().to_string()));
    let event = adopted([1, 2, 3, 4, 5, 7, 6], &[column("TB1", &values.join(" "))]);
    let rules = event.rules();
    assert_eq!(
        (rules.tiebreaks.as_deref(), rules.edition),
        (Some("BH"), Some(Edition::Before2023))
    );
}

#[test]
fn a_named_column_keeps_its_name_and_its_wrong_values_are_counted() {
    let event = adopted(PLACES, &[column("Buchholz", "12 11 11.5 13 13 13 12.5")]);
    let standings = Standings::of(&event);
    assert_eq!(standings.list().to_string(), "BH");
    assert_eq!(standings.printed_columns()[0].differing, Some(2));
    assert_eq!(standings.separator(2, 1), Some(Separator::Published));
    assert_eq!(standings.printed_separator(2, 1), Some(0));
}

#[test]
fn columns_apply_in_the_order_that_the_places_show() {
    let columns =
        [column("BH", "12 15 11.5 13 13 10 12.5"), column("PS", "13.5 10.5 11 8.5 3.5 4 4")];
    assert_eq!(
        adopted([1, 3, 2, 4, 5, 7, 6], &columns).rules().tiebreaks.as_deref(),
        Some("PS BH")
    );
}

#[test]
fn a_performance_is_a_tiebreak_only_if_the_places_go_by_it() {
    let list = |places| {
        let performance = column("Perf", "2244 2196 2191 1877 1805 1273 1278");
        adopted(places, &[performance]).rules().tiebreaks.clone()
    };
    assert_eq!(list([1, 2, 3, 4, 5, 7, 6]).as_deref(), Some("TPR"));
    assert_eq!([list([1, 2, 2, 4, 5, 6, 6]), list(PLACES)], [None, None]);
}

#[test]
fn row_numbers_are_places_only_if_the_tiebreaks_account_for_them() {
    let buchholz = [column("BH", "12 15 11.5 13 13 10 12.5")];
    let count = |rows: [u32; 7], columns| {
        adopt_printed(swiss(SEVEN), rows.map(Some).to_vec(), true, columns).2
    };
    assert!(count([1, 2, 3, 4, 5, 7, 6], &buchholz));
    assert!(!count(PLACES, &buchholz) && !count(PLACES, &[]));
}

#[test]
fn rows_that_do_not_fit_the_players_never_stand() {
    let mut draft: Draft = adopted(PLACES, &[]).to_draft();
    draft.rules.published.as_mut().unwrap().rows[0].player = StartNo(99);
    assert!(Standings::of(&draft.validate().unwrap()).published().is_none());
}
