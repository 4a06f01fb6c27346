//! The dialogs that deal with many players at once.

use std::rc::Rc;

use wallchart_core::{
    event::{Event, Player, join_as_congress},
    running::{cut, entries::add_entries},
};
use wallchart_formats::{EntryReading, Options};
use yew::{platform::spawn_local, prelude::*};

use super::{
    EventEditor, OPEN,
    entries::{
        SHEET, Sections, add_sheet, all_notes, arrivals::Arrivals, from_list::FromList, in_words,
        read_sheet, refresh::Refresh,
    },
};
use crate::{
    components::{
        dialog::Dialog,
        form::{Answers, Form, FormField, field},
    },
    import::{ImportSource, choose_button},
    route::Route,
    state::Action,
    storage::{StoredEvent, now},
};

pub const PASTE: &str = "paste";
pub const BOOK: &str = "book";
pub const SECTIONS: &str = "sections";
pub const REFRESH: &str = "refresh";
pub const ARRIVALS: &str = "arrivals";

pub fn dialog(editor: &EventEditor, open: &str, onclose: Callback<()>) -> Option<Html> {
    let props = DialogProps { editor: editor.clone(), onclose: onclose.clone() };
    let (title, content) = match open {
        SHEET if let Some(dialog) = add_sheet(editor, onclose.clone()) => return Some(dialog),
        PASTE | SHEET => ("Paste a list of players", paste(props)),
        BOOK => ("Players from a rating list", html! { <FromList ..props /> }),
        SECTIONS => ("Split into sections", sections(props)),
        REFRESH => ("Refresh the ratings", html! { <Refresh ..props /> }),
        ARRIVALS => ("Tick off arrivals", html! { <Arrivals ..props /> }),
        _ => return None,
    };
    Some(
        html! { <Dialog panel={[REFRESH, ARRIVALS].contains(&open)} {title} {onclose}>{content}</Dialog> },
    )
}

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub editor: EventEditor,
    pub onclose: Callback<()>,
}

pub fn players_field() -> FormField {
    let help = "One player on each line, with any rating after the name. Or paste from a spreadsheet, \
         with its headings.";
    field("players", "Players")
        .tall(8)
        .such_as("Marlow, Ada 1850\nOkafor, Ben 1720\nLind, Eva")
        .helped(help)
}

pub fn sections_field() -> FormField {
    let help = "One section on each line with its rating limit, the strongest first. Each player \
        goes into the lowest section that they may enter, and can be moved.";
    field("sections", "Sections")
        .tall(4)
        .such_as("Open\nMajor: U1800\nMinor: U1500 or unrated\nJuniors: U12")
        .helped(help)
}

pub async fn read_pasted(source: &ImportSource) -> Result<EntryReading, String> {
    read_sheet(source.clone(), Options::default()).await?.map_err(in_words)
}

/// For a squad, which has no sections or byes.
pub async fn read_players(text: String) -> Result<Vec<Player>, String> {
    let reading = read_pasted(&ImportSource::pasted_entries(&text)).await?;
    Ok(reading.sheet.players().cloned().collect())
}

/// The records of the whole congress, once this event is split. The first part keeps its address.
fn split_up(editor: &EventEditor, text: &str) -> Result<(String, Vec<Rc<StoredEvent>>), String> {
    let record = editor.latest();
    let mut events = cut(&record.event, text).map_err(|error| error.to_string())?;
    let size = |event: &Event| {
        format!(
            "{} {}",
            event.details().section.as_deref().unwrap_or_default(),
            event.players().len()
        )
    };
    let summary =
        format!("The sections are made: {}.", Vec::from_iter(events.iter().map(size)).join(", "));
    let mut records = Vec::from_iter((0..events.len()).map(|at| (at == 0).then(|| record.clone())));
    let others = record.other_sections(&editor.app.events);
    let is_taken = |event: &Event| {
        others.iter().any(|it| it.event.details().section == event.details().section)
    };
    if events.iter().any(is_taken) {
        return Err("Each section needs a name of its own.".to_owned());
    }
    let before =
        others.iter().filter(|it| it.event.section_rank() < record.event.section_rank()).count();
    for (at, other) in others.into_iter().enumerate() {
        let at = if at < before { at } else { events.len() };
        events.insert(at, other.event.clone());
        records.insert(at, Some(other));
    }
    let id = record.event.details().congress.as_ref().map(|congress| congress.id.clone());
    join_as_congress(&mut events, &id.unwrap_or_else(|| record.congress_id(now())));
    let kept = |(at, (old, event)): (u64, (Option<Rc<StoredEvent>>, Event))| match old {
        Some(old) => old.holding(event),
        None => Rc::new(StoredEvent::made(event, record.added.saturating_sub(at))),
    };
    let mut records = Vec::from_iter((0..).zip(records.into_iter().zip(events)).map(kept));
    records.rotate_left(before);
    Ok((summary, records))
}

fn sections(DialogProps { editor, onclose }: DialogProps) -> Html {
    let onsubmit = move |form: Answers| {
        let (summary, records) = split_up(&editor, &form.text("sections"))?;
        editor.amend(summary, records);
        onclose.emit(());
        Ok(())
    };
    html! { <Form submit="Split" {onsubmit}>{sections_field().focused().draw()}</Form> }
}

fn paste(DialogProps { editor, onclose }: DialogProps) -> Html {
    let onsubmit = move |form: Answers| {
        let (editor, onclose) = (editor.clone(), onclose.clone());
        let source = ImportSource::pasted_entries(&form.required::<String>("players")?);
        spawn_local(async move {
            enter_pasted(&editor, source, onclose).await.unwrap_or_else(|cause| form.refuse(cause));
        });
        Ok(())
    };
    let others = choose_button("button", "Choose a file");
    html! { <Form submit="Enter them" {onsubmit} {others}>{players_field().focused().draw()}</Form> }
}

/// Some typed names are entered at once. Where there is something to look up or check, that comes first.
async fn enter_pasted(
    editor: &EventEditor,
    source: ImportSource,
    onclose: Callback<()>,
) -> Result<(), String> {
    let EntryReading { sheet, notes, .. } = read_pasted(&source).await?;
    let sections = Sections::of(editor);
    let events = sections.events();
    let standings = sections.standings(&sheet, &[]);
    let is_plain = !sheet.is_table && editor.event().rules().seeded_by.is_empty();
    if !is_plain || !standings.iter().all(|standing| standing.is_new()) {
        editor.app.dispatch(Action::Sheet(Some(source)));
        Route::current().with(OPEN, SHEET).replace();
        return Ok(());
    }
    let added = add_entries(
        &events,
        Some(sections.home),
        (&sheet, &standings),
        &[],
        &sections.congress_id(),
    );
    let added = added.map_err(|error| error.to_string())?;
    let notes = all_notes(&source.name, &notes, &added);
    sections.keep(editor, added.summary, added.sections, notes);
    onclose.emit(());
    Ok(())
}
