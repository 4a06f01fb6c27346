//! One page for all the sections of a congress.

use maud::html;

use super::{cards, front, play::InProgress};
use crate::{
    Site, SiteFile,
    frame::{Area, PageWriter, grouped_count, heading},
};

/// That of the congress which has this event, if it has several sections.
pub(super) fn page(site: &Site, event: usize) -> Vec<SiteFile> {
    let Some(path) = &site.entries[event].congress_path else { return Vec::new() };
    let (sections, details) = (site.sections(event), site.event(event).details());
    let mut page = PageWriter::new(site, path, Area::Events);
    let (links, season) = (page.links, &site.seasons[site.entries[event].season]);
    let above = html! { a href=(links.to(&season.path)) { (season.name) } };
    let facts = [grouped_count(sections.len(), "section")].into_iter().chain(details.venue.clone());
    page.add(heading(above, &details.name, &Vec::from_iter(facts)));
    let playing = InProgress::of(site, sections);
    page.add(html! {
        @if let Some(playing) = &playing { (playing.all(Some(links), 2)) }
        h2.unseen[playing.is_none()] { "Results" }
        div.cards { @for &at in sections { (cards::event(links, at, &cards::section(site, at))) } }
    });
    page.attach("csv", "These events (CSV)", front::data(site, sections.iter().copied()));
    page.finish(&details.name)
}
