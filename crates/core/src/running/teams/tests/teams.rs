use super::*;

#[test]
fn a_pasted_list_gives_divisions_with_their_teams_clubs_and_nights() {
    let text = "No\tTeam\tClub\r\nDivision 1\r\n1\tKnights\tAshby\tTue\r\n 1. FC Brent, Thursday \r\n\r\nSecond:\r\nSt Ives, Hunts";
    let rules = TeamRules { promoted: 2, relegated: 1, ..TeamRules::default() };
    let divisions =
        new_team_events(&TeamSettings { rules, ..TeamSettings::default() }, text).unwrap();
    let teams = divisions.iter().flat_map(|event| &play(event).teams);
    assert_eq!(
        Vec::from_iter(teams.map(|it| (&*it.name, it.club.as_deref(), it.night))),
        [
            ("Knights", Some("Ashby"), Some(2)),
            ("1. FC Brent", None, Some(4)),
            ("St Ives, Hunts", None, None)
        ]
    );
    let moving = |it: &Event| (it.title(), play(it).rules.promoted, play(it).rules.relegated);
    assert_eq!(
        Vec::from_iter(divisions.iter().map(moving)),
        [("Division 1".to_owned(), 0, 1), ("Second".to_owned(), 2, 0)]
    );
}

#[test]
fn a_list_that_is_unclear_is_refused_with_the_cause() {
    for (text, cause) in [
        ("Ashby\nashby ", "already a team called ashby"),
        ("Ashby\nTwo:\nBrent", "Ashby is in no division"),
        ("One:\nAshby\none:\nBrent", "a name of its own"),
        ("Ashby\t12\t4", "“12” is not understood"),
    ] {
        let error = new_team_events(&TeamSettings::default(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_team_moves_to_another_division_with_its_squad_and_leaves_its_fixtures() {
    let divisions = made(Kind::RoundRobin, 2, "One:;Ashby;Brent;Cole;Two:;Dunn");
    let from =
        after(&divisions[0], [squad(1, "Birk=1500;Abel=1900"), TeamChange::Schedule(plan(1))]);
    let [left, joined] = transfer_team(&from, TeamNo(1), &divisions[1]).unwrap().map(|it| it.event);
    assert_eq!((play(&left).matches.len(), left.players().len()), (1, 0));
    assert_eq!(play(&left).name(TeamNo(1)), "Brent");
    let squad = play(&joined).teams[1].squad.iter().map(|&no| joined.label(no));
    assert_eq!(Vec::from_iter(squad), ["Birk", "Abel"]);
}

#[test]
fn teams_are_seeded_by_those_who_fill_their_boards() {
    let squads = [squad(1, "Abel=1700;Birk=1700;Cole=2500"), squad(3, "Dunn=1900;Egan=1600")];
    let event = after(&after(&league(2, "A;B;C"), squads), [TeamChange::Seed { lots: None }]);
    assert_eq!([1, 2, 3].map(|no| play(&event).name(TeamNo(no))), ["C", "A", "B"]);
}

#[test]
fn settings_must_fit_the_cards_that_are_entered() {
    let event = after(&after(&league(4, "A;B"), [fixture(1, 2, "")]), results(1, "111"));
    let changed = |set: fn(&mut TeamRules)| {
        let mut terms = TeamSettings::of(&event);
        set(&mut terms.rules);
        TeamChange::Terms(terms.into()).apply(&event).map(|it| it.event)
    };
    assert!(changed(|rules| rules.boards = Some(2)).unwrap_err().to_string().contains("board 3"));
    assert_eq!(changed(|rules| rules.boards = Some(3)).unwrap().match_cards()[0].lines.len(), 3);
    assert!(changed(|rules| rules.tiebreaks = Some("NONSENSE".to_owned())).is_err());
}

#[test]
fn virtual_points_and_forbidden_pairs_follow_the_teams_to_their_new_numbers() {
    use crate::event::{ForbiddenTeams, Points, TeamAcceleration};
    let mut draft = made(Kind::Swiss, 2, "Alder;Birch;Cedar;Damson")[0].to_draft();
    let (teams, rounds) = (Vec::from([1, 2, 4].map(TeamNo)), Round::FIRST..=Round::MAX);
    let rules = &mut draft.team_play.as_mut().unwrap().rules;
    rules.forbidden.push(ForbiddenTeams { teams: teams.clone(), rounds: rounds.clone() });
    rules.acceleration.push(TeamAcceleration { teams, rounds, points: [Points::ONE; 2] });
    let event = after(&draft.validate().unwrap(), [TeamChange::Remove(TeamNo(2))]);
    assert_eq!(play(&event).rules.forbidden[0].teams, [TeamNo(1), TeamNo(3)]);
    assert_eq!(play(&event).rules.acceleration[0].teams, [TeamNo(1), TeamNo(3)]);
}
