//! What must hold of the standings of any event, however odd.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use wallchart_core::{
    event::{
        Adjustment, Bye, ByeKind, Draft, Game, GameResult, Kind, Outcome, Placing, Player, Points,
        Rating, Round, Scoring, StartNo,
    },
    prizes::PrizeList,
    standings::{Options, Separator, Standings},
    tiebreak::{Definition, Edition, Tiebreak, TiebreakOrder, Total},
};
use wallchart_report::{self as report, CrosstableLayout, Medium, Report, Row, Table, render};

const RESULTS: [GameResult; 10] = [
    GameResult::FIRST_WINS,
    GameResult::FIRST_WINS,
    GameResult::SECOND_WINS,
    GameResult::DRAW,
    GameResult::DRAW,
    GameResult::DRAW,
    GameResult::Played(Outcome::Draw, Outcome::Loss),
    GameResult::Forfeit(true, false),
    GameResult::Forfeit(false, false),
    GameResult::Pending,
];
const BYES: [ByeKind; 4] = [ByeKind::Pairing, ByeKind::Full, ByeKind::Half, ByeKind::Zero];

/// An order of the players, who meet in pairs from the front, and a number that decides each game.
fn rounds(players: u32) -> impl Strategy<Value = Vec<(Vec<u32>, Vec<usize>)>> {
    let order = Just((1..=players).collect::<Vec<u32>>()).prop_shuffle();
    prop::collection::vec((order, prop::collection::vec(0..120usize, players as usize)), 0..7)
}

fn drafts() -> impl Strategy<Value = Draft> {
    let field = prop::collection::vec(1400..2400u16, 0..11)
        .prop_flat_map(|ratings| (rounds(ratings.len() as u32), Just(ratings)));
    let kinds = select(vec![Kind::Swiss, Kind::Swiss, Kind::RoundRobin, Kind::Knockout]);
    let oddities = prop::array::uniform6(prop::bool::weighted(0.2));
    (field, kinds, oddities).prop_map(|((rounds, ratings), kind, oddities)| {
        let [double, roundless, colourless, football, unrated, penalty] = oddities;
        let mut draft = Draft::default();
        draft.rules.kind = Some(kind);
        if football {
            draft.rules.scoring = Scoring::new(Points::ONE * 3, Points::ONE, Points::ZERO);
        }
        for (no, rating) in (1..).map(StartNo).zip(ratings) {
            let mut player = Player::new(no, format!("Player {no}"));
            player.rating = (!unrated || rating % 4 > 0).then_some(Rating(rating));
            draft.players.push(player);
            if penalty && rating % 3 == 0 {
                draft.adjustments.push(Adjustment::new(no, Round::new(rating % 2), -Points::HALF));
            }
        }
        for (round, (order, lots)) in Round::up_to(99).zip(rounds) {
            let round = (!roundless).then_some(round);
            for (pair, lots) in order.chunks(2).zip(lots.chunks(2)) {
                if let (&[white, black], 20..) = (pair, lots[0]) {
                    draft.games.extend(lots.iter().take(1 + usize::from(double)).map(|lot| {
                        let mut game = Game::new(StartNo(white), StartNo(black), RESULTS[lot % 10]);
                        (game.round, game.colours_unknown) = (round, colourless);
                        game
                    }));
                } else {
                    draft.byes.push(Bye::new(StartNo(pair[0]), round, BYES[lots[0] % 4]));
                }
            }
        }
        draft
    })
}

fn every_form() -> Vec<Tiebreak> {
    let unrated = ["ARO/C1/U1400", "APPO/U1400"].map(|code| code.parse().expect("it is a code"));
    Definition::all().iter().flat_map(Definition::forms).chain(unrated).collect()
}

/// Every tie-break, in any order, under any edition.
fn options() -> impl Strategy<Value = Options> {
    let editions = select(Edition::all().collect::<Vec<Edition>>());
    (Just(every_form()).prop_shuffle(), 0..3usize, editions).prop_map(|(mut list, at, edition)| {
        list.insert(at, "DE".parse().expect("it is a code"));
        let mut options = Options::default();
        (options.tiebreaks, options.edition) = (Some(TiebreakOrder(list)), Some(edition));
        options
    })
}

/// The figure that a reader sees in a column, unless it is empty or in brackets.
fn figure(table: &Table, row: &Row, key: &str) -> Option<f64> {
    let at = table.columns.iter().position(|column| column.key.as_deref() == Some(key))?;
    row.cells[at].text().replace('½', ".5").parse().ok()
}

/// The value as a reader with a calculator would find it from the page.
fn recomputed(page: &Report, total: Total) -> f64 {
    let tables = page.tables().take(1);
    let rows: Vec<_> =
        tables.flat_map(|table| table.rows.iter().map(move |row| (table, row))).collect();
    let mut amounts = Vec::new();
    for &(table, row) in &rows {
        let cell = |key| figure(table, row, key);
        if let (Some(basis), Some(weight), Some(amount)) =
            (cell("basis"), cell("weight"), cell("amount"))
        {
            assert_eq!(basis * weight, amount);
        }
        amounts.extend(cell("amount"));
    }
    let sum: f64 = amounts.iter().sum();
    let rounded_mean =
        |scale: f64| (sum / amounts.len() as f64 * scale + 0.500_001).floor() / scale;
    match total {
        Total::Sum => sum,
        Total::Mean => sum / amounts.len() as f64,
        Total::RoundedMean(places) => rounded_mean(10u32.pow(places.into()).into()),
        Total::Performance { difference, .. } => rounded_mean(1.0) + f64::from(difference),
        Total::Schedule { score, divisor } => f64::from(score) + sum / f64::from(divisor),
        Total::BelowAll => amounts.into_iter().fold(f64::MAX, f64::min) - 800.0,
        Total::LowestRating { rating, score } => {
            assert!(
                sum + 1e-9 >= f64::from(score)
                    && sum < f64::from(score) + 0.011 * rows.len() as f64
            );
            rating.into()
        }
        Total::Place(place) => place.into(),
        other @ Total::Undefined(_) => panic!("{other:?} has no value"),
    }
}

/// Each player's new number is in `numbers`, at the index of their old one.
fn renumbering_changes_nothing(
    draft: Draft,
    options: &Options,
    numbers: &[u32],
) -> Result<(), TestCaseError> {
    let new = |no: StartNo| StartNo(numbers[no.0 as usize]);
    let mut other = draft.clone();
    other.players.iter_mut().for_each(|player| player.no = new(player.no));
    other
        .games
        .iter_mut()
        .for_each(|game| (game.first, game.second) = (new(game.first), new(game.second)));
    other.byes.iter_mut().for_each(|bye| bye.player = new(bye.player));
    other.adjustments.iter_mut().for_each(|adjustment| adjustment.player = new(adjustment.player));

    let events = [draft, other].map(|draft| draft.validate().expect("it is sound"));
    let [before, after] =
        events.each_ref().map(|event| Standings::new(event, options).expect("the options fit"));
    for (old, player) in events[0].players().iter().enumerate() {
        let now = events[1].index_of(new(player.no)).expect("they are entered");
        prop_assert_eq!(before.place(old).rank, after.place(now).rank);
        for (at, tiebreak) in before.tiebreaks().iter().enumerate() {
            prop_assert_eq!(before.value(old, at), after.value(now, at), "{}", tiebreak);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Chance makes few large ties, so here the first players are made level and the rest put behind.
    #[test]
    fn renumbering_changes_nothing_among_tied_players(
        mut draft in drafts(),
        level in 3..6usize,
        list in select(vec!["DE", "DE/P", "H2H DE", "OPERF"]),
        numbers in Just((1..=40).collect::<Vec<u32>>()).prop_shuffle(),
    ) {
        draft.adjustments.clear();
        let event = draft.clone().validate().unwrap();
        for (at, (player, card)) in event.players().iter().zip(event.cards()).enumerate() {
            let score = Points::ONE * i32::from(at < level);
            draft.adjustments.push(Adjustment::new(player.no, None, score - card.score()));
        }
        let options = Options { tiebreaks: Some(list.parse().unwrap()), ..Options::default() };
        renumbering_changes_nothing(draft, &options, &numbers)?;
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_explanation_adds_up_to_its_value(draft in drafts(), options in options()) {
        let event = draft.validate().unwrap();
        let standings = Standings::new(&event, &options).unwrap();
        for (at, tiebreak) in standings.tiebreaks().iter().enumerate() {
            for player in 0..event.players().len() {
                let working = standings.working(player, at);
                prop_assert_eq!(working.value, standings.value(player, at), "{}", tiebreak);
                let Some(value) = working.value else { continue };
                let page = report::tiebreak_working(&standings, player, &tiebreak.to_string());
                let error = recomputed(&page.unwrap(), working.total) - value.scaled(4) as f64 / 1e4;
                // Only an unrounded mean has parts that are shown less than exactly.
                let allowed = if working.total == Total::Mean { 0.0051 } else { 1e-9 };
                prop_assert!(error.abs() < allowed, "{} is out by {}", tiebreak, error);
            }
        }
    }

    #[test]
    fn renumbering_the_players_changes_no_value_and_no_place(
        draft in drafts(),
        mut options in options(),
        numbers in Just((1..=40).collect::<Vec<u32>>()).prop_shuffle(),
    ) {
        options.tiebreaks.as_mut().unwrap().0.retain(|tiebreak| tiebreak.definition().code() != "TPN");
        renumbering_changes_nothing(draft, &options, &numbers)?;
    }

    #[test]
    fn play_alone_explains_every_order_and_no_value_depends_on_the_list(
        draft in drafts(),
        options in options(),
    ) {
        let event = draft.validate().unwrap();
        let standings = Standings::new(&event, &options).unwrap();
        for two in standings.places().windows(2) {
            let separator = standings.separator(two[0].player, two[1].player);
            prop_assert!(separator.is_some_and(|separator| separator != Separator::Ruling));
        }
        let tiebreaks = standings.tiebreaks().iter().enumerate();
        for (at, tiebreak) in tiebreaks.filter(|(_, tiebreak)| !tiebreak.depends_on_the_tie()) {
            let alone = standings.under(TiebreakOrder(vec![tiebreak.clone()]), standings.edition());
            for player in 0..event.players().len() {
                prop_assert_eq!(alone.value(player, 0), standings.value(player, at));
            }
        }
    }

    #[test]
    fn every_page_can_be_made_at_every_stage_and_its_money_and_scores_add_up(
        mut draft in drafts(),
        after in 0..7,
        ruling in prop::option::of(0..11u32),
        ties in select(vec!["shared", "Hort", "tie-break"]),
    ) {
        let count = draft.players.len();
        if let Some(place) = ruling.filter(|_| count > 0) {
            draft.rules.placings.push(Placing::new(StartNo(1), place % count as u32 + 1, ""));
        }
        let event = draft.validate().unwrap();
        let options = Options { after: Round::new(after), ..Options::default() };
        let standings = Standings::new(&event, &options).unwrap_or_else(|_| Standings::of(&event));
        let list = format!("100 + cup, 50, 10.01; U1800: 33, 5; Performance: 20 + book; Ties: {ties}");
        let list: PrizeList = format!("Places: {list}").parse().unwrap();
        let by_round = CrosstableLayout { by_round: true, by_number: true };

        let mut pages = vec![
            report::standings(&standings),
            report::category_standings(&standings, &"U1800".parse().unwrap()),
            report::category_leaders(&standings),
            report::other_lists(&standings, 3),
            report::crosstable(&standings, CrosstableLayout::default()),
            report::crosstable(&standings, by_round),
            report::prizes(&standings, &list).unwrap(),
        ];
        for player in 0..count {
            let card = report::player_card(&standings, player);
            let games = card.tables().next().unwrap();
            let points: f64 = games.rows.iter().filter_map(|row| figure(games, row, "points")).sum();
            prop_assert_eq!(points, f64::from(standings.score(player)));
            pages.extend([card, report::place_working(&standings, player)]);
            pages.push(report::why_ahead(&standings, player, 0));
        }
        for page in &pages {
            prop_assert!(render(page, Medium::Text).is_ok() && render(page, Medium::Csv).is_ok());
        }
        let settlement = list.settle(&standings).unwrap();
        let left = settlement.unawarded.iter().map(|&id| list.prize(id).amount);
        prop_assert_eq!(list.fund(), settlement.awards.iter().map(|award| award.amount).chain(left).sum());
    }
}
