//! The dialog for a backup or a book's file.

use std::rc::Rc;

use yew::{platform::spawn_local, prelude::*};

use super::{
    ImportSource,
    restore::RestorePlan,
    versions::{Questions, VersionAnswer},
};
use crate::{
    components::{dialog::Dialog, states},
    hooks::use_task,
    state::{Action, use_store},
    storage::{books::Saving, when},
};

pub fn open(source: ImportSource, onclose: Callback<()>) -> Html {
    html! { <Opening {source} {onclose} /> }
}

#[derive(Properties, PartialEq)]
struct OpeningProps {
    source: ImportSource,
    onclose: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
enum OpeningStage {
    Offering,
    Asking,
    Restoring,
}

#[component]
fn Opening(OpeningProps { source, onclose }: &OpeningProps) -> Html {
    let store = use_store();
    let (state, close) = (store.clone(), onclose.clone());
    // A book's file that raises no question is opened at once.
    let planned = use_task((source.clone(), store.loaded), async move |(source, loaded)| {
        if !loaded {
            return None;
        }
        match RestorePlan::of(&source, &state).await {
            Ok(plan) if plan.backup.is_some() || !plan.clashes().is_empty() => {
                return Some(Rc::new(plan));
            }
            Ok(plan) => plan.carry_out(Vec::new(), &state).await,
            Err(cause) => state.dispatch(Action::Warn(cause)),
        }
        close.emit(());
        None
    });
    html! {
        if let Some(plan) = planned.as_deref().cloned().flatten() {
            <Asking plan={Planned(plan)} onclose={onclose.clone()} />
        } else {
            <div class="messages"><div role="status">{format!("Opening {}…", source.name)}</div></div>
        }
    }
}

struct Planned(Rc<RestorePlan>);

impl PartialEq for Planned {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Properties, PartialEq)]
struct AskingProps {
    plan: Planned,
    onclose: Callback<()>,
}

#[component]
fn Asking(AskingProps { plan: Planned(plan), onclose }: &AskingProps) -> Html {
    let (store, stage) = (use_store(), use_state(|| OpeningStage::Offering));
    let clashes = use_memo((), |()| plan.clashes());
    let ondone = Callback::from({
        let (plan, stage, onclose) = (plan.clone(), stage.setter(), onclose.clone());
        move |answers: Vec<VersionAnswer>| {
            let (plan, store, onclose) = (plan.clone(), store.clone(), onclose.clone());
            stage.set(OpeningStage::Restoring);
            spawn_local(async move {
                let _saving = Saving::begin();
                plan.carry_out(answers, &store).await;
                onclose.emit(());
            });
        }
    });
    let content = match (*stage, &plan.backup) {
        (OpeningStage::Restoring, _) => states::waiting("One moment…"),
        (OpeningStage::Offering, Some((made, holds))) => {
            let onclick = move |_| match clashes.is_empty() {
                true => ondone.emit(Vec::new()),
                false => stage.set(OpeningStage::Asking),
            };
            html! {
                <>
                    <p>{format!("This backup was made on {}. It holds {holds}.", when(*made))}</p>
                    <p>
                        {"Restoring adds whatever is missing from this browser. If the browser has \
                          another version of an event or a rating list, you are asked which to \
                          keep."}
                    </p>
                    for trouble in &plan.troubles { {states::trouble(trouble)} }
                    <footer class="buttons">
                        <button class="button" onclick={onclose.reform(drop)}>{"Cancel"}</button>
                        <button class="button primary" {onclick}>{"Restore"}</button>
                    </footer>
                </>
            }
        }
        _ => html! { <Questions {clashes} {ondone} /> },
    };
    let title = if plan.backup.is_some() { "Restore a backup" } else { "Opening a rating list" };
    html! { <Dialog {title} onclose={onclose.clone()}>{content}</Dialog> }
}
