//! What the games to come must bring. Each answer is found by supposing them played.

use super::{
    Attempt, Calculation, Federation, Finding, Meeting, Norm, Opponent, Requirement,
    attempt::{FULL_GAMES, UNRATED},
    calculation::games_by_federation,
    search,
};
use crate::event::{MAX_PLAYERS, Outcome, Points, Rating, Title};

/// With more opponents unknown than this, there are too many ways to list.
const MOST_UNKNOWN: usize = 3;

/// Nobody has been rated higher.
const HIGHEST: u16 = 2900;

/// One way to a norm: a score from the next games, against opponents who are good enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// The games that are to count, as indices into [`Attempt::lines`].
    pub lines: Vec<usize>,
    /// The least score from them, on the scale 1, ½, 0.
    pub score: Points,
    /// What those of their opponents must be who are not known yet, if there are any.
    pub opposition: Option<Opposition>,
}

/// What is asked of the opponents who are not known yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opposition {
    /// How many they are.
    pub count: usize,
    /// Their least average rating; `None` if even unrated ones will do.
    pub average: Option<Rating>,
    /// How many must have a title other than CM or WCM.
    pub titled: usize,
    /// How many must have one of [`Norm::titles`].
    pub higher_titled: usize,
    /// How many federations they must bring that are neither the player's own nor met already.
    pub new_federations: usize,
    /// The federations that only so many of them may be from.
    pub at_most: Vec<(Federation, usize)>,
}

fn unknown_among(attempt: &Attempt, lines: &[usize]) -> usize {
    lines.iter().filter(|&&at| attempt.lines[at].opponent.is_none()).count()
}

impl Attempt {
    /// Whether there could be games enough, but too many opponents are unknown to say what is needed.
    pub fn is_too_early(&self) -> bool {
        let to_come = self.to_come();
        let games = self.played().len() + to_come.len();
        unknown_among(self, &to_come) > MOST_UNKNOWN
            && (games >= FULL_GAMES || self.concession(games).is_some())
    }
}

/// `rivals` are those who may still be met, from the highest rated down; `None` is anybody.
pub(super) fn of(attempt: &Attempt, norm: Norm, rivals: Option<&[Opponent]>) -> Vec<Need> {
    let (to_come, mut needs) = (attempt.to_come(), Vec::new());
    let may_stop = !attempt.terms.fixed_pairings || attempt.terms.may_sit_out;
    let first = if may_stop { 1 } else { to_come.len().max(1) };
    for lines in (first..=to_come.len()).map(|count| &to_come[..count]) {
        match unknown_among(attempt, lines) {
            0 => needs.extend(against_known(attempt, norm, lines)),
            1..=MOST_UNKNOWN => needs.extend(against_unknown(attempt, norm, lines, rivals)),
            _ => break,
        }
    }
    needs
}

/// What would still be failed if every game to come were won against the best who are left.
pub(super) fn failed_at_best(
    attempt: &Attempt,
    norm: Norm,
    rivals: Option<&[Opponent]>,
) -> Vec<Finding> {
    let lines = attempt.to_come();
    let rating = highest_average(rivals, unknown_among(attempt, &lines)).unwrap_or(UNRATED);
    let supposed = with_results(attempt, &lines, 2 * lines.len(), rating);
    let calculation = supposed.calculate_all(norm);
    calculation.shortfalls().copied().collect()
}

/// `None` if there are fewer rivals than that.
fn highest_average(rivals: Option<&[Opponent]>, count: usize) -> Option<u16> {
    let Some(rivals) = rivals else { return Some(HIGHEST) };
    let sum: i32 = rivals.get(..count)?.iter().map(Opponent::counts_as).sum();
    Some(sum.checked_div(count as i32)? as u16)
}

/// The attempt with a score from these lines. Each unknown opponent is a grandmaster of this rating,
/// from a federation not yet met.
fn with_results(attempt: &Attempt, lines: &[usize], half_points: usize, rating: u16) -> Attempt {
    let mut supposed = attempt.clone();
    for (before, &at) in lines.iter().enumerate() {
        let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
        let line = &mut supposed.lines[at];
        line.meeting = Meeting::Played(outcomes[half_points.saturating_sub(2 * before).min(2)]);
        line.opponent.get_or_insert(Opponent {
            player: Some(MAX_PLAYERS + at),
            rating: Some(Rating(rating)),
            title: Some(Title::Gm),
            federation: Federation::supposed(MAX_PLAYERS + at),
        });
    }
    supposed
}

/// The norm that [`with_results`] would make.
fn supposing(
    attempt: &Attempt,
    norm: Norm,
    lines: &[usize],
    half_points: usize,
    rating: u16,
) -> Option<Calculation> {
    // Unless the score says which games were won, none of them can be set aside.
    let are_known_wins = half_points == 2 * lines.len() && unknown_among(attempt, lines) == 0;
    let kept = if are_known_wins && attempt.terms.fixed_pairings { &[] } else { lines };
    search::best(&with_results(attempt, lines, half_points, rating), norm, kept)
}

fn need(lines: &[usize], half_points: usize, opposition: Option<Opposition>) -> Need {
    Need { lines: lines.to_vec(), score: Points::HALF * half_points as i32, opposition }
}

fn against_known(attempt: &Attempt, norm: Norm, lines: &[usize]) -> Option<Need> {
    let is_enough = |&halves: &usize| supposing(attempt, norm, lines, halves, UNRATED).is_some();
    let least = (0..=2 * lines.len()).rev().take_while(is_enough).last()?;
    Some(need(lines, least, None))
}

/// Each score that asks less of the opponents than the one below it.
fn against_unknown(
    attempt: &Attempt,
    norm: Norm,
    lines: &[usize],
    rivals: Option<&[Opponent]>,
) -> Vec<Need> {
    let count = unknown_among(attempt, lines);
    let Some(highest) = highest_average(rivals, count) else { return Vec::new() };
    let mut ratings = Vec::from_iter(UNRATED..=highest.max(UNRATED));
    let mut needs: Vec<Need> = Vec::new();
    for half_points in 0..=2 * lines.len() {
        let with = |&rating: &u16| supposing(attempt, norm, lines, half_points, rating);
        if ratings.last().and_then(with).is_none() {
            continue;
        }
        let at = ratings.partition_point(|rating| with(rating).is_none());
        let least = ratings[at];
        // A higher score cannot need more.
        ratings.truncate(at + 1);
        let opposition = with(&least).map(|it| Opposition::needed(attempt, &it, count, least));
        let can_be_met = |it: &Opposition| rivals.is_none_or(|rivals| it.is_among(norm, rivals));
        let is_easier = needs.last().is_none_or(|last| last.opposition != opposition);
        if is_easier && opposition.as_ref().is_some_and(can_be_met) {
            needs.push(need(lines, half_points, opposition));
        }
    }
    needs
}

impl Opposition {
    /// What a norm with `count` supposed opponents could not do without.
    fn needed(attempt: &Attempt, calculation: &Calculation, count: usize, rating: u16) -> Self {
        let short = |requirement: Requirement| {
            let finding = calculation.findings.iter().find(|it| it.requirement == requirement);
            finding.map_or(0, |it| (it.limit - it.found + count as i32).max(0) as usize)
        };
        let shares = attempt.shares(calculation.games.len());
        let room = |(federation, games): (Federation, usize)| match federation == attempt.federation
        {
            true => (federation, shares.own_federation.saturating_sub(games)),
            false => (federation, shares.one_federation.saturating_sub(games)),
        };
        let rooms = games_by_federation(&calculation.games).into_iter().map(room);
        let applies = attempt.waiver.is_none();
        Self {
            count,
            average: (rating > UNRATED).then_some(Rating(rating)),
            titled: short(Requirement::Titled),
            higher_titled: short(Requirement::HigherTitled),
            new_federations: if applies { short(Requirement::OtherFederations) } else { 0 },
            at_most: rooms.filter(|&(_, room)| applies && room < count).collect(),
        }
    }

    /// Whether the field has enough players with the titles.
    fn is_among(&self, norm: Norm, rivals: &[Opponent]) -> bool {
        rivals.iter().filter(|rival| rival.is_titled()).count() >= self.titled
            && rivals.iter().filter(|it| norm.is_held_by(it.title)).count() >= self.higher_titled
    }
}
