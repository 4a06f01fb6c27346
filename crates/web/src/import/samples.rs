//! The events of `www/samples`, which have the same address for everybody.

use std::rc::Rc;

use wallchart_formats::Options;
use yew::prelude::*;

use super::buttons;
use crate::{
    components::states,
    hooks::use_task,
    host,
    state::{Action, use_store},
    storage::{StoredEvent, now, stored_event::SAMPLE_EVENTS},
    workers::files::FileWorker,
};

/// The event with this id, or what to show in its place. A sample is fetched and kept.
#[hook]
pub fn use_event(id: &str) -> Result<Rc<StoredEvent>, Html> {
    let store = use_store();
    let kept = store.event(id).cloned();
    let sample = SAMPLE_EVENTS.into_iter().find(|&(sample, _)| sample == id);
    let app = store.dispatcher();
    let fetched =
        use_task(sample.filter(|_| store.loaded && kept.is_none()), async move |sample| {
            if let Some((id, file)) = sample {
                app.dispatch(Action::Keep(Rc::new(read(id, file).await?)));
            }
            Ok::<(), String>(())
        });
    kept.ok_or_else(|| match fetched.as_deref() {
        Some(Err(cause)) => states::trouble(cause),
        _ if sample.is_some() || !store.loaded => states::waiting("Opening the event…"),
        _ if store.record(id).is_some() => {
            let (app, id) = (store.dispatcher(), id.to_owned());
            let onclick = move |_| app.dispatch(Action::Restore(id.clone()));
            let restore = html! { <button class="button primary" {onclick}>{"Restore"}</button> };
            states::empty("This event was removed", "You can restore it as it was.", restore)
        }
        _ => states::empty(
            "This event is not in this browser",
            "Events are saved only on the computer that imported them. Import the same file here, \
             and this link will work.",
            buttons(),
        ),
    })
}

async fn read(id: &str, file: &str) -> Result<StoredEvent, String> {
    let path = format!("samples/{file}");
    let (bytes, files) = futures::future::join(host::file(&path), FileWorker::start()).await;
    let content = gloo::file::Blob::new(bytes?.as_slice()).into();
    let reading = files?.read(file, &content, &Options::default()).await?;
    let reading = reading.map_err(|refusal| refusal.to_string())?;
    let event = reading.events.into_iter().next().ok_or("The sample holds no event.")?;
    let mut record = StoredEvent::new(event, reading.file, reading.notes, now());
    record.id = id.to_owned();
    Ok(record)
}
