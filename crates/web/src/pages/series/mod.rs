//! A Grand Prix: its table, and beside it the events and rules that make it.

mod editor;
mod events;
mod rules;
mod table;

use std::rc::Rc;

use editor::SeriesEditor;
use wallchart_core::{
    book::SiteSettings,
    series::{EventRef, Series},
};
use yew::prelude::*;

use super::{
    book::{
        linked::ChangesToAccept,
        open::{SAMPLE, use_book},
    },
    publish::{
        self, made_up,
        settings::{
            SettingsChange, of_own_events, use_book_settings, use_own_settings, use_source,
        },
    },
};
use crate::{
    components::{controls::switch, links::SHOW, states},
    hooks::{use_latest_task, use_title},
    import::buttons,
    route::{Route, RoutePage},
    state::use_store,
    storage::{StoredEvent, now},
    workers::book::series::SeriesSource,
};

pub const BOOK: &str = "book";
const SERIES: &str = "series";
const CATEGORY: &str = "category";

pub fn of_book(id: &str) -> Route {
    Route::from(RoutePage::Series).with(BOOK, id)
}

/// The events that a series in no book chooses from. Samples serve only while there is nothing else.
fn own_events(all: &[Rc<StoredEvent>]) -> Vec<Rc<StoredEvent>> {
    let own = Vec::from_iter(all.iter().filter(|it| made_up(it).is_none()).cloned());
    if own.is_empty() { all.to_vec() } else { own }
}

/// The names of those events.
pub fn names_of(all: &[Rc<StoredEvent>]) -> Vec<EventRef> {
    own_events(all).iter().map(|it| EventRef::of_loose(&it.id, &it.source, &it.event)).collect()
}

/// The settings for a site of some of those events. Each series names just those that it now has, so
/// that a site which lacks any of them does not publish a wrong table.
pub fn for_site(mut settings: SiteSettings, events: &[EventRef]) -> SiteSettings {
    for series in &mut settings.series {
        series.follow(events);
        series.events.retain(|named| events.iter().any(|it| it.is(named)));
        series.name_each_of(events);
    }
    settings
}

#[derive(Clone, Properties, PartialEq)]
pub struct SeriesProps {
    pub route: Route,
}

#[component]
pub fn SeriesPage(props: &SeriesProps) -> Html {
    use_title("Grand Prix".to_owned());
    let (route, store) = (&props.route, use_store());
    let (source, is_settled) = use_source(route);
    html! {
        <>
            <header class="title with-actions on-screen">
                <div>
                    <h1>{"Grand Prix"}</h1>
                    <p>{"One table from several events. It updates with their results, and is published with your site."}</p>
                </div>
                {source}
            </header>
            if let Some(id) = route.option(BOOK) {
                <OfBook key={id} ..props.clone() />
            } else if store.loaded && is_settled {
                <OfEvents ..props.clone() />
            } else {
                {states::waiting("Opening your events…")}
            }
        </>
    }
}

#[component]
fn OfBook(SeriesProps { route }: &SeriesProps) -> Html {
    let id = route.text(BOOK);
    let found = use_book(&id);
    let kept = use_book_settings(&id, found.as_deref().ok());
    let book = match found {
        Ok(book) => book,
        Err(instead) => return instead,
    };
    let (source, (settings, onchange)) = (SeriesSource::Book(book.text.clone()), kept);
    html! {
        <>
            <ChangesToAccept book={book.clone()} />
            <div aria-busy={(settings != book.outline.site).to_string()}>
                <AllSeries route={route.clone()} {source} {settings} {onchange} />
            </div>
        </>
    }
}

#[component]
fn OfEvents(SeriesProps { route }: &SeriesProps) -> Html {
    let events = own_events(&use_store().events);
    match use_own_settings() {
        Err(cause) => states::trouble(&cause),
        Ok((settings, _)) if events.is_empty() && settings.series.is_empty() => states::empty(
            "No events yet",
            "Drop the results files of its events here, or a whole folder of them.",
            html! { <>{buttons()}<a class="button" href={of_book(SAMPLE).to_string()}>{"Try it on the sample county"}</a></> },
        ),
        Ok((settings, onchange)) => html! {
            <AllSeries route={route.clone()} source={SeriesSource::Events(events)} {settings} {onchange} />
        },
    }
}

#[derive(Properties, PartialEq)]
struct AllSeriesProps {
    route: Route,
    source: SeriesSource,
    settings: SiteSettings,
    onchange: Callback<SettingsChange>,
}

/// The series that the address names, or else the latest; and the ways to the others.
#[component]
fn AllSeries(AllSeriesProps { route, source, settings, onchange }: &AllSeriesProps) -> Html {
    let (choices, _) =
        use_latest_task((source.clone(), settings.first_month), async |(source, month)| {
            source.choices(month).await.map(Rc::new)
        });
    let choices = match choices.as_deref() {
        Some(Ok(choices)) => choices.clone(),
        Some(Err(cause)) => return states::trouble(cause),
        None => return states::waiting("Calculating…"),
    };
    let (all, plain) = (&settings.series, route.without(SHOW).without(CATEGORY));
    let add = {
        let (new, plain) = (choices.new.clone(), plain.without(SERIES));
        onchange.reform(move |_| {
            plain.replace();
            added(Series { id: format!("{:x}", now()), ..new.clone() })
        })
    };
    let Some(series) = all.iter().find(|it| it.id == route.text(SERIES)).or(all.last()) else {
        return states::empty(
            "No Grand Prix yet",
            "It begins with every event of the latest season, scored by points. You can then choose \
             its events and rules.",
            html! { <button class="button primary" onclick={add}>{"New Grand Prix"}</button> },
        );
    };
    let others = Vec::from_iter(all.iter().map(|it| (it.id.as_str(), it.name.as_str())));
    let publish = route.option(BOOK).map_or(of_own_events(RoutePage::Publish), publish::of_book);
    let chosen = plain.with(SERIES, &series.id);
    let switch = html! { if all.len() > 1 { {switch("Grand Prix", &chosen, SERIES, &others)} } };
    html! {
        <SeriesEditor key={series.id.clone()} route={route.clone()} source={source.clone()} series={series.clone()} {choices} {onchange} {switch}>
            <a class="button" href={publish.to_string()}>{"Publish"}</a>
            <button class="button" onclick={add}>{"New Grand Prix"}</button>
        </SeriesEditor>
    }
}

/// It gets a name that no other has.
fn added(new: Series) -> SettingsChange {
    Rc::new(move |SiteSettings { series: all, .. }| {
        if all.iter().all(|it| it.id != new.id) {
            let numbered = (2..).map(|number| format!("{} ({number})", new.name));
            let mut names = [new.name.clone()].into_iter().chain(numbered);
            let name = names.find(|name| all.iter().all(|it| it.name != *name));
            all.push(Series { name: name.unwrap_or_default(), ..new.clone() });
        }
    })
}
