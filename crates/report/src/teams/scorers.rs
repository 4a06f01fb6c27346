//! Board prizes and best scorers.

use wallchart_core::{
    standings::Place,
    teams::{self, PrizeRules, Scorer, TeamTable, board_prizes},
};

use super::name;
use crate::{
    Block, Cell, Column, Report, Role, Table,
    players::{name_cell, rank_cell, rating_column},
    rating::{note_few_games, performance_cell},
    stats::percent,
    words::counted,
};

/// So many places on each board are shown.
const PRIZE_PLACES: u32 = 3;

/// The leaders of each board, then everybody by score. Its CSV has everybody.
pub fn scorers(table: &TeamTable<'_>, rules: PrizeRules) -> Report {
    let mut report = Report::about(table.event(), "Board prizes and best scorers");
    let all = teams::scorers(table, None);
    if all.is_empty() {
        report.push(Block::Note("No game is known yet.".to_owned()));
        return report;
    }
    let prizes = board_prizes(table, &all, rules);
    let leaders = prizes.iter().filter(|(_, place, _)| *place <= PRIZE_PLACES);
    let mut leaders = rows(
        table,
        "board-prizes",
        leaders.map(|(board, place, it)| (*board, Some(*place), it)),
        true,
    );
    leaders.caption = "Board prizes".to_owned();
    leaders.footnotes = vec![method(table, rules)];
    report.push(leaders);

    let mut place = 0;
    let ranked = (0..all.len()).map(|at| {
        let is_level =
            at > 0 && (all[at - 1].score, all[at - 1].games) == (all[at].score, all[at].games);
        place = if is_level { place } else { at as u32 + 1 };
        (all[at].board, Some(place), &all[at])
    });
    let mut best = rows(table, "scorers", ranked, true);
    best.caption = "Best scorers".to_owned();
    best.footnotes.push(
        "Places are decided by score, and then by fewer games played. Defaults count towards \
         neither."
            .to_owned(),
    );
    report.csv = Some(best.clone());
    report.push(best);
    report
}

fn method(table: &TeamTable<'_>, rules: PrizeRules) -> String {
    let [first, last] = if rules.by_performance {
        ["performance", "percentage"]
    } else {
        ["percentage", "performance"]
    };
    let board = if rules.registered_boards {
        "their place in the squad"
    } else {
        "the one that they played most"
    };
    let enough = match table.play().rules.prize_games {
        Some(games) => counted(games, "game"),
        None => "games in half of their team's matches".to_owned(),
    };
    format!(
        "Places are decided by {first}, then more games played, then {last}. A player's board is \
         {board}, and they need {enough}."
    )
}

/// Each with a board, and perhaps a place.
pub(super) fn rows<'s>(
    table: &TeamTable<'_>,
    key: &str,
    scorers: impl Iterator<Item = (u16, Option<u32>, &'s Scorer)>,
    with_teams: bool,
) -> Table {
    let event = table.event();
    let (board, place) = (
        Column::new("board", "Bd", Role::Place).meaning("Usual board"),
        Column::new("rank", "Place", Role::Place),
    );
    let is_by_board = key != "scorers";
    let mut columns = vec![
        if is_by_board { board.clone() } else { place.clone() },
        Column::new("name", "Name", Role::Name),
        if is_by_board {
            Column { role: Role::Number, ..place }
        } else {
            Column { role: Role::Number, ..board }.minor()
        },
        Column::new("team", "Team", Role::Text).minor(),
        rating_column(event),
    ];
    columns.extend([
        Column::new("points", "Score", Role::Total),
        Column { minor: key == "board-prizes", ..Column::new("games", "Games", Role::Number) },
        Column::new("percent", "%", Role::Number).meaning("Percentage"),
        Column::new("performance", "Perf.", Role::Number).meaning("Performance").minor(),
        Column::new("defaults_won", "Def.", Role::Number).meaning("Boards won by default").minor(),
    ]);
    let mut rows = Table::new(key, "", columns);
    let scorers = Vec::from_iter(scorers);
    let rung =
        |at: usize| scorers.get(at).map(|&(board, place, _)| (is_by_board.then_some(board), place));
    for (at, &(board, place, it)) in scorers.iter().enumerate() {
        let shared = [at.wrapping_sub(1), at + 1].map(rung).contains(&rung(at));
        let place = place
            .map(|rank| rank_cell(&Place { player: it.player, rank, shared, decided_by: None }));
        let player = &event.players()[it.player];
        let (board, place) = (Cell::integer(board), Cell::from(place));
        let (first, second) = if is_by_board { (board, place) } else { (place, board) };
        let teams = match it.teams[..] {
            _ if !with_teams => Cell::default(),
            [only] => super::name_cell(table, only),
            _ => Vec::from_iter(it.teams.iter().map(|&team| name(table, team))).join(", ").into(),
        };
        rows.push(vec![
            first,
            name_cell(event, player),
            second,
            teams,
            player.rating.into(),
            it.score.into(),
            Cell::integer(it.games),
            percent((it.games > 0).then(|| f64::from(it.score) / f64::from(it.games))),
            performance_cell(it.performance, it.rated_games),
            (it.defaults_won > 0).then(|| Cell::integer(it.defaults_won)).into(),
        ]);
    }
    note_few_games(&mut rows);
    rows
}
