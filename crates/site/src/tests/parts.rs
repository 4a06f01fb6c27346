//! The parts that a site may do without, and those that wait for the end of an event.

use super::*;

fn without(parts: impl IntoIterator<Item = SitePart>) -> Pages {
    let settings = SiteSettings { without: parts.into_iter().collect(), ..hiding(&[]) };
    pages(loose(club()), &settings)
}

#[test]
fn a_part_that_is_left_out_has_no_page_and_no_link() {
    let has = |pages: &Pages, mark: &str| pages.keys().any(|path| path.contains(mark));
    let whole = without([]);
    for (part, mark) in [
        (SitePart::Players, "players/"),
        (SitePart::Players, "statements/"),
        (SitePart::Ratings, "ratings/"),
        (SitePart::Ratings, "/ratings.html"),
        (SitePart::Ratings, "statements/"),
        (SitePart::Records, "records/"),
        (SitePart::Honours, "honours.html"),
        (SitePart::Prizes, "/prizes.html"),
        (SitePart::Crosstables, "/crosstable"),
        (SitePart::Statistics, "/statistics"),
        (SitePart::Fairness, "/fairness"),
    ] {
        let pages = without([part]);
        assert!(has(&whole, mark) && !has(&pages, mark), "{part:?}: {mark}");
        assert_links_work(&pages);
    }
    let bare = without(SitePart::ALL.map(|part| part.0));
    assert_links_work(&bare);
    assert!(bare["events/2025-10-04-autumn-cup-2025/index.html"].contains("Marlow, Ann"));
}

#[test]
fn without_ratings_nobody_is_most_improved() {
    assert!(without([])["records/2025-26.html"].contains("Most improved"));
    assert!(!without([SitePart::Ratings])["records/2025-26.html"].contains("Most improved"));
}

#[test]
fn a_seasons_records_are_in_one_file_of_data() {
    let data = &without([])["records/2025-26.csv"];
    assert!(data.contains("standard,Biggest upset,1,\"Zébedee, Quillon\",50"), "{data}");
    assert!(data.contains("standard,Longest run of wins,1,\"Zébedee, Quillon\",2"), "{data}");
}

#[test]
fn fairness_and_what_decided_a_tie_wait_for_the_end() {
    let pages_with = |rounds: u8| {
        let mut open = draft("Open", Some("2026-10-03"), ["Marlow", "Quince", "Okafor", "Lind"]);
        open.games[2].result = GameResult::DRAW;
        open.games[3].result = GameResult::FIRST_WINS;
        (open.rules.kind, open.rules.planned_rounds) = (Some(Kind::Swiss), Round::new(rounds));
        pages(loose(vec![open]), &hiding(&[]))
    };
    for (rounds, is_over) in [(2, true), (3, false)] {
        let pages = pages_with(rounds);
        assert_eq!(pages.contains_key("events/2026-10-03-open/fairness.html"), is_over);
        for path in ["events/2026-10-03-open/index.html", "single.html", "Standings.txt"] {
            assert_eq!(pages[path].contains("Decided by"), is_over, "{path}");
        }
        assert_eq!(pages["single.html"].contains(" is ahead of "), is_over);
    }
}
