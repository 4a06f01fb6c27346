mod events;

use proptest::{prelude::*, test_runner::RngSeed};

use super::{payer::Payout, *};
use crate::event::{Player, Rating, Sex, StartNo};

/// A rating (odd for a woman), a score in half points, and a surplus in hundredths.
type TestEntrant = (u16, i32, i32);

/// The entrants finish in the order given, with no two level after the tie-breaks.
fn finish(entrants: &[TestEntrant]) -> (Vec<Player>, Vec<Finisher>) {
    let each = entrants.iter().enumerate().map(|(at, &(rating, halves, surplus))| {
        let mut player = Player::new(StartNo(at as u32 + 1), "").rated(Rating(rating));
        player.sex = (rating % 2 == 1).then_some(Sex::Female);
        let (score, surplus) = (Points::HALF * halves, Some(Points::from_hundredths(surplus)));
        (player, Finisher { player: at, score, rank: at as u32 + 1, surplus })
    });
    each.unzip()
}

fn pay(list: &PrizeList, entrants: &[TestEntrant]) -> Payout {
    let (players, finishers) = finish(entrants);
    PrizePayer::new(list, &players, None).unwrap().pay(&finishers)
}

fn winnings(list: &str, entrants: &[TestEntrant]) -> Vec<String> {
    let list: PrizeList = list.parse().unwrap();
    let mut amounts = vec![Money::ZERO; entrants.len()];
    pay(&list, entrants).awards.iter().for_each(|award| amounts[award.player] = award.amount);
    amounts.into_iter().map(|amount| list.write(amount)).collect()
}

fn level(ratings: &[u16]) -> Vec<TestEntrant> {
    ratings.iter().map(|&rating| (rating, 8, 0)).collect()
}

#[test]
fn tied_players_share_and_the_odd_coin_goes_by_tie_break() {
    assert_eq!(winnings("Places: 70, 30", &level(&[0, 0, 0])), ["33.34", "33.33", "33.33"]);
    assert_eq!(winnings("Places: 70, 30; Coin: 5", &level(&[0, 0, 0])), ["35", "35", "30"]);
    assert_eq!(winnings("Places: 70, 30; Ties: tie-break", &level(&[0, 0, 0])), ["70", "30", "0"]);
}

/// The figures are from the German Wikipedia's article "Hort-System".
#[test]
fn by_horts_system_each_keeps_half_and_shares_half() {
    let field = [16, 16, 15, 14, 14, 14].map(|halves| (0, halves, 0));
    let paid = winnings("Places: 1000, 500, 350, 200, 150, 100; Ties: Hort", &field);
    assert_eq!(paid, ["875", "625", "350", "175", "150", "125"]);
}

/// A case from the US Chess forum's thread "Rule 32B3 Question".
#[test]
fn nobody_gets_more_from_a_tie_than_the_best_prize_open_to_them() {
    let paid =
        winnings("Places: 536, 306, 230; U2400: 1379, 766", &level(&[2495, 2391, 2387, 2385]));
    assert_eq!(paid, ["536", "817", "817", "817"]);
}

#[test]
fn a_category_prize_is_pooled_unless_it_is_worth_more_alone() {
    let field = level(&[2000, 2000, 2000, 1500]);
    assert_eq!(winnings("Places: 300, 200; U1600: 150", &field), ["162.50"; 4]);
    assert_eq!(winnings("Places: 200, 100; U1600: 150", &field), ["100", "100", "100", "150"]);
}

#[test]
fn a_player_takes_the_larger_prize_and_the_other_passes_down() {
    let field = [(1500, 10, 0), (2000, 8, 0), (1500, 6, 0)];
    assert_eq!(winnings("Places: 100; U1600: 40", &field), ["100", "0", "40"]);
    assert_eq!(winnings("Places: 30; U1600: 40", &field), ["40", "30", "0"]);
}

#[test]
fn a_prize_by_performance_is_taken_only_if_it_is_the_larger() {
    let field = [(2000, 10, 90), (1800, 8, 150), (1600, 6, -20), (1200, 4, 120)];
    assert_eq!(winnings("Places: 100, 50; Performance: 30", &field), ["100", "50", "0", "30"]);
    assert_eq!(winnings("Places: 100, 20; Performance: 30", &field), ["100", "30", "20", "0"]);
}

#[test]
fn a_lower_score_that_earns_more_is_pointed_out() {
    let list: PrizeList = "Places: 100, 30; U1600: 40".parse().unwrap();
    let payout = pay(&list, &[(2000, 10, 0), (2000, 8, 0), (1500, 6, 0)]);
    assert_eq!(payout.inversions().collect::<Vec<_>>(), [(2, 1)]);
    let id = |class, place| PrizeId { class, place };
    assert_eq!(list.richer_than_places(), [(id(1, 0), id(0, 1))]);
}

#[test]
fn trophies_go_by_tie_break_one_each_and_a_dead_heat_is_left_open() {
    let list: PrizeList = "Places: 9 + cup, 5, book; U1600: medal; Women: vase".parse().unwrap();
    let (players, mut finishers) = finish(&level(&[1500, 1500, 2000, 2000]));
    finishers[3].rank = finishers[2].rank;
    let trophies = trophies::award(&PrizePayer::new(&list, &players, None).unwrap(), &finishers);
    let winners: Vec<&[usize]> = trophies.iter().map(|trophy| &trophy.players[..]).collect();
    assert_eq!(winners, [&[0][..], &[2, 3], &[1], &[]]);
}

#[test]
fn a_prize_by_age_needs_a_date() {
    let error = PrizePayer::new(&"U18: 5".parse().unwrap(), &[], None).unwrap_err();
    assert!(error.0.contains("no date"));
}

const LABELS: [&str; 11] = [
    "Places",
    "U1800",
    "U1400",
    "1300-1600",
    "1500-2000",
    "1700-1900",
    "women",
    "Performance",
    "U1600 by performance",
    "U1500 (extra)",
    "Performance (extra)",
];

fn lists(labels: &'static [&str], ties: &'static [&str]) -> impl Strategy<Value = PrizeList> {
    let classes = prop::collection::vec(prop::collection::vec(1..60, 0..4), labels.len());
    (classes, prop::sample::select(ties), prop::sample::select(&["0.01", "1"][..])).prop_filter_map(
        "there are no prizes",
        move |(mut classes, ties, coin): (Vec<Vec<i32>>, _, _)| {
            classes.iter_mut().for_each(|amounts| amounts.sort_by(|a, b| b.cmp(a)));
            let lines = labels.iter().zip(&classes).filter(|(_, amounts)| !amounts.is_empty());
            let lines = lines
                .map(|(label, amounts)| format!("{label}: {amounts:?};").replace(['[', ']'], ""));
            format!("{} Ties: {ties}; Coin: {coin}", lines.collect::<String>()).parse().ok()
        },
    )
}

fn fields(most: usize, scores: i32) -> impl Strategy<Value = Vec<TestEntrant>> {
    prop::collection::vec((1200..2100u16, 0..scores, -3..3), 0..most).prop_map(|mut field| {
        field.sort_by_key(|entrant| -entrant.1);
        field
    })
}

/// The most that these players could win, with one prize each, by trying every way.
fn most_for(list: &PrizeList, eligible: &[u64], left: &mut Vec<PrizeId>) -> i64 {
    let Some((&first, rest)) = eligible.split_first() else { return 0 };
    let mut most = most_for(list, rest, left);
    for class in (0..list.classes().len()).filter(|class| first >> class & 1 == 1) {
        let Some(at) = left.iter().position(|id| id.class == class) else { continue };
        let id = left.remove(at);
        most = most.max(list.prize(id).amount.0 + most_for(list, rest, left));
        left.insert(at, id);
    }
    most
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn money_is_conserved_and_each_award_adds_up(
        list in lists(&LABELS, &["shared", "Hort", "tie-break"]),
        field in fields(60, 3),
    ) {
        let payout = pay(&list, &field);
        let paid: Money = payout.awards.iter().map(|award| award.amount).sum();
        let left: Money = list.unawarded(&payout.pools).iter().map(|&id| list.prize(id).amount).sum();
        prop_assert_eq!(paid + left, list.fund());

        for (at, award) in payout.awards.iter().enumerate() {
            prop_assert!(award.on_top || payout.awards[..at].iter().all(|other| other.player != award.player));
            let parts = award.pools.iter().map(|&at| &payout.pools[at]).map(|pool| {
                pool.total.0 as f64 / pool.players.len() as f64 / if pool.halved { 2.0 } else { 1.0 }
            });
            let coins = (parts.sum::<f64>() / list.coin().0 as f64 + 1e-9).floor() as i64;
            prop_assert_eq!(award.amount.0, (coins + i64::from(award.odd_coin)) * list.coin().0);
        }
    }

    #[test]
    fn a_tie_wins_all_that_it_can_and_no_part_of_it_more_than_it_could_alone(
        list in lists(&LABELS[..7], &["shared"]),
        field in fields(6, 1),
    ) {
        let eligible = PrizePayer::new(&list, &finish(&field).0, None).unwrap().eligible;
        let pools = pay(&list, &field).pools;
        let share = |player: usize| {
            let theirs = pools.iter().find(|pool| pool.players.contains(&player));
            theirs.map_or(0, |pool| pool.total.0 * 60 / pool.players.len() as i64)
        };
        let everybody = (1usize << field.len()) - 1;
        for set in 0..=everybody {
            let members = || (0..field.len()).filter(move |at| set >> at & 1 == 1);
            let theirs: Vec<u64> = members().map(|at| eligible[at]).collect();
            let most = 60 * most_for(&list, &theirs, &mut list.ids().collect());
            let paid: i64 = members().map(share).sum();
            prop_assert!(paid == most || (paid < most && set != everybody));
        }
    }

    #[test]
    fn no_wording_makes_the_reader_panic(text in "(([0-9]{1,4}|[,.:+/()\"£€é–½-]|£[0-9]{2}|1st|2nd|U18|top|to|for|each|and|cup|slow|team|tag|veteran|girl|extra) ?){0,12}") {
        if let Ok(list) = text.parse::<PrizeList>() {
            prop_assert!(list.classes().iter().all(|class| !class.prizes.is_empty()));
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "([0-9]{1,4}|[ ,.:;+/\"£€é\n-]|st|th|U|by|club|and|Coin){0,14}") {
        if let Ok(list) = text.parse::<PrizeList>() {
            prop_assert_eq!(list.to_string().parse(), Ok(list));
        }
    }
}
