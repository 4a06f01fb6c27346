//! An event or a whole congress from a file, beside what this browser has of it.

use std::rc::Rc;

use wallchart_core::{
    event::{Event, join_as_congress},
    sorting::CompactSort,
};

use super::versions::{VersionAnswer, VersionClash, VersionSummary};
use crate::{
    route::{Route, RoutePage},
    state::{Action, AppState, Store},
    storage::{StoredEvent, now},
    words::grouped_count,
};

/// One question is asked about it, and one step of undo takes it back.
pub struct IncomingEvent {
    sections: Vec<IncomingSection>,
    /// The sections in this browser that the file lacks. They stay.
    only_here: Vec<Rc<StoredEvent>>,
    date: Option<u64>,
}

struct IncomingSection {
    record: Rc<StoredEvent>,
    /// The same section, as it is or in another version.
    kept: Option<Rc<StoredEvent>>,
}

impl IncomingSection {
    /// The event that would take the place of the kept one, if that is a change.
    fn replacement(&self) -> Option<Event> {
        let old = &self.kept.as_ref()?.event;
        Some(self.record.event.clone().in_place_of(old)).filter(|new| new != old)
    }

    /// How many results only the browser has, and how many only the file.
    fn extra(&self) -> [usize; 2] {
        let (file, Some(kept)) = (&self.record.event, &self.kept) else {
            return [0, results(&self.record.event)];
        };
        [kept.event.results_missing_from(file), file.results_missing_from(&kept.event)]
    }

    /// The file has all the results and rounds that the browser has, and more.
    fn is_further_on(&self) -> bool {
        let Some(kept) = &self.kept else { return true };
        let ([here, file], rounds) =
            (self.extra(), [&kept.event, &self.record.event].map(Event::rounds));
        here == 0 && rounds[0] <= rounds[1] && (file > 0 || rounds[0] < rounds[1])
    }

    fn in_words(&self) -> String {
        let only =
            |count: usize, place| format!("{} only in {place}", grouped_count(count, "result"));
        let state = match self.extra() {
            _ if self.kept.is_none() => "only in the file".to_owned(),
            _ if self.replacement().is_none() => "the same in both".to_owned(),
            [0, 0] => "the same results, with other changes".to_owned(),
            [0, file] => only(file, "the file"),
            [here, 0] => only(here, "this browser"),
            [here, file] => {
                format!("{}, and {}", only(here, "this browser"), only(file, "the file"))
            }
        };
        format!("{}: {state}.", self.record.section_name())
    }
}

fn results(event: &Event) -> usize {
    event.games().iter().filter(|game| game.result.is_decided()).count()
}

/// What the browser has of a record, among those that are `free` to be taken for it.
fn kept_version<'s>(
    record: &StoredEvent,
    state: &'s AppState,
    free: impl Fn(&StoredEvent) -> bool,
) -> Option<&'s Rc<StoredEvent>> {
    let alike = || state.records().filter(|it| it.is_sample() == record.is_sample() && free(it));
    let identical = || {
        let all = state.record(&record.id).into_iter().chain(alike());
        all.filter(|kept| kept.event == record.event)
    };
    // A removed event takes the place of nothing.
    if record.removed.is_some() {
        return identical().next();
    }
    let versions =
        || alike().filter(|kept| kept.removed.is_none() && kept.event.is_version_of(&record.event));
    let congress = |it: &StoredEvent| it.event.details().congress.clone().map(|it| it.id);
    (identical().find(|kept| kept.removed.is_none()))
        .or_else(|| state.event(&record.id))
        .or_else(|| versions().find(|kept| congress(kept) == congress(record)))
        .or_else(|| versions().next())
        .or_else(|| identical().next())
}

impl IncomingEvent {
    /// The events of some files, each with its file's date, in their congresses.
    ///
    /// `backed_up` has the ids in a backup. One that has a kept event's id is known to be that one,
    /// so any other that looks like it is a second that the user chose to keep.
    pub fn all(
        records: Vec<(Rc<StoredEvent>, Option<u64>)>,
        backed_up: &[String],
        state: &AppState,
    ) -> Vec<Self> {
        let (removed, others): (Vec<_>, Vec<_>) =
            records.iter().map(|it| it.0.clone()).partition(|record| record.removed.is_some());
        let here = StoredEvent::congresses(&state.events);
        let incoming = |records_of_one: Vec<Rc<StoredEvent>>| {
            let mut sections = Vec::<IncomingSection>::new();
            let is_met = |sections: &[IncomingSection], id: &str| {
                sections.iter().flat_map(|it| &it.kept).any(|kept| kept.id == id)
            };
            for record in records_of_one {
                let free = |kept: &StoredEvent| {
                    !is_met(&sections, &kept.id)
                        && (kept.id == record.id || !backed_up.contains(&kept.id))
                };
                let kept = kept_version(&record, state, free).cloned();
                sections.push(IncomingSection { record, kept });
            }
            let ours = here.iter().find(|all| all.iter().any(|it| is_met(&sections, &it.id)));
            let only_here = ours.into_iter().flatten().filter(|it| !is_met(&sections, &it.id));
            let dated =
                records.iter().filter(|it| sections.iter().any(|s| Rc::ptr_eq(&s.record, &it.0)));
            let date = dated.filter_map(|it| it.1).max();
            Self { only_here: only_here.cloned().collect(), sections, date }
        };
        let alone = removed.into_iter().map(|record| vec![record]);
        StoredEvent::congresses(&others).into_iter().chain(alone).map(incoming).collect()
    }

    fn in_file(&self) -> Vec<Rc<StoredEvent>> {
        self.sections.iter().map(|section| section.record.clone()).collect()
    }

    pub fn is_removed(&self) -> bool {
        self.sections.iter().all(|section| section.record.removed.is_some())
    }

    pub fn is_in_question(&self) -> bool {
        self.sections.iter().any(|section| section.replacement().is_some())
    }

    pub fn clash(&self) -> Option<VersionClash> {
        if !self.is_in_question() {
            return None;
        }
        let kept = Vec::from_iter(self.sections.iter().filter_map(|it| it.kept.clone()));
        let version = |sections: &[Rc<StoredEvent>], side: usize, changed| {
            let events = || sections.iter().map(|section| &section.event);
            let mut holds = Vec::from_iter(
                (sections.len() > 1).then(|| grouped_count(sections.len(), "section")),
            );
            holds.push(grouped_count(events().map(|it| it.players().len()).sum(), "player"));
            holds.extend(
                events()
                    .filter_map(Event::rounds)
                    .max()
                    .map(|it| grouped_count(it.into(), "round")),
            );
            holds.push(grouped_count(events().map(results).sum(), "result"));
            let extra = self.sections.iter().map(|section| section.extra()[side]).sum();
            VersionSummary { holds: holds.join(", "), extra, changed }
        };
        let is_congress = self.sections.len() + self.only_here.len() > 1;
        let stays = |it: &Rc<StoredEvent>| {
            format!("{}: not in the file, and stays as it is.", it.section_name())
        };
        let sections = self.sections.iter().map(IncomingSection::in_words);
        let sections = sections.chain(self.only_here.iter().map(stays)).filter(|_| is_congress);
        // Two laptops may each have run some of the sections.
        let is_behind = |it: &IncomingSection| it.replacement().is_some() && !it.is_further_on();
        let is_mixed = self.sections.iter().any(is_behind);
        let further_on = self.sections.iter().filter(|it| is_mixed && it.is_further_on());
        Some(VersionClash {
            title: StoredEvent::title_of(&kept),
            item: "result",
            here: version(&kept, 0, kept.iter().filter_map(|it| it.changed).max()),
            file: version(&self.in_file(), 1, self.date),
            sections: sections.collect(),
            further_on: further_on.map(|it| it.record.section_name()).collect(),
        })
    }

    /// Takes the next answer if it is in question. Gives the id of the section to show, and whether anything
    /// has changed.
    pub fn keep(
        &self,
        answers: &mut dyn Iterator<Item = VersionAnswer>,
        store: &Store,
    ) -> (Option<String>, bool) {
        let answer = self.is_in_question().then(|| answers.next()).flatten();
        // One file may hold an event twice.
        let unique = |record: Rc<StoredEvent>| {
            let is_taken = store.record(&record.id).is_some_and(|it| it.event != record.event);
            if is_taken { Rc::new(record.copy(now())) } else { record }
        };
        let (mut ids, mut actions, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        if answer == Some(VersionAnswer::Both) {
            for record in self.second_copy().into_iter().map(unique) {
                ids.push(record.id.clone());
                actions.push(Action::Keep(record));
            }
        }
        for section in self.sections.iter().filter(|_| answer != Some(VersionAnswer::Both)) {
            let (record, kept) = (&section.record, section.kept.as_ref());
            let is_wanted = answer == Some(VersionAnswer::Replace)
                || answer == Some(VersionAnswer::FurtherOn) && section.is_further_on();
            let Some(kept) = kept.and_then(|kept| store.record(&kept.id)) else {
                let new = unique(record.clone());
                ids.extend((is_wanted || answer.is_none()).then(|| new.id.clone()));
                replaced.extend(is_wanted.then(|| new.clone()));
                actions.extend(answer.is_none().then_some(Action::Keep(new)));
                continue;
            };
            ids.push(kept.id.clone());
            if let Some(event) = section.replacement().filter(|_| is_wanted) {
                let mut new = Rc::unwrap_or_clone(kept.holding(event));
                (new.source, new.notes) = (record.source.clone(), record.notes.clone());
                replaced.push(Rc::new(new));
            } else if kept.removed.is_some() && record.removed.is_none() {
                actions.push(Action::Restore(kept.id.clone()));
            }
        }
        if !replaced.is_empty() {
            // The section on show stays, and is the one that offers Undo.
            let mut here = self.sections.iter().flat_map(|it| &it.kept).chain(&self.only_here);
            let page = Route::current().page;
            let is_shown = |id: &String| matches!(&page, RoutePage::Event(shown, _) if shown == id);
            if let Some(shown) =
                here.find_map(|it| store.event(&it.id).filter(|_| is_shown(&it.id)))
                && replaced.iter().all(|new| new.id != shown.id)
            {
                replaced.push(shown.clone());
            }
            replaced.compact_sort_by_key(|new| !is_shown(&new.id));
            ids.insert(0, replaced[0].id.clone());
            let what = StoredEvent::noun_for(&self.in_file());
            let summary = match answer == Some(VersionAnswer::FurtherOn) {
                true => "The sections that are further on in the file are imported.".to_owned(),
                false => format!("The {what} is replaced by the one in the file."),
            };
            actions.push(Action::Amend(summary, replaced));
        }
        let has_changed = !actions.is_empty();
        actions.into_iter().for_each(|action| store.dispatch(action));
        (ids.into_iter().next(), has_changed)
    }

    /// The file's sections as a congress of their own, so that none is a further section of the first.
    fn second_copy(&self) -> Vec<Rc<StoredEvent>> {
        let records = || self.sections.iter().map(|section| &section.record);
        let mut events = Vec::from_iter(records().map(|record| record.event.clone()));
        if self.sections.len() + self.only_here.len() > 1 {
            join_as_congress(&mut events, &self.sections[0].record.congress_id(now()));
        }
        records().zip(events).map(|(record, event)| record.holding(event)).collect()
    }
}
