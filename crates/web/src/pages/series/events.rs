//! Which events a series has.

use wallchart_core::{
    event::Date,
    series::{EventRef, Period},
};
use wallchart_report::long_day;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::editor::Controls;
use crate::{
    components::controls::{Select, choices},
    words::grouped_count,
};

const WHICH: &str = "Which events count";
const DAYS: &str = "days";
/// So many of the latest events are offered at first.
const OFFERED: usize = 30;

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    pub controls: Controls,
}

#[component]
pub fn EventChoice(ChoiceProps { controls }: &ChoiceProps) -> Html {
    let (series, shows_all) = (&controls.series, use_state(|| false));
    let all = Vec::from_iter(controls.choices.events.iter().map(|it| it.0.clone()));
    let set_way = controls.setter(WHICH, {
        let (all, season) = (all.clone(), controls.choices.new.period);
        move |series, way: String| {
            if way == DAYS {
                (series.period, series.events) = (season, Vec::new());
            } else {
                series.name_each_of(&all);
                (series.period, series.left_out) = (None, Vec::new());
            }
            Ok(())
        }
    });
    let ways = choices(&[(DAYS, "Every event of the season"), ("", "Only those that are ticked")]);
    let day = |label: &'static str, value, set: fn(&mut Period, Option<Date>)| {
        let onchange = controls.setter(DAYS, move |series, day| {
            series.period.iter_mut().for_each(|period| set(period, day));
            Ok(())
        });
        html! { <DayInput {label} {value} {onchange} /> }
    };
    let tick = |event: &EventRef, remark: Option<String>| {
        let label = remark.iter().fold(event.title.clone(), |title, it| format!("{title} ({it})"));
        let chosen = event.clone();
        let tick =
            controls.tick(&label, series.takes(event), move |it, is_in| it.choose(&chosen, is_in));
        html! { <li key={event.id.clone()}>{tick}</li> }
    };
    let gone = series.events.iter().filter(|named| !all.iter().any(|it| it.is(named)));
    let last_taken = all.iter().rposition(|it| series.takes(it)).map_or(0, |at| at + 1);
    let count = if *shows_all { all.len() } else { all.len().min(OFFERED.max(last_taken)) };
    let taken = all.iter().filter(|it| series.takes(it)).count();
    html! {
        <>
            <Select
                label={WHICH}
                choices={ways}
                value={if series.period.is_some() { DAYS } else { "" }}
                hint={if series.period.is_some() { "Events that are added later count too. Untick any that should not." } else { "" }}
                onchange={set_way}
            />
            if let Some(period) = series.period {
                <div class="buttons">
                    {day("First day", period.from, |period, day| period.from = day)}
                    {day("Last day", period.to, |period, day| period.to = day)}
                </div>
                {controls.trouble(DAYS)}
            }
            <fieldset>
                <legend>{format!("{taken} of {}", grouped_count(all.len(), "event"))}</legend>
                <ul>
                    {for gone.map(|it| tick(it, Some("no longer here".to_owned()))).chain(all[..count].iter().map(|it| tick(it, it.day.map(long_day))))}
                </ul>
                if count < all.len() {
                    <button class="button quiet" onclick={move |_| shows_all.set(true)}>{"Show earlier events"}</button>
                }
            </fieldset>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DayProps {
    label: AttrValue,
    value: Option<Date>,
    onchange: Callback<Option<Date>>,
}

#[component]
fn DayInput(DayProps { label, value, onchange }: &DayProps) -> Html {
    let element = use_node_ref();
    // Set only when it differs, so that drawing the page again does not undo the typing.
    use_effect_with((element.clone(), *value), |(element, value)| {
        let text = value.map(|day| day.to_string()).unwrap_or_default();
        let input = element.cast::<HtmlInputElement>().filter(|input| input.value() != text);
        input.inspect(|input| input.set_value(&text));
    });
    let set = onchange.clone();
    let onchange = move |event: Event| {
        let text = event.target_unchecked_into::<HtmlInputElement>().value();
        // A year is reported at each of its digits.
        if !text.starts_with('0') {
            set.emit(text.parse().ok());
        }
    };
    html! {
        <label class="field"><span>{label}</span><input type="date" max="9999-12-31" ref={element} {onchange} /></label>
    }
}
