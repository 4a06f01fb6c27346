//! Results without the site around them: one page to send, and a table to paste.

use maud::{PreEscaped, html};
use serde::{Deserialize, Serialize};
use wallchart_core::{book::SitePart, running::Stage, standings::Standings, teams::TeamTable};
use wallchart_report::{self as report, Block, Report, Table, html as markup, markdown_table};

use crate::{
    Site, SiteError,
    addresses::ascii_slug,
    frame::{document, emblem},
    look::embedded,
    pages::{SCRIPT_TEXT, cards, event, play::InProgress, ratings},
};

/// Which table to paste.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// Each chosen event's standings.
    Standings,
    /// Each chosen event's crosstable.
    Crosstable,
    /// Each pool's latest list.
    Ratings,
}

/// What a table is pasted into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum TableForm {
    Html,
    Markdown,
}

impl Site {
    /// One page that needs no other file, with each event's winners, prizes, standings
    /// and crosstable. `only` is an event's id, or part of some titles; without it the page has
    /// every event, and a book's latest lists. The pairings of any that are in progress come first.
    ///
    /// # Errors
    /// If `only` fits no event.
    pub fn single_page(&self, only: Option<&str>) -> Result<String, SiteError> {
        let mut parts: Vec<Report> = Vec::new();
        let chosen = self.chosen(only)?;
        let congresses = Vec::from_iter(chosen.chunk_by(|&a, b| self.sections(a).contains(b)));
        let name = |sections: &[usize]| match *sections {
            [only] => self.lists.book().events()[only].title(),
            _ => self.event(sections[0]).details().name.clone(),
        };
        let playing =
            congresses.iter().filter_map(|it| Some((name(it), InProgress::of(self, it)?)));
        let playing = Vec::from_iter(playing);
        for &at in chosen.iter().filter(|&&at| self.entries[at].stage != Some(Stage::Entries)) {
            let standings = Standings::of(self.event(at));
            let mut part = event::results(self, at, &standings);
            let mut table = event::crosstable(&standings);
            table.blocks.retain(|block| !matches!(block, Block::Note(_)));
            if let Some(Block::Table(table)) = table.blocks.last_mut() {
                table.caption = "Crosstable".to_owned();
            }
            part.blocks
                .extend(table.blocks.into_iter().filter(|_| self.has(SitePart::Crosstables)));
            part.subtitle = cards::facts(self, at);
            parts.push(part);
        }
        let has_lists = only.is_none() && !self.is_loose && !self.pools.is_empty();
        let pools = self.pools.iter().filter(|_| has_lists);
        parts.extend(pools.map(|pool| ratings::report(self, pool, pool.latest)));

        let mut numbers = 0..;
        let mut block = |block| PreEscaped(markup::block(block, numbers.next().unwrap_or(0)));
        let crest = self.look.crest.as_ref().map(|file| embedded(&file.path, &file.bytes));
        let body = html! {
            header.band { h1.club { (emblem(self, crest.as_deref())) } }
            main.sheet.single {
                @for (name, playing) in &playing { section.playing { h2 { (name) } (playing.all(None, 3)) } }
                @if parts.len() > 1 { nav.pills aria-label="Contents" {
                    @for (at, part) in parts.iter().enumerate() { a href={ "#part-" (at + 1) } { (part.title) } }
                } }
                @for (at, part) in parts.iter().enumerate() { section id={ "part-" (at + 1) } {
                    header.title { h2 { (part.title) } p { (part.subtitle.join(" · ")) } }
                    div.report { @for each in &part.blocks { (block(each)) } }
                } "\n" }
            }
            footer.colophon { p { "Made with Wallchart" } }
            @if !playing.is_empty() { script { (PreEscaped(SCRIPT_TEXT)) } }
        };
        let title = match (&congresses[..], &parts[..]) {
            ([only], _) if !has_lists => name(only),
            ([], [only]) => only.title.clone(),
            _ => String::new(),
        };
        Ok(document(self, &title, html! { style { (PreEscaped(self.look.style())) } }, body))
    }

    /// Tables with no links and no styles of their own. `only` is as for [`Site::single_page`].
    ///
    /// # Errors
    /// If there is no such table.
    pub fn table(
        &self,
        subject: Subject,
        only: Option<&str>,
        form: TableForm,
    ) -> Result<String, SiteError> {
        let of_event = |at: usize| {
            let standings = Standings::of(self.event(at));
            match subject {
                Subject::Crosstable if let Some(teams) = TeamTable::of(self.event(at)) => {
                    report::teams::grid(&teams, Default::default())
                }
                Subject::Crosstable => report::crosstable(&standings, Default::default()),
                Subject::Standings | Subject::Ratings => event::table(self, at, &standings),
            }
        };
        let reports: Vec<Report> = match subject {
            Subject::Ratings => {
                self.pools.iter().map(|pool| ratings::report(self, pool, pool.latest)).collect()
            }
            Subject::Standings | Subject::Crosstable => {
                self.chosen(only)?.into_iter().map(of_event).collect()
            }
        };
        let write = |table: Table| match form {
            TableForm::Html => markup::bare_table(&table),
            TableForm::Markdown => markdown_table(&table),
        };
        let tables: Vec<String> = reports.iter().filter_map(captioned).map(write).collect();
        if tables.is_empty() {
            return Err(SiteError("The site has no such table.".to_owned()));
        }
        Ok(tables.join("\n"))
    }

    fn chosen(&self, only: Option<&str>) -> Result<Vec<usize>, SiteError> {
        let events = self.lists.book().events();
        let Some(text) = only else { return Ok(self.latest_first().collect()) };
        if let Some(at) = events.iter().position(|filed| filed.id == text) {
            return Ok(vec![at]);
        }
        let wanted = ascii_slug(text);
        let fits = |&at: &usize| {
            events[at].id.contains(&wanted) || ascii_slug(&events[at].title()).contains(&wanted)
        };
        let found: Vec<usize> = self.latest_first().filter(fits).collect();
        if found.is_empty() || wanted.is_empty() {
            return Err(SiteError(format!("No event has \"{text}\" in its name.")));
        }
        Ok(found)
    }
}

/// Whether a file that begins so is one that [`Site::single_page`] or [`Site::table`] made.
pub fn is_page_or_table(start: &str) -> bool {
    let has_caption = |opening: &str| {
        let caption = start.strip_prefix(opening).and_then(|rest| rest.lines().next());
        caption.is_some_and(|caption| caption.contains(BETWEEN_FACTS))
    };
    (start.contains("<meta name=\"generator\" content=\"Wallchart\">") && start.contains("<style>"))
        || has_caption("<table>\n<caption>")
        || has_caption("**")
}

const BETWEEN_FACTS: &str = " · ";

/// A report's table, which takes its title and its notes with it.
fn captioned(report: &Report) -> Option<Table> {
    let mut table = report.tables().next()?.clone();
    table.caption = [&report.title, BETWEEN_FACTS, &report.subtitle.join(BETWEEN_FACTS)].concat();
    for block in &report.blocks {
        if let Block::Note(note) = block {
            table.footnotes.push(note.clone());
        }
    }
    Some(table)
}
