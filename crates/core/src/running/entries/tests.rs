use super::*;
use crate::{
    event::{ByeKind, Date, Draft, Event, Issuer, Kind, ListRating, Rating, RatingKind, StartNo},
    people::{ListExtract, ListedPlayer, look_up},
    running::{Change, cut, pair_next},
};

/// Each line is `name|code|standard|rapid`.
fn list(lines: &[&str]) -> Vec<ListExtract> {
    let line = |text: &&str| {
        let parts = Vec::from_iter(text.split('|'));
        let speeds = [Speed::Standard, Speed::Rapid].into_iter().zip(&parts[2..]);
        let rating = |(speed, it): (Speed, &&str)| {
            Some(ListRating::new(Issuer::Ecf, speed, Rating(it.parse().ok()?)))
        };
        ListedPlayer {
            id: Some(parts[1].to_owned()),
            ids: [(Issuer::Ecf, parts[1].to_owned())].into(),
            ratings: speeds.filter_map(rating).collect(),
            ..ListedPlayer::new(parts[0], None)
        }
    };
    vec![ListExtract {
        issuer: Some(Issuer::Ecf),
        month: None,
        players: lines.iter().map(line).collect(),
    }]
}

const LIST: [&str; 5] = [
    "Marlow, Ann|990001K|2098|2050",
    "Quince, Ben|990002A|1680",
    "Tennant, Cal|990003C|1590",
    "Ashby, Dev|990004E|2385",
    "Sallow, Eva|990005G||1502",
];
const SHEET: [&str; 5] = [
    "Ben Quince|Minor U1600|",
    "Ann Marlow|Open|",
    "Dev Ashby|Open|1",
    "Eva Sallow|Minor U1600|2",
    "Cal Tenant|Minor U1600|",
];

/// Each line is `name|section|bye`.
fn sheet(lines: &[&str]) -> EntrySheet {
    let mut sheet = EntrySheet { is_table: true, ..EntrySheet::default() };
    for (line, text) in (2..).zip(lines) {
        let parts = Vec::from_iter(text.split('|'));
        let mut entry = SheetEntry::of(line, Player::new(StartNo(0), parts[0]));
        let section = Section::on_a_form(parts[1]);
        entry.section = section.as_ref().map(|section| section.name.clone());
        entry.byes.extend(parts[2].parse::<u8>().ok().and_then(Round::new));
        let section = section.filter(|it| !sheet.sections.contains(it));
        sheet.sections.extend(section);
        sheet.entries.push(entry);
    }
    sheet
}

fn blank() -> Event {
    let mut draft = Draft::default();
    (draft.details.first_day, draft.rules.kind) = (Date::new(2026, 11, 7), Some(Kind::Swiss));
    draft.rules.planned_rounds = Round::new(5);
    draft.validate().unwrap()
}

/// Each doubt is settled as its first candidate.
fn congress(lines: &[&str], kinds: &str) -> Entered {
    let mut lookups = look_up(sheet(lines).players(), &list(&LIST));
    lookups.iter_mut().for_each(|lookup| lookup.decide(Some(0)));
    let (sheet, kinds) = (sheet(lines).filled_in(&lookups), self::kinds(kinds));
    new_congress(&blank(), &sheet.sections_in_order(), &sheet, &kinds, "a").unwrap()
}

fn kinds(text: &str) -> Vec<RatingKind> {
    text.split(' ').map(|kind| kind.parse().unwrap()).collect()
}

/// Surnames and ratings, with `e` for an estimate, `!` for over the limit, and each bye's round.
fn shown(sections: &[Event]) -> Vec<String> {
    let section = |event: &Event| {
        let player = |player: &Player| {
            let mut text = player.name.split(',').next().unwrap().to_owned();
            text.extend(player.rating.map(|rating| format!(" {rating}")));
            text.extend(player.estimated.then_some('e'));
            text.extend(is_over_limit(event, player).then_some('!'));
            for bye in event.byes().iter().filter(|bye| bye.player == player.no) {
                let kind = if bye.kind == ByeKind::Half { '½' } else { '0' };
                text += &format!(" {kind}@{}", bye.round.unwrap());
            }
            text
        };
        format!(
            "{}: {}",
            event.title(),
            Vec::from_iter(event.players().iter().map(player)).join(", ")
        )
    };
    sections.iter().map(section).collect()
}

#[test]
fn a_sheet_becomes_sections_with_their_byes_and_limits() {
    assert_eq!(default_seeding(&list(&LIST)), kinds("ecf"));
    let made = congress(&SHEET, "ecf").sections;
    let expected =
        ["Open: Ashby 2385 ½@1, Marlow 2098", "Minor: Quince 1680!, Tennant 1590, Sallow ½@2"];
    assert_eq!(shown(&made), expected);
    assert_eq!(made[1].rules().rating_system.as_deref(), Some("ecf"));
    assert_eq!(made[1].details().congress.as_ref().unwrap().section, 2);
}

#[test]
fn a_fallback_rating_is_an_estimate() {
    let made = congress(&SHEET, "ecf ecf-rapid").sections;
    assert_eq!(shown(&made)[1], "Minor: Quince 1680!, Tennant 1590, Sallow 1502e ½@2");
}

#[test]
fn a_bye_past_the_last_round_and_a_missing_section_are_told() {
    let made = congress(&["Ann Marlow|Open|6", "Ben Quince|U1700|", "Cal Tennant||"], "ecf");
    assert_eq!(shown(&made.sections), ["Open: Marlow 2098", "U1700: Quince 1680, Tennant 1590"]);
    assert_eq!(Vec::from_iter(made.notes.iter().map(|note| note.0)), [2, 4]);
}

#[test]
fn a_longer_copy_adds_only_the_new_entries() {
    let mut before = congress(&SHEET, "ecf").sections;
    let mut renamed = before[1].to_draft();
    renamed.details.section = Some("Challengers".to_owned());
    before[1] = renamed.validate().unwrap();
    let more = ["zed newcomer|Minor|3", "Ann Marlow|Blitz|"];
    let longer = sheet(&[&SHEET[..], &more].concat());
    let lookups = look_up(longer.players(), &list(&LIST));
    let longer = longer.filled_in(&lookups);
    let standings = standings_of(&before, &longer, &lookups);
    let added = add_entries(&before, Some(0), (&longer, &standings), &[], "b").unwrap();
    assert_eq!(added.sections[0], before[0]);
    assert_eq!(
        shown(&added.sections[1..]),
        ["Challengers: Quince 1680!, Tennant 1590, Newcomer ½@3, Sallow ½@2", "Blitz: Marlow 2098"]
    );
}

#[test]
fn a_refresh_numbers_the_players_again_only_before_round_1() {
    let before = congress(&SHEET, "ecf").sections;
    let newer = list(&["Tennant, Cal|990003C|1700", "Marlow, Ann|990001K|2098"]);
    let refreshed = |sections: &[Event]| {
        let lookups = look_up(sections.iter().flat_map(Event::players), &newer);
        refresh(sections, &lookups, &kinds("ecf"), false).unwrap()
    };
    let early = refreshed(&before);
    assert_eq!(shown(&early.sections)[1], "Minor: Tennant 1700!, Quince 1680!, Sallow ½@2");
    let [RatingChange { old, .. }] = early.changes[..] else { panic!() };
    assert_eq!(old, Some(Rating(1590)));
    let late = refreshed(&[pair_next(&before[1]).unwrap().0.event]);
    assert!(shown(&late.sections)[0].starts_with("Minor: Quince 1680!, Tennant 1700!"));
}

#[test]
fn whoever_has_not_come_misses_round_1_unless_they_come_in_time() {
    let arrive = |event: &Event, no| {
        Change::Arrive { player: StartNo(no), arrived: true }.apply(event).unwrap().event
    };
    let minor = arrive(&congress(&SHEET, "ecf").sections[1], 1);
    assert_eq!(shown(&[without_absent(&minor, true).unwrap()]), ["Minor: Quince 1680!"]);
    let late = arrive(&without_absent(&minor, false).unwrap(), 2);
    assert_eq!(shown(&[late]), ["Minor: Quince 1680!, Tennant 1590, Sallow 0@1 ½@2"]);
}

#[test]
fn a_section_is_read_as_forms_offer_it() {
    for (answer, name, limit) in [
        ("Open (£35)", "Open", None),
        ("open section - £35.00", "Open", None),
        ("Open (£35, U18 £25)", "Open", None),
        ("Major U1900", "Major", Some("U1900")),
        ("The Major (under 1900) £30", "Major", Some("U1900")),
        ("Under 1500", "U1500", Some("U1500")),
        ("u-12 Girls", "Girls", Some("U12")),
        ("Section b", "Section B", None),
    ] {
        let read = Section::on_a_form(answer).unwrap();
        assert_eq!((&*read.name, read.limit.as_deref()), (name, limit), "{answer}");
    }
}

#[test]
fn the_strongest_section_comes_first() {
    for order in [["Open", "Major", "Minor", "Blitz"], ["Open", "U2000", "U1600", "U12"]] {
        let lines = Vec::from_iter(order.iter().rev().map(|section| format!("A|{section}|")));
        let sheet = sheet(&Vec::from_iter(lines.iter().map(String::as_str)));
        assert_eq!(Vec::from_iter(sheet.sections_in_order().into_iter().map(|it| it.name)), order);
    }
}

#[test]
fn splitting_keeps_the_limits() {
    let whole = congress(&["Ann Marlow||", "Ben Quince||"], "ecf").sections.remove(0);
    let limits = cut(&whole, "Open; Major: U1900").unwrap().into_iter();
    assert_eq!(
        Vec::from_iter(limits.map(|it| it.rules().limit.clone())),
        [None, Some("U1900".into())]
    );
}
