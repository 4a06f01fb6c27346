//! Lists of games under captions such as `Open` and `Major` are sections, if nobody is in two.

use std::collections::HashMap;

use wallchart_core::event::MAX_PLAYERS;

use crate::{
    table::{TextTable, title},
    tables::looks,
};

#[derive(Default)]
pub(super) struct Sections {
    /// The players of a long list are not followed.
    is_long: bool,
    is_in_force: bool,
    /// The last line of text that could name a section, until a game follows it.
    next: Option<String>,
    captions: Vec<String>,
    /// Each name's first section, and its games.
    players: HashMap<String, (usize, usize)>,
    is_anybody_in_two: bool,
}

impl Sections {
    pub(super) fn new(table: &TextTable) -> Self {
        Self { is_long: table.likely_rows() > 2 * MAX_PLAYERS, ..Self::default() }
    }

    /// Whether a caption stands between two rows, so that a trial reading is worth its time.
    pub(super) fn may_be_found(&self, table: &TextTable) -> bool {
        let (mut has_rows, mut has_caption, mut found) = (false, false, false);
        if !self.is_long {
            table.each(|row| {
                let is_a_caption = row.filled().count() == 1 && !looks::like_games(row);
                found |= has_caption && !is_a_caption;
                has_caption |= has_rows && is_a_caption && title::name(row.filled()).is_some();
                has_rows |= !is_a_caption;
            });
        }
        found
    }

    /// For the reading after the trial.
    pub(super) fn as_found(&self) -> Self {
        Self { is_in_force: self.are_apart(), ..Self::default() }
    }

    pub(super) fn caption(&mut self, text: &str) {
        self.next = title::name([text]).filter(|name| name.len() < 80).or(self.next.take());
    }

    /// Notes a game between these two.
    #[inline]
    pub(super) fn add(&mut self, names: [&str; 2]) {
        if self.is_long {
            return;
        } else if self.next.is_some() || self.captions.is_empty() {
            self.captions.push(self.next.take().unwrap_or_default());
        }
        let section = self.captions.len() - 1;
        for name in names {
            if !self.players.contains_key(name) {
                self.players.insert(name.to_owned(), (section, 0));
            }
            if let Some((first, games)) = self.players.get_mut(name) {
                self.is_anybody_in_two |= *first != section;
                *games += 1;
            }
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.players.contains_key(name)
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.has(name) || self.is_long && !name.is_empty()
    }

    pub(super) fn current(&self) -> &str {
        self.captions.last().filter(|_| self.is_in_force).map_or("", String::as_str)
    }

    /// The cards of one evening's matches have no player in common either, but one game each.
    fn are_apart(&self) -> bool {
        let plays_on =
            |section: usize| self.players.values().any(|&(own, games)| own == section && games > 1);
        let is_named_once = |at: usize| !self.captions[..at].contains(&self.captions[at]);
        (2..100).contains(&self.captions.len())
            && !self.is_anybody_in_two
            && (0..self.captions.len()).all(|section| plays_on(section) && is_named_once(section))
    }
}
