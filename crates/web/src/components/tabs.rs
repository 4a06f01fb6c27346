//! The views of an event or a rating list, in one line.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TabsProps {
    pub label: &'static str,
    pub children: Html,
}

/// Where the line is too long for the screen, it scrolls to keep the current tab in view.
#[component]
pub fn Tabs(TabsProps { label, children }: &TabsProps) -> Html {
    let line = use_node_ref();
    let shown = use_mut_ref(|| None);
    use_effect({
        let line = line.clone();
        move || {
            let Some(line) = line.cast::<Element>() else { return };
            let current = line.query_selector("[aria-current]").ok().flatten();
            let name = current.as_ref().and_then(|tab| tab.text_content());
            if shown.replace(name.clone()) != name
                && let Some(tab) = current.map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>)
            {
                line.set_scroll_left(
                    tab.offset_left() + (tab.offset_width() - line.client_width()) / 2,
                );
            }
        }
    });
    html! { <nav class="tabs" ref={line} aria-label={*label}>{children.clone()}</nav> }
}
