//! Makes a record of one game's tags.

use wallchart_core::event::{Colour, GameResult, Side};

use super::{
    PgnReader,
    moves::MoveText,
    tags::{RareTag, Tags, known},
};
use crate::{
    NoteKind,
    assemble::from_games::{self, GameRow, Unsound},
    fields::{is_blank, is_one_of},
    note::quoted,
    recurring::{NO_BOARD, NOBODY, Topic},
};

const TO_LEAVE_UNRATED: &str = "to keep a game out of the ratings, give it the tag [Rated \"no\"]";
const UNRATED: Topic =
    Topic::remark(NoteKind::LeftOut, "a game whose Rated tag is {} scores, but is not rated");
const RATED_UNCLEAR: Topic = Topic::warning(
    NoteKind::Unreadable,
    "the Rated tag {} is neither yes nor no, and the game is rated",
    TO_LEAVE_UNRATED,
);
const CASUAL: Topic = Topic::warning(
    NoteKind::Assumed,
    "{} marks a casual game, which is rated here like any other",
    TO_LEAVE_UNRATED,
);
const VARIANT: Topic = Topic::warning(
    NoteKind::Assumed,
    "a game of the variant {} is counted and rated as chess",
    TO_LEAVE_UNRATED,
);
const NO_ROUND: Topic =
    Topic::warning(NoteKind::LeftOut, "{} is not the number of a round, and is left out", "");
const NO_SCORING: Topic = Topic::warning(
    NoteKind::Unreadable,
    "the scoring {} is not understood, and is left out",
    "write it as W=3 D=1 L=0",
);

impl PgnReader<'_> {
    pub(super) fn game(&mut self, tags: &Tags, moves: &MoveText) {
        let Some(start) = tags.start else { return };
        let line = self.lines.line_at(start);
        let ending = moves.ending();
        let written = tags.result.as_deref().or(ending).unwrap_or_default();
        if let (Some(ending), Some(tagged)) = (ending, from_games::result_of(written))
            && (tagged.is_played() || tagged == GameResult::Pending)
            && from_games::result_of(ending) != Some(tagged)
        {
            let cause =
                format!("the Result tag is {}, and the moves end with {ending}", quoted(written));
            self.notes.warn(NoteKind::Contradiction, cause).at(line).hint("the Result tag is used");
        }
        let mut remarks = self.remarks(tags, moves, line);
        if !self.is_to_be_rated(tags, line) {
            remarks.read("unrated");
        }
        if tags.white.name.is_some() != tags.black.name.is_some() {
            let cause = "this game names one player only, and is taken as a bye";
            self.notes.warn(NoteKind::Assumed, cause).at(line);
        }
        let sides = [self.entrant(&tags.white, line), self.entrant(&tags.black, line)];
        let side = match tags.rare(RareTag::HomeTeam) {
            "" => None,
            home => Some(if sides[1].team == Some(home) { Side::Away } else { Side::Home }),
        };
        let colour = (!remarks.colours_unknown).then_some(Colour::White);
        match from_games::seated(sides, written, remarks, (side, colour)) {
            Ok((player, what, seat)) => {
                self.send(tags, line, GameRow { seat, ..GameRow::new(player, what) })
            }
            Err(Unsound::Nobody) => self.recurring.add(&NOBODY, "", line),
            Err(Unsound::Result) => from_games::refuse_result(written, line, self.notes),
        }
    }

    /// A club may well rate what a site calls casual, or its own Chess960, so those are only named.
    fn is_to_be_rated(&mut self, tags: &Tags, line: u32) -> bool {
        match tags.rare(RareTag::Rated) {
            "" => {}
            yes if is_one_of(yes, &["yes", "y", "true", "1", "rated"]) => return true,
            no if is_one_of(no, &["no", "n", "false", "0", "unrated", "casual"]) => {
                self.recurring.add(&UNRATED, no, line);
                return false;
            }
            other => self.recurring.add(&RATED_UNCLEAR, other, line),
        }
        let (variant, event) = (known(&tags.variant), known(&tags.event));
        if !is_one_of(variant, &["", "standard", "chess", "normal", "from position"]) {
            self.recurring.add(&VARIANT, variant, line);
        }
        if event != self.event {
            self.is_casual = event.split(' ').any(|word| is_one_of(word, &["casual", "unrated"]))
                && event.ends_with(" game");
        }
        if self.is_casual {
            self.recurring.add(&CASUAL, event, line);
        }
        true
    }

    fn send(&mut self, tags: &Tags, line: u32, record: GameRow) {
        let event = known(&tags.event);
        let names_a_board =
            event.starts_with("Round ") && event.contains(": ") && event.contains(" - ");
        if !event.is_empty() && !names_a_board && event != self.event {
            event.clone_into(&mut self.event);
        }
        let round = known(&tags.round);
        let numbered =
            Some(round).filter(|it| it.contains(|c: char| c.is_ascii_digit()) || is_blank(it));
        let round = self.recurring.understood(numbered, &NO_ROUND, round, line).unwrap_or_default();
        // In a team event it may be round, match and board.
        let of_match = record.seat.and_then(|_| round.split('.').nth(2)?.parse().ok());
        let (round, board) = from_games::round_and_board(round, line, self.notes);
        let (own_board, scoring) = (known(&tags.board), known(&tags.scoring));
        let board = self
            .recurring
            .understood(own_board.parse().ok(), &NO_BOARD, own_board, line)
            .or(of_match)
            .or(board);
        let scoring =
            self.recurring.understood(from_games::scoring_of(scoring), &NO_SCORING, scoring, line);
        let (date, time) = self.when(tags, line);
        let site = known(&tags.site);
        self.sink.add(&GameRow {
            line: Some(line),
            event: &self.event,
            section: known(&tags.section),
            venue: if site.starts_with("http") { "" } else { site },
            time_control: &tags.time_control(),
            scoring,
            date,
            time,
            round,
            board,
            ..record
        });
    }
}
