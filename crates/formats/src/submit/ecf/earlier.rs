//! What an earlier file for the same event tells of the next.

use std::collections::BTreeSet;

use wallchart_core::{event::Event, sorting::CompactSort};

use super::{CLUB, CODE, NUMBER, OFFICIALS, files};
use crate::{
    Options, read,
    submit::{DetailValues, ascii, details::TIME},
};

/// What some files tell, as [`SubmissionRequest::senders`](crate::SubmissionRequest::senders) takes
/// it: the last number of every event code, and the details of those that are for these sections.
/// With it come the indices of the latter.
pub fn details_in_earlier_files(sections: &[Event], all: &[Vec<u8>]) -> (DetailValues, Vec<usize>) {
    let texts = all.iter().map(|bytes| std::str::from_utf8(bytes).unwrap_or_default()).enumerate();
    let numbered = |(at, text)| {
        Some((field(text, NUMBER)?.parse::<u32>().ok()?, at, text, field(text, "EVENT CODE")?))
    };
    let mut numbered = Vec::from_iter(texts.filter_map(numbered));
    numbered.compact_sort_unstable();
    let (mut details, mut own) = (DetailValues::new(), Vec::new());
    for (number, at, text, code) in numbered {
        let body = text.find("#EVENT NAME").map_or("", |start| &text[start..]);
        details.insert(files::senders_key(code), format!("{number} {}", files::checksum(body)));
        let sent = read("", text.as_bytes(), &Options::default()).map(|it| it.events);
        let sent = sent.unwrap_or_default();
        if !sent.is_empty() && sent.iter().all(|sent| sections.iter().any(|it| is_for(sent, it))) {
            own.push((at, text, code, sent[0].details().time_control.clone()));
        }
    }
    let codes = BTreeSet::from_iter(own.iter().map(|file| file.2));
    for (_, text, code, time) in &own {
        let named = OFFICIALS.into_iter().chain([("CLUB CODE", CLUB)]);
        let named = named.map(|(name, detail)| (detail, field(text, name)));
        // Of several files, it is not known which a section is to go in.
        let only = [(CODE, Some(*code)), (TIME, time.as_deref())];
        for (detail, value) in named.chain(only.into_iter().filter(|_| codes.len() == 1)) {
            details.extend(value.map(|value| (detail.key.to_owned(), value.to_owned())));
        }
    }
    (details, own.iter().map(|file| file.0).collect())
}

/// Next year's event has the same name, and so has another section. Neither may take the event code.
fn is_for(sent: &Event, section: &Event) -> bool {
    let (old, new) = (sent.details(), section.details());
    let is_a_league = sent.team_play().is_some() && section.team_play().is_some();
    old.name.split(" (").next() == ascii(&new.name).split(" (").next()
        && (is_a_league
            || old.section.is_none()
            || old.section == new.section.as_deref().map(ascii))
        && sent.span().zip(section.span()).is_some_and(|(a, b)| a.0 <= b.1 && b.0 <= a.1)
}

fn field<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    text.split('#').find_map(|field| field.strip_prefix(name)?.strip_prefix('=')).map(str::trim)
}
