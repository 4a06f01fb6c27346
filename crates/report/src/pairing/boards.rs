//! The boards of one round.

use wallchart_core::{
    event::{ByeKind, EntryKind, Event, GameResult, Round, StartNo},
    pairing::{Pairing, System, boards, recorded},
    sorting::CompactSort,
    standings::Keizer,
};

use super::{named, note_assumptions, player_cell};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    heading::round_title,
    players::{entry_in_words, is_off_the_sheet, rating_word, shows_bye_points},
    words::{at_most, counted, listed},
};

/// A round as a system pairs it. Each board leads to its reasons.
pub fn pairing_list(event: &Event, system: &System, pairing: &Pairing) -> Report {
    let round = pairing.round;
    // Beside each name is what this system pairs by.
    let is_scored_otherwise = system.keizer().as_ref() != event.keizer().map(Keizer::rules);
    let rescored = is_scored_otherwise.then(|| event.scored_by(system).ok()).flatten();
    let mut report = Report::new(crate::heading::title(event));
    report.subtitle = vec![format!("Pairings for round {round}"), system.title()];
    let mut sheet = BoardTable::new(rescored.as_ref().unwrap_or(event), round, None);
    for board in &pairing.boards {
        sheet.push(board.white, Ok(board.black), None, Some(Link::Board(round, board.white)));
    }
    for &player in &pairing.byes {
        let kind = if pairing.bye_kind == ByeKind::Pairing { "Bye" } else { "Free round" };
        sheet.push(player, Err(kind), None, Some(Link::Board(round, player)));
    }
    report.push(sheet.table);
    if event.rounds().is_some_and(|rounds| round.number() <= rounds) {
        report.push(Block::Note(format!(
            "Round {round} has been paired already. This is how the system would pair the same \
             players, from the results of the earlier rounds."
        )));
    } else if !event.has_nights() && !system.has_own_list() {
        report.blocks.extend(returning(event, pairing).map(Block::Note));
    }
    note_assumptions(&mut report, event, system, &pairing.assumptions);
    report
}

/// Few files mark a withdrawal, so the arbiter is shown who may have left.
fn returning(event: &Event, pairing: &Pairing) -> Option<String> {
    const NAMED: usize = 8;
    let last = Round::new(pairing.round.number() - 1)?;
    let was_away = |no: &StartNo| {
        let entries = event.index_of(*no).map_or(&[][..], |at| event.cards()[at].in_round(last));
        let is_away = |kind| matches!(kind, EntryKind::Absent | EntryKind::Bye(ByeKind::Zero));
        entries.iter().all(|entry| is_away(entry.kind))
    };
    let seated = pairing.boards.iter().flat_map(|board| [board.white, board.black]);
    let mut players: Vec<StartNo> =
        seated.chain(pairing.byes.iter().copied()).filter(was_away).collect();
    players.compact_sort_unstable();
    let names = listed(at_most(NAMED, players.iter().map(|&no| named(event, no))));
    // In an all-play-all a free round looks the same, and the schedule is fixed anyway.
    (!players.is_empty() && pairing.bye_kind == ByeKind::Pairing).then(|| {
        format!(
            "These players missed round {last} but have not been withdrawn, so they are paired: \
             {names}."
        )
    })
}

/// A round as it was played, with its results and byes.
pub fn round_results(event: &Event, round: Round) -> Report {
    let mut report = Report::about(event, &round_title(event, round));
    let mut sheet =
        BoardTable::new(event, round, Some(Column::new("result", "Result", Role::Result)));
    let games = recorded(event, round);
    for (board, game) in
        boards(event, round).into_iter().map(|(board, at)| (board, &event.games()[at]))
    {
        sheet.board = board - 1;
        let result = Cell::from(game.result.to_string())
            .toned((!game.result.is_played()).then_some(Tone::Muted));
        sheet.push(game.first, Ok(game.second), Some(result), Some(Link::Board(round, game.first)));
    }
    for (player, card) in event.players().iter().zip(event.cards()) {
        for bye in card
            .in_round(round)
            .iter()
            .filter(|entry| matches!(entry.kind, EntryKind::Bye(kind) if kind != ByeKind::Zero))
            .filter(|entry| !is_off_the_sheet(event, entry))
        {
            let points = Cell::from(
                (round.number() <= event.rounds_begun() && shows_bye_points(event))
                    .then(|| bye.points.to_string()),
            )
            .toned(Tone::Muted);
            let reasons = (bye.kind == EntryKind::Bye(ByeKind::Pairing))
                .then_some(Link::Board(round, player.no));
            sheet.push(player.no, Err(entry_in_words(event, bye)), Some(points), reasons);
        }
    }
    if games.iter().any(|&at| matches!(event.games()[at].result, GameResult::Forfeit(..))) {
        sheet.table.footnotes.push("1F and 0F are a win and a loss by forfeit.".to_owned());
    }
    report.push(sheet.table);
    let colourless = games
        .iter()
        .filter(|&&at| event.games()[at].colours_unknown && event.games()[at].result.is_played())
        .count();
    if colourless > 0 {
        let games = counted(colourless, "game");
        report.push(Block::Note(format!(
            "Colours are not known for {games}. There the lower starting number is on the left."
        )));
    }
    report
}

struct BoardTable<'a> {
    event: &'a Event,
    round: Round,
    /// The number of the latest.
    board: usize,
    table: Table,
}

impl<'a> BoardTable<'a> {
    fn new(event: &'a Event, round: Round, result: Option<Column>) -> Self {
        let side = |key: &str, heading: &str, role: Role| {
            [
                Column::new(key, heading, role),
                Column::for_people("No.", Role::Number).meaning("Starting number").minor(),
                Column::new(format!("{key}_rating"), rating_word(event), Role::Number).minor(),
                Column::new(format!("{key}_points"), "Pts", Role::Number)
                    .meaning("Points before the round")
                    .minor(),
            ]
        };
        let numbers = [
            Column::new("board", "Board", Role::Place),
            Column::for_data("white_no"),
            Column::for_data("black_no"),
        ];
        let columns = numbers
            .into_iter()
            .chain(side("white", "White", Role::Name))
            .chain(result)
            .chain(side("black", "Black", Role::Text));
        Self { event, round, board: 0, table: Table::new("boards", "", columns.collect()) }
    }

    /// `second` is Black, or the kind of bye.
    fn push(
        &mut self,
        first: StartNo,
        second: Result<StartNo, &str>,
        result: Option<Cell>,
        reasons: Option<Link>,
    ) {
        self.board += 1;
        let mut board = Cell::integer(self.board);
        // The number after a section's last board is the next section's first.
        if second.is_err() && (self.event.details().section.is_some() || self.event.has_nights()) {
            board = board.shown_as("–");
        }
        board.link = reasons;
        let black = second.map_or_else(
            |bye| {
                [
                    Cell::default().shown_as(bye).toned(Tone::Muted),
                    Cell::default(),
                    Cell::default(),
                    Cell::default(),
                ]
            },
            |no| self.side(no),
        );
        let numbers = [board, first.into(), second.unwrap_or(StartNo(0)).into()];
        self.table.push(
            numbers
                .into_iter()
                .chain(self.side(first))
                .chain(result)
                .chain(black)
                .collect::<Vec<Cell>>(),
        );
    }

    fn side(&self, no: StartNo) -> [Cell; 4] {
        let score = self.event.total_before(no, self.round).filter(|_| self.round > Round::FIRST);
        [
            player_cell(self.event, no),
            no.into(),
            self.event.player(no).and_then(|player| player.rating).into(),
            score.into(),
        ]
    }
}
