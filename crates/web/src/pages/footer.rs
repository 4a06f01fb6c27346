//! The line under every page that says whether the user's work has a backup.

use yew::prelude::*;

use crate::{
    state::use_store,
    storage::{
        copies::{Copies, latest_work},
        folder::FolderStatus,
        use_book_labels, when,
    },
    words::grouped,
};

/// A sentence on the last backup, whether a new one is due, and how many things are removed.
#[hook]
pub fn use_safety() -> (String, bool, usize) {
    let (store, labels, copies) = (use_store(), use_book_labels(), Copies::read());
    let labels = labels.as_deref().and_then(|it| it.as_deref().ok()).unwrap_or_default();
    let work = latest_work(&store, labels);
    let is_due = work.is_some_and(|latest| copies.is_behind(latest));
    let (text, is_due) = match (copies.taken().map(when), work) {
        _ if store.has_unsaved() => {
            ("Some changes are not saved. Download a backup now.".into(), true)
        }
        (_, None) => (String::new(), false),
        _ if store.folder == Some(FolderStatus::UpToDate) => {
            ("A backup on your disk is kept up to date.".into(), false)
        }
        (None, _) => ("Your work is only in this browser. No backup has been taken.".into(), true),
        (Some(time), _) if is_due => {
            (format!("You have made changes since the backup of {time}."), true)
        }
        (Some(time), _) => (format!("The backup of {time} holds all your work."), false),
    };
    (text, is_due, store.removed.len() + labels.iter().filter(|it| it.removed.is_some()).count())
}

#[component]
pub fn Footer() -> Html {
    let (text, is_due, removed) = use_safety();
    html! {
        <footer class={classes!("safety", "on-screen", is_due.then_some("due"))}>
            <p>{text}</p>
            <a href="#/backup">{"Back up or restore"}</a>
            if removed > 0 { <a href="#/removed">{format!("Removed ({})", grouped(removed))}</a> }
        </footer>
    }
}
