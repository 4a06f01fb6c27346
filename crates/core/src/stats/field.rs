//! Who took part: their ratings, clubs and federations.

use std::collections::BTreeMap;

use crate::{
    event::{Event, Player, Points, Rating, Scale},
    sorting::CompactSort,
    standings::Summary,
};

const MOST_CLASSES: u32 = 14;

/// The ratings of those who have one.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldRatings {
    /// The ratings, lowest first.
    pub ratings: Vec<Rating>,
    /// Their mean.
    pub mean: f64,
    /// Their median.
    pub median: f64,
    /// The width of each class.
    pub step: u32,
    /// Each class's lowest rating and its number of players, with none left out between the ends.
    pub classes: Vec<(u32, u32)>,
}

/// The players of one club or federation, whoever they played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupScore {
    /// As it is written.
    pub name: String,
    /// How many entered.
    pub players: u32,
    /// Their games. One between two of them counts twice.
    pub games: u32,
    /// Their score in those.
    pub score: Points,
    /// The score less the expected score, in the games between rated players.
    pub surplus: Option<Points>,
}

impl FieldRatings {
    pub(super) fn of(event: &Event) -> Option<Self> {
        let mut ratings: Vec<Rating> =
            event.players().iter().filter_map(|player| player.rating).collect();
        ratings.sort_unstable();
        let (lowest, highest) = (u32::from(ratings.first()?.0), u32::from(ratings.last()?.0));
        let least = if event.scale() == Scale::Grade { 10 } else { 50 };
        let fits = |step: &u32| highest / step - lowest / step < MOST_CLASSES;
        let step = [1, 2, 4, 10, 20, 100].map(|times| least * times).into_iter().find(fits);
        let step = step.unwrap_or(10_000);
        let mut classes: Vec<(u32, u32)> =
            (lowest / step..=highest / step).map(|class| (class * step, 0)).collect();
        for rating in &ratings {
            classes[(u32::from(rating.0) / step - lowest / step) as usize].1 += 1;
        }
        let (count, at) = (ratings.len(), |at: usize| f64::from(ratings[at].0));
        let mean = (0..count).map(at).sum::<f64>() / count as f64;
        let median = (at((count - 1) / 2) + at(count / 2)) / 2.0;
        Some(Self { ratings, mean, median, step, classes })
    }
}

impl GroupScore {
    /// Their share of the points, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        (self.games > 0).then(|| f64::from(self.score) / f64::from(self.games))
    }
}

pub(super) fn groups(
    event: &Event,
    summaries: &[Summary],
    name: fn(&Player) -> Option<&str>,
) -> Vec<GroupScore> {
    let mut groups: BTreeMap<&str, GroupScore> = BTreeMap::new();
    for (player, summary) in event.players().iter().zip(summaries) {
        let Some(name) = name(player) else { continue };
        let new = || GroupScore { name: name.to_owned(), ..GroupScore::default() };
        let group = groups.entry(name).or_insert_with(new);
        group.players += 1;
        group.games += summary.wins + summary.draws + summary.losses;
        group.score += Points::HALF * (2 * summary.wins + summary.draws) as i32;
        if let Some(surplus) = summary.surplus() {
            *group.surplus.get_or_insert_default() += surplus;
        }
    }
    let mut groups: Vec<GroupScore> = groups.into_values().collect();
    let share = |group: &GroupScore| group.share().unwrap_or(-1.0);
    groups.compact_sort_by(|a, b| share(b).total_cmp(&share(a)).then(b.games.cmp(&a.games)));
    groups
}
