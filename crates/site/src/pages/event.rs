//! The pages of one event.

use maud::html;
use wallchart_core::{
    book::{EventGames, SitePart},
    event::{Event, Kind, Round},
    people::forename_first,
    running::Stage,
    standings::Standings,
    teams::TeamTable,
};
use wallchart_formats::{Target, write};
use wallchart_report::{self as report, Block, CrosstableLayout, Medium, Report};

use super::{
    cards,
    play::{InProgress, STANDINGS},
    ratings, teams,
};
use crate::{
    Site, SiteFile,
    addresses::{HOME, Links},
    frame::{Area, PageWriter, heading},
};

/// One page of an event.
pub(super) struct EventView {
    file: String,
    tab: &'static str,
    /// What tells it from the other pages of its tab.
    choice: String,
    report: Report,
    /// It is about one team or one match, and only links lead to it.
    is_detail: bool,
}

impl EventView {
    pub fn new(stem: &str, tab: &'static str, choice: &str, report: Report) -> Self {
        Self {
            file: format!("{stem}.html"),
            tab,
            choice: choice.to_owned(),
            report,
            is_detail: false,
        }
    }

    pub fn detail(file: &str, tab: &'static str, report: Report) -> Self {
        Self { file: file.to_owned(), tab, choice: String::new(), report, is_detail: true }
    }
}

pub(super) fn pages(site: &Site, at: usize, rated: &[EventGames]) -> Vec<SiteFile> {
    let (event, paths) = (site.event(at), Links::new(site));
    let filed = &site.lists.book().events()[at];
    let pool = site.pools.iter().find(|pool| site.lists.stored(pool.no).name == filed.pool);
    let views = views(site, at, rated);
    let public = [without_births(event)];
    let downloads = [
        ("games.csv", "Every game (CSV)", Target::Csv),
        ("event.trf", "The event (TRF)", Target::Trf),
    ];
    let downloads = downloads.into_iter().filter(|_| !event.games().is_empty()).filter_map(
        |(file, label, target)| {
            Some((SiteFile::new(paths.in_event(at, file), write(&public, target).ok()?), label))
        },
    );
    let downloads: Vec<(SiteFile, &str)> = downloads.collect();

    let listed = Vec::from_iter(views.iter().filter(|view| !view.is_detail));
    let mut files = Vec::new();
    for view in &views {
        let mut page = PageWriter::new(site, paths.in_event(at, &view.file), Area::Events);
        (page.links.event, page.links.pool) = (Some(at), pool);
        top(&mut page, at, view, &listed);
        let stage = site.entries[at].stage.filter(|_| view.file == HOME);
        if let Some(playing) = stage.and_then(|_| InProgress::of(site, site.sections(at))) {
            page.add(playing.one(at, page.links));
        }
        if stage != Some(Stage::Entries) {
            page.add(html! {
                @if stage.is_some() { h2 id=(STANDINGS) { (view.tab) } }
                @if view.file == HOME { (cards::podium(page.links, at, "podium")) }
            });
            page.blocks(&view.report.blocks);
        }
        match view.tab {
            _ if view.is_detail || stage == Some(Stage::Entries) => {}
            "Statistics" => {
                page.attach_csv("Each player’s figures (CSV)", &view.report);
                let json = report::render(&view.report, Medium::Json).unwrap_or_default();
                page.attach("json", "These tables (JSON)", json);
            }
            _ => page.attach_csv("This table (CSV)", &main_table(&view.report)),
        }
        downloads.iter().for_each(|(file, label)| page.offer(&file.path, label));
        let subject = view.report.subtitle.first().map_or(view.tab, String::as_str);
        let subject = match stage {
            Some(Stage::Entries) => "Entries",
            Some(Stage::Round(_)) => "Pairings",
            None if view.is_detail => &view.report.title,
            None => subject,
        };
        files.extend(page.finish(&format!("{subject} · {}", filed.title())));
    }
    files.extend(downloads.into_iter().map(|(file, _)| file));
    files
}

/// A report whose CSV is the table that its page is about, though a bracket comes first.
fn main_table(report: &Report) -> std::borrow::Cow<'_, Report> {
    let is_main = |key: &str| matches!(key, "standings" | "crosstable");
    let Some(main) = report.tables().skip(1).find(|table| is_main(&table.key)) else {
        return std::borrow::Cow::Borrowed(report);
    };
    let mut alone = Report::default();
    alone.blocks.push(main.clone().into());
    std::borrow::Cow::Owned(alone)
}

/// What a download may hold. A line that was kept from a TRF may have a birth date too.
fn without_births(event: &Event) -> Event {
    let mut draft = event.to_draft();
    draft.details.kept_lines.clear();
    for player in &mut draft.players {
        (player.born, player.junior) = (None, false);
    }
    draft.validate().expect("no rule of an event is about births")
}

fn views(site: &Site, at: usize, rated: &[EventGames]) -> Vec<EventView> {
    let (event, entry) = (site.event(at), &site.entries[at]);
    let standings = Standings::of(event);
    let mut views = match TeamTable::of(event).zip(entry.team_pages.as_ref()) {
        Some((table, pages)) => {
            teams::views(site, at, &table, pages, self::table(site, at, &standings))
        }
        None => players_views(site, at, &standings),
    };
    let mut add = |file, tab, report| views.push(EventView::new(file, tab, "", report));
    if site.has(SitePart::Ratings)
        && let Some(mut changes) = report::event_changes(&site.lists, at, rated)
    {
        changes.blocks.splice(0..0, ratings::caveat(site));
        add("ratings", "Ratings", changes);
    }
    let is_rated = event.players().iter().any(|player| player.rating.is_some());
    let is_swiss = entry.kind == Kind::Swiss && event.team_play().is_none();
    let is_swiss = is_swiss && !event.has_nights() && event.keizer().is_none();
    let is_due = entry.is_over && site.has(SitePart::Fairness);
    if is_due && is_swiss && event.rounds().is_some() && event.games_played() > 0 && is_rated {
        add("fairness", "Fairness", report::event_fairness(event, None, None));
    }
    if site.has(SitePart::Statistics) && (event.team_play().is_none() || !event.games().is_empty())
    {
        add("statistics", "Statistics", report::statistics(&standings));
    }
    views.retain(|view| view.tab != "Crosstable" || site.has(SitePart::Crosstables));
    views
}

fn players_views(site: &Site, at: usize, standings: &Standings<'_>) -> Vec<EventView> {
    let (event, entry) = (site.event(at), &site.entries[at]);
    let mut views = Vec::new();
    let mut add = |file: &str, tab, choice: &str, report| {
        views.push(EventView::new(file, tab, choice, report))
    };
    add("index", "Standings", "", results(site, at, standings));
    if let Some(prizes) = &entry.prizes {
        add("prizes", "Prizes", "", prizes.clone());
    }
    add("crosstable", "Crosstable", "By place", crosstable(standings));
    let mut layout = CrosstableLayout { by_number: true, ..CrosstableLayout::default() };
    add("crosstable-by-number", "Crosstable", "By number", report::crosstable(standings, layout));
    if entry.kind == Kind::RoundRobin && event.rounds().is_some() {
        (layout.by_number, layout.by_round) = (false, true);
        add("crosstable-by-round", "Crosstable", "By round", report::crosstable(standings, layout));
    }
    for round in Round::up_to(event.rounds().unwrap_or(0)) {
        add(
            &format!("round-{round}"),
            "Rounds",
            &round.to_string(),
            report::round_results(event, round),
        );
    }
    if event.rounds().is_none() {
        add("results", "Games", "", report::game_list(event));
    }
    views.extend(event.players().iter().enumerate().map_while(|(at, player)| {
        let total = report::keizer_total(standings, at)?;
        Some(EventView::detail(&format!("total-{}.html", player.no), "Standings", total))
    }));
    views
}

/// Of players or of teams. What decided a tie is not told while the next result may change it.
pub(crate) fn table(site: &Site, at: usize, standings: &Standings<'_>) -> Report {
    match (TeamTable::of(standings.event()), site.entries[at].is_over) {
        (Some(teams), true) => report::teams::table(&teams),
        (Some(teams), false) => report::teams::plain_table(&teams),
        (None, true) => report::standings(standings),
        (None, false) => report::plain_standings(standings),
    }
}

/// The standings, then the prizes, then whatever is in doubt.
pub(crate) fn results(site: &Site, at: usize, standings: &Standings<'_>) -> Report {
    let event = standings.event();
    let mut results = table(site, at, standings);
    let prizes = site.entries[at].prizes.iter().flat_map(Report::tables);
    let mut awards: Vec<_> =
        prizes.filter(|table| table.key != "pools" && !table.rows.is_empty()).cloned().collect();
    for table in awards.iter_mut().filter(|table| table.key == "prizes") {
        (table.caption, table.footnotes, table.totals) = ("Prizes".to_owned(), Vec::new(), None);
        let working =
            table.columns.iter_mut().filter(|column| column.key.as_deref() == Some("working"));
        working.for_each(|column| column.heading = None);
    }
    results.blocks.extend(awards.into_iter().map(Block::from));

    let doubts = event.games().iter().filter_map(|game| {
        let [first, second] = [game.first, game.second].map(|no| forename_first(event.label(no)));
        Some(format!("{first} v {second}: {}", game.doubt.as_ref()?))
    });
    let doubts: Vec<String> = doubts.collect();
    if !doubts.is_empty() {
        let note = "The results file contradicts itself about these games. Each counts as the \
             crosstable shows it.";
        let heading = Block::Heading("Results in doubt".to_owned());
        results.blocks.extend([heading, Block::Text(note.to_owned()), Block::List(doubts)]);
    }
    results
}

/// By place, under the bracket if it is a knockout's.
pub(crate) fn crosstable(standings: &Standings<'_>) -> Report {
    if let Some(teams) = TeamTable::of(standings.event()) {
        return report::teams::grid(&teams, CrosstableLayout::default());
    }
    let mut table = report::crosstable(standings, CrosstableLayout::default());
    table.blocks.splice(0..0, report::bracket(standings).map(Block::from));
    table
}

/// The heading, the other sections, and the event's other pages.
fn top(page: &mut PageWriter<'_>, at: usize, view: &EventView, views: &[&EventView]) {
    let (links, site) = (page.links, page.links.site);
    let (entry, paths) = (&site.entries[at], Links::new(site));
    let season = &site.seasons[entry.season];
    let sections = site.sections(at);
    let above = html! {
        a href=(links.to(&season.path)) { (season.name) }
        @if sections.len() > 1 { " · " (cards::congress_link(links, at)) }
    };
    let label = |view: &EventView| match entry.stage.filter(|_| view.file == HOME) {
        Some(Stage::Entries) => "Entries".to_owned(),
        Some(Stage::Round(_)) => format!("Pairings and {}", view.tab.to_lowercase()),
        None => view.tab.to_owned(),
    };
    page.add(heading(above, &site.lists.book().events()[at].title(), &cards::facts(site, at)));
    page.add(html! {
        @if sections.len() > 1 { nav.pills aria-label="Sections" { @for &section in sections {
            a href=(links.in_event(section, HOME)) aria-current=[(section == at).then_some("true")] { (cards::section(site, section)) }
        } } }
        nav.tabs aria-label="This event" { @for tab in views.chunk_by(|a, b| a.tab == b.tab) {
            a href=(tab[0].file) aria-current=[(tab[0].tab == view.tab).then_some("true")] { (label(tab[0])) }
        } }
    });
    let siblings = views.iter().filter(|other| other.tab == view.tab);
    let choices = Vec::from_iter(
        siblings.map(|sibling| (paths.in_event(at, &sibling.file), sibling.choice.clone())),
    );
    if choices.len() > 1 {
        page.choices("pills", view.tab, &choices);
    }
    if view.is_detail {
        let facts = view.report.subtitle.join(" · ");
        return page.add(
            html! { h2.subject { (view.report.title) } @if !facts.is_empty() { p { (facts) } } },
        );
    }
    if view.file == HOME && entry.stage.is_some() {
        return;
    }
    let is_shown = matches!(view.tab, "Rounds" | "Ratings");
    page.add(html! { @if let Some(subject) = view.report.subtitle.first() { h2.subject.on-paper[!is_shown] { (subject) } } });
}
