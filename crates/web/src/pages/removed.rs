//! The events and books that were removed, until they are restored or deleted for good.

use wallchart_core::sorting::CompactSort;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{dialog::Dialog, states},
    hooks::use_title,
    route::RoutePage,
    state::{Action, App, Message, use_store},
    storage::{StoredEvent, books, use_book_labels, when},
    words::grouped_count,
};

#[derive(Clone, PartialEq)]
struct RemovedItem {
    id: String,
    /// The other sections of a congress that was removed whole.
    others: Vec<String>,
    is_book: bool,
    title: String,
    facts: String,
    removed: u64,
}

impl RemovedItem {
    fn ids(&self) -> impl Iterator<Item = String> {
        [&self.id].into_iter().chain(&self.others).cloned()
    }

    async fn restore(self, app: App) {
        let restored = match self.is_book {
            true => books::set_removed(&self.id, None).await,
            false => {
                self.ids().for_each(|id| app.dispatch(Action::Restore(id)));
                Ok(())
            }
        };
        let list = if self.is_book { "Rating lists" } else { "Events" };
        let done =
            Message::Done(format!("“{}” is back under {list}.", self.title), RoutePage::Removed);
        app.dispatch(restored.map_or_else(Action::Warn, |()| Action::Tell(done)));
    }

    async fn delete(self, app: App) {
        if !self.is_book {
            return self.ids().for_each(|id| app.dispatch(Action::Delete(id)));
        }
        let deleted = books::delete(&self.id).await;
        let offer = Message::RemovedBook(self.id, self.title);
        app.dispatch(deleted.map_or_else(Action::Warn, |()| Action::Dismiss(offer)));
    }
}

#[component]
pub fn Removed() -> Html {
    use_title("Removed".to_owned());
    let (store, doomed) = (use_store(), use_state(Vec::<RemovedItem>::new));
    let labels = use_book_labels();
    let mut records = store.removed.clone();
    records.compact_sort_by_key(|record| record.removed);
    let together =
        records.chunk_by(|a, b| a.removed == b.removed).flat_map(StoredEvent::congresses);
    let events = together.filter_map(|sections| {
        let players = sections.iter().map(|it| it.event.players().len()).sum();
        let games = sections.iter().map(|it| it.event.games_played()).sum();
        let what = match sections.len() {
            1 => "An event of".to_owned(),
            count => format!("{count} sections of"),
        };
        let [players, games] = [grouped_count(players, "player"), grouped_count(games, "game")];
        let (first, others) = sections.split_first()?;
        Some(RemovedItem {
            id: first.id.clone(),
            others: others.iter().map(|other| other.id.clone()).collect(),
            is_book: false,
            title: StoredEvent::title_of(&sections),
            facts: format!("{what} {players} and {games}"),
            removed: first.removed?,
        })
    });
    let books = labels.as_deref().into_iter().flatten().flatten().filter_map(|label| {
        let (id, title, facts) = (label.id.clone(), label.name.clone(), "A rating list".to_owned());
        Some(RemovedItem {
            id,
            others: Vec::new(),
            is_book: true,
            title,
            facts,
            removed: label.removed?,
        })
    });
    let mut items = Vec::from_iter(events.chain(books));
    items.compact_sort_by_key(|item| std::cmp::Reverse(item.removed));

    let set = doomed.setter();
    let ask = Callback::from(move |items| set.set(items));
    let line = |item: &RemovedItem| {
        let (restored, deleted, app) = (item.clone(), item.clone(), store.dispatcher());
        html! {
            <li key={format!("{} {}", item.is_book, item.id)}>
                <div>
                    <strong>{&item.title}</strong>
                    <p>{format!("{}, removed on {}", item.facts, when(item.removed))}</p>
                </div>
                <button class="button" aria-label={format!("Restore {}", item.title)}
                    onclick={move |_| spawn_local(restored.clone().restore(app.clone()))}>{"Restore"}</button>
                <button class="button quiet" aria-label={format!("Delete {}", item.title)}
                    onclick={ask.reform(move |_| vec![deleted.clone()])}>{"Delete…"}</button>
            </li>
        }
    };
    let (onclose, all) = (ask.reform(|()| Vec::new()), items.clone());
    let delete = {
        let (doomed, app) = ((*doomed).clone(), store.dispatcher());
        onclose.reform(move |_| {
            doomed.iter().for_each(|item| spawn_local(item.clone().delete(app.clone())));
        })
    };
    let what = match &doomed[..] {
        [only] => format!("“{}”", only.title),
        all => grouped_count(all.len(), "item"),
    };
    html! {
        <>
            <header class="title">
                <h1>{"Removed"}</h1>
                <p>{"Events and rating lists that you remove stay here until you delete them."}</p>
            </header>
            if let Some(Err(cause)) = labels.as_deref() { {states::trouble(cause)} }
            if !store.loaded || labels.is_none() {
                {states::waiting("One moment…")}
            } else if items.is_empty() {
                {states::empty(
                    "Nothing has been removed",
                    "Whatever you remove under Events or Rating lists can be restored from this \
                     page.",
                    html! { <a class="button" href="#/events">{"Go to Events"}</a> },
                )}
            } else {
                <ul class="events">{for items.iter().map(line)}</ul>
                if items.len() > 1 {
                    <button class="button" onclick={ask.reform(move |_| all.clone())}>{"Delete them all…"}</button>
                }
            }
            if !doomed.is_empty() {
                <Dialog title={format!("Delete {what} for good?")} onclose={onclose.clone()}>
                    <p>{"This cannot be undone."}</p>
                    <footer class="buttons">
                        <button class="button" onclick={delete}>{"Delete for good"}</button>
                        <button class="button primary" onclick={onclose.reform(drop)}>{"Cancel"}</button>
                    </footer>
                </Dialog>
            }
        </>
    }
}
