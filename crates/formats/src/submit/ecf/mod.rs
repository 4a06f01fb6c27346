//! The ECF's results file: a run of `#NAME=value` fields.

pub(super) mod earlier;
mod files;
mod players;
mod results;

use wallchart_core::event::Date;

use self::files::EcfFile;
use super::{
    Finding, ascii,
    checks::is_rated,
    details::{CODES, Detail, FIRST_DAY, LAST_DAY, NAME, NAMES, TIME},
    file_name,
    form::Form,
};

const CODE: Detail =
    Detail::new("event-code", "Event code", "ANYT26").helped("The ECF gives it to the organiser.");
const INDEX: Detail = Detail::new("index", "Submission number", "1");
const OFFICER: Detail = Detail::new("officer", "Results officer", "Ada Marlow").senders();
const OFFICER_ADDRESS: Detail =
    Detail::new("officer-address", "Results officer’s e-mail address", "ada@example.org").senders();
const TREASURER: Detail = Detail::new("treasurer", "Treasurer", "Ben Quince").senders();
const TREASURER_ADDRESS: Detail =
    Detail::new("treasurer-address", "Treasurer’s address", "1 High Street").senders();
const INCREMENT: Detail = Detail::new("increment", "Seconds added for each move", "30");
const CLUB: Detail = Detail::new("club-code", "Club code for new players", "4XYZ").helped(
    "The ECF registers anybody without an ECF code as a new player, and needs a club for them.",
);

pub(super) const DETAILS: &[Detail] = &[
    CODE,
    INDEX,
    NAME,
    FIRST_DAY,
    LAST_DAY,
    TIME,
    INCREMENT,
    CODES,
    NAMES,
    CLUB,
    OFFICER,
    OFFICER_ADDRESS,
    TREASURER,
    TREASURER_ADDRESS,
];

const OFFICIALS: [(&str, Detail); 4] = [
    ("RESULTS OFFICER", OFFICER),
    ("RESULTS OFFICER ADDRESS", OFFICER_ADDRESS),
    ("TREASURER", TREASURER),
    ("TREASURER ADDRESS", TREASURER_ADDRESS),
];

/// The fields of one line.
type EcfLine = Vec<(&'static str, String)>;

pub(super) fn write(form: &mut Form) -> Vec<(String, Vec<u8>)> {
    let sections = form.with_games();
    let plans = files::plan(form, &sections);
    let name = form.name();
    let name = form.required(&name);
    results::take_round_days(form, &sections);
    let days = form.days(&sections).unwrap_or_default();
    let officials = OFFICIALS.map(|(field, detail)| (field, form.ask_required(detail, None)));
    check_results(form, &sections);
    let lists = players::lists(form, &plans);

    let mut files = Vec::new();
    for (plan, list) in plans.iter().zip(lists) {
        let EcfFile { sections: own, code, limit, .. } = plan;
        let own_days = || sections.iter().zip(&days).filter(|it| own.contains(it.0)).map(|it| it.1);
        let span = [own_days().map(|days| days[0]).min(), own_days().map(|days| days[1]).max()];
        let [first, last] = span.map(|day| day.map(date).unwrap_or_default());
        let part = if plans.len() > 1 { form.labels(own).join(", ") } else { String::new() };
        let title = if part.is_empty() { name.clone() } else { format!("{name} ({part})") };
        let heading = [("EVENT NAME", title), ("EVENT DATE", first), ("FINAL RESULT DATE", last)];
        let heading = heading.into_iter().chain(officials.clone()).chain(limit.clone());
        let mut lines = Vec::from_iter(heading.map(|field| vec![field]));
        lines.push(vec![("PLAYER LIST", String::new())]);
        lines.extend(list.lines);
        for (&at, pins) in own.iter().zip(&list.pins) {
            let section = form.sections[at].clone();
            lines.extend(results::games(form, &section, &name, pins));
        }
        let body = text_of(form, lines) + "#FINISH#\r\n";
        let number = files::number(form, plan, &body);
        let top =
            [("EVENT DETAILS", String::new()), ("EVENT CODE", code.clone()), (NUMBER, number)];
        let text = text_of(form, top.map(|field| vec![field]).into()) + &body;
        files.push((file_name(&[&name, &part], "txt", &files), text.into_bytes()));
    }
    files
}

/// The last field before those that [`files::number`] compares.
const NUMBER: &str = "SUBMISSION INDEX";

fn check_results(form: &mut Form, sections: &[usize]) {
    form.check_games(sections);
    let penalties = form.games(sections, |game| is_rated(game) && game.result.is_penalty());
    let finding = Finding::new("The ECF’s file has no score for a result such as ½–0")
        .mend("Give each game the result that is to be rated, or mark it as not rated.");
    form.fault(finding.about(penalties));
    let unfinished = form.games(sections, |game| !game.result.is_decided());
    form.warn(Finding::new("These games have no result, and are left out").about(unfinished));
}

fn text_of(form: &mut Form, lines: Vec<EcfLine>) -> String {
    let (mut text, mut marked) = (String::new(), Vec::new());
    for line in lines {
        for (field, value) in line {
            let value = ascii(&value);
            text +=
                &if value.is_empty() { format!("#{field}") } else { format!("#{field}={value}") };
            marked.extend(value.contains('#').then_some(value));
        }
        text += "\r\n";
    }
    let finding =
        Finding::new("The ECF’s file cannot hold the sign #").mend("Write it another way.");
    form.fault(finding.about(marked));
    text
}

fn date(day: Date) -> String {
    format!("{:02}/{:02}/{:04}", day.day(), day.month(), day.year())
}
