//! The systems to compare, each with its settings.

use wallchart_core::pairing::System;
use yew::prelude::*;

use super::{setter, setting};
use crate::{
    components::{
        controls::{Select, cross},
        settings::{self, SettingControl},
    },
    route::Route,
};

const SYSTEMS: &str = "systems";

pub fn editor(route: &Route) -> Html {
    let plans: Vec<String> = setting(route, SYSTEMS).split(',').map(str::to_owned).collect();
    // Puts a plan at this index, or with empty text removes the one there.
    let change = |at: usize| {
        let plans = plans.clone();
        setter(route, SYSTEMS).reform(move |plan: String| {
            let mut plans = plans.clone();
            plans.splice(at..plans.len().min(at + 1), (!plan.is_empty()).then_some(plan));
            plans.join(",")
        })
    };
    let row = |(at, plan): (usize, &String)| {
        let label = if at == 0 { "Baseline".to_owned() } else { format!("System {}", at + 1) };
        let (name, onchange) = (settings::name(plan), change(at));
        let summary = match plan.split(':').skip(1).count() {
            0 => "Settings".to_owned(),
            count => format!("Settings ({count} changed)"),
        };
        html! {
            <div class="system" role="group" aria-label={label.clone()}>
                <i style={format!("background: var(--series-{})", at + 1)} />
                <Select label={label.clone()} choices={settings::systems()} value={name.to_owned()} onchange={&onchange} />
                if plans.len() > 1 {
                    {cross(&format!("Remove {label}"), onchange.reform(|()| String::new()))}
                }
                <details>
                    <summary>{summary}</summary>
                    <div class="stack">{settings::fields(plan, &offered(plan), &onchange)}</div>
                </details>
            </div>
        }
    };
    let mut names = System::catalogue().iter().map(|listing| listing.name);
    let unused =
        names.find(|&name| !plans.iter().any(|plan| name.starts_with(settings::name(plan))));
    let add = change(plans.len()).reform(move |_| unused.unwrap_or("dutch").to_owned());
    html! {
        <>
            {for plans.iter().enumerate().map(row)}
            <button class="button" onclick={add}>{"Add a system"}</button>
        </>
    }
}

fn offered(plan: &str) -> Vec<SettingControl> {
    let mut offered = SettingControl::of_system(plan);
    offered.push(SettingControl::number("rounds", "Rounds for this system", "as the others"));
    offered.push(SettingControl::number("sections", "Sections for this system", "as the others"));
    offered
}

#[cfg(test)]
mod tests {
    use wallchart_core::fairness::Plan;

    use super::*;
    use crate::components::settings::tests::assert_known;

    #[test]
    fn the_core_knows_every_setting_offered() {
        System::catalogue().iter().for_each(|it| assert_known::<Plan>(it.name, &offered(it.name)));
    }
}
