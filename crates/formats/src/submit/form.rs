//! Settles each detail of a submission, and gathers its faults.

use wallchart_core::{
    event::{Date, Event},
    rating::TimeControl,
    sorting::CompactSort,
};

use super::{
    DetailValues, Federation, Finding, Question, QuestionKind, SubmissionRequest,
    details::{Detail, NAME, TIME},
};

/// A submission on its way. After a fault the writer goes on, to find the others.
/// A section is given by its index.
pub(super) struct Form {
    pub federation: Federation,
    pub sections: Vec<Event>,
    /// Any section in a key is given by its number.
    answers: DetailValues,
    pub questions: Vec<Question>,
    pub faults: Vec<Finding>,
    pub warnings: Vec<Finding>,
    pub remembered: Vec<DetailValues>,
    pub senders: DetailValues,
}

/// A detail as it is settled, with the question to blame if it will not do.
#[derive(Clone)]
pub(super) struct Settled {
    pub text: Option<String>,
    /// It is not what the event says.
    pub is_told: bool,
    pub question: Question,
}

impl Settled {
    pub(super) fn finding(&self, text: String) -> Finding {
        Finding::new(text).settled_by(&self.question.key, &self.question.example)
    }
}

/// The key under which is kept what the event said when a detail was answered otherwise. Once the
/// event says something else, that answer is out of date.
fn instead_of(key: &str) -> String {
    format!("{key} instead of")
}

impl Form {
    pub(super) fn new(request: &SubmissionRequest) -> Self {
        let mut form = Self {
            federation: request.federation,
            sections: request.sections.clone(),
            answers: DetailValues::new(),
            questions: Vec::new(),
            faults: Vec::new(),
            warnings: Vec::new(),
            remembered: vec![DetailValues::new(); request.sections.len()],
            senders: request.senders.clone(),
        };
        let keys = Vec::from_iter(form.federation.details().iter().map(|detail| detail.key));
        for (key, answer) in &request.answers {
            let (key, section) =
                key.split_once('@').map_or((&**key, None), |it| (it.0, Some(it.1)));
            if !keys.contains(&key) {
                let known = format!("The details are: {}.", keys.join(", "));
                form.fault(Finding::new(format!("There is no detail “{key}”")).mend(known));
            }
            let key = match section.map(|name| form.section_named(name)) {
                Some(Some(at)) => format!("{key}@{}", at + 1),
                Some(None) => continue,
                None => key.to_owned(),
            };
            form.answers.insert(key, answer.trim().to_owned());
        }
        form
    }

    pub(super) fn put_questions_in_order(&mut self) {
        let details = self.federation.details();
        let place = |question: &Question| {
            let key = question.key.split('@').next();
            details.iter().position(|detail| Some(detail.key) == key)
        };
        self.questions.compact_sort_by_key(place);
    }

    pub(super) fn fault(&mut self, fault: impl Into<Option<Finding>>) {
        self.faults.extend(fault.into().filter(|fault| !self.faults.contains(fault)));
    }

    pub(super) fn warn(&mut self, warning: impl Into<Option<Finding>>) {
        self.warnings.extend(warning.into().filter(|warning| !self.warnings.contains(warning)));
    }

    pub(super) fn with_games(&self) -> Vec<usize> {
        (0..self.sections.len()).filter(|&at| self.sections[at].games_played() > 0).collect()
    }

    /// What a section is called among the others.
    pub(super) fn label(&self, at: usize) -> String {
        let section = &self.sections[at];
        section.details().section.clone().unwrap_or_else(|| section.title())
    }

    pub(super) fn labels(&self, sections: &[usize]) -> Vec<String> {
        sections.iter().map(|&at| self.label(at)).collect()
    }

    /// By its number, its name, or a part of its name that no other has.
    pub(super) fn section_named(&mut self, text: &str) -> Option<usize> {
        let (wanted, all) = (text.trim().to_lowercase(), 0..self.sections.len());
        let labels = Vec::from_iter(all.clone().map(|at| self.label(at)));
        let only = |fits: &dyn Fn(String) -> bool| {
            let mut fitting = all.clone().filter(|&at| fits(labels[at].to_lowercase()));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let numbered = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let found = (numbered.filter(|at| all.contains(at)))
            .or_else(|| only(&|label| label == wanted))
            .or_else(|| only(&|label| label.contains(&wanted)));
        if found.is_none() {
            let text = format!("“{}” is not the name of one of the sections", text.trim());
            self.fault(Finding::new(text).about(labels));
        }
        found
    }

    pub(super) fn answer(&self, key: &str) -> Option<&str> {
        self.answers.get(key).map(String::as_str)
    }

    pub(super) fn answer_for(&self, detail: Detail, at: usize) -> Option<&str> {
        self.answer(&format!("{}@{}", detail.key, at + 1))
    }

    /// What this federation was last told of a section.
    pub(super) fn last_told(&self, at: usize, key: &str) -> Option<&str> {
        let told = self.sections[at].details().submitted.get(&self.federation.issuer())?;
        told.get(key).map(String::as_str)
    }

    /// An earlier answer, to this federation or else to another.
    pub(super) fn recall(&self, at: usize, key: &str, known: Option<&String>) -> Option<String> {
        let submitted = &self.sections[at].details().submitted;
        let mut all =
            submitted.get(&self.federation.issuer()).into_iter().chain(submitted.values());
        let told =
            all.find(|told| told.contains_key(key) && told.get(&instead_of(key)) == known)?;
        told.get(key).cloned()
    }

    pub(super) fn remember(&mut self, sections: &[usize], key: &str, text: &str) {
        for &at in sections {
            self.remembered[at].insert(key.to_owned(), text.to_owned());
        }
    }

    /// The same, for as long as the event itself says what is `known`.
    pub(super) fn remember_instead(
        &mut self,
        sections: &[usize],
        key: &str,
        text: &str,
        known: Option<&str>,
    ) {
        self.remember(sections, key, text);
        known.iter().for_each(|known| self.remember(sections, &instead_of(key), known));
    }

    /// An empty answer goes back to what the event says.
    pub(super) fn settle(
        &mut self,
        question: Question,
        sections: &[usize],
        answer: Option<String>,
        known: Option<String>,
    ) -> Settled {
        let given = Some(answer.unwrap_or_else(|| question.offered.clone()));
        let text = given.filter(|text| !text.is_empty()).or(known.clone());
        let key = question.key.split('@').next().unwrap_or_default();
        let is_told = text != known;
        if let Some(text) = text.as_ref().filter(|_| is_told) {
            self.remember_instead(sections, key, text, known.as_deref());
        }
        if question.is_senders {
            self.senders.remove(key);
            self.senders.extend(text.clone().map(|text| (key.to_owned(), text)));
        }
        if self.questions.iter().all(|asked| asked.key != question.key) {
            self.questions.push(question.clone());
        }
        let settled = Settled { text, is_told, question };
        if let QuestionKind::Choice(choices) = &settled.question.kind {
            let values = Vec::from_iter(choices.iter().map(|choice| choice.0.as_str()));
            self.check(&settled, &format!("one of {}", values.join(", ")), |it| {
                values.contains(&it)
            });
        }
        settled
    }

    /// A detail that is the same for every section. `known` is what the event says.
    pub(super) fn ask(&mut self, detail: Detail, known: Option<String>) -> Settled {
        let all = Vec::from_iter(0..self.sections.len());
        let known = known.filter(|text| !text.trim().is_empty());
        let recalled = all.iter().find_map(|&at| self.recall(at, detail.key, known.as_ref()));
        let offered = recalled.or(known.clone()).or(self.senders.get(detail.key).cloned());
        let question = Question { offered: offered.unwrap_or_default(), ..detail.question() };
        if all.iter().any(|&at| self.answer_for(detail, at).is_some()) {
            let text = format!("“{}” is the same for every section", detail.label);
            self.fault(Finding::new(text).settled_by(detail.key, detail.example));
        }
        let answer = self.answer(detail.key).map(str::to_owned);
        self.settle(question, &all, answer, known)
    }

    /// A detail that each section has for itself.
    pub(super) fn ask_each(
        &mut self,
        detail: Detail,
        sections: &[usize],
        known: impl Fn(&Event) -> Option<String>,
    ) -> Vec<Settled> {
        let each = sections.iter().map(|&at| (at, detail.question(), known(&self.sections[at])));
        self.ask_these(detail, each.collect())
    }

    /// Each section comes with its question and what it says itself. If they are alike they are
    /// asked once. If not, an answer that names no section is only for those that lack one, so that
    /// none is sent under another's.
    pub(super) fn ask_these(
        &mut self,
        detail: Detail,
        mut each: Vec<(usize, Question, Option<String>)>,
    ) -> Vec<Settled> {
        for (at, question, known) in &mut each {
            known.take_if(|text| text.trim().is_empty());
            let offered = self.recall(*at, detail.key, known.as_ref()).or(known.clone());
            question.offered =
                offered.or(self.senders.get(detail.key).cloned()).unwrap_or_default();
        }
        let are_alike = each.array_windows().all(|[a, b]| a.1 == b.1);
        let have_one_value = each.array_windows().all(|[a, b]| a.1.offered == b.1.offered);
        let for_all = self.answer(detail.key).map(str::to_owned);
        if for_all.is_some() && !have_one_value && each.iter().all(|it| !it.1.offered.is_empty()) {
            let text = format!("The sections differ in “{}”", detail.label);
            let values = each.iter().map(|it| format!("{} has {}", self.label(it.0), it.1.offered));
            let key = format!("{}@{}", detail.key, each[0].0 + 1);
            let finding = Finding::new(text).mend("Leave it out, or say which section it is for.");
            self.fault(finding.settled_by(&key, detail.example).about(values));
        }
        let settle = |(at, mut question, known): (usize, Question, Option<String>)| {
            let for_all = for_all.clone().filter(|_| have_one_value || question.offered.is_empty());
            let answer = self.answer_for(detail, at).map(str::to_owned).or(for_all);
            if !are_alike {
                question.key = format!("{}@{}", detail.key, at + 1);
                question.label = format!("{} ({})", detail.label, self.label(at));
            }
            self.settle(question, &[at], answer, known)
        };
        each.into_iter().map(settle).collect()
    }

    pub(super) fn required(&mut self, settled: &Settled) -> String {
        if settled.text.is_none() {
            self.fault(settled.finding(format!("“{}” is missing", settled.question.label)));
        }
        settled.text.clone().unwrap_or_default()
    }

    pub(super) fn ask_required(&mut self, detail: Detail, known: Option<String>) -> String {
        let settled = self.ask(detail, known);
        self.required(&settled)
    }

    /// `shape` says in words what `fits` tests. A missing answer is left to [`Form::required`].
    pub(super) fn check(&mut self, it: &Settled, shape: &str, fits: impl FnOnce(&str) -> bool) {
        if let Some(text) = it.text.as_ref().filter(|text| !fits(text)) {
            self.fault(
                it.finding(format!("“{}” must be {shape}, not “{text}”", it.question.label)),
            );
        }
    }

    pub(super) fn day(&mut self, settled: &Settled) -> Option<Date> {
        self.check(settled, "a date such as 2026-11-07", |text| text.parse::<Date>().is_ok());
        self.required(settled).parse().ok()
    }

    /// The name that all the sections have.
    pub(super) fn name(&mut self) -> Settled {
        let mut names = self.sections.iter().map(|section| &section.details().name);
        let shared = names.next().filter(|first| names.all(|other| other == *first)).cloned();
        self.ask(NAME, shared)
    }

    /// Each section's time control, as it is written, and as it is read if that is beyond doubt.
    pub(super) fn times(&mut self, sections: &[usize]) -> Vec<(Settled, Option<TimeControl>)> {
        let times = self.ask_each(TIME, sections, |section| section.details().time_control.clone());
        let read = |time: Settled| {
            let mut text = self.required(&time);
            // A program may give seconds without a unit, but nobody answers so.
            if time.is_told && text.bytes().all(|it| b"0123456789/, ".contains(&it)) {
                text = text.replace(',', " min,") + " min";
            }
            (time, TimeControl::read(&text).filter(TimeControl::is_clear))
        };
        times.into_iter().map(read).collect()
    }

    pub(super) fn refuse_time(&mut self, time: &Settled) {
        let Some(text) = &time.text else { return };
        let cause =
            format!("The time control “{text}” cannot be put in {}’s file", self.federation);
        let mend = "Write it in whole minutes, such as “90 min + 30 s a move” or \
                    “40 moves in 90 min, then 30 min”.";
        self.fault(time.finding(cause).mend(mend));
    }
}
