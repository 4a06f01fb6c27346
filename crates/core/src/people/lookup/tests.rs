use super::*;
use crate::{
    event::{Birth, ListRating, Rating, Speed, StartNo},
    people::ListedPlayer,
};

/// `name|ECF code|FIDE ID|club|year of birth`, as far as it goes.
fn player(text: &str) -> Player {
    let part = |at| text.split('|').nth(at).filter(|it| !it.is_empty()).map(str::to_owned);
    let mut player = Player::new(StartNo(0), part(0).unwrap());
    let ids = [(Issuer::Ecf, part(1)), (Issuer::Fide, part(2))];
    player.ids = ids.into_iter().filter_map(|(issuer, id)| Some((issuer, id?))).collect();
    (player.id, player.club) = (part(1).or(part(2)), part(3));
    player.born = part(4).map(|year| Birth::Year(year.parse().unwrap()));
    player
}

fn list(issuer: Issuer, rating: u16, lines: &[&str]) -> ListExtract {
    let line = |text: &&str| {
        let Player { name, id, ids, club, born, .. } = player(text);
        let ratings = vec![ListRating::new(issuer, Speed::Standard, Rating(rating))];
        ListedPlayer { name, id, ids, club, born, ratings, ..ListedPlayer::default() }
    };
    ListExtract { issuer: Some(issuer), month: None, players: lines.iter().map(line).collect() }
}

fn lists() -> [ListExtract; 2] {
    let national = [
        "Marlow, Ann|990001K|990000011|Dunmere",
        "Quince, Ben|990002A||Dunmere",
        "Tennant, Cal|990003C||Wexcombe",
        "Jones, David|990006J||Dunmere",
        "Jones, David|990007L||Wexcombe",
        "Smith, John|990008B",
        "Smith, John A|990009D",
    ];
    let fide = ["Marlow, Ann B||990000011||1990", "Quince, Ben||990000022", "Roux, Eva||990000033"];
    [list(Issuer::Fide, 2000, &fide), list(Issuer::Ecf, 1900, &national)]
}

fn lookup(entry: &str) -> Lookup {
    look_up([&player(entry)], &lists()).remove(0)
}

/// The id of whoever was found, and then those of the candidates in a doubt.
fn outcome(entry: &str) -> String {
    let Lookup { found, doubt, candidates, .. } = lookup(entry);
    let id = |listed: Listed| listed.player.id.unwrap();
    let doubt =
        doubt.map(|_| format!("? {}", Vec::from_iter(candidates.into_iter().map(id)).join(" ")));
    found.map(id).unwrap_or_default() + &doubt.unwrap_or_default()
}

#[test]
fn an_id_or_a_name_that_only_one_has_is_a_match() {
    for (entry, found) in [
        ("Cal Tenant|990003", "990003C"),
        ("C Tennant|990003c", "990003C"),
        ("Ann Wedded|990001K", "990001K"),
        ("ann marlow", "990001K"),
        ("Ann Marlow||990000011", "990001K"),
        ("Cal Tennant|||Elsewhere", "990003C"),
        ("David Jones|||Wexcombe CC", "990007L"),
        ("Eva Roux", "990000033"),
        ("Zed Newcomer", ""),
    ] {
        assert_eq!(outcome(entry), found, "{entry}");
    }
}

#[test]
fn anything_less_is_a_doubt_and_matches_nobody() {
    for (entry, candidates) in [
        ("David Jones", "? 990006J 990007L"),
        ("John Smith", "? 990008B 990009D"),
        ("Cal Tenant", "? 990003C"),
        ("C Tennant", "? 990003C"),
        ("Cal Tennant|990001K", "? 990003C 990001K"),
        ("Zed Marlow|990001K", "? 990001K"),
        ("Cal Tennant|123456A", "? 990003C"),
        ("Ann Marlow||||1960", "? 990001K"),
    ] {
        assert_eq!(outcome(entry), candidates, "{entry}");
    }
}

#[test]
fn a_national_line_leads_to_fides_by_its_number_and_never_by_its_name() {
    let mut ann = player("Ann Marlow|990001");
    lookup("Ann Marlow|990001").fill_in(&mut ann);
    assert_eq!((&*ann.name, ann.id.as_deref()), ("Marlow, Ann", Some("990001K")));
    assert_eq!(Vec::from_iter(ann.ratings.iter().map(|it| it.rating.0)), [2000, 1900]);
    assert_eq!(ann.born, Some(Birth::Year(1990)));

    let mut ben = lookup("Ben Quince");
    assert!(ben.doubt.is_some() && ben.found.as_ref().unwrap().player.ids.len() == 1);
    ben.decide(Some(0));
    assert_eq!(ben.found.unwrap().player.ids[&Issuer::Fide], "990000022");
    assert_eq!(lookup("Ben Quince|990002A|990000022").found.unwrap().player.ratings.len(), 2);
}

#[test]
fn somebody_elses_id_is_not_kept() {
    let mut zed = player("Zed Marlow|990001K");
    lookup("Zed Marlow|990001K").fill_in(&mut zed);
    assert_eq!(zed, player("Zed Marlow"));
}

#[test]
fn fides_list_is_asked_again_only_for_what_it_has_not_given() {
    let national = list(Issuer::Ecf, 1900, &["A, B|990001K|11", "C, D|990002A|22"]);
    let wanted = Wanted::from_fide(&[national.clone(), list(Issuer::Fide, 2000, &["A, B||11"])]);
    assert_eq!(wanted, [Wanted { name: "C, D".into(), ids: vec!["22".into()] }]);
    assert_eq!(Wanted::from_fide(&[national]), []);
}
