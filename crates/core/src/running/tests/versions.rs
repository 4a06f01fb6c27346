use super::*;

fn named(event: &Event, name: &str) -> Player {
    event.players().iter().find(|player| player.name == name).unwrap().clone()
}

fn carried(change: Change, seen: &Event, now: &Event) -> Result<Event, ChangeError> {
    Ok(change.carried_over(seen, now)?.apply(now)?.event)
}

#[test]
fn an_edit_reaches_its_player_and_leaves_the_details_that_it_did_not_touch() {
    let seen = entered(Kind::Swiss, None, 4);
    let rerated = Change::Amend(named(&seen, "C").rated(Rating(1000)));
    let now = after(&seen, [rerated, Change::Enter(vec![player("Z", 2500)])]);
    let edit = Change::Amend(Player { club: Some("Yeovil".to_owned()), ..named(&seen, "C") });
    let edited = carried(edit, &seen, &now).unwrap();
    let c = named(&edited, "C");
    assert_eq!(
        (c.no, c.rating, c.club.as_deref()),
        (StartNo(5), Some(Rating(1000)), Some("Yeovil"))
    );
    assert_eq!(edited.players()[..4], now.players()[..4]);
}

#[test]
fn a_corrected_name_is_followed_and_a_successor_to_the_number_is_not() {
    let seen = entered(Kind::Swiss, None, 4);
    let renamed = Change::Amend(Player { name: "Bea".to_owned(), ..named(&seen, "B") });
    assert_eq!(same_player(&seen, StartNo(2), &after(&seen, [renamed])), Some(StartNo(2)));
    let now = after(&seen, [Change::Remove(StartNo(2)), Change::Enter(vec![player("Z", 2160)])]);
    let refusal = carried(Change::Withdraw(StartNo(2)), &seen, &now).unwrap_err().to_string();
    assert!(refusal.contains("B is not in this event any more"), "{refusal}");
}

#[test]
fn a_result_reaches_its_game_and_its_winner() {
    let seen = paired(&entered(Kind::Swiss, None, 6));
    let late = Change::Enter(vec![player("Z", 2500)]);
    let now = after(&seen, [Change::Reverse(1), Change::Drop(0), late]);
    let result = |game| carried(Change::Result { game, result: WIN }, &seen, &now);
    assert_eq!((&*meetings(&seen)[1], &order(&result(1).unwrap())[..1]), ("EB", "E"));
    assert!(result(0).unwrap_err().to_string().contains("A and D is not there any more"));
}

#[test]
fn only_the_round_that_was_seen_is_taken_back() {
    let seen = finished(&paired(&entered(Kind::Swiss, None, 6)), |_| WIN);
    assert!(carried(Change::TakeBack, &seen, &paired(&seen)).is_err());
}

#[test]
fn a_chosen_edition_is_the_events_own() {
    let edition = crate::tiebreak::Edition::Before2023;
    let event = after(&entered(Kind::Swiss, None, 4), [Change::Edition(Some(edition))]);
    assert_eq!(Standings::of(&event).edition(), edition);
}

#[test]
fn a_prize_list_and_a_rating_for_the_unrated_change_nothing_else() {
    let before = paired(&entered(Kind::Swiss, None, 4));
    let (prizes, rating) = (Some("Places: £50".to_owned()), Some(crate::event::Rating(1400)));
    let mut expected = before.to_draft();
    (expected.rules.prizes, expected.rules.unrated_as) = (prizes.clone(), rating);
    let event = after(&before, [Change::Prizes(prizes), Change::UnratedAs(rating)]);
    assert_eq!(event.to_draft(), expected);
}
