use std::{fmt, ops::Not};

use serde::{Deserialize, Serialize};

use super::{Date, InMatch, Points, StartNo};

/// A round, from 1 to 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Round(u8);

impl Round {
    /// Round 1.
    pub const FIRST: Self = Self(1);
    /// The last round that an event may have.
    pub const MAX: Self = Self(99);

    /// `None` outside 1 to 99.
    pub fn new(number: impl TryInto<u8>) -> Option<Self> {
        number.try_into().ok().filter(|number| (1..=Self::MAX.0).contains(number)).map(Self)
    }

    /// The round's number, from 1.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Rounds 1 to `count`.
    pub fn up_to(count: u8) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=count.min(Self::MAX.0)).map(Self)
    }
}

impl TryFrom<u8> for Round {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::new(number).ok_or("a round is a number from 1 to 99")
    }
}

impl From<Round> for u8 {
    fn from(round: Round) -> Self {
        round.0
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A side of the board. `!colour` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Black,
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    /// Its worth in half points on the scale 1, ½, 0, whatever the event's scoring.
    pub const fn half_points(self) -> u8 {
        self as u8
    }
}

/// What came of a pairing. Each pair of values is for [`Game::first`], then [`Game::second`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameResult {
    /// Played over the board. After a penalty the two outcomes make less than a win: ½–0 or 0–0.
    Played(Outcome, Outcome),
    /// Not played: `true` for a player who won by forfeit. Both may have lost.
    Forfeit(bool, bool),
    /// Paired, with no result yet.
    Pending,
    /// Begun and not finished. It scores nothing yet, and counts as a draw for pairing.
    Adjourned,
}

impl GameResult {
    /// 1–0.
    pub const FIRST_WINS: Self = Self::Played(Outcome::Win, Outcome::Loss);
    /// ½–½.
    pub const DRAW: Self = Self::Played(Outcome::Draw, Outcome::Draw);
    /// 0–1.
    pub const SECOND_WINS: Self = Self::Played(Outcome::Loss, Outcome::Win);

    /// The same result from the other side.
    pub fn reversed(self) -> Self {
        match self {
            Self::Played(first, second) => Self::Played(second, first),
            Self::Forfeit(first, second) => Self::Forfeit(second, first),
            undecided @ (Self::Pending | Self::Adjourned) => undecided,
        }
    }

    pub(super) fn is_more_than_a_win(self) -> bool {
        match self {
            Self::Played(first, second) => first.half_points() + second.half_points() > 2,
            Self::Forfeit(first, second) => first && second,
            Self::Pending | Self::Adjourned => false,
        }
    }

    /// Such as ½–0, whose two outcomes make less than a win.
    pub fn is_penalty(self) -> bool {
        matches!(self, Self::Played(first, second) if first.half_points() + second.half_points() < 2)
    }

    /// Finished over the board.
    pub fn is_played(self) -> bool {
        matches!(self, Self::Played(..))
    }

    /// Finished over the board, or forfeited.
    pub fn is_decided(self) -> bool {
        matches!(self, Self::Played(..) | Self::Forfeit(..))
    }
}

/// Such as `1–0`, `½–½` or `1F–0F`, and nothing while there is no result.
impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let played = |outcome: Outcome| ["0", "½", "1"][usize::from(outcome.half_points())];
        match *self {
            Self::Played(first, second) => write!(f, "{}–{}", played(first), played(second)),
            Self::Forfeit(first, second) => write!(f, "{}F–{}F", u8::from(first), u8::from(second)),
            Self::Pending | Self::Adjourned => Ok(()),
        }
    }
}

/// A pairing of two players. They may have several games in one round, as in a double-round blitz.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// White, if the colours are known.
    pub first: StartNo,
    /// Black, if the colours are known.
    pub second: StartNo,
    /// What came of it.
    pub result: GameResult,
    /// The source does not say who had White.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub colours_unknown: bool,
    /// It counts in the standings but not for rating.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unrated: bool,
    /// The round, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    /// The board, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<u16>,
    /// The day of this game, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// Why the game is in doubt, where the source contradicts itself and it was kept all the same.
    /// It is boxed because it is rare, and a book has millions of games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Box<String>>,
    /// It is forfeited because a player withdrew, and is to be played if they come back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_withdrawal: bool,
    /// In a team event, its match. It then has a board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_match: Option<InMatch>,
}

impl Game {
    /// A game with known colours and no round, board or date.
    pub fn new(white: StartNo, black: StartNo, result: GameResult) -> Self {
        Self {
            first: white,
            second: black,
            result,
            colours_unknown: false,
            unrated: false,
            round: None,
            board: None,
            date: None,
            doubt: None,
            by_withdrawal: false,
            in_match: None,
        }
    }

    /// The same game in a round.
    pub fn in_round(self, round: Round) -> Self {
        Self { round: Some(round), ..self }
    }

    /// Names the players the other way round. Each keeps their result and their team.
    pub fn swap_players(&mut self) {
        (self.first, self.second, self.result) = (self.second, self.first, self.result.reversed());
        self.in_match.iter_mut().for_each(|seat| seat.first = !seat.first);
    }

    /// Whether its result is still to come. That of a game in doubt is lost, not awaited.
    pub fn is_awaited(&self) -> bool {
        !self.result.is_decided() && self.doubt.is_none()
    }
}

/// Why a player had no opponent. Tie-breaks and pairing treat each differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ByeKind {
    /// Given by the pairing to one player of an odd field.
    Pairing,
    /// A full-point bye.
    Full,
    /// A requested half-point bye.
    Half,
    /// A zero-point bye: the player is known to be away.
    Zero,
}

/// Why a player has a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ByeCause {
    /// They asked for this round off.
    Booked,
    /// They have withdrawn. With it is any bye that they had booked for the round.
    Withdrawal(Option<ByeKind>),
    /// They came to a club night after it was paired, and have the pairing bye until somebody is free.
    Late,
}

/// A round in which a player has no opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bye {
    /// Whose it is.
    pub player: StartNo,
    /// The round, if known.
    pub round: Option<Round>,
    /// Its kind, which sets its worth.
    pub kind: ByeKind,
    /// Its cause, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<ByeCause>,
}

impl Bye {
    /// A player's bye.
    pub fn new(player: StartNo, round: Option<Round>, kind: ByeKind) -> Self {
        Self { player, round, kind, cause: None }
    }

    /// One that a player asked for, which is not to be taken for a withdrawal.
    pub(crate) fn booked(player: StartNo, round: Round, kind: ByeKind) -> Self {
        let cause = (kind == ByeKind::Zero).then_some(ByeCause::Booked);
        Self { cause, ..Self::new(player, Some(round), kind) }
    }
}

/// Points added to a score, or taken from it, apart from any result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    /// Whose score it changes.
    pub player: StartNo,
    /// The round it belongs to; with none it counts from the start.
    pub round: Option<Round>,
    /// Negative for a penalty.
    pub points: Points,
}

impl Adjustment {
    /// A bonus or penalty.
    pub fn new(player: StartNo, round: Option<Round>, points: Points) -> Self {
        Self { player, round, points }
    }
}
