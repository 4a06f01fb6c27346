//! What shows that two entries of one source are two people.

use std::cell::OnceCell;

use super::{Entries, EntrySource, Facts, IdentityRules};
use crate::{
    event::{Bye, Game, Round, StartNo},
    sorting::CompactSort,
};

/// Why two entries cannot be one person, the weightiest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum JoinObstacle {
    /// One event has them with different clubs.
    Clubs,
    /// A list of games gives them different starting numbers.
    Numbers,
    /// They are two lines of one list.
    Listed,
    /// Each had something else in one round.
    SameRound,
    /// The grading officer has said so.
    Decided,
    /// They met, in the source with this index.
    Met(usize),
}

/// A round of one player, by index. A bye has no opponent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct IndexedRound {
    player: u32,
    round: Option<Round>,
    opponent: Option<u32>,
}

/// Some sources, whose games are indexed only if two like names turn up in one.
pub(crate) struct Sources<'a> {
    pub(super) all: Vec<EntrySource<'a>>,
    pairings: Vec<OnceCell<Vec<IndexedRound>>>,
}

impl<'a> Sources<'a> {
    pub fn new(sources: impl IntoIterator<Item = EntrySource<'a>>) -> Self {
        let all = Vec::from_iter(sources);
        Self { pairings: vec![OnceCell::new(); all.len()], all }
    }

    pub fn facts(&self, entries: &Entries, entry: u32) -> Facts<'a> {
        let (source, index) = entries.position(entry);
        self.all[source].facts(index)
    }

    /// The weightiest reason that two entries of one source are two people.
    pub(super) fn bar(
        &self,
        entries: &Entries,
        [a, b]: [u32; 2],
        edition: IdentityRules,
    ) -> Option<JoinObstacle> {
        let ((source, first), (_, second)) = (entries.position(a), entries.position(b));
        let clubs = entries.clubs(a, b).filter(|_| edition == IdentityRules::Present);
        let by_clubs = clubs.filter(|[a, b]| !a.may_be(b)).map(|_| JoinObstacle::Clubs);
        match self.all[source] {
            EntrySource::List(_) => Some(JoinObstacle::Listed),
            EntrySource::Event(_) => self.by_play(source, [first, second]).or(by_clubs),
            EntrySource::Rows(players, ..) => {
                let numbers = [first, second].map(|index| players[index].no);
                if numbers[0] != numbers[1] && !numbers.contains(&StartNo(0)) {
                    self.by_play(source, [first, second]).or(Some(JoinObstacle::Numbers))
                } else if entries.name(a).is_written_as(entries.name(b)) {
                    // The very same name twice in a round is a slip, which the reader points out.
                    by_clubs
                } else {
                    self.by_play(source, [first, second]).or(by_clubs)
                }
            }
        }
    }

    fn by_play(&self, source: usize, two: [usize; 2]) -> Option<JoinObstacle> {
        let all = self.pairings[source].get_or_init(|| pairings(self.all[source]));
        let [ours, theirs] = two.map(|player| {
            let rest = &all[all.partition_point(|pairing| (pairing.player as usize) < player)..];
            &rest[..rest.partition_point(|pairing| pairing.player as usize == player)]
        });
        if ours.iter().any(|pairing| pairing.opponent == Some(two[1] as u32)) {
            return Some(JoinObstacle::Met(source));
        }
        let in_rows = matches!(self.all[source], EntrySource::Rows(..));
        let clash = |pairing: &IndexedRound| {
            let [ours, theirs] = [ours, theirs].map(|all| {
                let rest = &all[all.partition_point(|other| other.round < pairing.round)..];
                &rest[..rest.partition_point(|other| other.round == pairing.round)]
            });
            // Many programs write round 1 for every game. Two rows may be one double round.
            matches!((ours, theirs), ([a], [b]) if !in_rows || a.opponent != b.opponent)
        };
        ours.iter()
            .filter(|pairing| pairing.round.is_some())
            .any(clash)
            .then_some(JoinObstacle::SameRound)
    }
}

/// In order, and each once.
fn pairings(source: EntrySource) -> Vec<IndexedRound> {
    let (games, byes): (&[Game], &[Bye]) = match source {
        EntrySource::List(_) => (&[], &[]),
        EntrySource::Event(event) => (event.games(), &[]),
        EntrySource::Rows(_, games, byes) => (games, byes),
    };
    let index = |no: StartNo| match source {
        EntrySource::Event(event) => event.index_of(no).unwrap_or_default() as u32,
        EntrySource::List(_) | EntrySource::Rows(..) => no.0,
    };
    let sides = games.iter().flat_map(|&Game { first, second, round, .. }| {
        [(first, second), (second, first)].map(|(player, opponent)| IndexedRound {
            player: index(player),
            round,
            opponent: Some(index(opponent)),
        })
    });
    let alone =
        |bye: &Bye| IndexedRound { player: index(bye.player), round: bye.round, opponent: None };
    let mut all: Vec<IndexedRound> = sides.chain(byes.iter().map(alone)).collect();
    all.compact_sort_unstable();
    all.dedup();
    all
}
