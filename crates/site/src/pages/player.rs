//! One person: their record across events, and the working behind their ratings.

use maud::html;
use wallchart_core::book::{Appearance, LiveRating, PublishedList, RatingStatement};
use wallchart_report::{
    Block, Report,
    book::{history, live_summary, statement},
    career, long_day,
};

use super::ratings;
use crate::{
    Site, SiteFile,
    addresses::{HOME, Links, PLAYERS, statement_anchor},
    frame::{Area, PageWriter, csv, heading, shown},
    making::Calculations,
    pools::SitePool,
};

const NO_WORKING: &str = "The calculation is not published, since it could give away a young \
                          player’s date of birth.";

pub(super) fn pages(site: &Site, person: usize, calculations: &Calculations) -> Vec<SiteFile> {
    let showing =
        |appearance: Appearance| site.entries[appearance.event].showings[appearance.player];
    let report = career(&site.lists, person, &showing);
    let pools = || site.pools.iter().filter(|pool| !pool.days(person).is_empty());
    let mut files = record(site, person, &report, calculations);
    if pools().next().is_some() {
        files.extend(statements(site, person, &report, calculations, pools()));
    }
    files
}

fn begin<'a>(
    site: &'a Site,
    person: usize,
    path: String,
    report: &Report,
    has_tabs: bool,
) -> PageWriter<'a> {
    let (mut page, paths) = (PageWriter::new(site, path, Area::Players), Links::new(site));
    page.is_unlisted = site.is_child(person);
    let above = html! { a href=(page.links.to(PLAYERS)) { "Players" } };
    page.add(heading(above, shown(&report.title), &report.subtitle));
    if has_tabs {
        let tabs =
            [(paths.person(person), "Record"), (paths.statements(person), "Rating statement")];
        page.choices("tabs", "This player", &tabs.map(|(path, text)| (path, text.to_owned())));
    }
    page
}

fn has_key(block: &Block, key: &str) -> bool {
    matches!(block, Block::Table(table) if table.key == key)
}

fn record(
    site: &Site,
    person: usize,
    report: &Report,
    calculations: &Calculations,
) -> Vec<SiteFile> {
    let has_tabs = site.pools.iter().any(|pool| !pool.days(person).is_empty());
    let mut page = begin(site, person, Links::new(site).person(person), report, has_tabs);
    let tables = |key: &'static str| report.blocks.iter().filter(move |block| has_key(block, key));
    tiles(&mut page, person, report);
    page.blocks(report.blocks.iter().filter(|block| matches!(block, Block::Lead(_))));
    for (pool, live) in site.pools.iter().filter_map(|pool| Some((pool, live(site, pool, person)?)))
    {
        page.links.pool = Some(pool);
        let blocks = live_summary(&site.lists, pool.no, &live);
        titled(&mut page, &live_label(site, pool), blocks.iter().collect());
    }
    titled(&mut page, "Events", tables("events").collect());

    for pool in site.pools.iter().filter(|pool| !pool.days(person).is_empty()) {
        let of_pool = history(&site.lists, pool.no, person, pool.latest);
        let wanted = |block: &&Block| matches!(block, Block::Chart(_)) || has_key(block, "lists");
        let statements = calculations.statements(pool.no, person);
        let is_rated = statements.iter().any(|statement| statement.listing.change.new.is_some());
        page.links.pool = Some(pool);
        let blocks = of_pool.blocks.iter().filter(wanted).filter(|_| is_rated);
        titled(&mut page, &ratings::label(site, pool, false), blocks.collect());
    }

    let appearances = &site.lists.people().all()[person].appearances;
    if !appearances.is_empty() {
        page.within("<h2>Games</h2><div class=\"games\">", "</div>", |page| {
            for (appearance, games) in appearances.iter().rev().zip(tables("games")) {
                page.links.event = Some(appearance.event);
                page.within("<section>", "</section>", |page| {
                    let (address, filed) = (
                        page.links.in_event(appearance.event, HOME),
                        &site.lists.book().events()[appearance.event],
                    );
                    page.add(html! { h3 { a href=(address) { (filed.title()) } } });
                    page.blocks([games]);
                });
            }
        });
    }
    titled(&mut page, "Record against each opponent", tables("opponents").collect());
    page.attach_csv("Every game (CSV)", report);
    page.finish(shown(&report.title))
}

/// `None` unless something has happened since a list was published. Where none ever was, the
/// latest figures are all that there is.
fn live(site: &Site, pool: &SitePool, person: usize) -> Option<LiveRating> {
    let live = site.lists.live_rating(pool.no, person, pool.latest);
    (live.list != PublishedList::Starting && live.has_moved_on() && live.now().is_some())
        .then_some(live)
}

fn live_label(site: &Site, pool: &SitePool) -> String {
    format!("Live {}", ratings::name(site, pool).trim_end_matches('s').to_lowercase())
}

fn titled(page: &mut PageWriter<'_>, title: &str, blocks: Vec<&Block>) {
    if !blocks.is_empty() {
        page.add(html! { h2 { (title) } });
        page.blocks(blocks);
    }
}

/// The few figures that a reader came for.
fn tiles(page: &mut PageWriter<'_>, person: usize, report: &Report) {
    let site = page.links.site;
    let mut tiles: Vec<(String, String)> = Vec::new();
    for pool in &site.pools {
        let rating = site.lists.live_rating(pool.no, person, pool.latest);
        let figure =
            if rating.list == PublishedList::Starting { rating.now() } else { rating.published };
        tiles.extend(figure.map(|figure| (ratings::label(site, pool, true), figure.to_string())));
        let now = live(site, pool, person).and_then(|live| live.now());
        tiles.extend(now.map(|now| (live_label(site, pool), format!("{now} not yet published"))));
    }
    for block in &report.blocks {
        if let Block::Facts(facts) = block {
            tiles.extend(facts.iter().cloned());
        }
    }
    let won = |appearance: &&Appearance| {
        let entry = &site.entries[appearance.event];
        entry.is_over
            && entry.team_pages.is_none()
            && entry
                .podium
                .iter()
                .any(|it| (it.place.player, it.place.rank) == (appearance.player, 1))
    };
    let wins = site.lists.people().all()[person].appearances.iter().filter(won).count();
    tiles.extend((wins > 0).then(|| ("Events won".to_owned(), wins.to_string())));
    page.add(html! {
        @if !tiles.is_empty() { dl.tiles { @for (label, value) in &tiles {
            div { dt { (label) } dd { @match value.split_once(' ') {
                Some((figure, aside)) => { (figure) " " small { (aside) } }
                None => (value),
            } } }
        } } }
    });
}

fn statements<'a>(
    site: &'a Site,
    person: usize,
    report: &Report,
    calculations: &Calculations,
    pools: impl Iterator<Item = &'a SitePool>,
) -> Vec<SiteFile> {
    let mut page = begin(site, person, Links::new(site).statements(person), report, true);
    let mut rows =
        vec![["pool", "list", "old", "new", "games", "score"].map(String::from).to_vec()];
    page.blocks(&ratings::caveat(site));
    for pool in pools {
        page.links.pool = Some(pool);
        let name = ratings::label(site, pool, false);
        for statement in calculations.statements(pool.no, person).iter().rev() {
            page.add(html! { h2 id=(statement_anchor(pool, statement.day)) { (name) " to " (long_day(statement.day)) } });
            page.within("<div class=\"in-order\">", "</div>", |page| {
                page.blocks(&working(site, pool, statement))
            });
            let change = &statement.listing.change;
            let [old, new] = [change.old, change.new]
                .map(|rating| rating.map(|rating| rating.to_string()).unwrap_or_default());
            let (pool, score) = (site.lists.stored(pool.no).name.clone(), f64::from(change.score));
            rows.push(vec![
                pool,
                statement.day.to_string(),
                old,
                new,
                change.games.to_string(),
                score.to_string(),
            ]);
        }
    }
    page.attach("csv", "These figures (CSV)", csv(rows));
    page.finish(&format!("Rating statement · {}", shown(&report.title)))
}

fn working(site: &Site, pool: &SitePool, stated: &RatingStatement) -> Vec<Block> {
    let mut blocks = statement(&site.lists, pool.no, stated).blocks;
    if site.lists.tells_age(stated) {
        blocks.retain(|block| matches!(block, Block::Lead(_) | Block::Note(_)));
        blocks.push(Block::Note(NO_WORKING.to_owned()));
    }
    blocks
}
