//! The roll of honour: each competition's winners, year by year.

use std::collections::BTreeMap;

use maud::{Markup, html};
use wallchart_core::sorting::CompactSort;

use super::front;
use crate::{
    Site, SiteFile,
    addresses::{HOME, HONOURS, Links},
    calendar::parts,
    frame::{Area, PageWriter, heading, shown},
};

pub(super) fn page(site: &Site) -> Vec<SiteFile> {
    let mut page = PageWriter::new(site, HONOURS, Area::Honours);
    let (links, finished) =
        (page.links, || site.latest_first().filter(|&at| site.entries[at].is_over));
    let title = |at: usize| site.lists.book().events()[at].title();
    let mut competitions: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for at in finished() {
        competitions.entry(parts(&title(at)).0.to_lowercase()).or_default().push(at);
    }
    let mut competitions = Vec::from_iter(competitions.into_values());
    competitions.compact_sort_by_key(|events| std::cmp::Reverse(events.len()));
    let when = |at: usize| {
        parts(&title(at)).1.unwrap_or_else(|| site.seasons[site.entries[at].season].name.clone())
    };

    page.add(heading(html! {}, "Roll of honour", &[]));
    page.add(html! {
        @if competitions.is_empty() { p.lead { "No event has finished yet." } }
        div.boards { @for events in &competitions { section.board {
            h2 { (parts(&title(events[0])).0) }
            table {
                thead { tr {
                    th.text scope="col" { "Year" }
                    th.text scope="col" { "Winner" }
                    th scope="col" { "Points" }
                } }
                tbody { @for &at in events { tr {
                    th.text scope="row" { a href=(links.in_event(at, HOME)) { (when(at)) } }
                    td.text { (winners(links, at)) }
                    td {
                        @if let Some(score) = site.entries[at].podium.first().and_then(|it| it.score) { (score) }
                    }
                } } }
            }
        } } }
    });
    page.attach("csv", "The winners (CSV)", front::data(site, finished()));
    page.finish("Roll of honour")
}

/// Whoever came first in an event, by one name in every year.
pub(super) fn winners(links: Links<'_>, event: usize) -> Markup {
    let winners = links.site.entries[event].podium.iter().filter(|it| it.place.rank == 1);
    let (people, has_teams) =
        (links.site.lists.people(), links.site.event(event).team_play().is_some());
    html! {
        @for (at, winner) in winners.enumerate() {
            @if at > 0 { br; }
            @let person = people.playing(event, winner.place.player).filter(|_| !has_teams);
            @let name = person.map_or(&*winner.name, |person| people.all()[person].label());
            a href=[links.competitor(event, winner.place.player)] { (shown(name)) }
        }
    }
}
