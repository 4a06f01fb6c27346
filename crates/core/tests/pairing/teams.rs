//! The team Swiss on events that can be followed by hand.

use wallchart_core::{event::*, pairing::*};

use crate::events::{round, system};

/// A Swiss of seven rounds, with White as the initial colour.
pub fn entered(teams: u16, boards: u16) -> Draft {
    let (mut draft, mut play) = (Draft::default(), TeamPlay::default());
    (play.rules.kind, play.rules.boards) = (Some(Kind::Swiss), Some(boards));
    play.teams.extend((1..=teams).map(|no| Team::new(TeamNo(no), format!("Team {no}"))));
    (draft.rules.planned_rounds, draft.rules.initial_colour) = (Round::new(7), Some(Colour::White));
    draft.team_play = Some(play.into());
    draft
}

pub fn add_match(draft: &mut Draft, number: u8, [white, black]: [TeamNo; 2], result: MatchResult) {
    let it = draft.team_play.as_mut().unwrap().add_match(white, black).unwrap();
    (it.round, it.home_colour, it.result) = (Round::new(number), Some(Colour::White), result);
}

pub fn add_bye(draft: &mut Draft, number: u8, team: TeamNo, kind: ByeKind) {
    draft.team_play.as_mut().unwrap().byes.push(TeamBye { team, round: round(number), kind });
}

/// Rounds of two-board matches written as `1>2 3=4 5<6 7+8 9*10 11U 12Z`, White first. `+` is
/// White's win by forfeit, and `*` a match without a result.
fn written(teams: u16, rounds: &[&str]) -> Draft {
    let mut draft = entered(teams, 2);
    let score =
        |white| MatchResult::Score(BySide::new(Points::ONE * white, Points::ONE * (2 - white)));
    for (number, items) in (1..).zip(rounds) {
        for item in items.split_whitespace() {
            let at = item.find(|letter: char| !letter.is_ascii_digit()).unwrap();
            let team = |text: &str| TeamNo(text.parse().unwrap());
            let result = match &item[at..=at] {
                "<" => score(0),
                "=" => score(1),
                ">" => score(2),
                "+" => MatchResult::Forfeit(BySide::new(true, false)),
                "*" => MatchResult::ByBoards,
                bye => {
                    let kind = if bye == "U" { ByeKind::Pairing } else { ByeKind::Zero };
                    add_bye(&mut draft, number, team(&item[..at]), kind);
                    continue;
                }
            };
            add_match(&mut draft, number, [team(&item[..at]), team(&item[at + 1..])], result);
        }
    }
    draft
}

fn rules(draft: &mut Draft) -> &mut TeamRules {
    &mut draft.team_play.as_mut().unwrap().rules
}

fn pairing(draft: &Draft) -> Result<TeamPairing, PairingError> {
    pair_teams(&draft.clone().validate().unwrap(), None)
}

/// `1-3 4-2 5-0`.
fn paired(draft: &Draft) -> String {
    let words = |(white, black): TeamSeating| format!("{white}-{}", black.unwrap_or(TeamNo(0)));
    Vec::from_iter(pairing(draft).unwrap().seatings().map(words)).join(" ")
}

fn steps(draft: Draft, team: u16) -> Vec<TeamStep> {
    explain_team(&draft.validate().unwrap(), None, TeamNo(team)).unwrap().steps
}

#[test]
fn in_round_one_the_halves_meet_and_odd_numbers_have_the_initial_colour() {
    assert_eq!(paired(&entered(7, 4)), "1-4 5-2 3-6 7-0");
}

#[test]
fn a_team_with_a_booked_bye_is_left_out() {
    assert_eq!(paired(&written(5, &["2Z"])), "1-4 3-5");
}

#[test]
fn the_bye_passes_over_a_team_that_has_had_it() {
    let draft = written(3, &["1=2 3U", "1>3 2U"]);
    assert_eq!(paired(&draft), "2-3 1-0");
    let barred =
        [(3, 1), (2, 2)].map(|(team, at)| (TeamNo(team), Some(ByeBar::PairingBye(round(at)))));
    assert_eq!(steps(draft, 1), [TeamStep::Bye { passed_over: barred.into(), before: None }]);
}

#[test]
fn a_forfeited_pairing_may_be_repeated_and_a_played_one_may_not() {
    assert_eq!(paired(&written(2, &["1+2"])), "1-2");
    let error = pairing(&written(2, &["1>2"])).unwrap_err().to_string();
    assert!(error.starts_with("no legal pairing exists for round 2: Team 1 (1) has no opponent"));
}

#[test]
fn an_upfloater_that_has_met_the_leader_is_passed_over() {
    let draft = written(6, &["1>4 5=2 3=6", "2<1 4>3 6=5"]);
    let passed_over = vec![(TeamNo(4), UpfloaterObstacle::BracketUnpairable)];
    assert!(steps(draft, 1).contains(&TeamStep::Upfloater { team: TeamNo(5), passed_over }));
}

#[test]
fn a_match_without_a_result_counts_as_drawn_and_that_is_said() {
    let open = written(6, &["1*4 5<2 3>6"]);
    assert_eq!(paired(&open), paired(&written(6, &["1=4 5<2 3>6"])));
    assert_eq!(pairing(&open).unwrap().assumptions, [PairingAssumption::MatchesDrawnForNow(1)]);
    assert_eq!(pairing(&written(4, &["1*3 4*2"])), Err(PairingError::NoResultsYet(1)));
}

#[test]
fn a_penalty_counts_in_the_score_that_pairs() {
    let mut draft = written(4, &["1>3 4<2"]);
    assert_eq!(paired(&draft), "2-1 3-4");
    draft.team_play.as_mut().unwrap().penalties.push(Penalty {
        team: TeamNo(2),
        in_match: None,
        round: Round::new(1),
        match_points: -Points::ONE * 3,
        game_points: Points::ZERO,
        reason: String::new(),
    });
    assert_eq!(paired(&draft), "4-1 3-2");
}

#[test]
fn baku_gives_the_top_half_two_match_points_for_three_of_eleven_rounds_and_then_one() {
    let mut draft = written(8, &["1=2"; 7]);
    (rules(&mut draft).swiss.baku, draft.rules.planned_rounds) = (true, Round::new(11));
    let event = draft.clone().validate().unwrap();
    let of_leader = |at| team_seats(&event, Some(round(at))).unwrap()[0].virtual_points;
    assert_eq!([1, 3, 4, 6, 7].map(of_leader), [2, 2, 1, 1, 0].map(|it| Points::ONE * it));
    draft.team_play.as_mut().unwrap().matches.clear();
    assert_eq!(paired(&draft), "1-3 4-2 5-7 8-6");
    rules(&mut draft).primary = TeamScore::GamePoints;
    assert_eq!(pairing(&draft), Err(PairingError::BakuOnGamePoints));
}

#[test]
fn stated_virtual_points_and_forbidden_pairs_are_honoured() {
    let (mut draft, rounds) = (entered(6, 2), round(1)..=round(1));
    let teams = vec![TeamNo(1), TeamNo(2)];
    rules(&mut draft).acceleration.push(TeamAcceleration {
        teams,
        rounds: rounds.clone(),
        points: [Points::ONE; 2],
    });
    assert_eq!(paired(&draft), "1-2 3-5 6-4");
    rules(&mut draft).forbidden.push(ForbiddenTeams { teams: vec![TeamNo(3), TeamNo(5)], rounds });
    assert_eq!(paired(&draft), "1-2 3-6 5-4");
}

#[test]
fn a_check_finds_the_round_and_the_matches_that_differ() {
    let event = written(4, &["1>3 4<2", "1=2 3=4"]).validate().unwrap();
    let check = check_teams(&event).unwrap();
    assert!(check.rounds[0].agrees() && !check.agrees());
    assert_eq!(check.rounds[1].system_only, [(TeamNo(2), Some(TeamNo(1)))]);
    assert_eq!((check.rounds[1].matches_agreeing(), check.rounds[1].colours_reversed()), (1, 1));
}

#[test]
fn the_initial_colour_is_worked_out_from_round_one() {
    let mut draft = written(4, &["3>1 2<4"]);
    draft.rules.initial_colour = None;
    let check = check_teams(&draft.validate().unwrap()).unwrap();
    assert!(check.agrees() && check.assumptions.is_empty());
}

#[test]
fn only_a_team_swiss_is_paired_by_teams_and_never_by_players() {
    let mut draft = entered(4, 2);
    let event = draft.clone().validate().unwrap();
    assert_eq!(pair(&event, &system("dutch"), None), Err(PairingError::PlayersOfTeams));
    assert_eq!(best_fit(&event), Err(PairingError::PlayersOfTeams));
    rules(&mut draft).kind = Some(Kind::RoundRobin);
    assert_eq!(pairing(&draft), Err(PairingError::TeamLeague));
    assert_eq!(pairing(&Draft::default()), Err(PairingError::NoTeams));
}
