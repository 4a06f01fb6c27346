//! Joins the teams and matches of an event's rounds.

use std::collections::BTreeMap;

use wallchart_core::event::{MatchNo, Round, StartNo, Team, TeamNo, TeamPlay};

use crate::assemble::from_matches::team_key;

/// Adds a part, whose teams are known by their names, and gives its matches' new numbers.
/// `round` is for matches that have none, and `player` renumbers its players.
pub(super) fn add(
    whole: &mut TeamPlay,
    part: &TeamPlay,
    round: Round,
    player: impl Fn(StartNo) -> StartNo,
) -> BTreeMap<MatchNo, MatchNo> {
    let mut part = part.clone();
    part.numbers_mut().for_each(|no| *no = player(*no));
    if whole.teams.is_empty() {
        whole.rules = part.rules;
    } else {
        let rules = &mut whole.rules;
        (rules.boards, rules.kind) =
            (rules.boards.max(part.rules.boards), rules.kind.or(part.rules.kind));
        rules.scoring.pairing_bye = rules.scoring.pairing_bye.or(part.rules.scoring.pairing_bye);
    }
    let teams =
        BTreeMap::from_iter(part.teams.into_iter().map(|team| (team.no, add_team(whole, team))));
    let team = |no| teams.get(&no).copied().unwrap_or(no);
    let mut matches = BTreeMap::new();
    for mut it in part.matches {
        // Past the last number two matches share one, which validation refuses.
        let no = MatchNo(whole.matches.last().map_or(1, |last| last.no.0.saturating_add(1)));
        matches.insert(std::mem::replace(&mut it.no, no), no);
        (it.teams, it.round) = (it.teams.map(team), it.round.or(Some(round)));
        whole.matches.push(it);
    }
    for mut bye in part.byes {
        bye.team = team(bye.team);
        whole.byes.push(bye);
    }
    for mut it in part.penalties {
        (it.team, it.in_match) =
            (team(it.team), it.in_match.and_then(|no| matches.get(&no).copied()));
        // Each round's table may print a season's penalty again.
        if it.in_match.is_some() || !whole.penalties.contains(&it) {
            whole.penalties.push(it);
        }
    }
    matches
}

/// A team that is new keeps its number if that is free.
fn add_team(whole: &mut TeamPlay, team: Team) -> TeamNo {
    let key = team_key(&team.name);
    if let Some(known) = whole.teams.iter_mut().find(|it| team_key(&it.name) == key) {
        let more = Vec::from_iter(team.squad.into_iter().filter(|no| !known.squad.contains(no)));
        known.squad.extend(more);
        return known.no;
    }
    let numbers = || whole.teams.iter().map(|it| it.no);
    let next = TeamNo(numbers().max().map_or(1, |last| last.0.saturating_add(1)));
    let no = if numbers().any(|no| no == team.no) { next } else { team.no };
    whole.teams.push(Team { no, ..team });
    no
}
