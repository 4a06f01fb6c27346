use super::*;
use crate::{
    event::{Issuer, ListRating, Speed},
    rating::{Options, Ratings},
};

fn start(pool: Option<&str>) -> Edit {
    let mut players = vec![listed("Ann|2100"), listed("Ben|1700")];
    let rapid = ListRating::new(Issuer::Local, Speed::Rapid, Rating(1900));
    players[0].ratings.push(rapid);
    Edit::Start { pool: pool.map(str::to_owned), players, day: None }
}

fn rapid_pool() -> Edit {
    Edit::Rules { pool: Some("rapid".to_owned()), rules: rules("fide") }
}

#[test]
fn each_pool_starts_from_the_ratings_of_its_speed() {
    let figures = |lists: Lists| {
        let of_pool = |pool: &Pool| {
            Vec::from_iter(pool.starting_list.iter().filter_map(|it| Some(it.rating?.0)))
        };
        Vec::from_iter(lists.book.pools.iter().map(of_pool))
    };
    let empty = book(rules("fide"), "");
    assert_eq!(
        figures(empty.after(rapid_pool()).after(start(Some("rapid")))),
        [vec![], vec![1900, 1700]]
    );
    for edits in [[rapid_pool(), start(None)], [start(None), rapid_pool()]] {
        let lists =
            edits.into_iter().fold(book(rules("fide"), ""), |lists, edit| lists.after(edit));
        assert_eq!(figures(lists), [[2100, 1700], [1900, 1700]]);
    }
}

#[test]
fn a_latecomer_to_one_event_starts_from_an_earlier_game_in_another() {
    let events = [
        event(
            "Ladder",
            "2026-10-01",
            "Ann|1830; Ben|1800; Cy|1800",
            "2=3@2026-10-01 1=2@2026-10-20",
        ),
        event("Cup", "2026-10-10", "Ann|1810; Dev|1810", "1=2@2026-10-10"),
    ];
    let options = Options { scheme: "elo".parse().ok(), ..Options::new(day(TODAY)) };
    let ann = Ratings::new(&events, &options).unwrap().changes()[0].clone();
    assert_eq!(ann.old, Some(1810));
    let lists = book(Rules { file_ratings: true, ..rules("elo") }, "").after(arrivals(events));
    assert_eq!(lists.rating("Ann", "2026-10-31"), Some(1810));
}
