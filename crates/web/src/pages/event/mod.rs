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
pub mod teams;
mod view;

use std::rc::Rc;

use wallchart_core::event::{Event, Kind, TeamPlay};
use wallchart_report::{event_heading, event_size};
use yew::prelude::*;

use crate::{
    components::{
        dialog::Dialog,
        links::{self, SHOW},
        states,
        submit::SubmitCongress,
    },
    hooks::use_title,
    import::samples::use_event,
    lazy_pages::with_more,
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

type EventViewFn = fn(EventViewProps) -> Html;

/// Each view's name in the address, its tab, and its component. Neighbours may share a tab.
const VIEWS: &[(&str, &str, EventViewFn)] = &[
    ("standings", "Standings", |props| html! { <standings::StandingsView ..props /> }),
    ("crosstable", "Crosstable", |props| html! { <crosstable::CrosstableView ..props /> }),
    ("prizes", "Prizes", |props| with_more(|more| (more.view)("prizes", props))),
    ("rounds", "Rounds", |props| html! { <rounds::RoundsView ..props /> }),
    ("chances", "Chances", |_| html! { <super::Nowhere /> }),
    ("ratings", "Ratings", |props| html! { <ratings::RatingsView ..props /> }),
    ("norms", "Norms", |props| with_more(|more| (more.view)("norms", props))),
    ("fairness", "Fairness", |props| with_more(|more| (more.view)("fairness", props))),
    ("statistics", "Statistics", |props| html! { <statistics::StatisticsView ..props /> }),
    (hall::VIEW, "In the hall", |props| with_more(|more| (more.view)(hall::VIEW, props))),
    (edit::BOARDS, edit::TAB, |props| with_more(|more| (more.view)(edit::BOARDS, props))),
    (edit::PLAYERS, edit::TAB, |props| with_more(|more| (more.view)(edit::PLAYERS, props))),
    (edit::ATTENDANCE, edit::TAB, |props| with_more(|more| (more.view)(edit::ATTENDANCE, props))),
    (edit::MATCHES, edit::TAB, |props| with_more(|more| (more.view)(edit::MATCHES, props))),
    (edit::TEAMS, edit::TAB, |props| with_more(|more| (more.view)(edit::TEAMS, props))),
    (edit::SETTINGS, edit::TAB, |props| with_more(|more| (more.view)(edit::SETTINGS, props))),
];

/// The views that a team event has in its own way, with their tabs there.
const TEAM_VIEWS: [(&str, &str); 6] = [
    ("standings", "Table"),
    ("crosstable", "Crosstable"),
    ("prizes", "Players"),
    ("rounds", "Matches"),
    ("chances", "Chances"),
    ("fairness", "Chances"),
];

/// What an event calls a view's tab; `None` if it does not offer that view.
fn tab_name(
    event: &Event,
    (name, usual, _): (&str, &'static str, EventViewFn),
) -> Option<&'static str> {
    let for_teams = TEAM_VIEWS.iter().find(|view| view.0 == name).map_or(usual, |view| view.1);
    match (event.team_play().map(TeamPlay::kind), name) {
        (_, hall::VIEW) if event.is_challenge_ladder() => None,
        (None, "fairness") if event.has_nights() => None,
        (None | Some(Kind::Swiss | Kind::Knockout), "chances") | (Some(_), "fairness") => None,
        (_, "norms") => wallchart_core::norms::are_conceivable(event).then_some(usual),
        (None, _) => Some(usual),
        (Some(_), _) => Some(for_teams),
    }
}

/// The views that the first stage does without.
pub fn more(view: &str, props: EventViewProps) -> Html {
    match view {
        SEND => html! { <SendForRating ..props /> },
        hall::VIEW => html! { <hall::HallView ..props /> },
        "prizes" => html! { <prizes::PrizesView ..props /> },
        "norms" => html! { <norms::NormsView ..props /> },
        edit::BOARDS | edit::MATCHES | edit::TEAMS | edit::PLAYERS | edit::SETTINGS => {
            edit::view(view, props)
        }
        edit::ATTENDANCE => edit::view(view, props),
        _ if !props.record.event.kind().goes_by_score()
            || props.record.event.keizer().is_some() =>
        {
            states::empty(
                "There is no draw to judge",
                "Fairness compares the opponents of players on one score, and here places do not go by score.",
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
    let Some(at) = VIEWS.iter().position(|(name, ..)| name == view) else {
        return html! { <super::Nowhere /> };
    };
    match record {
        Ok(record) => {
            html! { <OpenedEvent key={id.as_str()} {record} {at} route={route.clone()} /> }
        }
        Err(instead) => instead,
    }
}

#[derive(Properties, PartialEq)]
struct OpenedEventProps {
    record: Rc<StoredEvent>,
    at: usize,
    route: Route,
}

#[component]
fn OpenedEvent(OpenedEventProps { record, at, route }: &OpenedEventProps) -> Html {
    let (name, usual, draw) = VIEWS[*at];
    let label = tab_name(&record.event, VIEWS[*at]).unwrap_or(usual);
    let is_for_teams =
        record.event.team_play().is_some() && TEAM_VIEWS.iter().any(|it| it.0 == name);
    let tabs = VIEWS.chunk_by(|a, b| a.1 == b.1).map(|views| views[0]);
    let tabs = tabs.filter_map(|view| Some((view.0, tab_name(&record.event, view)?)));
    let title = record.title();
    use_title(format!("{label} · {title}"));
    let mut facts = vec![event_size(&record.event)];
    facts.extend(event_heading(&record.event).subtitle);

    let sections = record.sections(&use_store().events);
    let whole = StoredEvent::noun_for(&sections);

    // Opening the panel must not draw the view again.
    let props = EventViewProps { record: record.clone(), route: route.without(SHOW) };
    let tab = |name: &str| {
        let name = if name == edit::BOARDS { edit::first_view(&record.event) } else { name };
        let plain = Route::view(&record.id, name);
        standings::CARRIED.iter().fold(plain, |tab, key| tab.with(key, route.text(key)))
    };
    let close = props.route.clone();
    let onclose = Callback::from(move |()| close.replace());
    html! {
        <edit::Refusals record={record.clone()} route={route.clone()}>
            <header class="title on-screen">
                <h1>{title}</h1>
                <p>
                    {facts.join(" · ")}
                    {doubts_link(record, route)}
                    {notes_link(record, route)}
                    {link(route, SAVE, format!("Save the {whole} as…"), false)}
                    {" · "}<a href={publish::of_events(&sections).to_string()}>{"Publish"}</a>
                    <in_list::InList record={record.clone()} />
                    if sections.iter().any(|section| section.event.games_played() > 0) {
                        {link(route, SEND, "Send it for rating…".to_owned(), false)}
                    }
                </p>
            </header>
            if sections.len() > 1 { {section_links(&sections, record, VIEWS[*at].0)} }
            <nav class={classes!("tabs", (tabs.clone().count() != 9).then_some("four"))} aria-label="Views of this event">
                for (view, text) in tabs {
                    <a href={tab(view).to_string()} aria-current={(text == label).then_some("page")}>{text}</a>
                }
            </nav>
            if is_for_teams { {with_more(|more| (more.team_view)(name, props.clone()))} } else { {draw(props.clone())} }
            <edit::Said record={record.clone()} view={edit::speaker(name)} />
            if let Some(link) = links::shown(route) {
                <panel::PlayerPanel view={props} {link} {onclose} />
            } else if route.option(SHOW) == Some(NOTES) {
                <Dialog panel=true title="Notes on the file" subtitle="They are about the file as it was when you opened it." {onclose}>
                    <notes::FileNotes record={record.clone()} />
                </Dialog>
            } else if route.option(SHOW) == Some(DOUBTS) {
                <Dialog panel=true title="Games in doubt" subtitle="Each counts as it is shown here until you settle it." {onclose}>
                    <doubts::Doubts record={record.clone()} />
                </Dialog>
            } else if route.option(SHOW) == Some(SEND) {
                // The whole program does not take over while a dialog is open.
                {with_more(|more| html! { <Dialog title={format!("Send the {whole} for rating")} {onclose}>{(more.view)(SEND, props)}</Dialog> })}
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

fn notes_link(record: &StoredEvent, route: &Route) -> Option<Html> {
    let warnings = notes::to_check(record);
    let text = match (warnings, record.notes.len()) {
        (_, 0) => return None,
        (0, notes) => format!("{} on the file", grouped_count(notes, "note")),
        _ => format!("{} to check in the file", grouped_count(warnings, "thing")),
    };
    Some(link(route, NOTES, text, warnings > 0))
}

fn doubts_link(record: &StoredEvent, route: &Route) -> Option<Html> {
    let count = doubts::in_doubt(&record.event).count();
    (count > 0)
        .then(|| link(route, DOUBTS, format!("{} in doubt", grouped_count(count, "game")), true))
}

fn link(route: &Route, show: &str, text: String, is_bad: bool) -> Html {
    let class = classes!(is_bad.then_some("bad"));
    html! { <>{" · "}<a {class} href={route.with(SHOW, show).to_string()}>{text}</a></> }
}
