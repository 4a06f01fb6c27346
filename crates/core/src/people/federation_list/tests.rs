use super::*;
use crate::{
    event::{Birth, ListRating, Rating, Sex, Title},
    people::ListedPlayer,
};

/// Each line is `name|code|FIDE ID|rating`.
fn ecf(lines: &[&str]) -> FederationList {
    let kind = RatingKind { list: Issuer::Ecf, speed: Speed::Standard, revised: false };
    let mut list = FederationList::new(Issuer::Ecf, vec![kind], None);
    for text in lines {
        let (mut parts, mut line) = (text.split('|'), FederationLine::default());
        [line.name, line.id, line.fide_id] = [(); 3].map(|()| parts.next().unwrap_or_default());
        if let Some(rating) = parts.next() {
            let rating = ListRating::new(kind.list, kind.speed, Rating(rating.parse().unwrap()));
            line.add_rating(LineRating { rating, k: None, games: None });
        }
        list.push(&line);
    }
    list
}

const LINES: [&str; 9] = [
    "Marlow, Ann|990001K|400011|1700",
    "Marlowe, Annabel|990002A||2100",
    "Müller, Jörg|990003C",
    "Mueller, Hans|990004E",
    "O Neil, Pat|990005G",
    "De Souza, Ana|990006J",
    "Smith, Robert J|990007L",
    "MacDonald, Ian|990008B",
    "Smith, John|099009D",
];

fn names(players: &[ListedPlayer]) -> String {
    Vec::from_iter(players.iter().map(|it| &*it.name)).join("; ")
}

#[test]
fn a_search_finds_the_beginnings_of_words_in_any_order_and_ids() {
    let list = ecf(&LINES);
    for (typed, found) in [
        ("marl", "Marlowe, Annabel; Marlow, Ann"),
        ("ann marlow", "Marlow, Ann; Marlowe, Annabel"),
        ("a marlowe", "Marlowe, Annabel"),
        ("muller", "Müller, Jörg; Mueller, Hans"),
        ("Mueller, Joerg", "Müller, Jörg"),
        ("o'neil", "O Neil, Pat"),
        ("desouza", "De Souza, Ana"),
        ("mcdon", "MacDonald, Ian"),
        ("mac", "MacDonald, Ian"),
        ("joe", ""),
        ("smith smith", ""),
        (" ,", ""),
        ("990002", "Marlowe, Annabel"),
        ("990002a", "Marlowe, Annabel"),
        ("4000", "Marlow, Ann"),
    ] {
        assert_eq!(names(&list.search(typed, 5).players), found, "{typed}");
    }
    let few = list.search("9900", 1);
    assert_eq!((few.count, &*names(&few.players)), (8, "Marlowe, Annabel"));
}

#[test]
fn an_extract_has_the_lines_with_a_wanted_id_or_a_like_name_and_no_others() {
    let list = ecf(&LINES);
    let plain = Vec::from_iter(list.lines().map(|line| line.unpack().listed(Issuer::Ecf)));
    for (name, id, found) in [
        ("Ann Marlow", "", "Marlow, Ann"),
        ("Bob Smith", "", "Smith, Robert J"),
        ("Smith, J", "", "Smith, John"),
        ("John Smyth", "", "Smith, John"),
        ("Jorg Mueller", "", "Müller, Jörg"),
        ("Ana DeSouza", "", "De Souza, Ana"),
        ("Pat O'Neil", "", "O Neil, Pat"),
        ("Zed Newcomer", "990008", "MacDonald, Ian"),
        ("", "400011", "Marlow, Ann"),
        ("", "99009d", "Smith, John"),
        ("Jane Smith", "0", ""),
    ] {
        let wanted = [Wanted { name: name.to_owned(), ids: vec![id.to_owned()] }];
        assert_eq!(names(&list.extract(&wanted).players), found, "{name} {id}");
        assert_eq!(names(&ListExtract::of_players(&plain, &wanted).players), found, "{name} {id}");
    }
}

#[test]
fn a_surname_alone_does_not_copy_all_who_bear_it_but_the_very_name_is_never_missed() {
    let mut lines = vec!["Kumar, Anil"; 500];
    lines.push("Kumar");
    let wanted = [Wanted { name: "Kumar".to_owned(), ids: Vec::new() }];
    let found = ecf(&lines).extract(&wanted).players;
    assert_eq!((found.len(), &*found[100].name), (101, "Kumar"));
}

#[test]
fn all_that_a_line_says_comes_back_from_stored_blocks() {
    let mut line = FederationLine::default();
    (line.name, line.id, line.federation, line.club) = ("Weiß, Käthe", "NU1", "GER", "Dunmere");
    (line.sex, line.title) = (Some(Sex::Female), Some(Title::Wcm));
    (line.born, line.index) = (Some(2016), Some(0));
    let rating = ListRating::new(Issuer::Dwz, Speed::Standard, Rating(1680));
    let other = ListRating { speed: Speed::Blitz, provisional: true, revised: true, ..rating };
    line.add_rating(LineRating { rating, k: Some(40), games: None });
    line.add_rating(LineRating { rating: other, k: None, games: None });
    let mut list = FederationList::new(Issuer::Dwz, Vec::new(), None);
    (0..30_000).for_each(|_| list.push(&line));
    let (summary, blocks) = (list.summary().clone(), list.blocks().to_vec());
    assert!(FederationList::from_blocks(summary.clone(), blocks[1..].to_vec()).is_none());
    let list = FederationList::from_blocks(summary, blocks).unwrap();
    assert!(list.lines().all(|packed| packed.unpack() == line));
    let found = list.search("weiss", 1).players.remove(0);
    assert_eq!((found.ratings, found.k, found.games), (vec![rating, other], Some(40), Some(0)));
    assert_eq!(found.born, Some(Birth::Year(2016)));
}

/// Ann has this rating at each of its speeds.
fn fide(speeds: &[Speed], rating: u16) -> FederationList {
    let ratings = speeds.iter().map(|&speed| ListRating::new(Issuer::Fide, speed, Rating(rating)));
    let mut line = FederationLine::default();
    (line.name, line.id) = ("Marlow, Ann", "400011");
    ratings.clone().for_each(|rating| line.add_rating(LineRating { rating, k: None, games: None }));
    let mut list = FederationList::new(Issuer::Fide, ratings.map(ListRating::kind).collect(), None);
    list.push(&line);
    list
}

#[test]
fn a_list_is_replaced_only_when_later_ones_have_all_its_speeds() {
    let speeds = [Speed::Standard, Speed::Rapid, Speed::Blitz];
    let [standard, rapid, blitz] = speeds.map(|speed| fide(&[speed], 1).summary);
    let (all, english) = (fide(&speeds, 1).summary, ecf(&[]).summary);
    let by = |old: &ListSummary, later: &[&ListSummary]| old.is_replaced_by(later.iter().copied());
    assert!(by(&rapid, &[&rapid]) && by(&rapid, &[&all]) && by(&all, &[&standard, &rapid, &blitz]));
    assert!(!by(&standard, &[&rapid, &english]) && !by(&all, &[&standard, &rapid]));
    assert_eq!([rapid.title(), all.title()], ["FIDE rapid list", "FIDE list"]);
}

#[test]
fn several_of_fides_lists_give_one_line_with_the_latest_of_each_rating() {
    let (later, earlier) =
        (fide(&[Speed::Rapid], 1900), fide(&[Speed::Standard, Speed::Rapid], 1800));
    let lists = FederationLists(vec![&later, &earlier]);
    let found = lists.search("marl", 5).remove(0).1.players;
    let figures = Vec::from_iter(found[0].ratings.iter().map(|it| it.rating.0));
    assert_eq!((found.len(), found[0].rating, figures), (1, Some(Rating(1800)), vec![1800, 1900]));
    let wanted = [Wanted { name: "Ann Marlow".to_owned(), ids: Vec::new() }];
    assert_eq!(lists.extract(&wanted)[0].players, found);
}
