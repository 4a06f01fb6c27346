//! One row of an entry sheet. The public typed it, so a slip costs that cell and not the sheet.

use wallchart_core::{
    event::{Birth, Issuer, Player, Round},
    people::{is_id, without_honorific},
    running::entries::{Section, SheetEntry},
    sorting::CompactSort,
};

use super::{byes, columns::Holds, contact, table::EntryTable};
use crate::{
    DateOrder::{self, DayFirst, MonthFirst},
    NoteKind, Options, Setting,
    dates::ParsedDate,
    ecf::code::is_code,
    fields,
    issued::IssuedColumns,
    note::{Notes, quoted},
    table::TextRow,
};

const CANCELLED: [&str; 5] = ["cancelled", "canceled", "refunded", "withdrawn", "withdrew"];

pub(super) struct RowReader<'a> {
    table: &'a EntryTable,
    issued: IssuedColumns,
    /// `None` if the dates of birth could have the day or the month first.
    order: Option<DateOrder>,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(table: &'a EntryTable, options: &Options, notes: &mut Notes) -> Self {
        let column = |holds| table.holds.iter().position(|it| *it == Some(holds));
        let issued = IssuedColumns::new(&table.headings.cells, column(Holds::Rating));
        let births = column(Holds::Born).into_iter().flat_map(|column| table.cells(column));
        let births = Vec::from_iter(births.filter_map(|it| Some((it, ParsedDate::of(it)?))));
        let fitting = |order| births.iter().filter(|it| it.1.read(order).is_some()).count();
        let is_ambiguous = |(text, date): &(&str, ParsedDate)| {
            !text.contains('.') && date.read(DayFirst) != date.read(MonthFirst)
        };
        let order = options.date_order.or(match fitting(DayFirst).cmp(&fitting(MonthFirst)) {
            std::cmp::Ordering::Less => Some(MonthFirst),
            std::cmp::Ordering::Equal if births.iter().any(is_ambiguous) => None,
            std::cmp::Ordering::Equal | std::cmp::Ordering::Greater => Some(DayFirst),
        });
        if order.is_none() {
            let cause = "the dates of birth could have the day or the month first, so only the years are \
                 imported";
            let note = notes.remark(NoteKind::Date, cause).at(table.headings.line);
            note.hint("to import the full dates, say whether the day or the month comes first")
                .set(Setting::DateOrder);
        }
        Self { table, issued, order }
    }

    pub(super) fn has_ratings_in(&self, column: usize) -> bool {
        self.issued.holds(column)
    }

    fn cells<'r>(&self, row: &'r TextRow) -> impl Iterator<Item = (usize, Holds, &'r str)> {
        let read = self.table.holds.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)));
        let cells = read.map(|(column, holds)| (column, holds, row.cell(column)));
        cells.filter(|cell| cell.1 != Holds::Contact && !cell.2.is_empty())
    }

    fn name(&self, row: &TextRow, notes: &mut Notes) -> Option<Player> {
        let part = |holds| {
            let cell = self.cells(row).find(|cell| cell.1 == holds).map_or("", |cell| cell.2);
            contact::without(cell)
        };
        let [whole, surname, given] = [Holds::Name, Holds::Surname, Holds::GivenName].map(part);
        fields::check_name(&(whole.clone() + &surname), row.line, notes);
        // Some give their whole name under both headings.
        let given = given.strip_suffix(&format!(" {surname}")).unwrap_or(&given);
        let name = match (&*surname, given) {
            ("", "") => whole,
            ("", only) => only.to_owned(),
            (surname, given) if surname == given && given.contains(' ') => given.to_owned(),
            (surname, given) => fields::full_name(surname, given),
        };
        let is_a_remark = row.filled().count() == 1
            && (name.contains([':', '#', '*']) || name.split(' ').count() > 5);
        let first_word = name.split([' ', ',']).next().unwrap_or_default();
        if !name.contains(char::is_alphabetic) || is_a_remark || fields::names_a_sum(first_word) {
            let says_something = self.cells(row).any(|it| !byes::is_none(it.2));
            if says_something || self.table.has(Holds::Contact) {
                notes
                    .warn(NoteKind::LeftOut, "this line has no player's name, and is left out")
                    .at(row.line);
            }
            return None;
        }
        Some(super::typed::titled(without_honorific(&name)))
    }

    /// With the section that it names.
    pub(super) fn read(
        &self,
        row: &TextRow,
        notes: &mut Notes,
    ) -> Option<(SheetEntry, Option<Section>)> {
        let (mut entry, mut section) = (SheetEntry::of(row.line, self.name(row, notes)?), None);
        entry.player.ratings = self.issued.ratings(row);
        for (column, holds, cell) in self.cells(row) {
            let (heading, text) = (self.table.headings.cell(column), contact::without(cell));
            let is_cancelled = fields::is_one_of(cell, &CANCELLED)
                || fields::is_one_of(heading, &CANCELLED) && fields::yes_or_no(cell) == Some(true);
            if holds == Holds::Status && is_cancelled {
                let cause =
                    format!("the entry of {} is cancelled, and is left out", entry.player.name);
                notes.warn(NoteKind::LeftOut, cause).at(row.line);
                return None;
            } else if fields::is_blank(&text) || !fields::is_sound(&text, row.line, notes) {
                continue;
            } else if holds == Holds::Section {
                section = Section::on_a_form(&text);
                if names_several_sections(&text) {
                    let (name, text) = (&entry.player.name, quoted(&text));
                    let cause = format!(
                        "{name} asks for {text}, and is entered only in the first of those"
                    );
                    notes.warn(NoteKind::Assumed, cause).at(row.line);
                }
            } else if let Err(what) = self.read_cell(&mut entry, (holds, heading), &text) {
                let (name, text) = (&entry.player.name, quoted(&text));
                let cause = format!("{name} has {text}, which is not {what}, and is left out");
                notes
                    .warn(NoteKind::LeftOut, cause)
                    .at(row.line)
                    .hint("set it in the player's details");
            }
        }
        let player = &mut entry.player;
        let national = player.ids.iter().min_by_key(|(issuer, _)| **issuer == Issuer::Fide);
        player.id = player.id.take().or(national.map(|(_, id)| id.clone()));
        entry.byes.compact_sort_unstable();
        entry.byes.dedup();
        Some((entry, section))
    }

    /// The error completes "… is not".
    fn read_cell(
        &self,
        entry: &mut SheetEntry,
        (holds, heading): (Holds, &str),
        text: &str,
    ) -> Result<(), &'static str> {
        let player = &mut entry.player;
        let mark = fields::yes_or_no(text.split([' ', ',']).next().unwrap_or(text));
        match holds {
            Holds::Byes => entry.byes.extend(byes::rounds(text).ok_or("a round for a bye")?),
            Holds::ByeIn(round, _) => {
                entry.byes.extend(is_a_bye(text, round, mark)?.then_some(round))
            }
            Holds::Id(issuer) => read_ids(player, issuer, text)?,
            Holds::MembershipNumber if is_code(&text.to_uppercase()) => {
                read_ids(player, None, text)?
            }
            Holds::MembershipNumber => {
                let has_codes = self.table.holds.iter().any(|it| matches!(it, Some(Holds::Id(_))));
                if !has_codes && !heading.to_lowercase().contains("ecf") {
                    read_ids(player, None, text)?;
                }
            }
            Holds::Rating => {
                let written = fields::rating(text).ok_or("a rating")?;
                (player.rating, player.estimated) = (written.rating, written.estimated);
                player.junior |= written.junior;
            }
            Holds::Club => {
                player.club = (mark != Some(false) || text.len() > 7).then(|| text.to_owned())
            }
            Holds::Federation if text.len() > 3 => return Err("a federation's three letters"),
            Holds::Federation => player.federation = Some(text.to_uppercase()),
            Holds::Born => player.born = Some(self.birth(text).ok_or("a date of birth")?),
            Holds::Sex
                if text.contains(' ') || fields::is_one_of(text, &["other", "x", "non-binary"]) => {
            }
            Holds::Sex => player.sex = Some(fields::sex(text).ok_or("M or F")?),
            Holds::Junior => player.junior = mark.ok_or("yes or no")?,
            Holds::Title => player.title = fields::title(text),
            Holds::Tags => match mark.filter(|_| !text.contains(' ')) {
                Some(is_so) => {
                    player.tags.extend(is_so.then(|| heading.trim_end_matches('?').to_owned()))
                }
                None => {
                    let tags = text.split([',', ';']).map(str::trim).filter(|it| !it.is_empty());
                    player.tags.extend(tags.map(wallchart_core::words::capitalised));
                }
            },
            Holds::FixedBoard if mark == Some(false) => {}
            Holds::FixedBoard => {
                let board = fields::whole_number(text.rsplit(' ').next().unwrap_or(text));
                let board = board.and_then(|board| u16::try_from(board).ok());
                player.fixed_board = Some(board.ok_or("the number of a fixed board")?);
            }
            Holds::Name
            | Holds::GivenName
            | Holds::Surname
            | Holds::Section
            | Holds::Status
            | Holds::Contact
            | Holds::Results => {}
        }
        Ok(())
    }

    fn birth(&self, text: &str) -> Option<Birth> {
        let date = ParsedDate::of(text)?;
        let born = self.order.and_then(|order| date.birth(order));
        let year = || Some(Birth::Year(date.birth(DayFirst).or(date.birth(MonthFirst))?.year()));
        let is_plain = date.read(DayFirst) == date.read(MonthFirst);
        born.or(date.birth(DayFirst).filter(|_| is_plain))
            .or_else(year)
            .filter(|it| it.year() >= 1900)
    }
}

/// A form's tick boxes give `Open, Blitz`.
fn names_several_sections(text: &str) -> bool {
    let parts = text.split([',', ';', '&', '+', '/']).flat_map(|part| part.split(" and "));
    let named =
        parts.filter_map(Section::on_a_form).filter(|it| Some(&it.name) != it.limit.as_ref());
    let is_one =
        |it: &Section| it.is_usual() || wallchart_core::event::Speed::named_in(&it.name).is_some();
    named.filter(is_one).filter(|it| !it.name.to_lowercase().starts_with("junior")).count() > 1
}

fn is_a_bye(text: &str, round: Round, mark: Option<bool>) -> Result<bool, &'static str> {
    if byes::is_none(text) {
        return Ok(false);
    }
    let is_asked =
        mark == Some(true) || byes::says_bye(text) || byes::rounds(text) == Some(vec![round]);
    is_asked.then_some(true).ok_or("yes or no to a bye")
}

/// A cell may have two ids, or one under the wrong heading. An ECF code is known by its form.
fn read_ids(player: &mut Player, issuer: Option<Issuer>, text: &str) -> Result<(), &'static str> {
    let whole = match fields::whole_number(text).filter(|_| text.ends_with(".0")) {
        Some(number) => number.to_string(),
        None => text.to_uppercase(),
    };
    let joined = whole.replace([' ', '-', ',', '.'], "");
    let is_number = |id: &str| id.bytes().all(|byte| byte.is_ascii_digit());
    let is_ecf = |id: &str| is_code(id) && id.ends_with(|it: char| it.is_ascii_alphabetic());
    if !is_id(text) || issuer.is_some() && !text.contains(|it: char| it.is_ascii_digit()) {
        return Ok(());
    } else if !matches!(issuer, Some(Issuer::Ecf | Issuer::Fide))
        && !is_ecf(&joined)
        && !whole.contains([' ', '/'])
    {
        let id = if text.ends_with(".0") { whole } else { text.to_owned() };
        match issuer {
            Some(issuer) => _ = player.ids.insert(issuer, id),
            None => player.id = Some(id),
        }
        return Ok(());
    }
    let is_one = is_ecf(&joined) || is_number(&joined) && joined.len() < 10;
    let parts = if is_one {
        vec![&*joined]
    } else {
        whole.split(|it: char| !it.is_alphanumeric()).collect()
    };
    let mut outcome = Err(match issuer {
        Some(Issuer::Ecf) => "an ECF code",
        Some(Issuer::Fide) => "a FIDE ID",
        Some(Issuer::UsChess | Issuer::Dwz | Issuer::Local) | None => "an ID or membership number",
    });
    for id in parts {
        let issuer = match (issuer, id.len()) {
            _ if is_ecf(id) => Issuer::Ecf,
            (Some(Issuer::Ecf), 6) if is_number(id) => Issuer::Ecf,
            (Some(Issuer::Fide), 5..=9) | (Some(Issuer::Ecf) | None, 7..=9) if is_number(id) => {
                Issuer::Fide
            }
            _ => continue,
        };
        player.ids.entry(issuer).or_insert_with(|| id.to_owned());
        outcome = Ok(());
    }
    outcome
}
