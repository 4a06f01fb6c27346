//! One row of a game list as a game or a bye.

use std::borrow::Cow;

use wallchart_core::event::{
    ByeKind,
    Colour::{self, Black, White},
    Date, GameResult, Round, StartNo,
};

use super::{
    byes,
    days::Days,
    game_columns::{GameColumns, Scores, colour_after_a_board},
    layout::Layout,
    matches::OpenMatch,
    sections::Sections,
};
use crate::{
    NoteKind, Options,
    assemble::from_games::{
        self, GameRow, Gatherer, ResultRemarks, RowKind, RowPlayer, RowSeat, Unsound,
    },
    dates::{result_made_a_date, time_of_day},
    fields,
    headings::ColumnRole,
    note::{Notes, quoted},
    table::{TextRow, TextTable, title},
};

pub(super) struct GameRows<'a> {
    table: &'a TextTable<'a>,
    pub(super) days: Days<'a>,
    /// For a list with no column of events.
    pub(super) event: String,
    /// From the last lines such as `Round 3` and `16 September 2025`.
    pub(super) round: Option<Round>,
    pub(super) day: Option<Date>,
    pub(super) open: Option<OpenMatch>,
    /// The last such round, the games before it, and how many came straight before it.
    last_heading: (u8, usize, usize),
    is_from_both_sides: bool,
    games: usize,
    pub(super) sections: &'a mut Sections,
    pub(super) notes: Notes,
    pub(super) sink: &'a mut Gatherer,
}

impl<'a> GameRows<'a> {
    pub(super) fn new(
        table: &'a TextTable,
        options: &Options,
        notes: Notes,
        sink: &'a mut Gatherer,
        sections: &'a mut Sections,
    ) -> Self {
        let (round, day) = table.sheet.as_deref().and_then(title::round_heading).unzip();
        let (days, event, day) =
            (Days::new(table, options.date_order), String::new(), day.flatten());
        Self {
            table,
            days,
            event,
            round,
            day,
            open: None,
            last_heading: (0, usize::MAX, 0),
            is_from_both_sides: false,
            games: 0,
            sections,
            notes,
            sink,
        }
    }

    /// Before the first game, with the lines above it.
    pub(super) fn begin(&mut self, above: &[String], layout: &Layout) {
        let named =
            || title::event_name(above).or_else(|| title::name(self.table.sheet.as_deref()));
        self.event = self.table.title.clone().or_else(named).unwrap_or_default();
        let columns = &layout.columns;
        if columns.of_game(ColumnRole::Event).or(columns.of_game(ColumnRole::Section)).is_none() {
            self.sink.expect_games(self.table.likely_rows());
        }
    }

    pub(super) fn set_from_both_sides(&mut self, it_is: bool) {
        if it_is && !self.is_from_both_sides {
            self.notes.remark(
                NoteKind::Assumed,
                "every game is listed from both sides, and is counted once",
            );
        }
        self.is_from_both_sides = it_is;
    }

    /// The number of games, and the notes.
    pub(super) fn finish(self) -> (usize, Notes) {
        (self.games, self.notes)
    }

    /// Whether the text gives the round or the day of the games under it.
    pub(super) fn read_heading(&mut self, text: &str) -> bool {
        if let Some((round, day)) = title::round_heading(text) {
            // Rounds that follow one another with no games between are a page's menu.
            let (last, games, in_a_row) = self.last_heading;
            let in_a_row =
                if (last + 1, games) == (round.number(), self.games) { in_a_row + 1 } else { 0 };
            self.last_heading = (round.number(), self.games, in_a_row);
            (self.round, self.day) = ((in_a_row < 2).then_some(round), day);
        } else if let Some(day) = title::day_heading(text) {
            self.day = Some(day);
        } else {
            return false;
        }
        true
    }

    /// Whether a row with no result has something else to show that it is a game.
    pub(super) fn knows(&self, layout: &Layout, row: &TextRow) -> bool {
        let details = [ColumnRole::Round, ColumnRole::Board, ColumnRole::Date];
        layout.columns.names(row).iter().any(|name| self.sections.knows(name))
            || layout.columns.names_are_headed
                && details
                    .iter()
                    .any(|&role| layout.columns.cell(row, None, role).contains(char::is_numeric))
    }

    pub(super) fn refuse(&mut self, written: &str, line: u32) {
        self.games += 1;
        from_games::refuse_result(written, line, &mut self.notes);
    }

    pub(super) fn bye(&mut self, name: &str, kind: ByeKind, line: u32) {
        let record = GameRow::new(RowPlayer::named(name), RowKind::Bye(kind));
        let (event, section) = (&*self.event, self.sections.current());
        self.sink.add(&GameRow { line: Some(line), event, section, round: self.round, ..record });
    }

    /// Nothing is kept or noted of a row that is unsound. `plainly` asks for two names and a result.
    #[inline]
    pub(super) fn read(
        &mut self,
        layout: &Layout,
        row: &TextRow,
        plainly: bool,
    ) -> Result<(), Unsound> {
        let columns = &layout.columns;
        let (written, [white, black]) = (columns.result(row), columns.names(row));
        let is_a_name = |name: &str| {
            layout.could_be_a_name(name) || !plainly && from_games::is_placeholder(name)
        };
        if !is_a_name(white) || !is_a_name(black) {
            return Err(Unsound::Nobody);
        } else if plainly && written.is_empty() && !columns.by_winner {
            return Err(Unsound::Result);
        } else if let Some(games) = columns.scores.games(&written) {
            return games.into_iter().flatten().try_for_each(|game| self.game(columns, row, game));
        }
        let is_usual = !columns.by_winner
            && from_games::result_of(&written).is_some_and(GameResult::is_played);
        if is_usual {
            return self.game(columns, row, &written);
        }
        let mut doubt = None;
        let meant = meaning(columns, row, &written, &mut doubt);
        if plainly
            && !columns.by_winner
            && !from_games::result_of(&meant).is_some_and(GameResult::is_decided)
        {
            return Err(Unsound::Result);
        }
        self.game(columns, row, &meant)?;
        if let Some((cause, hint)) = doubt {
            self.notes.warn(NoteKind::Assumed, cause).at(row.line).hint(hint);
        }
        Ok(())
    }

    #[inline]
    fn game(&mut self, columns: &GameColumns, row: &TextRow, written: &str) -> Result<(), Unsound> {
        let of_game = |field| columns.cell(row, None, field);
        let mut remarks = ResultRemarks::default();
        let [(white, own_square), (black, other_square)] =
            columns.names(row).map(|name| without_square(without_forfeit(name, &mut remarks)));
        remarks.read(of_game(ColumnRole::Remarks));
        let colour = (own_square.or(other_square.map(|colour| !colour)))
            .or_else(|| fields::colour(of_game(ColumnRole::Colour)))
            .or_else(|| colour_after_a_board(of_game(ColumnRole::Board)));
        remarks.colours_unknown |= colour.is_none() && !columns.colours_known;
        remarks.colours_unknown |= columns.scores == Scores::TwoGames;

        let mut faults = columns.has_details.then(|| self.notes.fresh());
        let mut entrants = match &mut faults {
            Some(faults) => {
                remarks.unrated |= is_unrated(columns, row, faults);
                fields::checked(
                    (of_game(ColumnRole::Colour), colour),
                    "a colour",
                    row.line,
                    faults,
                );
                [
                    entrant(columns, row, White, white, faults),
                    entrant(columns, row, Black, black, faults),
                ]
            }
            None => [named(white), named(black)],
        };
        let side = self.open.as_ref().map(|open| open.seat(&mut entrants));
        let own_colour = (!remarks.colours_unknown).then(|| colour.unwrap_or(White));
        let (mut player, mut what, mut seat) =
            from_games::seated(entrants, written, remarks, (side, own_colour))?;
        if let Some(faults) = faults {
            self.notes.absorb(faults);
        }
        fields::check_name(player.name, row.line, &mut self.notes);
        if let RowKind::Game { opponent, result, .. } = &mut what {
            fields::check_name(opponent.name, row.line, &mut self.notes);
            if self.is_from_both_sides && white.to_lowercase() > black.to_lowercase() {
                return Ok(());
            } else if colour == Some(Black) {
                std::mem::swap(&mut player, opponent);
                *result = result.reversed();
                seat = seat.map(RowSeat::reversed);
            }
            self.games += 1;
            self.sections.add([player.name, opponent.name]);
        } else if matches!(what, RowKind::Bye(_))
            && seat.is_none()
            && [white, black]
                .iter()
                .any(|name| name.contains('?') || name.is_empty() && !self.table.is_page)
            && written.chars().all(|c| !c.is_alphabetic())
            && byes::kind_of(&columns.result(row)).is_none()
        {
            let cause = format!("{} has no opponent, so this is taken as a bye", player.name);
            self.notes
                .warn(NoteKind::Assumed, cause)
                .at(row.line)
                .hint("write BYE if that is meant");
        }
        let (event, section, round, date, board) = match &self.open {
            Some(open) => (&*open.event, &*open.section, open.round, open.date, None),
            None => {
                let own = |role| columns.of_game(role).map(|column| row.cell(column));
                let notes = &mut self.notes;
                let (round, board) =
                    from_games::round_and_board(of_game(ColumnRole::Round), row.line, notes);
                let date = self.days.day(row, columns.of_game(ColumnRole::Date), notes);
                let event = own(ColumnRole::Event).unwrap_or(&self.event);
                let section = own(ColumnRole::Section).unwrap_or(self.sections.current());
                (event, section, round.or(self.round), date.or(self.day), board)
            }
        };
        let (time, time_control) = times(columns, row, &mut self.notes);
        let scoring = match columns.scores {
            Scores::Points { worth, .. } => Some(worth),
            Scores::OneGame | Scores::TwoGames => {
                from_games::scoring_of(of_game(ColumnRole::Scoring))
            }
        };
        self.sink.add(&GameRow {
            line: Some(row.line),
            event,
            section,
            venue: of_game(ColumnRole::Place),
            scoring,
            date,
            time,
            round,
            seat,
            board: board_of(of_game(ColumnRole::Board)).or(board),
            time_control,
            rating_list: columns.rating_list,
            ..GameRow::new(player, what)
        });
        Ok(())
    }
}

/// The time of day and the time control. A column headed `Time` may hold either.
#[inline]
fn times<'r>(columns: &GameColumns, row: &'r TextRow, notes: &mut Notes) -> (Option<u32>, &'r str) {
    let [date, time, control] = [ColumnRole::Date, ColumnRole::Time, ColumnRole::TimeControl]
        .map(|role| columns.cell(row, None, role));
    if time.is_empty() {
        (Some(date).filter(|date| date.len() > 10).and_then(time_of_day), control)
    } else if time.contains('+') && !time.contains(':') && control.is_empty() {
        (None, time)
    } else {
        (fields::checked((time, time_of_day(time)), "a time of day", row.line, notes), control)
    }
}

/// What stands in the place of a result that is not written as usual. `doubt` gets a warning and a hint.
fn meaning<'r>(
    columns: &GameColumns,
    row: &TextRow,
    written: &'r str,
    doubt: &mut Option<(String, &'static str)>,
) -> Cow<'r, str> {
    let names = columns.names(row);
    let alone = names
        .iter()
        .position(|name| from_games::is_placeholder(name))
        .map(|nobody| names[1 - nobody]);
    let label = || names.iter().chain([&written]).find_map(|text| byes::kind_of(text));
    let is_a_dash = written.strip_prefix(fields::is_dash) == Some("");
    if columns.by_winner && alone.is_none() {
        let drawn = fields::yes_or_no(columns.cell(row, None, ColumnRole::Drawn)) == Some(true)
            || [ColumnRole::Drawn, ColumnRole::Remarks].iter().any(|&role| {
                from_games::result_of(columns.cell(row, None, role)) == Some(GameResult::DRAW)
            });
        return match from_games::result_of(written) {
            _ if drawn => "½",
            Some(GameResult::DRAW) => "½",
            Some(GameResult::Forfeit(..)) => "+/-",
            None if from_games::is_placeholder(written) => "+/-",
            None => written,
            Some(_) => "1",
        }
        .into();
    } else if let Some(name) =
        alone.filter(|_| from_games::result_of(written).is_none() || written.is_empty())
    {
        return match label() {
            Some(ByeKind::Pairing)
                if written.is_empty()
                    && !names.iter().any(|name| name.to_lowercase().contains("alloc")) =>
            {
                *doubt = Some((
                    format!("{name} has a bye with no score, so it scores nothing"),
                    "write 1, ½ or 0 as its result",
                ));
                written
            }
            Some(ByeKind::Pairing | ByeKind::Full) => "1",
            Some(ByeKind::Half) => "½",
            Some(ByeKind::Zero) => "0",
            // The score is the player's own, and the other side's is 0.
            None if written.ends_with("-0") && written.contains(char::is_alphabetic) => {
                &written[..written.len() - 2]
            }
            None => written,
        }
        .into();
    } else if is_a_dash && alone.is_none() {
        *doubt = Some((
            "a dash alone is taken as a game with no result yet".to_owned(),
            "write -/+ for a forfeit",
        ));
        return "*".into();
    } else if is_a_dash {
        return "-".into();
    } else if from_games::result_of(written).is_some() {
        return written.into();
    } else if let Some(winner) =
        names.iter().position(|name| name.to_lowercase() == written.to_lowercase())
    {
        return ["1-0", "0-1"][winner].into();
    }
    let Some(meant) = result_made_a_date(written) else { return written.into() };
    let cause = format!(
        "{} is read as {meant}, because a spreadsheet seems to have changed it",
        quoted(written)
    );
    *doubt = Some((cause, "format the column as text"));
    meant.into()
}

fn is_unrated(columns: &GameColumns, row: &TextRow, notes: &mut Notes) -> bool {
    let says = |(role, word): (ColumnRole, bool)| {
        let text = row.cell(columns.of_game(role)?);
        let mut remarks = ResultRemarks::default();
        remarks.read(text);
        let rated = match fields::yes_or_no(text) {
            Some(answer) => answer == word,
            None if remarks.unrated => false,
            None if fields::is_one_of(text, &["rated", "graded"]) || text.is_empty() && !word => {
                true
            }
            None => {
                let cause = format!(
                    "{} does not say whether the game is rated, and it is taken to be",
                    quoted(text)
                );
                notes.warn(NoteKind::Assumed, cause).at(row.line).hint("write yes or no");
                true
            }
        };
        Some(!rated)
    };
    [(ColumnRole::Rated, true), (ColumnRole::Unrated, false)].into_iter().find_map(says)
        == Some(true)
}

/// `Ben Quince (default)` is Ben Quince, in a game that was not played.
#[inline]
fn without_forfeit<'n>(text: &'n str, remarks: &mut ResultRemarks) -> &'n str {
    let Some((name, mark)) = text.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")) else {
        return text;
    };
    // Two letters may be initials.
    let is_forfeit = ResultRemarks::say_forfeit(mark) && mark.len() > 2;
    remarks.forfeit |= is_forfeit;
    if is_forfeit { name } else { text }
}

/// The name, and the colour of a square before it or of a letter in brackets after it.
#[inline]
fn without_square(text: &str) -> (&str, Option<Colour>) {
    if let Some(name) = text.strip_prefix('□') {
        return (name.trim(), Some(White));
    } else if let Some(name) = text.strip_prefix('■') {
        return (name.trim(), Some(Black));
    }
    let marked = text.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let colour = marked.filter(|(_, mark)| fields::is_one_of(mark, &["w", "b", "white", "black"]));
    colour.map_or((text, None), |(name, mark)| (name, fields::colour(mark)))
}

/// On a match card, `3.2` is board 2 of match 3.
#[inline]
fn board_of(text: &str) -> Option<u16> {
    let text = Some(text).filter(|text| !text.is_empty())?;
    let text = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    fields::whole_number(text).or_else(|| text.rsplit('.').next()?.parse().ok())?.try_into().ok()
}

#[inline]
fn named(written: &str) -> RowPlayer<'_> {
    let (name, rating) = fields::without_figures(written);
    RowPlayer { rating, ..RowPlayer::named(name) }
}

fn entrant<'a>(
    columns: &'a GameColumns,
    row: &'a TextRow,
    side: Colour,
    name: &'a str,
    notes: &mut Notes,
) -> RowPlayer<'a> {
    let cell = |field| Some(columns.cell(row, Some(side), field)).filter(|text| !text.is_empty());
    let number =
        cell(ColumnRole::StartNo).or(cell(ColumnRole::Number)).and_then(fields::whole_number);
    let mut ids = Vec::new();
    for &(_, issuer, column) in columns.ids.iter().filter(|id| id.0 == side) {
        ids.extend(fields::id(row.cell(column)).map(|id| (issuer, id)));
    }
    let mut sound = |field| cell(field).filter(|text| fields::is_sound(text, row.line, notes));
    let (id, federation, club) =
        (sound(ColumnRole::Id), sound(ColumnRole::Federation), sound(ColumnRole::Club));
    let (team, plain) = (sound(ColumnRole::Team), named(name));
    RowPlayer {
        no: number.filter(|&number| number > 0).map(StartNo),
        rating: cell(ColumnRole::Rating)
            .and_then(|text| fields::checked_rating(text, row.line, notes).rating)
            .or(plain.rating),
        title: cell(ColumnRole::Title).and_then(fields::title),
        id: id.and_then(fields::id).or(ids.first().map(|&(_, id)| id)),
        ids,
        federation,
        club,
        team,
        ..plain
    }
}
