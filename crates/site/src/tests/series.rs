use wallchart_core::series::{EventRef, Series};

use super::*;

fn with_series(name: &str, hidden: &[&str]) -> SiteSettings {
    let mut series = Series::of_every_event(name);
    series.set_categories("U14, U1800").unwrap();
    SiteSettings { series: vec![series], ..hiding(hidden) }
}

#[test]
fn a_series_has_its_tables_and_each_total_is_one_click_away() {
    let site = Site::new(loose(club()), &with_series("Club Cup", &[])).unwrap();
    let pages = pages_of(&site);
    assert_links_work(&pages);
    assert!(pages["players.html"].contains("href=\"series/club-cup/index.html\">Grand Prix<"));
    assert!(pages["series/club-cup/index.csv"].contains("\n1,\"Zébedee, Quillon\",4,2,"));
    assert_eq!(pages["series/club-cup/category-u14.csv"].lines().count(), 1 + 3);
    let path = "series/club-cup/player-ann-marlow.html";
    assert!(
        pages["series/club-cup/index.html"].contains(path) && pages["index.html"].contains(path)
    );
    assert!(pages[path].contains("Ann Marlow is 2nd, with 3 points from 3 events."));
    assert!(pages["series/club-cup/player-quillon-zebedee.html"].contains("noindex"));
    for (path, page) in pages.iter().filter(|(path, _)| path.starts_with("series/")) {
        assert_eq!(site.file(path).unwrap().bytes, page.as_bytes(), "{path}");
        assert!(!page.contains("2014"), "{path}");
        assert!(path.ends_with(".csv") || !page.contains("<script>alert"), "{path}");
    }
}

#[test]
fn a_withheld_name_is_in_no_page_or_address_of_a_series_and_keeps_its_total() {
    let dated =
        || club().into_iter().filter(|it| it.details.first_day.is_some()).collect::<Vec<_>>();
    let mut settings = with_series("Quillon Zebedee Trophy", &[CHILD]);
    // Withholding the name renames this event.
    let cup = EventRef::of_loose("", "", &club().remove(1).validate().unwrap());
    settings.series[0].weigh_event(&cup, "2".parse().unwrap());
    for source in [loose(dated()), book(dated(), "elo", None)] {
        let pages = pages(source, &settings);
        assert_links_work(&pages);
        let table =
            pages.iter().find(|it| it.0.starts_with("series/") && it.0.ends_with("index.csv"));
        assert!(table.unwrap().1.contains("\n1,Name withheld 1,6,2,"));
        for (path, page) in &pages {
            let text = deunicode::deunicode(&[path.as_str(), page].concat()).to_lowercase();
            assert!(!text.contains("zebedee") && !text.contains("quillon"), "{path}");
        }
    }
}

#[test]
fn a_site_of_only_some_of_its_events_does_not_have_the_series() {
    let mut settings = with_series("Club Cup", &[]);
    let name = |draft: Draft| {
        EventRef::of_loose(&draft.details.name.clone(), "", &draft.validate().unwrap())
    };
    settings.series[0].name_each_of(&Vec::from_iter(club().into_iter().map(name)));
    let has_series = |site: &Site| site.files().iter().any(|file| file.path.starts_with("series/"));
    assert!(has_series(&Site::new(loose(club()), &settings).unwrap()));
    let part = Site::new(loose(club()[..2].to_vec()), &settings).unwrap();
    assert!(!has_series(&part));
    assert!(
        part.notes()
            .iter()
            .any(|note| note.contains("missing from these results: Autumn Cup 1996"))
    );
}

#[test]
fn the_organiser_may_leave_out_the_series_or_its_players_pages() {
    for (part, count) in [(SitePart::GrandPrix, 0), (SitePart::Players, 6)] {
        let settings = SiteSettings { without: [part].into(), ..with_series("Club Cup", &[]) };
        let pages = pages(loose(club()), &settings);
        assert_links_work(&pages);
        assert_eq!(pages.keys().filter(|path| path.starts_with("series/")).count(), count);
    }
}
