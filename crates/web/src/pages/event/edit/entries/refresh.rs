//! Bringing a congress's ratings up to date from the stored lists, or seeding it by another rating.

use std::rc::Rc;

use wallchart_core::{event::Event, running::entries::refresh};
use wallchart_report::rating_changes;
use yew::prelude::*;

use super::{
    super::{entering::DialogProps, use_editor},
    Sections,
    matching::use_matches,
};
use crate::{
    components::{report::ReportView, states},
    route::Route,
};

#[component]
pub fn Refresh(DialogProps { editor, onclose }: &DialogProps) -> Html {
    let editor = use_editor(&editor.record);
    let sections = Sections::of(&editor);
    let events = sections.events();
    let players = use_memo(events.clone(), |events| {
        Vec::from_iter(events.iter().flat_map(Event::players).cloned())
    });
    let (matches, lists) =
        use_matches(players.clone(), editor.event().rules().seeded_by.clone(), true);
    let Some(matches) = matches.filter(|matches| matches.has_lists) else {
        return html! { <div class="entering">{lists}</div> };
    };
    // A section that is seeded by another rating keeps that, unless the user has chosen afresh.
    let is_chosen = matches.kinds != editor.event().rules().seeded_by;
    let outcome = match refresh(&events, &matches.lookups, &matches.kinds, is_chosen) {
        Err(error) => states::trouble(&error.to_string()),
        Ok(refreshed) => {
            let (report, is_same) =
                (Rc::new(rating_changes(&refreshed)), refreshed.sections == events);
            let has_begun = events.iter().any(|event| !event.games().is_empty());
            let cancel = onclose.reform(drop);
            let onclick = onclose.reform(move |_| {
                sections.keep(
                    &editor,
                    refreshed.summary.clone(),
                    refreshed.sections.clone(),
                    Vec::new(),
                );
            });
            html! {
                <>
                    <section aria-label="What changes">
                        <h2>{"What changes"}</h2>
                        <ReportView {report} route={Route::current()} />
                        if has_begun { <p class="aside">{"A section that has been paired keeps its starting numbers."}</p> }
                    </section>
                    <footer class="buttons stuck">
                        <button class="button" onclick={cancel}>{"Cancel"}</button>
                        <button class="button primary" disabled={is_same} {onclick}>{"Use these ratings"}</button>
                    </footer>
                </>
            }
        }
    };
    html! { <div class="entering">{lists}{matches.draw(&players, &Vec::from_iter(0..players.len()))}{outcome}</div> }
}
