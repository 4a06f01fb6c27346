//! Which sections go in which file, and each file's code and number.
//!
//! A file has one time limit. At the ECF it replaces all that was sent under its code with a lower
//! number, so sections that were sent apart stay apart, or some games would be there twice.

use wallchart_core::{rating::TimeControl, words::counted};

use super::{CODE, EcfLine, INCREMENT, INDEX};
use crate::submit::{
    Finding, Question,
    details::{Detail, TIME},
    form::Form,
    is_digits,
};

const CONTENT: &str = "content";
const SECTIONS: &str = "sections in the file";

pub(super) struct EcfFile {
    pub sections: Vec<usize>,
    pub code: String,
    pub limit: EcfLine,
    /// What tells its questions from those of other files: the end of the key, and of the label.
    marks: (String, String),
}

impl EcfFile {
    fn question(&self, detail: Detail) -> Question {
        let (key, label) = &self.marks;
        let (key, label) = (format!("{}{key}", detail.key), format!("{}{label}", detail.label));
        Question { key, label, ..detail.question() }
    }

    fn answer(&self, form: &Form, detail: Detail) -> Option<String> {
        let own = self.sections.iter().find_map(|&at| form.answer_for(detail, at));
        own.or(form.answer(detail.key).filter(|_| self.marks.0.is_empty())).map(str::to_owned)
    }

    fn last_code(&self, form: &Form) -> Option<String> {
        self.sections.iter().find_map(|&at| form.last_told(at, CODE.key)).map(str::to_owned)
    }
}

pub(super) fn plan(form: &mut Form, sections: &[usize]) -> Vec<EcfFile> {
    let mut files: Vec<EcfFile> = Vec::new();
    for (&at, limit) in sections.iter().zip(limits(form, sections)) {
        let agree = |a: Option<&str>, b: Option<&str>| a.zip(b).is_none_or(|(a, b)| a == b);
        let admits = |file: &&mut EcfFile| {
            let answer = form.answer_for(CODE, at);
            (file.limit == limit || file.limit.is_empty() || limit.is_empty())
                && agree(file.last_code(form).as_deref(), form.last_told(at, CODE.key))
                && (answer.is_none() || answer == file.answer(form, CODE).as_deref())
        };
        match files.iter_mut().find(admits) {
            Some(file) => file.sections.push(at),
            None => {
                let key = if files.is_empty() { String::new() } else { format!("@{}", at + 1) };
                let (code, marks) = (String::new(), (key, String::new()));
                files.push(EcfFile { sections: vec![at], code, limit, marks });
            }
        }
    }
    let (are_several, mut codes) = (files.len() > 1, Vec::<String>::new());
    for file in &mut files {
        if are_several {
            file.marks.1 = format!(" ({})", form.labels(&file.sections).join(", "));
        }
        let is_free = |code: &str| !codes.iter().any(|it| it.eq_ignore_ascii_case(code));
        let offered = file.last_code(form).or(form.senders.get(CODE.key).cloned());
        let mut question = file.question(CODE);
        question.offered = offered.filter(|code| is_free(code)).unwrap_or_default();
        let why = "Sections with different time controls go in different files, and each file needs \
                   an event code of its own from the ECF.";
        question.hint = if are_several { why.to_owned() } else { question.hint };
        let code = form.settle(question, &file.sections, file.answer(form, CODE), None);
        form.check(&code, "different from that of the other sections", is_free);
        if code.text.is_none() {
            let missing = code.finding(format!("“{}” is missing", code.question.label));
            form.fault(missing.mend(if are_several { why } else { "" }));
        }
        file.code = code.text.unwrap_or_default();
        if let Some(last) = file.last_code(form).filter(|it| !it.eq_ignore_ascii_case(&file.code)) {
            let text = format!("These results had the event code {last} last time");
            let mend =
                "If that file was sent, ask the ECF to withdraw it: this one will not replace it.";
            form.warn(Finding::new(text).mend(mend));
        }
        codes.push(file.code.clone());
    }
    files
}

/// Each section's. It is empty where there is a fault.
fn limits(form: &mut Form, sections: &[usize]) -> Vec<EcfLine> {
    let mut limits = Vec::new();
    for (&at, (time, mut control)) in sections.iter().zip(form.times(sections)) {
        let answer =
            form.answer_for(INCREMENT, at).or(form.answer(INCREMENT.key)).map(str::to_owned);
        if let Some((seconds, control)) = answer.filter(|it| !it.is_empty()).zip(control.as_mut()) {
            let text = format!("“{}” must be a number, not “{seconds}”", INCREMENT.label);
            let finding = Finding::new(text).settled_by(INCREMENT.key, INCREMENT.example);
            form.fault((!is_digits(&seconds)).then_some(finding));
            control.increment = seconds.parse().unwrap_or_default();
            let own = form.sections[at].details().time_control.clone();
            form.remember_instead(&[at], TIME.key, &in_words(control), own.as_deref());
        }
        let limit = control.as_ref().and_then(time_limit);
        if limit.is_none() {
            form.refuse_time(&time);
        }
        limits.push(limit.unwrap_or_default());
    }
    limits
}

fn in_words(control: &TimeControl) -> String {
    let periods = control.periods.iter().map(|period| match period.moves {
        Some(moves) => format!("{moves} moves in {} min", period.minutes),
        None => format!("{} min", period.minutes),
    });
    format!("{} + {} s a move", Vec::from_iter(periods).join(", then "), control.increment)
}

fn time_limit(control: &TimeControl) -> Option<EcfLine> {
    const SESSIONS: [[&str; 2]; 2] = [
        ["MOVES FIRST SESSION", "MINUTES FIRST SESSION"],
        ["MOVES SECOND SESSION", "MINUTES SECOND SESSION"],
    ];
    let whole = |figure: f64| (figure.fract() == 0.0).then(|| figure.to_string());
    let mut fields = Vec::new();
    for (at, period) in control.periods.iter().enumerate() {
        let minutes = whole(period.minutes)?;
        match period.moves {
            Some(moves) => {
                fields.extend(SESSIONS.get(at)?.iter().copied().zip([moves.to_string(), minutes]))
            }
            None if at == 0 => fields.push(("MINUTES FOR GAME", minutes)),
            None => fields.push(("MINUTES REST OF GAME", minutes)),
        }
    }
    if control.increment > 0.0 {
        fields.push(("SECONDS PER MOVE", whole(control.increment)?));
    }
    Some(fields)
}

/// The key under which the sender keeps the last number and checksum of an event code. It outlasts
/// an undo, and serves for another copy of the event.
pub(super) fn senders_key(code: &str) -> String {
    format!("last file of {}", code.to_uppercase())
}

/// FNV-1a, which will never change.
pub(super) fn checksum(body: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", body.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

/// A file keeps its number for as long as nothing in it changes, and then has the next.
pub(super) fn number(form: &mut Form, file: &EcfFile, body: &str) -> String {
    let (content, key) = (checksum(body), senders_key(&file.code));
    let has_its_code = |at: &usize| {
        form.last_told(*at, CODE.key).is_some_and(|code| code.eq_ignore_ascii_case(&file.code))
    };
    let earlier = || (0..form.sections.len()).filter(has_its_code);
    let told =
        earlier().filter_map(|at| form.last_told(at, INDEX.key).zip(form.last_told(at, CONTENT)));
    let told = told.chain(form.senders.get(&key).and_then(|last| last.split_once(' ')));
    let last =
        told.filter_map(|(number, old)| Some((number.parse::<u32>().ok()?, old != content))).max();
    let (offered, hint) = match last {
        None => (1, "This is the first file for the event.".to_owned()),
        Some((last, false)) => {
            (last, format!("Nothing has changed since submission {last} was made."))
        }
        Some((last, true)) => {
            (last.saturating_add(1), format!("At the ECF it replaces submission {last}."))
        }
    };
    let had = earlier().filter_map(|at| form.last_told(at, SECTIONS)?.parse::<usize>().ok()).max();
    if let Some(had) = had.filter(|&had| had > file.sections.len()) {
        let (had, has) = (counted(had, "section"), file.sections.len());
        let text = format!("The last file for {} had {had}, and this one has {has}", file.code);
        form.warn(
            Finding::new(text)
                .mend("The ECF will delete any games that are missing from the new file."),
        );
    }

    let question = Question { offered: offered.to_string(), hint, ..file.question(INDEX) };
    let answer = file.answer(form, INDEX).filter(|answer| !answer.is_empty());
    let settled = form.settle(question, &file.sections, answer, None);
    form.check(&settled, "a number from 1", |text| text.parse::<u32>().is_ok_and(|it| it > 0));
    let number = form.required(&settled);
    if let Some((last, _)) = last.filter(|_| number.parse::<u32>().is_ok_and(|it| it < offered)) {
        let text = format!(
            "Submission {number} will not replace submission {last}, if the ECF already has that \
             one"
        );
        form.warn(Finding::new(text).settled_by(&settled.question.key, &offered.to_string()));
    }
    form.remember(&file.sections, CONTENT, &content);
    form.remember(&file.sections, SECTIONS, &file.sections.len().to_string());
    form.senders.extend((!file.code.is_empty()).then(|| (key, format!("{number} {content}"))));
    number
}
