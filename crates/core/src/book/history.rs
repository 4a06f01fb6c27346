//! Rates a pool, period after period, and keeps what each period did to each person.

use std::sync::Arc;

use super::{
    Book, OfficialList, People, Pool, RatingStatus, SharedVec,
    ages::born_for,
    periods::{Calendar, PeriodGames},
    rules::ParsedRules,
    step::{HistoryEntry, LabelTable, Origin},
};
use crate::{
    event::{Date, Rating, Scale},
    rating::{
        Conversion, EventInfo, Period, PeriodResult, RatingState, RatingWorking, Scheme, Subjects,
        earliest_entry,
    },
};

/// What was done in one period.
#[derive(Clone, Debug)]
pub(super) struct PeriodSummary {
    pub first_day: Date,
    pub last_day: Date,
    pub games: usize,
    pub rules: Vec<String>,
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PoolHistory {
    pub sessions: Vec<PeriodSummary>,
    /// For each person, in order.
    pub steps: Vec<SharedVec<HistoryEntry>>,
    pub labels: LabelTable,
    /// All that was asked of other pools, in order. While the answers hold, so does this history.
    pub standard_lookups: Vec<StandardLookup>,
    /// The oldest first.
    checkpoints: Vec<Arc<Checkpoint>>,
    /// Each with its period's last day and its subject.
    pub workings: Vec<(Date, usize, RatingWorking)>,
}

/// A person's standard rating on a day, as it was asked for in one period.
#[derive(Clone, Copy, Debug)]
pub(super) struct StandardLookup {
    pub period_ends: Date,
    pub person: usize,
    pub day: Date,
    pub rating: Option<i32>,
}

/// How everybody stood after a period with games, so that rating can go on from there.
#[derive(Debug)]
struct Checkpoint {
    last_day: Date,
    /// The periods with games so far.
    periods: usize,
    /// The index of the rules in force.
    rules: usize,
    /// Each with the number of that person's steps.
    careers: Vec<(Arc<PersonProgress>, u32)>,
}

/// Checkpoints thin out with age, so that there is one for each doubling of the distance from the
/// last period. Few are held, and an edit rates only a few times as many periods as follow it.
fn has_checkpoint(period: usize, of_periods: usize) -> bool {
    (of_periods - period) >> period.trailing_zeros() < 2
}

/// A pool, and all that it takes to rate it.
#[derive(Clone, Copy)]
pub(super) struct PoolContext<'a> {
    pub book: &'a Book,
    pub people: &'a People,
    /// An index into the book, whose starting list and estimates are used.
    pub place: usize,
    pub pool: &'a Pool,
    pub parsed_rules: &'a [ParsedRules],
    /// The scale that estimates and the starting list are taken in on a day.
    pub given_scale: &'a dyn Fn(Option<Date>) -> Scale,
    /// A figure of the starting list on the scale that it is taken in.
    pub listed_rating: &'a dyn Fn(Rating) -> Rating,
    /// A person's FIDE standard rating on a day.
    pub standard_rating: &'a dyn Fn(usize, Date) -> Option<i32>,
}

/// A person on the way through the periods.
#[derive(Clone, Debug, Default)]
struct PersonProgress {
    record: RatingState,
    /// The games behind the rating; `None` for somebody who came with an established one.
    behind: Option<u32>,
    estimated: bool,
    ever_rated: bool,
    /// They began from a figure that they were given.
    came_rated: bool,
    /// The day of their latest game that counted, or else the eve of the starting list.
    last_game: Option<Date>,
}

struct HistoryBuilder<'a> {
    course: PoolContext<'a>,
    /// Shared with the checkpoints until they change.
    careers: Vec<Arc<PersonProgress>>,
    history: PoolHistory,
    /// The index of the rules in force.
    rules: usize,
    places: Vec<Option<u32>>,
}

impl PoolContext<'_> {
    /// Rates the periods. With `kept`, those of an earlier history that end before a day are known to
    /// stand. `subjects` says whose working to keep in the period that ends on a day.
    pub fn walk_on(
        self,
        kept: Option<(&PoolHistory, Date)>,
        subjects: impl Fn(Date) -> Subjects,
    ) -> PoolHistory {
        self.walk(kept, subjects, |_, _, _| {})
    }

    /// The same, and `watch` sees each period before it is rated.
    pub fn walk(
        self,
        kept: Option<(&PoolHistory, Date)>,
        subjects: impl Fn(Date) -> Subjects,
        mut watch: impl FnMut(&Scheme, &Period, &[RatingState]),
    ) -> PoolHistory {
        let resumed = kept.and_then(|(history, before)| {
            Some((history, history.checkpoints.iter().rfind(|point| point.last_day < before)?))
        });
        let rated_to = resumed.map(|(_, point)| point.last_day);
        let mut calendar = Calendar::after(self.book, self.people, self.pool, rated_to);
        let mut periods = resumed.map_or(0, |(_, point)| point.periods);
        let of_periods = periods + calendar.periods.len();
        calendar
            .fill_gaps(self.pool, rated_to, |at| self.parsed_rules[at].scheme.changes_the_idle());
        let mut walk = match resumed {
            Some((history, point)) => HistoryBuilder::resume(self, history, point),
            None => HistoryBuilder::new(self, calendar.periods.values().next()),
        };
        walk.history.checkpoints.retain(|point| has_checkpoint(point.periods, of_periods));
        let is_to_come = |list: &&OfficialList| Some(list.month.first_day()) > rated_to;
        let mut official = self.pool.followed().filter(is_to_come).peekable();
        for (day, period_games) in calendar.periods {
            let has_games = !period_games.log.games.is_empty();
            while let Some(list) = official.next_if(|list| list.month.first_day() <= day) {
                walk.follow(list);
            }
            walk.change_rules(self.pool.rules_on(day));
            walk.lapse(period_games.first_day);
            walk.rate(period_games, subjects(day), &mut watch);
            periods += usize::from(has_games);
            if has_games && has_checkpoint(periods, of_periods) {
                walk.keep_checkpoint(day, periods);
            }
        }
        official.for_each(|list| walk.follow(list));
        walk.change_rules(self.pool.rules.len() - 1);
        walk.lapse(Date::LAST);
        walk.history.steps.iter_mut().for_each(SharedVec::shrink_if_unshared);
        walk.history
    }

    /// The index of the rules in whose terms the starting list is.
    pub fn first_rules(&self) -> usize {
        self.pool.starts.map_or(0, |day| self.pool.rules_on(day))
    }
}

/// A rating on one scale, as the other would have it on a day.
fn on_scale(rating: Rating, scales: [Scale; 2], day: Option<Date>) -> f64 {
    let converted = Conversion::between(scales[0], scales[1]).zip(day);
    converted.map_or(rating.0.into(), |(way, day)| way.apply(rating.0.into(), day).rating.into())
}

impl<'a> HistoryBuilder<'a> {
    fn new(course: PoolContext<'a>, first: Option<&PeriodGames>) -> Self {
        let first_day = first.map(|period_games| period_games.last_day);
        let listed_on = course.pool.starts.or(first.map(|period_games| period_games.first_day));
        let rules = course.first_rules();
        let scales = [(course.given_scale)(None), course.parsed_rules[rules].scheme.scale()];
        let newcomer = PersonProgress::newcomer();
        let career = |(at, person): (usize, &super::Person)| {
            let Some(listed) = course.people.listed(course.book, at, course.place) else {
                return newcomer.clone();
            };
            let rating = listed.rating.map(course.listed_rating);
            let mut record = RatingState {
                born: person.born,
                rating: rating.map(|rating| on_scale(rating, scales, first_day)),
                ..RatingState::listed(listed)
            };
            let behind = record.games_so_far();
            listed_on
                .inspect(|&day| course.parsed_rules[rules].scheme.carry_forward(&mut record, day));
            Arc::new(PersonProgress {
                behind,
                last_game: listed_on.map(Date::day_before),
                ever_rated: rating.is_some(),
                came_rated: rating.is_some(),
                record,
                estimated: false,
            })
        };
        let careers: Vec<_> = course.people.all().iter().enumerate().map(career).collect();
        let steps = vec![SharedVec::default(); careers.len()];
        let history = PoolHistory { steps, ..PoolHistory::default() };
        Self { course, places: vec![None; careers.len()], careers, history, rules }
    }

    /// People whom the earlier history lacks are newcomers.
    fn resume(course: PoolContext<'a>, earlier: &PoolHistory, point: &Checkpoint) -> Self {
        let count = course.people.all().len();
        let known = point.careers.iter().zip(&earlier.steps);
        let (mut careers, mut steps): (Vec<_>, Vec<_>) = known
            .map(|((career, taken), steps)| (career.clone(), steps.prefix(*taken as usize)))
            .unzip();
        careers.resize(count, PersonProgress::newcomer());
        steps.resize(count, SharedVec::default());
        let stands = |day: Date| day <= point.last_day;
        let sessions = earlier.sessions.iter().take_while(|session| stands(session.last_day));
        let lookups = earlier.standard_lookups.iter().take_while(|asked| stands(asked.period_ends));
        let checkpoints = earlier.checkpoints.iter().take_while(|other| stands(other.last_day));
        let history = PoolHistory {
            sessions: sessions.cloned().collect(),
            steps,
            labels: earlier.labels.clone(),
            standard_lookups: lookups.copied().collect(),
            checkpoints: checkpoints.cloned().collect(),
            workings: Vec::new(),
        };
        Self { course, places: vec![None; count], careers, history, rules: point.rules }
    }

    fn keep_checkpoint(&mut self, last_day: Date, periods: usize) {
        let taken = self.history.steps.iter().map(|steps| steps.len() as u32);
        let careers = self.careers.iter().cloned().zip(taken).collect();
        let point = Checkpoint { last_day, periods, rules: self.rules, careers };
        self.history.checkpoints.push(Arc::new(point));
    }

    fn change_rules(&mut self, to: usize) {
        for at in self.rules + 1..=to {
            let PoolContext { parsed_rules, pool, .. } = self.course;
            pool.rules[at].from.inspect(|&day| self.lapse(day));
            if parsed_rules[at].scheme.name() != parsed_rules[at - 1].scheme.name() {
                // What one scheme remembers means nothing to another.
                for PersonProgress { record, behind, .. } in
                    self.careers.iter_mut().map(Arc::make_mut)
                {
                    let RatingState { rating, born, .. } = *record;
                    *record = RatingState {
                        rating,
                        born,
                        games: rating.and(*behind),
                        ..RatingState::default()
                    };
                }
            }
            if let Some((conversion, day)) = parsed_rules[at].conversion.zip(pool.rules[at].from) {
                self.convert(conversion, day, pool.rules[at].min_games);
            }
            self.rules = at;
        }
    }

    /// Takes away the ratings that lapse before a day, under the rules in force.
    fn lapse(&mut self, before: Date) {
        let PoolContext { parsed_rules, pool, .. } = self.course;
        let scheme = &parsed_rules[self.rules].scheme;
        let Some(months) = scheme.lapses_after() else { return };
        for (career, steps) in self.careers.iter_mut().zip(&mut self.history.steps) {
            let Some((old, last_game)) = career.record.published().zip(career.last_game) else {
                continue;
            };
            let day = last_game.end_of_month(months);
            if day >= before {
                continue;
            }
            let career = Arc::make_mut(career);
            let earliest = steps.last().map(|step| step.day).max(pool.rules[self.rules].from);
            career
                .record
                .lapse(career.behind.is_none_or(|games| games >= scheme.settled_after().into()));
            (career.behind, career.estimated) = (Some(0), false);
            steps.push(HistoryEntry {
                day: earliest.map_or(day, |earliest| earliest.max(day)),
                old: Some(old),
                new: None,
                played: 0,
                tally: (self.history.labels).pack(
                    PeriodResult::default().remark("lapsed after three years without a game"),
                ),
                status: RatingStatus::Established,
                origin: None,
            });
        }
    }

    fn convert(&mut self, conversion: Conversion, day: Date, min_games: u16) {
        for (career, steps) in self.careers.iter_mut().zip(&mut self.history.steps) {
            let Some(old) = career.record.published() else { continue };
            let (career, converted) = (Arc::make_mut(career), conversion.apply(old, day));
            career.record.rating = Some(converted.rating.into());
            steps.push(HistoryEntry {
                day,
                old: Some(converted.rating),
                new: Some(converted.rating),
                played: 0,
                tally: self.history.labels.pack(PeriodResult::default()),
                status: career.status(min_games),
                origin: Some(Origin::Converted(old)),
            });
        }
    }

    /// Everybody who has a figure on an official list goes on from it.
    fn follow(&mut self, list: &OfficialList) {
        let (PoolContext { book, people, pool, parsed_rules, .. }, day) =
            (self.course, list.month.first_day());
        self.change_rules(pool.rules_on(day));
        self.lapse(day);
        let scheme = &parsed_rules[self.rules].scheme;
        let scales = [list.scale(), scheme.scale()];
        for (person, line) in list.by_person(book, people) {
            let Some(rating) = line.rating else { continue };
            let career = Arc::make_mut(&mut self.careers[person]);
            let old = career.record.published();
            career.record.born = people.all()[person].born;
            line.replace(&mut career.record, on_scale(rating, scales, Some(day)), list, scheme);
            career.behind = career.record.games;
            (career.estimated, career.ever_rated) = (false, true);
            career.last_game = career.last_game.max(Some(day.day_before()));
            let new = career.record.published();
            if new != old {
                self.history.steps[person].push(HistoryEntry {
                    day,
                    old: new,
                    new,
                    played: 0,
                    tally: self.history.labels.pack(PeriodResult::default()),
                    status: career.status(pool.rules[self.rules].min_games),
                    origin: Some(Origin::Official(old)),
                });
            }
        }
    }

    fn rate(
        &mut self,
        period_games: PeriodGames,
        subjects: Subjects,
        watch: &mut impl FnMut(&Scheme, &Period, &[RatingState]),
    ) {
        let PeriodGames { first_day, last_day, events, mut occasions, mut log } = period_games;
        let scheme = &self.course.parsed_rules[self.rules].scheme;
        let mut players = log.renumber(&mut self.places);
        if scheme.changes_the_idle() {
            let mut idle: Vec<bool> =
                self.careers.iter().map(|career| career.record.rating.is_some()).collect();
            players.iter().for_each(|&person| idle[person] = false);
            players.extend((0..idle.len()).filter(|&person| idle[person]));
        }
        let mut start = |person: usize| {
            let origin = self.start(person, &events, last_day);
            origin.or_else(|| self.start_from_standard(person, &events, &occasions, last_day))
        };
        let origins: Vec<Option<Origin>> = players.iter().map(|&person| start(person)).collect();
        for (occasion, &event) in occasions.iter_mut().zip(&events) {
            if occasion.first_day < first_day {
                occasion.own_list = self.earlier_list(&players, event, occasion.first_day);
            }
        }

        let begins =
            occasions.iter().map(|event| event.first_day).filter(|_| first_day == last_day).min();
        let period = Period::new(players.len(), log, occasions, last_day);
        let record = |&at: &usize| RatingState {
            born: self.course.people.all()[at].born.map(|born| born_for(scheme, born)),
            ..std::mem::take(&mut Arc::make_mut(&mut self.careers[at]).record)
        };
        let mut records: Vec<RatingState> = players.iter().map(record).collect();
        let olds: Vec<Option<i32>> = records.iter().map(RatingState::published).collect();
        watch(scheme, &period, &records);
        let rated = scheme.run(&period, &mut records, subjects.among(&players));

        let min_games = self.course.pool.rules[self.rules].min_games;
        for (at, (record, origin)) in records.into_iter().zip(origins).enumerate() {
            let (career, tally) =
                (Arc::make_mut(&mut self.careers[players[at]]), rated.tallies[at]);
            career.behind =
                career.behind.map(|games| games.saturating_add(tally.counted.games as u32));
            career.ever_rated |= record.rating.is_some();
            career.record = record;
            let last_game = period.sides(at).last().map(|&side| period.game(side).day);
            career.last_game = last_game.or(career.last_game);
            self.history.steps[players[at]].push(HistoryEntry {
                day: last_day,
                old: olds[at],
                new: career.record.published(),
                played: period.played(at) as u32,
                tally: self.history.labels.pack(tally),
                status: career.status(min_games),
                origin,
            });
        }
        self.history.workings.extend(
            (rated.workings.into_iter()).map(|(at, working)| {
                (last_day, players[at], working.renumbered(&events, &players))
            }),
        );
        self.history.sessions.push(PeriodSummary {
            first_day: begins.unwrap_or(first_day),
            last_day,
            games: period.games.len(),
            rules: rated.rules,
            caveats: rated.caveats,
        });
    }

    /// Gives somebody who has never had a rating their estimate, or else the one in the file.
    /// Among loose events, the first rating in a file also replaces one worked out for a newcomer.
    fn start(&mut self, person: usize, events: &[usize], day: Date) -> Option<Origin> {
        let PoolContext { book, people, place, pool, parsed_rules, given_scale, .. } = self.course;
        let career = &mut self.careers[person];
        if career.ever_rated && (career.came_rated || !book.is_loose) {
            return None;
        }
        let given = given_scale(Some(day));
        let from_file = || {
            let rated = people.all()[person].appearances.iter().filter_map(|appearance| {
                events.binary_search(&appearance.event).ok()?;
                let event = &book.events[appearance.event].event;
                event.players()[appearance.player].rating.and(Some((event, appearance)))
            });
            let (event, appearance) = earliest_entry(rated, |(event, it)| (event, it.player))?;
            let player = &event.players()[appearance.player];
            let origin = Origin::File(appearance.event as u32);
            Some((player.rating?, event.scale(), player.estimated, origin))
        };
        let (rating, scale, estimated, origin) = (people.estimate(person, &book.pools[place].name))
            .map(|rating| {
                (
                    rating,
                    if Scale::infer([rating]) == Scale::Elo { Scale::Elo } else { given },
                    true,
                    Origin::Estimate,
                )
            })
            .or_else(|| pool.rules[self.rules].file_ratings.then(from_file)?)?;
        let rating = on_scale(rating, [scale, parsed_rules[self.rules].scheme.scale()], Some(day));
        let games = estimated.then_some(0);
        let record = RatingState { rating: Some(rating), games, kept: Vec::new(), ..career.record };
        let last_game = Some(day);
        *career = Arc::new(PersonProgress {
            record,
            behind: games,
            estimated,
            ever_rated: true,
            came_rated: true,
            last_game,
        });
        Some(origin)
    }

    /// Gives somebody unrated the standard rating that they had when their first event began.
    fn start_from_standard(
        &mut self,
        person: usize,
        events: &[usize],
        occasions: &[EventInfo],
        period_ends: Date,
    ) -> Option<Origin> {
        let (course, career) = (self.course, &mut self.careers[person]);
        if career.record.rating.is_some()
            || !course.parsed_rules[self.rules].scheme.starts_from_standard()
        {
            return None;
        }
        let mut appearances = course.people.all()[person].appearances.iter();
        let first =
            appearances.find_map(|appearance| events.binary_search(&appearance.event).ok())?;
        let day = occasions[first].first_day;
        let rating = (course.standard_rating)(person, day);
        self.history.standard_lookups.push(StandardLookup { period_ends, person, day, rating });
        let (rating, career) = (rating?, Arc::make_mut(career));
        career.record.start_from(rating);
        (career.behind, career.estimated, career.ever_rated) = (None, false, true);
        Some(Origin::Standard)
    }

    /// Those of an event's players whose rating has changed since it began, with the one that they
    /// had then. They are numbered by their indices in `players`.
    fn earlier_list(
        &mut self,
        players: &[usize],
        event: usize,
        began: Date,
    ) -> std::collections::BTreeMap<u32, Option<i32>> {
        (0..).zip(players).for_each(|(at, &person)| self.places[person] = Some(at));
        let then = |&person: &u32| {
            let steps = &self.history.steps[person as usize];
            let since = &steps[steps.partition_point(|step| step.day < began)..];
            let converted =
                since.iter().any(|step| matches!(step.origin, Some(Origin::Converted(_))));
            let first = since.first().filter(|_| !converted)?;
            let then = match first.origin {
                Some(Origin::Official(own)) if first.day > began => own,
                _ => first.old,
            };
            Some((self.places[person as usize]?, then))
        };
        let list = self.course.people.in_event(event).iter().filter_map(then).collect();
        players.iter().for_each(|&person| self.places[person] = None);
        list
    }
}

impl PersonProgress {
    /// Of somebody who is not on the starting list.
    fn newcomer() -> Arc<Self> {
        Arc::new(Self { behind: Some(0), ..Self::default() })
    }

    fn status(&self, min_games: u16) -> RatingStatus {
        RatingStatus::of(self.behind, min_games, self.estimated)
    }
}
