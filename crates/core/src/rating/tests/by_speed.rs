use super::*;
use crate::event::{Issuer, ListRating, Speed};

/// Ann has a rapid rating from this issuer, and Ben only a standard one.
fn rated(scheme: &str, title: &str, issuer: Issuer) -> ([Option<i32>; 2], String) {
    let mut list = vec![listed("Ann 2100"), listed("Ben 1700")];
    list[0].ratings.push(ListRating::new(issuer, Speed::Rapid, Rating(1900)));
    let mut draft = draft("Ann, Ben", "Ann>Ben");
    draft.details.name = title.to_owned();
    let events = [draft.validate().unwrap()];
    let ratings =
        Ratings::new(&events, &Options { players: Some(list), ..options(scheme) }).unwrap();
    ([0, 1].map(|player| ratings.changes()[player].old), ratings.notes().join(" "))
}

#[test]
fn fide_takes_the_rapid_rating_or_else_the_standard_one() {
    for issuer in [Issuer::Fide, Issuer::Local] {
        let (old, notes) = rated("fide:speed=rapid", "", issuer);
        assert_eq!(old, [Some(1900), Some(1700)]);
        assert!(notes.contains("starting from their standard rating: Ben."), "{notes}");
    }
    assert_eq!(rated("fide", "", Issuer::Fide).0, [Some(2100), Some(1700)]);
}

#[test]
fn in_other_systems_a_standard_rating_does_not_stand_in() {
    for scheme in ["ecf", "elo"] {
        let (old, notes) = rated(scheme, "Club Rapidplay", Issuer::Ecf);
        assert_eq!(old, [Some(1900), None], "{scheme}");
        assert!(notes.contains("treated as unrated: Ben."), "{notes}");
    }
}

#[test]
fn a_list_without_the_systems_own_column_is_said_to_lack_it() {
    for (scheme, issuer) in [("fide:speed=blitz", Issuer::Fide), ("fide:speed=rapid", Issuer::Ecf)]
    {
        let (old, notes) = rated(scheme, "", issuer);
        assert_eq!(old, [Some(2100), Some(1700)]);
        assert!(notes.contains("so its standard ratings are used"), "{notes}");
    }
}
