//! A book with everything worked out: who is who, and every list.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    Book, BookError, Frozen, FrozenLine, People, Person, Pool, PossibleDuplicate,
    history::{PeriodSummary, PoolContext, PoolHistory},
    rules::ParsedRules,
    step::HistoryEntry,
};
use crate::{
    SpecError,
    event::{Date, Event, Player, Rating, Scale, StartNo},
    rating::{Conversion, PeriodResult, RatingChange, Scheme},
    sorting::CompactSort,
    standings::Category,
};

/// A book, with its people and its lists. Those of its later states share all that has not changed.
#[derive(Clone, Debug)]
pub struct Lists {
    pub(super) book: Book,
    pub(super) people: Arc<People>,
    /// Found when first asked for, and shared along with the people.
    pub(super) doubts: Arc<OnceLock<Vec<PossibleDuplicate>>>,
    /// For each pool, its rules as parsed.
    pub(super) parsed_rules: Vec<Vec<ParsedRules>>,
    /// One for each pool.
    pub(super) histories: Vec<Arc<PoolHistory>>,
    /// For each pool whose starting list is on another scale than its first rules, the conversion
    /// and the day of its formula.
    pub(super) conversions: Vec<Option<(Conversion, Date)>>,
}

/// One of the pools of the [`Lists`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolNo(pub(super) usize);

/// A pool's ratings at the end of a day.
#[derive(Clone, Debug)]
pub struct RatingList<'a> {
    /// Which pool.
    pub pool: PoolNo,
    /// The last day that it covers.
    pub day: Date,
    /// The first day of its period, if one with games ends on that day.
    pub first_day: Option<Date>,
    /// The games of that period that could be rated.
    pub games: usize,
    /// The scheme in force.
    pub scheme: &'a Scheme,
    /// The rules that made it, in words.
    pub rules: Vec<String>,
    /// Where its figures may not be the official ones.
    pub notes: Vec<String>,
    /// The highest first, and those without a rating last. They take in every correction.
    pub lines: Vec<ListLine>,
    /// The list as it was published, if it was.
    pub frozen: Option<&'a Frozen>,
}

/// One person on a list.
#[derive(Clone, Debug, PartialEq)]
pub struct ListLine {
    /// An index into [`People::all`].
    pub person: usize,
    /// What the period did.
    pub change: RatingChange,
    /// How sure the rating is.
    pub status: RatingStatus,
}

/// How much is behind a rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RatingStatus {
    /// As many games as the rules ask.
    #[default]
    Established,
    /// Too few games.
    Provisional,
    /// Too few games, which began from an estimate.
    Estimated,
}

impl RatingStatus {
    pub(super) fn of(games_behind: Option<u32>, min_games: u16, estimated: bool) -> Self {
        match games_behind {
            Some(games) if estimated && games < min_games.max(1).into() => Self::Estimated,
            Some(games) if games < min_games.into() => Self::Provisional,
            _ => Self::Established,
        }
    }

    pub(super) fn is_established(&self) -> bool {
        *self == Self::Established
    }
}

impl Lists {
    /// Works everything out.
    ///
    /// # Errors
    /// If the book contradicts itself, as one that was edited by hand may.
    pub fn new(book: Book) -> Result<Self, BookError> {
        Self::worked_out(book, None)
    }

    /// What they are worked out from.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Who is who.
    pub fn people(&self) -> &People {
        &self.people
    }

    /// Every pair of people who may be one, and about whom nothing has been decided.
    pub fn doubts(&self) -> Vec<PossibleDuplicate> {
        self.doubts.get_or_init(|| self.find_doubts()).clone()
    }

    /// Every pool.
    pub fn pools(&self) -> impl Iterator<Item = (PoolNo, &Pool)> {
        (0..).map(PoolNo).zip(&self.book.pools)
    }

    /// The pool of this name, or with none the first.
    pub fn pool(&self, name: Option<&str>) -> Result<PoolNo, BookError> {
        let Some(name) = name else { return Ok(PoolNo(0)) };
        let found = self.pools().find(|(_, pool)| pool.name.eq_ignore_ascii_case(name.trim()));
        found.map(|(pool, _)| pool).ok_or_else(|| {
            let names: Vec<&str> = self.book.pools.iter().map(|pool| &*pool.name).collect();
            SpecError::unknown("list in this file", name, &names).into()
        })
    }

    /// What the book stores of a pool.
    pub fn stored(&self, pool: PoolNo) -> &Pool {
        &self.book.pools[pool.0]
    }

    /// The last day of each of a pool's lists, the oldest first: one for each period with games,
    /// and any that were frozen.
    pub fn days(&self, pool: PoolNo) -> Vec<Date> {
        let rated = self.histories[pool.0].sessions.iter().filter(|session| session.games > 0);
        let frozen = self.stored(pool).frozen.iter().map(|frozen| frozen.day);
        Vec::from_iter(
            rated.map(|period| period.last_day).chain(frozen).collect::<BTreeSet<Date>>(),
        )
    }

    /// The day of a pool's latest list, of those whose periods have begun. Before any games, it is
    /// the eve of the starting list's first day, or else `today`.
    pub fn latest_day(&self, pool: PoolNo, today: Date) -> Date {
        let eve = self.stored(pool).starts.map(Date::day_before);
        let has_begun =
            |&day: &Date| self.session(pool, day).is_none_or(|session| session.first_day <= today);
        self.days(pool).into_iter().rfind(has_begun).or(eve).unwrap_or(today)
    }

    /// The ratings that the periods up to a day give.
    pub fn list(&self, pool: PoolNo, day: Date) -> RatingList<'_> {
        let listed = |&person: &usize| !self.has_lapsed(pool, person, day);
        let lines = (0..self.people.all().len()).filter(listed);
        let mut lines: Vec<ListLine> = lines.filter_map(|at| self.listing(pool, at, day)).collect();
        lines.compact_sort_by(|a, b| {
            (Reverse(a.change.new), &a.change.name).cmp(&(Reverse(b.change.new), &b.change.name))
        });
        RatingList { lines, ..self.heading(pool, day) }
    }

    /// A list without its lines.
    pub fn heading(&self, pool: PoolNo, day: Date) -> RatingList<'_> {
        let (stored, scheme) = (self.stored(pool), self.scheme_on(pool, day));
        let session = self.session(pool, day);
        let mut rules = session.map(|session| session.rules.clone()).unwrap_or_default();
        if rules.is_empty() {
            rules = scheme.rules_on(day);
        }
        rules.push(stored.rules[self.rules_on(pool, day)].in_words(scheme.noun()));
        let conversion = self.conversions[pool.0].map(|(conversion, day)| {
            format!("The starting list is on a different rating scale. {}", conversion.note(day))
        });
        let caveats = session.into_iter().flat_map(|session| session.caveats.clone());
        RatingList {
            pool,
            day,
            first_day: session.map(|session| session.first_day),
            games: session.map_or(0, |session| session.games),
            scheme,
            rules,
            notes: caveats.chain(conversion).chain(scheme.disclaimer()).collect(),
            lines: Vec::new(),
            frozen: stored.frozen.iter().find(|frozen| frozen.day == day),
        }
    }

    /// The rules with this index in [`Pool::rules`], in words. Editions are those of their first
    /// day, or else of `today`.
    pub fn rules_in_words(&self, pool: PoolNo, at: usize, today: Date) -> Vec<String> {
        let both = self.stored(pool).rules.get(at).zip(self.parsed_rules[pool.0].get(at));
        let Some((rules, ParsedRules { scheme, conversion })) = both else { return Vec::new() };
        let first_list = self.histories[pool.0].sessions.first().map(|session| session.last_day);
        let mut words = scheme.rules_on(rules.from.or(first_list).unwrap_or(today));
        words.push(rules.in_words(scheme.noun()));
        words.extend(
            conversion.map(|conversion| format!("Everybody is converted: {}", conversion.title())),
        );
        words
    }

    /// One person's line, if they are in the pool by that day.
    pub fn listing(&self, pool: PoolNo, person: usize, day: Date) -> Option<ListLine> {
        let (details, scheme) = (self.people.all().get(person)?, self.scheme_on(pool, day));
        let line = |tally, old, new, played, status| {
            let change = RatingChange::tallied(&details.name, tally, scheme);
            ListLine {
                person,
                change: RatingChange {
                    label: Some(details.label()).filter(|it| *it != details.name).map(Into::into),
                    id: details.id.clone(),
                    old,
                    new,
                    played,
                    ..change
                },
                status,
            }
        };
        let tally = |step: &HistoryEntry| self.histories[pool.0].labels.unpack(step.tally);
        Some(match self.steps_to(pool, person, day) {
            [.., step] if step.day == day => {
                line(tally(step), step.old, step.new, step.played as usize, step.status)
            }
            [.., step] => {
                let PeriodResult { title, remark, .. } = tally(step);
                let tally = PeriodResult {
                    title,
                    remark: remark.filter(|_| step.new.is_none()),
                    ..PeriodResult::default()
                };
                line(tally, step.new, step.new, 0, step.status)
            }
            [] => {
                let listed = self.people.listed(&self.book, person, pool.0)?;
                let rating = self.starting_rating(pool, person).map(|rating| rating.0.into());
                let min_games = self.stored(pool).rules[self.rules_on(pool, day)].min_games;
                let status = RatingStatus::of(rating.and(listed.games), min_games, false);
                line(PeriodResult::default(), rating, rating, 0, status)
            }
        })
    }

    /// A person's rating on a pool's starting list.
    pub fn starting_rating(&self, pool: PoolNo, person: usize) -> Option<Rating> {
        self.people.all().get(person)?;
        Some(self.listed_rating(pool, self.people.listed(&self.book, person, pool.0)?.rating?))
    }

    /// A person's line on each list whose period they played in, the oldest first.
    pub fn history(&self, pool: PoolNo, person: usize) -> Vec<(Date, ListLine)> {
        let steps = self.histories[pool.0].steps.get(person).into_iter().flatten();

        let line = |step: &HistoryEntry| Some((step.day, self.listing(pool, person, step.day)?));
        steps.filter(|step| step.played > 0).filter_map(line).collect()
    }

    /// The person on each line of a published list, if they are still in the book.
    pub fn people_on(&self, frozen: &Frozen) -> Vec<Option<usize>> {
        frozen.lines.iter().map(|line| self.people.mentioned(&self.book, &line.mention())).collect()
    }

    /// A person's line on a published list.
    pub fn published<'a>(&self, frozen: &'a Frozen, person: usize) -> Option<&'a FrozenLine> {
        let Person { name, spellings, .. } = self.people.all().get(person)?;
        let could_be = |line: &&FrozenLine| {
            let mentioned = line.who.as_ref().map_or(&line.name, |who| &who.name);
            mentioned == name || spellings.contains(mentioned)
        };
        let is_theirs =
            |line: &&FrozenLine| self.people.mentioned(&self.book, &line.mention()) == Some(person);
        frozen.lines.iter().filter(could_be).find(is_theirs)
    }

    /// An event, with the names, birth dates and sexes that the book has, and the codes that its file
    /// did not give.
    pub fn event_in_full(&self, event: usize) -> Option<Event> {
        let mut draft = self.book.events.get(event)?.event.to_draft();
        for (player, &person) in draft.players.iter_mut().zip(self.people.in_event(event)) {
            let Person { name, id, mut ids, born, sex, .. } =
                self.people.all()[person as usize].clone();
            (player.name, player.id) = (name, player.id.take().or(id));
            ids.append(&mut player.ids);
            (player.ids, player.born, player.sex) = (ids, born, sex);
        }
        draft.validate().ok()
    }

    /// Whether a line's person is known to be in a category. Ages are those reached in the list's year.
    pub fn is_in(&self, category: &Category, line: &ListLine, day: Date) -> bool {
        let person = &self.people.all()[line.person];
        let mut player = Player::new(StartNo(1), "");
        (player.born, player.sex, player.junior) = (person.born, person.sex, person.junior);
        (player.club, player.federation) = (person.club.clone(), person.federation.clone());
        player.rating = line.change.new.and_then(|new| new.try_into().ok()).map(Rating);
        category.admits(&player, Some(day.year())) == Some(true)
    }

    pub(super) fn starting_conversion(&self, pool: PoolNo) -> Option<(Conversion, Date)> {
        let stored = self.stored(pool);
        let highest = stored.starting_list.iter().filter_map(|player| player.rating).max()?;
        let scheme = self.scheme_on(pool, Date::FIRST);
        let first_event = self.book.events.iter().find(|filed| filed.pool == stored.name);
        let day = stored.starts.or(first_event.map(|filed| filed.days().0));
        Conversion::between(Scale::infer([highest]), scheme.scale())
            .zip(day.or(Date::new(9999, 1, 1)))
    }

    fn listed_rating(&self, pool: PoolNo, rating: Rating) -> Rating {
        self.conversions[pool.0].map_or(rating, |(conversion, day)| conversion.rating(rating, day))
    }

    /// The rating that a person plays with on a day: that of the list before.
    pub(crate) fn rating_on(&self, pool: PoolNo, person: usize, day: Date) -> Option<i32> {
        let steps = self.histories[pool.0].steps.get(person)?;
        let this_period = steps.iter().find(|step| step.day >= day).filter(|step| {
            self.session(pool, step.day).is_some_and(|session| session.first_day <= day)
        });
        this_period.map_or_else(
            || self.listing(pool, person, day.day_before())?.change.new,
            |step| step.old,
        )
    }

    /// The figure that the list of a day prints for a person.
    pub(super) fn listed_figure(&self, pool: PoolNo, person: usize, day: Date) -> Option<i32> {
        let starting = || self.starting_rating(pool, person).map(|rating| rating.0.into());
        let figure = self.steps_to(pool, person, day).last().map_or_else(starting, |step| step.new);
        figure.filter(|_| !self.has_lapsed(pool, person, day))
    }

    /// The day from which somebody who has never played counts as idle.
    pub(super) fn began(&self, pool: PoolNo) -> Option<Date> {
        let first_period = self.histories[pool.0].sessions.first();
        self.stored(pool).starts.or(first_period.map(|session| session.first_day))
    }

    pub(super) fn has_lapsed(&self, pool: PoolNo, person: usize, day: Date) -> bool {
        let stored = self.stored(pool);
        let Some(months) = stored.rules[self.rules_on(pool, day)].lapse else { return false };
        let played = self.steps_to(pool, person, day).iter().rev().find(|step| step.played > 0);
        played
            .map(|step| step.day)
            .or(self.began(pool))
            .is_some_and(|last| last.plus_months(months.into()) <= day)
    }

    pub(super) fn steps_to(&self, pool: PoolNo, person: usize, day: Date) -> &[HistoryEntry] {
        let steps = &self.histories[pool.0].steps[person];
        &steps[..steps.partition_point(|step| step.day <= day)]
    }

    pub(super) fn session(&self, pool: PoolNo, day: Date) -> Option<&PeriodSummary> {
        let sessions = &self.histories[pool.0].sessions;
        sessions.binary_search_by_key(&day, |period| period.last_day).ok().map(|at| &sessions[at])
    }

    /// Before the starting list, its own rules stand.
    fn rules_on(&self, pool: PoolNo, day: Date) -> usize {
        let stored = self.stored(pool);
        stored.rules_on(stored.starts.map_or(day, |starts| starts.max(day)))
    }

    pub(super) fn scheme_on(&self, pool: PoolNo, day: Date) -> &Scheme {
        &self.parsed_rules[pool.0][self.rules_on(pool, day)].scheme
    }

    /// Does something with a pool as the book has it.
    pub(super) fn with_course<T>(&self, pool: PoolNo, work: impl FnOnce(PoolContext) -> T) -> T {
        let (stored, parsed_rules) = (self.stored(pool), &self.parsed_rules[pool.0]);
        let given_scale = |day: Option<Date>| {
            parsed_rules[day.or(stored.starts).map_or(0, |day| stored.rules_on(day))].scheme.scale()
        };
        let (book, people) = (&self.book, &self.people);
        work(PoolContext {
            book,
            people,
            place: pool.0,
            pool: stored,
            parsed_rules,
            given_scale: &given_scale,
            listed_rating: &|rating| self.listed_rating(pool, rating),
            standard_rating: &|person, day| self.standard_rating(pool, person, day),
        })
    }
}
