//! A season's records.

use maud::html;
use wallchart_core::{book::SitePart, event::Season, stats::SeasonRecords};
use wallchart_report::book::records;

use crate::{
    Site, SiteFile,
    addresses::season_file,
    frame::{Area, PageWriter, heading},
};

pub(crate) fn path(season: Season) -> String {
    format!("records/{}", season_file(&season.to_string()))
}

pub(super) fn page(site: &Site, season: Season) -> Vec<SiteFile> {
    let mut pools = SeasonRecords::of(&site.lists, season, &site.played[&season]);
    if !site.has(SitePart::Ratings) {
        pools.iter_mut().for_each(|pool| pool.improved.clear());
    }
    let report = records(&site.lists, season, &pools);
    let mut page = PageWriter::new(site, path(season), Area::Records);
    page.add(heading(html! {}, &report.title, &[]));
    let seasons = Vec::from_iter(site.played.keys().rev().map(|&it| (path(it), it.to_string())));
    if seasons.len() > 1 {
        page.choices("pills", "Seasons", &seasons);
    }
    if pools.iter().any(|pool| !pool.improved.is_empty()) {
        page.blocks(&super::ratings::caveat(site));
    }
    page.within("<div class=\"in-order records\">", "</div>", |page| page.blocks(&report.blocks));
    page.attach_csv("These records (CSV)", &report);
    page.finish(&report.title)
}
