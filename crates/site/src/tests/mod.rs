use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    book::{Arrival, Book, Edit, Rules},
    event::{Birth, Date, Draft, Game, GameResult, Kind, Placing, Player, Rating, Round, StartNo},
};

use super::*;

mod parts;
mod play;
mod privacy;
mod series;

const CHILD: &str = "Zébedee, Quillon";
const AWKWARD: [&str; 4] =
    ["<script>alert(1)</script>", "Con", "../..\\王 \u{7}小明", "=1+1 \"&\""];

type Pages = BTreeMap<String, String>;

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

/// Four players and two rounds. The second was born on 17 March 2014.
fn draft(title: &str, first_day: Option<&str>, names: [&str; 4]) -> Draft {
    let mut draft = Draft::default();
    (draft.details.name, draft.details.first_day) = (title.to_owned(), first_day.map(day));
    for (no, name) in (1..).zip(names) {
        draft.players.push(Player::new(StartNo(no), name).rated(Rating(1900 - 50 * no as u16)));
    }
    draft.players[1].born = Some(Birth::Day(day("2014-03-17")));
    let (win, draw) = (GameResult::FIRST_WINS, GameResult::DRAW);
    for (round, white, black, result) in
        [(1, 1, 3, win), (1, 2, 4, win), (2, 2, 1, win), (2, 3, 4, draw)]
    {
        let game = Game::new(StartNo(white), StartNo(black), result);
        draft.games.push(game.in_round(Round::new(round).unwrap()));
    }
    draft
}

fn club() -> Vec<Draft> {
    let names = ["Marlow, Ann", CHILD, "Okafor, Ben", "Lind, Eva"];
    let mut autumn = draft("Autumn Cup 2025", Some("2025-10-04"), names);
    autumn.players[1].id = Some("770077".to_owned());
    autumn.games[1].doubt = Some("ZEBEDEE and Lind are both given a win".to_owned().into());
    autumn.rules.placings.push(Placing::new(StartNo(2), 1, "Quillon won the play-off"));
    autumn.rules.prizes = Some("Places: £20, £10; U14: £5".to_owned());
    let mut cup = draft(
        "Zebedee's challenge",
        Some("2026-09-05"),
        ["Marlow, Ann", "Quillon Zebedee", "Roe, Al", "Poe, Di"],
    );
    cup.rules.kind = Some(Kind::Knockout);
    let old = draft("Autumn Cup 1996", None, ["Marlow, Ann", "Old, Tom", "Hale, Sue", "Ng, Li"]);
    vec![autumn, cup, old, draft("<b>Odd</b>", Some("2024-01-06"), AWKWARD)]
}

fn loose(drafts: Vec<Draft>) -> Source {
    Source::Events(
        drafts.into_iter().map(|draft| ("x.trf".to_owned(), draft.validate().unwrap())).collect(),
    )
}

fn book(drafts: Vec<Draft>, system: &str, freeze: Option<&str>) -> Source {
    let mut lists =
        Lists::new(Book::new("Wessex", Rules::usual(&system.parse().unwrap()))).unwrap();
    let arrivals = drafts.into_iter().map(|draft| Arrival::new("x.trf", draft.validate().unwrap()));
    let frozen = freeze.map(|text| Edit::Freeze { pool: None, day: day(text) });
    for edit in [Edit::Add(arrivals.collect())].into_iter().chain(frozen) {
        lists = lists.propose(edit, day("2026-11-01")).unwrap().lists;
    }
    Source::Book(Box::new(lists))
}

fn hiding(names: &[&str]) -> SiteSettings {
    SiteSettings {
        hidden: names.iter().map(|&name| name.to_owned()).collect(),
        ..SiteSettings::default()
    }
}

/// The files, and what can be had without them.
fn pages(source: Source, settings: &SiteSettings) -> Pages {
    pages_of(&Site::new(source, settings).unwrap())
}

fn pages_of(site: &Site) -> Pages {
    let files = site.files();
    let text =
        |file: &SiteFile| (file.path.clone(), String::from_utf8(file.bytes.clone()).unwrap());
    let mut pages: Pages = files.iter().map(text).collect();
    assert_eq!(pages.len(), files.len(), "two files have one path");
    pages.insert("single.html".to_owned(), site.single_page(None).unwrap());
    for subject in [Subject::Standings, Subject::Crosstable, Subject::Ratings] {
        pages.insert(
            format!("{subject:?}.txt"),
            site.table(subject, None, TableForm::Html).unwrap_or_else(|error| error.to_string()),
        );
    }
    pages
}

fn assert_links_work(pages: &Pages) {
    for (path, page) in pages.iter().filter(|(path, _)| path.ends_with(".html")) {
        let addresses = page.split(" href=\"").skip(1).filter_map(|rest| rest.split('"').next());
        for address in addresses.filter(|address| !address.starts_with("data:")) {
            let (file, anchor) = address.split_once('#').unwrap_or((address, ""));
            let mut parts: Vec<&str> = path.split('/').collect();
            if !file.is_empty() {
                parts.pop();
                file.split('/').for_each(|part| {
                    if part == ".." {
                        assert!(parts.pop().is_some(), "{path}: {address}")
                    } else {
                        parts.push(part)
                    }
                });
            }
            let target = pages.get(&parts.join("/")).unwrap_or_else(|| panic!("{path}: {address}"));
            assert!(
                anchor.is_empty() || target.contains(&format!(" id=\"{anchor}\"")),
                "{path}: {address}"
            );
        }
    }
}

#[test]
fn the_order_of_the_events_and_a_second_copy_change_nothing() {
    let shuffled = club().into_iter().rev().chain(club()).collect();
    let once = pages(loose(club()), &hiding(&[]));
    assert!(once == pages(loose(shuffled), &hiding(&[])));
    assert_links_work(&once);
}

#[test]
fn an_undated_table_is_published_without_a_date_and_joins_its_competition() {
    let pages = pages(loose(club()), &hiding(&[]));
    assert!(pages["players/ann-marlow.html"].contains("events/undated-autumn-cup-1996/index.html"));
    assert!(pages.values().all(|page| !page.contains("9999")));
    let honours = &pages["honours.html"];
    assert_eq!(honours.matches("<h2>Autumn Cup</h2>").count(), 1);
    assert!(honours.contains(">1996</a>") && honours.contains(">2025</a>"));
}

#[test]
fn the_front_pages_best_ratings_leave_out_a_newcomer() {
    let mut open = draft("Open", Some("2025-10-04"), ["Ann Ash", "Ben Bell", "Cy Cole", "Ken Old"]);
    open.players[3].rating = None;
    let pages = pages(loose(vec![open]), &hiding(&[]));
    let (_, best) = pages["index.html"].split_once("(unofficial)</h2>").unwrap();
    assert!(best.contains("Cy Cole") && !best.contains("Ken Old"), "{best}");
}

#[test]
fn a_winner_has_one_name_on_the_roll_of_honour_however_each_file_spells_it() {
    let cup = |year: u16, winner| {
        let first_day = format!("{year}-10-04");
        draft(&format!("Cup {year}"), Some(&first_day), ["Roe, Al", winner, "Poe, Di", "Ng, Li"])
    };
    let cups = vec![cup(2023, "Marlow, Ann"), cup(2024, "ANN MARLOW"), cup(2025, "Marlow, Ann")];
    assert_eq!(
        pages(loose(cups), &hiding(&[]))["honours.html"].matches(">Marlow, Ann<").count(),
        3
    );
}

#[test]
fn any_name_is_text_in_pages_and_safe_in_paths() {
    let mut settings = hiding(&[]);
    settings.name = Some("</title><b>Club".to_owned());
    let pages = pages(loose(club()), &settings);
    for (path, page) in pages.iter().filter(|(path, _)| path.ends_with(".html")) {
        assert!(
            !["<script>", "<b>Odd", "<b>Club", "\u{7}"].iter().any(|text| page.contains(text)),
            "{path}"
        );
    }
    let manifest = Manifest::parse(&pages[MANIFEST]).unwrap();
    assert_eq!(manifest.paths.len() + 2, pages[MANIFEST].lines().count());
    assert!(manifest.paths.contains("players/con--1.html"));
    assert!(pages["players.csv"].contains("'=1+1"));
}

#[test]
fn a_corrected_result_changes_only_the_pages_that_it_touches() {
    let mut corrected = club();
    corrected[3].games[3].result = GameResult::FIRST_WINS;
    let [before, after] = [club(), corrected].map(|drafts| pages(loose(drafts), &hiding(&[])));
    assert!(before.keys().eq(after.keys()));
    let changed: BTreeSet<&str> =
        before.keys().filter(|&path| before[path] != after[path]).map(|path| &**path).collect();
    assert!(changed.contains("events/2024-01-06-b-odd-b/round-2.html"));
    let untouched = ["autumn", "marlow", "round-1", "style", MANIFEST];
    assert_eq!(changed.iter().find(|path| untouched.iter().any(|part| path.contains(part))), None);
}

#[test]
fn a_manifest_never_leads_outside_its_folder() {
    let text = Manifest::default().to_string()
        + "../a\n/etc/a\na/../../b\nC:\\a\n.htaccess\n\nplayers/a.html\n";
    assert_eq!(Vec::from_iter(Manifest::parse(&text).unwrap().paths), ["players/a.html"]);
    assert_eq!(Manifest::parse("index.html\n"), None);
}

#[test]
fn the_standings_of_a_hundred_players_are_under_60_kb() {
    let mut recipe = wallchart_core::pairing::Recipe::drawn(1);
    (recipe.players, recipe.rounds) = (100, Round::new(9).unwrap());
    let mut draft =
        wallchart_core::pairing::generate(&recipe, &"monrad".parse().unwrap()).unwrap().to_draft();
    for player in &mut draft.players {
        player.name = format!("Fotheringay, Alexandra {}", player.no);
        (player.club, player.federation) =
            (Some("Bury St Edmunds".to_owned()), Some("ENG".to_owned()));
    }
    let files = Site::new(loose(vec![draft]), &hiding(&[])).unwrap().files();
    let page = files
        .iter()
        .find(|file| file.path.starts_with("events/") && file.path.ends_with("/index.html"));
    assert!((30_000..60_000).contains(&page.unwrap().bytes.len()));
}

#[test]
fn an_old_table_with_a_game_in_doubt_has_its_year_and_its_winner() {
    let mut old = club().remove(2);
    (old.games[3].result, old.games[3].doubt) =
        (GameResult::Pending, Some("both won".to_owned().into()));
    let pages = pages(loose(vec![old, club().remove(0)]), &hiding(&[]));
    assert!(
        pages["seasons/1996.html"].contains("Old, Tom")
            && pages["honours.html"].contains("Old, Tom")
    );
}

#[test]
fn a_leagues_leader_is_its_winner_only_by_a_ruling_or_once_a_later_season_has_begun() {
    let league = |last_day: &str| {
        let mut league = draft("League", None, ["Marlow, Ann", "Roe, Al", "Poe, Di", "Ng, Li"]);
        league
            .games
            .iter_mut()
            .for_each(|game| (game.round, game.date) = (None, Some(day("2025-10-01"))));
        league.games[3].date = Some(day(last_day));
        league
    };
    let has_winner = |drafts: Vec<Draft>| {
        let pages = pages(loose(drafts), &hiding(&[]));
        let is_honoured = pages["honours.html"].contains("Roe, Al");
        assert_ne!(is_honoured, pages["events.html"].contains("(first so far)"));
        is_honoured
    };
    let blitz = |first_day: &str| draft("Blitz", Some(first_day), ["A", "B", "C", "D"]);
    let mut ruled = league("2025-10-16");
    ruled.rules.placings.push(Placing::new(StartNo(2), 1, "Champion"));

    assert!(has_winner(vec![league("2025-10-15")]));
    assert!(!has_winner(vec![league("2025-10-16"), blitz("2026-05-01")]));
    assert!(has_winner(vec![league("2025-10-16"), blitz("2026-09-01")]));
    assert!(has_winner(vec![ruled]));
}

#[test]
fn a_file_that_is_made_by_itself_is_the_one_in_the_site() {
    let site =
        Site::new(book(club().drain(..2).collect(), "elo", Some("2025-10-31")), &hiding(&[CHILD]));
    let site = site.unwrap();
    for file in site.files().into_iter().filter(|file| file.path != MANIFEST) {
        assert_eq!(site.file(&file.path).as_ref(), Some(&file), "{}", file.path);
    }
    assert_eq!(site.preview("players/nobody.html"), None);
}

#[test]
fn the_zip_holds_every_file() {
    let (site, mut bytes) = (Site::new(loose(club()), &hiding(&[])).unwrap(), Vec::new());
    let manifest = site.write_zip(one_by_one, &mut bytes).unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    assert_eq!([archive.len(), manifest.file_count()], [site.files().len(); 2]);
    for file in site.files() {
        let text = std::io::read_to_string(archive.by_name(&file.path).unwrap()).unwrap();
        assert_eq!(text.into_bytes(), file.bytes);
    }
}
