//! The one way to change a kept event, and what is said when a change is refused.

use std::{cell::Cell, collections::BTreeMap, rc::Rc};

use wallchart_core::{
    event::{Event, Game, StartNo},
    people::folded,
    running::{Change, ChangeError, Changed, seated, teams::TeamChange},
    sorting::CompactSort,
};
use yew::prelude::*;

use crate::{
    components::refusal::RefusalContext,
    history::UndoDirection,
    route::Route,
    state::{Action, Store, use_store},
    storage::StoredEvent,
};

/// A refusal, with the version of the event and the address that it is about.
struct Refused {
    cause: String,
    record: Rc<StoredEvent>,
    route: Route,
    /// Once it has gone, Undo and Back must not bring it back.
    has_gone: Cell<bool>,
}

type Refuse = UseStateSetter<Option<Refused>>;

/// A change to an event's players and games, or to its teams and matches.
pub trait EventChange: Clone + 'static {
    /// Makes in `now` what was meant for `seen`.
    fn made(self, seen: &Event, now: &Event) -> Result<Changed, ChangeError>;
}

impl EventChange for Change {
    fn made(self, seen: &Event, now: &Event) -> Result<Changed, ChangeError> {
        if std::ptr::eq(seen, now) { self } else { self.carried_over(seen, now)? }.apply(now)
    }
}

impl EventChange for TeamChange {
    fn made(self, seen: &Event, now: &Event) -> Result<Changed, ChangeError> {
        if std::ptr::eq(seen, now) { self } else { self.carried_over(seen, now)? }.apply(now)
    }
}

/// Each change is a step that can be undone.
#[derive(Clone)]
pub struct EventEditor {
    pub(super) app: Store,
    /// As it was drawn. A change names its players and games by their numbers in this version.
    pub record: Rc<StoredEvent>,
    refuse: Option<Refuse>,
}

impl PartialEq for EventEditor {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

/// An editor that can show its refusals, in a view of the event.
#[hook]
pub fn use_editor(record: &Rc<StoredEvent>) -> EventEditor {
    let (store, refuse) = (use_store(), use_context::<Refuse>());
    EventEditor { refuse, ..EventEditor::new(&store, record) }
}

/// Follows the player or game that a dialog was opened for, while changes renumber it. With its
/// number comes the editor of the last version that has it.
#[hook]
pub fn use_subject<K>(
    editor: &EventEditor,
    opened: Option<K>,
    find: fn(&Event, K, &Event) -> Option<K>,
) -> Option<(EventEditor, K)>
where
    K: Copy + PartialEq + 'static,
{
    let seen = use_mut_ref(|| None::<(K, Rc<StoredEvent>, K)>);
    let before = seen.take();
    let opened = opened?;
    let (record, key) = match before.filter(|before| before.0 == opened) {
        Some((_, old, key)) => match find(&old.event, key, editor.event()) {
            Some(key) => (editor.record.clone(), key),
            None => (old, key),
        },
        None => (editor.record.clone(), opened),
    };
    seen.replace(Some((opened, record.clone(), key)));
    Some((EventEditor { record, ..editor.clone() }, key))
}

impl EventEditor {
    pub fn new(store: &Store, record: &Rc<StoredEvent>) -> Self {
        Self { app: store.clone(), record: record.clone(), refuse: None }
    }

    /// Keys can come faster than the page is drawn, so a change starts from the store's version.
    pub(super) fn latest(&self) -> Rc<StoredEvent> {
        self.app.event(&self.record.id).unwrap_or(&self.record).clone()
    }

    /// The editor of that version.
    pub(super) fn as_it_is(&self) -> Self {
        Self { record: self.latest(), ..self.clone() }
    }

    pub(super) fn event(&self) -> &Event {
        &self.record.event
    }

    /// A reader's note on a game in doubt goes when the doubt does.
    pub(super) fn keep(&self, summary: String, event: Event) {
        fn doubts(event: &Event) -> Vec<&String> {
            event.games().iter().filter_map(|game| game.doubt.as_deref()).collect()
        }
        let before = self.latest();
        let (mut settled, left) = (doubts(&before.event), doubts(&event));
        settled.retain(|doubt| !left.contains(doubt));
        let mut record = before.holding(event);
        Rc::make_mut(&mut record).notes.retain(|note| !settled.contains(&&note.cause));
        self.amend(summary, vec![record]);
    }

    /// Makes one step of undo, which may change other events too.
    pub fn amend(&self, summary: String, records: Vec<Rc<StoredEvent>>) {
        self.refuse.iter().for_each(|refuse| refuse.set(None));
        self.app.dispatch(Action::Amend(summary, records));
    }

    pub fn make(&self, change: impl EventChange) -> Result<(), String> {
        self.make_all(vec![change])
    }

    /// Makes all the changes as one step, or none of them.
    pub fn make_all(&self, changes: Vec<impl EventChange>) -> Result<(), String> {
        let (before, mut latest, mut said) = (self.latest(), None, Vec::new());
        for change in changes {
            let now = latest.as_ref().unwrap_or(&before.event);
            let changed = change.made(self.event(), now).map_err(|error| error.to_string())?;
            said.push(changed.summary);
            latest = Some(changed.event);
        }
        if let Some(event) = latest {
            let Changed { event, summary } =
                self.seated(Changed { event, summary: said.join(" ") })?;
            self.keep(summary, event);
        }
        Ok(())
    }

    /// A change to the latest version, with any new games on their boards in the hall.
    pub(super) fn seated(&self, changed: Changed) -> Result<Changed, String> {
        let sections = self.latest().sections(&self.app.events);
        let Some(at) = sections.iter().position(|it| it.id == self.record.id) else {
            return Ok(changed);
        };
        let events = Vec::from_iter(sections.iter().map(|section| &section.event));
        seated(changed, &events, at).map_err(|error| error.to_string())
    }

    /// Shows why something was not done, until the event or the address changes.
    pub fn refuse(&self, cause: String) {
        if let Some(refuse) = &self.refuse {
            let (record, route) = (self.latest(), Route::current());
            refuse.set(Some(Refused { cause, record, route, has_gone: Cell::new(false) }));
        }
    }

    /// For a control that has no room to say why it was refused. Gives whether it was made.
    pub fn make_or_refuse(&self, change: impl EventChange) -> bool {
        self.make(change).map_err(|cause| self.refuse(cause)).is_ok()
    }

    /// Undoes or redoes a step. Gives the game, if the step was one result.
    pub(super) fn retrace(&self, way: UndoDirection) -> Option<usize> {
        let before = self.latest();
        self.app.dispatch(Action::Retrace(way, self.record.id.clone()));
        let after = self.latest();
        let (old, new) = (before.event.games(), after.event.games());
        let mut changed = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
        let (at, (was, is)) = changed.next()?;
        (old.len() == new.len() && was.first == is.first && changed.next().is_none()).then_some(at)
    }

    pub fn button(&self, label: &str, change: impl EventChange) -> Html {
        self.closing_button(label, change, Callback::noop())
    }

    /// A button of a dialog, which closes unless the change is refused.
    pub(super) fn closing_button(
        &self,
        label: &str,
        change: impl EventChange,
        close: Callback<()>,
    ) -> Html {
        let editor = self.clone();
        let onclick = move |_| {
            if editor.make_or_refuse(change.clone()) {
                close.emit(());
            }
        };
        html! { <button type="button" class="button" {onclick}>{label}</button> }
    }

    /// Each starting number with its name, by name, after an empty choice. No two read alike.
    pub(super) fn player_choices(
        &self,
        is_offered: impl Fn(StartNo) -> bool,
    ) -> Vec<(String, String)> {
        let players = self.event().players().iter().filter(|player| is_offered(player.no));
        let mut choices = Vec::from_iter(
            players.map(|it| (it.no.to_string(), self.event().label(it.no).to_owned())),
        );
        choices.compact_sort_by_cached_key(|(_, name)| folded(name));
        choices.insert(0, (String::new(), "Choose one…".to_owned()));
        choices
    }
}

/// A key for each of these games that renumbering leaves alone, so that the keyboard and whatever
/// was typed stay with the game.
pub fn game_keys<'e>(event: &Event, games: impl Iterator<Item = &'e Game>) -> Vec<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    let key = |game: &Game| {
        let who = |no| event.player(no).map(|player| (&player.name, &player.id));
        let sides = [game.first, game.second].map(who);
        let day = game.date.filter(|_| game.round.is_none());
        let key = format!("{sides:?} {:?} {day:?}", game.round);
        let count = counts.entry(key.clone()).or_default();
        *count += 1;
        format!("{key} {count}")
    };
    games.map(key).collect()
}

#[derive(Properties, PartialEq)]
pub struct RefusalsProps {
    pub record: Rc<StoredEvent>,
    /// It is drawn again when this changes.
    pub route: Route,
    pub children: Html,
}

/// Holds the latest refusal of the editors within it, for as long as it is true.
#[component]
pub fn Refusals(RefusalsProps { record, children, .. }: &RefusalsProps) -> Html {
    let (store, refused) = (use_store(), use_state(|| None::<Refused>));
    let standing = refused.as_ref().filter(|refused| {
        let is_true = !refused.has_gone.get()
            && refused.route == Route::current()
            && store.event(&record.id).is_some_and(|now| now.event == refused.record.event);
        refused.has_gone.set(!is_true);
        is_true
    });
    let cause = standing.map(|refused| refused.cause.clone());
    html! {
        <ContextProvider<Refuse> context={refused.setter()}>
            <ContextProvider<RefusalContext> context={RefusalContext { cause, version: Rc::as_ptr(record).addr() }}>
                {children.clone()}
            </ContextProvider<RefusalContext>>
        </ContextProvider<Refuse>>
    }
}
