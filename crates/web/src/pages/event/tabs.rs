//! Which views an event has, what it calls them, and their order.

use wallchart_core::{
    event::{Event, Kind, TeamPlay},
    norms,
    running::Stage,
};

use super::{
    edit::{ATTENDANCE, BOARDS, MATCHES, PLAYERS, SETTINGS, TEAMS},
    hall,
};
use crate::{clock::today, route::Route, storage::StoredEvent};

/// A view's name in the address, and its tab.
pub type Tab = (&'static str, &'static str);

const STANDINGS: &str = "standings";

/// Those that an event does not offer still answer to their addresses.
pub const ALL: [Tab; 16] = [
    (BOARDS, "Pairings"),
    (MATCHES, "Pairings"),
    (ATTENDANCE, "Who is here"),
    (TEAMS, "Teams"),
    (PLAYERS, "Players"),
    (STANDINGS, "Standings"),
    ("crosstable", "Crosstable"),
    ("prizes", "Prizes"),
    ("rounds", "Rounds"),
    ("chances", "Chances"),
    ("ratings", "Ratings"),
    ("norms", "Norms"),
    ("fairness", "Fairness"),
    ("statistics", "Statistics"),
    (hall::VIEW, "In the hall"),
    (SETTINGS, "Settings"),
];

/// The views that a team event has in its own way, with their tabs there.
pub const FOR_TEAMS: [Tab; 6] = [
    (STANDINGS, "Table"),
    ("crosstable", "Crosstable"),
    ("prizes", "Scorers"),
    ("rounds", "Matches"),
    ("chances", "Chances"),
    ("fairness", "Chances"),
];

pub fn label(event: &Event, (view, usual): Tab) -> &'static str {
    match (event.team_play(), view) {
        (Some(_), BOARDS | MATCHES) => "Enter results",
        (Some(_), _) => FOR_TEAMS.iter().find(|tab| tab.0 == view).map_or(usual, |tab| tab.1),
        (None, BOARDS | MATCHES) if !super::edit::has_rounds(event) => "Games",
        (None, _) => usual,
    }
}

fn is_offered(event: &Event, view: &str) -> bool {
    let teams = event.team_play().map(TeamPlay::kind);
    match view {
        BOARDS => teams.is_none(),
        MATCHES | TEAMS => teams.is_some(),
        ATTENDANCE => event.has_nights(),
        hall::VIEW => !event.is_challenge_ladder(),
        "fairness" => teams.is_none() && !event.has_nights(),
        "chances" => teams.is_some_and(|kind| !matches!(kind, Kind::Swiss | Kind::Knockout)),
        "norms" => norms::are_conceivable(event),
        _ => true,
    }
}

pub fn is_being_run(event: &Event) -> bool {
    event.has_nights() || today().is_ok_and(|today| Stage::of(event, today).is_some())
}

/// The pairings come first while the event is being run, and the standings once it is over.
pub fn of(event: &Event, is_being_run: bool) -> Vec<Tab> {
    let mut tabs = ALL;
    if !is_being_run {
        let for_running = ALL.iter().take_while(|tab| tab.0 != STANDINGS).count();
        tabs[..ALL.len() - 1].rotate_left(for_running);
    }
    let offered = tabs.into_iter().filter(|tab| is_offered(event, tab.0));
    offered.map(|tab| (tab.0, label(event, tab))).collect()
}

/// Where an event opens.
pub fn first(StoredEvent { id, event, .. }: &StoredEvent) -> Route {
    let view = match (is_being_run(event), event.team_play()) {
        (false, _) => STANDINGS,
        (true, Some(_)) => MATCHES,
        (true, None) => super::edit::first_view(event),
    };
    Route::view(id, view)
}
