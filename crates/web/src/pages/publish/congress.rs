//! A congress's site, in one click from wherever the arbiter is.

use std::rc::Rc;

use yew::prelude::*;

use super::{
    extras::Zip,
    folder::{FolderButton, keys_of},
    supply::Supply,
};
use crate::{
    pages::series,
    state::use_store,
    storage::{StoredEvent, disk},
};

#[derive(Properties, PartialEq)]
pub struct SiteButtonsProps {
    /// Any of the sections.
    pub record: Rc<StoredEvent>,
}

/// Brings the congress's folder up to date, or where the browser cannot, gives the zip. It belongs
/// in a row that wraps, such as a toolbar.
#[component]
pub fn SiteButtons(SiteButtonsProps { record }: &SiteButtonsProps) -> Html {
    let store = use_store();
    let (sections, all) = (record.sections(&store.events), series::names_of(&store.events));
    let (keys, supply) = (keys_of(&sections), Supply::OnDemand(sections, all));
    match disk::is_possible() {
        true => html! { <FolderButton {supply} {keys} /> },
        false => html! { <Zip {supply} name={record.event.details().name.clone()} /> },
    }
}
