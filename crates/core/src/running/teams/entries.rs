//! Which teams are in the event, and their numbers.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{ChangeError, Changed, Done, TeamEdit, is_begun};
use crate::{
    event::{Event, Kind, Match, Team, TeamNo},
    people::folded,
    random::DrawKey,
    sorting::CompactSort,
    words::counted,
};

impl TeamEdit<'_> {
    fn check_name(&mut self, team: &Team) -> Result<(), ChangeError> {
        let plain = |name: &str| Vec::from_iter(name.split_whitespace().map(folded));
        let name = plain(&team.name);
        if name.is_empty() {
            return Err("Each team needs a name.".into());
        }
        match self.play().teams.iter().any(|it| it.no != team.no && plain(&it.name) == name) {
            true => Err(ChangeError(format!("There is already a team called {}.", team.name))),
            false => Ok(()),
        }
    }

    /// Gives the number that it now has.
    fn append(&mut self, team: Team) -> Result<TeamNo, ChangeError> {
        if self.kind() == Kind::Knockout && !self.was.matches.is_empty() {
            return Err("The cup has already been paired. Unpair its rounds first.".into());
        }
        let no = TeamNo(self.play().teams.last().map_or(0, |last| last.no.0).saturating_add(1));
        let team = Team { no, squad: Vec::new(), withdrawn: false, ..team };
        self.check_name(&team)?;
        self.play().teams.push(team);
        Ok(no)
    }

    fn lacks_fixtures(&self) -> &'static str {
        match self.kind() == Kind::RoundRobin && !self.was.matches.is_empty() {
            true => " Make the fixture list again, or add its fixtures by hand.",
            false => "",
        }
    }

    pub(super) fn enter(&mut self, teams: Vec<Team>) -> Done {
        let summary = match &teams[..] {
            [] => return Err("There is no team to enter.".into()),
            [only] => format!("{} is entered.", only.name),
            _ => format!("{} teams are entered.", teams.len()),
        };
        teams.into_iter().try_for_each(|team| self.append(team).map(drop))?;
        Ok(summary + self.lacks_fixtures())
    }

    pub(super) fn amend(&mut self, team: Team) -> Done {
        let old = self.team(team.no)?;
        if old.name != team.name {
            self.check_name(&team)?;
        }
        let (no, summary) = (team.no, format!("The details of {} are changed.", team.name));
        *self.team_mut(no)? = Team { squad: old.squad.clone(), withdrawn: old.withdrawn, ..team };
        Ok(summary)
    }

    pub(super) fn remove(&mut self, no: TeamNo) -> Done {
        let (team, is_theirs) = (self.team(no)?, |it: &Match| it.side_of(no).is_some());
        let theirs = Vec::from_iter(self.matches().filter(|it| is_theirs(it.0)));
        if theirs.iter().any(|&it| self.kind() != Kind::RoundRobin || is_begun(it)) {
            let done = if self.kind() == Kind::RoundRobin { "played" } else { "been paired" };
            return Err(ChangeError(format!("{} has {done}. Withdraw it instead.", team.name)));
        }
        self.drop_matches(is_theirs);
        let play = self.play();
        play.teams.retain(|team| team.no != no);
        play.byes.retain(|bye| bye.team != no);
        play.penalties.retain(|penalty| penalty.team != no);
        self.drop_unattached(&team.squad);
        self.renumber();
        Ok(match theirs.len() {
            0 => format!("{} is removed.", team.name),
            count => format!("{} is removed, with {}.", team.name, counted(count, "fixture")),
        })
    }

    pub(super) fn move_to(&mut self, no: TeamNo, to: TeamNo) -> Done {
        self.check_numbers_are_open()?;
        let (name, teams) = (&self.team(no)?.name, &mut self.play().teams);
        if !(1..=teams.len()).contains(&usize::from(to.0)) {
            return Err(ChangeError(format!("The numbers go from 1 to {}.", teams.len())));
        }
        let moved = Vec::from_iter(teams.extract_if(.., |team| team.no == no));
        teams.splice(usize::from(to.0) - 1..usize::from(to.0) - 1, moved);
        self.renumber();
        Ok(format!("{name} is number {to}."))
    }

    /// A team's strength is the mean rating of those who would fill its boards.
    pub(super) fn seed(&mut self, lots: Option<u64>) -> Done {
        self.check_numbers_are_open()?;
        let event = self.before;
        let strength = |team: &Team| {
            let top = team.squad.iter().take(event.boards_in_a_match().into());
            let ratings = Vec::from_iter(top.filter_map(|&no| event.player(no)?.rating));
            let sum: u64 = ratings.iter().map(|rating| u64::from(rating.0)).sum();
            (1000 * sum).checked_div(ratings.len() as u64)
        };
        let teams = &mut self.play().teams;
        match lots {
            Some(seed) => DrawKey::new(seed).draws().shuffle(teams),
            None if teams.iter().all(|team| strength(team).is_none()) => {
                return Err(
                    "No squad has a rated player yet. Click a team to add players to it.".into()
                );
            }
            None => teams.compact_sort_by_cached_key(|team| Reverse(strength(team))),
        }
        self.renumber();
        Ok(format!("The teams are numbered by {}.", if lots.is_some() { "lot" } else { "rating" }))
    }

    fn check_numbers_are_open(&self) -> Result<(), ChangeError> {
        match self.kind() == Kind::Knockout && !self.was.matches.is_empty() {
            true => {
                Err("The cup’s pairings depend on the team numbers. Unpair its rounds first."
                    .into())
            }
            false => Ok(()),
        }
    }

    /// Numbers the teams from 1, as they now stand in the draft.
    fn renumber(&mut self) {
        let play = self.play();
        let new = BTreeMap::from_iter(play.teams.iter().map(|it| it.no).zip((1..).map(TeamNo)));
        (play.teams.iter_mut().map(|team| &mut team.no))
            .chain(play.matches.iter_mut().flat_map(|it| [&mut it.teams.home, &mut it.teams.away]))
            .chain(play.byes.iter_mut().map(|bye| &mut bye.team))
            .chain(play.penalties.iter_mut().map(|penalty| &mut penalty.team))
            .for_each(|no| *no = new.get(no).copied().unwrap_or(*no));
        let accelerated = play.rules.acceleration.iter_mut().map(|it| &mut it.teams);
        for teams in accelerated.chain(play.rules.forbidden.iter_mut().map(|it| &mut it.teams)) {
            *teams = teams.iter().filter_map(|no| new.get(no).copied()).collect();
        }
    }
}

/// Moves a team that has not played to another division, with its squad. It gives the division that
/// the team left, then the one that it joined.
///
/// # Errors
/// If it cannot leave the one or enter the other.
pub fn transfer_team(from: &Event, no: TeamNo, to: &Event) -> Result<[Changed; 2], ChangeError> {
    let (mut left, mut joined) = (TeamEdit::new(from)?, TeamEdit::new(to)?);
    let team = left.team(no)?;
    left.remove(no)?;
    let new = joined.append(team.clone())?;
    for player in team.squad.iter().filter_map(|&no| from.player(no)) {
        joined.register_one(new, player.clone())?;
    }
    let division = to.details().section.as_deref().unwrap_or(&to.details().name);
    let summary = format!("{} is moved to {division}.{}", team.name, joined.lacks_fixtures());
    Ok([left.finish(summary.clone())?, joined.finish(summary)?])
}
