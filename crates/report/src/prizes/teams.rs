//! Prizes for teams.

use wallchart_core::prizes::{Money, PrizeTeam, TeamContest};

use super::{PrizeReport, offer::class_name};
use crate::{
    Cell, Column, Role, Table, Tone,
    words::{counted, listed},
};

/// Teams that win nothing are shown down to this place.
const RUNNERS_UP: u32 = 3;

impl PrizeReport<'_> {
    /// A table for each class of team prizes that has a team.
    pub(super) fn team_tables(&self) -> Vec<Table> {
        let contests = self.settlement.teams.iter().filter(|contest| !contest.teams.is_empty());
        contests.map(|contest| self.team_table(contest)).collect()
    }

    fn team_table(&self, contest: &TeamContest) -> Table {
        let columns = vec![
            Column::new("rank", "Place", Role::Place),
            Column::new("name", "Team", Role::Name),
            Column::new("points", "Points", Role::Number),
            Column::new("amount", "Prize", Role::Total),
            Column::new("prize", "For", Role::Text),
            Column::new("working", "Scores that count", Role::Text),
        ];
        let caption = class_name(&self.list.classes()[contest.class]);
        let mut table = Table::new("teams", caption, columns);
        for (at, team) in contest.teams.iter().enumerate() {
            let prizes = self.team_prizes(contest, at);
            if prizes.is_none() && team.rank > RUNNERS_UP {
                break;
            }
            let is_shared = contest.teams.iter().filter(|it| it.rank == team.rank).count() > 1;
            let rank = Cell::integer(team.rank);
            table.push(vec![
                if is_shared { rank.shown_as(format!("{}=", team.rank)) } else { rank },
                Cell::from(team.name.as_str()).toned(prizes.is_none().then_some(Tone::Muted)),
                team.total.into(),
                (team.amount > Money::ZERO).then(|| self.money(team.amount)).into(),
                prizes.into(),
                members(team).into(),
            ]);
        }
        table
    }

    fn team_prizes(&self, contest: &TeamContest, team: usize) -> Option<String> {
        let prizes = listed(contest.prizes_of(team).into_iter().map(|id| self.prize(id)));
        let shares =
            contest.pools.iter().any(|it| it.players.len() > 1 && it.players.contains(&team));
        let trophies = contest.trophies.iter().filter(|trophy| trophy.players.contains(&team));
        let trophies = trophies.filter_map(|trophy| {
            let name = self.list.prize(trophy.prize).trophy.as_ref()?;
            Some(match trophy.players.len() {
                1 => format!(", with {name}"),
                _ => format!("; {name} is undecided"),
            })
        });
        let share = if shares { "Share of " } else { "" };
        (!prizes.is_empty()).then(|| format!("{share}{prizes}{}", String::from_iter(trophies)))
    }

    /// Why a team prize has no team.
    pub(super) fn team_cautions(&self) -> Vec<String> {
        let without_teams = self.settlement.teams.iter().filter(|contest| contest.teams.is_empty());
        let caution = |contest: &TeamContest| {
            let size = self.list.classes()[contest.class].team.as_ref()?.size;
            Some(match contest.lacks_sections {
                true => "The team prize is for the whole congress, whose other sections are not here. If \
                         it is for this one alone, add \"in this section\" to its line."
                    .to_owned(),
                false => format!("No team has {} who played a game.", counted(size, "player")),
            })
        };
        without_teams.filter_map(caution).collect()
    }
}

fn members(team: &PrizeTeam) -> String {
    let members = team.members.iter().map(|member| match &member.section {
        Some(section) => format!("{} {} ({section})", member.name, member.score),
        None => format!("{} {}", member.name, member.score),
    });
    Vec::from_iter(members).join("; ")
}
