//! What shows that two entries of one source are two people.

use std::cell::OnceCell;

use super::{Edition, Entries, Facts, Source};
use crate::event::{Bye, Game, Round, StartNo};

/// Why two entries cannot be one person, the weightiest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bar {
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
struct Pairing {
    player: u32,
    round: Option<Round>,
    opponent: Option<u32>,
}

/// Some sources, whose games are indexed only if two like names turn up in one.
pub(crate) struct Sources<'a> {
    pub(super) all: Vec<Source<'a>>,
    pairings: Vec<OnceCell<Vec<Pairing>>>,
}

impl<'a> Sources<'a> {
    pub fn new(sources: impl IntoIterator<Item = Source<'a>>) -> Self {
        let all = Vec::from_iter(sources);
        Self { pairings: vec![OnceCell::new(); all.len()], all }
    }

    pub fn facts(&self, entries: &Entries, entry: u32) -> Facts<'a> {
        let (source, index) = entries.position(entry);
        self.all[source].facts(index)
    }

    /// The weightiest reason that two entries of one source are two people.
    pub(super) fn bar(&self, entries: &Entries, [a, b]: [u32; 2], edition: Edition) -> Option<Bar> {
        let ((source, first), (_, second)) = (entries.position(a), entries.position(b));
        let clubs = entries.clubs(a, b).filter(|_| edition == Edition::Present);
        let by_clubs = clubs.filter(|[a, b]| !a.may_be(b)).map(|_| Bar::Clubs);
        match self.all[source] {
            Source::List(_) => Some(Bar::Listed),
            Source::Event(_) => self.by_play(source, [first, second]).or(by_clubs),
            Source::Rows(players, ..) => {
                let numbers = [first, second].map(|index| players[index].no);
                if numbers[0] != numbers[1] && !numbers.contains(&StartNo(0)) {
                    self.by_play(source, [first, second]).or(Some(Bar::Numbers))
                } else if entries.name(a).is_written_as(entries.name(b)) {
                    // The very same name twice in a round is a slip, which the reader points out.
                    by_clubs
                } else {
                    self.by_play(source, [first, second]).or(by_clubs)
                }
            }
        }
    }

    fn by_play(&self, source: usize, two: [usize; 2]) -> Option<Bar> {
        let all = self.pairings[source].get_or_init(|| pairings(self.all[source]));
        let [ours, theirs] = two.map(|player| {
            let rest = &all[all.partition_point(|pairing| (pairing.player as usize) < player)..];
            &rest[..rest.partition_point(|pairing| pairing.player as usize == player)]
        });
        if ours.iter().any(|pairing| pairing.opponent == Some(two[1] as u32)) {
            return Some(Bar::Met(source));
        }
        let in_rows = matches!(self.all[source], Source::Rows(..));
        let clash = |pairing: &Pairing| {
            let [ours, theirs] = [ours, theirs].map(|all| {
                let rest = &all[all.partition_point(|other| other.round < pairing.round)..];
                &rest[..rest.partition_point(|other| other.round == pairing.round)]
            });
            // Many programs write round 1 for every game. Two rows may be one double round.
            matches!((ours, theirs), ([a], [b]) if !in_rows || a.opponent != b.opponent)
        };
        ours.iter().filter(|pairing| pairing.round.is_some()).any(clash).then_some(Bar::SameRound)
    }
}

/// In order, and each once.
fn pairings(source: Source) -> Vec<Pairing> {
    let (games, byes): (&[Game], &[Bye]) = match source {
        Source::List(_) => (&[], &[]),
        Source::Event(event) => (event.games(), &[]),
        Source::Rows(_, games, byes) => (games, byes),
    };
    let index = |no: StartNo| match source {
        Source::Event(event) => event.index_of(no).unwrap_or_default() as u32,
        Source::List(_) | Source::Rows(..) => no.0,
    };
    let sides = games.iter().flat_map(|&Game { first, second, round, .. }| {
        [(first, second), (second, first)].map(|(player, opponent)| Pairing {
            player: index(player),
            round,
            opponent: Some(index(opponent)),
        })
    });
    let alone = |bye: &Bye| Pairing { player: index(bye.player), round: bye.round, opponent: None };
    let mut all: Vec<Pairing> = sides.chain(byes.iter().map(alone)).collect();
    all.sort_unstable();
    all.dedup();
    all
}
