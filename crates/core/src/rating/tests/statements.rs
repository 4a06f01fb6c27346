//! Whatever the games, a statement adds up to the rating on the list.

use proptest::{
    collection::vec,
    option::weighted,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::{calculator::work_out, *};
use crate::{
    event::{Outcome, Points, Scale},
    rating::{RatingWorking, RoundResult, Scheme, WorkingLine, WorkingStep},
};

const PLAYERS: u32 = 7;
const DATES: &[&str] =
    &["2004-05-31", "2012-06-30", "2018-06-30", "2023-03-04", "2025-06-01", TODAY];
const WITH_SETTINGS: &[&str] = &[
    "fide:speed=blitz",
    "uschess:dual=true:passes=1",
    "ecf:partial=half:speed=rapid",
    "clarke:carry=12:limit=25:min=1",
    "glicko2:tau=1.2",
    "elo:k=32:update=game:floor=1200",
    "elo:juniork=40:round=game",
    "elo:juniork=40:juniorage=12:newk=50:round=period",
    "elo:k=12.5:newk=40:curve=table:cap=400:floor=1200",
];
const RESULTS: &[GameResult] = &[
    GameResult::FIRST_WINS,
    GameResult::FIRST_WINS,
    GameResult::SECOND_WINS,
    GameResult::SECOND_WINS,
    GameResult::DRAW,
    GameResult::Played(Outcome::Draw, Outcome::Loss),
    GameResult::Forfeit(true, false),
];

fn any_player() -> impl Strategy<Value = ListedPlayer> {
    let born = weighted(0.5, (1985..2020i16).prop_map(Birth::Year));
    let rating = weighted(0.7, (100..2900u16).prop_map(Rating));
    (rating, weighted(0.5, 0..40u32), born, weighted(0.1, 5..60u16), weighted(0.5, 30.0..350.0))
        .prop_map(|(rating, games, born, k, rd)| ListedPlayer {
            rating,
            games,
            born,
            k,
            rd,
            ..ListedPlayer::default()
        })
}

fn any_event() -> impl Strategy<Value = Event> {
    (select(DATES), vec((0..PLAYERS, 1..PLAYERS, select(RESULTS)), 0..70)).prop_map(
        |(date, games)| {
            let mut draft = Draft::default();
            draft.details.first_day = Some(day(date));
            draft.players =
                (1..=PLAYERS).map(|no| Player::new(StartNo(no), no.to_string())).collect();
            let no = |place: u32| StartNo(place % PLAYERS + 1);
            let game = |(first, apart, result)| Game::new(no(first), no(first + apart), result);
            draft.games = games.into_iter().map(game).collect();
            draft.validate().unwrap()
        },
    )
}

/// A sum of rounded figures may miss in the last place or so; one of whole numbers may not.
fn check_sum(step: &WorkingStep) {
    let (Some(sum), Some(value)) = (&step.sum, step.value) else { return };
    let last_place = libm::pow(0.1, value.places.into());
    let slack = if sum.contains('.') {
        (30.0 * last_place).min(0.015) + 1e-5 * value.value.abs()
    } else {
        1e-9
    };
    let miss = (work_out(sum) - value.value).abs();
    assert!(miss <= last_place / 2.0 + slack, "{step:?} misses by {miss}");
}

/// The steps start from the totals of the table.
fn check_totals(working: &RatingWorking) {
    let quoted = |total: f64| {
        let figures = working.steps.iter().flat_map(|step| {
            let words = step.sum.iter().flat_map(|sum| sum.split([' ', '(', ')']));
            let numbers = words.filter_map(|word| word.replace('−', "-").parse::<f64>().ok());
            numbers.chain(step.value.map(|value| value.value))
        });
        figures.into_iter().any(|figure| (figure - total).abs() < 0.000_1)
    };
    let has = |label: &str| working.steps.iter().any(|step| step.label == label);
    for (heading, total) in working.headings.iter().zip(working.totals()) {
        let feeds_the_steps = match heading.key {
            "change" | "points" | "surplus" | "information" => true,
            "expected" => has("Change") && !has("Score less expected score"),
            _ => false,
        };
        if let Some(total) = total.filter(|_| feeds_the_steps) {
            assert!(quoted(total.value), "{} of {total} is not used in {working:#?}", heading.key);
        }
    }
}

fn scored(line: &WorkingLine) -> Points {
    let RoundResult::Played(outcome) = line.fate else { panic!("{line:?} counts") };
    Points::HALF * i32::from(outcome.half_points())
}

pub(crate) fn check_player(change: &RatingChange, statement: &[RatingWorking]) {
    let mut rating = change.old;
    for working in statement {
        working.steps.iter().chain(&working.performance).for_each(check_sum);
        check_totals(working);
        let counts = working.lines.iter().any(|line| !line.figures.is_empty());
        match working.steps.last() {
            Some(last) => rating = last.value.map(|value| value.value as i32),
            None => assert!(!counts, "{working:#?}"),
        }
    }
    assert_eq!(rating, change.new, "{statement:#?}");

    let lines = || statement.iter().flat_map(|working| &working.lines);
    assert!(lines().all(|line| !line.figures.is_empty() || line.remark.is_some()));
    let counted = lines().filter(|line| !line.figures.is_empty());
    assert_eq!(counted.clone().count(), change.games);
    assert_eq!(counted.map(scored).sum::<Points>(), change.score);
    assert_eq!(lines().filter(|line| line.fate.is_played()).count(), change.played);
    if let [only] = statement {
        let shown = only.performance.last().and_then(|step| step.value);
        assert!(shown.is_none_or(|shown| Some(shown.value as i32) == change.performance));
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_statement_adds_up_to_its_rating(
        players in vec(any_player(), PLAYERS as usize),
        events in vec(any_event(), 1..4),
    ) {
        for scheme in Scheme::all().chain(WITH_SETTINGS.iter().map(|text| text.parse().unwrap())) {
            let divisor = if scheme.kind.scale == Scale::Grade { 12 } else { 1 };
            let list = (1..).zip(&players).map(|(no, player): (u32, _)| ListedPlayer {
                name: no.to_string(),
                rating: player.rating.map(|rating| Rating(rating.0 / divisor)),
                ..player.clone()
            });
            let options = Options { scheme: Some(scheme), players: Some(list.collect()), ..Options::new(day(TODAY)) };
            let ratings = Ratings::new(&events, &options).unwrap();
            for (player, change) in ratings.changes().iter().enumerate() {
                check_player(change, &ratings.statement(player));
            }
        }
    }
}
