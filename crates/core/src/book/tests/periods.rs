use super::*;

const PAIR: &str = "A|1800; B|1800";

fn league(period: PeriodLength) -> Lists {
    let games = "1>2@2026-09-30 1>2@2026-10-01 2>1@2027-02-01";
    book(Rules { period, ..rules("elo") }, PAIR).with("League", "", "A; B", games)
}

#[test]
fn a_leagues_games_go_to_the_periods_of_their_days() {
    assert_eq!(
        league(PeriodLength::Monthly).list_days(),
        ["2026-09-30", "2026-10-31", "2027-02-28"]
    );
    assert_eq!(
        league(PeriodLength::Quarterly).list_days(),
        ["2026-09-30", "2026-12-31", "2027-03-31"]
    );
    assert_eq!(league(PeriodLength::HalfYearly).list_days(), ["2026-12-31", "2027-06-30"]);
    assert_eq!(league(PeriodLength::Season).list_days(), ["2027-06-30"]);
    assert_eq!(league(PeriodLength::Event).list_days(), ["2027-02-01"]);
    // 20 × ½, then 20 × (1 − 0.5288) from 20 points ahead.
    assert_eq!(league(PeriodLength::Monthly).rating("A", "2026-12-31"), Some(1819));
    assert_eq!(league(PeriodLength::HalfYearly).rating("A", "2026-12-31"), Some(1820));
}

#[test]
fn a_congress_over_a_months_end_is_rated_whole_on_fides_list_of_its_first_day() {
    let lists = book(rules("fide"), "A|1800; B|1800; C|1400")
        .with("October", "2026-10-03", "A; C", "2>1 2>1 2>1")
        .with("Congress", "", "A; B", "1=2@2026-10-31 1=2@2026-11-01");
    assert_eq!(lists.rating("A", "2026-10-31"), Some(1745));
    assert_eq!(
        (lists.line("B", "2026-11-30").change.games, lists.rating("B", "2026-11-30")),
        (2, Some(1800))
    );
}

#[test]
fn a_change_of_rules_leaves_earlier_lists_as_they_were() {
    let rules = Rules { from: Some(day("2026-10-01")), ..rules("elo:k=40") };
    let lists = league(PeriodLength::Season).after(Edit::Rules { pool: None, rules });
    assert_eq!(lists.list_days(), ["2026-09-30", "2026-10-31", "2027-02-28"]);
    assert_eq!(
        [lists.rating("A", "2026-09-30"), lists.rating("A", "2026-10-31")],
        [Some(1810), Some(1829)]
    );
    assert!(lists.list(PoolNo(0), day("2026-09-30")).rules[0].contains("K = 20"));
}

#[test]
fn grades_become_ratings_when_the_scale_changes() {
    let rules_2020 = Rules { from: Some(day("2020-07-01")), ..rules("ecf") };
    let lists = book(rules("clarke"), "A|150; B|150; Idle|100")
        .after(Edit::Rules { pool: None, rules: rules_2020 })
        .with("Spring", "2020-03-07", "A; B", "1>2 1>2 1>2")
        .with("Autumn", "2020-10-03", "A; B", "1=2");
    assert_eq!(
        [lists.rating("A", "2020-06-30"), lists.rating("Idle", "2020-10-31")],
        [Some(155), Some(1450)]
    );
    let statement = lists.statement(PoolNo(0), 0, day("2020-10-31")).unwrap();
    assert_eq!(statement.listing.change.old, Some(1863));
    assert!(statement.origin.unwrap().contains("7.5 × 155 + 700"));
}

#[test]
fn a_junior_has_their_k_until_the_birthday() {
    let lists = book(rules("elo:k=20:juniork=40"), "A|1500|born=2008-10-10; B|1500").with(
        "League",
        "",
        "A; B",
        "1>2@2026-10-09 1>2@2026-10-10",
    );
    assert_eq!(
        [lists.rating("A", "2026-10-31"), lists.rating("B", "2026-10-31")],
        [Some(1530), Some(1480)]
    );
}

#[test]
fn rounding_is_the_committees() {
    // 20 × 0.36 from 100 points ahead is 7.2: each game's is 7, and the three together 21.6.
    let after = |system| {
        book(rules(system), "A|1600; B|1500")
            .with("Match", "2026-10-03", "A; B", "1>2 1>2 1>2")
            .rating("A", TODAY)
    };
    assert_eq!([after("elo:round=game"), after("elo:round=period")], [Some(1621), Some(1622)]);
}

#[test]
fn pools_share_people_and_nothing_else() {
    let rapid = Arrival {
        pool: Some("rapid".into()),
        ..Arrival::new("r.csv", event("Rapid", "2026-10-03", "A; B", "1>2"))
    };
    let lists = book(rules("elo"), PAIR)
        .after(Edit::Rules { pool: Some("rapid".into()), rules: rules("elo:k=32") })
        .after(Edit::Add(vec![rapid]));
    assert_eq!((lists.people.all().len(), lists.rating("A", TODAY)), (2, Some(1800)));
    assert_eq!(lists.list(PoolNo(1), day(TODAY)).lines[0].change.new, Some(1516));
}

#[test]
fn games_from_before_the_starting_list_are_left_out_and_named() {
    let players = PAIR.split(';').map(listed).collect();
    let lists = league(PeriodLength::Monthly).after(Edit::Start {
        pool: None,
        players,
        day: Some(day("2026-10-01")),
    });
    assert_eq!(lists.rating("A", "2026-10-31"), Some(1810));
    assert_eq!(lists.review(PoolNo(0), day("2026-10-31")).too_early, [(0, 1)]);
}

#[test]
fn a_newcomer_starts_from_an_estimate_or_else_the_file_and_is_marked() {
    let lists =
        book(rules("elo"), "A|1800").with("Open", "2026-10-03", "A|1000; V|2000; N", "1=2 1=3");
    let line = |lists: &Lists, name| {
        let line = lists.line(name, "2026-10-31");
        (line.change.old, line.status)
    };
    assert_eq!(line(&lists, "A"), (Some(1800), RatingStatus::Established));
    assert_eq!(line(&lists, "V"), (Some(2000), RatingStatus::Established));
    assert_eq!(line(&lists, "N"), (None, RatingStatus::Provisional));
    let estimate = |person: &str| Edit::Estimate {
        person: person.into(),
        pool: None,
        rating: Some(Rating(1200)),
    };
    assert_eq!(line(&lists.after(estimate("V")), "V"), (Some(1200), RatingStatus::Estimated));
    assert!(lists.refusal(estimate("A")).contains("1800 on the starting list"));
}

#[test]
fn glickos_deviation_grows_in_months_without_a_game() {
    let deviation = |second: &str| {
        let lists = book(rules("glicko2"), "A|1500; B|1500; C|1500; D|1500")
            .with("First", "2026-01-03", "A; B", "1=2 1=2 1=2")
            .with("Second", second, "C; D", "1=2");
        lists.line("A", &lists.list_days()[1]).change.extras[0].unwrap().value
    };
    assert!(deviation("2026-12-05") > deviation("2026-02-07") + 1.0);
}

#[test]
fn those_who_have_long_stopped_playing_leave_the_list() {
    let lists = book(Rules { lapse: Some(12), ..rules("elo") }, "A|1800; B|1800; C|1800")
        .with("First", "2025-10-04", "A; B", "1=2")
        .with("Second", "2026-10-03", "A; C", "1=2");
    let count = |list| lists.list(PoolNo(0), day(list)).lines.len();
    assert_eq!([count("2026-09-30"), count("2026-10-31")], [3, 2]);
}

/// Two weeks' games of one pair, with the same colours and result, over a month's end.
fn two_nights(change: impl Fn(&mut Draft)) -> Event {
    let mut draft = draft("Club", "A; B", "1>2#1 1>2#2");
    draft.details.round_dates.extend(Round::up_to(2).zip(["2026-09-29", "2026-10-06"].map(day)));
    change(&mut draft);
    draft.validate().unwrap()
}

#[test]
fn club_nights_and_ladders_are_rated_by_the_day_from_the_first_game() {
    let nights = two_nights(|draft| draft.rules.nights = Some(Default::default()));
    let ladder = two_nights(|draft| {
        draft.rules.kind = Some(crate::event::Kind::Ladder);
        for (game, &day) in draft.games.iter_mut().zip(draft.details.round_dates.values()) {
            (game.round, game.date) = (None, Some(day));
        }
    });
    let rated = |period, event: &Event| {
        book(Rules { period, ..rules("elo") }, PAIR).after(arrivals([event.clone()]))
    };
    for event in [&nights, &ladder] {
        let lists = rated(PeriodLength::Monthly, event);
        assert_eq!(
            ["2026-09-30", "2026-10-31"].map(|it| lists.rating("A", it)),
            [1810, 1819].map(Some)
        );
    }
    assert_eq!(rated(PeriodLength::Event, &nights).list_days(), ["2026-09-29", "2026-10-06"]);
    assert_eq!(rated(PeriodLength::Season, &nights).line("A", "2027-06-30").change.games, 2);
    assert_eq!(rated(PeriodLength::Monthly, &two_nights(|_| ())).list_days(), ["2026-10-31"]);
}
