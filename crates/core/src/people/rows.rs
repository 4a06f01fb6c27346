//! The players of an event that comes as a list of games, where each row names them afresh.

use std::cmp::Reverse;

use super::{EntrySource, Identities, JoinObstacle, Sources, entrants::filled_in};
use crate::{
    event::{Draft, MAX_PLAYERS, Player, StartNo},
    sorting::CompactSort,
};

/// Something that the reader should say. Each index is among the players as they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFinding {
    /// The first is taken to be the second, by name alone.
    Joined([usize; 2]),
    /// It could be any of several players.
    Undecided(usize),
    /// One name has two clubs, so they are two players.
    TwoClubs([usize; 2]),
    /// Unlike names have one id, and are two players.
    SharedId([usize; 2]),
    /// They are two players, though they could be one for this reason.
    Alike([usize; 2], &'static str),
}

/// Makes one player of each person.
///
/// The draft has a player for each way in which a row names somebody, with the number 0 if the
/// file gives none, and its games and byes refer to those by index. They refer to the new players
/// by index afterwards. It gives back the players as they were, and what it found.
///
/// Of a person's several ratings, the one stands whose index comes first by `when`.
pub fn join_rows<K: Ord>(
    draft: &mut Draft,
    when: impl Fn(usize) -> K,
) -> (Vec<Player>, Vec<RowFinding>) {
    let written = std::mem::take(&mut draft.players);
    let sources = Sources::new([EntrySource::Rows(&written, &draft.games, &draft.byes)]);
    let people = Identities::new(&sources);
    let findings = findings(&people, &sources, &written);
    let player = |person: usize| {
        let rows = people.entries_of(person).iter().map(|&entry| entry as usize);
        let earliest =
            rows.filter(|&row| written[row].rating.is_some()).min_by_key(|&row| when(row));
        let rating = earliest.and_then(|row| written[row].rating);
        Player { rating, ..joined(&people, person, &written) }
    };
    draft.players = (0..people.count()).map(player).collect();
    if people.count() < written.len() {
        let sides = draft.games.iter_mut().flat_map(|game| [&mut game.first, &mut game.second]);
        let in_teams = draft.team_play.iter_mut().flat_map(|play| play.numbers_mut());
        for index in sides.chain(draft.byes.iter_mut().map(|bye| &mut bye.player)).chain(in_teams) {
            index.0 = people.person_of(index.0) as u32;
        }
    }
    (written, findings)
}

/// What is first found out about a player stands.
fn joined(people: &Identities, person: usize, written: &[Player]) -> Player {
    let rows = people.entries_of(person).iter().map(|&entry| written[entry as usize].clone());
    let player = rows.reduce(filled_in).unwrap_or_else(|| Player::new(StartNo(0), ""));
    Player { id: people.id_of(person).map(str::to_owned), ..player }
}

fn findings(people: &Identities, sources: &Sources, written: &[Player]) -> Vec<RowFinding> {
    let entries = people.entries();
    let mut findings =
        Vec::from_iter(people.undecided.iter().map(|&it| RowFinding::Undecided(it as usize)));
    findings.extend(
        people.shared_ids.iter().map(|two| RowFinding::SharedId(two.map(|it| it as usize))),
    );
    for entry in 0..entries.count() {
        let first = people.entries_of(people.person_of(entry))[0];
        let has_the_id = || entries.ids(entry).iter().any(|id| entries.ids(first).contains(id));
        if first != entry
            && entries.written_like(entry)[0] == entry
            && !entries.name(entry).is_written_as(entries.name(first))
            && !has_the_id()
        {
            findings.push(RowFinding::Joined([entry as usize, first as usize]));
        }
    }
    // Nobody reads through more names than an event can hold.
    if people.count() <= MAX_PLAYERS {
        let mut alike = people.possible_duplicates(sources);
        let first = |person: usize| people.entries_of(person)[0];
        let rating = |person: usize| written[first(person) as usize].rating;
        alike.compact_sort_by_key(|&([a, b], _)| {
            Reverse(rating(a).is_some() && rating(a) == rating(b))
        });
        for (two, reason) in alike {
            let ([a, b], later_first) =
                (two, [two[1], two[0]].map(|person| first(person) as usize));
            let is_one_name = entries.name(first(a)).has_the_words_of(entries.name(first(b)));
            let is_told =
                people.shared_ids.iter().any(|ids| ids.map(|it| people.person_of(it)) == [b, a]);
            match people.bar(sources, two) {
                Some(JoinObstacle::Clubs) if is_one_name => {
                    findings.push(RowFinding::TwoClubs(later_first))
                }
                None if !is_one_name
                    && !is_told
                    && rating(a).zip(rating(b)).is_none_or(|(a, b)| a == b) =>
                {
                    findings.push(RowFinding::Alike(later_first, reason));
                }
                _ => {}
            }
        }
    }
    findings
}
