//! Pairs every round of an event again, each from its true history.

use super::{
    Board, Deadlock, Pairing, PairingAssumption, PairingError, System,
    history::{PairingHistory, individual_rounds},
    sheet::sort_boards,
    system::Authority,
};
use crate::event::{Event, Round, StartNo};

/// How an event's rounds compare with what a system gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairingCheck {
    /// The system.
    pub system: System,
    /// One for each round that has been paired.
    pub rounds: Vec<RoundCheck>,
    /// What had to be assumed.
    pub assumptions: Vec<PairingAssumption>,
}

/// One round of a [`PairingCheck`]. Where the event has no colours, only the pairs are compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundCheck {
    /// The round.
    pub round: Round,
    /// The number of boards that the event has.
    pub boards: usize,
    /// The system's boards that the event lacks.
    pub system_only: Vec<Board>,
    /// The event's boards that the system does not give.
    pub event_only: Vec<Board>,
    /// Byes that only the system gives.
    pub system_byes: Vec<StartNo>,
    /// Byes that only the event has.
    pub event_byes: Vec<StartNo>,
    /// Why the system has no pairing at all, if so.
    pub deadlock: Option<Deadlock>,
}

impl RoundCheck {
    /// Whether the event has just what the system gives.
    pub fn agrees(&self) -> bool {
        self.deadlock.is_none() && self.system_only.is_empty() && self.event_only.is_empty()
    }

    /// The number of the event's boards that differ in nothing but their colours.
    pub fn colours_reversed(&self) -> usize {
        let mut reversed: Vec<Board> = self
            .system_only
            .iter()
            .map(|board| Board { white: board.black, black: board.white })
            .collect();
        reversed.sort_unstable();
        self.event_only.iter().filter(|board| reversed.binary_search(board).is_ok()).count()
    }

    fn compare(
        history: &PairingHistory<'_>,
        round: Round,
        made: Result<Pairing, Deadlock>,
    ) -> Self {
        let field = &history.field;
        let (boards, byes) = made
            .as_ref()
            .map_or((&[][..], &[][..]), |pairing| (&pairing.boards[..], &pairing.byes[..]));
        let mut given: Vec<(Board, usize)> = boards.iter().copied().zip(0..).collect();
        given.sort_unstable();
        let find = |board: (usize, usize)| {
            given
                .binary_search_by_key(&Board::of(field, board), |&(board, _)| board)
                .ok()
                .map(|at| given[at].1)
        };

        let recorded = history.recorded_boards();
        let (mut shared, mut event_only) = (vec![false; boards.len()], Vec::new());
        for &(first, second, has_colours) in &recorded {
            match find((first, second)).or_else(|| find((second, first)).filter(|_| !has_colours)) {
                Some(board) => shared[board] = true,
                None => event_only.push((first, second)),
            }
        }
        sort_boards(field, &mut event_only);
        let recorded_byes: Vec<StartNo> = history.recorded_byes().map(|at| field.no(at)).collect();
        let missing_from = |these: &[StartNo], those: &[StartNo]| {
            these.iter().copied().filter(|no| !those.contains(no)).collect()
        };
        Self {
            round,
            boards: recorded.len(),
            system_only: boards
                .iter()
                .zip(shared)
                .filter(|&(_, shared)| !shared)
                .map(|(&board, _)| board)
                .collect(),
            event_only: event_only.into_iter().map(|board| Board::of(field, board)).collect(),
            system_byes: missing_from(byes, &recorded_byes),
            event_byes: missing_from(&recorded_byes, byes),
            deadlock: made.as_ref().err().cloned(),
        }
    }
}

impl PairingCheck {
    /// Whether every round agrees.
    pub fn agrees(&self) -> bool {
        self.rounds.iter().all(RoundCheck::agrees)
    }

    /// Whether the system gives at least half of the event's pairs. If not, it was hardly the one used.
    pub fn is_close(&self) -> bool {
        2 * self.pairs_agreeing() >= self.boards()
    }

    /// The number of the event's boards, in all rounds.
    pub fn boards(&self) -> usize {
        self.rounds.iter().map(|round| round.boards).sum()
    }

    /// The number of those that the system gives too, colours included.
    pub fn boards_agreeing(&self) -> usize {
        self.boards() - self.rounds.iter().map(|round| round.event_only.len()).sum::<usize>()
    }

    /// The number of those whose pair the system gives, with either colours.
    pub fn pairs_agreeing(&self) -> usize {
        self.boards_agreeing() + self.rounds.iter().map(RoundCheck::colours_reversed).sum::<usize>()
    }
}

/// Pairs each round of an event again and lists the differences.
///
/// # Errors
/// If the event's rounds are not known, or the system needs something that the event does not say.
pub fn check(event: &Event, system: &System) -> Result<PairingCheck, PairingError> {
    let (mut history, mut pairer) = (PairingHistory::new(event, system, true)?, system.pairer());
    let mut rounds = Vec::new();
    for round in Round::up_to(event.rounds().unwrap_or(0)) {
        if round != Round::FIRST {
            history.advance();
        }
        rounds.push(RoundCheck::compare(
            &history,
            round,
            Pairing::make(&history, &mut pairer, round),
        ));
    }
    Ok(PairingCheck { system: system.clone(), rounds, assumptions: history.assumptions() })
}

/// Checks an event under every system that does not draw lots, and returns the checks with the best
/// fit first. Among equals, the system of [`System::nearest_to`] comes first.
///
/// # Errors
/// If the event's rounds are not known.
pub fn best_fit(event: &Event) -> Result<Vec<PairingCheck>, PairingError> {
    individual_rounds(event)?;
    let listed = System::catalogue().iter().filter(|listing| listing.authority != Authority::Lots);
    // A ladder's pairings tell nothing about an event that is no ladder.
    let listed = listed.filter(|listing| listing.name != "ladder");
    let mut names: Vec<String> = listed.map(|listing| listing.name.to_owned()).collect();
    if event.rules().acceleration.is_empty() {
        names.extend(
            ["dutch:accelerate=baku", "dutch-2017:accelerate=baku", "dutch:accelerate=quarters"]
                .map(String::from),
        );
    }
    let stated = System::nearest_to(event).ok();
    let others = names
        .iter()
        .filter_map(|name| name.parse().ok())
        .filter(|system| Some(system) != stated.as_ref());
    let mut checks: Vec<PairingCheck> = stated
        .iter()
        .cloned()
        .chain(others)
        .filter_map(|system| check(event, &system).ok())
        .collect();
    checks.sort_by_cached_key(|check| {
        std::cmp::Reverse(check.boards_agreeing() + check.pairs_agreeing())
    });
    Ok(checks)
}
