//! The home page, the list of events, and a season.

use maud::{Markup, html};
use wallchart_core::{book::RatingStatus, sorting::CompactSort};
use wallchart_report::long_day;

use super::{
    cards,
    honours::winners,
    play::{self, InProgress},
    ratings,
};
use crate::{
    Site, SiteFile,
    addresses::{EVENTS, HOME, Links},
    calendar::SeasonEvents,
    frame::{Area, PageWriter, csv, grouped_count, heading, shown},
    pools::SitePool,
};

const LATEST_CONGRESSES: usize = 6;
const TOP_RATED: usize = 10;

pub(super) fn home(site: &Site) -> Vec<SiteFile> {
    let mut page = PageWriter::new(site, HOME, Area::Home);
    let links = page.links;
    let games = (0..site.entries.len()).map(|at| site.event(at).games_played()).sum();
    let facts = [
        grouped_count(site.entries.len(), "event"),
        grouped_count(site.lists.people().all().len(), "player"),
        grouped_count(games, "game"),
    ];
    let mut latest = Vec::from_iter(site.seasons.iter().flat_map(|season| &season.congresses));
    // A league that is being played is news, however long ago it began.
    let is_running = |&at: &usize| {
        site.entries[at].team_pages.is_some()
            && !site.entries[at].is_over
            && site.entries[at].season == 0
    };
    latest.compact_sort_by_key(|sections| !sections.iter().any(is_running));
    latest.truncate(LATEST_CONGRESSES);
    page.add(heading(html! {}, site.name(), &facts));
    page.add(html! {
        @for sections in play::leading(site) { @if let Some(playing) = InProgress::of(site, sections) {
            section.playing {
                h2 { (cards::congress_link(links, sections[0])) }
                (playing.all(Some(links), 3))
            }
        } }
        div.front {
            @if !site.entries.is_empty() {
                section {
                    h2 { "Latest results" }
                    div.cards { @for sections in latest { (cards::congress(links, sections)) } }
                }
            }
            div.side {
                (super::series::leaders(links))
                @for pool in &site.pools { (top_rated(links, pool)) }
                @if !site.seasons.is_empty() {
                    section {
                        h2 { "Seasons" }
                        nav.pills aria-label="Seasons" {
                            @for season in &site.seasons { a href=(season.path) { (season.name) } }
                        }
                    }
                }
            }
        }
    });
    if !site.entries.is_empty() {
        page.offer("events.csv", "Every event (CSV)");
    }
    page.finish("")
}

fn top_rated(links: Links<'_>, pool: &SitePool) -> Markup {
    let site = links.site;
    let mut top = ratings::figures(site, pool);
    // A newcomer's figure is mostly the one that newcomers start from.
    if top.iter().any(|it| it.2 == RatingStatus::Established) {
        top.retain(|it| it.2 == RatingStatus::Established);
    }
    top.truncate(TOP_RATED);
    html! {
        @if !top.is_empty() { section {
            h2 { (ratings::label(site, pool, false)) }
            ol.leaders { @for &(person, rating, _) in &top {
                li {
                    span.medal { (1 + top.partition_point(|other| other.1 > rating)) } " "
                    a href=[links.person_link(person)] { (shown(site.lists.people().all()[person].label())) } " "
                    b { (rating) }
                }
            } }
            p.more { a href=(pool.latest_path()) { "The whole list, to " (long_day(pool.latest)) } }
        } }
    }
}

pub(super) fn events(site: &Site) -> Vec<SiteFile> {
    let mut page = PageWriter::new(site, EVENTS, Area::Events);
    let links = page.links;
    page.add(heading(html! {}, "Events", &[]));
    seasons(&mut page);
    page.add(html! {
        div.report.ledger { @for season in &site.seasons {
            h2 { a href=(season.path) { (season.name) } }
            figure.table { div.scroll tabindex="0" { table {
                thead { tr {
                    th.name scope="col" { "Event" }
                    th.text scope="col" { "Winner" }
                    th.text.minor scope="col" { "Began" }
                    th.minor scope="col" { "Players" }
                } }
                tbody { @for &at in season.congresses.iter().flatten() { tr {
                    th.name scope="row" {
                        a href=(links.in_event(at, HOME)) { (site.lists.book().events()[at].title()) }
                    }
                    td.text {
                        @if site.entries[at].is_over { (winners(links, at)) }
                        @else if site.entries[at].may_go_on { (winners(links, at)) br; i { "(first so far)" } }
                        @else { i { "In progress" } }
                    }
                    td.text.minor { @if let Some(day) = site.event(at).start() { (long_day(day)) } }
                    td.minor { (site.event(at).players().len()) }
                } } }
            } } }
        } }
    });
    page.attach("csv", "These events (CSV)", data(site, site.latest_first()));
    page.finish("Events")
}

pub(super) fn season(site: &Site, season: &SeasonEvents) -> Vec<SiteFile> {
    let mut page = PageWriter::new(site, &season.path, Area::Events);
    let (links, events) = (page.links, || season.congresses.iter().flatten().copied());
    let games = events().map(|at| site.event(at).games_played()).sum();
    let facts = [grouped_count(events().count(), "event"), grouped_count(games, "game")];
    page.add(heading(html! { a href=(links.to(EVENTS)) { "Events" } }, &season.name, &facts));
    seasons(&mut page);
    page.add(html! {
        h2.unseen { "Results" }
        div.cards { @for sections in &season.congresses { (cards::congress(links, sections)) } }
    });
    page.attach("csv", "These events (CSV)", data(site, events()));
    page.finish(&season.name)
}

fn seasons(page: &mut PageWriter<'_>) {
    let seasons = page.links.site.seasons.iter();
    let choices: Vec<_> =
        seasons.map(|season| (season.path.clone(), season.name.clone())).collect();
    page.choices("pills", "Seasons", &choices);
}

/// A line for each event.
pub(super) fn data(site: &Site, events: impl Iterator<Item = usize>) -> Vec<u8> {
    let line = |at: usize| {
        let (entry, event) = (&site.entries[at], site.event(at));
        let first = entry.podium.iter().filter(|it| entry.is_over && it.place.rank == 1);
        let names: Vec<&str> = first.map(|it| it.name.as_str()).collect();
        vec![
            site.seasons[entry.season].name.clone(),
            site.lists.book().events()[at].title(),
            event.start().map(|day| day.to_string()).unwrap_or_default(),
            event.players().len().to_string(),
            event.games_played().to_string(),
            names.join("; "),
        ]
    };
    let headings = ["season", "event", "date", "players", "games", "winner"].map(String::from);
    csv([headings.to_vec()].into_iter().chain(events.map(line)))
}
