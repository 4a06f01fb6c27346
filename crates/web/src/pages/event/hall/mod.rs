//! What an arbiter puts up in the hall, for every section at once.

mod overview;
mod sheets;
mod slips;

use wallchart_core::event::Round;
use yew::prelude::*;

use self::sheets::Sheet;
use super::{EventViewProps, rounds::ROUND};
use crate::{
    clock::today,
    components::{
        controls::{Select, choices, switch},
        exports::print,
        states,
    },
    pages::{notice, projector, publish::SiteButtons},
    route::Route,
    state::use_store,
    words::listed,
};

pub const VIEW: &str = "hall";

const SHEET: &str = "sheet";
const ONLY: &str = "only";
/// The address asks for the browser's print dialog, once.
const PRINT: &str = "print";

/// Links that print a round in one click. Without a round, each section prints the one it has reached.
pub fn print_links(id: &str, round: Option<Round>) -> Html {
    let hall =
        Route::view(id, VIEW).with(ROUND, round.map(|it| it.to_string()).unwrap_or_default());
    let links = [
        (Sheet::ByBoard, "Print by board"),
        (Sheet::ByName, "Print by name"),
        (Sheet::Slips, "Print result slips"),
    ];
    html! {
        for (sheet, label) in links {
            <a class="button" href={hall.with(SHEET, sheet.key()).with(PRINT, "now").to_string()}>{label}</a>
        }
    }
}

#[component]
pub fn HallView(EventViewProps { record, route }: &EventViewProps) -> Html {
    let (store, prints) = (use_store(), route.option(PRINT).is_some());
    let (all, route) = (record.sections(&store.events), route.without(PRINT));
    let sheet = Sheet::named(&route.text(SHEET));
    let round = route.round(ROUND).ok().flatten().filter(|_| sheet.is_of_a_round());
    let is_chosen = |id: &str| route.option(ONLY).is_none() || id == record.id;
    let chosen = Vec::from_iter(all.iter().filter(|section| is_chosen(&section.id)).cloned());
    let drawn = use_memo((chosen, sheet, round), |(chosen, sheet, round)| {
        let (mut pages, mut left_out) = (Vec::new(), Vec::new());
        for section in chosen {
            match today().ok().and_then(|today| sheet.of(&section.event, *round, today)) {
                Some(page) => pages.push(page),
                None => left_out.push(section.section_name()),
            }
        }
        (pages, left_out)
    });
    let (pages, left_out) = &*drawn;
    use_effect_with((prints, !pages.is_empty()), |&(prints, has_pages)| {
        if prints {
            Route::current().without(PRINT).replace();
            has_pages.then(print);
        }
    });

    let last = all.iter().filter_map(|section| section.event.rounds_paired()).max();
    let mut rounds = choices(&[("", "The current one")]);
    rounds
        .extend(Round::up_to(last.unwrap_or(0)).map(|it| (it.to_string(), format!("Round {it}"))));
    let which = round.map_or("The next round".to_owned(), |round| format!("Round {round}"));
    html! {
        <>
            <overview::Overview sections={all.clone()} />
            <div class="buttons displays on-screen">
                <a class="button" href={projector::route(&record.id).to_string()} target="_blank">{"Open the projector view"}</a>
                <a class="button" href={notice::route(&record.id).to_string()}>{"QR code for the site"}</a>
                <SiteButtons record={record.clone()} />
            </div>
            <div class="toolbar">
                {switch("What to print", &route, SHEET, &Sheet::ALL.map(|sheet| (sheet.key(), sheet.label())))}
                if sheet.is_of_a_round() && last > Some(0) {
                    <Select label="Round" choices={rounds} value={route.text(ROUND)} onchange={route.setter(ROUND)} />
                }
                if all.len() > 1 {
                    {switch("Sections", &route, ONLY, &[("", "All"), ("this", &record.section_name())])}
                }
                if !pages.is_empty() { <button class="button primary" onclick={|_| print()}>{"Print"}</button> }
            </div>
            if pages.is_empty() {
                {states::empty("Nothing to print yet", &format!("{which} is not paired."), Html::default())}
            } else if !left_out.is_empty() {
                <p class="note on-screen" role="status">
                    {format!("{which} is not paired in {}, so that is left out.", listed(left_out.clone()))}
                </p>
            }
            {for pages.iter().cloned()}
        </>
    }
}
