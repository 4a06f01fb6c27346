//! Makes one game of its two sides.

use wallchart_core::event::{Bye, Colour, Draft, Game, GameResult, Outcome, Round};

use super::{CardCell, CardResult, CardRow, CardSide, PlayerCards};
use crate::{NoteKind, Severity, note::Notes};

/// Fills in the draft's games and byes.
pub(super) fn join(player_cards: &PlayerCards, keep: bool, draft: &mut Draft, notes: &mut Notes) {
    let columns = player_cards.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    draft.games.reserve(columns * player_cards.rows.len() / 2);
    let mut paired = vec![false; player_cards.rows.len()];
    for column in 0..columns {
        let round = player_cards.round(column);
        let mut joiner = Joiner { round, keep, is_crosstable: player_cards.is_crosstable, notes };
        let mut one_sided = Vec::new();
        paired.fill(false);
        for (player, row) in player_cards.rows.iter().enumerate() {
            let CardCell::Game(side) = row.cell(column) else { continue };
            let other = player_cards.index_of(side.opponent).filter(|&other| other != player);
            match other.map(|other| (other, player_cards.rows[other].cell(column))) {
                Some((other, CardCell::Game(reply))) if reply.opponent == row.player.no => {
                    paired[player] = true;
                    if player < other {
                        draft
                            .games
                            .push(joiner.game((row, side), (&player_cards.rows[other], reply)));
                    }
                }
                _ => one_sided.push((player, side, other)),
            }
        }
        for (player, side, other) in one_sided {
            let free = other.filter(|&other| !paired[player] && !paired[other]);
            let opponent = other
                .map(|other| (&player_cards.rows[other], player_cards.rows[other].cell(column)));
            let doubt =
                joiner.unanswered((&player_cards.rows[player], side), opponent, free.is_some());
            if let Some(other) = free {
                (paired[player], paired[other]) = (true, true);
                draft.games.push(joiner.as_claimed(&player_cards.rows[player], side, doubt));
            }
        }
        for (row, _) in player_cards.rows.iter().zip(&paired).filter(|(_, paired)| !**paired) {
            if let CardCell::Bye(kind) = row.cell(column) {
                draft.byes.push(Bye::new(row.player.no, round, kind));
            }
        }
    }
}

struct Joiner<'a> {
    round: Option<Round>,
    keep: bool,
    is_crosstable: bool,
    notes: &'a mut Notes,
}

impl Joiner<'_> {
    fn in_round(&self, what: String) -> String {
        match self.round {
            Some(round) => format!("in round {round} {what}"),
            None => what,
        }
    }

    fn game(
        &mut self,
        (row, side): (&CardRow, CardSide),
        (other, reply): (&CardRow, CardSide),
    ) -> Game {
        let both = || format!("{} and {}", row.who(), other.who());
        let mut doubt = None;
        let result = match result_of(side.mark, reply.mark) {
            Ok((result, None)) => result,
            Ok((result @ GameResult::Played(Outcome::Loss, Outcome::Loss), _))
                if self.is_crosstable =>
            {
                let cause = self.in_round(format!("{} are both given a loss", both()));
                let hint = "that is usually a mistake, so the game is marked as in doubt; write - on \
                     both sides for a double forfeit";
                self.notes.warn(NoteKind::Penalty, &cause).at(row.line).hint(hint);
                doubt = Some(cause);
                result
            }
            Ok((result, Some((kind, oddity)))) => {
                let cause = self.in_round(format!("{} {oddity}", both()));
                self.notes.remark(kind, cause).at(row.line);
                result
            }
            Err(fault) => {
                let cause = self.in_round(format!("{} {fault}", both()));
                self.contradiction(
                    &cause,
                    row,
                    Some(other),
                    "the game is imported without a result",
                );
                doubt = Some(cause);
                GameResult::Pending
            }
        };
        let colour = match (side.colour, reply.colour) {
            (Some(own), Some(others)) if own == others => {
                let cause = format!("{} both have {own}, so the colours are unknown", both());
                let cause = self.in_round(cause);
                self.notes.warn(NoteKind::Colours, cause).at(row.line);
                None
            }
            (own, others) => own.or(others.map(|colour| !colour)),
        };
        let side = CardSide { colour, unrated: side.unrated || reply.unrated, ..side };
        self.build(row, side, result, doubt)
    }

    fn build(
        &self,
        row: &CardRow,
        side: CardSide,
        result: GameResult,
        doubt: Option<String>,
    ) -> Game {
        let mut game = match side.colour {
            Some(Colour::Black) => Game::new(side.opponent, row.player.no, result.reversed()),
            _ => Game::new(row.player.no, side.opponent, result),
        };
        game.colours_unknown = side.colour.is_none();
        game.unrated = side.unrated && result.is_played();
        (game.round, game.doubt) = (self.round, doubt.map(Box::new));
        game
    }

    /// The game as the one side that names it has it.
    fn as_claimed(&self, row: &CardRow, side: CardSide, doubt: String) -> Game {
        let result = result_of(side.mark, side.mark.opposite())
            .map_or(GameResult::Pending, |(result, _)| result);
        self.build(row, side, result, Some(doubt))
    }

    fn unanswered(
        &mut self,
        (row, side): (&CardRow, CardSide),
        opponent: Option<(&CardRow, CardCell)>,
        can_be_kept: bool,
    ) -> String {
        let whom = match opponent {
            None if side.opponent == row.player.no => "themselves".to_owned(),
            None => format!("no. {}, who is not in the file", side.opponent),
            Some((other, CardCell::Game(reply))) => {
                format!("{}, who is paired with no. {}", other.who(), reply.opponent)
            }
            Some((other, CardCell::Bye(_))) => format!("{}, who has a bye", other.who()),
            Some((other, _)) => format!("{}, who has no opponent", other.who()),
        };
        let cause = self.in_round(format!("{} is paired with {whom}", row.who()));
        let if_kept = if can_be_kept {
            "the game is imported as this line has it"
        } else {
            "this entry is left out"
        };
        self.contradiction(&cause, row, opponent.map(|(other, _)| other), if_kept);
        cause
    }

    fn contradiction(
        &mut self,
        cause: &str,
        row: &CardRow,
        other: Option<&CardRow>,
        if_kept: &str,
    ) {
        let (severity, hint) = match other {
            _ if self.keep => (Severity::Warning, if_kept.to_owned()),
            Some(other) => (
                Severity::Error,
                format!("the other entry is on line {}; change one of them", other.line),
            ),
            None => (Severity::Error, "correct the opponent's number".to_owned()),
        };
        self.notes.add(severity, NoteKind::Contradiction, cause).at(row.line).hint(hint);
    }
}

type Oddity = Option<(NoteKind, &'static str)>;

/// The result from the first side, and what is odd or wrong about it.
fn result_of(own: CardResult, other: CardResult) -> Result<(GameResult, Oddity), &'static str> {
    use CardResult::{Adjourned, Forfeit, Pending, Played};
    const PENALTY: Oddity = Some((
        NoteKind::Penalty,
        "have fewer points between them than a win is worth, and each keeps their own result",
    ));
    const HALF_FORFEIT: Oddity =
        Some((NoteKind::Assumed, "have a forfeit on one side only, which is taken as a forfeit"));
    match (own, other) {
        (Played(own), Played(other)) => match own.half_points() + other.half_points() {
            0 | 1 => Ok((GameResult::Played(own, other), PENALTY)),
            2 => Ok((GameResult::Played(own, other), None)),
            3 => Err("are given a win and a draw"),
            _ => Err("are both given a win"),
        },
        (Forfeit { won: true }, Forfeit { won: true } | Played(Outcome::Win)) => {
            Err("are both given a win")
        }
        (Forfeit { won: own }, Forfeit { won: other }) => {
            Ok((GameResult::Forfeit(own, other), None))
        }
        (Forfeit { won: true }, Played(Outcome::Draw)) => Err("are given a win and a draw"),
        (Forfeit { won: false }, Played(Outcome::Draw)) => {
            Ok((GameResult::Played(Outcome::Loss, Outcome::Draw), PENALTY))
        }
        (Forfeit { won }, Played(other)) => {
            Ok((GameResult::Forfeit(won, other == Outcome::Win), HALF_FORFEIT))
        }
        (Played(_), Forfeit { .. }) => {
            result_of(other, own).map(|(result, oddity)| (result.reversed(), oddity))
        }
        (Pending, Pending) => Ok((GameResult::Pending, None)),
        (Pending | Adjourned, Pending | Adjourned) => Ok((GameResult::Adjourned, None)),
        (Pending | Adjourned, _) | (_, Pending | Adjourned) => {
            Err("have a result on one side only")
        }
    }
}
