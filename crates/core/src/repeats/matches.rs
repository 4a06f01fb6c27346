//! Pairs off the teams and matches of two versions of a team event, whose numbers may differ.

use std::collections::{BTreeMap, BTreeSet};

use super::SameGame;
use crate::{
    event::{BySide, Event, Match, MatchCard, Side, Team, TeamNo, TeamPlay},
    sorting::CompactSort,
    words::key_slug,
};

/// One match in two events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SameMatch {
    /// Its index in the new event.
    pub new: usize,
    /// Its index in the old event.
    pub old: usize,
    /// The home team in one event is the away team in the other.
    pub is_crossed: bool,
}

impl SameMatch {
    /// A value for each team of one event's match, in the order of the other's.
    pub fn turned<T>(self, sides: BySide<T>) -> BySide<T> {
        if self.is_crossed { sides.swapped() } else { sides }
    }
}

/// What two team events have in common. Each match has one partner at most.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommonMatches {
    /// The new number of each old team that is in both.
    pub teams: BTreeMap<TeamNo, TeamNo>,
    pub matches: Vec<SameMatch>,
}

impl CommonMatches {
    /// `games` are those that the two have in common. They tell a team whose name is spelt anew.
    pub fn of(new: &Event, old: &Event, games: &[SameGame]) -> Option<Self> {
        let (new_play, old_play) = (new.team_play()?, old.team_play()?);
        let mut common = Self { teams: teams_by_name(new_play, old_play), matches: Vec::new() };
        let by_games = by_games(new, old, games);
        for same in &by_games {
            let teams = same.turned(new_play.matches[same.new].teams);
            for side in Side::BOTH {
                if common.teams.values().all(|&taken| taken != teams[side]) {
                    common
                        .teams
                        .entry(old_play.matches[same.old].teams[side])
                        .or_insert(teams[side]);
                }
            }
        }
        let mut by_teams: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (at, it) in new_play.matches.iter().enumerate() {
            by_teams.entry((it.teams.home, it.teams.away)).or_default().push(at);
        }
        let mut candidates = Vec::new();
        for (at, it) in old_play.matches.iter().enumerate() {
            let BySide { home: Some(&home), away: Some(&away) } =
                it.teams.map(|no| common.teams.get(&no))
            else {
                continue;
            };
            for (key, is_crossed) in [((home, away), false), ((away, home), true)] {
                for &other in by_teams.get(&key).into_iter().flatten() {
                    let same = SameMatch { new: other, old: at, is_crossed };
                    let cards = [&new.match_cards()[other], &old.match_cards()[at]];
                    let rank = if by_games.contains(&same) {
                        Some(0)
                    } else {
                        likeness([&new_play.matches[other], it], cards, same)
                    };
                    candidates.extend(rank.map(|rank| (rank, is_crossed, at, other)));
                }
            }
        }
        candidates.compact_sort_unstable();
        let (mut new_taken, mut old_taken) = (BTreeSet::new(), BTreeSet::new());
        for (_, is_crossed, old, new) in candidates {
            if !new_taken.contains(&new) && old_taken.insert(old) {
                new_taken.insert(new);
                common.matches.push(SameMatch { new, old, is_crossed });
            }
        }
        common.matches.sort_unstable_by_key(|same| same.new);
        Some(common)
    }
}

fn teams_by_name(new: &TeamPlay, old: &TeamPlay) -> BTreeMap<TeamNo, TeamNo> {
    let mut by_name: BTreeMap<String, Vec<TeamNo>> = BTreeMap::new();
    for team in new.teams.iter().rev() {
        by_name.entry(key_slug(&team.name)).or_default().push(team.no);
    }
    let renumbered = |team: &Team| Some((team.no, by_name.get_mut(&key_slug(&team.name))?.pop()?));
    old.teams.iter().filter_map(renumbered).collect()
}

/// The matches that share most of their games.
fn by_games(new: &Event, old: &Event, games: &[SameGame]) -> Vec<SameMatch> {
    let mut counts: BTreeMap<(usize, usize, bool), usize> = BTreeMap::new();
    for same in games {
        let (now, before) = (&new.games()[same.new], &old.games()[same.old]);
        let is_return = same.is_crossed && !now.colours_unknown && !before.colours_unknown;
        let key = || {
            let (is, was) = (now.in_match?, before.in_match?);
            let is_crossed = (is.first != was.first) != same.is_crossed;
            Some((
                new.team_play()?.match_index(is.no)?,
                old.team_play()?.match_index(was.no)?,
                is_crossed,
            ))
        };
        key()
            .filter(|_| !is_return)
            .into_iter()
            .for_each(|key| *counts.entry(key).or_default() += 1);
    }
    let size = |card: &MatchCard| card.lines.iter().filter(|line| line.game.is_some()).count();
    counts.retain(|&(at, other, _), count| {
        2 * *count > size(&new.match_cards()[at]).min(size(&old.match_cards()[other]))
    });
    counts.into_keys().map(|(new, old, is_crossed)| SameMatch { new, old, is_crossed }).collect()
}

/// For two matches of the same teams: the lower, the likelier they are one. `None` if they are two.
fn likeness([new, old]: [&Match; 2], cards: [&MatchCard; 2], same: SameMatch) -> Option<u8> {
    let same_day = new.date.zip(old.date).map(|(a, b)| a == b);
    let same_round = new.round.zip(old.round).map(|(a, b)| a == b);
    // A fixture may be moved, and the day of a result corrected.
    let is_open = !cards.into_iter().all(MatchCard::has_result);
    let same_score = same.turned(cards[0].score) == cards[1].score;
    match (same_day, same_round) {
        (Some(true), Some(true)) => Some(1),
        (Some(true), _) => Some(2),
        (_, Some(true)) if same_day.is_none() || is_open || same_score || !same.is_crossed => {
            Some(3)
        }
        _ if same.is_crossed => None,
        _ if same_score && same_round.is_none() => Some(4),
        (None, None) => Some(5),
        _ => is_open.then_some(6),
    }
}
