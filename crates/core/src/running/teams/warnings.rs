//! What a controller should look at on a card. Each league has rules of its own, so nothing here is
//! refused.

use super::{
    Divisions,
    divisions::{LeagueTeam, Tie},
};
use crate::{
    event::{
        BoardLine, BySide, Event, GameResult, Kind, Match, MatchResult, Points, Side, StartNo, Team,
    },
    people::forename_first,
    sorting::CompactSort,
    words::{counted, listed},
};

impl Divisions<'_> {
    /// A sentence for each breach of board order or eligibility in the match with this index, and
    /// for whatever else on its card may be a slip.
    pub fn warnings(&self, at: usize) -> Vec<String> {
        let event = self.event();
        let Some(of) = event.team_play().and_then(|play| play.matches.get(at)) else {
            return Vec::new();
        };
        let mut boards = event.match_cards()[at].lines.clone();
        let mut found = of_results(event, of, &boards);
        boards.dedup_by_key(|line| (line.board, line.players));
        for side in Side::BOTH {
            let Some(team) = self.team_in(at, side) else { continue };
            let seats =
                Vec::from_iter(boards.iter().filter_map(|it| Some((it.board, it.players[side]?))));
            found.extend(empty_board(&boards, side, &team.team.name));
            found.extend(of_squad_order(event, team.team, &seats));
            for (index, &(board, no)) in seats.iter().enumerate() {
                let faults = of_higher_boards(event, &seats[..index], no).into_iter();
                let faults = faults.chain(self.of_eligibility(of, team, no));
                let who = format!(
                    "{}, on board {board} for {},",
                    forename_first(event.label(no)),
                    team.team.name
                );
                found.extend(faults.map(|fault| format!("{who} {fault}.")));
            }
        }
        found
    }

    fn of_eligibility(&self, of: &Match, team: LeagueTeam, no: StartNo) -> Vec<String> {
        let Some(person) = self.person(self.ours, no) else { return Vec::new() };
        let is_this = |tie: &Tie| tie.to == team && tie.played_in.is_some_and(|it| it.no == of.no);
        let ties = Vec::from_iter(self.ties[person].iter().filter(|tie| !is_this(tie)));
        let teams = |test: &dyn Fn(&Tie) -> bool| {
            let mut names =
                Vec::from_iter(ties.iter().filter(|it| test(it)).map(|it| &it.to.team.name));
            names.compact_sort();
            names.dedup();
            (!names.is_empty()).then(|| listed(names))
        };
        // Somebody in both squads is a reserve of the higher team, unless they fill one of its boards.
        let is_bound = |tie: &Tie| {
            let boards = self.events[tie.to.division].boards_in_a_match().into();
            let is_them = |&it: &StartNo| self.person(tie.to.division, it) == Some(person);
            !team.team.squad.contains(&no) || tie.to.team.squad.iter().take(boards).any(is_them)
        };
        let is_higher =
            |tie: &Tie| tie.played_in.is_none() && tie.to.is_above(team) && is_bound(tie);
        let is_earlier = |other: &Match| match (other.date.zip(of.date), other.round.zip(of.round))
        {
            (Some((theirs, ours)), _) => theirs < ours,
            (None, rounds) => rounds.is_none_or(|(theirs, ours)| theirs < ours),
        };
        let played_up = |tie: &Tie| tie.played_in.is_some_and(is_earlier) && tie.to.is_above(team);
        let times = ties.iter().filter(|tie| played_up(tie)).count();
        let limit = self.event().team_play().and_then(|play| play.rules.reserve_limit);
        let is_tied = limit.is_some_and(|limit| times >= limit.into());
        let is_rival = |tie: &Tie| !tie.to.shares_a_club_with(team);
        let is_that_day = |tie: &Tie| {
            tie.played_in.is_some_and(|other| of.date.is_some() && other.date == of.date)
                && (tie.to != team || !has_several_rounds_a_day(self.event()))
        };
        let for_another_club = teams(&|tie| is_rival(tie) && tie.played_in.is_some())
            .map(|names| format!("has also played for {names}"))
            .or_else(|| teams(&is_rival).map(|names| format!("is registered for {names}")));
        let faults = [
            teams(&is_higher).map(|names| format!("is registered for a higher team, {names}")),
            teams(&played_up).filter(|_| is_tied).map(|names| {
                format!(
                    "had played {} for {names}, and so is tied to that team",
                    counted(times, "time")
                )
            }),
            for_another_club,
            teams(&is_that_day).map(|names| format!("also played for {names} on the same day")),
        ];
        faults.into_iter().flatten().collect()
    }
}

/// A Swiss may have, and so may anything that is over within a week.
fn has_several_rounds_a_day(event: &Event) -> bool {
    event.team_play().is_some_and(|play| {
        let days = || play.matches.iter().filter_map(|it| it.date);
        let is_short = days().max().zip(days().min()).is_some_and(|it| it.0.days_since(it.1) < 7);
        play.kind() == Kind::Swiss || is_short
    })
}

/// One sentence for the team, since one player out of place puts many others so.
fn of_squad_order(event: &Event, team: &Team, seats: &[(u16, StartNo)]) -> Option<String> {
    let place = |no| team.squad.iter().position(|&it| it == no);
    let mut breaches = seats.iter().enumerate().filter_map(|(index, &(board, no))| {
        let own = place(no)?;
        Some(((board, no), *seats[..index].iter().find(|seat| place(seat.1) > Some(own))?))
    });
    let ((board, no), (above, other)) = breaches.next()?;
    let more = match breaches.count() {
        0 => String::new(),
        count => {
            format!(" The players are out of squad order on {} too.", counted(count, "other board"))
        }
    };
    let ([name, other], team) = ([no, other].map(|no| forename_first(event.label(no))), &team.name);
    Some(format!(
        "{name}, on board {board} for {team}, is higher in the squad than {other} on board {above}.{more}"
    ))
}

/// `above` has the higher boards, each with its player.
fn of_higher_boards(event: &Event, above: &[(u16, StartNo)], no: StartNo) -> Option<String> {
    if let Some((board, _)) = above.iter().find(|seat| seat.1 == no) {
        return Some(format!("is on board {board} as well"));
    }
    let rating = |no| Some(event.player(no)?.rating?.0);
    let gap_to = |&(board, other): &(u16, StartNo)| {
        Some((rating(no)?.checked_sub(rating(other)?)?, board, forename_first(event.label(other))))
    };
    let (gap, board, other) = above.iter().filter_map(gap_to).max()?;
    let tolerance = event.team_play()?.rules.rating_tolerance.filter(|&most| gap > most)?;
    Some(format!(
        "is rated {gap} points above {other} on board {board}, and the rules allow only \
         {tolerance}"
    ))
}

fn empty_board(boards: &[BoardLine], side: Side, team: &str) -> Option<String> {
    let is_empty = |line: &&BoardLine| {
        let result = line.result_for(side);
        line.players[side].is_none()
            && matches!(result, GameResult::Pending | GameResult::Forfeit(false, _))
    };
    let empty = boards.iter().find(is_empty)?.board;
    let filled = boards.iter().find(|it| it.board > empty && it.players[side].is_some())?.board;
    Some(format!("{team} has nobody on board {empty}, but a player on board {filled}."))
}

fn of_results(event: &Event, of: &Match, lines: &[BoardLine]) -> Vec<String> {
    let unnamed = lines.iter().filter(|line| line.result.is_played() && line.game.is_none());
    let mut boards = Vec::from_iter(unnamed.map(|line| line.board));
    boards.dedup();
    let mut found = Vec::from_iter((!boards.is_empty()).then(|| {
        let which = if boards.len() == 1 { "board" } else { "boards" };
        format!(
            "A name is missing on {which} {}. Only a game with both names is rated. If \
             somebody did not turn up, enter the result as a default.",
            listed(&boards)
        )
    }));
    if let MatchResult::Score(score) = of.result {
        let scoring = &event.rules().scoring;
        let sum =
            BySide::from_fn(|side| lines.iter().map(|it| it.points(side, scoring)).sum::<Points>());
        if sum.home > score.home || sum.away > score.away {
            found.push(format!(
                "The boards come to {}–{}, but the score was entered as {}–{}.",
                sum.home, sum.away, score.home, score.away
            ));
        }
    }
    found
}
