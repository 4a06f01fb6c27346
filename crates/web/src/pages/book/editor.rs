//! Carries out edits: tries each, asks where it must, and saves.

use std::rc::Rc;

use wallchart_core::book::{Edit, Held};
use wallchart_report::Report;
use web_sys::Blob;
use yew::{platform::spawn_local, prelude::*};

use super::{held::held_back, open::OpenBook};
use crate::{
    components::{controls::cross, dialog::Dialog, report::ReportView, states},
    history::UndoDirection,
    route::{Route, RoutePage},
    state::{Action, App, use_store},
    storage::books::Saving,
    workers::book::{self, EditOutcome},
};

const BUSY: &str = "That change was not made, because the one before it had not finished. Please \
    try again.";

/// A change that waits to be accepted.
struct Pending {
    base: Rc<OpenBook>,
    edit: Edit,
    held: Vec<Held>,
    report: Rc<Report>,
}

#[derive(Default)]
struct EditProgress {
    is_busy: bool,
    /// Those asked for together, still to be tried.
    queue: Vec<Edit>,
    pending: Option<Pending>,
    held: Vec<Held>,
    trouble: Option<String>,
    /// What the latest change did.
    done: Vec<String>,
}

#[derive(Clone)]
struct EditRunner {
    progress: Rc<std::cell::RefCell<EditProgress>>,
    app: App,
    redraw: UseForceUpdateHandle,
}

/// The way to ask for edits of one book.
#[derive(Clone, PartialEq)]
pub struct BookEditor {
    /// They are made in order, and stop at the first that is refused.
    pub edits: Callback<Vec<Edit>>,
}

impl BookEditor {
    pub fn edit<T: 'static>(&self, edit: impl Fn(T) -> Edit + 'static) -> Callback<T> {
        self.edits.reform(move |input| vec![edit(input)])
    }
}

impl EditRunner {
    fn update(&self, change: impl FnOnce(&mut EditProgress)) {
        change(&mut self.progress.borrow_mut());
        self.redraw.force_update();
    }

    /// One job at a time: an edit that was meant for the book as it was must not land on a later one.
    fn begin<F: Future<Output = Result<(), String>>>(&self, job: impl FnOnce(Self) -> F + 'static) {
        if std::mem::replace(&mut self.progress.borrow_mut().is_busy, true) {
            return self.app.dispatch(Action::Warn(BUSY.to_owned()));
        }
        self.update(|progress| progress.done.clear());
        let runner = self.clone();
        spawn_local(async move {
            let _saving = Saving::begin();
            let trouble = job(runner.clone()).await.err();
            runner.update(|progress| (progress.is_busy, progress.trouble) = (false, trouble));
        });
    }

    async fn work_through(&self, mut book: Rc<OpenBook>) -> Result<(), String> {
        loop {
            let next = self.progress.borrow_mut().queue.pop();
            let Some(edit) = next else { return Ok(()) };
            let (outcome, text) = book::try_edit(&book.text, edit.clone()).await?;
            let Some(text) = text else {
                let (held, report) =
                    (outcome.held, Rc::new(outcome.for_consent.unwrap_or_default()));
                self.update(|progress| {
                    progress.pending = Some(Pending { base: book, edit, held, report })
                });
                return Ok(());
            };
            book = self.keep(&book, outcome, text).await?;
        }
    }

    async fn keep(
        &self,
        base: &Rc<OpenBook>,
        outcome: EditOutcome,
        text: Blob,
    ) -> Result<Rc<OpenBook>, String> {
        let EditOutcome { outline, summary, held, .. } = outcome;
        let book = match summary.is_empty() {
            true => base.clone(),
            false => base.after(summary.join(" "), text, outline).save(&self.app).await?,
        };
        self.update(|progress| {
            progress.done.extend(summary);
            progress.held.extend(held);
        });
        Ok(book)
    }
}

/// The editor; the Undo and Redo buttons; the line that says what was last done; and any dialog.
#[hook]
pub fn use_editor(book: &Rc<OpenBook>) -> (BookEditor, [Html; 3]) {
    let runner = EditRunner {
        progress: use_mut_ref(EditProgress::default),
        app: use_store().dispatcher(),
        redraw: use_force_update(),
    };
    let edits = use_callback(book.clone(), {
        let runner = runner.clone();
        move |edits: Vec<Edit>, book| {
            let book = book.clone();
            runner.begin(async move |runner| {
                runner.progress.borrow_mut().queue = edits.into_iter().rev().collect();
                runner.work_through(book).await
            });
        }
    });
    let editor = BookEditor { edits };
    (
        editor.clone(),
        [undo_and_redo(&runner, book), status(&runner, book), dialog(&runner, &editor)],
    )
}

/// Each is drawn only if there is a step for it.
fn undo_and_redo(runner: &EditRunner, book: &Rc<OpenBook>) -> Html {
    let button = |way: UndoDirection, label: &'static str, word: &'static str| {
        let step = (if way == UndoDirection::Undo { &book.earlier } else { &book.later }).last();
        let (runner, book) = (runner.clone(), book.clone());
        let onclick = move |_| {
            let book = book.clone();
            runner.begin(async move |runner| {
                let (book, summary) = book.retraced(way).await?;
                book.save(&runner.app).await?;
                runner.update(|progress| progress.done = vec![format!("{word}: {summary}")]);
                Ok(())
            });
        };
        html! {
            if let Some(step) = step {
                <button class="button quiet" title={step.summary.clone()} {onclick}>{label}</button>
            }
        }
    };
    html! { <>{button(UndoDirection::Undo, "Undo", "Undone")}{button(UndoDirection::Redo, "Redo", "Redone")}</> }
}

fn status(runner: &EditRunner, book: &Rc<OpenBook>) -> Html {
    const SHOWN: usize = 3;
    let progress = runner.progress.borrow();
    let dismisser = runner.clone();
    let dismiss = move |()| dismisser.update(|progress| progress.done.clear());
    let more =
        progress.done.len().checked_sub(SHOWN + 1).map(|more| format!(" And {} more.", more + 1));
    let said =
        progress.done[..progress.done.len().min(SHOWN)].join(" ") + &more.unwrap_or_default();
    let said = match book.unsaved.is_some() && !said.is_empty() {
        true => format!("On this page only, and not saved: {said}"),
        false => said,
    };
    html! {
        <div class="done on-screen">
            <p role="status">{if progress.is_busy { "Working…".to_owned() } else { said }}</p>
            {undo_and_redo(runner, book)}
            {cross("Dismiss", dismiss.into())}
        </div>
    }
}

fn dialog(runner: &EditRunner, editor: &BookEditor) -> Html {
    let progress = runner.progress.borrow();
    let after = |change: fn(&mut EditProgress)| {
        let runner = runner.clone();
        Callback::from(move |()| runner.update(change))
    };
    if let Some(cause) = &progress.trouble {
        let onclose = after(|progress| progress.trouble = None);
        return html! {
            <Dialog key="trouble" title="Nothing was changed" onclose={onclose.clone()}>
                {states::trouble(cause)}
                <footer class="buttons"><button class="button" onclick={onclose.reform(drop)}>{"OK"}</button></footer>
            </Dialog>
        };
    }
    if let Some(Pending { report, held, .. }) = &progress.pending {
        let onclose = after(|progress| progress.pending = None);
        let accept = {
            let runner = runner.clone();
            move |_| {
                runner.begin(async |runner| {
                    let pending = runner.progress.borrow_mut().pending.take();
                    let Some(Pending { base, edit, .. }) = pending else { return Ok(()) };
                    let (outcome, text) = book::propose(&base.text, edit).await?;
                    runner.work_through(runner.keep(&base, outcome, text).await?).await
                });
            }
        };
        return html! {
            <Dialog key="consent" title="Make this change?" onclose={onclose.clone()}>
                <ReportView report={report.clone()} route={Route::from(RoutePage::Home)} />
                for held in held { <p class="note">{format!("You will be asked about this next: {}", held.cause)}</p> }
                <footer class="buttons stuck">
                    <button class="button" onclick={onclose.reform(drop)}>{"Cancel"}</button>
                    <button class="button primary" onclick={accept}>{"Accept"}</button>
                </footer>
            </Dialog>
        };
    }
    let Some(held) = progress.held.first().filter(|_| !progress.is_busy) else {
        return Html::default();
    };
    let settle = {
        let (runner, editor) = (runner.clone(), editor.clone());
        move |arrival: Option<_>| {
            runner.update(|progress| drop(progress.held.remove(0)));
            arrival
                .into_iter()
                .for_each(|arrival| editor.edits.emit(vec![Edit::Add(vec![arrival])]));
        }
    };
    held_back(held, progress.held.len(), settle.into())
}
