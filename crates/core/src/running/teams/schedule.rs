//! A league's fixture list, with its dates.

use super::{ChangeError, Done, TeamEdit, is_begun, venues::arrange};
use crate::{
    event::{BySide, Date, Event, Kind, Match, MatchState, Round, Team},
    people::is_same_club,
    words::counted,
};

/// What a fixture list is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixturePlan {
    /// How often each two teams meet. The venue changes each time.
    pub cycles: u8,
    /// The day of round 1. Without it the fixtures have no days.
    pub first_day: Option<Date>,
    /// From one round to the next.
    pub weeks: u8,
    /// The day on which the second cycle begins, if there is a break before it.
    pub restart: Option<Date>,
    /// The league's other divisions, whose home matches are avoided.
    pub others: Vec<Event>,
}

impl FixturePlan {
    fn days(&self, length: usize) -> Result<Vec<Option<Date>>, ChangeError> {
        let mut days: Vec<Option<Date>> = Vec::new();
        for round in 0..length * usize::from(self.cycles) {
            let last = days.last().copied().flatten();
            let next = last.map(|last| last.plus_days(7 * u16::from(self.weeks)));
            days.push(match (self.restart.filter(|_| round == length), last) {
                (Some(_), None) => return Err("Give the date of round 1 as well.".into()),
                (Some(restart), Some(last)) if restart.days_since(last) < 7 => {
                    let last = last.in_words();
                    return Err(ChangeError(format!(
                        "The first half ends in the week beginning {last}. Start the second half \
                         later."
                    )));
                }
                (restart, _) => restart.or(next).or(self.first_day),
            });
        }
        Ok(days)
    }

    /// For each round, how many of a club's teams in other divisions are at home that week.
    fn hosted_elsewhere(&self, club: &str, days: &[Option<Date>]) -> Vec<u32> {
        let mut counts = vec![0; days.len()];
        for play in self.others.iter().filter_map(Event::team_play) {
            let teams = play.teams.iter().filter(|team| is_same_club(team.club(), club));
            let teams = Vec::from_iter(teams.map(|team| team.no));
            let round_of = |it: &Match| match it.date.filter(|_| self.first_day.is_some()) {
                Some(date) => {
                    (days.iter().flatten()).position(|&day| (0..7).contains(&date.days_since(day)))
                }
                None => Some(usize::from(it.round?.number()) - 1).filter(|&at| at < days.len()),
            };
            let at_home = play.matches.iter().filter(|it| teams.contains(&it.teams.home));
            at_home.filter_map(round_of).for_each(|round| counts[round] += 1);
        }
        counts
    }
}

/// The team's night in the week that begins with this day.
fn home_day(team: &Team, day: Date) -> Date {
    day.plus_days(
        team.night.map_or(0, |night| (u16::from(night) + 7 - u16::from(day.weekday())) % 7),
    )
}

impl TeamEdit<'_> {
    pub(super) fn schedule(&mut self, plan: &FixturePlan) -> Done {
        if self.kind() != Kind::RoundRobin {
            return Err("Only a league has a fixture list.".into());
        }
        let is_in = |no| self.was.team(no).is_some_and(|team| !team.withdrawn);
        let is_awarded = |of: &Match, state| {
            state == MatchState::Forfeited && is_in(of.teams.home) && is_in(of.teams.away)
        };
        if let Some((of, _)) =
            self.matches().find(|&it| is_begun(it) || is_awarded(it.0, it.1.state))
        {
            return Err(ChangeError(format!(
                "{} has been entered, so the list cannot be made again. Add or move fixtures one by one.",
                self.was.title_of(of)
            )));
        }
        let all = self.was.teams.iter().zip(self.was.club_indexes());
        let (teams, clubs): (Vec<&Team>, Vec<usize>) = all.filter(|it| !it.0.withdrawn).unzip();
        if teams.len() < 2 {
            return Err("Enter two teams or more first.".into());
        }
        if plan.cycles == 0 || plan.weeks == 0 && plan.restart.is_some() {
            return Err(
                "The teams must meet at least once, and a mid-season break needs at least a week \
                 between rounds."
                    .into(),
            );
        }
        let length = teams.len().next_multiple_of(2) - 1;
        let count = length * usize::from(plan.cycles);
        let too_long =
            || ChangeError(format!("That would take {count} rounds, and the limit is 99."));
        self.draft.rules.planned_rounds = Some(Round::new(count).ok_or_else(too_long)?);
        let stated = self.before.details().first_day;
        if let Some(first) = stated.filter(|&first| plan.first_day.is_some_and(|day| day < first)) {
            let first = first.in_words();
            return Err(ChangeError(format!(
                "The league’s first day is {first}. Begin later, or change that under Settings."
            )));
        }
        let days = plan.days(length)?;
        let elsewhere = self.was.teams.iter().map(|team| plan.hosted_elsewhere(team.club(), &days));
        self.drop_matches(|_| true);
        self.play().byes.clear();
        self.draft.details.round_dates.clear();
        let rounds = arrange(&clubs, plan.cycles.into(), &Vec::from_iter(elsewhere));
        for ((round, day), pairs) in Round::up_to(u8::MAX).zip(days).zip(rounds) {
            for [home, away] in pairs.into_iter().map(|pair| pair.map(|at| teams[at])) {
                let date = day.map(|day| if plan.weeks > 0 { home_day(home, day) } else { day });
                self.push_match(BySide::new(home.no, away.no), Some(round), date)?;
            }
        }
        let fixtures = counted(self.play().matches.len(), "fixture");
        Ok(format!("The fixture list is made: {fixtures} in {}.", counted(count, "round")))
    }
}
