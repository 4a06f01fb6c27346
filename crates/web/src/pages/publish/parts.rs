//! Which parts the site has.

use std::{collections::BTreeSet, rc::Rc};

use wallchart_core::book::SitePart;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::look::SettingsChange;

pub fn ticks(without: &BTreeSet<SitePart>, onchange: &Callback<SettingsChange>) -> Html {
    let tick = |(part, _, words): (SitePart, &str, &'static str)| {
        let onchange = onchange.reform(move |event: Event| -> SettingsChange {
            let is_wanted = event.target_unchecked_into::<HtmlInputElement>().checked();
            Rc::new(move |settings| {
                settings.without.remove(&part);
                settings.without.extend((!is_wanted).then_some(part));
            })
        });
        html! { <label class="check"><input type="checkbox" checked={!without.contains(&part)} {onchange} />{words}</label> }
    };
    let left_out = Some(without.len()).filter(|&count| count > 0);
    html! {
        <details>
            <summary>{"What the site shows"}{left_out.map(|count| format!(" ({count} left out)"))}</summary>
            <div class="ticks">{for SitePart::ALL.map(tick)}</div>
            <p class="footnote">{"Standings and results are always shown. Fairness is shown only once an event is over."}</p>
        </details>
    }
}
