//! Reads the tables of a workbook, a page or a text. Each way of splitting it into cells is tried
//! as a crosstable and as a list of games, and the reading that explains most is kept.

mod account;
mod attempt;
pub(crate) mod looks;
mod standings;
mod unused;

use wallchart_core::event::MAX_PLAYERS;

pub(crate) use self::{
    account::{Account, Left, Taken},
    attempt::{Attempt, has_all_the_games},
    unused::note_unused_columns,
};
use crate::{
    Format, NoteKind, Options, ReadTable, Setting,
    assemble::from_games::Gatherer,
    crosstable,
    detect::{EXPORT, Job},
    lists::{self, game_list, matches, player_list::PlayerList},
    note::Notes,
    table::{TextRow, TextTable, aligned, html, workbook},
};

type RowReader = fn(&TextTable, &Options, Notes, &mut Gatherer) -> Option<Attempt>;

impl Job<'_> {
    pub(crate) fn workbook(&mut self, bytes: &[u8]) {
        let Some(sheets) = workbook::tables(bytes, &mut self.notes) else { return };
        let (mut passed_over, file) = (Vec::new(), self.reading.file.clone());
        let sheets: Vec<TextTable> = sheets.into_iter().map(|it| it.under(self.options)).collect();
        for sheet in &sheets {
            let name =
                sheet.sheet.as_ref().map_or(file.clone(), |sheet| format!("{file}, sheet {sheet}"));
            let outer = std::mem::replace(&mut self.notes, Notes::new(&name));
            let best = self.best_of(std::slice::from_ref(sheet), None);
            if !self.keep(std::slice::from_ref(sheet), best) {
                passed_over.push(sheet);
            }
            let sheet_notes = std::mem::replace(&mut self.notes, outer);
            self.notes.absorb(sheet_notes);
        }
        if self.reading.format == Format::Collection {
            return self.nothing_found(&sheets);
        }
        for sheet in passed_over {
            let name = sheet.sheet.as_deref().unwrap_or_default();
            let cause = format!("no results were found in the sheet {name}, which is left out");
            self.notes.warn(NoteKind::LeftOut, cause);
            self.reading.tables.push(self.unread(sheet));
        }
    }

    pub(crate) fn page(&mut self, text: &str) {
        let html::Page { table: page, preformatted, pop_ups } = html::read(text);
        if pop_ups > 0 {
            let cause = format!("{pop_ups} small tables that pop up from the cells are left out");
            self.notes.remark(NoteKind::LeftOut, cause);
        }
        let splits = match preformatted.is_empty() {
            true => vec![page],
            false => {
                let splits = TextTable::delimited(&preformatted).into_iter();
                splits
                    .chain(aligned::tables(&preformatted))
                    .map(|split| page.with(&split))
                    .collect()
            }
        };
        self.one_of(splits);
    }

    /// Reads whichever of these ways of splitting one table explains most.
    pub(crate) fn one_of(&mut self, splits: Vec<TextTable>) {
        let splits: Vec<TextTable> = splits.into_iter().map(|it| it.under(self.options)).collect();
        let best = self.best_of(&splits, None);
        if !self.keep(&splits, best) {
            self.nothing_found(&splits);
        }
    }

    pub(crate) fn plain_text(&mut self, text: &str) {
        let options = self.options;
        let delimited = TextTable::delimited(text).into_iter();
        let mut splits: Vec<TextTable> = delimited.map(|split| split.under(options)).collect();
        // Headings settle the delimiter. Split at spaces, `Board 2,1902` could pass for a result.
        let is_headed = |split: &TextTable| {
            game_list::is_headed(&split.head(), options)
                || PlayerList::find(&split.head(), options).is_some()
        };
        let headed = splits.iter().position(is_headed);
        if let Some(at) = headed {
            splits = vec![splits.swap_remove(at)];
        }
        let mut best = self.best_of(&splits, None);
        // Splitting at spaces is slow, and so is done only if there is more to explain.
        let is_settled = |best: &Attempt| best.is_whole() || best.is_of_cards_with_slips();
        if headed.is_none() && !best.as_ref().is_some_and(|(_, best)| is_settled(best)) {
            let tried = splits.len();
            splits.extend(aligned::tables(text).into_iter().map(|split| split.under(options)));
            best = self.best_of(&splits, best.map(|best| (tried, best)));
        }
        if !self.keep(&splits, best) {
            self.nothing_found(&splits);
        }
    }

    /// The best reading, and the index of its split. `so_far` is how many have been tried, with theirs.
    fn best_of(
        &self,
        splits: &[TextTable],
        so_far: Option<(usize, (usize, Attempt))>,
    ) -> Option<(usize, Attempt)> {
        let (tried, mut best) = so_far.map_or((0, None), |(tried, best)| (tried, Some(best)));
        for (at, split) in splits.iter().enumerate().skip(tried) {
            if best.as_ref().is_some_and(|(_, best)| best.is_whole()) {
                break;
            }
            let Some(attempt) = self.results_in(split) else { continue };
            if best.as_ref().is_none_or(|(_, best)| attempt.merit() > best.merit()) {
                best = Some((at, attempt));
            }
        }
        best
    }

    /// As teams' matches, unless more of its rows are read as something else.
    fn results_in(&self, table: &TextTable) -> Option<Attempt> {
        let of_teams = self.gathered(table, matches::read);
        let missed = of_teams.as_ref().map(|it| it.account.rows_missed());
        let of_players = if missed == Some(0) { None } else { self.players_results_in(table) };
        [of_players, of_teams].into_iter().flatten().max_by_key(|it| it.account.rows_read())
    }

    /// A sheet's events are made later, with those of the other sheets.
    fn gathered(&self, table: &TextTable, read: RowReader) -> Option<Attempt> {
        let mut games = Gatherer::new(self.options);
        let mut attempt = read(table, self.options, self.notes.fresh(), &mut games)?;
        if table.sheet.is_none() {
            attempt.events = games.finish(&self.reading.file, self.options, &mut attempt.notes);
        }
        Some(attempt.checked(table))
    }

    fn players_results_in(&self, table: &TextTable) -> Option<Attempt> {
        let (options, head) = (self.options, table.head());
        let as_crosstable =
            || Some(crosstable::read(table, options, self.notes.fresh())?.checked(table));
        let as_list = || self.gathered(table, game_list::read);
        let is_long = table.likely_rows() > 2 * MAX_PLAYERS;
        let readers: [&dyn Fn() -> Option<Attempt>; 2] = match game_list::is_headed(&head, options)
        {
            true => [&as_list, &as_crosstable],
            // A federation's list is not searched for games, row by row.
            false if is_long && PlayerList::find(&head, options).is_some() => {
                return as_crosstable();
            }
            false => [&as_crosstable, &as_list],
        };
        match readers[0]() {
            Some(first) if first.notes.errors() + first.account.rows_missed() == 0 => Some(first),
            None => readers[1](),
            Some(first) => {
                let Some(second) = readers[1]() else { return Some(first) };
                let (mut better, other) =
                    if second.merit() > first.merit() { (second, first) } else { (first, second) };
                better.allow_for(other);
                Some(better)
            }
        }
    }

    /// With no results, a list of players will do. `false` if there is not even that.
    fn keep(&mut self, splits: &[TextTable], best: Option<(usize, Attempt)>) -> bool {
        let of_players = || {
            splits.iter().enumerate().find_map(|(at, split)| {
                let list = PlayerList::find(&split.head(), self.options)?;
                Some((at, list.read(split, self.options, self.notes.fresh())))
            })
        };
        let Some((at, attempt)) = best.or_else(of_players) else { return false };
        // One event may run over several sheets, so their games are gathered together.
        if matches!(attempt.format, Format::GameList | Format::MatchList)
            && splits[at].sheet.is_some()
        {
            let read =
                if attempt.format == Format::GameList { game_list::read } else { matches::read };
            read(&splits[at], self.options, self.notes.fresh(), &mut self.games);
        }
        let reading = &mut self.reading;
        let is_first = reading.format == Format::Collection
            || reading.format == Format::PlayerList && attempt.format != Format::PlayerList;
        if is_first {
            reading.format = attempt.format;
        }
        attempt.close(&splits[at], reading, &mut self.notes);
        reading.tables.rotate_right(usize::from(is_first));
        true
    }

    /// A table of which nothing was understood, to be shown.
    fn unread(&self, table: &TextTable) -> ReadTable {
        let (mut account, head) = (Account::new(self.options.with_rows), table.head());
        head.iter().for_each(|row| account.record(row, Taken::Left(Left::Text)));
        let columns = lists::likely_columns(&head).unwrap_or_default();
        let (sheet, row_count) = (table.sheet.clone(), table.likely_rows().max(head.len()));
        ReadTable { sheet, columns, rows: account.into_rows(), row_count }
    }

    fn nothing_found(&mut self, splits: &[TextTable]) {
        let has_columns = |table: &ReadTable| !table.columns.headings.is_empty();
        let is_sheet = splits.iter().any(|split| split.sheet.is_some());
        let tables = splits.iter().map(|split| self.unread(split)).filter(has_columns);
        self.reading.tables = tables.take(if is_sheet { splits.len() } else { 1 }).collect();
        if let Some(line) = splits.iter().find_map(|split| matches::bare_table(&split.head())) {
            let cause =
                "no results were found: this table gives the teams' points, but not their matches";
            self.notes
                .error(NoteKind::UnknownFormat, cause)
                .at(line)
                .hint(matches::WHAT_HAS_MATCHES);
            return;
        }
        let heads = splits.iter().map(TextTable::head);
        let (mut standings, mut games) = (None, None);
        for head in heads {
            let line = |test: &dyn Fn(&TextRow) -> bool| {
                head.iter().find(|row| test(row)).map(|row| row.line)
            };
            standings = standings.or(line(&|row| looks::standings_columns(row).is_some()));
            games = games.or(line(&looks::like_games));
        }
        let cause = match (games, standings, self.reading.tables.is_empty()) {
            (Some(line), ..) => format!(
                "no results were found that can be read: line {line} looks like one, but the layout is not that of a crosstable or a list of games"
            ),
            (None, Some(line), _) => format!(
                "no results were found: the table on line {line} gives points, but not who played whom"
            ),
            (None, None, false) => "no results were found: the columns are not those of a crosstable, a game list (white, black, result) or a player list (name, rating)".to_owned(),
            (None, None, true) => "no results were found in this file".to_owned(),
        };
        let note = self.notes.error(NoteKind::UnknownFormat, cause);
        match self.reading.tables.is_empty() || games.is_none() && standings.is_some() {
            true => note.hint(EXPORT),
            false => note.hint("say which column holds what").set(Setting::Columns),
        };
    }
}
