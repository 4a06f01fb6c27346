use std::num::NonZeroU16;

use proptest::prelude::*;

use super::*;
use crate::{
    book::{Arrival, Book, Edit, Lists, Rules, tests::draft},
    event::{
        Bye, ByeKind, Draft, GameResult, Kind, Points, Round, Scoring, Season, StartNo, team_draft,
    },
};

const FOUR: &str = "Ann Able; Ben Baker; Cy Cole; Di Dunn";

/// In the month with this number. See [`draft`] for the players and games.
fn leg(month: u8, players: &str, games: &str) -> Draft {
    let mut draft = draft(&format!("Leg {month}"), players, games);
    draft.details.first_day = format!("2026-{month:02}-07").parse().ok();
    draft
}

fn section(name: &str, mut draft: Draft) -> Draft {
    draft.details.section = Some(name.to_owned());
    draft
}

/// Able has 2, 1 and ½; Baker ½, 2 and 1½; Cole 1½, 1 and 0; Dunn 0 and 2; East 0.
fn three_legs() -> Vec<Draft> {
    vec![
        leg(3, FOUR, "1>2#1 3>4#1 1>4#2 2=3#2"),
        leg(6, "Able, Ann; Ben Baker; Cy Cole; Ed East", "2>1#1 3>4#1 1>4#2 2>3#2"),
        leg(9, "ANN ABLE; Ben Baker; Cy Cole; Di Dunn", "1=2#1 4>3#1 4>1#2 2>3#2"),
    ]
}

fn loose(drafts: Vec<Draft>) -> Lists {
    let events = drafts.into_iter().map(|it| ("leg.csv".to_owned(), it.validate().unwrap()));
    Lists::of_loose(events.collect(), Some("none")).unwrap().0
}

fn rules(change: impl FnOnce(&mut Series)) -> Series {
    let mut series = Series::of_every_event("Grand Prix");
    change(&mut series);
    series
}

fn best(count: u16) -> Series {
    rules(|it| it.best = NonZeroU16::new(count))
}

fn surname(lists: &Lists, line: &Line) -> String {
    let name = lists.people().all()[line.person].name.to_lowercase();
    name.split_once(',').map_or(name.rsplit(' ').next().unwrap(), |it| it.0).to_owned()
}

/// Such as `1 baker 3 1/2 (3)`: the place, the surname, the total and the legs played.
fn rows(lists: &Lists, table: &SeriesTable, order: &[Ranked]) -> Vec<String> {
    let row = |it: &Ranked| {
        let (line, rank) = (&table.lines[it.line], it.rank.map_or("-".into(), |it| it.to_string()));
        format!("{rank} {} {} ({})", surname(lists, line), line.total.as_fraction(), line.played)
    };
    order.iter().map(row).collect()
}

fn standings(drafts: Vec<Draft>, series: &Series) -> Vec<String> {
    let lists = loose(drafts);
    let table = SeriesTable::new(&lists, series).unwrap();
    rows(&lists, &table, &table.order)
}

#[test]
fn the_best_scores_count_and_every_leg_is_played() {
    assert_eq!(
        standings(three_legs(), &best(2)),
        ["1 baker 3 1/2 (3)", "2 able 3 (3)", "3 cole 2 1/2 (3)", "4 dunn 2 (2)", "5 east 0 (1)"]
    );
}

#[test]
fn equal_totals_share_the_best_rank_until_a_tiebreak_parts_them() {
    let order = |tiebreaks: &[SeriesTiebreak]| {
        let series = Series { tiebreaks: tiebreaks.to_vec(), ..best(1) };
        let rows = standings(three_legs(), &series);
        Vec::from_iter(rows[..4].iter().map(|row| &row[..3])).join(", ")
    };
    use SeriesTiebreak::*;
    assert_eq!(order(&[]), "1 a, 1 b, 1 d, 4 c");
    assert_eq!(order(&[NextBest]), "1 b, 2 a, 3 d, 4 c");
    assert_eq!(order(&[BestScore]), "1 b, 2 a, 3 d, 4 c");
    assert_eq!(order(&[MostEvents]), "1 a, 1 b, 3 d, 4 c");
    assert_eq!(order(&[FewestEvents]), "1 d, 2 a, 2 b, 4 c");
    assert_eq!(order(&[MostWins, Latest]), "1 d, 2 b, 3 a, 4 c");
}

#[test]
fn thirds_add_up_exactly() {
    // Able has 1 out of 3 three times, and Eames 3 out of 3 once.
    let third = |month| leg(month, "Ann Able; Ben Baker", "1>2#1 2>1#2 2>1#3");
    let drafts =
        vec![third(1), third(2), third(3), leg(4, "Ed Eames; Fay Fox", "1>2#1 1>2#2 1>2#3")];
    let rows = standings(drafts, &rules(|it| it.score_by = ScoreBy::Percentage));
    assert_eq!(rows[..3], ["1 baker 200 (3)", "2 able 100 (3)", "2 eames 100 (1)"]);
}

#[test]
fn a_percentage_is_of_the_whole_event_so_leaving_early_gains_nothing() {
    let mut unfinished =
        leg(1, "Ann Able; Ben Baker; Cy Cole; Di Dunn; Ed East", "1>2#1 3>4#1 3>5#2");
    unfinished.rules.planned_rounds = Round::new(5);
    let rows = standings(vec![unfinished], &rules(|it| it.score_by = ScoreBy::Percentage));
    assert_eq!(rows[..2], ["1 cole 40 (1)", "2 able 20 (1)"]);

    // Of three who all play all, each sits out a round.
    let odd = leg(1, "Ann Able; Ben Baker; Cy Cole", "1>2#1 1>3#2 2=3#3");
    assert_eq!(
        standings(vec![odd], &rules(|it| it.score_by = ScoreBy::Percentage))[0],
        "1 able 100 (1)"
    );
}

#[test]
fn shared_places_share_their_points() {
    let by_place = |tiebreaks: &str, level_players_share| {
        let mut event = leg(1, FOUR, "1>2#1 3>4#1 3>1#2 2>4#2");
        event.rules.tiebreaks = Some(tiebreaks.to_owned());
        let mut series = Series { level_players_share, ..rules(|it| it.score_by = ScoreBy::Place) };
        series.set_places("10, 5").unwrap();
        standings(vec![event], &series)
    };
    let shared = ["1 cole 10 (1)", "2 able 2 1/2 (1)", "2 baker 2 1/2 (1)", "4 dunn 0 (1)"];
    assert_eq!(by_place("", false), shared);
    assert_eq!(by_place("DE", true), shared);
    assert_eq!(by_place("DE", false)[1..3], ["2 able 5 (1)", "3 baker 0 (1)"]);
}

#[test]
fn a_knockouts_places_go_by_stage() {
    let mut cup = leg(1, FOUR, "1>2#1 3>4#1 3>1#2");
    (cup.rules.kind, cup.rules.tiebreaks) = (Some(Kind::Knockout), Some(String::new()));
    assert_eq!(
        standings(vec![cup], &rules(|it| it.score_by = ScoreBy::Place)),
        ["1 cole 10 (1)", "2 able 8 (1)", "3 baker 5 1/2 (1)", "3 dunn 5 1/2 (1)"]
    );
}

#[test]
fn a_keizer_gives_its_own_places_and_only_its_points_over_the_board() {
    // Able and Cole have one win each, and Able's is over the higher opponent.
    let players = "Ann Able|1900; Ben Baker|1800; Cy Cole|1700; Di Dunn|1600; Ed East|1500";
    let mut nights = leg(1, players, "1>2#1 3>4#1");
    nights.byes.push(Bye::new(StartNo(5), Round::new(1), ByeKind::Pairing));
    nights.rules.pairing_system = Some("keizer".to_owned());
    let by_place = standings(vec![nights.clone()], &rules(|it| it.score_by = ScoreBy::Place));
    assert_eq!(by_place[..2], ["1 able 10 (1)", "2 cole 8 (1)"]);
    assert_eq!(standings(vec![nights], &best(0))[4], "3 east 0 (1)");
}

#[test]
fn the_games_of_an_early_leaver_count_for_nobody_where_the_event_says_so() {
    let mut event = leg(1, FOUR, "4>1#1 2=3#1 1>3#2 2>4#2 1>2#3 3>4#3");
    for game in [3, 5] {
        event.games[game].result = GameResult::Forfeit(true, false);
    }
    (event.rules.kind, event.rules.drops_early_leavers) = (Some(Kind::RoundRobin), true);
    let rows = |by| standings(vec![event.clone()], &rules(|it| it.score_by = by));
    assert_eq!(
        rows(ScoreBy::Percentage),
        ["1 able 100 (1)", "2 baker 25 (1)", "2 cole 25 (1)", "4 dunn 0 (1)"]
    );
    assert_eq!(rows(ScoreBy::Place)[3], "4 dunn 0 (1)");
}

#[test]
fn byes_and_forfeits_score_but_somebody_who_never_came_has_not_played() {
    let mut event =
        leg(1, "Ann Able; Ben Baker; Cy Cole; Di Dunn; Ed East; Fay Fox", "1>2#1 3>4#1");
    event.games[1].result = GameResult::Forfeit(true, false);
    event.byes.push(Bye::new(StartNo(5), Round::new(1), ByeKind::Half));
    assert_eq!(standings(vec![event], &best(0)), ["1 able 1 (1)", "1 cole 1 (1)", "3 baker 0 (1)"]);
}

#[test]
fn the_sections_of_a_congress_are_one_leg_and_may_be_weighted() {
    let drafts = || {
        vec![
            section("Open", leg(1, FOUR, "1>2#1 3>4#1")),
            section(
                "Minor",
                leg(1, "Ann Able; Ed East; Fay Fox; Gus Gale", "1>2#1 3>4#1 1>3#2 2>4#2"),
            ),
        ]
    };
    assert_eq!(standings(drafts(), &best(0))[0], "1 able 2 (1)");
    let weighted = rules(|it| it.weigh_section("OPEN ", "2.5".parse().unwrap()));
    assert_eq!(standings(drafts(), &weighted)[..2], ["1 able 2 1/2 (1)", "1 cole 2 1/2 (1)"]);
}

#[test]
fn sections_with_the_same_players_or_weeks_apart_are_separate_legs() {
    let same_players = [("Rapid", "1>2#1 3>4#1"), ("Blitz", "1>3#1 2>4#1")];
    let drafts = same_players.map(|(name, games)| section(name, leg(1, FOUR, games)));
    assert_eq!(standings(drafts.to_vec(), &best(0))[0], "1 able 2 (2)");

    let mut later = section("B", leg(1, "Ann Able; Ed East; Fay Fox; Gus Gale", "1>2#1 3>4#1"));
    later.details.first_day = "2026-01-28".parse().ok();
    assert_eq!(standings(vec![drafts[0].clone(), later], &best(0))[0], "1 able 2 (2)");
}

#[test]
fn three_points_for_a_win_stand_unless_another_event_scores_otherwise() {
    let mut football = leg(1, FOUR, "1>2#1 3=4#1");
    football.rules.scoring = Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO);
    assert_eq!(standings(vec![football.clone()], &best(0))[..2], ["1 able 3 (1)", "2 cole 1 (1)"]);
    let both = vec![football, leg(2, FOUR, "3>1#1 2=4#1")];
    assert_eq!(standings(both, &best(0))[..2], ["1 cole 1 1/2 (2)", "2 able 1 (2)"]);
}

#[test]
fn an_event_that_is_given_twice_or_in_an_earlier_version_counts_once() {
    let mut drafts = three_legs();
    drafts.extend([drafts[0].clone(), leg(9, FOUR, "1=2#1 4>3#1")]);
    assert_eq!(standings(drafts, &best(0)), standings(three_legs(), &best(0)));
}

#[test]
fn the_players_of_teams_have_points_but_no_places() {
    let lists = loose(vec![team_draft(2, 3, &["1 A-B 1=0"])]);
    let by_points = SeriesTable::new(&lists, &best(0)).unwrap();
    let event = &lists.book().events()[0].event;
    let scored: Points = event.cards().iter().map(|card| card.score()).sum();
    assert_eq!(by_points.lines.iter().map(|it| &it.total).sum::<Score>(), scored.into());
    assert!(scored > Points::ZERO);
    let by_place = SeriesTable::new(&lists, &rules(|it| it.score_by = ScoreBy::Place)).unwrap();
    assert_eq!((by_place.omitted, by_place.lines.len()), (vec![(0, Omission::Teams)], 0));
}

#[test]
fn too_few_legs_give_no_place_once_anybody_could_have_qualified() {
    let minimum = |count| Series { minimum: NonZeroU16::new(count), ..best(1) };
    assert_eq!(
        standings(three_legs(), &minimum(3))[2..],
        ["3 cole 1 1/2 (3)", "- dunn 2 (2)", "- east 0 (1)"]
    );
    assert_eq!(standings(three_legs(), &minimum(4))[2], "1 dunn 2 (2)");
    let finished = Series { is_finished: true, ..minimum(4) };
    assert!(standings(three_legs(), &finished).iter().all(|row| row.starts_with('-')));
}

#[test]
fn the_first_rating_and_the_first_year_settle_the_categories() {
    let first = leg(11, "Ann Able|1590|born=2012-12-31; Ben Baker|1600; Cy Cole", "1>2#1 3>1#2");
    let mut second = leg(1, "Ann Able|1650; Ben Baker|1550; Cy Cole|1400", "1>2#1 2>3#2");
    second.details.first_day = "2027-01-09".parse().ok();
    let (lists, mut series) = (loose(vec![first, second]), best(0));
    series.set_categories("U1600, unrated, U14").unwrap();
    let table = SeriesTable::new(&lists, &series).unwrap();
    let members = Vec::from_iter(table.categories.iter().map(|it| rows(&lists, &table, &it.order)));
    assert_eq!(members, [["1 able 2 (2)"], ["1 cole 1 (2)"], ["1 able 2 (2)"]]);
    assert_eq!(table.categories[2].unknown.len(), 2);
}

#[test]
fn a_season_takes_later_events_but_not_those_left_out() {
    let lists = loose(three_legs());
    let events = Vec::from_iter(lists.book().events().iter().map(EventRef::of));
    let season = Period::of(Season::of("2026-06-30".parse().unwrap(), 7));
    let mut series = rules(|it| it.period = Some(season));
    let taken = |series: &Series| Vec::from_iter(events.iter().map(|it| series.takes(it)));
    assert_eq!(taken(&series), [true, true, false]);
    series.choose(&events[0], false);
    series.choose(&events[2], true);
    assert_eq!(taken(&series), [false, true, true]);
    let two_legs = loose(three_legs()[..2].to_vec());
    assert_eq!(SeriesTable::new(&two_legs, &series).unwrap().missing, events[2..]);
}

#[test]
fn a_books_decisions_and_corrections_reach_the_table() {
    let drafts = [leg(1, "Robert Reed; Ann Able", "1>2#1"), leg(2, "Bob Reed; Ann Able", "1>2#1")];
    let arrivals = drafts.map(|it| Arrival::new("leg.csv", it.validate().unwrap()));
    let after =
        |lists: &Lists, edit| lists.propose(edit, "2026-12-01".parse().unwrap()).unwrap().lists;
    let empty = Lists::new(Book::new("Wessex", Rules::usual(&"elo".parse().unwrap()))).unwrap();
    let lists = after(&empty, Edit::Add(arrivals.to_vec()));
    let table = |lists: &Lists| SeriesTable::new(lists, &best(0)).unwrap();
    assert_eq!((table(&lists).lines.len(), table(&lists).doubts(&lists).len()), (3, 1));

    let lists = after(&lists, Edit::Same(["Robert Reed".into(), "Bob Reed".into()]));
    assert_eq!(
        rows(&lists, &table(&lists), &table(&lists).order),
        ["1 reed 2 (2)", "2 able 0 (2)"]
    );
    let (event, note) = (lists.book().events()[1].id.clone(), String::new());
    let lists = after(&lists, Edit::Correct { event, game: 0, result: GameResult::DRAW, note });
    assert_eq!(rows(&lists, &table(&lists), &table(&lists).order)[0], "1 reed 1 1/2 (2)");
}

#[test]
fn a_player_needs_more_than_the_score_that_would_be_dropped() {
    let (lists, series) = (loose(three_legs()), best(2));
    let table = SeriesTable::new(&lists, &series).unwrap();
    let needs = |line: usize| {
        let needs = table.outlook(&series, line).unwrap().needs;
        Vec::from_iter(needs.iter().map(|it| (it.goal, it.requirement)))
    };
    let points = |text: &str| Requirement::Points(text.parse().unwrap());
    assert_eq!(needs(0), [(Goal::Improve, points("2"))]);
    // Cole counts 1½ and 1. Able has 3, and Baker 3½.
    assert_eq!(
        needs(2),
        [
            (Goal::Improve, points("1½")),
            (Goal::Pass(1), points("2")),
            (Goal::Lead(0), Requirement::OutOfReach)
        ]
    );
    assert_eq!(table.outlook(&Series { is_finished: true, ..series }, 0), None);
}

#[test]
fn rules_that_make_no_sense_are_refused() {
    let mut series = best(0);
    assert!(
        series.set_places("10, 8, 9").unwrap_err().to_string().contains("9 cannot come after 8")
    );
    assert!(series.set_places("10, x").is_err() && series.set_categories("U1600, wimmin").is_err());
    assert!(Series::read_weight("-1").is_err() && Series::read_weight("1.005").is_err());
    assert_eq!(series, best(0));
}

/// Four players over three rounds. Each result is 0, 1 or 2 half points for the first named.
fn all_play_all(month: u8, players: &str, results: &[u8]) -> Draft {
    let pairs = [(1, 2, 1), (3, 4, 1), (1, 3, 2), (2, 4, 2), (1, 4, 3), (2, 3, 3)];
    let games = pairs.iter().zip(results).map(|((a, b, round), result)| match result {
        0 => format!("{b}>{a}#{round}"),
        1 => format!("{a}={b}#{round}"),
        _ => format!("{a}>{b}#{round}"),
    });
    leg(month, players, &Vec::from_iter(games).join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_said_to_be_needed_is_enough_and_half_a_point_less_is_not(
        results in prop::collection::vec(prop::collection::vec(0..3u8, 6), 1..5),
        count in 0..4u16,
        is_percentage: bool,
    ) {
        let drafts = Vec::from_iter((1..).zip(&results).map(|(month, it)| all_play_all(month, FOUR, it)));
        let score_by = if is_percentage { ScoreBy::Percentage } else { ScoreBy::Points };
        let (lists, series) = (loose(drafts.clone()), Series { score_by, ..best(count) });
        let table = SeriesTable::new(&lists, &series).unwrap();
        let at = table.line_of(0).unwrap();
        let total_after = |halves: i32| {
            let game = |number: i32| (halves - 2 * number).clamp(0, 2) as u8;
            let results = [game(0), 1, game(1), 1, game(2), 1];
            let next = all_play_all(12, "Ann Able; Ed East; Fay Fox; Gus Gale", &results);
            let later = SeriesTable::new(&loose([drafts.clone(), vec![next]].concat()), &series).unwrap();
            later.lines[later.line_of(0).unwrap()].total.clone()
        };
        for need in table.outlook(&series, at).unwrap().needs {
            let rival = match need.goal {
                Goal::Improve => at,
                Goal::Pass(it) | Goal::Lead(it) | Goal::LeadCategory { leader: it, .. } => it,
            };
            let halves = match need.requirement {
                Requirement::Points(points) => points.hundredths() / 50,
                Requirement::Place(_) | Requirement::OutOfReach => 7,
            };
            prop_assert!(halves == 7 || total_after(halves) > table.lines[rival].total);
            prop_assert!(total_after(halves - 1) <= table.lines[rival].total);
        }
    }
}
