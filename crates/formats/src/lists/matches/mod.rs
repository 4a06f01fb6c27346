//! A league's tables: fixtures, a row for each board, match cards one under another, or a grid.
//! One file may have them all. The boards are read as the rows of a game list are.

mod boards;
mod cards;
mod columns;
mod fixtures;
mod grid;
mod open;
mod swiss;
mod written;

use wallchart_core::event::{BySide, Date};

pub(super) use self::open::OpenMatch;
use self::{cards::CardHeading, columns::MatchColumns, grid::TeamRows};
pub(crate) use self::{grid::bare_table, written::MatchLine};
use super::{
    days::Days,
    game_row::GameRows,
    layout::{Layout, SAMPLE},
    sections::Sections,
};
use crate::{
    Columns, Format, NoteKind, Options, RowRole,
    assemble::{
        from_games::Gatherer,
        from_matches::{MatchPart, MatchRow, Matches, PrintedTable},
    },
    headings,
    note::{Notes, quoted},
    table::{TextRow, TextTable, title, typed},
    tables::{Account, Attempt, Left, Taken, looks},
};

/// What to do with a file that has only a table of points.
pub(crate) const WHAT_HAS_MATCHES: &str = "use the fixtures or the match cards instead; on Chess-Results, the team pairings, the board pairings or the crosstable";

/// Names of a workbook's sheets that say what they hold, and not which event.
const PLAIN_SHEETS: &str = "fixtures results cards matchcards matches games boards table sheet";

/// The matches go to the sink, and not into the attempt. `None` if the table has none.
pub(crate) fn read(
    table: &TextTable,
    options: &Options,
    notes: Notes,
    sink: &mut Gatherer,
) -> Option<Attempt> {
    let head = table.head();
    (0..head.len()).find(|&at| may_begin_matches(&head[at..], options))?;
    let rows = table.first_rows(usize::MAX);
    let date_in = |row| written::lone_date(row).or_else(|| Some(MatchLine::in_row(row)?.date));
    let dates = rows.iter().filter_map(|row| Some((row.line, vec![date_in(row)?])));
    let (dates, mut sections) = (TextTable::of_rows(dates), Sections::default());
    let sheet = table.sheet.as_deref().filter(|name| written::names_a_division(name));
    let mut reader = MatchReader {
        table,
        options,
        rows: GameRows::new(table, options, notes, sink, &mut sections),
        line_dates: Days::new(&dates, options.date_order),
        above: Vec::new(),
        event: None,
        section: sheet.unwrap_or_default().to_owned(),
        columns: None,
        card: None,
        shown: None,
        players: Vec::new(),
        points_so_far: PrintedTable::default(),
        evidence: Evidence::default(),
        last: Taken::Left(Left::Text),
    };
    let (mut account, mut at) = (Account::new(options.with_rows), 0);
    while let Some(row) = rows.get(at) {
        let (taken, of_teams) = reader.judge(&rows[at..]);
        account.record(row, taken);
        let below = if taken == Taken::Heading { Taken::Match } else { taken };
        rows[at + 1..=at + of_teams].iter().for_each(|row| account.record(row, below));
        (reader.last, at) =
            (if of_teams > 0 { Taken::Left(Left::Text) } else { taken }, at + 1 + of_teams);
    }
    let Evidence { is_plain, lines, is_against } = reader.evidence;
    if !is_plain && (lines < 2 || is_against) || account.rows_read() == 0 {
        return None;
    }
    reader.close_points_so_far();
    let (columns, games) = (reader.shown.unwrap_or_default(), account.rows_read());
    Some(Attempt {
        games,
        columns,
        ..Attempt::new(Format::MatchList, account, reader.rows.finish().1)
    })
}

fn may_begin_matches(rows: &[TextRow], options: &Options) -> bool {
    // Nearly every row of a long list is passed over here.
    let is_a_game = || {
        rows[0].filled().count() > 2
            && rows[0].filled().any(|it| it.contains('1') && looks::like_a_result(it))
    };
    !is_a_game()
        && (MatchLine::in_row(&rows[0]).is_some()
            || !looks::is_numbered(&rows[0])
                && (MatchColumns::under(rows, options).is_some()
                    || CardHeading::over(rows, false).is_some()
                    || TeamRows::under(rows).is_some_and(|it| it.has_matches())))
}

fn refuse_score(text: &str, line: u32, notes: &mut Notes) {
    let hint = match text.ends_with('*') || text.to_lowercase().contains("adj") {
        true => {
            "for an unfinished match, give its boards, with adjourned as a result, or leave the score empty"
        }
        false => {
            "write 3½-2½, +/- or -/+ for a forfeit, postponed, or nothing; in a spreadsheet, format the column as text"
        }
    };
    notes
        .error(NoteKind::Unreadable, format!("{} is not the score of a match", quoted(text)))
        .at(line)
        .hint(hint);
}

/// A line such as `Marlow v Quince` may as well head two players' games.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// Headings or a grid show that these are teams.
    is_plain: bool,
    /// The boards under such lines, and such lines with the score of a match.
    lines: usize,
    /// The rows under such a line are not those of a card.
    is_against: bool,
}

struct MatchReader<'a> {
    table: &'a TextTable<'a>,
    options: &'a Options,
    rows: GameRows<'a>,
    /// The dates in the lines that name matches.
    line_dates: Days<'a>,
    /// The lines of text before the first match.
    above: Vec<String>,
    event: Option<String>,
    section: String,
    /// Those of a table that names the teams in each row.
    columns: Option<MatchColumns>,
    /// The columns of the boards under a heading.
    card: Option<Layout>,
    shown: Option<Columns>,
    /// The names on the card so far.
    players: Vec<[String; 2]>,
    points_so_far: PrintedTable,
    evidence: Evidence,
    last: Taken,
}

impl MatchReader<'_> {
    /// Settles the first of these rows, and says how many rows of teams below it go with it.
    fn judge(&mut self, rows: &[TextRow]) -> (Taken, usize) {
        let row = &rows[0];
        let is_headed = !looks::is_numbered(row) && row.chosen != Some(RowRole::Results);
        if row.chosen == Some(RowRole::LeftOut) {
            return (self.last, 0);
        } else if let Some(columns) = MatchColumns::under(rows, self.options).filter(|_| is_headed)
        {
            if self.shown.is_none() {
                columns.tell(&rows[1..], &mut self.rows.notes);
                self.shown = Some(columns.shown());
            }
            self.evidence.is_plain = true;
            (self.columns, self.card, self.rows.open) = (Some(columns), None, None);
            return (Taken::Heading, 0);
        } else if let Some(teams) = TeamRows::under(rows).filter(|_| is_headed) {
            let place = self.place();
            teams
                .add_to(self.rows.sink.matches(&place.event, &place.section), &mut self.rows.notes);
            self.evidence.is_plain |= teams.has_matches();
            self.rows.open = None;
            let taken =
                if teams.has_matches() { Taken::Heading } else { Taken::Left(Left::Standings) };
            return (taken, teams.rows.len());
        }
        let taken = (self.row_of_a_table(row))
            .or_else(|| self.card_heading(rows))
            .or_else(|| self.total(row))
            .or_else(|| self.match_line(rows))
            .or_else(|| self.board(rows));
        (taken.unwrap_or_else(|| self.text(row)), 0)
    }

    /// A match with no teams yet, in the event, division, round and day that the captions give.
    fn place(&mut self) -> OpenMatch {
        let event = self.event.get_or_insert_with(|| {
            let is_telling = |name: &String| {
                let key = headings::key(name).replace(|c: char| c.is_ascii_digit(), "");
                !written::names_a_division(name) && !PLAIN_SHEETS.split(' ').any(|it| it == key)
            };
            let of_sheet = || title::name(self.table.sheet.as_deref()).filter(is_telling);
            let named = self.table.title.clone().or_else(|| title::event_name(&self.above));
            let named = named.or_else(of_sheet).unwrap_or_default();
            named.strip_prefix("Fixtures for ").unwrap_or(&named).trim().to_owned()
        });
        let (event, section, teams) = (event.clone(), self.section.clone(), BySide::default());
        OpenMatch { event, section, teams, round: self.rows.round, date: self.rows.day }
    }

    /// Those of the open match's event.
    fn matches(&mut self) -> &mut Matches {
        let open = self.rows.open.clone().unwrap_or_else(|| self.place());
        self.rows.sink.matches(&open.event, &open.section)
    }

    /// Says more of the open match.
    fn add(&mut self, row: MatchRow) {
        let Some(open) = &self.rows.open else { return };
        let teams = BySide::from_fn(|side| open.teams[side].as_str());
        let row = MatchRow { teams, round: open.round, date: open.date, ..row };
        self.rows.sink.matches(&open.event, &open.section).add_match(&row);
    }

    fn day_on(&mut self, row: &TextRow, date: String) -> Option<Date> {
        let dated = TextRow { line: row.line, cells: vec![date], ..TextRow::default() };
        self.line_dates.day(&dated, Some(0), &mut self.rows.notes)
    }

    fn open(&mut self, line: MatchLine, row: &TextRow) {
        let date = self.day_on(row, line.date);
        self.section = line.division.unwrap_or_else(|| std::mem::take(&mut self.section));
        let place = self.place();
        let (round, date) = (line.round.or(place.round), date.or(place.date));
        self.rows.open = Some(OpenMatch { teams: line.teams, round, date, ..place });
        self.players.clear();
    }

    fn card_heading(&mut self, rows: &[TextRow]) -> Option<Taken> {
        let is_known =
            self.evidence.is_plain && self.columns.is_none() || self.is_awaiting_boards();
        let CardHeading { line, numbers, is_official, layout } = CardHeading::over(rows, is_known)?;
        let result = line.result;
        // The line above may have named the same match, with its day.
        if !self.is_awaiting_boards()
            || self.rows.open.as_ref().is_none_or(|it| it.teams != line.teams)
        {
            self.open(line, &rows[0]);
        }
        let (line, part) = (rows[0].line, MatchPart::Heading);
        self.add(MatchRow { line, numbers, result, is_official, part, ..MatchRow::default() });
        self.shown.get_or_insert_with(|| layout.shown());
        (self.card, self.columns, self.evidence.is_plain) = (Some(layout), None, true);
        Some(Taken::Heading)
    }

    fn is_awaiting_boards(&self) -> bool {
        self.rows.open.is_some() && self.players.is_empty() && self.last == Taken::Heading
    }

    /// A line of text that names a match, over its boards or by itself.
    fn match_line(&mut self, rows: &[TextRow]) -> Option<Taken> {
        let line = MatchLine::in_row(&rows[0])
            .filter(|_| !self.is_a_board(&rows[0]) && !self.is_the_next_board(rows))?;
        let is_typed =
            |text: &str| typed::board_number(text).is_some() && typed::board(text).is_some();
        let is_below = |row: &&TextRow| {
            MatchLine::in_row(row).is_none() || self.is_a_board(row) || is_typed(&row.text())
        };
        let below = rows[1..].iter().take(SAMPLE).take_while(is_below);
        let has_boards = below.clone().take(4).any(looks::like_games);
        let has_score = line.result.score.is_some_and(written::is_of_a_match);
        let is_to_come = !self.table.is_page && (self.evidence.lines > 0 || !line.date.is_empty());
        let is_a_match = match line.is_only_dashed {
            true => has_boards && below.clone().any(|row| cards::total(row).is_some()),
            false => has_boards || has_score && !self.table.is_page || is_to_come,
        };
        let result = is_a_match.then_some(line.result)?;
        self.open(line, &rows[0]);
        self.evidence.lines += usize::from(has_score);
        let part = if has_boards { MatchPart::Heading } else { MatchPart::Fixture };
        self.add(MatchRow { line: rows[0].line, result, part, ..MatchRow::default() });
        if has_boards {
            self.columns.take_if(|columns| !columns.has_boards());
        }
        Some(if has_boards { Taken::Heading } else { Taken::Match })
    }

    fn text(&mut self, row: &TextRow) -> Taken {
        let text = row.text();
        if looks::like_games(row) {
            return Taken::Left(Left::Text);
        }
        let is_awaiting_boards = self.is_awaiting_boards();
        let (round, day) = (self.rows.round, self.rows.day);
        if self.rows.read_heading(&text) {
            match self.rows.open.as_mut().filter(|_| is_awaiting_boards) {
                // Between a match's name and its boards, it is about that match alone.
                Some(open) => {
                    (open.round, open.date) =
                        (self.rows.round.or(open.round), self.rows.day.or(open.date));
                    (self.rows.round, self.rows.day) = (round, day);
                }
                None => self.rows.open = None,
            }
            return Taken::Heading;
        } else if let Some(date) = written::lone_date(row).filter(|_| is_awaiting_boards) {
            let day = self.day_on(row, date);
            self.rows.open.iter_mut().for_each(|open| open.date = day.or(open.date));
            return Taken::Heading;
        } else if row.filled().count() == 1
            && written::names_a_division(&text)
            && self.table.title.as_ref() != Some(&text)
        {
            (self.section, self.rows.open, self.rows.round) = (text, None, None);
            return Taken::Heading;
        } else if self.event.is_none() {
            self.above.extend(title::lines(std::slice::from_ref(row)));
        }
        Taken::Left(Left::Text)
    }
}
