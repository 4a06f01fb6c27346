//! The box for pasted results. Its text stays in the tab until it has been kept.

use std::cell::RefCell;

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::storage::local::tab_storage;

const KEY: &str = "wallchart-pasted";

thread_local! {
    /// Session storage outlasts a reload, but may be refused or too small.
    static TEXT: RefCell<Option<String>> = const { RefCell::new(None) };
}

fn recall() -> String {
    let text = TEXT.with_borrow(Clone::clone);
    text.or_else(|| tab_storage()?.get_item(KEY).ok()?).unwrap_or_default()
}

fn remember(text: String) {
    // An entry sheet's contact details are never stored.
    let stored = if wallchart_formats::has_contact_details(&text) { "" } else { &text };
    let _ = tab_storage().map(|it| it.set_item(KEY, stored).or_else(|_| it.remove_item(KEY)));
    TEXT.set(Some(text));
}

pub fn forget() {
    remember(String::new());
}

#[derive(Properties, PartialEq)]
pub struct PasteProps {
    pub onread: Callback<String>,
}

#[component]
pub fn Paste(props: &PasteProps) -> Html {
    let area = use_node_ref();
    use_effect_with(area.clone(), |area| {
        area.cast::<HtmlTextAreaElement>().inspect(|area| area.set_value(&recall()));
    });
    let oninput =
        |event: InputEvent| remember(event.target_unchecked_into::<HtmlTextAreaElement>().value());
    html! {
        <>
            <label class="field paste">
                <span>{"Paste a crosstable, a list of games, match cards or a FIDE report, with its headings"}</span>
                <textarea ref={area} autofocus=true spellcheck="false" {oninput} />
            </label>
            <footer class="buttons">
                <button class="button primary" onclick={props.onread.reform(|_| recall())}>{"Read"}</button>
            </footer>
        </>
    }
}
