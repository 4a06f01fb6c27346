//! Finding a team or a match again in another version of an event, whose numbers may differ.

use super::{ChangeError, MatchChange, Seated, TeamChange, TeamSettings, last_round};
use crate::{
    event::{Event, MatchNo, StartNo, Team, TeamNo},
    running::same_player,
};

/// The number in `new` of the team that has this one in `old`. It goes by its name, unless that has
/// been changed.
pub fn same_team(old: &Event, no: TeamNo, new: &Event) -> Option<TeamNo> {
    let (old, new) = (old.team_play()?, new.team_play()?);
    let name = &old.team(no)?.name;
    let is_renamed = |team: &&Team| {
        old.teams.len() == new.teams.len() && old.teams.iter().all(|known| known.name != team.name)
    };
    let named = new.team(no).into_iter().chain(&new.teams).find(|team| team.name == *name);
    named.or(new.team(no).filter(is_renamed)).map(|team| team.no)
}

/// Whether a number still names a match of the same home and away teams.
fn is_same_match(old: &Event, no: MatchNo, new: &Event) -> bool {
    let teams = |event: &Event| {
        let play = event.team_play()?;
        Some(play.matches[play.match_index(no)?].teams)
    };
    let both = teams(old).zip(teams(new));
    both.is_some_and(|(was, is)| was.map(|team| same_team(old, team, new)) == is.map(Some))
}

impl TeamChange {
    /// A change that was meant for `seen`, as it must read to do the same to `now`.
    ///
    /// # Errors
    /// If its team, match or player has gone, or what it rests on has changed.
    pub fn carried_over(mut self, seen: &Event, now: &Event) -> Result<Self, ChangeError> {
        let changed = |what: &str| {
            ChangeError(format!(
                "Nothing was done, because {what} changed in the meantime. Try again."
            ))
        };
        let unchanged = |is_so: bool, what: &str| if is_so { Ok(()) } else { Err(changed(what)) };
        let team = |no: &mut TeamNo| {
            same_team(seen, *no, now).map(|same| *no = same).ok_or_else(|| changed("the teams"))
        };
        let player = |no: &mut StartNo| {
            same_player(seen, *no, now).map(|same| *no = same).ok_or_else(|| changed("the players"))
        };
        let same_match = |no: MatchNo| unchanged(is_same_match(seen, no, now), "the match");
        match &mut self {
            Self::Terms(_) => {
                unchanged(TeamSettings::of(seen) == TeamSettings::of(now), "the settings")?
            }
            Self::Draw { .. } | Self::Unpair => {
                let [was, is] = [seen, now].map(|event| event.team_play().map(last_round));
                unchanged(was == is, "the rounds")?;
            }
            Self::Amend(Team { no, .. })
            | Self::Remove(no)
            | Self::Withdraw(no)
            | Self::Annul(no)
            | Self::Return(no)
            | Self::Renumber { team: no, .. }
            | Self::Bye { team: no, .. }
            | Self::Register { team: no, .. } => team(no)?,
            Self::Reorder { team: no, player: who, .. } => team(no).and_then(|()| player(who))?,
            Self::Add { teams, .. } => {
                team(&mut teams.home).and_then(|()| team(&mut teams.away))?
            }
            Self::Match(no, change) => {
                same_match(*no)?;
                if let MatchChange::Seat { who: Seated::Entered(who), .. } = change {
                    player(who)?;
                }
            }
            Self::Penalise(penalty) | Self::Pardon(penalty) => {
                team(&mut penalty.team)?;
                penalty.in_match.map(same_match).transpose()?;
            }
            Self::Enter(_) | Self::Seed { .. } | Self::Schedule(_) => {}
        }
        Ok(self)
    }
}
