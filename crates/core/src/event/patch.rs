//! What turns one version of an event into another. It is small when the change is.

use serde::{Deserialize, Serialize};

use super::{
    Adjustment, Bye, Details, Draft, Event, EventRules, Game, Match, Penalty, Player, Team,
    TeamBye, TeamPlay, TeamRules,
};

/// The parts of a version that another lacks. The app stores these as its steps of undo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch(
    Option<Details>,
    Option<EventRules>,
    Splice<Player>,
    Splice<Game>,
    Splice<Bye>,
    Splice<Adjustment>,
    #[serde(default)] Option<Box<TeamPatch>>,
);

/// The same for a version that is a team event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct TeamPatch(Option<TeamRules>, Splice<Team>, Splice<Match>, Splice<TeamBye>, Splice<Penalty>);

impl TeamPatch {
    fn between(from: &TeamPlay, to: &TeamPlay) -> Self {
        Self(
            (from.rules != to.rules).then(|| to.rules.clone()),
            splice(&from.teams, &to.teams),
            splice(&from.matches, &to.matches),
            splice(&from.byes, &to.byes),
            splice(&from.penalties, &to.penalties),
        )
    }

    fn apply(self, from: &TeamPlay) -> Option<TeamPlay> {
        let Self(rules, teams, matches, byes, penalties) = self;
        Some(TeamPlay {
            rules: rules.unwrap_or_else(|| from.rules.clone()),
            teams: spliced(&from.teams, teams)?,
            matches: spliced(&from.matches, matches)?,
            byes: spliced(&from.byes, byes)?,
            penalties: spliced(&from.penalties, penalties)?,
        })
    }
}

/// How many items stay at the start of a list and at its end, and what goes between.
type Splice<T> = (usize, usize, Vec<T>);

impl Patch {
    /// The patch that makes `to` of `from`.
    pub fn between(from: &Event, to: &Event) -> Self {
        let Draft { details, rules, players, games, byes, adjustments, team_play } = &*to.draft;
        let no_teams = TeamPlay::default();
        let teams = |to| TeamPatch::between(from.team_play().unwrap_or(&no_teams), to).into();
        Self(
            (from.details() != details).then(|| details.clone()),
            (from.rules() != rules).then(|| rules.clone()),
            splice(from.players(), players),
            splice(from.games(), games),
            splice(from.byes(), byes),
            splice(from.adjustments(), adjustments),
            team_play.as_deref().map(teams),
        )
    }

    /// It is meant for the version that it was made from. `None` if it does not fit.
    pub fn apply(self, from: &Event) -> Option<Event> {
        let Self(details, rules, players, games, byes, adjustments, teams) = self;
        let draft = Draft {
            details: details.unwrap_or_else(|| from.details().clone()),
            rules: rules.unwrap_or_else(|| from.rules().clone()),
            players: spliced(from.players(), players)?,
            games: spliced(from.games(), games)?,
            byes: spliced(from.byes(), byes)?,
            adjustments: spliced(from.adjustments(), adjustments)?,
            team_play: match teams {
                Some(teams) => {
                    Some(teams.apply(from.team_play().unwrap_or(&TeamPlay::default()))?.into())
                }
                None => None,
            },
        };
        draft.validate().ok()
    }
}

fn splice<T: Clone + PartialEq>(from: &[T], to: &[T]) -> Splice<T> {
    let start = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let backwards = from[start..].iter().rev().zip(to[start..].iter().rev());
    let end = backwards.take_while(|(a, b)| a == b).count();
    (start, end, to[start..to.len() - end].to_vec())
}

fn spliced<T: Clone>(from: &[T], (start, end, between): Splice<T>) -> Option<Vec<T>> {
    let (before, rest) = from.split_at_checked(start)?;
    Some([before, &between, &rest[rest.len().checked_sub(end)?..]].concat())
}
