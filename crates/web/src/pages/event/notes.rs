//! What the reader said about an event's file.

use std::rc::Rc;

use wallchart_formats::Severity;
use yew::prelude::*;

use super::edit::use_editor;
use crate::{import, storage::StoredEvent};

pub fn to_check(record: &StoredEvent) -> usize {
    record.notes.iter().filter(|note| note.severity > Severity::Note).count()
}

#[derive(Properties, PartialEq)]
pub struct NotesProps {
    pub record: Rc<StoredEvent>,
}

/// Only the user can say that a warning about the file has been seen to. It then stays as a note.
#[component]
pub fn FileNotes(NotesProps { record }: &NotesProps) -> Html {
    let editor = use_editor(record);
    let onclick = move |_| {
        let mut record = editor.record.holding(editor.record.event.clone());
        Rc::make_mut(&mut record).notes.iter_mut().for_each(|note| note.severity = Severity::Note);
        editor.amend("The notes on the file are checked.".to_owned(), vec![record]);
    };
    html! {
        <>
            {import::notes(&record.notes)}
            if to_check(record) > 0 {
                <footer class="buttons"><button class="button" {onclick}>{"I have checked these"}</button></footer>
            }
        </>
    }
}
