//! One player's event, as far as norms are concerned.

use std::fmt;

use super::Concession;
use crate::event::{Outcome, Rating, Round, Title};

/// The games that a norm needs, but for the concessions (1.4.1a).
pub(super) const FULL_GAMES: usize = 9;

/// What an unrated opponent counts as (1.4.6d).
pub(super) const UNRATED: u16 = 1400;

/// A player's rounds, and the terms on which they count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The player's own.
    pub federation: Federation,
    /// In the order of play, with the rounds that are still to come.
    pub lines: Vec<Line>,
    /// What lifts the tests of federations, if anything does.
    pub waiver: Option<Waiver>,
    pub(super) terms: Terms,
}

/// What the kind of event changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Terms {
    /// How many the event has in all, if that is known.
    pub rounds: Option<u8>,
    /// The pairings were fixed beforehand, so later rounds cannot be set aside (1.4.1e).
    pub fixed_pairings: bool,
    /// The player is in a team, and need not be fielded again.
    pub may_sit_out: bool,
    /// In a double round robin, its number of players.
    pub double_round_robin: Option<usize>,
    /// What the arbiter says that the event allows (1.4.1b).
    pub concession: Option<Concession>,
}

/// One round, or one game of a double round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Line {
    pub round: Option<Round>,
    pub opponent: Option<Opponent>,
    pub meeting: Meeting,
}

/// What happened in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    /// A game over the board that counts.
    Played(Outcome),
    /// A game that is still to be played. Its opponent may not be known yet.
    ToCome,
    /// Nothing that counts.
    Uncounted(Uncounted),
}

/// Why a round does not count (1.4.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncounted {
    /// The opponent did not come.
    ForfeitWin,
    /// The player did not come.
    ForfeitLoss,
    /// The pairing left the player over.
    PairingBye,
    /// Any other bye, an absence, or a game whose result is lost.
    NoGame,
    /// The opponent belongs to no federation of FIDE.
    NoFederation,
    /// In a round robin, the opponent is unrated and scored nothing against the rated players.
    UnratedWithoutScore,
}

/// Somebody who was met, or may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    /// An index into [`Event::players`](crate::event::Event::players), if there is an event.
    pub player: Option<usize>,
    /// On FIDE's standard list.
    pub rating: Option<Rating>,
    /// Their FIDE title.
    pub title: Option<Title>,
    /// Whom they play for.
    pub federation: Federation,
}

/// A federation, as the tests of 1.4.3 and 1.4.4 see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Federation {
    /// Not stated, or not as a code of three letters.
    Unknown,
    /// `FID`: a game counts, but towards no federation.
    Fide,
    /// `NON`: a game does not count.
    Outside,
    /// Any other code.
    Named([u8; 3]),
}

/// Why the tests of federations do not apply (1.4.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Waiver {
    NationalChampionship,
    NationalTeamChampionship,
    Zonal,
    LargeSwiss,
}

impl Federation {
    /// From a code in any letter case.
    pub fn of(code: Option<&str>) -> Self {
        let code = code.unwrap_or_default().trim().to_ascii_uppercase();
        match <[u8; 3]>::try_from(code.as_bytes()) {
            Ok([b'F', b'I', b'D']) => Self::Fide,
            Ok([b'N', b'O', b'N']) => Self::Outside,
            Ok(code) if code.iter().all(u8::is_ascii_uppercase) => Self::Named(code),
            _ => Self::Unknown,
        }
    }

    /// One that is nobody's but the bearer's of this number. It prints as nothing.
    pub(super) fn supposed(number: usize) -> Self {
        Self::Named([0, (number >> 8) as u8, number as u8])
    }

    pub(super) fn is_named(self) -> bool {
        matches!(self, Self::Named(_))
    }
}

/// The code; nothing if it is not known.
impl fmt::Display for Federation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unknown | Self::Named([0, ..]) => "",
            Self::Fide => "FID",
            Self::Outside => "NON",
            Self::Named(code) => str::from_utf8(code).unwrap_or_default(),
        })
    }
}

impl Opponent {
    /// Before any floor.
    pub(super) fn counts_as(&self) -> i32 {
        self.rating.map_or(UNRATED, |rating| rating.0).into()
    }

    /// CM and WCM do not count (1.4.5a).
    pub(super) fn is_titled(&self) -> bool {
        self.title.is_some_and(|title| !matches!(title, Title::Cm | Title::Wcm))
    }
}

impl Line {
    pub(super) fn new(round: Option<Round>, opponent: Option<Opponent>, meeting: Meeting) -> Self {
        let is_outside = opponent.is_some_and(|it| it.federation == Federation::Outside);
        let meeting = match meeting {
            Meeting::Played(_) | Meeting::ToCome if is_outside => {
                Meeting::Uncounted(Uncounted::NoFederation)
            }
            Meeting::Played(_) | Meeting::ToCome | Meeting::Uncounted(_) => meeting,
        };
        Self { round, opponent, meeting }
    }
}

impl Attempt {
    /// The indices of the lines that are games that count.
    pub(super) fn played(&self) -> Vec<usize> {
        let is_played = |&at: &usize| matches!(self.lines[at].meeting, Meeting::Played(_));
        (0..self.lines.len()).filter(is_played).collect()
    }

    /// The indices of the lines that are still to be played.
    pub fn to_come(&self) -> Vec<usize> {
        (0..self.lines.len()).filter(|&at| self.lines[at].meeting == Meeting::ToCome).collect()
    }

    /// What lets so many games do, if they are all the player's and fewer than usual.
    pub(super) fn concession(&self, played: usize) -> Option<Concession> {
        let is_blameless = |line: &Line| {
            matches!(
                line.meeting,
                Meeting::Uncounted(Uncounted::ForfeitWin | Uncounted::PairingBye)
            )
        };
        let is_one_short = self.terms.rounds == Some(9)
            && self.lines.len() == FULL_GAMES
            && self.lines.iter().any(is_blameless);
        let concession = self.terms.concession.or(is_one_short.then_some(Concession::OneUnplayed));
        concession.filter(|_| played < FULL_GAMES)
    }

    /// The line of a win by forfeit in the event's last round, if that may count as a loss (1.4.2c).
    pub(super) fn last_round_forfeit(&self) -> Option<usize> {
        let at = self.lines.len().checked_sub(1)?;
        let Line { round, opponent, meeting } = self.lines[at];
        let is_last = round.is_some() && round.map(Round::number) == self.terms.rounds;
        let is_forfeit = meeting == Meeting::Uncounted(Uncounted::ForfeitWin);
        (is_last && is_forfeit && opponent?.federation != Federation::Outside).then_some(at)
    }

    /// The same if everybody of unknown federation had one to themselves; `None` if there is nobody.
    pub(super) fn with_unknown_federations_in_favour(&self) -> Option<Self> {
        let mut hopeful = self.clone();
        if hopeful.federation == Federation::Unknown {
            hopeful.federation = Federation::Fide;
        }
        let opponents = hopeful.lines.iter_mut().filter_map(|line| line.opponent.as_mut());
        for (at, opponent) in opponents.enumerate() {
            if opponent.federation == Federation::Unknown {
                opponent.federation = Federation::supposed(opponent.player.unwrap_or(at));
            }
        }
        (hopeful != *self).then_some(hopeful)
    }
}
