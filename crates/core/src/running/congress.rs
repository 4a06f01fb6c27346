//! What the sections of a congress have in common.

use super::{Change, ChangeError};
use crate::event::{Details, Draft, Event, EventRules, InCongress, join_as_congress};

/// Another section, once the settings of one have gone from `old` to `new`. The name, the venue and
/// the arbiter are the congress's, so they follow wherever they were the same. With `everything`, so
/// does any other change to the days, the rounds, the rate of play, the scoring or the tie-breaks.
///
/// # Errors
/// If that section cannot take the change.
pub fn with_same_changes(
    section: &Event,
    [old, new]: [&Event; 2],
    everything: bool,
) -> Result<Event, ChangeError> {
    let mut terms = (section.details().clone(), section.rules().clone());
    let [old, new] = [old, new].map(|event| (event.details(), event.rules()));
    macro_rules! follow {
        ($part:tt: $($field:ident),*) => {$(
            if old.$part.$field != new.$part.$field
                && (everything || terms.$part.$field == old.$part.$field)
            {
                terms.$part.$field.clone_from(&new.$part.$field);
            }
        )*};
    }
    follow!(0: name, venue, federation, arbiter, deputies);
    if everything {
        follow!(0: first_day, last_day, round_dates, time_control);
        follow!(1: scoring, tiebreaks);
        // The length of an all-play-all or a knockout follows its own entries.
        if [old.1, new.1].iter().all(|rules| rules.kind == terms.1.kind) {
            follow!(1: planned_rounds, pairing_system);
        }
    }
    let changed = Change::Terms(terms.into()).apply(section);
    let failed = |error| ChangeError(format!("{}: {error}", section.title()));
    changed.map(|changed| changed.event).map_err(failed)
}

/// The sections with one more at the end, which has no players and the settings of the last. If they
/// do not yet name their congress, `id` becomes its id.
///
/// # Errors
/// If the name is empty or taken, or an event has no section's name of its own.
pub fn add_section(sections: &[Event], name: &str, id: &str) -> Result<Vec<Event>, ChangeError> {
    let (name, last) = (name.trim(), sections.last().ok_or("There is no congress to add it to.")?);
    for section in sections {
        match section.details().section.as_deref() {
            None => return Err("First give this event the name of a section, such as Open.".into()),
            Some(taken) if name.is_empty() || taken.to_lowercase() == name.to_lowercase() => {
                return Err("Each section needs a name of its own.".into());
            }
            Some(_) => {}
        }
    }
    let mut sections = sections.to_vec();
    let marks = Vec::from_iter(sections.iter().filter_map(|it| it.details().congress.clone()));
    let id = marks.first().map_or(id, |mark| &mark.id).to_owned();
    // Those that have a place keep it, since another computer may know them by it.
    if marks.len() < sections.len() {
        join_as_congress(&mut sections, &id);
    }
    let section = sections.iter().map(Event::section_rank).max().unwrap_or(0).saturating_add(1);
    let details = Details {
        section: Some(name.to_owned()),
        congress: Some(InCongress { id, section }),
        kept_lines: Vec::new(),
        ..last.details().clone()
    };
    let rules = last.rules().clone();
    let rules = EventRules {
        scoring: rules.scoring,
        kind: rules.kind,
        planned_rounds: rules.planned_rounds,
        pairing_system: rules.pairing_system,
        tiebreaks: rules.tiebreaks,
        rating_system: rules.rating_system,
        seeded_by: rules.seeded_by,
        ..EventRules::default()
    };
    sections.push(Draft { details, rules, ..Draft::default() }.validate()?);
    Ok(sections)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Round, congresses};

    fn section(name: &str, change: impl FnOnce(&mut Draft)) -> Event {
        let mut draft = Draft::default();
        (draft.details.name, draft.details.section) = ("Wells".to_owned(), Some(name.to_owned()));
        draft.rules.planned_rounds = Round::new(5);
        change(&mut draft);
        draft.validate().unwrap()
    }

    #[test]
    fn the_name_is_the_congress_s_and_the_rounds_are_each_section_s() {
        let rename = |draft: &mut Draft| draft.details.name = "Wells Congress".to_owned();
        let all = |draft: &mut Draft| {
            rename(draft);
            draft.details.time_control = Some("90+30".to_owned());
            draft.rules.planned_rounds = Round::new(6);
        };
        let (open, minor) =
            ([&section("Open", |_| ()), &section("Open", all)], section("Minor", |_| ()));
        assert_eq!(with_same_changes(&minor, open, false), Ok(section("Minor", rename)));
        assert_eq!(with_same_changes(&minor, open, true), Ok(section("Minor", all)));
    }

    #[test]
    fn a_section_keeps_a_venue_of_its_own() {
        let at = |name, venue: &str| section(name, |it| it.details.venue = Some(venue.to_owned()));
        let (open, juniors) =
            ([&at("Open", "Hall"), &at("Open", "Town Hall")], at("Juniors", "School"));
        assert_eq!(with_same_changes(&juniors, open, false), Ok(juniors));
    }

    #[test]
    fn a_new_section_comes_last_and_has_no_limit_or_prizes() {
        let minor = section("Minor", |it| {
            (it.rules.limit, it.rules.prizes) = (Some("U1500".into()), Some("Places: 50".into()));
        });
        let all = add_section(&[section("Open", |_| ()), minor], " Juniors ", "a").unwrap();
        assert_eq!(congresses(&[&all[2], &all[0], &all[1]]), [[1, 2, 0]]);
        assert_eq!(all[2].rules(), section("", |_| ()).rules());
        assert!(add_section(&all, "juniors", "b").is_err());
    }
}
