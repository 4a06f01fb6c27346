//! All that a pairing system may know. A replay updates it round by round, without allocating.

use super::{
    System,
    colours::{ColourHistory, Preference},
    system::Accelerate,
};
use crate::event::{
    ByeKind, Colour, EntryKind, GameResult, Outcome, Points, Rating, RepeatRule, Scale, Scoring,
    StartNo,
};

use crate::random::DrawKey;

/// A player before round 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrant {
    pub no: StartNo,
    pub rating: Option<Rating>,
    /// Equal for players of one club.
    pub club: Option<u32>,
}

/// What holds for a whole event.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    /// If unknown, no round is taken to be the last.
    pub rounds: Option<u8>,
    pub scoring: Scoring,
    pub scale: Scale,
}

/// A move between score groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    /// Met a player with a higher score.
    Up,
    /// Met a player with a lower score.
    Down,
}

/// One of a player's past rounds. In a double round, `kind` is the first game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Past {
    pub kind: EntryKind,
    pub points: Points,
    /// Only games over the board have one here. The Dutch system adds its own.
    pub float: Option<Float>,
}

impl Past {
    pub(super) fn played(&self) -> Option<(usize, Outcome)> {
        let EntryKind::Played { opponent, outcome, .. } = self.kind else { return None };
        Some((opponent, outcome))
    }

    pub(super) fn colour(&self) -> Option<Colour> {
        let EntryKind::Played { colour, .. } = self.kind else { return None };
        colour
    }
}

/// What a player's rounds add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlayerState {
    pub score: Points,
    pub colours: ColourHistory,
    pub preference: Option<Preference>,
    pub opponents_ratings: u32,
    pub upfloats: u8,
    /// Has been in the field of some round.
    pub arrived: bool,
    /// Has had the pairing bye or won by forfeit.
    pub unplayed_win: bool,
    /// Has had the pairing bye, or scored as much as a win without playing.
    pub barred: bool,
    /// Has had, or has booked, a half-point bye.
    pub half_bye: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Contestant {
    pub entrant: Entrant,
    /// For the unrated, the lowest rating in the field.
    pub rating: u16,
    pub present: bool,
    /// Came after this round was paired.
    pub is_late: bool,
    /// This round's virtual points.
    pub bonus: Points,
    pub record: PlayerState,
    pub past: Vec<Past>,
    /// What has been recorded of the round in hand, which pairing must not see.
    current: Option<Past>,
    /// The opponents met over the board.
    pub opponents: Vec<usize>,
}

impl Contestant {
    /// The score that pairing goes by.
    pub(super) fn pairing_score(&self) -> Points {
        self.record.score + self.bonus
    }

    /// FIDE's bar on the pairing bye since 2026 (C.04.1).
    pub(super) fn barred_from_bye(&self) -> bool {
        self.record.barred
    }

    /// 1 is the last round.
    pub(super) fn rounds_ago(&self, rounds: usize) -> Option<&Past> {
        self.past.get(self.past.len().checked_sub(rounds)?)
    }

    /// The round of the latest game over the board against this opponent, and that game.
    pub(super) fn last_game_with(&self, opponent: usize) -> Option<(usize, &Past)> {
        let is_it = |past: &Past| past.played().is_some_and(|game| game.0 == opponent);
        self.past.iter().rposition(is_it).map(|at| (at + 1, &self.past[at]))
    }

    pub(super) fn times_left_out(&self) -> usize {
        self.past.iter().filter(|past| past.kind == EntryKind::Bye(ByeKind::Pairing)).count()
    }

    pub(super) fn floated(&self, rounds_ago: usize, way: Float) -> bool {
        self.rounds_ago(rounds_ago).is_some_and(|past| past.float == Some(way))
    }
}

/// The state of an event between rounds. Players are known by their index in pairing order.
#[derive(Clone, Debug)]
pub(crate) struct FieldState {
    pub(super) players: Vec<Contestant>,
    pub(super) conditions: Conditions,
    pub(super) rounds_done: usize,
    pub(super) initial_colour: Colour,
    /// Keys the lots of a replay. A real event has none.
    pub(super) replay: Option<u64>,
    /// Groups of which no two may meet in this round.
    pub(super) kept_apart: Vec<Vec<usize>>,
    pub(super) accelerate: Option<Accelerate>,
    /// The number of players, from the top, who get virtual points.
    pub(super) accelerated: usize,
    /// When two may meet again, if they ever may.
    pub(super) repeats: Option<RepeatRule>,
    /// The players from the top, for a system that has a list of its own.
    pub(super) list: Vec<usize>,
}

impl FieldState {
    /// Before round 1, with everybody present and White as the initial colour.
    pub(crate) fn new(entrants: &[Entrant], conditions: &Conditions, system: &System) -> Self {
        let lowest =
            entrants.iter().filter_map(|entrant| entrant.rating).min().unwrap_or(Rating(0));
        let rounds = usize::from(conditions.rounds.unwrap_or(0));
        let contestant = |&entrant: &Entrant| Contestant {
            entrant,
            rating: entrant.rating.unwrap_or(lowest).0,
            present: true,
            is_late: false,
            bonus: Points::ZERO,
            record: PlayerState::default(),
            past: Vec::with_capacity(rounds),
            current: None,
            opponents: Vec::with_capacity(rounds),
        };
        let mut field = Self {
            players: entrants.iter().map(contestant).collect(),
            conditions: *conditions,
            rounds_done: 0,
            initial_colour: Colour::White,
            replay: None,
            kept_apart: Vec::new(),
            accelerate: system.acceleration(),
            accelerated: Accelerate::group_size(entrants.len()),
            repeats: None,
            list: Vec::new(),
        };
        field.grant_virtual_points();
        field
    }

    /// Goes back to before round 1 for another replay, with everybody present.
    pub(crate) fn restart(&mut self, initial_colour: Colour, seed: u64) {
        (self.rounds_done, self.initial_colour, self.replay) = (0, initial_colour, Some(seed));
        for player in &mut self.players {
            (player.present, player.record, player.current) = (true, PlayerState::default(), None);
            player.past.clear();
            player.opponents.clear();
        }
        self.grant_virtual_points();
    }

    /// Whether a player is to be paired. It holds until it is changed.
    pub(crate) fn set_present(&mut self, player: usize, present: bool) {
        self.players[player].present = present;
    }

    /// The colour that a player is due by FIDE's rules.
    pub(crate) fn preference(&self, player: usize) -> Option<Preference> {
        self.players[player].record.preference
    }

    pub(crate) fn record_game(&mut self, white: usize, black: usize, result: GameResult) {
        self.record(white, EntryKind::of(result, black, Some(Colour::White)));
        self.record(black, EntryKind::of(result.reversed(), white, Some(Colour::Black)));
    }

    pub(crate) fn record_bye(&mut self, player: usize, kind: ByeKind) {
        self.record(player, EntryKind::Bye(kind));
    }

    /// Enters one side of a result for the current round. A game without a result counts as drawn.
    pub(super) fn record(&mut self, player: usize, kind: EntryKind) {
        let scoring = &self.conditions.scoring;
        let (kind, points) = match kind {
            EntryKind::Pending { opponent, colour } => {
                (EntryKind::Played { opponent, colour, outcome: Outcome::Draw }, scoring.adjourned)
            }
            decided @ (EntryKind::Played { .. }
            | EntryKind::Forfeit { .. }
            | EntryKind::Bye(_)
            | EntryKind::Absent) => (decided, scoring.worth(decided)),
        };
        let mut past = Past { kind, points, float: None };
        if let Some((opponent, _)) = past.played() {
            let (own, other) =
                (self.players[player].pairing_score(), self.players[opponent].pairing_score());
            past.float =
                (own != other).then_some(if own > other { Float::Down } else { Float::Up });
        }
        let current = &mut self.players[player].current;
        *current = Some(current.map_or(past, |first| Past {
            points: first.points + points,
            ..if first.played().is_some() { first } else { past }
        }));
    }

    /// Ends the current round. Whoever has nothing recorded in it was absent.
    pub(crate) fn close_round(&mut self) {
        let scoring = self.conditions.scoring;
        let absent = Past { kind: EntryKind::Absent, points: scoring.zero_bye, float: None };
        for at in 0..self.players.len() {
            let past = self.players[at].current.take().unwrap_or(absent);
            self.players[at].past.push(past);
            let opponent =
                past.played().map(|(opponent, _)| (opponent, self.players[opponent].rating));
            let Contestant { record, opponents, .. } = &mut self.players[at];
            record.score += past.points;
            if let Some((opponent, rating)) = opponent {
                opponents.push(opponent);
                record.opponents_ratings += u32::from(rating);
                record.upfloats += u8::from(past.float == Some(Float::Up));
            }
            if let Some(colour) = past.colour() {
                record.colours.push(colour);
                record.preference = record.colours.preference();
            }
            record.barred |= match past.kind {
                EntryKind::Played { .. } => false,
                EntryKind::Bye(ByeKind::Pairing) => true,
                unplayed @ (EntryKind::Forfeit { .. }
                | EntryKind::Pending { .. }
                | EntryKind::Bye(_)
                | EntryKind::Absent) => scoring.worth(unplayed) >= scoring.win,
            };
            match past.kind {
                EntryKind::Bye(ByeKind::Pairing) | EntryKind::Forfeit { won: true, .. } => {
                    (record.unplayed_win, record.arrived) = (true, true)
                }
                EntryKind::Bye(ByeKind::Half) => record.half_bye = true,
                EntryKind::Bye(ByeKind::Full | ByeKind::Zero) | EntryKind::Absent => {}
                EntryKind::Played { .. }
                | EntryKind::Forfeit { won: false, .. }
                | EntryKind::Pending { .. } => record.arrived = true,
            }
        }
        self.rounds_done += 1;
        self.grant_virtual_points();
    }

    pub(super) fn grant_virtual_points(&mut self) {
        let Some(accelerate) = self.accelerate else { return };
        let points = accelerate.points(self.rounds_done, &self.conditions);
        for (at, player) in self.players.iter_mut().enumerate() {
            player.bonus = if at < self.accelerated { points } else { Points::ZERO };
        }
    }

    /// The lots of the current round.
    pub(super) fn lots(&self, seed: u64) -> DrawKey {
        DrawKey::new(seed).and(self.replay.unwrap_or(0)).and(self.rounds_done as u64)
    }

    pub(super) fn is_last_round(&self) -> bool {
        self.conditions.rounds.is_some_and(|rounds| self.rounds_done + 1 >= rounds.into())
    }

    /// The planned rounds or, if they are unknown, the fewest that leave one after this.
    pub(super) fn rounds(&self) -> usize {
        self.conditions.rounds.map_or(self.rounds_done + 2, usize::from)
    }

    pub(super) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&player| self.players[player].present)
    }

    pub(super) fn no(&self, player: usize) -> StartNo {
        self.players[player].entrant.no
    }

    /// Those whom a player has met too lately or too often to meet now. A forfeit is no meeting.
    pub(super) fn met_too_much(&self, player: usize, rule: RepeatRule) -> Vec<usize> {
        let Contestant { past, opponents, .. } = &self.players[player];
        let lately = past.iter().rev().take(rule.gap.into()).filter_map(Past::played);
        let mut barred = Vec::from_iter(lately.map(|(opponent, _)| opponent));
        if let Some(most) = rule.meetings {
            let mut met = opponents.clone();
            met.sort_unstable();
            let often = met.chunk_by(|a, b| a == b).filter(|games| games.len() >= most.into());
            barred.extend(often.map(|games| games[0]));
        }
        barred
    }

    pub(super) fn are_kept_apart(&self, a: usize, b: usize) -> bool {
        self.kept_apart.iter().any(|group| group.contains(&a) && group.contains(&b))
    }

    /// A difference of four-digit ratings on this event's scale, in hundredths: a grade is 7½ points.
    pub(super) fn on_scale(&self, rating_points: u32) -> i64 {
        let hundredths = i64::from(rating_points) * 100;
        if self.conditions.scale == Scale::Grade { hundredths * 2 / 15 } else { hundredths }
    }
}
