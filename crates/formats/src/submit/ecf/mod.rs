//! The ECF's results file: a run of `#NAME=value` fields.

mod results;

use std::collections::BTreeMap;

use wallchart_core::{
    event::{Birth, Date, Event, Game, Issuer, Player, Sex},
    people::Entrants,
};

use super::{
    Detail, FIRST_DAY, LAST_DAY, NAME, NAMES, SubmissionWriter, ascii, file_stem, is_digits,
    is_penalty,
};
use crate::ecf::code::{has_right_letter, is_code};

const CODE: Detail = Detail::new("event-code", "The code that the ECF gave the event", "ANYT26");
const INDEX: Detail = Detail::new("index", "A higher number replaces an earlier file", "1");
const OFFICER: Detail = Detail::new("officer", "The results officer", "A Grader");
const OFFICER_ADDRESS: Detail =
    Detail::new("officer-address", "Their e-mail address", "grader@example.org");
const TREASURER: Detail = Detail::new("treasurer", "The treasurer", "A Treasurer");
const TREASURER_ADDRESS: Detail =
    Detail::new("treasurer-address", "Their address", "1 High Street");
const TIME: Detail = Detail::new(
    "time",
    "Minutes for the game, or moves/minutes and then the rest",
    "90 or 40/90,30",
);
const INCREMENT: Detail = Detail::new("increment", "Seconds added for each move, if any", "30");
const CLUB: Detail =
    Detail::new("club-code", "The club of any player who is new to the ECF", "4XYZ");

pub(super) const DETAILS: &[Detail] = &[
    CODE,
    INDEX,
    NAME,
    FIRST_DAY,
    LAST_DAY,
    OFFICER,
    OFFICER_ADDRESS,
    TREASURER,
    TREASURER_ADDRESS,
    TIME,
    INCREMENT,
    CLUB,
    NAMES,
];

/// The fields of one line.
type EcfLine = Vec<(&'static str, String)>;

pub(super) fn write(form: &mut SubmissionWriter) -> Vec<(String, Vec<u8>)> {
    let name = form.name();
    let mut lines: Vec<EcfLine> = vec![vec![("EVENT DETAILS", String::new())]];
    lines.extend(event(form, &name).into_iter().map(|field| vec![field]));
    let (players, pins) = player_list(form.sections);
    check_players(form, &players);
    form.each_at_fault(
        "the file has no score for a penalty such as ½–0",
        form.games(|game| is_rated(game) && is_penalty(game)),
    );
    form.each_to_check(
        "left out, for want of a result",
        form.games(|game| !game.result.is_decided()),
    );

    lines.push(vec![("PLAYER LIST", String::new())]);
    lines.extend(players.iter().zip(1..).map(|(player, pin)| player_line(form, player, pin)));
    for (section, pins) in form.sections.iter().zip(&pins) {
        lines.extend(results::games(form, section, &name, pins));
    }

    let mut text = String::new();
    for line in lines {
        for (field, value) in line {
            let value = ascii(&value);
            form.each_at_fault(
                "a # would end the field",
                value.contains('#').then_some(&value).into_iter(),
            );
            text +=
                &if value.is_empty() { format!("#{field}") } else { format!("#{field}={value}") };
        }
        text += "\r\n";
    }
    vec![(format!("{}.txt", file_stem(&name)), (text + "#FINISH#\r\n").into_bytes())]
}

fn event(form: &mut SubmissionWriter, name: &str) -> EcfLine {
    let [first, last] = form.days().map(|days| days.map(date)).unwrap_or_default();
    let index = form.required(INDEX, Some("1"));
    form.check(INDEX, &index, "a number", is_digits);
    let mut fields = vec![
        ("EVENT CODE", form.required(CODE, None)),
        ("SUBMISSION INDEX", index),
        ("EVENT NAME", name.to_owned()),
        ("EVENT DATE", first),
        ("FINAL RESULT DATE", last),
        ("RESULTS OFFICER", form.required(OFFICER, None)),
        ("RESULTS OFFICER ADDRESS", form.required(OFFICER_ADDRESS, None)),
        ("TREASURER", form.required(TREASURER, None)),
        ("TREASURER ADDRESS", form.required(TREASURER_ADDRESS, None)),
    ];
    let (time, increment) = (form.required(TIME, None), form.answer(INCREMENT));
    form.check(TIME, &time, "such as 90, 40/90,30 or 40/120,20/60,30", |time| {
        time_limit(time).is_some()
    });
    form.check(INCREMENT, increment.unwrap_or_default(), "a number", is_digits);
    fields.extend(time_limit(&time).into_iter().flatten());
    fields.extend(increment.map(|seconds| ("SECONDS PER MOVE", seconds.to_owned())));
    fields
}

fn time_limit(text: &str) -> Option<EcfLine> {
    const SESSIONS: [&str; 5] = [
        "MOVES FIRST SESSION",
        "MINUTES FIRST SESSION",
        "MOVES SECOND SESSION",
        "MINUTES SECOND SESSION",
        "MINUTES REST OF GAME",
    ];
    let marks: String = text.chars().filter(|letter| ",/".contains(*letter)).collect();
    let names = match marks.as_str() {
        "" => &["MINUTES FOR GAME"][..],
        "/," => &[SESSIONS[0], SESSIONS[1], SESSIONS[4]],
        "/,/" | "/,/," => &SESSIONS,
        _ => return None,
    };
    let figures = text.split([',', '/']).map(str::trim);
    names
        .iter()
        .zip(figures)
        .map(|(&name, figure)| is_digits(figure).then(|| (name, figure.to_owned())))
        .collect()
}

fn is_rated(game: &Game) -> bool {
    game.result.is_played() && !game.unrated
}

/// The indices of those who have a game to rate.
fn active(section: &Event) -> impl Iterator<Item = usize> {
    let has_game = |&at: &usize| {
        section.cards()[at]
            .entries()
            .iter()
            .filter_map(|entry| entry.game)
            .any(|game| is_rated(&section.games()[game]))
    };
    (0..section.players().len()).filter(has_game)
}

/// Six digits and a letter, whether or not it is the right one.
fn ecf_code(player: &Player) -> Option<String> {
    Some(player.id_from(Issuer::Ecf)?.trim().to_ascii_uppercase()).filter(|code| is_code(code))
}

/// Each person once, in the order of their PINs, and the PIN of each player of each section.
fn player_list(sections: &[Event]) -> (Vec<Player>, Vec<Vec<usize>>) {
    // A reserve plays in two divisions. In a congress, two sections have different people.
    let is_a_league = sections.iter().all(|it| it.team_play().is_some());
    let league = is_a_league.then(|| Entrants::of(&Vec::from_iter(sections)));
    let people = league.as_ref().map(Entrants::players).unwrap_or_default();
    let (mut coded, mut known) = (BTreeMap::new(), BTreeMap::new());
    let (mut players, mut all_pins) = (Vec::new(), Vec::new());
    for (number, section) in sections.iter().enumerate() {
        let mut pins = vec![0; section.players().len()];
        for at in active(section) {
            let person = league.as_ref().map(|league| league.in_event(number)[at] as usize);
            let player = person.map_or(&section.players()[at], |person| &people[person]);
            let unused = players.len() + 1;
            let next = person.map_or(unused, |person| *known.entry(person).or_insert(unused));
            pins[at] = ecf_code(player).map_or(next, |code| *coded.entry(code).or_insert(next));
            known.extend(person.map(|person| (person, pins[at])));
            players.extend((pins[at] == unused).then(|| player.clone()));
        }
        all_pins.push(pins);
    }
    (players, all_pins)
}

fn check_players(form: &mut SubmissionWriter, players: &[Player]) {
    form.check_names();
    form.check_shared_ids();
    let miscoded = players.iter().filter_map(|player| {
        ecf_code(player)
            .filter(|code| !has_right_letter(code))
            .map(|code| format!("{} ({code})", player.name))
    });
    form.each_at_fault("the check letter does not fit the code", miscoded);
    let new = players.iter().filter(|player| ecf_code(player).is_none()).map(|player| &player.name);
    match form.answer(CLUB) {
        None => form.each_at_fault(
            "no ECF code (give them one, or set club-code to enter them as new)",
            new,
        ),
        Some(_) => form.each_to_check("no ECF code, so the ECF will make new players of", new),
    }
}

fn player_line(form: &SubmissionWriter, player: &Player, pin: usize) -> EcfLine {
    let code = ecf_code(player);
    let is_new = code.is_none();
    let born = player
        .born
        .and_then(|born| if let Birth::Day(day) = born { Some(date(day)) } else { None });
    let fields = [
        ("PIN", Some(pin.to_string())),
        ("ECF CODE", code),
        ("NAME", form.surname_first(player)),
        ("CLUB CODE", form.answer(CLUB).filter(|_| is_new).map(str::to_owned)),
        ("DATE OF BIRTH", born.filter(|_| is_new)),
        (
            "GENDER",
            player
                .sex
                .filter(|_| is_new)
                .map(|sex| if sex == Sex::Female { "F" } else { "M" }.to_owned()),
        ),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn date(day: Date) -> String {
    format!("{:02}/{:02}/{:04}", day.day(), day.month(), day.year())
}
