use wallchart_formats::{Note, Setting, Severity};
use yew::prelude::*;

/// Where a setting is, while a file is being opened.
fn control(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Columns | Setting::Rows => "Rows and columns",
        Setting::DateOrder => "Order of dates",
        Setting::Encoding => "Character set",
        Setting::Scoring => "Win, draw and loss",
        // It is set once the event is open.
        Setting::Kind => return None,
    })
}

/// What a reader had to say, each note with its file and line.
pub fn notes<'a>(notes: impl IntoIterator<Item = &'a Note>) -> Html {
    let item = |note: &Note| {
        let line = note.line.map_or_else(String::new, |line| format!(", line {line}"));
        let place = note
            .setting
            .and_then(control)
            .map(|it| format!(", under “{it}” when you import the file"));
        html! {
            <li class={classes!((note.severity == Severity::Error).then_some("error"))}>
                <small>
                    <span class="kicker">{note.severity.to_string()}</span>
                    {format!(" · {}{line}", note.file)}
                </small>
                <p>{&note.cause}</p>
                // A note that was stored with an event may have a hint for the command alone.
                if let Some(hint) = note.hint.as_ref().filter(|hint| !hint.contains(" --")) { <p>{hint}{place}</p> }
            </li>
        }
    };
    html! { <ul class="notes">{for notes.into_iter().map(item)}</ul> }
}
