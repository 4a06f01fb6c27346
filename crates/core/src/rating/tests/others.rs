use super::*;

mod uschess {
    use super::*;

    fn by_hand(player: &str, results: &str) -> Option<i32> {
        solo("uschess:passes=1", "2015-07-01", player, results).new
    }

    /// From Glickman's "Approximating Formulas for the US Chess Rating System".
    #[test]
    fn the_two_formulas_give_the_published_examples() {
        assert_eq!(by_hand("1500 games=6", "+1400 -1550 =1650"), Some(1511));
        assert_eq!(by_hand("1300 games=45", "+1250 +1400 +1500 =1550"), Some(1465));
    }

    #[test]
    fn the_bonus_threshold_goes_by_date() {
        let new =
            |date| solo("uschess:passes=1", date, "1300 games=45", "+1250 +1400 +1500 =1550").new;
        assert_eq!(
            ["2017-04-30", "2017-05-01", "2023-02-01", "2025-01-01"].map(new),
            [1465, 1461, 1465, 1469].map(Some)
        );
    }

    #[test]
    fn a_win_against_somebody_400_below_leaves_a_provisional_rating_alone() {
        assert_eq!(by_hand("1500 games=4", "+900"), Some(1500));
    }

    #[test]
    fn a_full_score_from_nothing_is_400_above_the_best_opponent_and_at_most_2700() {
        assert_eq!(by_hand("", "+1500 +1700"), Some(2100));
        assert_eq!(by_hand("", "+2500"), Some(2700));
    }

    #[test]
    fn floors_are_absolute_earned_or_listed() {
        assert_eq!(by_hand("", "-100*4"), Some(101));
        assert_eq!(by_hand("1941", "-1000*20"), Some(1700));
        assert_eq!(by_hand("1941 floor=1900", "-1000*20"), Some(1900));
        assert!(by_hand("1941 games=25", "-1000*20") < Some(1700));
    }

    #[test]
    fn dual_rating_quarters_k_from_2500() {
        let gain = |scheme| solo(scheme, TODAY, "2500", "+2500").gain();
        assert_eq!(
            (gain("uschess:passes=1"), gain("uschess:passes=1:dual=true")),
            (Some(8), Some(2))
        );
    }

    #[test]
    fn the_second_pass_meets_opponents_at_their_intermediate_ratings() {
        // Each is first moved 400 ÷ 3 from 1500, and then (2 × 1500 + 1366.67 + 400) ÷ 3 is 1588.89.
        let changes = group("uschess", TODAY, "A 1500 games=2, B 1500 games=2", "A>B");
        assert_eq!(new_ratings(&changes), [Some(1589), Some(1411)]);
    }
}

mod ecf {
    use super::*;

    fn new(player: &str, results: &str) -> Option<i32> {
        solo("ecf", TODAY, player, results).new
    }

    #[test]
    fn a_new_player_has_one_imaginary_draw_set_by_age_and_speed() {
        assert_eq!(new("", "+1500 =1600 -1700"), Some(1650));
        assert_eq!(new("born=2016-01-01", "=1200"), Some(1100));
        assert_eq!(solo("ecf:speed=rapid", TODAY, "", "=1500").new, Some(1600));
    }

    #[test]
    fn a_partial_rating_stands_in_for_the_games_behind_it() {
        assert_eq!(new("1500 games=3", "=2000"), Some(1600));
    }

    #[test]
    fn a_junior_gains_twice_as_fast_and_loses_no_faster() {
        assert_eq!(new("1500", "+1500"), Some(1510));
        assert_eq!(new("1500 born=2012-01-01", "+1500"), Some(1520));
        assert_eq!(new("1500 born=2012-01-01", "-1500"), Some(1490));
    }

    #[test]
    fn k_times_the_games_is_at_most_700_without_rounding_k() {
        assert_eq!(new("1500", "+1500*36"), Some(1850));
    }

    #[test]
    fn a_game_against_a_partial_rating_can_count_half() {
        // The newcomer ends on 1800 − 193, against which 1800 expects 0.75.
        let gain = |scheme| group(scheme, TODAY, "A 1800 k=40, N", "A>N")[0].gain();
        assert_eq!((gain("ecf"), gain("ecf:partial=half")), (Some(10), Some(5)));
    }
}

/// From Harkness's Official Chess Handbook.
#[test]
fn harkness_adds_ten_for_each_per_cent_above_fifty() {
    assert_eq!(solo("harkness", "1955-06-01", "1600", "+1850*2 =1850 -1850*8").new, Some(1577));
}

#[test]
fn harkness_averages_the_events_and_not_the_games() {
    let players = "A 1600, B 1800";
    let events =
        [event_on("1955-01-01", players, "A>B"), event_on("1955-02-01", players, "A=B A=B A=B")];
    assert_eq!(Ratings::new(&events, &options("harkness")).unwrap().changes()[0].new, Some(2050));
}

/// From Glickman's "Example of the Glicko-2 system".
#[test]
fn glicko2_gives_the_papers_example() {
    let players = "Me 1500 rd=200, A 1400 rd=30, B 1550 rd=100, C 1700 rd=300, Idle 1500 rd=200";
    let changes = group("glicko2", TODAY, players, "Me>A B>Me C>Me");
    let shown = |change: &RatingChange| {
        change.extras.iter().flatten().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(changes[0].new, Some(1464));
    assert_eq!(shown(&changes[0]), ["151.52", "0.059996"]);
    assert_eq!(shown(&changes[4]), ["200.27", "0.06"]);
}

mod elo {
    use super::*;

    /// From Wikipedia's "Elo rating system".
    #[test]
    fn the_change_is_k_times_the_score_above_expectation() {
        assert_eq!(
            solo("elo:k=32", TODAY, "1613", "-1609 =1477 +1388 +1586 -1720").new,
            Some(1601)
        );
    }

    #[test]
    fn game_by_game_the_second_game_uses_the_result_of_the_first() {
        let new = |scheme| group(scheme, TODAY, "A, B", "A>B A>B")[0].new;
        assert_eq!((new("elo:k=32"), new("elo:k=32:update=game")), (Some(1532), Some(1531)));
    }

    #[test]
    fn each_setting_has_its_effect() {
        let new = |settings, player| {
            solo(&format!("elo:{settings}"), TODAY, player, "-1000").new.unwrap()
        };
        assert_eq!(new("k=110:cap=400", "1800"), 1700);
        assert_eq!(new("k=100:curve=table", "1100"), 1036);
        assert_eq!(new("start=1000:newk=40", ""), 980);
        assert_eq!(new("newk=40", "1000 games=20"), 990);
        assert_eq!(new("newk=40:floor=995", "1000"), 995);
    }
}

mod dwz {
    use super::*;

    const OLD: &str = "2026-06-07";

    /// From the Wertungsordnung of 8 June 2026.
    #[test]
    fn the_update_gives_the_federations_example() {
        let change = solo(
            "dwz",
            TODAY,
            "1300 games=77 born=1960-01-01",
            "-1950 -1700 -1494 +1179 -1476 -1800",
        );
        assert_eq!((change.new, change.extras[0].unwrap().value), (Some(1292), 78.0));
    }

    #[test]
    fn the_edition_changes_on_8_june_2026() {
        // E is 16 + 15, limited to 30 and to 5 × the index. The new K at index 1 is 60.
        assert_eq!(solo("dwz", OLD, "2000", "+2000*2").gain(), Some(25));
        assert_eq!(solo("dwz", OLD, "2000 games=1", "+2000").gain(), Some(67));
        assert_eq!(solo("dwz", "2026-06-08", "2000 games=1", "+2000").gain(), Some(30));
    }

    #[test]
    fn a_low_first_rating_is_lifted() {
        assert_eq!(solo("dwz", TODAY, "", "=1500*5").new, Some(1540));
        assert_eq!(solo("dwz", TODAY, "", "=550*5").new, Some(1136));
        assert_eq!(solo("dwz", OLD, "", "=400*5").new, Some(750));
    }

    #[test]
    fn only_the_new_edition_gives_a_first_rating_for_a_full_score() {
        assert_eq!(solo("dwz", OLD, "", "+2000*5").new, None);
        // 5½ from 6 is 1.383 deviations of 282.84.
        assert_eq!(solo("dwz", TODAY, "", "+2000*5").new, Some(2391));
    }

    #[test]
    fn newcomers_who_drop_points_only_to_each_other_still_get_a_level() {
        let games = format!("{} {} U=V", "U>A ".repeat(5), "V>A ".repeat(5));
        let changes = group("dwz", TODAY, "U, V, A 2000", &games);
        assert_eq!(changes[0].new, changes[1].new);
        assert!((2391..2500).contains(&changes[0].new.unwrap()), "{changes:?}");
    }

    #[test]
    fn an_exceptional_performer_is_worth_the_performance_to_opponents() {
        let changes = group("dwz", TODAY, "Star 1600, A 2000", &"Star=A ".repeat(5));
        assert_eq!((changes[0].performance, changes[1].gain()), (Some(2000), Some(0)));
    }
}
