//! What happened in one section, kept as the measures need it. A real event and a replay fill the
//! same record, so that both are measured by the same code.

use crate::event::{Colour, Points, Round};

/// Games between players this many Elo points apart, or more, are mismatches.
const MISMATCH: f64 = 300.0;

/// One player's part. Ratings are on the field's own scale, strengths on Elo's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlayerLog {
    pub(super) rating: f64,
    pub(super) strength: f64,
    /// The last tie-break.
    pub(super) lot: u32,
    pub(super) score: Points,
    pub(super) games: u32,
    pub(super) opposition: f64,
    pub(super) true_opposition: f64,
    /// The differences in rating from each opponent, added up.
    pub(super) gaps: f64,
    pub(super) upfloats: u32,
    pub(super) downfloats: u32,
    pub(super) colours: ColourCounts,
    /// Away for some round, for whatever reason but the pairing bye.
    pub(super) missed_a_round: bool,
    pub(super) took_first_round_bye: bool,
}

impl PlayerLog {
    pub(super) fn aro(&self) -> f64 {
        self.opposition / f64::from(self.games)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ColourCounts {
    pub(super) whites: u32,
    pub(super) blacks: u32,
    pub(super) refused: u32,
    pub(super) three_running: bool,
    /// 1 for White, −1 for Black and 0 for neither.
    pub(super) due_in_last_game: i32,
    /// How many of the latest games had one colour: above 0 for White.
    run: i32,
}

impl ColourCounts {
    pub(super) fn balance(&self) -> i32 {
        self.whites as i32 - self.blacks as i32
    }

    /// C.04.3 1.7: two too many of a colour decide, then two running, then one too many, then the
    /// last game. This runs for every game of every replay, so it is arithmetic, with no branches.
    fn due(&self) -> i32 {
        let balance = self.balance();
        let by_run = (balance == 0) | ((balance.abs() == 1) & (self.run.abs() > 1));
        -(balance + i32::from(by_run) * (self.run - balance)).signum()
    }

    /// Says whether the colour was against the one due.
    fn give(&mut self, colour: Colour) -> bool {
        self.due_in_last_game = self.due();
        let given = if colour == Colour::White { 1 } else { -1 };
        let refused = self.due_in_last_game == -given;
        self.refused += u32::from(refused);
        self.whites += u32::from(colour == Colour::White);
        self.blacks += u32::from(colour == Colour::Black);
        self.run = given * ((given * self.run).max(0) + 1);
        self.three_running |= self.run.abs() >= 3;
        refused
    }
}

/// The games of one round, or of all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BoardTotals {
    pub(super) games: u32,
    pub(super) gaps: f64,
    pub(super) mismatches: u32,
    pub(super) floats: u32,
    pub(super) float_points: Points,
    pub(super) refused: u32,
}

impl BoardTotals {
    pub(super) fn and(self, other: &Self) -> Self {
        Self {
            games: self.games + other.games,
            gaps: self.gaps + other.gaps,
            mismatches: self.mismatches + other.mismatches,
            floats: self.floats + other.floats,
            float_points: self.float_points + other.float_points,
            refused: self.refused + other.refused,
        }
    }

    pub(super) fn rating_gap(&self) -> f64 {
        self.gaps / f64::from(self.games)
    }

    pub(super) fn mismatch_share(&self) -> f64 {
        f64::from(self.mismatches) / f64::from(self.games)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct SectionLog {
    /// From the highest rating down.
    pub(super) lines: Vec<PlayerLog>,
    /// The games played over the board.
    pub(super) meetings: Vec<(u32, u32)>,
    pub(super) rounds: Vec<BoardTotals>,
    /// Second-round games of those who took a half-point bye in the first: all, and with each other.
    pub(super) bye_takers: (u32, u32),
    /// The rounds of the event.
    pub(super) length: u32,
    /// The score of a player who draws in every round.
    pub(super) fifty_percent: Points,
    /// Elo points in one point of the field's scale.
    pub(super) elo_per_point: f64,
}

impl SectionLog {
    pub(super) fn new(length: u32, draw: Points, elo_per_point: f64) -> Self {
        Self { length, fifty_percent: draw * length as i32, elo_per_point, ..Self::default() }
    }

    pub(super) fn restart(&mut self, lines: impl Iterator<Item = PlayerLog>) {
        self.lines.clear();
        self.lines.extend(lines);
        self.meetings.clear();
        self.rounds.clear();
        self.bye_takers = (0, 0);
    }

    /// A game over the board. The scores must still be those on which it was paired.
    pub(super) fn meet(&mut self, round: Round, white: usize, black: usize, has_colours: bool) {
        let number = usize::from(round.number());
        if self.rounds.len() < number {
            self.rounds.resize(number, BoardTotals::default());
        }
        let boards = &mut self.rounds[number - 1];
        let Ok([first, second]) = self.lines.get_disjoint_mut([white, black]) else { return };
        self.meetings.push((white as u32, black as u32));

        let gap = (first.rating - second.rating).abs();
        boards.games += 1;
        boards.gaps += gap;
        boards.mismatches += u32::from(gap * self.elo_per_point >= MISMATCH);
        boards.floats += u32::from(first.score != second.score);
        boards.float_points += first.score.max(second.score) - first.score.min(second.score);
        if has_colours {
            boards.refused += u32::from(first.colours.give(Colour::White));
            boards.refused += u32::from(second.colours.give(Colour::Black));
        }
        if number == 2 {
            let takers =
                u32::from(first.took_first_round_bye) + u32::from(second.took_first_round_bye);
            self.bye_takers.0 += takers;
            self.bye_takers.1 += if takers == 2 { 2 } else { 0 };
        }
        face(first, second);
        face(second, first);
    }

    /// A player's ARO counts in the measures if they played at least half the rounds.
    pub(super) fn counts(&self, line: &PlayerLog) -> bool {
        line.games > 0 && 2 * line.games >= self.length
    }
}

fn face(line: &mut PlayerLog, opponent: &PlayerLog) {
    line.games += 1;
    line.opposition += opponent.rating;
    line.gaps += (line.rating - opponent.rating).abs();
    line.true_opposition += opponent.strength;
    line.upfloats += u32::from(opponent.score > line.score);
    line.downfloats += u32::from(opponent.score < line.score);
}
