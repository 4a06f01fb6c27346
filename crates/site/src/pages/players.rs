//! Everybody, by name.

use maud::html;
use wallchart_core::{sorting::CompactSort, stats::Career};

use super::ratings;
use crate::{
    Site, SiteFile,
    addresses::PLAYERS,
    frame::{Area, PageWriter, csv, grouped_count, heading, shown},
};

pub(super) fn page(site: &Site) -> Vec<SiteFile> {
    let (mut page, people) =
        (PageWriter::new(site, PLAYERS, Area::Players), site.lists.people().all());
    let links = page.links;
    let mut order = Vec::from_iter(0..people.len());
    order.compact_sort_by_cached_key(|&at| {
        (deunicode::deunicode(&people[at].name).to_lowercase(), &people[at].key)
    });
    let mut figures = vec![None; people.len()];
    for (person, rating, _) in
        site.pools.iter().take(1).flat_map(|pool| ratings::figures(site, pool))
    {
        figures[person] = Some(rating);
    }
    let rated = site.pools.first().filter(|_| figures.iter().any(Option::is_some));
    let has_clubs = people.iter().any(|person| person.club.is_some());
    let games: Vec<u32> =
        (0..people.len()).map(|at| Career::of(&site.lists, at).all.games()).collect();

    page.add(heading(html! {}, "Players", &[grouped_count(people.len(), "player")]));
    page.add(html! {
        div.report { figure.table { div.scroll tabindex="0" { table {
            thead { tr {
                th.name scope="col" { "Name" }
                @if has_clubs { th.text.minor scope="col" { "Club" } }
                @if let Some(pool) = rated { th.total scope="col" { (ratings::label(site, pool, true)) } }
                th scope="col" { "Events" }
                th scope="col" { "Games" }
            } }
            tbody { @for &at in &order { tr {
                th.name scope="row" { a href=(links.person(at)) { (shown(people[at].label())) } }
                @if has_clubs { td.text.minor { (people[at].club.as_deref().unwrap_or_default()) } }
                @if rated.is_some() { td.total { @if let Some(figure) = figures[at] { (figure) } } }
                td { (people[at].appearances.len()) }
                td { (games[at]) }
            } } }
        } } } }
    });
    let line = |&at: &usize| {
        vec![
            people[at].name.clone(),
            people[at].club.clone().unwrap_or_default(),
            figures[at].map(|figure| figure.to_string()).unwrap_or_default(),
            people[at].appearances.len().to_string(),
            games[at].to_string(),
        ]
    };
    let headings = ["name", "club", "rating", "events", "games"].map(String::from).to_vec();
    page.attach(
        "csv",
        "These players (CSV)",
        csv([headings].into_iter().chain(order.iter().map(line))),
    );
    page.finish("Players")
}
