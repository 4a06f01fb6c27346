use std::rc::Rc;

use wallchart_core::running::Change;
use yew::prelude::*;

use super::{EventViewProps, teams, terms::TermsForm, toolbar, use_editor};

#[component]
pub fn SettingsView(props: &EventViewProps) -> Html {
    let editor = use_editor(&props.record);
    let event = Rc::clone(&use_memo(props.record.clone(), |record| record.event.clone()));
    let toolbar = toolbar(&editor, &props.route);
    if let Some(form) = teams::settings::settings(&editor) {
        return html! { <>{toolbar}{form}</> };
    }
    let onsubmit = move |(terms, _)| editor.make(Change::Terms(terms));
    html! {
        <>
            {toolbar}
            <div class="terms"><TermsForm {event} submit="Save the settings" {onsubmit} /></div>
            <p class="footnote">{"To put together a list of tie-breaks of your own, use “Change the ranking” under Standings."}</p>
        </>
    }
}
