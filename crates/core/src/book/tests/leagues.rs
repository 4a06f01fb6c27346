use super::*;
use crate::event::{BySide, MatchNo, MatchResult, Penalty, Points, TeamNo, TeamPlay, team_draft};

const FIXTURES: [&str; 6] = ["1 A-B", "1 C-D", "2 C-A", "2 B-D", "3 A-D", "3 B-C"];
const RESULTS: [&str; 6] = ["1=", "0=", "11", "=+", "==", "01"];
const SURNAMES: [&str; 8] =
    ["Marlow", "Quince", "Tarrant", "Ewing", "Okafor", "Lindqvist", "Bellamy", "Hussain"];

/// Round n is played on the nth of October.
fn league(matches: &[impl AsRef<str>]) -> Draft {
    let mut draft = team_draft(4, 2, &Vec::from_iter(matches.iter().map(AsRef::as_ref)));
    draft.details.name = "Wessex League".to_owned();
    draft.players.iter_mut().zip(SURNAMES).for_each(|(it, name)| it.name = format!("{name}, Pat"));
    for it in &mut play(&mut draft).matches {
        it.date = it.round.and_then(|round| Date::new(2026, 10, round.number() as i8));
    }
    draft
}

fn play(draft: &mut Draft) -> &mut TeamPlay {
    draft.team_play.as_mut().unwrap()
}

fn played(range: std::ops::Range<usize>) -> Vec<String> {
    range.map(|at| format!("{} {}", FIXTURES[at], RESULTS[at])).collect()
}

/// With the fixtures that are left.
fn after_matches(count: usize) -> Draft {
    league(
        &[played(0..count), FIXTURES[count..].iter().map(|&it| it.to_owned()).collect()].concat(),
    )
}

/// As another program would have it: other numbers for everything, and no rounds, squads or title.
fn read_otherwise(mut draft: Draft) -> Draft {
    draft.numbers_mut().for_each(|no| no.0 = 100 - no.0);
    draft.details.name = "cards".to_owned();
    draft.games.iter_mut().flat_map(|it| &mut it.in_match).for_each(|it| it.no.0 = 50 - it.no.0);
    let play = play(&mut draft);
    play.teams.iter_mut().for_each(|it| (it.no.0, it.squad) = (5 - it.no.0, Vec::new()));
    for it in &mut play.matches {
        (it.no.0, it.round, it.teams) = (50 - it.no.0, None, it.teams.map(|no| TeamNo(5 - no.0)));
    }
    draft
}

fn only_scores(draft: Draft) -> Draft {
    let event = draft.validate().unwrap();
    let mut draft = Draft { games: Vec::new(), players: Vec::new(), ..event.to_draft() };
    let play = play(&mut draft);
    play.teams.iter_mut().for_each(|team| team.squad.clear());
    for (it, card) in
        play.matches.iter_mut().zip(event.match_cards()).filter(|it| it.1.outcome.is_some())
    {
        (it.result, it.unpaired_boards) = (MatchResult::Score(card.score), Vec::new());
    }
    draft
}

fn without_teams(draft: Draft) -> Draft {
    let mut draft = Draft { team_play: None, ..draft.validate().unwrap().to_draft() };
    draft.games.iter_mut().for_each(|game| game.in_match = None);
    draft
}

fn penalised(mut draft: Draft, reason: &str) -> Draft {
    let (match_points, game_points) = (-Points::ONE, Points::ZERO);
    let penalty = Penalty {
        team: TeamNo(1),
        in_match: None,
        round: None,
        match_points,
        game_points,
        reason: reason.to_owned(),
    };
    play(&mut draft).penalties.push(penalty);
    draft
}

fn add(draft: Draft, resolution: Option<Resolution>) -> Edit {
    Edit::Add(vec![Arrival {
        resolution,
        ..Arrival::new("league.json", draft.validate().unwrap())
    }])
}

fn holding(drafts: impl IntoIterator<Item = Draft>) -> Lists {
    drafts.into_iter().fold(book(rules("elo"), ""), |lists, draft| lists.after(add(draft, None)))
}

#[track_caller]
fn only(lists: &Lists) -> &Event {
    assert_eq!(lists.book().events().len(), 1);
    &lists.book().events()[0].event
}

/// Such as `A v B 1½–½`, in order.
fn scores(event: &Event) -> Vec<String> {
    let play = event.team_play().unwrap();
    let all = play.matches.iter().zip(event.match_cards());
    let mut all = Vec::from_iter(all.map(|(it, card)| {
        format!("{} {}–{}", play.title_of(it), card.score.home, card.score.away)
    }));
    all.sort();
    all
}

fn rated_games(lists: &Lists) -> usize {
    let games = lists.book().events().iter().flat_map(|filed| filed.event.games());
    games.filter(|game| game.result.is_played() && !game.unrated).count()
}

#[test]
fn a_league_that_grows_stays_one_event_and_is_the_latest_file() {
    let lists = holding((0..=6).map(after_matches));
    assert_eq!(*only(&lists), after_matches(6).validate().unwrap());
    assert_eq!(lists.book().events()[0].corrections, []);
    let summary = holding([after_matches(2)]).tried(add(after_matches(4), None)).summary;
    assert_eq!(summary, ["Wessex League is updated from league.json, with 2 new results."]);
}

#[test]
fn files_of_every_kind_in_any_order_give_the_same_league() {
    let files = [
        after_matches(2),
        read_otherwise(league(&played(0..4))),
        only_scores(after_matches(5)),
        league(&played(4..6)),
        after_matches(0),
    ];
    let whole = after_matches(6).validate().unwrap();
    for order in (0..5usize.pow(5)).map(|n| [1, 5, 25, 125, 625].map(|it| n / it % 5)) {
        // A part can be known for one of this league only once the book has the fixtures.
        if (0..5).all(|at| order.contains(&at)) && order[0] % 2 == 0 {
            let lists = order.iter().fold(book(rules("elo"), ""), |lists, &at| {
                lists.after(add(files[at].clone(), Some(Resolution::NewGames)))
            });
            assert_eq!(scores(only(&lists)), scores(&whole), "{order:?}");
            assert_eq!(
                (rated_games(&lists), only(&lists).title()),
                (11, whole.title()),
                "{order:?}"
            );
            assert_eq!(lists.people().all().len(), 8, "{order:?}");
        }
    }
}

#[test]
fn an_earlier_file_or_another_reading_changes_nothing() {
    let lists = holding([after_matches(4)]);
    for draft in [
        after_matches(2),
        read_otherwise(after_matches(4)),
        only_scores(after_matches(4)),
        without_teams(after_matches(4)),
    ] {
        let proposal = lists.tried(add(draft, None));
        assert!(
            proposal.summary[0].contains("already in the rating list"),
            "{:?}",
            proposal.summary
        );
        assert_eq!(proposal.lists.book(), lists.book());
    }
}

#[test]
fn a_league_of_scores_alone_is_added_and_grows() {
    let lists = holding([2, 3, 3, 5].map(|count| only_scores(after_matches(count))));
    assert_eq!((only(&lists).matches_played(), only(&lists).games().len()), (5, 0));
}

#[test]
fn a_changed_result_is_held_back_until_somebody_chooses() {
    let lists = holding([after_matches(2)]);
    let changed = || league(&[vec!["1 A-B 00".to_owned()], played(1..3)].concat());
    let held = lists.tried(add(changed(), None)).held;
    assert!(
        held[0].cause.contains("A v B on 1 October 2026 was 1½–½ and is 0–2; it has 1 new result."),
        "{}",
        held[0].cause
    );
    let [kept, replaced] =
        [Resolution::NewGames, Resolution::Replace].map(|it| lists.after(add(changed(), Some(it))));
    assert_eq!(scores(only(&kept)), scores(&after_matches(3).validate().unwrap()));
    assert_eq!((&*scores(only(&replaced))[0], scores(only(&replaced)).len()), ("A v B 0–2", 6));
    assert_eq!(replaced.book().events()[0].corrections.len(), 1);
}

#[test]
fn a_game_in_place_of_a_default_is_held_back() {
    let held = |old, new| holding([league(&[old])]).tried(add(league(&[new]), None)).held.len();
    assert_eq!(held("1 A-B =+", "1 A-B =1"), 1);
    assert_eq!(held("1 A-B *+", "1 A-B =1"), 1);
    assert_eq!(held("1 A-B *+", "1 A-B =+"), 0);
}

#[test]
fn a_file_that_gives_the_league_another_name_says_so() {
    let mut renamed = after_matches(4);
    renamed.details.name = "Premier Division".to_owned();
    assert_eq!(
        holding([after_matches(4)]).tried(add(renamed, Some(Resolution::Replace))).summary,
        ["league.json has no new result for Wessex League. It is now called Premier Division."]
    );
}

#[test]
fn one_corrected_card_replaces_only_its_match() {
    let lists =
        holding([after_matches(6)]).after(add(league(&["2 C-A 00"]), Some(Resolution::Replace)));
    assert!(scores(only(&lists)).contains(&"C v A 0–2".to_owned()));
    assert_eq!((only(&lists).matches_played(), rated_games(&lists)), (6, 11));
}

#[test]
fn another_score_without_boards_leaves_the_games_rated() {
    let mut ruled = only_scores(after_matches(4));
    play(&mut ruled).matches[0].result =
        MatchResult::Score(BySide::new(Points::ZERO, Points::ONE * 2));
    let lists = holding([after_matches(4)]).after(add(ruled, Some(Resolution::Replace)));
    assert_eq!((&*scores(only(&lists))[0], rated_games(&lists)), ("A v B 0–2", 7));
}

#[test]
fn what_a_whole_file_lacks_goes_only_if_it_replaces() {
    let lists = holding([after_matches(4), penalised(after_matches(4), "Late card")]);
    assert!(lists.tried(add(after_matches(5), None)).held[0].cause.contains("it lacks 1 penalty"));
    for (resolution, penalties) in [(Resolution::NewGames, 1), (Resolution::Replace, 0)] {
        let lists = lists.after(add(after_matches(5), Some(resolution)));
        assert_eq!(
            (only(&lists).team_play().unwrap().penalties.len(), only(&lists).matches_played()),
            (penalties, 5)
        );
    }
}

#[test]
fn points_that_stand_for_a_match_that_the_book_has_do_not_count_again() {
    let lists = holding([only_scores(after_matches(1)), league(&played(1..5))]);
    let lists = lists.after(add(penalised(league(&played(1..6)), ""), Some(Resolution::NewGames)));
    assert_eq!(
        (only(&lists).matches_played(), only(&lists).team_play().unwrap().penalties.len()),
        (6, 0)
    );
}

#[test]
fn a_fixture_that_is_moved_is_the_same_match() {
    let mut moved = after_matches(3);
    play(&mut moved).matches[2].date = Some(day("2026-11-20"));
    play(&mut moved).matches[5].date = Some(day("2027-04-01"));
    let lists = holding([after_matches(2), moved.clone()]);
    assert_eq!(*only(&lists), moved.validate().unwrap());
}

#[test]
fn a_team_that_is_spelt_anew_is_known_by_its_games() {
    let mut respelt = after_matches(4);
    play(&mut respelt).teams[0].name = "Ashby".to_owned();
    let lists = holding([after_matches(2), respelt]);
    assert_eq!((only(&lists).team_play().unwrap().teams.len(), rated_games(&lists)), (4, 7));
}

#[test]
fn a_return_match_of_the_same_players_is_no_repeat() {
    let without_colours = |mut draft: Draft| {
        draft.games.iter_mut().for_each(|game| game.colours_unknown = true);
        draft
    };
    let legs =
        [league(&["1 A-B ==", "3 C-D"]), league(&["2 B-A ==", "3 C-D"])].map(without_colours);
    assert_eq!(rated_games(&holding(legs.clone())), 4);
    let undated = legs.map(|mut draft| {
        play(&mut draft).matches.iter_mut().for_each(|it| (it.date, it.round) = (None, None));
        draft.validate().unwrap()
    });
    let repeats = crate::repeats::Repeats::among(&undated);
    assert!((0..2).all(|at| repeats.games(at).is_empty()));
}

#[test]
fn next_season_and_the_cup_are_other_events() {
    let mut earlier = after_matches(3);
    play(&mut earlier)
        .matches
        .iter_mut()
        .for_each(|it| it.date = it.date.map(|day| day.plus_months(-12)));
    let mut cup = league(&["9 A-B 1=", "9 C-D 11"]);
    cup.details.name = "Wessex Cup".to_owned();
    assert_eq!(holding([earlier, after_matches(6), cup]).book().events().len(), 3);
}

#[test]
fn a_league_takes_the_place_of_its_games_or_leaves_their_rating_to_another_event() {
    let lists = holding([without_teams(after_matches(2)), after_matches(4)]);
    assert_eq!((only(&lists).matches_played(), rated_games(&lists)), (4, 7));

    let mut with_a_friendly = without_teams(after_matches(2));
    with_a_friendly.games.push(Game {
        round: None,
        date: Some(day("2026-09-20")),
        ..with_a_friendly.games[0].clone()
    });
    for resolution in [Resolution::NewGames, Resolution::Replace] {
        let lists =
            holding([with_a_friendly.clone()]).after(add(after_matches(4), Some(resolution)));
        let lists = lists.after(add(after_matches(6), Some(resolution)));
        let league =
            lists.book().events().iter().find(|it| it.event.team_play().is_some()).unwrap();
        assert_eq!(
            (scores(&league.event), rated_games(&lists)),
            (scores(&after_matches(6).validate().unwrap()), 12)
        );
    }
}

#[test]
fn a_list_of_games_corrects_a_league_and_never_takes_its_teams() {
    let games = without_teams(league(&[vec!["1 A-B 0=".to_owned()], played(1..2)].concat()));
    let proposal = holding([after_matches(2)]).tried(add(games, Some(Resolution::Replace)));
    assert!(
        proposal.summary[0].contains("The match A v B on 1 October 2026 was 1½–½ and is ½–1½.")
    );
    assert_eq!(scores(only(&proposal.lists)).len(), 6);
}

#[test]
fn an_edit_says_what_it_does_to_a_match_and_a_move_takes_the_fixtures() {
    let lists = holding([after_matches(2)]);
    let edit = |edit| Edit::Event { event: "wessex".to_owned(), edit, note: String::new() };
    let removed = lists.tried(edit(EventEdit::RemoveGame(0)));
    assert!(removed.summary[0].ends_with("The score of its match does not change."));
    assert_eq!(
        (scores(only(&removed.lists)), rated_games(&removed.lists)),
        (scores(only(&lists)), 3)
    );
    let (event, note) = ("wessex".to_owned(), String::new());
    let corrected = lists.tried(Edit::Correct { event, game: 0, result: GameResult::DRAW, note });
    assert!(corrected.summary[0].ends_with("was 1½–½ and is 1–1."));
    let (name, section, first_day, last_day) = Default::default();
    let moved = lists.after(edit(EventEdit::Describe {
        name,
        section,
        move_to: Some(day("2026-11-01")),
        first_day,
        last_day,
    }));
    assert_eq!(only(&moved).span(), Some((day("2026-11-01"), day("2026-11-03"))));
}

#[test]
fn a_withheld_name_goes_from_penalties_and_teams() {
    let mut draft = penalised(after_matches(2), "Marlow was not registered");
    let play = play(&mut draft);
    (play.teams[0].name, play.teams[1].club) =
        ("Marlow's Knights".to_owned(), Some("Friends of Pat Marlow".to_owned()));
    play.penalties[0].in_match = Some(MatchNo(1));
    let (public, _) =
        holding([draft]).for_the_public("Wessex", &["Marlow, Pat".to_owned()]).unwrap();
    let text = format!("{:?}", only(&public).to_draft());
    assert!(!text.contains("Marlow") && text.contains("was not registered"), "{text}");
}

#[test]
fn a_league_of_scores_is_known_for_an_earlier_version() {
    let [earlier, later] =
        [2, 5].map(|count| only_scores(after_matches(count)).validate().unwrap());
    let mut moved = later.to_draft();
    play(&mut moved).matches[0].date = Some(day("2026-09-01"));
    assert!(earlier.is_version_of(&moved.validate().unwrap()));
    assert_eq!(
        [later.results_missing_from(&earlier), earlier.results_missing_from(&later)],
        [3, 0]
    );
}
