use wallchart_core::{
    event::{EntryKind, Event, Round},
    pairing::boards,
    sorting::CompactSort,
};

use crate::{
    Cell, Column, Report, Role, Table, Tone,
    heading::round_title,
    players::{entry_in_words, is_off_the_sheet, name_cell},
};

/// A round as players look for it on the wall: each name in order, with its board, colour and opponent.
pub fn pairings_by_name(event: &Event, round: Round) -> Report {
    let mut board_of = vec![0; event.games().len()];
    boards(event, round).into_iter().for_each(|(board, game)| board_of[game] = board);
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        Column::new("board", "Board", Role::Total),
        Column::new("colour", "Colour", Role::Text),
        Column::new("opponent", "Opponent", Role::Text),
        Column::new("points", "Pts", Role::Number).meaning("Points before the round").minor(),
    ];
    let mut table = Table::new("pairings", "", columns);
    let mut players = Vec::from_iter(event.players().iter().zip(event.cards()));
    players.compact_sort_by_cached_key(|(player, _)| {
        deunicode::deunicode(&player.name).to_lowercase()
    });
    for (player, card) in players {
        let Some(entry) = card.in_round(round).first() else { continue };
        if is_off_the_sheet(event, entry) {
            continue;
        }
        let opponent = match (entry.opponent(), entry.kind) {
            (Some(opponent), _) => name_cell(event, &event.players()[opponent]),
            (None, EntryKind::Absent) => Cell::from("Not paired").toned(Tone::Muted),
            (None, _) => Cell::from(entry_in_words(event, entry)).toned(Tone::Muted),
        };
        table.push(vec![
            name_cell(event, player).shown_as(event.label(player.no)),
            entry.game.map(|game| Cell::integer(board_of[game])).into(),
            entry.colour().map(|colour| colour.to_string()).into(),
            opponent,
            event.total_before(player.no, round).filter(|_| round > Round::FIRST).into(),
        ]);
    }
    let mut report = Report::about(event, &format!("{} by name", round_title(event, round)));
    report.push(table);
    report
}
