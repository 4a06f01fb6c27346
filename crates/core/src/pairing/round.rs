//! One round of a real event.

use super::{
    Deadlock, FieldState, Float, Pairer, PairingAssumption, PairingSheet, Preference, System,
    down_the_list::DownTheList,
    history::PairingHistory,
    sheet::{Engine, board_order},
};
use crate::event::{ByeCause, ByeKind, Colour, Event, Faults, Points, Round, StartNo};

/// Two players who are to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Board {
    pub white: StartNo,
    pub black: StartNo,
}

impl Board {
    pub(super) fn of(field: &FieldState, (white, black): (usize, usize)) -> Self {
        Self { white: field.no(white), black: field.no(black) }
    }
}

/// The boards of one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The round.
    pub round: Round,
    /// From board 1 down.
    pub boards: Vec<Board>,
    /// Those in the field who have no opponent.
    pub byes: Vec<StartNo>,
    /// What those byes are: a free round of an all-play-all scores nothing.
    pub bye_kind: ByeKind,
    /// What had to be assumed.
    pub assumptions: Vec<PairingAssumption>,
}

impl Pairing {
    pub(super) fn make(
        history: &PairingHistory<'_>,
        pairer: &mut Pairer,
        round: Round,
    ) -> Result<Self, Deadlock> {
        Ok(Self::of_sheet(history, pairer.pair(&history.field)?, round))
    }

    fn of_sheet(history: &PairingHistory<'_>, sheet: &PairingSheet, round: Round) -> Self {
        let (field, mut assumptions) = (&history.field, Vec::new());
        if let Some((stated, kept)) = field.repeats.zip(sheet.repeats) {
            let shortened = PairingAssumption::GapShortened(kept.gap);
            assumptions.extend((kept.gap < stated.gap).then_some(shortened));
            let exceeded = stated.meetings.filter(|_| kept.meetings.is_none());
            assumptions.extend(exceeded.map(PairingAssumption::MeetingsExceeded));
        }
        let entered_ahead = history.recorded_byes().filter(|&at| !field.players[at].present);
        Self {
            round,
            boards: sheet.boards.iter().map(|&board| Board::of(field, board)).collect(),
            byes: sheet.byes.iter().copied().chain(entered_ahead).map(|at| field.no(at)).collect(),
            bye_kind: sheet.bye_kind,
            assumptions,
        }
    }
}

/// Why a round was not paired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum PairingError {
    /// The request was sound, and the rules leave no way.
    #[error("no legal pairing exists for round {0}: {1}")]
    NoPairing(Round, Deadlock),
    #[error(
        "the games do not say which round they belong to, so no round can be paired or checked"
    )]
    RoundsUnknown,
    #[error("{0} needs the planned number of rounds, which is not given")]
    PlannedRoundsNeeded(String),
    #[error(
        "Baku acceleration needs a win to be worth two draws and a loss nothing (FIDE C.04.7), and \
         this event scores otherwise"
    )]
    ScoringUnfitForBaku,
    #[error("the next round to pair is {0}")]
    TooFarAhead(u8),
    #[error("the last round, {0}, has been paired")]
    AllRoundsPaired(u8),
    #[error("round {0} is paired but has no results yet")]
    NoResultsYet(u8),
    #[error("player {0} is not among those to be paired in round {1}")]
    NotInField(StartNo, Round),
    #[error("{0} is not among the teams to be paired in round {1}")]
    TeamNotInField(String, Round),
    #[error("this is a team event, so its teams are paired and not its players")]
    PlayersOfTeams,
    #[error("this event has no teams")]
    NoTeams,
    #[error(
        "this is a league, whose matches come from its fixture list and not from Swiss pairings"
    )]
    TeamLeague,
    #[error("this is a cup, whose matches come from its draw and not from Swiss pairings")]
    TeamCup,
    #[error("Baku acceleration cannot be used where game points rank first (FIDE C.04.7)")]
    BakuOnGamePoints,
    #[error(transparent)]
    Unsound(Faults),
}

/// Pairs the next round, or a past one again from the rounds before it and those who were paired in it.
///
/// # Errors
/// If no legal pairing exists, or the round cannot be paired yet.
pub fn pair(event: &Event, system: &System, round: Option<Round>) -> Result<Pairing, PairingError> {
    let (history, round) = PairingHistory::before(event, system, round)?;
    let pairing = Pairing::make(&history, &mut system.pairer(), round)
        .map_err(|deadlock| PairingError::NoPairing(round, deadlock))?;
    Ok(Pairing { assumptions: [history.assumptions(), pairing.assumptions].concat(), ..pairing })
}

/// Pairs with each other those who have the pairing bye on a club night, down the system's list or
/// else by score. If one is left over, it is a latecomer.
pub(crate) fn pair_waiting(
    event: &Event,
    system: &System,
    night: Round,
) -> Result<Pairing, PairingError> {
    let (mut history, _) = PairingHistory::before(event, system, Some(night))?;
    let byes =
        event.byes().iter().filter(|it| (it.round, it.kind) == (Some(night), ByeKind::Pairing));
    for player in &mut history.field.players {
        let bye = byes.clone().find(|bye| bye.player == player.entrant.no);
        player.present = bye.is_some();
        player.is_late = bye.is_some_and(|bye| bye.cause == Some(ByeCause::Late));
    }
    let mut sheet = PairingSheet::default();
    DownTheList::default()
        .pair(&history.field, &mut sheet)
        .map_err(|deadlock| PairingError::NoPairing(night, deadlock))?;
    Ok(Pairing::of_sheet(&history, &sheet, night))
}

/// A player's state as a pairing system sees it before a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The player.
    pub no: StartNo,
    /// Real points so far.
    pub score: Points,
    /// Points carried into this round by acceleration.
    pub virtual_points: Points,
    /// The colours of the games played, the earliest first.
    pub colours: Vec<Colour>,
    /// The colour due.
    pub due: Option<Preference>,
    /// The float of the last round, and of the one before.
    pub floats: [Option<Float>; 2],
    /// Whether the pairing bye may go to this player.
    pub may_have_bye: bool,
    /// The opponent met over the board in each round so far.
    pub opponents: Vec<Option<StartNo>>,
}

impl Seat {
    pub(super) fn of(field: &FieldState, engine: &dyn Engine, at: usize) -> Self {
        let player = &field.players[at];
        Self {
            no: field.no(at),
            score: player.record.score,
            virtual_points: player.bonus,
            colours: player.record.colours.oldest_first().collect(),
            due: engine.due(field, at),
            floats: [1, 2].map(|rounds_ago| engine.float(field, at, rounds_ago)),
            may_have_bye: engine.may_have_bye(field, at),
            opponents: player
                .past
                .iter()
                .map(|past| past.played().map(|(opponent, _)| field.no(opponent)))
                .collect(),
        }
    }
}

/// The field of a round as [`pair`] takes it, by pairing score and then pairing number.
///
/// # Errors
/// If the round cannot be paired yet.
pub fn seats(
    event: &Event,
    system: &System,
    round: Option<Round>,
) -> Result<Vec<Seat>, PairingError> {
    let (PairingHistory { field, .. }, _) = PairingHistory::before(event, system, round)?;
    let engine = system.pairer().engine;
    let mut seats: Vec<Seat> =
        field.present().map(|at| Seat::of(&field, engine.as_ref(), at)).collect();
    seats.sort_by_key(|seat| -(seat.score + seat.virtual_points));
    Ok(seats)
}

/// The indices in [`Event::games`] of a round's games, in board order: as numbered in the event, or
/// else by the scores before the round.
pub fn recorded(event: &Event, round: Round) -> Vec<usize> {
    let before = |no: StartNo| (std::cmp::Reverse(event.total_before(no, round)), no);
    let mut games: Vec<usize> =
        (0..event.games().len()).filter(|&at| event.games()[at].round == Some(round)).collect();
    games.sort_by_cached_key(|&at| {
        let game = &event.games()[at];
        (game.board.unwrap_or(u16::MAX), board_order(before(game.first), before(game.second)))
    });
    games
}

/// The games of [`recorded`], each after the number of its board. Two players' games share one.
/// Unless every board has a number of its own, they are counted from 1.
pub fn boards(event: &Event, round: Round) -> Vec<(usize, usize)> {
    let pair = |at: &usize| event.games()[*at].first.min(event.games()[*at].second);
    let games = recorded(event, round);
    let boards = Vec::from_iter(games.chunk_by(|a, b| pair(a) == pair(b)));
    let stated = boards.iter().map(|games| event.games()[games[0]].board.map(usize::from));
    let stated = stated.collect::<Option<Vec<usize>>>().filter(|numbers| {
        event.team_play().is_none() && !numbers.contains(&0) && numbers.is_sorted_by(|a, b| a < b)
    });
    let boards = stated.unwrap_or_else(|| (1..=boards.len()).collect()).into_iter().zip(boards);
    boards.flat_map(|(board, games)| games.iter().map(move |&game| (board, game))).collect()
}
