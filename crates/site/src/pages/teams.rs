//! The pages of a team event: its views, a page for each team, and a card for each match.

use std::collections::BTreeSet;

use wallchart_core::{
    book::SitePart,
    event::{Kind, MatchCard},
    standings::Place,
    teams::{Chances, PrizeRules, TeamTable},
};
use wallchart_report::{
    CrosstableLayout, Report,
    teams::{self as report, TeamSeason},
};

use super::event::EventView;
use crate::{Site, addresses::ascii_slug};

/// What other pages need to know of an event's teams.
#[derive(Debug)]
pub(crate) struct TeamPages {
    /// For each team, its file and its place.
    pub teams: Vec<(String, Place)>,
    /// For each match, its file if it has a card.
    pub matches: Vec<Option<String>>,
}

impl TeamPages {
    /// Files are named after the teams, since numbers change as a league's file grows.
    pub fn new(table: &TeamTable<'_>) -> Self {
        let (play, mut taken) = (table.play(), BTreeSet::new());
        let mut unique = |stem: String| {
            let numbered = (2..).map(|number| format!("{stem}--{number}"));
            let free = [stem.clone()].into_iter().chain(numbered).find(|it| !taken.contains(it));
            taken.extend(free.clone());
            free.unwrap_or_default() + ".html"
        };
        let slug = |no| ascii_slug(play.name(no)).chars().take(40).collect::<String>();
        let teams = play.teams.iter().enumerate();
        let teams =
            teams.map(|(at, it)| (unique(format!("team-{}", slug(it.no))), table.place(at)));
        let teams = teams.collect();
        let has_card = |card: &MatchCard| card.has_begun() || !card.lines.is_empty();
        let matches = play.matches.iter().zip(table.event().match_cards()).map(|(it, card)| {
            let file = unique(format!("match-{}-v-{}", slug(it.teams.home), slug(it.teams.away)));
            has_card(card).then_some(file)
        });
        Self { teams, matches: matches.collect() }
    }
}

pub(super) fn views(
    site: &Site,
    at: usize,
    table: &TeamTable<'_>,
    pages: &TeamPages,
    first: Report,
) -> Vec<EventView> {
    let mut views = vec![EventView::new("index", "Table", "", first)];
    let mut layout = CrosstableLayout::default();
    views.push(EventView::new(
        "crosstable",
        "Crosstable",
        "By opponent",
        report::grid(table, layout),
    ));
    if table.kind() == Kind::RoundRobin && table.play().rounds().is_some() {
        layout.by_round = true;
        views.push(EventView::new(
            "crosstable-by-round",
            "Crosstable",
            "By round",
            report::grid(table, layout),
        ));
    }
    views.push(EventView::new(
        "results",
        "Matches",
        "Fixtures and results",
        report::fixtures(table),
    ));
    if !table.event().games().is_empty() {
        views.push(EventView::new("cards", "Matches", "Match cards", report::cards(table, None)));
        views.push(EventView::new(
            "scorers",
            "Players",
            "",
            report::scorers(table, PrizeRules::default()),
        ));
    }
    if site.has(SitePart::Chances)
        && let Ok(chances) = Chances::usual(table)
    {
        views.push(EventView::new("chances", "Chances", "", report::chances(table, &chances)));
    }
    for (team, (file, _)) in pages.teams.iter().enumerate() {
        let mut page = report::team_page(table, team);
        let seasons = seasons(site, &table.play().teams[team].name);
        page.blocks.extend(report::team_seasons(seasons));
        page.subtitle.clear();
        views.push(EventView::detail(file, "Table", page));
    }
    for (of, file) in table.play().matches.iter().zip(&pages.matches) {
        let Some((file, mut card)) = file.as_ref().zip(report::match_card(table, of.no)) else {
            continue;
        };
        card.subtitle.retain(|fact| *fact != site.event(at).title());
        views.push(EventView::detail(file, "Matches", card));
    }
    views
}

/// Every event that had a team of this name, the latest first.
fn seasons(site: &Site, name: &str) -> Vec<TeamSeason> {
    let season = |at: usize| {
        let (entry, filed) = (&site.entries[at], &site.lists.book().events()[at]);
        let teams = &entry.team_pages.as_ref()?.teams;
        Some(TeamSeason {
            id: filed.id.clone(),
            title: filed.title(),
            season: site.seasons[entry.season].name.clone(),
            place: teams[TeamSeason::team_in(filed.event.team_play()?, name)?].1,
            teams: teams.len(),
            is_final: entry.is_over,
        })
    };
    site.latest_first().filter_map(season).collect()
}
