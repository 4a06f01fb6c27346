//! The little that a game's moves say of its result: how it ends, and whether it began.

use memchr::memmem;

use super::{
    PgnReader,
    tags::{RareTag, Tags, known},
};
use crate::{NoteKind, assemble::from_games::ResultRemarks, recurring::Topic};

const NEVER_BEGAN: Topic = Topic::remark(
    NoteKind::Assumed,
    "a game that ends with {} before both players have moved is taken as a forfeit, and is not rated",
);
const HARDLY_BEGAN: Topic = Topic::warning(
    NoteKind::Assumed,
    "this game ends before both players have moved, and is counted as played",
    "if it was a forfeit, write its result as +/- or -/+",
);

/// What sites and arbiters write of a game for which somebody never came.
const ABSENCES: [&str; 13] = [
    "abort",
    "no show",
    "no-show",
    "noshow",
    "not show",
    "nostart",
    "no start",
    "not start",
    "not played",
    "absen",
    "walkover",
    "kampflos",
    "forfait",
];

/// The text between a game's tags and the next game's.
#[derive(Default)]
pub(super) struct MoveText<'a> {
    /// The last stretch outside comments.
    last: &'a str,
    /// Counted as far as one for each player.
    half_moves: usize,
    pub(super) last_comment: &'a str,
}

impl<'a> MoveText<'a> {
    pub(super) fn add(&mut self, stretch: &'a str) {
        self.last = stretch;
        let is_move = |token: &&str| {
            let bare = token.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            bare.starts_with(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c))
                && !token.starts_with("0F")
                && !token.starts_with("1F")
        };
        let moves = stretch.split_ascii_whitespace().filter(is_move);
        self.half_moves += moves.take(2 - self.half_moves).count();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.last.is_empty()
    }

    /// The result that follows the moves.
    pub(super) fn ending(&self) -> Option<&'a str> {
        let token = self.last.rsplit([' ', '\n', '\r', '\t']).next();
        token.filter(|token| matches!(*token, "1-0" | "0-1" | "1/2-1/2" | "½-½"))
    }
}

impl PgnReader<'_> {
    /// A game is played once both players have moved (FIDE B.02, 5.1). But moves are often left
    /// out, so their lack makes no forfeit unless some words say why.
    pub(super) fn remarks(&mut self, tags: &Tags, moves: &MoveText, line: u32) -> ResultRemarks {
        let termination = known(&tags.termination);
        let mut remarks = ResultRemarks::default();
        remarks.played = moves.half_moves > 0;
        remarks.read_termination(termination);
        if let Some(text) = &tags.remarks {
            remarks.read(text);
        }
        let stated = || tags.rare(RareTag::PlyCount).parse::<usize>().ok();
        let says_nothing = termination.is_empty() && moves.last_comment.is_empty();
        if moves.half_moves > 1 || remarks.forfeit || says_nothing || stated() > Some(1) {
            return remarks;
        }
        let mut has_moves = || {
            let is_found = |start: &str| memmem::find(self.text.as_bytes(), start.as_bytes());
            let find = || ["\n1.", "\r1.", "} 1.", "] 1."].into_iter().find_map(is_found).is_some();
            stated().is_some() || *self.has_moves.get_or_insert_with(find)
        };
        let says_absent = [termination, moves.last_comment.trim()].into_iter().find(|text| {
            let (words, mut said) = (text.to_lowercase(), ResultRemarks::default());
            said.read_termination(text);
            // The word alone is Lichess's for no start. Chess.com also says it of a game half played.
            said.forfeit
                || words == "abandoned"
                || ABSENCES.iter().any(|word| words.contains(word))
                || words.contains("abandon") && has_moves()
        });
        if let Some(words) = says_absent {
            // No forfeit is a draw, so one of those is kept out of the ratings instead.
            remarks.read("unplayed; unrated");
            remarks.played = false;
            self.recurring.add(&NEVER_BEGAN, words, line);
        } else if !termination.is_empty() && known(&tags.result) != "*" && has_moves() {
            self.recurring.add(&HARDLY_BEGAN, "", line);
        }
        remarks
    }
}
