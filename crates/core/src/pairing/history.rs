//! Walks a real event round by round, keeping a [`FieldState`] as it stood before each.

use std::collections::BTreeMap;

use super::{
    Conditions, Entrant, FieldState, PairingError, System, seeding::numbers_ignore_ratings,
    system::Accelerate,
};
use crate::{
    event::{
        Acceleration, ByeKind, Colour, Entry, EntryKind, Event, Kind, Points, Rating, Round,
        Scoring,
    },
    standings::Keizer,
};

/// Something that the event does not say and pairing needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairingAssumption {
    /// The planned number of rounds is not given, so no round was taken to be the last.
    NotLastRound,
    /// The planned number of rounds is not given, so the event was taken to end with this round.
    Finished(u8),
    /// No initial colour is given or can be worked out, so it was taken to be White.
    WhiteFirst,
    /// This many players are unrated, and count as having the lowest rating in the field.
    LowestRating(usize, Rating),
    /// Nobody is rated, so all count as equal and starting numbers decide.
    NobodyRated,
    /// This many earlier games have no result, and count as draws.
    DrawnForNow(usize),
    /// This many earlier games have no colours, and give none.
    NoColours(usize),
    /// The starting numbers are far from the order of the ratings, and count as they stand.
    NumbersAsGiven,
    /// Not everybody could be paired with the stated gap before a repeat, so it is this many rounds.
    GapShortened(u8),
    /// Not everybody could be paired unless some pair met more than this many times.
    MeetingsExceeded(u8),
    /// A team Swiss does not give its planned rounds, so the round was taken not to be one of the
    /// last two.
    NotNearTheEnd,
    /// A team Swiss names a system that Wallchart does not have, and FIDE's was used.
    OtherTeamSystem,
    /// A team Swiss gives and shows no initial colour, so it was taken to be White.
    TopTeamWhite,
    /// This many earlier matches are not finished, and their open games count as draws.
    MatchesDrawnForNow(usize),
    /// This many earlier matches have no colours, and give none.
    MatchesWithoutColours(usize),
}

pub(super) struct PairingHistory<'a> {
    event: &'a Event,
    pub field: FieldState,
    /// Each contestant's index among the event's players, and the reverse.
    index_of: Vec<usize>,
    contestant_of: Vec<usize>,
    colour_known: bool,
    uses_ratings: bool,
    is_seeded: bool,
    own_list: Option<OwnList>,
}

/// What a system pairs by, if not by points.
enum OwnList {
    Keizer(Keizer),
    Ladder,
}

/// Whether an entry shows that the player was among those paired.
pub(super) fn was_paired(entry: &Entry) -> bool {
    entry.opponent().is_some() || entry.kind == EntryKind::Bye(ByeKind::Pairing)
}

/// The round that is asked for, or else the next, if it is one that can be paired.
pub(super) fn round_to_pair(
    event: &Event,
    rounds_paired: u8,
    asked: Option<Round>,
) -> Result<Round, PairingError> {
    let next = rounds_paired + 1;
    let wanted = asked.map_or(next, Round::number);
    if wanted > next {
        return Err(PairingError::TooFarAhead(next));
    }
    let last = event.rules().planned_rounds.unwrap_or(Round::MAX);
    Round::new(wanted)
        .filter(|&round| wanted < next || round <= last)
        .ok_or(PairingError::AllRoundsPaired(rounds_paired))
}

/// The number of rounds paired, in an event whose players are paired one by one.
pub(super) fn individual_rounds(event: &Event) -> Result<u8, PairingError> {
    match event.team_play() {
        Some(_) => Err(PairingError::PlayersOfTeams),
        None => event.rounds().ok_or(PairingError::RoundsUnknown),
    }
}

/// The virtual points that the event's system gave in each round that has been paired.
pub fn virtual_points(event: &Event) -> Vec<Acceleration> {
    let system = System::of_event(event).ok().filter(|system| system.acceleration().is_some());
    let history = system.and_then(|system| PairingHistory::new(event, &system, true).ok());
    let (Some(mut history), mut grants) = (history, Vec::new()) else { return Vec::new() };
    for round in Round::up_to(event.rounds().unwrap_or(0)) {
        for (&index, contestant) in history.index_of.iter().zip(&history.field.players) {
            let (player, points) = (event.players()[index].no, contestant.bonus);
            grants.extend((points != Points::ZERO).then_some(Acceleration {
                player,
                round,
                points,
            }));
        }
        history.advance();
    }
    grants.sort_unstable();
    grants
}

impl<'a> PairingHistory<'a> {
    /// Before round 1. `looking_back` is for pairing past rounds again: an event that does not say
    /// how many rounds it has is then taken to be finished.
    pub(super) fn new(
        event: &'a Event,
        system: &System,
        looking_back: bool,
    ) -> Result<Self, PairingError> {
        let rules = event.rules();
        let rounds = individual_rounds(event)?;
        let planned = rules
            .planned_rounds
            .map(|last| last.number().max(rounds))
            .or(looking_back.then_some(rounds))
            // No club night is paired as a last round, though the season may end with it.
            .filter(|_| !event.has_nights());
        let uses_baku =
            rules.acceleration.is_empty() && system.acceleration() == Some(Accelerate::Baku);
        let engine = system.pairer().engine;
        if planned.is_none() && (uses_baku || engine.needs_planned_rounds()) {
            return Err(PairingError::PlannedRoundsNeeded(system.title()));
        }
        let Scoring { win, draw, loss, .. } = rules.scoring;
        if uses_baku && (win != draw * 2 || loss != Points::ZERO) {
            return Err(PairingError::ScoringUnfitForBaku);
        }
        let mut index_of: Vec<usize> =
            rules.pairing_order.iter().filter_map(|&no| event.index_of(no)).collect();
        if index_of.is_empty() {
            index_of.extend(0..event.players().len());
        }
        let mut contestant_of = vec![0; index_of.len()];
        index_of
            .iter()
            .enumerate()
            .for_each(|(contestant, &index)| contestant_of[index] = contestant);

        let conditions =
            Conditions { rounds: planned, scoring: rules.scoring, scale: event.scale() };
        let mut field = FieldState::new(&entrants(event, &index_of), &conditions, system);
        let keizer = system.keizer();
        field.repeats = keizer.map(|it| it.repeats).or(rules.nights.map(|it| it.repeats));
        let own_list = (keizer.map(|rules| OwnList::Keizer(Keizer::new(event, rules))))
            .or(system.has_own_list().then_some(OwnList::Ladder));
        let (uses_ratings, is_seeded) = (engine.uses_ratings(), engine.is_seeded());
        let mut history = Self {
            event,
            field,
            index_of,
            contestant_of,
            colour_known: true,
            uses_ratings,
            is_seeded,
            own_list,
        };
        let initial_colour = rules.initial_colour.or_else(|| history.first_colour_shown());
        (history.field.initial_colour, history.colour_known) =
            (initial_colour.unwrap_or(Colour::White), initial_colour.is_some());
        history.limit_acceleration();
        history.apply_adjustments(None);
        history.prepare();
        history.list();
        Ok(history)
    }

    /// Before a round that has been paired, or with none before the next one.
    pub(super) fn before(
        event: &'a Event,
        system: &System,
        round: Option<Round>,
    ) -> Result<(Self, Round), PairingError> {
        let paired = individual_rounds(event)?;
        let mut history = Self::new(event, system, round.is_some_and(|it| it.number() <= paired))?;
        let round = round_to_pair(event, paired, round)?;
        let wanted = round.number();
        if wanted > event.rounds_begun() + 1 && system.kind() != Kind::RoundRobin {
            return Err(PairingError::NoResultsYet(event.rounds_begun() + 1));
        }
        (1..wanted).for_each(|_| history.close_round());
        history.list();
        Ok((history, round))
    }

    fn entries(&self, contestant: usize, round: usize) -> &'a [Entry] {
        Round::new(round)
            .map_or(&[], |round| self.event.cards()[self.index_of[contestant]].in_round(round))
    }

    /// Works the rule for first colours backwards, from the first round that shows any.
    fn first_colour_shown(&self) -> Option<Colour> {
        let first =
            self.event.games().iter().find(|game| !game.colours_unknown)?.round?.number().into();
        let arrived = (0..self.index_of.len())
            .filter(|&at| (1..=first).any(|round| self.entries(at, round).iter().any(was_paired)));
        let shown = |(number, at): (usize, usize)| {
            Some(super::colours::alternating(self.entries(at, first).first()?.colour()?, number).0)
        };
        arrived.enumerate().find_map(shown)
    }

    /// Virtual points given one by one replace any scheme.
    fn limit_acceleration(&mut self) {
        let is_late = |at: usize| {
            self.entries(at, 1).first().is_some_and(|entry| entry.kind == EntryKind::Absent)
        };
        self.field.accelerated = Accelerate::group_end(self.index_of.len(), is_late);
        self.field.grant_virtual_points();
        if !self.event.rules().acceleration.is_empty() {
            self.field.accelerate = None;
        }
    }

    /// Enters the current round's results, and moves on to the next.
    pub(super) fn advance(&mut self) {
        self.close_round();
        self.list();
    }

    /// Gives the field the system's own list, as it stands before the current round.
    fn list(&mut self) {
        let done = self.field.rounds_done as u8;
        let order = match (&self.own_list, Round::new(done + 1)) {
            (Some(OwnList::Keizer(keizer)), Some(round)) => keizer.order_before(round),
            (Some(OwnList::Ladder), Some(_)) => self.event.ladder_after(Some(done)),
            _ => return,
        };
        self.field.list = order.into_iter().map(|index| self.contestant_of[index]).collect();
    }

    fn close_round(&mut self) {
        let round = self.field.rounds_done + 1;
        for at in 0..self.index_of.len() {
            for entry in self.entries(at, round) {
                let mut kind = entry.kind;
                if let EntryKind::Played { opponent, .. }
                | EntryKind::Forfeit { opponent, .. }
                | EntryKind::Pending { opponent, .. } = &mut kind
                {
                    *opponent = self.contestant_of[*opponent];
                }
                let is_over_limit = self.event.has_nights()
                    && kind == EntryKind::Bye(ByeKind::Half)
                    && entry.points != self.field.conditions.scoring.half_bye;
                self.field.record(at, if is_over_limit { EntryKind::Absent } else { kind });
            }
        }
        self.field.close_round();
        self.apply_adjustments(Round::new(round));
        self.prepare();
    }

    fn contestant(&self, no: crate::event::StartNo) -> Option<usize> {
        self.event.index_of(no).map(|index| self.contestant_of[index])
    }

    fn apply_adjustments(&mut self, round: Option<Round>) {
        for adjustment in
            self.event.adjustments().iter().filter(|adjustment| adjustment.round == round)
        {
            if let Some(at) = self.contestant(adjustment.player) {
                self.field.players[at].record.score += adjustment.points;
            }
        }
    }

    /// Sets what holds for the current round: its field, virtual points and forbidden pairs.
    fn prepare(&mut self) {
        let (rules, round) = (self.event.rules(), self.field.rounds_done + 1);
        let is_past = round <= self.event.rounds().unwrap_or(0).into();
        let players = self.event.players();
        // On a club night those who are ticked off are paired, or else every member.
        let goes_by_ticks = self.event.has_nights() && players.iter().any(|it| it.arrived);
        for at in 0..self.index_of.len() {
            let (entries, member) = (self.entries(at, round), &players[self.index_of[at]]);
            let is_away = !is_past
                && self.event.has_nights()
                && (goes_by_ticks && !member.arrived
                    || self.event.withdrawn_from(member.no).is_some());
            let later = self.event.cards()[self.index_of[at]]
                .entries()
                .iter()
                .rev()
                .take_while(|entry| entry.round > Round::new(round));
            let player = &mut self.field.players[at];
            player.present = if is_past {
                entries.iter().any(was_paired)
            } else {
                entries.is_empty() && !is_away
            };
            // The file cannot say when a past bye was booked, so only those still to come are known.
            player.record.half_bye |= !is_past
                && later.into_iter().any(|entry| entry.kind == EntryKind::Bye(ByeKind::Half));
        }
        let is_now = |first: Round, last: Round| {
            (first.number().into()..=last.number().into()).contains(&round)
        };
        if !rules.acceleration.is_empty() {
            self.field.players.iter_mut().for_each(|player| player.bonus = Points::ZERO);
            for grant in rules.acceleration.iter().filter(|grant| is_now(grant.round, grant.round))
            {
                if let Some(at) = self.contestant(grant.player) {
                    self.field.players[at].bonus = grant.points;
                }
            }
        }
        let groups =
            rules.forbidden.iter().filter(|group| is_now(group.first_round, group.last_round));
        self.field.kept_apart = groups
            .map(|group| group.players.iter().filter_map(|&no| self.contestant(no)).collect())
            .collect();
    }

    /// The boards that the event has for the current round, White first where that is known.
    pub(super) fn recorded_boards(&self) -> Vec<(usize, usize, bool)> {
        let round = self.field.rounds_done + 1;
        let board = |at: usize| {
            let entry = self.entries(at, round).first()?;
            let opponent = self.contestant_of[entry.opponent()?];
            let is_first = entry.colour().map_or(at < opponent, |colour| colour == Colour::White);
            is_first.then_some((at, opponent, entry.colour().is_some()))
        };
        (0..self.index_of.len()).filter_map(board).collect()
    }

    /// Those who have the pairing bye in the current round, given or entered ahead.
    pub(super) fn recorded_byes(&self) -> impl Iterator<Item = usize> {
        let has_bye = |entry: &Entry| entry.kind == EntryKind::Bye(ByeKind::Pairing);
        (0..self.index_of.len())
            .filter(move |&at| self.entries(at, self.field.rounds_done + 1).iter().any(has_bye))
    }

    /// What pairing up to the current round has had to assume.
    pub(super) fn assumptions(&self) -> Vec<PairingAssumption> {
        if self.own_list.is_some() {
            return Vec::new();
        }
        let earlier = || {
            self.event.games().iter().filter(|game| {
                game.round
                    .is_some_and(|round| usize::from(round.number()) <= self.field.rounds_done)
            })
        };
        let (pending, colourless) = (
            earlier().filter(|game| !game.result.is_decided()).count(),
            earlier().filter(|game| game.colours_unknown && game.result.is_played()).count(),
        );
        let unrated = self.event.players().iter().filter(|player| player.rating.is_none()).count();
        let lowest = self.event.players().iter().filter_map(|player| player.rating).min();
        [
            (self.event.rules().planned_rounds.is_none() && !self.event.has_nights()).then_some(
                self.field
                    .conditions
                    .rounds
                    .map_or(PairingAssumption::NotLastRound, PairingAssumption::Finished),
            ),
            (!self.colour_known).then_some(PairingAssumption::WhiteFirst),
            (self.uses_ratings && unrated > 0).then_some(
                lowest.map_or(PairingAssumption::NobodyRated, |lowest| {
                    PairingAssumption::LowestRating(unrated, lowest)
                }),
            ),
            (pending > 0).then_some(PairingAssumption::DrawnForNow(pending)),
            (colourless > 0).then_some(PairingAssumption::NoColours(colourless)),
            (self.is_seeded && numbers_ignore_ratings(self.event))
                .then_some(PairingAssumption::NumbersAsGiven),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

fn entrants(event: &Event, index_of: &[usize]) -> Vec<Entrant> {
    let mut clubs: BTreeMap<String, u32> = BTreeMap::new();
    let entrant = |&index: &usize| {
        let player = &event.players()[index];
        let known = clubs.len() as u32;
        let club = player
            .club
            .as_ref()
            .map(|club| *clubs.entry(club.trim().to_lowercase()).or_insert(known));
        Entrant { no: player.no, rating: player.rating, club }
    };
    index_of.iter().map(entrant).collect()
}
