//! Rates a set of events as one period.

use super::{
    Figure, ListedPlayer, RatingWorking, Scheme, SystemChoice,
    by_speed::{ListAtSpeed, speed_of_play, unused_in_events},
    dates::{after_today, dated_after},
    evidence::Evidence,
    gather::{GatheredPeriod, gather},
    notes::{dating, notes},
    rescale::Rescaler,
    run::Rated,
    scheme::PeriodResult,
    state::RatingState,
    working_writer::Subjects,
};
use crate::{
    event::{Date, Event, Points, StartNo},
    people::{Findable, find},
};

/// How to rate.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// With none, the one that the events point to: see [`SystemChoice`].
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
pub struct RatingChange {
    /// The player's name.
    pub name: String,
    /// Their name with what tells them from a namesake, if they have one.
    pub label: Option<String>,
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
    /// The level of their results. A player with several [`RatingWorking`]s has one in each, and none here.
    pub performance: Option<i32>,
    /// The games that the performance is from. Those against unrated players may not be among them.
    pub performance_games: u32,
    /// A figure for each of [`Scheme::extras`].
    pub extras: Vec<Option<Figure>>,
    /// The class or category of the new rating, in schemes that have them.
    pub category: Option<&'static str>,
    /// The highest title that the ratings and games show, in schemes that have them.
    pub title: Option<&'static str>,
    /// What is out of the ordinary, such as why there is no new rating.
    pub remark: Option<&'static str>,
}

impl RatingChange {
    /// With no code, no ratings and no games played.
    pub(crate) fn tallied(name: &str, tally: PeriodResult, scheme: &Scheme) -> Self {
        Self {
            name: name.to_owned(),
            label: None,
            id: None,
            no: None,
            old: None,
            new: None,
            played: 0,
            games: tally.counted.games as usize,
            score: Points::HALF * tally.counted.halves as i32,
            performance: tally.performance,
            performance_games: tally.performance_games,
            extras: tally.extras[..scheme.extras().len()].to_vec(),
            category: tally.category,
            title: tally.title,
            remark: tally.remark,
        }
    }

    /// Their name as it is shown.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    /// The new rating less the old.
    pub fn gain(&self) -> Option<i32> {
        Some(self.new?.saturating_sub(self.old?))
    }
}

/// The new ratings that some events give. A player is named by an index into [`Ratings::changes`].
#[derive(Debug)]
pub struct Ratings<'a> {
    events: &'a [Event],
    scheme: Scheme,
    gathered: GatheredPeriod,
    changes: Vec<RatingChange>,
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
        if let Some(simulated) = events.iter().find(|event| event.is_simulated())
            && !events.iter().all(Event::is_simulated)
        {
            return Err(RatingError(format!(
                "\"{}\" is a simulation, so it cannot be rated together with real events.",
                simulated.details().name
            )));
        }
        let ahead = |event| Some((event, dated_after(event, options.latest_day())?));
        if let Some((event, day)) = events.iter().find_map(ahead) {
            return Err(RatingError(after_today(&event.title(), event, day)));
        }
        let evidence = Evidence::of(events).with_list(options.players.as_deref());
        let SystemChoice { scheme, mut reasons } = SystemChoice::from(&evidence, options)?;
        let speed = speed_of_play(&scheme, events);
        let at_speed = match options.players.as_deref() {
            Some(list) => ListAtSpeed::new(list, &scheme, speed),
            None => ListAtSpeed {
                players: None,
                notes: unused_in_events(events, speed).into_iter().collect(),
            },
        };
        reasons.extend(at_speed.notes);
        let list = at_speed.players.as_deref().or(options.players.as_deref());
        let evidence = if at_speed.players.is_some() { evidence.with_list(list) } else { evidence };
        let rescaler = Rescaler::new(&evidence, options, &scheme);
        let converted = (list.and_then(|list| rescaler.list(list)).or(at_speed.players))
            .map(|list| Options { players: Some(list), scheme: None, ..*options });
        let mut gathered = gather(events, converted.as_ref().unwrap_or(options), &rescaler)?;
        gathered.start_from_first_given(&scheme);
        gathered.start_from_latest(&scheme);
        reasons.extend(rescaler.notes().chain(notes(events, &gathered, options, &scheme)));
        let mut ratings = Self {
            events,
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

    fn run(&self, subjects: Subjects) -> (Vec<RatingState>, Rated) {
        let GatheredPeriod { period, people, .. } = &self.gathered;
        let mut records: Vec<RatingState> =
            people.details.iter().map(RatingState::listed).collect();
        let rated = self.scheme.run(period, &mut records, subjects);
        (records, rated)
    }

    fn change(&self, player: usize, record: &RatingState, tally: PeriodResult) -> RatingChange {
        let (people, person) = (&self.gathered.people, &self.gathered.people.details[player]);
        RatingChange {
            label: people.labels.get(player).cloned().flatten(),
            id: person.id.clone(),
            no: people.numbers.get(player).copied().flatten(),
            old: person.rating.map(|rating| rating.0.into()),
            new: record.published(),
            played: self.gathered.period.played(player),
            ..RatingChange::tallied(&person.name, tally, &self.scheme)
        }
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
    pub fn changes(&self) -> &[RatingChange] {
        &self.changes
    }

    /// The player with this starting number, when just one event was rated.
    pub fn numbered(&self, no: StartNo) -> Option<usize> {
        let [event] = self.events else { return None };
        Some(self.gathered.people.in_event(0)[event.index_of(no)?] as usize)
    }

    /// The one player with this name or id, or failing that with this text in their name.
    pub fn named(&self, text: &str) -> Result<usize, RatingError> {
        let people = &self.gathered.people;
        let findable = |index: usize| Findable {
            key: self.changes[index].no.map(|no| no.to_string()),
            ids: people.details[index].id.as_deref().into_iter().chain(people.ids(index)).collect(),
            names: people.names(index),
            label: self.changes[index].label(),
        };
        let all = Vec::from_iter((0..self.changes.len()).map(findable));
        find(text, &all).map_err(|cause| RatingError(cause.in_words(text, &all, "starting number")))
    }

    /// How a player's new rating was reached: the same calculation again, this time written down.
    /// It is empty for somebody who is in none of the events.
    pub fn statement(&self, player: usize) -> Vec<RatingWorking> {
        let (_, rated) = self.run(Subjects::One(player));
        let people = Vec::from_iter(0..self.changes.len());
        rated
            .workings
            .into_iter()
            .map(|(_, it)| it.renumbered(&self.gathered.order, &people))
            .collect()
    }
}
