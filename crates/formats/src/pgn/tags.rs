//! `[Name "value"]`.

use std::borrow::Cow;

use memchr::{memchr, memchr3};
use wallchart_core::event::StartNo;

use crate::{assemble::from_games::RowPlayer, fields};

/// The tags of a game that bear on results.
#[derive(Default)]
pub(super) struct Tags<'a> {
    /// Where the first tag starts, once there is one.
    pub(super) start: Option<usize>,
    pub(super) event: TagValue<'a>,
    pub(super) section: TagValue<'a>,
    pub(super) site: TagValue<'a>,
    /// Date, UTCDate and EventDate.
    pub(super) dates: [TagValue<'a>; 3],
    pub(super) time: TagValue<'a>,
    pub(super) round: TagValue<'a>,
    pub(super) board: TagValue<'a>,
    pub(super) result: TagValue<'a>,
    pub(super) termination: TagValue<'a>,
    pub(super) remarks: TagValue<'a>,
    pub(super) scoring: TagValue<'a>,
    time_control: TagValue<'a>,
    pub(super) white: SideTags<'a>,
    pub(super) black: SideTags<'a>,
}

#[derive(Default)]
pub(super) struct SideTags<'a> {
    pub(super) name: TagValue<'a>,
    rating: TagValue<'a>,
    title: TagValue<'a>,
    id: TagValue<'a>,
    team: TagValue<'a>,
    federation: TagValue<'a>,
    no: TagValue<'a>,
}

type TagValue<'a> = Option<Cow<'a, str>>;

impl<'a> Tags<'a> {
    /// PGN counts in seconds, but arbiters also type `90+30` in minutes. So `60+0` or `120+1`, which
    /// only a server writes, gets its unit.
    pub(super) fn time_control(&self) -> Cow<'_, str> {
        match known(&self.time_control).split_once('+') {
            Some((base @ ("60" | "120"), increment @ ("0" | "1"))) => {
                format!("{base} s + {increment} s").into()
            }
            _ => known(&self.time_control).into(),
        }
    }

    pub(super) fn slot(&mut self, name: &str) -> Option<&mut TagValue<'a>> {
        let mut buffer = [0; 16];
        let lower = buffer.get_mut(..name.len())?;
        lower.copy_from_slice(name.as_bytes());
        lower.make_ascii_lowercase();
        let (side, rest) = match &*lower {
            b"event" => return Some(&mut self.event),
            b"section" => return Some(&mut self.section),
            b"site" => return Some(&mut self.site),
            b"date" => return Some(&mut self.dates[0]),
            b"utcdate" => return Some(&mut self.dates[1]),
            b"eventdate" => return Some(&mut self.dates[2]),
            b"utctime" => return Some(&mut self.time),
            b"round" => return Some(&mut self.round),
            b"board" => return Some(&mut self.board),
            b"result" => return Some(&mut self.result),
            b"termination" => return Some(&mut self.termination),
            b"remarks" => return Some(&mut self.remarks),
            b"scoring" => return Some(&mut self.scoring),
            b"timecontrol" => return Some(&mut self.time_control),
            [b'w', b'h', b'i', b't', b'e', rest @ ..] => (&mut self.white, rest),
            [b'b', b'l', b'a', b'c', b'k', rest @ ..] => (&mut self.black, rest),
            _ => return None,
        };
        Some(match rest {
            b"" => &mut side.name,
            b"elo" => &mut side.rating,
            b"title" => &mut side.title,
            b"fideid" => &mut side.id,
            b"team" => &mut side.team,
            b"federation" => &mut side.federation,
            b"startno" => &mut side.no,
            _ => return None,
        })
    }
}

/// Empty for a tag that is missing or says that it does not know.
pub(super) fn known<'a>(value: &'a TagValue) -> &'a str {
    value.as_deref().filter(|text| !matches!(*text, "?" | "-")).unwrap_or_default()
}

impl SideTags<'_> {
    pub(super) fn entrant(&self) -> RowPlayer<'_> {
        let given = |value| Some(known(value)).filter(|text| !text.is_empty());
        RowPlayer {
            no: known(&self.no).parse().ok().map(StartNo),
            rating: fields::rating(known(&self.rating)).and_then(|written| written.rating),
            title: fields::title(known(&self.title)),
            id: fields::id(known(&self.id)),
            federation: given(&self.federation),
            club: given(&self.team),
            ..RowPlayer::named(known(&self.name))
        }
    }
}

/// The name, raw value and length of a tag at the start of the text. Quotation marks are often
/// left unescaped, so the value runs to one that the closing bracket follows.
pub(super) fn tag(text: &str) -> Option<(&str, &str, usize)> {
    let bytes = text.as_bytes();
    let skip = |from: usize, passes: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| passes(byte)).count()
    };
    let is_blank: fn(&u8) -> bool = |byte| matches!(byte, b' ' | b'\t');
    let name_start = skip(1, is_blank);
    let name_end = skip(name_start, |byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let start = skip(name_end, is_blank) + 1;
    if name_end == name_start || bytes.get(start - 1) != Some(&b'"') {
        return None;
    }
    let mut at = start;
    loop {
        let end =
            at + memchr3(b'"', b'\n', b'\r', &bytes[at..]).filter(|&to| bytes[at + to] == b'"')?;
        at = skip(end + 1, is_blank);
        if bytes.get(at) == Some(&b']') {
            let backslashes = bytes[start..end].iter().rev().take_while(|&&b| b == b'\\').count();
            let ends_the_line = matches!(bytes.get(at + 1), None | Some(b'\r' | b'\n'));
            if backslashes % 2 == 0 || ends_the_line {
                return Some((&text[name_start..name_end], &text[start..end], at + 1));
            }
        }
    }
}

pub(super) fn unescaped(raw: &str) -> Cow<'_, str> {
    if fields::is_tidy(raw, b'\\') {
        return raw.into();
    }
    if memchr(b'\\', raw.as_bytes()).is_none() {
        return fields::tidy(raw);
    }
    let parts: Vec<String> = raw.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    fields::tidy(&parts.join("\\")).into_owned().into()
}
