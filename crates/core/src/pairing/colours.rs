//! Colour histories, and who gets which colour.

use super::field::{Contestant, Past};
use crate::event::Colour;

/// How much a player's due colour matters (C.04.3, 1.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PreferenceStrength {
    /// The player wants the colour only to alternate.
    Mild,
    /// To even out a difference of one.
    Strong,
    /// After a difference of two, or the same colour twice running.
    Absolute,
}

/// The colour that a player is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Preference {
    pub colour: Colour,
    pub strength: PreferenceStrength,
}

/// The colour of a pair's first player, and the rule that gave it.
pub(super) type Allocation = (Colour, &'static str);

pub(super) const BOTH_SATISFIED: &str = "neither player misses the colour they are due";
pub(super) const ALTERNATE_DOWN: &str = "neither has played yet, so colours alternate down the boards, starting from the colour \
     drawn for round 1";
pub(super) const SWAPPED: &str = "both are due the same colour, so they reverse the colours they had in the last round in \
     which their colours differed";
pub(super) const HIGHER_PLAYER: &str = "both are due the same colour and have the same colour history, so the higher-ranked player \
     gets it";
pub(super) const LARGER_IMBALANCE: &str = "both are due the same colour, and it goes to the player whose Whites and Blacks are further \
     out of balance";

/// The colours of a player's games, with the gaps closed up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColourHistory {
    /// A set bit is a White; the latest game is bit 0.
    whites: u128,
    games: u8,
    difference: i8,
}

impl ColourHistory {
    pub(super) fn push(&mut self, colour: Colour) {
        self.whites = self.whites << 1 | u128::from(colour == Colour::White);
        self.games += 1;
        self.difference += if colour == Colour::White { 1 } else { -1 };
    }

    pub(super) fn with(mut self, colour: Colour) -> Self {
        self.push(colour);
        self
    }

    /// How far the Whites and Blacks are from being equal.
    pub(super) fn imbalance(self) -> u8 {
        self.difference.unsigned_abs()
    }

    /// Whites less Blacks.
    pub(super) fn difference(self) -> i8 {
        self.difference
    }

    pub(super) fn latest(self) -> Option<Colour> {
        self.games_ago(0)
    }

    fn games_ago(self, games: u32) -> Option<Colour> {
        let colour =
            if self.whites >> games.min(127) & 1 == 1 { Colour::White } else { Colour::Black };
        (games < self.games.into()).then_some(colour)
    }

    pub(super) fn oldest_first(self) -> impl Iterator<Item = Colour> {
        (0..self.games.into()).rev().filter_map(move |games| self.games_ago(games))
    }

    /// How many games running the player has had the latest colour.
    pub(super) fn run(self) -> u8 {
        (self.whites.trailing_ones().max(self.whites.trailing_zeros()) as u8).min(self.games)
    }

    /// How many of the latest games running were with this colour.
    pub(super) fn run_of(self, colour: Colour) -> u8 {
        if self.games_ago(0) == Some(colour) { self.run() } else { 0 }
    }

    /// Greater for the history that had this colour at the latest game where two differ.
    pub(super) fn latest_first(self, colour: Colour) -> u128 {
        let played = (1u128 << self.games) - 1;
        (if colour == Colour::White { self.whites } else { !self.whites & played }).reverse_bits()
    }

    /// The colour had less often; if level, the opposite of the last.
    pub(super) fn due(self) -> Option<Colour> {
        match self.difference {
            0 => self.games_ago(0).map(|last| !last),
            more_whites if more_whites > 0 => Some(Colour::Black),
            _ => Some(Colour::White),
        }
    }

    /// The due colour as a preference that is never absolute: strong to even out, mild to alternate.
    pub(super) fn evening_out(self) -> Option<Preference> {
        let strength = if self.difference == 0 {
            PreferenceStrength::Mild
        } else {
            PreferenceStrength::Strong
        };
        self.due().map(|colour| Preference { colour, strength })
    }

    /// FIDE's preference, where two of a colour running outweigh a difference of one.
    pub(super) fn preference(self) -> Option<Preference> {
        let (colour, strength) = match self.imbalance() {
            2.. => (self.due()?, PreferenceStrength::Absolute),
            _ if self.run() >= 2 => (!self.games_ago(0)?, PreferenceStrength::Absolute),
            1 => (self.due()?, PreferenceStrength::Strong),
            0 => (self.due()?, PreferenceStrength::Mild),
        };
        Some(Preference { colour, strength })
    }

    /// The colour that the other player had, the last time that the two histories differed.
    pub(super) fn swapped_with(self, other: Self) -> Option<Colour> {
        let games = (self.whites ^ other.whites).trailing_zeros();
        self.games_ago(games).and(other.games_ago(games))
    }
}

/// If two players' wishes do not clash, the colour that grants them. `Err` holds a colour that both
/// want, or nothing if neither wants any.
pub(super) fn grant_both(
    first: Option<Colour>,
    second: Option<Colour>,
) -> Result<Allocation, Option<Colour>> {
    match (first, second) {
        _ if first == second => Err(first),
        (Some(colour), _) => Ok((colour, BOTH_SATISFIED)),
        (None, other) => other.map(|colour| (!colour, BOTH_SATISFIED)).ok_or(None),
    }
}

/// Gives a colour that both want to the first player or the second, if their claims differ.
pub(super) fn stronger_claim<T: Ord>(
    wanted: Colour,
    first: T,
    second: T,
    rule: &'static str,
) -> Option<Allocation> {
    (first != second).then(|| (if first > second { wanted } else { !wanted }, rule))
}

/// Article 5.2 of FIDE's systems, for the higher player first. `None` if neither wants a colour.
pub(super) fn allocate_fide(
    wants: [Option<Preference>; 2],
    histories: [ColourHistory; 2],
) -> Option<Allocation> {
    let wanted =
        match grant_both(wants[0].map(|wish| wish.colour), wants[1].map(|wish| wish.colour)) {
            Ok(allocation) => return Some(allocation),
            Err(wanted) => wanted?,
        };
    let [higher, lower] = wants.map(|wish| wish.map(|wish| wish.strength));
    let [first, second] = histories;
    let both_absolute = higher == Some(PreferenceStrength::Absolute);
    stronger_claim(
        wanted,
        higher,
        lower,
        "both are due the same colour, and it goes to the player with the stronger colour \
         preference",
    )
    .or_else(|| {
        stronger_claim(wanted, first.imbalance(), second.imbalance(), LARGER_IMBALANCE)
            .filter(|_| both_absolute)
    })
    .or_else(|| first.swapped_with(second).map(|colour| (colour, SWAPPED)))
    .or(Some((wanted, HIGHER_PLAYER)))
}

/// For the systems with no colour limit. `None` if neither has played.
pub(super) fn allocate_evenly(higher: &Contestant, lower: &Contestant) -> Option<Allocation> {
    let (first, second) = (higher.record.colours, lower.record.colours);
    let wanted = match grant_both(first.due(), second.due()) {
        Ok(allocation) => return Some(allocation),
        Err(wanted) => wanted?,
    };
    let differing = |(own, other): (&Past, &Past)| {
        other.colour().filter(|&theirs| own.colour() == Some(!theirs))
    };
    stronger_claim(wanted, first.imbalance(), second.imbalance(), LARGER_IMBALANCE)
        .or_else(|| {
            higher
                .past
                .iter()
                .zip(&lower.past)
                .rev()
                .find_map(differing)
                .map(|colour| (colour, SWAPPED))
        })
        .or(Some((wanted, HIGHER_PLAYER)))
}

/// The colour of the higher player on a board, counted from 0, where colours alternate downwards.
pub(super) fn alternating(initial: Colour, board: usize) -> Allocation {
    (if board.is_multiple_of(2) { initial } else { !initial }, ALTERNATE_DOWN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(letters: &str) -> ColourHistory {
        letters.chars().fold(ColourHistory::default(), |so_far, letter| {
            so_far.with(if letter == 'W' { Colour::White } else { Colour::Black })
        })
    }

    #[test]
    fn two_running_outweigh_a_difference_of_one_for_fide_alone() {
        let colours = history("BBWBBWW");
        assert_eq!(
            colours.preference(),
            Some(Preference { colour: Colour::Black, strength: PreferenceStrength::Absolute })
        );
        assert_eq!(colours.due(), Some(Colour::White));
    }

    #[test]
    fn histories_are_compared_from_the_end_until_one_runs_out() {
        assert_eq!(history("WBWB").swapped_with(history("BWWB")), Some(Colour::White));
        assert_eq!(history("WB").swapped_with(history("BWWB")), None);
        assert_eq!(history("WB").swapped_with(history("WB")), None);
    }
}
