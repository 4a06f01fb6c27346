//! `[Name "value"]`.

use std::borrow::Cow;

use memchr::{memchr, memchr3};

use super::sides::SIDE_DETAILS;
use crate::fields;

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
    pub(super) utc_time: TagValue<'a>,
    pub(super) variant: TagValue<'a>,
    pub(super) round: TagValue<'a>,
    pub(super) board: TagValue<'a>,
    pub(super) result: TagValue<'a>,
    pub(super) termination: TagValue<'a>,
    pub(super) remarks: TagValue<'a>,
    pub(super) scoring: TagValue<'a>,
    time_control: TagValue<'a>,
    pub(super) white: SideTags<'a>,
    pub(super) black: SideTags<'a>,
    rare: Vec<(RareTag, TagValue<'a>)>,
}

/// Tags that few files have, and that would make every game slower to read if each had a field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RareTag {
    GameStartTime,
    StartTime,
    Time,
    EndTime,
    EndDate,
    PlyCount,
    Rated,
    StudyName,
    HomeTeam,
}

#[derive(Default)]
pub(super) struct SideTags<'a> {
    pub(super) name: TagValue<'a>,
    pub(super) rating: TagValue<'a>,
    pub(super) title: TagValue<'a>,
    pub(super) id: TagValue<'a>,
    pub(super) team: TagValue<'a>,
    pub(super) federation: TagValue<'a>,
    pub(super) no: TagValue<'a>,
    /// By their indexes in [`SIDE_DETAILS`], in order.
    pub(super) details: Vec<(usize, TagValue<'a>)>,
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
        let mut buffer = [0; 20];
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
            b"utctime" => return Some(&mut self.utc_time),
            b"variant" => return Some(&mut self.variant),
            b"round" => return Some(&mut self.round),
            b"board" => return Some(&mut self.board),
            b"result" => return Some(&mut self.result),
            b"termination" => return Some(&mut self.termination),
            b"remarks" => return Some(&mut self.remarks),
            b"scoring" => return Some(&mut self.scoring),
            b"timecontrol" => return Some(&mut self.time_control),
            b"gamestarttime" => return Some(slot_in(&mut self.rare, RareTag::GameStartTime)),
            b"starttime" => return Some(slot_in(&mut self.rare, RareTag::StartTime)),
            b"time" => return Some(slot_in(&mut self.rare, RareTag::Time)),
            b"endtime" => return Some(slot_in(&mut self.rare, RareTag::EndTime)),
            b"enddate" => return Some(slot_in(&mut self.rare, RareTag::EndDate)),
            b"plycount" => return Some(slot_in(&mut self.rare, RareTag::PlyCount)),
            b"rated" => return Some(slot_in(&mut self.rare, RareTag::Rated)),
            b"studyname" => return Some(slot_in(&mut self.rare, RareTag::StudyName)),
            b"hometeam" => return Some(slot_in(&mut self.rare, RareTag::HomeTeam)),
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
            _ => {
                let is_named = |(name, _): &(&str, _)| name.as_bytes().eq_ignore_ascii_case(rest);
                slot_in(&mut side.details, SIDE_DETAILS.iter().position(is_named)?)
            }
        })
    }

    pub(super) fn rare(&self, tag: RareTag) -> &str {
        self.rare.iter().find(|found| found.0 == tag).map_or("", |found| known(&found.1))
    }
}

/// The slots are kept in order.
fn slot_in<'s, 'a, K: Ord>(slots: &'s mut Vec<(K, TagValue<'a>)>, key: K) -> &'s mut TagValue<'a> {
    let at = slots.binary_search_by(|slot| slot.0.cmp(&key)).unwrap_or_else(|at| {
        slots.insert(at, (key, None));
        at
    });
    &mut slots[at].1
}

/// Empty for a tag that is missing or says that it does not know.
pub(super) fn known<'a>(value: &'a TagValue) -> &'a str {
    value.as_deref().filter(|text| !matches!(*text, "?" | "-")).unwrap_or_default()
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
