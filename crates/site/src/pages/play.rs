//! What leads a page while its event is in progress: this round's pairings, or the entries.

use maud::{Markup, PreEscaped, html};
use wallchart_core::{people::folded, running::Stage, sorting::CompactSort};
use wallchart_report::{Block, RoundSheet, Table, html::write_block, round_sheet};

use super::cards;
use crate::{
    Site,
    addresses::{HOME, Links},
};

/// Where the standings are, on the first page of an event in progress.
pub(crate) const STANDINGS: &str = "standings";

/// The sections of one congress that are in progress.
pub(crate) struct InProgress<'a> {
    site: &'a Site,
    /// Each with the index of its event.
    sheets: Vec<(usize, RoundSheet)>,
    is_congress: bool,
}

impl<'a> InProgress<'a> {
    /// `None` if none of them is.
    pub fn of(site: &'a Site, sections: &[usize]) -> Option<Self> {
        let sheet = |&at: &usize| Some((at, round_sheet(site.event(at), site.entries[at].stage?)));
        let sheets = Vec::from_iter(sections.iter().filter_map(sheet));
        (!sheets.is_empty()).then_some(Self { site, sheets, is_congress: sections.len() > 1 })
    }

    /// Every section, under headings of this level. A page that stands alone has no `links`.
    pub fn all(&self, links: Option<Links<'_>>, level: u8) -> Markup {
        html! {
            (self.opening())
            @if self.sheets.len() > 1 { nav.pills aria-label="Sections in progress" {
                @for &(at, _) in &self.sheets {
                    a href={ "#" (self.anchor("now", at)) } { (cards::section(self.site, at)) }
                }
            } }
            @for (at, sheet) in &self.sheets {
                @let title = self.title(*at, sheet);
                @let standings = links.map(|it| it.in_event(*at, HOME) + "#" + STANDINGS);
                (self.section(*at, sheet, links, headed(level, &title), standings))
            }
        }
    }

    /// One section, on its own page. The search still covers them all.
    pub fn one(&self, event: usize, links: Links<'_>) -> Markup {
        html! {
            (self.opening())
            @for (at, sheet) in self.sheets.iter().filter(|(at, _)| *at == event) {
                @let standings = Some(format!("#{STANDINGS}"));
                (self.section(*at, sheet, Some(links), headed(2, &sheet.subject), standings))
            }
        }
    }

    fn title(&self, at: usize, sheet: &RoundSheet) -> String {
        match self.is_congress {
            true => format!("{} · {}", cards::section(self.site, at), sheet.subject),
            false => sheet.subject.clone(),
        }
    }

    fn anchor(&self, what: &str, event: usize) -> String {
        format!("{what}-{}", self.site.lists.book().events()[event].id)
    }

    /// When the page was made, and the search, which the script brings out.
    fn opening(&self) -> Markup {
        let titles = Vec::from_iter(self.sheets.iter().map(|(at, sheet)| self.title(*at, sheet)));
        let sections = self.sheets.iter().zip(&titles);
        let seats = sections
            .flat_map(|((_, sheet), title)| sheet.seats.iter().map(move |seat| (seat, title)));
        let mut seats = Vec::from_iter(seats);
        seats.compact_sort_by_cached_key(|(seat, _)| folded(&seat.name));
        let has_boards = self.sheets.iter().any(|(_, sheet)| sheet.by_board.is_some());
        html! {
            @if let Some(made) = self.site.made {
                p.made { "This page was made at " time datetime=(made.for_programs()) { (made) } "." }
            }
            div.finder hidden {
                label {
                    span { @if has_boards { "Find my board" } @else { "Find my entry" } }
                    input type="search" placeholder="Type your name" autocomplete="off" spellcheck="false";
                }
                p role="status" {}
                ul { @for (seat, title) in seats { li hidden {
                    b { (seat.name) }
                    @if let Some(board) = &seat.board { " " strong { (board) } }
                    " " span { (seat.words) } " " small { (title) }
                } } }
            }
            "\n"
        }
    }

    fn section(
        &self,
        at: usize,
        sheet: &RoundSheet,
        links: Option<Links<'_>>,
        heading: Markup,
        standings: Option<String>,
    ) -> Markup {
        let links = links.map(|links| Links { event: Some(at), ..links });
        let draw = |table: &Table, caption: &str| {
            let (mut out, mut table) = (String::new(), table.clone());
            caption.clone_into(&mut table.caption);
            write_block(&mut out, &Block::Table(table), 0, &|link| links?.resolve(link));
            PreEscaped(out)
        };
        let [by_name, by_board] = ["name", "board"].map(|what| self.anchor(what, at));
        html! {
            section.round id=(self.anchor("now", at)) {
                header {
                    (heading)
                    @if sheet.by_board.is_some() { p {
                        a href={ "#" (by_name) } { "By name" } " "
                        a href={ "#" (by_board) } { "By board" } " "
                        @if let Some(address) = standings { a href=(address) { "Standings" } }
                    } }
                }
                div.report {
                    @if let Some(boards) = &sheet.by_board {
                        div id=(by_name) { (draw(&sheet.by_name, "By name")) }
                        div id=(by_board) {
                            (draw(boards, "By board"))
                            @for card in &sheet.cards { (draw(card, &card.caption)) }
                        }
                    } @else if sheet.by_name.rows.is_empty() {
                        p { "Nobody has entered yet." }
                    } @else {
                        div { (draw(&sheet.by_name, "")) }
                    }
                }
            }
            "\n"
        }
    }
}

fn headed(level: u8, text: &str) -> Markup {
    html! { @if level == 2 { h2 { (text) } } @else { h3 { (text) } } }
}

/// The congresses that lead the site: those with a round in progress, or else those with entries.
pub(crate) fn leading(site: &Site) -> Vec<&[usize]> {
    let with = |is_wanted: fn(Stage) -> bool| {
        let congresses = site.seasons.iter().flat_map(|season| &season.congresses);
        let has_it = |&at: &usize| site.entries[at].stage.is_some_and(is_wanted);
        Vec::from_iter(congresses.filter(|it| it.iter().any(has_it)).map(Vec::as_slice))
    };
    match with(|stage| stage != Stage::Entries) {
        // The soonest first.
        playing if playing.is_empty() => with(|_| true).into_iter().rev().collect(),
        playing => playing,
    }
}
