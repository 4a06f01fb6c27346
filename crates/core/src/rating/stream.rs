//! Games taken one at a time, where there are more of them than events could hold.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{
    Fate, ListedPlayer, Options, RatingError,
    evidence::{EventFacts, Evidence, Figures, title},
    gather::Gathered,
    log::{Aside, Encounter, Log},
    people::{Person, Register},
    period::{Occasion, Period},
    rescale::Rescaler,
    speed::{Pace, TimeControls},
    spellings::{Spellings, is_same},
};
use crate::event::{ByeKind, Date, GameResult, Player, Rating, Round, StartNo};

/// The day of a game that has none, until the last one has come.
const UNDATED: Date = Date::constant(9999, 12, 31);

/// A long list of games, kept only as far as [`Ratings::of_stream`](super::Ratings::of_stream) needs.
#[derive(Debug, Default)]
pub struct GameStream {
    spellings: Spellings,
    events: Vec<Streamed>,
    by_title: HashMap<[String; 2], u32>,
    latest: u32,
    /// By event and spelling.
    ratings: HashMap<(u32, u32), Rating>,
    /// By spelling.
    federations: HashMap<u32, String>,
    log: Log,
}

#[derive(Debug)]
struct Streamed {
    title: [String; 2],
    days: Option<(Date, Date)>,
    time_controls: TimeControls,
}

/// Where and when, in a [`GameStream`].
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    event: u32,
    round: Option<Round>,
    day: Option<Date>,
}

/// A player, in a [`GameStream`].
#[derive(Clone, Copy, Debug)]
pub struct Spelling(u32);

impl GameStream {
    /// With room for about so many games, which spares copying them as they grow.
    pub fn with_capacity(games: usize) -> Self {
        let log = Log { games: Vec::with_capacity(games), asides: Vec::new() };
        Self { log, spellings: Spellings::with_capacity(2 * games), ..Self::default() }
    }

    /// Begins a game or a bye. `title` is the event's name and its section, either of which may be empty.
    #[inline]
    pub fn fixture(
        &mut self,
        title: [&str; 2],
        round: Option<Round>,
        day: Option<Date>,
    ) -> Fixture {
        let is_latest = |own: &Streamed| {
            (0..2).all(|at| is_same(own.title[at].as_bytes(), title[at].as_bytes()))
        };
        if !self.events.get(self.latest as usize).is_some_and(is_latest) {
            let (title, next) = (title.map(str::to_owned), self.events.len() as u32);
            self.latest = *self.by_title.entry(title.clone()).or_insert(next);
            self.events.extend((self.latest == next).then_some(Streamed {
                title,
                days: None,
                time_controls: TimeControls::default(),
            }));
        }
        if let Some(day) = day {
            let (first, last) = self.events[self.latest as usize].days.get_or_insert((day, day));
            (*first, *last) = (day.min(*first), day.max(*last));
        }
        Fixture { event: self.latest, round, day }
    }

    /// A player as a game of the latest fixture names them.
    #[inline]
    pub fn player(&mut self, name: &str, id: Option<&str>, rating: Option<Rating>) -> Spelling {
        let mention = self.spellings.mention(name, id);
        if let Some(rating) = rating {
            let spelling = self.spellings.numbers()[mention as usize];
            self.ratings.entry((self.latest, spelling)).or_insert(rating);
        }
        Spelling(mention)
    }

    /// The time control of a game. It may be empty.
    #[inline]
    pub fn time_control(&mut self, fixture: Fixture, text: &str) {
        self.events[fixture.event as usize].time_controls.add(text);
    }

    /// A player's federation or state.
    pub fn federation(&mut self, player: Spelling, federation: &str) {
        let spelling = self.spellings.numbers()[player.0 as usize];
        self.federations.entry(spelling).or_insert_with(|| federation.to_owned());
    }

    /// Adds a game, played or not. The result is from the first player's side.
    #[inline]
    pub fn game(
        &mut self,
        fixture: Fixture,
        players: [Spelling; 2],
        result: GameResult,
        unrated: bool,
    ) {
        let Fixture { event, round, day } = fixture;
        let (players, dated, day) =
            (players.map(|own| own.0), day.is_some(), day.unwrap_or(UNDATED));
        self.log.add_game(
            Encounter { players, halves: [0, 0], event, round, day, dated },
            result,
            unrated,
        );
    }

    /// Adds a round without an opponent.
    pub fn bye(&mut self, fixture: Fixture, player: Spelling, kind: ByeKind) {
        let Fixture { event, round, day } = fixture;
        let (player, dated, day) = (player.0, day.is_some(), day.unwrap_or(UNDATED));
        self.log.asides.push(Aside {
            player,
            opponent: None,
            fate: Fate::Bye(kind),
            event,
            round,
            day,
            dated,
        });
    }

    pub(super) fn evidence(&self) -> Evidence {
        let facts = |event: &Streamed| {
            let names = event.title.each_ref().map(String::as_str);
            EventFacts {
                title: title(names),
                pace: Pace::new(names, event.time_controls.usual()),
                first_day: event.days.map(|days| days.0),
                stated_scale: None,
                stated_federation: None,
                figures: Figures::default(),
            }
        };
        let mut events: Vec<EventFacts> = self.events.iter().map(facts).collect();
        let ids: Vec<Option<&str>> = self.spellings.all().map(|(_, id)| id).collect();
        for (&(event, spelling), &rating) in &self.ratings {
            let federation = self.federations.get(&spelling).map(String::as_str);
            events[event as usize].figures.add(Some(rating), ids[spelling as usize], federation);
        }
        Evidence { events, listed: None }
    }

    /// The first event with a result dated after today, by its index, and that day.
    pub(super) fn dated_after(&self, today: Date) -> Option<(usize, Date)> {
        self.events.iter().find(|event| event.days.is_some_and(|days| days.1 > today))?;
        let games =
            self.log.games.iter().filter(|game| game.dated).map(|game| (game.event, game.day));
        let others = self.log.asides.iter().filter(|aside| {
            aside.dated && matches!(aside.fate, Fate::Played(_) | Fate::Forfeit(_))
        });
        let results = games.chain(others.map(|aside| (aside.event, aside.day)));
        results.filter(|&(_, day)| day > today).min().map(|(event, day)| (event as usize, day))
    }

    pub(super) fn gather(
        self,
        options: &Options,
        rescaler: &Rescaler,
    ) -> Result<Gathered, RatingError> {
        let Self { mut spellings, events, ratings, mut log, .. } = self;
        let spelling_of = spellings.take_numbers();
        let mut register = Register::of(options.players.as_deref())?;
        let mut person_of = Vec::with_capacity(spellings.all().len());
        for (name, id) in spellings.all() {
            let player = Player { id: id.map(Into::into), ..Player::new(StartNo(0), name) };
            person_of.push(register.enter(&player, None, ListedPlayer::default())? as u32);
        }
        let mut people = register.finish()?;
        let mentioned = |mention: u32| person_of[spelling_of[mention as usize] as usize];

        let stand_in = options.date.unwrap_or(options.today);
        let occasion = |event: &Streamed| {
            let (first_day, last_day) = event.days.unwrap_or((stand_in, stand_in));
            Occasion { first_day, last_day, round_robin: false, own_list: Default::default() }
        };
        let mut occasions: Vec<Occasion> = events.iter().map(occasion).collect();
        let mut days: Vec<Date> = occasions.iter().map(|event| event.first_day).collect();
        for game in &mut log.games {
            game.players = game.players.map(mentioned);
            if game.players[0] == game.players[1] {
                let name = &people[game.players[0] as usize].details.name;
                return Err(RatingError(format!(
                    "{name} is paired against themselves. Two players need two names."
                )));
            }
            let day = &mut days[game.event as usize];
            (game.day, *day) = if game.dated { (game.day, game.day) } else { (*day, *day) };
        }
        for aside in &mut log.asides {
            aside.player = mentioned(aside.player);
            aside.opponent = aside.opponent.map(mentioned);
        }
        drop(spelling_of);

        let rank = |event: u32| (occasions[event as usize].first_day, event);
        if occasions.len() > 1 || log.games.iter().any(|game| game.round.is_some()) {
            log.games.sort_by_key(|game| (game.day, rank(game.event), game.round));
        }
        if options.players.is_none() && !ratings.is_empty() {
            let mut given: Vec<_> = ratings.into_iter().collect();
            // Of two spellings in one event, the first stands.
            given.sort_unstable_by_key(|&(key, _)| Reverse(key));
            let by_person = |((event, own), rating): ((u32, u32), Rating)| {
                ((event, person_of[own as usize]), rescaler.rating(rating, event as usize))
            };
            take_ratings(
                &given.into_iter().map(by_person).collect(),
                &log,
                &mut people,
                &mut occasions,
            );
        }

        let latest = occasions.iter().map(|event| event.last_day).max();
        let mut period =
            Period::new(people.len(), log, occasions, options.date.or(latest).unwrap_or(stand_in));
        period.rules_day = options.date;
        let undated = events.iter().filter(|event| event.days.is_none()).count();
        Ok(Gathered {
            period,
            people,
            repeats: Vec::new(),
            undated,
            from_latest: Default::default(),
        })
    }
}

/// A person's old rating is that of their earliest event. A later one that differs keeps its own.
/// `printed` is by event and person.
fn take_ratings(
    printed: &HashMap<(u32, u32), Rating>,
    log: &Log,
    people: &mut [Person],
    occasions: &mut [Occasion],
) {
    let in_games = log.games.iter().flat_map(|game| game.players.map(|own| (game.event, own)));
    let others = log.asides.iter().map(|aside| (aside.event, aside.player));
    let mut entries: Vec<(u32, u32)> =
        in_games.chain(others).chain(printed.keys().copied()).collect();
    entries.sort_unstable_by_key(|&(event, person)| {
        (person, occasions[event as usize].first_day, event)
    });
    entries.dedup();
    for own in entries.chunk_by(|a, b| a.1 == b.1) {
        let earliest = printed.get(&own[0]).copied();
        people[own[0].1 as usize].details.rating = earliest;
        for entry in own.iter().filter(|entry| printed.get(entry).copied() != earliest) {
            let rating = printed.get(entry).map(|rating| rating.0.into());
            occasions[entry.0 as usize].own_list.insert(entry.1, rating);
        }
    }
}
