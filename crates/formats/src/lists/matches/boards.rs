//! The rows of a card: its boards, its total and its adjustments.

use wallchart_core::event::{GameResult, MAX_BOARDS};

use super::{
    MatchLine, MatchReader,
    cards::{self, Adjustment},
    refuse_score,
};
use crate::{
    NoteKind, Options,
    assemble::{
        from_games::{self, ResultRemarks, Unsound},
        from_matches::{MatchPart, MatchRow},
    },
    headings::ColumnRole,
    lists::{
        choice::Headings,
        game_columns::{GameColumns, Scores},
        layout::Layout,
    },
    note::quoted,
    table::{TextRow, title, typed},
    tables::{Left, Taken, looks},
};

const LEFT_IS_HOME: &str =
    "the player on the left is taken to play for the team that is named first";

impl MatchReader<'_> {
    /// The total of the open match, or an adjustment to it.
    pub(super) fn total(&mut self, row: &TextRow) -> Option<Taken> {
        self.rows.open.as_ref().filter(|_| !self.is_a_board(row))?;
        if let Some(adjustment) = Adjustment::in_row(row, "") {
            return Some(self.adjust(&adjustment, row));
        }
        let result = cards::total(row).filter(|_| !row.after_gap || !self.table.is_page)?;
        self.add(MatchRow {
            line: row.line,
            result,
            part: MatchPart::Total,
            ..MatchRow::default()
        });
        Some(Taken::Heading)
    }

    pub(super) fn adjust(&mut self, adjustment: &Adjustment, row: &TextRow) -> Taken {
        let Some(points) = adjustment.points else {
            refuse_score(&row.text(), row.line, &mut self.rows.notes);
            return Taken::Faulty;
        };
        self.matches().adjust(points, &adjustment.reason);
        Taken::Match
    }

    pub(super) fn is_a_board(&self, row: &TextRow) -> bool {
        self.card.as_ref().is_some_and(|card| card.fits(row) && !cards::names_a_total(row.cell(0)))
    }

    /// Whether the first row is a typed line whose number goes on from the boards above.
    pub(super) fn is_the_next_board(&self, rows: &[TextRow]) -> bool {
        let number = |row: &TextRow| {
            (row.filled().count() == 1).then(|| typed::board_number(&row.text()))?.map(usize::from)
        };
        let (row, next) = (&rows[0], self.players.len() + 1);
        let is_in_turn = |number| match self.players.is_empty() {
            true => number == 1 && self.is_awaiting_boards(),
            false => number == next || number > next && self.last == Taken::Game && !row.after_gap,
        };
        // Matches may be numbered too.
        let names_a_match = || {
            rows.get(1).and_then(number) == Some(1)
                || MatchLine::in_row(row).is_some_and(|it| it.result.score.is_some())
        };
        self.rows.open.is_some()
            && !self.table.is_page
            && number(row).is_some_and(|it| it <= usize::from(MAX_BOARDS) && is_in_turn(it))
            && title::day_heading(&row.text()).is_none()
            && !names_a_match()
    }

    /// A line that cannot be read is refused if it `is_next` among the boards.
    fn typed_board(&mut self, row: &TextRow, is_next: bool) -> Option<Taken> {
        let text = row.text();
        // Out of turn, two names with no result may be teams.
        let is_a_board = |cells: &[String; 5]| is_next || !cells[4].starts_with(['v', 'V']);
        if let Some(cells) = typed::board(&text).filter(is_a_board) {
            let mut layout = Layout::of_typed_lines();
            layout.columns.colours_known = false;
            self.note_sides(row);
            return Some(self.read_board(&layout, &TextRow { cells: cells.into(), ..row.clone() }));
        } else if !is_next || !looks::like_games(row) && row.after_gap {
            return None;
        }
        let cause = format!("{} cannot be read as a board", quoted(&text));
        let hint = "write it as 2. Ada Marlow 1-0 Ben Quince; the result may be adjourned, and a name Default";
        self.rows.notes.error(NoteKind::Unreadable, cause).at(row.line).hint(hint);
        self.players.push(Default::default());
        self.evidence.lines += usize::from(self.evidence.lines > 0);
        Some(Taken::Faulty)
    }

    /// A board of the open match, or the headings of its boards.
    pub(super) fn board(&mut self, rows: &[TextRow]) -> Option<Taken> {
        let row = &rows[0];
        if let Some(layout) = looks::is_wordy(row).then(|| headed(rows, self.options)).flatten() {
            // White and Black do not say whom each plays for.
            self.evidence.is_against |= layout.columns.colours_known;
            self.shown.get_or_insert_with(|| layout.shown());
            (self.card, self.columns) = (Some(layout).filter(|it| !it.columns.colours_known), None);
            return Some(Taken::Heading);
        }
        self.rows.open.as_ref()?;
        let follows = !row.after_gap
            && matches!(self.last, Taken::Game | Taken::Match | Taken::Faulty | Taken::Heading);
        if self.is_the_next_board(rows) {
            return self.typed_board(row, true);
        } else if !follows
            && !self.players.is_empty()
            && (self.table.is_page || !self.is_a_board(row))
        {
            return None;
        } else if row.filled().count() == 1 {
            return self.typed_board(row, false);
        }
        if !self.is_a_board(row)
            && self.players.is_empty()
            && (!self.evidence.is_plain || self.card.is_none())
            && let Some(layout) = self.unheaded(rows)
        {
            self.note_sides(row);
            self.shown.get_or_insert_with(|| layout.shown());
            self.card = Some(layout);
        }
        let card = self.card.take()?;
        let board = card.columns.cell(row, None, ColumnRole::Board);
        let has_names = card.columns.names(row).iter().all(|name| card.could_be_a_name(name));
        let is_a_board =
            card.fits(row) || follows && (has_names || board.starts_with(char::is_numeric));
        let taken = is_a_board.then(|| self.read_board(&card, row));
        self.card = Some(card);
        taken
    }

    fn note_sides(&mut self, row: &TextRow) {
        if !self.rows.notes.has(LEFT_IS_HOME) {
            self.rows.notes.remark(NoteKind::Assumed, LEFT_IS_HOME).at(row.line);
        }
    }

    /// The columns of boards that have no headings, by what this card's rows hold.
    fn unheaded(&self, rows: &[TextRow]) -> Option<Layout> {
        let is_a_board = |row: &&TextRow| row.filled().count() > 2 && cards::total(row).is_none();
        let boards = &rows[..rows.iter().take(20).take_while(is_a_board).count()];
        let mut layout =
            Layout::without_headings(Some(boards).filter(|it| !it.is_empty())?, self.options, None)
                .ok()?;
        layout.columns.colours_known = false;
        let is_numbered = (1..).zip(boards).all(|(board, row): (u16, _)| {
            row.cell(0).split(|c: char| !c.is_ascii_digit()).next() == Some(&board.to_string())
        });
        if is_numbered && layout.columns.role(0).is_none() {
            layout.columns.set(None, ColumnRole::Board, 0);
        }
        let marked =
            boards.iter().flat_map(|row| row.cells.iter().enumerate()).find(|(at, cell)| {
                layout.columns.role(*at).is_none()
                    && cell.len() > 2
                    && ResultRemarks::say_forfeit(cell)
            });
        if let Some((at, _)) = marked {
            layout.columns.set(None, ColumnRole::Remarks, at);
        }
        Some(layout)
    }

    pub(super) fn read_board(&mut self, layout: &Layout, row: &TextRow) -> Taken {
        let names = layout.columns.names(row);
        if !self.evidence.is_plain {
            self.weigh(names);
        }
        self.players.truncate(2 * usize::from(MAX_BOARDS));
        self.players.push(names.map(str::to_owned));
        let written = layout.columns.result(row);
        if let Some(name) = names.into_iter().find(|name| is_at_odds(name, &written)) {
            let cause =
                format!("the remark in {} does not go with {}", quoted(name), quoted(&written));
            let hint = "write the final result with no remark, or adjourned as the result";
            self.rows.notes.error(NoteKind::Contradiction, cause).at(row.line).hint(hint);
            return Taken::Faulty;
        } else if let Some(word) = from_games::absent_scorer(names, &written) {
            let cause = format!(
                "{} gives points to {}, which means a player who did not turn up",
                quoted(&written),
                quoted(word)
            );
            // A league's own page cannot be put right by its reader.
            let note = match self.table.is_page {
                true => self.rows.notes.warn(NoteKind::Contradiction, cause),
                false => self.rows.notes.error(NoteKind::Contradiction, cause),
            };
            let hint =
                "give the result from the home side, or write Not named for somebody who played";
            note.at(row.line).hint(hint);
        }
        match self.rows.read(layout, row, false) {
            Ok(()) => Taken::Game,
            Err(Unsound::Nobody) => Taken::Left(Left::Misfit),
            Err(Unsound::Result) => {
                self.rows.refuse(&written, row.line);
                Taken::Faulty
            }
        }
    }

    /// On a card, nobody changes sides or has two opponents, and no team is a player.
    fn weigh(&mut self, names: [&str; 2]) {
        let is_a_team = |name: &str| {
            self.rows.open.as_ref().is_some_and(|it| it.teams.home == name || it.teams.away == name)
        };
        let is_known = |name: &str| {
            !from_games::is_nobody(name) && self.players.iter().flatten().any(|other| other == name)
        };
        let is_new = !self.players.iter().any(|earlier| *earlier == names);
        self.evidence.is_against |=
            names.into_iter().any(|name| is_a_team(name) || is_new && is_known(name));
        self.evidence.lines += usize::from(is_new);
    }
}

/// A name with `(adj)` after it, or with `(default)` beside a draw.
fn is_at_odds(name: &str, written: &str) -> bool {
    let marked = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    marked.is_some_and(|(_, mark)| {
        from_games::result_of(mark) == Some(GameResult::Adjourned)
            || mark.len() > 2
                && ResultRemarks::say_forfeit(mark)
                && from_games::result_of(written) == Some(GameResult::DRAW)
    })
}

/// Headings that name both players and a result.
fn headed(rows: &[TextRow], options: &Options) -> Option<Layout> {
    let headings = Headings::of(&rows[0], 0).renamed(options);
    let mut columns = GameColumns::by_headings(&headings);
    columns.scores = Scores::of_boards(&columns, &Vec::from_iter(rows[1..].iter().take(20)));
    (columns.names_are_headed && columns.result_is_headed).then(|| Layout::with(headings, columns))
}
