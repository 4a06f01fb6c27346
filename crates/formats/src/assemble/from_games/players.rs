//! The players that one event's rows name, and what there is to say about who is who.

use std::{cmp::Reverse, fmt::Write};

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use wallchart_core::{
    event::{Draft, Player, Rating, Round, StartNo},
    people::{RowFinding, join_rows},
    sorting::CompactSort,
};

use super::{RowPlayer, order::Moment};
use crate::{
    NoteKind,
    note::{Notes, quoted},
};

/// A file with more like names than this has names that are simply alike.
const MOST_ALIKE: usize = 10;

/// Each way in which the rows name somebody.
#[derive(Default)]
pub(super) struct Mentions {
    /// By the name and all else that could tell two players apart. A usual name lies in the table.
    indexes: HashMap<CompactString, u32>,
    /// The number is 0 if the file gives none.
    players: Vec<Player>,
    first_lines: Vec<u32>,
    /// It stops after the last who has a rating.
    ratings: Vec<Option<EarliestRating>>,
    key: String,
    /// The clubs that are named as such. A team tells players apart as a club does.
    clubs: HashSet<String>,
    pub(super) is_latest_first: bool,
}

/// When a game was played, and in which round.
type When = (Moment, Option<Round>);

/// The rating at somebody's earliest game that gives one.
#[derive(Clone, Copy)]
struct EarliestRating {
    when: When,
    /// In the first row and in the last of those that are equally early.
    ends: [Rating; 2],
}

impl Mentions {
    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    /// The index of this way of naming a player. What is first found out about them stands, but
    /// their rating is the earliest.
    #[inline]
    pub(super) fn index_of(&mut self, entrant: &RowPlayer, line: u32, when: When) -> StartNo {
        let RowPlayer { name, no, id, ref ids, club: stated, team, rating, title, federation } =
            *entrant;
        let club = stated.or(team);
        let key = if no.is_none() && id.is_none() && club.is_none() {
            name
        } else {
            self.key.clear();
            let texts = [name, id.unwrap_or_default(), club.unwrap_or_default()];
            for text in texts.into_iter().chain(ids.iter().map(|&(_, id)| id)) {
                self.key.extend([text, "\0"]);
            }
            let _ = no.map(|no| write!(self.key, "{no}"));
            &self.key
        };
        let index = self.indexes.get(key).copied().unwrap_or_else(|| {
            self.indexes.insert(key.into(), self.players.len() as u32);
            self.first_lines.push(line);
            self.clubs.extend(stated.map(str::to_owned));
            self.players.push(Player {
                id: id.map(str::to_owned),
                ids: ids.iter().map(|&(issuer, id)| (issuer, id.to_owned())).collect(),
                club: club.map(str::to_owned),
                ..Player::new(no.unwrap_or(StartNo(0)), name)
            });
            self.players.len() as u32 - 1
        });
        if let Some(rating) = rating {
            self.ratings.resize(self.players.len(), None);
            match &mut self.ratings[index as usize] {
                Some(earliest) if earliest.when < when => {}
                Some(earliest) if earliest.when == when => earliest.ends[1] = rating,
                slot => *slot = Some(EarliestRating { when, ends: [rating; 2] }),
            }
        }
        if title.is_some() || federation.is_some() {
            let player = &mut self.players[index as usize];
            player.title = player.title.or(title);
            player.federation = player.federation.take().or_else(|| federation.map(str::to_owned));
        }
        StartNo(index)
    }

    /// Gives the draft its players. Its games and byes then refer to them by index.
    pub(super) fn join(self, draft: &mut Draft, notes: &mut Notes) {
        draft.players = self.players;
        let end = usize::from(self.is_latest_first);
        for (player, earliest) in draft.players.iter_mut().zip(&self.ratings) {
            player.rating = earliest.map(|earliest| earliest.ends[end]);
        }
        let (written, findings) = join_rows(draft, |index| {
            let when = self.ratings.get(index).copied().flatten().map(|earliest| earliest.when);
            (when, if self.is_latest_first { usize::MAX - index } else { index })
        });
        for player in draft.players.iter_mut().filter(|_| draft.team_play.is_some()) {
            player.club.take_if(|club| !self.clubs.contains(club));
        }
        let (name, lines) = (|index: usize| quoted(&written[index].name), &self.first_lines);
        let mut alike = 0;
        for finding in findings {
            let (index, cause, hint) = match finding {
                RowFinding::Undecided(index) => {
                    let cause = format!(
                        "several players are called {}, and this line does not say which it means",
                        written[index].name
                    );
                    let note = notes.error(NoteKind::Contradiction, cause).at(lines[index]);
                    note.hint("add the player's number or club");
                    continue;
                }
                RowFinding::Joined([later, first]) => (
                    later,
                    format!("{} is taken to be {}", name(later), name(first)),
                    "if they are two people, make their names differ",
                ),
                RowFinding::TwoClubs([later, first]) => {
                    let club = |index: usize| written[index].club.as_deref().unwrap_or_default();
                    let (player, [ours, theirs]) = (name(later), [later, first].map(club));
                    (
                        later,
                        format!(
                            "{player} of {ours} and {player} of {theirs} are taken as two players"
                        ),
                        "if they are one person, give both rows the same club or ID",
                    )
                }
                RowFinding::SharedId([later, first]) => (
                    later,
                    format!(
                        "{} has the same ID as {} on line {}, but they are treated as two players",
                        name(later),
                        name(first),
                        lines[first]
                    ),
                    "correct the ID or the name",
                ),
                RowFinding::Alike(..) if alike == MOST_ALIKE => continue,
                RowFinding::Alike([later, first], reason) => {
                    alike += 1;
                    let (one, other, line) = (name(later), name(first), lines[first]);
                    (
                        later,
                        format!(
                            "{one} and {other} on line {line} may be the same player: {reason}"
                        ),
                        "they are counted as two; if they are one person, use one spelling, or in a \
                         rating list join them under People",
                    )
                }
            };
            notes.warn(NoteKind::Assumed, cause).at(lines[index]).hint(hint);
        }
    }
}

/// Gives the games and byes starting numbers in place of indexes. Unless the file numbers everybody,
/// numbers go by rating and name.
pub(crate) fn number(draft: &mut Draft) {
    let mut given: Vec<u32> = draft.players.iter().map(|player| player.no.0).collect();
    given.compact_sort_unstable();
    if given.first() == Some(&0) || given.array_windows().any(|[a, b]| a == b) {
        let mut players = Vec::from_iter(&mut draft.players);
        players.compact_sort_by_cached_key(|player| {
            (Reverse(player.rating), player.name.to_lowercase())
        });
        for (number, player) in (1..).zip(players) {
            player.no = StartNo(number);
        }
    }
    let numbers = Vec::from_iter(draft.players.iter().map(|player| player.no));
    let games = draft.games.iter_mut().flat_map(|game| [&mut game.first, &mut game.second]);
    let in_teams = draft.team_play.iter_mut().flat_map(|play| play.numbers_mut());
    for index in games.chain(draft.byes.iter_mut().map(|bye| &mut bye.player)).chain(in_teams) {
        *index = numbers[index.0 as usize];
    }
}
