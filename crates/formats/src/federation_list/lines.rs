//! From the cells of each row to a line of the list, whatever shape the file has.

use std::borrow::Cow;

use foldhash::HashSet;
use wallchart_core::{
    event::{Issuer, ListRating, Speed},
    people::{FederationLine, FederationList, LineRating},
};

use super::{Context, Layout, layout::PersonColumns};
use crate::{NoteKind, fields, headings, note::quoted};

/// More lines that are left out than this are only counted.
const MOST_NAMED: usize = 10;

pub(super) struct Lines<'a> {
    pub layout: Layout,
    context: Context<'a>,
    list: FederationList,
    /// Who has been taken, on a list that has a row for each of somebody's clubs.
    members: HashSet<String>,
    /// The rows of passive members, which wait to see whether there is an active one.
    passive: Vec<(u32, Vec<String>)>,
    left_out: usize,
}

impl<'a> Lines<'a> {
    pub fn new(mut layout: Layout, context: Context<'a>) -> Self {
        if layout.lacks_speed {
            let named =
                context.names.iter().find_map(|name| Speed::named_in(&name.replace('_', " ")));
            layout.ratings[0].kind.speed = named.unwrap_or(Speed::Standard);
            if named.is_none() {
                let cause = "nothing in this list or its name says which speed it is for, so it is \
                             taken as the standard list";
                let note = context.notes.warn(NoteKind::Assumed, cause);
                note.hint("if it is not, put \"rapid\" or \"blitz\" in the file's name");
            }
        }
        if layout.is_supplement {
            let cause = "this is a monthly supplement, which leaves out everybody whose rating did not \
                 change";
            context
                .notes
                .error(NoteKind::LeftOut, cause)
                .hint("use the whole (\"golden\") database");
        }
        let kinds = layout.ratings.iter().map(|column| column.kind).collect();
        let list = FederationList::new(layout.issuer, kinds, layout.month);
        Self {
            layout,
            context,
            list,
            members: HashSet::default(),
            passive: Vec::new(),
            left_out: 0,
        }
    }

    /// `cell` gives a column's text without spaces around it.
    #[inline]
    pub fn add<'c>(&mut self, number: u32, cell: impl Fn(usize) -> &'c str) {
        match self.layout.person.status {
            Some(status) if cell(status).eq_ignore_ascii_case("p") => {
                let cells = (0..self.layout.width).map(|column| cell(column).to_owned());
                self.passive.push((number, cells.collect()));
            }
            _ => self.take(number, cell),
        }
    }

    pub fn leave_out(&mut self, number: u32, cause: &str) {
        self.left_out += 1;
        if self.left_out <= MOST_NAMED {
            let cause = format!("{cause}, so the line is left out");
            self.context.notes.warn(NoteKind::LeftOut, cause).at(number);
        }
    }

    /// A list that a spreadsheet can open may have been changed in one, and can be mended there.
    fn misrated(&mut self, number: u32, text: &str) {
        let cause = format!("{} is not a rating", quoted(text));
        if matches!(self.layout.issuer, Issuer::Fide | Issuer::UsChess) {
            return self.leave_out(number, &cause);
        }
        let note = self.context.notes.error(NoteKind::Unreadable, cause);
        note.at(number).hint("correct it, or download the list again");
    }

    pub fn finish(mut self) -> FederationList {
        for (number, cells) in std::mem::take(&mut self.passive) {
            self.take(number, |column| cells.get(column).map_or("", String::as_str));
        }
        if let more @ 1.. = self.left_out.saturating_sub(MOST_NAMED) {
            let cause = format!("{more} more lines cannot be read, and are left out");
            self.context.notes.warn(NoteKind::LeftOut, cause);
        }
        self.list
    }

    #[inline]
    fn take<'c>(&mut self, number: u32, cell: impl Fn(usize) -> &'c str) {
        let (issuer, columns) = (self.layout.issuer, &self.layout.person);
        let given = |column: Option<usize>| column.map_or("", &cell);
        let name = spaced(cell(columns.name));
        let Some(id) = id_of(issuer, columns, given) else {
            let is_heading = matches!(&*headings::key(&name), "name" | "fullname" | "namevorname");
            if !name.is_empty() && !is_heading {
                self.leave_out(number, &format!("{} has no {}", quoted(&name), issuer.id_name()));
            }
            return;
        };
        let mut line = FederationLine::default();
        for column in &self.layout.ratings {
            let text = cell(column.rating);
            if matches!(text, "" | "0") {
                continue;
            }
            let Some(written) = fields::rating(text) else { return self.misrated(number, text) };
            let Some(rating) = written.rating else { continue };
            let games = written.count.filter(|_| issuer == Issuer::UsChess);
            let rating = ListRating {
                provisional: games.is_some() || given(column.category).eq_ignore_ascii_case("p"),
                revised: column.kind.revised,
                ..ListRating::new(column.kind.list, column.kind.speed, rating)
            };
            let (k, games) = (number_in(given(column.k)), games.and_then(|it| it.try_into().ok()));
            line.add_rating(LineRating { rating, k, games });
        }
        (line.name, line.id, line.federation) = (&name, &id, given(columns.federation));
        line.fide_id = fide_id(given(columns.fide_id)).unwrap_or_default();
        line.sex = fields::sex(given(columns.sex));
        let mut titles = columns.titles.into_iter().map(given).filter(|text| !text.is_empty());
        line.title = titles.find_map(fields::title);
        line.born = number_in(given(columns.born)).filter(|year| (1850..2200).contains(year));
        line.index = number_in(given(columns.index));
        line.club =
            self.context.clubs.name(given(columns.club_code)).unwrap_or(given(columns.club));
        if issuer == Issuer::Dwz {
            // The oldest layout numbers a person within each club, and nowhere as one.
            let person = match given(columns.id) {
                "" => format!("{name} {:?} {}", line.born, cell(self.layout.ratings[0].rating)),
                id => id.to_uppercase(),
            };
            let is_own_row =
                given(columns.id).is_empty() && !given(columns.status).eq_ignore_ascii_case("p");
            if !self.members.insert(person) && !is_own_row {
                return;
            }
        }
        self.list.push(&line);
    }
}

#[inline]
fn number_in<T: TryFrom<u32>>(text: &str) -> Option<T> {
    if text.is_empty() { None } else { fields::whole_number(text)?.try_into().ok() }
}

/// The German list has no space after the comma.
#[inline]
fn spaced(name: &str) -> Cow<'_, str> {
    let pairs = name.as_bytes().array_windows();
    let is_close = pairs.fold(false, |any, &[a, b]| any | (a == b',') & (b != b' '));
    if !is_close {
        return name.into();
    }
    Vec::from_iter(name.split(',').map(str::trim)).join(", ").into()
}

#[inline]
fn fide_id(text: &str) -> Option<&str> {
    let figures = text.strip_suffix(".0").unwrap_or(text).trim_start_matches('0');
    (!figures.is_empty() && figures.bytes().all(|it| it.is_ascii_digit())).then_some(figures)
}

#[inline]
fn id_of<'c>(
    issuer: Issuer,
    columns: &PersonColumns,
    given: impl Fn(Option<usize>) -> &'c str,
) -> Option<Cow<'c, str>> {
    let id = given(columns.id);
    if issuer == Issuer::Fide {
        return fide_id(id).map(Cow::from);
    }
    let id = match [id, given(columns.club_code), given(columns.member)] {
        ["", club, member] if !club.is_empty() => {
            format!("{club}-{}", member.trim_start_matches('0'))
        }
        _ => id.to_owned(),
    };
    id.contains(|it: char| it.is_ascii_digit()).then(|| id.to_uppercase().into())
}
