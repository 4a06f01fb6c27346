//! An entry sheet for a congress that is there already. Only its new entries are added.

use std::{collections::BTreeSet, rc::Rc};

use wallchart_core::running::entries::{Standing, add_entries};
use wallchart_formats::EntryReading;
use yew::prelude::*;

use super::{
    super::{EventEditor, use_editor},
    Sections, all_notes,
    matching::use_matches,
    sheet::use_sheet,
};
use crate::{
    components::{dialog::Dialog, states},
    import::{self, ImportSource},
    state::Action,
    words::{forename_first, grouped_count, listed},
};

pub const SHEET: &str = "sheet";

/// `None` if no sheet is waiting, as after a reload.
pub fn add_sheet(editor: &EventEditor, onclose: Callback<()>) -> Option<Html> {
    let (source, app) = (editor.app.sheet.clone()?, editor.app.dispatcher());
    let onclose = onclose.reform(move |()| app.dispatch(Action::Sheet(None)));
    let key = source.key();
    Some(html! {
        <Dialog panel=true title="Add entries" onclose={onclose.clone()}>
            <AddSheet {key} editor={editor.clone()} {source} {onclose} />
        </Dialog>
    })
}

#[derive(Properties, PartialEq)]
struct AddSheetProps {
    editor: EventEditor,
    source: ImportSource,
    onclose: Callback<()>,
}

#[component]
fn AddSheet(AddSheetProps { editor, source, onclose }: &AddSheetProps) -> Html {
    let (reading, shown) = use_sheet(source);
    html! {
        <div class="entering">
            {shown}
            if let Some(reading) = reading {
                <NewEntries editor={editor.clone()} file={source.name.clone()} {reading} onclose={onclose.clone()} />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct NewEntriesProps {
    editor: EventEditor,
    file: String,
    reading: Rc<EntryReading>,
    onclose: Callback<()>,
}

#[component]
fn NewEntries(NewEntriesProps { editor, file, reading, onclose }: &NewEntriesProps) -> Html {
    let editor = &use_editor(&editor.record);
    let (sections, stated) = (Sections::of(editor), editor.event().rules().seeded_by.clone());
    let players =
        use_memo(reading.clone(), |reading| Vec::from_iter(reading.sheet.players().cloned()));
    let (matches, lists) = use_matches(players.clone(), stated.clone(), stated.is_empty());
    // The entries whose ticks the user has changed.
    let (turned, is_made) = (use_state(BTreeSet::<usize>::new), use_mut_ref(|| false));
    let Some(matches) = matches else { return lists };

    let (events, sheet) = (sections.events(), reading.sheet.filled_in(&matches.lookups));
    let found = sections.standings(&sheet, &matches.lookups);
    let offered =
        Vec::from_iter((0..found.len()).filter(|&at| !matches!(found[at], Standing::Entered(..))));
    let is_ticked = |at: usize| offered.contains(&at) && found[at].is_new() != turned.contains(&at);
    let (mut kept, mut standings) = (sheet.clone(), Vec::new());
    kept.entries.clear();
    for (at, entry) in
        sheet.entries.iter().enumerate().filter(|&(at, _)| is_ticked(at) || !offered.contains(&at))
    {
        kept.entries.push(entry.clone());
        standings.push(if is_ticked(at) { Standing::New } else { found[at] });
    }
    let added = add_entries(
        &events,
        Some(sections.home),
        (&kept, &standings),
        &matches.kinds,
        &sections.congress_id(),
    );
    let count = standings.iter().filter(|it| it.is_new()).count();

    let line = |&at: &usize| {
        let (entry, turned) = (&sheet.entries[at], turned.clone());
        let onchange = move |_| turned.set(&*turned ^ &BTreeSet::from([at]));
        let rating = entry.player.rating_by(&matches.kinds).or(entry.player.rating);
        let doubt = if let Standing::Perhaps(section, no) = found[at] {
            Some(format!(
                "may be {}, who is entered already",
                forename_first(events[section].label(no))
            ))
        } else {
            None
        };
        let byes =
            (!entry.byes.is_empty()).then(|| format!("bye in round {}", listed(&entry.byes)));
        let facts = [rating.map(|it| it.to_string()), entry.section.clone(), byes, doubt];
        html! {
            <label key={at} class="check">
                <input type="checkbox" checked={is_ticked(at)} {onchange} />
                <span>{&entry.player.name}{" "}<small>{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</small></span>
            </label>
        }
    };
    let onclick = {
        let (editor, sections, added, onclose) =
            (editor.clone(), sections.clone(), added.clone(), onclose.clone());
        let (file, reading) = (file.clone(), reading.clone());
        move |_| {
            let Some(added) = added.clone().ok().filter(|_| !is_made.replace(true)) else { return };
            let notes = all_notes(&file, &reading.notes, &added);
            sections.keep(&editor, added.summary, added.sections, notes);
            onclose.emit(());
        }
    };
    // A doubt stays in sight once it is decided, even if that shows them to be entered already.
    let before =
        sections.standings(&reading.sheet.filled_in(&matches.undecided), &matches.undecided);
    let shown = Vec::from_iter(
        (0..before.len()).filter(|&at| !matches!(before[at], Standing::Entered(..))),
    );
    html! {
        <>
            {lists}
            {matches.draw(&players, &shown)}
            <section aria-label="New entries">
                <h2>{"New entries"}</h2>
                if offered.len() < found.len() {
                    <p>{format!("Entered already, and left as they are: {}.", grouped_count(found.len() - offered.len(), "player"))}</p>
                }
                <div class="ticks">{for offered.iter().map(line)}</div>
                {match &added {
                    Ok(added) if added.notes.is_empty() => Html::default(),
                    Ok(added) => import::notes(&all_notes(file, &[], added)),
                    Err(error) => states::trouble(&error.to_string()),
                }}
            </section>
            <footer class="buttons stuck">
                <button class="button" onclick={onclose.reform(drop)}>{"Cancel"}</button>
                <button class="button primary" disabled={count == 0 || added.is_err()} {onclick}>{format!("Enter {}", grouped_count(count, "player"))}</button>
            </footer>
        </>
    }
}
