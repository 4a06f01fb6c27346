//! A sheet with a row for each game: a game list, pairing lists round by round, or match cards.
//! One file may have several such tables, each laid out in its own way, and other matter between.

use std::collections::{HashMap, VecDeque};

use wallchart_core::event::Colour::{Black, White};

use super::{
    byes::{self, NamedByes},
    choice::Headings,
    game_columns::GameColumns,
    game_row::GameRows,
    layout::{Layout, SAMPLE},
    sections::Sections,
};
use crate::{
    Columns, Format, NoteKind, Options, RowRole, Setting,
    assemble::from_games::{self, Gatherer, Unsound},
    fields,
    headings::ColumnRole,
    note::{Notes, quoted},
    table::{TextRow, TextTable, title, typed},
    tables::{Account, Attempt, Left, Taken, looks},
};

/// Whether some row has the headings of a game list.
pub(crate) fn is_headed(head: &[TextRow], options: &Options) -> bool {
    let wordy = head.iter().enumerate().filter(|(_, row)| looks::is_wordy(row));
    let names_sides = |(_, row): &(usize, &TextRow)| {
        !options.columns.is_empty()
            || GameColumns::by_headings(&Headings::of(row, 0)).names_are_headed
    };
    let mut layouts = wordy
        .take(SAMPLE)
        .filter(names_sides)
        .filter_map(|(at, _)| Layout::under(&head[at..], options, None));
    layouts.any(|layout| layout.columns.names_are_headed)
}

/// The games go to the sink, and not into the attempt. `None` if no row is a game.
pub(crate) fn read(
    table: &TextTable,
    options: &Options,
    notes: Notes,
    sink: &mut Gatherer,
) -> Option<Attempt> {
    let mut sections = Sections::new(table);
    if sections.may_be_found(table) {
        read_once(table, options, notes.fresh(), &mut Gatherer::new(options), &mut sections)?;
        sections = sections.as_found();
    }
    read_once(table, options, notes, sink, &mut sections)
}

fn read_once(
    table: &TextTable,
    options: &Options,
    notes: Notes,
    sink: &mut Gatherer,
    sections: &mut Sections,
) -> Option<Attempt> {
    let by_number = options.columns.keys().any(|column| column.parse::<usize>().is_ok());
    let head = by_number.then(|| table.head());
    let mut reader = ListReader {
        table,
        options,
        likeliest: head
            .and_then(|head| Some(head[Headings::likely(&head)?.body.saturating_sub(1)].line)),
        rows: GameRows::new(table, options, notes, sink, sections),
        layout: None,
        shown: None,
        account: Account::new(options.with_rows),
        above: Vec::new(),
        last: Taken::Left(Left::Text),
        is_last_typed: false,
        in_other_table: false,
        width: 0,
        untried: 0,
        has_results: false,
        unread_names: Vec::new(),
        bare_bye: None,
    };
    // A row that does not simply follow the last is judged with the rows after it in view.
    let mut waiting: VecDeque<TextRow> = VecDeque::new();
    table.each(|row| {
        if waiting.is_empty() && reader.follows(row) {
            return;
        }
        waiting.push_back(row.clone());
        while let Some(next) = waiting.front() {
            if !reader.follows(next) {
                if waiting.len() <= SAMPLE {
                    break;
                }
                reader.judge(waiting.make_contiguous());
            }
            waiting.pop_front();
        }
    });
    let rest = waiting.make_contiguous();
    for at in 0..rest.len() {
        if !reader.follows(&rest[at]) {
            reader.judge(&rest[at..]);
        }
    }
    // A column of reporters has players all the way down.
    let plays = |name: &String| reader.rows.sections.has(name);
    if let Some((line, [name, _])) =
        reader.unread_names.iter().find(|(_, [name, usual])| plays(name) && !plays(usual))
    {
        let cause = format!("the player {} is in a column that is not read", quoted(name));
        let hint = "check that the cells of this row are under the right headings";
        reader.rows.notes.warn(NoteKind::Columns, cause).at(*line).hint(hint);
    }
    let (games, notes) = reader.rows.finish();
    let columns = reader.shown?;
    Some(Attempt {
        games,
        columns,
        bare_bye: reader.bare_bye,
        ..Attempt::new(Format::GameList, reader.account, notes)
    })
}

struct ListReader<'a> {
    table: &'a TextTable<'a>,
    options: &'a Options,
    /// The line at which columns that the user gives by number hold, whatever is in them.
    likeliest: Option<u32>,
    rows: GameRows<'a>,
    layout: Option<Layout>,
    /// The columns of the first table.
    shown: Option<Columns>,
    account: Account,
    /// The lines of text before the first game.
    above: Vec<String>,
    last: Taken,
    is_last_typed: bool,
    /// Under headings that are not those of games.
    in_other_table: bool,
    /// The cells in the last game's row.
    width: usize,
    /// So many rows are part of a long table that holds no games.
    untried: usize,
    has_results: bool,
    /// From the first games of each table, with their lines.
    unread_names: Vec<(u32, [String; 2])>,
    bare_bye: Option<u32>,
}

impl ListReader<'_> {
    /// Takes the row if it is plainly one more game, as nearly all are.
    #[inline]
    fn follows(&mut self, row: &TextRow) -> bool {
        let Some(layout) = &self.layout else { return false };
        let is_alike = !row.after_gap || !self.table.is_page && row.cells.len() == self.width;
        let follows = self.last == Taken::Game
            && is_alike
            && row.chosen.is_none()
            && !layout.is_ended_by(row, row.after_gap)
            && self.rows.read(layout, row, true).is_ok();
        if follows {
            self.account.record(row, Taken::Game);
        }
        follows
    }

    /// Settles the first of these rows.
    fn judge(&mut self, rows: &[TextRow]) {
        let row = &rows[0];
        if row.chosen == Some(RowRole::LeftOut) {
            return self.account.record(row, Taken::Left(Left::Chosen));
        }
        self.in_other_table &= !row.after_gap;
        let was_typed = std::mem::take(&mut self.is_last_typed);
        let is_resumed = self.is_resumed(row);
        self.last = match row.filled().count() {
            1 => self.line(rows, was_typed),
            _ => self.cells(rows),
        };
        if self.last == Taken::Game {
            self.width = row.cells.len();
            self.keep_unread_names(rows, is_resumed);
        }
        self.account.record(row, self.last);
    }

    fn keep_unread_names(&mut self, rows: &[TextRow], is_resumed: bool) {
        let Some(layout) = self.layout.as_ref().filter(|_| self.unread_names.len() < 500) else {
            return;
        };
        for row in rows.iter().take(6).take_while(|row| layout.fits(row)) {
            for [name, mut usual] in layout.unread_names(row) {
                // It may yet become a player through this very slip.
                if is_resumed && !self.rows.sections.has(&usual) {
                    usual.clear();
                }
                self.unread_names.push((row.line, [name, usual]));
            }
        }
    }

    /// After a caption, with no headings of its own: the columns may have changed.
    fn is_resumed(&self, row: &TextRow) -> bool {
        self.last == Taken::Heading && self.layout.as_ref().is_some_and(|it| it.began_before(row))
    }

    fn is_among_games(&self, row: &TextRow) -> bool {
        !row.after_gap
            && matches!(self.last, Taken::Game | Taken::Faulty | Taken::Left(Left::Misfit))
    }

    fn begin(&mut self, layout: Layout, rows: &[TextRow]) {
        if self.shown.is_none() {
            self.shown = Some(layout.shown());
            self.rows.begin(&self.above, &layout);
        }
        if layout.columns.by_opponent {
            self.rows.set_from_both_sides(is_from_both_sides(self.table, &layout.columns));
        }
        layout.tell(rows, &mut self.rows.notes);
        (self.layout, self.in_other_table, self.untried) = (Some(layout), false, 0);
    }

    /// A row of several cells.
    fn cells(&mut self, rows: &[TextRow]) -> Taken {
        let (row, is_among_games) = (&rows[0], self.is_among_games(&rows[0]));
        if self.layout.as_ref().is_some_and(|layout| layout.is_headed_by(row)) {
            self.in_other_table = false;
            return Taken::Heading;
        }
        let is_chosen = row.chosen == Some(RowRole::Headings);
        if !is_chosen && self.is_a_game(row) {
            self.has_results = true;
            return Taken::Game;
        } else if let Some(layout) = Layout::under(rows, self.options, self.likeliest) {
            self.rows.read_heading(&row.text());
            self.begin(layout, &rows[1..]);
            return Taken::Heading;
        } else if self.byes(row) {
            return Taken::Game;
        } else if looks::standings_columns(row).is_some()
            || looks::heads_a_table(row)
            || self.layout.as_ref().is_some_and(|it| it.is_ended_by(row, !is_among_games))
        {
            self.in_other_table = true;
            return Taken::Left(Left::Text);
        } else if row.filled().any(fields::names_a_sum) || self.in_other_table {
            return Taken::Left(Left::Text);
        } else if is_chosen
            || self.layout.as_ref().is_some_and(|it| it.heads_a_match(rows, is_among_games))
        {
            self.rows.read_heading(&row.text());
            return Taken::Heading;
        } else if self.untried > 0 && !row.after_gap {
            self.untried -= 1;
        } else if !is_among_games {
            match Layout::without_headings(rows, self.options, self.likeliest) {
                Ok(layout) => self.begin(layout, rows),
                Err(rows) => self.untried = rows,
            }
        }
        self.odd_row(rows, is_among_games)
    }

    fn is_a_game(&mut self, row: &TextRow) -> bool {
        let is_apart = !self.is_among_games(row);
        self.layout.as_ref().is_some_and(|layout| {
            (!self.in_other_table || looks::like_a_result(&layout.columns.result(row)))
                && !layout.is_ended_by(row, is_apart)
                && self.rows.read(layout, row, true).is_ok()
        })
    }

    /// Why the first row, with two names and no result, may be something else.
    fn doubt_of_a_game_to_come(&self, layout: &Layout, rows: &[TextRow]) -> Option<String> {
        let row = &rows[0];
        match layout.unread_score(row, self.is_resumed(row)) {
            Some(score) => Some(format!("its {} is not in the column of results", quoted(score))),
            None if layout.repeats_a_board(rows) => {
                Some("the next row has the same board, which may be a score".to_owned())
            }
            None => (self.has_results && !self.rows.knows(layout, row))
                .then(|| "neither name has another game".to_owned()),
        }
    }

    /// A game with no result or no opponent, one with a fault, or no game.
    fn odd_row(&mut self, rows: &[TextRow], is_among_games: bool) -> Taken {
        let row = &rows[0];
        let Some(layout) = &self.layout else { return self.text(row, false) };
        let (names, written) = (layout.columns.names(row), layout.columns.result(row));
        let has_two_names = names.iter().all(|name| layout.could_be_a_name(name));
        let next_fits = rows.get(1).is_some_and(|next| !next.after_gap && layout.fits(next));
        let under_headings = !row.after_gap && self.last == Taken::Heading;
        let is_in_table = is_among_games || under_headings || next_fits || row.chosen.is_some();
        let is_to_come = has_two_names && written.is_empty();
        if is_to_come
            && !(is_in_table && layout.columns.names_are_headed || row.chosen.is_some())
            && !self.rows.knows(layout, row)
        {
            return self.text(row, is_among_games || !self.table.is_page);
        } else if !has_two_names && (written.is_empty() || !is_in_table) {
            return self.text(row, is_in_table);
        }
        if is_to_come && row.chosen.is_none() {
            if row.filled().any(|cell| cell.ends_with(':')) {
                return Taken::Left(Left::Misfit);
            } else if let Some(doubt) = self.doubt_of_a_game_to_come(layout, rows) {
                let text = quoted(&row.text());
                let cause = format!("{text} is taken as a game still to be played, but {doubt}");
                let note = self.rows.notes.warn(NoteKind::Assumed, cause).at(row.line);
                note.hint("if it is not such a game, correct the row or leave it out")
                    .set(Setting::Rows);
            }
        }
        match self.rows.read(layout, row, false) {
            Ok(()) => Taken::Game,
            Err(Unsound::Nobody) if names.iter().all(|name| from_games::is_placeholder(name)) => {
                self.text(row, false)
            }
            Err(Unsound::Nobody) => self.text(row, is_in_table),
            Err(Unsound::Result) if !has_two_names && !row.filled().any(looks::like_a_result) => {
                self.text(row, true)
            }
            Err(Unsound::Result)
                if is_in_table || !self.table.is_page && written.contains(char::is_numeric) =>
            {
                self.rows.refuse(&written, row.line);
                Taken::Faulty
            }
            Err(Unsound::Result) => self.text(row, !self.table.is_page),
        }
    }

    /// A row with one cell.
    fn line(&mut self, rows: &[TextRow], was_typed: bool) -> Taken {
        let (row, text) = (&rows[0], rows[0].text());
        let is_typed =
            |row: &TextRow| row.filled().count() == 1 && typed::game(&row.text()).is_some();
        // By itself amid other text, it may be a report of a game that a table has too.
        let is_listed = was_typed
            || self.last == Taken::Heading
            || row.chosen.is_some()
            || rows.get(1).is_some_and(is_typed)
            || self.shown.is_none() && self.above.len() < 2 && rows.len() < 3;
        if let Some(cells) = typed::game(&text).filter(|_| is_listed) {
            let (layout, row) =
                (Layout::of_typed_lines(), TextRow { cells: cells.into(), ..row.clone() });
            if self.shown.is_none() {
                self.shown = Some(Columns::default());
                self.rows.begin(&self.above, &layout);
            }
            if self.rows.read(&layout, &row, false).is_ok() {
                let cause = "the first name on each line is taken as White's";
                if !self.rows.notes.has(cause) {
                    self.rows.notes.remark(NoteKind::Assumed, cause);
                }
                self.is_last_typed = true;
                return Taken::Game;
            }
        }
        if self.byes(row) {
            self.is_last_typed = was_typed;
            return Taken::Game;
        }
        let is_a_name = self.layout.as_ref().is_some_and(|layout| {
            layout.columns.names(row).iter().any(|name| self.rows.sections.knows(name))
        });
        let is_in_table =
            self.is_among_games(row) && (is_a_name || text.contains(char::is_numeric));
        self.text(row, is_in_table && (was_typed || !self.table.is_page))
    }

    fn byes(&mut self, row: &TextRow) -> bool {
        let Some(NamedByes { kind, is_bare, names }) =
            byes::named_in(row).filter(|_| self.shown.is_some())
        else {
            return false;
        };
        let in_columns = self.layout.as_ref().filter(|layout| {
            layout
                .columns
                .names(row)
                .iter()
                .any(|name| from_games::is_placeholder(name) && !name.is_empty())
        });
        match in_columns {
            Some(layout) if self.rows.read(layout, row, false).is_ok() => {}
            _ => {
                names.iter().for_each(|name| self.rows.bye(name, kind, row.line));
                self.bare_bye = self.bare_bye.or(is_bare.then_some(row.line));
            }
        }
        true
    }

    fn text(&mut self, row: &TextRow, is_in_table: bool) -> Taken {
        let text = row.text();
        if !looks::like_games(row) && self.rows.read_heading(&text) {
            return Taken::Heading;
        } else if is_in_table
            && self.layout.is_some()
            && !self.table.is_page
            && looks::like_games(row)
        {
            let cause = format!("{} does not fit the columns", quoted(&text));
            let hint = "check its separators and quotation marks";
            self.rows.notes.error(NoteKind::Unreadable, cause).at(row.line).hint(hint);
            return Taken::Faulty;
        } else if is_in_table {
            return Taken::Left(Left::Misfit);
        } else if self.shown.is_none() {
            self.above.extend(title::lines(std::slice::from_ref(row)));
        }
        if row.filled().count() == 1 {
            self.rows.sections.caption(&text);
        }
        Taken::Left(Left::Text)
    }
}

/// Whether every pair of names comes as often in one order as in the other.
fn is_from_both_sides(table: &TextTable, columns: &GameColumns) -> bool {
    let mut balance: HashMap<[String; 4], i64> = HashMap::new();
    table.each(|row| {
        let [own, other] = [White, Black]
            .map(|side| columns.cell(row, Some(side), ColumnRole::Name).to_lowercase());
        let [round, date] = [ColumnRole::Round, ColumnRole::Date]
            .map(|field| columns.cell(row, None, field).to_owned());
        let is_a_game = from_games::result_of(&columns.result(row)).is_some();
        if is_a_game && !from_games::is_placeholder(&own) && !from_games::is_placeholder(&other) {
            let step = own.cmp(&other) as i64;
            let key = if step < 0 { [own, other, round, date] } else { [other, own, round, date] };
            *balance.entry(key).or_default() += step;
        }
    });
    !balance.is_empty() && balance.values().all(|&sum| sum == 0)
}
