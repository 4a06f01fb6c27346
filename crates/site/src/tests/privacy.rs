use wallchart_core::{book::digest_of, event::KeptLine};

use super::*;

#[test]
fn a_hidden_name_is_in_no_page_download_or_address_and_the_sums_hold() {
    let sources = [|| loose(club()), || book(club(), "elo", Some("2025-10-31"))];
    for source in sources {
        let [open, hidden] =
            [&[][..], &["quillon zebedee"]].map(|names| pages(source(), &hiding(names)));
        let telling = |pages: &Pages| {
            let tells = |text: String| {
                ["bedee", "quillon", "770077"].iter().any(|secret| text.contains(secret))
            };
            let found =
                pages.iter().filter(|(path, page)| tells(format!("{path}{page}").to_lowercase()));
            found.map(|(path, _)| path.clone()).collect::<Vec<String>>()
        };
        assert!(telling(&open).len() > 40);
        assert_eq!(telling(&hidden), [""; 0]);
        assert_links_work(&hidden);
        for path in [
            "events/2025-10-04-autumn-cup-2025/index.csv",
            "events/2025-10-04-autumn-cup-2025/prizes.csv",
        ] {
            assert_eq!(
                open[path].replace(&format!("\"{CHILD}\""), "Name withheld 1"),
                hidden[path]
            );
        }
    }
}

#[test]
fn a_name_withheld_on_another_site_is_withheld_here_and_one_that_fits_nobody_is_not_told() {
    let elsewhere = ["quillon zebedee", "Nobody Here", "quillon zebedee"].map(String::from);
    let site = Site::also_withholding(loose(club()), &hiding(&[]), &elsewhere).unwrap();
    assert_eq!(pages_of(&site), pages(loose(club()), &hiding(&["quillon zebedee"])));
    let notes = site.notes().join(" ");
    assert!(
        notes.matches("withheld here too").count() == 1 && !notes.contains("Nobody"),
        "{notes}"
    );
}

#[test]
fn another_sites_name_in_another_spelling_is_told() {
    let elsewhere = ["Quilon Zebedee".to_owned()];
    let site = Site::also_withholding(loose(club()), &hiding(&[]), &elsewhere).unwrap();
    assert!(
        site.notes().iter().any(|note| note.contains("still shown here") && note.contains(CHILD))
    );
}

#[test]
fn a_name_that_hides_nobody_is_told_with_those_like_it() {
    let site = Site::new(loose(club()), &hiding(&["Quilon Zebedee"])).unwrap();
    assert!(!site.hidings()[0].is_found);
    assert!(
        site.notes()
            .iter()
            .any(|note| note.contains("check the spelling") && note.contains("Quillon"))
    );
}

#[test]
fn nothing_tells_a_birth_date_under_any_scheme() {
    for scheme in wallchart_core::rating::Scheme::all().filter(|scheme| scheme.noun() == "rating") {
        let mut drafts = club();
        drafts.truncate(1);
        drafts[0].players[1].rating = None;
        let pages = pages(book(drafts, &scheme.to_string(), None), &hiding(&[]));
        for (path, page) in pages.iter().filter(|(path, _)| !path.ends_with("statistics.html")) {
            assert!(
                !["2014-", "2014/", "March 2014", "of age", "by age"]
                    .iter()
                    .any(|text| page.contains(text)),
                "{scheme}: {path}"
            );
        }
        assert!(!pages["statements/quillon-zebedee.html"].contains("<table"), "{scheme}");
        assert!(pages["statements/ann-marlow.html"].contains("<table"), "{scheme}");
    }
}

#[test]
fn the_note_on_a_correction_is_not_published() {
    let Source::Book(lists) = book(club()[..1].to_vec(), "elo", None) else { unreachable!() };
    let mut draft = club().remove(0);
    draft.games[0].result = GameResult::DRAW;
    let mut arrival = Arrival::new("x.trf", draft.validate().unwrap());
    (arrival.resolution, arrival.note) =
        (Some(wallchart_core::book::Resolution::Replace), "Her mother rang".to_owned());
    let lists = lists.propose(Edit::Add(vec![arrival]), day("2026-11-01")).unwrap().lists;
    let pages = pages(Source::Book(Box::new(lists)), &hiding(&[]));
    assert!(pages["statements/ann-marlow.html"].contains("corrected on"));
    assert!(pages.values().all(|page| !page.contains("mother")));
}

#[test]
fn a_correction_does_not_give_away_an_old_spelling_of_a_withheld_name() {
    let mut misspelt = club().remove(0);
    misspelt.players[1].name = "Zebbedee, Quillon".to_owned();
    let Source::Book(lists) = book(vec![misspelt], "elo", None) else { unreachable!() };
    let mut draft = club().remove(0);
    draft.games[2].result = GameResult::DRAW;
    let mut arrival = Arrival::new("x.trf", draft.validate().unwrap());
    arrival.resolution = Some(wallchart_core::book::Resolution::Replace);
    let lists = lists.propose(Edit::Add(vec![arrival]), day("2026-11-01")).unwrap().lists;
    let tells = |names: &[&str]| {
        let pages = pages(Source::Book(Box::new(lists.clone())), &hiding(names));
        pages.values().any(|page| page.contains("Zebbedee"))
    };
    assert_eq!([tells(&[]), tells(&[CHILD])], [true, false]);
}

/// The paths of the files that have any of these words, in any case.
fn having(pages: &Pages, words: &[&str]) -> Vec<String> {
    let has = |text: String| words.iter().any(|word| text.contains(word));
    let found = pages.iter().filter(|(path, page)| has(format!("{path}{page}").to_lowercase()));
    found.map(|(path, _)| path.clone()).collect()
}

/// An event that names Quillon Zebedee in every text, though he does not play in it.
fn in_his_honour() -> Draft {
    let names = ["Marlow, Ann", "Roe, Al", "Poe, Di", "Ng, Li"];
    let mut draft = draft("Quillon Zebedee Junior Cup", Some("2026-03-07"), names);
    let details = &mut draft.details;
    details.section = Some("Q. Zebedee section".to_owned());
    details.venue = Some("The home of Zebedee, Quillon".to_owned());
    details.arbiter = Some("IA Q Zebedee (770077)".to_owned());
    details.deputies = vec!["Roe, Al".to_owned(), "NA Quillon Zebedee, FA Di Poe".to_owned()];
    details.time_code = Some("Quillon Zebedee's".to_owned());
    details.kept_lines.push(KeptLine { text: "### Ask Zebedee".to_owned(), players: Vec::new() });
    details.time_control = Some("As Quillon Zébedee says".to_owned());
    draft.players[0].club = Some("Quillon Zebedee Academy".to_owned());
    draft.games[0].doubt = Some("Ask quillon.zebedee@example.org".to_owned().into());
    draft.rules.placings.push(Placing::new(StartNo(1), 1, "Ruled by Quillon Zebedee"));
    let prizes = "Places: £20 + The Quillon Zebedee Trophy; club Quillon Zebedee Academy: £5";
    draft.rules.prizes = Some(prizes.to_owned());
    draft
}

#[test]
fn a_hidden_name_goes_from_events_that_its_owner_did_not_play_in() {
    let as_player = || club().into_iter().chain([in_his_honour()]).collect::<Vec<Draft>>();
    let never_playing = || vec![in_his_honour()];
    let digest = digest_of("Zebedee, Quillon", 1);
    for drafts in [as_player, never_playing] {
        for name in ["Zebedee, Quillon", &digest] {
            for source in [loose(drafts()), book(drafts(), "elo", Some("2026-03-31"))] {
                let mut settings = hiding(&[name]);
                settings.name = Some("Quillon Zebedee’s results".to_owned());
                assert!(Site::new(source.clone(), &settings).unwrap().hidings()[0].is_found);
                let pages = pages(source, &settings);
                assert_eq!(having(&pages, &["bedee", "quillon", "770077"]), [""; 0]);
                assert_links_work(&pages);
                let prizes = &pages["events/2026-03-07-junior-cup-section/prizes.html"];
                assert!(prizes.contains("The … Trophy") && prizes.contains("£5"));
            }
        }
    }
}

#[test]
fn a_download_has_the_deputies_and_no_line_that_was_kept_from_a_trf() {
    let with_record = || {
        let mut draft = in_his_honour();
        let text = format!("ENG {:65}2014/05/06", "");
        draft.details.kept_lines.push(KeptLine { text, players: vec![Some(StartNo(1))] });
        vec![draft]
    };
    for source in [loose(with_record()), book(with_record(), "elo", Some("2026-03-31"))] {
        let pages = pages(source, &hiding(&[]));
        assert_eq!(having(&pages, &["2014/05/06", "ask zebedee"]), [""; 0]);
        assert_eq!(having(&pages, &["112 roe, al"]).len(), 1);
    }
}

#[test]
fn a_hidden_name_goes_from_behind_a_title_or_a_mark() {
    let mut marked = in_his_honour();
    marked.players[3].name = "FM Quillon Zebedee (J)".to_owned();
    let pages = pages(loose(vec![club().remove(0), marked]), &hiding(&[CHILD]));
    assert_eq!(having(&pages, &["bedee", "quillon"]), [""; 0]);
}

#[test]
fn a_town_that_is_a_hidden_surname_stays_in_its_title_and_address() {
    let names = ["York, Alan", "Roe, Al", "Poe, Di", "Ng, Li"];
    let drafts = || vec![draft("York Spring Congress", Some("2026-03-07"), names)];
    for source in [loose(drafts()), book(drafts(), "elo", None)] {
        let pages = pages(source, &hiding(&["Alan York"]));
        assert!(pages["events/2026-03-07-york-spring-congress/index.html"].contains("York Spring"));
        assert_eq!(having(&pages, &["alan"]), [""; 0]);
    }
}

#[test]
fn only_the_pages_of_children_ask_not_to_be_indexed() {
    let mut autumn = club().remove(0);
    autumn.players[0].born = Some(Birth::Year(2006));
    autumn.players[2].junior = true;
    assert_eq!(
        having(&pages(loose(vec![autumn]), &hiding(&[])), &["noindex"]),
        [
            "players/ben-okafor.html",
            "players/quillon-zebedee.html",
            "statements/ben-okafor.html",
            "statements/quillon-zebedee.html"
        ]
    );
}

/// The club's first event, with its child unrated and born on a day.
fn with_newcomer(born: &str) -> Vec<Draft> {
    let mut autumn = club().remove(0);
    (autumn.players[1].rating, autumn.players[1].born) = (None, Some(Birth::Day(day(born))));
    vec![autumn]
}

#[test]
fn under_us_chess_a_site_is_the_same_for_every_birthday_in_a_year() {
    let site = |born| pages(book(with_newcomer(born), "uschess", None), &hiding(&[]));
    let first = site("2014-01-01");
    for born in ["2014-03-17", "2014-10-04", "2014-12-31"] {
        assert!(site(born) == first, "{born}");
    }
    assert!(site("2015-01-01") != first);
}

#[test]
fn the_ecfs_first_estimate_of_a_child_is_on_no_opponents_statement() {
    let statement = |born| {
        let mut drafts = with_newcomer(born);
        drafts[0].players[3].rating = None;
        pages(book(drafts, "ecf", None), &hiding(&[])).remove("statements/eva-lind.html").unwrap()
    };
    assert!(statement("1980-03-17").contains("first estimate"));
    assert!(!statement("2014-03-17").contains("<table"));
}

#[test]
fn every_page_with_an_unofficial_figure_says_so() {
    let paths = [
        "index.html",
        "players.html",
        "players/ann-marlow.html",
        "statements/ann-marlow.html",
        "ratings/standard-list.html",
        "ratings/standard-top.html",
        "events/2025-10-04-autumn-cup-2025/ratings.html",
    ];
    for source in [loose(club()), book(club(), "ecf", None)] {
        let marked = having(&pages(source, &hiding(&[])), &["unofficial", "not official"]);
        for path in paths {
            assert!(marked.contains(&path.to_owned()), "{path} is not among {marked:?}");
        }
    }
    assert_eq!(having(&pages(book(club(), "elo", None), &hiding(&[])), &["official"]), [""; 0]);
}

#[test]
fn each_speed_has_a_list_that_is_named_for_it() {
    let mut drafts = club();
    drafts[0].details.time_control = Some("3+2".to_owned());
    let pages = pages(loose(drafts), &hiding(&[]));
    assert!(pages["ratings/blitz-list.html"].contains("<h1>Blitz ratings"));
    assert!(pages["ratings/standard-list.html"].contains("<h1>Ratings"));
}
