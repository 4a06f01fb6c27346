//! What an earlier file for the same event tells of the next.

use std::collections::BTreeSet;

use wallchart_core::event::Event;

use super::{CLUB, CODE, NUMBER, OFFICIALS, files};
use crate::{
    Options, read,
    submit::{DetailValues, ascii, details::TIME},
};

/// The details in those of some files that are the ECF's, for these sections, as
/// [`SubmissionRequest::senders`](crate::SubmissionRequest::senders) takes them. With them come the
/// indices of those files.
pub fn details_in_earlier_files(sections: &[Event], all: &[Vec<u8>]) -> (DetailValues, Vec<usize>) {
    let mut own = Vec::new();
    for (at, bytes) in all.iter().enumerate() {
        let text = std::str::from_utf8(bytes).unwrap_or_default();
        let number = field(text, NUMBER).and_then(|number| number.parse::<u32>().ok());
        let sent = number.and_then(|_| read("", bytes, &Options::default()).ok()?.events.pop());
        // Next year's event has the same name.
        let is_for = |sent: &Event, section: &Event| {
            let days = sent.span().zip(section.span());
            sent.details().name.split(" (").next()
                == ascii(&section.details().name).split(" (").next()
                && days.is_some_and(|(a, b)| a.0 <= b.1 && b.0 <= a.1)
        };
        let sent = sent.filter(|sent| sections.iter().any(|section| is_for(sent, section)));
        own.extend(number.zip(sent).map(|(number, sent)| (number, at, text, sent)));
    }
    own.sort_by_key(|file| file.0);
    let codes = BTreeSet::from_iter(own.iter().filter_map(|file| field(file.2, "EVENT CODE")));
    let mut details = DetailValues::new();
    for (number, _, text, sent) in &own {
        let code = field(text, "EVENT CODE").unwrap_or_default();
        let body = text.find("#EVENT NAME").map_or("", |start| &text[start..]);
        details.insert(files::senders_key(code), format!("{number} {}", files::checksum(body)));
        let named = OFFICIALS.into_iter().chain([("CLUB CODE", CLUB)]);
        let named = named.map(|(name, detail)| (detail, field(text, name)));
        // Of several files, it is not known which a section was in.
        let only = [(CODE, Some(code)), (TIME, sent.details().time_control.as_deref())];
        for (detail, value) in named.chain(only.into_iter().filter(|_| codes.len() == 1)) {
            details.extend(value.map(|value| (detail.key.to_owned(), value.to_owned())));
        }
    }
    (details, own.iter().map(|file| file.1).collect())
}

fn field<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    text.split('#').find_map(|field| field.strip_prefix(name)?.strip_prefix('=')).map(str::trim)
}
