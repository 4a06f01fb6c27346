//! Teams and their matches.
//!
//! The games of a team event are the event's own, each marked with its match, so whatever rates or
//! ranks players knows nothing of teams. A [`MatchCard`] is derived from a match and its games.

mod card;
mod clubs;
#[cfg(test)]
pub(crate) mod example;
mod rules;
mod side;
#[cfg(test)]
mod tests;
mod validate;

use serde::{Deserialize, Serialize};

pub(crate) use card::MatchScorer;
pub(super) use card::derive_match_cards;
pub use card::{BoardLine, MatchCard, MatchState, WentThrough};
pub use rules::{
    ColourPreferences, ForbiddenTeams, LevelMatch, MatchScoring, TeamAcceleration, TeamRules,
    TeamScore, TeamSwissRules, Unfinished,
};
pub use side::{BySide, Side};

use super::{ByeKind, Colour, Date, Draft, Event, Game, GameResult, Kind, Points, Round, StartNo};

/// The most teams that one event may have.
pub const MAX_TEAMS: usize = 999;
/// The most boards that a match may have.
pub const MAX_BOARDS: u16 = 500;

/// A team's number in one event, from 1. It is also its pairing number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TeamNo(pub u16);

/// Names a match within its event. It says nothing of the order of play, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchNo(pub u16);

impl std::fmt::Display for TeamNo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::fmt::Display for MatchNo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// What a team event has besides its players and games. In an [`Event`] the teams and the matches
/// are in order of number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamPlay {
    /// How matches are played and scored.
    pub rules: TeamRules,
    /// Every team that entered.
    pub teams: Vec<Team>,
    /// Every match, played or not.
    pub matches: Vec<Match>,
    /// Byes, also those booked for rounds to come. A league's free round needs none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub byes: Vec<TeamBye>,
    /// Penalties and bonuses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub penalties: Vec<Penalty>,
}

/// A team that entered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    /// Its number.
    pub no: TeamNo,
    /// Its name, as it was written.
    pub name: String,
    /// Such as `IND`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub short_name: Option<String>,
    /// The club, if it is stated. [`Team::club`] fills in what is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<String>,
    /// The night of its home matches, from 1 for Monday to 7.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub night: Option<u8>,
    /// The registered players in board order. Somebody may be in two squads, or play without being
    /// in any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub squad: Vec<StartNo>,
    /// It has left the event. Its forfeits and byes say what follows from that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}

impl Team {
    /// A team of which only the name is known.
    pub fn new(no: TeamNo, name: impl Into<String>) -> Self {
        let (short_name, club, night) = (None, None, None);
        Self { no, name: name.into(), short_name, club, night, squad: Vec::new(), withdrawn: false }
    }

    /// The stated club; otherwise the name without its `A`, `2` or `III`.
    pub fn club(&self) -> &str {
        let is_ordinal = |word: &str| {
            let word = word.trim_matches(['\'', '"', '‘', '’', '(', ')']);
            word.chars().count() == 1
                || word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_digit())
                || word.bytes().all(|byte| b"IVX".contains(&byte))
        };
        let unnumbered = self.name.trim().rsplit_once(' ').filter(|(_, last)| is_ordinal(last));
        (self.club.as_deref()).unwrap_or(unnumbered.map_or(self.name.trim(), |it| it.0.trim_end()))
    }
}

/// Two teams that meet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// What its games and penalties call it.
    pub no: MatchNo,
    /// Where there is no venue, the home team is the one named first.
    pub teams: BySide<TeamNo>,
    /// The round, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    /// The day, if known. It goes to each of its games that has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// The home team's colour on board 1, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub home_colour: Option<Colour>,
    /// Where its result comes from.
    #[serde(default, skip_serializing_if = "MatchResult::is_by_boards")]
    pub result: MatchResult,
    /// The boards that are no game, because a player is missing or not named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unpaired_boards: Vec<UnpairedBoard>,
    /// In a cup, who went through from a level match by a play-off or a ruling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play_off_winner: Option<Side>,
}

impl Match {
    /// A fixture with no round, day or result.
    pub fn new(no: MatchNo, home: TeamNo, away: TeamNo) -> Self {
        Self {
            no,
            teams: BySide::new(home, away),
            round: None,
            date: None,
            home_colour: None,
            result: MatchResult::ByBoards,
            unpaired_boards: Vec::new(),
            play_off_winner: None,
        }
    }

    /// The side that a team is on, if it plays in this match.
    pub fn side_of(&self, team: TeamNo) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.teams[side] == team)
    }

    /// One side's colour on board 1, if known.
    pub fn colour_of(&self, side: Side) -> Option<Colour> {
        self.home_colour.map(|colour| if side == Side::Home { colour } else { !colour })
    }

    /// The away team becomes the home team. The caller turns the [`InMatch`] of each game.
    pub fn swap_sides(&mut self) {
        self.teams = self.teams.swapped();
        self.home_colour = self.colour_of(Side::Away);
        self.play_off_winner = self.play_off_winner.map(|side| !side);
        self.result = match self.result {
            MatchResult::Score(score) => MatchResult::Score(score.swapped()),
            MatchResult::Forfeit(won) => MatchResult::Forfeit(won.swapped()),
            same @ (MatchResult::ByBoards | MatchResult::Postponed | MatchResult::Void) => same,
        };
        for board in &mut self.unpaired_boards {
            (board.players, board.result) = (board.players.swapped(), board.result.reversed());
        }
    }
}

/// Where a match's result comes from. Whichever it is, the games that were played are rated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MatchResult {
    /// The sum of its boards. Without any result on a board, it is still to be played.
    #[default]
    ByBoards,
    /// The game points, before any penalty, where some or all of the boards are not known.
    Score(BySide<Points>),
    /// Not played: `true` for a team that won by forfeit. Both may have lost.
    Forfeit(BySide<bool>),
    /// Put off, and still to be played.
    Postponed,
    /// It does not count, and will not be played.
    Void,
}

impl MatchResult {
    fn is_by_boards(&self) -> bool {
        *self == Self::ByBoards
    }
}

/// A board with one named player or none, such as a default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnpairedBoard {
    /// From 1.
    pub board: u16,
    /// Whoever is named.
    pub players: BySide<Option<StartNo>>,
    /// From the home side.
    pub result: GameResult,
}

/// The match that a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InMatch {
    /// The match.
    pub no: MatchNo,
    /// The side that [`Game::first`] plays for.
    pub first: Side,
}

/// A round in which a team has no opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct TeamBye {
    pub team: TeamNo,
    pub round: Round,
    pub kind: ByeKind,
}

/// Points taken from a team, or given to it. They never touch a rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Penalty {
    /// Whose points change.
    pub team: TeamNo,
    /// With a match, the game points change its score and so perhaps its winner. Without one, only
    /// the table changes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_match: Option<MatchNo>,
    /// The round from which it counts, if it is in no match; with none, from the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    /// Negative for a penalty.
    pub match_points: Points,
    /// Negative for a penalty.
    pub game_points: Points,
    /// Why. It is shown with the table.
    #[serde(default)]
    pub reason: String,
}

impl Penalty {
    /// Whether it is part of the score of a match.
    pub fn changes_a_score(&self) -> bool {
        self.in_match.is_some() && self.game_points != Points::ZERO
    }
}

impl TeamPlay {
    /// Where a team stands in [`TeamPlay::teams`], which must be in order.
    pub fn index_of(&self, no: TeamNo) -> Option<usize> {
        self.teams.binary_search_by_key(&no, |team| team.no).ok()
    }

    /// The team with this number.
    pub fn team(&self, no: TeamNo) -> Option<&Team> {
        self.index_of(no).map(|index| &self.teams[index])
    }

    /// A team's name, which is empty if no team has that number.
    pub fn name(&self, no: TeamNo) -> &str {
        self.team(no).map_or("", |team| &team.name)
    }

    /// Where a match stands in [`TeamPlay::matches`], which must be in order.
    pub fn match_index(&self, no: MatchNo) -> Option<usize> {
        self.matches.binary_search_by_key(&no, |it| it.no).ok()
    }

    /// Such as `Ashby A v Dunmere`.
    pub fn title_of(&self, of: &Match) -> String {
        format!("{} v {}", self.name(of.teams.home), self.name(of.teams.away))
    }

    /// Adds a fixture with the next number. `None` if the numbers are used up.
    pub fn add_match(&mut self, home: TeamNo, away: TeamNo) -> Option<&mut Match> {
        let no = self.matches.last().map_or(Some(1), |last| last.no.0.checked_add(1))?;
        Some(self.matches.push_mut(Match::new(MatchNo(no), home, away)))
    }

    /// The last round that has a match, whether or not every match has a round.
    pub fn last_round(&self) -> Option<Round> {
        self.matches.iter().filter_map(|it| it.round).max()
    }

    /// The last round that has a match; `None` if some match has no round.
    pub fn rounds(&self) -> Option<u8> {
        self.matches.iter().try_fold(0, |last, it| Some(last.max(it.round?.number())))
    }

    /// The stated kind. Otherwise a Swiss if it has rounds of one day each, in which no teams meet
    /// twice and many never meet, and else a league.
    pub fn kind(&self) -> Kind {
        self.rules.kind.unwrap_or_else(|| {
            let pair =
                |it: &Match| (it.teams.home.min(it.teams.away), it.teams.home.max(it.teams.away));
            let pairs: std::collections::BTreeSet<_> = self.matches.iter().map(pair).collect();
            let has_pairing_bye = self.byes.iter().any(|bye| bye.kind == ByeKind::Pairing);
            let is_short = self.rounds().is_some_and(|it| usize::from(it) + 1 < self.teams.len());
            let mut days = std::collections::BTreeMap::new();
            let mut dated = self.matches.iter().filter(|it| it.date.is_some());
            let is_by_day = dated.all(|it| *days.entry(it.round).or_insert(it.date) == it.date);
            let is_swiss =
                pairs.len() == self.matches.len() && !pairs.is_empty() && is_short && is_by_day;
            if is_swiss || has_pairing_bye { Kind::Swiss } else { Kind::RoundRobin }
        })
    }

    /// How often each two teams meet, if that is the same for all.
    pub fn cycles(&self) -> Option<usize> {
        let pair =
            |it: &Match| (it.teams.home.min(it.teams.away), it.teams.home.max(it.teams.away));
        super::meetings_of_each_pair(self.teams.len(), self.matches.iter().map(pair))
    }

    /// Leaves out whatever belongs to a later round.
    pub(super) fn keep_up_to(&mut self, last: Round) {
        self.rules.kind = Some(self.kind());
        self.matches.retain(|it| it.round <= Some(last));
        self.byes.retain(|bye| bye.round <= last);
        let is_kept = |no: MatchNo| self.matches.binary_search_by_key(&no, |it| it.no).is_ok();
        self.penalties.retain(|it| it.round <= Some(last) && it.in_match.is_none_or(is_kept));
    }

    /// Every starting number of a player, wherever it stands.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut StartNo> {
        let boards = self.matches.iter_mut().flat_map(|it| &mut it.unpaired_boards);
        let seated = boards.flat_map(|it| [&mut it.players.home, &mut it.players.away]).flatten();
        self.teams.iter_mut().flat_map(|team| &mut team.squad).chain(seated)
    }

    /// The others leave the squads, and their boards keep their results without a name.
    pub(crate) fn retain_players(&mut self, stays: impl Fn(StartNo) -> bool) {
        self.teams.iter_mut().for_each(|team| team.squad.retain(|&no| stays(no)));
        for board in self.matches.iter_mut().flat_map(|it| &mut it.unpaired_boards) {
            board.players = board.players.map(|player| player.filter(|&no| stays(no)));
        }
    }
}

impl Draft {
    /// Stores one board of a match: as a game if both players are named, which it then returns.
    /// The matches must be in order, and nothing is stored if there is no such match.
    pub fn add_board(&mut self, to: MatchNo, line: &BoardLine) -> Option<&mut Game> {
        let play = self.team_play.as_mut()?;
        let at = play.match_index(to)?;
        let BoardLine { board, players, home_colour, result, .. } = *line;
        if board == 1 {
            play.matches[at].home_colour = play.matches[at].home_colour.or(home_colour);
        }
        let (Some(home), Some(away)) = (players.home, players.away) else {
            play.matches[at].unpaired_boards.push(UnpairedBoard { board, players, result });
            return None;
        };
        let game = self.games.push_mut(Game {
            colours_unknown: home_colour.is_none(),
            board: Some(board),
            in_match: Some(InMatch { no: to, first: Side::Home }),
            ..Game::new(home, away, result)
        });
        if home_colour == Some(Colour::Black) {
            game.swap_players();
        }
        Some(game)
    }
}

impl Event {
    /// The teams and their matches, if it is a team event.
    pub fn team_play(&self) -> Option<&TeamPlay> {
        self.draft.team_play.as_deref()
    }

    /// One card for each of [`TeamPlay::matches`], in the same order.
    pub fn match_cards(&self) -> &[MatchCard] {
        self.match_cards.get_or_init(|| derive_match_cards(&self.draft))
    }

    /// The boards of a full match: as stated, or else as many as any match had.
    pub fn boards_in_a_match(&self) -> u16 {
        card::boards_in_a_match(&self.draft)
    }

    pub(crate) fn match_scorer<'e>(&'e self, play: &'e TeamPlay) -> MatchScorer<'e> {
        MatchScorer::new(&self.draft, play)
    }

    /// The number of matches that have a result, forfeits included.
    pub fn matches_played(&self) -> usize {
        self.match_cards().iter().filter(|card| card.outcome.is_some()).count()
    }
}
