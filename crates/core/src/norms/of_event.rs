//! The norms of an event's players.

use std::{cmp::Reverse, collections::BTreeMap, str::FromStr};

use super::{
    Assessment, Attempt, Concession, Federation, Field, Line, Meeting, Norm, Opponent, Uncounted,
    Waiver,
    attempt::{FULL_GAMES, Terms},
};
use crate::{
    SpecError,
    event::{
        ByeKind, Entry, EntryKind, Event, Issuer, Kind, Outcome, Round, Sex, Speed, TeamPlay, Title,
    },
    sorting::CompactSort,
    spec::one_of,
};

/// What a results file cannot say of itself, and the stage.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Count the results up to this round only. The next round's pairings are known.
    pub after: Option<Round>,
    /// How many rounds the event has, if not as many as it says or has paired.
    pub rounds: Option<Round>,
    /// What the arbiter says that the event is.
    pub occasion: Option<Occasion>,
    /// The host federation, if not the event's own.
    pub host: Option<String>,
}

/// A kind of event that has easier terms (1.4.1b, 1.4.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Occasion {
    NationalChampionship,
    NationalTeamChampionship,
    Zonal,
    WorldCup,
    TeamChampionship,
}

impl Occasion {
    /// Each, with its name in a command or an address, and what it is.
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::NationalChampionship, "national", "The final of a national championship"),
        (Self::NationalTeamChampionship, "national-teams", "A national team championship"),
        (Self::Zonal, "zonal", "A zonal or sub-zonal"),
        (Self::WorldCup, "world-cup", "The World Cup or Women's World Cup"),
        (Self::TeamChampionship, "continental-teams", "A world or continental team championship"),
    ];

    /// Whether only the host federation's players gain by it.
    pub fn is_for_hosts(self) -> bool {
        matches!(self, Self::NationalChampionship | Self::NationalTeamChampionship)
    }
}

impl FromStr for Occasion {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Ok(one_of("kind of event", text, &Self::ALL, |it| it.1)?.0)
    }
}

/// Why nobody can make a norm in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is rapid or blitz.
    Speed(Speed),
    /// Its ratings are not FIDE's, or it has none.
    NoFideRatings,
    /// It has only so many rounds.
    TooFewRounds(u8),
}

/// An event, ready to be asked about any player. A `player` is an index into [`Event::players`].
#[derive(Clone, Debug)]
pub struct Norms<'e> {
    event: &'e Event,
    options: Options,
    host: Federation,
    terms: Terms,
    players: Vec<Opponent>,
    /// The same who may still be paired, from the highest rated down.
    by_rating: Vec<Opponent>,
    field: Option<Field>,
    /// In a round robin of players, how often each two meet.
    cycles: Option<usize>,
}

/// Whether an event is slow, long and strong enough for anybody to ask about norms.
pub fn are_conceivable(event: &Event) -> bool {
    let masters = event.players().iter().filter(|player| Norm::Wim.is_held_by(player.title));
    let may_be_shorter = event.team_play().is_some() || event.rules().kind == Some(Kind::Knockout);
    let least = if may_be_shorter { 7 } else { FULL_GAMES };
    let is_long_enough = || {
        rounds_of(event).is_some_and(|rounds| usize::from(rounds) >= least)
            || event.cards().iter().any(|card| card.entries().len() >= least)
    };
    masters.count() >= 2 && fast_speed(event).is_none() && is_long_enough()
}

fn fast_speed(event: &Event) -> Option<Speed> {
    Speed::of(event).filter(|&speed| speed != Speed::Standard)
}

fn rounds_of(event: &Event) -> Option<u8> {
    let planned = event.rules().planned_rounds.map(Round::number);
    let of_matches = event.team_play().and_then(TeamPlay::rounds);
    event.rounds().map(|paired| paired.max(planned.max(of_matches).unwrap_or(0)))
}

/// How often each two players of a round robin are to meet.
fn cycles(event: &Event, rounds: Option<u8>) -> usize {
    let mut meetings = BTreeMap::new();
    for game in event.games() {
        *meetings.entry((game.first.min(game.second), game.first.max(game.second))).or_insert(0) +=
            1;
    }
    let planned = usize::from(rounds.unwrap_or(0)) / cycle_length(event);
    meetings.into_values().fold(planned.max(1), usize::max)
}

fn cycle_length(event: &Event) -> usize {
    event.players().len().next_multiple_of(2).max(2) - 1
}

impl<'e> Norms<'e> {
    /// # Errors
    /// If the options do not fit the event, or a waiver for the host's players has no host.
    pub fn new(event: &'e Event, options: &Options) -> Result<Self, SpecError> {
        let host =
            Federation::of(options.host.as_deref().or(event.details().federation.as_deref()));
        check(event, options, host)?;
        let rounds = options.rounds.map(Round::number).or(rounds_of(event));
        let kind = event.team_play().map_or_else(|| event.kind(), TeamPlay::kind);
        let is_all_play_all = kind == Kind::RoundRobin && event.team_play().is_none();
        let cycles = is_all_play_all.then(|| cycles(event, rounds));
        let concession = match options.occasion {
            Some(Occasion::WorldCup) => Some(Concession::WorldCup),
            Some(Occasion::TeamChampionship) if matches!(rounds, Some(7..=9)) => {
                Some(Concession::TeamChampionship)
            }
            _ => None,
        };
        let terms = Terms {
            rounds,
            fixed_pairings: kind == Kind::RoundRobin,
            may_sit_out: event.team_play().is_some() || !kind.goes_by_score(),
            double_round_robin: cycles.filter(|&it| it > 1).map(|_| event.players().len()),
            concession,
        };
        let players =
            Vec::from_iter(event.players().iter().enumerate().map(|(at, player)| Opponent {
                player: Some(at),
                rating: event.rating_on(player, Issuer::Fide, Speed::Standard),
                title: player.title,
                federation: Federation::of(player.federation.as_deref()),
            }));
        let stage = options.after.map(Round::number).or(event.rounds());
        let field = stage.filter(|_| kind == Kind::Swiss);
        let field = field.and_then(|rounds| Field::of(event, &players, host, rounds));

        let (options, by_rating) = (options.clone(), Vec::new());
        let mut norms = Self { event, options, host, terms, players, by_rating, field, cycles };
        let still_in = (0..norms.players.len()).filter(|&at| !norms.has_withdrawn(at));
        norms.by_rating = still_in.map(|at| norms.players[at]).collect();
        norms.by_rating.compact_sort_by_key(|player| Reverse(player.counts_as()));
        Ok(norms)
    }

    /// The event that is asked about.
    pub fn event(&self) -> &'e Event {
        self.event
    }

    /// What was stated.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The federation that holds the event.
    pub fn host(&self) -> Federation {
        self.host
    }

    /// What every round has had so far, if it is a Swiss.
    pub fn field(&self) -> Option<Field> {
        self.field
    }

    /// Each player's FIDE rating, title and federation.
    pub fn players(&self) -> &[Opponent] {
        &self.players
    }

    /// Why there can be no norm here, if there cannot.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let is_short = |&rounds: &u8| {
            let least = self.terms.concession.map_or(FULL_GAMES, |_| 0);
            usize::from(rounds) < least
                && (0..self.players.len()).all(|player| self.lines(player).len() < least)
        };
        let is_unrated = self.players.iter().all(|player| player.rating.is_none());
        (fast_speed(self.event).map(Obstacle::Speed))
            .or_else(|| self.terms.rounds.filter(is_short).map(Obstacle::TooFewRounds))
            .or(is_unrated.then_some(Obstacle::NoFideRatings))
    }

    /// Whether a player lacks a title and may hold it. `None` if that turns on their sex, and the
    /// event does not give it.
    pub fn may_seek(&self, player: usize, norm: Norm) -> Option<bool> {
        let player = &self.event.players()[player];
        let has_womans_title =
            matches!(player.title, Some(Title::Wgm | Title::Wim | Title::Wfm | Title::Wcm));
        if norm.is_held_by(player.title) {
            Some(false)
        } else if !norm.is_for_women() || has_womans_title {
            Some(true)
        } else {
            player.sex.map(|sex| sex == Sex::Female)
        }
    }

    /// How a player stands for a norm, whether or not they may seek it.
    pub fn assess(&self, player: usize, norm: Norm) -> Assessment {
        let attempt = self.attempt(player);
        attempt.assess_among(norm, Some(&self.rivals(player, &attempt)))
    }

    /// Each norm that a player may seek, or might if their sex were known, and has come near.
    pub fn near(&self) -> Vec<(usize, Assessment)> {
        let mut near = Vec::new();
        let players = if self.obstacle().is_some() { 0 } else { self.players.len() };
        for player in 0..players {
            let attempt = self.attempt(player);
            let rivals = self.rivals(player, &attempt);
            let sought =
                Norm::ALL.into_iter().filter(|&it| self.may_seek(player, it) != Some(false));
            let assessed = sought.map(|norm| attempt.assess_among(norm, Some(&rivals)));
            near.extend(assessed.filter(|it| it.is_near(&attempt)).map(|it| (player, it)));
        }
        near
    }

    /// A player's rounds, and the terms on which they count.
    pub fn attempt(&self, player: usize) -> Attempt {
        let federation = self.players[player].federation;
        let stated = self.options.occasion.and_then(|occasion| match occasion {
            _ if occasion.is_for_hosts() && federation != self.host => None,
            Occasion::NationalChampionship => Some(Waiver::NationalChampionship),
            Occasion::NationalTeamChampionship => Some(Waiver::NationalTeamChampionship),
            Occasion::Zonal => Some(Waiver::Zonal),
            Occasion::WorldCup | Occasion::TeamChampionship => None,
        });
        let waiver = stated.or(self.field.filter(Field::waives).map(|_| Waiver::LargeSwiss));
        Attempt { federation, lines: self.lines(player), waiver, terms: self.terms }
    }

    /// In a round robin, the unrated players who have no score against the rated, but may yet get one.
    pub fn unrated_without_score_so_far(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&player| self.has_no_score(player).is_none())
    }

    fn rivals(&self, player: usize, attempt: &Attempt) -> Vec<Opponent> {
        let is_new = |rival: &&Opponent| {
            let is_them = |line: &Line| line.opponent.is_some_and(|it| it.player == rival.player);
            rival.player != Some(player) && !attempt.lines.iter().any(is_them)
        };
        match attempt.to_come().is_empty() {
            true => Vec::new(),
            false => self.by_rating.iter().filter(is_new).copied().collect(),
        }
    }

    fn has_withdrawn(&self, player: usize) -> bool {
        let left = self.event.players()[player].withdrawn_after;
        left.is_some_and(|left| self.options.after.is_none_or(|stage| left <= stage.number()))
    }

    fn is_later(&self, round: Option<Round>) -> bool {
        self.options.after.is_some_and(|stage| round > Some(stage))
    }

    /// Whether games against a player are left out by 1.4.2b; `None` while that is still open.
    fn has_no_score(&self, player: usize) -> Option<bool> {
        if self.cycles.is_none() || self.players[player].rating.is_some() {
            return Some(false);
        }
        let is_rated = |entry: &&Entry| {
            entry.opponent().is_some_and(|opponent| self.players[opponent].rating.is_some())
        };
        let mut is_over = self.event.rounds() >= self.terms.rounds;
        for entry in self.event.cards()[player].entries().iter().filter(is_rated) {
            if self.is_later(entry.round) || matches!(entry.kind, EntryKind::Pending { .. }) {
                is_over = false;
            } else if entry.played().is_some_and(|(_, outcome)| outcome != Outcome::Loss) {
                return Some(false);
            }
        }
        is_over.then_some(true)
    }

    fn lines(&self, player: usize) -> Vec<Line> {
        let card = &self.event.cards()[player];
        let mut lines = Vec::from_iter(card.entries().iter().map(|entry| self.line(entry)));
        let rounds = Round::up_to(self.event.rounds().and(self.terms.rounds).unwrap_or(0));
        let unpaired = Vec::from_iter(rounds.filter(|&round| card.in_round(round).is_empty()));
        if self.has_withdrawn(player) || unpaired.is_empty() {
            return lines;
        }
        match self.yet_to_meet(player).filter(|others| others.len() <= unpaired.len()) {
            Some(others) => {
                lines.extend(
                    others.into_iter().map(|it| Line::new(None, Some(it), Meeting::ToCome)),
                );
            }
            None => {
                lines.extend(unpaired.iter().map(|&it| Line::new(Some(it), None, Meeting::ToCome)));
                lines.compact_sort_by_key(|line| line.round);
            }
        }
        lines
    }

    /// In a round robin, those with whom a player has still to be paired, once for each game.
    fn yet_to_meet(&self, player: usize) -> Option<Vec<Opponent>> {
        let (cycles, entries) = (self.cycles?, self.event.cards()[player].entries());
        let others = (0..self.players.len()).filter(|&other| other != player).flat_map(|other| {
            let met = entries.iter().filter(|entry| entry.opponent() == Some(other)).count();
            std::iter::repeat_n(self.players[other], cycles.saturating_sub(met))
        });
        Some(others.collect())
    }

    /// An entry as it stood at the stage that was asked for.
    fn line(&self, entry: &Entry) -> Line {
        let (event, round) = (self.event, entry.round);
        let is_in_team = event.team_play().is_some();
        let opponent = entry.opponent().map(|opponent| self.players[opponent]);
        let number = round.map_or(0, Round::number);
        let was_paired = self.cycles.is_some()
            || Some(number) > event.rounds()
            || self.options.after.is_none_or(|stage| number <= stage.number() + 1);
        let uncounted = |why| Meeting::Uncounted(why);
        let meeting = match entry.kind {
            EntryKind::Bye(ByeKind::Half) => uncounted(Uncounted::NoGame),
            _ if !was_paired => return Line::new(round, None, Meeting::ToCome),
            _ if opponent.is_some() && self.is_later(round) => Meeting::ToCome,
            EntryKind::Played { opponent, .. } if self.has_no_score(opponent) == Some(true) => {
                uncounted(Uncounted::UnratedWithoutScore)
            }
            EntryKind::Played { outcome, .. } => Meeting::Played(outcome),
            EntryKind::Pending { .. }
                if entry.game.is_some_and(|at| event.games()[at].is_awaited()) =>
            {
                Meeting::ToCome
            }
            EntryKind::Absent if is_in_team && number > event.rounds_begun() => Meeting::ToCome,
            EntryKind::Forfeit { won: true, .. } => uncounted(Uncounted::ForfeitWin),
            // That is how a card has a board that the other team left empty.
            EntryKind::Bye(ByeKind::Full) if is_in_team => uncounted(Uncounted::ForfeitWin),
            EntryKind::Forfeit { won: false, .. } => uncounted(Uncounted::ForfeitLoss),
            EntryKind::Bye(ByeKind::Pairing) => uncounted(Uncounted::PairingBye),
            EntryKind::Pending { .. } | EntryKind::Bye(_) | EntryKind::Absent => {
                uncounted(Uncounted::NoGame)
            }
        };
        Line::new(round, opponent, meeting)
    }
}

fn check(event: &Event, options: &Options, host: Federation) -> Result<(), SpecError> {
    let (begun, paired) = (event.rounds_begun(), event.rounds());
    let cause = match (options.after, options.rounds, &options.host) {
        (Some(_), ..) | (_, Some(_), _) if paired.is_none() => {
            "The rounds of this event's games are not known.".to_owned()
        }
        (Some(round), ..) if round.number() > begun => format!("Round {round} has no results yet."),
        (_, Some(last), _) if Some(last.number()) < paired => {
            format!("The event cannot end with round {last}, because later rounds are paired.")
        }
        (.., Some(code)) if !host.is_named() => {
            format!("\"{code}\" is not a federation. Give its three letters, such as ENG.")
        }
        _ if options.occasion.is_some_and(Occasion::is_for_hosts) && !host.is_named() => {
            "A national championship has easier norm rules for the host federation's players, \
             but this event does not say which federation is the host. Give the host federation."
                .to_owned()
        }
        _ => return Ok(()),
    };
    Err(SpecError(cause))
}
