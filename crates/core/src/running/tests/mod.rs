mod versions;
mod withdrawals;

use proptest::prelude::*;

use super::*;
use crate::{
    event::{Birth, Kind, Rating},
    pairing::{System, check},
    standings::Standings,
};

const WIN: GameResult = GameResult::FIRST_WINS;

fn round(number: u8) -> Round {
    Round::new(number).unwrap()
}

fn player(name: &str, rating: u16) -> Player {
    Player::new(StartNo(0), name).rated(Rating(rating))
}

/// A is the highest rated, B the next, and so on.
fn entered(kind: Kind, system: Option<&str>, count: u8) -> Event {
    let mut draft = Draft::default();
    draft.details.first_day = Date::new(2026, 11, 7);
    draft.rules.kind = Some(kind);
    draft.rules.pairing_system = system.map(str::to_owned);
    draft.rules.planned_rounds = (kind == Kind::Swiss).then(|| round(5));
    let players = (0..count)
        .rev()
        .map(|at| player(&char::from(b'A' + at).to_string(), 2200 - 50 * u16::from(at)));
    after(&draft.validate().unwrap(), [Change::Enter(players.collect())])
}

fn after(event: &Event, changes: impl IntoIterator<Item = Change>) -> Event {
    changes.into_iter().fold(event.clone(), |event, change| change.apply(&event).unwrap().event)
}

fn paired(event: &Event) -> Event {
    pair_next(event).unwrap().0.event
}

fn finished(event: &Event, result: impl Fn(usize) -> GameResult) -> Event {
    let open = (0..event.games().len()).filter(|&at| !event.games()[at].result.is_decided());
    after(event, open.map(|game| Change::Result { game, result: result(game) }))
}

fn order(event: &Event) -> String {
    Standings::of(event).places().iter().map(|place| &*event.players()[place.player].name).collect()
}

fn meetings(event: &Event) -> Vec<String> {
    let name = |no| &event.player(no).unwrap().name;
    event.games().iter().map(|game| format!("{}{}", name(game.first), name(game.second))).collect()
}

#[test]
fn a_late_entry_is_slotted_in_and_every_game_keeps_its_players() {
    let event =
        after(&entered(Kind::Swiss, None, 6), [Change::KeepApart(vec![StartNo(5), StartNo(6)])]);
    let event = finished(&paired(&event), |_| WIN);
    let later = after(&event, [Change::Enter(vec![player("Z", 2125)])]);
    assert_eq!(later.player(StartNo(3)).unwrap().name, "Z");
    assert_eq!(meetings(&later), meetings(&event));
    assert_eq!(later.rules().forbidden[0].players, [StartNo(6), StartNo(7)]);
}

#[test]
fn nobody_is_entered_twice() {
    let error =
        Change::Enter(vec![player(" a", 1)]).apply(&entered(Kind::Swiss, None, 2)).unwrap_err();
    assert!(error.to_string().starts_with("Already entered"), "{error}");
}

#[test]
fn a_withdrawal_lasts_when_rounds_are_added_and_can_be_undone() {
    let event = finished(&paired(&entered(Kind::Swiss, None, 6)), |_| WIN);
    let event = after(&event, [Change::Withdraw(StartNo(1))]);
    let rules = EventRules { planned_rounds: Some(round(7)), ..event.rules().clone() };
    let longer = after(&event, [Change::Terms(Box::new((event.details().clone(), rules)))]);
    assert_eq!((longer.withdrawn_from(StartNo(1)), longer.byes().len()), (Some(round(2)), 6));
    assert!(meetings(&paired(&longer))[3..].iter().all(|game| !game.contains('A')));
    assert_eq!(after(&longer, [Change::Return(StartNo(1))]).byes(), []);
}

#[test]
fn taking_a_round_back_keeps_the_byes_that_were_asked_for() {
    let event = finished(&paired(&entered(Kind::Swiss, None, 8)), |_| WIN);
    let event = after(
        &event,
        [Change::Bye { player: StartNo(2), round: round(2), kind: Some(ByeKind::Half) }],
    );
    assert_eq!(paired(&event).byes().len(), 2);
    assert_eq!(after(&paired(&event), [Change::TakeBack]), event);
}

#[test]
fn a_swap_is_told_every_rule_that_it_breaks() {
    let first = paired(&entered(Kind::Swiss, None, 5));
    assert_eq!(meetings(&first), ["AC", "DB"]);
    let second = paired(&finished(&first, |_| WIN));
    assert_eq!(breaches(&second, round(2)), [""; 0]);

    let mut draft = after(&second, [Change::TakeBack]).to_draft();
    for (white, black) in [(1, 3), (2, 4)] {
        draft
            .games
            .push(crate::event::Game::new(StartNo(white), StartNo(black), WIN).in_round(round(2)));
    }
    let bye = Change::Bye { player: StartNo(5), round: round(2), kind: Some(ByeKind::Pairing) };
    let third = Change::Add {
        white: StartNo(1),
        black: StartNo(5),
        round: Some(round(3)),
        date: None,
        result: WIN,
    };
    let event = after(&draft.validate().unwrap(), [bye, third]);
    let said = [2, 3].map(|number| breaches(&event, round(number))).concat().join("\n");
    for rule in [
        "A and C met in round 1",
        "E has the bye after a bye in round 1",
        "A has White for the third time",
        "would pair 2 boards differently",
    ] {
        assert!(said.contains(rule), "{rule}: {said}");
    }
}

#[test]
fn opponents_who_swap_keep_their_result_and_others_lose_theirs() {
    let event = finished(&paired(&entered(Kind::Swiss, None, 4)), |_| WIN);
    let swapped = |other| {
        after(&event, [Change::Swap { round: round(1), players: [StartNo(1), StartNo(other)] }])
    };
    assert_eq!(
        (&*meetings(&swapped(3))[0], swapped(3).games()[0].result),
        ("CA", GameResult::SECOND_WINS)
    );
    assert_eq!(
        (meetings(&swapped(2)), swapped(2).games_played()),
        (vec!["BC".to_owned(), "DA".to_owned()], 0)
    );
}

#[test]
fn an_all_play_all_is_as_long_as_its_entries_and_closes_when_it_begins() {
    let event =
        pair_the_rest(&entered(Kind::RoundRobin, Some("round-robin:cycles=2"), 5)).unwrap().event;
    assert_eq!((event.rounds(), event.games().len(), event.byes()), (Some(10), 20, &[][..]));
    assert!(check(&event, &System::of_event(&event).unwrap()).unwrap().agrees());
    assert!(Change::Enter(vec![player("Z", 1)]).apply(&event).is_err());
}

#[test]
fn whoever_leaves_an_all_play_all_forfeits_the_rest_or_is_annulled() {
    let event = finished(&paired(&entered(Kind::RoundRobin, Some("round-robin"), 4)), |_| WIN);
    assert!(Change::Withdraw(StartNo(1)).apply(&event).is_err());
    let event = pair_the_rest(&event).unwrap().event;
    let scores = |change| {
        Vec::from_iter(after(&event, [change]).cards().iter().map(|card| card.score().to_string()))
    };
    assert_eq!(scores(Change::Withdraw(StartNo(1))), ["1", "2", "1", "0"]);
    assert_eq!(scores(Change::Annul(StartNo(1))), ["0", "1", "0", "0"]);
}

#[test]
fn a_level_knockout_match_waits_for_its_play_off() {
    let event = paired(&entered(Kind::Knockout, None, 4));
    let event = finished(&event, |game| if game == 0 { GameResult::DRAW } else { WIN });
    assert!(pair_next(&event).unwrap_err().to_string().contains("A and D is level"));
    let event = finished(&after(&event, [Change::PlayOff(0)]), |_| WIN);
    assert_eq!((&*meetings(&event)[2], event.games()[2].unrated), ("DA", true));
    let last = meetings(&paired(&event)).split_off(3);
    assert!(last.len() == 1 && last[0].contains('D'), "{last:?}");
    let corrected = |result| Change::Result { game: 1, result }.apply(&paired(&event));
    assert!(corrected(GameResult::SECOND_WINS).unwrap_err().to_string().contains("went through"));
    assert!(corrected(GameResult::Forfeit(true, false)).is_ok());
}

#[test]
fn a_double_round_is_followed_by_another_and_its_byes_count_twice() {
    let bye = Change::Bye { player: StartNo(1), round: round(2), kind: Some(ByeKind::Half) };
    let event =
        after(&paired(&after(&entered(Kind::Swiss, None, 7), [bye])), [Change::Double(round(1))]);
    let event = finished(&paired(&finished(&event, |_| WIN)), |_| WIN);
    assert_eq!(event.games().len(), 12);
    assert_eq!(
        [0, 6].map(|at| event.cards()[at].score()),
        [2, 3].map(|points| Points::ONE * points)
    );
}

#[test]
fn a_challenger_who_wins_takes_the_rung_and_a_draw_moves_nobody() {
    let mut draft = entered(Kind::Ladder, None, 5).to_draft();
    draft.rules.reach = Some(2);
    let game = |white, black, result| Change::Add {
        white: StartNo(white),
        black: StartNo(black),
        round: None,
        date: None,
        result,
    };
    let event = after(
        &draft.validate().unwrap(),
        [game(4, 2, WIN), game(1, 4, GameResult::DRAW), game(3, 5, WIN)],
    );
    assert_eq!(order(&event), "ADBCE");
    assert!(game(5, 1, WIN).apply(&event).unwrap().summary.contains("4 places apart"));
    let event =
        after(&event, [Change::Enter(vec![player("Z", 2500)]), Change::Withdraw(StartNo(1))]);
    assert_eq!(order(&event), "DBCEZA");
    assert_eq!(order(&after(&event, [Change::Drop(0)])), "BCDEZA");
}

#[test]
fn each_player_goes_to_the_last_section_that_admits_them() {
    let junior = Player { born: Some(Birth::Year(2015)), ..player("J", 2300) };
    let event = after(
        &entered(Kind::Swiss, None, 5),
        [Change::Enter(vec![junior, Player::new(StartNo(0), "U")])],
    );
    let event = after(
        &event,
        [Change::Bye { player: StartNo(6), round: round(1), kind: Some(ByeKind::Half) }],
    );
    let sections = cut(&event, "Open; Major: U2150 or unrated\nU12").unwrap();
    assert_eq!(Vec::from_iter(sections.iter().map(order)), ["AB", "CDEU", "J"]);
    let [left, joined] = transfer(&sections[1], StartNo(3), &sections[0]).unwrap();
    assert_eq!((order(&left.event), order(&joined.event)), ("CDU".to_owned(), "ABE".to_owned()));
    assert_eq!((left.event.byes().len(), joined.event.byes()[0].player), (0, StartNo(3)));
    assert!(
        cut(&event, "A: U2000; B: U1500").unwrap_err().to_string().contains("J is not eligible")
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_event_that_was_run_here_passes_its_own_check(
        system in prop::sample::select(&["dutch", "dutch-2017", "dubov", "burstein", "crouch", "monrad"][..]),
        count in 12..20u8,
        late in prop::collection::vec(prop::option::of(1300..2300u16), 4),
        results in prop::collection::vec(0..10usize, 64),
    ) {
        let kinds = [WIN, GameResult::DRAW, GameResult::SECOND_WINS];
        let result = |game: usize| if results[game] == 9 { GameResult::Forfeit(true, false) } else { kinds[results[game] % 3] };
        let mut event = entered(Kind::Swiss, Some(system), count);
        for (number, rating) in (2..).zip(late) {
            event = finished(&paired(&event), result);
            let player = match rating {
                Some(rating) => Change::Enter(vec![player(&format!("Late {number}"), rating)]),
                None => Change::Withdraw(StartNo(number.into())),
            };
            let bye = Change::Bye { player: StartNo(9), round: round(number), kind: Some(ByeKind::Half) };
            event = after(&event, [player].into_iter().chain((number == 3).then_some(bye)));
        }
        let checked = check(&paired(&event), &system.parse().unwrap()).unwrap();
        prop_assert!(checked.agrees(), "{checked:?}");
    }
}

#[test]
fn a_correction_names_the_last_round_that_was_paired_on_the_old_result() {
    let played = |event: &Event| finished(&paired(event), |_| GameResult::FIRST_WINS);
    let said = |event: &Event| {
        Change::Result { game: 0, result: GameResult::DRAW }.apply(event).unwrap().summary
    };
    let two = played(&played(&entered(Kind::Swiss, None, 8)));
    assert!(said(&two).ends_with("Round 2 stays as it was paired."));
    assert!(said(&paired(&two)).ends_with("up to round 3, stay as they were paired."));
}

#[test]
fn a_summary_has_the_forename_first_unless_it_is_stored() {
    let players = vec![player("Greaves, Petra", 2000), player("Chapman, T", 1900)];
    let event = after(&Draft::default().validate().unwrap(), [Change::Enter(players)]);
    let (white, black) = (StartNo(1), StartNo(2));
    let add = || Change::Add { white, black, round: None, date: None, result: GameResult::Pending };
    assert_eq!(add().apply(&event).unwrap().summary, "Petra Greaves v Chapman, T is added.");
    let stored = add().apply_for_record(&event).unwrap().summary;
    assert_eq!(stored, "Greaves, Petra v Chapman, T is added.");
}
