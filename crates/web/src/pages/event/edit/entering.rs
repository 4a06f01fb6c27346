//! Many players at once: pasted, taken from a book, or cut into sections.

use std::{collections::BTreeSet, rc::Rc};

use wallchart_core::{
    event::{Event, Player},
    people::Query,
    running::{Change, cut},
};
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use super::EventEditor;
use crate::{
    components::{
        controls::{Select, TextInput},
        dialog::Dialog,
        form::{Answers, Form, FormField, field},
        states,
    },
    hooks::use_task,
    pages::book::open::people_of_books,
    state::use_store,
    storage::StoredEvent,
    words::{grouped, grouped_count},
    workers::{book::Member, files::FileWorker},
};

pub const PASTE: &str = "paste";
pub const BOOK: &str = "book";
pub const SECTIONS: &str = "sections";

pub fn dialog(editor: &EventEditor, open: &str, onclose: Callback<()>) -> Option<Html> {
    let props = FromBookProps { editor: editor.clone(), onclose: onclose.clone() };
    let (title, content) = match open {
        PASTE => ("Paste a list of players", paste(props)),
        BOOK => ("Players from a rating list", html! { <FromBook ..props /> }),
        SECTIONS => ("Cut into sections", sections(props)),
        _ => return None,
    };
    Some(html! { <Dialog {title} {onclose}>{content}</Dialog> })
}

#[derive(Properties, PartialEq)]
struct FromBookProps {
    editor: EventEditor,
    onclose: Callback<()>,
}

pub fn players_field() -> FormField {
    let help =
        "One on a line, with any rating last. Or paste from a spreadsheet, with its headings.";
    field("players", "Players")
        .tall(8)
        .such_as("Marlow, Ada 1850\nOkafor, Ben 1720\nLind, Eva")
        .helped(help)
}

pub fn sections_field() -> FormField {
    let help = "One on a line, with its limit. Each player goes to the last that admits them, and can be moved.";
    field("sections", "Sections")
        .tall(4)
        .such_as("Open\nMajor: U1800\nMinor: U1500 or unrated\nJuniors: U12")
        .helped(help)
}

pub async fn read_players(text: String) -> Result<Vec<Player>, String> {
    FileWorker::start().await?.entries(text).await
}

/// The records of an event's sections. The first keeps its address, and they are listed in order.
pub fn cut_up(record: &StoredEvent, text: &str) -> Result<Vec<Rc<StoredEvent>>, String> {
    let sections = cut(&record.event, text).map_err(|error| error.to_string())?;
    let section = |(at, event): (u64, Event)| match at {
        0 => record.holding(event),
        _ => Rc::new(StoredEvent::made(event, record.added.saturating_sub(at))),
    };
    Ok((0..).zip(sections).map(section).collect())
}

fn sections(FromBookProps { editor, onclose }: FromBookProps) -> Html {
    let onsubmit = move |form: Answers| {
        let records = cut_up(&editor.latest(), &form.text("sections"))?;
        let size = |section: &Rc<StoredEvent>| {
            format!(
                "{} {}",
                section.event.details().section.as_deref().unwrap_or_default(),
                section.event.players().len()
            )
        };
        let summary = format!(
            "The sections are cut: {}.",
            Vec::from_iter(records.iter().map(size)).join(", ")
        );
        editor.amend(summary, records);
        onclose.emit(());
        Ok(())
    };
    html! { <Form submit="Cut" {onsubmit}>{sections_field().focused().draw()}</Form> }
}

fn paste(FromBookProps { editor, onclose }: FromBookProps) -> Html {
    let onsubmit = move |form: Answers| {
        let (editor, onclose, text) = (editor.clone(), onclose.clone(), form.required("players")?);
        spawn_local(async move {
            match read_players(text).await.and_then(|all| editor.make(Change::Enter(all))) {
                Ok(()) => onclose.emit(()),
                Err(cause) => form.refuse(cause),
            }
        });
        Ok(())
    };
    html! { <Form submit="Enter them" {onsubmit}>{players_field().focused().draw()}</Form> }
}

#[component]
fn FromBook(FromBookProps { editor, onclose }: &FromBookProps) -> Html {
    const MOST_SHOWN: usize = 60;
    let store = use_store();
    let books = use_task(store.books.clone(), people_of_books);
    let (book, wanted, ticked) =
        (use_state(|| 0), use_state(String::new), use_state(BTreeSet::<String>::new));
    let books = match books.as_deref() {
        None => return states::waiting("Opening the books…"),
        Some(Err(cause)) => return states::trouble(cause),
        Some(Ok(books)) if books.is_empty() => {
            let begin = html! { <a class="button" href="#/ratings">{"Go to Ratings"}</a> };
            return states::empty(
                "There is no rating list here",
                "Begin a book under Ratings, or open its file there.",
                begin,
            );
        }
        Some(Ok(books)) => books,
    };
    let people = &books[(*book).min(books.len() - 1)].1;
    let entered: BTreeSet<_> = editor
        .event()
        .players()
        .iter()
        .map(|player| (&player.name, &player.id, &player.club))
        .collect();
    let query = Query::new(&wanted);
    let is_offered = |player: &Player| {
        let text = format!("{} {}", player.name, player.club.as_deref().unwrap_or_default());
        !entered.contains(&(&player.name, &player.id, &player.club)) && query.is_in(&text)
    };
    let found = Vec::from_iter(people.iter().filter(|member| is_offered(&member.player)));
    let line = |Member { key, label, player }: &Member| {
        let (ticks, person) = (ticked.clone(), key.clone());
        let onchange = move |event: yew::Event| {
            let mut all = (*ticks).clone();
            if event.target_unchecked_into::<HtmlInputElement>().checked() {
                all.insert(person.clone())
            } else {
                all.remove(&person)
            };
            ticks.set(all);
        };
        let facts = [
            player.rating.map(|rating| rating.to_string()),
            player.club.clone().filter(|club| !label.contains(club)),
        ];
        html! {
            <label key={key.clone()} class="check">
                <input type="checkbox" checked={ticked.contains(key)} {onchange} />
                <span>{label}{" "}<small>{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</small></span>
            </label>
        }
    };
    let enter = {
        let players = Vec::from_iter(
            people.iter().filter(|it| ticked.contains(&it.key)).map(|it| it.player.clone()),
        );
        let (editor, onclose) = (editor.clone(), onclose.clone());
        move |_| {
            if editor.make_or_refuse(Change::Enter(players.clone())) {
                onclose.emit(());
            }
        }
    };
    let names = Vec::from_iter(
        books.iter().enumerate().map(|(at, book)| (at.to_string(), book.0.name.clone())),
    );
    let (choose, untick, set) = (book.setter(), ticked.setter(), wanted.setter());
    let onchange = move |at: String| {
        choose.set(at.parse().unwrap_or(0));
        untick.set(BTreeSet::new());
    };
    html! {
        <>
            <div class="form">
                <Select label="Book" choices={names} value={book.to_string()} {onchange} />
                <TextInput label="Name or club" size=18 live=true value={(*wanted).clone()} onchange={move |text| set.set(text)} />
            </div>
            <div class="ticks">{for found.iter().take(MOST_SHOWN).copied().map(line)}</div>
            if found.len() > MOST_SHOWN { <p class="footnote">{format!("The first {MOST_SHOWN} of {}.", grouped(found.len()))}</p> }
            <footer class="buttons stuck"><button class="button primary" onclick={enter}>{format!("Enter {}", grouped_count(ticked.len(), "player"))}</button></footer>
        </>
    }
}
