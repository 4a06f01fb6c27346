//! A congress on a projector: pairings and standings in large type, a screenful at a time.

mod screen;
mod slides;

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use slides::{Contents, Slide};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::notice;
use crate::{
    clock::today,
    components::controls::{Select, choices},
    hooks::{use_title, use_window_event},
    import::samples::use_event,
    route::Route,
    state::use_store,
    storage::StoredEvent,
};

/// Its name in the address, after an event's id.
pub const VIEW: &str = "projector";

const TABLES: &str = "tables";
const ONLY: &str = "only";
const SECONDS: &str = "seconds";
const COLOURS: &str = "colours";

const USUAL_SECONDS: u32 = 12;
const MOST_SECONDS: u32 = 3_600;
const CONTROLS_SHOWN_MS: u32 = 4_000;

/// For the whole congress of the event with this id.
pub fn route(event: &str) -> Route {
    Route::view(event, VIEW)
}

#[derive(Properties, PartialEq)]
pub struct ProjectorPageProps {
    pub id: AttrValue,
    pub route: Route,
}

#[component]
pub fn ProjectorPage(ProjectorPageProps { id, route }: &ProjectorPageProps) -> Html {
    match use_event(id) {
        Ok(record) => html! { <Projector {record} route={route.clone()} /> },
        Err(instead) => instead,
    }
}

#[derive(Properties, PartialEq)]
struct ProjectorProps {
    record: Rc<StoredEvent>,
    route: Route,
}

#[component]
fn Projector(ProjectorProps { record, route }: &ProjectorProps) -> Html {
    use_title(format!("Projector · {}", record.event.details().name));
    screen::use_awake();
    let sections = record.sections(&use_store().events);
    let address = notice::address_of(&sections);
    let code = use_memo(address, |address| address.as_deref().map(notice::code));
    let only = route.option(ONLY).filter(|&id| sections.iter().any(|it| it.id == id));
    let shown = sections.iter().filter(|section| only.is_none_or(|id| section.id == id));
    let shown = Vec::from_iter(shown.cloned());

    let area = use_node_ref();
    let size = screen::use_size(&area);
    let contents = Contents::named(&route.text(TABLES));
    let slides =
        use_memo((shown, contents, today().ok(), size), |(shown, contents, today, size)| {
            today.zip(*size).map(|(today, size)| slides::of(shown, *contents, today, size))
        });
    let slides = slides.as_deref().unwrap_or_default();

    let (at, is_paused) = (use_state(|| 0), use_state(|| false));
    let count = slides.len().max(1);
    let place = *at % count;
    let turn = Callback::from(move |step: usize| at.set((place + step) % count));
    let seconds = route.parsed::<u32>(SECONDS).ok().flatten();
    let seconds = seconds.filter(|it| (1..=MOST_SECONDS).contains(it)).unwrap_or(USUAL_SECONDS);
    use_effect_with((place, count, seconds, *is_paused), {
        let turn = turn.clone();
        move |&(_, _, seconds, is_paused)| {
            let timer = (!is_paused).then(|| Timeout::new(seconds * 1_000, move || turn.emit(1)));
            move || drop(timer)
        }
    });
    let (back, on) = (turn.reform(move |()| count - 1), turn.reform(|()| 1));
    let paused = *is_paused;
    let pause = Callback::from(move |()| is_paused.set(!paused));
    // These outrank whichever control was last clicked, which has gone from sight but has the focus.
    use_window_event("keydown", {
        let (back, on, pause) = (back.clone(), on.clone(), pause.clone());
        move |event| {
            let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
            match &*key.key() {
                _ if key.ctrl_key() || key.meta_key() || key.alt_key() => return,
                "ArrowLeft" | "PageUp" => back.emit(()),
                "ArrowRight" | "PageDown" => on.emit(()),
                " " => pause.emit(()),
                "f" | "F" => screen::switch_full_screen(),
                _ => return,
            }
            event.prevent_default();
        }
    });
    let is_in_use = screen::use_recent_touch(CONTROLS_SHOWN_MS);

    let slide = slides.get(place);
    let colours = route.option(COLOURS).filter(|it| ["light", "dark"].contains(it));
    let button = |label: &'static str, act: &Callback<()>| {
        html! { <button class="button" data-repeats="" onclick={act.reform(drop)}>{label}</button> }
    };
    html! {
        <div class={classes!("projector", colours.map(str::to_owned), is_in_use.then_some("in-use"))}>
            <header>
                <h1>if let Some(slide) = slide { <span>{&slide.section}</span>{format!("\u{a0}· {}", slide.subject)} }</h1>
                <p>
                    {slide.map(|slide| slide.part.clone())}
                    if paused { <b role="status">{"Paused"}</b> }
                </p>
            </header>
            <div class="tables" ref={area}>{slide.map(|slide| html! { <SlideView slide={slide.clone()} /> })}</div>
            <aside>{(*code).clone()}</aside>
            <nav aria-label="Projector">
                <div class="buttons">
                    {button("Previous", &back)}
                    {button(if paused { "Continue" } else { "Pause" }, &pause)}
                    {button("Next", &on)}
                    if screen::can_fill() { {button("Full screen", &Callback::from(|()| screen::switch_full_screen()))} }
                </div>
                {options(route, &sections, seconds)}
                <div class="buttons">
                    <a class="button" href={notice::route(&record.id).to_string()}>{"QR code…"}</a>
                    <a class="button" href={Route::event(&record.id).to_string()}>{"Back to the event"}</a>
                </div>
            </nav>
        </div>
    }
}

fn options(route: &Route, sections: &[Rc<StoredEvent>], seconds: u32) -> Html {
    let mut names = choices(&[("", "Every section")]);
    names.extend(sections.iter().map(|it| (it.id.clone(), it.section_name())));
    let times = Vec::from_iter(
        [5, 8, USUAL_SECONDS, 20, 30, 60].map(|it| (it.to_string(), it.to_string())),
    );
    let colours = choices(&[("", "Same as this computer"), ("light", "Light"), ("dark", "Dark")]);
    html! {
        <>
            <Select label="Show" choices={Contents::choices()} value={route.text(TABLES)} onchange={route.setter(TABLES)} />
            if sections.len() > 1 { <Select label="Section" choices={names} value={route.text(ONLY)} onchange={route.setter(ONLY)} /> }
            <Select label="Seconds per page" choices={times} value={seconds.to_string()} onchange={route.setter(SECONDS)} />
            <Select label="Colours" choices={colours} value={route.text(COLOURS)} onchange={route.setter(COLOURS)} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct SlideProps {
    slide: Slide,
}

#[component]
fn SlideView(SlideProps { slide }: &SlideProps) -> Html {
    let element = use_node_ref();
    use_effect_with((element.clone(), slide.clone()), |(element, slide)| {
        element.cast::<Element>().inspect(|element| screen::fit(element, slide.type_size));
    });
    // The HTML renderer escapes all of a table's text.
    html! {
        <div ref={element}>
            for table in &slide.tables { {Html::from_html_unchecked(table.clone().into())} }
            if slide.tables.is_empty() { <p>{"Nobody has entered yet."}</p> }
        </div>
    }
}
