use wallchart_core::event::{Birth, Date, Rating, Sex};

use crate::support::{fixture, reading, refusal, warnings};

#[test]
fn every_column_is_read() {
    let players = reading(fixture("players.csv")).players;
    let player = &players[1];
    assert_eq!((player.name.as_str(), player.rating), ("O'Neill, Siobhán", Some(Rating(1987))));
    assert_eq!((player.id.as_deref(), player.club.as_deref()), (Some("100237A"), Some("Cork")));
    assert_eq!((player.games, player.rd, player.sex), (Some(85), Some(55.75), Some(Sex::Female)));
    assert_eq!(player.born, Date::new(1988, 11, 2).map(Birth::Day));
    assert_eq!((players.len(), players[6].rating, players[6].sex), (7, None, Some(Sex::Male)));
}

#[test]
fn a_sex_that_is_not_understood_is_told() {
    let reading = reading("name,rating,gender\nAda,1500,Q\nBen,1400,\n");
    assert_eq!((reading.players[0].sex, warnings(&reading).len()), (None, 1));
}

#[test]
fn the_rating_that_the_event_used_is_preferred_and_a_change_is_no_rating() {
    let reading = reading("Name,RtgN,Rtg,rtg+/-\nAda,1400,1500,\"11,5\"\n");
    assert_eq!(reading.players[0].rating, Some(Rating(1500)));
    assert!(reading.notes[0].cause.contains("taken from column 3"));
}

#[test]
fn nothing_decides_between_two_other_ratings() {
    assert!(refusal("Name,ELO,DWZ\nAda,1400,1500\n").contains("could each be the rating"));
}

#[test]
fn a_count_that_is_written_in_a_rating_is_the_games_unless_a_column_gives_them() {
    let list =
        "name,rating,games\nAda,1680-2,\nBen,1680P7,\nCal,1680/07,\nDev,1680P7,9\nEve,1680P,\n";
    let games = Vec::from_iter(reading(list).players.iter().map(|player| player.games));
    assert_eq!(games, [Some(2), Some(7), Some(7), Some(9), None]);
}

#[test]
fn fides_games_of_the_month_are_not_a_careers() {
    let reading = reading("name,rating,Gms\nAda,2105,9\n");
    assert_eq!((reading.players[0].games, warnings(&reading).len()), (None, 0));
    assert!(reading.notes[0].cause.contains("one month's games"));
}
