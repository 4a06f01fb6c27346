//! A federation's whole list, packed small, to look people up in.

mod line;
mod matching;
mod search;
mod several;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::line::Packed;
pub(crate) use self::matching::MatchedLine;
pub use self::{
    line::{FederationLine, LineRating},
    search::ListMatches,
    several::FederationLists,
};
use super::{ListExtract, Wanted, extract::Sought};
use crate::event::{Date, Issuer, RatingKind, Speed};

/// Lines are kept in blocks of this many bytes, so that a growing list is never copied.
const BLOCK: usize = 1 << 20;

/// What a federation's list is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListSummary {
    /// Whose it is.
    pub issuer: Issuer,
    /// The ratings that it has a column for. The German list has FIDE's too.
    pub ratings: Vec<RatingKind>,
    /// The first day of its month, if it says.
    pub month: Option<Date>,
    /// How many are on it.
    pub people: u32,
}

impl ListSummary {
    /// The speeds at which it gives this body's ratings, the slowest first.
    pub fn speeds(&self, of: Issuer) -> Vec<Speed> {
        let has = |&speed: &Speed| self.ratings.iter().any(|it| (it.list, it.speed) == (of, speed));
        [Speed::Standard, Speed::Rapid, Speed::Blitz].into_iter().filter(has).collect()
    }

    /// Such as `ECF list`, or `FIDE rapid list` for one of FIDE's that has a single speed.
    pub fn title(&self) -> String {
        match self.speeds(self.issuer)[..] {
            [speed] if self.issuer == Issuer::Fide => format!("FIDE {speed} list"),
            _ => format!("{} list", self.issuer),
        }
    }
}

/// Everybody whom a federation lists, in about 50 bytes each.
#[derive(Debug)]
pub struct FederationList {
    summary: ListSummary,
    blocks: Vec<Vec<u8>>,
    /// For each line, how the words of its name begin. Only a search needs it.
    beginnings: OnceLock<Vec<u64>>,
}

impl FederationList {
    /// With nobody on it yet.
    pub fn new(issuer: Issuer, ratings: Vec<RatingKind>, month: Option<Date>) -> Self {
        let summary = ListSummary { issuer, ratings, month, people: 0 };
        Self { summary, blocks: Vec::new(), beginnings: OnceLock::new() }
    }

    /// A list that was stored as its [`blocks`](Self::blocks); `None` if they are damaged.
    pub fn from_blocks(summary: ListSummary, blocks: Vec<Vec<u8>>) -> Option<Self> {
        let list = Self { summary, blocks, beginnings: OnceLock::new() };
        (list.lines().count() == list.summary.people as usize).then_some(list)
    }

    /// The lines as they are packed.
    pub fn blocks(&self) -> &[Vec<u8>] {
        &self.blocks
    }

    /// What it is.
    pub fn summary(&self) -> &ListSummary {
        &self.summary
    }

    /// Adds somebody.
    #[inline]
    pub fn push(&mut self, line: &FederationLine) {
        let block = match self.blocks.last_mut() {
            Some(block) if block.len() + line::LONGEST <= BLOCK => block,
            _ => self.blocks.push_mut(Vec::with_capacity(BLOCK)),
        };
        line.pack_into(block);
        self.summary.people += 1;
        self.beginnings.take();
    }

    /// The lines that these people could be.
    pub fn extract(&self, wanted: &[Wanted]) -> ListExtract {
        let ListSummary { issuer, month, .. } = self.summary;
        let lines = self.sought(Sought::new(wanted));
        let players = lines.iter().map(|line| line.listed(issuer)).collect();
        ListExtract { issuer: Some(issuer), month, players }
    }

    fn sought(&self, mut sought: Sought) -> Vec<FederationLine<'_>> {
        let found = self.lines().filter(|line| sought.takes(line.name(), line.ids()));
        found.map(Packed::unpack).collect()
    }

    fn lines(&self) -> impl Iterator<Item = Packed<'_>> {
        self.blocks.iter().flat_map(|block| Packed::all_in(block))
    }
}
