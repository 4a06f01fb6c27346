use super::*;
use crate::{
    event::{Patch, Points},
    random::{DrawKey, Draws},
    teams::TeamTable,
};

/// It may name a team, match or board that is not there.
fn any_change(event: &Event, draws: &mut Draws) -> TeamChange {
    let mut below = |count: usize| draws.below(count as u32) as u16;
    let [team, other] = [0; 2].map(|_| TeamNo(1 + below(7)));
    let no = 1 + below(play(event).matches.len() + 1);
    let (board, side) = (1 + below(3), Side::BOTH[usize::from(below(2))]);
    let (round, name) = (Round::new(1 + below(3)), format!("Name {}", below(9)));
    match below(24) {
        0 => TeamChange::Enter(vec![Team::new(team, name)]),
        1 => TeamChange::Remove(team),
        2 => TeamChange::Renumber { team, to: other },
        3 => TeamChange::Withdraw(team),
        4 => TeamChange::Return(team),
        5 => TeamChange::Bye { team, round: round.unwrap(), kind: Some(ByeKind::Half) },
        6 => squad(team.0, &name),
        7 => TeamChange::Unpair,
        8 => TeamChange::Add { teams: BySide::new(team, other), round, date: None },
        9 => on(no, MatchChange::SwapVenue),
        10 => on(no, MatchChange::Remove),
        11 => on(no, MatchChange::Colours(Colour::Black)),
        12..=15 => on(
            no,
            MatchChange::Rule(MatchResult::Score(BySide::new(Points::ONE * 2, Points::ZERO))),
        ),
        16 => on(
            no,
            MatchChange::Seat {
                board,
                side,
                who: Seated::Newcomer(Player::new(StartNo(0), name).into()),
            },
        ),
        17..=19 => {
            on(no, MatchChange::Seat { board, side, who: Seated::Entered(StartNo(team.0.into())) })
        }
        _ => on(no, MatchChange::Result { row: usize::from(board) - 1, result: WIN }),
    }
}

#[test]
fn in_any_order_of_changes_a_board_is_stored_once_and_every_step_can_be_undone() {
    let mut made_in_all = 0;
    for (case, kind) in (0..12).zip([Kind::RoundRobin, Kind::Swiss, Kind::Knockout].repeat(4)) {
        let (mut event, mut draws) =
            (made(kind, 2, "A;B;C;D;E").remove(0), DrawKey::new(case).draws());
        for step in 0..120 {
            let changed = match kind {
                Kind::Swiss if step % 8 == 0 => pair_next_teams(&event),
                Kind::Knockout if step % 8 == 0 => TeamChange::Draw { lots: None }.apply(&event),
                Kind::Swiss | Kind::Knockout | Kind::RoundRobin | Kind::Ladder => {
                    any_change(&event, &mut draws).apply(&event)
                }
            };
            let Ok(Changed { event: next, summary }) = changed else { continue };
            assert!(summary.ends_with('.'), "{summary}");
            assert_eq!(Patch::between(&next, &event).apply(&next).as_ref(), Some(&event));
            for (at, card) in next.match_cards().iter().enumerate() {
                let boards = Vec::from_iter(card.lines.iter().map(|line| line.board));
                assert!(boards.is_empty() || boards == [1, 2], "{summary} {boards:?}");
                assert!(
                    Divisions::new(&[&next], 0).warnings(at).iter().all(|it| it.ends_with('.'))
                );
            }
            assert_eq!(TeamTable::of(&next).unwrap().places().len(), play(&next).teams.len());
            (event, made_in_all) = (next, made_in_all + 1);
        }
    }
    assert!(made_in_all > 500, "{made_in_all}");
}
