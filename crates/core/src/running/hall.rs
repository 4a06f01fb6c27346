//! The numbers of the boards, which run through the hall from one section to the next.

use super::{ChangeError, Changed};
use crate::{
    event::{Draft, Event, Game, Player, Round, StartNo},
    people::forename_first,
    sorting::CompactSort,
};

/// The boards that each section plays on, its top board first. Nobody's fixed board is among them.
///
/// A section with a stated first board counts up from there. Any other keeps the boards that it has
/// played on, so that a late entry elsewhere does not move it, and takes free ones as it needs more.
pub fn board_plan(sections: &[&Event]) -> Vec<Vec<u16>> {
    let mut is_fixed = vec![false; usize::from(u16::MAX) + 1];
    fixed_boards(sections).for_each(|board| is_fixed[usize::from(board)] = true);
    let mut is_taken = is_fixed.clone();
    let needed = |section: &Event| section.players().len() / 2;

    let mut plan = vec![Vec::new(); sections.len()];
    for (boards, section) in plan.iter_mut().zip(sections) {
        // Two rooms may both begin at board 1.
        let stated = section.rules().first_board.into_iter().flat_map(|first| first..=u16::MAX);
        boards.extend(stated.filter(|&it| !is_fixed[usize::from(it)]).take(needed(section)));
        boards.iter().for_each(|&board| is_taken[usize::from(board)] = true);
    }
    let mut take = |board: &u16| !std::mem::replace(&mut is_taken[usize::from(*board)], true);
    let follows = |section: &Event| section.rules().first_board.is_none();
    for (boards, section) in plan.iter_mut().zip(sections).filter(|it| follows(it.1)) {
        if sections.len() > 1 {
            boards.extend(played_on(section).filter(&mut take));
            boards.compact_sort_unstable();
        }
    }
    let mut first = 1;
    for (at, (boards, section)) in plan.iter_mut().zip(sections).enumerate() {
        if at > 0 || !follows(section) {
            first = boards.first().copied().unwrap_or(first);
        }
        let lacking = needed(section).saturating_sub(boards.len());
        boards.extend((first..=u16::MAX).filter(&mut take).take(lacking));
        boards.compact_sort_unstable();
    }
    plan
}

/// A board below a round's top board was somebody's fixed one.
fn played_on(section: &Event) -> impl Iterator<Item = u16> {
    section.games().chunk_by(|a, b| a.round == b.round).flat_map(move |round| {
        let ordinary = round.iter().filter(move |game| fixed_board(section, game).is_none());
        let boards = ordinary.filter_map(|game| game.board);
        let top = boards.clone().next();
        boards.filter(move |&board| Some(board) >= top)
    })
}

/// Where both have one, the lower number; with whose it is.
fn fixed_board(event: &Event, game: &Game) -> Option<(u16, StartNo)> {
    let of = |no: StartNo| Some((event.player(no)?.fixed_board?, no));
    of(game.first).into_iter().chain(of(game.second)).min()
}

/// A change to the section with this index, with the pairs that it has made put on their boards in
/// the hall. `sections` are as they were before it. Every other game stays where it is, unless a
/// player who was moved by hand brings a fixed board.
///
/// # Errors
/// Only if the event is no longer sound.
pub fn seated(changed: Changed, sections: &[&Event], at: usize) -> Result<Changed, ChangeError> {
    let (before, after) = (sections[at], &changed.event);
    let fixed = Vec::from_iter(fixed_boards(sections));
    let has_a_plan = sections.len() > 1 || !fixed.is_empty() || after.rules().first_board.is_some();
    // A change to the players may renumber them, and makes no pair. Pairing a night takes its ticks.
    let unticked = |player: &Player| Player { arrived: false, ..player.clone() };
    let same_players =
        || before.players().iter().map(unticked).eq(after.players().iter().map(unticked));
    if !has_a_plan || after.team_play().is_some() || !same_players() {
        return Ok(changed);
    }
    let (mut games, mut summary) = (after.games().to_vec(), changed.summary);
    for round in games.chunk_by_mut(|a, b| a.round == b.round) {
        let old = games_of(before, round[0].round);
        let is_numbered = round.iter().all(|game| game.round.is_some() && game.board.is_some());
        if !is_numbered || round.iter().map(pair).eq(old.iter().map(pair)) {
            continue;
        }
        let is_swap = old.len() == round.len();
        let mut seats = Vec::<Seat>::new();
        for game in &*round {
            if seats.iter().all(|seat| seat.pair != pair(game)) {
                let is_new = old.iter().all(|old| pair(old) != pair(game));
                let stays = |board: &u16| !is_new || is_swap && !fixed.contains(board);
                let wanted = fixed_board(after, game).filter(|_| is_new);
                seats.push(Seat { pair: pair(game), board: game.board.filter(stays), wanted });
            }
        }
        for (board, no) in give_fixed_boards(&mut seats, &sections[..at]) {
            let note = format!(
                " Board {board} is in use, so {} is on another board.",
                forename_first(after.label(no))
            );
            summary.push_str(if summary.contains(&note) { "" } else { &note });
        }
        let plan = board_plan(sections);
        // With all its own boards in use, a section goes on after the last in the hall.
        let last = plan.iter().flatten().max().map_or(0, |&last| last);
        let beyond = (last.saturating_add(1)..=u16::MAX).filter(|board| !fixed.contains(board));
        let in_use = Vec::from_iter(seats.iter().filter_map(|seat| seat.board));
        let mut free = plan[at].iter().copied().chain(beyond).filter(|it| !in_use.contains(it));
        for seat in seats {
            let board = seat.board.or_else(|| free.next());
            round.iter_mut().filter(|it| pair(it) == seat.pair).for_each(|it| it.board = board);
        }
    }
    Ok(Changed { event: Draft { games, ..after.to_draft() }.validate()?, summary })
}

/// Two players who meet in a round, however many games they play.
struct Seat {
    pair: (StartNo, StartNo),
    board: Option<u16>,
    wanted: Option<(u16, StartNo)>,
}

/// Gives those that cannot be had, because an earlier section or board has the same.
fn give_fixed_boards(seats: &mut [Seat], earlier: &[&Event]) -> Vec<(u16, StartNo)> {
    let mut refused = Vec::new();
    for at in 0..seats.len() {
        let Some((board, no)) = seats[at].wanted else { continue };
        let mut players = earlier.iter().flat_map(|section| section.players());
        match players.any(|it| it.fixed_board == Some(board) && it.withdrawn_after.is_none())
            || seats.iter().any(|seat| seat.board == Some(board))
        {
            true => refused.push((board, no)),
            false => seats[at].board = Some(board),
        }
    }
    refused
}

fn fixed_boards(sections: &[&Event]) -> impl Iterator<Item = u16> {
    sections.iter().flat_map(|section| section.players()).filter_map(|player| player.fixed_board)
}

fn games_of(event: &Event, round: Option<Round>) -> &[Game] {
    let games = event.games();
    &games[games.partition_point(|it| it.round < round)
        ..games.partition_point(|it| it.round <= round)]
}

fn pair(game: &Game) -> (StartNo, StartNo) {
    (game.first.min(game.second), game.first.max(game.second))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        event::GameResult,
        pairing::boards,
        running::{Change, pair_next},
    };

    struct Hall(Vec<Event>);

    impl Hall {
        /// Each section's number of players, and the fixed boards as section, player and board.
        fn of(sizes: &[u32], fixed: &[(usize, u32, u16)]) -> Self {
            let section = |(at, &size): (usize, &u32)| {
                let mut draft = Draft::default();
                draft.rules.planned_rounds = Round::new(3);
                draft.players.extend((1..=size).map(|no| Player {
                    fixed_board: fixed.iter().find(|it| (it.0, it.1) == (at, no)).map(|it| it.2),
                    ..Player::new(StartNo(no), format!("P{no}"))
                }));
                draft.validate().unwrap()
            };
            Self(sizes.iter().enumerate().map(section).collect())
        }

        fn take(&mut self, at: usize, changed: Changed) -> String {
            let seated = seated(changed, &Vec::from_iter(&self.0), at).unwrap();
            self.0[at] = seated.event;
            seated.summary
        }

        fn change(&mut self, at: usize, change: Change) {
            self.take(at, change.apply(&self.0[at]).unwrap());
        }

        /// The boards of the new round, in the order of the pairing.
        fn pair(&mut self, at: usize) -> Vec<u16> {
            for game in 0..self.0[at].games().len() {
                self.change(at, Change::Result { game, result: GameResult::DRAW });
            }
            self.take(at, pair_next(&self.0[at]).unwrap().0);
            self.latest(at)
        }

        fn latest(&self, at: usize) -> Vec<u16> {
            let round = self.0[at].rounds().and_then(Round::new);
            games_of(&self.0[at], round).iter().map(|game| game.board.unwrap()).collect()
        }
    }

    #[test]
    fn boards_run_through_the_hall_whichever_section_is_paired_first() {
        let mut hall = Hall::of(&[6, 5, 4], &[]);
        assert_eq!([2, 0, 1].map(|at| hall.pair(at)), [vec![6, 7], vec![1, 2, 3], vec![4, 5]]);
        let shown = boards(&hall.0[2], Round::FIRST);
        assert_eq!(Vec::from_iter(shown.iter().map(|it| it.0)), [6, 7]);
    }

    #[test]
    fn late_entries_move_no_other_section() {
        let mut hall = Hall::of(&[4, 4], &[]);
        assert_eq!([0, 1].map(|at| hall.pair(at)), [[1, 2], [3, 4]]);
        let late = ["Young", "Zane"].map(|name| Player::new(StartNo(0), name));
        hall.change(0, Change::Enter(late.to_vec()));
        let (round, result) = (Some(Round::FIRST), GameResult::Pending);
        hall.change(
            0,
            Change::Add { white: StartNo(5), black: StartNo(6), round, date: None, result },
        );
        assert_eq!(hall.latest(0), [1, 2, 5]);
        assert_eq!([1, 0].map(|at| hall.pair(at)), [vec![3, 4], vec![1, 2, 5]]);
    }

    #[test]
    fn a_fixed_board_is_its_player_s_in_every_round_and_nobody_else_s() {
        let mut hall = Hall::of(&[6, 6], &[(1, 3, 2)]);
        assert_eq!([0, 1].map(|at| hall.pair(at)), [[1, 3, 4], [5, 6, 2]]);
        hall.pair(1);
        let theirs =
            hall.0[1].games().iter().filter(|it| [it.first, it.second].contains(&StartNo(3)));
        assert_eq!(Vec::from_iter(theirs.map(|game| game.board)), [Some(2), Some(2)]);
    }

    #[test]
    fn a_fixed_board_goes_with_a_player_who_is_moved_by_hand() {
        let mut hall = Hall::of(&[6], &[(0, 3, 40)]);
        assert_eq!(hall.pair(0), [1, 2, 40]);
        hall.change(0, Change::Swap { round: Round::FIRST, players: [StartNo(1), StartNo(3)] });
        assert_eq!(hall.latest(0), [40, 2, 1]);
    }

    #[test]
    fn two_games_never_share_a_fixed_board() {
        let mut hall = Hall::of(&[4, 4], &[(0, 1, 9), (0, 2, 9), (1, 1, 9)]);
        let said = [0, 1].map(|at| hall.take(at, pair_next(&hall.0[at]).unwrap().0));
        assert_eq!([hall.latest(0), hall.latest(1)], [[9, 1], [3, 4]]);
        assert!(said[0].ends_with("Board 9 is in use, so P2 is on another board."), "{said:?}");
    }

    #[test]
    fn a_stated_first_board_stands_and_the_next_section_follows_it() {
        let mut hall = Hall::of(&[4, 4, 4], &[]);
        let mut draft = hall.0[1].to_draft();
        draft.rules.first_board = Some(101);
        hall.0[1] = draft.validate().unwrap();
        assert_eq!([0, 1, 2].map(|at| hall.pair(at)), [[1, 2], [101, 102], [103, 104]]);
    }

    #[test]
    fn a_result_or_a_game_taken_out_moves_nobody() {
        let mut hall = Hall::of(&[4, 6], &[]);
        hall.pair(1);
        hall.change(1, Change::Drop(0));
        hall.change(1, Change::Result { game: 0, result: GameResult::DRAW });
        assert_eq!(hall.latest(1), [4, 5]);
    }
}
