//! Publishing: choose the results, set the club's look, preview, and download.

mod congress;
mod extras;
mod folder;
mod look;
mod parts;
mod preview;
pub mod settings;
mod stored;
mod supply;
mod withheld;

use std::rc::Rc;

pub use congress::SiteButtons;
use settings::{SettingsChange, of_own_events, use_book_settings, use_own_settings, use_source};
use supply::Supply;
use wallchart_core::book::SiteSettings;
use web_sys::{Blob, HtmlInputElement};
use yew::prelude::*;

use super::{
    book::{
        linked::ChangesToAccept,
        open::{SAMPLE, use_book},
    },
    home::jobs,
    notice, projector, series,
};
use crate::{
    components::states,
    hooks::{use_latest_task, use_title},
    import::buttons,
    route::{Route, RoutePage},
    state::use_store,
    storage::{StoredEvent, disk},
    words::grouped_count,
    workers::book::site::SiteWorker,
};

const BOOK: &str = "book";
const EVENTS: &str = "events";
const NONE: &str = "none";

pub fn of_book(id: &str) -> Route {
    Route::from(RoutePage::Publish).with(BOOK, id)
}

pub fn of_events(records: &[Rc<StoredEvent>]) -> Route {
    let ids = Vec::from_iter(records.iter().map(|record| record.id.as_str()));
    Route::from(RoutePage::Publish).with(EVENTS, ids.join(","))
}

#[derive(Clone, Properties, PartialEq)]
pub struct PublishProps {
    pub route: Route,
}

#[component]
pub fn PublishPage(props: &PublishProps) -> Html {
    let route = &props.route;
    use_title("Publish".to_owned());
    let (store, (source, is_settled)) = (use_store(), use_source(route));
    html! {
        <>
            <header class="title with-actions">
                <div>
                    <h1>{"Publish"}</h1>
                    <p>{"Make a results website: a folder of ordinary pages that you can upload to any web host."}</p>
                </div>
                {source}
            </header>
            if let Some(id) = route.option(BOOK) {
                <OfBook key={id} ..props.clone() />
            } else if !store.loaded || !is_settled {
                {states::waiting("Opening your events…")}
            } else if route.option(EVENTS).is_none() && !store.events.iter().any(|record| made_up(record).is_none()) {
                {states::empty(
                    "Nothing to publish yet",
                    "Drop your results files here, or a whole folder of them.",
                    html! { <>{buttons()}<a class="button" href={of_book(SAMPLE).to_string()}>{"See a sample site"}</a></> },
                )}
                {jobs()}
            } else {
                <OfEvents ..props.clone() />
            }
        </>
    }
}

/// What an event is, if its results are not the user's own. It is published only if it is ticked.
pub fn made_up(record: &StoredEvent) -> Option<&'static str> {
    (record.is_sample().then_some("a sample"))
        .or(record.event.is_simulated().then_some("simulated"))
}

#[component]
fn OfBook(PublishProps { route }: &PublishProps) -> Html {
    let id = route.text(BOOK);
    let found = use_book(&id);
    let (settings, onchange) = use_book_settings(&id, found.as_deref().ok());
    let book = match found {
        Ok(book) => book,
        Err(instead) => return instead,
    };
    let source = PublishSource::Book(book.text.clone());
    html! {
        <>
            <ChangesToAccept book={book.clone()} />
            <SiteEditor route={route.clone()} {source} {settings} {onchange} />
        </>
    }
}

#[component]
fn OfEvents(PublishProps { route }: &PublishProps) -> Html {
    let store = use_store();
    let (settings, onchange) = match use_own_settings() {
        Ok((settings, onchange)) => {
            (series::for_site(settings, &series::names_of(&store.events)), onchange)
        }
        Err(cause) => return states::trouble(&cause),
    };
    let is_chosen = |record: &StoredEvent| match route.option(EVENTS) {
        Some(ids) => ids.split(',').any(|id| id == record.id),
        None => made_up(record).is_none(),
    };
    let chosen = Vec::from_iter(store.events.iter().filter(|record| is_chosen(record)).cloned());
    let line = |record: &Rc<StoredEvent>| {
        let (others, toggled) = (chosen.clone(), record.clone());
        let onchange = move |event: Event| {
            let is_in = event.target_unchecked_into::<HtmlInputElement>().checked();
            let all = others
                .iter()
                .filter(|other| other.id != toggled.id)
                .chain(is_in.then_some(&toggled));
            match &Vec::from_iter(all.cloned())[..] {
                [] => Route::from(RoutePage::Publish).with(EVENTS, NONE).replace(),
                all => of_events(all).replace(),
            }
        };
        let title =
            made_up(record).iter().fold(record.title(), |title, what| format!("{title} ({what})"));
        html! { <label key={record.id.clone()} class="check"><input type="checkbox" checked={is_chosen(record)} {onchange} />{title}</label> }
    };
    html! {
        <SiteEditor route={route.clone()} source={PublishSource::Events(chosen.clone())} {settings} {onchange}>
            <details>
                <summary>{format!("{} of {}", chosen.len(), grouped_count(store.events.len(), "event"))}</summary>
                <div class="ticks">{for store.events.iter().map(line)}</div>
                <p><a class="button" href={of_own_events(RoutePage::Publish).to_string()}>{"Tick all your own events"}</a></p>
            </details>
        </SiteEditor>
    }
}

#[derive(Clone, PartialEq)]
enum PublishSource {
    Book(Blob),
    Events(Vec<Rc<StoredEvent>>),
}

/// The first of the chosen events, if they are all the sections of one congress and no more.
fn one_congress<'r>(
    chosen: &'r [Rc<StoredEvent>],
    kept: &[Rc<StoredEvent>],
) -> Option<&'r Rc<StoredEvent>> {
    let sections = chosen.first()?.sections(kept);
    chosen
        .first()
        .filter(|_| sections.len() == chosen.len() && sections.iter().all(|it| chosen.contains(it)))
}

#[derive(Properties, PartialEq)]
struct SiteEditorProps {
    route: Route,
    source: PublishSource,
    settings: SiteSettings,
    onchange: Callback<SettingsChange>,
    #[prop_or_default]
    children: Html,
}

#[component]
fn SiteEditor(
    SiteEditorProps { route, source, settings, onchange, children }: &SiteEditorProps,
) -> Html {
    let book = route.option(BOOK).map(str::to_owned);
    let (made, is_current) =
        use_latest_task((source.clone(), settings.clone()), async move |(source, settings)| {
            let elsewhere = withheld::elsewhere(book.as_deref()).await?;
            let site_worker = match source {
                PublishSource::Book(text) => {
                    SiteWorker::new(Some(text), Vec::new(), settings, elsewhere).await
                }
                PublishSource::Events(all) => {
                    SiteWorker::of_events(&all, settings, elsewhere).await
                }
            };
            site_worker.map(Rc::new)
        });
    let site_worker = made.as_deref().and_then(|made| made.as_ref().ok());
    // Nothing is given out while the preview is behind the settings: a name may just have been hidden.
    let supply = Supply::Previewed {
        site: made.as_deref().filter(|_| is_current).cloned(),
        queried: use_mut_ref(|| settings.hidden.clone()),
    };
    let store = use_store();
    let (keys, congress) = match source {
        PublishSource::Book(_) => (vec![format!("book:{}", route.text(BOOK))], None),
        PublishSource::Events(chosen) => match one_congress(chosen, &store.events) {
            Some(first) => (folder::keys_of(chosen), Some(first)),
            None => (vec![EVENTS.to_owned()], None),
        },
    };
    html! {
        <div class="workshop" aria-busy={(!is_current).to_string()}>
            <div>
                <div class="buttons"><extras::Zip supply={supply.clone()} name={settings.name.clone().unwrap_or("results".to_owned())} /></div>
                if disk::is_possible() { <div class="buttons"><folder::FolderButton supply={supply.clone()} {keys} /></div> }
                if let Some(first) = congress {
                    <div class="buttons"><extras::WholePage supply={supply.clone()} name={first.event.details().name.clone()} /></div>
                    <div class="buttons">
                        <a class="button" href={notice::route(&first.id).to_string()}>{"QR code"}</a>
                        <a class="button" href={projector::route(&first.id).to_string()}>{"Projector"}</a>
                    </div>
                }
                {children.clone()}
                <look::LookForm settings={settings.clone()} is_book={matches!(source, PublishSource::Book(_))} {onchange} />
                for reason in site_worker.iter().flat_map(|site_worker| &site_worker.contents.reasons) { <p class="note">{reason}</p> }
                if let Some(site_worker) = site_worker { <extras::Extras {supply} events={site_worker.contents.events.clone()} /> }
            </div>
            <div>
                <div>for note in site_worker.iter().flat_map(|site_worker| &site_worker.contents.notes) { <p class="notice" role="status">{note}</p> }</div>
                {match made.as_deref() {
                    Some(Ok(site_worker)) => html! { <preview::Preview site_worker={site_worker.clone()} route={route.clone()} /> },
                    Some(Err(cause)) => states::trouble(cause),
                    None => states::waiting("Making the site…"),
                }}
            </div>
        </div>
    }
}
