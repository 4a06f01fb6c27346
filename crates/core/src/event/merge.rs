//! Two versions of an event, each changed from one earlier version, made into one.
//!
//! Starting numbers move, so each person is first given one number in all three versions. Then each
//! setting, player, game and bye is taken from whichever version changed it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Draft, Event, Game, Kind, MatchNo, Player, Round, StartNo, TeamPlay};
use crate::sorting::CompactSort;

/// Tells an item of a list from the others: its round, its players, and how many like it come before.
type MergeKey = (Option<Round>, StartNo, StartNo, usize);

/// From one numbering of the players to another.
type Numbers = BTreeMap<StartNo, StartNo>;

/// Merges these fields one by one, and any others as a whole.
macro_rules! by_field {
    ($versions:expr; $($field:ident),*) => {{
        let mut all = $versions.map(Clone::clone);
        $(
            let merged = pick(all.each_ref().map(|version| &version.$field))?.clone();
            all.iter_mut().for_each(|version| version.$field.clone_from(&merged));
        )*
        pick(all)?
    }};
}

impl Event {
    /// The event with the changes that led from `base` to `ours` and those that led to `theirs`.
    /// `None` if they conflict: both changed one thing differently, or they make no sense together.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self) -> Option<Self> {
        if let Some(only_change) = pick([base, ours, theirs]) {
            return Some(only_change.clone());
        }
        let mut newcomers = Vec::new();
        let people = [base, ours, theirs].map(|side| identify(base, side, &mut newcomers));
        let alike = |at: usize, side: &Self| renumbered(side.to_draft(), &people[at]);
        let versions = [&alike(0, base)?, &alike(1, ours)?, &alike(2, theirs)?];
        let rosters = people.each_ref();
        if !can_both_stand(versions, rosters) {
            return None;
        }
        let players = merge_players(versions)?;
        let draft = Draft {
            details: by_field!(versions.map(Self::details);
                name, section, venue, federation, first_day, last_day, round_dates, arbiter,
                deputies, kept_lines, congress, web_address, submitted),
            rules: by_field!(versions.map(Self::rules);
                scoring, planned_rounds, pairing_system, forbidden, tiebreaks, edition, unrated_as,
                drops_early_leavers, prizes, placings, published, seeded_by, limit, first_board,
                nights),
            games: merge_list(versions.map(Self::games), game_key)?,
            byes: merge_list(versions.map(Self::byes), |bye| key(bye.round, bye.player))?,
            adjustments: merge_list(versions.map(Self::adjustments), |adjustment| {
                key(adjustment.round, adjustment.player)
            })?,
            team_play: match versions.map(Self::team_play) {
                [Some(base), Some(ours), Some(theirs)] => {
                    Some(merge_teams([base, ours, theirs])?.into())
                }
                some => pick(some)?.cloned().map(Box::new),
            },
            players,
        };
        let numbers = merge_numbers(rosters, &draft.players)?;
        renumbered(draft, &numbers)
    }

    /// Each player's number in an earlier version. A newcomer has one that is free there.
    pub(crate) fn numbers_in(&self, earlier: &Self) -> BTreeMap<StartNo, StartNo> {
        identify(earlier, self, &mut Vec::new())
    }
}

/// The base's value, ours and theirs.
fn pick<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

fn key(round: Option<Round>, player: StartNo) -> MergeKey {
    (round, player, player, 0)
}

fn game_key(game: &Game) -> MergeKey {
    (game.round, game.first.min(game.second), game.first.max(game.second), 0)
}

/// `None` if something names a player who is no longer there, or the event is otherwise unsound.
fn renumbered(mut draft: Draft, numbers: &Numbers) -> Option<Event> {
    for no in draft.numbers_mut() {
        *no = *numbers.get(no)?;
    }
    draft.validate().ok()
}

/// Gives each player of a version the number that they had in the base, or else a new one.
fn identify<'a>(base: &Event, side: &'a Event, newcomers: &mut Vec<&'a Player>) -> Numbers {
    let mut found = Numbers::new();
    let marks: [fn(&Player) -> Option<String>; 4] = [
        |player| Some(format!("{}\n{:?}", player.name, player.id)),
        |player| Some(format!("{}\n{:?}", player.name, (player.rating, &player.club))),
        |player| player.id.clone(),
        |player| Some(player.name.clone()),
    ];
    for mark in marks {
        match_up(base, side, &mut found, &|_, player| mark(player));
    }
    // Namesakes are told by their numbers, unless numbers have moved.
    if base.players().len() == side.players().len() && found.iter().all(|(new, old)| new == old) {
        match_up(base, side, &mut found, &|_, player| {
            Some(format!("{} {}", player.no, player.name))
        });
    }
    // Somebody whose name was corrected is told by their first game. Without one, a new name may
    // as well be a new person.
    let known = found.clone();
    match_up(base, side, &mut found, &|is_base, player| {
        let games = if is_base { base.games() } else { side.games() };
        let game = games.iter().find(|game| [game.first, game.second].contains(&player.no))?;
        let opponent = if game.first == player.no { game.second } else { game.first };
        let opponent = if is_base { opponent } else { *known.get(&opponent)? };
        Some(format!("{:?} {opponent}", game.round))
    });

    let last = base.players().last().map_or(0, |player| player.no.0);
    let of_the_other = newcomers.len();
    for player in side.players() {
        found.entry(player.no).or_insert_with(|| {
            let is_same = |other: &&Player| (&other.name, &other.id) == (&player.name, &player.id);
            let at = newcomers[..of_the_other].iter().position(is_same).unwrap_or_else(|| {
                newcomers.push(player);
                newcomers.len() - 1
            });
            StartNo(last.saturating_add(at as u32 + 1))
        });
    }
    found
}

/// Among players not yet found, matches those who alone have their mark in each version.
fn match_up(
    base: &Event,
    side: &Event,
    found: &mut Numbers,
    mark: &dyn Fn(bool, &Player) -> Option<String>,
) {
    let taken: BTreeSet<StartNo> = found.values().copied().collect();
    let old = base.players().iter().filter(|player| !taken.contains(&player.no));
    let new = side.players().iter().filter(|player| !found.contains_key(&player.no));
    let mut marked = BTreeMap::<String, [Vec<StartNo>; 2]>::new();
    for (is_base, player) in old.map(|old| (true, old)).chain(new.map(|new| (false, new))) {
        if let Some(mark) = mark(is_base, player) {
            marked.entry(mark).or_default()[usize::from(is_base)].push(player.no);
        }
    }
    for [new, old] in marked.values() {
        if let (&[new], &[old]) = (&new[..], &old[..]) {
            found.insert(new, old);
        }
    }
}

/// Some changes touch different things, and yet one rests on what the other altered.
fn can_both_stand(versions: [&Event; 3], rosters: [&Numbers; 3]) -> bool {
    let [base, ours, theirs] = versions;
    if base.team_play().is_some() {
        return cards_can_both_stand(base, ours, theirs);
    }
    let pairings = versions.map(|version| Vec::from_iter(version.games().iter().map(game_key)));
    let paired = |at: usize| pairings[at] != pairings[0];
    let renumbered = |at: usize| rosters[at] != rosters[0];
    let same_rounds = versions.iter().all(|version| version.rounds() == base.rounds());
    if pick(pairings.each_ref()).is_none() && !same_rounds {
        return false;
    }
    let either_way = |rests_on: &dyn Fn(usize, usize) -> bool| rests_on(1, 2) || rests_on(2, 1);
    let draw_is_upset = either_way(&|one, other| {
        let differ = rosters[one] != rosters[other];
        differ && renumbered(one) && (paired(other) || renumbered(other))
    });
    let bracket_is_upset = either_way(&|one, other| {
        let played = versions[other].games();
        paired(one) && played != base.games() && !versions[one].games().starts_with(played)
    });
    match ours.kind() {
        Kind::Swiss => true,
        Kind::Knockout => !draw_is_upset && !bracket_is_upset,
        Kind::RoundRobin | Kind::Ladder => !draw_is_upset,
    }
}

/// Two tabs may enter different matches, but never each its own card for one match.
fn cards_can_both_stand(base: &Event, ours: &Event, theirs: &Event) -> bool {
    let card = |event: &Event, no: MatchNo| {
        let play = event.team_play()?;
        let at = play.match_index(no)?;
        let lines = event.match_cards()[at].lines.iter().map(|it| (it.players, it.result));
        Some((play.matches[at].clone(), Vec::from_iter(lines)))
    };
    let matches = [base, ours, theirs].into_iter().filter_map(Event::team_play);
    let mut matches = matches.flat_map(|play| &play.matches);
    matches.all(|it| pick([base, ours, theirs].map(|event| card(event, it.no))).is_some())
}

fn merge_teams(versions: [&TeamPlay; 3]) -> Option<TeamPlay> {
    // Matches name teams by number, so nothing can be merged with a change to the numbers.
    let names = versions.map(|play| Vec::from_iter(play.teams.iter().map(|it| (it.no, &it.name))));
    if names.iter().any(|side| !side.starts_with(&names[0])) {
        return pick(versions).cloned();
    }
    let numbered = |round: Option<Round>, no: u16| key(round, StartNo(no.into()));
    Some(TeamPlay {
        rules: by_field!(versions.map(|play| &play.rules); scoring, tiebreaks, promoted, relegated),
        teams: merge_list(versions.map(|play| &play.teams[..]), |it| numbered(None, it.no.0))?,
        matches: merge_list(versions.map(|play| &play.matches[..]), |it| numbered(None, it.no.0))?,
        byes: merge_list(versions.map(|play| &play.byes[..]), |it| {
            numbered(Some(it.round), it.team.0)
        })?,
        penalties: merge_list(versions.map(|play| &play.penalties[..]), |it| {
            numbered(it.round, it.team.0)
        })?,
    })
}

fn merge_players(versions: [&Event; 3]) -> Option<Vec<Player>> {
    let all = versions.iter().flat_map(|version| version.players()).map(|player| player.no);
    let mut players = Vec::new();
    for no in all.collect::<BTreeSet<StartNo>>() {
        players.extend(match versions.map(|version| version.player(no)) {
            [Some(base), Some(ours), Some(theirs)] => {
                Some(by_field!([base, ours, theirs]; name, rating, born, id, club, withdrawn_after, tags, fixed_board, arrived, joined))
            }
            some => pick(some)?.cloned(),
        });
    }
    Some(players)
}

/// Each person's starting number in the merged event.
fn merge_numbers(rosters: [&Numbers; 3], players: &[Player]) -> Option<Numbers> {
    if let Some(roster) = pick(rosters) {
        return Some(roster.iter().map(|(&no, &person)| (person, no)).collect());
    }
    let orders = rosters.map(|roster| Vec::from_iter(roster.values().map(|&no| key(None, no))));
    let player = |key: &MergeKey| players.iter().find(|player| player.no == key.1);
    let mut order: Vec<&Player> = merge_order(&orders)?.iter().filter_map(player).collect();
    // Newcomers who were slotted in at one place go by rating.
    let is_new = |player: &Player| !orders[0].contains(&key(None, player.no));
    for run in order.chunk_by_mut(|a, b| is_new(a) && is_new(b)) {
        run.compact_sort_by_key(|player| std::cmp::Reverse(player.rating));
    }
    Some(order.iter().map(|player| player.no).zip((1..).map(StartNo)).collect())
}

fn merge_list<T: Clone + PartialEq>(
    lists: [&[T]; 3],
    key: impl Fn(&T) -> MergeKey,
) -> Option<Vec<T>> {
    let indexes = merge_keys(lists.map(|list| list.iter().map(&key).collect()))?;
    let mut merged = Vec::new();
    for at in indexes {
        merged.extend(pick([0, 1, 2].map(|side| at[side].map(|at| &lists[side][at])))?.cloned());
    }
    Some(merged)
}

/// Every item of any of the lists in order, with its index in each.
fn merge_keys(mut lists: [Vec<MergeKey>; 3]) -> Option<Vec<[Option<usize>; 3]>> {
    let mut indexes = BTreeMap::<MergeKey, [Option<usize>; 3]>::new();
    for (side, list) in lists.iter_mut().enumerate() {
        for (at, key) in list.iter_mut().enumerate() {
            while indexes.entry(*key).or_default()[side].is_some() {
                key.3 += 1;
            }
            indexes.entry(*key).or_default()[side] = Some(at);
        }
    }
    Some(merge_order(&lists)?.iter().map(|key| indexes[key]).collect())
}

/// The order of the version that moved items, with those that only the other has after their
/// neighbours there.
fn merge_order(lists: &[Vec<MergeKey>; 3]) -> Option<Vec<MergeKey>> {
    let sets = lists.each_ref().map(|list| BTreeSet::from_iter(list.iter().copied()));
    let in_all = |key: &&MergeKey| sets.iter().all(|set| set.contains(key));
    let shared = lists.each_ref().map(|list| Vec::from_iter(list.iter().filter(in_all)));
    let (leader, other) = if *pick(shared.each_ref())? == shared[1] { (1, 2) } else { (2, 1) };
    let (mut followers, mut last) = (BTreeMap::<Option<MergeKey>, Vec<MergeKey>>::new(), None);
    for &key in &lists[other] {
        match sets[leader].contains(&key) {
            true => last = Some(key),
            false => followers.entry(last).or_default().push(key),
        }
    }
    let mut order = Vec::new();
    for key in [None].into_iter().chain(lists[leader].iter().copied().map(Some)) {
        order.extend(key);
        order.extend(followers.remove(&key).unwrap_or_default());
    }
    Some(order)
}

#[cfg(test)]
mod tests;
