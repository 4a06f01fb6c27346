//! C.04.3 of 1997, with the open points as `dubov_1997` settles them.

use std::cmp::Reverse;

use wallchart_core::event::Colour::{self, Black, White};

use super::{
    LiteralPairing, sets,
    state::{ABSOLUTE, Compatibility, LiteralState, difference},
    transpositions, without,
};

struct LiteralDubov1997<'a> {
    state: &'a LiteralState<'a>,
    fits: Compatibility,
    /// By score, then starting number.
    waiting: Vec<usize>,
    boards: Vec<(usize, usize)>,
}

pub fn pair(state: &LiteralState) -> LiteralPairing {
    let (fits, waiting) = (state.compatibility(|_| false), state.field.clone());
    let mut reading = LiteralDubov1997 { state, fits, waiting, boards: Vec::new() };
    let bye = if state.field.len() % 2 == 1 { Some(reading.bye()?) } else { None };
    reading.waiting.retain(|&player| Some(player) != bye);
    if !reading.can_spare(&[]) {
        return None;
    }
    let mut scores: Vec<i32> = state.field.iter().map(|&player| state.score(player)).collect();
    scores.dedup();
    scores.into_iter().for_each(|score| reading.pair_group(score));
    Some((reading.boards, bye))
}

impl LiteralDubov1997<'_> {
    fn rating(&self, player: usize) -> i64 {
        let players = self.state.event.players();
        let lowest = players.iter().filter_map(|player| player.rating).min().unwrap();
        players[player].rating.unwrap_or(lowest).0.into()
    }

    /// In 2,520ths, which are exact for up to ten games.
    fn aro(&self, player: usize) -> i64 {
        let opponents = self.state.opponents(player);
        let total: i64 = opponents.iter().map(|&opponent| self.rating(opponent)).sum();
        2520 * total / opponents.len().max(1) as i64
    }

    fn due(&self, player: usize) -> Option<Colour> {
        self.state.preference(player).map(|wish| wish.0)
    }

    fn is_bound(&self, player: usize) -> bool {
        self.state.preference(player).is_some_and(|wish| wish.1 == ABSOLUTE)
    }

    fn all_due(&self, players: &[usize], colour: Option<Colour>) -> Vec<usize> {
        players.iter().copied().filter(|&player| self.due(player) == colour).collect()
    }

    fn commoner(&self, players: &[usize]) -> Option<Colour> {
        let count = |colour: Colour| self.all_due(players, Some(colour)).len();
        [White, Black].into_iter().find(|&colour| count(colour) > count(!colour))
    }

    fn scoring(&self, has: impl Fn(i32) -> bool) -> Vec<usize> {
        self.waiting.iter().copied().filter(|&player| has(self.state.score(player))).collect()
    }

    fn can_spare(&self, players: &[usize]) -> bool {
        self.fits.all_pair(&without(&self.waiting, players))
    }

    fn can_meet(&self, a: usize, b: usize) -> bool {
        a != b && self.fits.allows(&(a, b))
    }

    fn can_take(&self, a: usize, b: usize) -> bool {
        self.can_meet(a, b) && self.can_spare(&[a, b])
    }

    fn bye(&self) -> Option<usize> {
        let may = |&player: &usize| self.state.may_have_bye(player) && self.can_spare(&[player]);
        self.waiting.iter().copied().filter(may).min_by_key(|&player| {
            let score = self.state.score(player);
            let commoner = self.commoner(&self.scoring(|other| other == score));
            let is_commoner = commoner.is_some() && self.due(player) == commoner;
            (score, self.rating(player), !is_commoner, -self.aro(player), Reverse(player))
        })
    }

    fn column(&self, mut players: Vec<usize>, colour: Colour) -> Vec<usize> {
        players.sort_by_key(|&player| match colour {
            White => (self.aro(player), self.rating(player), player),
            Black => (-self.rating(player), -self.aro(player), player),
        });
        players
    }

    fn alternately(&self, players: &[usize]) -> Vec<usize> {
        let blacks = self.column(self.all_due(players, Some(Black)), Black);
        let whites = self.column(without(players, &blacks), White);
        let mut turns: Vec<_> =
            (0..).step_by(2).zip(whites).chain((1..).step_by(2).zip(blacks)).collect();
        turns.sort();
        turns.into_iter().map(|(_, player)| player).collect()
    }

    fn choice(&self, player: usize, unwanted: Option<Colour>) -> impl Ord + use<> {
        let is_unwanted = unwanted.is_some() && self.due(player) == unwanted;
        (-self.state.score(player), is_unwanted, -self.rating(player), self.aro(player), player)
    }

    fn upfloater(
        &self,
        score: i32,
        unwanted: Option<Colour>,
        will_do: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let state = self.state;
        let is_banned = |player: usize| {
            let ups: Vec<u8> =
                (1..state.round).filter(|&round| state.gap_in(player, round) > Some(0)).collect();
            let most = if state.planned() < 10 { 3 } else { 4 };
            state.round < state.planned() && (ups.contains(&(state.round - 1)) || ups.len() >= most)
        };
        let able = self.scoring(|other| other < score).into_iter().filter(|&other| will_do(other));
        able.min_by_key(|&other| (is_banned(other), self.choice(other, unwanted)))
    }

    fn pair_group(&mut self, score: i32) {
        let residents = |reading: &Self| reading.scoring(|other| other == score);
        for floater in self.alternately(&self.scoring(|other| other > score)) {
            let able = residents(self).into_iter().filter(|&other| self.can_take(floater, other));
            if let Some(other) = able.min_by_key(|&other| self.choice(other, self.due(floater))) {
                self.seat(floater, other);
            }
        }
        let mut alone = residents(self);
        alone.retain(|&player| !residents(self).iter().any(|&other| self.can_meet(player, other)));
        for player in self.alternately(&alone) {
            let other =
                self.upfloater(score, self.due(player), |other| self.can_take(player, other));
            self.seat(player, other.unwrap());
        }
        let mut group = residents(self);
        if group.len() % 2 == 1 {
            let will_do = |other: usize| {
                let even = [&group[..], &[other]].concat();
                match self.fits.all_pair(&even) {
                    true => self.can_spare(&even),
                    false => group.iter().any(|&player| self.can_take(player, other)),
                }
            };
            let chosen = self.upfloater(score, self.commoner(&group), will_do);
            group.extend(chosen);
        }
        let staying = without(&group, &self.leftovers(score, &group));
        self.pair_columns(&staying);
    }

    fn leftovers(&self, score: i32, group: &[usize]) -> Vec<usize> {
        let next_score =
            self.scoring(|other| other < score).first().map(|&first| self.state.score(first));
        let next = without(&self.scoring(|other| Some(other) == next_score), group);
        let mut queue: Vec<usize> = group.iter().copied().rev().collect();
        queue.sort_by_key(|&player| {
            (
                self.state.score(player) < score,
                !next.iter().any(|&other| self.can_meet(player, other)),
            )
        });
        let works = |leaving: &Vec<usize>| {
            let staying = without(group, leaving);
            self.fits.all_pair(&staying) && self.can_spare(&staying)
        };
        (0..).find_map(|size| sets(&queue, size).into_iter().find(works)).unwrap()
    }

    fn columns(&self, group: &[usize]) -> (Vec<usize>, Vec<usize>) {
        let [mut whites, mut blacks, new] =
            [Some(White), Some(Black), None].map(|colour| self.all_due(group, colour));
        if new.len() == group.len() {
            return (new[..new.len() / 2].to_vec(), new[new.len() / 2..].to_vec());
        }
        for player in new {
            if whites.len() <= blacks.len() { whites.push(player) } else { blacks.push(player) }
        }
        while whites.len() != blacks.len() {
            let (from, to, sign) = match whites.len() > blacks.len() {
                true => (&mut whites, &mut blacks, 1),
                false => (&mut blacks, &mut whites, -1),
            };
            let free = from.iter().copied().filter(|&player| !self.is_bound(player));
            let key =
                |&player: &usize| (sign * self.aro(player), -sign * self.rating(player), player);
            let moving = free.min_by_key(key).unwrap();
            from.retain(|&player| player != moving);
            to.push(moving);
        }
        (self.column(whites, White), self.column(blacks, Black))
    }

    fn pair_columns(&mut self, group: &[usize]) {
        let (whites, blacks) = self.columns(group);
        let first_legal = |rows: usize| {
            let is_legal =
                |order: &Vec<usize>| whites.iter().zip(order).all(|(&a, &b)| self.can_meet(a, b));
            transpositions(&blacks, rows).into_iter().find(is_legal)
        };
        if let Some(order) = first_legal(whites.len()) {
            return whites.iter().zip(order).for_each(|(&a, b)| self.seat(a, b));
        }
        let row = (0..).find(|&row| first_legal(row + 1).is_none()).unwrap();
        let own_column = whites[row + 1..].iter().chain(whites[..row].iter().rev());
        let rest = |other: usize| without(group, &[whites[row], other]);
        let works = |&&other: &&usize| {
            self.can_meet(whites[row], other) && self.fits.all_pair(&rest(other))
        };
        let other = *own_column.chain(&blacks).find(works).unwrap();
        self.seat(whites[row], other);
        self.pair_columns(&rest(other));
    }

    fn seat(&mut self, a: usize, b: usize) {
        let state = self.state;
        let (higher, lower) =
            if (-state.score(a), a) < (-state.score(b), b) { (a, b) } else { (b, a) };
        let (own, other) = (state.colours(higher), state.colours(lower));
        let white_if = |it_has: bool| if it_has { White } else { Black };
        let differing = own.iter().rev().zip(other.iter().rev()).find(|(own, other)| own != other);
        let figures = |player: usize| (self.aro(player), -self.rating(player));
        let colour = match (self.due(higher), self.due(lower)) {
            (None, None) => {
                let initial = state.event.rules().initial_colour.unwrap();
                if self.boards.len().is_multiple_of(2) { initial } else { !initial }
            }
            (Some(due), None) => due,
            (None, Some(due)) => !due,
            (Some(due), Some(theirs)) if due != theirs || self.is_bound(higher) => due,
            (Some(due), _) if self.is_bound(lower) => !due,
            _ if difference(&own) != difference(&other) => {
                white_if(difference(&own) < difference(&other))
            }
            _ if differing.is_some() => *differing.unwrap().1,
            _ if figures(higher) != figures(lower) => white_if(figures(higher) > figures(lower)),
            (Some(due), _) => due,
        };
        self.boards.push(if colour == White { (higher, lower) } else { (lower, higher) });
        self.waiting.retain(|player| ![a, b].contains(player));
    }
}
