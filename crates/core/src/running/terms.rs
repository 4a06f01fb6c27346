//! An event's details and rules.

use super::{ChangeError, ChangeInProgress, Done};
use crate::{
    event::{Date, Details, EventRules, Kind, Rating, Round},
    pairing::System,
    spec::Spec,
    tiebreak::TiebreakOrder,
};

/// A rate of play that is changed loses the code that stood for the old one.
pub(super) fn checked_details(mut details: Details, old: &Details) -> Result<Details, ChangeError> {
    if details.first_day.zip(details.last_day).is_some_and(|(first, last)| last < first) {
        return Err("The last day is before the first.".into());
    }
    let is_outside = |day: &Date| {
        details.first_day.is_some_and(|first| *day < first)
            || details.last_day.is_some_and(|last| *day > last)
    };
    let mut new_days =
        details.round_dates.iter().filter(|it| old.round_dates.get(it.0) != Some(it.1));
    if let Some((round, day)) = new_days.find(|(_, day)| is_outside(day)) {
        let day = day.in_words();
        return Err(ChangeError(format!(
            "Round {round} is on {day}, which is not between the first day and the last."
        )));
    }
    if details.time_control != old.time_control && details.time_code == old.time_code {
        details.time_code = None;
    }
    Ok(details)
}

impl ChangeInProgress<'_> {
    pub(super) fn set_terms(&mut self, details: Details, rules: EventRules) -> Done {
        let details = checked_details(details, self.before.details())?;
        let old = self.before.rules();
        // A file's own list may name codes that are not known here.
        if let Some(codes) = rules.tiebreaks.as_ref().filter(|_| rules.tiebreaks != old.tiebreaks) {
            codes.parse::<TiebreakOrder>()?;
        }
        let paired = self.before.rounds().unwrap_or(0);
        if rules.planned_rounds != old.planned_rounds
            && rules.planned_rounds.is_some_and(|last| last.number() < paired)
        {
            return Err(ChangeError(format!("Round {paired} is already paired. Unpair it first.")));
        }
        if self.has_begun()
            && old.pairing_system.is_some()
            && old.kind.is_some_and(|kind| Some(kind) != rules.kind)
        {
            return Err(
                "The kind of event cannot change once it is paired. Unpair the rounds first."
                    .into(),
            );
        }
        if self.has_begun() && rules.nights.is_some() != old.nights.is_some() {
            return Err("An event cannot change to or from club nights once it is paired.".into());
        }
        if rules.kind == Some(Kind::Ladder) && rules.nights.is_none() && paired > 0 {
            return Err("This event has rounds, so it cannot be a ladder.".into());
        }
        let last = rules.planned_rounds;
        (self.draft.details, self.draft.rules) = (details, rules);
        self.plan(last);
        Ok("The event’s settings are changed.".to_owned())
    }

    pub(super) fn set_prizes(&mut self, list: Option<String>) -> Done {
        self.draft.rules.prizes = list;
        Ok("The prize list is changed.".to_owned())
    }

    pub(super) fn set_unrated_as(&mut self, rating: Option<Rating>) -> Done {
        self.draft.rules.unrated_as = rating;
        Ok("The rating assumed for unrated players is changed.".to_owned())
    }

    /// Those who have withdrawn stay away from any rounds that are added.
    fn plan(&mut self, last: Option<Round>) {
        self.draft.rules.planned_rounds = last;
        let old = self.before.rules().planned_rounds;
        if last != old && !self.has_teams() && (self.is_swiss() || !self.has_begun()) {
            self.mark_withdrawals_of_the_file(|_| true);
        }
        if last.is_some() && last < old {
            self.draft.byes.retain(|bye| bye.round <= last);
        }
    }

    /// Until it begins, the length of an all-play-all or a knockout follows its entries.
    pub(super) fn fit_schedule(&mut self) -> Result<(), ChangeError> {
        let (rules, players) = (&self.draft.rules, self.draft.players.len().max(2));
        let still_in = self.draft.players.iter().filter(|it| it.withdrawn_after.is_none()).count();
        let rounds = match (rules.kind, &rules.pairing_system) {
            _ if !self.draft.games.is_empty() => return Ok(()),
            (Some(Kind::Knockout), _) => still_in.max(2).next_power_of_two().ilog2() as usize,
            (Some(Kind::RoundRobin), Some(system)) if !System::is_lacking(system) => {
                let cycles = Spec::parse(system)?.number("cycles", 1..=99)?.unwrap_or(1);
                cycles * (players.next_multiple_of(2) - 1)
            }
            (Some(Kind::Swiss | Kind::RoundRobin | Kind::Ladder) | None, _) => return Ok(()),
        };
        let too_long =
            || ChangeError(format!("That would take {rounds} rounds, and the limit is 99."));
        let last = Some(Round::new(rounds).ok_or_else(too_long)?);
        if last != self.draft.rules.planned_rounds {
            self.plan(last);
        }
        Ok(())
    }
}
