//! A Tournament Report File that has all that a rating report needs.

use wallchart_core::event::{Date, Event, Issuer, Round, Scale};

use super::{
    Detail, FIRST_DAY, LAST_DAY, NAME, NAMES, SubmissionWriter, ascii, file_stem, is_digits,
};
use crate::trf;

const CITY: Detail = Detail::new("city", "The city", "Anytown");
const FEDERATION: Detail = Detail::new("federation", "The federation", "ENG");
const ARBITER: Detail =
    Detail::new("arbiter", "The chief arbiter, with their FIDE number", "Marlow, Ann (412345)");
const ROUND_DAYS: Detail =
    Detail::new("round-days", "The day of each round", "2026-11-07,2026-11-08");
const TIME_CODE: Detail =
    Detail::new("time-code", "The time control in seconds, as line 222 has it", "5400+30");
const TIME: Detail = Detail::new("time", "The time control", "90 min + 30 s a move");

pub(super) const DETAILS: &[Detail] =
    &[NAME, FIRST_DAY, LAST_DAY, CITY, FEDERATION, ARBITER, ROUND_DAYS, TIME, TIME_CODE, NAMES];

const LONGEST_NAME: usize = 33;
const LONGEST_NUMBER: usize = 11;

pub(super) fn write(form: &mut SubmissionWriter) -> Vec<(String, Vec<u8>)> {
    form.check_names();
    form.check_shared_ids();
    let is_number =
        |id: &str| is_digits(id) && id.len() <= LONGEST_NUMBER && id.contains(|digit| digit != '0');
    let unnumbered =
        form.players().filter(|player| !player.id_from(Issuer::Fide).is_some_and(is_number));
    form.each_at_fault(
        "no FIDE number, which the unrated need too",
        unnumbered.map(|player| &player.name),
    );
    form.each_at_fault("no result yet", form.games(|game| !game.result.is_decided()));
    let long = form.players().filter(|player| player.name.chars().count() > LONGEST_NAME);
    form.each_to_check("cut short to 33 characters", long.map(|player| &player.name));

    let sections = form.sections;
    let file = |(number, section): (u32, &Event)| {
        let section = trf::fitted(section).map_err(|error| form.fault(error.to_string())).ok()?;
        let section = completed(form, &section)?;
        let bytes = trf::write::write_only(std::slice::from_ref(&section), true);
        let bytes = bytes.map_err(|error| form.fault(error.to_string())).ok()?;
        let suffix = if sections.len() > 1 { format!("-{number}") } else { String::new() };
        Some((format!("{}{suffix}.trf", file_stem(&section.details().name)), bytes))
    };
    let files = (1..).zip(sections).filter_map(file).collect();
    let uncoded = form.answer(TIME_CODE).is_none()
        && sections.iter().any(|section| section.details().time_code.is_none());
    form.warnings
        .extend(uncoded.then(|| "FIDE may ask for the coded time control (time-code)".to_owned()));
    form.warnings.push(
        "the ratings in the file must be FIDE's own, and the event must have been registered"
            .to_owned(),
    );
    files
}

fn completed(form: &mut SubmissionWriter, section: &Event) -> Option<Event> {
    let mut draft = section.to_draft();
    let details = &mut draft.details;
    details.name = form.required(NAME, Some(&details.name));
    let texts = [
        (CITY, &mut details.venue),
        (FEDERATION, &mut details.federation),
        (ARBITER, &mut details.arbiter),
        (TIME, &mut details.time_control),
    ];
    for (detail, text) in texts {
        *text = Some(form.required(detail, text.as_deref()));
    }
    details.time_code = form.answer(TIME_CODE).map(ascii).or(details.time_code.take());
    form.check(FEDERATION, details.federation.as_deref()?, "three capitals", |code| {
        code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_uppercase())
    });
    if section.scale() == Scale::Grade {
        form.fault(
            "the players have three-digit grades, where only FIDE ratings may stand".to_owned(),
        );
    }
    if let Some(text) = form.answer(ROUND_DAYS) {
        let days: Result<Vec<Date>, _> = text.split(',').map(str::parse).collect();
        form.check(ROUND_DAYS, text, "dates as YYYY-MM-DD, with commas between", |_| days.is_ok());
        details.round_dates =
            Round::up_to(section.rounds_begun()).zip(days.unwrap_or_default()).collect();
    }
    if details.round_dates.len() < section.rounds_begun().into() {
        form.fault(format!(
            "missing: the day of each of the {} rounds (round-days)",
            section.rounds_begun()
        ));
    }
    let days = form.days();
    (details.first_day, details.last_day) = (days.map(|days| days[0]), days.map(|days| days[1]));
    draft.rules.kind = section.team_play().is_none().then(|| section.kind());
    for player in &mut draft.players {
        player.name = form.surname_first(player).unwrap_or_default();
    }
    draft.validate().ok()
}
