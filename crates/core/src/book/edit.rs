//! Every change that can be made to a book.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Arrival, Book, BookError, Correction, Details, Fact, Frozen, FrozenLine, Held, Lists, Pool,
    Rules, SiteSettings, adding,
    people::slug,
    stored::{Annotation, Decision, Mention},
};
use crate::{
    SpecError,
    event::{Date, Event, GameResult, Outcome, Rating, Scale},
    rating::{ListedPlayer, some_of},
};

/// A change to a book. A person is given as [`People::named`](super::People::named) takes them, an
/// event by its id, and a pool by its name or, for the first, by `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives the book another name.
    Rename(String),
    /// Sets the limits of the sections.
    Limits(Vec<Rating>),
    /// Sets a pool's rules from their day on. A name that is not a pool's makes a new pool.
    Rules { pool: Option<String>, rules: Rules },
    /// Changes only what differs between `before` and `after`, in all of a pool's rules from the day
    /// of `after` on.
    Amend { pool: Option<String>, before: Rules, after: Rules },
    /// Takes back the change of rules that begins on a day.
    DropRules { pool: Option<String>, from: Date },
    /// Sets a pool's starting list, and the day from which it applies.
    Start { pool: Option<String>, players: Vec<ListedPlayer>, day: Option<Date> },
    /// Files events.
    Add(Vec<Arrival>),
    /// Takes an event out.
    Remove(String),
    /// Moves an event to another pool.
    Refile { event: String, pool: String },
    /// Gives another result to the game with this place in its event.
    Correct { event: String, game: usize, result: GameResult, note: String },
    /// Two people are one.
    Same([String; 2]),
    /// Two people are not one.
    Different([String; 2]),
    /// The player of one event was somebody else of the same name.
    Split { person: String, event: String },
    /// Takes back the decision with this place in [`People::rulings`](super::People::rulings).
    Forget(usize),
    /// Sets facts about a person, and clears others. A cleared name is the files' again.
    Describe { person: String, details: Details, clear: Vec<Fact> },
    /// Gives an unrated person a figure to start from, or with `None` takes it away.
    Estimate { person: String, pool: Option<String>, rating: Option<Rating> },
    /// Keeps a list as it now stands, for ever.
    Freeze { pool: Option<String>, day: Date },
    /// Sets how the book is published.
    Site(SiteSettings),
}

/// A copy of a book with an edit made in it.
pub(super) struct Edited {
    pub book: Book,
    /// What was done, in sentences.
    pub summary: Vec<String>,
    pub held: Vec<Held>,
    /// It alters results, freezes a list, or replaces a starting list.
    pub needs_consent: bool,
}

pub(super) fn apply(lists: &Lists, edit: Edit, today: Date) -> Result<Edited, BookError> {
    let mut editor = Editor { lists, book: lists.book.clone(), today };
    let mut needs_consent =
        matches!(edit, Edit::Remove(_) | Edit::Correct { .. } | Edit::Freeze { .. });
    if let Edit::Start { pool, .. } = &edit {
        needs_consent = !lists.stored(lists.pool(pool.as_deref())?).starting_list.is_empty();
    }
    let (summary, held) = match edit {
        Edit::Add(arrivals) => {
            let intake = adding::add(lists, &mut editor.book, arrivals, today)?;
            needs_consent |= intake.replaced;
            (intake.summary, intake.held)
        }
        other => (vec![editor.apply(other)?], Vec::new()),
    };
    Ok(Edited { book: editor.book, summary, held, needs_consent })
}

impl Lists {
    /// The event with this id, or else the only one with this text in its id or title.
    ///
    /// # Errors
    /// If it fits none, or several.
    pub fn event_named(&self, text: &str) -> Result<usize, BookError> {
        let events = &self.book.events;
        let wanted = slug(text);
        let fits = |at: &usize| {
            !wanted.is_empty()
                && (events[*at].id.contains(&wanted)
                    || slug(&events[*at].title()).contains(&wanted))
        };
        let found: Vec<usize> = match events.iter().position(|filed| filed.id == text) {
            Some(at) => vec![at],
            None => (0..events.len()).filter(fits).collect(),
        };
        match (&found[..], some_of(found.iter().map(|&at| &*events[at].id))) {
            (&[at], _) => Ok(at),
            (_, Some(ids)) => {
                Err(BookError(format!("\"{text}\" fits more than one event: {ids}.")))
            }
            (_, None) => Err(BookError(format!("The book has no event called \"{text}\"."))),
        }
    }

    /// The places in an event of the games between two people, each with `true` if the first named
    /// is the game's first player.
    pub fn games_between(&self, event: usize, people: [usize; 2]) -> Vec<(usize, bool)> {
        let Some(own) = self.book.events.get(event).map(|filed| &filed.event) else {
            return Vec::new();
        };
        let person = |no| self.people.playing(event, own.index_of(no)?);
        let between = |(at, game): (usize, &crate::event::Game)| {
            let pair = [person(game.first)?, person(game.second)?];
            (pair == people || pair == [people[1], people[0]]).then_some((at, pair == people))
        };
        own.games().iter().enumerate().filter_map(between).collect()
    }
}

struct Editor<'a> {
    lists: &'a Lists,
    /// A copy of their book, in the same order.
    book: Book,
    today: Date,
}

impl Editor<'_> {
    /// Says what was done.
    fn apply(&mut self, edit: Edit) -> Result<String, BookError> {
        let lists = self.lists;
        Ok(match edit {
            Edit::Rename(name) => {
                self.book.name = name.trim().to_owned();
                format!("The book is called {}.", self.book.name)
            }
            Edit::Limits(mut limits) => {
                limits.sort_unstable();
                limits.dedup();
                self.book.limits = limits;
                "The limits of the sections are set.".to_owned()
            }
            Edit::Rules { pool, rules } => self.set_rules(pool.as_deref(), rules)?,
            Edit::Amend { pool, before, after } => self.amend(pool.as_deref(), &before, after)?,
            Edit::DropRules { pool, from } => {
                let rules = &mut self.pool(pool.as_deref())?.rules;
                let at = rules.iter().position(|rules| rules.from == Some(from));
                rules.remove(at.ok_or_else(|| BookError(format!("No rules begin on {from}.")))?);
                format!("The change of rules on {from} is taken back.")
            }
            Edit::Start { pool, players, day } => self.start(pool.as_deref(), players, day)?,
            Edit::Add(_) => String::new(),
            Edit::Remove(event) => {
                format!("Removed {}.", self.book.events.remove(lists.event_named(&event)?).title())
            }
            Edit::Refile { event, pool } => {
                let filed = &mut self.book.events[lists.event_named(&event)?];
                filed.pool.clone_from(&lists.stored(lists.pool(Some(&pool))?).name);
                format!("{} is rated in the {} pool.", filed.title(), filed.pool)
            }
            Edit::Correct { event, game, result, note } => {
                self.correct(&event, game, result, note)?
            }
            Edit::Same(people) => self.decide(&people, true)?,
            Edit::Different(people) => self.decide(&people, false)?,
            Edit::Split { person, event } => self.split(&person, &event)?,
            Edit::Forget(at) => {
                let missing =
                    || BookError(format!("There is no decision number {}.", at.saturating_add(1)));
                let [a, b] = &lists.people.rulings().get(at).ok_or_else(missing)?.names;
                self.book.decisions.remove(at);
                format!("The decision on {a} and {b} is taken back.")
            }
            Edit::Describe { person, details, clear } => {
                clear.into_iter().try_for_each(|fact| self.clear(&person, fact))?;
                let (name, annotation) = self.annotation(&person)?;
                annotation.details = details.or(std::mem::take(&mut annotation.details));
                format!("The details of {name} are set.")
            }
            Edit::Estimate { person, pool, rating } => {
                self.estimate(&person, pool.as_deref(), rating)?
            }
            Edit::Freeze { pool, day } => self.freeze(pool.as_deref(), day)?,
            Edit::Site(settings) => {
                self.book.site = settings;
                "The settings of the site are kept.".to_owned()
            }
        })
    }

    fn pool(&mut self, name: Option<&str>) -> Result<&mut Pool, BookError> {
        Ok(&mut self.book.pools[self.lists.pool(name)?.0])
    }

    fn set_rules(&mut self, name: Option<&str>, rules: Rules) -> Result<String, BookError> {
        let Ok(pool) = self.pool(name) else {
            let name = name.unwrap_or_default().trim();
            if name.is_empty() {
                return Err(BookError("A pool needs a name, such as rapid.".to_owned()));
            }
            self.book.pools.push(Pool::new(name, rules.for_pool(name)?));
            return Ok(format!("There is a new pool, called {name}."));
        };
        let rules = rules.for_pool(&pool.name)?;
        let when = rules.from.map_or("the start".to_owned(), |day| day.to_string());
        match pool.rules.binary_search_by_key(&rules.from, |own| own.from) {
            Ok(at) => pool.rules[at] = rules,
            Err(at) => pool.rules.insert(at, rules),
        }
        Ok(format!("The rules of the {} pool are set, from {when}.", pool.name))
    }

    fn amend(
        &mut self,
        name: Option<&str>,
        before: &Rules,
        after: Rules,
    ) -> Result<String, BookError> {
        let pool = self.pool(name)?;
        let in_force = after.from.map_or(0, |day| pool.rules_on(day));
        let mut first = pool.rules[in_force].amended(before, &after);
        let kept = first.convert.take().filter(|_| first.from == after.from);
        (first.from, first.convert) = (after.from, after.convert.clone().or(kept));
        for later in &mut pool.rules[in_force + 1..] {
            *later = later.amended(before, &after).for_pool(&pool.name)?;
        }
        self.set_rules(name, first)
    }

    /// A birth date or sex is erased wherever the book has it.
    fn clear(&mut self, who: &str, fact: Fact) -> Result<(), BookError> {
        let Lists { people, book, .. } = self.lists;
        let person = people.named(who)?;
        self.annotation(who)?;
        let is_theirs = |note: &&mut Annotation| people.mentioned(book, &note.who) == Some(person);
        for Annotation { details, .. } in self.book.people.iter_mut().filter(is_theirs) {
            match fact {
                Fact::Name => details.name = None,
                Fact::Id => details.id = Some(String::new()),
                Fact::Club => details.club = Some(String::new()),
                Fact::Born => details.born = None,
                Fact::Sex => details.sex = None,
            }
        }
        let erase = |born: &mut Option<_>, sex: &mut Option<_>| {
            born.take_if(|_| fact == Fact::Born).is_some()
                | sex.take_if(|_| fact == Fact::Sex).is_some()
        };
        for (pool, line) in people.listed_at(person) {
            let listed = &mut self.book.pools[pool].starting_list[line];
            erase(&mut listed.born, &mut listed.sex);
        }
        for appearance in &people.all()[person].appearances {
            let filed = &mut self.book.events[appearance.event];
            let mut draft = filed.event.to_draft();
            let player = &mut draft.players[appearance.player];
            if erase(&mut player.born, &mut player.sex) {
                filed.event = draft.validate()?;
            }
        }
        Ok(())
    }

    fn start(
        &mut self,
        name: Option<&str>,
        players: Vec<ListedPlayer>,
        day: Option<Date>,
    ) -> Result<String, BookError> {
        let mut coded: BTreeMap<&str, &str> = BTreeMap::new();
        let twice = players.iter().filter_map(|own| {
            let id = own.id.as_deref()?;
            Some(format!("{id} for both {} and {}", coded.insert(id, &own.name)?, own.name))
        });
        let twice: Vec<String> = twice.collect();
        if !twice.is_empty() {
            return Err(BookError(format!("The list has the code {}.", twice.join("; and "))));
        }
        let (lists, count) = (self.lists, players.len());
        let pool = self.pool(name)?;
        let scheme = lists.scheme_on(lists.pool(name)?, day.unwrap_or(Date::constant(1, 1, 1)));
        let highest = players.iter().filter_map(|own| own.rating).max();
        if let Some(highest) = highest.filter(|&own| Scale::infer([own]) != scheme.scale()) {
            return Err(BookError(format!(
                "The highest figure on the list is {highest}, which does not fit {} {}s. Set the \
                 pool's rules first.",
                scheme.title(),
                scheme.noun()
            )));
        }
        let kept: BTreeSet<usize> = lists.people.on_lines(&players).into_iter().flatten().collect();
        let (people, place) = (&lists.people, lists.pool(name)?.0);
        let dropped = (0..people.all().len()).filter(|person| {
            !kept.contains(person) && people.listed(&lists.book, *person, place).is_some()
        });
        let dropped = some_of(dropped.map(|person| &*people.all()[person].name))
            .map(|names| format!(" These are only on the old list: {names}."));
        let replaced = match pool.starting_list.len() {
            0 => String::new(),
            count => format!(", which replaces the list of {count}"),
        };
        (pool.starting_list, pool.starts) = (players.into(), day);
        Ok(format!(
            "The {} pool starts from a list of {}{replaced}.{}",
            pool.name,
            counted(count, "player"),
            dropped.unwrap_or_default()
        ))
    }

    fn correct(
        &mut self,
        event: &str,
        game: usize,
        result: GameResult,
        note: String,
    ) -> Result<String, BookError> {
        let filed = &mut self.book.events[self.lists.event_named(event)?];
        let mut draft = filed.event.to_draft();
        let own = draft
            .games
            .get_mut(game)
            .ok_or_else(|| BookError(format!("{} has no such game.", filed.title())))?;
        if own.result == result && own.doubt.is_none() {
            return Err(BookError(format!("The result is {} already.", result_text(result))));
        }
        (own.result, own.doubt) = (result, None);
        let change = result_change(&filed.event, game, result) + ".";
        filed.event = draft.validate()?;
        filed.corrections.push(Correction { on: self.today, change: change.clone(), note });
        Ok(format!("In {}, {change}", filed.title()))
    }

    fn decide(&mut self, [a, b]: &[String; 2], same: bool) -> Result<String, BookError> {
        let Lists { people, book, .. } = self.lists;
        let pair = [people.named(a)?, people.named(b)?];
        let [a, b] = pair.map(|person| &people.all()[person].name);
        if pair[0] == pair[1] {
            return Err(BookError(format!(
                "Both are {a} already. To part them, take back the decision that joined them, or \
                 say in which event the player was somebody else."
            )));
        }
        if let Some(event) = people.meeting(book, pair).filter(|_| same) {
            let event = book.events[event].title();
            return Err(BookError(format!("{a} and {b} met in {event}, so they are two people.")));
        }
        let sides = pair.map(|person| vec![people.mention(book, person)]);
        self.book.decisions.push(if same {
            Decision::Same(sides)
        } else {
            Decision::Different(sides)
        });
        Ok(format!("{a} and {b} are {}.", if same { "one person" } else { "two people" }))
    }

    /// The rest are named one by one. With a namesake about, the name would no longer join them.
    fn split(&mut self, person: &str, event: &str) -> Result<String, BookError> {
        let Lists { people, book, .. } = self.lists;
        let (person, event) = (people.named(person)?, self.lists.event_named(event)?);
        let (name, title) = (&people.all()[person].name, book.events[event].title());
        let (there, rest): (Vec<_>, Vec<_>) =
            people.every_mention(book, person).partition(|own| own.0 == Some(event));
        let sides =
            [there, rest].map(|side| side.into_iter().map(|own| own.1).collect::<Vec<Mention>>());
        let (Some(_), Some(stays)) = (sides[0].first(), sides[1].first()) else {
            let why = if sides[0].is_empty() { "did not play in" } else { "is only in" };
            return Err(BookError(format!("{name} {why} {title}.")));
        };
        let instead = |mention: &Mention| {
            let leaves = people.mentioned(book, mention) == Some(person)
                && people.event_of(book, mention) == Some(event);
            let namesake = sides[1].iter().find(|own| own.name == mention.name);
            leaves.then(|| namesake.unwrap_or(stays).clone())
        };
        self.book.redirect(instead);
        for decision in &mut self.book.decisions {
            let (Decision::Same(sides) | Decision::Different(sides)) = decision;
            for mention in sides.iter_mut().flatten().filter(|own| own.within.is_none()) {
                *mention = instead(mention)
                    .filter(|own| own.name == mention.name)
                    .unwrap_or_else(|| mention.clone());
            }
        }
        self.book.decisions.push(Decision::Different(sides));
        Ok(format!("The {name} of {title} is somebody else."))
    }

    /// The person's name, and the latest note on them, which outranks any others.
    fn annotation(&mut self, person: &str) -> Result<(String, &mut Annotation), BookError> {
        let Lists { people, book, .. } = self.lists;
        let person = people.named(person)?;
        let at = self
            .book
            .people
            .iter()
            .rposition(|own| people.mentioned(book, &own.who) == Some(person));
        let at = at.unwrap_or_else(|| {
            let who = people.mention(book, person);
            self.book.people.push(Annotation {
                who,
                details: Details::default(),
                estimates: BTreeMap::new(),
            });
            self.book.people.len() - 1
        });
        Ok((people.all()[person].name.clone(), &mut self.book.people[at]))
    }

    fn estimate(
        &mut self,
        who: &str,
        pool: Option<&str>,
        rating: Option<Rating>,
    ) -> Result<String, BookError> {
        let (lists, Lists { people, book, .. }) = (self.lists, self.lists);
        let (pool, person) = (lists.pool(pool)?, people.named(who)?);
        let (name, pool_name) = (&people.all()[person].name, &lists.stored(pool).name);
        for annotation in &mut self.book.people {
            if people.mentioned(book, &annotation.who) == Some(person) {
                annotation.estimates.remove(pool_name);
            }
        }
        let Some(rating) = rating else { return Ok(format!("{name} has no estimate.")) };
        if let Some(listed) = people.listed(book, person, pool.0).and_then(|own| own.rating) {
            return Err(BookError(format!(
                "{name} has {listed} on the starting list, and needs no estimate."
            )));
        }
        let first =
            lists.histories[pool.0].steps[person].first().map_or(self.today, |step| step.day);
        let scheme = lists.scheme_on(pool, first);
        let range = if scheme.scale() == Scale::Grade { 0..=300 } else { 100..=3000 };
        if !range.contains(&rating.0) {
            let (title, noun, (low, high)) = (scheme.title(), scheme.noun(), range.into_inner());
            return Err(SpecError(format!(
                "An estimate of a {title} {noun} must be from {low} to {high}."
            ))
            .into());
        }
        self.annotation(who)?.1.estimates.insert(pool_name.clone(), rating);
        Ok(format!("{name} starts from an estimate of {rating}."))
    }

    fn freeze(&mut self, name: Option<&str>, day: Date) -> Result<String, BookError> {
        let (lists, on) = (self.lists, self.today);
        let list = lists.list(lists.pool(name)?, day);
        if let Some(frozen) = list.frozen {
            return Err(BookError(format!(
                "The list to {day} was frozen on {}, and stays as it was. Its revised figures stand \
                 beside it.",
                frozen.on
            )));
        }
        let end = lists.stored(list.pool).period_of(day).1;
        if end != day && lists.session(list.pool, end).is_some() {
            return Err(BookError(format!(
                "No period ends on {day}. The one that holds it ends on {end}."
            )));
        }
        let line = |listing: super::Listing| {
            let change = listing.change;
            let line = FrozenLine {
                name: change.name,
                id: change.id,
                club: lists.people.all()[listing.person].club.clone(),
                old: change.old,
                rating: change.new,
                games: change.games,
                status: listing.status,
                category: change.category.map(str::to_owned),
                who: None,
            };
            let who = Some(lists.people.mention(&lists.book, listing.person));
            FrozenLine { who: who.filter(|who| *who != line.mention()), ..line }
        };
        let lines: Vec<FrozenLine> = list.lines.into_iter().map(line).collect();
        let (pool, players) = (self.pool(name)?, counted(lines.len(), "player"));
        let at = pool.frozen.partition_point(|frozen| frozen.day < day);
        pool.frozen.insert(at, Frozen { day, on, rules: list.rules, lines: lines.into() });
        Ok(format!(
            "The {} list to {day} is frozen, with {players}. It can never be changed.",
            pool.name
        ))
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `Marlow v Quince in round 3 was 1–0 and is 0–1`.
pub(super) fn result_change(event: &Event, game: usize, result: GameResult) -> String {
    let game = &event.games()[game];
    let [first, second] =
        [game.first, game.second].map(|no| event.player(no).map_or("", |own| &own.name));
    let when = (game.round.map(|round| format!(" in round {round}")))
        .or(game.date.map(|day| format!(" on {day}")));
    let (before, now) = (result_text(game.result), result_text(result));
    format!("{first} v {second}{} was {before} and is {now}", when.unwrap_or_default())
}

fn result_text(result: GameResult) -> String {
    let scored = |outcome: Outcome| ["0", "½", "1"][usize::from(outcome.half_points())];
    match result {
        GameResult::Played(first, second) => format!("{}–{}", scored(first), scored(second)),
        GameResult::Forfeit(first, second) => {
            format!("{}–{} by forfeit", u8::from(first), u8::from(second))
        }
        GameResult::Pending | GameResult::Adjourned => "unfinished".to_owned(),
    }
}
