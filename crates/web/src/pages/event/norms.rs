//! Who meets the figures for a title norm, and what others still need.

use wallchart_core::{
    event::StartNo,
    norms::{Norm, Norms, Occasion, Options},
};
use wallchart_report::{self as report, Report};
use yew::prelude::*;

use super::{
    EventViewProps,
    standings::stage_control,
    view::{layout, use_report},
};
use crate::components::controls::{Select, TextInput, choices};

const HELD_AS: &str = "held-as";
const HOST: &str = "host";
const ROUNDS: &str = "rounds";

fn norms(EventViewProps { record, route }: &EventViewProps) -> Result<Norms<'_>, String> {
    let options = Options {
        after: route.round("after")?,
        rounds: route.round(ROUNDS)?,
        occasion: route.parsed(HELD_AS)?,
        host: route.option(HOST).map(str::to_owned),
    };
    Norms::new(&record.event, &options).map_err(|error| error.to_string())
}

/// What is behind a figure of the view.
pub fn calculation(view: &EventViewProps, no: StartNo, norm: Norm) -> Result<Report, String> {
    let player = view.record.event.index_of(no).ok_or("This event has no such player.")?;
    Ok(report::norm_calculation(&norms(view)?, player, Some(norm)))
}

#[component]
pub fn NormsView(props: &EventViewProps) -> Html {
    let built = use_report(props, |props| Ok(report::norms(&norms(props)?)));
    let (event, route) = (&props.record.event, &props.route);
    let mut occasions = choices(&[("", "An ordinary event")]);
    occasions.extend(choices(&Occasion::ALL.map(|(_, key, words)| (key, words))));
    let host = event.details().federation.clone().unwrap_or_default();
    let paired = event.rounds().filter(|_| event.rules().planned_rounds.is_none());
    let controls = html! {
        <>
            {stage_control(props)}
            <Select label="Type of event" choices={occasions} value={route.text(HELD_AS)} onchange={route.setter(HELD_AS)} />
            <TextInput label="Host federation" placeholder={host} size=5 value={route.text(HOST)} onchange={route.setter(HOST)} />
            if let Some(paired) = paired {
                <TextInput label="Total number of rounds" placeholder={paired.to_string()} size=3 numeric=true value={route.text(ROUNDS)} onchange={route.setter(ROUNDS)} />
            }
        </>
    };
    layout(props, controls, Some(&built))
}
