//! One event: its heading, its views, and the panel that explains a name or a figure.

mod crosstable;
mod doubts;
pub mod edit;
pub mod fairness;
pub mod hall;
mod in_list;
pub mod norms;
mod notes;
mod panel;
mod prizes;
mod ratings;
mod rounds;
mod save;
mod standings;
mod statistics;
pub mod tabs;
pub mod teams;
mod view;

use std::rc::Rc;

use wallchart_report::{event_heading, event_size};
use yew::prelude::*;

use crate::{
    components::{
        dialog::Dialog,
        fold::PhoneFold,
        links::{self, SHOW},
        states,
        submit::SubmitCongress,
        tabs::Tabs,
    },
    hooks::use_title,
    import::samples::use_event,
    lazy_pages::lazily,
    pages::publish,
    route::Route,
    state::use_store,
    storage::StoredEvent,
    words::grouped_count,
};

/// What every view is given. Its options are in the address.
#[derive(Clone, Properties, PartialEq)]
pub struct EventViewProps {
    pub record: Rc<StoredEvent>,
    pub route: Route,
}

fn view(name: &'static str, props: EventViewProps) -> Html {
    let has_teams = props.record.event.team_play().is_some();
    match name {
        _ if has_teams && tabs::FOR_TEAMS.iter().any(|tab| tab.0 == name) => {
            lazily(move |pages| (pages.team_view)(name, props.clone()))
        }
        "standings" => html! { <standings::StandingsView ..props /> },
        "crosstable" => html! { <crosstable::CrosstableView ..props /> },
        "chances" => html! { <super::Nowhere /> },
        _ => lazy_view(name, props),
    }
}

fn lazy_view(view: &'static str, props: EventViewProps) -> Html {
    lazily(move |pages| (pages.view)(view, props.clone()))
}

/// The views that are fetched when first needed.
pub fn more(view: &str, props: EventViewProps) -> Html {
    match view {
        SEND => html! { <SendForRating ..props /> },
        hall::VIEW => html! { <hall::HallView ..props /> },
        "prizes" => html! { <prizes::PrizesView ..props /> },
        "norms" => html! { <norms::NormsView ..props /> },
        "rounds" => html! { <rounds::RoundsView ..props /> },
        "ratings" => html! { <ratings::RatingsView ..props /> },
        "statistics" => html! { <statistics::StatisticsView ..props /> },
        _ if edit::VIEWS.contains(&view) => edit::view(view, props),
        _ if !props.record.event.kind().goes_by_score()
            || props.record.event.keizer().is_some() =>
        {
            states::empty(
                "Fairness does not apply here",
                "Fairness compares the opponents of players who have the same score. In this event, places are not decided by score.",
                Html::default(),
            )
        }
        _ => html! { <fairness::FairnessView ..props /> },
    }
}

/// The values of [`SHOW`] that open the reader's notes, the games in doubt, the event's files and
/// the form for a federation.
const NOTES: &str = "notes";
const DOUBTS: &str = "doubts";
const SAVE: &str = "save";
const SEND: &str = "send";

#[derive(Properties, PartialEq)]
pub struct EventPageProps {
    pub id: AttrValue,
    pub view: AttrValue,
    pub route: Route,
}

#[component]
pub fn EventPage(EventPageProps { id, view, route }: &EventPageProps) -> Html {
    let record = use_event(id);
    let Some(tab) = tabs::ALL.into_iter().find(|tab| tab.0 == view.as_str()) else {
        return html! { <super::Nowhere /> };
    };
    match record {
        Ok(record) => {
            html! { <OpenedEvent key={id.as_str()} {record} {tab} route={route.clone()} /> }
        }
        Err(instead) => instead,
    }
}

#[derive(Properties, PartialEq)]
struct OpenedEventProps {
    record: Rc<StoredEvent>,
    tab: tabs::Tab,
    route: Route,
}

#[component]
fn OpenedEvent(OpenedEventProps { record, tab, route }: &OpenedEventProps) -> Html {
    let (name, label) = (tab.0, tabs::label(&record.event, *tab));
    // The tabs keep their order while the event is open, though its last result is entered.
    let is_being_run = *use_state(|| tabs::is_being_run(&record.event));
    let offered = use_memo(record.clone(), |record| tabs::of(&record.event, is_being_run));
    let title = record.title();
    use_title(format!("{label} · {title}"));
    let mut facts = vec![event_size(&record.event)];
    facts.extend(event_heading(&record.event).subtitle);

    let sections = record.sections(&use_store().events);
    let whole = StoredEvent::noun_for(&sections);

    // Opening the panel must not draw the view again.
    let props = EventViewProps { record: record.clone(), route: route.without(SHOW) };
    let tab = |name: &str| {
        let plain = Route::view(&record.id, name);
        standings::CARRIED.iter().fold(plain, |tab, key| tab.with(key, route.text(key)))
    };
    let to_check = notes::to_check(record);
    let notes = (!record.notes.is_empty())
        .then(|| format!("{} on the file", grouped_count(record.notes.len(), "note")));
    let close = props.route.clone();
    let onclose = Callback::from(move |()| close.replace());
    html! {
        <edit::Refusals record={record.clone()} route={route.clone()}>
            <header class="title on-screen">
                <h1>{title}</h1>
                <PhoneFold label="More" />
                <p>
                    {facts.join(" · ")}
                    {notes.filter(|_| to_check == 0).map(|text| link(route, NOTES, text))}
                    {link(route, SAVE, format!("Save the {whole} as…"))}
                    {" · "}<a href={publish::of_events(&sections).to_string()}>{"Publish"}</a>
                    <in_list::InList record={record.clone()} />
                    if sections.iter().any(|section| section.event.games_played() > 0) {
                        {link(route, SEND, "Send it for rating…".to_owned())}
                    }
                </p>
                {warnings(record, route, to_check)}
            </header>
            if sections.len() > 1 { {section_links(&sections, record, name)} }
            <Tabs label="Views of this event">
                for &(view, text) in offered.iter() {
                    <a href={tab(view).to_string()} aria-current={(text == label).then_some("page")}>{text}</a>
                }
            </Tabs>
            {view(name, props.clone())}
            <edit::Said record={record.clone()} view={edit::speaker(name)} />
            if let Some(link) = links::shown(route) {
                <panel::PlayerPanel view={props} {link} {onclose} />
            } else if route.option(SHOW) == Some(NOTES) {
                <Dialog panel=true title="Notes on the file" subtitle="They are about the file as it was when you opened it." {onclose}>
                    <notes::FileNotes record={record.clone()} />
                </Dialog>
            } else if route.option(SHOW) == Some(DOUBTS) {
                <Dialog panel=true title="Games in doubt" subtitle="Each counts as it is shown here until you confirm its result." {onclose}>
                    <doubts::Doubts record={record.clone()} />
                </Dialog>
            } else if route.option(SHOW) == Some(SEND) {
                <Dialog title={format!("Send the {whole} for rating")} {onclose}>{lazy_view(SEND, props)}</Dialog>
            } else if route.option(SHOW) == Some(SAVE) {
                <Dialog title={format!("Save the {whole}")} {onclose}><save::SaveAs record={record.clone()} /></Dialog>
            }
        </edit::Refusals>
    }
}

#[component]
fn SendForRating(EventViewProps { record, .. }: &EventViewProps) -> Html {
    let sections = record.sections(&use_store().events);
    html! { <SubmitCongress {sections} /> }
}

fn section_links(sections: &[Rc<StoredEvent>], current: &StoredEvent, view: &str) -> Html {
    html! {
        <nav class="segments sections-of on-screen" aria-label="Sections">
            for section in sections {
                <a class="button" href={Route::view(&section.id, view).to_string()} aria-current={(section.id == current.id).then_some("true")}>
                    {section.section_name()}
                </a>
            }
        </nav>
    }
}

fn warnings(record: &StoredEvent, route: &Route, to_check: usize) -> Html {
    let in_doubt = doubts::in_doubt(&record.event).count();
    let warning = |show: &str, text: String| {
        html! { <a class="bad" href={route.with(SHOW, show).to_string()}>{text}</a> }
    };
    html! {
        if in_doubt + to_check > 0 {
            <p class="warnings">
                if in_doubt > 0 { {warning(DOUBTS, format!("{} in doubt", grouped_count(in_doubt, "game")))} }
                if in_doubt > 0 && to_check > 0 { {" · "} }
                if to_check > 0 { {warning(NOTES, format!("{} to check in the file", grouped_count(to_check, "thing")))} }
            </p>
        }
    }
}

fn link(route: &Route, show: &str, text: String) -> Html {
    html! { <>{" · "}<a href={route.with(SHOW, show).to_string()}>{text}</a></> }
}
