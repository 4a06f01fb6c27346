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
use crate::{event::Outcome, sorting::CompactSort};

/// The most games that meet the figures, and of those the best performance. The lines of `kept`
/// may not be set aside.
pub(super) fn best(attempt: &Attempt, norm: Norm, kept: &[usize]) -> Option<Calculation> {
    let played = attempt.played();
    if played.len() < FULL_GAMES {
        return with_few_games(attempt, norm, played).filter(|_| is_complete(attempt));
    }
    let up_to = |end: usize| &played[..played.partition_point(|&at| at < end)];
    let stretches = Vec::from_iter(
        ends(attempt, kept).into_iter().map(|end| Stretch::new(attempt, up_to(end), kept)),
    );
    (FULL_GAMES..=played.len()).rev().find_map(|count| {
        let found = stretches.iter().filter_map(|stretch| stretch.best(attempt, norm, count));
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

/// The games up to some round.
struct Stretch {
    /// Those that must count.
    fixed: Vec<CountedGame>,
    /// The wins that may be set aside, from the highest rated down.
    spare: Vec<CountedGame>,
    fixed_half_points: usize,
    /// The sum of the ratings with none of the spare wins, with the first, the first two, and so on.
    sums: Vec<i32>,
    lowest: i32,
}

impl Stretch {
    fn new(attempt: &Attempt, lines: &[usize], kept: &[usize]) -> Self {
        let games = lines.iter().filter_map(|&line| attempt.counted(line));
        let (mut spare, fixed): (Vec<_>, Vec<_>) =
            games.partition(|game| game.outcome == Outcome::Win && !kept.contains(&game.line));
        spare.compact_sort_by_key(|game| Reverse(game.rating));
        let lowest = fixed.iter().chain(&spare).map(|game| game.rating).min().unwrap_or(0);
        let sums = running_sums(fixed.iter().map(|game| game.rating).sum(), &spare);
        Self { fixed_half_points: half_points(&fixed), fixed, spare, sums, lowest }
    }

    /// The best `count` of them that pass. The cheaper ways to see that there are none come first.
    fn best(&self, attempt: &Attempt, norm: Norm, count: usize) -> Option<Calculation> {
        let wins = count.checked_sub(self.fixed.len()).filter(|&wins| wins <= self.spare.len())?;
        let least_average = norm.average_for(self.fixed_half_points + 2 * wins, count)?;
        // An average's half goes up.
        let least_sum = least_average * count as i32 - count as i32 / 2;
        let goal = Goal { attempt, norm, count, shares: attempt.shares(count), least_sum };
        let unraised = least_sum - (norm.floor() - self.lowest).max(0);
        if self.sums[wins] < unraised
            || !self.has_titles(&goal, wins)
            || self.sum_within_shares(&goal, wins)? < unraised
        {
            return None;
        }
        let passing = |mut lines: Vec<usize>| {
            lines.compact_sort_unstable();
            Some(attempt.calculate(norm, &lines, None)).filter(Calculation::passes)
        };
        let highest = self.fixed.iter().chain(&self.spare[..wins]).map(|game| game.line);
        passing(highest.collect()).or_else(|| {
            let has_a_choice = 0 < wins && wins < self.spare.len();
            passing(has_a_choice.then(|| goal.strongest(self)).flatten()?)
        })
    }

    fn has_titles(&self, goal: &Goal<'_>, wins: usize) -> bool {
        let most = |has: &dyn Fn(&&CountedGame) -> bool| {
            self.fixed.iter().filter(has).count() + self.spare.iter().filter(has).count().min(wins)
        };
        most(&|game| game.opponent.is_titled()) >= goal.shares.titled
            && most(&|game| goal.norm.is_held_by(game.opponent.title)) >= goal.shares.higher_titled
    }

    /// The largest sum that keeps each federation within its share, if any choice does.
    fn sum_within_shares(&self, goal: &Goal<'_>, wins: usize) -> Option<i32> {
        let mut met = BTreeMap::new();
        let mut has_room = |game: &&CountedGame| {
            let games = met.entry(game.opponent.federation).or_insert(0);
            *games += 1;
            *games <= goal.most_from(game.opponent.federation)
        };
        self.fixed.iter().all(|game| has_room(&game)).then_some(())?;
        let chosen = Vec::from_iter(self.spare.iter().filter(has_room).map(|game| game.rating));
        Some(self.sums[0] + chosen.get(..wins)?.iter().sum::<i32>())
    }
}

fn running_sums(first: i32, games: &[CountedGame]) -> Vec<i32> {
    let mut sums = vec![first];
    games.iter().for_each(|game| sums.push(sums[sums.len() - 1] + game.rating));
    sums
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
    fn strongest(&self, stretch: &Stretch) -> Option<Vec<usize>> {
        let is_spare = |line: usize| stretch.spare.iter().any(|game| game.line == line);
        let mut games = [&stretch.fixed[..], &stretch.spare].concat();
        games.compact_sort_by_key(|game| (game.opponent.federation, game.opponent.player));
        self.can_finish_with(&games, is_spare)(Tally::default(), 0).then_some(())?;
        let mut choices = Choices::from([(Tally::default(), (0, Vec::new()))]);
        for (at, game) in games.iter().enumerate() {
            let (rest, mut next) = (&games[at + 1..], Choices::new());
            let can_finish = self.can_finish_with(rest, is_spare);
            let may_skip = is_spare(game.line);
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
                if may_skip {
                    offer(tally, sum, &lines, None);
                }
            }
            choices = next;
        }
        choices.into_values().max_by_key(|choice| choice.0).map(|choice| choice.1)
    }

    /// The most games against a federation. One that is not known may be the player's own.
    fn most_from(&self, theirs: Federation) -> usize {
        let own = self.attempt.federation;
        if self.attempt.waiver.is_some() || theirs == Federation::Fide {
            self.count
        } else if own == theirs
            || own == Federation::Unknown
            || own.is_named() && !theirs.is_named()
        {
            self.shares.own_federation
        } else {
            self.shares.one_federation
        }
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
        (tally.this_federation + tally.unknown_federation <= self.most_from(theirs))
            .then_some(tally)
    }

    /// Whether the best of the games that are left could bring a tally and its sum to the goal.
    /// With none left, whether they are there.
    fn can_finish_with(
        &self,
        rest: &[CountedGame],
        is_spare: impl Fn(usize) -> bool,
    ) -> impl Fn(Tally, i32) -> bool {
        let (mut spare, fixed): (Vec<CountedGame>, Vec<CountedGame>) =
            rest.iter().partition(|game| is_spare(game.line));
        spare.sort_unstable_by_key(|game| Reverse(game.rating));
        let best_sums = running_sums(fixed.iter().map(|game| game.rating).sum(), &spare);
        let raise = rest.iter().map(|game| self.norm.floor() - game.rating).fold(0, i32::max);
        let titled = rest.iter().filter(|game| game.opponent.is_titled()).count();
        let higher = rest.iter().filter(|game| self.norm.is_held_by(game.opponent.title)).count();
        let is_foreign = |run: &&[CountedGame]| {
            let federation = run[0].opponent.federation;
            federation.is_named() && federation != self.attempt.federation
        };
        let runs = rest.chunk_by(|a, b| a.opponent.federation == b.opponent.federation);
        let federations = runs.filter(is_foreign).count();
        move |tally, sum| {
            let Some(wins) = self.count.checked_sub(tally.games + fixed.len()) else {
                return false;
            };
            let (more, raise) = (wins + fixed.len(), if tally.has_raised { 0 } else { raise });
            best_sums.get(wins).is_some_and(|best| sum + best + raise >= self.least_sum)
                && tally.titled + titled.min(more) >= self.shares.titled
                && tally.higher_titled + higher.min(more) >= self.shares.higher_titled
                && tally.other_federations + federations.min(more) >= self.other_federations()
        }
    }
}
