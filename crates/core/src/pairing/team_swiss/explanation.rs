//! The reasons for one match, as data. They come from the tests that the pairing itself applies.

use super::{
    ByeBar, ColourRule, UpfloaterObstacle,
    bracket::Bracket,
    colours::{allocate, first_team_first},
    field::TeamField,
    history::TeamHistory,
    unpaired::{Unpaired, bye_order},
};
use crate::{
    event::{Colour, Event, Points, Round, TeamNo},
    pairing::{PairingAssumption, PairingError, Preference},
};

/// Why a team was paired as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamExplanation {
    /// The round.
    pub round: Round,
    /// The state before the round of White and then Black, or of the team that has the bye.
    pub seats: Vec<TeamSeat>,
    /// The decisions that led there, in the order in which they were made.
    pub steps: Vec<TeamStep>,
    /// What had to be assumed.
    pub assumptions: Vec<PairingAssumption>,
}

/// A team's state as the pairing sees it before a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamSeat {
    /// The team.
    pub no: TeamNo,
    /// The primary score so far.
    pub score: Points,
    /// The other score.
    pub secondary: Points,
    /// Points carried into this round by acceleration.
    pub virtual_points: Points,
    /// Its colours on board 1 in the matches played, the earliest first.
    pub colours: Vec<Colour>,
    /// The colour that it prefers (1.7). Under Type A every preference is given as strong.
    pub preference: Option<Preference>,
    /// Whether it played a team with another score in the last round.
    pub floated: bool,
}

/// One decision of the team Swiss.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TeamStep {
    /// Who would have had the bye before this team, and what barred each; with no bar, the other
    /// teams could not then have been paired. `before` is the next in line, and why it comes later.
    Bye { passed_over: Vec<(TeamNo, Option<ByeBar>)>, before: Option<(TeamNo, ByeRule)> },
    /// What was left of a score group, and the teams that it took. `fewer` is what ruled out the
    /// group alone, or with one upfloater if it is odd, where it took more.
    Bracket {
        score: Points,
        has_virtual_points: bool,
        residents: Vec<TeamNo>,
        upfloaters: Vec<TeamNo>,
        fewer: Option<UpfloaterObstacle>,
    },
    /// The teams that come before an upfloater by score and number, and why each could not take
    /// its place.
    Upfloater { team: TeamNo, passed_over: Vec<(TeamNo, UpfloaterObstacle)> },
    /// A team's opponent if the top half by number met the bottom half in order, and what ruled
    /// that out, if anything did.
    Obvious { team: TeamNo, opponent: TeamNo, obstacle: Option<MatchObstacle> },
    /// The rule that gave the colours, and the first team of the pair (4.2).
    Colours { rule: ColourRule, first_team: TeamNo },
}

/// The rule of 3.4 that puts one team before another for the bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ByeRule {
    LowerScore,
    MoreMatches,
    HigherNumber,
}

/// What kept two teams of a bracket apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchObstacle {
    /// They met in this round (C1).
    AlreadyMet(Round),
    /// The event forbids the pair.
    Forbidden,
    /// The rest of the bracket could not then be paired (C1).
    RestUnpairable,
    /// More teams would miss the colour that they prefer (C8).
    Preferences,
    /// More teams would miss a strong preference (C9).
    StrongPreferences,
    /// More of the upfloaters' opponents would float for a second round (C10).
    Floaters,
    /// The best pairing that has them meet is as good, but later in the order of 3.6.
    Later {
        /// The team at which the two identifiers first differ.
        team: TeamNo,
        /// Its opponent.
        opponent: TeamNo,
        /// Its opponent in the other pairing.
        instead: TeamNo,
    },
}

impl TeamSeat {
    pub(super) fn of(field: &TeamField, at: usize) -> Self {
        let team = &field.teams[at];
        Self {
            no: team.no,
            score: team.primary,
            secondary: team.secondary,
            virtual_points: team.virtual_points,
            colours: team.colours.oldest_first().collect(),
            preference: field.preference(at),
            floated: team.floated,
        }
    }
}

/// Pairs a round as [`pair_teams`](super::pair_teams) does, and gives the reasons for one team's
/// match or bye.
///
/// # Errors
/// As for `pair_teams`, and if the team is not in the round's field.
pub fn explain_team(
    event: &Event,
    round: Option<Round>,
    team: TeamNo,
) -> Result<TeamExplanation, PairingError> {
    let (history, round) = TeamHistory::before(event, round)?;
    let field = &history.field;
    let asked = field.present().find(|&at| field.teams[at].no == team);
    let asked = asked.ok_or_else(|| PairingError::TeamNotInField(history.name(team), round))?;
    let mut unpaired = history.unpaired().map_err(|why| PairingError::NoPairing(round, why))?;
    let (mut seated, mut steps) = (vec![asked], Vec::new());
    if unpaired.bye == Some(asked) {
        steps.push(bye_step(field, asked));
    }
    unpaired.for_each_bracket(|unpaired, top, upfloaters| {
        let members = unpaired.bracket(top, upfloaters);
        if !members.contains(&asked) {
            return;
        }
        steps.push(unpaired.bracket_step(top, upfloaters));
        let pairs = Bracket::new(field, &unpaired.graph, &members, upfloaters).pair();
        let pairs = pairs.unwrap_or_default();
        let Some(&pair) = pairs.iter().find(|pair| pair.contains(&asked)) else { return };
        let floating = upfloaters.iter().filter(|team| pair.contains(team));
        steps.extend(floating.map(|&team| unpaired.upfloater_step(top, upfloaters, team)));
        if members.len() > 2 {
            steps.push(unpaired.obvious_step(&members, upfloaters, &pairs, asked));
        }
        let (colours, rule) = allocate(field, pair);
        let first_team = field.teams[first_team_first(field, pair)[0]].no;
        steps.push(TeamStep::Colours { rule, first_team });
        seated = colours.into();
    });
    let seats = seated.into_iter().map(|at| TeamSeat::of(field, at)).collect();
    Ok(TeamExplanation { round, seats, steps, assumptions: history.assumptions() })
}

fn bye_step(field: &TeamField, chosen: usize) -> TeamStep {
    let mut line: Vec<usize> = field.present().collect();
    line.sort_by_key(|&team| bye_order(field, team));
    let mut line = line.into_iter().map(|team| &field.teams[team]);
    let own = &field.teams[chosen];
    let earlier = line.by_ref().take_while(|team| team.no != own.no);
    let passed_over = earlier.map(|team| (team.no, team.bye_bar)).collect();
    let before = line.find(|team| team.bye_bar.is_none()).map(|next| match () {
        () if next.score() != own.score() => (next.no, ByeRule::LowerScore),
        () if next.opponents.len() != own.opponents.len() => (next.no, ByeRule::MoreMatches),
        () => (next.no, ByeRule::HigherNumber),
    });
    TeamStep::Bye { passed_over, before }
}

impl Unpaired<'_> {
    fn no(&self, team: usize) -> TeamNo {
        self.field.teams[team].no
    }

    fn bracket_step(&mut self, top: usize, upfloaters: &[usize]) -> TeamStep {
        let residents = self.groups[top].clone();
        let fewer = (upfloaters.len() > 1).then(|| match self.left_over(&residents) {
            0 | 1 => UpfloaterObstacle::RestUnpairable,
            _ => UpfloaterObstacle::BracketUnpairable,
        });
        TeamStep::Bracket {
            score: self.field.teams[residents[0]].score(),
            has_virtual_points: (residents.iter())
                .any(|&team| self.field.teams[team].virtual_points != Points::ZERO),
            residents: residents.iter().map(|&team| self.no(team)).collect(),
            upfloaters: upfloaters.iter().map(|&team| self.no(team)).collect(),
            fewer,
        }
    }

    /// With an earlier team in its place the set would be better by C5 or 3.5.4, so something that
    /// outranks those must fail.
    fn upfloater_step(&mut self, top: usize, upfloaters: &[usize], team: usize) -> TeamStep {
        let suits_next = self.suits_next_group(top, upfloaters);
        let earlier = self.groups[top + 1..].concat().into_iter().take_while(|&it| it != team);
        let passed_over = earlier.filter(|other| !upfloaters.contains(other)).map(|other| {
            let set =
                Vec::from_iter(upfloaters.iter().map(|&it| if it == team { other } else { it }));
            let obstacle = self.illegality(top, &set).unwrap_or_else(|| {
                match suits_next && !self.suits_next_group(top, &set) {
                    true => UpfloaterObstacle::NextGroup,
                    false => UpfloaterObstacle::FloatedLastRound,
                }
            });
            (self.no(other), obstacle)
        });
        let passed_over = passed_over.collect();
        TeamStep::Upfloater { team: self.no(team), passed_over }
    }

    fn obvious_step(
        &self,
        members: &[usize],
        upfloaters: &[usize],
        pairs: &[[usize; 2]],
        team: usize,
    ) -> TeamStep {
        let place = members.partition_point(|&member| member < team);
        let opponent = members[(place + members.len() / 2) % members.len()];
        let pair = [team.min(opponent), team.max(opponent)];
        let obstacle = self.obstacle(members, upfloaters, pairs, pair);
        TeamStep::Obvious { team: self.no(team), opponent: self.no(opponent), obstacle }
    }

    /// Compares the bracket's pairing with the best one that has this pair.
    fn obstacle(
        &self,
        members: &[usize],
        upfloaters: &[usize],
        pairs: &[[usize; 2]],
        pair @ [a, b]: [usize; 2],
    ) -> Option<MatchObstacle> {
        if !self.graph.joins(a, b) {
            let met = self.field.teams[a].opponents.iter().find(|met| met.0 == b);
            return Some(
                met.map_or(MatchObstacle::Forbidden, |met| MatchObstacle::AlreadyMet(met.1)),
            );
        }
        let others = Vec::from_iter(members.iter().copied().filter(|team| !pair.contains(team)));
        let Some(mut forced) = Bracket::new(self.field, &self.graph, &others, upfloaters).pair()
        else {
            return Some(MatchObstacle::RestUnpairable);
        };
        forced.insert(forced.partition_point(|other| other[0] < a), pair);
        let bracket = Bracket::new(self.field, &self.graph, members, upfloaters);
        let (own, other) = (bracket.costs(pairs), bracket.costs(&forced));
        let criteria =
            [MatchObstacle::Preferences, MatchObstacle::StrongPreferences, MatchObstacle::Floaters];
        if let Some(level) = (0..criteria.len()).find(|&level| own[level] != other[level]) {
            return Some(criteria[level]);
        }
        let differing = |end: usize| pairs.iter().zip(&forced).find(|(a, b)| a[end] != b[end]);
        let &[team, opponent] = differing(0).or_else(|| differing(1))?.0;
        let instead = forced.iter().find(|pair| pair.contains(&team))?.iter().sum::<usize>() - team;
        let [team, opponent, instead] = [team, opponent, instead].map(|it| self.no(it));
        Some(MatchObstacle::Later { team, opponent, instead })
    }
}
