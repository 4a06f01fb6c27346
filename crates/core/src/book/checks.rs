//! What to look at before a list is published.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    GamesTwice, Lists, PoolNo, PossibleDuplicate, RatingList, periods::Calendar, step::Origin,
};
use crate::{
    event::{Date, Points},
    rating::dated_after,
    sorting::CompactSort,
    words::key_slug,
};

/// So many of the latest lists show which way the mean is going.
const LISTS_OF_DRIFT: usize = 12;

/// The checks on one list.
#[derive(Clone, Debug)]
pub struct ListChecks<'a> {
    /// The list.
    pub list: RatingList<'a>,
    /// The games of the same days a year before, if the book goes back so far.
    pub games_last_year: Option<usize>,
    /// Indices into [`Book::events`](super::Book::events): the events of those days that have no
    /// namesake this year.
    pub not_in_yet: Vec<usize>,
    /// This period's events that have games without a result or in doubt, and how many.
    pub unfinished: Vec<(usize, usize)>,
    /// Events with games from before the starting list, which are left out, and how many.
    pub too_early: Vec<(usize, usize)>,
    /// Pairs of events that seem to hold the same games, in any period up to this one.
    pub twice: Vec<GamesTwice>,
    /// People who may be one.
    pub doubts: Vec<PossibleDuplicate>,
    /// Groups that have played only one another, with nobody who came with a rating. One estimate
    /// ties a group to the list, but where newcomers start level each needs their own.
    pub unlinked: Vec<Vec<usize>>,
    /// Indices into the list's lines: newcomers who won or lost every game, so that their level is
    /// open.
    pub unbounded: Vec<usize>,
    /// The latest lists up to this one.
    pub drift: Vec<Drift>,
}

/// The level of one list.
#[derive(Clone, Debug, PartialEq)]
pub struct Drift {
    /// The list's day.
    pub day: Date,
    /// Its period's games.
    pub games: usize,
    /// How many have a rating.
    pub rated: usize,
    /// Their mean rating.
    pub mean: Option<f64>,
    /// The mean change of those who played and had a rating before. Newcomers cannot sway it.
    pub mean_change: Option<f64>,
}

impl ListChecks<'_> {
    /// Whether anything needs an answer. The rest is only to be looked over.
    pub fn has_questions(&self) -> bool {
        !(self.unfinished.is_empty()
            && self.twice.is_empty()
            && self.doubts.is_empty()
            && self.unlinked.is_empty()
            && self.unbounded.is_empty())
    }
}

impl Lists {
    /// Checks a list.
    pub fn review(&self, pool: PoolNo, day: Date) -> ListChecks<'_> {
        let (list, stored) = (self.list(pool, day), self.stored(pool));
        let calendar = Calendar::new(&self.book, &self.people, stored);
        let first_day = list.first_day.unwrap_or_else(|| stored.period_of(day).0);
        let (then, until) = (first_day.plus_months(-12), day.plus_months(-12));
        let until = if day == day.end_of_month(0) { until.end_of_month(0) } else { until };
        let last_year =
            || calendar.periods.range(then..=until).map(|(_, period_games)| period_games);
        let reaches_back = calendar.periods.keys().next().is_some_and(|&first| first <= until);

        let this_period =
            calendar.periods.get(&day).map_or(&[][..], |period_games| &period_games.events);
        // An annual event may slip into the month before.
        let since =
            calendar.periods.range(first_day.plus_months(-1)..).flat_map(|period| &period.1.events);
        let held: BTreeSet<String> = since.map(|&event| self.series(event)).collect();
        let earlier: BTreeSet<usize> =
            last_year().flat_map(|period_games| period_games.events.clone()).collect();

        let is_unbounded = |at: &usize| {
            let change = &list.lines[*at].change;
            let all = Points::ONE * change.games as i32;
            change.old.is_none()
                && change.games > 0
                && (change.score == all || change.score == Points::ZERO)
        };
        let days = self
            .days(pool)
            .into_iter()
            .filter(|&listed_on| listed_on <= day)
            .collect::<Vec<Date>>();
        ListChecks {
            games_last_year: reaches_back
                .then(|| last_year().map(|period| period.log.games.len()).sum()),
            not_in_yet: earlier
                .into_iter()
                .filter(|&event| !held.contains(&self.series(event)))
                .collect(),
            unfinished: self.unfinished(this_period.iter().copied(), None),
            too_early: calendar.too_early.iter().map(|(&event, &games)| (event, games)).collect(),
            twice: self.games_twice(pool, day),
            doubts: self.doubts(),
            unlinked: self.unlinked(pool, day, &calendar),
            unbounded: (0..list.lines.len()).filter(is_unbounded).collect(),
            drift: days[days.len().saturating_sub(LISTS_OF_DRIFT)..]
                .iter()
                .map(|&day| self.drift(pool, day))
                .collect(),
            list,
        }
    }

    /// Those of some events that have games without a result or in doubt, and how many. Games
    /// that are dated after `up_to` are passed over.
    pub(super) fn unfinished(
        &self,
        events: impl Iterator<Item = usize>,
        up_to: Option<Date>,
    ) -> Vec<(usize, usize)> {
        let unfinished = |event: usize| {
            let played = &self.book.events[event].event;
            let games = played
                .games()
                .iter()
                .filter(|game| up_to.is_none() || played.day_of(game) <= up_to);
            let open =
                games.filter(|game| !game.result.is_decided() || game.doubt.is_some()).count();
            (open > 0).then_some((event, open))
        };
        events.filter_map(unfinished).collect()
    }

    /// Indices into [`Book::events`](super::Book::events): those with a result dated after today,
    /// which is likely a slip.
    pub fn dated_ahead(&self, today: Date) -> Vec<usize> {
        let events = &self.book.events;
        (0..events.len()).filter(|&at| dated_after(&events[at].event, today).is_some()).collect()
    }

    /// An event's title without its year or number, which is the same from one year to the next.
    fn series(&self, event: usize) -> String {
        let title = key_slug(&self.book.events[event].title());
        let words =
            title.split('-').filter(|word| !word.starts_with(|it: char| it.is_ascii_digit()));
        words.collect::<Vec<&str>>().join(" ")
    }

    /// Where nobody at all came with a rating, the largest group sets the level.
    fn unlinked(&self, pool: PoolNo, day: Date, calendar: &Calendar) -> Vec<Vec<usize>> {
        let count = self.people.all().len();
        let mut leaders: Vec<usize> = (0..count).collect();
        let leader = |leaders: &mut [usize], mut person: usize| {
            while leaders[person] != person {
                leaders[person] = leaders[leaders[person]];
                person = leaders[person];
            }
            person
        };
        let mut has_played = vec![false; count];
        for game in
            calendar.periods.range(..=day).flat_map(|(_, period_games)| &period_games.log.games)
        {
            game.players.iter().for_each(|&person| has_played[person as usize] = true);
            let [a, b] = game.players.map(|person| leader(&mut leaders, person as usize));
            leaders[a.max(b)] = a.min(b);
        }
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for person in (0..count).filter(|&person| has_played[person]) {
            groups.entry(leader(&mut leaders, person)).or_default().push(person);
        }
        let is_listed = |&person: &usize| {
            self.people.listed(&self.book, person, pool.0).is_some_and(|line| line.rating.is_some())
        };
        let origins = |person: usize| {
            self.steps_to(pool, person, day).iter().filter_map(|step| step.origin.as_ref())
        };
        let came_rated = |person: &usize| {
            is_listed(person)
                || origins(*person).any(|origin| !matches!(origin, Origin::Converted(_)))
        };
        // Where newcomers start level, one estimate does not pass to the others.
        let is_estimated =
            |person: &usize| origins(*person).any(|origin| matches!(origin, Origin::Estimate));
        let starts_level = self.scheme_on(pool, day).starts_level();
        let is_tied = |group: &Vec<usize>| match starts_level {
            true => {
                group.iter().all(came_rated)
                    || group.iter().any(|person| came_rated(person) && !is_estimated(person))
            }
            false => group.iter().any(came_rated),
        };
        let all = groups.len();
        let mut loose: Vec<Vec<usize>> =
            groups.into_values().filter(|group| !is_tied(group)).collect();
        loose.compact_sort_by_key(|group| std::cmp::Reverse(group.len()));
        let is_rated = |&person: &usize| {
            self.listing(pool, person, day).is_some_and(|listing| listing.change.new.is_some())
        };
        if loose.len() == all && loose.first().is_some_and(|largest| largest.iter().any(is_rated)) {
            loose.remove(0);
        }
        loose
    }

    fn drift(&self, pool: PoolNo, day: Date) -> Drift {
        let list = self.list(pool, day);
        let mean = |figures: &[i32]| {
            (!figures.is_empty())
                .then(|| figures.iter().copied().map(f64::from).sum::<f64>() / figures.len() as f64)
        };
        let changes = || list.lines.iter().map(|line| &line.change);
        let ratings: Vec<i32> = changes().filter_map(|change| change.new).collect();
        let gains: Vec<i32> = changes()
            .filter(|change| change.games > 0)
            .filter_map(|change| change.gain())
            .collect();
        Drift {
            day,
            games: list.games,
            rated: ratings.len(),
            mean: mean(&ratings),
            mean_change: mean(&gains),
        }
    }
}
