//! Makes the matches, and puts each game and default on its board.

use std::collections::BTreeMap;

use wallchart_core::{
    event::{
        BySide, ByeKind, Colour, Draft, GameResult, InMatch, Match, MatchNo, MatchResult, Round,
        Side, StartNo, TeamNo, TeamPlay, TeamRules, UnpairedBoard,
    },
    sorting::CompactSort,
};

use super::{TeamFile, lines::TeamLines};
use crate::{NoteKind, note::Notes};

/// A game, or somebody who won with nobody opposite. The lower team is at home until the colours
/// are known.
#[derive(Clone, Copy)]
struct Seat {
    players: BySide<Option<StartNo>>,
    game: Option<usize>,
    board: Option<u16>,
}

/// A round, and the lower and the higher team.
type Key = (Round, TeamNo, TeamNo);

pub(super) fn add_matches(
    file: &TeamFile,
    draft: &mut Draft,
    play: &mut TeamPlay,
    notes: &mut Notes,
) {
    let mut guessed = 0;
    let forfeits = file.lines.forfeits.iter();
    let forfeits =
        BTreeMap::from_iter(forfeits.map(|it| ((it.round, it.teams.home.min(it.teams.away)), it)));
    for (no, (key, mut seats)) in (1..=u16::MAX).zip(seats_by_match(file, draft)) {
        let (round, lower, higher) = key;
        let mut made = Match::new(MatchNo(no), lower, higher);
        (made.round, made.date) = (Some(round), draft.details.round_dates.get(&round).copied());
        if !by_line_ups(&mut seats, key, &file.lines, notes)
            && !by_squads(&mut seats, &made, &file.lines)
        {
            by_rating(&mut seats, draft);
            guessed += 1;
        }
        fill(&mut made, &seats, &file.lines, draft);
        let first = play.rules.home_colour.unwrap_or(Colour::White);
        let forfeit = forfeits.get(&(round, lower));
        let colour = colour_on_board_one(&seats, draft, &play.rules);
        if forfeit.map_or(colour == Some(!first), |it| it.teams.home == higher) {
            swap_sides(&mut made, &seats, draft);
        }
        made.home_colour = (colour.is_some() || forfeit.is_some()).then_some(first);
        if let Some(forfeit) = forfeit {
            made.result = MatchResult::Forfeit(forfeit.won);
            if seats.iter().filter_map(|it| it.game).any(|at| draft.games[at].result.is_played()) {
                let cause = format!(
                    "{} is forfeited, and has games that were played",
                    play.title_of(&made)
                );
                let hint = "the match counts as forfeited, and the games are rated";
                notes.warn(NoteKind::Contradiction, cause).at(forfeit.line).hint(hint);
            }
        }
        // Line 352 may be only the pattern of the colours.
        let last = seats.iter().filter_map(|it| it.board).max();
        play.rules.boards = play.rules.boards.filter(|&boards| Some(boards) >= last);
        play.matches.push(made);
    }
    draft.games.compact_sort_by_key(|game| (game.in_match.map(|it| it.no), game.board));
    if guessed > 0 {
        let cause = format!(
            "the file does not give the order of the boards in {guessed} of its {} matches, so it is taken from the ratings",
            play.matches.len()
        );
        let hint = "the scores are not affected, but board numbers and home teams may be wrong";
        notes.remark(NoteKind::Assumed, cause).hint(hint);
    }
}

/// Takes out the players' byes that only say who rested, and who had nobody opposite.
fn seats_by_match(file: &TeamFile, draft: &mut Draft) -> BTreeMap<Key, Vec<Seat>> {
    let grouping = &file.grouping;
    let meetings = grouping.opponents.iter().filter(|((_, team), other)| team < *other);
    let mut seats: BTreeMap<Key, Vec<Seat>> =
        meetings.map(|(&(round, team), &other)| ((round, team, other), Vec::new())).collect();
    let mut seat = |round: Option<Round>, player, opponent: Option<StartNo>, game| {
        let (round, team) = (round?, grouping.team_of(round?, player)?);
        let other = *grouping.opponents.get(&(round, team))?;
        if opponent.is_some_and(|no| grouping.team_of(round, no) != Some(other)) {
            return None;
        }
        let players = match team < other {
            true => BySide::new(Some(player), opponent),
            false => BySide::new(opponent, Some(player)),
        };
        let of_match = seats.get_mut(&(round, team.min(other), team.max(other)))?;
        of_match.push(Seat { players, game, board: None });
        Some(())
    };
    for (at, game) in draft.games.iter().enumerate() {
        seat(game.round, game.first, Some(game.second), Some(at));
    }
    draft.byes.retain(|bye| match bye.kind {
        ByeKind::Zero => false,
        ByeKind::Full => seat(bye.round, bye.player, None, None).is_none(),
        ByeKind::Half | ByeKind::Pairing => true,
    });
    seats
}

/// `false` if neither team has a line-up. Whoever is in none takes the first board that is free.
fn by_line_ups(seats: &mut [Seat], key: Key, lines: &TeamLines, notes: &mut Notes) -> bool {
    let (round, home, away) = key;
    let line_ups = BySide::new(key, (round, away, home)).map(|key| lines.line_ups.get(&key));
    if line_ups.home.or(line_ups.away).is_none() {
        return false;
    }
    for side in Side::BOTH {
        let Some(line_up) = line_ups[side] else { continue };
        let mut fits = true;
        for (board, player) in (1..=u16::MAX).zip(&line_up.players).filter(|it| it.1.is_some()) {
            let Some(at) = seats.iter().position(|it| it.players[side] == *player) else {
                continue;
            };
            if seats[at].board.is_none() && seats.iter().all(|it| it.board != Some(board)) {
                seats[at].board = Some(board);
            }
            fits &= seats[at].board == Some(board);
        }
        if !fits {
            let [home, away] = [home, away].map(|no| lines.name(no));
            let cause = format!(
                "in round {round} the line-ups of {home} and {away} do not fit their games"
            );
            let hint = "the games are used as they are; check the board numbers";
            notes.warn(NoteKind::Contradiction, cause).at(line_up.line).hint(hint);
        }
    }
    let teams = BySide::new(home, away);
    seats.compact_sort_by_key(|seat| {
        Side::BOTH.map(|side| place_in_squad(seat, side, teams, lines))
    });
    for at in 0..seats.len() {
        let mut free = (1..=u16::MAX).filter(|&no| seats.iter().all(|it| it.board != Some(no)));
        seats[at].board = seats[at].board.or_else(|| free.next());
    }
    true
}

/// Somebody who is in no squad comes last.
fn place_in_squad(
    seat: &Seat,
    side: Side,
    teams: BySide<TeamNo>,
    lines: &TeamLines,
) -> Option<usize> {
    let (player, squad) = (seat.players[side]?, &lines.team(teams[side])?.squad);
    Some(squad.iter().position(|&no| no == player).unwrap_or(squad.len()))
}

/// `false` if the two squads give different orders.
fn by_squads(seats: &mut [Seat], of: &Match, lines: &TeamLines) -> bool {
    let places = |seat| BySide::from_fn(|side| place_in_squad(seat, side, of.teams, lines));
    let mut left = Vec::from_iter(seats.iter().map(places).enumerate());
    for board in (1..=u16::MAX).take(seats.len()) {
        let best = BySide::from_fn(|side| left.iter().filter_map(|it| it.1[side]).min());
        let is_next = |(_, places): &(usize, BySide<Option<usize>>)| {
            Side::BOTH.into_iter().all(|side| places[side].is_none() || places[side] == best[side])
        };
        let Some(next) = left.iter().position(is_next) else { return false };
        seats[left.remove(next).0].board = Some(board);
    }
    true
}

/// Defaults go last, as leagues ask.
fn by_rating(seats: &mut [Seat], draft: &Draft) {
    let rating = |no: StartNo| {
        let at = draft.players.binary_search_by_key(&no, |player| player.no).ok()?;
        Some(u32::from(draft.players[at].rating?.0))
    };
    seats.compact_sort_by_cached_key(|seat| {
        let ratings =
            Vec::from_iter(Side::BOTH.into_iter().filter_map(|it| rating(seat.players[it]?)));
        let mean = ratings.iter().sum::<u32>().checked_div(ratings.len() as u32);
        (seat.game.is_none(), std::cmp::Reverse(mean))
    });
    (1..=u16::MAX).zip(seats).for_each(|(board, seat)| seat.board = Some(board));
}

fn fill(made: &mut Match, seats: &[Seat], lines: &TeamLines, draft: &mut Draft) {
    let line_ups = BySide::from_fn(|side| {
        let line_up = lines.line_ups.get(&(made.round?, made.teams[side], made.teams[!side]))?;
        Some(&line_up.players)
    });
    // Whoever is in a line-up, and neither played nor won, did not come.
    let absent = |side: Side, board: u16| {
        let player = *line_ups[side]?.get(usize::from(board) - 1)?;
        player.filter(|_| seats.iter().all(|it| it.players[side] != player))
    };
    let mut is_begun = false;
    for &Seat { players, game, board } in seats {
        let Some(board) = board else { continue };
        if let Some(game) = game.map(|at| &mut draft.games[at]) {
            let first = if players.home == Some(game.first) { Side::Home } else { Side::Away };
            (game.board, game.in_match) = (Some(board), Some(InMatch { no: made.no, first }));
            is_begun |= game.result != GameResult::Pending;
        } else {
            let result = GameResult::Forfeit(players.home.is_some(), players.away.is_some());
            let players = BySide::from_fn(|side| players[side].or(absent(side, board)));
            made.unpaired_boards.push(UnpairedBoard { board, players, result });
            is_begun = true;
        }
    }
    let listed = Side::BOTH.into_iter().filter_map(|side| line_ups[side]).map(Vec::len).max();
    for board in (1..=u16::MAX).take(listed.unwrap_or(0)) {
        let players = BySide::from_fn(|side| absent(side, board));
        let is_named = players.home.or(players.away).is_some();
        if seats.iter().all(|it| it.board != Some(board)) && (is_begun || is_named) {
            let result =
                if is_begun { GameResult::Forfeit(false, false) } else { GameResult::Pending };
            made.unpaired_boards.push(UnpairedBoard { board, players, result });
        }
    }
}

/// The home team's, from the highest board whose colours are known.
fn colour_on_board_one(seats: &[Seat], draft: &Draft, rules: &TeamRules) -> Option<Colour> {
    let games = seats.iter().filter_map(|seat| seat.game).map(|at| &draft.games[at]);
    let top = games.filter(|game| !game.colours_unknown).min_by_key(|game| game.board)?;
    let colour = if top.in_match?.first == Side::Home { Colour::White } else { Colour::Black };
    Some(rules.colour_on(top.board?, colour))
}

fn swap_sides(made: &mut Match, seats: &[Seat], draft: &mut Draft) {
    made.swap_sides();
    for at in seats.iter().filter_map(|seat| seat.game) {
        draft.games[at].in_match.iter_mut().for_each(|it| it.first = !it.first);
    }
}
