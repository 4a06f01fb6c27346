//! An entry sheet as it was read, with the user's say in its columns.

use std::rc::Rc;

use wallchart_formats::{
    Columns, DateOrder, ENTRY_ROLES, EntryReading, Note, Options, Refusal, Severity,
};
use yew::prelude::*;

use crate::{
    components::{
        controls::{Select, choices},
        states,
    },
    hooks::use_latest_task,
    import::{self, ImportSource},
    words::{capitalised, grouped_count},
    workers::files::FileWorker,
};

const ORDERS: [(&str, &str); 3] =
    [("", "Automatic"), ("day", "Day first"), ("month", "Month first")];

/// The outer error is the browser's.
pub async fn read_sheet(
    source: ImportSource,
    options: Options,
) -> Result<Result<EntryReading, Refusal>, String> {
    FileWorker::start().await?.entries(&source.name, &source.content, options).await
}

/// A refusal, for under a form.
pub fn in_words(refusal: Refusal) -> String {
    let errors = || refusal.notes.iter().filter(|note| note.severity == Severity::Error);
    let line = |note: &Note| match note.line {
        Some(line) => format!("Line {line}: {}.\n", note.cause),
        None => format!("{}.\n", capitalised(&note.cause)),
    };
    let hint = errors().find_map(|note| Some(capitalised(note.hint.as_ref()?) + "."));
    errors().map(line).chain(hint).collect()
}

/// The reading, unless it is refused or on its way, and what to show of it.
#[hook]
pub fn use_sheet(source: &ImportSource) -> (Option<Rc<EntryReading>>, Html) {
    let options = use_state(Options::default);
    let (read, _) =
        use_latest_task((source.clone(), (*options).clone()), async |(source, options)| {
            read_sheet(source, options).await.map(|outcome| outcome.map(Rc::new))
        });
    let (reading, notes, columns) = match read.as_deref() {
        None => return (None, states::waiting(&format!("Reading {}…", source.name))),
        Some(Err(cause)) => return (None, states::trouble(cause)),
        Some(Ok(Ok(reading))) => (Some(reading.clone()), &reading.notes, Some(&reading.columns)),
        Some(Ok(Err(refusal))) => {
            (None, &refusal.notes, refusal.tables.first().map(|it| &it.columns))
        }
    };
    let size = reading.as_ref().map_or("It cannot be read.".to_owned(), |reading| {
        let (entries, sections) = (&reading.sheet.entries, reading.sheet.sections.len());
        let byes = entries.iter().map(|entry| entry.byes.len()).sum();
        let sections = if sections > 0 {
            format!(" in {}", grouped_count(sections, "section"))
        } else {
            String::new()
        };
        format!(
            "{}{sections}, with {}.",
            grouped_count(entries.len(), "player"),
            grouped_count(byes, "bye")
        )
    });
    let notes = Vec::from_iter(notes.iter().map(|note| Note { setting: None, ..note.clone() }));
    let shown = html! {
        <section aria-label="The entry sheet">
            <h2>{&source.name}</h2>
            <p>{size}</p>
            if !notes.is_empty() { <div class="said" tabindex="0" role="group" aria-label="Notes">{import::notes(&notes)}</div> }
            if let Some(columns) = columns.filter(|it| !it.headings.is_empty()) { {column_controls(columns, &options)} }
        </section>
    };
    (reading, shown)
}

fn column_controls(columns: &Columns, options: &UseStateHandle<Options>) -> Html {
    let control = |(at, (heading, role)): (usize, (&String, &Option<String>))| {
        let options = options.clone();
        let onchange = move |role| {
            let mut changed = (*options).clone();
            changed.columns.insert((at + 1).to_string(), role);
            options.set(changed);
        };
        let label = if heading.is_empty() { format!("Column {}", at + 1) } else { heading.clone() };
        let value = role.clone().unwrap_or("ignore".to_owned());
        html! { <Select {label} choices={choices(ENTRY_ROLES)} {value} {onchange} /> }
    };
    let orders = [None, Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst)];
    let value = ORDERS[orders.iter().position(|it| *it == options.date_order).unwrap_or(0)].0;
    let options = options.clone();
    let onchange = move |value: String| {
        let date_order = ORDERS.iter().position(|it| it.0 == value).and_then(|at| orders[at]);
        options.set(Options { date_order, ..(*options).clone() });
    };
    html! {
        <details>
            <summary>{"Which column holds what"}</summary>
            <div class="sheet-columns">
                {for columns.headings.iter().zip(&columns.roles).enumerate().map(control)}
                <Select label="Order of dates" choices={choices(&ORDERS)} {value} {onchange} />
            </div>
        </details>
    }
}
