use super::{ByeKind, Colour, Draft, GameResult, Outcome, Points, Round};
use crate::sorting::CompactSort;

/// One player's side of an event: a row of the crosstable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    entries: Vec<Entry>,
    score: Points,
}

/// One game, bye or absence on a player's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The round, if known.
    pub round: Option<Round>,
    /// What happened.
    pub kind: EntryKind,
    /// What it scores. That is nothing while its round has not begun.
    pub points: Points,
    /// Its index in [`Event::games`](super::Event::games), if there is an opponent.
    pub game: Option<usize>,
}

/// What happened to a player in a round. `opponent` is an index into
/// [`Event::players`](super::Event::players), and `colour` is the player's own, if known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum EntryKind {
    /// A game over the board.
    Played { opponent: usize, colour: Option<Colour>, outcome: Outcome },
    /// Paired, and not played.
    Forfeit { opponent: usize, colour: Option<Colour>, won: bool },
    /// Paired, with no result yet.
    Pending { opponent: usize, colour: Option<Colour> },
    /// No opponent, for a stated reason.
    Bye(ByeKind),
    /// No opponent, and nothing stated: before a late entry, or after a withdrawal.
    Absent,
}

impl EntryKind {
    /// One side's view of a result, which is given from that side.
    pub(crate) fn of(result: GameResult, opponent: usize, colour: Option<Colour>) -> Self {
        match result {
            GameResult::Played(outcome, _) => Self::Played { opponent, colour, outcome },
            GameResult::Forfeit(won, _) => Self::Forfeit { opponent, colour, won },
            GameResult::Pending | GameResult::Adjourned => Self::Pending { opponent, colour },
        }
    }
}

impl Entry {
    /// The opponent's index in [`Event::players`](super::Event::players), played or not.
    pub fn opponent(&self) -> Option<usize> {
        self.pairing().map(|(opponent, _)| opponent)
    }

    /// The colour that the player was given, played or not.
    pub fn colour(&self) -> Option<Colour> {
        self.pairing().and_then(|(_, colour)| colour)
    }

    /// The opponent and the outcome, if this is a game over the board.
    pub fn played(&self) -> Option<(usize, Outcome)> {
        let EntryKind::Played { opponent, outcome, .. } = self.kind else { return None };
        Some((opponent, outcome))
    }

    fn pairing(&self) -> Option<(usize, Option<Colour>)> {
        match self.kind {
            EntryKind::Played { opponent, colour, .. }
            | EntryKind::Forfeit { opponent, colour, .. }
            | EntryKind::Pending { opponent, colour } => Some((opponent, colour)),
            EntryKind::Bye(_) | EntryKind::Absent => None,
        }
    }
}

impl Card {
    /// `absence` makes the entry for each of the `rounds` that has none.
    pub(crate) fn new(
        mut entries: Vec<Entry>,
        rounds: Option<u8>,
        absence: impl Fn(Option<Round>) -> Entry,
        adjustment: Points,
    ) -> Self {
        let taken = entries.iter().filter_map(|entry| entry.round);
        let taken = taken.fold(0u128, |set, round| set | 1 << round.number());
        let missed =
            Round::up_to(rounds.unwrap_or(0)).filter(|round| taken >> round.number() & 1 == 0);
        entries.extend(missed.map(|round| absence(Some(round))));
        entries.compact_sort_by_key(|entry| entry.round);
        Self {
            score: entries.iter().map(|entry| entry.points).sum::<Points>() + adjustment,
            entries,
        }
    }

    /// The entries by round, those without a round first. Where the event's rounds are known, each
    /// of them has at least one entry, and byes booked for later rounds follow.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries of one round: one, or more in a double round.
    pub fn in_round(&self, round: Round) -> &[Entry] {
        let start = self.entries.partition_point(|entry| entry.round < Some(round));
        let count =
            self.entries[start..].iter().take_while(|entry| entry.round == Some(round)).count();
        &self.entries[start..start + count]
    }

    /// The sum of the entries and of any adjustments.
    pub fn score(&self) -> Points {
        self.score
    }
}

pub(super) fn derive_cards(draft: &Draft, rounds: Option<u8>, rounds_begun: u8) -> Vec<Card> {
    let has_begun = |round: Option<Round>| {
        rounds.is_none() || round.is_none_or(|round| round.number() <= rounds_begun)
    };
    let entry = |round: Option<Round>, kind: EntryKind, game: Option<usize>| {
        let points = if has_begun(round) { draft.rules.scoring.worth(kind) } else { Points::ZERO };
        Entry { round, kind, points, game }
    };
    let empty_card = |_| Card {
        entries: Vec::with_capacity(rounds.map_or(0, usize::from)),
        score: Points::ZERO,
    };
    let mut cards: Vec<Card> = draft.players.iter().map(empty_card).collect();

    for (at, game) in draft.games.iter().enumerate() {
        let (Some(first), Some(second)) = (draft.index_of(game.first), draft.index_of(game.second))
        else {
            continue;
        };
        let sides = [
            (first, second, game.result, Colour::White),
            (second, first, game.result.reversed(), Colour::Black),
        ];
        for (player, opponent, result, colour) in sides {
            let kind = EntryKind::of(result, opponent, (!game.colours_unknown).then_some(colour));
            cards[player].entries.push(entry(game.round, kind, Some(at)));
        }
    }
    for bye in &draft.byes {
        let Some(player) = draft.index_of(bye.player) else { continue };
        let (entries, kind) = (&mut cards[player].entries, EntryKind::Bye(bye.kind));
        // On club nights, notice that is given too often counts as none.
        let most =
            draft.rules.nights.and_then(|it| it.absences).filter(|_| bye.kind == ByeKind::Half);
        let is_over_limit = most
            .is_some_and(|most| entries.iter().filter(|it| it.kind == kind).count() >= most.into());
        let scored = entry(bye.round, if is_over_limit { EntryKind::Absent } else { kind }, None);
        entries.push(Entry { kind, ..scored });
    }
    // Somebody who had no opponent in a match scores as for a full-point bye.
    for it in draft.team_play.iter().flat_map(|play| &play.matches) {
        let boards = it.unpaired_boards.iter().map(|board| (board.players, board.result));
        let sides =
            boards.flat_map(|(at, result)| [(at.home, result), (at.away, result.reversed())]);
        for (no, _) in sides.filter(|(_, result)| matches!(result, GameResult::Forfeit(true, _))) {
            let Some(player) = no.and_then(|no| draft.index_of(no)) else { continue };
            let round = it.round.filter(|_| rounds.is_some());
            // It counts at once, even in a round that has no game.
            let won = entry(None, EntryKind::Bye(ByeKind::Full), None);
            cards[player].entries.push(Entry { round, ..won });
        }
    }
    for card in &mut cards {
        let absence = |round| entry(round, EntryKind::Absent, None);
        *card = Card::new(std::mem::take(&mut card.entries), rounds, absence, Points::ZERO);
    }
    for adjustment in draft.adjustments.iter().filter(|adjustment| has_begun(adjustment.round)) {
        let Some(player) = draft.index_of(adjustment.player) else { continue };
        cards[player].score += adjustment.points;
    }
    cards
}
