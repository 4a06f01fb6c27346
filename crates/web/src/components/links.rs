//! Where the links in a report lead, in the app.

use wallchart_core::event::{MatchNo, Round, StartNo, TeamNo};
use wallchart_report::Link;

use crate::{
    pages::{
        book::{POOL, TO},
        event::edit,
        series,
    },
    route::{Route, RoutePage},
};

/// The option that opens the panel, such as `show=tiebreak:12:BH/C1`.
pub const SHOW: &str = "show";

/// `None` if the link has no meaning at this address.
pub fn target(from: &Route, link: &Link) -> Option<Route> {
    let id = match &from.page {
        RoutePage::Event(_, view)
            if view == edit::PLAYERS
                && let Link::Player(no) = link =>
        {
            return Some(from.with(edit::OPEN, no));
        }
        RoutePage::Event(id, _) => id,
        RoutePage::Book(id, _) => return in_book(from, id, link),
        RoutePage::Series => return in_series(from, link),
        RoutePage::Home
        | RoutePage::Events
        | RoutePage::Compare
        | RoutePage::Books
        | RoutePage::FederationLists
        | RoutePage::Calculator
        | RoutePage::NewEvent
        | RoutePage::Publish
        | RoutePage::Backup
        | RoutePage::Removed
        | RoutePage::Help(_)
        | RoutePage::Unknown => return None,
    };
    let shown = match link {
        Link::Round(round) => {
            return Some(Route::view(id, "rounds").with("round", round));
        }
        Link::Player(no) => format!("player:{no}"),
        Link::Place(no) => format!("place:{no}"),
        Link::Tiebreak(no, code) => format!("tiebreak:{no}:{code}"),
        Link::Rating(no) => format!("rating:{no}"),
        Link::Draw(no) => format!("draw:{no}"),
        Link::Norm(no, norm) => format!("norm:{no}:{norm}"),
        Link::Board(round, no) => format!("board:{no}:{round}"),
        Link::Team(no) => format!("team:{no}"),
        Link::TeamPlace(no) => format!("team-place:{no}"),
        Link::Match(no) => format!("match:{no}"),
        Link::TeamPairing(round, no) => format!("team-pairing:{no}:{round}"),
        Link::Filed(id) => return Some(Route::event(id)),
        Link::Row(_) | Link::Person(_) | Link::Statement(..) | Link::List(_) => {
            return None;
        }
    };
    Some(from.with(SHOW, shown))
}

fn in_series(from: &Route, link: &Link) -> Option<Route> {
    if let Link::Person(key) = link {
        return Some(from.with(SHOW, format!("person:{key}")));
    }
    let book = from.option(series::BOOK)?;
    in_book(&RoutePage::Book(book.to_owned(), "events".to_owned()).into(), book, link)
}

fn in_book(from: &Route, id: &str, link: &Link) -> Option<Route> {
    let shown = match link {
        Link::List(day) => {
            return Some(Route::book(id).with(POOL, from.text(POOL)).with(TO, day));
        }
        Link::Person(key) => format!("person:{key}"),
        Link::Statement(key, day) => format!("statement:{key}:{day}"),
        Link::Filed(id) => format!("event:{id}"),
        Link::Player(_)
        | Link::Row(_)
        | Link::Round(_)
        | Link::Place(_)
        | Link::Tiebreak(..)
        | Link::Rating(_)
        | Link::Board(..)
        | Link::Draw(_)
        | Link::Norm(..)
        | Link::Team(_)
        | Link::TeamPlace(_)
        | Link::Match(_)
        | Link::TeamPairing(..) => return None,
    };
    Some(from.with(SHOW, shown))
}

/// The link whose panel is open at this address.
pub fn shown(route: &Route) -> Option<Link> {
    let mut parts = route.option(SHOW)?.splitn(3, ':');
    let (kind, subject, rest) = (parts.next()?, parts.next()?, parts.next());
    if let RoutePage::Book(..) | RoutePage::Series = route.page {
        return match (kind, rest) {
            ("person", None) => Some(Link::Person(subject.to_owned())),
            ("statement", Some(day)) => {
                Some(Link::Statement(subject.to_owned(), day.parse().ok()?))
            }
            ("event", None) => Some(Link::Filed(subject.to_owned())),
            _ => None,
        };
    }
    let no = StartNo(subject.parse().ok()?);
    let (team, round) =
        (subject.parse().map(TeamNo), |text: &str| Round::new(text.parse::<u8>().ok()?));
    match (kind, rest) {
        ("team", None) => Some(Link::Team(team.ok()?)),
        ("team-place", None) => Some(Link::TeamPlace(team.ok()?)),
        ("match", None) => Some(Link::Match(MatchNo(subject.parse().ok()?))),
        ("team-pairing", Some(text)) => Some(Link::TeamPairing(round(text)?, team.ok()?)),
        ("player", None) => Some(Link::Player(no)),
        ("place", None) => Some(Link::Place(no)),
        ("tiebreak", Some(code)) => Some(Link::Tiebreak(no, code.to_owned())),
        ("rating", None) => Some(Link::Rating(no)),
        ("draw", None) => Some(Link::Draw(no)),
        ("norm", Some(title)) => Some(Link::Norm(no, title.parse().ok()?)),
        ("board", Some(text)) => Some(Link::Board(round(text)?, no)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panels_address_leads_back_to_its_link() {
        let no = StartNo(12);
        let tiebreak = Link::Tiebreak(no, "BH/C1:x".to_owned());
        let board = Link::Board(Round::MAX, no);
        for link in [
            Link::Player(no),
            Link::Place(no),
            tiebreak,
            Link::Rating(no),
            Link::Draw(no),
            Link::Norm(no, wallchart_core::norms::Norm::Wim),
            board,
            Link::Team(TeamNo(3)),
            Link::TeamPlace(TeamNo(3)),
            Link::Match(MatchNo(7)),
            Link::TeamPairing(Round::MAX, TeamNo(3)),
        ] {
            let written = target(&Route::event("club"), &link).unwrap().to_string();
            assert_eq!(shown(&Route::parse(&written)), Some(link));
        }
    }
}
