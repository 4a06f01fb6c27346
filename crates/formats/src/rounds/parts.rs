//! An event that may be only some rounds of one.

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    event::{Event, Round},
    sorting::CompactSort,
    words::{file_name, stem_of},
};

use super::names::{key, without_round};
use crate::Reading;

pub(super) struct Part {
    /// The index of its reading, and its own there.
    pub place: (usize, usize),
    pub event: Event,
    pub first_round: Round,
    pub last_round: Round,
    pub file: String,
    /// This and the names below are without any round that they carry.
    pub folder: String,
    pub section: Option<String>,
    name: String,
    is_named_after_file: bool,
}

impl Part {
    /// `None` if its rounds are unknown, or it has more than a file of games can give.
    pub fn new(reading: &Reading, place: (usize, usize)) -> Option<Self> {
        let (event, file) = (&reading.events[place.1], &reading.file);
        let (details, rules, games) = (event.details(), event.rules(), event.games());
        if !(event.adjustments().is_empty()
            && rules.acceleration.is_empty()
            && rules.forbidden.is_empty()
            && rules.pairing_order.is_empty())
        {
            return None;
        }
        let (folder, _) = file.rsplit_once(['/', '\\']).unwrap_or_default();
        let (above, own_folder) = folder.rsplit_once(['/', '\\']).unwrap_or(("", folder));
        let (own_folder, of_folder) = without_round(own_folder);
        let (name, of_name) = without_round(&details.name);
        let (section, of_section) = without_round(details.section.as_deref().unwrap_or_default());
        // Those without a round come first.
        let mut rounds = match event.team_play() {
            Some(play) => Vec::from_iter(play.matches.iter().map(|it| it.round)),
            None => vec![games.first()?.round, games.last()?.round],
        };
        rounds.compact_sort_unstable();
        let (first_round, last_round) = match (*rounds.first()?, *rounds.last()?) {
            (Some(first), Some(last)) => (first, last),
            (None, None) => {
                let of_file = || without_round(stem_of(file)?).1;
                let round = of_name.or(of_section).or_else(of_file).or(of_folder)?;
                is_one_round(event).then_some((round, round))?
            }
            _ => return None,
        };
        Some(Self {
            place,
            event: event.clone(),
            first_round,
            last_round,
            file: file.clone(),
            folder: format!("{above}/{own_folder}"),
            section: Some(section).filter(|section| !section.is_empty()),
            is_named_after_file: name.is_empty() || stem_of(file) == Some(&details.name),
            name,
        })
    }

    /// What the parts of one event have in common. A file's name means nothing outside its folder.
    pub fn key(&self) -> [String; 3] {
        let name = key(&self.name, self.is_named_after_file);
        let folder = if self.is_named_after_file { self.folder.clone() } else { String::new() };
        [name, key(self.section.as_deref().unwrap_or_default(), false), folder]
    }

    /// For messages.
    pub fn source(&self) -> &str {
        file_name(&self.file)
    }

    /// Files that are called only `round1`, `round2` take the name of their folder or archive.
    pub fn name_of_the_whole(&self, last_round: Round) -> String {
        let folder = file_name(self.folder.trim_end_matches('/'));
        let mut names = [&self.name, folder.strip_suffix(".zip").unwrap_or(folder)].into_iter();
        match names.find(|name| name.contains(char::is_alphanumeric)) {
            Some(name) => name.to_owned(),
            None => format!("Rounds {} to {last_round}", self.first_round),
        }
    }
}

/// Nobody has two opponents.
fn is_one_round(event: &Event) -> bool {
    if let Some(play) = event.team_play() {
        let mut seen = BTreeSet::new();
        return play
            .matches
            .iter()
            .all(|it| seen.insert(it.teams.home) && seen.insert(it.teams.away));
    }
    let mut opponents = BTreeMap::new();
    let mut sides =
        event.games().iter().flat_map(|it| [(it.first, it.second), (it.second, it.first)]);
    sides.all(|(player, opponent)| *opponents.entry(player).or_insert(opponent) == opponent)
}
