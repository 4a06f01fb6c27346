//! One backup of everything: downloaded, kept up to date on disk, or restored.

use std::rc::Rc;

use futures::{
    StreamExt,
    channel::mpsc,
    future::{Either, select},
};
use gloo::{events::EventListener, timers::future::TimeoutFuture, utils::window};
use yew::{platform::spawn_local, prelude::*};

use super::footer::use_safety;
use crate::{
    clock::today,
    components::exports::download,
    hooks::{use_future, use_title},
    import::{ImportSource, choose_button, opening},
    route::RoutePage,
    state::{Action, App, Message, Store, use_store},
    storage::{
        STORED, backup,
        copies::{self, Copies},
        disk,
        folder::{self, FILE, FolderStatus},
    },
};

/// The file is written once changes pause for this long, or after so many changes without a pause.
const PAUSE_MS: u32 = 1_500;
const MOST_CHANGES: usize = 100;

#[component]
pub fn BackupPage() -> Html {
    use_title("Backup".to_owned());
    let (store, (safety, ..)) = (use_store(), use_safety());
    let (app, state) = (store.dispatcher(), store.clone());
    let save = move || save_backup(state.clone());
    html! {
        <>
            <header class="title">
                <h1>{"Backup"}</h1>
                <p>
                    {"A browser can clear what it stores. Safari does so after seven days without \
                      a visit. A backup is one file with all your events, rating lists and \
                      settings."}
                </p>
            </header>
            <div class="report backup">
                if !safety.is_empty() { <p class="lead" role="status">{safety}</p> }
                if disk::is_possible() {
                    <h2>{"Keep a backup up to date"}</h2>
                    if let Some(name) = Copies::read().folder {
                        <p>{format!("After every change, Wallchart saves a backup in the folder “{name}”, as {FILE}.")}</p>
                        <div class="buttons">
                            {button("button", "Choose another folder", &app, folder::choose)}
                            {button("button", "Stop backing up to this folder", &app, folder::stop)}
                        </div>
                    } else {
                        <p>
                            {"Choose or make a folder, such as “Wallchart” inside your documents. \
                              Wallchart then saves a backup there after every change."}
                        </p>
                        {button("button primary", "Choose a folder", &app, folder::choose)}
                    }
                }
                <h2>{"Download a backup"}</h2>
                <p>{"It holds birth dates and withheld names, so do not publish it."}</p>
                if store.loaded {
                    {button(if disk::is_possible() { "button" } else { "button primary" }, "Download a backup", &app, save)}
                }
                <h2>{"Restore a backup"}</h2>
                <p>{"Choose the file, or drop it on any page. Nothing here is replaced unless you say so."}</p>
                {choose_button("button", "Choose a backup")}
            </div>
        </>
    }
}

fn button<F: Future<Output = Result<(), String>> + 'static>(
    class: &'static str,
    label: &'static str,
    app: &App,
    job: impl Fn() -> F + 'static,
) -> Html {
    let app = app.clone();
    let onclick = move |_| {
        let (app, job) = (app.clone(), job());
        let warn =
            move |cause| app.dispatch(Action::Warn(format!("That could not be done ({cause}).")));
        spawn_local(async move { job.await.unwrap_or_else(warn) });
    };
    html! { <button {class} {onclick}>{label}</button> }
}

async fn save_backup(store: Store) -> Result<(), String> {
    let snapshot = backup::take(&store).await?;
    let name = format!("wallchart-backup-{}.json", today()?);
    download(&name, snapshot.file.into())?;
    copies::note_taken(snapshot.made);
    store.dispatch(Action::Tell(Message::Done(
        format!("{name} is in your downloads."),
        RoutePage::Backup,
    )));
    crate::hooks::tell(STORED);
    Ok(())
}

pub fn folder_sync() -> Html {
    html! { <FolderBackup /> }
}

/// Shows nothing while all is well.
#[component]
fn FolderBackup() -> Html {
    let (store, restoring) = (use_store(), use_state(|| None::<ImportSource>));
    use_future(store.loaded, {
        let store = store.clone();
        move |&loaded| keep_up_to_date(store, loaded)
    });
    let app = store.dispatcher();
    let set = Rc::new(restoring.setter());
    let notice = store.folder.clone().and_then(|status| match status {
        FolderStatus::UpToDate => None,
        FolderStatus::NeedsPermission => Some((
            "The backup on your disk is paused, because the browser needs your permission again."
                .to_owned(),
            button("button", "Resume the backup", &app, folder::allow),
        )),
        FolderStatus::HoldsMore(content) => {
            let (set, source) = (set.clone(), ImportSource { name: FILE.to_owned(), content });
            let onclick = move |_| set.set(Some(source.clone()));
            Some((
                "The backup on your disk may hold work that is missing from this browser. \
                 Wallchart will not overwrite it until you have restored it."
                    .to_owned(),
                html! { <button class="button" {onclick}>{"Restore it"}</button> },
            ))
        }
        FolderStatus::Failed(cause) => Some((
            format!(
                "The backup on your disk could not be written ({}).",
                cause.trim_end_matches('.')
            ),
            html! { <a class="button" href="#/backup">{"Go to Backup"}</a> },
        )),
    });
    html! {
        <>
            if let Some((text, action)) = notice {
                <div class="banner on-screen" role="alert"><p>{text}</p>{action}</div>
            }
            if let Some(source) = (*restoring).clone() {
                {opening::open(source, Callback::from(move |()| set.set(None)))}
            }
        </>
    }
}

async fn keep_up_to_date(store: Store, loaded: bool) {
    if !loaded {
        return;
    }
    let (changed, mut changes) = mpsc::unbounded();
    let _listener = EventListener::new(&window(), STORED, move |_| _ = changed.unbounded_send(()));
    loop {
        let status = folder::update(&store).await;
        let is_well = status == Some(FolderStatus::UpToDate);
        if store.clone().folder != status {
            store.dispatch(Action::Folder(status));
        }
        changes.next().await;
        // The user who has just mended something is answered at once.
        for _ in (0..MOST_CHANGES).filter(|_| is_well) {
            if let Either::Right(_) = select(changes.next(), TimeoutFuture::new(PAUSE_MS)).await {
                break;
            }
        }
    }
}
