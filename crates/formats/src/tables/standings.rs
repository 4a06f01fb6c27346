//! A table of standings beside the games is evidence, as a crosstable's totals are.

use std::collections::HashMap;

use wallchart_core::{
    event::{Event, Points},
    people::folded,
    sorting::CompactSort,
    words::counted,
};

use super::looks;
use crate::{NoteKind, crosstable, note::Notes, table::TextRow};

/// The same for a name in either order. It only matches one table's rows with another's.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let name = folded(name);
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<String> = words.map(str::to_owned).collect();
    words.compact_sort_unstable();
    words
}

/// The players' points as a file prints them, each with its line and name.
pub(super) struct PrintedPoints(Vec<(u32, String, Points)>);

impl PrintedPoints {
    pub(super) fn of(rows: Vec<&TextRow>) -> Self {
        let (mut columns, mut printed) = (None, Vec::new());
        for row in rows {
            columns = looks::standings_columns(row).or(columns);
            let Some((names, Some(points))) = columns.clone() else { continue };
            let name = names.map(|column| row.cell(column)).collect::<Vec<&str>>().join(" ");
            printed
                .extend(crosstable::total(row.cell(points)).map(|total| (row.line, name, total)));
        }
        Self(printed)
    }

    /// The index and score of each who has other points in the event. `None` if most are not in it.
    pub(super) fn differences(&self, event: &Event) -> Option<Vec<(usize, Points)>> {
        let players = event.players().iter().zip(event.cards());
        let scores: HashMap<Vec<String>, Points> =
            players.map(|(player, card)| (words_of(&player.name), card.score())).collect();
        let found = self
            .0
            .iter()
            .enumerate()
            .filter_map(|(at, row)| Some((at, *scores.get(&words_of(&row.1))?)));
        let mut found: Vec<(usize, Points)> = found.collect();
        let is_of_this_event = 2 * found.len() > self.0.len();
        found.retain(|&(at, score)| self.0[at].2 != score);
        is_of_this_event.then_some(found)
    }

    /// Warns if they are the points of none of the events that have these players.
    pub(super) fn check(&self, events: &[Event], notes: &mut Notes) {
        let differences = events.iter().take(20).filter_map(|event| self.differences(event));
        let fewest = differences.min_by_key(Vec::len).unwrap_or_default();
        let Some(&(at, score)) = fewest.first() else { return };
        let (line, name, total) = &self.0[at];
        let others = match fewest.len() - 1 {
            0 => String::new(),
            more => format!("; they differ for {} too", counted(more, "other player")),
        };
        let cause = format!(
            "the standings give {name} {total}, and the results that were read give {score}{others}"
        );
        let hint = "the results are used, not the standings; some games or byes may be missing from the \
             file";
        notes.warn(NoteKind::WrongTotal, cause).at(*line).hint(hint);
    }
}
