//! The button that brings a remembered folder up to date.

use std::rc::Rc;

use yew::prelude::*;

use super::supply::{Supply, status, use_giving};
use crate::{
    clock::now,
    hooks::use_latest_task,
    storage::{
        StoredEvent,
        site_folder::{SiteFolder, Update},
    },
    words::grouped_count,
};

/// What a congress's folder is remembered by.
pub fn keys_of(sections: &[Rc<StoredEvent>]) -> Vec<String> {
    let congress = sections.iter().find_map(|it| it.event.details().congress.as_ref());
    let congress = congress.map(|congress| format!("congress:{}", congress.id));
    congress.into_iter().chain(sections.iter().map(|it| format!("event:{}", it.id))).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Update,
    AnotherFolder,
    /// Even if the folder holds another site.
    Replace,
}

#[derive(Properties, PartialEq)]
pub struct FolderProps {
    pub supply: Supply,
    pub keys: Vec<String>,
}

#[component]
pub fn FolderButton(FolderProps { supply, keys }: &FolderProps) -> Html {
    let (chosen, holds_another) = (use_state(|| 0_u32), use_state_eq(|| false));
    let (name, _) = use_latest_task((keys.clone(), *chosen), async |(keys, _)| {
        Some(SiteFolder::remembered(&keys).await.ok()??.name())
    });
    let (keys, doubt) = (keys.clone(), holds_another.setter());
    let (want, said) = use_giving(supply, async move |supply: Supply, wanted| {
        doubt.set(false);
        let unopened = |cause| format!("The folder could not be opened ({cause}).");
        let mut folder = SiteFolder::remembered(&keys).await.map_err(unopened)?;
        if folder.is_none() || wanted == Wanted::AnotherFolder {
            folder = SiteFolder::choose(&keys).await.map_err(unopened)?;
        }
        chosen.set(*chosen + 1);
        let Some(folder) = folder else { return Ok(String::new()) };
        let site = async { supply.site().await?.files().await };
        match folder.update(site, wanted == Wanted::Replace).await? {
            Update::Done { written, removed } => Ok(format!(
                "The folder “{}” was brought up to date at {}: {} written{}.",
                folder.name(),
                now()?.time(),
                grouped_count(written, "file"),
                if removed > 0 { format!(", {removed} removed") } else { String::new() },
            )),
            Update::HoldsAnother(loss) => {
                doubt.set(true);
                Err(loss)
            }
        }
    });
    let Some(name) = name else { return Html::default() };
    let button = |class: &'static str, label: &'static str, wanted: Wanted| {
        html! { <button {class} onclick={want.reform(move |_| wanted)}>{label}</button> }
    };
    // Beside a round's boards there is room only for the one button, until something has been said.
    let is_brief = matches!(supply, Supply::OnDemand(..)) && said == Ok(String::new());
    let label = if name.is_some() { "Update the site" } else { "Publish to a folder…" };
    html! {
        <>
            {button("button", label, Wanted::Update)}
            if !is_brief {
                <div class="given">
                    if let Some(name) = name.as_ref().as_ref().filter(|_| said == Ok(String::new())) {
                        <p class="footnote">{format!("The site is in the folder “{name}”.")}</p>
                    }
                    {status(&said)}
                    if *holds_another && said.is_err() { {button("button", "Replace that site", Wanted::Replace)} }
                    if name.is_some() { {button("button quiet", "Choose another folder", Wanted::AnotherFolder)} }
                </div>
            }
        </>
    }
}
