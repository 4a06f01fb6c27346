//! What the kind of event changes.

use super::*;
use crate::event::{
    Bye, ByeKind, Draft, Game, GameResult, Issuer, Kind, ListRating, Outcome, Player, RatingKind,
    Sex, Speed, StartNo, Title,
};

fn player(no: u32, rating: u16, title: Option<Title>, federation: &str) -> Player {
    let mut player = Player::new(StartNo(no), format!("Player {no}")).rated(Rating(rating));
    (player.title, player.federation) = (title, Some(federation.to_owned()));
    player
}

/// A Swiss in which number 1 has these games, and nobody else any other.
fn swiss(changes: &[(usize, &str)]) -> Draft {
    let mut draft = Draft { players: vec![player(1, 2380, None, "ENG")], ..Draft::default() };
    draft.details.federation = Some("ENG".to_owned());
    for (no, line) in (2..).zip(attempt(changes).lines) {
        let (Some(it), Meeting::Played(outcome)) = (line.opponent, line.meeting) else { continue };
        draft.players.push(player(no, it.rating.unwrap().0, it.title, &it.federation.to_string()));
        let results = [GameResult::SECOND_WINS, GameResult::DRAW, GameResult::FIRST_WINS];
        let game = Game::new(StartNo(1), StartNo(no), results[outcome as usize]);
        draft.games.push(game.in_round(line.round.unwrap()));
    }
    draft
}

/// Everybody is rated 2450 and from a federation of their own. Number 1 has these results.
fn all_play_all(players: u32, cycles: u32, grandmasters: u32, results: &str) -> Draft {
    let entrant = |no: u32| {
        let title = if (2..2 + grandmasters).contains(&no) { Title::Gm } else { Title::Im };
        player(no, 2450, Some(title), &format!("AA{}", char::from(b'A' + no as u8)))
    };
    let mut draft = Draft { players: (1..=players).map(entrant).collect(), ..Draft::default() };
    let circle = players - 1;
    for (round, result) in Round::up_to((circle * cycles) as u8).zip(results.chars()) {
        let seat = |step: u32| StartNo((u32::from(round.number()) - 1 + step) % circle + 2);
        let result = match result {
            '1' => GameResult::FIRST_WINS,
            '0' => GameResult::SECOND_WINS,
            '=' => GameResult::DRAW,
            _ => GameResult::Pending,
        };
        draft.games.push(Game::new(StartNo(1), seat(0), result).in_round(round));
        let other = |step| Game::new(seat(step), seat(circle - step), GameResult::DRAW);
        draft.games.extend((1..players / 2).map(|step| other(step).in_round(round)));
    }
    draft
}

fn assessed(draft: &Draft, options: &Options) -> Assessment {
    Norms::new(&draft.clone().validate().unwrap(), options).unwrap().assess(0, Norm::Gm)
}

fn verdict(draft: &Draft) -> Verdict {
    assessed(draft, &Options::default()).verdict
}

fn obstacle(draft: Draft) -> Option<Obstacle> {
    Norms::new(&draft.validate().unwrap(), &Options::default()).unwrap().obstacle()
}

const SIX_ENGLISH: [(usize, &str); 2] = [(3, "GM 2520 ENG ½"), (4, "IM 2440 ENG 1")];

#[test]
fn a_round_robin_cannot_stop_early() {
    let mut draft = all_play_all(12, 1, 5, "1111=====00");
    assert_eq!(verdict(&draft), Verdict::Missed);
    draft.rules.kind = Some(Kind::Swiss);
    assert_eq!(verdict(&draft), Verdict::Met);
}

#[test]
fn in_a_round_robin_the_score_needed_is_known_from_the_start() {
    let need = |draft: &Draft| {
        let needs = assessed(draft, &Options::default()).needs;
        Vec::from_iter(needs.iter().map(|it| (it.score.to_string(), it.lines.len())))
    };
    assert_eq!(need(&all_play_all(10, 1, 3, "?????????")), [("6½".to_owned(), 9)]);
    let mut begun = all_play_all(10, 1, 3, "11=");
    (begun.rules.kind, begun.rules.planned_rounds) = (Some(Kind::RoundRobin), Round::new(9));
    assert_eq!(need(&begun), [("4".to_owned(), 6)]);
}

#[test]
fn a_double_round_robin_needs_six_players_and_two_grandmasters() {
    assert_eq!(verdict(&all_play_all(6, 2, 2, "11111=====")), Verdict::Met);
    assert_eq!(verdict(&all_play_all(6, 2, 1, "11111=====")), Verdict::Missed);
    let of_four = assessed(&all_play_all(4, 4, 3, "111111======"), &Options::default());
    assert!(of_four.calculation.shortfalls().map(|it| it.requirement).eq([Requirement::Players]));
}

#[test]
fn in_a_round_robin_an_unrated_player_without_a_score_is_left_out() {
    let mut draft = all_play_all(10, 1, 3, "111111111");
    draft.players[9].rating = None;
    assert_eq!(assessed(&draft, &Options::default()).calculation.games.len(), 9);
    for game in &mut draft.games {
        if game.first == StartNo(10) {
            game.result = GameResult::SECOND_WINS;
        } else if game.second == StartNo(10) {
            game.result = GameResult::FIRST_WINS;
        }
    }
    let found = assessed(&draft, &Options::default());
    assert_eq!((found.calculation.games.len(), found.verdict), (8, Verdict::Missed));
}

#[test]
fn a_national_championship_waives_federations_for_the_hosts_players_alone() {
    let stated = |occasion, host: &str| {
        let options = Options { occasion, host: Some(host.to_owned()), ..Options::default() };
        assessed(&swiss(&SIX_ENGLISH), &options).verdict
    };
    assert_eq!(stated(None, "ENG"), Verdict::Missed);
    assert_eq!(stated(Some(Occasion::NationalChampionship), "ENG"), Verdict::Met);
    assert_eq!(stated(Some(Occasion::NationalChampionship), "SCO"), Verdict::Missed);
    assert_eq!(stated(Some(Occasion::Zonal), "SCO"), Verdict::Met);
}

#[test]
fn a_large_swiss_waives_them_if_twenty_foreigners_miss_one_round_at_most() {
    let mut draft = swiss(&SIX_ENGLISH);
    let visitor = |no: u32| {
        player(no, 2400, (no < 110).then_some(Title::Im), ["GER", "FRA", "ESP"][no as usize % 3])
    };
    draft.players.extend((100..120).map(visitor));
    for (round, board) in Round::up_to(9).flat_map(|round| (0..10).map(move |it| (round, it))) {
        let black = StartNo(110 + (board + u32::from(round.number())) % 10);
        draft.games.push(Game::new(StartNo(100 + board), black, GameResult::DRAW).in_round(round));
    }
    assert!(assessed(&draft, &Options::default()).calculation.needs_waiver());

    let last = draft.games.pop().unwrap();
    let bye = |no, kind| Bye::new(no, last.round, kind);
    draft.byes = vec![bye(last.first, ByeKind::Pairing), bye(last.second, ByeKind::Half)];
    assert_eq!(verdict(&draft), Verdict::Missed, "round 9 has only 19");
    draft.byes[1].kind = ByeKind::Pairing;
    assert_eq!(verdict(&draft), Verdict::Met);
    draft.details.federation = None;
    assert_eq!(verdict(&draft), Verdict::Missed, "the host might be one of the three");
}

#[test]
fn a_team_championship_needs_seven_games() {
    let mut draft = swiss(&[(1, "absent"), (2, "absent"), (9, "IM 2396 ENG 1")]);
    let options = Options { occasion: Some(Occasion::TeamChampionship), ..Options::default() };
    assert_eq!(verdict(&draft), Verdict::Missed);
    assert_eq!(summary(&assessed(&draft, &options)), (7, 2486, 2644, Verdict::Met));
    draft.rules.planned_rounds = Round::new(11);
    assert_ne!(assessed(&draft, &options).verdict, Verdict::Met);
}

#[test]
fn only_fide_ratings_count() {
    let mut draft = swiss(&[]);
    let ecf = RatingKind { list: Issuer::Ecf, speed: Speed::Standard, revised: false };
    draft.rules.seeded_by = vec![ecf];
    assert_eq!(obstacle(draft.clone()), Some(Obstacle::NoFideRatings));
    for player in &mut draft.players {
        let fide = player.rating.replace(Rating(2000)).unwrap();
        player.ratings.push(ListRating::new(Issuer::Fide, Speed::Standard, fide));
    }
    assert_eq!(summary(&assessed(&draft, &Options::default())), (9, 2434, 2600, Verdict::Met));
}

#[test]
fn a_fast_or_short_event_gives_no_norm() {
    let (mut fast, mut short) = (swiss(&[]), swiss(&[]));
    assert!(are_conceivable(&fast.clone().validate().unwrap()));
    fast.details.time_control = Some("15+10".to_owned());
    short.games.truncate(5);
    for (draft, cause) in
        [(fast, Obstacle::Speed(Speed::Rapid)), (short, Obstacle::TooFewRounds(5))]
    {
        let event = draft.validate().unwrap();
        let norms = Norms::new(&event, &Options::default()).unwrap();
        assert_eq!((norms.obstacle(), norms.near().len()), (Some(cause), 0));
        assert!(!are_conceivable(&event));
    }
}

#[test]
fn womens_titles_go_by_what_is_known() {
    let sought = |sex, title| {
        let mut draft = swiss(&[]);
        (draft.players[0].sex, draft.players[0].title) = (sex, title);
        let event = draft.validate().unwrap();
        Norm::ALL.map(|norm| Norms::new(&event, &Options::default()).unwrap().may_seek(0, norm))
    };
    let (yes, no) = (Some(true), Some(false));
    assert_eq!(sought(None, None), [yes, yes, None, None]);
    assert_eq!(sought(Some(Sex::Male), Some(Title::Im)), [yes, no, no, no]);
    assert_eq!(sought(Some(Sex::Female), Some(Title::Fm)), [yes; 4]);
    assert_eq!(sought(None, Some(Title::Wim)), [yes, yes, yes, no]);
}

#[test]
fn after_a_round_the_next_opponent_is_known_and_no_later_one() {
    let after = |round| {
        let options = Options { after: Round::new(round), ..Options::default() };
        assessed(&swiss(&[]), &options).needs.remove(0)
    };
    assert_eq!(after(8), Need { lines: vec![8], score: Points::HALF, opposition: None });
    assert_eq!((after(7).lines, after(7).opposition.unwrap().count), (vec![7, 8], 1));
}

#[test]
fn three_points_for_a_win_change_nothing() {
    let mut draft = swiss(&[]);
    draft.rules.scoring.win = Points::ONE * 3;
    let found = assessed(&draft, &Options::default());
    assert_eq!(found.calculation.games[0].outcome, Outcome::Win);
    assert_eq!(summary(&found), (9, 2434, 2600, Verdict::Met));
}
