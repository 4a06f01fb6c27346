use std::str::FromStr;

use wallchart_core::event::{ByeKind, EntryKind, Outcome, Round, StartNo};

use crate::{
    NoteKind,
    assemble::from_cards::PlayerCards,
    note::{Notes, quoted},
};

/// A record, cut by columns. They count from 1 and include both ends, as in FIDE's text.
pub(super) struct TrfLine<'a> {
    pub(super) number: u32,
    text: &'a str,
    /// Where each character starts; empty if columns are bytes.
    starts: Vec<usize>,
}

impl<'a> TrfLine<'a> {
    pub(super) fn new(number: u32, text: &'a str) -> Self {
        let mut line = Self::by_bytes(number, text);
        if !line.text.is_ascii() {
            line.starts = line.text.char_indices().map(|(start, _)| start).collect();
        }
        line
    }

    pub(super) fn by_bytes(number: u32, text: &'a str) -> Self {
        Self { number, text: text.trim_end(), starts: Vec::new() }
    }

    pub(super) fn width(&self) -> usize {
        if self.starts.is_empty() { self.text.len() } else { self.starts.len() }
    }

    fn start_of(&self, column: usize) -> usize {
        if self.starts.is_empty() {
            self.text.ceil_char_boundary(column - 1)
        } else {
            self.starts.get(column - 1).copied().unwrap_or(self.text.len())
        }
    }

    /// Without the spaces around it.
    pub(super) fn field(&self, first: usize, last: usize) -> &'a str {
        self.text[self.start_of(first)..self.start_of(last + 1)].trim()
    }

    /// A space past the end of the line.
    pub(super) fn letter(&self, column: usize) -> char {
        let letter = self.text[self.start_of(column)..].chars().next();
        letter.filter(|letter| !letter.is_whitespace()).unwrap_or(' ')
    }

    pub(super) fn code(&self) -> &'a str {
        if self.is_record() || self.text.starts_with("001") { self.field(1, 3) } else { "" }
    }

    /// Three characters, and then a space or nothing.
    pub(super) fn is_record(&self) -> bool {
        self.letter(1) != ' ' && self.letter(4) == ' '
    }

    /// With any spaces in it.
    pub(super) fn up_to(&self, last: usize) -> &'a str {
        &self.text[..self.start_of(last + 1)]
    }

    pub(super) fn from(&self, first: usize) -> &'a str {
        self.text[self.start_of(first)..].trim()
    }

    /// All that follows the code.
    pub(super) fn content(&self) -> &'a str {
        self.from(4)
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.content().split_whitespace()
    }

    /// Whether it has one of the codes, and something after it.
    pub(super) fn is_filled(&self, codes: &[&str]) -> bool {
        codes.contains(&self.code()) && !self.content().is_empty()
    }

    pub(super) fn round(&self, text: &str, notes: &mut Notes) -> Option<Round> {
        let round = text.parse::<u8>().ok().and_then(Round::new);
        if round.is_none() {
            self.refuse(text, "a round from 1 to 99", notes);
        }
        round
    }

    /// `Some(None)` for a blank or zero.
    pub(super) fn round_or_all(&self, text: &str, notes: &mut Notes) -> Option<Option<Round>> {
        if text.bytes().all(|byte| byte == b'0') {
            Some(None)
        } else {
            self.round(text, notes).map(Some)
        }
    }

    /// The row of a player whom this line names.
    pub(super) fn row_of(
        &self,
        no: StartNo,
        cards: &PlayerCards,
        notes: &mut Notes,
    ) -> Option<usize> {
        let row = cards.index_of(no);
        if row.is_none() && no.0 != 0 {
            let cause = format!("this {} line names {no}, who is not in the file", self.code());
            notes.warn(NoteKind::LeftOut, cause).at(self.number);
        }
        row
    }

    /// The start of a line 240.
    pub(super) fn booked_bye(&self, notes: &mut Notes) -> Option<(ByeKind, Round)> {
        let kind = match self.letter(5).to_ascii_uppercase() {
            'F' => ByeKind::Full,
            'H' => ByeKind::Half,
            'Z' | ' ' => ByeKind::Zero,
            _ => {
                self.refuse(self.field(5, 5), "a kind of bye (F, H or Z)", notes);
                return None;
            }
        };
        Some((kind, self.round(self.field(7, 9), notes)?))
    }

    /// The kind of result that a line 299 is about; a space for a penalty or bonus.
    pub(super) fn abnormal_kind(&self, notes: &mut Notes) -> Option<char> {
        let kind = Some(self.letter(5).to_ascii_uppercase()).filter(|&it| " WDLFHZ+-".contains(it));
        if kind.is_none() {
            self.refuse(self.field(5, 5), "a kind of result", notes);
        }
        kind
    }

    /// `what` completes "… is not": `a starting number`.
    pub(super) fn parse<T: FromStr>(&self, text: &str, what: &str, notes: &mut Notes) -> Option<T> {
        let value = text.parse().ok();
        if value.is_none() {
            self.refuse(text, what, notes);
        }
        value
    }

    pub(super) fn refuse(&self, text: &str, what: &str, notes: &mut Notes) {
        let cause = format!("{} in this {} line is not {what}", quoted(text), self.code());
        notes.error(NoteKind::Unreadable, cause).at(self.number);
    }
}

/// What a line 299 calls a kind of result.
pub(super) fn abnormal_letter(kind: EntryKind) -> Option<char> {
    Some(match kind {
        EntryKind::Played { outcome: Outcome::Win, .. } => 'W',
        EntryKind::Played { outcome: Outcome::Draw, .. } => 'D',
        EntryKind::Played { outcome: Outcome::Loss, .. } => 'L',
        EntryKind::Forfeit { won: true, .. } => '+',
        EntryKind::Forfeit { won: false, .. } => '-',
        EntryKind::Bye(ByeKind::Full) => 'F',
        EntryKind::Bye(ByeKind::Half) => 'H',
        EntryKind::Bye(ByeKind::Zero) | EntryKind::Absent => 'Z',
        EntryKind::Bye(ByeKind::Pairing) | EntryKind::Pending { .. } => return None,
    })
}
