//! Entries picked from a federation's list, or ticked on one of the user's own.

use std::collections::BTreeSet;

use wallchart_core::{
    event::{Player, RatingKind, StartNo},
    people::{ListExtract, ListedPlayer, Query, look_up},
    running::entries::{EntrySheet, SheetEntry, Standing, add_entries, default_seeding},
};
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use super::{
    super::{EventEditor, entering::DialogProps},
    Sections,
    matching::extracts_for,
};
use crate::{
    components::{
        controls::{Select, TextInput},
        list_search::ListSearch,
        states,
    },
    hooks::use_task,
    import::choose_button,
    pages::book::open::people_of_books,
    state::use_store,
    storage::lists::use_stored_lists,
    words::{forename_first, grouped, grouped_count},
    workers::book::Member,
};

#[component]
pub fn FromList(DialogProps { editor, onclose }: &DialogProps) -> Html {
    let lists = use_stored_lists();
    let onchoose = {
        let (editor, onclose) = (editor.clone(), onclose.clone());
        move |line: ListedPlayer| {
            let (editor, onclose) = (editor.clone(), onclose.clone());
            spawn_local(async move {
                match enter_listed(&editor, line).await {
                    Ok(()) => onclose.emit(()),
                    Err(cause) => editor.refuse(cause),
                }
            });
        }
    };
    html! {
        <div class="entering">
            <section aria-label="Federations’ lists">
                <ListSearch label="Name or ID on the federation’s list" {onchoose} />
                if lists.is_some_and(|lists| lists.is_empty()) {
                    <p>{"Add your federation’s list, as you downloaded it, to pick players from it."}</p>
                    <div class="buttons">{choose_button("button", "Add a federation’s list")}</div>
                }
            </section>
            <FromBook editor={editor.clone()} onclose={onclose.clone()} />
        </div>
    }
}

/// With whatever the other lists have under the same ids.
async fn enter_listed(editor: &EventEditor, line: ListedPlayer) -> Result<(), String> {
    let mut player = Player { rating: None, ..line.entered(StartNo(0)) };
    let extracts: Vec<ListExtract> = extracts_for(std::slice::from_ref(&player)).await?;
    look_up([&player.clone()], &extracts).iter().for_each(|lookup| lookup.fill_in(&mut player));
    enter(editor, vec![player], &default_seeding(&extracts))
}

fn enter(editor: &EventEditor, players: Vec<Player>, kinds: &[RatingKind]) -> Result<(), String> {
    let sections = Sections::of(editor);
    let entries = players.into_iter().map(|player| SheetEntry::of(0, player));
    let (events, sheet) =
        (sections.events(), EntrySheet { entries: entries.collect(), ..EntrySheet::default() });
    if sheet.entries.is_empty() {
        return Err("Tick somebody first.".to_owned());
    }
    let standings = sections.standings(&sheet, &[]);
    for standing in &standings {
        if let Standing::Entered(at, no) = *standing {
            let section = events[at].details().section.as_ref().map(|name| format!(", in {name}"));
            return Err(format!(
                "{} is entered already{}.",
                forename_first(events[at].label(no)),
                section.unwrap_or_default()
            ));
        }
    }
    let standings = vec![Standing::New; standings.len()];
    let added = add_entries(&events, Some(sections.home), (&sheet, &standings), kinds, "");
    let added = added.map_err(|error| error.to_string())?;
    sections.keep(editor, added.summary, added.sections, Vec::new());
    Ok(())
}

#[component]
fn FromBook(DialogProps { editor, onclose }: &DialogProps) -> Html {
    const MOST_SHOWN: usize = 60;
    let store = use_store();
    let books = use_task(store.books.clone(), people_of_books);
    let (book, wanted, ticked) =
        (use_state(|| 0), use_state(String::new), use_state(BTreeSet::<String>::new));
    let books = match books.as_deref() {
        None => return states::waiting("Opening your rating lists…"),
        Some(Err(cause)) => return states::trouble(cause),
        Some(Ok(books)) if books.is_empty() => return Html::default(),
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
    let onclick = {
        let players = Vec::from_iter(
            people.iter().filter(|it| ticked.contains(&it.key)).map(|it| it.player.clone()),
        );
        let (editor, onclose) = (editor.clone(), onclose.clone());
        move |_| {
            let entered = enter(&editor, players.clone(), &[]);
            entered.map_or_else(|cause| editor.refuse(cause), |()| onclose.emit(()));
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
                <Select label="Your own rating list" choices={names} value={book.to_string()} {onchange} />
                <TextInput label="Name or club" size=18 live=true is_search=true value={(*wanted).clone()} onchange={move |text| set.set(text)} />
            </div>
            <div class="ticks">{for found.iter().take(MOST_SHOWN).copied().map(line)}</div>
            if found.len() > MOST_SHOWN { <p class="footnote">{format!("The first {MOST_SHOWN} of {}.", grouped(found.len()))}</p> }
            <footer class="buttons stuck"><button class="button primary" {onclick}>{format!("Enter {}", grouped_count(ticked.len(), "player"))}</button></footer>
        </>
    }
}
