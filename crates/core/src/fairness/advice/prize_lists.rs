//! A prize list for a fund: places and grading bands that give every entrant a chance.

use serde::{Deserialize, Serialize};

use super::limits;
use crate::{
    event::Rating,
    fairness::{Comparison, Measure, Study, statistics::mean},
    prizes::{Fund, PrizeList},
    sorting::CompactSort,
};

/// There is a prize for about every so many entrants, within these numbers of prizes.
const ENTRANTS_FOR_A_PRIZE: usize = 6;
const PRIZES: (usize, usize) = (2, 16);
/// A band's prize, the last for a place and the first, in proportion.
const WEIGHTS: (i64, f64, f64) = (10, 15.0, 40.0);
/// The share of events in which a lower score may earn more.
const SELDOM: f64 = 0.1;
/// The ways with tied money, the most usual first.
const TIES: [&str; 3] = ["Ties: shared", "Ties: Hort", BY_TIEBREAK];
const BY_TIEBREAK: &str = "Ties: tie-break";

/// The list proposed for one section. Each comparison has one plan, and one prize list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrizeProposal {
    /// Under the list proposed.
    pub proposed: Comparison,
    /// The same prizes, with tied money shared.
    pub shared: Comparison,
    /// As many prizes, all for places.
    pub places_only: Comparison,
}

impl PrizeProposal {
    /// From the comparisons of [`lists_to_check`], in order.
    pub(super) fn new(checked: &[Comparison]) -> Option<Self> {
        let by_ties = checked.as_chunks::<2>().0;
        let is_seldom =
            |[list, _]: &&[Comparison; 2]| Self::inversions(list).is_some_and(|it| it <= SELDOM);
        let [proposed, places_only] = by_ties.iter().find(is_seldom).or(by_ties.last())?.clone();
        Some(Self { proposed, shared: checked.first()?.clone(), places_only })
    }

    /// How often one prize-winner receives more than another who scored more.
    pub fn inversions(list: &Comparison) -> Option<f64> {
        Some(list.tallies()[0].estimate(Measure::LowerScoreEarnsMore)?.mean)
    }

    /// The mean chance of a prize in the worse-off half of those who play every round.
    pub fn outsiders_chance(list: &Comparison) -> Option<f64> {
        let study = list.study();
        let rounds = study.rounds_of(&study.settings().plans[0]);
        let stayers = study.starters().iter().enumerate().filter(|it| !it.1.misses_a_round(rounds));
        let chance = |(at, _)| Some(list.tallies()[0].winnings(at)?.chance.mean);
        let mut chances: Vec<f64> = stayers.filter_map(chance).collect();
        chances.compact_sort_by(f64::total_cmp);
        chances.truncate(chances.len().div_ceil(2));
        Some(mean(chances.into_iter())).filter(|chance| !chance.is_nan())
    }
}

/// Each section's part of the fund, by its number of entrants.
pub(super) fn funds(fund: &Fund, sections: &[Study]) -> Vec<Fund> {
    let sizes = Vec::from_iter(sections.iter().map(|section| section.starters().len() as i64));
    fund.divide(&sizes, sizes.len())
}

fn prize_count(section: &Study) -> usize {
    let entrants = section.starters().len();
    ((entrants + ENTRANTS_FOR_A_PRIZE / 2) / ENTRANTS_FOR_A_PRIZE).clamp(PRIZES.0, PRIZES.1)
}

/// Lists that differ in how many of the top seeds are left to play for places alone, and in whether
/// bands go by score or by performance. The bands have one prize each, all equal and below the last
/// place's, so that only sharing can pay a lower score more.
pub(super) fn lists_to_try(section: &Study, fund: &Fund) -> Vec<PrizeList> {
    let prizes = prize_count(section);
    let places = (prizes * 2 / 5).max(3).min(prizes - 1);
    let ratings = Vec::from_iter(section.starters().iter().filter_map(|it| it.player.rating));
    let unrated = section.starters().len() - ratings.len();
    let has_unrated_band = !ratings.is_empty() && unrated >= ENTRANTS_FOR_A_PRIZE / 2;
    let bands = prizes - places - usize::from(has_unrated_band);

    let mut lists = Vec::new();
    for seeds in (1..=3).map(|times| (times * places).min(ratings.len() / 2)) {
        let names = band_names(&ratings, seeds, bands, limits::step(&ratings, section.scale()));
        for way in ["", " by performance"] {
            let rated = names.iter().map(|name| format!("{name}{way}"));
            let classes = rated.chain(has_unrated_band.then(|| "Unrated".to_owned()));
            let classes = Vec::from_iter(classes);
            let list = list(fund, prizes - classes.len(), &classes);
            lists.extend(list.filter(|list| !lists.contains(list)));
        }
    }
    lists
}

/// For each way with tied money: the best list, and then a list of places alone.
pub(super) fn lists_to_check(tried: &[Comparison], fund: &Fund) -> Vec<PrizeList> {
    let chance = |list: &Comparison| PrizeProposal::outsiders_chance(list).unwrap_or(0.0);
    // Of equal ones `max_by` takes the last.
    let best = tried.iter().rev().max_by(|a, b| chance(a).total_cmp(&chance(b)));
    let Some(best) = best.and_then(|it| it.study().settings().prizes.as_ref()) else {
        return Vec::new();
    };
    let prizes = best.classes().iter().map(|class| class.prizes.len()).sum();
    let lists =
        [best.to_string()].into_iter().chain(list(fund, prizes, &[]).map(|it| it.to_string()));
    let under =
        |ties| lists.clone().filter_map(move |list| list.replace(BY_TIEBREAK, ties).parse().ok());
    TIES.into_iter().flat_map(under).collect()
}

/// Ties go by tie-break, since sharing would make a list look fairer by paying many a few coins.
fn list(fund: &Fund, places: usize, classes: &[String]) -> Option<PrizeList> {
    let (band, last, first) = WEIGHTS;
    let fall = |place: usize| place as f64 / (places - 1).max(1) as f64;
    let weight = |place| (first * libm::pow(last / first, fall(place))).round() as i64;
    let weights = Vec::from_iter((0..places).map(weight).chain(classes.iter().map(|_| band)));
    let amounts = Vec::from_iter(fund.divide(&weights, places).iter().map(Fund::to_string));
    let (for_places, for_classes) = amounts.split_at(places);
    let lines =
        classes.iter().zip(for_classes).map(|(class, amount)| format!("\n{class}: {amount}"));
    format!("Places: {}{}\n{BY_TIEBREAK}", for_places.join(", "), String::from_iter(lines))
        .parse()
        .ok()
}

/// Bands with about equal numbers of those below the top `seeds`, from the highest.
fn band_names(ratings: &[Rating], seeds: usize, bands: usize, step: u16) -> Vec<String> {
    let rest = &ratings[seeds..];
    let Some((top, bottom)) = rest.first().zip(rest.last()).filter(|_| bands > 0) else {
        return Vec::new();
    };
    let mut edges = vec![Rating((top.0 / step * step).saturating_add(step))];
    edges.extend(limits::by_numbers(rest, bands, step));
    // A band with nobody in it would keep its prize.
    edges.dedup_by(|low, high| !rest.iter().any(|rating| (*low..*high).contains(rating)));
    edges.retain(|edge| edge > bottom);
    let name = |(at, high): (usize, &Rating)| match edges.get(at + 1) {
        Some(low) => format!("{low}-{}", high.0 - 1),
        None => format!("U{high}"),
    };
    edges.iter().enumerate().map(name).collect()
}
