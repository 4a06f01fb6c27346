//! Putting players in order, and saying what came between two of them.

use std::cmp::Reverse;

use super::{PublishedOrder, Ties};
use crate::{
    event::{ByeKind, Competitors, Entry, EntryKind, Kind, Points, Round},
    sorting::CompactSort,
    tiebreak::{Edition, Tiebreak, TiebreakContext, TiebreakOrder, TiebreakValue, TiebreakWorking},
};

/// A player's line in the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// An index into [`Event::players`](crate::event::Event::players).
    pub player: usize,
    /// From 1. Players who stay tied share the best place of their range.
    pub rank: u32,
    /// Somebody else has the same rank.
    pub shared: bool,
    /// The last thing that was needed to part the player from those next above and below.
    pub decided_by: Option<Separator>,
}

/// What puts one player ahead of another. They sort in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// One lasted longer in a knockout, or is higher on a ladder or a Keizer list.
    Stage,
    /// The score.
    Score,
    /// The tie-break at this index in [`Standings::tiebreaks`](super::Standings::tiebreaks).
    Tiebreak(usize),
    /// The places that the file printed, where no tie-break that is calculated accounts for them.
    Published,
    /// A place that the user has set, as after a play-off.
    Ruling,
}

/// The round in which a player was knocked out, then the matches won since, as for third place.
/// On a ladder, 1 and the number of rungs below.
type StageReached = (u8, usize);

fn stages(context: &TiebreakContext<'_>) -> Vec<StageReached> {
    let competitors = &context.competitors;
    let entries = |player: usize| competitors.all[player].card.entries().iter();
    let has_withdrawn = |player: usize| {
        let is_latest = context.records.rounds == competitors.rounds_begun;
        (competitors.all[player].withdrawn_from)
            .is_some_and(|from| is_latest || from.number() <= context.records.rounds)
    };
    let stage = |player: usize| {
        let mut stage = (u8::MAX, 0);
        for games in context.records.of(player).chunk_by(|a, b| a.round == b.round) {
            let (Some(round), Some(opponent)) = (games[0].round, games[0].opponent()) else {
                continue;
            };
            if games.iter().any(|game| matches!(game.kind, EntryKind::Pending { .. })) {
                break;
            }
            let (own, theirs) =
                (match_score(context, player, round), match_score(context, opponent, round));
            // A drawn match was settled off the record: whoever was paired again went through.
            let plays_on = |player: usize| {
                entries(player)
                    .filter(|entry| entry.round > Some(round))
                    .any(|e| e.opponent().is_some())
            };
            let goes_on = |player: usize| (plays_on(player), !has_withdrawn(player));
            if stage.0 != u8::MAX {
                stage.1 += usize::from(own > theirs);
            } else if (own, goes_on(player)) < (theirs, goes_on(opponent)) || own == Points::ZERO {
                stage.0 = round.number();
            }
        }
        // Whoever withdraws goes out in the round that they had reached.
        if stage.0 == u8::MAX && has_withdrawn(player) {
            let is_paired = |entry: &&Entry| {
                entry.opponent().is_some() || entry.kind == EntryKind::Bye(ByeKind::Pairing)
            };
            let last = entries(player).rfind(is_paired);
            stage.0 = last.and_then(|entry| entry.round).map_or(0, Round::number) + 1;
        }
        stage
    };
    let players = 0..competitors.all.len();
    match competitors.kind {
        Kind::Knockout if competitors.rounds_paired.is_some() => players.map(stage).collect(),
        kind if kind == Kind::Ladder || competitors.all.iter().any(|it| it.rungs_below > 0) => {
            competitors.all.iter().map(|competitor| (1, competitor.rungs_below)).collect()
        }
        Kind::Swiss | Kind::RoundRobin | Kind::Knockout | Kind::Ladder => {
            vec![(0, 0); players.len()]
        }
    }
}

fn match_score(context: &TiebreakContext<'_>, player: usize, round: Round) -> Points {
    context.competitors.all[player].card.in_round(round).iter().map(|entry| entry.points).sum()
}

/// What ranks before any tie-break. In a knockout a bye or a long match must not count.
fn lead(
    context: &TiebreakContext<'_>,
    stages: &[StageReached],
    player: usize,
) -> (StageReached, Points) {
    let stage = stages[player];
    if context.competitors.all[player].is_left_out {
        return (stage, Points::from_hundredths(i32::MIN));
    }
    (stage, if stage == (0, 0) { context.records.scores[player] } else { Points::ZERO })
}

/// The values of each tie-break, and each player's rank.
fn rank(
    context: &TiebreakContext<'_>,
    stages: &[StageReached],
    tiebreaks: &[Tiebreak],
) -> (Vec<Vec<Option<TiebreakValue>>>, Vec<u32>) {
    let lead = |player: usize| lead(context, stages, player);
    let mut ties = Ties::new(stages.len());
    ties.refine(|a, b| lead(b).cmp(&lead(a)));
    let mut columns = Vec::with_capacity(tiebreaks.len());
    for tiebreak in tiebreaks {
        let values = columns.push_mut(tiebreak.values(context, ties.sets()));
        ties.refine(|a, b| tiebreak.order(values[a], values[b]));
    }
    (columns, ties.ranks)
}

/// The score still comes first, since a file may have placed somebody by a wrong total. Those whom
/// it does not rank come last.
fn as_published(places: &[Option<u32>], calculated: &[u32], scores: &[Points]) -> Vec<u32> {
    let key = |player: usize| match places[player] {
        Some(place) => (false, Reverse(scores[player]), place),
        None => (true, Reverse(scores[player]), calculated[player]),
    };
    let mut ties = Ties::new(places.len());
    ties.refine(|a, b| key(a).cmp(&key(b)));
    ties.ranks
}

/// Players with a placing take it, and the others fill the places left, in their own order.
fn with_placings(mut ranks: Vec<u32>, placings: &[Option<u32>]) -> Vec<u32> {
    let mut set: Vec<u32> = placings.iter().flatten().copied().collect();
    if set.is_empty() {
        return ranks;
    }
    set.compact_sort_unstable();
    let mut taken = vec![false; ranks.len() + 1];
    for shared in set.chunk_by(|a, b| a == b) {
        taken[shared[0] as usize..][..shared.len()].fill(true);
    }
    let mut free = (1..=ranks.len() as u32).filter(|&place| !taken[place as usize]);

    let others = (0..ranks.len()).filter(|&player| placings[player].is_none());
    let mut others: Vec<(u32, usize)> = others.map(|player| (ranks[player], player)).collect();
    others.compact_sort_unstable();
    for tied in others.chunk_by(|a, b| a.0 == b.0) {
        let best = free.by_ref().take(tied.len()).min().unwrap_or(0);
        tied.iter().for_each(|&(_, player)| ranks[player] = best);
    }
    for (rank, placing) in ranks.iter_mut().zip(placings) {
        *rank = placing.unwrap_or(*rank);
    }
    ranks
}

/// Competitors in order, with all that decided it. It knows nothing else of their event.
#[derive(Clone, Debug)]
pub(super) struct Ranking<'e> {
    pub context: TiebreakContext<'e>,
    pub list: TiebreakOrder,
    /// For each tie-break, every competitor's value.
    pub values: Vec<Vec<Option<TiebreakValue>>>,
    /// The places that rulings set. They hold for the latest standings only.
    pub placings: Vec<Option<u32>>,
    pub published: Option<PublishedOrder>,
    pub ranks: Vec<u32>,
    /// The ranks if no places had been published.
    pub calculated: Vec<u32>,
    /// The published places stand, and nothing shows that these tie-breaks made them.
    is_list_a_guess: bool,
    /// In a knockout or on a ladder, how far each got; otherwise the same for all.
    stages: Vec<StageReached>,
}

impl<'e> Ranking<'e> {
    pub fn new(
        competitors: Competitors<'e>,
        list: TiebreakOrder,
        edition: Edition,
        after: Option<Round>,
        published: Option<PublishedOrder>,
    ) -> Self {
        let is_latest = after.is_none_or(|round| round.number() == competitors.rounds_begun);
        let placings: Vec<Option<u32>> = (competitors.all.iter())
            .map(|competitor| competitor.ruled_place.filter(|_| is_latest))
            .collect();
        let context = TiebreakContext::new(competitors, edition, after);
        let stages = stages(&context);
        let (values, ranks) = rank(&context, &stages, &list.0);
        let standing = published.as_ref().filter(|order| !order.places.is_empty());
        let printed = standing.map(|it| as_published(&it.places, &ranks, &context.records.scores));
        let calculated = with_placings(ranks, &placings);
        let ranks = printed.map_or_else(|| calculated.clone(), |it| with_placings(it, &placings));
        let is_list_a_guess = standing.is_some_and(|it| !it.has_own_list) && ranks != calculated;
        Self {
            context,
            list,
            values,
            placings,
            published,
            ranks,
            calculated,
            is_list_a_guess,
            stages,
        }
    }

    pub fn working(&self, player: usize, at: usize) -> TiebreakWorking {
        let is_level = |&other: &usize| match self.separator_by_play(player, other) {
            Some(Separator::Tiebreak(later)) => later >= at,
            separator => separator.is_none(),
        };
        let tied: Vec<usize> = (0..self.ranks.len()).filter(is_level).collect();
        self.list.0[at].working(&self.context, player, &tied)
    }

    pub fn separator(&self, a: usize, b: usize) -> Option<Separator> {
        let (ahead, behind) = match self.ranks[a].cmp(&self.ranks[b]) {
            std::cmp::Ordering::Less => (a, b),
            std::cmp::Ordering::Equal => return None,
            std::cmp::Ordering::Greater => (b, a),
        };
        let published = self.published.as_ref().filter(|order| !order.places.is_empty());
        let agrees = |separator: &Separator| match *separator {
            Separator::Tiebreak(at) => {
                self.list.0[at].order(self.values[at][ahead], self.values[at][behind]).is_lt()
                    && !self.is_list_a_guess
                    && published.is_none_or(|order| order.bears_out(a, b, at))
            }
            Separator::Stage | Separator::Score | Separator::Published | Separator::Ruling => {
                self.lead(ahead) > self.lead(behind)
            }
        };
        let otherwise = match (published, self.placings[a].or(self.placings[b])) {
            (Some(_), None) => Separator::Published,
            _ => Separator::Ruling,
        };
        Some(self.separator_by_play(a, b).filter(agrees).unwrap_or(otherwise))
    }

    /// The first thing in which two players differ, whatever any ruling says.
    fn separator_by_play(&self, a: usize, b: usize) -> Option<Separator> {
        if self.stages[a] != self.stages[b] {
            Some(Separator::Stage)
        } else if self.lead(a) != self.lead(b) {
            Some(Separator::Score)
        } else {
            self.values.iter().position(|values| values[a] != values[b]).map(Separator::Tiebreak)
        }
    }

    pub fn are_tied(&self, a: usize, b: usize) -> bool {
        self.lead(a) == self.lead(b)
    }

    fn lead(&self, player: usize) -> (StageReached, Points) {
        lead(&self.context, &self.stages, player)
    }

    pub fn places_of(&self, chosen: impl Fn(usize) -> bool) -> Vec<Place> {
        let mut places = places_by_rank(&self.ranks, chosen, |a, b| self.separator(a, b));
        for place in places.iter_mut().filter(|place| self.placings[place.player].is_some()) {
            place.decided_by = Some(Separator::Ruling);
        }
        places
    }
}

/// Those who are chosen, in order, with their places among themselves.
pub(crate) fn places_by_rank(
    ranks: &[u32],
    chosen: impl Fn(usize) -> bool,
    separator: impl Fn(usize, usize) -> Option<Separator>,
) -> Vec<Place> {
    let mut order: Vec<usize> = (0..ranks.len()).filter(|&player| chosen(player)).collect();
    order.compact_sort_by_key(|&player| ranks[player]);
    let mut places = Vec::with_capacity(order.len());
    for tied in order.chunk_by(|&a, &b| ranks[a] == ranks[b]) {
        let ahead = places.len();
        let neighbours = [order[..ahead].last(), order.get(ahead + tied.len())];
        places.extend(tied.iter().map(|&player| {
            let separators = neighbours.into_iter().flatten();
            let decided_by = separators.filter_map(|&other| separator(player, other)).max();
            Place { player, rank: ahead as u32 + 1, shared: tied.len() > 1, decided_by }
        }));
    }
    places
}
