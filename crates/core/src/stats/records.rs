//! The best of a season, among the people of a book. Only games that were played and may be rated
//! count, so one that two files give counts once.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{ENOUGH_GAMES, GameRecord, games::upsets};
use crate::{
    book::{Lists, PoolNo, RatingStatus},
    event::{Date, Draft, Event, Game, GameResult, Kind, Outcome, Rating, Scale, Season},
    sorting::CompactSort,
    standings::{Standings, Summary},
};

/// The records of one pool in one season. Each list has the best first. A person is an index into
/// [`People::all`](crate::book::People::all), and an event one into the book's events.
#[derive(Clone, Debug, PartialEq)]
pub struct SeasonRecords {
    /// The pool.
    pub pool: PoolNo,
    /// Those whose rating rose.
    pub improved: Vec<Improvement>,
    /// Everybody who played.
    pub games: Vec<(usize, GameRecord)>,
    /// Each person's best in one event.
    pub performances: Vec<Performance>,
    /// Every win against a higher rating.
    pub upsets: Vec<BigUpset>,
    /// Each person's longest run of wins.
    pub winning_runs: Vec<Run>,
    /// Each person's longest run without a loss.
    pub unbeaten_runs: Vec<Run>,
}

/// What a season's games added to a rating, from the time that it was established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Improvement {
    pub person: usize,
    pub gain: i32,
    pub games: usize,
    /// The rating after the last of them.
    pub rating: i32,
}

/// How somebody did in one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Performance {
    pub person: usize,
    pub event: usize,
    pub summary: Summary,
}

/// A win against a higher rating. The winner comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct BigUpset {
    pub people: [usize; 2],
    pub ratings: [Rating; 2],
    pub event: usize,
}

/// Games in a row, with the days of the first and the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Run {
    pub person: usize,
    pub games: u32,
    pub days: (Date, Date),
}

impl BigUpset {
    /// The difference in rating.
    pub fn gap(&self) -> u16 {
        self.ratings[1].0 - self.ratings[0].0
    }
}

impl SeasonRecords {
    /// A performance needs so many games against rated opponents.
    pub const FEWEST_GAMES: u32 = ENOUGH_GAMES;

    /// The seasons that have a game, each with the events that have one in it.
    pub fn seasons(lists: &Lists, first_month: u8) -> BTreeMap<Season, Vec<usize>> {
        let mut seasons: BTreeMap<Season, Vec<usize>> = BTreeMap::new();
        for (at, filed) in lists.book().events().iter().enumerate() {
            for (day, _) in counted_games(&filed.event) {
                let events = seasons.entry(Season::of(day, first_month)).or_default();
                events.extend((events.last() != Some(&at)).then_some(at));
            }
        }
        seasons
    }

    /// For each pool that has a game among these events of a season.
    pub fn of(lists: &Lists, season: Season, events: &[usize]) -> Vec<Self> {
        let of_pool = |(pool, stored): (PoolNo, &crate::book::Pool)| {
            let own = events.iter().filter(|&&at| lists.book().events()[at].pool == stored.name);
            let parts = own.filter_map(|&at| Some((at, in_season(lists, pool, at, season)?)));
            let parts = Vec::from_iter(parts);
            (!parts.is_empty()).then(|| Self::of_pool(lists, pool, season, &parts))
        };
        lists.pools().filter_map(of_pool).collect()
    }

    fn of_pool(lists: &Lists, pool: PoolNo, season: Season, parts: &[(usize, Event)]) -> Self {
        let outcomes = outcomes(lists, parts);
        let record = |(&person, games): (&usize, &Vec<(Date, Outcome)>)| {
            let mut record = GameRecord::default();
            games.iter().for_each(|game| record.add(game.1));
            (person, record)
        };
        let runs = |goes_on: fn(Outcome) -> bool| {
            let runs = outcomes.iter().filter_map(|(&person, games)| run(person, games, goes_on));
            best_first(runs, |run| run.games)
        };
        let improved = outcomes.keys().filter_map(|&at| improvement(lists, pool, at, season));
        // Grades cannot be ranked among four-digit ratings.
        let games_on = |scale| {
            let on_it = parts.iter().filter(|part| part.1.scale() == scale);
            on_it.map(|part| part.1.games().len()).sum::<usize>()
        };
        let is_graded = games_on(Scale::Grade) > games_on(Scale::Elo);
        let rated = || parts.iter().filter(|part| (part.1.scale() == Scale::Grade) == is_graded);
        let mut performances = Vec::from_iter(rated().flat_map(|part| performances(lists, part)));
        performances.compact_sort_by_key(|it| (it.person, Reverse(it.summary.performance)));
        performances.dedup_by_key(|it| it.person);
        Self {
            pool,
            improved: best_first(improved, |it| it.gain),
            games: best_first(outcomes.iter().map(record), |it| it.1.games()),
            performances: best_first(performances, |it| it.summary.performance),
            upsets: best_first(rated().flat_map(|part| big_upsets(lists, part)), BigUpset::gap),
            winning_runs: runs(|outcome| outcome == Outcome::Win),
            unbeaten_runs: runs(|outcome| outcome != Outcome::Loss),
        }
    }
}

fn best_first<T, K: Ord>(all: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut all = Vec::from_iter(all);
    all.compact_sort_by_key(|it| Reverse(key(it)));
    all
}

/// Each with its day, or failing that its event's first.
fn counted_games(event: &Event) -> impl Iterator<Item = (Date, &Game)> {
    let start = event.start();
    let counted = event.games().iter().filter(|game| game.result.is_played() && !game.unrated);
    counted.filter_map(move |game| Some((event.day_of(game).or(start)?, game)))
}

/// An event as a plain list of a season's games, in the order of its rounds. If its file gives no
/// ratings, it has those of the pool on the day of the first game.
fn in_season(lists: &Lists, pool: PoolNo, at: usize, season: Season) -> Option<Event> {
    let event = &lists.book().events()[at].event;
    let plain = |(day, game): (Date, &Game)| Game {
        date: Some(day),
        ..Game::new(game.first, game.second, game.result)
    };
    let games = counted_games(event).filter(|game| season.contains(game.0)).map(plain).collect();
    let mut draft = Draft { games, players: event.players().to_vec(), ..Draft::default() };
    (draft.rules.kind, draft.rules.scale) = (Some(Kind::Swiss), event.rules().scale);
    let first_day = draft.games.iter().filter_map(|game| game.date).min()?;
    let has_ratings = draft.players.iter().any(|player| player.rating.is_some());
    for (index, player) in draft.players.iter_mut().enumerate() {
        let listed = || lists.rating_on(pool, lists.people().playing(at, index)?, first_day);
        if !has_ratings {
            player.rating = listed().and_then(|figure| figure.try_into().ok()).map(Rating);
        }
        player.withdrawn_after = None;
    }
    draft.validate().ok()
}

/// Each person's games, by day.
fn outcomes(lists: &Lists, parts: &[(usize, Event)]) -> BTreeMap<usize, Vec<(Date, Outcome)>> {
    let mut all: BTreeMap<usize, Vec<(Date, Outcome)>> = BTreeMap::new();
    for (at, event) in parts {
        for game in event.games() {
            let (GameResult::Played(first, second), Some(day)) = (game.result, game.date) else {
                continue;
            };
            for (no, outcome) in [(game.first, first), (game.second, second)] {
                let person = event.index_of(no).and_then(|it| lists.people().playing(*at, it));
                person.into_iter().for_each(|it| all.entry(it).or_default().push((day, outcome)));
            }
        }
    }
    all.values_mut().for_each(|games| games.compact_sort_by_key(|game| game.0));
    all
}

/// The first of the longest. One game is no run.
fn run(person: usize, games: &[(Date, Outcome)], goes_on: fn(Outcome) -> bool) -> Option<Run> {
    let runs = games.split(|game| !goes_on(game.1)).filter(|run| run.len() > 1);
    let longest = runs.min_by_key(|run| Reverse(run.len()))?;
    Some(Run { person, games: longest.len() as u32, days: (longest.first()?.0, longest.last()?.0) })
}

/// The changes are summed, since a conversion between two lists is no improvement. Nor is the
/// settling of a provisional rating.
fn improvement(lists: &Lists, pool: PoolNo, person: usize, season: Season) -> Option<Improvement> {
    let mut total = Improvement { person, gain: 0, games: 0, rating: 0 };
    let mut status = None;
    for (day, line) in lists.history(pool, person) {
        let starting = || lists.listing(pool, person, Date::FIRST).map(|it| it.status);
        let before = status.replace(line.status).or_else(starting).unwrap_or(line.status);
        let counts = before == RatingStatus::Established && season.contains(day);
        if let Some((old, new)) = line.change.old.zip(line.change.new).filter(|_| counts) {
            let (gain, games) = (total.gain + new - old, total.games + line.change.games);
            total = Improvement { person, gain, games, rating: new };
        }
    }
    (total.gain > 0).then_some(total)
}

fn performances(lists: &Lists, (at, event): &(usize, Event)) -> Vec<Performance> {
    let standings = Standings::of(event);
    let of_player = |player: usize| {
        let (person, summary) = (lists.people().playing(*at, player)?, standings.summary(player));
        (summary.rated_games >= ENOUGH_GAMES && summary.performance.is_some())
            .then_some(Performance { person, event: *at, summary })
    };
    (0..event.players().len()).filter_map(of_player).collect()
}

fn big_upsets(lists: &Lists, (at, event): &(usize, Event)) -> Vec<BigUpset> {
    let side = |player| lists.people().playing(*at, player).zip(event.players()[player].rating);
    let found = upsets(event).into_iter().filter_map(|upset| {
        let (winner, loser) = (side(upset.winner)?, side(upset.loser)?);
        Some(BigUpset { people: [winner.0, loser.0], ratings: [winner.1, loser.1], event: *at })
    });
    found.collect()
}
