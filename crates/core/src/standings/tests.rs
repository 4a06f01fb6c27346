use super::*;
use crate::event::{
    Adjustment, Bye, ByeKind, Draft, Fault, Game, GameResult, Outcome, Player, Rating, Scoring,
    StartNo,
};

/// A line for each player: the rating, then the rounds. A game is opponent, colour and result
/// (`1`, `=`, `0`, `+`, `-`, `*`), two in a round are joined by a comma, and `U`, `H` and `Z` are byes.
fn draft(chart: &str) -> Draft {
    let mut draft = Draft::default();
    for (no, line) in (1..).map(StartNo).zip(chart.trim().lines()) {
        let mut words = line.split_whitespace();
        let rating = words.next().unwrap().parse().ok().map(Rating);
        draft.players.push(Player { rating, ..Player::new(no, format!("Player {no}")) });
        for (round, cells) in Round::up_to(99).zip(words) {
            let bye = [("U", ByeKind::Pairing), ("H", ByeKind::Half), ("Z", ByeKind::Zero)];
            let bye = bye.into_iter().filter(|(letter, _)| *letter == cells);
            draft.byes.extend(bye.map(|(_, kind)| Bye::new(no, Some(round), kind)));
            for (black, result) in cells.split(',').filter_map(|cell| cell.split_once('w')) {
                let result = match result {
                    "1" => GameResult::FIRST_WINS,
                    "=" => GameResult::DRAW,
                    "0" => GameResult::SECOND_WINS,
                    "+" | "-" => GameResult::Forfeit(result == "+", result == "-"),
                    _ => GameResult::Pending,
                };
                let black = StartNo(black.parse().unwrap());
                draft.games.push(Game::new(no, black, result).in_round(round));
            }
        }
    }
    draft
}

pub(super) fn swiss(chart: &str) -> Event {
    let mut draft = draft(chart);
    draft.rules.kind = Some(Kind::Swiss);
    draft.validate().unwrap()
}

pub(super) const SEVEN: &str = "
    2210  5w1  4b1  2w=  3b+  7w1
    2105  6b1  3w=  1b=  H    4w1
    2040  7w1  2b=  6w1  1w-  5b1
    1985  U    1w0  5b=  7w1  2b0
    1890  1b0  7w-  4w=  U    3w0
    1775  2w0  U    3b0  Z    Z
    1650  3b0  5b+  Z    4b0  1b0";

fn ranked<'e>(event: &'e Event, list: &str, change: impl FnOnce(&mut Options)) -> Standings<'e> {
    let mut options = Options { tiebreaks: Some(list.parse().unwrap()), ..Options::default() };
    change(&mut options);
    Standings::new(event, &options).unwrap()
}

/// The values of the first tie-break, by starting number, with `-` for none.
fn column(standings: &Standings<'_>) -> String {
    let value =
        |player| standings.value(player, 0).map_or("-".to_owned(), |value| value.to_string());
    (0..standings.places().len()).map(value).collect::<Vec<String>>().join(" ")
}

fn values(event: &Event, code: &str) -> String {
    column(&ranked(event, code, |_| ()))
}

fn ranks(standings: &Standings<'_>) -> Vec<u32> {
    (0..standings.places().len()).map(|player| standings.place(player).rank).collect()
}

/// FIDE's checker, TieBreakServer 1.9.57, gives these values.
#[test]
fn fides_tie_breaks_on_an_event_with_every_kind_of_unplayed_round() {
    let event = swiss(SEVEN);
    for (code, expected) in [
        ("BH", "12 15 11.5 13 13 10 12.5"),
        ("BH/C1", "11 12.5 8 12 12 9 11.5"),
        ("BH/M1", "7.5 8 4.5 7.5 7.5 5.5 7"),
        ("BH/P", "12 15 12.5 13 13 10 13"),
        ("FB", "12.5 14.5 11.5 13 13.5 9 13"),
        ("AOB", "13.38 11.63 12.63 13.13 12.17 13.25 12.17"),
        ("SB", "10.25 9.75 6.25 4.25 2.75 1 1"),
        ("SB/C1", "9.25 7.75 5.25 3.25 2.75 1 1"),
        ("PS", "13.5 10.5 11 8.5 3.5 4 4"),
        ("KS", "2.5 2 0.5 0 0.5 0 0"),
        ("WIN", "4 2 3 2 1 1 1"),
        ("WON", "3 2 3 1 0 0 0"),
        ("REP", "5 4 4 5 4 3 4"),
        ("ARO", "1908 2003 1855 1964 2078 2073 2078"),
        ("TPR", "2244 2196 2191 1877 1805 1273 1278"),
        ("PTP", "2285 2221 2235 1851 1784 1240 1185"),
    ] {
        assert_eq!(values(&event, code), expected, "{code}");
    }
}

#[test]
fn the_us_chess_tie_breaks_on_the_same_event() {
    let event = swiss(SEVEN);
    for (code, expected) in [
        ("MMED", "8 11.5 7.5 6 6 3.5 6"),
        ("SOLK", "8 11.5 7.5 10 10 7.5 10"),
        ("CUM", "12.5 10 11 7.5 2.5 3 3"),
        ("OCUM", "23 34 18.5 28 31 21 31"),
        ("MED", "4.5 7.5 4 6 6 3.5 6"),
        ("KASH", "14 12 14 8 4 2 3"),
        ("USSB", "6.75 7.5 5.25 1.75 1.25 0 0"),
        ("BPG", "1 2 2 2 1 1 3"),
        ("H2H", "- 0 0 - - 0 0"),
    ] {
        assert_eq!(values(&event, code), expected, "{code}");
    }
    assert!(values(&event, "OPERF").starts_with("- 2110 1950.56 "));
}

#[test]
fn each_edition_values_a_half_point_bye_in_its_own_way() {
    let event = swiss(SEVEN);
    let buchholz = |edition| {
        ranked(&event, "BH", |options| options.edition = Some(edition))
            .value(1, 0)
            .unwrap()
            .to_string()
    };
    assert_eq!(Edition::all().map(buchholz).collect::<Vec<_>>(), ["15", "16", "16", "14.5"]);
}

#[test]
fn the_edition_goes_by_the_first_day() {
    let edition = |day: &str| {
        let mut draft = draft(SEVEN);
        draft.details.first_day = day.parse().ok();
        Standings::of(&draft.validate().unwrap()).edition().to_string()
    };
    let days = ["2023-08-31", "2023-09-01", "2024-08-01", "2026-02-28", "2026-03-01", ""];
    assert_eq!(days.map(edition), ["pre-2023", "2023", "2024", "2024", "2026", "2026"]);
}

#[test]
fn a_cut_takes_the_missed_round_that_brings_least() {
    // The bye has the weaker dummy, but the forfeit brings less (16.5). FIDE's checker cuts the bye.
    let event = swiss("-  H 2w- 3w1 4w1\n- 4w1 1b+ 4w1 3w1\n- U 4w1 1b0 2b0\n- 2b0 3b0 2b0 1b0");
    let working = ranked(&event, "SB/C1", |_| ()).working(0, 0);
    let cut: Vec<bool> = working.terms.iter().map(|term| term.is_cut()).collect();
    assert_eq!(cut, [false, true, false, false]);
}

#[test]
fn standings_after_a_round_know_nothing_of_later_ones() {
    let event = swiss(SEVEN);
    let after = |code| column(&ranked(&event, code, |options| options.after = Round::new(3)));
    let cut_short = event.after_round(Round::new(3).unwrap());
    for code in ["BH/C1", "SB", "PS", "KS", "TPR", "MMED"] {
        assert_eq!(after(code), values(&cut_short, code), "{code}");
    }
    assert_eq!(after("FB"), after("BH"));
    assert!(
        Standings::new(&event, &Options { after: Round::new(6), ..Options::default() }).is_err()
    );
}

#[test]
fn fore_buchholz_is_known_as_soon_as_the_final_round_is_paired() {
    let paired = SEVEN.replace("3b+  7w1", "3b+ 7w*").replace("4w1", "4w*").replace("3w0", "3w*");
    assert_eq!(values(&swiss(&paired), "FB"), values(&swiss(SEVEN), "FB"));
}

/// The places that direct encounter gives players who are made level on points.
fn encounter(chart: &str, code: &str) -> Vec<u32> {
    let event = swiss(chart);
    let mut draft = event.to_draft();
    let cards = event.players().iter().zip(event.cards());
    draft.adjustments =
        cards.map(|(player, card)| Adjustment::new(player.no, None, -card.score())).collect();
    ranks(&ranked(&draft.validate().unwrap(), code, |_| ()))
}

#[test]
fn direct_encounter_is_applied_again_to_those_still_level() {
    assert_eq!(encounter("- 3w1 4w1 2w0\n- 4w= 3w= 1b1\n- 1b0 2b= 4w1\n-", "DE"), [2, 1, 3, 4]);
}

#[test]
fn where_not_all_met_only_a_certain_leader_is_placed() {
    assert_eq!(encounter("- 2w1 3w1\n-\n-", "DE"), [1, 2, 2]);
    assert_eq!(encounter("- 2w1\n- 1b0 3w1\n-", "DE"), [1, 1, 1]);
}

#[test]
fn a_forfeit_is_a_meeting_only_if_the_code_says_so() {
    assert_eq!([encounter("- 2w-\n-", "DE"), encounter("- 2w-\n-", "DE/P")], [[1, 1], [2, 1]]);
}

#[test]
fn repeated_meetings_are_averaged() {
    // Summed, the two draws would lift 1 level with 3.
    assert_eq!(encounter("- 2w= 2w= 3w=\n- 1b= 1b= Z 3w0\n-", "DE"), [2, 3, 1]);
}

#[test]
fn one_unrated_player_drops_the_rating_tie_breaks_unless_given_a_rating() {
    let event = swiss(&SEVEN.replace("1650", "-"));
    assert_eq!(values(&event, "ARO"), "- - - - - - -");
    assert!(
        ranked(&event, "ARO TPR", |_| ()).notes()[0].starts_with("ARO, TPR: Somebody is unrated")
    );
    assert_eq!(values(&event, "APRO/U1650"), values(&swiss(SEVEN), "APRO"));
    assert!(values(&event, "OAVG").starts_with("1993.33 2002.5 "));
}

#[test]
fn a_perfect_score_performs_736_above_the_best_opponent() {
    assert_eq!(values(&swiss("2000 2w1\n1800"), "PTP"), "2536 1200");
}

#[test]
fn morrell_ranks_a_half_point_bye_behind() {
    let event = swiss(SEVEN);
    let standings = ranked(&event, "morrell", |_| ());
    assert_eq!(ranks(&standings)[1..3], [3, 2]);
    assert_eq!(standings.separator(1, 2), Some(Separator::Tiebreak(1)));
}

#[test]
fn what_needs_colours_or_rounds_has_no_value_without_them() {
    let mut draft = draft(SEVEN);
    draft.games.iter_mut().for_each(|game| (game.round, game.colours_unknown) = (None, true));
    let event = draft.validate().unwrap();
    for code in ["BPG", "BWG", "PS", "CUM", "OCUM"] {
        assert_eq!(values(&event, code), "- - - - - - -", "{code}");
    }
    assert_eq!(values(&event, "TPR"), values(&swiss(SEVEN), "TPR"));
}

#[test]
fn a_missed_double_round_is_two_unplayed_games() {
    let event = swiss("- 2w1,2w1 3w=,3w0\n-\n-");
    assert_eq!(values(&event, "REP"), "4 2 2");
    assert_eq!(values(&event, "BH"), "5 5 8");
}

#[test]
fn standard_points_undo_other_scoring() {
    let mut draft = draft(SEVEN);
    draft.rules.scoring = Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO);
    assert_eq!(values(&draft.validate().unwrap(), "STD"), values(&swiss(SEVEN), "PTS"));
}

#[test]
fn a_knockout_ranks_by_how_far_each_got() {
    let mut draft = draft("- 4w1,4w1 2w0\n- 3w1\n- 2b0 4w1\n-");
    draft.rules.kind = Some(Kind::Knockout);
    assert_eq!(ranks(&Standings::of(&draft.validate().unwrap())), [2, 1, 3, 4]);
}

fn with_placings(placings: &[(u32, u32)]) -> Result<Event, Vec<Fault>> {
    let mut draft = draft(SEVEN);
    let placing = |&(no, place): &(u32, u32)| Placing::new(StartNo(no), place, "Play-off");
    draft.rules.placings = placings.iter().map(placing).collect();
    draft.validate().map_err(|faults| faults.0)
}

#[test]
fn a_ruling_sets_a_final_place_and_the_others_close_up() {
    let event = with_placings(&[(3, 2), (6, 5), (7, 5)]).unwrap();
    let standings = Standings::of(&event);
    assert_eq!(ranks(&standings), [1, 3, 2, 4, 7, 5, 5]);
    assert_eq!(standings.separator(1, 2), Some(Separator::Ruling));
    assert_eq!(standings.separator(0, 2), Some(Separator::Score));
    assert_eq!(ranked(&event, "", |options| options.after = Round::new(4)).placing(2), None);
}

#[test]
fn places_that_cannot_all_be_given_are_refused() {
    assert_eq!(with_placings(&[(1, 1), (2, 1), (3, 2)]), Err(vec![Fault::NoSuchPlace(2)]));
    assert_eq!(with_placings(&[(1, 7), (2, 7)]), Err(vec![Fault::NoSuchPlace(7)]));
    assert_eq!(with_placings(&[(1, 0)]), Err(vec![Fault::NoSuchPlace(0)]));
    assert_eq!(with_placings(&[(1, 1), (1, 2)]), Err(vec![Fault::PlacedTwice(StartNo(1))]));
}

#[test]
fn an_unknown_code_in_the_events_own_list_is_left_out_with_a_note() {
    let mut draft = draft(SEVEN);
    draft.rules.tiebreaks = Some("OTHER_COIN SB".to_owned());
    let event = draft.validate().unwrap();
    let standings = Standings::of(&event);
    assert_eq!(standings.list().to_string(), "SB");
    assert!(standings.notes()[0].contains("OTHER_COIN"));
}

#[test]
fn a_category_keeps_the_order_and_has_places_of_its_own() {
    let event = swiss(SEVEN);
    let places = Standings::of(&event).places_in(&"U1900".parse().unwrap());
    let found: Vec<(usize, u32)> = places.iter().map(|place| (place.player, place.rank)).collect();
    assert_eq!(found, [(4, 1), (6, 2), (5, 3)]);
}

#[test]
fn a_grading_performance_counts_no_gap_above_40() {
    let mut draft = draft("150 2w1 3w=\n60\n160");
    draft.games[1].result = GameResult::Played(Outcome::Draw, Outcome::Loss);
    let summary = Standings::of(&draft.validate().unwrap()).summary(0);
    assert_eq!((summary.performance, summary.average), (Some(160), Some(110)));
    assert_eq!(summary.surplus(), Some(Points::from_hundredths(20)));
}
