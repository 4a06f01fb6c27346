//! Which events are sections of one congress. Those made here say so. For those from other
//! programs' files, their names and days do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Event;
use crate::sorting::CompactSort;

/// A section's place in its congress. It outlasts any change of name or date.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InCongress {
    /// The same in every section, and on every computer that the congress is taken to.
    pub id: String,
    /// Which section it is, from 1. Sections are listed, and boards numbered, in this order.
    pub section: u16,
}

/// Makes the events one congress, in this order. `id` must be that of no other congress.
pub fn join_as_congress(sections: &mut [Event], id: &str) {
    for (section, event) in (1..).zip(sections) {
        let congress = InCongress { id: id.to_owned(), section };
        Arc::make_mut(&mut event.draft).details.congress = Some(congress);
    }
}

/// The events in their congresses, as indexes, in order of date and the undated last. An event that
/// is no section is a congress by itself. Sections are in their stated order, and then by date.
///
/// Of those that name no congress, sections have one name, each has a section's name of its own, and
/// all begin in the same month or the next. Where an event could join several, it joins the latest.
pub fn congresses(events: &[&Event]) -> Vec<Vec<usize>> {
    let date = |at: &usize| (events[*at].span().is_none(), events[*at].span(), *at);
    let is_marked = |at: usize| events[at].details().congress.is_some();
    let fit = |some: &[usize], others: &[usize]| {
        some.iter().all(|&a| others.iter().all(|&b| are_sections(events[a], events[b])))
    };
    let mut by_date: Vec<usize> = (0..events.len()).collect();
    by_date.compact_sort_by_key(date);
    let [mut marked, mut unmarked] = [Vec::<Vec<usize>>::new(), Vec::new()];
    for at in by_date {
        let congresses = if is_marked(at) { &mut marked } else { &mut unmarked };
        let could_join = is_marked(at) || events[at].details().section.is_some();
        let mut latest_first = congresses.iter_mut().rev().take_while(|_| could_join);
        match latest_first.find(|sections| fit(sections, &[at])) {
            Some(sections) => sections.push(at),
            None => congresses.push(vec![at]),
        }
    }
    // A section that another program ran joins the others, but a second copy of them all does not.
    for sections in &mut marked {
        if let Some(at) = unmarked.iter().position(|others| fit(sections, others)) {
            sections.extend(unmarked.remove(at));
        }
        sections.compact_sort_by_key(|&at| events[at].section_rank());
    }
    unmarked.extend(marked);
    unmarked.compact_sort_by_cached_key(|sections| sections.iter().map(date).min());
    unmarked
}

pub(crate) fn are_sections(one: &Event, other: &Event) -> bool {
    if let (Some(a), Some(b)) = (&one.details().congress, &other.details().congress) {
        return a.id == b.id && !one.is_same_section(other);
    }
    let month = |event: &Event| {
        event.start().map(|day| 12 * i32::from(day.year()) + i32::from(day.month()))
    };
    let sections = one.details().section.as_ref().zip(other.details().section.as_ref());
    one.details().name == other.details().name
        && sections.is_some_and(|(a, b)| a != b)
        && month(one).zip(month(other)).is_none_or(|(a, b)| (a - b).abs() < 2)
}

impl Event {
    /// What the sections of a congress are sorted by. Those that state no place come last.
    pub fn section_rank(&self) -> u16 {
        self.details().congress.as_ref().map_or(u16::MAX, |congress| congress.section)
    }

    /// This version of an event, to take the place of an earlier one. Another program's file knows
    /// nothing of the congress or of what was sent for rating, so those stay.
    pub fn in_place_of(mut self, old: &Self) -> Self {
        let (details, old) = (&mut Arc::make_mut(&mut self.draft).details, old.details());
        if details.congress.is_none() {
            details.congress.clone_from(&old.congress);
            if details.section.is_none() && old.section.is_some() {
                (details.name, details.section) = (old.name.clone(), old.section.clone());
            }
        }
        details.web_address = details.web_address.take().or_else(|| old.web_address.clone());
        for (&federation, answers) in &old.submitted {
            details.submitted.entry(federation).or_insert_with(|| answers.clone());
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Draft;

    /// From `name/section/first day`, and perhaps `/congress/its place there`.
    fn event(text: &str) -> Event {
        let (parts, mut draft) = (Vec::from_iter(text.split('/')), Draft::default());
        draft.details.name = parts[0].to_owned();
        draft.details.section = Some(parts[1].to_owned()).filter(|name| !name.is_empty());
        draft.details.first_day = parts[2].parse().ok();
        if let [id, section] = parts[3..] {
            let (id, section) = (id.to_owned(), section.parse().unwrap());
            draft.details.congress = Some(InCongress { id, section });
        }
        draft.validate().unwrap()
    }

    fn grouped(events: &[&str]) -> Vec<Vec<usize>> {
        congresses(&Vec::from_iter(&Vec::from_iter(events.iter().copied().map(event))))
    }

    #[test]
    fn sections_that_name_their_congress_stay_together_whatever_they_are_called() {
        let events =
            ["Wells/Minor/2026-11-01/a/2", "Wells 2026/Open/2027-03-01/a/1", "Wells/Major//b/3"];
        assert_eq!(grouped(&events), [vec![1, 0], vec![2]]);
    }

    #[test]
    fn a_second_copy_of_a_section_is_never_a_further_section() {
        let twice = ["Wells/Open//a/1", "Wells/Minor//a/2", "Wells/Minor//a/2"];
        assert_eq!(grouped(&twice), [vec![0, 1], vec![2]]);
        let kept_both = ["Wells/Open/", "Wells/Minor/", "Wells/Minor//b/1"];
        assert_eq!(grouped(&kept_both), [vec![0, 1], vec![2]]);
    }

    #[test]
    fn a_section_from_another_program_joins_by_its_name() {
        assert_eq!(grouped(&["Wells/Blitz/", "Wells/Open//a/1", "Wells/Minor//a/2"]), [[1, 2, 0]]);
    }

    #[test]
    fn a_section_that_comes_back_from_another_program_stays_in_its_congress() {
        for old in ["Wells/Minor//a/2", "Wells/Minor/"].map(event) {
            assert_eq!(event("Wells - Minor//").in_place_of(&old), old);
        }
    }

    #[test]
    fn sections_may_begin_on_different_days() {
        let events = ["Wells/Minor/2026-11-01", "Wells/Open/2026-10-30", "Yeovil/Major/2026-10-30"];
        assert_eq!(grouped(&events), [vec![1, 0], vec![2]]);
    }

    #[test]
    fn a_monthly_series_is_a_congress_each_month() {
        let events = [
            "Rapid/A/2026-02-07",
            "Rapid/A/2026-01-10",
            "Rapid/B/2026-01-10",
            "Rapid/B/2026-02-07",
            "Rapid/C/2026-04-04",
        ];
        assert_eq!(grouped(&events), [vec![1, 2], vec![0, 3], vec![4]]);
    }

    #[test]
    fn an_event_that_names_no_section_stands_alone() {
        assert_eq!(grouped(&["Wells//", "Wells/Open/", "Wells/Minor/"]), [vec![0], vec![1, 2]]);
    }
}
