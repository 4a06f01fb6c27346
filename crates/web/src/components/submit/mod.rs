//! The form for a federation's rating file.

mod fields;
mod sender;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use wallchart_core::event::{Event, Issuer};
use wallchart_formats::{DetailValues, Federation, Finding, Submission, SubmissionRequest};
use web_sys::{Element, FormData};
use yew::{platform::spawn_local, prelude::*};

use super::{
    controls::{Select, choices},
    exports::download,
    form::{Answers, Form},
    states,
};
use crate::{
    hooks::use_latest_task,
    state::{Action, use_store},
    storage::StoredEvent,
    words::capitalised,
    workers::book,
};

const FEDERATIONS: [(&str, Federation); 3] =
    [("The ECF", Federation::Ecf), ("FIDE", Federation::Fide), ("US Chess", Federation::UsChess)];

/// What a federation was told, for each section to remember.
pub type Told = (Issuer, Vec<DetailValues>);

thread_local! {
    /// What was typed in a form that has made no file yet. Most faults are mended on another page.
    static DRAFTS: RefCell<BTreeMap<String, DetailValues>> = RefCell::default();
}

#[derive(Properties, PartialEq)]
pub struct SubmitCongressProps {
    /// Every section, in order.
    pub sections: Vec<Rc<StoredEvent>>,
}

/// The form for stored events. It saves in them what is to be remembered.
#[component]
pub fn SubmitCongress(SubmitCongressProps { sections }: &SubmitCongressProps) -> Html {
    let (store, records) = (use_store(), sections.clone());
    let events = use_memo(sections.clone(), |all| all.iter().map(|it| it.event.clone()).collect());
    let onsent = move |(to, told): Told| {
        let changed = records.iter().zip(told).filter_map(|(record, told)| {
            let latest = store.event(&record.id)?;
            Some(latest.holding(latest.event.sent_to(to, told)))
        });
        let summary = format!("The details of the {to} submission are remembered.");
        store.dispatch(Action::Amend(summary, changed.collect()));
    };
    html! { <Submit sections={events} {onsent} /> }
}

#[derive(Clone, Properties, PartialEq)]
pub struct SubmitProps {
    /// Every section, in order.
    pub sections: Rc<Vec<Event>>,
    pub onsent: Callback<Told>,
}

#[component]
pub fn Submit(props: &SubmitProps) -> Html {
    let chosen = use_state(|| likeliest(&props.sections));
    let (name, federation) = *chosen;
    let onchange = move |name: String| {
        FEDERATIONS.into_iter().filter(|it| it.0 == name).for_each(|it| chosen.set(it));
    };
    html! {
        <div class="submit" data-saved="">
            <Select label="Send to" choices={choices(&FEDERATIONS.map(|it| (it.0, it.0)))} value={name} {onchange} />
            <div><FederationForm key={name} {federation} of={props.clone()} /></div>
        </div>
    }
}

/// The federation whose ids most of the players have.
fn likeliest(sections: &[Event]) -> (&'static str, Federation) {
    let players = || sections.iter().flat_map(Event::players);
    let count = |it: &(&str, Federation)| {
        players().filter(|player| player.ids.contains_key(&it.1.issuer())).count()
    };
    FEDERATIONS.into_iter().rev().max_by_key(count).unwrap_or(FEDERATIONS[0])
}

#[derive(Properties, PartialEq)]
struct FederationFormProps {
    federation: Federation,
    of: SubmitProps,
}

enum Outcome {
    /// The names of the files, and what to check.
    Made(Vec<String>, Vec<Finding>),
    Refused(Vec<Finding>),
    Failed(String),
}

#[component]
fn FederationForm(FederationFormProps { federation, of }: &FederationFormProps) -> Html {
    let (federation, sections) = (*federation, of.sections.clone());
    let titles = Vec::from_iter(sections.iter().map(|it| (it.title(), it.start())));
    let draft_key = format!("{federation} {titles:?}");
    let draft =
        use_state(|| DRAFTS.with_borrow(|all| all.get(&draft_key).cloned()).unwrap_or_default());
    let typed = use_state_eq(|| DetailValues::clone(&draft));
    let outcome = use_state(|| None::<Outcome>);
    let (is_busy, last_told) = (use_mut_ref(|| false), use_mut_ref(|| None::<Told>));
    let request = move |sections: &[Event], answers| SubmissionRequest {
        federation,
        sections: sections.to_vec(),
        answers,
        senders: sender::recall(federation.issuer()),
    };
    // An answer can change what else is asked.
    let (asked, _) =
        use_latest_task((sections.clone(), DetailValues::clone(&typed)), move |(all, typed)| {
            book::questions(request(&all, typed))
        });
    // What was said is about the results as they were.
    let results = sections.iter().map(|it| (it.players().to_vec(), it.games().to_vec()));
    let say = outcome.setter();
    let told = last_told.clone();
    use_effect_with(Vec::from_iter(results), move |_| {
        say.set(None);
        told.take();
    });

    let questions = match asked.as_deref() {
        Some(Ok(questions)) => Rc::new(questions.clone()),
        Some(Err(cause)) => return states::trouble(cause),
        None => return states::waiting("Looking through the results…"),
    };
    let onchange = {
        let (questions, typed, key) = (questions.clone(), typed.setter(), draft_key.clone());
        move |event: web_sys::Event| {
            let form = event.target_unchecked_into::<Element>().closest("form").ok().flatten();
            let data = form.and_then(|it| {
                FormData::new_with_form(&wasm_bindgen::JsCast::unchecked_into(it)).ok()
            });
            let Some(data) = data else { return };
            let answers =
                fields::answers(&questions, |name| data.get(name).as_string().unwrap_or_default());
            DRAFTS.with_borrow_mut(|all| all.insert(key.clone(), answers.clone()));
            typed.set(answers);
        }
    };
    let onsubmit = {
        let (questions, onsent, say) = (questions.clone(), of.onsent.clone(), outcome.setter());
        let (draft, typed) = (draft.clone(), typed.setter());
        move |form: Answers| {
            if is_busy.replace(true) {
                return Ok(());
            }
            let mut answers = fields::answers(&questions, |name| form.text(name));
            let request = request(&sections, answers.clone());
            let (is_busy, last_told, key) = (is_busy.clone(), last_told.clone(), draft_key.clone());
            let (onsent, say, draft, typed) =
                (onsent.clone(), say.clone(), draft.clone(), typed.clone());
            spawn_local(async move {
                let (outcome, told) = make(request).await;
                if let Some(told) = told {
                    // The next file has a number of its own.
                    let is_kept = |key: &String, _: &mut String| !key.starts_with("index");
                    let mut starts = DetailValues::clone(&draft);
                    [&mut answers, &mut starts].into_iter().for_each(|it| it.retain(is_kept));
                    DRAFTS.with_borrow_mut(|all| all.remove(&key));
                    draft.set(starts);
                    typed.set(answers);
                    if last_told.replace(Some(told.clone())).as_ref() != Some(&told) {
                        onsent.emit(told);
                    }
                }
                say.set(Some(outcome));
                is_busy.replace(false);
            });
            Ok(())
        }
    };
    let say = outcome.setter();
    html! {
        <div {onchange} oninput={move |_| say.set(None)}>
            if federation == Federation::Ecf && of.sections.len() > 1 {
                <p class="note">{format!(
                    "{} sections are sent, because a new file replaces everything that the ECF \
                     holds for the event.",
                    match of.sections.len() { 2 => "Both".to_owned(), count => format!("All {count}") }
                )}</p>
            }
            <Form submit="Check and download" {onsubmit}>{fields::draw(&questions, &draft)}</Form>
            if let Some(outcome) = &*outcome { {said(outcome, federation)} }
            <p class="note">
                {"Wallchart makes the file, and you send it yourself. No federation has yet \
                  accepted a file from Wallchart, so try it in the federation’s own checker first."}
            </p>
        </div>
    }
}

async fn make(request: SubmissionRequest) -> (Outcome, Option<Told>) {
    let to = request.federation.issuer();
    let Submission { files, warnings, remembered, senders } = match book::submit(request).await {
        Ok(Ok(submission)) => submission,
        Ok(Err(faults)) => return (Outcome::Refused(faults), None),
        Err(cause) => return (Outcome::Failed(cause), None),
    };
    for (name, bytes) in &files {
        if let Err(cause) = download(name, gloo::file::Blob::new(bytes.as_slice())) {
            return (Outcome::Failed(cause), None);
        }
    }
    sender::remember(to, senders);
    let names = files.into_iter().map(|(name, _)| name).collect();
    (Outcome::Made(names, warnings), Some((to, remembered)))
}

fn said(outcome: &Outcome, federation: Federation) -> Html {
    match outcome {
        Outcome::Made(names, warnings) => html! {
            <div class="outcome" role="status">
                for name in names { <p><strong>{format!("“{name}” is in your downloads.")}</strong></p> }
                if names.len() > 1 {
                    <p class="note">{"If only one has arrived, allow this page to download several files, and press the button again."}</p>
                }
                <ul>{for warnings.iter().map(finding)}</ul>
            </div>
        },
        Outcome::Refused(faults) => html! {
            <div class="notice outcome" role="alert">
                <strong>{capitalised(&format!("{federation} would reject this, so no file was made."))}</strong>
                <ul>{for faults.iter().map(finding)}</ul>
            </div>
        },
        Outcome::Failed(cause) => states::trouble(cause),
    }
}

fn finding(Finding { text, items, mend, detail }: &Finding) -> Html {
    let mend = if mend.is_empty() && detail.is_some() { "See the form above." } else { mend };
    html! {
        <li>
            {text}{if items.is_empty() { ". " } else { ":" }}
            if !items.is_empty() { <ul>for item in items { <li>{item}</li> }</ul> }
            {mend}
        </li>
    }
}
