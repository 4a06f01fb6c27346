//! Who meets whom in each round of a league, and where.
//!
//! The Berger table gives the rounds, and the fewest breaks: two home or two away matches running.
//! The teams are seated in it so that a club's own teams meet first, and are seldom at home
//! together. Where they still are, some venues are then reversed. Both steps are searches of a
//! fixed length from fixed keys, so one league always gets one list.
//!
//! In order of importance: clubmates meet first in each half; home and away matches differ by one
//! at most; nobody is at home or away three times running; clubmates are not at home together; and
//! venues alternate.

use std::collections::BTreeMap;

use crate::{
    pairing::berger_round,
    random::{DrawKey, Draws},
};

const ATTEMPTS: usize = 6;
const SEATING_STEPS: u32 = 1_500;
const VENUE_STEPS: u32 = 30_000;

/// How many breaks each of the other faults weighs, in the search for venues.
const CLASH: u32 = 6;
const THIRD_RUNNING: u32 = 4;
const UNBALANCED: u32 = 4;

/// The teams of one club, and how many of its others are at home in each round.
struct Club<'a> {
    teams: Vec<usize>,
    elsewhere: &'a [u32],
}

/// The Berger table, by seat.
#[derive(Clone)]
struct Table {
    /// For each seat and round, the opponent's seat and whether it is a home match.
    seats: Vec<Vec<Option<(usize, bool)>>>,
    /// The rounds of one cycle.
    length: usize,
}

/// The worst comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    unbalanced: u32,
    thirds_running: u32,
    /// Two of a club's teams at home together.
    clashes: u32,
    breaks: u32,
}

impl Faults {
    fn weight(self) -> u32 {
        UNBALANCED * self.unbalanced
            + THIRD_RUNNING * self.thirds_running
            + CLASH * self.clashes
            + self.breaks
    }

    /// A total, after a part of it has changed.
    fn replacing(self, old: Self, new: Self) -> Self {
        Self {
            unbalanced: self.unbalanced + new.unbalanced - old.unbalanced,
            thirds_running: self.thirds_running + new.thirds_running - old.thirds_running,
            clashes: self.clashes + new.clashes - old.clashes,
            breaks: self.breaks + new.breaks - old.breaks,
        }
    }
}

impl Table {
    /// `is_swapped` exchanges the last two rounds of the first cycle.
    fn new(teams: usize, cycles: usize, is_swapped: bool) -> Self {
        let size = teams.next_multiple_of(2);
        let mut seats = vec![vec![None; cycles * (size - 1)]; teams];
        let rounds = (0..cycles * (size - 1)).map(|round| berger_round(size, round, is_swapped));
        for (round, (cycle, pairs)) in rounds.enumerate() {
            for (first, second) in pairs.filter(|pair| pair.0.max(pair.1) < teams) {
                seats[first][round] = Some((second, cycle.is_multiple_of(2)));
                seats[second][round] = Some((first, !cycle.is_multiple_of(2)));
            }
        }
        Self { seats, length: size - 1 }
    }

    fn rounds(&self) -> usize {
        self.seats[0].len()
    }

    fn meetings(&self, seat: usize, other: usize) -> impl Iterator<Item = usize> {
        (0..self.rounds()).filter(move |&it| self.seats[seat][it].is_some_and(|it| it.0 == other))
    }

    /// Reverses the venue of every match of these two.
    fn reverse(&mut self, a: usize, b: usize) {
        for (seat, other) in [(a, b), (b, a)] {
            let meetings = self.seats[seat].iter_mut().flatten().filter(|it| it.0 == other);
            meetings.for_each(|it| it.1 = !it.1);
        }
    }

    /// The pairs of a club's teams that are at home in one round.
    fn clashes(&self, club: &Club, seat_of: &[usize]) -> u32 {
        let in_round = |round: usize| {
            let is_home =
                |&&team: &&usize| matches!(self.seats[seat_of[team]][round], Some((_, true)));
            let hosts = club.teams.iter().filter(is_home).count() as u32;
            hosts * hosts.saturating_sub(1) / 2 + hosts * club.elsewhere[round]
        };
        (0..self.rounds()).map(in_round).sum()
    }

    fn lateness(&self, club: &Club, seat_of: &[usize]) -> usize {
        let pairs = club.teams.iter().flat_map(|a| club.teams.iter().map(move |b| (*a, *b)));
        let first = |(a, b): (usize, usize)| self.meetings(seat_of[a], seat_of[b]).next();
        pairs.filter(|(a, b)| a < b).filter_map(first).map(|round| round * round).sum()
    }

    /// Of some seats and clubs.
    fn faults<'c>(
        &self,
        seats: impl IntoIterator<Item = usize>,
        clubs: impl Iterator<Item = &'c Club<'c>>,
        seat_of: &[usize],
    ) -> Faults {
        let clashes: u32 = clubs.map(|club| self.clashes(club, seat_of)).sum();
        let mut faults = Faults { clashes, ..Faults::default() };
        for rounds in seats.into_iter().map(|seat| &self.seats[seat]) {
            let (mut last, mut run) = (None, 0);
            for &(_, is_home) in rounds.iter().flatten() {
                run = if last.replace(is_home) == Some(is_home) { run + 1 } else { 1 };
                faults.breaks += u32::from(run > 1);
                faults.thirds_running += u32::from(run > 2);
            }
            let first_cycle = rounds[..self.length].iter().flatten();
            let excess: i32 = first_cycle.map(|it| if it.1 { 1 } else { -1 }).sum();
            faults.unbalanced += excess.unsigned_abs() / 2 * (self.rounds() / self.length) as u32;
        }
        faults
    }
}

/// Each team's seat. It starts with clubmates opposite each other in round 1, and never makes
/// their matches later.
fn seat(table: &Table, clubs: &[Club], draws: &mut Draws) -> Vec<usize> {
    let count = table.seats.len();
    let mut seat_of = Vec::from_iter(0..count);
    if clubs.is_empty() {
        return seat_of;
    }
    let mut order =
        Vec::from_iter(clubs.iter().flat_map(|it| it.teams.chunks_exact(2)).flatten().copied());
    order.extend(Vec::from_iter((0..count).filter(|team| !order.contains(team))));
    let hosts =
        (0..count).filter_map(|seat| Some([seat, table.seats[seat][0].filter(|it| it.1)?.0]));
    let free = (0..count).filter(|&seat| table.seats[seat][0].is_none());
    order
        .into_iter()
        .zip(hosts.flatten().chain(free))
        .for_each(|(team, seat)| seat_of[team] = seat);
    let cost = |seat_of: &[usize]| {
        let lateness: usize = clubs.iter().map(|club| table.lateness(club, seat_of)).sum();
        (lateness, clubs.iter().map(|club| table.clashes(club, seat_of)).sum::<u32>())
    };
    let mut least = cost(&seat_of);
    for step in 0..SEATING_STEPS {
        let mut tried = seat_of.clone();
        for _ in 0..=step % 3 {
            tried.swap(draws.below(count as u32) as usize, draws.below(count as u32) as usize);
        }
        let cost = cost(&tried);
        if cost <= least {
            (seat_of, least) = (tried, cost);
        }
    }
    seat_of
}

/// Simulated annealing, which keeps the best table that it passes.
fn with_venues_mended(
    mut table: Table,
    clubs: &[Club],
    seat_of: &[usize],
    draws: &mut Draws,
) -> Table {
    let count = seat_of.len();
    let mut total = table.faults(0..count, clubs.iter(), seat_of);
    if total.thirds_running + total.clashes == 0 {
        return table;
    }
    let mut best = (total, table.clone());
    let cycles = (table.rounds() / table.length) as f64;
    let steps = VENUE_STEPS.min(200 * (count * count) as u32);
    for step in 0..steps {
        let teams = [0; 2].map(|_| draws.below(count as u32) as usize);
        let [a, b] = teams.map(|team| seat_of[team]);
        let theirs = || clubs.iter().filter(|club| teams.iter().any(|it| club.teams.contains(it)));
        let old = table.faults([a, b], theirs(), seat_of);
        table.reverse(a, b);
        let new = table.faults([a, b], theirs(), seat_of);
        let heat = cycles * (3.0 - 2.0 * f64::from(step) / f64::from(steps));
        let gain = f64::from(old.weight()) - f64::from(new.weight());
        if gain < 0.0 && draws.uniform() > libm::exp(gain / heat) {
            table.reverse(a, b);
            continue;
        }
        total = total.replacing(old, new);
        if total < best.0 {
            best = (total, table.clone());
        }
    }
    best.1
}

/// The matches of each round, as indexes of teams with the home team first. `club_of` has each
/// team's club, as an index into `elsewhere`: how many of its other teams are at home in each round.
pub(super) fn arrange(
    club_of: &[usize],
    cycles: usize,
    elsewhere: &[Vec<u32>],
) -> Vec<Vec<[usize; 2]>> {
    let mut by_club = BTreeMap::<usize, Vec<usize>>::new();
    club_of
        .iter()
        .enumerate()
        .for_each(|(team, &club)| by_club.entry(club).or_default().push(team));
    let clubs =
        by_club.into_iter().map(|(club, teams)| Club { teams, elsewhere: &elsewhere[club] });
    let can_clash = |club: &Club| club.teams.len() > 1 || club.elsewhere.iter().any(|&it| it > 0);
    let clubs = Vec::from_iter(clubs.filter(can_clash));
    let attempt = |attempt: usize| {
        let table = Table::new(club_of.len(), cycles, cycles > 1 && attempt.is_multiple_of(2));
        let mut draws = DrawKey::new(attempt as u64).draws();
        let seat_of = seat(&table, &clubs, &mut draws);
        let table = with_venues_mended(table, &clubs, &seat_of, &mut draws);
        let lateness: usize = clubs.iter().map(|club| table.lateness(club, &seat_of)).sum();
        ((lateness, table.faults(0..club_of.len(), clubs.iter(), &seat_of)), table, seat_of)
    };
    let mut best = attempt(0);
    for next in (1..ATTEMPTS).map(attempt) {
        best = if next.0 < best.0 { next } else { best };
        let (lateness, faults) = best.0;
        if lateness == 0 && faults.thirds_running + faults.clashes == 0 {
            break;
        }
    }
    let (_, table, seat_of) = best;
    let hosted = |round: usize, team: usize| {
        let (seat, _) = table.seats[seat_of[team]][round].filter(|it| it.1)?;
        Some([team, seat_of.iter().position(|&it| it == seat)?])
    };
    let matches = |round| (0..club_of.len()).filter_map(|team| hosted(round, team)).collect();
    (0..table.rounds()).map(matches).collect()
}
