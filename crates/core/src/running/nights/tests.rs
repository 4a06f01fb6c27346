use super::*;
use crate::{
    event::{Draft, Entry, Kind, NightRules, Points, Rating, RepeatRule},
    pairing::{PairingAssumption, check},
    random::DrawKey,
    running::{Stage, breaches, pair_next},
    standings::{Options, Standings},
};

const SYSTEMS: [&str; 3] = ["keizer", "dutch", "ladder"];

fn night(number: u8) -> Round {
    Round::new(number).unwrap()
}

fn day(night: Round) -> Date {
    (0..7 * night.number() as usize).fold(Date::constant(2026, 9, 1), |day, _| day.day_after())
}

fn member(name: &str, rating: u16) -> Player {
    Player { rating: Some(Rating(rating)), ..Player::new(StartNo(0), name) }
}

fn club(system: &str, members: u16) -> Event {
    let mut draft = Draft::default();
    draft.rules.kind = Some(if system == "ladder" { Kind::Ladder } else { Kind::Swiss });
    (draft.rules.pairing_system, draft.rules.nights) =
        (Some(system.into()), Some(NightRules::default()));
    let members = (1..=members).map(|no| member(&format!("P{no}"), 2000 - 10 * no)).collect();
    Change::Enter(members).apply(&draft.validate().unwrap()).unwrap().event
}

fn attend(event: &Event, number: u8, players: &[u32], attendance: Attendance) -> Event {
    let players = players.iter().copied().map(StartNo).collect();
    NightChange::Attend { players, night: night(number), attendance }.apply(event).unwrap().event
}

fn paired(event: &Event, here: &[u32]) -> (Event, Pairing) {
    let night = event.next_night().unwrap();
    let event = attend(event, night.number(), here, Attendance::Here);
    let event = NightChange::Day { night, day: day(night) }.apply(&event).unwrap().event;
    let (changed, pairing) = pair_next(&event).unwrap();
    (changed.event, pairing)
}

fn with_results(event: &Event, seed: u64) -> Event {
    let mut draft = event.to_draft();
    for (at, game) in (0u64..).zip(&mut draft.games).filter(|it| it.1.is_awaited()) {
        let results = [GameResult::FIRST_WINS, GameResult::DRAW, GameResult::SECOND_WINS];
        game.result = results[(DrawKey::new(seed).and(at).lot() % 3) as usize];
    }
    draft.validate().unwrap()
}

fn played(event: &Event, here: &[u32]) -> Event {
    with_results(&paired(event, here).0, 1)
}

/// By trying every way. One player of an odd number is left out.
fn can_pair(players: &[u32], may_meet: &dyn Fn(u32, u32) -> bool) -> bool {
    let without =
        |gone: &[u32]| Vec::from_iter(players.iter().copied().filter(|it| !gone.contains(it)));
    match players {
        [] => true,
        _ if players.len() % 2 == 1 => {
            players.iter().any(|&it| can_pair(&without(&[it]), may_meet))
        }
        [first, rest @ ..] => rest
            .iter()
            .any(|&it| may_meet(*first, it) && can_pair(&without(&[*first, it]), may_meet)),
    }
}

#[test]
fn everybody_present_is_paired_once_and_the_gap_is_kept_as_far_as_it_can_be() {
    let mut shortened = 0;
    for (seed, system) in (0..45).zip(SYSTEMS.into_iter().cycle()) {
        let (mut event, mut draws) = (club(system, 9), DrawKey::new(seed).draws());
        for number in 1..=12 {
            let mut here = Vec::from_iter(1..=if seed % 2 == 0 { 9 } else { 5 });
            draws.shuffle(&mut here);
            here.truncate(2 + (DrawKey::new(seed).and(number).lot() % 8) as usize);
            let (after, pairing) = paired(&event, &here);

            let seated = pairing.boards.iter().flat_map(|it| [it.white.0, it.black.0]);
            let mut all = Vec::from_iter(seated.chain(pairing.byes.iter().map(|no| no.0)));
            all.sort_unstable();
            here.sort_unstable();
            assert_eq!(
                (all, pairing.byes.len()),
                (here.clone(), here.len() % 2),
                "{system} {seed}"
            );

            let keeps = |gap: u8, a: u32, b: u32| {
                let mut games = event.cards()[a as usize - 1].entries().iter();
                games.all(|it| {
                    it.opponent() != Some(b as usize - 1)
                        || number - it.round.unwrap().number() > gap
                })
            };
            let best =
                (0..=3).rev().find(|&gap| can_pair(&here, &|a, b| keeps(gap, a, b))).unwrap();
            assert!(
                pairing.boards.iter().all(|it| keeps(best, it.white.0, it.black.0)),
                "{system} {seed}"
            );
            assert_eq!(
                pairing.assumptions.contains(&PairingAssumption::GapShortened(best)),
                best < 3
            );
            assert_eq!(breaches(&after, night(number)).is_empty(), best == 3);
            shortened += usize::from(best < 3);
            event = with_results(&after, seed);
        }
        assert!(check(&event, &system.parse().unwrap()).unwrap().agrees(), "{system} {seed}");
    }
    assert!(shortened > 20);
}

#[test]
fn latecomers_move_nobody_and_whoever_came_on_time_gets_a_game_first() {
    for (seed, system) in (0..30).zip(SYSTEMS.into_iter().cycle()) {
        let mut members = Vec::from_iter(1..=12);
        DrawKey::new(seed).draws().shuffle(&mut members);
        let (early, late) = members[..9 + seed as usize % 4].split_at(5 + seed as usize / 4 % 2);
        let (before, first) = paired(&played(&club(system, 12), &Vec::from_iter(1..=12)), early);
        let after = pair_latecomers(&attend(&before, 2, late, Attendance::Here)).unwrap().0.event;

        assert!(after.games().starts_with(before.games()));
        let waiting = Vec::from_iter(after.waiting(night(2)).iter().map(|&at| at as u32 + 1));
        assert_eq!(waiting.len(), (early.len() + late.len()) % 2);
        assert!(waiting.iter().all(|no| late.contains(no) && !first.byes.contains(&StartNo(*no))));
        let tonight = after.games().iter().filter(|it| it.round == Some(night(2)));
        assert!(tonight.map(|it| it.board.unwrap()).eq(1..=(early.len() + late.len()) as u16 / 2));
    }
}

#[test]
fn the_odd_player_out_changes_from_night_to_night() {
    for system in SYSTEMS {
        let mut event = club(system, 9);
        (0..3).for_each(|_| event = played(&event, &Vec::from_iter(1..=9)));
        let mut out = Vec::from_iter(event.byes().iter().map(|bye| bye.player));
        out.sort_unstable();
        out.dedup();
        assert_eq!(out.len(), 3, "{system}");
    }
}

#[test]
fn whoever_leaves_early_frees_their_opponent_but_a_result_stands() {
    let event = paired(&club("keizer", 6), &[1, 2, 3, 4, 5]).0;
    let left = attend(&event, 1, &[1], Attendance::Absent);
    assert_eq!((left.games().len(), left.waiting(night(1))), (1, vec![1, 4]));
    assert_eq!(pair_latecomers(&left).unwrap().0.summary, "P5 has White against P2.");

    let leave = NightChange::Attend {
        players: vec![StartNo(1)],
        night: night(1),
        attendance: Attendance::Absent,
    };
    assert!(
        leave.apply(&with_results(&event, 1)).unwrap_err().to_string().contains("has a result")
    );

    let alone = attend(&paired(&club("keizer", 6), &[1, 2]).0, 1, &[1], Attendance::Excused);
    let marks = [0, 1].map(|player| alone.attendance(player, night(1)));
    assert_eq!((alone.rounds(), marks), (Some(0), [Attendance::Excused, Attendance::Here]));
}

#[test]
fn a_fixed_board_is_kept_on_a_club_night() {
    let mut draft = club("keizer", 4).to_draft();
    draft.players[0].fixed_board = Some(9);
    let before = attend(&draft.validate().unwrap(), 1, &[1, 2, 3, 4], Attendance::Here);
    let changed = Changed { event: paired(&before, &[1]).0, summary: String::new() };
    let seated = crate::running::seated(changed, &[&before], 0).unwrap().event;
    assert_eq!(Vec::from_iter(seated.games().iter().map(|game| game.board)), [Some(9), Some(1)]);
}

#[test]
fn a_night_that_is_taken_back_keeps_its_ticks_and_notices() {
    let event = attend(&club("keizer", 6), 1, &[6], Attendance::ForTheClub);
    let event = paired(&event, &[1, 2, 4]).0;
    assert!(event.players().iter().all(|player| !player.arrived));
    let back = Change::TakeBack.apply(&event).unwrap().event;
    assert!((0..6).all(|at| back.attendance(at, night(1)) == event.attendance(at, night(1))));
    assert_eq!(pair_next(&back).unwrap().0.event, event);
}

#[test]
fn a_newcomer_enters_by_rating_and_leaves_earlier_lists_as_they_were() {
    let table = |event: &Event, after: u8| {
        let options = Options { after: Round::new(after), ..Options::default() };
        let standings = Standings::new(event, &options).unwrap();
        let line = |player| (event.label_at(player).to_owned(), standings.total(player));
        Vec::from_iter(standings.places().iter().take(6).map(|place| line(place.player)))
    };
    let before = played(&played(&club("keizer", 6), &[1, 2, 3, 4]), &[2, 3, 5, 6]);
    let join = NightChange::Join { player: member("New", 1975).into(), night: night(3) };
    let joined = join.apply(&before).unwrap().event;
    assert_eq!(joined.keizer().unwrap().order_before(night(3))[2], 2);
    let after = played(&joined, &[1, 2, 4]);
    assert!(after.cards()[2].in_round(night(3)).iter().any(|it: &Entry| it.opponent().is_some()));
    assert_eq!([table(&after, 1), table(&after, 2)], [table(&before, 1), table(&before, 2)]);
    assert!(check(&after, &"keizer".parse().unwrap()).unwrap().agrees());
}

#[test]
fn on_a_ladder_neighbours_meet_and_a_newcomer_joins_at_the_bottom() {
    let (event, pairing) = paired(&club("ladder", 6), &[1, 3, 4, 6]);
    assert_eq!(
        Vec::from_iter(pairing.boards.iter().map(|it| [it.white.0, it.black.0])),
        [[3, 1], [6, 4]]
    );
    let event =
        Change::Result { game: 0, result: GameResult::FIRST_WINS }.apply(&event).unwrap().event;
    let join = NightChange::Join { player: member("New", 2400).into(), night: night(1) };
    let event = join.apply(&event).unwrap().event;
    assert_eq!(event.ladder_order(), [2, 0, 1, 3, 4, 5, 6]);

    let later = played(&with_results(&event, 1), &[1, 2, 5, 7]);
    let first =
        Standings::new(&later, &Options { after: Round::new(1), ..Options::default() }).unwrap();
    assert!(first.places().iter().map(|it| it.player).eq(with_results(&event, 1).ladder_order()));
}

#[test]
fn in_a_swiss_only_the_first_absences_score() {
    let mut draft = club("dutch", 3).to_draft();
    draft.rules.nights = Some(NightRules { repeats: RepeatRule::default(), absences: Some(2) });
    let mut event = draft.validate().unwrap();
    for number in 1..=3 {
        event = played(&attend(&event, number, &[3], Attendance::Excused), &[1, 2]);
    }
    assert_eq!(Standings::of(&event).score(2), Points::ONE);
}

#[test]
fn a_season_is_over_only_when_it_is_ended_and_an_absence_is_no_withdrawal() {
    for system in SYSTEMS {
        let (waiting, today) = (paired(&club(system, 4), &[1, 2]).0, day(night(1)));
        assert_eq!(Stage::in_progress(&waiting, today), Some(Stage::Round(night(1))));
        assert_eq!(Stage::in_progress(&waiting, day(night(2))), None);
        assert!(NightChange::EndSeason.apply(&waiting).is_err());

        let event = with_results(&waiting, 1);
        assert_eq!(
            (Standings::of(&event).is_over(), Stage::in_progress(&event, today)),
            (false, None)
        );
        assert_eq!([today, day(night(2))].map(|day| event.night_on(day)), [1, 2].map(Round::new));
        let ended = NightChange::EndSeason.apply(&event).unwrap().event;
        assert!(Standings::of(&ended).is_over() && pair_next(&ended).is_err());
        assert!(ended.players().iter().all(|it| ended.withdrawn_from(it.no).is_none()));
        assert_eq!(NightChange::Reopen.apply(&ended).unwrap().event, event);

        let left = Change::Withdraw(StartNo(3)).apply(&event).unwrap().event;
        assert!(left.withdrawn_from(StartNo(3)).is_some());
        let back = Change::Return(StartNo(3)).apply(&played(&left, &[1, 4])).unwrap().event;
        assert_eq!(paired(&back, &[2, 3]).1.boards.len(), 1);
    }
}

#[test]
fn the_nights_keep_their_order_and_two_tabs_may_tick_at_once() {
    let event = played(&club("keizer", 4), &[1, 2]);
    let early = NightChange::Day { night: night(2), day: Date::constant(2026, 1, 1) };
    assert!(early.apply(&event).unwrap_err().to_string().contains("cannot be before night 1"));

    let ours = attend(&event, 2, &[1], Attendance::Here);
    let merged = Event::merge(&event, &ours, &attend(&event, 2, &[2], Attendance::Excused));
    assert_eq!(merged, Some(attend(&ours, 2, &[2], Attendance::Excused)));
}
