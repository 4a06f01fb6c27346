//! One section of a tournament: who played, and what happened.
//!
//! A [`Draft`] is plain data that anybody may fill in. It becomes an [`Event`] by passing
//! [`Draft::validate`]. Each game is stored once; a player's [`Card`] is derived from the games.

mod card;
mod competitors;
mod congress;
mod date;
mod game;
mod ids;
mod keizer;
mod ladder;
mod merge;
mod nights;
mod patch;
mod player;
mod points;
mod published;
mod rules;
mod season;
mod sent;
mod teams;
mod total;
mod validate;
mod versions;
mod withdrawal;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

pub use card::{Card, Entry, EntryKind};
pub(crate) use competitors::{Competitor, Competitors};
pub(crate) use congress::are_sections;
pub use congress::{InCongress, congresses, join_as_congress};
pub use date::{Date, DateError};
pub use game::{Adjustment, Bye, ByeCause, ByeKind, Colour, Game, GameResult, Outcome, Round};
pub(crate) use ids::correct_id;
pub use ids::{Ids, Issuer, ListRating, RatingKind, Speed};
pub use nights::{Attendance, NightRules, RepeatRule};
pub use patch::Patch;
pub use player::{Birth, Player, Rating, Scale, Sex, StartNo, Title};
pub use points::{Points, PointsError};
pub use published::{Published, PublishedColumn, PublishedRow};
pub use rules::{Acceleration, Details, EventRules, Forbidden, KeptLine, Kind, Placing, Scoring};
pub use season::Season;
pub use sent::Sent;
pub(crate) use teams::MatchScorer;
#[cfg(test)]
pub(crate) use teams::example::team_draft;
pub use teams::{
    BoardLine, BySide, ColourPreferences, ForbiddenTeams, InMatch, LevelMatch, MAX_BOARDS,
    MAX_TEAMS, Match, MatchCard, MatchNo, MatchResult, MatchScoring, MatchState, Penalty, Side,
    Team, TeamAcceleration, TeamBye, TeamNo, TeamPlay, TeamRules, TeamScore, TeamSwissRules,
    Unfinished, UnpairedBoard, WentThrough,
};
pub use total::Total;
pub use validate::{Fault, Faults};

use crate::{
    people::labels,
    sorting::CompactSort,
    standings::Keizer,
    tiebreak::{Edition, TiebreakOrder},
};

/// The most players that one event may have.
pub const MAX_PLAYERS: usize = 5_000;

/// An event's data before it has been checked. Sections of a congress are separate events.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// Name, venue and dates.
    pub details: Details,
    /// Scoring, and how the event is paired and ranked.
    pub rules: EventRules,
    /// Everybody who entered, in any order.
    pub players: Vec<Player>,
    /// Every pairing, played or not.
    pub games: Vec<Game>,
    /// Byes, also those booked for rounds to come. A round with no game and no bye is an absence.
    pub byes: Vec<Bye>,
    /// Penalties and bonuses.
    pub adjustments: Vec<Adjustment>,
    /// The teams and their matches, if it is a team event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team_play: Option<Box<TeamPlay>>,
}

/// A consistent event. To change one, change its [`Event::to_draft`] and validate that.
/// Copies share their data.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Draft")]
pub struct Event {
    draft: Arc<Draft>,
    /// Derived when first asked for, since rating needs none.
    cards: Arc<OnceLock<Vec<Card>>>,
    match_cards: Arc<OnceLock<Vec<MatchCard>>>,
    /// For each player of a team event, a team of theirs if all that they play for are of one club.
    club_teams: Arc<OnceLock<Vec<Option<TeamNo>>>>,
    /// One for each player, found when first asked for.
    labels: Arc<OnceLock<Vec<Option<String>>>>,
    keizer: Arc<OnceLock<Option<Keizer>>>,
    rounds: Option<u8>,
    rounds_begun: u8,
    span: Option<(Date, Date)>,
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.draft == other.draft
    }
}

impl Eq for Event {}

impl Event {
    fn from_valid(mut draft: Draft) -> Self {
        // A book holds tens of thousands of events, and a reader's vectors are up to half empty.
        draft.players.shrink_to_fit();
        draft.games.shrink_to_fit();
        // The games are in order of round, and those without one come first.
        let last_round =
            |game: Option<&Game>| game.and_then(|it| it.round).map_or(0, Round::number);
        let have_rounds = draft.games.first().is_none_or(|game| game.round.is_some());
        let rounds = have_rounds.then(|| last_round(draft.games.last()));
        let rounds_begun = last_round(draft.games.iter().rfind(|game| game.result.is_decided()));
        let span = draft.span();
        Self {
            draft: Arc::new(draft),
            cards: Arc::default(),
            match_cards: Arc::default(),
            club_teams: Arc::default(),
            labels: Arc::default(),
            keizer: Arc::default(),
            rounds,
            rounds_begun,
            span,
        }
    }

    /// The name with the section. It is empty if the event has neither.
    pub fn title(&self) -> String {
        match (self.details().name.trim(), self.details().section.as_deref()) {
            (only, None) | ("", Some(only)) => only.to_owned(),
            (name, Some(section)) => format!("{name}: {section}"),
        }
    }

    /// A game's day, or else that of its round.
    pub fn day_of(&self, game: &Game) -> Option<Date> {
        self.draft.day_of(game)
    }

    /// The first and last days: as stated, or else those of the games.
    pub fn span(&self) -> Option<(Date, Date)> {
        self.span
    }

    /// Name, venue and dates.
    pub fn details(&self) -> &Details {
        &self.draft.details
    }

    /// The rules as stated. [`Event::kind`] and [`Event::scale`] fill in what is not.
    pub fn rules(&self) -> &EventRules {
        &self.draft.rules
    }

    /// The players, by starting number.
    pub fn players(&self) -> &[Player] {
        &self.draft.players
    }

    /// Every pairing, played or not, by round and then in the order given.
    pub fn games(&self) -> &[Game] {
        &self.draft.games
    }

    /// The byes, by round and player.
    pub fn byes(&self) -> &[Bye] {
        &self.draft.byes
    }

    /// Penalties and bonuses.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.draft.adjustments
    }

    /// One card for each of [`Event::players`], in the same order.
    pub fn cards(&self) -> &[Card] {
        self.cards.get_or_init(|| card::derive_cards(&self.draft, self.rounds, self.rounds_begun))
    }

    /// Where a player stands in [`Event::players`] and [`Event::cards`].
    pub fn index_of(&self, no: StartNo) -> Option<usize> {
        self.draft.index_of(no)
    }

    /// The player with this starting number.
    pub fn player(&self, no: StartNo) -> Option<&Player> {
        self.index_of(no).map(|index| &self.draft.players[index])
    }

    /// A player's name as it is shown: with what tells them from any namesake in the event.
    /// It is empty if nobody has that number.
    pub fn label(&self, no: StartNo) -> &str {
        self.index_of(no).map_or("", |index| self.label_at(index))
    }

    /// The same for the player with this index.
    pub fn label_at(&self, index: usize) -> &str {
        let players = self.players();
        let labels = self.labels.get_or_init(|| {
            let facts = players.iter().map(|it| (&*it.name, it.club.as_deref(), it.id.as_deref()));
            labels(facts, |index, _| format!("no. {}", players[index].no))
        });
        labels[index].as_deref().unwrap_or(&players[index].name)
    }

    /// The last round in which two players are paired; `None` if some game has no round.
    pub fn rounds(&self) -> Option<u8> {
        self.rounds
    }

    /// The last round in which some pair has a result. Byes after it score nothing yet.
    pub fn rounds_begun(&self) -> u8 {
        self.rounds_begun
    }

    /// The earliest day that is known: the first day, else that of a round or game, else the last.
    pub fn start(&self) -> Option<Date> {
        let details = self.details();
        let of_games = self.games().iter().filter_map(|game| game.date);
        let others = details.round_dates.values().copied().chain(self.draft.match_days());
        let played = || others.chain(of_games).min();
        details.first_day.or_else(played).or(details.last_day)
    }

    /// A player's score before a round.
    pub fn score_before(&self, no: StartNo, round: Round) -> Option<Points> {
        let entries = self.cards()[self.index_of(no)?]
            .entries()
            .iter()
            .filter(|entry| entry.round < Some(round));
        let adjustments = self
            .adjustments()
            .iter()
            .filter(|change| change.player == no && change.round < Some(round));
        Some(entries.map(|entry| entry.points).chain(adjustments.map(|change| change.points)).sum())
    }

    /// The number of games played over the board.
    pub fn games_played(&self) -> usize {
        self.games().iter().filter(|game| game.result.is_played()).count()
    }

    /// The stated rating scale; otherwise grades if somebody is rated and nobody above 300.
    pub fn scale(&self) -> Scale {
        self.rules().scale.unwrap_or_else(|| {
            Scale::infer(self.players().iter().filter_map(|player| player.rating))
        })
    }

    /// A player's rating on one list, as the month's list first gave it. The rating that seeds them
    /// counts only if nothing says that it is from another list.
    pub fn rating_on(&self, player: &Player, list: Issuer, speed: Speed) -> Option<Rating> {
        let wanted = RatingKind { list, speed, revised: false };
        if let Some(listed) = player.ratings.iter().find(|it| it.kind() == wanted) {
            return Some(listed.rating);
        }
        let rules = self.rules();
        let is_anothers = !rules.seeded_by.is_empty()
            || self.scale() == Scale::Grade
            || rules.rating_system.as_deref().is_some_and(|system| system != list.key())
            || self.players().iter().flat_map(|it| &it.ratings).any(|it| it.kind() == wanted);
        player.rating.filter(|_| !is_anothers && !player.estimated)
    }

    /// The rounds that are paired: of its matches if it has teams, and else of its games.
    pub fn rounds_paired(&self) -> Option<u8> {
        self.team_play().map_or(self.rounds(), TeamPlay::rounds)
    }

    /// The stated kind; otherwise a round robin if every two players are paired equally often.
    pub fn kind(&self) -> Kind {
        self.rules().kind.unwrap_or(if self.everybody_meets_equally() && self.keizer().is_none() {
            Kind::RoundRobin
        } else {
            Kind::Swiss
        })
    }

    fn everybody_meets_equally(&self) -> bool {
        let pair = |game: &Game| (game.first.min(game.second), game.first.max(game.second));
        meetings_of_each_pair(self.players().len(), self.games().iter().map(pair)).is_some()
    }

    /// The event as it stood after a round: later games, byes and adjustments are left out.
    pub fn after_round(&self, round: Round) -> Self {
        let mut draft = self.to_draft();
        draft.rules.kind = Some(self.kind());
        draft.games.retain(|game| game.round.is_none_or(|its_round| its_round <= round));
        draft.byes.retain(|bye| bye.round.is_none_or(|its_round| its_round <= round));
        draft
            .adjustments
            .retain(|adjustment| adjustment.round.is_none_or(|its_round| its_round <= round));
        if let Some(play) = &mut draft.team_play {
            // Or what is left of a league would look like the whole of it.
            let last = play.rounds().and_then(Round::new);
            draft.rules.planned_rounds =
                draft.rules.planned_rounds.or(last.filter(|&it| it > round));
            play.keep_up_to(round);
            draft.games.retain(|it| it.in_match.is_none_or(|it| play.match_index(it.no).is_some()));
        }
        if round.number() < self.rounds_begun {
            draft.rules.placings.clear();
        }
        Self::from_valid(draft)
    }

    /// The same event with another list, and with `Some` another edition or kind. No card changes.
    pub(crate) fn ranked_by(
        mut self,
        list: &TiebreakOrder,
        edition: Option<Edition>,
        kind: Option<Kind>,
    ) -> Self {
        let rules = &mut Arc::make_mut(&mut self.draft).rules;
        rules.tiebreaks = Some(list.to_string());
        (rules.edition, rules.kind) = (edition.or(rules.edition), kind.or(rules.kind));
        self
    }

    /// The same event, which remembers what a federation was told with its results.
    pub fn with_submitted(&self, to: Issuer, details: BTreeMap<String, String>) -> Self {
        let mut event = self.clone();
        Arc::make_mut(&mut event.draft).details.submitted.insert(to, details);
        event
    }

    /// A copy of the data, to edit.
    pub fn to_draft(&self) -> Draft {
        Draft::clone(&self.draft)
    }
}

/// How often each two of `count` meet, if all do and equally often. A pair has its lower first.
fn meetings_of_each_pair<T: Ord>(
    count: usize,
    meetings: impl ExactSizeIterator<Item = (T, T)>,
) -> Option<usize> {
    let pairs = count * count.saturating_sub(1) / 2;
    if pairs == 0 || meetings.len() == 0 || !meetings.len().is_multiple_of(pairs) {
        return None;
    }
    let cycles = meetings.len() / pairs;
    let mut meetings: Vec<(T, T)> = meetings.collect();
    meetings.compact_sort_unstable();
    meetings
        .chunk_by(|a, b| a == b)
        .all(|of_one_pair| of_one_pair.len() == cycles)
        .then_some(cycles)
}

impl Draft {
    fn day_of(&self, game: &Game) -> Option<Date> {
        game.date.or_else(|| self.details.round_dates.get(&game.round?).copied())
    }

    fn match_days(&self) -> impl Iterator<Item = Date> {
        self.team_play.iter().flat_map(|play| &play.matches).filter_map(|it| it.date)
    }

    fn span(&self) -> Option<(Date, Date)> {
        let Details { first_day, last_day, .. } = self.details;
        let days =
            || self.games.iter().filter_map(|game| self.day_of(game)).chain(self.match_days());
        let first = first_day.or_else(|| days().min()).or(last_day)?;
        Some((first, last_day.or_else(|| days().max()).map_or(first, |last| last.max(first))))
    }

    /// The players must be in order of starting number.
    fn index_of(&self, no: StartNo) -> Option<usize> {
        let count = self.players.len();
        // Most events number their players without gaps.
        if self.players.last()?.no.0 as usize == count {
            return (no.0 as usize).checked_sub(1).filter(|&index| index < count);
        }
        self.players.binary_search_by_key(&no, |player| player.no).ok()
    }

    /// Every starting number, wherever it stands.
    pub(crate) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut StartNo> {
        let rules = &mut self.rules;
        let published = rules.published.iter_mut().flat_map(|published| &mut published.rows);
        let kept_lines = self.details.kept_lines.iter_mut();
        (self.players.iter_mut().map(|player| &mut player.no))
            .chain(self.games.iter_mut().flat_map(|game| [&mut game.first, &mut game.second]))
            .chain(self.byes.iter_mut().map(|bye| &mut bye.player))
            .chain(self.adjustments.iter_mut().map(|adjustment| &mut adjustment.player))
            .chain(rules.acceleration.iter_mut().map(|grant| &mut grant.player))
            .chain(rules.placings.iter_mut().map(|placing| &mut placing.player))
            .chain(rules.forbidden.iter_mut().flat_map(|group| &mut group.players))
            .chain(&mut rules.pairing_order)
            .chain(self.team_play.iter_mut().flat_map(|play| play.numbers_mut()))
            .chain(published.map(|row| &mut row.player))
            .chain(kept_lines.flat_map(|line| line.players.iter_mut().flatten()))
    }
}

impl TryFrom<Draft> for Event {
    type Error = Faults;

    fn try_from(draft: Draft) -> Result<Self, Faults> {
        draft.validate()
    }
}

impl Serialize for Event {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.draft.serialize(serializer)
    }
}

#[cfg(test)]
mod tests;
