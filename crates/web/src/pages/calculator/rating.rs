//! My rating, my opponents, my results.

use std::rc::Rc;

use yew::prelude::*;

use super::{CalculatorProps, tabs, use_typed};
use crate::{
    components::{
        controls::{Select, TextInput},
        exports::Exports,
        report::{ReportView, paper_title},
        settings::{self, SettingControl},
    },
    hooks::{use_latest_task, use_task, use_title},
    route::{Route, RoutePage},
    workers::book,
};

#[component]
pub fn RatingCalculator(CalculatorProps { route }: &CalculatorProps) -> Html {
    use_title("Rating calculator".to_owned());
    let (now, set) = use_typed(route);
    let (built, _) =
        use_latest_task(now.clone(), async |typed| book::calculate(typed).await.map(Rc::new));
    let presets = use_task((), |()| book::presets());

    let text = |key: &str| now.get(key).cloned().unwrap_or_default();
    let setter = |key: &'static str| set.reform(move |text| (key, text));
    let input = |key: &'static str, label: &'static str, placeholder: &'static str, size: u8| {
        html! { <TextInput {label} {placeholder} {size} live=true numeric={size < 9} value={text(key)} onchange={setter(key)} /> }
    };
    let titles = presets
        .iter()
        .flat_map(|all| all.iter().flatten())
        .map(|(title, rules)| (rules.system.clone(), title.clone()));
    let systems: Vec<_> =
        [(String::new(), "All, side by side".to_owned())].into_iter().chain(titles).collect();
    let system = text("system");
    let name = settings::name(&system);
    html! {
        <>
            <header class="title on-screen">
                <h1>{"Rating calculator"}</h1>
                <p>{"For an unofficial estimate, type your opponents’ ratings with spaces between. Three-digit grades work too."}</p>
            </header>
            {tabs(&now)}
            <div class="calculator">
                <div class="form on-screen">
                    {input("rating", "My rating", "none", 8)}
                    if system.starts_with("fide:speed=") || !text("standard").is_empty() {
                        {input("standard", "My standard rating, if I have none at this speed", "none", 8)}
                    }
                    {input("beat", "I beat", "such as 1650 1810", 30)}
                    {input("drew", "I drew with", "", 30)}
                    {input("lost-to", "I lost to", "", 30)}
                    <Select label="Rating system" choices={systems} value={name.to_owned()} onchange={setter("system")} />
                    <details open={["games", "born", "k", "date"].iter().any(|key| !text(key).is_empty()) || system != name}>
                        <summary>{"Juniors, newcomers and settings"}</summary>
                        <div class="row">
                            {input("games", "My rated games so far", "many", 8)}
                            {input("born", "My year of birth", "an adult", 10)}
                            {input("k", "My K factor", "as usual", 8)}
                            {input("date", "Use the rules in force on", "today", 10)}
                            {settings::fields(&system, &SettingControl::of_scheme(name), &setter("system"))}
                        </div>
                    </details>
                </div>
                <div aria-live="polite">
                    {match built.as_deref() {
                        Some(Ok(report)) if !report.blocks.is_empty() => html! {
                            <>
                                {paper_title(report)}
                                <ReportView report={report.clone()} route={Route::from(RoutePage::Calculator)} />
                                <div class="toolbar"><Exports report={report.clone()} name="rating calculator" /></div>
                            </>
                        },
                        Some(Err(cause)) => html! { <p class="note">{cause}</p> },
                        _ => html! { <p class="note">{"Your new rating and your performance appear here as you type."}</p> },
                    }}
                </div>
            </div>
        </>
    }
}
