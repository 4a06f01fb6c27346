//! Updating a book gives the same as working it out afresh, and shares what has not changed.

use std::{collections::BTreeMap, sync::Arc};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select, subsequence},
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::event::{Bye, ByeKind};

const PLAYERS: &[&str] = &[
    "Marlow, Ann|1900",
    "Ann Marlow|born=1980-02-01",
    "A Marlow",
    "Ben Quince|id=7|born=2009-11-15",
    "Quince, B|id=7",
    "Alsop, K|club=Wells",
    "Alsop, K|club=Yeovil|1720",
    "Cal Tennant",
    "Dee Usher|1610",
    "Dee Usher|born=2012-05-05",
    "Eve Voss",
    "Fay Wren|2050",
];
const LISTS: &[&str] = &[
    "Marlow, Ann|1850|games=12; Quince, Ben|1500|id=7; Tennant, Cal|1650|games=4; Idle, Ian|1700",
    "Tennant, Cal|1600|k=40; Voss, Eve",
    "Marlow, Ann|150; Tennant, Cal|120|games=4",
];
const OFFICIAL: [&str; 3] = [
    "Marlow, Ann|1875|k=20; Quince, Ben|1525|id=7|k=40; Voss, Eve|1400|games=6; Wren, Fay|2010",
    "Tennant, Cal|1580|games=40; Usher, Dee|1633; Wren, Fay",
    "Marlow, Ann|155; Tennant, Cal|125; Voss, Eve|90",
];
const SYSTEMS: &[&str] =
    &["elo", "elo:k=32", "fide", "fide", "ecf", "clarke", "uschess", "dwz", "glicko2", "harkness"];
const POOLS: [&str; 2] = ["standard", "rapid"];

/// Eight years, so that ratings lapse, but mostly the last two, so that periods are shared.
fn any_day() -> impl Strategy<Value = Date> {
    (prop_oneof![0..96, 72..96, 88..96], select(&[1, 2, 15, 28][..]))
        .prop_map(|(month, date)| day(&format!("2019-01-{date:02}")).plus_months(month))
}

/// Of one day, or with dated games over months, some of them past the last day that it states.
fn any_arrival() -> impl Strategy<Value = Arrival> {
    let games = vec((0..4u32, 1..4u32, select(&[">", "="][..]), 0..4), 1..8);
    let shape = (any_day(), select(&[0, 0, 0, 2, 3][..]), any::<bool>());
    (subsequence(PLAYERS, 4), games, shape, select(&POOLS[..])).prop_map(
        |(players, games, (last, months, has_bye), pool)| {
            let first = last.plus_months(-3);
            let game = |&(a, b, sign, month): &(u32, u32, &str, i32)| {
                let date = (months > 0).then(|| format!("@{}", first.plus_months(month)));
                format!("{}{sign}{}{} ", a + 1, (a + b) % 4 + 1, date.unwrap_or_default())
            };
            let games: String = games.iter().map(game).collect();
            let mut draft = draft(&format!("Event {last}"), &players.join(";"), &games);
            draft.details.first_day = Some(first);
            draft.details.last_day = Some(first.plus_months(months));
            draft.byes.extend(has_bye.then(|| Bye::new(StartNo(1), None, ByeKind::Half)));
            Arrival {
                pool: Some(pool.to_owned()),
                resolution: Some(if has_bye { Resolution::Replace } else { Resolution::Separate }),
                ..Arrival::new("results.csv", draft.validate().unwrap())
            }
        },
    )
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let intervals =
        select(PeriodLength::all().chain([PeriodLength::Monthly; 3]).collect::<Vec<_>>());
    (select(SYSTEMS), intervals, select(&[None, None, Some(6)][..]), any::<bool>()).prop_map(
        |(system, period, lapse, file_ratings)| Rules {
            period,
            lapse,
            file_ratings,
            ..rules(system)
        },
    )
}

/// The makings of any edit. Which are used depends on the kind, and on the book at the time.
#[derive(Clone, Debug)]
struct EditPlan {
    kind: u8,
    picks: [Index; 2],
    day: Date,
    rules: Rules,
    arrival: Arrival,
}

fn any_plan() -> impl Strategy<Value = EditPlan> {
    (0..34u8, any::<[Index; 2]>(), any_day(), any_rules(), any_arrival()).prop_map(
        |(kind, picks, day, rules, arrival)| EditPlan { kind, picks, day, rules, arrival },
    )
}

impl EditPlan {
    fn edit(self, lists: &Lists) -> Option<Edit> {
        let Self { kind, picks: [one, other], day, rules, arrival } = self;
        let events = lists.book.events();
        let filed = events.get(one.index(events.len().max(1)))?;
        let (event, pool) = (filed.id.clone(), arrival.pool.clone());
        let people = [one, other].map(|pick| pick.get(lists.people.all()).key.clone());
        let person = people[1].clone();
        let pool_no = lists.pool(pool.as_deref()).ok()?;
        let game = filed.event.games().first()?;
        Some(match kind {
            0..=2 => Edit::Add(vec![arrival]),
            3..=5 => {
                let results = [
                    GameResult::SECOND_WINS,
                    GameResult::Forfeit(true, false),
                    GameResult::Pending,
                ];
                let (game, result) =
                    (other.index(filed.event.games().len()), results[usize::from(kind) - 3]);
                Edit::Correct { event, game, result, note: String::new() }
            }
            6 => Edit::Remove(event),
            7 => Edit::Refile { event, pool: pool? },
            8 => Edit::Rules { pool, rules },
            9 | 10 => Edit::Rules { pool, rules: Rules { from: Some(day), ..rules } },
            11 => Edit::DropRules { pool, from: one.get(&lists.stored(pool_no).rules).from? },
            12 => {
                let players = one.get(LISTS).split(';').map(listed).collect();
                Edit::Start { pool, players, day: *other.get(&[None, Some(day)]) }
            }
            13 => Edit::Same(people),
            14 => Edit::Split { person, event },
            15 => {
                let details =
                    PersonDetails { born: Some(Birth::Year(2013)), ..PersonDetails::default() };
                Edit::Describe { person, details, clear: Vec::new() }
            }
            16 => Edit::Estimate { person, pool, rating: Some(Rating(1550)) },
            17 => Edit::Forget(0),
            18 => Edit::Freeze { pool, day: lists.stored(pool_no).period_of(day).1 },
            19 => Edit::Rename("Mercia".to_owned()),
            20 => {
                Edit::AddToStart { pool, players: one.get(LISTS).split(';').map(listed).collect() }
            }
            21 => Edit::SplitGames { event, player: game.first, games: vec![0], name: None },
            28..=31 => {
                let players = one.get(&OFFICIAL).split(';').map(listed).collect();
                let (month, source, follows) = (Month::of(day), String::new(), Some(kind != 28));
                let issuer = *other.get(&[None, Some(crate::event::Issuer::Fide)]);
                Edit::TakeOfficial {
                    pool,
                    list: IncomingList { month, source, issuer, players, follows },
                }
            }
            32 | 33 => {
                let official = &lists.stored(pool_no).official;
                let list = official.get(one.index(official.len().max(1)))?;
                match kind {
                    32 => Edit::FollowOfficial { pool, month: list.month, follows: !list.followed },
                    _ => Edit::RemoveOfficial { pool, month: list.month },
                }
            }
            _ => {
                let (name, section, first_day, last_day) = (None, None, None, None);
                let edit = match kind {
                    22 => EventEdit::Describe {
                        name,
                        section,
                        move_to: Some(day),
                        first_day,
                        last_day,
                    },
                    23 => EventEdit::Describe {
                        name,
                        section,
                        move_to: None,
                        first_day,
                        last_day: Some(day),
                    },
                    24 => {
                        let name = (*one.get(&["Ann Marlow", "Eve Voss", "Gus Yates"])).to_owned();
                        EventEdit::RenamePlayer { player: game.first, name }
                    }
                    25 => {
                        let (players, result) = (people.map(Side::Person), GameResult::DRAW);
                        EventEdit::AddGame { players, round: None, date: game.date, result }
                    }
                    26 => EventEdit::MarkGame { game: 0, date: game.date, unrated: !game.unrated },
                    _ => EventEdit::RemoveGame(0),
                };
                Edit::Event { event, edit, note: String::new() }
            }
        })
    }
}

fn assert_same(updated: &Lists, afresh: &Lists) {
    assert_eq!(updated.book, afresh.book);
    assert_eq!(updated.people.all(), afresh.people.all());
    assert_eq!(updated.people.rulings(), afresh.people.rulings());
    assert_eq!(updated.doubts(), afresh.doubts());
    for (pool, _) in afresh.pools() {
        assert_eq!(updated.days(pool), afresh.days(pool));
        for day in afresh.days(pool).into_iter().chain([day("2018-01-01"), day("2035-01-01")]) {
            let [a, b] = [updated, afresh].map(|lists| lists.list(pool, day));
            assert_eq!(
                (a.first_day, a.games, a.rules, a.notes, a.lines),
                (b.first_day, b.games, b.rules, b.notes, b.lines)
            );
        }
        for person in 0..afresh.people.all().len() {
            assert_eq!(updated.history(pool, person), afresh.history(pool, person));
            assert_eq!(updated.official_steps(pool, person), afresh.official_steps(pool, person));
        }
        for live in afresh.live_ratings(pool, day(TODAY)) {
            assert_eq!(updated.live_rating(pool, live.person, day(TODAY)), live);
        }
        assert_eq!(updated.compare_official(pool, None), afresh.compare_official(pool, None));
        let statements = afresh.statements(pool);
        assert_eq!(updated.statements(pool), statements);
        for statement in statements.iter().step_by(17) {
            let alone = updated.statement(pool, statement.listing.person, statement.day);
            assert_eq!(alone.as_ref(), Some(statement));
        }
    }
}

/// Where the people are the same, who moves is whoever differs between the whole lists.
fn assert_moves(before: &Lists, proposal: &Proposal) {
    let after = &proposal.lists;
    for (pool, stored) in before.pools().filter(|_| before.people.all() == after.people.all()) {
        let latest = [before, after].map(|lists| lists.live_day(pool, day(TODAY)));
        for day in stored.frozen.iter().map(|frozen| frozen.day).chain(latest.into_iter().max()) {
            let mut figures: BTreeMap<usize, [Option<i32>; 2]> = BTreeMap::new();
            for (side, lists) in [before, after].into_iter().enumerate() {
                for line in lists.list(pool, day).lines {
                    figures.entry(line.person).or_default()[side] = line.change.new;
                }
            }
            let mut expected: Vec<_> = figures.into_values().filter(|[a, b]| a != b).collect();
            let told =
                proposal.moves.iter().find(|list| list.pool == stored.name && list.day == day);
            let told = told.into_iter().flat_map(|list| &list.moves);
            let mut told: Vec<_> = told.map(|moved| [moved.before, moved.after]).collect();
            expected.sort_unstable();
            told.sort_unstable();
            assert_eq!(told, expected);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(11), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn updating_a_book_equals_working_it_out_afresh(
        first_rules in any_rules(),
        arrivals in vec(any_arrival(), 4..16),
        plans in vec(any_plan(), 12),
    ) {
        let list = LISTS[if first_rules.system == "clarke" { 2 } else { 0 }];
        let rapid = Edit::Rules { pool: Some("rapid".to_owned()), rules: first_rules.clone() };
        let mut lists = book(first_rules, list).after(rapid).after(Edit::Add(arrivals));
        for plan in plans {
            let tried = plan.edit(&lists).map(|edit| lists.propose(edit, day(TODAY)));
            let Some(Ok(proposal)) = tried else { continue };
            let afresh = Lists::new(proposal.lists.book.clone()).unwrap();
            assert_same(&proposal.lists, &afresh);
            assert_moves(&lists, &proposal);
            prop_assert_eq!(&proposal.moves, &afresh.moves_since(&lists, day(TODAY)));
            // Undo is an update too.
            assert_same(&proposal.lists.updated(lists.book.clone()).unwrap(), &lists);
            lists = proposal.lists;
        }
    }
}

/// Ann and Ben play in January, and Cal and Dee in each month after. Eve and Fay play rapid.
fn a_year() -> Lists {
    let rapid = Edit::Rules { pool: Some("rapid".to_owned()), rules: rules("elo") };
    let mut lists = book(rules("elo"), "").after(rapid);
    lists = lists.with("January", "2026-01-10", "Ann Marlow|1700; Ben Quince|1700", "1>2");
    for month in 2..=12 {
        let (name, day) = (format!("Month {month}"), format!("2026-{month:02}-10"));
        lists = lists.with(&name, &day, "Cal Tennant|1600; Dee Usher|1600", "1>2");
    }
    lists
        .with("Rapid", "2026-12-20", "Eve Voss|1500; Fay Wren|1500", "1>2")
        .after(Edit::Refile { event: "rapid".to_owned(), pool: "rapid".to_owned() })
}

fn shared_pools(before: &Lists, after: &Lists) -> Vec<bool> {
    before.histories.iter().zip(&after.histories).map(|(a, b)| Arc::ptr_eq(a, b)).collect()
}

#[test]
fn a_new_name_for_the_book_works_nothing_out_again() {
    let before = a_year();
    let after = before.after(Edit::Rename("Mercia".to_owned()));
    assert!(after.shares_people_with(&before) && Arc::ptr_eq(&after.doubts, &before.doubts));
    assert_eq!(shared_pools(&before, &after), [true, true]);
}

#[test]
fn a_correction_leaves_the_people_the_other_pools_and_the_earlier_periods() {
    let before = a_year();
    let (event, result) = ("month 12".to_owned(), GameResult::DRAW);
    let after = before.after(Edit::Correct { event, game: 0, result, note: String::new() });
    assert!(after.shares_people_with(&before));
    assert_eq!(shared_pools(&before, &after), [false, true]);
    let is_shared = |name: &str| {
        let person = before.people.named(name).unwrap();
        before.histories[0].steps[person].is_shared_with(&after.histories[0].steps[person])
    };
    assert_eq!(["Ann Marlow", "Cal Tennant"].map(is_shared), [true, false]);
}
