use super::*;
use crate::event::{
    BySide, ByeKind, Draft, Event, Kind, MatchResult, Penalty, Points, Round, StartNo, TeamBye,
    TeamNo, TeamPlay, TeamScore, team_draft,
};

fn event(mut draft: Draft, kind: Kind, change: impl FnOnce(&mut TeamPlay)) -> Event {
    let play = draft.team_play.as_mut().unwrap();
    play.rules.kind = Some(kind);
    change(play);
    draft.validate().unwrap()
}

fn league(teams: u8, boards: u16, matches: &[&str]) -> Event {
    event(team_draft(teams, boards, matches), Kind::RoundRobin, |_| ())
}

fn table<'e>(event: &'e Event, list: &str) -> TeamTable<'e> {
    let options = TableOptions { tiebreaks: Some(list.parse().unwrap()), edition: None };
    TeamTable::new(event, &options).unwrap()
}

/// Such as `B A=C`.
fn order(event: &Event, list: &str) -> String {
    let table = table(event, list);
    let tied = table.places().chunk_by(|a, b| a.rank == b.rank).map(|tied| {
        Vec::from_iter(tied.iter().map(|it| table.play().teams[it.player].name.as_str())).join("=")
    });
    Vec::from_iter(tied).join(" ")
}

fn values(event: &Event, code: &str) -> String {
    let table = table(event, code);
    let value = |team| table.value(team, 0).map_or("-".to_owned(), |it| it.to_string());
    Vec::from_iter((0..table.places().len()).map(value)).join(" ")
}

fn bye(team: u16, round: u8, kind: ByeKind) -> TeamBye {
    TeamBye { team: TeamNo(team), round: Round::new(round).unwrap(), kind }
}

/// Each wins one match: A has 5 game points, B 3½ and C 3½.
const CIRCLE: [&str; 3] = ["1 A-B 1111", "2 B-C 111=", "3 C-A 1110"];

#[test]
fn a_list_that_begins_with_a_score_ranks_by_it_and_the_events_own_does_not() {
    let matches = ["1 A-B 1==", "2 A-C 1==", "3 B-C 111", "4 B-D 111", "5 C-D 111", "6 A-D 1=="];
    let event = event(team_draft(4, 3, &matches), Kind::RoundRobin, |play| {
        play.rules.tiebreaks = Some("GPTS".to_owned());
    });
    assert_eq!([order(&event, "MPTS"), order(&event, "GPTS")], ["A B C D", "B A C D"]);
    assert_eq!(TeamTable::of(&event).unwrap().places()[0].player, 0);
}

#[test]
fn direct_encounter_begins_again_on_the_primary_score_in_each_new_set() {
    let event = league(3, 4, &CIRCLE);
    assert_eq!([order(&event, "MPTS DE"), order(&event, "MPTS EDE")], ["A=B=C", "A B C"]);
    let working = table(&event, "EDE").working(1, 0);
    let (matches, games) = (TeamScore::MatchPoints, TeamScore::GamePoints);
    assert_eq!(working.pass_scores, [matches, games, matches]);
}

#[test]
fn board_count_is_passed_over_unless_game_points_are_level() {
    let event = league(3, 4, &CIRCLE);
    assert_eq!(values(&event, "BC"), "14 8 8");
    assert_eq!(order(&event, "MPTS BC"), "A=B=C");
    let drawn = league(2, 4, &["1 A-B 0101"]);
    assert_eq!(
        [order(&drawn, "EDE"), order(&drawn, "BC"), order(&drawn, "EDEBT")],
        ["A=B", "B A", "B A"]
    );
}

#[test]
fn top_boards_and_elimination_can_disagree() {
    let event = league(2, 4, &["1 A-B 1001"]);
    assert_eq!(
        ["BC", "TBR", "BBE", "EDEBB"].map(|it| order(&event, it)),
        ["A=B", "A B", "B A", "B A"]
    );
}

#[test]
fn a_match_known_only_by_its_score_counts_but_its_boards_are_not_guessed() {
    let event = event(team_draft(3, 4, &["1 A-B", "2 B-C 1111"]), Kind::RoundRobin, |play| {
        play.matches[0].result = MatchResult::Score(BySide::new(Points::ONE * 3, Points::ONE));
    });
    assert_eq!([values(&event, "GPTS"), values(&event, "BC")], ["3 5 0", "- - 0"]);
    assert_eq!(order(&event, "TBR"), "A=B C");
    assert!(table(&event, "TBR").trouble(0).is_some());
}

#[test]
fn a_bye_is_a_drawn_match_in_a_swiss_and_nothing_in_a_league() {
    let with_bye = |kind| {
        event(team_draft(3, 4, &["1 A-B 111="]), kind, |play| {
            play.byes.push(bye(3, 1, ByeKind::Pairing))
        })
    };
    let scores = |event: &Event| ["MPvGP", "MPTS", "GPD"].map(|code| values(event, code));
    assert_eq!(scores(&with_bye(Kind::Swiss)), ["3.5 0.5 2", "2 0 1", "3 -3 0"]);
    assert_eq!(scores(&with_bye(Kind::RoundRobin)), ["3.5 0.5 0", "2 0 0", "3 -3 0"]);
}

#[test]
fn the_olympiad_cuts_the_bye_or_else_the_weakest_opponent() {
    let matches =
        ["1 A-B 111=", "1 C-D 11==", "2 A-C 11=0", "2 B-E 1100", "3 A-E 1111", "3 D-B 11=="];
    let event = event(team_draft(5, 4, &matches), Kind::Swiss, |play| {
        play.byes = vec![
            bye(5, 1, ByeKind::Pairing),
            bye(4, 2, ByeKind::Pairing),
            bye(3, 3, ByeKind::Zero),
        ];
    });
    // The match points are 6, 1, 2, 3 and 2, and C counts 3 for its round unpaired.
    assert_eq!(values(&event, "OSB"), "15.5 6 18 6 2");
    assert_eq!(values(&event, "OMP"), "5 9 9 4 7");
}

#[test]
fn a_season_penalty_changes_the_table_and_no_match() {
    let event = event(team_draft(3, 4, &CIRCLE), Kind::RoundRobin, |play| {
        play.penalties.push(Penalty {
            team: TeamNo(1),
            in_match: None,
            round: None,
            match_points: -Points::ONE,
            game_points: -Points::HALF,
            reason: String::new(),
        });
    });
    assert_eq!([values(&event, "MPvGP"), order(&event, "league")], ["4.5 3.5 3.5", "B C A"]);
    assert_eq!(TeamTable::of(&event).unwrap().tally(0).won, 1);
}

#[test]
fn a_cup_is_ranked_by_how_far_each_team_got() {
    let cup = |matches: &[&str]| event(team_draft(4, 2, matches), Kind::Knockout, |_| ());
    let semis = cup(&["1 A-D 11", "1 B-C 01"]);
    assert_eq!(order(&semis, "none"), "A=C B=D");
    assert!(!Progress::of(&semis).unwrap().is_final);
    let whole = cup(&["1 A-D 11", "1 B-C ==", "2 A-B =0"]);
    assert_eq!(order(&whole, "none"), "B A C=D");
    assert!(Progress::of(&whole).unwrap().is_final);
}

#[test]
fn one_cycle_of_results_is_not_taken_for_a_whole_season() {
    let is_final = |matches: &[&str]| Progress::of(&league(3, 1, matches)).unwrap().is_final;
    let both = ["1 A-B 1", "2 B-C 1", "3 C-A 1", "4 B-A 1", "5 C-B 1", "6 A-C 1"];
    assert_eq!([is_final(&both[..3]), is_final(&both[..5]), is_final(&both)], [false, false, true]);
}

#[test]
fn every_working_adds_up_to_its_value() {
    let matches =
        ["1 A-B 1=0+", "1 C-D 11==", "2 A-C 0101", "2 B-E 1100", "3 A-E ====", "3 D-B 01=-"];
    let event = event(team_draft(5, 4, &matches), Kind::Swiss, |play| {
        play.byes = vec![bye(5, 1, ByeKind::Pairing), bye(4, 2, ByeKind::Half)];
    });
    let codes = crate::tiebreak::TeamDefinition::all().iter().map(|it| it.code);
    for code in codes.chain(["BH:GP/C1", "SSSC/F/K5", "EMGSB/C1/P", "DE:GP", "ARO"]) {
        let table = table(&event, code);
        for team in 0..5 {
            assert_eq!(table.working(team, 0).sum.value, table.value(team, 0), "{code} of {team}");
        }
    }
}

#[test]
fn a_code_for_teams_that_makes_no_sense_is_refused() {
    for code in ["EDE:GP", "BC/C1", "BH:XP", "SSSC/K0", "Buchholz", ":MP"] {
        assert!(code.parse::<TeamTiebreakOrder>().is_err(), "{code}");
    }
}

#[test]
fn a_reserve_is_one_scorer_and_a_default_is_no_game() {
    let mut draft = team_draft(4, 2, &["1 A-B 1+", "1 C-D 1=", "2 A-C =1", "2 B-D 00"]);
    // A2 stands in for C1 in the first round.
    draft.games[1].first = StartNo(12);
    let event = event(draft, Kind::RoundRobin, |_| ());
    let table = TeamTable::of(&event).unwrap();
    let reserve = scorers(&table, None).remove(0);
    assert_eq!(event.label_at(reserve.player), "A2");
    assert_eq!(
        (reserve.teams, reserve.board, reserve.games, reserve.defaults_won),
        (vec![0, 2], 2, 2, 1)
    );
    let for_one = scorers(&table, Some(2)).remove(0);
    assert_eq!((for_one.score, for_one.performance), (Points::ONE, None));
    let winners = board_prizes(&table, &scorers(&table, None), PrizeRules::default())
        .into_iter()
        .filter(|it| it.1 == 1);
    assert_eq!(Vec::from_iter(winners.map(|it| event.label_at(it.2.player))), ["A1", "A2"]);
}

fn half_way(first_half: [&str; 6]) -> Event {
    let to_come = ["4 B-A", "4 D-C", "5 C-A", "5 D-B", "6 D-A", "6 C-B"];
    event(team_draft(4, 4, &[first_half, to_come].concat()), Kind::RoundRobin, |play| {
        (play.rules.promoted, play.rules.relegated) = (2, 1);
    })
}

#[test]
fn the_chances_of_all_teams_add_up_and_follow_the_results() {
    let event = half_way([
        "1 A-B 0000",
        "1 C-D 00==",
        "2 A-C 000=",
        "2 B-D 00==",
        "3 A-D 0000",
        "3 B-C 1100",
    ]);
    let table = TeamTable::of(&event).unwrap();
    let chances = Chances::new(&table, 400, 1).unwrap();
    let sum = |of: fn(&TeamChances) -> Option<Chance>| {
        chances.teams.iter().map(|it| of(it).unwrap().share).sum::<f64>()
    };
    let sums = [sum(|it| Some(it.title)), sum(|it| it.promotion), sum(|it| it.relegation)];
    assert_eq!(sums.map(|it| (it * 1e6).round() / 1e6), [1.0, 2.0, 1.0]);
    // D is rated lowest and A highest, but D has won every match and A lost every one.
    assert!(chances.teams[3].title.share > 0.6 && chances.teams[0].relegation.unwrap().share > 0.6);
    assert_eq!(Chances::new(&table, 400, 1).unwrap(), chances);
}

#[test]
fn two_equal_teams_share_the_title_within_the_margin() {
    let mut draft = team_draft(2, 2, &["1 A-B"]);
    draft.players.iter_mut().for_each(|player| player.rating = None);
    let event = event(draft, Kind::RoundRobin, |_| ());
    let title = Chances::new(&TeamTable::of(&event).unwrap(), 2000, 1).unwrap().teams[0].title;
    assert!((title.share - 0.5).abs() < title.margin && title.margin < 0.023, "{title:?}");
}

#[test]
fn one_rating_does_not_speak_for_a_whole_team() {
    // A has a 2000 on board 1, and its other boards are unrated. The other teams are all 1600.
    let mut draft = team_draft(4, 4, &["1 A-B"]);
    for (at, player) in draft.players.iter_mut().enumerate() {
        let rating = if at == 0 { 2000 } else { 1600 };
        player.rating = (!(1..4).contains(&at)).then_some(crate::event::Rating(rating));
    }
    let event = event(draft, Kind::RoundRobin, |_| ());
    let found = strength::strengths(&TeamTable::of(&event).unwrap().ranker.terms);
    assert_eq!(found[0].boards, [2000.0, 1750.0, 1750.0, 1750.0]);
    assert_eq!([found[0].doubt.round(), found[1].doubt.round()], [105.0, 60.0]);
}

#[test]
fn only_points_make_a_chance_certain_and_half_a_fixture_list_gives_none() {
    let event = league(3, 1, &["1 A-B 1", "2 A-C 1", "3 B-C"]);
    let chances = Chances::new(&TeamTable::of(&event).unwrap(), 10, 1).unwrap();
    assert!(chances.teams.iter().all(|it| it.title.is_certain));
    let open = league(3, 1, &["1 A-B 1", "2 A-C", "3 B-C"]);
    let chances = Chances::new(&TeamTable::of(&open).unwrap(), 1, 1).unwrap();
    assert!(chances.teams.iter().all(|it| !it.title.is_certain));
    let partial = league(3, 1, &["1 A-B 1", "2 A-C"]);
    assert!(Chances::new(&TeamTable::of(&partial).unwrap(), 10, 1).is_err());
}
