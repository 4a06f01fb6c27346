use super::{example::team_draft, *};
use crate::event::Patch;

fn changed(mut draft: Draft, change: impl FnOnce(&mut TeamPlay)) -> Event {
    change(draft.team_play.as_mut().unwrap());
    draft.validate().unwrap()
}

/// The game points and match points that the table counts for the first match.
fn worth(event: &Event) -> String {
    let MatchCard { game_points: games, match_points: points, .. } = &event.match_cards()[0];
    format!("{}-{} {}-{}", games.home, games.away, points.home, points.away)
}

#[test]
fn a_default_scores_for_the_team_and_the_player_and_is_no_game() {
    let event = changed(team_draft(2, 4, &["1 A-B 1=0+"]), |_| ());
    assert_eq!((worth(&event).as_str(), event.games().len()), ("2½-1½ 2-0", 3));
    assert_eq!(event.cards()[3].score(), Points::ONE);
    assert_eq!(event.games()[1].first, StartNo(22));
}

#[test]
fn an_unfinished_match_counts_as_the_rules_say() {
    let under = |rule, card: &str| {
        worth(&changed(team_draft(2, 4, &[card]), |play| play.rules.unfinished = rule))
    };
    assert_eq!(under(Unfinished::WhenDecided, "1 A-B 11=*"), "2½-½ 2-0");
    assert_eq!(under(Unfinished::WhenDecided, "1 A-B 110*"), "2-1 0-0");
    assert_eq!(under(Unfinished::AsItStands, "1 A-B 110*"), "2-1 2-0");
    assert_eq!(under(Unfinished::AsDrawn, "1 A-B 10**"), "2-2 1-1");
    assert_eq!(under(Unfinished::LeftOut, "1 A-B 111*"), "0-0 0-0");
    assert_eq!(under(Unfinished::AsDrawn, "1 A-B ****"), "0-0 0-0");
}

#[test]
fn a_penalty_in_a_match_can_change_its_winner() {
    let event = changed(team_draft(2, 4, &["1 A-B 11=0"]), |play| {
        play.penalties.push(Penalty {
            team: TeamNo(1),
            in_match: Some(MatchNo(1)),
            round: None,
            match_points: Points::ZERO,
            game_points: Points::ONE * -2,
            reason: String::new(),
        });
    });
    assert_eq!(worth(&event), "½-1½ 0-2");
}

#[test]
fn a_forfeited_match_gives_every_board_and_a_double_forfeit_nothing() {
    let forfeit = |won| {
        worth(&changed(team_draft(2, 4, &["1 A-B"]), |play| {
            play.rules.scoring = MatchScoring::new(Points::ONE * 3, Points::ONE * 2, Points::ONE);
            play.matches[0].result = MatchResult::Forfeit(BySide::new(false, won));
        }))
    };
    assert_eq!([forfeit(true), forfeit(false)], ["0-4 0-3", "0-0 0-0"]);
}

#[test]
fn a_card_of_nothing_but_one_sides_defaults_is_a_forfeited_match() {
    let card = |boards: &str| changed(team_draft(2, 2, &[boards]), |_| ()).match_cards()[0].clone();
    let states = ["1 A-B ++", "1 A-B +-", "1 A-B +"].map(|boards| card(boards).state);
    assert_eq!(states, [MatchState::Forfeited, MatchState::Played, MatchState::Played]);
    let neither = changed(team_draft(2, 2, &["1 A-B ++"]), |play| {
        let boards = play.matches[0].unpaired_boards.iter_mut();
        boards.for_each(|board| board.result = GameResult::Forfeit(false, false));
    });
    assert_eq!(worth(&neither), "0-0 0-0");
}

#[test]
fn a_level_cup_match_goes_to_board_count_and_then_elimination() {
    let through = |card: &str, rule| {
        let event = changed(team_draft(2, 4, &[card]), |play| play.rules.level_match = rule);
        let play = event.team_play().unwrap();
        event.match_cards()[0].went_through(&play.matches[0], &play.rules, &event.rules().scoring)
    };
    let count = WentThrough::BoardCount(BySide::new(Points::ONE * 6, Points::ONE * 4));
    assert_eq!(through("1 A-B 0101", LevelMatch::BoardCount), Some((Side::Away, count)));
    let eliminated = Some((Side::Home, WentThrough::Elimination(3)));
    assert_eq!(through("1 A-B 0110", LevelMatch::BoardCount), eliminated);
    assert_eq!(through("1 A-B ====", LevelMatch::BoardCount), None);
    let black = Some((Side::Away, WentThrough::Black));
    assert_eq!(through("1 A-B ====", LevelMatch::BoardCountThenBlack), black);
    assert_eq!(through("1 A-B 0101", LevelMatch::PlayOff), None);
}

#[test]
fn a_reserve_may_play_for_two_teams_in_one_round() {
    let mut draft = team_draft(4, 1, &["1 A-B 1", "1 C-D 1"]);
    draft.games[1].first = StartNo(11);
    let event = draft.validate().unwrap();
    assert_eq!((event.rounds(), event.team_play().unwrap().rounds()), (None, Some(1)));
    assert_eq!((event.matches_played(), event.cards()[0].score()), (2, Points::ONE * 2));
}

#[test]
fn cards_from_two_tabs_merge_and_each_can_be_undone() {
    let [base, ours, theirs, both, rival] = [
        ["1 A-B", "1 C-D"],
        ["1 A-B 1+", "1 C-D"],
        ["1 A-B", "1 C-D -="],
        ["1 A-B 1+", "1 C-D -="],
        ["1 A-B 11", "1 C-D"],
    ]
    .map(|matches| team_draft(4, 2, &matches).validate().unwrap());
    let merged = Event::merge(&base, &ours, &theirs).unwrap();
    let scores = |event: &Event| Vec::from_iter(event.match_cards().iter().map(|it| it.score));
    assert_eq!(scores(&merged), scores(&both));
    assert_eq!(Event::merge(&base, &ours, &rival), None);
    assert_eq!(Patch::between(&both, &base).apply(&both), Some(base));
}

#[test]
fn a_club_is_the_name_without_the_teams_letter() {
    let names = ["Ashby A", "Ashby 2", "Ashby III", "Ashby", "Ashby Kings", "Ashby 'B'"];
    let clubs = names.map(|name| Team::new(TeamNo(1), name).club().to_owned());
    assert_eq!(clubs, ["Ashby", "Ashby", "Ashby", "Ashby", "Ashby Kings", "Ashby"]);
}
