use crate::{
    event::{ByeKind, Draft, Event, GameResult, Kind, Patch, Player, Rating, Round, StartNo},
    random::{DrawKey, Draws},
    running::{Change, pair_next},
};

const WIN: GameResult = GameResult::FIRST_WINS;
const DRAW: GameResult = GameResult::DRAW;

fn player(name: &str, rating: u16) -> Player {
    Player::new(StartNo(0), name).rated(Rating(rating))
}

fn after(event: &Event, changes: impl IntoIterator<Item = Change>) -> Event {
    changes.into_iter().fold(event.clone(), |event, change| change.apply(&event).unwrap().event)
}

fn entered(count: u16) -> Event {
    let mut draft = Draft::default();
    draft.details.name = "Open".to_owned();
    (draft.rules.kind, draft.rules.planned_rounds) = (Some(Kind::Swiss), Round::new(4));
    let players = (0..count).map(|at| player(&format!("P{at}"), 2000 - 20 * at));
    after(&draft.validate().unwrap(), [Change::Enter(players.collect())])
}

fn paired(event: &Event) -> Event {
    pair_next(event).unwrap().0.event
}

fn result(game: usize, result: GameResult) -> Change {
    Change::Result { game, result }
}

fn enter(name: &str, rating: u16) -> Change {
    Change::Enter(vec![player(name, rating)])
}

fn number(event: &Event, name: &str) -> StartNo {
    event.players().iter().find(|player| player.name == name).unwrap().no
}

fn half_bye(player: StartNo, round: u8) -> Change {
    Change::Bye { player, round: Round::new(round).unwrap(), kind: Some(ByeKind::Half) }
}

fn renamed(event: &Event, no: u32, name: &str) -> Change {
    Change::Amend(Player { name: name.to_owned(), ..event.player(StartNo(no)).unwrap().clone() })
}

/// It must not matter which version is ours.
fn merged(base: &Event, ours: &Event, theirs: &Event) -> Option<Event> {
    let merged = Event::merge(base, ours, theirs);
    assert_eq!(merged, Event::merge(base, theirs, ours));
    merged
}

#[test]
fn results_on_different_boards_merge_and_two_for_one_board_conflict() {
    let base = paired(&entered(6));
    let ours = after(&base, [result(0, WIN), result(2, WIN)]);
    let theirs = after(&base, [result(1, DRAW), result(2, WIN)]);
    assert_eq!(merged(&base, &ours, &theirs), Some(after(&ours, [result(1, DRAW)])));
    assert_eq!(merged(&base, &ours, &after(&base, [result(0, DRAW)])), None);
}

#[test]
fn a_result_and_a_bye_follow_their_players_through_a_renumbering() {
    let base = paired(&entered(6));
    let ours = after(&base, [result(0, WIN), half_bye(number(&base, "P1"), 2)]);
    let theirs = after(&base, [enter("Top", 2500)]);
    assert_eq!(merged(&base, &ours, &theirs), Some(after(&ours, [enter("Top", 2500)])));
}

#[test]
fn a_result_follows_a_player_whose_name_is_corrected() {
    let base = paired(&entered(6));
    let changes = [renamed(&base, 1, "Marlow"), enter("Top", 2500)];
    let (ours, theirs) = (after(&base, [result(0, WIN)]), after(&base, changes.clone()));
    assert_eq!(merged(&base, &ours, &theirs), Some(after(&ours, changes)));
}

#[test]
fn a_bye_does_not_pass_to_somebody_who_took_a_removed_players_number() {
    let base = entered(6);
    let ours = after(&base, [half_bye(StartNo(2), 1)]);
    let theirs = after(&base, [Change::Remove(StartNo(2)), enter("Other", 1980)]);
    assert_eq!(merged(&base, &ours, &theirs), None);
}

#[test]
fn namesakes_keep_their_results_when_numbers_move() {
    let mut draft = paired(&entered(6)).to_draft();
    for player in &mut draft.players[..2] {
        (player.name, player.rating) = ("Smith".to_owned(), Some(Rating(2000)));
    }
    let base = draft.validate().unwrap();
    let (ours, theirs) = (after(&base, [result(0, WIN)]), after(&base, [enter("Top", 2500)]));
    assert_eq!(merged(&base, &ours, &theirs), Some(after(&ours, [enter("Top", 2500)])));
}

#[test]
fn entries_from_both_sides_are_slotted_in_by_rating() {
    let base = entered(4);
    let ours = after(&base, [enter("A", 1975), enter("Both", 1000)]);
    let theirs = after(&base, [enter("B", 1970), enter("Both", 1000)]);
    assert_eq!(merged(&base, &ours, &theirs), Some(after(&ours, [enter("B", 1970)])));
}

#[test]
fn a_round_that_is_taken_back_conflicts_with_its_results_and_with_the_next_round() {
    let base = paired(&entered(6));
    let taken_back = |event: &Event| after(event, [Change::TakeBack]);
    assert_eq!(merged(&base, &taken_back(&base), &after(&base, [result(0, WIN)])), None);
    let played = after(&base, (0..3).map(|game| result(game, WIN)));
    assert_eq!(merged(&played, &taken_back(&played), &paired(&played)), None);
}

#[test]
fn a_pairing_conflicts_with_a_bye_in_its_round() {
    let base = entered(6);
    assert_eq!(merged(&base, &paired(&base), &after(&base, [half_bye(StartNo(1), 1)])), None);
}

#[test]
fn a_knockouts_next_round_conflicts_with_a_corrected_result() {
    let mut draft = entered(4).to_draft();
    (draft.rules.kind, draft.rules.pairing_system) =
        (Some(Kind::Knockout), Some("knockout".to_owned()));
    let base = after(&paired(&draft.validate().unwrap()), [result(0, WIN), result(1, WIN)]);
    let corrected = after(&base, [result(0, WIN.reversed())]);
    assert_eq!(merged(&base, &paired(&base), &corrected), None);
}

#[test]
fn different_settings_merge() {
    let base = entered(4);
    let with = |tiebreaks: Option<&str>, prizes: Option<&str>| {
        let mut draft = base.to_draft();
        draft.rules.tiebreaks = tiebreaks.map(str::to_owned);
        draft.rules.prizes = prizes.map(str::to_owned);
        draft.validate().unwrap()
    };
    let (ours, theirs) = (with(Some("SB"), None), with(None, Some("50")));
    assert_eq!(merged(&base, &ours, &theirs), Some(with(Some("SB"), Some("50"))));
    assert_eq!(merged(&base, &ours, &with(Some("BH"), None)), None);
}

/// In its second round, with no result in that round yet.
fn under_way(draws: &mut Draws) -> Event {
    let first = paired(&entered(8 + draws.below(12) as u16));
    let results = (0..first.games().len()).map(|game| result(game, any_result(draws)));
    paired(&after(&first, results))
}

fn any_result(draws: &mut Draws) -> GameResult {
    [WIN, DRAW, WIN.reversed(), GameResult::Forfeit(true, false)][draws.below(4) as usize]
}

fn any_renumbering(draws: &mut Draws, event: &Event, turn: u32) -> Change {
    let mut any_number = || StartNo(1 + draws.below(event.players().len() as u32));
    match (any_number(), any_number(), draws.below(3)) {
        (player, to, 0) => Change::Renumber { player, to },
        (_, _, 1) => Change::Seed { lots: Some(draws.bits()) },
        _ => enter(&format!("Late {turn}"), 1500 + draws.below(700) as u16),
    }
}

#[test]
fn a_merge_is_the_same_as_making_both_sides_changes_in_turn() {
    for seed in 0..300 {
        let draws = &mut DrawKey::new(seed).draws();
        let base = under_way(draws);
        let (mut ours, mut theirs, mut both) = (base.clone(), base.clone(), base.clone());
        for game in 0..base.games().len() {
            let change = [result(game, any_result(draws))];
            let side = match draws.below(3) {
                0 => &mut ours,
                1 => &mut theirs,
                _ => continue,
            };
            (*side, both) = (after(side, change.clone()), after(&both, change));
        }
        let bye = [half_bye(StartNo(1 + draws.below(8)), 3)];
        (ours, both) = (after(&ours, bye.clone()), after(&both, bye));
        let name = [renamed(&base, 1 + draws.below(4), "Corrected")];
        (theirs, both) = (after(&theirs, name.clone()), after(&both, name));
        for turn in 0..draws.below(4) {
            let change = [any_renumbering(draws, &theirs, turn)];
            (theirs, both) = (after(&theirs, change.clone()), after(&both, change));
        }
        assert_eq!(merged(&base, &ours, &theirs), Some(both), "seed {seed}");
    }
}

#[test]
fn a_merge_never_loses_or_invents_a_result_and_a_patch_leads_back() {
    let mut merges = 0;
    for seed in 0..500 {
        let draws = &mut DrawKey::new(seed).draws();
        let base = under_way(draws);
        let [ours, theirs] = [0, 10].map(|side| {
            (0..1 + draws.below(3)).fold(base.clone(), |event, turn| {
                let game = draws.below(event.games().len().max(1) as u32) as usize;
                let players = [0, 1].map(|_| StartNo(1 + draws.below(8)));
                let change = match draws.below(9) {
                    0 => any_renumbering(draws, &event, side + turn),
                    1 => Change::Drop(game),
                    2 => Change::Swap { round: Round::new(2).unwrap(), players },
                    3 => Change::TakeBack,
                    4 => Change::Withdraw(players[0]),
                    _ => result(game, any_result(draws)),
                };
                change.apply(&event).map_or(event, |changed| changed.event)
            })
        });
        assert_eq!(Patch::between(&ours, &theirs).apply(&ours).as_ref(), Some(&theirs));
        let Some(merged) = Event::merge(&base, &ours, &theirs) else { continue };
        merges += 1;
        let results = |event: &Event| {
            let name = |no| event.player(no).unwrap().name.clone();
            let decided = event.games().iter().filter(|game| game.result.is_decided());
            Vec::from_iter(decided.map(|it| (it.round, name(it.first), name(it.second), it.result)))
        };
        let [base, ours, theirs, merged] = [&base, &ours, &theirs, &merged].map(results);
        for game in base.iter().chain(&ours).chain(&theirs).chain(&merged) {
            let stands = match base.contains(game) {
                true => ours.contains(game) && theirs.contains(game),
                false => ours.contains(game) || theirs.contains(game),
            };
            assert_eq!(merged.contains(game), stands, "seed {seed}: {game:?}");
        }
    }
    assert!(merges > 200, "only {merges} merged");
}

#[test]
fn an_edited_event_is_a_version_of_its_backup_and_next_years_is_not() {
    let backup = after(&paired(&entered(6)), [result(0, WIN)]);
    let mut draft = after(&backup, [enter("Top", 2500), result(1, WIN), result(2, WIN)]).to_draft();
    draft.details.name = "Renamed".to_owned();
    let later = draft.validate().unwrap();
    assert!(backup.is_version_of(&later) && later.is_version_of(&entered(6)));
    assert_eq!([later.results_missing_from(&backup), backup.results_missing_from(&later)], [2, 0]);

    let mut draft = entered(6).to_draft();
    draft.details.first_day = Some("2030-01-05".parse().unwrap());
    assert!(!draft.validate().unwrap().is_version_of(&backup));
}
