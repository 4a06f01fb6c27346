//! An event in a book: correct a result, move it, send it or take it out.

use std::rc::Rc;

use wallchart_core::{
    book::{Edit, Filed},
    event::{Event, Game, GameResult},
};
use wallchart_report::{event_heading, long_day};
use yew::prelude::*;

use super::ViewProps;
use crate::{
    address::Address,
    components::{
        controls::Input,
        dialog::Dialog,
        form::{Answers, Form, field},
        results::results,
        states,
        submit::Submit,
    },
    hooks::use_latest_task,
    state::{Action, use_store},
    storage::{Record, now},
    words::{capitalised, counted},
    workers::book,
};

/// More games than this are narrowed by typing.
const GAMES_SHOWN: usize = 12;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: ViewProps,
    pub id: String,
    pub onclose: Callback<()>,
}

#[component]
pub fn EventPanel(Props { view, id, onclose }: &Props) -> Html {
    let app = use_store().dispatcher();
    let (built, _) = use_latest_task((view.book.text.clone(), id.clone()), async |(text, id)| {
        book::event(&text, id).await.map(|(filed, full)| (Rc::new(filed), Rc::new(vec![full])))
    });
    let (filed, sections) = match built.as_deref() {
        Some(Ok(found)) => found.clone(),
        Some(Err(cause)) => {
            return html! { <Dialog panel=true title="Nothing to show" {onclose}>{states::trouble(cause)}</Dialog> };
        }
        None => {
            return html! { <Dialog panel=true title="One moment" {onclose}>{states::waiting("Finding the event…")}</Dialog> };
        }
    };
    let standings = {
        let (filed, book) = (filed.clone(), view.book.id.clone());
        move |_| {
            let record = Record::new(filed.event.clone(), filed.source.clone(), Vec::new(), now())
                .part_of(&book);
            Address::event(&record.id).go();
            app.dispatch(Action::Keep(Rc::new(record)));
        }
    };
    let remove = {
        let (id, close) = (id.clone(), onclose.clone());
        view.desk.edit(move |_| {
            close.emit(());
            Edit::Remove(id.clone())
        })
    };
    let other_pool = |name: &String| {
        let (event, pool) = (id.clone(), name.clone());
        let onclick =
            view.desk.edit(move |_| Edit::Refile { event: event.clone(), pool: pool.clone() });
        html! { <button class="button" {onclick}>{format!("Move to {name}")}</button> }
    };
    let pools =
        view.book.outline.pools.iter().map(|pool| &pool.name).filter(|&name| *name != filed.pool);
    let mut facts = vec![
        counted(filed.event.games_played(), "game"),
        capitalised(&filed.pool),
        filed.source.clone(),
    ];
    facts.extend(event_heading(&filed.event).subtitle.pop());
    html! {
        <Dialog panel=true title={filed.title()} subtitle={facts.join(" · ")} {onclose}>
            <div class="buttons">
                <button class="button" onclick={standings}>{"Standings and crosstable"}</button>
                {for pools.map(other_pool)}
                <button class="button" onclick={remove}>{"Remove from the book"}</button>
            </div>
            <div class="report tools">
                for own in &filed.corrections {
                    <p class="note">{format!("Corrected on {}: {} {}", long_day(own.on), own.change, own.note)}</p>
                }
                <h2>{"Correct a result"}</h2>
                <Games key={filed.corrections.len()} filed={filed.clone()} edits={view.desk.edits.clone()} />
                <details><summary>{"Send it to a federation"}</summary><Submit {sections} /></details>
            </div>
        </Dialog>
    }
}

#[derive(Properties, PartialEq)]
struct GamesProps {
    filed: Rc<Filed>,
    edits: Callback<Vec<Edit>>,
}

#[component]
fn Games(GamesProps { filed, edits }: &GamesProps) -> Html {
    let (wanted, chosen) = (use_state(String::new), use_state(|| None::<usize>));
    let (event, words) = (&filed.event, wanted.to_lowercase());
    let fits = |(_, game): &(usize, &Game)| {
        let text = format!("{} {}", names(event, game).join(" "), when(game)).to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    };
    let found: Vec<(usize, &Game)> = event.games().iter().enumerate().filter(fits).collect();
    let line = |&(at, game): &(usize, &Game)| {
        let [first, second] = names(event, game);
        let choose = chosen.setter();
        let text = format!("{first} {} {second}", score(game.result));
        html! {
            <li key={at}>
                <span><small>{when(game)}</small>{&text}</span>
                if *chosen == Some(at) {
                    {correction(filed, at, edits)}
                } else {
                    <button class="button quiet" aria-label={format!("Correct {text}")} onclick={move |_| choose.set(Some(at))}>
                        {"Correct"}
                    </button>
                }
            </li>
        }
    };
    let set = wanted.setter();
    html! {
        <>
            if event.games().len() > GAMES_SHOWN {
                <Input label="Find the game" placeholder="One name, or both" size=28 live=true value={(*wanted).clone()} onchange={move |text| set.set(text)} />
            }
            <ul class="entries">{for found.iter().take(GAMES_SHOWN).map(line)}</ul>
            if found.len() > GAMES_SHOWN || found.is_empty() {
                <p class="note" role="status">{format!("{} in all. Type a name to find one.", counted(found.len(), "game"))}</p>
            }
        </>
    }
}

fn correction(filed: &Rc<Filed>, game: usize, edits: &Callback<Vec<Edit>>) -> Html {
    let own = &filed.event.games()[game];
    let [first, second] = names(&filed.event, own);
    let (endings, labels): (Vec<GameResult>, Vec<String>) =
        results(first, second).into_iter().unzip();
    let likeliest = endings.iter().position(|&result| result == own.result.reversed());
    let (event, edits) = (filed.id.clone(), edits.clone());
    let onsubmit = move |form: Answers| {
        let result = endings[form.required::<usize>("result")?];
        edits.emit(vec![Edit::Correct {
            event: event.clone(),
            game,
            result,
            note: form.text("note"),
        }]);
        Ok(())
    };
    let choices = (0..).map(|at: usize| at.to_string()).zip(labels).collect();
    html! {
        <Form submit="See who moves" {onsubmit}>
            {field("result", "The right result").holding(likeliest).among(choices).draw()}
            {field("note", "Why").such_as("Entered backwards").wide(24).draw()}
        </Form>
    }
}

fn names<'a>(event: &'a Event, game: &Game) -> [&'a str; 2] {
    [game.first, game.second].map(|no| event.player(no).map_or("", |player| player.name.as_str()))
}

fn when(game: &Game) -> String {
    game.round.map(|round| format!("Round {round}")).or(game.date.map(long_day)).unwrap_or_default()
}

fn score(result: GameResult) -> String {
    match result {
        GameResult::Played(first, second) => {
            [first, second].map(|own| ["0", "½", "1"][usize::from(own.half_points())]).join("–")
        }
        GameResult::Forfeit(first, second) => {
            [first, second].map(|won| if won { "+" } else { "−" }).join("/")
        }
        _ => "v".to_owned(),
    }
}
