//! Cuts the run of `#NAME=value` fields into the event, its players and its blocks of results.

use std::{borrow::Cow, cell::Cell};

use wallchart_core::sorting::CompactSort;

use crate::{
    NoteKind,
    decode::LineCounter,
    fields::tidy,
    note::{Notes, quoted},
};

#[derive(Clone)]
pub(super) struct Field<'a> {
    /// In capitals and without spaces, which mean nothing in a name.
    pub key: String,
    /// The name as it was written.
    pub name: &'a str,
    pub value: Cow<'a, str>,
    pub line: u32,
    is_used: Cell<bool>,
}

/// The fields of the event, of one player or of one game.
#[derive(Default)]
pub(super) struct Record<'a> {
    pub line: u32,
    fields: Vec<Field<'a>>,
}

impl<'a> Record<'a> {
    /// The first of these that has a value. Asking for a field marks it as used.
    pub fn field(&self, keys: &[&str]) -> Option<&Field<'a>> {
        let find =
            |key: &&str| self.fields.iter().find(|it| it.key == *key && !it.value.is_empty());
        keys.iter().find_map(find).inspect(|field| field.is_used.set(true))
    }

    pub fn value(&self, keys: &[&str]) -> &str {
        self.field(keys).map_or("", |field| &field.value)
    }

    pub fn unused(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| !field.is_used.get() && !field.value.is_empty())
    }

    fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|field| field.key == key)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    Section,
    Match,
    Other,
}

pub(super) struct Block<'a> {
    pub kind: BlockKind,
    pub name: String,
    pub line: u32,
    /// Each has the `RESULTS DATE` and `WHITE ON` that were in force.
    pub games: Vec<Record<'a>>,
    defaults: Vec<Field<'a>>,
}

/// One event's file. Several may have been run together.
#[derive(Default)]
pub(super) struct Submission<'a> {
    pub event: Record<'a>,
    pub players: Vec<Record<'a>>,
    pub blocks: Vec<Block<'a>>,
    is_finished: bool,
}

/// No record has so many fields, and the limit keeps a search among them short.
const MOST_FIELDS: usize = 100;

pub(super) fn key_of(name: &str) -> String {
    name.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect()
}

fn field<'a>(name: &'a str, value: &'a str, line: u32) -> Field<'a> {
    let (key, name, value) = (key_of(name), name.trim(), tidy(value));
    Field { key, name, value, line, is_used: Cell::new(false) }
}

/// Nothing is given back of a file that stops before `#FINISH`.
pub(super) fn split<'a>(text: &'a str, notes: &mut Notes) -> Vec<Submission<'a>> {
    let (mut lines, mut place) = (LineCounter::new(text), 0);
    let mut pieces = text.split('#').map(|piece| {
        let line = lines.line_at(place);
        place += piece.len() + 1;
        (piece, line)
    });
    if let Some((before, line)) = pieces.next().filter(|(before, _)| !before.trim().is_empty()) {
        let cause = format!("{} comes before the first field, and is left out", quoted(before));
        notes.warn(NoteKind::LeftOut, cause).at(line);
    }
    let (mut done, mut current) = (Vec::new(), Submission::default());
    let (mut columns, mut last_line) = (Vec::new(), 1);
    while let Some((piece, line)) = pieces.next() {
        let (name, value) = piece.split_once('=').unwrap_or((piece, ""));
        let field = field(name, value, line);
        last_line = line;
        match field.key.as_str() {
            // Old editors end a file with Ctrl-Z.
            "" | "\u{1A}" if field.value.is_empty() => {}
            "EVENTDETAILS" if current.is_finished => done.push(std::mem::take(&mut current)),
            "EVENTDETAILS" if !current.players.is_empty() => {
                let cause = "another event begins here, and the one before has no #FINISH";
                notes.error(NoteKind::CutOff, cause).at(line);
                return Vec::new();
            }
            _ if current.is_finished => {
                let cause =
                    format!("{} comes after #FINISH, and is left out", quoted(piece.trim()));
                notes.warn(NoteKind::LeftOut, cause).at(line);
            }
            "COLUMN" => columns.push(value),
            "TABLESTART" => current.table(&std::mem::take(&mut columns), &mut pieces, line, notes),
            _ => current.add(field, notes),
        }
    }
    if !current.is_finished {
        notes
            .error(NoteKind::CutOff, "the file is cut off: it does not end with #FINISH")
            .at(last_line)
            .hint("ask for it again; if no game is missing, add #FINISH# as its last line");
        return Vec::new();
    }
    done.push(current);
    done
}

impl<'a> Submission<'a> {
    fn add(&mut self, field: Field<'a>, notes: &mut Notes) {
        let line = field.line;
        let kind = match field.key.as_str() {
            "EVENTDETAILS" | "PLAYERLIST" => return,
            "FINISH" => return self.is_finished = true,
            "SECTIONRESULTS" => BlockKind::Section,
            "MATCHRESULTS" => BlockKind::Match,
            "OTHERRESULTS" => BlockKind::Other,
            "RESULTSDATE" | "WHITEON" if let Some(block) = self.blocks.last_mut() => {
                block.defaults.retain(|earlier| earlier.key != field.key);
                return block.defaults.push(field);
            }
            key => {
                self.begin_record(key, line);
                return self.extend_record(field, notes);
            }
        };
        let (name, games, defaults) = (field.value.into_owned(), Vec::new(), Vec::new());
        self.blocks.push(Block { kind, name, line, games, defaults });
    }

    /// Begins a player or a game, if this is the field that does so.
    fn begin_record(&mut self, key: &str, line: u32) {
        if key == "PIN" {
            self.players.push(Record { line, fields: Vec::new() });
        } else if key == "PIN1" {
            if self.blocks.is_empty() {
                let (name, games, defaults) = Default::default();
                self.blocks.push(Block { kind: BlockKind::Other, name, line, games, defaults });
            }
            if let Some(block) = self.blocks.last_mut() {
                block.games.push(Record { line, fields: block.defaults.clone() });
            }
        }
    }

    /// Adds to whichever record was begun last.
    fn extend_record(&mut self, field: Field<'a>, notes: &mut Notes) {
        let block = self.blocks.last_mut();
        let block_line = block.as_ref().map_or(0, |block| block.line);
        let game = block.and_then(|block| block.games.last_mut());
        let player = self.players.last_mut().filter(|player| {
            game.as_ref().map_or(player.line >= block_line, |game| player.line > game.line)
        });
        let is_of_a_game = matches!(field.key.as_str(), "PIN2" | "SCORE");
        let fault = match player.or(game) {
            Some(record) if record.has(&field.key) && field.key != "COMMENT" => {
                "is given twice for one player or game"
            }
            Some(record) if record.fields.len() < MOST_FIELDS => return record.fields.push(field),
            Some(_) => "is one field too many for one player or game",
            None if is_of_a_game => "belongs to no game",
            None => return self.event.fields.push(field),
        };
        let cause = format!("{} {fault}", quoted(field.name));
        let hint = "each player begins with #PIN, and each game with #PIN1";
        notes.error(NoteKind::Unreadable, cause).at(field.line).hint(hint);
    }

    /// Bare values, row by row, as far as `#TABLE END`.
    fn table(
        &mut self,
        columns: &[&'a str],
        pieces: &mut impl Iterator<Item = (&'a str, u32)>,
        start: u32,
        notes: &mut Notes,
    ) {
        let mut row: Vec<Field> = Vec::new();
        let is_first = |key: &str| matches!(key, "PIN" | "PIN1");
        let has_pins = columns.iter().any(|name| is_first(&key_of(name)));
        let mut is_ended = false;
        for (value, line) in pieces {
            is_ended = key_of(value) == "TABLEEND";
            if is_ended {
                break;
            }
            // Some programs end each row with a `#` too.
            if !has_pins
                || row.is_empty() && value.trim().is_empty() && value.contains(['\r', '\n'])
            {
                continue;
            }
            row.push(field(columns[row.len()], value, line));
            if row.len() == columns.len() {
                row.compact_sort_by_key(|field| !is_first(&field.key));
                row.drain(..).for_each(|field| self.add(field, notes));
            }
        }
        if !has_pins {
            notes
                .error(NoteKind::Unreadable, "this table has no #COLUMN for PIN or PIN1")
                .at(start);
        } else if !is_ended {
            notes.error(NoteKind::CutOff, "this table has no #TABLE END").at(start);
        } else if !row.is_empty() {
            let cause = format!("the values of this table do not fill rows of {}", columns.len());
            notes
                .error(NoteKind::Unreadable, cause)
                .at(start)
                .hint("give every row a # for each column");
        }
    }
}
