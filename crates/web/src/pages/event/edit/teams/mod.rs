//! Running a team event: its teams, its matches and their cards.

mod card;
mod card_tools;
mod fixtures;
pub mod list;
mod listed;
pub mod matches;
mod name_box;
mod penalties;
mod rounds;
pub mod settings;
mod squad;
mod team;
pub mod terms;

use std::rc::Rc;

use wallchart_core::{
    event::{Date, Event, TeamNo, TeamPlay},
    running::teams::Divisions,
};
use wallchart_report::long_day;

use super::{EventEditor, MATCHES};
use crate::{components::form::Answers, route::Route, storage::StoredEvent};

/// The option that opens a match's card.
pub const MATCH: &str = "match";

/// The address of a match's card.
pub fn card_route(id: &str, no: impl ToString) -> Route {
    Route::view(id, MATCHES).with(MATCH, no)
}

impl EventEditor {
    fn play(&self) -> Option<&TeamPlay> {
        self.event().team_play()
    }

    /// The league's other divisions.
    fn other_divisions(&self) -> Vec<Rc<StoredEvent>> {
        let mut others = self.record.other_sections(&self.app.events);
        others.retain(|other| other.event.team_play().is_some());
        others
    }

    /// Asks about the league, with this division as it was drawn.
    fn ask_league<T>(&self, ask: impl FnOnce(&Divisions) -> T) -> T {
        let sections = self.record.sections(&self.app.events);
        let ours = sections.iter().position(|it| it.id == self.record.id).unwrap_or(0);
        let others = sections.iter().filter(|it| it.id != self.record.id);
        let mut events: Vec<&Event> = others.map(|it| &it.event).collect();
        events.insert(ours, self.event());
        ask(&Divisions::new(&events, ours))
    }
}

/// Each team's number with its name, after an empty choice.
fn team_choices(play: &TeamPlay, none: &str) -> Vec<(String, String)> {
    let teams = play.teams.iter().map(|team| (team.no.to_string(), team.name.clone()));
    [(String::new(), none.to_owned())].into_iter().chain(teams).collect()
}

fn team_in(form: &Answers, name: &str) -> Result<TeamNo, String> {
    form.number(name)?.map(TeamNo).ok_or_else(|| "Choose the team.".to_owned())
}

fn night_name(night: u8) -> &'static str {
    Date::WEEKDAYS.get(usize::from(night).wrapping_sub(1)).copied().unwrap_or_default()
}

/// Such as `Tue 6 October 2026`.
fn day_words(date: Date) -> String {
    format!("{} {}", &night_name(date.weekday())[..3], long_day(date))
}
