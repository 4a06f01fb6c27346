//! A team event's entries, or one of its rounds, as its players look for them.

use wallchart_core::{
    event::{ByeKind, Round, Side, Team},
    people::folded,
    sorting::CompactSort,
    teams::TeamTable,
};

use super::{card, fixtures, score_marks, score_text, team_cell};
use crate::{
    Cell, Column, Role, RoundSheet, Seat, Table, Tone,
    round_sheet::{against, entry_words},
};

pub(crate) fn entries_sheet(table: &TeamTable<'_>) -> RoundSheet {
    let play = table.play();
    let columns = vec![
        Column::new("no", "No.", Role::Place).meaning("Team number"),
        Column::new("name", "Team", Role::Name),
        Column::new("squad", "Squad", Role::Text).minor(),
    ];
    let mut teams = Table::new("entries", "", columns);
    for team in &play.teams {
        let squad = Vec::from_iter(team.squad.iter().map(|&no| table.event().label(no)));
        teams.push(vec![
            Cell::integer(team.no.0),
            team_cell(play, team.no),
            squad.join("; ").into(),
        ]);
    }
    RoundSheet::of_entries(teams, play.teams.iter().map(|team| team.name.as_str()))
}

/// Tables are numbered in the order of the matches, which is that of the pairing.
pub(crate) fn round_sheet(table: &TeamTable<'_>, round: Round) -> RoundSheet {
    let (event, play, cards) = (table.event(), table.play(), table.event().match_cards());
    let in_round = |&at: &usize| play.matches[at].round == Some(round);
    let matches = Vec::from_iter((0..play.matches.len()).filter(in_round));
    let mut by_board = fixtures::rows(table, &matches);
    by_board.columns.insert(0, Column::new("table", "Table", Role::Place));
    (1_usize..)
        .zip(&mut by_board.rows)
        .for_each(|(no, row)| row.cells.insert(0, Cell::integer(no)));
    let mut days = matches.iter().map(|&at| play.matches[at].date);
    if days.next().is_none_or(|first| days.all(|day| day == first)) {
        let date = by_board.columns.iter_mut().find(|it| it.key.as_deref() == Some("date"));
        date.into_iter().for_each(|column| column.heading = None);
    }
    by_board.footnotes = score_marks(matches.iter().map(|&at| &cards[at]));
    by_board.footnotes.extend(fixtures::byes(play, round));

    let columns = vec![
        Column::new("name", "Team", Role::Name),
        Column::new("table", "Table", Role::Total),
        Column::new("colour", "Board 1", Role::Text).meaning("The team's colour on board 1"),
        Column::new("opponent", "Opponent", Role::Text),
    ];
    let (mut by_name, mut seats) = (Table::new("pairings", "", columns), Vec::new());
    let mut teams = Vec::from_iter(&play.teams);
    teams.compact_sort_by_cached_key(|team| folded(&team.name));
    for team in teams {
        let mut own = (1_usize..)
            .zip(&matches)
            .filter_map(|(no, &at)| Some((no, at, play.matches[at].side_of(team.no)?)))
            .peekable();
        if own.peek().is_none() {
            let why = without_match(table, team, round);
            let why_cell = Cell::from(why).toned(Tone::Muted);
            by_name.push(vec![
                team_cell(play, team.no),
                Cell::default(),
                Cell::default(),
                why_cell,
            ]);
            seats.push(Seat::without_board(&team.name, why));
        }
        for (no, at, side) in own {
            let (colour, other) = (play.matches[at].colour_of(side), play.matches[at].teams[!side]);
            by_name.push(vec![
                team_cell(play, team.no),
                Cell::integer(no),
                colour.map(|colour| colour.to_string()).into(),
                team_cell(play, other),
            ]);
            let mut words = against(None, play.name(other));
            words.extend(colour.map(|colour| format!(" {colour} on board 1.")));
            words.extend(score_text(&cards[at], side).map(|score| format!(" Score: {score}")));
            seats.push(Seat { name: team.name.clone(), board: Some(format!("Table {no}")), words });
        }
    }

    let mut named = Vec::new();
    for (no, &at) in (1..).zip(&matches).filter(|&(_, &at)| !cards[at].lines.is_empty()) {
        let caption = format!("Table {no}: {}", play.title_of(&play.matches[at]));
        named.push(Table { caption, ..card::boards(table, at) });
        for (line, side) in cards[at].lines.iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
        {
            let Some(player) = line.players[side].and_then(|no| event.index_of(no)) else {
                continue;
            };
            let mut entries = event.cards()[player].entries().iter();
            let entry = line.game.and_then(|game| entries.find(|it| it.game == Some(game)));
            let mut words = format!("For {}.", play.name(play.matches[at].teams[side]));
            words.extend(entry.map(|entry| format!(" {}", entry_words(event, entry))));
            let board = Some(format!("Table {no}, board {}", line.board));
            seats.push(Seat { name: event.label_at(player).to_owned(), board, words });
        }
    }
    let subject = format!("Round {round}");
    RoundSheet { subject, by_name, by_board: Some(by_board), cards: named, seats }
}

fn without_match(table: &TeamTable<'_>, team: &Team, round: Round) -> &'static str {
    let bye = table.play().byes.iter().find(|bye| (bye.team, bye.round) == (team.no, round));
    match bye.map(|bye| bye.kind) {
        Some(ByeKind::Pairing) => "Pairing bye",
        Some(ByeKind::Full) => "Full bye",
        Some(ByeKind::Half) => "Half bye",
        Some(ByeKind::Zero) | None if team.withdrawn => "Withdrawn",
        Some(ByeKind::Zero) | None => "No match",
    }
}
