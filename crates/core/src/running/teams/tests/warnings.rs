use super::*;

fn warnings(divisions: &[&Event], at: usize) -> Vec<String> {
    Divisions::new(divisions, divisions.len() - 1).warnings(at)
}

fn one_match() -> Event {
    let changes = [squad(1, "Abel=1900;Birk=1850;Cole=1700"), fixture(1, 2, "2026-10-05")];
    after(&league(3, "Ashby;Brent"), changes)
}

#[test]
fn boards_follow_the_squad_and_the_ratings_within_the_tolerance() {
    let event = with_rules(&one_match(), |rules| rules.rating_tolerance = Some(50));
    let of = |names| warnings(&[&typed(&[&event], 1, Side::Home, names)], 0);
    assert_eq!(of("Abel;Birk;Cole"), [""; 0]);
    assert_eq!(
        of("Birk;Abel"),
        ["Abel, on board 2 for Ashby, is higher in the squad than Birk on board 1."]
    );
    assert_eq!(
        of("Dunn 1799;Birk"),
        ["Birk, on board 2 for Ashby, is rated 51 points above Dunn on board 1, and the rules \
             allow only 50."]
    );
    assert!(of("Cole;Abel;Birk")[0].ends_with("squad order on 1 other board too."));
    assert_eq!(of("Abel;;Cole"), ["Ashby has nobody on board 2, but a player on board 3."]);
    assert_eq!(of("Abel;Abel"), ["Abel, on board 2 for Ashby, is on board 1 as well."]);
}

/// Reed has played for Ashby A on 5 and 19 October, and Abel is in its squad.
fn two_divisions() -> [Event; 2] {
    let divisions = made(Kind::RoundRobin, 2, "One:;Ashby A;Brent;Two:;Ashby B;Cole");
    let fixtures = |days: &[&str]| Vec::from_iter(days.iter().map(|day| fixture(1, 2, day)));
    let upper =
        after(&after(&divisions[0], [squad(1, "Abel")]), fixtures(&["2026-10-05", "2026-10-19"]));
    let upper = typed(&[&typed(&[&upper], 1, Side::Home, "Reed")], 2, Side::Home, "Reed");
    let lower = after(&divisions[1], fixtures(&["2026-10-12", "2026-10-19", "2026-10-26"]));
    [upper, with_rules(&lower, |rules| rules.reserve_limit = Some(2))]
}

#[test]
fn eligibility_looks_at_the_other_divisions() {
    let [upper, lower] = two_divisions();
    let of = |no: u16, side, name| {
        warnings(&[&upper, &typed(&[&upper, &lower], no, side, name)], usize::from(no) - 1)
            .join(" ")
    };
    assert_eq!(of(1, Side::Home, "Reed"), "");
    assert!(of(1, Side::Home, "Abel").ends_with("is registered for a higher team, Ashby A."));
    assert!(of(2, Side::Home, "Reed").ends_with("also played for Ashby A on the same day."));
    assert!(
        of(3, Side::Home, "Reed")
            .ends_with("had played 2 times for Ashby A, and so is tied to that team.")
    );
    assert!(of(1, Side::Away, "Reed").ends_with("for Cole, has also played for Ashby A."));
}

#[test]
fn playing_up_is_no_breach_whichever_division_is_listed_first() {
    let [upper, lower] = two_divisions();
    let lower = after(&lower, [squad(1, "Reed")]);
    assert_eq!(warnings(&[&lower, &upper], 1), [""; 0]);
}
