//! Club nights: an event with no fixed number of rounds, each paired from those who came.
//!
//! Attendance needs no record of its own. The odd player out has the pairing bye, whoever gave
//! notice a half-point bye, and whoever played for the club a full-point bye. The scoring says what
//! those are worth. Until a night is paired, those who have come are marked as arrived.

use serde::{Deserialize, Serialize};

use super::{ByeKind, Date, EntryKind, Event, Kind, Round};

/// When two players may meet again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RepeatRule {
    /// The rounds that must lie between two games of one pair. With 0 they may meet every round.
    pub gap: u8,
    /// The most games that one pair may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meetings: Option<u8>,
}

impl Default for RepeatRule {
    fn default() -> Self {
        Self { gap: 3, meetings: None }
    }
}

/// The rules of an event of club nights. Keizer has them among its own settings instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NightRules {
    /// When two players may meet again.
    pub repeats: RepeatRule,
    /// The most absences with notice that score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absences: Option<u8>,
}

/// Where a member was on a club night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    /// At the club, with a game or without.
    Here,
    /// Away, having given notice.
    Excused,
    /// Playing for the club in a match.
    ForTheClub,
    /// Away without notice.
    Absent,
}

impl Attendance {
    /// What an entry on a card shows.
    pub fn of(entry: EntryKind) -> Self {
        match entry {
            EntryKind::Played { .. }
            | EntryKind::Forfeit { .. }
            | EntryKind::Pending { .. }
            | EntryKind::Bye(ByeKind::Pairing) => Self::Here,
            EntryKind::Bye(ByeKind::Half) => Self::Excused,
            EntryKind::Bye(ByeKind::Full) => Self::ForTheClub,
            EntryKind::Bye(ByeKind::Zero) | EntryKind::Absent => Self::Absent,
        }
    }
}

impl Event {
    /// Whether it is an event of club nights.
    pub fn has_nights(&self) -> bool {
        self.rules().nights.is_some()
    }

    /// Whether it is a ladder whose games are added one by one, in no round.
    pub fn is_challenge_ladder(&self) -> bool {
        self.rules().kind == Some(Kind::Ladder) && !self.has_nights()
    }

    /// Whether it goes on from week to week with no end in view, as club nights and a ladder do.
    pub fn is_continuous(&self) -> bool {
        self.has_nights() || self.rules().kind == Some(Kind::Ladder)
    }

    /// The first night that is not paired. There is none once the organiser has ended the season.
    pub fn next_night(&self) -> Option<Round> {
        let is_open = self.has_nights() && self.rules().planned_rounds.is_none();
        Round::new(self.rounds()? + 1).filter(|_| is_open)
    }

    /// The day of a round, if it is known.
    pub fn day_of_round(&self, round: Round) -> Option<Date> {
        self.details().round_dates.get(&round).copied()
    }

    /// A week after the night before, to offer to an organiser who is catching up: it is before
    /// today, and the night has no day yet.
    pub fn likely_day(&self, night: Round, today: Date) -> Option<Date> {
        let day = self.day_of_round(Round::new(night.number() - 1)?)?.plus_days(7);
        (day < today && self.day_of_round(night).is_none()).then_some(day)
    }

    /// The night whose attendance is being taken on a day: the latest that is paired, until its day
    /// is past or somebody is ticked off for the next.
    pub fn night_on(&self, today: Date) -> Option<Round> {
        let latest = self.rounds().and_then(Round::new);
        let is_tonight = |&night: &Round| {
            self.day_of_round(night) >= Some(today) && !self.players().iter().any(|it| it.arrived)
        };
        latest.filter(is_tonight).or(self.next_night()).or(latest)
    }

    /// Where the player with this index was on a night, or is on the next.
    pub fn attendance(&self, player: usize, night: Round) -> Attendance {
        match self.cards()[player].in_round(night).first() {
            Some(entry) => Attendance::of(entry.kind),
            None if self.players()[player].arrived => Attendance::Here,
            None => Attendance::Absent,
        }
    }

    /// The indices of those who are at the club on a night that is paired, and have no opponent.
    pub fn waiting(&self, night: Round) -> Vec<usize> {
        let is_waiting = |&player: &usize| {
            let entries = self.cards()[player].in_round(night);
            entries.iter().any(|entry| entry.kind == EntryKind::Bye(ByeKind::Pairing))
        };
        (0..self.players().len()).filter(is_waiting).collect()
    }
}
