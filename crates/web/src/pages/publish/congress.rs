//! A congress's site, in one click from wherever the arbiter is.

use std::rc::Rc;

use yew::prelude::*;

use super::{
    extras::{WholePage, Zip},
    folder::{FolderButton, keys_of},
    supply::Supply,
};
use crate::{
    state::use_store,
    storage::{StoredEvent, disk},
};

#[derive(Properties, PartialEq)]
pub struct SiteButtonsProps {
    /// Any of the sections.
    pub record: Rc<StoredEvent>,
    /// The whole congress as one page is offered too.
    #[prop_or_default]
    pub with_page: bool,
}

/// Brings the congress's folder up to date, or where the browser cannot, gives the zip. It belongs
/// in a row that wraps, such as a toolbar.
#[component]
pub fn SiteButtons(SiteButtonsProps { record, with_page }: &SiteButtonsProps) -> Html {
    let sections = record.sections(&use_store().events);
    let (keys, supply) = (keys_of(&sections), Supply::OnDemand(sections));
    let name = record.event.details().name.clone();
    html! {
        <>
            if disk::is_possible() {
                <FolderButton supply={supply.clone()} {keys} />
            } else {
                <Zip supply={supply.clone()} name={name.clone()} />
            }
            if *with_page { <WholePage {supply} {name} /> }
        </>
    }
}
