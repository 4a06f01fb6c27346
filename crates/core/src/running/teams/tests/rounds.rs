use super::*;

const SEEDED: TeamChange = TeamChange::Draw { lots: None };

fn cup(list: &str) -> Event {
    made(Kind::Knockout, 2, list).remove(0)
}

/// Every match of the last round has these results.
fn finished(event: &Event, marks: &str) -> Event {
    let last = Round::new(last_round(play(event)));
    let matches = play(event).matches.iter().filter(|it| it.round == last);
    after(event, matches.flat_map(|it| results(it.no.0, marks)))
}

#[test]
fn a_seeded_cup_gives_the_top_seeds_the_byes_and_keeps_to_its_bracket() {
    let event = after(&cup("A;B;C;D;E;F"), [SEEDED]);
    assert_eq!(titles(&event, 1), ["D v E", "C v F"]);
    assert_eq!(Vec::from_iter(play(&event).byes.iter().map(|bye| bye.team.0)), [1, 2]);
    assert!(refusal(&event, SEEDED).contains("no winner yet"));
    let event = after(&finished(&event, "00"), [SEEDED]);
    assert_eq!(titles(&event, 2), ["A v E", "B v F"]);
    let event = finished(&after(&finished(&event, "00"), [SEEDED]), "11");
    assert_eq!(
        (teams_left_in(&event), event.rules().planned_rounds),
        (vec![TeamNo(5)], Round::new(3))
    );
    assert_eq!(refusal(&event, SEEDED), "The cup is over.");
}

#[test]
fn a_cup_drawn_by_lot_ends_with_one_team_after_a_match_for_each_of_the_others() {
    for count in 2..=13u8 {
        let mut event = cup(&Vec::from_iter((0..count).map(|at| format!("T{at}"))).join(";"));
        for round in 0..count.next_power_of_two().ilog2() {
            let lots = (round != 1).then_some(count.into());
            event = finished(&after(&event, [TeamChange::Draw { lots }]), "1=");
        }
        assert_eq!(
            (teams_left_in(&event).len(), play(&event).matches.len()),
            (1, usize::from(count) - 1)
        );
    }
}

#[test]
fn a_level_match_goes_to_board_count_and_then_to_a_play_off() {
    let event = after(&cup("A;B;C;D"), [SEEDED]);
    let event = after(&event, [results(1, "01"), results(2, "==")].concat());
    assert!(refusal(&event, SEEDED).contains("B v C is level"));
    let event = after(&event, [on(2, MatchChange::PlayOff(Some(Side::Away))), SEEDED]);
    assert_eq!(titles(&event, 2), ["C v D"]);
}

#[test]
fn once_the_next_round_is_drawn_a_correction_must_send_the_same_team_through() {
    let event = after(&finished(&after(&cup("A;B;C;D"), [SEEDED]), "11"), [SEEDED]);
    let corrected = after(
        &event,
        [results(1, "*0"), results(1, "1"), vec![on(1, MatchChange::SwapVenue)]].concat(),
    );
    assert_eq!(teams_left_in(&corrected), [TeamNo(1), TeamNo(2)]);
    let open = after(&event, results(1, "*"));
    for event in [&event, &open] {
        assert!(refusal(event, results(1, "0").remove(0)).contains("Unpair the later rounds"));
    }
    assert!(
        refusal(&event, on(1, MatchChange::Rule(MatchResult::Void))).contains("who went through")
    );
    let redrawn = after(&event, [vec![TeamChange::Unpair], results(1, "0"), vec![SEEDED]].concat());
    assert_eq!(titles(&redrawn, 2), ["D v B"]);
}

#[test]
fn a_team_that_leaves_a_cup_between_rounds_forfeits_the_next() {
    let event = finished(&after(&cup("A;B;C;D"), [SEEDED]), "11");
    let event = after(&event, [TeamChange::Withdraw(TeamNo(1)), SEEDED]);
    assert_eq!(teams_left_in(&event), [TeamNo(2)]);
}

#[test]
fn a_swiss_leaves_out_those_who_are_away_and_unpairing_keeps_their_byes() {
    let half = TeamChange::Bye { team: TeamNo(1), round: Round::FIRST, kind: Some(ByeKind::Half) };
    let booked =
        after(&made(Kind::Swiss, 2, "A;B;C;D;E;F;G")[0], [half, TeamChange::Withdraw(TeamNo(2))]);
    let paired = pair_next_teams(&booked).unwrap();
    assert_eq!(paired.summary, "Round 1 is paired by FIDE’s team Swiss. G has the bye.");
    assert!(titles(&paired.event, 1).iter().all(|title| !title.contains(['A', 'B', 'G'])));
    assert!(pair_next_teams(&paired.event).unwrap_err().to_string().contains("no result yet"));
    assert_eq!(play(&after(&paired.event, [TeamChange::Unpair])), play(&booked));
    let back = after(&finished(&paired.event, "1="), [TeamChange::Return(TeamNo(2))]);
    assert_eq!(titles(&pair_next_teams(&back).unwrap().event, 2).len(), 3);
}
