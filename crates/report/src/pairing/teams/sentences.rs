//! The steps of a team pairing, in sentences that can be repeated to a captain.

use wallchart_core::{
    event::{Colour, Event, TeamNo, TeamRules},
    pairing::{
        ByeBar, ByeRule, ColourRule, MatchObstacle, TeamExplanation, TeamSeat, TeamStep,
        UpfloaterObstacle,
    },
};

use super::{named, some_named};
use crate::words::counted;

pub(super) struct Narrator<'a> {
    pub event: &'a Event,
    pub rules: &'a TeamRules,
    pub explanation: &'a TeamExplanation,
}

impl Narrator<'_> {
    pub(super) fn sentences(&self, step: &TeamStep) -> Vec<String> {
        match step {
            TeamStep::Bye { passed_over, before } => self.bye(passed_over, *before),
            TeamStep::Bracket { score, has_virtual_points, residents, upfloaters, fewer } => {
                let counting = if *has_virtual_points { ", virtual points included" } else { "" };
                let score = format!("{}{counting}", counted(score, self.rules.primary.noun()));
                vec![self.bracket(&score, residents, upfloaters, *fewer)]
            }
            TeamStep::Upfloater { team, passed_over } => self.upfloater(*team, passed_over),
            TeamStep::Obvious { team, opponent, obstacle } => {
                vec![self.obvious(*team, *opponent, *obstacle)]
            }
            TeamStep::Colours { rule, first_team } => {
                Vec::from_iter(self.colours(*rule, *first_team))
            }
        }
    }

    fn name(&self, no: TeamNo) -> String {
        named(self.event, no)
    }

    /// What an unpairable group would run into.
    fn repeat(&self) -> &'static str {
        match self.rules.forbidden.is_empty() {
            true => "without two teams meeting again",
            false => "without a second match or a forbidden pairing",
        }
    }

    fn bye(
        &self,
        passed_over: &[(TeamNo, Option<ByeBar>)],
        before: Option<(TeamNo, ByeRule)>,
    ) -> Vec<String> {
        let rule = "The number of teams is odd. The bye goes to the lowest score, then to the team \
                    that has played most matches, then to the highest number (3.4).";
        let passed = passed_over.iter().map(|&(team, bar)| {
            let why = match bar {
                Some(ByeBar::PairingBye(round)) => format!("it had the bye in round {round} (C2)"),
                Some(ByeBar::ForfeitWin(round)) => {
                    format!("it won by forfeit in round {round} (C2)")
                }
                Some(ByeBar::FullPointBye(round)) => {
                    format!("it had a full-point bye in round {round} (C2)")
                }
                None => format!("the other teams could not then be paired {} (C3)", self.repeat()),
            };
            format!("{} would come first, but {why}.", self.name(team))
        });
        let next = before.map(|(team, rule)| {
            let why = match rule {
                ByeRule::LowerScore => "a higher score",
                ByeRule::MoreMatches => "the same score but has played fewer matches",
                ByeRule::HigherNumber => "the same score and as many matches, but a lower number",
            };
            format!("The next in line, {}, has {why}.", self.name(team))
        });
        [rule.to_owned()].into_iter().chain(passed).chain(next).collect()
    }

    fn bracket(
        &self,
        score: &str,
        residents: &[TeamNo],
        upfloaters: &[TeamNo],
        fewer: Option<UpfloaterObstacle>,
    ) -> String {
        let [group, up] = [residents, upfloaters].map(|teams| some_named(self.event, teams));
        let group = match residents.len() {
            1 => format!("{group} is the only team left on {score}."),
            count => format!("There are {count} teams to be paired on {score}: {group}."),
        };
        let moves = match (fewer, upfloaters.len()) {
            (_, 0) => "They are paired among themselves.".to_owned(),
            (None, _) if residents.len() == 1 => format!("So {up} floats up from a lower score."),
            (None, _) => format!("That is an odd number, so {up} floats up from a lower score."),
            (Some(UpfloaterObstacle::BracketUnpairable), count) => format!(
                "They cannot all be paired {}, so {count} teams float up from lower scores: {up} \
                 (C1, C4).",
                self.repeat()
            ),
            (Some(_), count) => format!(
                "So that the teams below can all be paired {}, {count} of those float up: {up} \
                 (C3, C4).",
                self.repeat()
            ),
        };
        format!("{group} {moves}")
    }

    fn upfloater(&self, team: TeamNo, passed_over: &[(TeamNo, UpfloaterObstacle)]) -> Vec<String> {
        let (name, repeat) = (self.name(team), self.repeat());
        let rule = "The team that floats up is the one with the highest score, and then the lowest \
             number (3.5).";
        if passed_over.is_empty() {
            return vec![format!("{rule} Here that is {name}.")];
        }
        let obstacles = [
            (
                UpfloaterObstacle::BracketUnpairable,
                format!("this group could not then be paired {repeat} (C1)"),
            ),
            (
                UpfloaterObstacle::RestUnpairable,
                format!("the teams below could not then be paired {repeat} (C3)"),
            ),
            (
                UpfloaterObstacle::NextGroup,
                "the next score group would then need more teams to float up (C6)".to_owned(),
            ),
            (
                UpfloaterObstacle::FloatedLastRound,
                "a team that floated in the last round is not floated again (C7)".to_owned(),
            ),
        ];
        let passed = obstacles.into_iter().filter_map(|(obstacle, why)| {
            let teams =
                Vec::from_iter(passed_over.iter().filter(|it| it.1 == obstacle).map(|it| it.0));
            let names = some_named(self.event, &teams);
            (!teams.is_empty()).then(|| format!("{names} would float up before {name}, but {why}."))
        });
        [rule.to_owned()].into_iter().chain(passed).collect()
    }

    fn obvious(&self, team: TeamNo, opponent: TeamNo, obstacle: Option<MatchObstacle>) -> String {
        let rule = "In order of number, the top half of these teams meets the bottom half";
        let pair = format!("{} with {}", self.name(team), self.name(opponent));
        let why = match obstacle {
            None => return format!("{rule}. That pairs {pair} (3.6)."),
            Some(MatchObstacle::AlreadyMet(round)) => format!("they met in round {round} (C1)"),
            Some(MatchObstacle::Forbidden) => "that is a forbidden pairing".to_owned(),
            Some(MatchObstacle::RestUnpairable) => {
                format!("the rest of the group could not then be paired {} (C1)", self.repeat())
            }
            Some(MatchObstacle::Preferences) => {
                "more teams would then miss the colour that they prefer (C8)".to_owned()
            }
            Some(MatchObstacle::StrongPreferences) => {
                "more teams would then miss a colour that they strongly prefer (C9)".to_owned()
            }
            Some(MatchObstacle::Floaters) => {
                "more teams of this group would then float for the second round running (C10)"
                    .to_owned()
            }
            Some(MatchObstacle::Later { team, opponent, instead }) => {
                let order = match instead < team {
                    true => "the lowest numbers are kept apart where that is possible",
                    false => "the lowest numbers are given their opponents first",
                };
                let [team, opponent, instead] = [team, opponent, instead].map(|no| self.name(no));
                format!("{team} would then meet {instead} instead of {opponent}, and {order} (3.6)")
            }
        };
        format!("{rule}. That would pair {pair}, but {why}.")
    }

    fn colours(&self, rule: ColourRule, first_team: TeamNo) -> Option<String> {
        let [white, black] = &self.explanation.seats[..] else { return None };
        let colour = |seat: &TeamSeat| if seat == white { Colour::White } else { Colour::Black };
        let (first, other) = if white.no == first_team { (white, black) } else { (black, white) };
        let is_granted =
            |seat: &&TeamSeat| seat.preference.is_some_and(|it| it.colour == colour(seat));
        let granted = [white, black].into_iter().find(is_granted);
        let higher = format!("{}, which {},", self.name(first.no), self.why_first(first, other));
        let why = match rule {
            ColourRule::InitialColour => {
                let (parity, which) = match first.no.0 % 2 {
                    1 => ("odd", "the colour drawn for round 1"),
                    _ => ("even", "the opposite of the colour drawn for round 1"),
                };
                let (name, colour) = (self.name(first.no), colour(first));
                format!(
                    "Neither team has had a colour yet. {name} {}, and its number is {parity}, so it has {colour}, {which}",
                    self.why_first(first, other)
                )
            }
            ColourRule::OnlyPreference => {
                let (name, colour) = granted.map(|it| (self.name(it.no), colour(it)))?;
                format!("Only {name} prefers a colour, so it has {colour}")
            }
            ColourRule::BothPreferences => "Each team has the colour that it prefers".to_owned(),
            ColourRule::StrongPreference => {
                let (name, colour) = granted.map(|it| (self.name(it.no), colour(it)))?;
                format!("Both teams prefer {colour}, but only {name} does so strongly")
            }
            ColourRule::ColourDifference => format!(
                "White goes to the team with the lower count of Whites minus Blacks: {} has {}, and {} has {}",
                self.name(white.no),
                difference(white),
                self.name(black.no),
                difference(black)
            ),
            ColourRule::Swapped => format!(
                "The last time that their colours differed, {} had Black and {} had White, so now they change",
                self.name(white.no),
                self.name(black.no)
            ),
            ColourRule::FirstTeamsPreference => format!(
                "Both teams prefer {}, and their colours so far do not decide. So {higher} has it",
                colour(first)
            ),
            ColourRule::FirstTeamAlternates => format!(
                "Their colours so far do not decide. So {higher} changes from {} in its last match",
                !colour(first)
            ),
            ColourRule::OtherTeamAlternates => format!(
                "{} has not had a colour yet, so {} changes from {} in its last match",
                self.name(first.no),
                self.name(other.no),
                !colour(other)
            ),
        };
        Some(format!("{why} (4.3.{}).", rule as u8))
    }

    /// Why a team is the first of its pair (4.2).
    fn why_first(&self, first: &TeamSeat, other: &TeamSeat) -> String {
        if first.score != other.score {
            "has the higher score".to_owned()
        } else if !self.rules.swiss.primary_only && first.secondary != other.secondary {
            format!("has more {}s", (!self.rules.primary).noun())
        } else {
            "has the lower number".to_owned()
        }
    }
}

fn difference(seat: &TeamSeat) -> String {
    let whites = seat.colours.iter().filter(|&&colour| colour == Colour::White).count();
    match (whites, seat.colours.len() - whites) {
        (whites, blacks) if whites > blacks => format!("+{}", whites - blacks),
        (whites, blacks) if whites < blacks => format!("−{}", blacks - whites),
        _ => "0".to_owned(),
    }
}
