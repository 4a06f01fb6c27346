use std::collections::BTreeSet;

use super::*;
use crate::{
    event::{MatchState, Points},
    random::DrawKey,
};

/// A league of clubs with these numbers of teams.
fn scheduled(sizes: &[u32], cycles: u8) -> Event {
    let teams = (0..).zip(sizes).flat_map(|(club, &size)| {
        (1..=size).map(move |team| format!("Club{} {team}", char::from(b'a' + club)))
    });
    after(&league(4, &Vec::from_iter(teams).join(";")), [TeamChange::Schedule(plan(cycles))])
}

/// Such as `HAHHA`.
fn venues(event: &Event, team: TeamNo) -> String {
    let sides = play(event).matches.iter().filter_map(|it| it.side_of(team));
    sides.map(|side| if side == Side::Home { 'H' } else { 'A' }).collect()
}

fn breaks(event: &Event) -> usize {
    let of_team = |team: &Team| {
        venues(event, team.no).as_bytes().windows(2).filter(|two| two[0] == two[1]).count()
    };
    play(event).teams.iter().map(of_team).sum()
}

fn club(event: &Event, team: TeamNo) -> &str {
    play(event).team(team).unwrap().club()
}

/// The home matches in a round in which the club has one already.
fn clashes(events: &[&Event]) -> usize {
    let hosts = events.iter().flat_map(|event| {
        play(event).matches.iter().map(|it| (it.round, club(event, it.teams.home)))
    });
    hosts.clone().count() - BTreeSet::from_iter(hosts).len()
}

#[test]
fn everybody_meets_once_a_cycle_with_home_and_away_balanced_and_clubmates_first() {
    for case in 0..18u32 {
        let mut draws = DrawKey::new(7).and(case).draws();
        let (cycles, largest) = (1 + (case % 2) as u8, 1 + case % 3);
        let sizes = Vec::from_iter((0..2 + draws.below(5)).map(|_| 1 + draws.below(largest)));
        let event = scheduled(&sizes, cycles);
        let (all, count) = (&play(&event).matches, play(&event).teams.len());
        let length = count.next_multiple_of(2) as u8 - 1;
        let in_cycle = |it: &Match| (it.round.unwrap().number() - 1) % length;
        let pairs = BTreeSet::from_iter(all.iter().map(|it| (it.teams.home, it.teams.away)));
        assert_eq!([all.len(), pairs.len()], [usize::from(cycles) * count * (count - 1) / 2; 2]);
        assert!(pairs.iter().all(|&(a, b)| pairs.contains(&(b, a)) == (cycles == 2)), "{sizes:?}");
        let seats = all.iter().flat_map(|it| Side::BOTH.map(|side| (it.round, it.teams[side])));
        assert_eq!(BTreeSet::from_iter(seats).len(), 2 * all.len(), "{sizes:?}");
        for team in &play(&event).teams {
            let venues = venues(&event, team.no);
            let at_home = venues[..count - 1].matches('H').count();
            assert!((2 * at_home).abs_diff(count - 1) <= 1, "{sizes:?} {venues}");
            assert!(!venues.contains("HHH") && !venues.contains("AAA"), "{sizes:?} {venues}");
        }
        let derbies =
            all.iter().filter(|it| club(&event, it.teams.home) == club(&event, it.teams.away));
        let latest = derbies.map(in_cycle).max().unwrap_or(0);
        let triples = sizes.iter().filter(|&&size| size == 3).count() as u8;
        assert!(latest <= if triples == 0 { 0 } else { 2 * triples }, "{sizes:?} {latest}");
    }
}

#[test]
fn without_clubmates_a_cycle_has_the_fewest_breaks_that_are_possible() {
    for count in 2..=14 {
        let least = if count % 2 == 0 { count - 2 } else { 0 };
        assert_eq!(breaks(&scheduled(&vec![1; count], 1)), least, "{count}");
    }
}

#[test]
fn a_clubs_two_teams_are_not_at_home_together() {
    for sizes in [&[2, 1, 1, 1, 1][..], &[2, 2, 2], &[2, 2, 1, 1, 1, 1], &[2, 2, 2, 1, 1, 1, 1]] {
        for cycles in [1, 2] {
            let event = scheduled(sizes, cycles);
            let teams = play(&event).teams.len();
            assert_eq!(clashes(&[&event]), 0, "{sizes:?}");
            assert!(breaks(&event) <= 3 * teams * usize::from(cycles), "{sizes:?}");
        }
    }
}

#[test]
fn a_club_is_away_in_one_division_while_it_is_at_home_in_another() {
    let list =
        "One:;Ashby A;Brent A;Cole A;Dunn;Eden;Fell;Two:;Ashby B;Brent B;Cole B;Gray;Hale;Inch";
    let divisions = made(Kind::RoundRobin, 4, list);
    let first = after(&divisions[0], [TeamChange::Schedule(plan(2))]);
    let second =
        |others| after(&divisions[1], [TeamChange::Schedule(FixturePlan { others, ..plan(2) })]);
    assert!(clashes(&[&first, &second(Vec::new())]) > 10);
    assert_eq!(clashes(&[&first, &second(vec![first.clone()])]), 0);
}

#[test]
fn a_match_is_on_the_home_teams_night_in_its_rounds_week() {
    let plan = FixturePlan { first_day: day("2026-10-07"), restart: day("2027-01-11"), ..plan(2) };
    let event = league(4, "Ashby, Tuesday;Brent, Wed;Cole;Dunn, Fridays");
    let early = FixturePlan { restart: day("2026-11-05"), ..plan.clone() };
    assert!(refusal(&event, TeamChange::Schedule(early)).contains("4 November 2026"));
    let event = after(&event, [TeamChange::Schedule(plan)]);
    let weeks =
        ["2026-10-07", "2026-10-21", "2026-11-04", "2027-01-11", "2027-01-25", "2027-02-08"];
    for it in &play(&event).matches {
        let week = day(weeks[usize::from(it.round.unwrap().number()) - 1]).unwrap();
        let night = [2, 3, week.weekday(), 5][usize::from(it.teams.home.0) - 1];
        assert_eq!(it.date.unwrap().weekday(), night);
        assert!((0..7).contains(&it.date.unwrap().days_since(week)));
    }
}

#[test]
fn a_list_is_made_again_only_until_something_is_entered() {
    let event = after(&scheduled(&[1; 4], 2), [TeamChange::Schedule(plan(1))]);
    assert_eq!(play(&event).matches.len(), 6);
    let begun = after(&event, results(2, "1"));
    assert!(refusal(&begun, TeamChange::Schedule(plan(1))).contains("has been entered"));
}

fn played() -> Event {
    let event = after(&league(2, "Ashby;Brent"), [fixture(1, 2, "2026-10-05")]);
    let event = typed(&[&event], 1, Side::Home, "Abel;Birk");
    after(&typed(&[&event], 1, Side::Away, "Cole"), results(1, "=+"))
}

#[test]
fn the_games_that_had_the_old_day_follow_a_match_that_is_moved() {
    let event = typed(&[&played()], 1, Side::Away, "Cole;Dunn");
    let early = crate::running::Change::Mark { game: 1, date: day("2026-10-01"), unrated: false };
    let event =
        after(&early.apply(&event).unwrap().event, [on(1, MatchChange::Move(day("2026-11-02")))]);
    let days = Vec::from_iter(event.games().iter().map(|game| game.date));
    assert_eq!(days, [day("2026-11-02"), day("2026-10-01")]);
}

#[test]
fn a_swap_of_venue_leaves_each_team_its_players_colours_and_points() {
    let event = after(&played(), [on(1, MatchChange::SwapVenue)]);
    assert_eq!(event.match_cards()[0].score, BySide::new(Points::HALF, Points::HALF * 3));
    assert_eq!(event.label(event.games()[0].first), "Abel");
    assert_eq!(play(&event).matches[0].home_colour, Some(Colour::Black));
    assert_eq!(after(&event, [on(1, MatchChange::SwapVenue)]), played());
}

#[test]
fn a_score_must_fit_the_boards_and_gives_way_to_a_full_card() {
    let event = after(&league(2, "Ashby;Brent"), [fixture(1, 2, "")]);
    let score = |home, away| {
        on(
            1,
            MatchChange::Rule(MatchResult::Score(
                BySide::new(home, away).map(|it| Points::HALF * it),
            )),
        )
    };
    assert!(refusal(&event, score(3, 2)).contains("2 points at most"));
    let half = after(&after(&event, [score(3, 1)]), results(1, "0"));
    assert_eq!(half.match_cards()[0].score.home, Points::HALF * 3);
    assert!(Divisions::new(&[&half], 0).warnings(0)[1].contains("come to 0–1"));
    assert_eq!(after(&half, results(1, "00")).match_cards()[0].score.home, Points::ZERO);
}

#[test]
fn a_penalty_needs_a_reason_and_goes_with_its_match() {
    let penalty = |reason: &str| Penalty {
        team: TeamNo(1),
        in_match: Some(MatchNo(1)),
        round: None,
        match_points: Points::ZERO,
        game_points: -Points::ONE,
        reason: reason.to_owned(),
    };
    assert!(refusal(&played(), TeamChange::Penalise(penalty(" "))).contains("reason"));
    let changed = TeamChange::Penalise(penalty("Ineligible")).apply(&played()).unwrap();
    assert_eq!(changed.summary, "Ashby loses 1 game point.");
    assert_eq!(changed.event.match_cards()[0].score, BySide::new(Points::HALF, Points::HALF));
    assert_eq!(after(&changed.event, [TeamChange::Pardon(penalty("Ineligible"))]), played());
    let removed = after(&changed.event, [on(1, MatchChange::Remove)]);
    assert!(play(&removed).penalties.is_empty() && removed.games().is_empty());
}

#[test]
fn a_team_that_withdraws_forfeits_the_rest_or_has_all_its_matches_void() {
    let event = after(&played(), [fixture(2, 1, "")]);
    let states =
        |change| Vec::from_iter(after(&event, [change]).match_cards().iter().map(|it| it.state));
    assert_eq!(
        states(TeamChange::Withdraw(TeamNo(1))),
        [MatchState::Played, MatchState::Forfeited]
    );
    assert_eq!(states(TeamChange::Annul(TeamNo(1))), [MatchState::Void; 2]);
    assert_eq!(after(&event, [TeamChange::Annul(TeamNo(1))]).games_played(), 1);
    assert!(refusal(&event, TeamChange::Remove(TeamNo(1))).contains("Withdraw it"));
}
