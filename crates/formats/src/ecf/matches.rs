//! The heading of a match: `Home - Away`.

use std::collections::BTreeSet;

use wallchart_core::event::{BySide, Date};

use super::{
    EcfReader,
    records::{Block, BlockKind},
};
use crate::{NoteKind, recurring::Topic};

const NO_TEAMS: Topic = Topic::warning(
    NoteKind::Unreadable,
    "the two teams' names cannot be read from {}, so its games are not part of any match",
    "write it as Home - Away",
);

/// Each way to read a heading, by the first kind of mark that it has.
fn readings(heading: &str) -> Vec<BySide<&str>> {
    let by_mark =
        [" - ", " – ", " v ", " vs ", " v. ", " vs. ", " V ", "-"].into_iter().map(|mark| {
            let cuts = heading
                .match_indices(mark)
                .map(|(at, _)| [&heading[..at], &heading[at + mark.len()..]].map(str::trim));
            Vec::from_iter(
                cuts.filter(|names| !names.contains(&""))
                    .map(|[home, away]| BySide::new(home, away)),
            )
        });
    by_mark.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// The teams of the headings that can be read in only one way.
pub(super) fn plainly_named<'a>(blocks: &'a [Block]) -> BTreeSet<&'a str> {
    let matches = blocks.iter().filter(|block| block.kind == BlockKind::Match);
    let plain = matches.map(|block| readings(&block.name)).filter(|found| found.len() == 1);
    plain.flat_map(|found| [found[0].home, found[0].away]).collect()
}

impl EcfReader<'_> {
    /// A name with a dash of its own is told by the other team, if another heading has that.
    pub(super) fn teams_of<'b>(
        &mut self,
        block: &'b Block,
        known: &BTreeSet<&str>,
    ) -> Option<BySide<&'b str>> {
        if block.kind != BlockKind::Match {
            return None;
        }
        let mut found = readings(&block.name);
        found.retain(|teams| known.contains(teams.home) || known.contains(teams.away));
        let teams = found.pop().filter(|_| found.is_empty());
        self.recurring.understood(teams, &NO_TEAMS, &block.name, block.line)
    }

    /// What is wrong with it is noted with the games.
    pub(super) fn day_of_block(&self, block: &Block) -> Option<Date> {
        super::date_of(block.games.first()?.value(&["RESULTSDATE"]))
    }
}
