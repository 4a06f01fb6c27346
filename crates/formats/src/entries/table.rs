//! A table of entries: its headings, which columns are read, and which rows are people.

use wallchart_core::{
    event::MAX_PLAYERS,
    running::entries::{EntrySheet, Section, SheetEntry},
    words::listed,
};

use super::{SheetKind, byes, columns::Holds, row::RowReader};
use crate::{
    Columns, NoteKind, Options, RowRole, fields,
    lists::choice::Headings,
    note::{Notes, quoted},
    table::{TextRow, TextTable},
};

/// Titles and instructions may stand above the headings.
const HEADINGS_WITHIN: usize = 30;

pub(crate) struct EntryTable {
    sheet: Option<String>,
    pub headings: TextRow,
    /// For each column.
    pub(super) holds: Vec<Option<Holds>>,
    pub rows: Vec<TextRow>,
    /// Two columns of names, between which nothing decides.
    rivals: Option<[usize; 2]>,
    /// In text, a cell past the last heading means that a comma has split another.
    is_text: bool,
}

impl EntryTable {
    pub(super) fn find(table: &TextTable, options: &Options, is_text: bool) -> Option<Self> {
        let head = table.first_rows(HEADINGS_WITHIN);
        let merit = |row: &TextRow| {
            let holds = Vec::from_iter(meanings(row, options).into_iter().flatten());
            let name = holds.iter().filter(|it| matches!(it.0, Holds::Name | Holds::Surname));
            let is_plain = name.map(|it| it.1).max()? >= Say::Named;
            let is_wide = row.filled().count() > 1 || !is_text && is_plain;
            let is_chosen = row.chosen == Some(RowRole::Headings);
            (is_wide && (is_plain || holds.len() > 1)).then_some((is_chosen, holds.len()))
        };
        let rows = head.iter().enumerate().rev();
        let (_, at) = rows.filter_map(|(at, row)| Some((merit(row)?, at))).max_by_key(|it| it.0)?;
        let mut rows = table.first_rows(at + 2 + 4 * MAX_PLAYERS).into_owned().split_off(at);
        let headings = rows.remove(0);
        rows.retain(|it| it.chosen != Some(RowRole::LeftOut) && !it.filled().eq(headings.filled()));
        let sheet = table.sheet.clone();
        let mut table = Self { sheet, headings, holds: Vec::new(), rows, rivals: None, is_text };
        table.settle_columns(options);
        (!table.has(Holds::Results)).then_some(table)
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !fields::is_blank(cell))
    }

    fn settle_columns(&mut self, options: &Options) {
        let mut meant = meanings(&self.headings, options);
        let has_address = self.headings.filled().any(|it| {
            let it = it.to_lowercase();
            it.contains("address") && !it.contains("mail") || it.contains("post")
        });
        for (column, meaning) in
            meant.iter_mut().enumerate().filter(|it| it.1.is_some_and(|it| it.1 < Say::Chosen))
        {
            *meaning =
                meaning.and_then(|it| Some((self.by_cells(column, it.0, has_address)?, it.1)));
        }
        let has = |holds| meant.iter().flatten().any(|it| it.0 == holds);
        // Beside one half of a name, a plain `Name` is the other.
        let other_half = match (has(Holds::GivenName), has(Holds::Surname)) {
            (true, false) => Some(Holds::Surname),
            (false, true) => Some(Holds::GivenName),
            (true, true) => None,
            (false, false) => Some(Holds::Name),
        };
        for meaning in meant.iter_mut().filter(|it| it.is_some_and(|it| it.0 == Holds::Name)) {
            *meaning = other_half.zip(meaning.map(|it| it.1));
        }
        let mut holds = Vec::from_iter(meant.iter().map(|it| it.map(|it| it.0)));
        for (column, &(meaning, say)) in
            meant.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
        {
            let is_filled = |at: usize| self.cells(at).next().is_some();
            let is_better = |&(at, other): &(usize, &Option<(Holds, Say)>)| {
                other.is_some_and(|other| {
                    other.0 == meaning
                        && (other.1 == Say::Chosen, is_filled(at), other.1, column)
                            > (say == Say::Chosen, is_filled(column), say, at)
                })
            };
            let Some((better, other)) = meant.iter().enumerate().find(is_better) else { continue };
            if !meaning.may_repeat() {
                holds[column] = None;
                let is_a_name = matches!(meaning, Holds::Name | Holds::Surname | Holds::GivenName);
                let differ = is_filled(column) && !self.cells(column).eq(self.cells(better));
                if is_a_name && differ && other.is_some_and(|other| other.1 == say) {
                    self.rivals = Some([better, column]);
                }
            }
        }
        self.holds = holds;
    }

    /// What a column holds, where its heading could mislead.
    #[expect(clippy::wildcard_enum_match_arm, reason = "the other headings are plain enough")]
    fn by_cells(&self, column: usize, holds: Holds, has_address: bool) -> Option<Holds> {
        let mut cells = self.cells(column);
        let is_a_result =
            |cell: &str| cell.contains(|it| matches!(it, '1'..='9')) && !byes::says_bye(cell);
        match holds {
            Holds::ByeIn(_, false)
                if 2 * cells.clone().filter(|it| is_a_result(it)).count() > self.rows.len() =>
            {
                Some(Holds::Results)
            }
            // Ticks under `Round 1` may be for those who will play in it.
            Holds::ByeIn(_, false)
                if 2 * cells.clone().filter(|it| fields::yes_or_no(it) == Some(true)).count()
                    > self.rows.len() =>
            {
                None
            }
            // `Bye 1` and `Bye 2` may be somebody's first and second.
            Holds::ByeIn(round, true)
                if cells.any(|it| {
                    it != "1"
                        && !byes::says_bye(it)
                        && byes::rounds(it).is_some_and(|it| it.iter().any(|&it| it != round))
                }) =>
            {
                Some(Holds::Byes)
            }
            Holds::Federation
                if has_address && !self.headings.cell(column).to_lowercase().contains("fed") =>
            {
                Some(Holds::Contact)
            }
            Holds::Federation if cells.clone().all(|cell| cell.len() > 3) => None,
            Holds::Title
                if cells.clone().all(|cell| cell.len() < 2 || fields::title(cell).is_none()) =>
            {
                None
            }
            Holds::Section
                if cells
                    .clone()
                    .all(|cell| fields::yes_or_no(cell).is_some() && cell.len() > 1) =>
            {
                None
            }
            Holds::MembershipNumber
                if self.headings.cell(column).to_lowercase().contains("ecf")
                    && !cells.clone().any(crate::ecf::code::is_code) =>
            {
                None
            }
            Holds::Rating if cells.clone().any(crate::ecf::code::is_code) => Some(Holds::Id(None)),
            _ => Some(holds),
        }
    }

    pub(super) fn has(&self, holds: Holds) -> bool {
        self.holds.contains(&Some(holds))
    }

    pub(super) fn has_byes(&self) -> bool {
        self.holds.iter().any(|it| matches!(it, Some(Holds::Byes | Holds::ByeIn(_, true))))
    }

    pub(super) fn known_columns(&self) -> usize {
        self.holds.iter().flatten().count()
    }

    pub(super) fn kind(&self) -> SheetKind {
        let has_rounds = self.holds.iter().any(|it| matches!(it, Some(Holds::ByeIn(..))));
        let has_details = self
            .holds
            .iter()
            .any(|it| matches!(it, Some(Holds::Id(_) | Holds::Contact | Holds::Surname)));
        match self.has(Holds::Section)
            || self.has_byes()
            || has_rounds
            || has_details && !self.has(Holds::Rating)
        {
            true => SheetKind::Entries,
            false => SheetKind::Players,
        }
    }

    pub(super) fn columns(&self) -> Columns {
        let role = |holds: &Option<Holds>| Some(holds.as_ref()?.role()?.to_owned());
        Columns {
            headings: self.headings.cells.clone(),
            roles: self.holds.iter().map(role).collect(),
        }
    }

    fn heading(&self, column: usize) -> String {
        match self.headings.cell(column) {
            "" => (column + 1).to_string(),
            heading => quoted(heading),
        }
    }

    fn note_columns(&self, reader: &RowReader, notes: &mut Notes) {
        if let Some(rivals) = self.rivals {
            let rivals = listed(rivals.map(|column| self.heading(column)));
            let cause = format!("the columns {rivals} could each have the player's name");
            notes
                .error(NoteKind::Columns, cause)
                .at(self.headings.line)
                .hint("say which column to read");
        }
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_kept = |column: usize| {
            let holds = self.holds.get(column).copied().flatten();
            holds.is_some_and(|it| it.role().is_some()) || reader.has_ratings_in(column)
        };
        let left = (0..width.max(self.holds.len())).filter(|&column| {
            !is_kept(column)
                && (!self.headings.cell(column).is_empty() || self.cells(column).next().is_some())
        });
        let cause = match &Vec::from_iter(left.map(|column| self.heading(column)))[..] {
            [] => return,
            [only] => format!("the column {only} is not imported"),
            names => format!("the columns {} are not imported", listed(names)),
        };
        notes.remark(NoteKind::LeftOut, cause).at(self.headings.line);
    }

    /// `section` is for the rows that name none.
    fn read(
        &self,
        mut section: Option<Section>,
        options: &Options,
        notes: &mut Notes,
    ) -> Vec<(SheetEntry, Option<Section>)> {
        let reader = RowReader::new(self, options, notes);
        self.note_columns(&reader, notes);
        let mut entries = Vec::new();
        for row in &self.rows {
            let alone = row.filled().next().filter(|_| row.filled().count() == 1);
            let is_a_heading = |text: &str, section: &Section| {
                let is_named = section.is_usual() && !section.name.contains(' ');
                self.known_columns() > 1 && (is_named || text.to_lowercase().contains("section"))
            };
            if let Some(text) = alone
                && let Some(heading) = Section::on_a_form(text).filter(|it| is_a_heading(text, it))
            {
                section = Some(heading);
            } else if self.is_text
                && row.cells.len() > self.holds.len()
                && !row.cells[self.holds.len()..].concat().is_empty()
            {
                let note = notes.error(
                    NoteKind::Unreadable,
                    "this line has more cells than there are headings",
                );
                note.at(row.line).hint("put quotation marks around a cell that has a comma in it");
            } else if let Some((entry, own)) = reader.read(row, notes) {
                entries.push((entry, own.or(section.clone())));
            }
        }
        entries
    }
}

/// How sure it is what a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Say {
    Hinted,
    Asked,
    Named,
    Plainest,
    Chosen,
}

fn meanings(row: &TextRow, options: &Options) -> Vec<Option<(Holds, Say)>> {
    let Headings { names, chosen, .. } = Headings::of(row, 0).renamed(options);
    let meaning = |(column, heading): (usize, &String)| {
        let read = Holds::of_heading(heading)
            .filter(|_| !super::contact::is_in(heading) || heading.len() > 40);
        if chosen[column] && read.is_none_or(|it| it.0 != Holds::Contact) {
            let holds = match (Holds::of_role(&names[column])?, byes::round_of_heading(heading)) {
                (Holds::Byes, Some(round)) => Holds::ByeIn(round, true),
                (holds, _) => holds,
            };
            return Some((holds, Say::Chosen));
        }
        let (holds, is_plain) = read?;
        let is_standard = !["rapid", "blitz"].iter().any(|it| heading.to_lowercase().contains(it));
        Some(match is_plain {
            true if crate::headings::is_plainest(heading) => (holds, Say::Plainest),
            true if is_standard => (holds, Say::Named),
            _ if heading.to_lowercase().contains("section") => (holds, Say::Asked),
            _ => (holds, Say::Hinted),
        })
    };
    row.cells.iter().enumerate().map(meaning).collect()
}

/// A workbook may have a sheet for each section. Otherwise only its first list of entries is read.
pub(super) fn read_all(tables: &[EntryTable], options: &Options, notes: &mut Notes) -> EntrySheet {
    let of_sheet = |table: &EntryTable| {
        Section::on_a_form(table.sheet.as_ref()?)
            .filter(|it| it.is_usual() && !table.has(Holds::Section))
    };
    let by_sheets = tables.iter().all(|it| !it.has(Holds::Section))
        && tables.iter().any(|it| of_sheet(it).is_some());
    let chief = tables.iter().position(|it| it.has(Holds::Section)).unwrap_or(0);
    let mut rows = Vec::new();
    for (at, table) in tables.iter().enumerate() {
        if if by_sheets { of_sheet(table).is_some() } else { at == chief } {
            let mut of_table = notes.of_sheet(table.sheet.as_deref());
            rows.extend(table.read(of_sheet(table), options, &mut of_table));
            notes.absorb(of_table);
        } else {
            let name = quoted(table.sheet.as_deref().unwrap_or_default());
            let note = notes.warn(NoteKind::LeftOut, format!("the sheet {name} is not read"));
            note.hint("if it has more entries, paste them afterwards");
        }
    }
    with_sections(rows)
}

/// `Major` and `Major U1900` are one section, but `Junior U12` and `Junior U14` are two.
fn with_sections(rows: Vec<(SheetEntry, Option<Section>)>) -> EntrySheet {
    let mut named: Vec<Section> = Vec::new();
    for section in rows.iter().filter_map(|row| row.1.as_ref()) {
        if !named.iter().any(|it| it.is_called(&section.name) && it.limit == section.limit) {
            named.push(section.clone());
        }
    }
    let settled = |section: Section| {
        let alike = named.iter().filter(|it| it.is_called(&section.name));
        let name = alike.clone().next().map_or(section.name.clone(), |first| first.name.clone());
        match (&Vec::from_iter(alike.filter_map(|it| it.limit.clone()))[..], section.limit) {
            ([_, _, ..], Some(limit)) => {
                Section { name: format!("{name} {limit}"), limit: Some(limit) }
            }
            ([only], _) => Section { name, limit: Some(only.clone()) },
            _ => Section { name, limit: None },
        }
    };
    let mut sheet = EntrySheet { is_table: true, ..EntrySheet::default() };
    for (entry, section) in rows {
        let section = section.map(settled);
        let name = section.as_ref().map(|section| section.name.clone());
        sheet.entries.push(SheetEntry { section: name, ..entry });
        let new = section.filter(|section| !sheet.sections.contains(section));
        sheet.sections.extend(new);
    }
    sheet
}
