//! Each Grand Prix: its table, one for each category, and a page for each player's total.

use std::collections::BTreeSet;

use maud::{Markup, html};
use wallchart_core::{
    book::{Lists, SitePart, SiteSettings},
    series::{Series, SeriesTable},
    words::some_of,
};
use wallchart_report::series::SeriesReports;

use crate::{
    Site, SiteFile,
    addresses::{HOME, Links, ascii_slug, unreserved},
    frame::{Area, PageWriter, heading, shown},
};

pub(crate) const TITLE: &str = "Grand Prix";
const LEADERS: usize = 5;
/// So many players' pages are made together.
const LINES_AT_ONCE: usize = 200;

/// A series that is published. Its name and rules are in the site's book, at the same index.
#[derive(Debug)]
pub(crate) struct SiteSeries {
    table: SeriesTable,
    folder: String,
}

/// The series that can be published, with their tables. They are worked out before any name is
/// withheld, since that changes events' titles and takes away tags.
pub(crate) fn work_out(
    lists: &Lists,
    settings: &SiteSettings,
    notes: &mut Vec<String>,
) -> (Vec<Series>, Vec<SeriesTable>) {
    let publishable = |series: &Series| {
        let name = &series.name;
        let table = SeriesTable::new(lists, series)
            .map_err(|cause| notes.push(format!("{name} is left off the site. {cause}")))
            .ok()?;
        // A book has all its events, but files may be only some of them.
        let missing = some_of(table.missing.iter().map(|it| it.title.as_str()));
        if let Some(titles) = missing.filter(|_| lists.is_of_loose_events()) {
            notes.extend((!table.legs.is_empty()).then(|| {
                format!(
                    "{name} is left off the site, because some of its events are missing from \
                     these results: {titles}."
                )
            }));
            return None;
        }
        let cautions = SeriesReports::new(lists, series, &table).cautions();
        notes.extend(cautions.iter().map(|caution| format!("{name}: {caution}")));
        (!table.lines.is_empty()).then(|| (series.clone(), table))
    };
    let wanted =
        settings.series.iter().filter(|_| !settings.without.contains(&SitePart::GrandPrix));
    wanted.filter_map(publishable).unzip()
}

impl SiteSeries {
    /// `lists` are those for the public, so no address has a withheld name.
    pub fn all(lists: &Lists, tables: Vec<SeriesTable>) -> Vec<Self> {
        let mut taken = BTreeSet::new();
        let placed = |(series, table): (&Series, SeriesTable)| {
            let stem = unused(&series.name, "grand-prix", &mut taken);
            Self { table, folder: format!("series/{stem}/") }
        };
        lists.book().site().series.iter().zip(tables).map(placed).collect()
    }

    pub fn path(&self) -> String {
        [&self.folder, HOME].concat()
    }

    pub fn player_path(&self, key: &str) -> String {
        [&self.folder, "player-", key, ".html"].concat()
    }

    /// The first line of each run of players' pages.
    pub fn runs(&self) -> impl Iterator<Item = usize> {
        (0..self.table.lines.len()).step_by(LINES_AT_ONCE)
    }

    fn run(&self, first: usize) -> std::ops::Range<usize> {
        first..self.table.lines.len().min(first + LINES_AT_ONCE)
    }

    /// With `Some`, about the run of players' pages that begins there.
    pub fn rows(&self, run: Option<usize>) -> usize {
        let of_run =
            |first| self.table.lines[self.run(first)].iter().map(|it| it.results.len() + 5).sum();
        run.map_or(self.table.lines.len() * (1 + self.table.categories.len()), of_run)
    }

    /// The same for whether it has a file.
    pub fn has(&self, site: &Site, run: Option<usize>, path: &str) -> bool {
        let Some(file) = path.strip_prefix(&self.folder) else { return false };
        let Some(first) = run else { return !file.starts_with("player-") };
        let key = |line: usize| &site.lists.people().all()[self.table.lines[line].person].key;
        self.run(first).any(|line| self.player_path(key(line)) == path)
    }
}

/// A name for a file or folder that no other has.
fn unused(name: &str, otherwise: &str, taken: &mut BTreeSet<String>) -> String {
    let stem = Some(ascii_slug(name)).filter(|it| !it.is_empty()).unwrap_or(otherwise.to_owned());
    let first = [&stem, unreserved(&stem)].concat();
    let mut stems = [first].into_iter().chain((2..).map(|number| format!("{stem}--{number}")));
    stems.find(|it| taken.insert(it.clone())).unwrap_or_default()
}

fn reports(site: &Site, at: usize) -> SeriesReports<'_> {
    SeriesReports::new(&site.lists, &site.lists.book().site().series[at], &site.series[at].table)
}

/// The whole table, and each category's.
pub(super) fn tables(site: &Site, at: usize) -> Vec<SiteFile> {
    let (series, reports, mut taken) = (&site.series[at], reports(site, at), BTreeSet::new());
    let mut tabs = vec![(series.path(), "Everybody".to_owned())];
    tabs.extend((0..series.table.categories.len()).map(|category| {
        let label = reports.category_label(category);
        (format!("{}category-{}.html", series.folder, unused(&label, "other", &mut taken)), label)
    }));
    let others = (0..site.series.len()).rev();
    let others = Vec::from_iter(
        others.map(|it| (site.series[it].path(), self::reports(site, it).title().to_owned())),
    );
    let page = |(tab, (path, label)): (usize, &(String, String))| {
        let (mut page, category) = (PageWriter::new(site, path, Area::Series), tab.checked_sub(1));
        let report = reports.standings(category);
        page.links.series = site.has(SitePart::Players).then_some(series);
        page.add(heading(html! {}, &report.title, &report.subtitle));
        if others.len() > 1 {
            page.choices("pills", "Each Grand Prix", &others);
        }
        if tabs.len() > 1 {
            page.choices("tabs", "Categories", &tabs);
        }
        page.blocks(&report.blocks);
        page.attach_csv("This table (CSV)", &report);
        page.finish(
            &category.map_or(report.title.clone(), |_| format!("{}: {label}", report.title)),
        )
    };
    tabs.iter().enumerate().flat_map(page).collect()
}

/// How each total is made up, for the run of players that begins with this line.
pub(super) fn players(site: &Site, at: usize, first: usize) -> Vec<SiteFile> {
    let (series, reports) = (&site.series[at], reports(site, at));
    let page = |line: usize| {
        let (person, report) = (series.table.lines[line].person, reports.calculation(line));
        let path = series.player_path(&site.lists.people().all()[person].key);
        let mut page = PageWriter::new(site, path, Area::Series);
        page.is_unlisted = site.is_child(person);
        let above = html! { a href=(page.links.to(&series.path())) { (reports.title()) } };
        page.add(heading(above, shown(&report.title), &report.subtitle[1..]));
        page.blocks(&report.blocks);
        page.add(html! { p.more { a href=(page.links.person(person)) { "This player’s games and ratings" } } });
        page.finish(&format!("{} · {}", shown(&report.title), reports.title()))
    };
    series.run(first).flat_map(page).collect()
}

/// For the home page: the top of each series, the latest first.
pub(super) fn leaders(links: Links<'_>) -> Markup {
    let site = links.site;
    html! { @for (at, series) in site.series.iter().enumerate().rev() {
        @let reports = reports(site, at);
        section {
            h2 { (reports.title()) }
            ol.leaders { @for place in reports.order(None).iter().take(LEADERS) { @if let Some(rank) = place.rank {
                @let person = &site.lists.people().all()[series.table.lines[place.line].person];
                li {
                    span.medal { (rank) } " "
                    a href=[site.has(SitePart::Players).then(|| links.to(&series.player_path(&person.key)))] { (shown(person.label())) } " "
                    b { (reports.total(place.line)) }
                }
            } } }
            p.more { a href=(links.to(&series.path())) { "The whole table: " (reports.stage().to_lowercase()) } }
        }
    } }
}
