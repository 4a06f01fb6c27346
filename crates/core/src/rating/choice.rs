//! Which system rates some events, and at which speed. Every command and page asks here.

use std::collections::BTreeMap;

use super::{
    Options, RatingError, Scheme, Speed,
    evidence::{EventFacts, Evidence},
    schemes::{ECF_BEGAN, lowest_fide_rating},
};
use crate::event::{Date, Event, Issuer, Scale};

/// A scheme, and why it was taken.
#[derive(Clone, Debug, PartialEq)]
pub struct SystemChoice {
    /// With any settings that the events decide.
    pub scheme: Scheme,
    /// In sentences. It is empty for a scheme that is used just as it was asked for.
    pub reasons: Vec<String>,
}

impl SystemChoice {
    /// What [`Ratings::new`](super::Ratings::new) would use.
    ///
    /// # Errors
    /// If the events do not belong on one list.
    pub fn new(events: &[Event], options: &Options) -> Result<Self, RatingError> {
        Self::from(&Evidence::of(events).with_list(options.players.as_deref()), options)
    }

    pub(super) fn from(evidence: &Evidence, options: &Options) -> Result<Self, RatingError> {
        let mut choice = match &options.scheme {
            Some(scheme) => Self { scheme: scheme.clone(), reasons: Vec::new() },
            None => Self::of_system(evidence, |day| options.date.or(day))?,
        };
        if choice.scheme.stated_speed().is_some() {
            return Ok(choice);
        }
        let limit = choice.scheme.standard_from();
        let speed = |event: &EventFacts| event.pace.speed(limit).unwrap_or(Speed::Standard);
        let speeds: BTreeMap<Speed, &EventFacts> =
            evidence.events.iter().rev().map(|event| (speed(event), event)).collect();
        match Vec::from_iter(speeds)[..] {
            [] => {}
            [(Speed::Standard, _)] => choice.allow_for_dual_rating(evidence),
            [(speed, event)] => {
                let source = if event.pace.minutes.is_some() { "time control" } else { "title" };
                choice.reasons.push(format!("The {source} shows that this is {speed} play."));
                choice.scheme = choice.scheme.at_speed(speed);
            }
            [(slow, first), .., (fast, second)] => {
                let mixed = format!(
                    "{} is {fast} play, and {} is taken to be {slow}.",
                    quoted(second),
                    quoted(first)
                );
                if options.scheme.is_none() || choice.scheme.speed().is_some() {
                    return Err(RatingError(format!(
                        "{mixed} Each speed has its own list, so rate them separately. To rate \
                         them together, choose Elo, or choose a system and set its speed to \
                         {slow}."
                    )));
                }
                choice.reasons.push(format!("{mixed} They are rated together here."));
            }
        }
        Ok(choice)
    }

    /// The system for events of one scale, whatever their speeds.
    pub(crate) fn for_pools(events: &[&Event]) -> Result<Self, RatingError> {
        Self::of_system(&Evidence::of(events.iter().copied()), |day| day)
    }

    /// `rules_day` gives the day whose rules apply to an event that began on a day. With none they
    /// are the latest.
    fn of_system(
        evidence: &Evidence,
        rules_day: impl Fn(Option<Date>) -> Option<Date>,
    ) -> Result<Self, RatingError> {
        let mut scales = evidence.events.iter().filter_map(|event| evidence.scale_in(event));
        let scale = scales.next();
        if scales.any(|other| Some(other) != scale) {
            return Err(RatingError(
                "Some of these events have three-digit grades and some have four-digit ratings. \
                 Rate them separately, give a player list, or name a system."
                    .to_owned(),
            ));
        } else if scale == Some(Scale::Grade) {
            return Self::because("clarke", "the players have three-digit grades");
        }
        let figures = evidence.figures();
        if figures.count == 0 {
            return Self::because(Scheme::USUAL, "nobody has a rating yet");
        }

        let objection = |federation: Issuer, event: &EventFacts| {
            let day = rules_day(event.first_day);
            let (lowest, floor) =
                (evidence.listed.unwrap_or(event.figures).lowest?, lowest_fide_rating(day));
            match federation {
                Issuer::Fide if i32::from(lowest.0) < floor => Some(format!(
                    "a player is rated {lowest}, and FIDE has no ratings below {floor}"
                )),
                Issuer::Ecf if day.is_some_and(|day| day < ECF_BEGAN) => {
                    Some("the ECF had no four-digit ratings before July 2020".to_owned())
                }
                Issuer::Fide | Issuer::Ecf | Issuer::UsChess | Issuer::Dwz | Issuer::Local => None,
            }
        };
        let stated = evidence.common(|event| event.stated_federation);
        let clues = [
            (
                stated.filter(|_| evidence.listed.is_none()),
                "the heading of the ratings column names it",
            ),
            (evidence.common(|event| Issuer::named_in(&event.title)), "the event's title names it"),
            (figures.federation(), "the players have its membership numbers"),
        ];
        let mut why_not = None;
        for (federation, clue) in clues.into_iter().filter_map(|(it, clue)| Some((it?, clue))) {
            match evidence.events.iter().find_map(|event| objection(federation, event)) {
                None => return Self::because(federation.key(), clue),
                objection => why_not = why_not.or(objection),
            }
        }
        let why =
            why_not.as_deref().unwrap_or("nothing shows which federation the ratings are from");
        // An unrated child among players of 800 is not worth 1500 to them.
        match (figures.sum + 50 * figures.count) / (100 * figures.count) * 100 {
            1500 => Self::because(Scheme::USUAL, why),
            average => {
                Self::because(&format!("{}:start={}", Scheme::USUAL, average.min(4000)), why)
            }
        }
    }

    fn because(system: &str, why: &str) -> Result<Self, RatingError> {
        let scheme = system.parse::<Scheme>().map_err(|error| RatingError(error.to_string()))?;
        let reasons = vec![format!("The {} system was chosen because {why}.", scheme.title())];
        Ok(Self { scheme, reasons })
    }

    /// US Chess rates games of 30 to 65 minutes as both regular and quick.
    fn allow_for_dual_rating(&mut self, evidence: &Evidence) {
        let is_dual =
            |event: &EventFacts| event.pace.minutes.is_some_and(|minutes| minutes <= 65.0);
        if self.scheme.name() == Issuer::UsChess.key() && evidence.events.iter().all(is_dual) {
            self.scheme = self.scheme.or_setting("dual", true);
        }
    }
}

fn quoted(event: &EventFacts) -> String {
    match event.title.as_str() {
        "" => "an event without a name".to_owned(),
        title => format!("\"{title}\""),
    }
}
