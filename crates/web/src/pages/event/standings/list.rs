//! Putting a list of tie-breaks together.

use gloo::utils::document;
use wallchart_core::tiebreak::{Definition, NamedOrder, Tiebreak, TiebreakOrder};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::components::controls::{Select, TextInput, choices, cross};

/// `typed` is the list as it is written, unless it is the usual one. An empty text asks for that.
pub fn list_editor(list: &TiebreakOrder, typed: Option<&str>, onchange: &Callback<String>) -> Html {
    let mut named = choices(&[("", "The usual ones for this event")]);
    named.extend(
        NamedOrder::all().iter().map(|named| (named.key().to_owned(), named.name().to_owned())),
    );
    let chosen = match (typed, list.named()) {
        (None, _) => String::new(),
        (Some(_), Some(named)) => named.key().to_owned(),
        (Some(_), None) => {
            named.push((list.to_string(), "Your own".to_owned()));
            list.to_string()
        }
    };
    let mut more = choices(&[("", "Choose one…")]);
    let definitions = Definition::all().iter();
    more.extend(definitions.map(|definition| {
        (definition.code().to_owned(), format!("{} ({})", definition.name(), definition.code()))
    }));
    let add = edit(list, onchange, |list, code: String| list.extend(code.parse()));
    html! {
        <div class="list-editor">
            <div>
                <Select label="Set of tie-breaks" choices={named} value={chosen} {onchange} />
                <Select label="Add a tie-break" choices={more} value="" onchange={add} />
                <TextInput
                    label="Or type the codes"
                    value={typed.map_or_else(|| list.to_string(), str::to_owned)}
                    {onchange}
                />
            </div>
            <ol>{for (0..list.0.len()).map(|at| item(list, at, onchange))}</ol>
        </div>
    }
}

fn edit<T: 'static>(
    list: &TiebreakOrder,
    onchange: &Callback<String>,
    change: impl Fn(&mut Vec<Tiebreak>, T) + 'static,
) -> Callback<T> {
    let list = list.clone();
    onchange.reform(move |input| {
        let mut list = list.clone();
        change(&mut list.0, input);
        list.to_string()
    })
}

fn item(list: &TiebreakOrder, at: usize, onchange: &Callback<String>) -> Html {
    let (tiebreak, name) = (&list.0[at], list.0[at].name());
    let mut forms = tiebreak.definition().forms();
    forms.retain(|form| form.name() != name || form == tiebreak);
    if !forms.contains(tiebreak) {
        forms.push(tiebreak.clone());
    }
    let forms: Vec<_> = forms.iter().map(|form| (form.to_string(), form.name())).collect();
    let replace =
        edit(list, onchange, move |list, code: String| drop(list.splice(at..=at, code.parse())));
    let remove = edit(list, onchange, move |list, ()| drop(list.remove(at)));

    let mover = |way: &'static str, arrow: &'static str, to: Option<usize>| {
        let id = move |at: usize| format!("tiebreak-{at}-{way}");
        // The focus goes along, so that one key moves it several places.
        let onclick = to.map(|to| {
            edit(list, onchange, move |list, _: MouseEvent| {
                list.swap(at, to);
                let _ = document()
                    .get_element_by_id(&id(to))
                    .map(|next| next.unchecked_into::<HtmlElement>().focus());
            })
        });
        html! {
            <button
                id={id(at)}
                class="button quiet"
                aria-label={format!("Move {name} {way}")}
                aria-disabled={to.is_none().to_string()}
                {onclick}
            >
                {arrow}
            </button>
        }
    };
    html! {
        <li title={tiebreak.summary()}>
            if forms.len() > 1 {
                <Select label={format!("Tie-break {}", at + 1)} choices={forms} value={tiebreak.to_string()} onchange={replace} />
            } else {
                <span>{&name}</span>
            }
            {mover("up", "↑", at.checked_sub(1))}
            {mover("down", "↓", Some(at + 1).filter(|&below| below < list.0.len()))}
            {cross(&format!("Remove {name}"), remove)}
        </li>
    }
}
