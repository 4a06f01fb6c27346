//! The few questions that advice needs. Each control changes the address, and nothing else.

use std::rc::Rc;

use wallchart_core::fairness::{Adviser, Aim, Legal};
use yew::prelude::*;

use super::{ALSO, also};
use crate::{
    components::{
        controls::{Select, TextInput, choices},
        settings,
    },
    pages::compare::{field::FieldChooser, panel::SettingsPanel},
    route::Route,
    state::use_store,
    storage::StoredEvent,
    words::capitalised,
};

#[derive(Properties, PartialEq)]
pub struct AdviceFormProps {
    pub route: Route,
    /// The event that gives the field, if one does.
    pub record: Option<Rc<StoredEvent>>,
    /// `None` while the answers make no search.
    pub adviser: Option<Rc<Adviser>>,
}

#[component]
pub fn AdviceForm(AdviceFormProps { route, record, adviser }: &AdviceFormProps) -> Html {
    let store = use_store();
    let now = adviser.as_deref().map(|it| (it.entry(), &it.entry().settings().plans[0]));
    let rounds = now.map(|(entry, plan)| entry.rounds_of(plan).to_string()).unwrap_or_default();
    let sections =
        now.map(|(entry, plan)| entry.sections(plan).len().to_string()).unwrap_or_default();
    let text = |key, label: &'static str, usual: String, numeric| {
        html! { <TextInput {label} placeholder={usual} {numeric} value={route.text(key)} onchange={route.setter(key)} /> }
    };
    let select = |key, label: &'static str, choices: Vec<(String, String)>, hint: &'static str| {
        let value = route.option(key).map_or_else(|| choices[0].0.clone(), str::to_owned);
        html! { <Select {label} {choices} {value} {hint} onchange={route.setter(key)} /> }
    };
    let aims = Aim::ALL.map(|aim| (aim.to_string(), capitalised(aim.name())));
    let federation =
        |legal: Legal| legal.federation().map_or("Nobody: try any system".into(), capitalised);
    let federations = Legal::ALL.map(|legal| (legal.to_string(), federation(legal)));
    let mut systems =
        choices(&[("", if record.is_some() { "Same as the event" } else { "The usual one" })]);
    systems.extend(settings::systems());
    let has_unrated = record.iter().flat_map(|it| it.event.players()).any(|it| it.rating.is_none());
    html! {
        <SettingsPanel>
            <fieldset>
                <legend class="kicker">{"The event"}</legend>
                <FieldChooser route={route.clone()} />
                {record.as_ref().and_then(|record| other_years(route, record, &store.events))}
            </fieldset>
            <fieldset>
                <legend class="kicker">{"What you want"}</legend>
                {select("aim", "What matters most", aims.into(), "")}
                {select("legal", "Who rates the event", federations.into(), "If a federation rates it, only the pairing systems that it allows are tried.")}
                {text("rounds", "Most rounds you have time for", rounds, true)}
                {text("sections", "Most sections you have room for", sections, true)}
                {text("fund", "Prize fund, to get a prize list", "such as £600".into(), false)}
            </fieldset>
            <fieldset>
                <legend class="kicker">{"How it is run now"}</legend>
                {select("system", "Pairing system", systems, "")}
                if has_unrated { {text("unrated", "Rating for unrated players", "the lowest rating".into(), true)} }
            </fieldset>
        </SettingsPanel>
    }
}

/// A tick for each other kept event of individuals.
fn other_years(route: &Route, record: &StoredEvent, kept: &[Rc<StoredEvent>]) -> Option<Html> {
    let others = kept.iter().filter(|it| it.id != record.id && it.event.team_play().is_none());
    let is_chosen = |it: &StoredEvent| also(route).any(|id| id == it.id);
    let tick = |other: &Rc<StoredEvent>| {
        let toggled = others.clone().filter(|it| is_chosen(it) != (it.id == other.id));
        let ids = Vec::from_iter(toggled.map(|it| it.id.as_str())).join(",");
        let onchange = route.setter(ALSO).reform(move |_: Event| ids.clone());
        let year = other.event.start().map(|day| day.year().to_string());
        let year =
            year.filter(|year| !other.title().contains(year)).map(|year| format!(", {year}"));
        html! {
            <label key={other.id.clone()} class="check">
                <input type="checkbox" checked={is_chosen(other)} {onchange} />
                {other.title()}{year}
            </label>
        }
    };
    others.clone().next()?;
    let chosen = Some(also(route).count()).filter(|&count| count > 0);
    Some(html! {
        <details>
            <summary>{"Add other years or sections"}{chosen.map(|count| format!(" ({count})"))}</summary>
            <div class="stack">{for others.clone().map(tick)}</div>
        </details>
    })
}
