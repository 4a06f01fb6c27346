//! Pairings worked out by hand, or published.

use wallchart_core::{event::*, pairing::*};

use crate::events::{boards, round, system, written};

const EIGHT: [u16; 8] = [2200, 2100, 2000, 1900, 1800, 1700, 1600, 1500];

fn next(draft: Draft, name: &str) -> String {
    pair(&draft.validate().unwrap(), &system(name), None)
        .map_or_else(|error| error.to_string(), |pairing| boards(&pairing))
}

#[test]
fn each_seeded_system_has_its_own_first_round() {
    let first = |players: usize, name: &str| next(written(&EIGHT[..players], 5, &[]), name);
    for name in ["dutch", "dutch-2017", "dubov", "dubov-1997", "burstein", "uschess"] {
        assert_eq!(first(7, name), "1-4 5-2 3-6 7-0", "{name}");
    }
    assert_eq!(first(7, "british"), "1-5 6-2 3-7 4-0");
    assert_eq!(first(7, "monrad"), "1-2 4-3 5-6 7-0");
    assert_eq!(first(8, "crouch:gap=2"), "1-3 4-2 5-7 8-6");
    assert_eq!(first(8, "dutch:accelerate=quarters"), "1-3 4-2 5-7 8-6");
    assert_eq!(first(5, "round-robin"), "2-5 3-4 1-0");
    assert_eq!(first(6, "knockout"), "4-5 6-3 1-0 2-0");
}

#[test]
fn baku_gives_82_of_161_players_one_one_one_a_half_and_a_half() {
    let mut recipe = Recipe::drawn(1);
    (recipe.players, recipe.rounds) = (161, round(9));
    let event = generate(&recipe, &system("dutch:accelerate=baku")).unwrap();
    let grants = |no: u32| {
        event
            .rules()
            .acceleration
            .iter()
            .filter(|grant| grant.player.0 == no)
            .map(|grant| grant.points.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(grants(82), ["1", "1", "1", "½", "½"]);
    assert!(grants(83).is_empty());
}

#[test]
fn a_late_entry_above_the_last_accelerated_player_joins_the_group() {
    let event = written(&[2000; 9], 9, &["1>4 5<3 6>8 9<7"]).validate().unwrap();
    let seats = seats(&event, &system("dutch:accelerate=baku"), None).unwrap();
    let accelerated: Vec<u32> = (1..=9)
        .filter(|&no| {
            seats.iter().any(|seat| seat.no.0 == no && seat.virtual_points == Points::ONE)
        })
        .collect();
    assert_eq!(accelerated, [1, 2, 3, 4, 5]);
}

#[test]
fn a_dead_end_names_the_players_who_cannot_be_paired() {
    let all_met = ["1=3 4=2", "2=1 3=4", "1=4 2=3"];
    assert_eq!(
        next(written(&EIGHT[..4], 5, &all_met), "dutch"),
        "no legal pairing exists for round 4: player 1 has nobody left to meet and cannot have \
         the bye: everybody is ruled out by an earlier game, the colour rules or a forbidden \
         pairing"
    );
    let mut draft = written(&EIGHT[..4], 5, &[]);
    draft.rules.forbidden.push(Forbidden {
        players: [1, 2, 3].map(StartNo).to_vec(),
        first_round: round(1),
        last_round: round(5),
    });
    assert!(
        next(draft.clone(), "crouch")
            .contains("cannot all be paired: outside their own group they may only meet player 4")
    );
    assert!(
        next(draft, "round-robin").contains("players 2 and 3, but that is a forbidden pairing")
    );
}

#[test]
fn a_round_waits_for_results_unless_the_schedule_is_fixed() {
    let waiting = || written(&EIGHT[..4], 3, &["1*4 2*3"]);
    assert_eq!(next(waiting(), "dutch"), "round 1 is paired but has no results yet");
    assert_eq!(next(waiting(), "round-robin"), "4-3 1-2");
    assert_eq!(
        next(written(&EIGHT[..4], 1, &["1>3 4<2"]), "dutch"),
        "the last round, 1, has been paired"
    );
}

#[test]
fn a_bye_entered_ahead_stands_and_the_rest_are_paired() {
    assert_eq!(next(written(&EIGHT[..5], 5, &["1-U"]), "dutch"), "2-4 5-3 1-0");
}

/// C.04.3, 4.3. Only two pairings are left: one exchanges 3 and 5, and the other 4 and 7.
#[test]
fn the_nearer_exchange_comes_before_that_of_the_lower_player() {
    let allowed = [(1, 3), (2, 6), (4, 7), (5, 8), (1, 4), (2, 5), (3, 6), (7, 8)];
    let mut draft = written(&EIGHT, 5, &[]);
    for (a, b) in (1..=8).flat_map(|b| (1..b).map(move |a| (a, b))) {
        draft.rules.forbidden.extend((!allowed.contains(&(a, b))).then(|| Forbidden {
            players: vec![StartNo(a), StartNo(b)],
            first_round: round(1),
            last_round: round(1),
        }));
    }
    assert_eq!(next(draft, "dutch"), "1-3 6-2 7-4 5-8");
}

/// C.04.3, 1.4.3. bbpPairings 6 gives none here.
#[test]
fn a_pairing_bye_is_a_downfloat_even_if_it_scores_nothing() {
    let mut draft = written(&EIGHT[..3], 5, &["1>2 3-U"]);
    draft.rules.scoring.pairing_bye = Points::ZERO;
    let seats = seats(&draft.validate().unwrap(), &system("dutch"), None).unwrap();
    assert_eq!((seats[2].floats[0], seats[2].may_have_bye), (Some(Float::Down), false));
}

#[test]
fn an_unplayed_round_bars_the_bye_only_if_it_scored_as_much_as_a_win() {
    let may_have_bye = |forfeit_win: Points, half_bye: Points| {
        let mut draft = written(&EIGHT[..3], 5, &["1+2 3-H"]);
        (draft.rules.scoring.forfeit_win, draft.rules.scoring.half_bye) = (forfeit_win, half_bye);
        let mut seats = seats(&draft.validate().unwrap(), &system("dutch"), None).unwrap();
        seats.sort_by_key(|seat| seat.no);
        seats.iter().map(|seat| seat.may_have_bye).collect::<Vec<bool>>()
    };
    assert_eq!(may_have_bye(Points::ONE, Points::HALF), [false, true, true]);
    assert_eq!(may_have_bye(Points::HALF, Points::ONE), [true, true, false]);
}

#[test]
fn a_level_knockout_match_needs_its_play_off() {
    assert!(
        next(written(&EIGHT[..4], 2, &["1=4 3<2"]), "knockout")
            .contains("the match of players 1 and 4 is level")
    );
    assert_eq!(next(written(&EIGHT[..4], 2, &["1=4 4>1 3<2"]), "knockout"), "2-4");
    assert_eq!(next(written(&EIGHT[..4], 2, &["1=4 3<2", "4-Z"]), "knockout"), "2-1");
}

/// Four players on one score with the given colours, whose earlier opponents have all left.
fn group_with_colours(players: [(u16, &str); 4], name: &str) -> String {
    let rounds = players[0].1.len();
    let ratings: Vec<u16> =
        players.iter().map(|player| player.0).chain(vec![1000; 4 * rounds]).collect();
    let game = |player: usize, round: usize| match (
        player + 1,
        5 + 4 * round + player,
        players[player].1.as_bytes()[round],
    ) {
        (player, other, b'W') => format!("{player}>{other} "),
        (player, other, _) => format!("{other}<{player} "),
    };
    let mut history: Vec<String> =
        (0..rounds).map(|round| (0..4).map(|player| game(player, round)).collect()).collect();
    history.push((5..=ratings.len()).map(|gone| format!("{gone}-Z ")).collect());
    next(written(&ratings, 9, &history.iter().map(String::as_str).collect::<Vec<_>>()), name)
}

#[test]
fn us_chess_swaps_as_in_the_rule_books_examples() {
    assert_eq!(
        group_with_colours([(2000, "WB"), (1980, "BW"), (1800, "WB"), (1500, "BW")], "uschess"),
        "1-4 3-2"
    );
    assert_eq!(
        group_with_colours([(2050, "WBW"), (1870, "BWB"), (1850, "WBW"), (1780, "BWB")], "uschess"),
        "4-1 2-3"
    );
    assert_eq!(
        group_with_colours([(2050, "WBW"), (1870, "BWB"), (1850, "WBW"), (1750, "BWB")], "uschess"),
        "2-1 4-3"
    );
}

#[test]
fn us_chess_leaves_a_clash_that_only_a_large_swap_would_remove() {
    let far_apart = [(2200, "WB"), (2000, "BW"), (1800, "WB"), (1600, "BW")];
    assert_eq!(group_with_colours(far_apart, "uschess"), "1-3 4-2");
    assert_eq!(group_with_colours(far_apart, "uschess:alternate=200"), "1-4 3-2");
    assert_eq!(group_with_colours(far_apart, "british"), "1-4 3-2");
}

#[test]
fn us_chess_gives_the_bye_to_the_lowest_who_is_rated() {
    assert_eq!(next(written(&[1800, 1700, 1600, 0, 0], 5, &[]), "uschess"), "1-4 5-2 3-0");
}

#[test]
fn the_british_downfloater_comes_from_the_middle_and_is_due_the_commoner_colour() {
    let after_one = || {
        written(&[200, 190, 180, 170, 160, 150, 140, 130, 120, 110], 5, &["1>6 7<2 3>8 9<4 5>10"])
    };
    assert_eq!(next(after_one(), "british"), "4-1 2-5 6-3 10-7 8-9");
}

/// The next round, once everybody from this number on has withdrawn.
fn next_without(
    first_gone: usize,
    ratings: &[u16],
    planned: u8,
    rounds: &[&str],
    name: &str,
) -> String {
    let gone: String = (first_gone..=ratings.len()).map(|no| format!("{no}-Z ")).collect();
    next(written(ratings, planned, &[rounds, &[&gone]].concat()), name)
}

/// Four of the five leaders are due White, and of the two below them 4 is due Black.
#[test]
fn dubov_moves_the_lowest_aro_across_in_1997_and_a_middle_one_in_2026() {
    let ratings =
        [2100, 2050, 2000, 1950, 1900, 1850, 1800, 1600, 1800, 1750, 1700, 1650, 1500, 1500];
    let second =
        |name: &str| next_without(9, &ratings, 5, &["1>9 13=2 8<3 4=14 11<5 10<6 12<7"], name);
    assert_eq!(second("dubov-1997"), "7-1 5-3 6-4 2-8");
    assert_eq!(second("dubov"), "3-1 6-7 5-4 2-8");
}

/// 1 leads alone. 2 has just met a higher score, and is the only one on the next score.
#[test]
fn dubov_of_1997_moves_nobody_up_twice_running_unless_it_must_or_the_round_is_the_last() {
    let ratings = [2200, 2100, 2000, 1900, 1500, 1500, 1500, 1500];
    let rounds = ["1>5 2=6 3<7 8=4", "8<1 7<2 5=3 4<6"];
    assert_eq!(next_without(5, &ratings, 5, &rounds, "dubov-1997"), "1-4 3-2");
    assert_eq!(next_without(5, &ratings, 3, &rounds, "dubov-1997"), "2-1 3-4");
    assert_eq!(next_without(3, &ratings, 5, &rounds, "dubov-1997"), "2-1");
}

#[test]
fn koltanowski_keeps_club_mates_apart_and_screens_winners_against_losers() {
    for seed in 1..20 {
        let name = format!("koltanowski:seed={seed}");
        let mut draft = written(&[0; 8], 6, &[]);
        draft.players.iter_mut().for_each(|player| {
            player.club = Some(["Yeovil", "Wells"][usize::from(player.no.0 > 4)].to_owned())
        });
        let first = pair(&draft.validate().unwrap(), &system(&name), None).unwrap();
        assert!(first.boards.iter().all(|board| (board.white.0 > 4) != (board.black.0 > 4)));

        // 1 and 2 have just lost, 7 and 8 have just won; 1 and 7 are due White, 2 and 8 Black.
        let draft = written(&[0; 8], 6, &["1>5 6<2 7<3 4>8", "3>1 2<4 5<7 8>6"]);
        let third = boards(&pair(&draft.validate().unwrap(), &system(&name), None).unwrap());
        assert!(third.contains("1-8") && third.contains("7-2"), "{third}");
    }
}

#[test]
fn a_system_prints_as_it_can_be_typed_without_its_defaults() {
    assert_eq!(system("Swiss").to_string(), "dutch");
    assert_eq!(system("crouch:gap=4:tail=reverse").to_string(), "crouch:tail=reverse");
    assert!("dubof".parse::<System>().unwrap_err().to_string().contains("Did you mean \"dubov\"?"));
    assert!("knockout:accelerate=baku".parse::<System>().is_err());
    for (listing, setting) in System::catalogue()
        .iter()
        .flat_map(|listing| listing.settings.iter().map(move |setting| (listing, setting)))
    {
        for value in if setting.choices.is_empty() { &["2"] } else { setting.choices } {
            let chosen = system(&format!("{}:{}={value}", listing.name, setting.key));
            assert_eq!(system(&chosen.to_string()), chosen);
        }
    }
}
