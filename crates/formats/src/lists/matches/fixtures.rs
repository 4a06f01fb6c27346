//! A row that names its own two teams: a fixture, a bye, a penalty or one board.

use wallchart_core::event::{BySide, MatchResult, Side};

use super::{
    MatchReader, OpenMatch, cards, columns::MatchColumns, grid::as_paired, refuse_score, written,
};
use crate::{
    NoteKind,
    assemble::{
        from_games::{self, ResultRemarks, is_placeholder},
        from_matches::{MatchPart, MatchRow, PrintedRow, RowBye, WrittenResult},
    },
    fields,
    headings::ColumnRole,
    lists::byes,
    note::quoted,
    table::TextRow,
    tables::{Left, Taken, looks},
};

impl MatchReader<'_> {
    pub(super) fn row_of_a_table(&mut self, row: &TextRow) -> Option<Taken> {
        let columns = self.columns.take()?;
        let taken = self.row_under(&columns, row);
        self.columns = Some(columns);
        taken
    }

    fn row_under(&mut self, columns: &MatchColumns, row: &TextRow) -> Option<Taken> {
        let (teams, score) = (columns.teams.map(|at| row.cell(at)), columns.score(row));
        let (of_games, layout) = (&columns.layout.columns, &columns.layout);
        let (names, board) = (of_games.names(row), of_games.cell(row, None, ColumnRole::Board));
        let is_named = |name: &str| name.contains(char::is_alphanumeric) && !is_placeholder(name);
        let is_labelled =
            [board, names[0], names[1], teams.home].into_iter().any(cards::names_a_total);
        let is_a_board = columns.has_boards()
            && !is_labelled
            && (names != ["", ""] || board.contains(char::is_numeric));
        let is_elsewhere =
            self.table.is_page && row.after_gap && !row.filled().any(looks::like_a_match_score);
        if row.filled().count() < 2 || is_elsewhere && !is_a_board || looks::heads_a_table(row) {
            return None;
        }
        let adjustment = cards::Adjustment::in_row(row, &score)
            .filter(|_| !layout.fits(row) || board.starts_with(char::is_alphabetic));
        match teams.map(is_named) {
            BySide { home: true, away: true } => self.open_in(columns, row),
            _ if teams == BySide::new("", "") || is_labelled => {
                return match is_a_board && adjustment.is_none() {
                    true => self.board_without_teams(columns, row),
                    false => None,
                };
            }
            BySide { home: false, away: false } => return None,
            named => {
                let side = if named.home { Side::Home } else { Side::Away };
                return self.lone_team(columns, row, (side, adjustment), is_a_board);
            }
        }
        let (line, numbers, is_official) = (row.line, columns.numbers(row), columns.is_official);
        let about =
            MatchRow { line, numbers, is_official, part: MatchPart::Total, ..MatchRow::default() };
        let said = columns.remarks(row).into_iter().chain([&*score]).find_map(written::state);
        if let Some(adjustment) = adjustment {
            self.add(about);
            return Some(self.adjust(&adjustment, row));
        } else if is_a_board {
            let taken = self.read_board(layout, row);
            let total = columns.total.and_then(|at| written::match_result(row.cell(at)));
            let mut result = total.unwrap_or_default();
            result.state = said.unwrap_or(result.state);
            if result != WrittenResult::default() {
                self.add(MatchRow { result, ..about });
            }
            return Some(taken);
        }
        // Only here is a lone P no initial and no heading.
        let meant = if score.eq_ignore_ascii_case("p") { "postponed" } else { &score };
        let Some(mut result) = written::match_result(meant) else {
            refuse_score(&score, line, &mut self.rows.notes);
            return Some(Taken::Faulty);
        };
        let mut remarks = ResultRemarks::default();
        columns.remarks(row).into_iter().for_each(|text| remarks.read(text));
        if let Some(score) = result.score.filter(|_| remarks.forfeit) {
            result.state = MatchResult::Forfeit(BySide::from_fn(|side| score[side] > score[!side]));
        }
        result.state = said.unwrap_or(result.state);
        let result = if is_official { as_paired(result) } else { result };
        let part = if is_labelled { MatchPart::Total } else { MatchPart::Fixture };
        self.add(MatchRow { result, part, ..about });
        self.keep_points_so_far(columns, row);
        Some(Taken::Match)
    }

    /// What a row leaves empty is as the captions have it, or the row above for the same teams.
    fn open_in(&mut self, columns: &MatchColumns, row: &TextRow) {
        let teams = columns.teams.map(|at| row.cell(at).to_owned());
        let of_games = &columns.layout.columns;
        let cell = |role| of_games.cell(row, None, role);
        let goes_on = |open: &OpenMatch| {
            (open.teams == teams || teams.home.is_empty())
                && columns.has_boards()
                && cell(ColumnRole::Board) != "1"
                || teams == BySide::default()
        };
        let before = self.rows.open.take();
        let (event, section) =
            before.as_ref().map(|it| (it.event.clone(), it.section.clone())).unzip();
        let mut open =
            before.filter(goes_on).unwrap_or_else(|| OpenMatch { teams, ..self.place() });
        // A division that is written once holds for the rows below, unless they name their event.
        if cell(ColumnRole::Event).is_empty() {
            (open.event, open.section) =
                (event.unwrap_or(open.event), section.unwrap_or(open.section));
        }
        for (role, text) in
            [(ColumnRole::Event, &mut open.event), (ColumnRole::Section, &mut open.section)]
        {
            if !cell(role).is_empty() {
                cell(role).clone_into(text);
            }
        }
        let notes = &mut self.rows.notes;
        let round = match written::rounds_before_the_final(cell(ColumnRole::Round)) {
            Some(before) => {
                let matches = self.rows.sink.matches(&open.event, &open.section);
                matches.add_stage(row.line, cell(ColumnRole::Round), before);
                None
            }
            None => from_games::round_and_board(cell(ColumnRole::Round), row.line, notes).0,
        };
        let date = cell(ColumnRole::Date);
        let is_unset = written::state(date).is_some() || date.to_lowercase().starts_with("not set");
        let date = self.rows.days.day(
            row,
            of_games.of_game(ColumnRole::Date).filter(|_| !is_unset),
            notes,
        );
        self.rows.open =
            Some(OpenMatch { round: round.or(open.round), date: date.or(open.date), ..open });
    }

    /// The teams may be written only beside the first board.
    fn board_without_teams(&mut self, columns: &MatchColumns, row: &TextRow) -> Option<Taken> {
        let of_games = &columns.layout.columns;
        let is_of_its_event = |open: &OpenMatch| {
            let [event, section] =
                [ColumnRole::Event, ColumnRole::Section].map(|it| of_games.cell(row, None, it));
            (event.is_empty() || event == open.event)
                && (section.is_empty() || section == open.section)
        };
        // Beside White and Black, a row that names no team is in no match.
        match self.rows.open.as_ref().is_some_and(is_of_its_event) && !of_games.colours_known {
            true => self.open_in(columns, row),
            false if of_games.colours_known || columns.layout.fits(row) => {
                self.rows.open = None;
                self.rows.event = self.place().event;
            }
            false => return None,
        }
        if self.rows.open.is_none() && !of_games.colours_known {
            let cause = "this game names no teams, so it is in no match";
            self.rows.notes.warn(NoteKind::Assumed, cause).at(row.line);
        }
        Some(self.read_board(&columns.layout, row))
    }

    /// A bye, or a penalty in the table.
    fn lone_team(
        &mut self,
        columns: &MatchColumns,
        row: &TextRow,
        (side, adjustment): (Side, Option<cards::Adjustment>),
        is_a_board: bool,
    ) -> Option<Taken> {
        let (team, other) = (row.cell(columns.teams[side]), row.cell(columns.teams[!side]));
        let (line, text) = (row.line, columns.score(row));
        let score = written::two_scores(&text)
            .map(|it| it[side])
            .or_else(|| written::points(text.trim_start_matches([' ', ':'])));
        if is_a_board && adjustment.is_none() && byes::kind_of(other).is_none() {
            let cause = format!("this board names {} and no other team", quoted(team));
            self.rows.notes.error(NoteKind::Unreadable, cause).at(line).hint("name both teams");
            return Some(Taken::Faulty);
        } else if other.is_empty()
            && score.is_none()
            && !matches!(self.last, Taken::Game | Taken::Match | Taken::Heading)
            || fields::names_a_sum(team)
        {
            return None;
        } else if other.is_empty() && text.is_empty() && adjustment.is_none() {
            return Some(Taken::Left(Left::Misfit));
        }
        self.open_in(columns, row);
        let round = self.rows.open.as_ref().and_then(|open| open.round);
        match adjustment {
            Some(cards::Adjustment { figure: Some(points), reason, .. }) => {
                self.matches().add_penalty(team, points, &reason, line);
            }
            Some(_) => {
                refuse_score(&text, line, &mut self.rows.notes);
                return Some(Taken::Faulty);
            }
            None => self.matches().add_bye(
                team,
                columns.numbers(row)[side],
                RowBye { line, round, score },
            ),
        }
        Some(Taken::Match)
    }

    /// Of the match points beside the pairings, those of the last round tell most.
    fn keep_points_so_far(&mut self, columns: &MatchColumns, row: &TextRow) {
        let round = self.rows.open.as_ref().and_then(|open| open.round);
        let Some(points) = columns.match_points.filter(|_| round.is_some()) else { return };
        if round != self.points_so_far.before {
            (self.points_so_far.before, self.points_so_far.rows) = (round, Vec::new());
        }
        self.points_so_far.rows.extend(Side::BOTH.map(|side| PrintedRow {
            line: row.line,
            team: row.cell(columns.teams[side]).to_owned(),
            figures: vec![written::points(row.cell(points[side]))],
        }));
    }

    pub(super) fn close_points_so_far(&mut self) {
        let table = std::mem::take(&mut self.points_so_far);
        if !table.rows.is_empty() {
            self.matches().tables.push(table);
        }
    }
}
