//! Bound and accept. Counting gives the least that each criterion can cost; the earliest candidate
//! that reaches every bound is the answer. The search has a budget, and may give up at any point.

use super::{BracketTask, RoundContext, criteria::unplayed_rounds};
use crate::pairing::{
    FieldState, Float,
    bracket_problem::{FloaterCheck, NextBracketFit},
    colour_bound::{Clashes, ColourBound},
    matching::Bits,
    ranked_players::RankedPlayers,
};

/// Floaters that may be struck off for a poor next bracket before the search gives up.
const RETRIES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct DutchShortcut {
    floater_check: FloaterCheck,
    /// The residents who might float alone without harm to the next bracket.
    hopeful: Vec<usize>,
    floatable: Bits,
    free: Bits,
    tops: Vec<usize>,
}

/// The search ran out of steps, or the earliest candidate may need an exchange.
struct GaveUp;

/// What the shortcut could not prove.
pub(super) enum Unproven {
    /// It is unproven that the bracket reaches its own bounds.
    Bracket,
    /// It is unproven that the groups below let the bracket reach them.
    Below,
}

impl DutchShortcut {
    /// Lists the indices that the bracket pairs, two by two.
    pub(super) fn solve(
        &mut self,
        task: BracketTask<'_>,
        ranked: &mut RankedPlayers,
        paired: &mut Vec<usize>,
    ) -> Result<(), Unproven> {
        let BracketTask { field, setting, bracket } = task;
        let (moved_down, residents) = bracket.members.split_at(bracket.moved_down);
        if moved_down.len() > residents.len() {
            return Err(Unproven::Below);
        }
        let everybody: ColourBound =
            bracket.members.iter().map(|&index| ranked.wants[index]).collect();
        if bracket.members.len().is_multiple_of(2) {
            self.floatable.reset(ranked.len());
            if !everybody
                .least()
                .is_some_and(|target| self.search(ranked, task, everybody, target, paired))
            {
                return Err(Unproven::Bracket);
            }
            return (!setting.must_complete || ranked.can_spare(paired))
                .then_some(())
                .ok_or(Unproven::Below);
        }

        let for_bye = bracket.next.is_empty() || setting.floater_gets_bye(bracket);
        self.hopeful.clear();
        self.hopeful.extend(
            residents.iter().filter(|&&index| !for_bye || ranked.graph.joins(index, ranked.len())),
        );
        for attempt in 0..RETRIES {
            let target = self.choose_floatable(field, ranked, setting, everybody, for_bye);
            if !target.is_some_and(|target| self.search(ranked, task, everybody, target, paired)) {
                return Err(if attempt == 0 { Unproven::Bracket } else { Unproven::Below });
            }
            if for_bye {
                return ranked.can_spare(paired).then_some(()).ok_or(Unproven::Below);
            }
            let floater = self.free.next_from(0).ok_or(Unproven::Bracket)?;
            match self.floater_check.outlook(ranked, bracket, floater, setting.must_complete) {
                NextBracketFit::Ideal => return Ok(()),
                NextBracketFit::Worse => self.hopeful.retain(|&index| index != floater),
                NextBracketFit::Unknown => break,
            }
        }
        Err(Unproven::Below)
    }

    /// Marks the floaters who cost least, by C9, the colours of the others, C14 and C16.
    fn choose_floatable(
        &mut self,
        field: &FieldState,
        ranked: &RankedPlayers,
        setting: &RoundContext,
        everybody: ColourBound,
        for_bye: bool,
    ) -> Option<Clashes> {
        let counts_unplayed = for_bye && setting.bye_score.is_some();
        let cost = |index: usize| {
            let unplayed = if counts_unplayed { unplayed_rounds(field, ranked, index) } else { 0 };
            (
                unplayed,
                everybody
                    .without(ranked.wants[index])
                    .least()
                    .unwrap_or(Clashes { all: i32::MAX, strong: 0 }),
                repeats(setting, index, Float::Down),
            )
        };
        let mut least = None;
        for &index in &self.hopeful {
            let its_cost = cost(index);
            if least.is_none_or(|least| its_cost < least) {
                least = Some(its_cost);
                self.floatable.reset(ranked.len());
            }
            if Some(its_cost) == least {
                self.floatable.insert(index);
            }
        }
        Some(least?.1).filter(|clashes| clashes.all < i32::MAX)
    }

    fn search(
        &mut self,
        ranked: &RankedPlayers,
        BracketTask { setting, bracket, .. }: BracketTask<'_>,
        everybody: ColourBound,
        target: Clashes,
        paired: &mut Vec<usize>,
    ) -> bool {
        let (moved_down, residents) = bracket.members.split_at(bracket.moved_down);
        self.free.reset(ranked.graph.size());
        residents.iter().for_each(|&index| self.free.insert(index));
        paired.clear();
        let odd = bracket.members.len() % 2 == 1;
        let mut search = DutchSearch {
            ranked,
            setting,
            residents,
            everybody,
            target,
            floatable: &self.floatable,
            floaters_left: if odd { self.floatable.iter().count() } else { usize::MAX },
            free: &mut self.free,
            paired,
            steps: 4 * bracket.members.len() + 32,
        };
        matches!(search.pair_moved_down(moved_down, everybody, target, &mut self.tops), Ok(true))
    }
}

/// Whether a player floated this way last round, and the round before: the fewer the better.
fn repeats(setting: &RoundContext, index: usize, way: Float) -> [bool; 2] {
    let [last, before] = setting.floats[index];
    [last == Some(way), before == Some(way)]
}

/// Stops at the first who has no repeat, which is nearly always one of the first few.
fn least_of(repeats: impl Iterator<Item = [bool; 2]>) -> Option<[bool; 2]> {
    let mut least = None;
    for repeat in repeats {
        least = Some(least.map_or(repeat, |least| repeat.min(least)));
        if repeat == [false; 2] {
            break;
        }
    }
    least
}

struct DutchSearch<'a> {
    ranked: &'a RankedPlayers,
    setting: &'a RoundContext,
    residents: &'a [usize],
    everybody: ColourBound,
    target: Clashes,
    floatable: &'a Bits,
    floaters_left: usize,
    /// The residents who can still be chosen as opponents.
    free: &'a mut Bits,
    paired: &'a mut Vec<usize>,
    steps: usize,
}

impl DutchSearch<'_> {
    /// What two players would leave of an allowance, if the others can then keep within it.
    #[inline]
    fn left_after(
        &self,
        a: usize,
        b: usize,
        allowance: Clashes,
        least_of_others: Option<Clashes>,
    ) -> Option<Clashes> {
        let left = allowance.minus(Clashes::of_pair(self.ranked.wants[a], self.ranked.wants[b])?);
        (least_of_others? <= left).then_some(left)
    }

    /// Pairs two players for as long as `go_on` succeeds.
    #[inline]
    fn try_pair(
        &mut self,
        top: usize,
        opponent: usize,
        go_on: impl FnOnce(&mut Self) -> Result<bool, GaveUp>,
    ) -> Result<bool, GaveUp> {
        let spent = usize::from(self.floatable.contains(opponent));
        if self.floaters_left == spent {
            return Ok(false);
        }
        self.steps = self.steps.checked_sub(1).ok_or(GaveUp)?;
        self.floaters_left -= spent;
        self.free.remove(opponent);
        self.paired.extend([top, opponent]);
        let found = go_on(self)?;
        if !found {
            self.paired.truncate(self.paired.len() - 2);
            self.free.insert(opponent);
            self.floaters_left += spent;
        }
        Ok(found)
    }

    fn pair_moved_down(
        &mut self,
        waiting: &[usize],
        left: ColourBound,
        allowance: Clashes,
        tops: &mut Vec<usize>,
    ) -> Result<bool, GaveUp> {
        let Some((&top, waiting)) = waiting.split_first() else {
            return self.pair_remainder(allowance, tops);
        };
        let (ranked, setting) = (self.ranked, self.setting);
        let without = |tally: ColourBound, opponent: usize| {
            tally.without(ranked.wants[top]).without(ranked.wants[opponent])
        };
        let opponents =
            self.residents.iter().copied().filter(|&index| ranked.graph.joins(top, index));
        // C15 and C17, at their least over the opponents whom the colours could allow.
        let possible = opponents.clone().filter(|&index| {
            self.left_after(top, index, self.target, without(self.everybody, index).least())
                .is_some()
        });
        let fewest = least_of(possible.map(|index| repeats(setting, index, Float::Up)));
        for opponent in
            opponents.filter(|&index| Some(repeats(setting, index, Float::Up)) == fewest)
        {
            let left = without(left, opponent);
            if self.free.contains(opponent)
                && let Some(allowance) = self.left_after(top, opponent, allowance, left.least())
                && self.try_pair(top, opponent, |search| {
                    search.pair_moved_down(waiting, left, allowance, tops)
                })?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn pair_remainder(
        &mut self,
        allowance: Clashes,
        tops: &mut Vec<usize>,
    ) -> Result<bool, GaveUp> {
        let count = self.free.iter().count();
        tops.clear();
        tops.extend(self.free.iter().take(count / 2));
        let spent = tops.iter().filter(|&&index| self.floatable.contains(index)).count();
        tops.iter().for_each(|&index| self.free.remove(index));
        self.floaters_left -= spent;

        let wants = |index: usize| self.ranked.wants[index];
        let (upper, lower): (ColourBound, ColourBound) =
            (tops.iter().copied().map(wants).collect(), self.free.iter().map(wants).collect());
        if self.floaters_left > 0 && self.transpose(tops, upper, lower, allowance)? {
            return Ok(true);
        }
        self.floaters_left += spent;
        tops.iter().for_each(|&index| self.free.insert(index));
        if count <= 2 { Ok(false) } else { Err(GaveUp) }
    }

    fn transpose(
        &mut self,
        tops: &[usize],
        upper: ColourBound,
        lower: ColourBound,
        allowance: Clashes,
    ) -> Result<bool, GaveUp> {
        let Some((&top, tops)) = tops.split_first() else {
            return Ok(allowance >= Clashes::default());
        };
        let upper = upper.without(self.ranked.wants[top]);
        let mut start = 0;
        while let Some(opponent) = self.ranked.graph.neighbours(top, self.free, start).next() {
            start = opponent + 1;
            let lower = lower.without(self.ranked.wants[opponent]);
            if let Some(allowance) =
                self.left_after(top, opponent, allowance, upper.least_against(&lower))
                && self.try_pair(top, opponent, |search| {
                    search.transpose(tops, upper, lower, allowance)
                })?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
