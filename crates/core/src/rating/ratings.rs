//! Rates a set of events as one period.

use super::{
    Choice, Figure, GameStream, ListedPlayer, Scheme, Working,
    dates::{after_today, dated_after},
    evidence::Evidence,
    gather::{Gathered, gather},
    notes::{dating, notes, some_of},
    record::Record,
    rescale::Rescaler,
    run::Rated,
    scheme::Tally,
    sheet::Subjects,
};
use crate::event::{Date, Event, Points, StartNo};

/// How to rate.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// With none, the one that the events point to: see [`Choice`].
    pub scheme: Option<Scheme>,
    /// Everybody's rating beforehand. With none, the events' own are used.
    pub players: Option<Vec<ListedPlayer>>,
    /// Chooses the edition of the rules, and stands in where games have no date.
    pub date: Option<Date>,
    /// Stands in where there is no other date.
    pub today: Date,
}

impl Options {
    /// Everything as the events have it.
    pub fn new(today: Date) -> Self {
        Self { scheme: None, players: None, date: None, today }
    }

    /// Whoever asks for the rules of a day to come may have results up to that day.
    fn latest_day(&self) -> Date {
        self.date.map_or(self.today, |date| date.max(self.today))
    }
}

/// Why something cannot be rated, or a player cannot be found. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RatingError(pub(super) String);

/// One player's line in a list of new ratings.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The player's name.
    pub name: String,
    /// Their FIDE or national number.
    pub id: Option<String>,
    /// Their starting number, when just one event was rated and they are in it.
    pub no: Option<StartNo>,
    /// The rating before, if they had one.
    pub old: Option<i32>,
    /// The rating after, if they have one.
    pub new: Option<i32>,
    /// The games that they played over the board.
    pub played: usize,
    /// The games that counted.
    pub games: usize,
    /// Their score in the games that counted, on the scale 1, ½, 0.
    pub score: Points,
    /// The level of their results. A player with several [`Working`]s has one in each, and none here.
    pub performance: Option<i32>,
    /// A figure for each of [`Scheme::extras`].
    pub extras: Vec<Option<Figure>>,
    /// The class or category of the new rating, in schemes that have them.
    pub category: Option<&'static str>,
    /// The highest title that the ratings and games show, in schemes that have them.
    pub title: Option<&'static str>,
    /// What is out of the ordinary, such as why there is no new rating.
    pub remark: Option<&'static str>,
}

impl Change {
    /// With no code, no ratings and no games played.
    pub(crate) fn tallied(name: &str, tally: Tally, scheme: &Scheme) -> Self {
        Self {
            name: name.to_owned(),
            id: None,
            no: None,
            old: None,
            new: None,
            played: 0,
            games: tally.counted.games as usize,
            score: Points::HALF * tally.counted.halves as i32,
            performance: tally.performance,
            extras: tally.extras[..scheme.extras().len()].to_vec(),
            category: tally.category,
            title: tally.title,
            remark: tally.remark,
        }
    }

    /// The new rating less the old.
    pub fn gain(&self) -> Option<i32> {
        Some(self.new?.saturating_sub(self.old?))
    }
}

/// The new ratings that some events give. A player is named by a place in [`Ratings::changes`].
#[derive(Debug)]
pub struct Ratings<'a> {
    events: &'a [Event],
    /// Those of a stream's events.
    titles: Vec<String>,
    scheme: Scheme,
    gathered: Gathered,
    changes: Vec<Change>,
    dating: String,
    rules: Vec<String>,
    notes: Vec<String>,
}

impl<'a> Ratings<'a> {
    /// Rates the events together.
    ///
    /// # Errors
    /// If it cannot tell who is who, a result is dated after today, or the events do not belong on
    /// one list.
    pub fn new(events: &'a [Event], options: &Options) -> Result<Self, RatingError> {
        let ahead = |(at, event)| Some((at, dated_after(event, options.latest_day())?));
        let ahead = events.iter().enumerate().find_map(ahead);
        Self::of(events, Evidence::of(events), ahead, options, |options, rescaler| {
            gather(events, options, rescaler)
        })
    }

    /// Rates the games of a stream together, as [`Ratings::new`] would their events.
    pub fn of_stream(stream: GameStream, options: &Options) -> Result<Self, RatingError> {
        let (evidence, ahead) = (stream.evidence(), stream.dated_after(options.latest_day()));
        let titles = evidence.events.iter().map(|event| event.title.clone()).collect();
        let gather = |options: &Options, rescaler: &Rescaler| stream.gather(options, rescaler);
        Ok(Self { titles, ..Self::of(&[], evidence, ahead, options, gather)? })
    }

    /// `ahead` is the index of an event with a result dated after today, and that day.
    fn of(
        events: &'a [Event],
        evidence: Evidence,
        ahead: Option<(usize, Date)>,
        options: &Options,
        gather: impl FnOnce(&Options, &Rescaler) -> Result<Gathered, RatingError>,
    ) -> Result<Self, RatingError> {
        if let Some(simulated) = events.iter().find(|event| event.is_simulated())
            && !events.iter().all(Event::is_simulated)
        {
            return Err(RatingError(format!(
                "\"{}\" is a simulation, so it cannot be rated together with real events.",
                simulated.details().name
            )));
        }
        if let Some((event, day)) = ahead {
            return Err(RatingError(after_today(&evidence.events[event].title, day)));
        }
        let evidence = evidence.with_list(options.players.as_deref());
        let Choice { scheme, mut reasons } = Choice::from(&evidence, options)?;
        let rescaler = Rescaler::new(&evidence, options, &scheme);
        let converted = (options.players.as_deref().and_then(|list| rescaler.list(list)))
            .map(|list| Options { players: Some(list), scheme: None, ..*options });
        let mut gathered = gather(converted.as_ref().unwrap_or(options), &rescaler)?;
        gathered.start_from_latest(&scheme);
        reasons.extend(rescaler.notes().chain(notes(events, &gathered, options, &scheme)));
        let mut ratings = Self {
            events,
            titles: Vec::new(),
            dating: dating(&gathered, options),
            notes: reasons,
            scheme,
            gathered,
            changes: Vec::new(),
            rules: Vec::new(),
        };
        ratings.fill_in();
        Ok(ratings)
    }

    fn fill_in(&mut self) {
        let (records, rated) = self.run(Subjects::Nobody);
        self.changes = (records.iter().zip(rated.tallies).enumerate())
            .map(|(player, (record, tally))| self.change(player, record, tally))
            .collect();
        self.rules = rated.rules;
        self.notes.extend(rated.caveats.into_iter().chain(self.scheme.disclaimer()));
    }

    fn run(&self, subjects: Subjects) -> (Vec<Record>, Rated) {
        let Gathered { period, people, .. } = &self.gathered;
        let mut records: Vec<Record> =
            people.iter().map(|person| Record::listed(&person.details)).collect();
        let rated = self.scheme.run(period, &mut records, subjects);
        (records, rated)
    }

    fn change(&self, player: usize, record: &Record, tally: Tally) -> Change {
        let person = &self.gathered.people[player];
        Change {
            id: person.details.id.clone(),
            no: match (self.events, &person.entries[..]) {
                ([event], &[(_, at)]) => Some(event.players()[at].no),
                _ => None,
            },
            old: person.details.rating.map(|rating| rating.0.into()),
            new: record.published(),
            played: self.gathered.period.played(player),
            ..Change::tallied(&person.details.name, tally, &self.scheme)
        }
    }

    /// The names of a stream's events, where [`Ratings::events`] has none.
    pub fn streamed_events(&self) -> &[String] {
        &self.titles
    }

    /// The events that were rated.
    pub fn events(&self) -> &'a [Event] {
        self.events
    }

    /// The scheme that was used.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// The date that chose the rules, and where it came from, in words.
    pub fn dating(&self) -> &str {
        &self.dating
    }

    /// The editions and settings that were applied, in words.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }

    /// What had to be assumed, and where the figures may not be the official ones.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Everybody on the player list, then everybody else in the events.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The player with this starting number, when just one event was rated.
    pub fn numbered(&self, no: StartNo) -> Option<usize> {
        self.changes.iter().position(|change| change.no == Some(no))
    }

    /// The one player with this name or id, or failing that with this text in their name.
    pub fn named(&self, text: &str) -> Result<usize, RatingError> {
        let text = text.trim();
        let lower = text.to_lowercase();
        let tests: [&dyn Fn(&Change) -> bool; 4] = [
            &|change| change.name == text || change.id.as_deref() == Some(text),
            &|change| change.name.to_lowercase() == lower,
            &|change| change.no.is_some_and(|no| no.to_string() == text),
            &|change| change.name.to_lowercase().contains(&lower),
        ];
        for test in tests {
            let found: Vec<usize> =
                (0..self.changes.len()).filter(|&at| test(&self.changes[at])).collect();
            if let [player] = found[..] {
                return Ok(player);
            }
            if let Some(names) = some_of(found.iter().map(|&at| &*self.changes[at].name)) {
                return Err(RatingError(format!(
                    "\"{text}\" fits more than one player: {names}. Give the whole name, or the id."
                )));
            }
        }
        let likeness = |change: &Change| strsim::jaro_winkler(&change.name.to_lowercase(), &lower);
        let nearest = self.changes.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let guess = (nearest.filter(|change| likeness(change) > 0.75))
            .map_or_else(String::new, |change| format!(" Did you mean \"{}\"?", change.name));
        Err(RatingError(format!("No player is called \"{text}\".{guess}")))
    }

    /// How a player's new rating was reached: the same calculation again, this time written down.
    /// It is empty for somebody who is in none of the events.
    pub fn statement(&self, player: usize) -> Vec<Working> {
        let (_, rated) = self.run(Subjects::One(player));
        rated.workings.into_iter().map(|(_, working)| working).collect()
    }
}
