//! Form controls, each with its label. `controls.css` styles them.

use wallchart_core::event::Date;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::route::Route;

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub label: AttrValue,
    /// Each value, with what people read for it.
    pub choices: Vec<(String, String)>,
    pub value: AttrValue,
    pub onchange: Callback<String>,
    /// A line of help under it.
    #[prop_or_default]
    pub hint: AttrValue,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let SelectProps { label, choices, value, onchange, hint } = props;
    let element = use_node_ref();
    // Once a choice has been made, the `selected` attribute no longer moves it.
    use_effect({
        let (element, value) = (element.clone(), value.clone());
        move || element.cast::<HtmlSelectElement>().iter().for_each(|list| list.set_value(&value))
    });
    let onchange =
        onchange.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    // An address may hold a value that the list does not offer.
    let listed = choices.iter().any(|(choice, _)| choice == value.as_str());
    html! {
        <label class="field">
            <span>{label}</span>
            <select ref={element} aria-label={label} aria-description={(!hint.is_empty()).then_some(hint.clone())} {onchange}>
                for (value, text) in choices { <option value={value.clone()}>{text}</option> }
                if !listed { <option {value}>{value}</option> }
            </select>
            if !hint.is_empty() { <small>{hint}</small> }
        </label>
    }
}

/// The choices of a [`Select`], from a fixed list.
pub fn choices(list: &[(&str, &str)]) -> Vec<(String, String)> {
    list.iter().map(|&(value, text)| (value.to_owned(), text.to_owned())).collect()
}

#[derive(Properties, PartialEq)]
pub struct TextInputProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// Called on Enter, and on leaving the field.
    pub onchange: Callback<String>,
    /// What an empty field stands for.
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// Its width, in characters.
    #[prop_or(8)]
    pub size: u8,
    /// `onchange` is called at every key instead, with the text as it stands.
    #[prop_or_default]
    pub live: bool,
    /// It only narrows a list, so nothing is lost with it.
    #[prop_or_default]
    pub is_search: bool,
    /// Brings up a phone's keys for figures.
    #[prop_or_default]
    pub numeric: bool,
    /// A line of help under it.
    #[prop_or_default]
    pub hint: AttrValue,
}

#[component]
pub fn TextInput(props: &TextInputProps) -> Html {
    let element = use_node_ref();
    // Set only when it changes, so that drawing the page again does not undo the typing.
    use_effect_with((element.clone(), props.value.clone()), |(element, value)| {
        element.cast::<HtmlInputElement>().inspect(|input| input.set_value(value));
    });
    let text = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value();
    let onchange =
        (!props.live).then(|| props.onchange.reform(move |event| text(&event).trim().to_owned()));
    let oninput = props.live.then(|| props.onchange.reform(move |event: InputEvent| text(&event)));
    html! {
        <label class="field">
            <span>{&props.label}</span>
            <input
                ref={element}
                type={if props.is_search { "search" } else { "text" }}
                inputmode={props.numeric.then_some("decimal")}
                size={props.size.to_string()}
                placeholder={&props.placeholder}
                autocomplete="off"
                spellcheck="false"
                aria-label={&props.label}
                aria-description={(!props.hint.is_empty()).then_some(props.hint.clone())}
                {onchange}
                {oninput}
            />
            if !props.hint.is_empty() { <small>{&props.hint}</small> }
        </label>
    }
}

/// A row of a few choices for one option of the address, each a link.
pub fn switch(label: &str, route: &Route, key: &str, choices: &[(&str, &str)]) -> Html {
    let chosen = route.text(key);
    html! {
        <nav class="field" aria-label={label.to_owned()}>
            <span aria-hidden="true">{label}</span>
            <div class="segments">
                for &(value, text) in choices {
                    <a
                        class="button"
                        href={route.with(key, value).to_string()}
                        aria-current={(value == chosen).then_some("true")}
                    >
                        {text}
                    </a>
                }
            </div>
        </nav>
    }
}

/// A button that closes or removes something.
pub fn cross(label: &str, onclick: Callback<()>) -> Html {
    html! {
        <button type="button" class="button quiet cross" aria-label={label.to_owned()} onclick={onclick.reform(drop)}>
            {"×"}
        </button>
    }
}

pub fn focus(element: Option<Element>) {
    let _ = element.map(|element| element.unchecked_into::<HtmlElement>().focus());
}

/// The months as choices, each by its number.
pub fn month_choices() -> Vec<(String, String)> {
    (1..=12).zip(Date::MONTHS).map(|(number, name)| (number.to_string(), name.to_owned())).collect()
}
