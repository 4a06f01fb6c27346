use wallchart_core::event::{Bye, ByeKind, Issuer, Team, TeamNo, TeamPlay, join_as_congress};

use super::*;

const OPEN: &str = "events/2026-11-06-wells-congress-open/index.html";
const MINOR: &str = "events/2026-11-06-wells-congress-minor/index.html";
const CONGRESS: &str = "congresses/2026-11-06-wells-congress.html";

/// In round 2 of 3. The Minor has the higher ratings, a bye, and boards 3 and 4.
fn wells() -> Vec<Draft> {
    let section = |name: &str, names, first_board: u16| {
        let mut draft = draft("Wells Congress", Some("2026-11-06"), names);
        (draft.details.section, draft.rules.planned_rounds) = (Some(name.into()), Round::new(3));
        for (at, game) in (0..).zip(&mut draft.games) {
            game.board = Some(first_board + at % 2);
        }
        draft.games[3].result = GameResult::Pending;
        draft
    };
    let open = section("Open", ["Marlow, Ann", CHILD, "Okafor, Ben", "Lind, Eva"], 1);
    let mut minor = section("Minor", ["Roe, Al", "Poe, Di", "Hale, Sue", "Ng, Li"], 3);
    minor.players.push(Player::new(StartNo(5), "Yew, Jo").rated(Rating(2000)));
    minor.byes.push(Bye::new(StartNo(5), Round::new(2), ByeKind::Half));
    let mut events = [open, minor].map(|draft| draft.validate().unwrap());
    join_as_congress(&mut events, "wells");
    events.iter().map(Event::to_draft).collect()
}

fn pages_at(drafts: Vec<Draft>, when: &str, hour: u8, hidden: &[&str]) -> Pages {
    let mut site = Site::new(loose(drafts), &hiding(hidden)).unwrap();
    site.set_time(Moment { day: day(when), hour, minute: 5 });
    pages_of(&site)
}

fn words(page: &str) -> String {
    page.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}

#[test]
fn a_congress_in_progress_leads_with_its_round_and_every_page_finds_every_board() {
    let pages = pages_at(wells(), "2026-11-07", 14, &[]);
    assert_links_work(&pages);
    for path in ["index.html", CONGRESS, OPEN, MINOR, "single.html"] {
        let (page, text) = (&pages[path], words(&pages[path]));
        for wanted in [
            "This page was made at 14:05 on Saturday 7 November 2026.",
            "Ng, Li Board 4 Black against Sue Hale. Minor · Round 2",
            "Marlow, Ann Board 1 Black against Quillon Zébedee. Lost. Open · Round 2",
            "Yew, Jo Half-point bye. Minor · Round 2",
        ] {
            assert!(text.contains(wanted), "{path} lacks {wanted}");
        }
        let first = page.split("<caption><span>").nth(1).unwrap();
        assert!(
            first.starts_with("By name") && page.find("<table") == page.find("<table><caption")
        );
    }
    let front = &pages["index.html"];
    assert!(front.find("<h3>Open · Round 2").unwrap() < front.find("<h3>Minor · Round 2").unwrap());
    let boards = words(pages[MINOR].split("<span>By board").nth(1).unwrap());
    assert!(boards.contains("Pts3Poe, Di"), "{boards}");
    assert!(pages[MINOR].contains("<td class=\"place\">–</td>"));
}

#[test]
fn before_round_1_the_entries_lead() {
    let mut drafts = wells();
    drafts.iter_mut().for_each(|draft| draft.games.clear());
    let pages = pages_at(drafts, "2026-10-20", 9, &[]);
    assert_links_work(&pages);
    for path in ["index.html", MINOR, "single.html"] {
        let text = words(&pages[path]);
        assert!(text.contains("Minor · Entries") && text.contains("Half bye in 2"), "{path}");
    }
}

#[test]
fn only_the_pages_that_show_a_round_in_progress_depend_on_the_time() {
    let mut drafts = wells();
    (drafts[0].games[3].result, drafts[0].rules.planned_rounds) = (GameResult::DRAW, Round::new(2));
    drafts.extend(club());
    let [before, after] = [9, 14].map(|hour| pages_at(drafts.clone(), "2026-11-07", hour, &[]));
    let changed = Vec::from_iter(before.keys().filter(|&path| before[path] != after[path]));
    assert_eq!(changed, [CONGRESS, MINOR, "index.html", "single.html"]);

    // Left unfinished, it goes back to its standings.
    assert!(pages_at(drafts.clone(), "2028-01-01", 9, &[]) == pages(loose(drafts), &hiding(&[])));
}

#[test]
fn an_undated_table_with_an_old_year_is_not_in_progress() {
    let mut old = club().remove(2);
    old.games[3].result = GameResult::Pending;
    let pages = pages_at(vec![old, club().remove(0)], "2026-11-07", 9, &[]);
    assert!(pages.values().all(|page| !page.contains("was made at")));
}

#[test]
fn a_team_swiss_leads_with_its_matches() {
    let mut draft = wells().remove(0);
    draft.games.clear();
    let teams = (1..).zip(["Corfe", "Ashby", "Bath"]).map(|(no, it)| Team::new(TeamNo(no), it));
    let mut play = TeamPlay { teams: teams.collect(), ..TeamPlay::default() };
    play.rules.kind = Some(Kind::Swiss);
    let fixture = play.add_match(TeamNo(1), TeamNo(2)).unwrap();
    fixture.round = Some(Round::FIRST);
    let no = fixture.no;
    draft.team_play = Some(Box::new(play));
    let line = wallchart_core::event::BoardLine {
        board: 1,
        players: wallchart_core::event::BySide::new(Some(StartNo(1)), Some(StartNo(4))),
        home_colour: Some(wallchart_core::event::Colour::White),
        result: GameResult::DRAW,
        game: None,
    };
    draft.add_board(no, &line);
    let pages = pages_at(vec![draft], "2026-11-07", 9, &[]);
    assert_links_work(&pages);
    for wanted in [
        "Ashby Table 1 Against Corfe. Black on board 1. Score: ½–½",
        "Lind, Eva Table 1, board 1 For Ashby. Black against Ann Marlow. Drew.",
        "Bath No match.",
    ] {
        assert!(words(&pages["index.html"]).contains(wanted), "{wanted}");
    }
}

#[test]
fn a_withheld_name_is_in_no_pairing() {
    let pages = pages_at(wells(), "2026-11-07", 14, &[CHILD]);
    assert!(pages.iter().all(|(path, page)| !format!("{path}{page}").contains("bedee")));
    assert!(words(&pages[MINOR]).contains("Name withheld 1 Board 1 White against Ann Marlow."));
}

#[test]
fn what_is_only_for_the_officials_never_reaches_a_site() {
    let mut plain = wells();
    plain[0].rules.prizes = Some("Places: £20; Best Somerset player: £5; U14: £5".to_owned());
    plain[0].players[2].tags = vec!["Somerset".to_owned()];
    plain[1].players[0].tags = vec!["U12".to_owned()];
    let mut marked = plain.clone();
    for draft in &mut marked {
        draft
            .details
            .submitted
            .insert(Issuer::Fide, [("to".into(), "a@example.org".into())].into());
        let player = &mut draft.players[2];
        (player.fixed_board, player.arrived) = (Some(1), true);
        player.tags.extend(["Owes £5", "Place", "veteran"].map(String::from));
    }
    for source in [|drafts| loose(drafts), |drafts| book(drafts, "elo", None)] {
        let public = |drafts: &[Draft]| {
            let mut drafts = drafts.to_vec();
            drafts.iter_mut().for_each(|it| it.details.first_day = Some(day("2026-10-30")));
            let site = Site::new(source(drafts), &hiding(&[])).unwrap();
            Vec::from_iter((0..2).map(|at| site.event(at).to_draft()))
        };
        let events = public(&marked);
        assert_eq!(events, public(&plain));
        let tags = events.iter().flat_map(|it| &it.players).flat_map(|player| &player.tags);
        assert_eq!(BTreeSet::from_iter(tags.map(String::as_str)), ["Somerset", "U12"].into());
    }
}

#[test]
fn the_prizes_page_does_not_say_whose_age_is_unknown() {
    let mut drafts = wells();
    drafts[0].rules.prizes = Some("Places: £20; U14: £5".to_owned());
    let pages = pages_at(drafts, "2026-11-07", 9, &[]);
    let text = words(&pages[&OPEN.replace("index", "prizes")]);
    assert!(text.contains("£5 is not awarded") && !text.contains("left out of"), "{text}");
}

#[test]
fn a_prize_for_the_whole_congress_counts_every_section_on_the_site() {
    let mut drafts = wells();
    drafts[0].rules.prizes = Some("Team prize (best 2 scores by tag): £30".to_owned());
    drafts.iter_mut().for_each(|draft| draft.players[1].tags = vec!["Devon".to_owned()]);
    let pages = pages_at(drafts, "2026-11-07", 9, &[]);
    let text = words(&pages[&OPEN.replace("index", "prizes")]);
    assert!(text.contains("Devon") && text.contains("Poe, Di"), "{text}");
}

#[test]
fn club_nights_lead_with_the_table_or_tonights_boards_and_each_total_has_its_page() {
    let club = |result: GameResult| {
        let mut draft =
            draft("Club", Some("2026-11-03"), ["Roe, Al", "Poe, Di", "Hale, Sue", CHILD]);
        (draft.rules.pairing_system, draft.rules.planned_rounds) = (Some("keizer".into()), None);
        draft.rules.nights = Some(Default::default());
        draft
            .details
            .round_dates
            .extend(Round::up_to(2).zip(["2026-11-03", "2026-11-10"].map(day)));
        draft.players.push(Player::new(StartNo(5), "Yew, Jo"));
        draft.games[3].result = result;
        vec![draft]
    };
    let page =
        |pages: &Pages, file: &str| words(&pages[&*format!("events/2026-11-03-club/{file}")]);

    let tonight = pages_at(club(GameResult::Pending), "2026-11-10", 20, &[]);
    let boards = page(&tonight, "index.html");
    let boards = boards.split("By board").nth(2).unwrap().split("Standings").next().unwrap();
    assert!(boards.contains("Roe, Al") && !boards.contains("Yew, Jo"), "{boards}");

    let done = pages_at(club(GameResult::DRAW), "2026-11-10", 23, &[CHILD]);
    assert_links_work(&done);
    let table = page(&done, "index.html");
    assert!(
        table.contains("After night 2") && !table.contains("By board") && !table.contains("wins")
    );
    assert!(done["events/2026-11-03-club/index.html"].contains("total-1.html"));
    assert!(page(&done, "total-1.html").contains("Own value"));
    assert!(!page(&done, "total-4.html").contains("Quillon"));
}
