//! How a team event's matches are played and scored.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::TeamNo;
use crate::event::{Colour, Kind, Outcome, Points, Round};

/// A team event's rules, as far as they are stated. The worth of a game, the planned rounds, the
/// initial colour and the edition of the tie-break rules are those of the event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamRules {
    /// How the teams' opponents are found: a round robin is a league or a single match, and a
    /// knockout a cup.
    pub kind: Option<Kind>,
    /// The boards of a full match.
    pub boards: Option<u16>,
    /// Each board has two games in a match, with the colours reversed.
    pub two_games_a_board: bool,
    /// The colours by board of the team that has White on board 1. The pattern repeats, and without
    /// one they alternate.
    pub colours: Vec<Colour>,
    /// The home team's colour on board 1, for new fixtures.
    pub home_colour: Option<Colour>,
    /// What a match is worth.
    pub scoring: MatchScoring,
    /// The score that ranks first.
    pub primary: TeamScore,
    /// The tie-break codes that apply after it, separated by spaces.
    pub tiebreaks: Option<String>,
    /// How a match counts while some of its games have no result.
    pub unfinished: Unfinished,
    /// In a cup, what settles a level match.
    pub level_match: LevelMatch,
    /// How many teams go up.
    pub promoted: u8,
    /// How many teams go down.
    pub relegated: u8,
    /// How far a player's rating may be above that of somebody on a higher board.
    pub rating_tolerance: Option<u16>,
    /// How many games for higher teams of the club tie a player to them.
    pub reserve_limit: Option<u8>,
    /// The fewest games for a board prize, if not half of the team's matches.
    pub prize_games: Option<u8>,
    /// The settings of FIDE's team Swiss.
    pub swiss: TeamSwissRules,
    /// Virtual points for a Swiss. They replace Baku acceleration.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub acceleration: Vec<TeamAcceleration>,
    /// Teams that a Swiss must keep apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forbidden: Vec<ForbiddenTeams>,
}

impl TeamRules {
    /// One, or two with the colours changed.
    pub fn games_a_board(&self) -> u8 {
        1 + u8::from(self.two_games_a_board)
    }

    /// A team's colour on a board, from its colour on board 1.
    pub fn colour_on(&self, board: u16, on_board_one: Colour) -> Colour {
        let pattern: &[Colour] =
            if self.colours.is_empty() { &[Colour::White, Colour::Black] } else { &self.colours };
        let index = usize::from(board.saturating_sub(1)) % pattern.len();
        if pattern[index] == pattern[0] { on_board_one } else { !on_board_one }
    }
}

/// One of a team's two scores. `!score` is the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum TeamScore {
    #[default]
    MatchPoints,
    GamePoints,
}

impl std::ops::Not for TeamScore {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::MatchPoints => Self::GamePoints,
            Self::GamePoints => Self::MatchPoints,
        }
    }
}

impl TeamScore {
    /// Match points, then game points.
    pub const BOTH: [Self; 2] = [Self::MatchPoints, Self::GamePoints];

    /// `match point` or `game point`.
    pub fn noun(self) -> &'static str {
        match self {
            Self::MatchPoints => "match point",
            Self::GamePoints => "game point",
        }
    }
}

/// The match points for each result. The default is 2, 1, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct MatchScoring {
    pub win: Points,
    pub draw: Points,
    pub loss: Points,
    pub forfeit_loss: Points,
    /// The match points and game points of the pairing's bye, if not those of a drawn match.
    pub pairing_bye: Option<[Points; 2]>,
}

impl Default for MatchScoring {
    fn default() -> Self {
        Self::new(Points::ONE * 2, Points::ONE, Points::ZERO)
    }
}

impl MatchScoring {
    /// A forfeited match is worth nothing, and the pairing's bye a drawn match.
    pub fn new(win: Points, draw: Points, loss: Points) -> Self {
        Self { win, draw, loss, forfeit_loss: Points::ZERO, pairing_bye: None }
    }

    /// The match points for a match that was played.
    pub fn worth(&self, outcome: Outcome) -> Points {
        match outcome {
            Outcome::Win => self.win,
            Outcome::Draw => self.draw,
            Outcome::Loss => self.loss,
        }
    }
}

/// How a match counts while some of its games have no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unfinished {
    /// Game points count at once, and match points when the games left cannot change the winner.
    #[default]
    WhenDecided,
    /// As if those games were not part of the match.
    AsItStands,
    /// As if those games were drawn.
    AsDrawn,
    /// Not at all.
    LeftOut,
}

/// What settles a level match in a cup, before a play-off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LevelMatch {
    /// Board count, then elimination.
    #[default]
    BoardCount,
    /// The same, and then the team with Black on board 1 goes through.
    BoardCountThenBlack,
    /// Nothing does.
    PlayOff,
}

/// What C.04.6 leaves to the event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamSwissRules {
    /// Article 1.7.
    pub preferences: ColourPreferences,
    /// The secondary score plays no part in giving colours (1.2).
    pub primary_only: bool,
    /// Baku acceleration (C.04.7).
    pub baku: bool,
}

/// Virtual points that some teams carry into the pairing of some rounds. Where two of these
/// overlap, the later holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct TeamAcceleration {
    pub teams: Vec<TeamNo>,
    pub rounds: RangeInclusive<Round>,
    /// Match points and game points. Only the primary score's count.
    pub points: [Points; 2],
}

/// No two of these teams may be paired in these rounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct ForbiddenTeams {
    pub teams: Vec<TeamNo>,
    pub rounds: RangeInclusive<Round>,
}

/// Which colour preferences teams have (C.04.6, 1.7).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColourPreferences {
    /// Simple ones.
    #[default]
    TypeA,
    /// Strong and mild ones.
    TypeB,
    /// No team has any.
    None,
}
