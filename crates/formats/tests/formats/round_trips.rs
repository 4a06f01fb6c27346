//! What is written reads back as the same event.

#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use proptest::{collection::vec, option::of, prelude::*, sample::select};
use wallchart_core::event::{
    Bye, ByeKind, Date, Draft, Event, EventRules, Game, GameResult, Outcome, Player, Points,
    Rating, Round, Scoring, StartNo, Title,
};
use wallchart_formats::{Target, left_out, write};

use crate::support::{event, fixture, ranks, seeded};

const TARGETS: [Target; 6] =
    [Target::Trf, Target::Trf2016, Target::Pgn, Target::Csv, Target::Xlsx, Target::Json];

/// Two players may have one name. Some would be formulas, markup, tags or delimiters if left bare.
const NAMES: [&str; 12] = [
    "Marlow, Ada",
    "Müller, Jürgen",
    "Иванов Пётр",
    "王 皓",
    "=1+1",
    "<b>",
    "@home",
    "'=x",
    "A \"Tal\" B",
    "back\\slash]",
    "a;b|c",
    "{Jo}",
];

const RESULTS: [GameResult; 10] = [
    GameResult::FIRST_WINS,
    GameResult::DRAW,
    GameResult::SECOND_WINS,
    GameResult::Forfeit(true, false),
    GameResult::Forfeit(false, true),
    GameResult::Forfeit(false, false),
    GameResult::Played(Outcome::Draw, Outcome::Loss),
    GameResult::Played(Outcome::Loss, Outcome::Loss),
    GameResult::Pending,
    GameResult::Adjourned,
];

fn any_event() -> impl Strategy<Value = Event> {
    let player = (
        select(&NAMES[..]),
        of(1000..2900_u16),
        of(select(vec![Title::Gm, Title::Wfm])),
        any::<bool>(),
    );
    (vec(player, 2..12), any::<bool>()).prop_flat_map(|(players, three_for_a_win)| {
        let order =
            Just((1..=players.len() as u32).map(StartNo).collect::<Vec<_>>()).prop_shuffle();
        let bye = select(vec![ByeKind::Pairing, ByeKind::Full, ByeKind::Half]);
        let round = (order, vec((select(&RESULTS[..]), any::<bool>()), 6), bye);
        vec(round, 1..6).prop_map(move |rounds| {
            let mut draft = Draft::default();
            draft.details.name = "=Open, \"A\"".to_owned();
            if three_for_a_win {
                draft.rules.scoring = Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO);
            }
            for (no, &(name, rating, title, has_id)) in (1..).zip(&players) {
                let player = draft.players.push_mut(Player::new(StartNo(no), name));
                (player.rating, player.title) = (rating.map(Rating), title);
                player.id = has_id.then(|| format!("00{no}7"));
            }
            for (round, (order, results, bye)) in Round::up_to(99).zip(rounds) {
                let (pairs, odd) = order.as_chunks::<2>();
                for (&[white, black], (result, unrated)) in pairs.iter().zip(results) {
                    let game =
                        draft.games.push_mut(Game::new(white, black, result).in_round(round));
                    game.unrated = unrated && result.is_played();
                }
                draft.byes.extend(odd.iter().map(|&player| Bye::new(player, Some(round), bye)));
                draft
                    .details
                    .round_dates
                    .insert(round, Date::new(2025, 3, round.number() as i8).unwrap());
            }
            draft.validate().unwrap()
        })
    })
}

/// A TRF has no boards, so the order of a round's games may change. A game's date is its round's.
fn games(event: &Event) -> Vec<Game> {
    let mut games = event.games().to_vec();
    games.iter_mut().for_each(|game| game.date = None);
    games.sort_by_key(|game| (game.round, game.first));
    games
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_writer_is_read_back(original in any_event()) {
        for target in TARGETS {
            let events = [original.clone()];
            let bytes = write(&events, target).unwrap();
            let again = event(&bytes);
            prop_assert_eq!(again.players(), original.players(), "{:?}", target);
            prop_assert_eq!(games(&again), games(&original), "{:?}", target);
            prop_assert_eq!(again.byes(), original.byes(), "{:?}", target);
            // The ranks of a TRF come back as published places.
            let rules = EventRules { published: None, ..again.rules().clone() };
            prop_assert_eq!(&rules, original.rules(), "{:?}", target);
            prop_assert_eq!(ranks(&again), ranks(&original), "{:?}", target);
            prop_assert_eq!(&again.details().name, &original.details().name, "{:?}", target);
            prop_assert_eq!(&again.details().round_dates, &original.details().round_dates);
            prop_assert_eq!(left_out(&events, &bytes), [""; 0], "{:?}", target);
        }
    }
}

#[test]
fn a_name_that_is_a_formula_is_guarded_in_csv() {
    let bytes = write(&[event("white,black,result\n=1+1,@SUM(A1),1-0\n")], Target::Csv).unwrap();
    assert!(String::from_utf8(bytes).unwrap().contains("'=1+1,'@SUM(A1),1-0"));
}

#[test]
fn what_a_format_cannot_hold_is_told() {
    let mut draft = event(fixture("autumn.trf")).to_draft();
    draft.players[0].club = Some("Cork".to_owned());
    let events = [draft.validate().unwrap()];
    assert_eq!(left_out(&events, &write(&events, Target::Trf).unwrap()), ["clubs"]);
}

#[test]
fn rounds_and_colours_are_never_invented() {
    let cause = |name| write(&[event(fixture(name))], Target::Trf).unwrap_err().to_string();
    assert!(cause("grid.csv").contains("needs the round of every game"));
    assert!(cause("autumn-tabs.tsv").contains("needs the colours"));
}
