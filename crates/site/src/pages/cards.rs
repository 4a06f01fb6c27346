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
    if let [only] = *sections {
        return event(links, only, &site.lists.book().events()[only].title());
    }
    html! {
        article.card.several {
            h3 { (congress_link(links, sections[0])) }
            div.sections { @for &at in sections { section {
                h4 { a href=(links.in_event(at, HOME)) { (section(site, at)) } }
                (results(links, at, &facts(site, at)))
            } } }
        }
    }
}

pub(crate) fn event(links: Links<'_>, at: usize, title: &str) -> Markup {
    html! {
        article.card {
            h3 { a href=(links.in_event(at, HOME)) { (title) } }
            (results(links, at, &facts(links.site, at)))
        }
    }
}

/// To the page of an event's congress, or to its own if it is no section.
pub(crate) fn congress_link(links: Links<'_>, event: usize) -> Markup {
    let site = links.site;
    match &site.entries[event].congress_path {
        Some(path) => html! { a href=(links.to(path)) { (site.event(event).details().name) } },
        None => {
            html! { a href=(links.in_event(event, HOME)) { (site.lists.book().events()[event].title()) } }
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
