//! Prizes that need the event itself: tags, slow starters and teams.

use super::*;
use crate::event::{Birth, Draft, Game, GameResult, join_as_congress};

/// Each entrant is `name/club/tag/results`, and meets stand-ins who are nobody's rivals.
fn section(name: &str, entrants: &[&str]) -> Event {
    let mut draft = Draft::default();
    (draft.details.section, draft.details.first_day) =
        (Some(name.to_owned()), "2026-05-15".parse().ok());
    for (no, entrant) in (1..).zip(entrants) {
        let parts = Vec::from_iter(entrant.split('/'));
        let mut player = Player::new(StartNo(no), parts[0]);
        player.club = Some(parts[1].to_owned()).filter(|club| !club.is_empty());
        player.tags.extend(Some(parts[2].to_owned()).filter(|tag| !tag.is_empty()));
        draft.players.push(player);
        for (round, result) in Round::up_to(9).zip(parts[3].chars()) {
            let other = StartNo(100 * no + u32::from(round.number()));
            let mut stand_in = Player::new(other, format!("Stand-in {other}"));
            stand_in.born = Some(Birth::Year(2000));
            draft.players.push(stand_in);
            let results = [('1', GameResult::FIRST_WINS), ('0', GameResult::SECOND_WINS)];
            let result =
                results.iter().find(|it| it.0 == result).map_or(GameResult::DRAW, |it| it.1);
            draft.games.push(Game::new(StartNo(no), other, result).in_round(round));
        }
    }
    draft.validate().unwrap()
}

fn open() -> Event {
    let entrants = [
        "Ash/Wells/Somerset/1111",
        "Birch/Wells CC/veteran/111=",
        "Cole/Bath/Somerset/0=11",
        "Dean/Bath//0011",
    ];
    section("Open", &entrants)
}

fn minor() -> Event {
    section("Minor", &["Eyre/Bath B//1111", "Ford/Wells//=000", "Gale/Frome/Devon/1110"])
}

fn settled(list: &str, event: &Event, others: &[&Event]) -> Result<Settlement, SpecError> {
    list.parse::<PrizeList>().unwrap().settle_among(&Standings::of(event), others)
}

fn winners(list: &str) -> Vec<String> {
    let event = open();
    let awards = settled(list, &event, &[]).unwrap().awards;
    awards.iter().map(|it| format!("{} {}", event.label_at(it.player), it.amount.0 / 100)).collect()
}

fn teams(list: &str, event: &Event, others: &[&Event]) -> Vec<String> {
    let teams = settled(list, event, others).unwrap().teams.remove(0).teams;
    teams.iter().map(|it| format!("{} {} {}", it.name, it.total, it.amount.0)).collect()
}

#[test]
fn money_for_a_tag_passes_down_unless_it_is_on_top() {
    assert_eq!(winners("1st £90; Best Somerset player £20"), ["Ash 90", "Cole 20"]);
    assert_eq!(winners("1st £90; Best Somerset player £20 (extra)"), ["Ash 90", "Ash 20"]);
    assert_eq!(winners("Best Bath player £20"), ["Cole 20"]);
}

#[test]
fn a_trophy_for_a_tag_goes_to_the_best_whatever_else_they_win() {
    let holders = |list| {
        let trophies = settled(list, &open(), &[]).unwrap().trophies;
        Vec::from_iter(trophies.iter().map(|trophy| trophy.players[0]))
    };
    assert_eq!(holders("1st: cup; Best Somerset player: shield"), [0, 0]);
    assert_eq!(holders("1st: cup; Best Somerset player (not on top): shield"), [0, 2]);
}

#[test]
fn a_word_is_a_tag_only_if_somebody_in_the_congress_has_it() {
    let cause = settled("Best Somerst player £20", &open(), &[]).unwrap_err().0;
    assert!(cause.contains("Did you mean \"Somerset\"?"), "{cause}");
    assert!(settled("Wmoen: 20", &open(), &[]).unwrap_err().0.contains("\"women\""));
    assert!(settled("Best veteran £5", &minor(), &[]).unwrap_err().0.contains("from what age"));
    for (list, others) in [("Best Devon player £20", &[&minor()][..]), ("tag Devon: 20", &[][..])]
    {
        assert_eq!(settled(list, &open(), others).unwrap().unawarded.len(), 1);
    }
}

#[test]
fn a_veteran_of_unknown_age_is_named_and_a_tag_stands_in() {
    assert_eq!(winners("Best veteran (60+) £20"), ["Birch 20"]);
    let note = Standings::of(&open()).note_on(&"veterans 60+".parse().unwrap()).unwrap();
    assert!(note.contains("Ash; Cole; Dean.") && note.ends_with("the tag \"veteran\"."), "{note}");
}

#[test]
fn a_slow_starter_has_the_best_final_score_after_a_bad_start() {
    assert_eq!(winners("Slow starter (½/2) £20"), ["Cole 20"]);
    assert_eq!(winners("Slow starter (0/2) £20"), ["Dean 20"]);
    assert_eq!(winners("Places: 9, 8, 7; Slow starter (½/2): 5")[2..], ["Cole 7", "Dean 5"]);
    assert_eq!(winners("Slow starter (4/5) £20"), [""; 0], "round 5 is still to come");
}

#[test]
fn a_team_is_a_clubs_best_scores_in_every_section_or_in_one() {
    let (open, minor) = (open(), minor());
    let across = "Team prize (best 3 scores): £60, £20";
    assert_eq!(teams(across, &open, &[&minor]), ["Bath 8½ 6000", "Wells 8 2000"]);
    assert_eq!(teams(across, &minor, &[&open]), teams(across, &open, &[&minor]));
    let within = "Team prize (best 2 scores in this section): £60";
    assert_eq!(teams(within, &open, &[&minor]), ["Wells 7½ 6000", "Bath 4½ 0"]);
    assert_eq!(
        teams("Team prize (best 2 scores by tag): £60", &open, &[&minor]),
        ["Somerset 6½ 6000"]
    );
    assert_eq!(settled(across, &open, &[]).unwrap().unawarded.len(), 2, "no club has three");
}

#[test]
fn level_teams_share_to_the_penny_and_one_person_counts_once() {
    let (open, again) = (open(), section("Blitz", &["Ash/Wells//1111", "Hill/Bath//11111"]));
    let paid = teams("Team prize (best 2 scores): £50.01", &open, &[&again]);
    assert_eq!(paid, ["Bath 7½ 2501", "Wells 7½ 2500"]);
}

#[test]
fn a_prize_for_the_congress_is_not_settled_on_one_section_of_it() {
    let mut sections = [open(), minor()];
    join_as_congress(&mut sections, "frome");
    let alone = settled("Team prize (best 2 scores): £60", &sections[0], &[]).unwrap();
    assert!(alone.teams[0].lacks_sections && alone.unawarded.len() == 1);
}

#[test]
fn a_prize_for_the_congress_is_paid_once() {
    let list = |team: &str| {
        format!("1st £9; Team prize (best 2 scores){team}").parse::<PrizeList>().unwrap()
    };
    assert_eq!(list(" £60").without_those_of(&list(" £60")).unwrap().fund(), Money(900));
    assert!(list(" £60").without_those_of(&list(" £50")).is_err());
    let own = list(" in this section £60");
    assert_eq!(own.clone().without_those_of(&own).unwrap().fund(), Money(6900));
}

#[test]
fn a_heading_begins_the_prizes_of_one_section() {
    let fund = |text, section| {
        let list = PrizeList::of_section(text, section, &["Open", "Major", "Minor"]);
        list.map(|list| list.map(|list| list.fund().0 / 100)).map_err(|cause| cause.0)
    };
    let text = "Best junior £5\n[Open]\n1st £90\n[minor] 1st £40; 2nd £20";
    assert_eq!(
        ["Open", "Major", "Minor"].map(|it| fund(text, it)),
        [95, 5, 65].map(|it| Ok(Some(it)))
    );
    assert_eq!(fund("[Open]; 1st £90", "Major"), Ok(None));
    assert!(fund("[Open]\n1st £9\n[Minor]\nU16OO £4", "Minor").unwrap_err().starts_with("Line 4"));
    assert!(fund("[Mnior] 1st £9", "Open").unwrap_err().contains("Did you mean \"Minor\"?"));
}

#[test]
fn a_remark_may_follow_a_semicolon() {
    let (typed, plain) = ("Places: £20; # agreed; [Minor] to follow", "Places: £20");
    assert_eq!(winners(typed), winners(plain));
    let list = PrizeList::of_section(typed, "Open", &["Open"]).unwrap().unwrap();
    assert_eq!(list.classes().len(), 1);
}

#[test]
fn a_dash_may_stand_for_the_colon_and_the_usual_rule_may_be_stated() {
    let classes = |text: &str| text.parse::<PrizeList>().map(|list| list.classes().to_vec());
    assert_eq!(
        classes("Places: £20\nBest junior - book token\nOnly one prize per player.").unwrap(),
        classes("Places: £20\nBest junior: book token").unwrap()
    );
    assert!(classes("Places: £20\nJuniors - please bring clocks").is_err());
}

#[test]
fn a_simulation_refuses_what_it_cannot_pay() {
    let check = |list: &str| {
        list.parse::<PrizeList>().unwrap().check_for_simulation(open().players().iter(), None)
    };
    assert_eq!(check("1st £9; Best Somerset player (extra) £5"), Ok(()));
    for list in ["Slow starter (0/2) £5", "Team (best 2 scores) £5", "Best Devon player £5"] {
        assert!(check(list).is_err(), "{list}");
    }
}
