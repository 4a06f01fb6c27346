//! A table with a row for each player and a cell for each round, as a TRF or a crosstable has it.
//! Every game is written twice there, so the table can be checked against itself.

mod sides;
mod totals;

use wallchart_core::{
    event::{
        ByeKind, Colour, Draft, EntryKind, Event, Faults, MAX_PLAYERS, Outcome, Player, Points,
        Round, Scoring, StartNo,
    },
    sorting::CompactSort,
};

use crate::{Note, NoteKind, Options, note::Notes};

/// One player's result against an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CardResult {
    Played(Outcome),
    Forfeit { won: bool },
    Pending,
    Adjourned,
}

impl CardResult {
    /// What the other side would have, with no penalty or double forfeit.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Played(Outcome::Win) => Self::Played(Outcome::Loss),
            Self::Played(Outcome::Loss) => Self::Played(Outcome::Win),
            Self::Forfeit { won } => Self::Forfeit { won: !won },
            same @ (Self::Played(_) | Self::Pending | Self::Adjourned) => same,
        }
    }
}

/// One player's side of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CardSide {
    pub(crate) opponent: StartNo,
    pub(crate) colour: Option<Colour>,
    pub(crate) mark: CardResult,
    pub(crate) unrated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CardCell {
    /// No opponent and no stated value. Some programs write byes so.
    Open,
    Bye(ByeKind),
    Game(CardSide),
}

impl CardCell {
    /// Enough of an entry to ask the scoring what it is worth.
    pub(crate) fn entry(self) -> EntryKind {
        let opponent = 0;
        match self {
            Self::Open => EntryKind::Absent,
            Self::Bye(kind) => EntryKind::Bye(kind),
            Self::Game(CardSide { colour, mark, .. }) => match mark {
                CardResult::Played(outcome) => EntryKind::Played { opponent, colour, outcome },
                CardResult::Forfeit { won } => EntryKind::Forfeit { opponent, colour, won },
                CardResult::Pending | CardResult::Adjourned => {
                    EntryKind::Pending { opponent, colour }
                }
            },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CardRow {
    pub(crate) player: Player,
    pub(crate) line: u32,
    pub(crate) total: Option<Points>,
    /// One for each column. Those missing at the end are open.
    pub(crate) cells: Vec<CardCell>,
}

impl CardRow {
    pub(crate) fn cell(&self, column: usize) -> CardCell {
        self.cells.get(column).copied().unwrap_or(CardCell::Open)
    }

    /// As messages name a player: `Okafor, Ngozi (no. 7)`.
    pub(crate) fn who(&self) -> String {
        format!("{} (no. {})", self.player.name, self.player.no)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerCards {
    /// All but the players, games and byes, which come from the rows.
    pub(crate) draft: Draft,
    pub(crate) rows: Vec<CardRow>,
    pub(crate) scoring_declared: bool,
    /// The columns only keep games apart, as in an all-play-all grid.
    pub(crate) has_no_rounds: bool,
    /// People type and print crosstables, where a program writes a TRF and means it.
    pub(crate) is_crosstable: bool,
}

impl PlayerCards {
    fn round(&self, column: usize) -> Option<Round> {
        Round::new(column + 1).filter(|_| !self.has_no_rounds)
    }

    pub(crate) fn declare_three_for_a_win(&mut self) {
        (self.draft.rules.scoring, self.scoring_declared) = (three_for_a_win(), true);
    }

    /// The rows must be in order of starting number.
    pub(crate) fn index_of(&self, no: StartNo) -> Option<usize> {
        let without_gaps = (no.0 as usize).wrapping_sub(1);
        match self.rows.get(without_gaps) {
            Some(row) if row.player.no == no => Some(without_gaps),
            _ => self.rows.binary_search_by_key(&no, |row| row.player.no).ok(),
        }
    }

    pub(crate) fn sort(&mut self) {
        self.rows.compact_sort_by_key(|row| row.player.no);
    }

    /// Checks both sides of every game and the printed totals.
    pub(crate) fn into_event(mut self, options: &Options, notes: &mut Notes) -> Option<Event> {
        let errors_before = notes.errors();
        self.sort();
        self.check_numbers(notes);
        if notes.errors() > errors_before {
            return None;
        }
        let mut draft = std::mem::take(&mut self.draft);
        options.overrule(&mut draft.rules);
        self.scoring_declared |= options.scoring.is_some();
        sides::join(&self, options.keep_contradictions, &mut draft, notes);
        if notes.errors() > errors_before {
            return None;
        }
        draft.players = self.rows.iter().map(|row| row.player.clone()).collect();
        totals::reconcile(&self, validate(draft, notes)?, notes)
    }

    fn check_numbers(&self, notes: &mut Notes) {
        if self.rows.len() > MAX_PLAYERS {
            too_many_players(notes);
            return;
        }
        for [first, second] in self.rows.array_windows() {
            if first.player.no == second.player.no {
                let cause = format!(
                    "{} and {} both have the starting number {}",
                    first.player.name, second.player.name, first.player.no
                );
                let hint = format!("the other is on line {}; renumber one of them", first.line);
                notes.error(NoteKind::Contradiction, cause).at(second.line).hint(hint);
            }
        }
    }
}

fn three_for_a_win() -> Scoring {
    Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO)
}

pub(crate) fn too_many_players(notes: &mut Notes) -> &mut Note {
    notes.error(NoteKind::Limit, "the event has more than the limit of 5,000 players")
}

/// The core has the last word. Readers check first, because they know the lines.
pub(crate) fn validate(draft: Draft, notes: &mut Notes) -> Option<Event> {
    checked(draft.validate(), notes)
}

pub(crate) fn checked(event: Result<Event, Faults>, notes: &mut Notes) -> Option<Event> {
    let refuse = |faults: Faults| {
        for fault in faults.0 {
            notes.error(NoteKind::Contradiction, fault.to_string());
        }
    };
    event.map_err(refuse).ok()
}
