//! Match cards: a match, board by board.

use wallchart_core::{
    event::{
        BoardLine, Colour, Event, GameResult, MatchNo, MatchResult, MatchState, Outcome, Side,
    },
    teams::TeamTable,
};

use super::{
    fixtures::{how_settled, in_order},
    score_text,
    table::penalty,
};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    heading::day,
    players::{name_cell, rating_word},
};

/// One match's card; `None` if there is no such match.
pub fn match_card(table: &TeamTable<'_>, no: MatchNo) -> Option<Report> {
    let (play, at) = (table.play(), table.play().match_index(no)?);
    let of = &play.matches[at];
    let mut report = Report::within(table.event(), play.title_of(of));
    report.subtitle.truncate(1);
    report.subtitle.extend(when(table, at));
    report.push(Block::Lead(outcome(table, at)));
    if !table.event().match_cards()[at].lines.is_empty() {
        report.push(boards(table, at));
    }
    report.blocks.extend(remarks(table, at).into_iter().map(Block::Text));
    Some(report)
}

/// The card of every match that has begun, or of those of the team with this index. Its CSV has a
/// line for each board.
pub fn cards(table: &TeamTable<'_>, only: Option<usize>) -> Report {
    let (play, cards) = (table.play(), table.event().match_cards());
    let mut report = Report::about(table.event(), "Match cards");
    let is_wanted = |&at: &usize| {
        cards[at].has_begun()
            && only.is_none_or(|team| play.matches[at].side_of(play.teams[team].no).is_some())
    };
    let mut all: Option<Table> = None;
    for at in in_order(table).into_iter().filter(is_wanted) {
        report.push(Block::Heading(play.title_of(&play.matches[at])));
        let when = Vec::from_iter(when(table, at)).join(" · ");
        if cards[at].lines.is_empty() {
            let when = if when.is_empty() { when } else { when + ". " };
            report.push(Block::Text(when + &outcome(table, at)));
        } else {
            let mut card = boards(table, at);
            all.get_or_insert_with(|| Table::new("boards", "", card.columns.clone()))
                .rows
                .extend(card.rows.clone());
            card.key = format!("match-{}", play.matches[at].no);
            card.caption = when;
            report.push(card);
        }
        report.blocks.extend(remarks(table, at).into_iter().map(Block::Text));
    }
    if report.blocks.is_empty() {
        report.push(Block::Note("No match has been played yet.".to_owned()));
    }
    report.csv = all;
    report
}

fn when(table: &TeamTable<'_>, at: usize) -> impl Iterator<Item = String> {
    let of = &table.play().matches[at];
    of.round.map(|round| format!("Round {round}")).into_iter().chain(of.date.map(day))
}

fn outcome(table: &TeamTable<'_>, at: usize) -> String {
    let (of, card) = (&table.play().matches[at], &table.event().match_cards()[at]);
    let winner = Side::BOTH
        .into_iter()
        .find(|&side| card.outcome.is_some_and(|it| it[side] == Outcome::Win));
    let name = |side: Side| table.play().name(of.teams[side]);
    let score = |side: Side| format!("{}–{}", card.score[side], card.score[!side]);
    match (card.state, winner) {
        (MatchState::ToPlay, _) => "This match is still to be played.".to_owned(),
        (MatchState::Postponed, _) => "This match is postponed.".to_owned(),
        (MatchState::Void, _) => "This match is void, and does not count in the table.".to_owned(),
        (MatchState::Unfinished, _) => {
            format!("The score is {}, and some games have no result yet.", score(Side::Home))
        }
        (MatchState::Forfeited, Some(side)) => format!("{} won by forfeit.", name(side)),
        (MatchState::Forfeited, None) => "Both teams forfeited this match.".to_owned(),
        (MatchState::Played, Some(side)) => format!("{} won {}.", name(side), score(side)),
        (MatchState::Played, None) => format!("The match was drawn, {}.", score(Side::Home)),
    }
}

fn remarks(table: &TeamTable<'_>, at: usize) -> Vec<String> {
    let (play, of) = (table.play(), &table.play().matches[at]);
    let penalties = play.penalties.iter().filter(|it| it.in_match == Some(of.no));
    let mut remarks = Vec::from_iter(penalties.map(|it| penalty(play, it)));
    if matches!(of.result, MatchResult::Score(_)) {
        remarks.push(
            match table.event().match_cards()[at].lines.is_empty() {
                true => "Only the score is known, not the boards.",
                false => {
                    "The score is the one that was reported, and is not added up from these boards."
                }
            }
            .to_owned(),
        );
    }
    remarks.extend(how_settled(table, at));
    remarks
}

pub(super) fn boards(table: &TeamTable<'_>, at: usize) -> Table {
    let (play, event) = (table.play(), table.event());
    let (of, card) = (&play.matches[at], &event.match_cards()[at]);
    let [home, away] = Side::BOTH.map(|side| play.name(of.teams[side]));
    let columns = vec![
        Column::for_data("date"),
        Column::for_data("round"),
        Column::for_data("home_team"),
        Column::for_data("away_team"),
        Column::new("board", "Bd", Role::Place).meaning("Board"),
        Column::new("home_colour", "", Role::Text).meaning(format!("The colour of {home}")),
        Column::new("home_player", home, Role::Text),
        Column::new("home_rating", rating_word(event), Role::Number).minor(),
        Column::new("result", "Result", Role::Result),
        Column::new("away_player", away, Role::Text),
        Column::new("away_rating", rating_word(event), Role::Number).minor(),
    ];
    let mut rows = Table::new("boards", "", columns);
    for line in &card.lines {
        let rating = |side: Side| line.players[side].and_then(|no| event.player(no)?.rating).into();
        let result = match line.result {
            GameResult::Adjourned => Cell::from("adjourned").toned(Tone::Muted),
            GameResult::Pending => Cell::default(),
            GameResult::Forfeit(..) => Cell::from(line.result.to_string()).toned(Tone::Muted),
            GameResult::Played(..) => line.result.to_string().into(),
        };
        rows.push(vec![
            of.date.map(|day| day.to_string()).into(),
            of.round.map(|round| Cell::integer(round.number())).into(),
            home.into(),
            away.into(),
            Cell::integer(line.board),
            line.home_colour.map(|it| if it == Colour::White { "W" } else { "B" }).into(),
            player_cell(event, line, Side::Home),
            rating(Side::Home),
            result,
            player_cell(event, line, Side::Away),
            rating(Side::Away),
        ]);
    }
    let mut totals = vec![Cell::default(); rows.columns.len()];
    totals[8] = score_text(card, Side::Home).into();
    rows.totals = card.has_begun().then(|| totals.into());
    if card.lines.iter().any(|line| line.home_colour.is_some()) {
        rows.footnotes.push(format!("W or B is the colour of the player for {home}."));
    }
    if card.lines.iter().any(|line| matches!(line.result, GameResult::Forfeit(..))) {
        rows.footnotes.push("F marks a default, which is not rated.".to_owned());
    }
    rows
}

fn player_cell(event: &Event, line: &BoardLine, side: Side) -> Cell {
    match (line.players[side].and_then(|no| event.player(no)), line.result_for(side)) {
        (Some(player), _) => name_cell(event, player),
        (None, GameResult::Forfeit(false, _)) => Cell::from("Default").toned(Tone::Muted),
        (None, GameResult::Pending) => Cell::default(),
        (None, _) => Cell::default().shown_as("not named").toned(Tone::Muted),
    }
}
