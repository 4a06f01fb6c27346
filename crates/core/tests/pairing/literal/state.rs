use wallchart_core::event::{ByeKind, Colour, Entry, EntryKind, Event, Round};

use super::without;

pub const MILD: u8 = 1;
pub const STRONG: u8 = 2;
pub const ABSOLUTE: u8 = 3;

/// Pairs, and those left over.
pub type Candidate = (Vec<(usize, usize)>, Vec<usize>);

/// An event before a round. Everything is worked out afresh from the cards when it is asked for.
pub struct LiteralState<'a> {
    pub event: &'a Event,
    pub round: u8,
    /// By pairing score, then starting number.
    pub field: Vec<usize>,
}

impl<'a> LiteralState<'a> {
    pub fn before(event: &'a Event, round: u8) -> Self {
        let mut state = Self { event, round, field: Vec::new() };
        let mut field: Vec<usize> =
            (0..event.players().len()).filter(|&player| state.was_paired(player, round)).collect();
        field.sort_by_key(|&player| -state.score(player));
        state.field = field;
        state
    }

    pub fn entry(&self, player: usize, round: u8) -> Entry {
        self.event.cards()[player].in_round(Round::new(round).unwrap())[0]
    }

    pub fn history(&self, player: usize) -> Vec<Entry> {
        (1..self.round).map(|round| self.entry(player, round)).collect()
    }

    fn was_paired(&self, player: usize, round: u8) -> bool {
        let entry = self.entry(player, round);
        entry.opponent().is_some() || entry.kind == EntryKind::Bye(ByeKind::Pairing)
    }

    pub fn planned(&self) -> u8 {
        self.event.rules().planned_rounds.unwrap().number()
    }

    pub fn points_before(&self, player: usize, round: u8) -> i32 {
        (1..round).map(|earlier| self.entry(player, earlier).points.hundredths()).sum()
    }

    pub fn score_in(&self, player: usize, round: u8) -> i32 {
        let grants = self.event.rules().acceleration.iter();
        let granted = grants.filter(|grant| {
            grant.player == self.event.players()[player].no && grant.round.number() == round
        });
        self.points_before(player, round)
            + granted.map(|grant| grant.points.hundredths()).sum::<i32>()
    }

    pub fn score(&self, player: usize) -> i32 {
        self.score_in(player, self.round)
    }

    /// The opponent's score less the player's own, if they played in that round.
    pub fn gap_in(&self, player: usize, round: u8) -> Option<i32> {
        let (opponent, _) = self.entry(player, round).played()?;
        Some(self.score_in(opponent, round) - self.score_in(player, round))
    }

    pub fn opponents(&self, player: usize) -> Vec<usize> {
        self.history(player).iter().filter_map(|entry| Some(entry.played()?.0)).collect()
    }

    pub fn colours(&self, player: usize) -> Vec<Colour> {
        self.history(player)
            .iter()
            .filter(|entry| entry.played().is_some())
            .filter_map(Entry::colour)
            .collect()
    }

    pub fn preference(&self, player: usize) -> Option<(Colour, u8)> {
        let colours = self.colours(player);
        let less_often = if difference(&colours) > 0 { Colour::Black } else { Colour::White };
        Some(match (difference(&colours).abs(), &colours[..]) {
            (_, []) => return None,
            (2.., _) => (less_often, ABSOLUTE),
            (_, [.., before, last]) if before == last => (!*last, ABSOLUTE),
            (1, _) => (less_often, STRONG),
            (_, [.., last]) => (!*last, MILD),
        })
    }

    pub fn may_have_bye(&self, player: usize) -> bool {
        let bars = |entry: &Entry| {
            matches!(
                entry.kind,
                EntryKind::Bye(ByeKind::Pairing | ByeKind::Full)
                    | EntryKind::Forfeit { won: true, .. }
            )
        };
        !self.history(player).iter().any(bars)
    }

    /// Apart from colours.
    pub fn may_meet(&self, a: usize, b: usize) -> bool {
        let [first, second] = [a, b].map(|player| self.event.players()[player].no);
        let mut groups = self.event.rules().forbidden.iter().filter(|group| {
            (group.first_round.number()..=group.last_round.number()).contains(&self.round)
        });
        !self.opponents(a).contains(&b)
            && !groups
                .any(|group| group.players.contains(&first) && group.players.contains(&second))
    }

    pub fn both_absolute(&self, a: usize, b: usize) -> bool {
        self.preference(a).is_some_and(|wish| wish.1 == ABSOLUTE)
            && self.preference(a) == self.preference(b)
    }

    pub fn compatibility(&self, is_exempt: impl Fn(usize) -> bool) -> Compatibility {
        let everybody = || 0..self.event.players().len();
        let fits = |a: usize, b: usize| {
            self.may_meet(a, b) && (!self.both_absolute(a, b) || is_exempt(a) || is_exempt(b))
        };
        Compatibility(everybody().map(|a| everybody().map(|b| fits(a, b)).collect()).collect())
    }

    /// The bye of Dubov and Burstein, and the others; `None` if the round cannot be paired.
    pub fn bye_first<K: Ord>(
        &self,
        fits: &Compatibility,
        rank: impl Fn(usize) -> K,
    ) -> Option<(Option<usize>, Vec<usize>)> {
        if self.field.len().is_multiple_of(2) {
            return fits.all_pair(&self.field).then(|| (None, self.field.clone()));
        }
        let able = self.field.iter().copied().filter(|&player| {
            self.may_have_bye(player) && fits.all_pair(&without(&self.field, &[player]))
        });
        let bye = able.max_by_key(|&player| {
            (-self.score(player), self.opponents(player).len(), rank(player))
        })?;
        Some((Some(bye), without(&self.field, &[bye])))
    }

    /// Article 5.2: White, then Black.
    pub fn seat(
        &self,
        higher: usize,
        lower: usize,
        wish: impl Fn(usize) -> Option<(Colour, u8)>,
    ) -> (usize, usize) {
        let (own, other) = (self.colours(higher), self.colours(lower));
        let swapped = own
            .iter()
            .rev()
            .zip(other.iter().rev())
            .find(|(own, other)| own != other)
            .map(|(_, other)| *other);
        let wider = difference(&own).abs().cmp(&difference(&other).abs());
        let colour = match (wish(higher), wish(lower)) {
            _ if own.is_empty() && other.is_empty() => {
                let arrived_above = (0..higher)
                    .filter(|&player| (1..=self.round).any(|round| self.was_paired(player, round)))
                    .count();
                let initial = self.event.rules().initial_colour.unwrap();
                if arrived_above % 2 == 0 { initial } else { !initial }
            }
            (Some(a), Some(b)) if a.0 != b.0 || a.1 > b.1 => a.0,
            (Some(a), Some(b)) if a.1 < b.1 || (a.1 == ABSOLUTE && wider.is_lt()) => !b.0,
            (Some(a), Some(_)) if a.1 == ABSOLUTE && wider.is_gt() => a.0,
            (Some(a), Some(_)) => swapped.unwrap_or(a.0),
            (a, b) => a.map_or_else(|| !b.unwrap().0, |a| a.0),
        };
        if colour == Colour::White { (higher, lower) } else { (lower, higher) }
    }
}

pub fn difference(colours: &[Colour]) -> i32 {
    colours.iter().map(|&colour| if colour == Colour::White { 1 } else { -1 }).sum()
}

pub struct Compatibility(Vec<Vec<bool>>);

impl Compatibility {
    pub fn allows(&self, &(a, b): &(usize, usize)) -> bool {
        self.0[a][b]
    }

    pub fn all_pair(&self, players: &[usize]) -> bool {
        let Some((&first, others)) = players.split_first() else { return true };
        others
            .iter()
            .any(|&other| self.0[first][other] && self.all_pair(&without(others, &[other])))
    }

    /// Every way to make legal pairs of some of the players. The first player's opponent runs from
    /// the last player up, and then they float.
    pub fn candidates(&self, players: &[usize]) -> Vec<Candidate> {
        let Some((&first, others)) = players.split_first() else {
            return vec![Candidate::default()];
        };
        let mut all = Vec::new();
        for &other in others.iter().rev().filter(|&&other| self.0[first][other]) {
            all.extend(
                self.candidates(&without(others, &[other]))
                    .into_iter()
                    .map(|(pairs, left)| ([vec![(first, other)], pairs].concat(), left)),
            );
        }
        all.extend(
            self.candidates(others)
                .into_iter()
                .map(|(pairs, left)| (pairs, [vec![first], left].concat())),
        );
        all
    }
}
