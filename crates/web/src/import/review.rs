//! What was understood of each file, before anything is kept.

use std::rc::Rc;

use wallchart_core::event::Event;
use wallchart_formats::{Options, Reading, Severity};
use yew::prelude::*;

use super::{
    ImportSource,
    batch::{BatchFile, ReadOutcome, use_batch},
    destination::{ReadyEvents, awaited, deliver},
    joined::Joined,
    mappings, notes,
    settings::{may_help, settings},
    understood::understood,
    versions::Questions,
};
use crate::{
    components::{controls::TextInput, states},
    hooks::use_task,
    state::{Action, Message, Store, use_store},
    words::{capitalised, grouped, grouped_count},
};

#[derive(Properties, PartialEq)]
pub struct ReviewProps {
    pub sources: Vec<ImportSource>,
    pub onclose: Callback<()>,
    pub onkept: Callback<()>,
    /// Goes back to the text that was pasted.
    pub onedit: Option<Callback<()>>,
}

#[component]
pub fn ImportReview(ReviewProps { sources, onclose, onkept, onedit }: &ReviewProps) -> Html {
    let store = use_store();
    let (items, set_options) = use_batch(sources);
    let trouble = use_state(|| None::<String>);
    let waiting = use_state(|| None::<Rc<ReadyEvents>>);
    let name = use_state(String::new);
    let unread = items.iter().position(|item| !item.is_read);
    let all_read = Vec::from_iter(items.iter().filter(|_| unread.is_none()).cloned().map(Shared));
    let joined = use_task(all_read, |items| Joined::of(items.into_iter().map(|it| it.0).collect()));
    let joined = joined.filter(|_| unread.is_none());
    if let Some(delivery) = (*waiting).clone() {
        let clashes = Rc::new(delivery.clashes());
        let ondone = onkept.reform(move |answers| delivery.finish(answers, &store));
        return html! { <div class="review" aria-busy="false"><Questions {clashes} {ondone} /></div> };
    }
    let is_alone = items.len() == 1;
    let is_stray = |item: &BatchFile| {
        let holds_none = item.refusal().is_some_and(|refusal| refusal.holds_no_results());
        !is_alone && holds_none && item.columns().is_none() && item.options == Options::default()
    };
    let cards =
        items.iter().enumerate().filter(|(_, item)| item.outcome.is_some() && !is_stray(item));
    let strays: Vec<&Rc<BatchFile>> = items.iter().filter(|item| is_stray(item)).collect();
    let faulty = cards.clone().filter(|(_, item)| item.reading().is_none()).count();
    let readings: Vec<&Reading> = match &joined {
        None => items.iter().filter_map(|item| item.reading()).collect(),
        Some(joined) => joined.readings.iter().map(|(reading, _)| reading).collect(),
    };
    let awaited = awaited(&store);
    let can_keep = joined.is_some() && !readings.is_empty() && awaited.is_none();
    let asks_name = is_alone && readings.iter().flat_map(|it| &it.events).any(is_unnamed);

    let onkeep = {
        let (items, trouble, onkept) = (items.clone(), trouble.setter(), onkept.clone());
        let (joined, name) = (joined.clone().unwrap_or_default(), name.trim().to_owned());
        move |_| match keep(&items, &joined, &name, &store) {
            Ok(None) => onkept.emit(()),
            Ok(Some(delivery)) => waiting.set(Some(Rc::new(delivery))),
            Err(cause) => trouble.set(Some(cause)),
        }
    };
    let status = match unread {
        Some(at) if is_alone => format!("Reading {}…", items[at].source.name),
        Some(at) => format!("Reading file {} of {}…", grouped(at + 1), grouped(items.len())),
        None if joined.is_none() => "Comparing the files…".to_owned(),
        None if readings.is_empty() => "Nothing can be imported yet.".to_owned(),
        None if faulty > 0 => {
            format!("{} cannot be read, and will be left out.", grouped_count(faulty, "file"))
        }
        None => awaited.unwrap_or_default().to_owned(),
    };
    let set_name = name.setter();
    html! {
        <div class="review" aria-busy={joined.is_none().to_string()}>
            for (at, item) in cards {
                <FileCard key={at} item={Shared(item.clone())} {at} {is_alone} set_options={Unchanging(set_options.clone())} />
            }
            if asks_name {
                <div class="file">
                    <TextInput label="Name of the event" hint="The results do not give one." size=30 live=true value={(*name).clone()} onchange={move |text| set_name.set(text)} />
                </div>
            }
            if !strays.is_empty() {
                <details class="file">
                    <summary>{format!("{} with no results, skipped", grouped_count(strays.len(), "file"))}</summary>
                    {notes(strays.iter().flat_map(|item| item.notes().first()))}
                </details>
            }
            if let Some(joined) = joined.as_ref().filter(|joined| !joined.notes.is_empty()) {
                <section class="file" aria-label="Notes on combining the files">
                    <header><h3>{"Notes on combining the files"}</h3></header>
                    {notes(&joined.notes)}
                </section>
            }
            if let Some(cause) = joined.as_ref().and_then(|joined| joined.failure.as_ref()) {
                {states::trouble(&format!("The files of single rounds could not be combined into one event. {cause}"))}
            }
            if let Some(cause) = &*trouble { {states::trouble(cause)} }
            <footer class="buttons">
                <p role="status">{status}</p>
                if let Some(onedit) = onedit {
                    <button class="button" onclick={onedit.reform(drop)}>{"Change the text"}</button>
                }
                <button class="button" onclick={onclose.reform(drop)}>{"Cancel"}</button>
                <button class="button primary" disabled={!can_keep} onclick={onkeep}>
                    {keep_label(&readings)}
                </button>
            </footer>
        </div>
    }
}

fn keep_label(readings: &[&Reading]) -> String {
    let events = readings.iter().map(|reading| reading.events.len()).sum();
    let lists = readings.iter().filter(|reading| reading.events.is_empty()).count();
    let parts = [(events, "event"), (lists, "list")].into_iter().filter(|&(count, _)| count > 0);
    let parts: Vec<String> = parts.map(|(count, thing)| grouped_count(count, thing)).collect();
    format!("Import {}", parts.join(" and "))
}

/// An event from a file takes the file's name, but pasted text has none to give.
fn is_unnamed(event: &Event) -> bool {
    event.details().name.is_empty()
}

/// `name` is for the events that have none.
fn keep(
    items: &[Rc<BatchFile>],
    joined: &Joined,
    name: &str,
    store: &Store,
) -> Result<Option<ReadyEvents>, String> {
    let mut readings = joined.readings.clone();
    let events = readings.iter_mut().flat_map(|(reading, _)| &mut reading.events);
    for event in events.filter(|event| is_unnamed(event) && !name.is_empty()) {
        let mut draft = event.to_draft();
        name.clone_into(&mut draft.details.name);
        *event = draft.validate().map_err(|faults| faults.to_string())?;
    }
    let waiting = deliver(readings, store)?;
    let kept = items.iter().filter(|item| item.reading().is_some());
    for (item, columns) in kept.filter_map(|item| Some((item, item.columns()?))) {
        if let Err(cause) = mappings::remember(columns, &item.options.columns) {
            let text =
                format!("Your choices of columns could not be saved for next time ({cause}).");
            store.dispatch(Action::Tell(Message::Trouble(text)));
        }
    }
    Ok(waiting)
}

/// Equal only to itself, so that a folder's cards are not drawn again for every file that is read.
#[derive(Clone)]
struct Shared(Rc<BatchFile>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// A callback that does the same for as long as the card's item lives.
struct Unchanging(Callback<(usize, Options)>);

impl PartialEq for Unchanging {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Properties, PartialEq)]
struct FileCardProps {
    item: Shared,
    at: usize,
    is_alone: bool,
    set_options: Unchanging,
}

#[component]
fn FileCard(props: &FileCardProps) -> Html {
    let (item, at) = (&*props.item.0, props.at);
    let onchange = props.set_options.0.reform(move |options| (at, options));
    let (verdict, body) = match item.outcome.as_deref() {
        Some(ReadOutcome::Read(reading)) => {
            (capitalised(&reading.format.to_string()), understood(reading))
        }
        Some(ReadOutcome::Failed(cause)) => ("Cannot be read".to_owned(), states::trouble(cause)),
        _ => ("Cannot be read".to_owned(), Html::default()),
    };
    let grave = item.notes().iter().filter(|note| note.severity > Severity::Note).count();
    let summary = match (item.notes().len(), grave) {
        (all, 0) => grouped_count(all, "note"),
        (all, _) if all == grave => format!("{} to check", grouped_count(all, "thing")),
        (all, _) => format!("{}, {} to check", grouped_count(all, "note"), grouped(grave)),
    };
    let can_be_waived = item.refusal().is_some_and(|refusal| refusal.is_only_contradictions());
    let waive = onchange.reform({
        let options = item.options.clone();
        move |_| {
            let mut options = options.clone();
            options.keep_contradictions ^= true;
            options
        }
    });
    html! {
        <section class="file" aria-label={item.source.name.clone()}>
            <header>
                <h3>{&item.source.name}</h3>
                <span class={classes!(item.reading().is_none().then_some("bad"))}>{verdict}</span>
            </header>
            {body}
            if can_be_waived || item.options.keep_contradictions {
                <label class="check waiver">
                    <input type="checkbox" checked={item.options.keep_contradictions} onchange={waive} />
                    {"Import it anyway, and mark the games in doubt for me to correct"}
                </label>
            }
            if !item.notes().is_empty() {
                <details open={props.is_alone || grave > 0}>
                    <summary>{summary}</summary>
                    <div class="said" tabindex="0" role="group" aria-label="Notes">{notes(item.notes())}</div>
                </details>
            }
            if item.reading().is_some() || may_help(item) {
                {settings(&props.item.0, props.is_alone, &onchange)}
            }
        </section>
    }
}
