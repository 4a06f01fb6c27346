//! The reasons for one board, as data. The engines note them while they pair.

use super::{
    Board, FieldState, PairingAssumption, PairingError, PairingSheet, Seat, System,
    bracket_problem::Bracket, history::PairingHistory, ranked_players::RankedPlayers,
};
use crate::event::{Colour, Event, Points, Round, StartNo};

/// Why a player was paired as they were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The round.
    pub round: Round,
    /// The board that the system gives the player; `None` for a bye.
    pub board: Option<Board>,
    /// The player's state before the round, then the opponent's.
    pub seats: Vec<Seat>,
    /// The decisions that led there, in the order in which they were made.
    pub steps: Vec<PairingStep>,
    /// What had to be assumed.
    pub assumptions: Vec<PairingAssumption>,
}

/// One decision of a pairing system. Each `&str` is the rule, as a clause in an arbiter's words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PairingStep {
    /// A score group was paired, with those who had come into it, and others moved on.
    Bracket {
        score: Points,
        residents: usize,
        came_down: Vec<StartNo>,
        came_up: Vec<StartNo>,
        went_down: Vec<StartNo>,
    },
    /// A figure that the system goes by, such as the ARO.
    Figure { player: StartNo, name: &'static str, hundredths: i64 },
    /// What a board does for the average rating of a player's opponents.
    Opposition {
        player: StartNo,
        /// The average before the round; `None` before the player's first game.
        so_far: Option<i64>,
        /// The same over the others on the player's score, if any has played.
        others: Option<i64>,
        /// The rating that would suit best, which may be one that nobody could have.
        ideal: i64,
        opponent: StartNo,
        rating: i64,
        after: i64,
    },
    /// The opponent that the system looks at first, and what ruled them out, if anything did.
    Obvious { player: StartNo, opponent: StartNo, rule: &'static str, obstacle: Option<Obstacle> },
    /// Something else that was done with a player; the clause follows their name.
    Moved { player: StartNo, how: &'static str },
    /// How the colours were given.
    Colours(&'static str),
    /// How the bye was given.
    Bye(&'static str),
}

/// What kept two players apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// They met in this round.
    AlreadyMet(Round),
    /// The event forbids the pair.
    Forbidden,
    /// Both must have this colour.
    ColourLimit(Colour),
    /// The other players could not then all be paired.
    RestUnpairable,
    /// The best pairing that has them meet is worse by this criterion.
    Worse(Criterion),
    /// It would have been no worse, but a board that is settled first took one of them.
    TakenEarlier,
}

/// One of a system's measures of a good pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Criterion {
    /// Its label in the rule book, such as `C12`; empty if it has none.
    pub code: &'static str,
    /// What would happen in a pairing that is worse by it.
    pub effect: &'static str,
}

impl Criterion {
    pub(super) const COLOUR_REFUSED: Self =
        Self::new("", "more players would miss the colour they are due");

    pub(super) const fn coded(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    pub(super) const fn new(code: &'static str, effect: &'static str) -> Self {
        Self { code, effect }
    }
}

impl PairingStep {
    /// A bracket whose floaters go down, given the indices that it pairs.
    pub(super) fn bracket(
        field: &FieldState,
        ranked: &RankedPlayers,
        bracket: &Bracket,
        paired: &[usize],
    ) -> Self {
        let mut members = bracket.members.clone();
        members.sort_unstable();
        let numbers = |indices: &mut dyn Iterator<Item = &usize>| {
            indices.map(|&index| ranked.no(field, index)).collect()
        };
        Self::Bracket {
            score: bracket.score,
            residents: members.len() - bracket.moved_down,
            came_down: numbers(&mut members[..bracket.moved_down].iter()),
            came_up: Vec::new(),
            went_down: numbers(
                &mut members
                    .iter()
                    .filter(|index| !paired.contains(index) && !bracket.next.is_empty()),
            ),
        }
    }
}

impl PairingSheet {
    /// Notes an obvious opponent, unless the same has been said from the other side.
    pub(super) fn obvious(
        &mut self,
        player: StartNo,
        opponent: StartNo,
        rule: &'static str,
        obstacle: Option<Obstacle>,
    ) {
        if !self.steps.contains(&PairingStep::Obvious {
            player: opponent,
            opponent: player,
            rule,
            obstacle,
        }) {
            self.steps.push(PairingStep::Obvious { player, opponent, rule, obstacle });
        }
    }
}

/// Pairs a round as [`pair`](super::pair) does, and gives the reasons for one player's board.
///
/// # Errors
/// As for `pair`, and if the player is not in the round's field.
pub fn explain(
    event: &Event,
    system: &System,
    round: Option<Round>,
    player: StartNo,
) -> Result<Explanation, PairingError> {
    let (history, round) = PairingHistory::before(event, system, round)?;
    let field = &history.field;
    let index = field
        .present()
        .find(|&at| field.no(at) == player)
        .ok_or(PairingError::NotInField(player, round))?;
    let stuck = |deadlock| PairingError::NoPairing(round, deadlock);

    let mut pairer = system.pairer();
    let board = pairer
        .pair(field)
        .map_err(stuck)?
        .boards
        .iter()
        .copied()
        .find(|&(white, black)| index == white || index == black);
    pairer.sheet.asked_about = [Some(index), board.map(|(white, black)| white + black - index)]
        .into_iter()
        .flatten()
        .collect();
    let steps = pairer.pair(field).map_err(stuck)?.steps.clone();
    Ok(Explanation {
        round,
        board: board.map(|board| Board::of(field, board)),
        seats: pairer
            .sheet
            .asked_about
            .iter()
            .map(|&at| Seat::of(field, pairer.engine.as_ref(), at))
            .collect(),
        steps,
        assumptions: history.assumptions(),
    })
}
