use super::*;
use crate::{
    event::{MatchState, Patch, Points, team_draft},
    running::{Change, cut, pair_next},
};

fn ready() -> Event {
    let squads = [
        squad(1, "Marlow, Ada=1900;Smith, John;Smith, Peter;Leeson, Anna"),
        squad(2, "Okafor, Ben"),
    ];
    let event = after(&league(3, "Ashby A;Brent;Ashby B"), squads);
    after(&event, [squad(3, "Quince, Robert"), fixture(1, 2, "2026-10-05"), fixture(3, 2, "")])
}

/// The names that are offered to Ashby A, with a star on the one that is meant.
fn offered(event: &Event, text: &str) -> String {
    let offers = Divisions::new(&[event], 0).offers(0, 1, Side::Home, text);
    let name = |(at, offer): (usize, &Offer)| {
        let new = if matches!(offer.who, Seated::Newcomer(_)) { "new " } else { "" };
        format!("{}{new}{}", if offers.meant == Some(at) { "*" } else { "" }, offer.name)
    };
    Vec::from_iter(offers.choices.iter().enumerate().map(name)).join("; ")
}

#[test]
fn the_squad_is_offered_first_and_then_the_club() {
    let all = "*Nobody; Marlow, Ada; Smith, John; Smith, Peter; Leeson, Anna; Quince, Robert";
    assert_eq!(offered(&ready(), ""), all);
}

#[test]
fn a_name_is_taken_only_where_it_can_mean_one_player() {
    for (text, expected) in [
        ("mar", "*Marlow, Ada; new mar"),
        ("ADA  MARLOW", "*Marlow, Ada; new ADA MARLOW"),
        ("p smith", "*Smith, Peter; new p smith"),
        ("smith", "Smith, John; Smith, Peter; new smith"),
        ("Ann Lee", "Leeson, Anna; new Ann Lee"),
        ("Bob Quince", "Quince, Robert; new Bob Quince"),
        ("Ben Okafor", "Okafor, Ben; new Ben Okafor"),
        ("Eva Lind 1650", "*new Eva Lind"),
        ("Default", "*Nobody"),
        ("1", ""),
        ("Carl Dunn1", ""),
        ("Carl Dunn5Eva Lind", ""),
    ] {
        assert_eq!(offered(&ready(), text), expected);
    }
}

#[test]
fn a_reserve_from_another_division_comes_with_their_details_and_only_once() {
    let divisions = made(Kind::RoundRobin, 2, "One:;Ashby A;Brent;Two:;Ashby B");
    let lower = after(&divisions[1], [squad(1, "Quince, Robert=1500")]);
    let upper = after(&divisions[0], [fixture(1, 2, ""), fixture(2, 1, "")]);
    let upper = typed(&[&lower, &upper], 1, Side::Home, "quin");
    let upper = typed(&[&lower, &upper], 2, Side::Away, "Robert Quince");
    assert_eq!(upper.players(), lower.players());
}

#[test]
fn namesakes_of_two_clubs_are_two_players_and_of_one_club_one() {
    let event = after(&ready(), [squad(3, "Ada Marlow=1910"), squad(2, "John Smith")]);
    assert_eq!(event.players().len(), 7);
    assert_eq!(event.players()[0].rating, Some(Rating(1910)));
    let clubs = [1, 6].map(|at| event.players()[at].club.as_deref());
    assert_eq!(clubs, [Some("Ashby"), Some("Brent")]);
}

#[test]
fn a_mistyped_name_leaves_no_player_behind() {
    let event = typed(&[&ready()], 1, Side::Away, "Zebedee");
    assert!(names(&event).contains(&"Zebedee"));
    assert_eq!(typed(&[&event], 1, Side::Away, ""), ready());
}

#[test]
fn a_card_is_unfinished_until_every_board_has_a_result() {
    let event = typed(&[&typed(&[&ready()], 1, Side::Home, "mar;j smith")], 1, Side::Away, "oka");
    let state = |marks| after(&event, results(1, marks)).match_cards()[0].state;
    assert_eq!(
        ["", "1", "1+", "1+x"].map(state),
        [MatchState::ToPlay, MatchState::Unfinished, MatchState::Unfinished, MatchState::Played]
    );
    let done = after(&event, results(1, "=+x"));
    assert_eq!(done.match_cards()[0].score, BySide::new(Points::HALF * 3, Points::HALF));
    assert_eq!((done.games().len(), done.games()[0].date), (1, day("2026-10-05")));
    assert_eq!(Patch::between(&done, &event).apply(&done), Some(event));
}

#[test]
fn a_complete_match_that_lacks_a_board_stays_complete_when_it_is_corrected() {
    let event = after(&team_draft(2, 3, &["1 A-B 11"]).validate().unwrap(), results(1, "="));
    assert_eq!(event.match_cards()[0].state, MatchState::Played);
}

#[test]
fn two_games_a_board_have_one_pair_of_names_and_both_colours() {
    let event = with_rules(&ready(), |rules| rules.two_games_a_board = true);
    let event = typed(&[&typed(&[&event], 1, Side::Home, "mar")], 1, Side::Away, "oka");
    let event = after(&event, results(1, "10"));
    let games = |event: &Event| {
        Vec::from_iter(
            event.games().iter().map(|it| format!("{} {}", event.label(it.first), it.result)),
        )
    };
    assert_eq!(games(&event), ["Marlow, Ada 1–0", "Okafor, Ben 1–0"]);
    let reversed = after(&event, [on(1, MatchChange::Colours(Colour::Black))]);
    assert_eq!(games(&reversed), ["Okafor, Ben 0–1", "Marlow, Ada 0–1"]);
}

#[test]
fn two_tabs_may_enter_two_matches_with_new_players_in_each() {
    let base = ready();
    let ours = after(&typed(&[&base], 1, Side::Home, "Eva Lind"), results(1, "+"));
    let theirs = after(&typed(&[&base], 2, Side::Home, "Tom Reed"), results(2, "+"));
    let merged = Event::merge(&base, &ours, &theirs).unwrap();
    let first = |at: usize| merged.label(merged.match_cards()[at].lines[0].players.home.unwrap());
    assert_eq!([0, 1].map(first), ["Eva Lind", "Tom Reed"]);
}

#[test]
fn a_change_follows_its_team_to_a_new_number_and_is_refused_if_its_match_has_turned_round() {
    let (seen, result) = (ready(), results(1, "1").remove(0));
    let moved = after(&seen, [TeamChange::Renumber { team: TeamNo(3), to: TeamNo(1) }]);
    let withdraw = |no| TeamChange::Withdraw(TeamNo(no));
    assert_eq!(withdraw(1).carried_over(&seen, &moved), Ok(withdraw(2)));
    assert!(result.clone().carried_over(&seen, &moved).is_ok());
    assert!(result.carried_over(&seen, &after(&seen, [on(1, MatchChange::SwapVenue)])).is_err());
}

#[test]
fn a_change_to_players_or_games_keeps_the_matches_right_or_is_refused() {
    let event = team_draft(2, 3, &["1 A-B 10+"]).validate().unwrap();
    let (no, round) = (StartNo(11), Round::FIRST);
    for change in [
        Change::Enter(vec![Player::new(no, "Late").rated(Rating(2500))]),
        Change::Amend(Player::new(no, "Renamed")),
        Change::Remove(StartNo(13)),
        Change::Split { player: no, games: vec![0], name: None },
        Change::Renumber { player: StartNo(13), to: StartNo(1) },
        Change::Seed { lots: Some(1) },
        Change::Drop(1),
    ] {
        let changed = change.clone().apply(&event).unwrap().event;
        let results = Vec::from_iter(changed.match_cards()[0].lines.iter().map(|it| it.result));
        assert_eq!(results, [WIN, GameResult::SECOND_WINS, GameResult::Forfeit(true, false)]);
        assert_eq!(changed.label(play(&changed).teams[1].squad[0]), "B1", "{change:?}");
    }
    for change in [
        Change::Swap { round, players: [no, StartNo(22)] },
        Change::Double(round),
        Change::TakeBack,
        Change::PlayOff(0),
        Change::Reverse(0),
        Change::Withdraw(no),
        Change::CountAs(Kind::Knockout),
    ] {
        assert!(change.apply(&event).unwrap_err().to_string().contains("team event"));
    }
    assert!(pair_next(&event).is_err() && cut(&ready(), "Open; U1800").is_err());
}
