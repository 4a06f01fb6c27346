//! The lines beside a crosstable that say what its tie-breaks are.

use std::collections::BTreeMap;

use wallchart_core::{sorting::CompactSort, standings::PrintedColumn, tiebreak::tiebreaks_named};

use super::PrintedTable;
use crate::headings;

/// "Tie-break" and its short forms, as [`headings::key`] makes them.
const WORDS: &str = "tb tbk tbrk tiebreak tiebreaks tiebreaker tiebreakers tiebreakorder \
    tiebreaksinorder tiebreaksystem wtg wertung feinwertung feinwertungen des desempate desempates \
    dep departage departages spareggio vertailu kval ph доп";

/// No event has more, and a hostile file could name thousands.
const MOST: usize = 12;
const LONGEST: usize = 160;

/// A column of the table, or with `None` a tie-break that is only named.
type Column = (Option<usize>, PrintedColumn);

#[derive(Default)]
pub(super) struct Legend {
    /// What each tie-break is, by its number.
    names: BTreeMap<u32, String>,
    /// They were in a plain list, as in `Tie-breaks: Buchholz, wins`.
    is_a_list: bool,
    pub(super) lines: Vec<u32>,
}

fn is_word(key: &str) -> bool {
    WORDS.split(' ').any(|word| word == key)
}

/// Which tie-break a heading such as `TB2` stands for.
pub(super) fn number_of(heading: &str) -> Option<u32> {
    match headings::numbered(heading) {
        Some((word, number)) => is_word(&word).then_some(number),
        None => is_word(&headings::key(heading)).then_some(1),
    }
}

impl Legend {
    pub(super) fn of(table: &PrintedTable) -> Self {
        let mut legend = Self::default();
        for (line, text) in &table.lines {
            let Some((label, name)) = text.split_once([':', '=']) else { continue };
            let (label, name) = (label.trim(), name.trim());
            let short = |name: &str| name[..name.floor_char_boundary(LONGEST)].to_owned();
            let is_known = |name: &str| tiebreaks_named(&short(name)).is_some();
            match headings::numbered(label) {
                // In another language, the label is known by what follows it.
                Some((word, number))
                    if (1..=MOST).contains(&(number as usize))
                        && !name.is_empty()
                        && (is_word(&word) || has_column(table, number) && is_known(name)) =>
                {
                    legend.names.insert(number, short(name));
                }
                None if is_word(&headings::key(label)) && items(name).any(is_known) => {
                    legend.names = (1..).zip(items(name).take(MOST).map(short)).collect();
                    legend.is_a_list = true;
                }
                _ => continue,
            }
            legend.lines.push(*line);
        }
        legend
    }

    /// The columns with their names, those that are named first and in the legend's order.
    pub(super) fn explain(&self, mut columns: Vec<Column>, players: usize) -> Vec<Column> {
        let definition = |text: &str| Some(tiebreaks_named(text)?.first()?.definition());
        let mut explained = Vec::new();
        for (&number, name) in &self.names {
            let numbered = |(_, it): &Column| number_of(&it.heading) == Some(number);
            let alike = |(_, it): &Column| {
                definition(&it.heading).is_some_and(|its| Some(its) == definition(name))
            };
            let same = |(_, it): &Column| tiebreaks_named(&it.heading) == tiebreaks_named(name);
            let at = (columns.iter().position(numbered))
                .or_else(|| columns.iter().position(|it| alike(it) && same(it)))
                .or_else(|| columns.iter().position(alike));
            let (index, mut column) = at.map(|at| columns.remove(at)).unwrap_or_else(|| {
                let heading = if self.is_a_list { name.clone() } else { format!("TB{number}") };
                (None, PrintedColumn { heading, values: vec![None; players], ..Default::default() })
            });
            (column.legend, column.is_declared) = (Some(name.clone()), true);
            explained.push((index, column));
        }
        explained.extend(columns.into_iter().take(MOST));
        // A legend may explain only some of the numbered columns.
        if !self.is_a_list {
            explained
                .compact_sort_by_key(|(_, column)| number_of(&column.heading).unwrap_or(u32::MAX));
        }
        explained
    }
}

fn has_column(table: &PrintedTable, number: u32) -> bool {
    table.columns.iter().any(|column| number_of(column.heading) == Some(number))
}

/// The items of a list, without their numbers. A comma within brackets parts nothing.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_u32;
    let parts = list.split(move |mark| {
        depth = (depth + u32::from(mark == '(')).saturating_sub(u32::from(mark == ')'));
        depth == 0 && matches!(mark, ',' | ';')
    });
    let parts = parts.flat_map(|part| part.split(" then "));
    let is_padding = |mark: char| mark.is_ascii_digit() || " .)".contains(mark);
    parts
        .map(move |part| part.trim_start_matches(is_padding).trim_end_matches([' ', '.']))
        .filter(|part| !part.is_empty())
}
