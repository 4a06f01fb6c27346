//! What must hold for every event of every system.

use std::collections::BTreeSet;

use wallchart_core::{event::*, pairing::*};

use crate::events::{round, system, troubled, written};

pub const SWISS: [&str; 17] = [
    "dutch",
    "dutch-2017",
    "dutch:accelerate=baku",
    "dubov",
    "dubov:accelerate=quarters",
    "dubov-1997",
    "dubov-1997:accelerate=baku",
    "burstein",
    "balanced",
    "balanced:accelerate=baku",
    "crouch",
    "crouch:tail=reverse:gap=1",
    "british",
    "uschess",
    "koltanowski",
    "monrad",
    "random:seed=9",
];

fn events(name: &str) -> Vec<Event> {
    let events: Vec<Event> = (0..90)
        .filter_map(|seed| troubled(seed, name, 9 + (seed * 7 % 60) as usize, 3 + (seed % 7) as u8))
        .collect();
    assert!(events.len() >= 85, "{name} finished {} of 90", events.len());
    events
}

#[test]
fn a_swiss_pairs_everybody_once_with_no_rematch_and_no_second_bye() {
    for name in SWISS {
        for event in events(name) {
            for number in Round::up_to(event.rounds().unwrap()) {
                let byes = event
                    .byes()
                    .iter()
                    .filter(|bye| bye.round == Some(number) && bye.kind == ByeKind::Pairing);
                assert!(byes.count() <= 1, "{name}");
            }
            for card in event.cards() {
                let (mut met, mut barred) = (BTreeSet::new(), false);
                for entry in card.entries() {
                    assert_ne!(entry.kind, EntryKind::Absent, "{name}");
                    assert!(
                        entry.opponent().is_none_or(|opponent| !met.contains(&opponent)),
                        "{name}"
                    );
                    assert!(!(barred && entry.kind == EntryKind::Bye(ByeKind::Pairing)), "{name}");
                    met.extend(entry.played().map(|(opponent, _)| opponent));
                    barred |= matches!(
                        entry.kind,
                        EntryKind::Bye(ByeKind::Pairing) | EntryKind::Forfeit { won: true, .. }
                    );
                    barred |= entry.kind == EntryKind::Bye(ByeKind::Full) && name != "dutch-2017";
                }
            }
        }
    }
}

#[test]
fn colour_limits_hold_but_for_dutch_topscorers_in_the_last_round() {
    for name in
        ["dutch", "dutch-2017", "dubov", "dubov-1997", "burstein", "balanced", "monrad", "random"]
    {
        for event in events(name) {
            let last = event.rules().planned_rounds.unwrap();
            let half = event.rules().scoring.win.hundredths() * i32::from(last.number() - 1) / 2;
            let is_topscorer = |at: usize| {
                event.score_before(event.players()[at].no, last).unwrap().hundredths() > half
            };
            for (player, card) in event.cards().iter().enumerate() {
                let mut colours = Vec::new();
                for (entry, (opponent, _)) in
                    card.entries().iter().filter_map(|entry| Some((entry, entry.played()?)))
                {
                    colours.push(if entry.colour() == Some(Colour::White) { 1i32 } else { -1 });
                    let within = colours.iter().sum::<i32>().abs() <= 2
                        && colours.iter().rev().take(3).sum::<i32>().abs() < 3;
                    let exempt = name.starts_with("dutch")
                        && entry.round == Some(last)
                        && (is_topscorer(player) || is_topscorer(opponent));
                    assert!(within || exempt, "{name}: {colours:?}");
                }
            }
        }
    }
}

#[test]
fn a_forbidden_pair_is_never_made() {
    for name in SWISS {
        for event in events(name).iter().filter(|event| !event.rules().forbidden.is_empty()) {
            let Forbidden { players, last_round, .. } = &event.rules().forbidden[0];
            let boards = pair(event, &system(name), Some(*last_round))
                .map_or(Vec::new(), |pairing| pairing.boards);
            assert!(
                !boards
                    .iter()
                    .any(|board| players.contains(&board.white) && players.contains(&board.black)),
                "{name}"
            );
        }
    }
}

#[test]
fn an_event_passes_the_check_of_the_system_that_made_it() {
    let schedules = [("round-robin", 9, 9), ("round-robin", 6, 10), ("knockout", 29, 5)];
    for (name, players, rounds) in SWISS.map(|name| (name, 31, 7)).into_iter().chain(schedules) {
        for seed in [1, 2, 3, 11, 14] {
            let check =
                check(&troubled(seed, name, players, rounds).unwrap(), &system(name)).unwrap();
            assert!(check.agrees() && check.boards() > 0, "{name}, seed {seed}");
        }
    }
}

#[test]
fn the_best_fit_is_the_system_that_made_the_event() {
    for name in [
        "dutch",
        "dutch-2017",
        "dubov",
        "dubov-1997",
        "burstein",
        "balanced",
        "crouch",
        "british",
        "uschess",
        "monrad",
    ] {
        let checks = best_fit(&troubled(2, name, 60, 8).unwrap()).unwrap();
        assert_eq!(
            (checks[0].system.name(), checks[0].agrees(), checks[1].agrees()),
            (name, true, false)
        );
    }
}

#[test]
fn in_an_all_play_all_of_any_size_each_two_meet_once_a_cycle() {
    for (players, cycles) in
        (2..=21usize).flat_map(|players| [(players, 1), (players, 2), (players, 3)])
    {
        let mut recipe = Recipe::drawn(1);
        (recipe.players, recipe.rounds) =
            (players, round((cycles * (players.next_multiple_of(2) - 1)) as u8));
        (recipe.zero_bye_rate, recipe.half_bye_rate) = (0.0, 0.0);
        let event = generate(&recipe, &system("round-robin")).unwrap();
        for (player, card) in event.cards().iter().enumerate() {
            let mut opponents: Vec<usize> =
                card.entries().iter().filter_map(Entry::opponent).collect();
            opponents.sort();
            assert!(
                opponents.into_iter().eq((0..players)
                    .filter(|&other| other != player)
                    .flat_map(|other| [other].repeat(cycles)))
            );
            let colours: Vec<Option<Colour>> = card.entries().iter().map(Entry::colour).collect();
            let count =
                |colour: Colour| colours.iter().filter(|&&given| given == Some(colour)).count();
            assert!(count(Colour::White).abs_diff(count(Colour::Black)) <= cycles % 2);
            let three_running = colours
                .windows(3)
                .any(|three| three[0].is_some() && three.iter().all(|colour| *colour == three[0]));
            assert!(
                !three_running || cycles == 3 || players < 5,
                "{players} players, {cycles} cycles"
            );
        }
    }
}

#[test]
fn a_knockout_of_any_size_leaves_one_player_unbeaten() {
    for players in 2..=40usize {
        let mut recipe = Recipe::drawn(players as u64);
        (recipe.players, recipe.rounds) =
            (players, round(players.next_power_of_two().ilog2() as u8));
        (recipe.zero_bye_rate, recipe.half_bye_rate, recipe.forfeit_rate) = (0.0, 0.0, 0.0);
        let event = generate(&recipe, &system("knockout")).unwrap();
        let losses = |card: &Card| {
            card.entries()
                .iter()
                .filter(|entry| matches!(entry.played(), Some((_, Outcome::Loss))))
                .count()
        };
        assert_eq!(
            event.cards().iter().map(losses).filter(|&losses| losses == 1).count(),
            players - 1
        );
        assert_eq!(event.games().len(), players - 1);
        assert!(
            event
                .byes()
                .iter()
                .map(|bye| bye.player.0 as usize)
                .eq(1..=players.next_power_of_two() - players)
        );
    }
}

#[test]
fn tiny_fields_get_an_answer_from_every_system() {
    for listing in System::catalogue() {
        for (players, boards) in [(0, 0), (1, 0), (2, 1), (3, 1)] {
            let event = written(&[0; 3][..players], 3, &[]).validate().unwrap();
            let pairing = pair(&event, &system(listing.name), None).unwrap();
            assert_eq!(
                (pairing.boards.len(), pairing.byes.len()),
                (boards, players % 2),
                "{}",
                listing.name
            );
        }
    }
}

/// Late rounds leave few legal opponents, which is where a search by trial would not end.
#[test]
fn a_swiss_can_run_until_nearly_everybody_has_met() {
    for name in SWISS {
        let finished = (1..4).filter(|&seed| troubled(seed, name, 44, 32).is_some()).count();
        assert!(finished > 0, "{name}");
    }
}
