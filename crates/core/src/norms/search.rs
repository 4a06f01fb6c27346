//! Which games to count: a player may set aside any wins, and everything after some round.
//!
//! With the last round and the number of games chosen, the score is fixed, and only the sum of the
//! ratings and the mix of opponents are open. Dropping the lowest rated wins gives the largest sum.
//! If that spoils the mix, a dynamic programme finds the largest sum that does not.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Attempt, Calculation, Concession, CountedGame, Federation, Meeting, Norm,
    attempt::FULL_GAMES,
    calculation::{Shares, half_points},
};

/// The most games that meet the figures, and of those the best performance. The lines of `kept`
/// may not be set aside.
pub(super) fn best(attempt: &Attempt, norm: Norm, kept: &[usize]) -> Option<Calculation> {
    let (played, ends) = (attempt.played(), ends(attempt, kept));
    if played.len() < FULL_GAMES {
        return with_few_games(attempt, norm, played).filter(|_| is_complete(attempt));
    }
    let is_spare = |at: usize| attempt.lines[at].is_win() && !kept.contains(&at);
    (FULL_GAMES..=played.len()).rev().find_map(|count| {
        let up_to = |&end: &usize| &played[..played.partition_point(|&at| at < end)];
        let found =
            ends.iter().filter_map(|end| choose(attempt, norm, up_to(end), &is_spare, count));
        found.max_by_key(|calculation| calculation.figures.map(|it| it.performance))
    })
}

/// Whether the player has no game left that they must play.
fn is_complete(attempt: &Attempt) -> bool {
    let is_due = |&at: &usize| attempt.lines[at].opponent.is_some() || !attempt.terms.may_sit_out;
    !attempt.to_come().iter().any(is_due)
}

/// The numbers of lines at which the count may stop.
fn ends(attempt: &Attempt, kept: &[usize]) -> Vec<usize> {
    let lines = &attempt.lines;
    let decided = lines.iter().position(|it| it.meeting == Meeting::ToCome).unwrap_or(lines.len());
    let may_stop = |&end: &usize| {
        !attempt.terms.fixed_pairings
            && lines[end - 1].round.is_some()
            && lines[end - 1].round != lines[end].round
            && kept.iter().all(|&at| at < end)
    };
    let early = (FULL_GAMES..lines.len().min(decided + 1)).filter(may_stop);
    early.chain(is_complete(attempt).then_some(lines.len())).collect()
}

/// The concessions are never combined.
fn with_few_games(attempt: &Attempt, norm: Norm, mut played: Vec<usize>) -> Option<Calculation> {
    let concession = attempt.concession(played.len());
    let as_played = concession.map(|_| attempt.calculate(norm, &played, concession));
    as_played.filter(Calculation::passes).or_else(|| {
        played.push(attempt.last_round_forfeit()?);
        let made_up = attempt.calculate(norm, &played, Some(Concession::ForfeitAsLoss));
        (played.len() == attempt.least_games() && made_up.passes()).then_some(made_up)
    })
}

/// The best `count` of these lines that pass, if only spare ones may be left out.
fn choose(
    attempt: &Attempt,
    norm: Norm,
    lines: &[usize],
    is_spare: &dyn Fn(usize) -> bool,
    count: usize,
) -> Option<Calculation> {
    let dropped = lines.len().checked_sub(count)?;
    let games = Vec::from_iter(lines.iter().filter_map(|&line| attempt.counted(line)));
    let mut spare = Vec::from_iter(games.iter().filter(|game| is_spare(game.line)));
    spare.sort_by_key(|game| game.rating);
    let lowest = spare.get(..dropped)?;
    let least_average = norm.average_for(half_points(&games) - 2 * dropped, count)?;
    let left = lines.iter().copied().filter(|&at| lowest.iter().all(|game| game.line != at));
    let plain = attempt.calculate(norm, &Vec::from_iter(left), None);
    if plain.passes() {
        return Some(plain);
    } else if dropped == 0 || plain.figures?.average < least_average {
        return None;
    }
    // An average's half goes up.
    let least_sum = least_average * count as i32 - count as i32 / 2;
    let goal = Goal { attempt, norm, count, shares: attempt.shares(count), least_sum };
    Some(attempt.calculate(norm, &goal.strongest(games, is_spare)?, None))
        .filter(Calculation::passes)
}

/// What a choice of games must come to.
struct Goal<'a> {
    attempt: &'a Attempt,
    norm: Norm,
    count: usize,
    shares: Shares,
    least_sum: i32,
}

/// All that matters of the games chosen so far. A count stops at what is asked of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    games: usize,
    titled: usize,
    higher_titled: usize,
    other_federations: usize,
    unknown_federation: usize,
    /// Games against the federation whose turn it is.
    this_federation: usize,
    /// In a double round robin, the opponent whose turn it is has been counted.
    this_opponent: bool,
    has_raised: bool,
}

/// For each tally, the largest sum of ratings and the lines that give it.
type Choices = BTreeMap<Tally, (i32, Vec<usize>)>;

impl Goal<'_> {
    /// Takes the games federation by federation, the unknown first, so that only one is counted at a time.
    fn strongest(
        &self,
        mut games: Vec<CountedGame>,
        is_spare: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        games.sort_by_key(|game| (game.opponent.federation, game.opponent.player));
        let mut choices = Choices::from([(Tally::default(), (0, Vec::new()))]);
        for (at, game) in games.iter().enumerate() {
            let (rest, mut next) = (&games[at + 1..], Choices::new());
            let can_finish = self.can_finish_with(rest);
            let follower = rest.first().map(|it| it.opponent);
            let mut offer = |mut tally: Tally, sum: i32, lines: &[usize], more: Option<usize>| {
                if follower.is_none_or(|it| it.federation != game.opponent.federation) {
                    tally.this_federation = 0;
                }
                tally.this_opponent &= follower.is_some_and(|it| it.player == game.opponent.player);
                if can_finish(tally, sum) && next.get(&tally).is_none_or(|known| known.0 < sum) {
                    next.insert(tally, (sum, lines.iter().copied().chain(more).collect()));
                }
            };
            for (tally, (sum, lines)) in choices {
                if let Some(with) = self.with(tally, game) {
                    offer(with, sum + game.rating, &lines, Some(game.line));
                    if !with.has_raised && game.rating < self.norm.floor() {
                        let raised = Tally { has_raised: true, ..with };
                        offer(raised, sum + self.norm.floor(), &lines, Some(game.line));
                    }
                }
                if is_spare(game.line) {
                    offer(tally, sum, &lines, None);
                }
            }
            choices = next;
        }
        let (_, mut lines) = choices.into_values().max_by_key(|choice| choice.0)?;
        lines.sort_unstable();
        Some(lines)
    }

    /// A player of unknown federation may belong to one of those that they met.
    fn other_federations(&self) -> usize {
        let spare = usize::from(self.attempt.federation == Federation::Unknown);
        self.attempt.waiver.map_or(self.shares.other_federations + spare, |_| 0)
    }

    /// `None` if the game is one too many against its federation.
    fn with(&self, mut tally: Tally, game: &CountedGame) -> Option<Tally> {
        let (Self { attempt, shares, .. }, opponent) = (self, game.opponent);
        tally.games += 1;
        tally.titled = (tally.titled + usize::from(opponent.is_titled())).min(shares.titled);
        if self.norm.is_held_by(opponent.title) && !tally.this_opponent {
            tally.higher_titled = (tally.higher_titled + 1).min(shares.higher_titled);
            tally.this_opponent = attempt.terms.double_round_robin.is_some();
        }
        let (own, theirs) = (attempt.federation, opponent.federation);
        if attempt.waiver.is_some() || theirs == Federation::Fide {
            return Some(tally);
        } else if theirs == Federation::Unknown {
            tally.unknown_federation += 1;
        } else {
            let is_new = tally.this_federation == 0 && theirs != own;
            tally.other_federations =
                (tally.other_federations + usize::from(is_new)).min(self.other_federations());
            tally.this_federation += 1;
        }
        let may_be_own =
            own == theirs || own == Federation::Unknown || own.is_named() && !theirs.is_named();
        let most = if may_be_own { shares.own_federation } else { shares.one_federation };
        (tally.this_federation + tally.unknown_federation <= most).then_some(tally)
    }

    /// Whether the best of the games that are left could bring a tally and its sum to the goal.
    /// With none left, whether they are there.
    fn can_finish_with(&self, rest: &[CountedGame]) -> impl Fn(Tally, i32) -> bool {
        let mut ratings = Vec::from_iter(rest.iter().map(|game| game.rating));
        ratings.sort_unstable_by_key(|&rating| Reverse(rating));
        let raise = ratings.last().map_or(0, |lowest| (self.norm.floor() - lowest).max(0));
        let mut best_sums = vec![0];
        ratings.iter().for_each(|rating| best_sums.push(best_sums[best_sums.len() - 1] + rating));
        let titled = rest.iter().filter(|game| game.opponent.is_titled()).count();
        let higher = rest.iter().filter(|game| self.norm.is_held_by(game.opponent.title)).count();
        let federations =
            rest.chunk_by(|a, b| a.opponent.federation == b.opponent.federation).count();
        move |tally, sum| {
            let Some(more) = self.count.checked_sub(tally.games) else { return false };
            let raise = if tally.has_raised { 0 } else { raise };
            best_sums.get(more).is_some_and(|best| sum + best + raise >= self.least_sum)
                && tally.titled + titled.min(more) >= self.shares.titled
                && tally.higher_titled + higher.min(more) >= self.shares.higher_titled
                && tally.other_federations + federations.min(more) >= self.other_federations()
        }
    }
}
