//! From an organiser's entry sheet and the rating lists to the sections of a congress.
//!
//! A reader makes an [`EntrySheet`]. [`look_up`](crate::people::look_up) finds its players on the
//! lists, and [`EntrySheet::filled_in`] copies what is sure. [`new_congress`] or [`add_entries`] then
//! enters them.

mod adding;
mod arrivals;
mod sections;
mod seeding;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use adding::{Entered, Standing, add_entries, new_congress, standings_of};
pub use arrivals::{not_arrived, without_absent};
pub use sections::{Section, is_over_limit};
pub use seeding::{RatingChange, Refreshed, default_seeding, ratings_offered, refresh};

use crate::{
    event::{Player, Round, Speed},
    people::{ComparedEntry, Lookup, forename_first, surname_first},
};

/// One person's row of an entry sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetEntry {
    /// Its line in the file.
    pub line: u32,
    /// What they said of themselves. The number means nothing.
    pub player: Player,
    /// The name of one of the sheet's sections.
    pub section: Option<String>,
    /// The rounds in which they asked for a half-point bye, in order.
    pub byes: Vec<Round>,
}

/// Who has entered what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrySheet {
    /// In the order of the file.
    pub entries: Vec<SheetEntry>,
    /// Those that the entries name.
    pub sections: Vec<Section>,
    /// It has headings, and is not just some typed names.
    pub is_table: bool,
}

impl SheetEntry {
    /// With no section and no byes.
    pub fn of(line: u32, player: Player) -> Self {
        Self { line, player, section: None, byes: Vec::new() }
    }

    /// A blitz on the Saturday evening is entered as well as a section, and not in its place.
    fn speed(&self) -> Speed {
        speed_of(self.section.as_deref())
    }
}

fn speed_of(section: Option<&str>) -> Speed {
    section.and_then(Speed::named_in).unwrap_or(Speed::Standard)
}

impl EntrySheet {
    /// Everybody's details, in order.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.entries.iter().map(|entry| &entry.player)
    }

    /// The usual number of rounds, or more if somebody asks for a bye in a later one. A number far
    /// past it is a slip.
    pub fn rounds_needed(&self) -> u8 {
        const USUAL: u8 = 5;
        let asked = self.entries.iter().flat_map(|entry| &entry.byes).map(|round| round.number());
        asked.filter(|&round| round < 2 * USUAL).fold(USUAL, u8::max)
    }

    /// With what the lists are sure of, given one lookup for each entry. The names of a table
    /// become `Surname, Forename`.
    pub fn filled_in(&self, lookups: &[Lookup]) -> Self {
        let mut sheet = self.clone();
        for (entry, lookup) in sheet.entries.iter_mut().zip(lookups) {
            lookup.fill_in(&mut entry.player);
            if self.is_table && lookup.found.is_none() {
                entry.player.name = surname_first(&entry.player.name);
            }
        }
        sheet
    }

    /// Of somebody who entered twice, the later entry stands, with any details that only the earlier
    /// gives. Returns the line of each entry that stands so, with what to say of it.
    pub fn drop_repeats(&mut self) -> Vec<(u32, String)> {
        let compared = Vec::from_iter(self.players().map(ComparedEntry::new));
        let speeds = Vec::from_iter(self.entries.iter().map(SheetEntry::speed));
        let next = |at: usize| {
            (at + 1..compared.len())
                .find(|&later| speeds[at] == speeds[later] && compared[at].is(&compared[later]))
        };
        let next = Vec::from_iter((0..compared.len()).map(next));
        let mut said = Vec::new();
        for (at, later) in next.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let (earlier, later) = (self.entries[at].clone(), &mut self.entries[later]);
            later.player = crate::people::filled_in(later.player.clone(), earlier.player.clone());
            later.player.fixed_board = later.player.fixed_board.or(earlier.player.fixed_board);
            if later.player.tags.is_empty() {
                later.player.tags = earlier.player.tags;
            }
            later.section = later.section.take().or(earlier.section.clone());
            let lost = [
                earlier.section.filter(|it| Some(it) != later.section.as_ref()),
                byes_in_words(&earlier.byes).filter(|_| earlier.byes != later.byes),
            ];
            let lost = crate::words::listed(lost.into_iter().flatten());
            let lost = if lost.is_empty() { lost } else { format!(", which asked for {lost}") };
            let (name, line) = (forename_first(&later.player.name), earlier.line);
            let cause = format!(
                "{name} entered twice, and this entry replaces the one on line {line}{lost}"
            );
            said.push((later.line, cause));
        }
        let mut stands = next.iter().map(Option::is_none);
        self.entries.retain(|_| stands.next() == Some(true));
        said
    }
}

/// `a bye in round 1`, `byes in rounds 1 and 3`.
fn byes_in_words(rounds: &[Round]) -> Option<String> {
    match rounds {
        [] => None,
        [only] => Some(format!("a bye in round {only}")),
        _ => Some(format!("byes in rounds {}", crate::words::listed(rounds))),
    }
}
