use super::*;
use crate::event::{Bye, ByeKind, Draft, Event, Game, GameResult, Kind, Player, Rating, StartNo};

const WIN: GameResult = GameResult::FIRST_WINS;
const LOSS: GameResult = GameResult::SECOND_WINS;
const DRAW: GameResult = GameResult::DRAW;

fn draft(ratings: &[u16], games: &[(u8, u32, u32, GameResult)]) -> Draft {
    let player = |(no, &rating): (u32, &u16)| {
        let mut player = Player::new(StartNo(no), format!("P{no}"));
        player.rating = (rating > 0).then_some(Rating(rating));
        player.club = Some(if no <= 2 { "North" } else { "South" }.to_owned());
        player
    };
    let game = |&(round, white, black, result): &(u8, u32, u32, GameResult)| {
        Game::new(StartNo(white), StartNo(black), result).in_round(Round::new(round).unwrap())
    };
    Draft {
        players: (1..).zip(ratings).map(player).collect(),
        games: games.iter().map(game).collect(),
        ..Draft::default()
    }
}

fn swiss() -> Event {
    let games = [
        (1, 1, 3, LOSS),
        (1, 2, 4, DRAW),
        (2, 3, 5, WIN),
        (2, 4, 1, GameResult::Forfeit(false, true)),
    ];
    let mut draft = draft(&[2000, 1850, 1800, 1801, 0], &games);
    draft.byes.push(Bye::new(StartNo(5), Round::new(1), ByeKind::Half));
    draft.validate().unwrap()
}

#[test]
fn a_forfeit_is_in_no_figure_but_the_unplayed() {
    let stats = Statistics::new(&Standings::of(&swiss()));
    assert_eq!((stats.results.games, stats.results.white_share()), (3, Some(0.5)));
    assert_eq!(stats.rounds[0].1.draw_rate(), Some(0.5));
    let [(_, first), (_, second)] = stats.unplayed[..] else { panic!("{:?}", stats.unplayed) };
    assert_eq!((first.half_byes, second.forfeits, second.absences), (1, 1, 1));
}

#[test]
fn a_band_includes_both_its_ends_and_leaves_out_the_unrated() {
    let stats = Statistics::new(&Standings::of(&swiss()));
    let bands = stats.bands.iter().map(|band| (band.from, band.score, band.expected.hundredths()));
    // FIDE's table expects 0.57 from a lead of 49, and 0.76 from one of 200.
    assert_eq!(Vec::from_iter(bands), [(0, Points::HALF, 57), (200, Points::ZERO, 76)]);
    assert_eq!(stats.upsets, [Upset { winner: 2, loser: 0, gap: 200, round: Round::new(1) }]);
}

#[test]
fn the_field_and_the_clubs_add_up() {
    let stats = Statistics::new(&Standings::of(&swiss()));
    let field = stats.field.unwrap();
    assert_eq!((field.mean, field.median), (1862.75, 1825.5));
    assert_eq!(field.classes, [(1800, 2), (1850, 1), (1900, 0), (1950, 0), (2000, 1)]);
    let clubs = stats.clubs.iter().map(|club| (&*club.name, club.games, club.score.hundredths()));
    assert_eq!(Vec::from_iter(clubs), [("South", 4, 250), ("North", 2, 50)]);
    assert_eq!(stats.race[0], (2, vec![Points::ONE, Points::ONE * 2]));
}

#[test]
fn unknown_colours_give_white_no_score() {
    let mut draft = draft(&[0, 0], &[(1, 1, 2, WIN)]);
    draft.games[0].colours_unknown = true;
    let stats = Statistics::new(&Standings::of(&draft.validate().unwrap()));
    assert_eq!((stats.results.white_share(), stats.results.draw_rate()), (None, Some(0.0)));
}

#[test]
fn a_drawn_match_is_won_by_whoever_goes_on() {
    let games = [(1, 1, 4, WIN), (1, 2, 3, DRAW), (2, 1, 3, GameResult::Pending)];
    let mut draft = draft(&[0; 4], &games);
    draft.rules.kind = Some(Kind::Knockout);
    let event = draft.validate().unwrap();
    let matches = matches(&Standings::of(&event));
    let seen = matches.iter().map(|tie| (tie.players, tie.winner, tie.earlier));
    let expected = [
        ([0, 3], Some(0), [None, None]),
        ([1, 2], Some(1), [None, None]),
        ([0, 2], None, [Some(0), Some(1)]),
    ];
    assert_eq!(Vec::from_iter(seen), expected);
}
