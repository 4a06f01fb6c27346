//! Wallchart's own file: events exactly as the core holds them.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wallchart_core::event::{Draft, Event};

use crate::{NoteKind, Options, assemble::from_cards, note::Notes};

/// Raise this when an earlier Wallchart would lose or misread something that an event can hold, and
/// go on reading every earlier version.
const VERSION: u32 = 7;

#[derive(Serialize, Deserialize)]
struct EventsJson<Events> {
    wallchart_events: u32,
    events: Events,
}

pub(crate) fn is_json(text: &str) -> bool {
    const MARK: &str = "\"wallchart_events\":";
    text[..text.floor_char_boundary(500)].contains(MARK)
        || text.trim_start().starts_with('{') && text.contains(&MARK[..MARK.len() - 1])
}

pub(crate) fn read(text: &str, options: &Options, notes: &mut Notes) -> Option<Vec<Event>> {
    let version = parse::<serde::de::IgnoredAny>(text, notes)?.0.wallchart_events;
    if version > VERSION {
        let cause =
            format!("this file was saved by a newer version of Wallchart (format {version})");
        notes.error(NoteKind::UnknownFormat, cause).hint("update Wallchart");
        return None;
    }
    let (EventsJson { events: drafts, .. }, unknown) = parse::<Vec<Draft>>(text, notes)?;
    for key in unknown.iter().take(20) {
        let cause =
            format!("\"{key}\" does not belong in an event's file, and would be lost on reading");
        notes.error(NoteKind::Unreadable, cause).hint("correct or remove it");
    }
    if !unknown.is_empty() {
        return None;
    }
    let check = |mut draft: Draft| {
        options.overrule(&mut draft.rules);
        from_cards::validate(draft, notes)
    };
    Some(drafts.into_iter().filter_map(check).collect())
}

/// JSON as a value. The path of each key that the value has no place for goes into `unknown`.
///
/// # Errors
/// If it is not JSON, or not that of such a value.
pub(crate) fn with_unknown_keys<T: DeserializeOwned>(
    json: &[u8],
    unknown: &mut Vec<String>,
) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_slice(json);
    // As `dyn`, so that every caller shares one copy of the code that reads an event.
    let note: &mut dyn FnMut(serde_ignored::Path<'_>) =
        &mut |path| unknown.push(path.to_string().replace("?.", ""));
    let value = serde_ignored::deserialize(&mut reader, note)?;
    reader.end().map(|()| value)
}

fn parse<T: DeserializeOwned>(
    text: &str,
    notes: &mut Notes,
) -> Option<(EventsJson<T>, Vec<String>)> {
    let mut unknown = Vec::new();
    let file = with_unknown_keys(text.as_bytes(), &mut unknown);
    Some((file.map_err(|error| refuse(&error, notes)).ok()?, unknown))
}

pub(crate) fn refuse(error: &serde_json::Error, notes: &mut Notes) {
    let note = match error.is_eof() {
        true => notes.error(NoteKind::CutOff, "the file is cut off"),
        false => {
            notes.error(NoteKind::Unreadable, format!("the Wallchart file is damaged: {error}"))
        }
    };
    note.at(error.line() as u32);
}

pub(crate) fn write(events: &[Event]) -> serde_json::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(&EventsJson { wallchart_events: VERSION, events })?;
    bytes.push(b'\n');
    Ok(bytes)
}
