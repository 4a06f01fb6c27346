use yew::{platform::spawn_local, prelude::*};

use super::controls::cross;
use crate::{
    state::{Action, Message, use_store},
    storage::books,
};

/// The state's messages, at the foot of the window.
#[component]
pub fn Messages() -> Html {
    let store = use_store();
    let show = |message: &Message| {
        let (app, shown) = (store.dispatcher(), message.clone());
        let act = Callback::from(move |action| app.dispatch(action));
        let dismiss = act.reform(move |()| Action::Dismiss(shown.clone()));
        let removed = |title: String| format!("“{title}” was removed.");
        let (role, text, undo) = match message.clone() {
            Message::Refusal(text) | Message::Trouble(text) => ("alert", text, None),
            Message::Unsaved(id, cause) => {
                let title = store.record(&id).map(|record| record.title()).unwrap_or_default();
                let text = format!(
                    "“{title}” could not be saved in this browser ({cause}). It may last only until \
                     you close this page, so use “Save the event as…” now."
                );
                ("alert", text, None)
            }
            Message::Done(text, _) => ("status", text, None),
            Message::Removed(ids, title) => {
                let undo = move |_| ids.iter().for_each(|id| act.emit(Action::Restore(id.clone())));
                ("status", removed(title), Some(Callback::from(undo)))
            }
            Message::RemovedBook(id, name) => {
                let undo = dismiss.reform(move |_| {
                    let (id, act) = (id.clone(), act.clone());
                    spawn_local(async move {
                        let restored = books::set_removed(&id, None).await;
                        restored.unwrap_or_else(|cause| act.emit(Action::Warn(cause)));
                    });
                });
                ("status", removed(name), Some(undo))
            }
        };
        html! {
            <div {role}>
                {text}
                if let Some(onclick) = undo { <button class="button" {onclick}>{"Undo"}</button> }
                {cross("Dismiss", dismiss)}
            </div>
        }
    };
    html! { <div class="messages">{for store.messages.iter().map(show)}</div> }
}
