//! What a player works out for themselves, with no file.

mod norm;
mod rating;

use std::collections::BTreeMap;

use yew::prelude::*;

use crate::route::{Route, RoutePage};

/// The option that chooses a calculator.
const FOR: &str = "for";
const NORM: &str = "norm";

#[derive(Properties, PartialEq)]
pub struct CalculatorProps {
    pub route: Route,
}

#[component]
pub fn CalculatorPage(CalculatorProps { route }: &CalculatorProps) -> Html {
    match route.option(FOR) {
        Some(NORM) => html! { <norm::NormCalculator route={route.clone()} /> },
        _ => html! { <rating::RatingCalculator route={route.clone()} /> },
    }
}

/// The tabs between the calculators. The address keeps what was typed in both.
fn tabs(typed: &BTreeMap<String, String>) -> Html {
    let route = address(typed);
    html! {
        <nav class="tabs" aria-label="Calculators">
            for (key, name) in [("", "Rating"), (NORM, "Title norm")] {
                <a href={route.with(FOR, key).to_string()} aria-current={(route.text(FOR) == key).then_some("page")}>{name}</a>
            }
        </nav>
    }
}

fn address(typed: &BTreeMap<String, String>) -> Route {
    let plain = Route::from(RoutePage::Calculator);
    typed.iter().fold(plain, |route, (key, text)| route.with(key, text.trim()))
}

/// The fields by their keys, and what sets one. The address follows the typing, and not the other
/// way round, so that no key is lost.
#[hook]
fn use_typed(route: &Route) -> (BTreeMap<String, String>, Callback<(&'static str, String)>) {
    let typed = use_mut_ref(|| {
        BTreeMap::from_iter(route.options().map(|(key, text)| (key.to_owned(), text.to_owned())))
    });
    let (now, redraw) = (typed.borrow().clone(), use_force_update());
    let set = Callback::from(move |(key, text): (&'static str, String)| {
        typed.borrow_mut().insert(key.to_owned(), text);
        let route = address(&typed.borrow());
        route.replace();
        redraw.force_update();
    });
    (now, set)
}
