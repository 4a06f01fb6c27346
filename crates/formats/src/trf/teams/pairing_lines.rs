//! Lines 250 and 260 of a team event: virtual points, and teams that must be kept apart.

use wallchart_core::event::{
    ForbiddenTeams, Points, Round, TeamAcceleration, TeamNo, TeamPlay, TeamRules,
};

use super::lines::team_named;
use crate::{
    note::Notes,
    trf::{
        line::TrfLine,
        write::{points, record},
    },
};

/// The teams must be there already.
pub(super) fn read(lines: &[TrfLine], play: &mut TeamPlay, notes: &mut Notes) {
    for line in lines.iter().filter(|line| line.is_filled(&["250"])) {
        let grant = acceleration(line, play, notes);
        play.rules.acceleration.extend(grant);
    }
    for line in lines.iter().filter(|line| line.is_filled(&["260"])) {
        let group = forbidden(line, play, notes);
        play.rules.forbidden.extend(group);
    }
}

fn acceleration(line: &TrfLine, play: &TeamPlay, notes: &mut Notes) -> Option<TeamAcceleration> {
    let mut points = |text: &str| match text {
        "" => Some(Points::ZERO),
        text => line.parse(text, "a number of points", notes),
    };
    let points = [points(line.field(5, 8))?, points(line.field(10, 13))?];
    let first_round = line.round_or_all(line.field(15, 17), notes)?.unwrap_or(Round::FIRST);
    let last_round = line.round_or_all(line.field(19, 21), notes)?.unwrap_or(first_round);
    let first = TeamNo(line.parse(line.field(23, 26), "a team's number", notes)?);
    let last = match line.field(28, 31) {
        "" => first,
        text => TeamNo(line.parse(text, "a team's number", notes)?),
    };
    let teams = play.teams.iter().map(|team| team.no).filter(|no| (first..=last).contains(no));
    Some(TeamAcceleration { teams: teams.collect(), rounds: first_round..=last_round, points })
}

fn forbidden(line: &TrfLine, play: &TeamPlay, notes: &mut Notes) -> Option<ForbiddenTeams> {
    let first = line.round_or_all(line.field(5, 7), notes)?.unwrap_or(Round::FIRST);
    let last = line.round_or_all(line.field(9, 11), notes)?.unwrap_or(Round::MAX);
    let numbers = line.from(12).split_whitespace();
    let teams = numbers.filter_map(|text| team_named(line, text, &play.teams, notes)).collect();
    Some(ForbiddenTeams { teams, rounds: first..=last })
}

pub(super) fn write(rules: &TeamRules, out: &mut String) {
    for grant in &rules.acceleration {
        let ([of_match, of_games], (first, last)) =
            (grant.points.map(points), (grant.rounds.start(), grant.rounds.end()));
        for run in grant.teams.chunk_by(|a, b| a.0.checked_add(1) == Some(b.0)) {
            let (top, bottom) = (run[0], run[run.len() - 1]);
            record(
                out,
                format_args!(
                    "250 {of_match:>4} {of_games:>4} {first:>3} {last:>3} {top:>4} {bottom:>4}"
                ),
            );
        }
    }
    for group in &rules.forbidden {
        let numbers = String::from_iter(group.teams.iter().map(|no| format!(" {no:>4}")));
        record(
            out,
            format_args!("260 {:>3} {:>3}{numbers}", group.rounds.start(), group.rounds.end()),
        );
    }
}
