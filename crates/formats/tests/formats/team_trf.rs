#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use proptest::prelude::*;
use wallchart_core::{
    event::{
        BoardLine, BySide, ByeKind, Colour, ColourPreferences, Date, Draft, Event, GameResult,
        KeptLine, Kind, MatchResult, Penalty, Player, Points, Round, StartNo, Team, TeamNo,
        TeamPlay, TeamScore,
    },
    teams::TeamTable,
};
use wallchart_formats::{Target, left_out, write};

use crate::support::{event, fixture, matches, reading, refusal, scores, seeded, warnings};

fn swiss() -> String {
    fixture("teams.trf")
}

fn without(codes: &str) -> String {
    let text = swiss();
    let kept = text.lines().filter(|line| !codes.contains(&line[..3]));
    kept.map(|line| format!("{line}\n")).collect()
}

/// The squads on the lines of 2016, and no other line for teams.
fn with_short_lines() -> String {
    let text = swiss();
    let squads = text.lines().filter(|line| line.starts_with("310"));
    let squads = squads.map(|line| format!("013 {}{}\n", &line[8..40], &line[73..]));
    without("092 192 212 240 300 310 320 330 352 362") + &String::from_iter(squads)
}

fn written(event: &Event, target: Target) -> (String, Vec<&'static str>) {
    let events = std::slice::from_ref(event);
    let bytes = write(events, target).unwrap();
    (String::from_utf8_lossy(&bytes).replace("\r\n", "\n"), left_out(events, &bytes))
}

fn totals(event: &Event) -> Vec<[Points; 2]> {
    let table = TeamTable::of(event).unwrap();
    let of_team =
        |at| [TeamScore::MatchPoints, TeamScore::GamePoints].map(|it| table.score(at, it));
    (0..table.play().teams.len()).map(of_team).collect()
}

#[test]
fn matches_are_rebuilt_with_the_white_team_at_home() {
    let reading = reading(swiss());
    assert_eq!(reading.notes, []);
    let event = &reading.events[0];
    let expected = "Ashby 1½-½ Corfe; Dunmere 1-1 Brampton; Brampton ½-1½ Ashby; Corfe 1-1 Elstow; \
                    Elstow 0-2 Forfeited Brampton";
    assert_eq!(matches(event), expected);
    assert_eq!(event.match_cards()[3].lines[0].players.away, Some(StartNo(11)));
    let byes = event.team_play().unwrap().byes.iter().map(|bye| (bye.team.0, bye.kind));
    assert_eq!(
        Vec::from_iter(byes),
        [(5, ByeKind::Pairing), (4, ByeKind::Zero), (3, ByeKind::Half)]
    );
    assert!(
        event.details().kept_lines.is_empty() && event.players().iter().all(|it| it.club.is_none())
    );
}

#[test]
fn the_winner_of_a_default_scores_once_and_has_no_bye() {
    let event = event(swiss());
    assert!(scores(&event).contains("Ewing, Cal 1½; Okafor, Ngozi 2"));
    assert_eq!(
        (event.byes().len(), event.match_cards()[1].lines[1].result),
        (0, GameResult::Forfeit(false, true))
    );
}

#[test]
fn the_rules_are_the_teams_and_not_the_players() {
    let read = event(swiss());
    let (rules, of_players) = (&read.team_play().unwrap().rules, read.rules());
    assert_eq!(
        (rules.kind, rules.boards, rules.tiebreaks.as_deref()),
        (Some(Kind::Swiss), Some(2), Some("MPvGP EMGSB/C1"))
    );
    assert_eq!(
        (of_players.kind, &of_players.tiebreaks, &of_players.pairing_system),
        (None, &None, &None)
    );
    for (code, primary, preferences, primary_only, baku) in [
        ("FIDE_TEAM_BAKU", TeamScore::MatchPoints, ColourPreferences::TypeA, false, true),
        ("FIDE_TEAM_GP_MP", TeamScore::GamePoints, ColourPreferences::None, false, false),
        ("FIDE_TEAM_TYPEB_GP", TeamScore::GamePoints, ColourPreferences::TypeB, true, false),
    ] {
        let read = event(format!("{}192 {code}\n", without("192 212")));
        let rules = &read.team_play().unwrap().rules;
        assert_eq!(
            (rules.primary, rules.swiss.preferences, rules.swiss.primary_only, rules.swiss.baku),
            (primary, preferences, primary_only, baku)
        );
        assert_eq!(event(written(&read, Target::Trf).0), read, "{code}");
    }
}

#[test]
fn a_printed_total_that_differs_is_pointed_out() {
    let said = warnings(&reading(swiss().replace("   6.0    3.0", "   5.0    3.0")));
    assert!(
        said[0].contains(
            "line 24: Ashby has a printed total of 5 match points, and the results give 6"
        ),
        "{said:?}"
    );
}

#[test]
fn line_299_gives_a_penalty_or_another_worth() {
    for (line, team, change) in [
        ("299   -1.0  -0.5    2    1", 0, ["-1", "-0.5"]),
        ("299 W  2.0", 0, ["-2", "0"]),
        ("299 H  0.0   0.0    3    3", 2, ["-1", "-1"]),
        ("299 +  2.0   1.5", 1, ["-1", "-0.5"]),
    ] {
        let [before, after] =
            [swiss(), format!("{}{line}\n", swiss())].map(|text| totals(&event(text))[team]);
        assert_eq!(
            [0, 1].map(|at| after[at] - before[at]),
            change.map(|it| it.parse().unwrap()),
            "{line}"
        );
    }
}

#[test]
fn a_faulty_team_line_is_named() {
    for (good, bad, said) in [
        ("330 -+", "330 ++", "line 34: \"++\" in this 330 line is not a forfeit"),
        ("352 WB", "352 WX", "line 11: \"WX\" in this 352 line is not a row of colours"),
        ("310   2", "310   1", "line 25: Ashby and Brampton both have the number 1"),
    ] {
        let text = swiss().replace(good, bad);
        let found = match wallchart_formats::read("file", text.as_bytes(), &Default::default()) {
            Ok(reading) => warnings(&reading).join("\n"),
            Err(_) => refusal(&text),
        };
        assert!(found.contains(said), "{found}");
    }
}

#[test]
fn squads_alone_are_enough_where_the_games_form_matches() {
    let read = reading(with_short_lines());
    assert!(
        matches(&read.events[0]).starts_with("Ashby 1½-½ Corfe; Dunmere 1-1 Brampton; Brampton")
    );
    assert!(read.notes[0].cause.contains("the order of the boards in 1 of its 4 matches"));
}

#[test]
fn somebody_in_no_squad_plays_for_the_team_that_their_opponent_meets() {
    let text = swiss().replace("   1    2    3\n", "   1    2\n");
    assert_eq!(matches(&event(text)), matches(&event(swiss())));
}

#[test]
fn clubs_leave_an_event_individual_and_lose_nothing() {
    let clubs = format!("013 {:32}   1    3    5\n013 {:32}   2    4    6    7\n", "Cork", "Sligo");
    let read = event(format!("{}{clubs}202 BH\n260   1   5    1    3\n", fixture("autumn.trf")));
    assert_eq!(
        (read.team_play(), read.rules().forbidden.len(), read.rules().tiebreaks.as_deref()),
        (None, 1, Some("BH"))
    );
    let (text, lost) = written(&read, Target::Trf);
    assert!(text.contains(&clubs) && lost.is_empty(), "{text}{lost:?}");
}

#[test]
fn a_team_file_whose_games_form_no_matches_says_why() {
    let reading = reading(
        swiss()
            .replace("   1    2    3\n", "   1    2\n")
            .replace("   8    9\n", "   8    9    3\n"),
    );
    assert!(warnings(&reading)[0].contains("in round 1 Dunmere meets both Brampton and Corfe"));
    assert!(reading.events[0].team_play().is_none());
    assert!(written(&reading.events[0], Target::Trf).0.contains("\n330 -+   3   5   2\n"));
}

#[test]
fn acceleration_and_forbidden_pairs_of_teams_go_out_and_back_and_touch_no_player() {
    let lines = "250  2.0  0.0   1   2    1    2\n260   1   5    1    4\n";
    let reading = reading(swiss() + lines);
    let rules = reading.events[0].rules();
    assert!(rules.acceleration.is_empty() && rules.forbidden.is_empty());
    let of_teams = &reading.events[0].team_play().unwrap().rules;
    assert_eq!(of_teams.forbidden[0].teams, [TeamNo(1), TeamNo(4)]);
    assert!(written(&reading.events[0], Target::Trf).0.contains(lines));
}

#[test]
fn a_team_trf_goes_out_and_back_unchanged() {
    for more in [
        "",
        "299   -1.0  -0.5    2    1\n299 -  1.0\n",
        "320  3.0  2.0   5\n",
        "192 CUSTOM_TEAM_SWISS_MP\n",
        "212 MPTS,OTHER_OSB,GPTS\n",
    ] {
        let read = event(swiss() + more);
        let (text, lost) = written(&read, Target::Trf);
        assert!(
            !more.starts_with(['1', '2']) || more.starts_with("299") || text.contains(more),
            "{text}"
        );
        assert_eq!((event(text), lost), (read, vec![]));
    }
}

#[test]
fn every_other_format_says_what_it_lacks_of_the_teams() {
    let read = event(swiss());
    assert_eq!(written(&read, Target::Json).1, [""; 0]);
    let (text, lost) = written(&read, Target::Trf2016);
    assert!(text.contains("\n013 Ashby") && !text.contains("\n310 "));
    assert!(
        lost.contains(&"the teams' byes") && lost.contains(&"the teams' scoring and tie-breaks"),
        "{lost:?}"
    );
    for target in [Target::Csv, Target::Xlsx, Target::Pgn] {
        let lost = written(&read, target).1;
        assert!(
            lost.contains(&"the teams and their matches") || lost.contains(&"the teams' byes"),
            "{target:?} {lost:?}"
        );
    }
}

#[test]
fn team_lines_that_an_earlier_version_kept_are_written_as_a_team_event() {
    let mut draft = event(without("082 092 192 212 240 300 310 320 330 352 362")).to_draft();
    for line in with_short_lines().lines().filter(|line| line.starts_with("013")) {
        let players = line[36..].split_whitespace().map(|no| no.parse().ok().map(StartNo));
        draft
            .details
            .kept_lines
            .push(KeptLine { text: line[..36].trim().to_owned(), players: players.collect() });
    }
    let again = event(written(&draft.validate().unwrap(), Target::Trf).0);
    assert_eq!(matches(&again), matches(&event(with_short_lines())));
}

/// Four teams of three players meet on two boards. Each figure decides something of one match.
fn league(has_rounds: bool, has_dates: bool, figures: &[[u8; 4]]) -> Event {
    let (mut draft, mut play) = (Draft::default(), TeamPlay::default());
    (play.rules.kind, play.rules.boards) = (Some(Kind::RoundRobin), Some(2));
    for team in 1..=4 {
        let squad = Vec::from_iter((1..=3).map(|at| StartNo(10 * team + at)));
        draft.players.extend(squad.iter().map(|&no| Player::new(no, format!("Player {no}"))));
        play.teams.push(Team { squad, ..Team::new(TeamNo(team as u16), format!("Team {team}")) });
    }
    draft.team_play = Some(play.into());
    let pairs = [[1, 2], [3, 4], [3, 1], [2, 4], [1, 4], [2, 3], [2, 1], [4, 3]];
    for ((at, [home, away]), &[what, day, first, second]) in (0..).zip(pairs).zip(figures) {
        let play = draft.team_play.as_mut().unwrap();
        let made = play.add_match(TeamNo(home), TeamNo(away)).unwrap();
        made.round = Round::new(at / 2 + 1).filter(|_| has_rounds);
        made.date = Date::new(2026, 3 + at / 2, 1 + day as i8 % 2).filter(|_| has_dates);
        made.result = match what {
            0 => MatchResult::Score(BySide::new(Points::HALF * 3, Points::HALF)),
            1 => MatchResult::Forfeit(BySide::new(first < 4, false)),
            2 => MatchResult::Void,
            _ => MatchResult::ByBoards,
        };
        let (no, team, match_points, game_points) =
            (made.no, TeamNo(home), -Points::ONE, -Points::ONE);
        let penalty = Penalty {
            team,
            in_match: (day < 4).then_some(no),
            round: None,
            match_points,
            game_points,
            reason: String::new(),
        };
        play.penalties.extend((what == 3).then_some(penalty));
        for (board, figure) in
            [(1, first), (2, second)].into_iter().filter(|_| !matches!(what, 0 | 1 | 4))
        {
            let mut players =
                BySide::new(home, away).map(|team| Some(StartNo(u32::from(10 * team + board))));
            if what == 5 && board == 2 {
                let lender = (1..=4).find(|team| ![home, away].contains(team)).unwrap();
                players.home = Some(StartNo(u32::from(10 * lender + 1)));
            }
            let result = match figure {
                0 | 1 => GameResult::Forfeit(true, false),
                2 => GameResult::Adjourned,
                3 | 4 => GameResult::DRAW,
                5 => GameResult::SECOND_WINS,
                _ => GameResult::FIRST_WINS,
            };
            players = BySide::new(
                players.home.filter(|_| figure > 0),
                players.away.filter(|_| figure > 1),
            );
            let home_colour = Some(if board == 1 { Colour::Black } else { Colour::White });
            draft.add_board(no, &BoardLine { board, players, home_colour, result, game: None });
        }
    }
    draft.validate().unwrap()
}

#[test]
fn a_league_with_only_dates_keeps_them_and_its_hosts() {
    let read = league(false, true, &[[9, 0, 3, 6], [9, 1, 5, 6], [5, 0, 6, 6], [9, 0, 1, 3]]);
    let (text, lost) = written(&read, Target::Trf);
    assert_eq!((matches(&event(text)), lost), (matches(&read), vec!["the squads as registered"]));
}

#[test]
fn what_a_trf_cannot_hold_of_a_league_is_named() {
    for (figures, expected) in [
        ([0, 0, 0, 0], "matches that are known only by their score"),
        (
            [1, 0, 0, 0],
            "a forfeited match without players, so the first of the squad are given its wins",
        ),
        ([2, 0, 3, 6], "the results of some matches"),
        ([3, 0, 3, 3], "the teams' penalties, or their reasons and matches"),
        ([4, 0, 0, 0], "matches that are still to be played"),
        ([5, 0, 3, 3], "the rounds of some matches"),
    ] {
        let lost = written(&league(true, false, &[[9, 0, 3, 6], figures]), Target::Trf).1;
        assert!(lost.contains(&expected), "{figures:?} {lost:?}");
    }
}

#[test]
fn a_league_without_games_is_refused_as_pgn() {
    let said =
        write(&[Draft { players: Vec::new(), ..only_scores() }.validate().unwrap()], Target::Pgn);
    assert!(said.unwrap_err().to_string().contains("holds only games"));
}

fn only_scores() -> Draft {
    let mut draft = league(true, false, &[[0; 4]]).to_draft();
    draft.team_play.iter_mut().flat_map(|it| &mut it.teams).for_each(|team| team.squad.clear());
    draft
}

#[test]
fn two_games_on_a_board_are_refused_with_the_match() {
    let mut draft = league(true, false, &[[9, 0, 3, 6]]).to_draft();
    draft.games.push(draft.games[0].clone());
    let said = write(&[draft.validate().unwrap()], Target::Trf).unwrap_err().to_string();
    assert!(said.contains("one game for each board and player, and Team 1 v Team 2 has more"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_league_keeps_its_games_and_totals_in_a_trf(
        has_rounds: bool,
        has_dates: bool,
        figures in prop::collection::vec([0..10u8, 0..8u8, 0..8u8, 0..8u8], 1..=8),
    ) {
        let before = league(has_rounds, has_dates, &figures);
        let (text, lost) = written(&before, Target::Trf);
        let after = reading(&text);
        prop_assert_eq!(warnings(&after), [""; 0], "{}", text);
        prop_assert_eq!(totals(&after.events[0]), totals(&before), "{}", text);
        prop_assert!(!lost.contains(&"some results") && !lost.contains(&"board numbers"), "{:?}", lost);
    }
}

#[test]
fn a_bye_is_worth_a_draw_in_every_game_where_a_board_has_two() {
    let mut draft = event(swiss()).to_draft();
    let rules = &mut draft.team_play.as_mut().unwrap().rules;
    (rules.two_games_a_board, rules.boards, rules.scoring.pairing_bye) = (true, Some(4), None);
    let read = draft.validate().unwrap();
    let sheet = written(&read, Target::Csv).0;
    assert!(sheet.contains(",Elstow,BYE,,,,4,"), "{sheet}");
    let trf = written(&read, Target::Trf).0;
    assert!(trf.contains("\n320  1.0  4.0 "), "{trf}");
}
