//! A sheet with a row for each game: a game list, pairing lists round by round, or match cards.

use std::{borrow::Cow, collections::HashMap};

use wallchart_core::event::{
    Birth,
    Colour::{self, Black, White},
    Date, Round, StartNo,
};

use super::{Columns, choice::Headings, days::Days, game_columns::GameColumns};
use crate::{
    NoteKind, Options,
    assemble::from_games::{self, GameRow, Gatherer, ResultRemarks, RowKind, RowPlayer, Unsound},
    dates::result_made_a_date,
    fields,
    headings::ColumnRole,
    note::{Notes, quoted},
    table::{TextRow, TextTable, title},
};

/// A table that is known to be a game list.
pub(crate) struct GameList {
    headings: Headings,
    columns: GameColumns,
    guessed: bool,
}

impl GameList {
    pub(crate) fn by_headings(head: &[TextRow], options: &Options) -> Option<Self> {
        Headings::candidates(head, options).find_map(|headings| {
            let columns = GameColumns::by_headings(&headings)
                .or_else(|| GameColumns::of_match(&headings.row))?;
            Some(Self { headings, columns, guessed: false })
        })
    }

    pub(crate) fn by_content(head: &[TextRow]) -> Option<Self> {
        let headings = Headings::likely(head)?;
        let columns = GameColumns::by_content(&head[headings.body..], &headings.names)?;
        Some(Self { headings, columns, guessed: true })
    }

    pub(crate) fn read(
        self,
        table: &TextTable,
        options: &Options,
        notes: &mut Notes,
        sink: &mut Gatherer,
    ) -> Columns {
        let Self { headings, columns, guessed } = self;
        let head = table.head();
        let shown = headings.columns(&head, |column| columns.role(column));
        for rivals in &columns.unclear {
            let note =
                notes.error(NoteKind::Columns, format!("the headings {rivals} mean the same"));
            note.at(headings.row.line).hint("say which to read, as in --columns result=3");
        }
        if guessed {
            let cause =
                "the headings are not known, and the first name in each row is taken as White's";
            notes.warn(NoteKind::Columns, cause).hint("say which column holds what with --columns");
        }
        let from_both_sides =
            columns.by_opponent && is_from_both_sides(table, &columns, headings.body);
        if from_both_sides {
            notes.remark(
                NoteKind::Assumed,
                "every game is listed from both sides, and is counted once",
            );
        }
        let above = title::lines(&head[..headings.body]);
        let above = above.iter().map(String::as_str);
        let sheet = table.sheet.as_deref();
        if columns.of_game(ColumnRole::Event).or(columns.of_game(ColumnRole::Section)).is_none() {
            sink.expect_games(table.likely_rows());
        }
        let mut reader = GameListReader {
            days: Days::new(table, columns.of_game(ColumnRole::Date), options.date_order),
            from_both_sides,
            heading: headings.row,
            columns,
            event: table
                .title
                .clone()
                .or_else(|| title::name(above.clone().chain(sheet)))
                .unwrap_or_default(),
            round: above.rev().chain(sheet).find_map(title::round_heading),
            is_page: table.is_page,
            footer: None,
            notes,
            sink,
        };
        table.each_after(headings.body, |row| reader.row(row));
        if let Some((line, _)) =
            reader.footer.filter(|(_, faults)| faults.errors() > 0 && !table.is_page)
        {
            notes
                .warn(NoteKind::LeftOut, "the rows from here on are not games, and are left out")
                .at(line);
        }
        shown
    }
}

/// Whether every pair of names comes as often in one order as in the other.
fn is_from_both_sides(table: &TextTable, columns: &GameColumns, body: usize) -> bool {
    let mut balance: HashMap<[String; 4], i64> = HashMap::new();
    table.each_after(body, |row| {
        let [own, other] = [White, Black]
            .map(|side| columns.cell(row, Some(side), ColumnRole::Name).to_lowercase());
        let [round, date] = [ColumnRole::Round, ColumnRole::Date]
            .map(|field| columns.cell(row, None, field).to_owned());
        if !from_games::is_placeholder(&own) && !from_games::is_placeholder(&other) {
            let step = own.cmp(&other) as i64;
            let key = if step < 0 { [own, other, round, date] } else { [other, own, round, date] };
            *balance.entry(key).or_default() += step;
        }
    });
    !balance.is_empty() && balance.values().all(|&sum| sum == 0)
}

struct GameListReader<'a> {
    columns: GameColumns,
    heading: TextRow,
    days: Days<'a>,
    /// For a list with no column of events.
    event: String,
    /// From the last line such as `Round 3`.
    round: Option<(Round, Option<Date>)>,
    from_both_sides: bool,
    is_page: bool,
    /// The faults since an empty row, and its line. They count only if a game follows.
    footer: Option<(u32, Notes)>,
    notes: &'a mut Notes,
    sink: &'a mut Gatherer,
}

impl GameListReader<'_> {
    fn row(&mut self, row: &TextRow) {
        if row.after_gap && self.footer.is_none() {
            self.footer = Some((row.line, self.notes.fresh()));
        }
        // The heading of the next match has a score, which could pass for a result.
        match self.columns.teams.as_ref().and_then(|_| GameColumns::of_match(row)) {
            Some(columns) => self.columns = columns,
            None => self.game(row),
        }
    }

    fn game(&mut self, row: &TextRow) {
        let of_game = |field| self.columns.cell(row, None, field);
        let written = match self.columns.cell(row, Some(Black), ColumnRole::Points) {
            "" => Cow::from(of_game(ColumnRole::Result)),
            second => format!("{}-{second}", of_game(ColumnRole::Result)).into(),
        };
        let ((white, own_square), (black, other_square)) =
            (self.name(row, White), self.name(row, Black));
        let has_two_names = !white.is_empty() && !black.is_empty();
        if !has_two_names && (written.is_empty() || row.filled().nth(1).is_none()) {
            return self.other_row(row);
        }
        let is_a_dash = written.strip_prefix(fields::is_dash) == Some("");
        let is_unplayed =
            is_a_dash && !from_games::is_placeholder(white) && !from_games::is_placeholder(black);
        let written =
            if is_a_dash { Cow::from(if is_unplayed { "*" } else { "-" }) } else { written };
        let undone =
            from_games::result_of(&written).map_or_else(|| result_made_a_date(&written), |_| None);
        let mut remarks = ResultRemarks::default();
        remarks.read(of_game(ColumnRole::Remarks));
        let colour = own_square
            .or(other_square.map(|colour| !colour))
            .or_else(|| fields::colour(of_game(ColumnRole::Colour)));
        remarks.colours_unknown |= colour.is_none() && !self.columns.colours_known;

        let mut faults = self.columns.describes_players.then(|| self.notes.fresh());
        let entrants = match &mut faults {
            Some(faults) => [
                entrant(&self.columns, row, White, white, faults),
                entrant(&self.columns, row, Black, black, faults),
            ],
            None => [RowPlayer::named(white), RowPlayer::named(black)],
        };
        match from_games::happening(entrants, undone.unwrap_or(&written), remarks) {
            Ok((mut player, mut what)) => {
                if let Some(faults) = faults {
                    self.notes.absorb(faults);
                }
                if let Some((_, faults)) = self.footer.take() {
                    self.notes.absorb(faults);
                }
                if is_unplayed {
                    let cause = "a dash alone is taken as a game with no result yet";
                    self.notes
                        .warn(NoteKind::Assumed, cause)
                        .at(row.line)
                        .hint("write -/+ for a forfeit");
                }
                if !has_two_names && !self.is_page {
                    let cause =
                        format!("{} has no opponent, so this is taken as a bye", player.name);
                    self.notes
                        .warn(NoteKind::Assumed, cause)
                        .at(row.line)
                        .hint("write BYE if that is meant");
                }
                if let Some(meant) = undone {
                    let cause = format!(
                        "{} is taken as {meant}, which a spreadsheet changed",
                        quoted(&written)
                    );
                    self.notes
                        .warn(NoteKind::Assumed, cause)
                        .at(row.line)
                        .hint("format the column as text");
                }
                if let RowKind::Game { opponent, result, .. } = &mut what {
                    if self.from_both_sides && white.to_lowercase() > black.to_lowercase() {
                        return;
                    }
                    if colour == Some(Black) {
                        std::mem::swap(&mut player, opponent);
                        *result = result.reversed();
                    }
                }
                let (round, board) =
                    from_games::round_and_board(of_game(ColumnRole::Round), row.line, self.notes);
                let date = match self.days.read(row, self.notes) {
                    Some(Birth::Day(day)) => Some(day),
                    _ => self.round.and_then(|(_, day)| day),
                };
                self.sink.add(&GameRow {
                    line: Some(row.line),
                    event: self
                        .columns
                        .of_game(ColumnRole::Event)
                        .map_or(&self.event, |column| row.cell(column)),
                    section: of_game(ColumnRole::Section),
                    venue: of_game(ColumnRole::Place),
                    scoring: from_games::scoring_of(of_game(ColumnRole::Scoring)),
                    date,
                    time: None,
                    round: round.or(self.round.map(|(round, _)| round)),
                    board: board_of(of_game(ColumnRole::Board)).or(board),
                    time_control: "",
                    player,
                    what,
                });
            }
            Err(unsound) => self.unsound_row(row, unsound, &written, has_two_names),
        }
    }

    /// The name, and the colour of a square before it.
    #[inline]
    fn name<'r>(&self, row: &'r TextRow, side: Colour) -> (&'r str, Option<Colour>) {
        let text = self.columns.cell(row, Some(side), ColumnRole::Name);
        match (text.strip_prefix('□'), text.strip_prefix('■')) {
            (Some(name), _) => (name.trim(), Some(White)),
            (_, Some(name)) => (name.trim(), Some(Black)),
            _ => (text, None),
        }
    }

    fn unsound_row(&mut self, row: &TextRow, unsound: Unsound, written: &str, has_two_names: bool) {
        if row.filled().eq(self.heading.filled()) {
            return;
        }
        match (self.columns.teams.is_some(), unsound) {
            (false, _) if let Some(columns) = GameColumns::by_headings(&Headings::of(row, 0)) => {
                self.columns = columns;
            }
            (true, Unsound::Nobody) => {}
            (false, Unsound::Nobody) => self.other_row(row),
            (_, Unsound::Result) => {
                let is_meant_as_a_game = has_two_names && written.contains(char::is_numeric);
                let footer = self.footer.as_mut().filter(|_| !is_meant_as_a_game || self.is_page);
                from_games::refuse_result(
                    written,
                    row.line,
                    footer.map_or(&mut *self.notes, |(_, faults)| faults),
                );
            }
        }
    }

    fn other_row(&mut self, row: &TextRow) {
        let text = row.text();
        let has_result = || {
            text.split([' ', ',', ';'])
                .any(|word| matches!(word, "1-0" | "0-1" | "½-½" | "1/2-1/2"))
        };
        if let Some(round) = title::round_heading(&text) {
            self.round = Some(round);
        } else if has_result() && !self.is_page {
            let cause = format!("{} does not fit the columns", quoted(&text));
            self.notes
                .error(NoteKind::Unreadable, cause)
                .at(row.line)
                .hint("check its separators and quotation marks");
        } else if !self.is_page {
            self.notes
                .warn(
                    NoteKind::LeftOut,
                    format!("{} is not a game, and is left out", quoted(&text)),
                )
                .at(row.line);
        }
    }
}

/// On a match card, `3.2` is board 2 of match 3.
#[inline]
fn board_of(text: &str) -> Option<u16> {
    let text = Some(text).filter(|text| !text.is_empty())?;
    fields::whole_number(text).or_else(|| text.rsplit('.').next()?.parse().ok())?.try_into().ok()
}

fn entrant<'a>(
    columns: &'a GameColumns,
    row: &'a TextRow,
    side: Colour,
    name: &'a str,
    notes: &mut Notes,
) -> RowPlayer<'a> {
    let cell = |field| Some(columns.cell(row, Some(side), field)).filter(|text| !text.is_empty());
    let team = columns.teams.as_ref().map(|teams| teams[usize::from(side == Black)].as_str());
    let number =
        cell(ColumnRole::StartNo).or(cell(ColumnRole::Number)).and_then(fields::whole_number);
    let mut ids = Vec::new();
    for &(_, issuer, column) in columns.ids.iter().filter(|id| id.0 == side) {
        ids.extend(fields::id(row.cell(column)).map(|id| (issuer, id)));
    }
    RowPlayer {
        no: number.filter(|&number| number > 0).map(StartNo),
        rating: cell(ColumnRole::Rating)
            .and_then(|text| fields::checked_rating(text, row.line, notes).rating),
        title: cell(ColumnRole::Title).and_then(fields::title),
        id: cell(ColumnRole::Id).and_then(fields::id).or(ids.first().map(|&(_, id)| id)),
        ids,
        federation: cell(ColumnRole::Federation),
        club: team.or(cell(ColumnRole::Club)),
        name,
    }
}
