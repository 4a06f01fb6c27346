//! One team: its matches, its players, and its other seasons.

use wallchart_core::{
    event::{Kind, Side, TeamScore},
    sorting::CompactSort,
    teams::{TeamTable, scorers},
};

use super::{
    fixtures::{day_cell, in_order, note, note_column, score_cell},
    has_venues, name, score_marks,
    scorers::rows,
    table::penalty,
    team_cell, tone,
    working::standing,
};
use crate::{Block, Cell, Column, Link, Report, Role, Table, words::listed};

/// A team's place, fixtures, results and players. The team is an index into the event's list.
pub fn team_page(table: &TeamTable<'_>, team: usize) -> Report {
    let (play, event, tally) = (table.play(), table.event(), table.tally(team));
    let details = &play.teams[team];
    let mut report = Report::within(event, name(table, team).to_owned());
    report.push(Block::Lead(standing(table, team)));
    let games = table.score(team, TeamScore::GamePoints);
    let facts = [
        ("Matches", format!("won {}, drew {}, lost {}", tally.won, tally.drawn, tally.lost)),
        ("Game points", format!("{games} for, {} against", tally.conceded)),
    ];
    report.push(Block::Facts(facts.map(|(label, value)| (label.to_owned(), value)).to_vec()));
    report.push(matches(table, team));
    let penalties = play.penalties.iter().filter(|it| it.team == details.no);
    report.blocks.extend(penalties.map(|it| Block::Text(penalty(play, it))));

    let mut players = scorers(table, Some(team));
    players.compact_sort_by_key(|it| (it.board, it.registered.is_none(), it.registered));
    let has_played = |no| players.iter().any(|it| event.players()[it.player].no == no);
    let unused = details.squad.iter().filter(|&&no| !has_played(no)).map(|&no| event.label(no));
    let unused = Some(Vec::from_iter(unused).join("; ")).filter(|names| !names.is_empty());
    if !players.is_empty() {
        let mut rows = rows(table, "players", players.iter().map(|it| (it.board, None, it)), false);
        rows.caption = "Players".to_owned();
        report.push(rows);
    }
    let opening = if players.is_empty() { "The squad" } else { "Also in the squad" };
    report.blocks.extend(unused.map(|names| Block::Text(format!("{opening}: {names}."))));
    report
}

fn matches(table: &TeamTable<'_>, team: usize) -> Table {
    let (play, cards, no) =
        (table.play(), table.event().match_cards(), table.play().teams[team].no);
    let round = match table.kind() {
        Kind::RoundRobin if play.matches.iter().any(|it| it.date.is_some()) => {
            Column::for_data("round")
        }
        Kind::RoundRobin | Kind::Swiss | Kind::Knockout | Kind::Ladder => {
            Column::new("round", "Rd", Role::Place).meaning("Round")
        }
    };
    let columns = vec![
        round,
        Column::new("date", "Date", Role::Text),
        Column::new("opponent", "Opponent", Role::Name),
        Column::new("venue", if has_venues(table) { "Venue" } else { "Board 1" }, Role::Text),
        Column::new("score", "Score", Role::Result),
        note_column(table),
    ];
    let mut rows = Table::new("matches", "Matches", columns);
    let own =
        in_order(table).into_iter().filter_map(|at| Some((at, play.matches[at].side_of(no)?)));
    let own = Vec::from_iter(own);
    for &(at, side) in &own {
        let (of, card) = (&play.matches[at], &cards[at]);
        let venue = match has_venues(table) {
            true => Some(if side == Side::Home { "Home" } else { "Away" }.to_owned()),
            false => of.colour_of(side).map(|it| it.to_string()),
        };
        let round = of.round.map(|round| match table.kind() == Kind::Swiss {
            true => Cell::integer(round.number()).linked(Link::TeamPairing(round, no)),
            false => Cell::integer(round.number()),
        });
        rows.push(vec![
            round.into(),
            of.date.map(day_cell).into(),
            team_cell(play, of.teams[!side]),
            venue.into(),
            score_cell(of, card, side).toned(tone(card, side)),
            note(table, at).into(),
        ]);
    }
    rows.footnotes = score_marks(own.iter().map(|&(at, _)| &cards[at]));
    let byes = play.byes.iter().filter(|bye| bye.team == no).map(|bye| bye.round);
    let byes = Some(listed(byes)).filter(|rounds| !rounds.is_empty());
    rows.footnotes.extend(byes.map(|rounds| format!("No match in round {rounds}.")));
    rows
}
