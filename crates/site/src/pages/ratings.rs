//! The rating lists.

use maud::html;
use wallchart_core::{book::RatingStatus, event::Date, rating::Speed};
use wallchart_report::{
    Block, Report,
    book::{Selection, list, top_lists},
    long_day,
};

use crate::{
    Site, SiteFile,
    frame::{Area, PageWriter, heading},
    pools::SitePool,
};

/// Such as `Rapid ratings`, or `Grades` where there is one pool.
pub(crate) fn name(site: &Site, pool: &SitePool) -> String {
    let noun = site.lists.heading(pool.no, pool.latest).scheme.noun();
    let stored = site.lists.stored(pool.no);
    let words = match (site.is_loose, stored.speed()) {
        (false, _) if site.pools.len() > 1 => format!("{} {noun}s", stored.name),
        (true, speed @ (Speed::Rapid | Speed::Blitz)) => format!("{speed} {noun}s"),
        _ => format!("{noun}s"),
    };
    wallchart_core::words::capitalised(&words)
}

/// The same, or with `one` such as `Rapid rating`, where figures stand without the [`caveat`].
pub(super) fn label(site: &Site, pool: &SitePool, one: bool) -> String {
    let name = name(site, pool);
    let name = if one { name.trim_end_matches('s') } else { &name };
    let is_official =
        !site.is_loose && site.lists.heading(pool.no, pool.latest).scheme.disclaimer().is_none();
    if is_official { name.to_owned() } else { format!("{name} (unofficial)") }
}

/// Each rated person on the latest list, the highest first. A frozen list gives what it published.
pub(super) fn figures(site: &Site, pool: &SitePool) -> Vec<(usize, i32, RatingStatus)> {
    let list = site.lists.list(pool.no, pool.latest);
    match list.frozen {
        Some(frozen) => {
            let lines = site.lists.people_on(frozen).into_iter().zip(&frozen.lines);
            lines.filter_map(|(person, line)| Some((person?, line.rating?, line.status))).collect()
        }
        None => list
            .lines
            .iter()
            .filter_map(|line| Some((line.person, line.change.new?, line.status)))
            .collect(),
    }
}

/// Nobody should take figures that no grading officer has seen for official ones.
pub(super) fn caveat(site: &Site) -> Option<Block> {
    let text = "These figures are worked out from the events on this site alone. They are not official. \
         Each player goes on from the first rating that one of these events gives them.";
    site.is_loose.then(|| Block::Note(text.to_owned()))
}

pub(crate) fn report(site: &Site, pool: &SitePool, day: Date) -> Report {
    let of_day = site.lists.list(pool.no, day);
    let mut report = list(&site.lists, &of_day, &Selection::default());
    report.title = name(site, pool);
    report.subtitle = vec![format!("To {}", long_day(day))];
    report
        .subtitle
        .extend(of_day.frozen.map(|frozen| format!("As published on {}", long_day(frozen.on))));
    let after_table = report
        .blocks
        .iter()
        .take_while(|it| matches!(it, Block::Lead(_) | Block::Table(_)))
        .count();
    report.blocks.splice(after_table..after_table, caveat(site));
    report
}

/// The list of a day; or the latest, and its top lists.
pub(super) fn pages(site: &Site, pool: &SitePool, day: Option<Date>) -> Vec<SiteFile> {
    let path = day.and_then(|day| pool.path(day)).unwrap_or_else(|| pool.latest_path());
    let whole = report(site, pool, day.unwrap_or(pool.latest));
    let mut files = page(site, pool, path, &whole);
    if day.is_none() {
        let mut top = top_lists(&site.lists, &site.lists.list(pool.no, pool.latest));
        (top.title, top.subtitle) = (format!("{}: top lists", whole.title), whole.subtitle);
        top.blocks.extend(caveat(site));
        files.extend(page(site, pool, pool.top_path(), &top));
    }
    files
}

fn page(site: &Site, pool: &SitePool, path: String, report: &Report) -> Vec<SiteFile> {
    let mut page = PageWriter::new(site, path, Area::Ratings);
    page.links.pool = Some(pool);
    page.add(heading(html! {}, &report.title, &report.subtitle));
    let mut tabs =
        Vec::from_iter(site.pools.iter().map(|pool| (pool.latest_path(), name(site, pool))));
    tabs.push((pool.top_path(), "Top lists".to_owned()));
    page.choices("tabs", "Lists", &tabs);
    let earlier = pool.kept.iter().rev().filter_map(|&day| Some((pool.path(day)?, long_day(day))));
    if !pool.kept.is_empty() {
        let latest = (pool.latest_path(), "Latest".to_owned());
        page.choices(
            "pills",
            "Lists by date",
            &Vec::from_iter([latest].into_iter().chain(earlier)),
        );
    }
    // The top lists name each group once, so their rows must stay in order.
    let is_grouped = report.tables().all(|table| table.key != "ratings");
    let open = if is_grouped { "<div class=\"in-order\">" } else { "<div>" };
    page.within(open, "</div>", |page| page.blocks(&report.blocks));
    page.attach_csv("This list (CSV)", report);
    page.finish(&format!("{}, {}", report.title, report.subtitle[0].replacen("To", "to", 1)))
}
