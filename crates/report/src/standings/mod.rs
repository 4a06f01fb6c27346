//! The standings, and everything that explains them.

mod alternatives;
mod card;
mod catalogue;
mod keizer;
mod published;
mod reasons;
mod table;
pub(crate) mod values;
pub(crate) mod working;

use wallchart_core::{
    event::Kind,
    standings::Standings,
    tiebreak::{Edition, Tiebreak},
};

pub use alternatives::{category_leaders, other_lists};
pub use card::player_card;
pub use catalogue::tiebreak_catalogue;
pub use keizer::keizer_total;
pub use reasons::{place_working, why_ahead};
pub(crate) use table::{because, notes_on_places};
pub use table::{category_standings, plain_standings, standings};
pub(crate) use values::TiebreakColumns;
pub use working::tiebreak_working;

use crate::{Cell, Link, Report, players::name_in_sentence};

impl Report {
    pub(crate) fn about_standings(standings: &Standings<'_>, subject: &str) -> Self {
        Self::about_round(standings.event(), subject, standings.options().after)
    }

    /// For a page about one player or two: the event moves down to the subtitle.
    fn about_players(standings: &Standings<'_>, title: String) -> Self {
        let mut report = Self::about_standings(standings, "");
        let event = std::mem::replace(&mut report.title, title);
        report.subtitle.insert(0, event);
        report
    }
}

/// What stands beside a player's place. A Keizer total leads to its calculation.
pub(crate) fn total_cell(standings: &Standings<'_>, player: usize) -> Cell {
    let mut cell = Cell::from(standings.total(player));
    cell.link = standings.keizer().map(|_| Link::Place(standings.event().players()[player].no));
    cell
}

/// For a title or a table.
fn name<'e>(standings: &Standings<'e>, player: usize) -> &'e str {
    standings.event().label_at(player)
}

fn in_sentence(standings: &Standings<'_>, player: usize) -> String {
    name_in_sentence(standings.event(), player)
}

pub(crate) fn edition_words(edition: Edition) -> String {
    match edition {
        Edition::Before2023 => "FIDE's rules before September 2023".to_owned(),
        Edition::Of2023 | Edition::Of2024 | Edition::Of2026 => format!("FIDE's rules of {edition}"),
    }
}

/// The tie-breaks in words, and the rules behind them, each with where it came from.
pub(crate) fn method(standings: &Standings<'_>) -> Vec<String> {
    if let Some(lists) = standings.keizer() {
        return keizer::method(standings, lists);
    }
    let (event, options) = (standings.event(), standings.options());
    let names =
        standings.tiebreaks().iter().map(|tiebreak| format!("{} ({tiebreak})", tiebreak.name()));
    let names: Vec<String> = names.collect();
    let knockout = (standings.kind() == Kind::Knockout)
        .then(|| "Places are decided by how far each player got in the knockout.".to_owned());
    if standings.kind() == Kind::Ladder {
        return vec![
            "Places are positions on the ladder. Whoever beats a higher player takes that \
             player's place."
                .to_owned(),
        ];
    }
    let first = knockout.into_iter().chain(published::status(standings));
    if names.is_empty() && event.team_play().is_some() {
        return vec![
            "These are the players of a team event, in order of their own scores.".to_owned(),
        ];
    } else if names.is_empty() {
        return first.chain(["Ties are not broken.".to_owned()]).collect();
    }
    let source = match (&options.tiebreaks, standings.list().named(), &event.rules().tiebreaks) {
        (None, ..) if let Some(source) = published::source(standings) => format!(" {source}"),
        (None, Some(_), None) => {
            " The event does not specify any, so these are the usual ones.".to_owned()
        }
        (None, None, _) => " These are the event's own tie-breaks.".to_owned(),
        (_, Some(named), _) => format!(" These are the \"{}\" tie-breaks.", named.name()),
        (Some(_), None, _) => String::new(),
    };
    let kind = match standings.kind() {
        Kind::Swiss => "a Swiss",
        Kind::RoundRobin => "a round robin",
        Kind::Knockout => "a knockout",
        Kind::Ladder => "a ladder",
    };
    let why = match (options.edition.or(event.rules().edition), event.start().and_then(Edition::on))
    {
        (Some(_), _) => "",
        (None, Some(_)) => ", which applied on the event's date",
        (None, None) => ", the latest, since the event has no date",
    };
    let rules = standings.tiebreaks().iter().any(Tiebreak::is_fides).then(|| {
        format!("Calculated for {kind} under {}{why}.", edition_words(standings.edition()))
    });
    let order = format!("Tie-breaks, in order: {}.{source}", names.join(", "));
    first.chain([order]).chain(published::comparison(standings)).chain(rules).collect()
}
