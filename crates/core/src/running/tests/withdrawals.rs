use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::event::EntryKind;

const A: StartNo = StartNo(1);
const B: StartNo = StartNo(2);

fn bye(player: StartNo, number: u8, kind: ByeKind) -> Change {
    Change::Bye { player, round: round(number), kind: Some(kind) }
}

fn entry(event: &Event, no: StartNo, number: u8) -> Option<EntryKind> {
    Some(event.cards()[event.index_of(no)?].in_round(round(number)).first()?.kind)
}

fn is_paired(event: &Event, no: StartNo, number: u8) -> bool {
    matches!(
        entry(event, no, number),
        Some(EntryKind::Pending { .. } | EntryKind::Bye(ByeKind::Pairing))
    )
}

fn played(event: &Event, rounds: u8) -> Event {
    (0..rounds).fold(event.clone(), |event, _| finished(&paired(&event), |_| WIN))
}

/// As a TRF would give it back.
fn without_marks(event: &Event) -> Event {
    let mut draft = event.to_draft();
    draft.players.iter_mut().for_each(|player| player.withdrawn_after = None);
    draft.byes.iter_mut().for_each(|bye| bye.cause = None);
    draft.games.iter_mut().for_each(|game| game.by_withdrawal = false);
    draft.validate().unwrap()
}

#[test]
fn a_withdrawn_player_is_not_paired_when_a_round_is_taken_back() {
    let event = after(&played(&entered(Kind::Swiss, None, 8), 2), [Change::Withdraw(A)]);
    for event in [without_marks(&event), event] {
        let taken_back = after(&event, [Change::TakeBack]);
        assert!(!is_paired(&paired(&taken_back), A, 2));
        assert!(is_paired(&paired(&after(&taken_back, [Change::Return(A)])), A, 2));
    }
}

#[test]
fn byes_booked_for_the_last_rounds_are_no_withdrawal() {
    let byes = [4, 5].map(|number| bye(A, number, ByeKind::Zero));
    let event = after(&played(&entered(Kind::Swiss, None, 8), 3), byes);
    assert_eq!(event.withdrawn_from(A), None);
    assert!(is_paired(&paired(&after(&event, [Change::TakeBack])), A, 3));
}

#[test]
fn coming_back_brings_back_the_byes_that_were_booked() {
    let byes = [bye(A, 3, ByeKind::Half), bye(A, 5, ByeKind::Zero)];
    let event = after(&played(&entered(Kind::Swiss, None, 8), 1), byes);
    let withdrawn = after(&event, [Change::Withdraw(A)]);
    assert_eq!(entry(&withdrawn, A, 3), Some(EntryKind::Bye(ByeKind::Zero)));
    assert_eq!(after(&withdrawn, [Change::Return(A)]), event);
}

#[test]
fn a_withdrawn_player_is_not_paired_by_hand() {
    let event = paired(&after(&entered(Kind::Swiss, None, 7), [Change::Withdraw(A)]));
    let refusal = Change::Swap { round: round(1), players: [A, B] }.apply(&event).unwrap_err();
    assert!(refusal.to_string().contains("A has withdrawn"), "{refusal}");
}

fn all_play_all(rounds_played: u8) -> Event {
    let event = entered(Kind::RoundRobin, Some("round-robin"), 6);
    pair_the_rest(&played(&event, rounds_played)).unwrap().event
}

fn result_of_a_and_b(event: &Event) -> GameResult {
    event.games().iter().find(|game| (game.first, game.second) == (A, B)).unwrap().result
}

#[test]
fn two_who_withdraw_from_an_all_play_all_both_lose_their_game() {
    // They meet in round 2, of which another game has been played.
    let event = after(&all_play_all(1), [Change::Result { game: 3, result: WIN }]);
    let both = after(&event, [Change::Withdraw(A), Change::Withdraw(B)]);
    assert_eq!(result_of_a_and_b(&both), GameResult::Forfeit(false, false));
    assert_eq!(after(&event, [Change::Withdraw(B), Change::Withdraw(A)]), both);
    assert_eq!(
        result_of_a_and_b(&after(&both, [Change::Return(A)])),
        GameResult::Forfeit(true, false)
    );
    assert_eq!(after(&both, [Change::Return(A), Change::Return(B)]), event);

    let from_a_file = without_marks(&after(&all_play_all(1), [Change::Withdraw(A)]));
    let both = after(&from_a_file, [Change::Withdraw(B)]);
    assert_eq!(result_of_a_and_b(&both), GameResult::Forfeit(false, false));
}

#[test]
fn a_win_by_forfeit_stands_if_the_winner_stayed_for_that_round() {
    let round_2 = [3, 4].map(|game| Change::Result { game, result: WIN });
    let event = after(&after(&all_play_all(1), [Change::Withdraw(A)]), round_2);
    assert_eq!(
        result_of_a_and_b(&after(&event, [Change::Withdraw(B)])),
        GameResult::Forfeit(false, true)
    );
}

#[test]
fn a_round_of_an_all_play_all_that_is_paired_again_is_forfeited_again() {
    let event = after(&all_play_all(1), [Change::Withdraw(A)]);
    assert_eq!(paired(&after(&event, [Change::TakeBack])), event);
}

#[test]
fn whoever_withdraws_from_a_knockout_goes_out_in_the_round_that_they_had_reached() {
    let event = played(&entered(Kind::Knockout, None, 8), 1);
    let leader = event.players()[Standings::of(&event).places()[0].player].no;
    let event = played(&after(&event, [Change::Withdraw(leader)]), 2);
    let standings = Standings::of(&event);
    assert!(standings.is_over());
    assert!((3..=4).contains(&standings.place(event.index_of(leader).unwrap()).rank));
}

#[test]
fn a_knockout_round_of_walkovers_is_entered_as_forfeits() {
    let event = played(&entered(Kind::Knockout, None, 8), 1);
    let semis = paired(&event);
    let leaving = semis.games()[4..].iter().map(|game| Change::Withdraw(game.first));
    let walked_over = paired(&after(&event, leaving));
    assert_eq!(meetings(&walked_over), meetings(&semis));
    assert!(
        walked_over.games()[4..].iter().all(|it| it.result == GameResult::Forfeit(false, true))
    );
    assert!(Standings::of(&played(&walked_over, 1)).is_over());
}

#[test]
fn a_knockout_is_as_long_as_those_who_start_it_need() {
    let event = after(&entered(Kind::Knockout, None, 5), [Change::Withdraw(B)]);
    assert_eq!(event.rules().planned_rounds, Some(round(2)));
    assert_eq!(after(&event, [Change::Return(B)]), entered(Kind::Knockout, None, 5));
}

#[test]
fn a_ban_holds_when_the_round_before_it_is_paired_again() {
    let first = paired(&entered(Kind::Swiss, None, 6));
    let ban = Change::KeepApart(vec![A, StartNo(4)]);
    assert_eq!(meetings(&first)[0], "AD");
    assert_ne!(meetings(&paired(&after(&first, [ban, Change::TakeBack])))[0], "AD");
}

#[test]
fn a_ban_that_is_ended_is_no_longer_said_to_be_broken() {
    let event = paired(&after(&entered(Kind::Swiss, None, 6), [Change::KeepApart(vec![A, B])]));
    let swap = Change::Swap { round: round(1), players: [B, event.games()[0].second] };
    let is_broken =
        |event: &Event| breaches(event, round(1)).concat().contains("forbidden pairing");
    let swapped = after(&event, [swap]);
    assert!(is_broken(&swapped) && !is_broken(&after(&swapped, [Change::Allow(0)])));
}

#[test]
fn a_bye_counts_once_when_a_double_round_is_paired_again_as_a_single() {
    let event = paired(&after(&entered(Kind::Swiss, None, 7), [bye(A, 1, ByeKind::Half)]));
    assert_eq!(paired(&after(&event, [Change::Double(round(1)), Change::TakeBack])), event);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn in_any_order_of_steps_the_withdrawn_stay_out_and_booked_byes_are_kept(
        kind in prop::sample::select(&[Kind::Swiss, Kind::Swiss, Kind::RoundRobin, Kind::Knockout][..]),
        steps in prop::collection::vec((0..8u8, 1..=5u32, 1..=5u8, any::<bool>()), 40),
    ) {
        let (system, count) = if kind == Kind::RoundRobin { (Some("round-robin"), 6) } else { (None, 12) };
        let mut event = entered(kind, system, count);
        let (mut out, mut booked) = (BTreeSet::new(), BTreeMap::new());
        for (step, no, number, is_half) in steps {
            let (no, next) = (StartNo(no), event.rounds().unwrap() + 1);
            let kind_of_bye = if is_half { ByeKind::Half } else { ByeKind::Zero };
            let changed = match step {
                0 => Change::Withdraw(no).apply(&event).inspect(|_| _ = out.insert(no)),
                1 => Change::Return(no).apply(&event).inspect(|_| _ = out.remove(&no)),
                2 | 3 if kind == Kind::Swiss && number >= next => bye(no, number, kind_of_bye)
                    .apply(&event)
                    .inspect(|_| _ = booked.insert((no, number), kind_of_bye)),
                4 => Change::TakeBack.apply(&event),
                _ => pair_next(&finished(&event, |_| WIN)).map(|paired| paired.0),
            };
            let Ok(Changed { event: now, .. }) = changed else { continue };
            event = now;
            let is_new_round = event.rounds() == Some(next);
            for no in (1..=5).map(StartNo) {
                let is_out = out.contains(&no);
                prop_assert_eq!(event.withdrawn_from(no).is_some(), is_out);
                if is_new_round && is_out {
                    let has_won = matches!(entry(&event, no, next), Some(EntryKind::Forfeit { won: true, .. }));
                    prop_assert!(!is_paired(&event, no, next) && (!has_won || kind == Kind::RoundRobin));
                }
                for number in (event.rounds().unwrap() + 1..=5).filter(|_| kind == Kind::Swiss) {
                    let due = if is_out { Some(ByeKind::Zero) } else { booked.get(&(no, number)).copied() };
                    prop_assert_eq!(entry(&event, no, number), due.map(EntryKind::Bye));
                }
            }
        }
    }
}
