//! A column of dates. The order of day and month is settled once, for the whole column.

use std::ops::ControlFlow;

use compact_str::CompactString;
use wallchart_core::event::{Birth, Date};

use crate::{
    DateOrder::{self, DayFirst, MonthFirst, YearFirst},
    NoteKind, Setting,
    dates::ParsedDate,
    fields::{checked, is_a_failed_formula, is_blank, is_one_of},
    note::{Notes, quoted},
    table::{TextRow, TextTable},
};

/// With this many dates more for one order, the rest of a long column need not be looked at.
const CLEAR_LEAD: usize = 100;

pub(super) struct Days<'a> {
    table: &'a TextTable<'a>,
    order: Option<DateOrder>,
    /// Most rows have the date of the row before.
    latest: Option<(CompactString, Birth)>,
}

impl<'a> Days<'a> {
    pub(super) fn new(table: &'a TextTable, order: Option<DateOrder>) -> Self {
        Self { table, order, latest: None }
    }

    /// The day, or the year alone.
    #[inline]
    pub(super) fn read(
        &mut self,
        row: &TextRow,
        column: Option<usize>,
        notes: &mut Notes,
    ) -> Option<Birth> {
        let column = column?;
        let text = row.cell(column);
        if let Some((same, day)) = &self.latest
            && same == text
        {
            return Some(*day);
        } else if is_blank(text) || text.chars().all(|c| "?./- 0".contains(c)) {
            return None;
        } else if is_one_of(text, &["tba", "tbc", "tbd"]) || is_a_failed_formula(text) {
            return checked((text, None), "a date", row.line, notes);
        }
        let read = ParsedDate::of(text).and_then(|spelling| {
            if self.order.is_none() && matches!(spelling, ParsedDate::Figures(_)) {
                self.order = Some(self.settle(row, column, notes));
            }
            spelling.birth(self.order.unwrap_or(DayFirst))
        });
        let with_a_year =
            || ParsedDate::of(&format!("{text} 2000"))?.read_any([DayFirst, MonthFirst]);
        if read.is_none() && ParsedDate::of(text).is_none() && with_a_year().is_some() {
            let cause = format!("{} is not a date, since its year is missing", quoted(text));
            notes
                .error(NoteKind::Date, cause)
                .at(row.line)
                .hint("add the year, or write it as YYYY-MM-DD");
        } else if read.is_none() {
            let cause =
                format!("{} is not a date, or is not written like the other dates", quoted(text));
            notes
                .error(NoteKind::Date, cause)
                .at(row.line)
                .hint("write it as YYYY-MM-DD, or say whether the day or the month comes first")
                .set(Setting::DateOrder);
        }
        self.latest = read.map(|day| (text.into(), day));
        read
    }

    /// A year alone is no day.
    #[inline]
    pub(super) fn day(
        &mut self,
        row: &TextRow,
        column: Option<usize>,
        notes: &mut Notes,
    ) -> Option<Date> {
        match self.read(row, column, notes)? {
            Birth::Day(day) => Some(day),
            Birth::Year(_) => None,
        }
    }

    /// The order that fits the most dates. Only dates with dots are known to put the day first.
    fn settle(&self, first: &TextRow, column: usize, notes: &mut Notes) -> DateOrder {
        let orders = [DayFirst, MonthFirst, YearFirst];
        let (mut fitting, mut ambiguous) = ([0; 3], None);
        self.table.visit(|row| {
            let (line, text) = (row.line, row.cell(column));
            if let Some(figures @ ParsedDate::Figures(_)) =
                ParsedDate::of(text).filter(|_| line >= first.line)
            {
                let days = orders.map(|order| figures.read(order));
                fitting
                    .iter_mut()
                    .zip(days)
                    .for_each(|(count, day)| *count += usize::from(day.is_some()));
                if days[0] != days[1] && ambiguous.is_none() && !text.contains('.') {
                    ambiguous = Some((line, text.to_owned()));
                }
            }
            match fitting[0].abs_diff(fitting[1]) < CLEAR_LEAD {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        let best = (0..orders.len()).rev().max_by_key(|&at| fitting[at]).unwrap_or_default();
        let text = first.cell(column);
        if let Some((line, text)) = ambiguous.filter(|_| best == 0 && fitting[0] == fitting[1]) {
            let cause = format!("the date {} could have the day or the month first", quoted(&text));
            notes
                .error(NoteKind::Date, cause)
                .at(line)
                .hint("say whether the day or the month comes first")
                .set(Setting::DateOrder);
        } else if let Some(day) =
            ParsedDate::of(text).and_then(|figures| figures.read(orders[best]))
        {
            let cause = format!("dates such as {} are read as {day}", quoted(text));
            notes
                .remark(NoteKind::Date, cause)
                .at(first.line)
                .hint("if that is wrong, say whether the day or the month comes first")
                .set(Setting::DateOrder);
        }
        orders[best]
    }
}
