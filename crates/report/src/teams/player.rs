//! What a team event adds to a player's card.

use wallchart_core::{
    event::{ByeKind, Entry, EntryKind, Event, GameResult, Match, Side, StartNo, TeamNo},
    people::forename_first,
    sorting::CompactSort,
};

use crate::{
    Cell, Column, Link, Role, Table,
    words::{counted, listed},
};

/// A round for which the player was not picked.
pub(crate) fn is_rest(entry: &Entry) -> bool {
    matches!(entry.kind, EntryKind::Absent | EntryKind::Bye(ByeKind::Zero))
}

/// The match, side and board of one of a player's games.
fn seat(event: &Event, no: StartNo, game: usize) -> Option<(&Match, Side, u16)> {
    let (play, game) = (event.team_play()?, &event.games()[game]);
    let seat = game.in_match?;
    let side = if game.first == no { seat.first } else { !seat.first };
    Some((&play.matches[play.match_index(seat.no)?], side, game.board?))
}

/// The same for each board that they won with nobody opposite, in the order of their card.
fn walkovers(event: &Event, no: StartNo) -> Vec<(&Match, Side, u16)> {
    let mut found = Vec::new();
    for of in event.team_play().iter().flat_map(|play| &play.matches) {
        for (board, side) in
            of.unpaired_boards.iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
        {
            let has_won =
                board.result == GameResult::Forfeit(side == Side::Home, side == Side::Away);
            found.extend((has_won && board.players[side] == Some(no)).then_some((
                of,
                side,
                board.board,
            )));
        }
    }
    found.compact_sort_by_key(|(of, ..)| of.round.filter(|_| event.rounds().is_some()));
    found
}

fn teams_of(event: &Event, player: usize) -> Vec<TeamNo> {
    let (no, card) = (event.players()[player].no, &event.cards()[player]);
    let seats = card.entries().iter().filter_map(|entry| seat(event, no, entry.game?));
    let mut teams =
        Vec::from_iter(seats.chain(walkovers(event, no)).map(|(of, side, _)| of.teams[side]));
    teams.compact_sort_unstable();
    teams.dedup();
    teams
}

/// Such as "Marlow scored 3½ points for Ashby A."; `None` unless it is a team event.
pub(crate) fn player_lead(event: &Event, player: usize) -> Option<String> {
    let (play, no, card) = (event.team_play()?, event.players()[player].no, &event.cards()[player]);
    let names = listed(teams_of(event, player).into_iter().map(|team| play.name(team)));
    Some(match names.is_empty() {
        true => format!("{} has not played in a match.", forename_first(event.label(no))),
        false => format!(
            "{} has {} for {names}.",
            forename_first(event.label(no)),
            counted(card.score(), "point")
        ),
    })
}

/// In a team event, adds the match and the board to a table of a player's entries. Its rows have
/// these `games`, and it has a column `result`.
pub(crate) fn add_matches(
    table: &mut Table,
    event: &Event,
    player: usize,
    games: &[Option<usize>],
) {
    let Some(play) = event.team_play() else { return };
    let no = event.players()[player].no;
    let result = table.columns.iter().position(|column| column.key.as_deref() == Some("result"));
    table.columns.push(Column::new("match", "Against", Role::Text));
    table.columns.push(Column::new("board", "Bd", Role::Number).meaning("Board").minor());
    let is_reserve = teams_of(event, player).len() > 1;
    let mut walkovers = walkovers(event, no).into_iter();
    for (at, row) in table.rows.iter_mut().chain(&mut table.totals).enumerate() {
        let seat = match (games.get(at), result) {
            (Some(Some(game)), _) => seat(event, no, *game),
            (Some(None), Some(result)) if row.cells[result].text() == "Full-point bye" => {
                walkovers.next().inspect(|_| row.cells[result] = "Won by default".into())
            }
            _ => None,
        };
        let title = |(of, side, _): (&Match, Side, u16)| {
            let [own, other] = [side, !side].map(|side| play.name(of.teams[side]));
            let shown = if is_reserve { format!("{other}, for {own}") } else { other.to_owned() };
            Cell::from(format!("{own} v {other}")).shown_as(shown).linked(Link::Match(of.no))
        };
        row.cells.extend([seat.map(title).into(), seat.map(|it| Cell::integer(it.2)).into()]);
    }
}
