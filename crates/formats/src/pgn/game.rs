//! Makes a record of one game's tags.

use wallchart_core::event::GameResult;

use super::{
    PgnReader,
    tags::{Tags, known},
};
use crate::{
    DateOrder, NoteKind,
    assemble::from_games::{self, GameRow, ResultRemarks, Unsound},
    dates::{ParsedDate, time_of_day},
    note::quoted,
};

impl PgnReader<'_> {
    /// `moves` is the last stretch of move text outside comments; `more_moves` says there were others.
    pub(super) fn game(&mut self, tags: &Tags, moves: &str, more_moves: bool) {
        let Some(start) = tags.start else { return };
        let line = self.lines.line_at(start);
        let (before, ending) = moves.rsplit_once([' ', '\n', '\r', '\t']).unwrap_or(("", moves));
        let ending =
            Some(ending).filter(|token| matches!(*token, "1-0" | "0-1" | "1/2-1/2" | "½-½"));
        let written = match tags.result.as_deref() {
            None => ending.unwrap_or_default(),
            Some(written) => written,
        };
        if let (Some(ending), Some(tagged)) = (ending, from_games::result_of(written))
            && (tagged.is_played() || tagged == GameResult::Pending)
            && from_games::result_of(ending) != Some(tagged)
        {
            let cause =
                format!("the Result tag is {}, and the moves end with {ending}", quoted(written));
            self.notes.warn(NoteKind::Contradiction, cause).at(line).hint("the tag stands");
        }
        let mut remarks = ResultRemarks::default();
        remarks.played = more_moves || !before.is_empty() || moves.contains('.');
        remarks.read_termination(known(&tags.termination));
        if let Some(text) = &tags.remarks {
            remarks.read(text);
        }
        if tags.white.name.is_some() != tags.black.name.is_some() {
            let cause = "this game names one player only, and is taken as a bye";
            self.notes.warn(NoteKind::Assumed, cause).at(line);
        }
        match from_games::happening([tags.white.entrant(), tags.black.entrant()], written, remarks)
        {
            Ok((player, what)) => self.send(tags, line, GameRow::new(player, what)),
            Err(Unsound::Nobody) => {
                self.notes
                    .warn(NoteKind::LeftOut, "this game names no player, and is left out")
                    .at(line);
            }
            Err(Unsound::Result) => from_games::refuse_result(written, line, self.notes),
        }
    }

    fn send(&mut self, tags: &Tags, line: u32, record: GameRow) {
        let event = known(&tags.event);
        let names_a_board =
            event.starts_with("Round ") && event.contains(": ") && event.contains(" - ");
        if !event.is_empty() && !names_a_board && event != self.event {
            event.clone_into(&mut self.event);
        }
        let (round, board) = from_games::round_and_board(known(&tags.round), line, self.notes);
        let order = self.options.date_order.unwrap_or(DateOrder::DayFirst);
        let site = known(&tags.site);
        self.sink.add(&GameRow {
            line: Some(line),
            event: &self.event,
            section: known(&tags.section),
            venue: if site.starts_with("http") { "" } else { site },
            time_control: &tags.time_control(),
            scoring: tags.scoring.as_deref().and_then(from_games::scoring_of),
            date: tags.dates.iter().find_map(|date| ParsedDate::of(date.as_deref()?)?.read(order)),
            time: time_of_day(known(&tags.time)),
            round,
            board: known(&tags.board).parse().ok().or(board),
            ..record
        });
    }
}
