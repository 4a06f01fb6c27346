//! The tags of a PGN file, game by game. Moves are not checked.

mod game;
mod moves;
mod sides;
mod tags;
mod when;
pub(crate) mod write;

use memchr::{memchr2, memchr3, memrchr2};

use self::{
    moves::MoveText,
    tags::{Tags, tag, unescaped},
};
use crate::{
    NoteKind, Options,
    assemble::from_games::Gatherer,
    decode::{self, LineCounter},
    fields,
    note::{Notes, quoted},
    recurring::RecurringNotes,
};

/// Looks at the start of the file only.
pub(crate) fn is_pgn(text: &str) -> bool {
    let lines = decode::lines(text).take(1_000).map(|(_, line)| line.trim_start());
    let mut tags = lines.filter(|line| line.starts_with('[')).filter_map(tag);
    tags.any(|(name, ..)| fields::is_one_of(name, &["white", "black", "event"]))
}

pub(crate) fn read(text: &str, options: &Options, notes: &mut Notes, sink: &mut Gatherer) {
    let mut reader = PgnReader {
        text,
        lines: LineCounter::new(text),
        options,
        notes,
        recurring: RecurringNotes::default(),
        sink,
        event: String::new(),
        is_casual: false,
        has_moves: None,
    };
    let bytes = text.as_bytes();
    let line_end =
        |from: usize| memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |to| from + to);
    let mut tags = Tags::default();
    let mut moves = MoveText::default();
    let mut at = 0;
    while at < bytes.len() {
        let found = match bytes[at..] {
            [b'\n', b'[', ..] => at + 1,
            [b'\r', b'\n', b'[', ..] => at + 2,
            _ => memchr3(b'[', b'{', b';', &bytes[at..]).map_or(bytes.len(), |to| at + to),
        };
        let stretch = text[at..found].trim_ascii();
        let last_line =
            || &stretch[memrchr2(b'\n', b'\r', stretch.as_bytes()).map_or(0, |end| end + 1)..];
        if !matches!(bytes[at..found], [] | [.., b'\n' | b'\r']) && last_line().starts_with('%') {
            at = line_end(found);
            continue;
        }
        if !stretch.is_empty() && !stretch.starts_with('%') {
            moves.add(stretch);
        }
        at = match bytes.get(found) {
            Some(b'[') => match tag(&text[found..]) {
                Some((name, raw, length)) => {
                    let mut slot = tags.slot(name);
                    if !moves.is_empty() || slot.as_ref().is_some_and(|slot| slot.is_some()) {
                        reader.game(&tags, &moves);
                        (tags, moves) = Default::default();
                        slot = tags.slot(name);
                    }
                    if let Some(slot) = slot {
                        *slot = Some(unescaped(raw));
                    }
                    tags.start.get_or_insert(found);
                    found + length
                }
                None => reader.not_a_tag(text, found, line_end(found)),
            },
            Some(b'{') => {
                let end = reader.comment_end(text, found);
                if tags.start.is_some() {
                    moves.last_comment = text[found + 1..end].trim_end_matches('}');
                }
                end
            }
            _ => line_end(found),
        };
    }
    reader.game(&tags, &moves);
    reader.recurring.tell(notes);
}

struct PgnReader<'a> {
    text: &'a str,
    lines: LineCounter<'a>,
    options: &'a Options,
    notes: &'a mut Notes,
    recurring: RecurringNotes,
    sink: &'a mut Gatherer,
    /// A game that names no event stays with the game before.
    event: String,
    is_casual: bool,
    /// Whether any game of the file has its moves, once that has been asked.
    has_moves: Option<bool>,
}

impl PgnReader<'_> {
    /// A comment that is never closed would swallow the games after it.
    fn comment_end(&mut self, text: &str, start: usize) -> usize {
        let rest = &text.as_bytes()[start + 1..];
        let end = memchr2(b'}', b'{', rest);
        if let Some(end) = end.filter(|&end| rest[end] == b'}') {
            return start + end + 2;
        }
        let stop = start + 1 + end.unwrap_or(rest.len());
        let Some(next_game) = text[start..stop].find("\n[Event \"") else {
            return if end.is_some() || !text[start..].contains("[White \"") {
                stop
            } else {
                self.unclosed(start, stop)
            };
        };
        let cause = "this comment is never closed, and is taken to end with its game";
        self.notes.warn(NoteKind::Unreadable, cause).at(self.lines.line_at(start));
        start + next_game
    }

    fn unclosed(&mut self, start: usize, stop: usize) -> usize {
        let cause = "this comment is never closed, and hides the games after it";
        self.notes.error(NoteKind::Unreadable, cause).at(self.lines.line_at(start)).hint("add a }");
        stop
    }

    /// Where to go on after a bracket that opens no tag.
    fn not_a_tag(&mut self, text: &str, start: usize, end: usize) -> usize {
        if !text[..start].ends_with(['\n', '\r']) && start > 0 || text[start..].starts_with("[%") {
            return start + 1;
        }
        let written = &text[start..end];
        let name = written[1..].split(|c: char| !c.is_ascii_alphanumeric()).next();
        let line = self.lines.line_at(start);
        if end == text.len() && !written.contains(']') {
            self.notes
                .error(NoteKind::CutOff, "the file is cut off in the middle of a tag")
                .at(line);
        } else if name.is_some_and(|name| Tags::default().slot(name).is_some()) {
            let cause = format!("{} is not a whole tag", quoted(written));
            self.notes
                .error(NoteKind::Unreadable, cause)
                .at(line)
                .hint("write it as [Name \"value\"]");
        }
        end
    }
}
