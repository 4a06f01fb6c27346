//! Some events as years of one tournament. The sections of a congress are one year's entry.

use std::cmp::Reverse;

use super::limits;
use crate::{
    SpecError,
    event::{Bye, Draft, Event, Game, Player, Rating, StartNo, congresses},
    sorting::CompactSort,
};

/// Sections are taken to go by rating if limits put at least this share in their own. Some always
/// choose to play in a higher one.
const MOSTLY: f64 = 0.6;

/// Each year's sections, the latest year first. An entry without a date is taken to be the latest.
pub(super) fn years<'e>(events: &[&'e Event]) -> Vec<Vec<&'e Event>> {
    let mut years = congresses(events);
    let undated = years.iter().position(|year| year.iter().all(|&at| events[at].span().is_none()));
    // The undated come last, and among them the first named is the latest.
    let undated = undated.unwrap_or(years.len());
    years[undated..].reverse();
    years.iter().rev().map(|year| year.iter().map(|&at| events[at]).collect()).collect()
}

/// The sections as one event. Games come along for the absences that they show.
pub(super) fn entry(sections: &[&Event]) -> Result<Event, SpecError> {
    let [first, _, ..] = sections else { return Ok(sections[0].clone()) };
    let mut draft = Draft { details: first.details().clone(), ..Draft::default() };
    draft.details.section = None;
    draft.rules.scoring = first.rules().scoring;
    draft.rules.planned_rounds = sections.iter().filter_map(|it| it.rules().planned_rounds).max();
    for section in sections {
        let before = draft.players.len();
        let no = |old| StartNo((before + section.index_of(old).unwrap_or(0) + 1) as u32);
        let Draft { players, games, byes, .. } = section.to_draft();
        draft.players.extend(players.into_iter().map(|it| Player { no: no(it.no), ..it }));
        draft.byes.extend(byes.into_iter().map(|it| Bye { player: no(it.player), ..it }));
        let renumbered = |it: Game| Game { first: no(it.first), second: no(it.second), ..it };
        draft.games.extend(games.into_iter().map(renumbered));
    }
    let refusal = |faults| SpecError(format!("These sections cannot be combined: {faults}."));
    draft.validate().map_err(refusal)
}

/// The limit of each section but the top one, from the highest: the one that it states, or else the
/// round figure above its highest rating.
pub(super) fn limits_of(sections: &[&Event]) -> Result<Vec<Rating>, SpecError> {
    let ratings_of = |event: &Event| {
        let mut ratings = Vec::from_iter(event.players().iter().filter_map(|it| it.rating));
        ratings.sort_unstable_by_key(|&rating| Reverse(rating));
        ratings
    };
    let mut rated = Vec::from_iter(sections.iter().map(|&event| (ratings_of(event), event)));
    rated.compact_sort_by_key(|(ratings, _)| Reverse(ratings.first().copied()));
    let limit = |(ratings, event): &(Vec<Rating>, &Event)| {
        let (top, step) = (*ratings.first()?, limits::step(ratings, event.scale()));
        let stated = event.rules().limit.as_deref().and_then(|it| it.strip_prefix(['U', 'u']));
        let stated = stated.and_then(|figure| figure.parse().ok()).map(Rating);
        let above = Rating((top.0 / step * step).saturating_add(step));
        Some(stated.filter(|&stated| stated > top).unwrap_or(above))
    };
    let limits: Vec<Rating> = rated.iter().skip(1).filter_map(limit).collect();

    let section_of = |rating| limits.iter().filter(|&&limit| rating < limit).count();
    let placed = rated
        .iter()
        .enumerate()
        .flat_map(|(at, (ratings, _))| ratings.iter().map(move |&rating| section_of(rating) == at));
    let rightly = placed.clone().filter(|&is_right| is_right).count();
    let is_ladder = limits.len() + 1 == sections.len() && limits.is_sorted_by(|a, b| a > b);
    if is_ladder && rightly as f64 >= MOSTLY * placed.count() as f64 {
        return Ok(limits);
    }
    Err(SpecError(format!(
        "The sections of {} are not divided by rating, so they cannot be combined into one \
         entry. Ask about one section at a time.",
        sections[0].details().name
    )))
}
