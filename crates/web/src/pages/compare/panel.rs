//! The column of settings beside the outcome.

use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct PanelProps {
    pub children: Html,
}

/// A phone has no room for both, so there the settings fold away once there is something to read.
#[component]
pub fn SettingsPanel(PanelProps { children }: &PanelProps) -> Html {
    let unfolded = use_state(|| false);
    let fold = {
        let unfolded = unfolded.clone();
        move |_| unfolded.set(!*unfolded)
    };
    html! {
        <section class={classes!("settings", "on-screen", unfolded.then_some("unfolded"))} aria-label="Settings">
            <button class="button fold" aria-expanded={unfolded.to_string()} onclick={fold}>
                {if *unfolded { "Hide the settings" } else { "Change the settings" }}
            </button>
            {children.clone()}
        </section>
    }
}
