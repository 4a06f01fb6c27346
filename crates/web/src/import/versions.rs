//! What to do when a file holds another version of something that is in this browser.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    state::{Action, AppState, Store},
    storage::{StoredEvent, now, when},
    words::{grouped, grouped_count},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VersionAnswer {
    Replace,
    Both,
    Skip,
}

#[derive(PartialEq)]
pub struct VersionSummary {
    pub holds: String,
    /// How many of its items the other version lacks.
    pub extra: usize,
    pub changed: Option<u64>,
}

#[derive(PartialEq)]
pub struct VersionClash {
    pub title: String,
    /// What [`VersionSummary::extra`] counts.
    pub item: &'static str,
    pub here: VersionSummary,
    pub file: VersionSummary,
}

/// An event from a file, beside what this browser has of it.
pub struct IncomingEvent {
    record: Rc<StoredEvent>,
    date: Option<u64>,
    /// The same event, as it is or in another version.
    kept: Option<Rc<StoredEvent>>,
}

impl IncomingEvent {
    pub fn new(record: Rc<StoredEvent>, date: Option<u64>, state: &AppState) -> Self {
        let alike = || state.records().filter(|kept| kept.is_sample() == record.is_sample());
        let identical = || {
            let all = state.record(&record.id).into_iter().chain(alike());
            all.filter(|kept| kept.event == record.event)
        };
        let kept = match record.removed {
            // A removed event takes the place of nothing.
            Some(_) => identical().next(),
            None => (identical().find(|kept| kept.removed.is_none()))
                .or_else(|| state.event(&record.id))
                .or_else(|| {
                    let mut events = alike().filter(|kept| kept.removed.is_none());
                    events.find(|kept| kept.event.is_version_of(&record.event))
                })
                .or_else(|| identical().next()),
        };
        Self { kept: kept.cloned(), record, date }
    }

    /// For an event of a backup. One that has a kept event's id is known to be that one, so any
    /// other that looks like it is a second that the user chose to keep.
    pub fn apart_from(mut self, ids: &[String]) -> Self {
        self.kept.take_if(|kept| kept.id != self.record.id && ids.contains(&kept.id));
        self
    }

    pub fn is_removed(&self) -> bool {
        self.record.removed.is_some()
    }

    pub fn is_in_question(&self) -> bool {
        self.kept.as_ref().is_some_and(|kept| kept.event != self.record.event)
    }

    pub fn clash(&self) -> Option<VersionClash> {
        let kept = self.kept.as_ref().filter(|_| self.is_in_question())?;
        let version = |StoredEvent { event, .. }: &StoredEvent, other: &StoredEvent, changed| {
            let results = event.games().iter().filter(|game| game.result.is_decided()).count();
            let mut holds = vec![grouped_count(event.players().len(), "player")];
            holds.extend(event.rounds().map(|rounds| grouped_count(rounds.into(), "round")));
            holds.push(grouped_count(results, "result"));
            VersionSummary {
                holds: holds.join(", "),
                extra: event.results_missing_from(&other.event),
                changed,
            }
        };
        Some(VersionClash {
            title: kept.title(),
            item: "result",
            here: version(kept, &self.record, kept.changed),
            file: version(&self.record, kept, self.date),
        })
    }

    /// Takes the next answer if it is in question. Gives the id of the event to show, and whether
    /// anything has changed.
    pub fn keep(
        &self,
        answers: &mut dyn Iterator<Item = VersionAnswer>,
        store: &Store,
    ) -> (String, bool) {
        let (state, record) = (store.clone(), &self.record);
        let answer = self.is_in_question().then(|| answers.next()).flatten();
        let kept = self.kept.as_ref().and_then(|kept| state.record(&kept.id));
        let (id, action) = match (kept, answer) {
            (Some(kept), None) if kept.removed.is_some() && record.removed.is_none() => {
                (kept.id.clone(), Action::Restore(kept.id.clone()))
            }
            (Some(kept), None | Some(VersionAnswer::Skip)) => return (kept.id.clone(), false),
            (Some(kept), Some(VersionAnswer::Replace)) => {
                let mut new = Rc::unwrap_or_clone(kept.holding(record.event.clone()));
                (new.source, new.notes) = (record.source.clone(), record.notes.clone());
                let summary = "The event is replaced by the one in the file.".to_owned();
                (kept.id.clone(), Action::Amend(summary, vec![Rc::new(new)]))
            }
            _ => {
                // One file may hold an event twice.
                let is_taken = state.record(&record.id).is_some_and(|it| it.event != record.event);
                let new = if is_taken { Rc::new(record.copy(now())) } else { record.clone() };
                (new.id.clone(), Action::Keep(new))
            }
        };
        store.dispatch(action);
        (id, true)
    }
}

impl VersionClash {
    /// A file's date may be only that of a copy, so what each lacks is said too.
    fn verdict(&self) -> String {
        let Self { here, file, item, .. } = self;
        let by_date = match here.changed.zip(file.changed) {
            Some((here, file)) if here > file => "The one in this browser is newer. ",
            Some(_) if here.extra > 0 && file.extra == 0 => {
                "The file has the later date, but it looks older. "
            }
            Some(_) => "The file has the later date. ",
            None => "",
        };
        let loss = match here.extra {
            0 if file.extra == 0 => {
                format!("They have the same {item}s, and differ in other ways.")
            }
            0 => format!("The file has every {item} that is in this browser."),
            count => {
                format!(
                    "Replacing it takes out {} that the file lacks.",
                    grouped_count(count, item)
                )
            }
        };
        format!("{by_date}{loss}")
    }
}

#[derive(Properties, PartialEq)]
pub struct QuestionsProps {
    /// At least one.
    pub clashes: Rc<Vec<VersionClash>>,
    pub ondone: Callback<Vec<VersionAnswer>>,
}

/// Asks about each in turn. Nothing is changed until all are answered.
#[component]
pub fn Questions(QuestionsProps { clashes, ondone }: &QuestionsProps) -> Html {
    const CHOICES: [(VersionAnswer, &str, &str); 3] = [
        (
            VersionAnswer::Both,
            "Keep both",
            "The file’s version is added beside the one in this browser.",
        ),
        (
            VersionAnswer::Replace,
            "Replace it",
            "The file’s version takes its place. You can undo this.",
        ),
        (VersionAnswer::Skip, "Leave it out", "The one in this browser stays as it is."),
    ];
    let (answers, for_all) = (use_state(Vec::<VersionAnswer>::new), use_node_ref());
    let Some(clash) = clashes.get(answers.len()) else { return Html::default() };
    let others = clashes.len() - answers.len() - 1;
    let choice = |&(answer, label, meaning): &(VersionAnswer, &'static str, &'static str)| {
        let (answers, for_all, ondone) = (answers.clone(), for_all.clone(), ondone.clone());
        let count = clashes.len();
        let onclick = move |_| {
            let is_for_all = for_all.cast::<HtmlInputElement>().is_some_and(|it| it.checked());
            let mut given = (*answers).clone();
            if given.len() < count {
                given.resize(if is_for_all { count } else { given.len() + 1 }, answer);
                answers.set(given.clone());
                if given.len() == count {
                    ondone.emit(given);
                }
            }
        };
        html! { <li><button class="button" {onclick}>{label}</button><span>{meaning}</span></li> }
    };
    let row = |label: String, cell: &dyn Fn(&VersionSummary) -> String| {
        html! { <tr><th scope="row">{label}</th><td>{cell(&clash.here)}</td><td>{cell(&clash.file)}</td></tr> }
    };
    html! {
        <section class="versions">
            <h3>{format!("Another version of “{}” is in this browser", clash.title)}</h3>
            <table>
                <thead><tr><td /><th scope="col">{"In this browser"}</th><th scope="col">{"In the file"}</th></tr></thead>
                <tbody>
                    {row("Date".to_owned(), &|it| it.changed.map_or("Not known".to_owned(), when))}
                    {row("Holds".to_owned(), &|it| it.holds.clone())}
                    {row("Only in this one".to_owned(), &|it| grouped_count(it.extra, clash.item))}
                </tbody>
            </table>
            <p role="status">{clash.verdict()}</p>
            if others > 0 {
                <label class="check">
                    <input ref={for_all.clone()} type="checkbox" />
                    {format!("Give the same answer for the other {}", grouped(others))}
                </label>
            }
            <ul class="choices">{for CHOICES.iter().map(choice)}</ul>
        </section>
    }
}
