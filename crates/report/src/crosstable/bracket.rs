//! A knockout, drawn as its bracket.

use std::collections::BTreeSet;

use wallchart_core::{
    event::Round,
    standings::Standings,
    stats::{Match, matches},
};

use crate::{
    Cell, Chart, Column, Link, Role, Table,
    chart::{BracketChart, Tie},
    players::name_cell,
};

/// The bracket of a knockout, with every match in its table. Any other event has none.
pub fn bracket(standings: &Standings<'_>) -> Option<Chart> {
    let (matches, players) = (matches(standings), standings.event().players());
    let main = || matches.iter().enumerate().filter(|(_, tie)| !tie.consolation);
    let rounds: BTreeSet<Round> = main().map(|(_, tie)| tie.round).collect();
    let rounds = Vec::from_iter(rounds);
    let last = *rounds.last()?;
    let lost = |tie: &Match| tie.winner.is_some() && tie.round < last;
    let left_for_last = players.len() - main().filter(|(_, tie)| lost(tie)).count();
    let stage_name = |stage: usize| match rounds.len() - stage {
        1 if left_for_last == 2 => "Final".to_owned(),
        2 if left_for_last == 2 => "Semi-finals".to_owned(),
        3 if left_for_last == 2 => "Quarter-finals".to_owned(),
        _ => format!("Round {}", rounds[stage]),
    };
    let tie = |contest: &Match| Tie {
        stage: rounds.partition_point(|&round| round < contest.round),
        sides: [0, 1].map(|side| {
            let score = contest.scores.map(|scores| scores[side].to_string());
            (
                standings.event().label_at(contest.players[side]).to_owned(),
                score.unwrap_or_default(),
            )
        }),
        winner: contest.winner,
        earlier: contest.earlier,
    };
    // A match that nobody won may be followed by two. It is drawn before the first.
    let (mut ties, mut led_on) = (Vec::from_iter(matches.iter().map(tie)), BTreeSet::new());
    for (at, _) in main() {
        ties[at].earlier =
            ties[at].earlier.map(|earlier| earlier.filter(|&before| led_on.insert(before)));
    }
    let roots = main().map(|(at, _)| at).filter(|at| !led_on.contains(at)).collect();
    let tree = BracketChart { stages: (0..rounds.len()).map(stage_name).collect(), ties, roots };
    Some(Chart::new("The bracket", &tree, table(standings, &matches)))
}

fn table(standings: &Standings<'_>, matches: &[Match]) -> Table {
    let columns = vec![
        Column::new("round", "Round", Role::Place),
        Column::new("player", "Player", Role::Name),
        Column::new("score", "Score", Role::Result),
        Column::new("opponent", "Opponent", Role::Text),
        Column::new("winner", "Winner", Role::Text).minor(),
    ];
    let mut table = Table::new("matches", "", columns);
    for contest in matches {
        let name = |side: usize| {
            name_cell(standings.event(), &standings.event().players()[contest.players[side]])
        };
        let first = contest.winner.unwrap_or(0);
        table.push(vec![
            Cell::integer(contest.round.number()).linked(Link::Round(contest.round)),
            name(first),
            contest.scores.map(|scores| format!("{}–{}", scores[first], scores[1 - first])).into(),
            name(1 - first),
            contest.winner.map(name).into(),
        ]);
    }
    table
}
