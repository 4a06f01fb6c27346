//! Tells what the tables of a workbook, a page or a text hold, and calls their reader.

use wallchart_core::event::MAX_PLAYERS;

use crate::{
    Format, NoteKind, crosstable,
    detect::{EXPORT, Job},
    lists::{self, game_list::GameList, player_list::PlayerList},
    note::Notes,
    table::{TextTable, aligned, html, typed, workbook},
};

impl Job<'_> {
    pub(crate) fn workbook(&mut self, bytes: &[u8]) {
        let Some(sheets) = workbook::tables(bytes, &mut self.notes) else { return };
        let (mut passed_over, file) = (Vec::new(), self.reading.file.clone());
        for sheet in &sheets {
            let name =
                sheet.sheet.as_ref().map_or(file.clone(), |sheet| format!("{file}, sheet {sheet}"));
            let outer = std::mem::replace(&mut self.notes, Notes::new(&name));
            if !self.tables(std::slice::from_ref(sheet)) {
                passed_over.extend(&sheet.sheet);
            }
            let sheet_notes = std::mem::replace(&mut self.notes, outer);
            self.notes.absorb(sheet_notes);
        }
        if self.reading.format == Format::Collection {
            return self.nothing_found(&sheets);
        }
        for sheet in passed_over {
            self.notes
                .warn(NoteKind::LeftOut, format!("no results were found in the sheet {sheet}"));
        }
    }

    pub(crate) fn page(&mut self, text: &str) {
        let html::Page { table: page, preformatted, pop_ups } = html::read(text);
        let mut tables = TextTable::delimited(&preformatted);
        tables.extend(aligned::tables(&preformatted));
        tables.iter_mut().for_each(|table| table.title.clone_from(&page.title));
        tables.insert(0, page);
        if pop_ups > 0 {
            let cause = format!("{pop_ups} small tables that pop up from the cells are left out");
            self.notes.remark(NoteKind::LeftOut, cause);
        }
        if !self.tables(&tables) {
            self.nothing_found(&tables);
        }
    }

    pub(crate) fn plain_text(&mut self, text: &str) {
        let mut tables = TextTable::delimited(text);
        // Splitting at spaces is slow, and a long list of games has no need of it.
        let is_game_list =
            |table: &TextTable| GameList::by_headings(&table.head(), self.options).is_some();
        if let Some(at) = tables.iter().position(is_game_list) {
            self.tables(&tables[at..=at]);
            return;
        }
        // Nor has a list of more players than an event can hold.
        let is_player_list =
            |table: &TextTable| PlayerList::by_headings(&table.head(), self.options).is_some();
        if let Some(at) = tables.iter().position(is_player_list)
            && text.lines().nth(MAX_PLAYERS).is_some()
            && self.tables(&tables[at..=at])
        {
            return;
        }
        tables.extend(aligned::tables(text));
        let is_game_list =
            |table: &TextTable| GameList::by_headings(&table.head(), self.options).is_some();
        let typed = typed::table(text).filter(|_| !tables.iter().any(is_game_list));
        if typed.is_some_and(|typed| self.tables(&[typed])) {
            self.reading.columns = None;
            self.notes.remark(NoteKind::Assumed, "the first name on each line is taken as White's");
        } else if !self.tables(&tables) {
            self.nothing_found(&tables);
        }
    }

    /// Reads one of these ways of splitting the same text, if any makes sense.
    fn tables(&mut self, tables: &[TextTable]) -> bool {
        let Self { options, notes, reading, games } = self;
        let heads: Vec<_> = tables.iter().map(|table| (table, table.head())).collect();
        let game_list = |find: &dyn Fn(&[_]) -> Option<GameList>| {
            heads.iter().find_map(|(table, head)| Some((*table, find(head)?)))
        };
        let mut list = game_list(&|head| GameList::by_headings(head, options));
        if list.is_none() {
            // Headings settle the delimiter. Split at spaces, `Board 2,1902` could pass for a result.
            let headed = heads.iter().find(|(table, head)| {
                table.is_delimited() && PlayerList::by_headings(head, options).is_some()
            });
            let splits = headed.map_or(tables, |&(table, _)| std::slice::from_ref(table));
            if let Some(events) = crosstable::read(splits, options, notes) {
                reading.format = Format::Crosstable;
                reading.events.extend(events);
                return true;
            }
            list = game_list(&GameList::by_content);
        }
        if let Some((table, list)) = list {
            reading.format = Format::GameList;
            reading.columns = Some(list.read(table, options, notes, games));
            return true;
        }
        let found = heads
            .iter()
            .find_map(|(table, head)| Some((table, PlayerList::by_headings(head, options)?)));
        let Some((table, list)) = found else { return false };
        let (players, columns) = list.read(table, options, notes);
        reading.players.extend(players);
        if reading.format == Format::Collection {
            (reading.format, reading.columns) = (Format::PlayerList, Some(columns));
        }
        true
    }

    fn nothing_found(&mut self, tables: &[TextTable]) {
        self.reading.columns = tables.iter().find_map(|table| lists::likely_columns(&table.head()));
        let (cause, hint) = match self.reading.columns {
            Some(_) => (
                "no results were found: the columns are not those of a crosstable, a game list (white, black, result) or a player list (name, rating)",
                "say which column holds what, as in --columns white=1,black=2,result=3",
            ),
            None => ("no results were found in this file", EXPORT),
        };
        self.notes.error(NoteKind::UnknownFormat, cause).hint(hint);
    }
}
