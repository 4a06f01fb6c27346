//! On a phone the table comes first, so what would stand above it is folded away.

use yew::prelude::*;

use crate::route::Route;

#[derive(Properties, PartialEq)]
pub struct PhoneFoldProps {
    pub label: &'static str,
    #[prop_or_default]
    pub open: bool,
}

/// A button that only a phone shows. It hides and shows whatever follows it within its parent.
#[component]
pub fn PhoneFold(&PhoneFoldProps { label, open }: &PhoneFoldProps) -> Html {
    let is_open = use_state(|| open);
    let onclick = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <button class="button quiet phone-fold" aria-expanded={is_open.to_string()} {onclick}>{label}</button>
    }
}

#[derive(Properties, PartialEq)]
pub struct OptionsFoldProps {
    pub route: Route,
}

/// For a table's controls. They begin open if the address has made a choice, which must be seen.
#[component]
pub fn OptionsFold(OptionsFoldProps { route }: &OptionsFoldProps) -> Html {
    html! { <PhoneFold label="Options, print and download" open={route.options().next().is_some()} /> }
}
