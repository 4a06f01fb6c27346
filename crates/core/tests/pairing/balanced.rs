//! The balanced Swiss, beside every pairing that FIDE's basic rules (C.04.1) allow.

use wallchart_core::{
    event::*,
    fairness::{Comparison, Measure, Settings, Study},
    pairing::*,
};

use crate::events::{boards, round, system, troubled, written};

/// Squared differences of score, colours refused, and strong preferences refused.
type Cost = [i32; 3];

fn sum(a: Cost, b: Cost) -> Cost {
    [0, 1, 2].map(|level| a[level] + b[level])
}

/// `None` if the two may not meet.
fn board_cost(event: &Event, number: Round, a: &Seat, b: &Seat) -> Option<Cost> {
    let is_between = |players: &[StartNo]| players.contains(&a.no) && players.contains(&b.no);
    let have_met = event.games().iter().any(|game| {
        game.round < Some(number)
            && game.result.is_played()
            && is_between(&[game.first, game.second])
    });
    let is_forbidden = event.rules().forbidden.iter().any(|ban| {
        (ban.first_round..=ban.last_round).contains(&number) && is_between(&ban.players)
    });
    let clash = a.due.zip(b.due).filter(|(a, b)| a.colour == b.colour);
    let refused = clash.map(|(a, b)| a.strength.min(b.strength));
    let apart = (a.score + a.virtual_points - b.score - b.virtual_points).hundredths();
    let strong = refused == Some(PreferenceStrength::Strong);
    (!have_met && !is_forbidden && refused != Some(PreferenceStrength::Absolute)).then_some([
        apart * apart,
        refused.is_some().into(),
        strong.into(),
    ])
}

fn without<'a>(seats: &[&'a Seat], no: StartNo) -> Vec<&'a Seat> {
    seats.iter().copied().filter(|seat| seat.no != no).collect()
}

fn least_cost(event: &Event, number: Round, seats: &[&Seat]) -> Option<Cost> {
    let Some((first, rest)) = seats.split_first() else { return Some([0; 3]) };
    let against = |other: &&Seat| {
        let board = board_cost(event, number, first, other)?;
        Some(sum(board, least_cost(event, number, &without(rest, other.no))?))
    };
    rest.iter().filter_map(against).min()
}

fn cost_of(event: &Event, seats: &[Seat], pairing: &Pairing) -> Cost {
    let seat = |no| seats.iter().find(|seat| seat.no == no).unwrap();
    let cost = |board: &Board| {
        board_cost(event, pairing.round, seat(board.white), seat(board.black)).unwrap()
    };
    pairing.boards.iter().map(cost).fold([0; 3], sum)
}

#[test]
fn a_round_is_paired_whenever_it_can_be_with_the_closest_scores_and_then_the_best_colours() {
    let (mut paired, mut stuck) = (0, 0);
    for seed in 0..150 {
        let name = if seed % 4 == 1 { "balanced:accelerate=quarters" } else { "balanced" };
        let (players, balanced) = (5 + seed as usize % 8, system(name));
        let rounds = (players - 2).min(7) as u8;
        let Some(event) = troubled(seed, name, players, rounds) else { continue };
        let mut draft = event.to_draft();
        draft.rules.planned_rounds = (seed % 2 == 0).then(|| round(rounds + 1));
        let event = draft.validate().unwrap();
        for number in (2..=rounds + 1).map(round) {
            let all = seats(&event, &balanced, Some(number)).unwrap();
            let field = Vec::from_iter(&all);
            let least = |bye: Option<&Seat>| {
                least_cost(&event, number, &without(&field, bye.map_or(StartNo(0), |it| it.no)))
            };
            let lowest_bye = all
                .iter()
                .filter(|seat| {
                    all.len() % 2 == 1 && seat.may_have_bye && least(Some(seat)).is_some()
                })
                .map(|seat| seat.score + seat.virtual_points)
                .min();
            let Ok(pairing) = pair(&event, &balanced, Some(number)) else {
                assert_eq!((least(None), lowest_bye), (None, None), "seed {seed}");
                stuck += 1;
                continue;
            };
            let bye = all.iter().find(|seat| pairing.byes.contains(&seat.no));
            assert_eq!(2 * pairing.boards.len() + pairing.byes.len(), all.len(), "seed {seed}");
            assert!(bye.is_none_or(|seat| seat.may_have_bye), "seed {seed}");
            assert_eq!(bye.map(|seat| seat.score + seat.virtual_points), lowest_bye, "seed {seed}");
            assert_eq!(Some(cost_of(&event, &all, &pairing)), least(bye), "seed {seed}");
            paired += 1;
        }
    }
    assert!(paired > 500 && stuck > 0, "{paired} paired, {stuck} stuck");
}

#[test]
fn dealing_large_groups_into_parts_leaves_scores_and_colours_no_worse_than_under_dutch() {
    for seed in [3, 6] {
        let event = troubled(seed, "balanced", 600, 6).unwrap();
        for number in (2..=5).map(round) {
            let all = seats(&event, &system("balanced"), Some(number)).unwrap();
            let [ours, dutch] = ["balanced", "dutch"].map(|name| {
                let pairing = pair(&event, &system(name), Some(number)).unwrap();
                assert_eq!(pairing.boards.len(), 300);
                cost_of(&event, &all, &pairing)
            });
            assert!(ours <= dutch, "seed {seed}, round {number}: {ours:?}, {dutch:?}");
        }
    }
}

/// After these draws 1 and 2 have met weaker players than 3 and 4, and so need 5 and 6, not 7 and 8.
#[test]
fn who_has_met_the_weaker_gets_the_stronger_and_is_told_why() {
    let ratings = [2000, 2000, 2000, 2000, 1900, 1880, 1500, 1480];
    let event = written(&ratings, 2, &["1=8 2=7 3=6 4=5"]).validate().unwrap();
    assert_eq!(boards(&pair(&event, &system("balanced"), None).unwrap()), "5-1 6-2 7-3 8-4");

    let steps = explain(&event, &system("balanced"), None, StartNo(1)).unwrap().steps;
    let PairingStep::Opposition { player, so_far, others, opponent, after, .. } = steps[0] else {
        panic!("{steps:?}")
    };
    assert_eq!((player.0, so_far, others, opponent.0, after), (1, Some(1480), Some(1897), 5, 1690));
}

/// The group averages 1800. By totals, 5 would need an opponent of 3000 to catch up.
#[test]
fn a_round_without_a_game_does_not_count_as_a_weak_opponent() {
    let draft = written(&[2200, 2100, 1500, 1400, 1800, 1800], 2, &["1=3 2=4 5-H 6-H"]);
    let event = draft.validate().unwrap();
    let steps = explain(&event, &system("balanced"), None, StartNo(5)).unwrap().steps;
    assert!(
        matches!(steps[0], PairingStep::Opposition { so_far: None, ideal: 1800, .. }),
        "{steps:?}"
    );
}

#[test]
fn without_ratings_the_nearest_in_rank_meet_as_colours_allow() {
    let event = written(&[0; 8], 5, &["1>5 6<2 3>7 8<4"]).validate().unwrap();
    assert_eq!(boards(&pair(&event, &system("balanced"), None).unwrap()), "2-1 4-3 5-6 7-8");
}

#[test]
fn the_opposition_is_clearly_more_even_than_under_dubov() {
    for (field, rounds) in [("bell:players=33", "6"), ("even:players=26:top=190:bottom=90", "5")] {
        let mut settings = Settings::default();
        let given = [
            ("field", field),
            ("rounds", rounds),
            ("systems", "dubov,balanced"),
            ("replays", "150"),
        ];
        given.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        let study = Study::made_to_order(settings).unwrap();
        let mut comparison = Comparison::new(study.clone());
        (0..study.batches()).for_each(|batch| comparison.add(study.run(batch)));
        let ratio = |measure| {
            let mean = |plan: usize| comparison.tallies()[plan].estimate(measure).unwrap().mean;
            mean(1) / mean(0)
        };
        assert!(ratio(Measure::AroSpread) < 0.85, "{field}: {}", ratio(Measure::AroSpread));
        assert!(ratio(Measure::TrueAroSpread) < 0.9 && ratio(Measure::Floats) < 1.02, "{field}");
    }
}
