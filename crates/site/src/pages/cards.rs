//! An event in brief, winners first.

use maud::{Markup, html};
use wallchart_report::{event_heading, event_size};

use crate::{
    Site,
    addresses::{HOME, Links},
    calendar::Leader,
    frame::shown,
};

/// A place that more share than this would crowd out the rest.
const MOST_ON_A_PODIUM: usize = 4;

/// An event, or all the sections of one.
pub(crate) fn congress(links: Links<'_>, sections: &[usize]) -> Markup {
    let site = links.site;
    let details = site.event(sections[0]).details();
    let title = |at: usize| site.lists.book().events()[at].title();
    html! {
        article.card.several[sections.len() > 1] {
            @if let [only] = *sections {
                h3 { a href=(links.in_event(only, HOME)) { (title(only)) } }
                (results(links, only, &facts(site, only)))
            } @else {
                h3 { (details.name) }
                div.sections { @for &at in sections { section {
                    h4 { a href=(links.in_event(at, HOME)) { (section(site, at)) } }
                    (results(links, at, &facts(site, at)))
                } } }
            }
        }
    }
}

pub(crate) fn section(site: &Site, event: usize) -> String {
    let stated =
        site.event(event).details().section.clone().filter(|section| !section.trim().is_empty());
    stated.unwrap_or_else(|| site.lists.book().events()[event].title())
}

/// Its size, stage, venue and dates.
pub(crate) fn facts(site: &Site, event: usize) -> Vec<String> {
    let mut facts = event_heading(site.event(event)).subtitle;
    facts.push(event_size(site.event(event)));
    facts
}

fn results(links: Links<'_>, event: usize, facts: &[String]) -> Markup {
    html! { p { (facts.join(" · ")) } (podium(links, event, "leaders")) }
}

pub(crate) fn podium(links: Links<'_>, event: usize, class: &str) -> Markup {
    let entry = &links.site.entries[event];
    let is_crowded = |leader: &Leader| {
        entry.podium.get(MOST_ON_A_PODIUM).is_some_and(|next| next.place.rank == leader.place.rank)
    };
    let leaders: Vec<&Leader> = entry.podium.iter().take_while(|it| !is_crowded(it)).collect();
    let who = if entry.team_pages.is_some() { "teams" } else { "players" };
    html! {
        @if !leaders.is_empty() {
            ol class=(class) { @for Leader { place, name, score } in leaders {
                li data-place=[entry.is_over.then_some(place.rank)] {
                    span.medal { (place.rank) @if place.shared { "=" } } " "
                    a href=[links.competitor(event, place.player)] { (shown(name)) } " "
                    @if let Some(score) = score { b { (score) } }
                }
            } }
        } @else if !entry.podium.is_empty() && class == "leaders" {
            p { (entry.podium.len()) " " (who) " are level at the top." }
        }
    }
}
