//! The figures and the tests for one set of games (1.4.3 to 1.4.9).

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Attempt, Federation, Meeting, Norm, Opponent,
    attempt::FULL_GAMES,
    norm::{LEAST_PERCENT, percent},
};
use crate::{
    event::{Outcome, Points},
    rating::{arithmetic::half_up, tables::rating_difference},
};

/// The most games that one event adds towards a title (1.7).
const MOST_GAMES_FOR_TITLE: usize = 13;

/// Some of a player's games, tested for one norm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calculation {
    /// Which norm.
    pub norm: Norm,
    /// The games that count, in order.
    pub games: Vec<CountedGame>,
    /// Why fewer than nine games over the board may do.
    pub concession: Option<Concession>,
    /// `None` without a game.
    pub figures: Option<Figures>,
    /// Each requirement, and how the games stand to it.
    pub findings: Vec<Finding>,
}

/// A game as it is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountedGame {
    /// An index into [`Attempt::lines`].
    pub line: usize,
    /// Who it was against.
    pub opponent: Opponent,
    /// For the player. A forfeit that is counted is a loss.
    pub outcome: Outcome,
    /// What the opponent counts as.
    pub rating: i32,
    /// That is the norm's floor, and more than their own.
    pub is_raised: bool,
}

/// A way to a norm with fewer than nine games over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    /// Eight in a nine-round event, with a win by forfeit or the pairing bye (1.4.1c).
    OneUnplayed,
    /// A win by forfeit in the last round counts as a loss, and makes up the number (1.4.2c).
    ForfeitAsLoss,
    /// Eight in a World Cup (1.4.1b).
    WorldCup,
    /// Seven in a world or continental team or club championship of 7 to 9 rounds (1.4.1b).
    TeamChampionship,
}

/// From the ratings and the score to the performance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    /// Of the ratings as they count.
    pub sum: i32,
    /// Ra.
    pub average: i32,
    /// On the scale 1, ½, 0.
    pub score: Points,
    /// p.
    pub percent: i32,
    /// dp.
    pub difference: i32,
    /// Ra + dp.
    pub performance: i32,
}

/// One requirement, tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Which.
    pub requirement: Requirement,
    /// What the games are known to have.
    pub found: i32,
    /// The least, or for a share of one federation the most.
    pub limit: i32,
    /// Whether that is enough.
    pub standing: Standing,
}

/// What a norm asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// The number of games.
    Games,
    /// The size of a double round robin.
    Players,
    /// The score in half points, which must be 35%.
    Score,
    /// Ra.
    Average,
    /// Ra + dp.
    Performance,
    /// Games against holders of any title but CM and WCM.
    Titled,
    /// Games against holders of [`Norm::titles`]; in a double round robin, the people.
    HigherTitled,
    /// The federations met, besides the player's own.
    OtherFederations,
    /// Games against the player's own federation.
    OwnFederation,
    /// Games against the federation that was met most.
    OneFederation(Federation),
}

/// How games stand to a requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// They meet it.
    Met,
    /// They do not, or not for certain, but the event waives it.
    Waived,
    /// It turns on a federation that is not known.
    Unknown,
    /// They do not.
    Failed,
}

/// The mix of opponents that so many games must have. A least rounds up, and a most down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shares {
    pub titled: usize,
    pub higher_titled: usize,
    pub other_federations: usize,
    pub own_federation: usize,
    pub one_federation: usize,
}

impl Attempt {
    pub(super) fn shares(&self, games: usize) -> Shares {
        let third = games.div_ceil(3).max(3);
        Shares {
            titled: games.div_ceil(2),
            higher_titled: self.terms.double_round_robin.map_or(third, |_| third.div_ceil(2)),
            other_federations: 2,
            own_federation: games * 3 / 5,
            one_federation: games * 2 / 3,
        }
    }

    /// Tests the games of these lines, which must be in order.
    pub(super) fn calculate(
        &self,
        norm: Norm,
        lines: &[usize],
        concession: Option<Concession>,
    ) -> Calculation {
        let mut games = Vec::from_iter(lines.iter().filter_map(|&line| self.counted(line)));
        let lowest = games.iter_mut().min_by_key(|game| game.rating);
        if let Some(lowest) = lowest.filter(|game| game.rating < norm.floor()) {
            (lowest.rating, lowest.is_raised) = (norm.floor(), true);
        }
        let least_games = match concession {
            Some(Concession::ForfeitAsLoss) => self.least_games(),
            other => least_games(other),
        };
        let mut findings = vec![at_least(Requirement::Games, games.len(), least_games)];
        findings
            .extend(self.terms.double_round_robin.map(|it| at_least(Requirement::Players, it, 6)));
        let figures = Figures::of(&games);
        if let Some(Figures { average, performance, .. }) = figures {
            let least_score = (LEAST_PERCENT * games.len()).div_ceil(50);
            findings.extend([
                at_least(Requirement::Score, half_points(&games), least_score),
                reaching(Requirement::Average, average, norm.least_average()),
                reaching(Requirement::Performance, performance, norm.performance()),
            ]);
            findings.extend(self.titles_met(norm, &games));
            findings.extend(self.federations_met(&games));
        }
        Calculation { norm, games, concession, figures, findings }
    }

    /// The games that the kind of event asks for.
    pub(super) fn least_games(&self) -> usize {
        least_games(self.terms.concession)
    }

    pub(super) fn counted(&self, line: usize) -> Option<CountedGame> {
        let outcome = match self.lines[line].meeting {
            Meeting::Played(outcome) => outcome,
            Meeting::ToCome | Meeting::Uncounted(_) => Outcome::Loss,
        };
        let opponent = self.lines[line].opponent?;
        Some(CountedGame {
            line,
            opponent,
            outcome,
            rating: opponent.counts_as(),
            is_raised: false,
        })
    }

    fn titles_met(&self, norm: Norm, games: &[CountedGame]) -> [Finding; 2] {
        let (shares, opponents) = (self.shares(games.len()), games.iter().map(|it| it.opponent));
        let higher = opponents.clone().filter(|opponent| norm.is_held_by(opponent.title));
        let higher = match self.terms.double_round_robin {
            Some(_) => BTreeSet::from_iter(higher.map(|opponent| opponent.player)).len(),
            None => higher.count(),
        };
        let titled = opponents.filter(Opponent::is_titled).count();
        [
            at_least(Requirement::Titled, titled, shares.titled),
            at_least(Requirement::HigherTitled, higher, shares.higher_titled),
        ]
    }

    /// A test is met only if it is met whatever the unknown federations are.
    fn federations_met(&self, games: &[CountedGame]) -> [Finding; 3] {
        let (shares, met) = (self.shares(games.len()), games_by_federation(games));
        let is_unknown = |game: &&CountedGame| game.opponent.federation == Federation::Unknown;
        let unknown = games.iter().filter(is_unknown).count();
        let own = met.get(&self.federation).copied().unwrap_or(0);
        let others = met.len() - usize::from(own > 0);
        let most_met = met.iter().rev().max_by_key(|&(_, games)| games);
        let (most_met, most) = most_met.map_or((Federation::Unknown, 0), |(&a, &b)| (a, b));
        let (others_at_worst, own_at_worst) = match self.federation {
            Federation::Unknown => (others.saturating_sub(1), most + unknown),
            Federation::Fide | Federation::Outside => (others, 0),
            Federation::Named(_) => (others, own + unknown),
        };
        let finding = |requirement, found: usize, limit: usize, surely: bool, perhaps: bool| {
            let standing = match (surely, self.waiver, perhaps) {
                (true, ..) => Standing::Met,
                (false, Some(_), _) => Standing::Waived,
                (false, None, true) => Standing::Unknown,
                (false, None, false) => Standing::Failed,
            };
            Finding { requirement, found: found as i32, limit: limit as i32, standing }
        };
        let at_most = |requirement, found, at_worst, limit| {
            finding(requirement, found, limit, at_worst <= limit, found <= limit)
        };
        let least = shares.other_federations;
        let (surely, perhaps) = (others_at_worst >= least, others + unknown >= least);
        [
            finding(Requirement::OtherFederations, others, least, surely, perhaps),
            at_most(Requirement::OwnFederation, own, own_at_worst, shares.own_federation),
            at_most(
                Requirement::OneFederation(most_met),
                most,
                most + unknown,
                shares.one_federation,
            ),
        ]
    }
}

fn least_games(concession: Option<Concession>) -> usize {
    match concession {
        None | Some(Concession::ForfeitAsLoss) => FULL_GAMES,
        Some(Concession::OneUnplayed | Concession::WorldCup) => 8,
        Some(Concession::TeamChampionship) => 7,
    }
}

fn reaching(requirement: Requirement, found: i32, limit: i32) -> Finding {
    let standing = if found >= limit { Standing::Met } else { Standing::Failed };
    Finding { requirement, found, limit, standing }
}

fn at_least(requirement: Requirement, found: usize, limit: usize) -> Finding {
    reaching(requirement, found as i32, limit as i32)
}

pub(super) fn half_points(games: &[CountedGame]) -> usize {
    games.iter().map(|game| usize::from(game.outcome.half_points())).sum()
}

pub(super) fn games_by_federation(games: &[CountedGame]) -> BTreeMap<Federation, usize> {
    let mut met = BTreeMap::new();
    for federation in games.iter().map(|game| game.opponent.federation).filter(|it| it.is_named()) {
        *met.entry(federation).or_default() += 1;
    }
    met
}

impl Figures {
    fn of(games: &[CountedGame]) -> Option<Self> {
        let (count, sum) = (games.len(), games.iter().map(|game| game.rating).sum::<i32>());
        (count > 0).then(|| {
            let (average, percent) =
                (half_up(sum.into(), count as i64), percent(half_points(games), count));
            let (score, difference) =
                (Points::HALF * half_points(games) as i32, rating_difference(percent));
            Self { sum, average, score, percent, difference, performance: average + difference }
        })
    }
}

impl Calculation {
    /// Whether every requirement is met or waived.
    pub fn passes(&self) -> bool {
        self.shortfalls().next().is_none()
    }

    /// The requirements that are failed, or not known to be met.
    pub fn shortfalls(&self) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .filter(|it| matches!(it.standing, Standing::Failed | Standing::Unknown))
    }

    /// Whether it leans on a waiver. One norm of an application must not (1.4.3e).
    pub fn needs_waiver(&self) -> bool {
        self.findings.iter().any(|finding| finding.standing == Standing::Waived)
    }

    /// The least score that makes the norm against these opponents, if any does.
    pub fn score_needed(&self) -> Option<Points> {
        let (average, games) = (self.figures?.average, self.games.len());
        let is_enough =
            |&halves: &usize| self.norm.average_for(halves, games).is_some_and(|it| it <= average);
        (0..=2 * games).find(is_enough).map(|halves| Points::HALF * halves as i32)
    }

    /// The games that it adds towards the 27 of a title, and how many of them are for whole points
    /// above the score needed (1.4.1d).
    pub fn games_for_title(&self) -> (usize, usize) {
        let games = match self.concession {
            Some(Concession::OneUnplayed | Concession::WorldCup) => FULL_GAMES,
            Some(Concession::ForfeitAsLoss | Concession::TeamChampionship) | None => {
                self.games.len()
            }
        };
        let spare = self.figures.zip(self.score_needed()).map(|(it, needed)| it.score - needed);
        let extra = spare.map_or(0, |spare| spare.hundredths().max(0) as usize / 100);
        let total = (games + extra).min(MOST_GAMES_FOR_TITLE);
        (total, total.saturating_sub(games))
    }
}
