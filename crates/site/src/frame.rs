//! What every page has: the masthead, the ways to the other pages, and its data.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use wallchart_core::book::SitePart;
pub(crate) use wallchart_core::words::grouped_count;
use wallchart_report::{Block, Medium, Report, for_spreadsheets, html::write_block, render};

use crate::{
    Site, SiteFile,
    addresses::{EVENTS, HOME, HONOURS, Links, PLAYERS, SCRIPT, STYLE},
    pages::records,
};

/// The part of the site that a page is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Area {
    Home,
    Events,
    Players,
    Ratings,
    Series,
    Records,
    Honours,
}

/// A page that is being written.
pub(crate) struct PageWriter<'a> {
    pub links: Links<'a>,
    /// Search engines are asked to pass over it, and over its downloads.
    pub is_unlisted: bool,
    path: String,
    area: Area,
    body: String,
    blocks: usize,
    /// Each address, with what people read.
    downloads: Vec<(String, &'static str)>,
    files: Vec<SiteFile>,
}

impl<'a> PageWriter<'a> {
    pub fn new(site: &'a Site, path: impl Into<String>, area: Area) -> Self {
        let path = path.into();
        let (links, body) = (Links::on_page(site, &path), String::with_capacity(16_000));
        let (downloads, files) = (Vec::new(), Vec::new());
        Self { links, is_unlisted: false, path, area, body, blocks: 0, downloads, files }
    }

    pub fn add(&mut self, markup: Markup) {
        self.body += &markup.0;
    }

    /// Markup that is opened and closed around something else.
    pub fn within(&mut self, open: &str, close: &str, fill: impl FnOnce(&mut Self)) {
        self.body += open;
        fill(self);
        self.body += close;
    }

    pub fn blocks<'b>(&mut self, blocks: impl IntoIterator<Item = &'b Block>) {
        self.body += "<div class=\"report\">";
        let links = self.links;
        for block in blocks {
            write_block(&mut self.body, block, self.blocks, &|link| links.resolve(link));
            self.blocks += 1;
        }
        self.body += "</div>\n";
    }

    /// A row of links, in which this page is marked. Each is a path and what people read.
    pub fn choices(&mut self, class: &str, label: &str, choices: &[(String, String)]) {
        let markup = html! {
            nav class=(class) aria-label=(label) {
                @for (path, text) in choices {
                    a href=(self.links.to(path)) aria-current=[(*path == self.path).then_some("page")] { (text) }
                }
            }
        };
        self.add(markup);
    }

    /// Offers a file that something else makes.
    pub fn offer(&mut self, path: &str, label: &'static str) {
        self.downloads.push((self.links.to(path), label));
    }

    /// Makes and offers a file that is named as the page is.
    pub fn attach(&mut self, extension: &str, label: &'static str, bytes: Vec<u8>) {
        let path = [self.path.trim_end_matches("html"), extension].concat();
        self.offer(&path, label);
        self.files.push(SiteFile::new(path, bytes));
    }

    /// The report's main table, if it has one.
    pub fn attach_csv(&mut self, label: &'static str, report: &Report) {
        if let Ok(table) = render(report, Medium::Csv) {
            self.attach("csv", label, for_spreadsheets(&table));
        }
    }

    /// The page and its attachments. With no title it has the site's name alone.
    pub fn finish(mut self, title: &str) -> Vec<SiteFile> {
        let (site, links) = (self.links.site, self.links);
        let ratings = site.pools.first().map(|pool| pool.latest_path());
        let series = site.series.last().map(|series| series.path());
        let records = site.played.keys().next_back().map(|&season| records::path(season));
        let has_events = !site.entries.is_empty();
        let areas = [
            (Area::Events, "Events", has_events.then_some(EVENTS)),
            (Area::Players, "Players", site.has(SitePart::Players).then_some(PLAYERS)),
            (Area::Ratings, "Ratings", ratings.as_deref()),
            (Area::Series, crate::pages::series::TITLE, series.as_deref()),
            (Area::Records, "Records", records.as_deref()),
            (
                Area::Honours,
                "Honours",
                (has_events && site.has(SitePart::Honours)).then_some(HONOURS),
            ),
        ];
        let crest = site.look.crest.as_ref().map(|crest| links.to(&crest.path));
        let head = html! {
            @if self.is_unlisted { meta name="robots" content="noindex, nofollow"; }
            link rel="stylesheet" href=(links.to(STYLE));
            link rel="icon" href=(crest.as_deref().unwrap_or("data:,"));
        };
        let body = html! {
            header.band {
                a.club href=(links.to(HOME)) { (emblem(site, crest.as_deref())) }
                nav aria-label="Site" {
                    @for (area, text, path) in areas { @if let Some(path) = path {
                        a href=(links.to(path)) aria-current=[(area == self.area).then_some("true")] { (text) }
                    } }
                }
            }
            "\n"
            main.sheet { (PreEscaped(&self.body)) }
            "\n"
            footer.colophon {
                @if !self.downloads.is_empty() {
                    p { "Download:" @for (address, label) in &self.downloads {
                        " " a href=(address) download { (label) }
                    } }
                }
                p { "Made with Wallchart" }
            }
            script src=(links.to(SCRIPT)) {}
        };
        self.files.push(SiteFile::new(self.path, document(site, title, head, body)));
        self.files
    }
}

pub(crate) fn emblem(site: &Site, crest: Option<&str>) -> Markup {
    html! { @if let Some(crest) = crest { img src=(crest) alt=""; } span { (site.name()) } }
}

pub(crate) fn document(site: &Site, title: &str, head: Markup, body: Markup) -> String {
    let start = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en-GB\">"))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="generator" content="Wallchart";
            title { @if !title.is_empty() { (title) " · " } (site.name()) }
            (head)
        }
    };
    let page = [&start.0, "\n<body class=\"site\">", &body.0, "</body></html>\n"].concat();
    // A name may hold a control character, and HTML may not.
    let is_control = |byte: u8| (byte < b' ' && byte != b'\n') || byte == 0x7f;
    let has_control = page.bytes().fold(false, |found, byte| found | is_control(byte));
    if has_control {
        page.replace(|letter: char| letter.is_control() && letter != '\n', " ")
    } else {
        page
    }
}

/// A page's heading, with what stands above it and the facts below.
pub(crate) fn heading(above: Markup, title: &str, facts: &[String]) -> Markup {
    html! {
        header.title {
            @if !above.0.is_empty() { div.above { (above) } }
            h1 { (title) }
            @if !facts.is_empty() { p { (facts.join(" · ")) } }
        }
    }
}

/// A link needs some text.
pub(crate) fn shown(name: &str) -> &str {
    if name.trim().is_empty() { "Unnamed player" } else { name }
}

/// A spreadsheet's file, from rows of text.
pub(crate) fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let guarded = |text: String| match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text,
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(guarded)).expect("the rows are equally long");
    }
    for_spreadsheets(&writer.into_inner().expect("memory can be written to"))
}
