//! A team from season to season.

use wallchart_core::{
    event::{Event, Season, TeamPlay},
    people::folded,
    sorting::CompactSort,
    standings::Place,
    teams::{Progress, TeamTable},
};

use crate::{Block, Cell, Column, Link, Role, Table, players::rank_cell};

/// How a team did in one event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamSeason {
    /// The event's id.
    pub id: String,
    /// Its title.
    pub title: String,
    /// Such as `2025–26`.
    pub season: String,
    /// The team's place there.
    pub place: Place,
    /// The number of teams.
    pub teams: usize,
    /// The event has ended.
    pub is_final: bool,
}

impl TeamSeason {
    /// `None` if the event has no team of this name. Its season is taken to begin in July.
    pub fn of(id: &str, event: &Event, name: &str) -> Option<Self> {
        let team = event.team_play().and_then(|play| Self::team_in(play, name))?;
        Some(Self {
            id: id.to_owned(),
            title: event.title(),
            season: event.start().map(|day| Season::of(day, 7).to_string()).unwrap_or_default(),
            place: TeamTable::of(event)?.place(team),
            teams: event.team_play()?.teams.len(),
            is_final: Progress::of(event)?.is_final,
        })
    }

    /// The index of the team that has this name, whatever its capitals and accents.
    pub fn team_in(play: &TeamPlay, name: &str) -> Option<usize> {
        let name = folded(name);
        play.teams.iter().position(|team| folded(&team.name) == name)
    }
}

/// A team's places in the events that it entered, the latest season first; `None` for fewer than two.
pub fn team_seasons(mut seasons: Vec<TeamSeason>) -> Option<Block> {
    seasons.compact_sort_by(|a, b| b.season.cmp(&a.season));
    let columns = vec![
        Column::new("season", "Season", Role::Text),
        Column::new("event", "Event", Role::Name),
        Column::new("rank", "Place", Role::Total),
        Column::new("teams", "Of", Role::Number),
        Column::for_people("", Role::Text),
    ];
    let mut rows = Table::new("seasons", "Seasons", columns);
    for it in &seasons {
        rows.push(vec![
            it.season.as_str().into(),
            Cell::from(it.title.as_str()).linked(Link::Filed(it.id.clone())),
            rank_cell(&it.place),
            Cell::integer(it.teams),
            (!it.is_final).then_some("so far").into(),
        ]);
    }
    (seasons.len() > 1).then(|| rows.into())
}
