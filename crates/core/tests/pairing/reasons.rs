//! Explanations of boards.

use wallchart_core::{event::*, pairing::*};

use crate::{
    events::{round, system, troubled, written},
    properties::SWISS,
};

fn obstacles(draft: Draft, name: &str, player: u32) -> Vec<(u32, u32, Option<Obstacle>)> {
    let explanation =
        explain(&draft.validate().unwrap(), &system(name), None, StartNo(player)).unwrap();
    let obvious = |step: &PairingStep| match *step {
        PairingStep::Obvious { player, opponent, obstacle, .. } => {
            Some((player.0, opponent.0, obstacle))
        }
        PairingStep::Bracket { .. }
        | PairingStep::Figure { .. }
        | PairingStep::Opposition { .. }
        | PairingStep::Moved { .. }
        | PairingStep::Colours(_)
        | PairingStep::Bye(_) => None,
    };
    explanation.steps.iter().filter_map(obvious).collect()
}

#[test]
fn the_rule_that_ruled_out_the_obvious_opponent_is_named() {
    let all_drawn = written(&[2000; 4], 5, &["1=3 4=2"]);
    assert_eq!(obstacles(all_drawn, "dutch", 1)[0], (1, 3, Some(Obstacle::AlreadyMet(round(1)))));

    let favourites_won = written(&[2000; 8], 5, &["1>5 6<2 3>7 8<4"]);
    let (1, 3, Some(Obstacle::Worse(criterion))) = obstacles(favourites_won, "dutch", 1)[0] else {
        panic!()
    };
    assert_eq!(criterion.code, "C12");

    let mut kept_apart = written(&[2000; 4], 5, &[]);
    kept_apart.rules.forbidden.push(Forbidden {
        players: vec![StartNo(2), StartNo(4)],
        first_round: round(1),
        last_round: round(1),
    });
    assert_eq!(
        obstacles(kept_apart, "dutch", 1),
        [(1, 3, Some(Obstacle::RestUnpairable)), (4, 2, Some(Obstacle::Forbidden))]
    );
}

#[test]
fn every_board_of_every_system_has_reasons_that_fit_it() {
    for name in SWISS.into_iter().chain(["round-robin"]) {
        for event in [2, 5, 8].map(|seed| troubled(seed, name, 15, 6).unwrap()) {
            for number in Round::up_to(6) {
                let Ok(pairing) = pair(&event, &system(name), Some(number)) else { continue };
                for board in &pairing.boards {
                    let explanation =
                        explain(&event, &system(name), Some(number), board.black).unwrap();
                    assert_eq!(explanation.board, Some(*board), "{name}");
                    assert_eq!(
                        explanation
                            .steps
                            .iter()
                            .filter(|step| matches!(step, PairingStep::Colours(_)))
                            .count(),
                        1,
                        "{name}"
                    );
                    let mut has_obvious = false;
                    for step in &explanation.steps {
                        let PairingStep::Obvious { player, opponent, obstacle, .. } = *step else {
                            continue;
                        };
                        let meet = [(player, opponent), (opponent, player)]
                            .contains(&(board.white, board.black));
                        assert_eq!(obstacle.is_none(), meet, "{name}: {explanation:?}");
                        has_obvious = true;
                    }
                    assert!(has_obvious || name == "round-robin", "{name}: {explanation:?}");
                }
                for &player in &pairing.byes {
                    let explanation = explain(&event, &system(name), Some(number), player).unwrap();
                    assert!(
                        explanation.steps.iter().any(|step| matches!(step, PairingStep::Bye(_))),
                        "{name}"
                    );
                }
            }
        }
    }
}
