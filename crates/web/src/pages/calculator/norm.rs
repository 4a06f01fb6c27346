//! My opponents' titles, ratings and federations, and whether they make a norm.

use std::rc::Rc;

use wallchart_core::norms::{Attempt, Norm};
use wallchart_report::{Report, norm_estimate};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{CalculatorProps, address, tabs, use_typed};
use crate::{
    components::{
        controls::{Select, TextInput},
        exports::Exports,
        report::{ReportView, paper_title},
    },
    hooks::use_title,
    route::{Route, RoutePage},
};

const TITLE: &str = "title";
const FEDERATION: &str = "federation";
const ROUNDS: &str = "rounds";
const OPPONENTS: &str = "opponents";

const EXAMPLE: &str =
    "1900 ENG 1\nFM 2300 ENG 1\nGM 2520 GER ½\nunrated FRA 1\npairing bye\nGM 2580 ESP";

/// `None` until there is a game.
fn build(route: &Route) -> Result<Option<Report>, String> {
    let Some(games) = route.option(OPPONENTS) else { return Ok(None) };
    let attempt = Attempt::typed(&route.text(FEDERATION), games, route.round(ROUNDS)?);
    let norm = route.parsed(TITLE)?.unwrap_or(Norm::Im);
    Ok(Some(norm_estimate(&attempt.map_err(|error| error.to_string())?, norm)))
}

#[component]
pub fn NormCalculator(CalculatorProps { route }: &CalculatorProps) -> Html {
    use_title("Norm calculator".to_owned());
    let (now, set) = use_typed(route);
    let built = use_memo(address(&now), |route| build(route).map(|report| report.map(Rc::new)));
    let text = |key: &str| now.get(key).cloned().unwrap_or_default();
    let setter = |key: &'static str| set.reform(move |text| (key, text));
    let oninput = setter(OPPONENTS)
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let titles = Vec::from(Norm::ALL.map(|norm| (norm.to_string(), norm.to_string())));
    let title = Some(text(TITLE)).filter(|it| !it.is_empty()).unwrap_or(Norm::Im.to_string());
    html! {
        <>
            <header class="title on-screen">
                <h1>{"Norm calculator"}</h1>
                <p>{"See whether your results are enough for a title norm, or what you still need."}</p>
            </header>
            {tabs(&now)}
            <div class="calculator">
                <div class="form on-screen">
                    <div class="row">
                        <Select label="Norm" choices={titles} value={title} onchange={setter(TITLE)} />
                        <TextInput label="My federation" size=5 live=true value={text(FEDERATION)} onchange={setter(FEDERATION)} />
                        <TextInput label="Rounds" placeholder="9" size=3 live=true numeric=true value={text(ROUNDS)} onchange={setter(ROUNDS)} />
                    </div>
                    <label class="field">
                        <span>{"My games, one round on each line"}</span>
                        <textarea rows="11" defaultvalue={text(OPPONENTS)} placeholder={EXAMPLE} spellcheck="false" autocapitalize="characters" {oninput} />
                        <small>{"Give the opponent’s title, FIDE rating and federation, and your result: 1, ½ (or =), 0, or + for a win by forfeit. Leave the result out if the game is still to be played."}</small>
                    </label>
                </div>
                <div aria-live="polite">
                    {match &*built {
                        Ok(Some(report)) => html! {
                            <>
                                {paper_title(report)}
                                <ReportView report={report.clone()} route={Route::from(RoutePage::Calculator)} />
                                <div class="toolbar"><Exports report={report.clone()} name="norm calculator" /></div>
                            </>
                        },
                        Ok(None) => html! { <p class="note">{"The calculation appears here as you type."}</p> },
                        Err(causes) => html! { for cause in causes.lines() { <p class="note">{cause}</p> } },
                    }}
                </div>
            </div>
        </>
    }
}
