//! The JSON of the English Chess Federation's League Management System.

mod version_1;
mod version_2;

use serde_json::Value;

use crate::{Format, NoteKind, decode::LineCounter, detect::Job, fields, foreign, json};

pub(crate) fn is_lms(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(2_000)];
    let has = |key: &str| head.contains(&format!("\"{key}\""));
    foreign::is_json(text)
        && (has("title") && (has("header") || head.contains("\"ERROR"))
            || has("fixtures") && (has("event_name") || has("fixture_id") && has("home_team")))
}

impl Job<'_> {
    pub(crate) fn lms(&mut self, text: &str) {
        let whole = match serde_json::from_str(text) {
            Ok(whole) => whole,
            Err(error) => return json::refuse(&error, &mut self.notes),
        };
        let parts = match whole {
            Value::Array(parts) => parts,
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => Vec::new(),
            one @ Value::Object(_) => vec![one],
        };
        let mut lines = Lines { text, counter: LineCounter::new(text), at: 0 };
        let mut titles = parts.iter().map(|part| text_of(&part["title"]));
        if let Some(title) = titles.find(|title| title.starts_with("ERROR")) {
            let cause = format!("the LMS gave no results, but this message: {title}");
            self.notes
                .error(NoteKind::Empty, cause)
                .hint("check the organisation's number and the event's name");
        } else if parts.iter().any(|part| part["fixtures"].is_array()) {
            parts.iter().for_each(|event| version_2::read(event, &mut lines, self));
        } else {
            version_1::read(&parts, &mut lines, self);
        }
        self.reading.format = Format::Lms;
        // Nobody can mend the columns of a file that a program wrote.
        self.reading.tables.clear();
    }
}

/// A number may be given as text, and text may be a link.
fn text_of(value: &Value) -> String {
    let text = match value {
        Value::String(text) => text,
        Value::Number(number) => return number.to_string(),
        Value::Null | Value::Bool(_) | Value::Array(_) | Value::Object(_) => return String::new(),
    };
    let mut parts = text.split('<');
    let first = parts.next().unwrap_or_default();
    let after_tags = parts.map(|part| part.split_once('>').map_or(part, |(_, rest)| rest));
    let plain: String = [first].into_iter().chain(after_tags).collect();
    fields::tidy(&plain.replace("&#039;", "'").replace("&amp;", "&")).into_owned()
}

/// Finds the line of each value, which the parser does not keep. They must be asked for in order.
struct Lines<'a> {
    text: &'a str,
    counter: LineCounter<'a>,
    at: usize,
}

impl Lines<'_> {
    /// By its first word, as far as that is sure to be written without escapes.
    fn of(&mut self, value: &str) -> u32 {
        let word = value.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let near = &self.text[self.at..self.text.floor_char_boundary(self.at + 5_000)];
        if let Some(found) = near.find(&format!("\"{word}")).filter(|_| !word.is_empty()) {
            self.at += found + 1;
        }
        self.counter.line_at(self.at)
    }
}
