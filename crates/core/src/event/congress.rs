//! Which events are sections of one congress. Those made here say so. For those from other
//! programs' files, their names and days do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Event;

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

/// The events in their congresses, as indexes, each in order of date and the undated last. An event
/// that is no section is a congress by itself.
///
/// Sections have one name, each has a section's name of its own, and all begin in the same month or
/// the next. Where an event could join several congresses, it joins the latest.
pub fn congresses(events: &[&Event]) -> Vec<Vec<usize>> {
    let mut by_date: Vec<usize> = (0..events.len()).collect();
    by_date.sort_by_key(|&at| (events[at].span().is_none(), events[at].span()));
    let mut congresses: Vec<Vec<usize>> = Vec::new();
    for at in by_date {
        let admits = |sections: &&mut Vec<usize>| {
            sections.iter().all(|&other| are_sections(events[at], events[other]))
        };
        let section = events[at].details().section.as_ref();
        match section.and_then(|_| congresses.iter_mut().rev().find(admits)) {
            Some(sections) => sections.push(at),
            None => congresses.push(vec![at]),
        }
    }
    congresses
}

pub(crate) fn are_sections(one: &Event, other: &Event) -> bool {
    let month = |event: &Event| {
        event.start().map(|day| 12 * i32::from(day.year()) + i32::from(day.month()))
    };
    let sections = one.details().section.as_ref().zip(other.details().section.as_ref());
    one.details().name == other.details().name
        && sections.is_some_and(|(a, b)| a != b)
        && month(one).zip(month(other)).is_none_or(|(a, b)| (a - b).abs() < 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Draft;

    /// Each event is `name/section/first day`.
    fn grouped(events: &[&str]) -> Vec<Vec<usize>> {
        let event = |text: &&str| {
            let (parts, mut draft) = (Vec::from_iter(text.split('/')), Draft::default());
            draft.details.name = parts[0].to_owned();
            draft.details.section = Some(parts[1].to_owned()).filter(|name| !name.is_empty());
            draft.details.first_day = parts[2].parse().ok();
            draft.validate().unwrap()
        };
        congresses(&Vec::from_iter(&Vec::from_iter(events.iter().map(event))))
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
