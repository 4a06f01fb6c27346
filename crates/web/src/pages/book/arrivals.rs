//! What to do with files that were opened on a book's page.

use std::{collections::BTreeSet, rc::Rc};

use wallchart_core::{
    book::{Arrival, Edit, IncomingList},
    rating::{ListedPlayer, Speed},
};
use wallchart_formats::Reading;
use yew::prelude::*;

use super::{BookViewProps, official, panel::ReportPanel};
use crate::{
    components::{
        controls::{Select, choices},
        dialog::Dialog,
        form::{Answers, Form, field},
    },
    route::RoutePage,
    state::{Action, use_store},
    words::{capitalised, grouped_count},
    workers::book::{BookView, outline::PoolOutline},
};

/// What a list can be to a book that has begun.
const USES: [(&str, &str); 3] = [
    (OFFICIAL, "A month’s official list"),
    (ADD, "More players for the starting list"),
    (REPLACE, "A new starting list, replacing the old one"),
];
const OFFICIAL: &str = "official";
const ADD: &str = "add";
const REPLACE: &str = "replace";

#[component]
pub fn Arrivals(props: &BookViewProps) -> Html {
    let store = use_store();
    let compared = use_state(|| None::<BookView>);
    let chosen_use = use_state(|| None::<String>);
    let (readings, app) = (store.for_book.clone(), store.dispatcher());
    let forget = chosen_use.setter();
    let onclose = Callback::from(move |()| {
        forget.set(None);
        app.dispatch(Action::Hand(None));
    });
    let lists =
        || readings.iter().flat_map(|all| all.iter()).filter(|reading| !reading.players.is_empty());
    let events = readings.iter().flat_map(|all| all.iter()).flat_map(|reading| &reading.events);
    let speeds: BTreeSet<Speed> = events.filter_map(Speed::of).collect();
    let lacking = (speeds.iter().copied())
        .filter(|&speed| props.book.outline.pools.iter().all(|pool| pool.speed != speed))
        .map(|speed| speed.to_string())
        .reduce(|first, second| format!("{first} or {second}"));
    let has_question =
        lists().next().is_some() || props.book.outline.pools.len() > 1 || lacking.is_some();
    use_effect_with(readings.clone().filter(|_| !has_question), {
        let (edits, onclose) = (props.editor.edits.clone(), onclose.clone());
        move |readings| {
            if let Some(readings) = readings {
                edits.emit(Vec::from_iter(additions(readings, None)));
                onclose.emit(());
            }
        }
    });

    if let Some(wanted) = (*compared).clone() {
        let (scope, set) = (props.scope().unwrap_or_default(), compared.setter());
        let is_behind =
            crate::route::Route::current().option(crate::components::links::SHOW).is_some();
        return html! { if !is_behind { <ReportPanel view={props.clone()} {wanted} {scope} onclose={move |()| set.set(None)} /> } };
    }
    let Some(all) = readings.clone().filter(|_| has_question) else { return Html::default() };
    let players: Vec<ListedPlayer> = lists().flat_map(|reading| reading.players.clone()).collect();
    let source = lists().map(|reading| reading.file.as_str()).collect::<Vec<&str>>().join(", ");
    let (has_list, events) =
        (!players.is_empty(), all.iter().map(|reading| reading.events.len()).sum());

    let compare = onclose.reform({
        let (view, set) =
            (BookView::Reconciliation(source.clone(), players.clone()), compared.setter());
        move |_| set.set(Some(view.clone()))
    });
    let pool = props.pool();
    let has_begun = |pool: &PoolOutline| pool.starting_players > 0 || !pool.lists.is_empty();
    let has_uses = has_list && props.book.outline.pools.iter().any(has_begun);
    // The starting list is under Rules. Anywhere else, the usual use is the one that loses nothing.
    let is_at_rules = matches!(&props.route.page, RoutePage::Book(_, view) if view == "rules");
    let has_history = pool.starting_players > 0 || pool.lists.iter().any(|&(_, frozen)| frozen);
    let usual_use = if has_history && !is_at_rules { OFFICIAL } else { REPLACE };
    let list_use = chosen_use.as_deref().unwrap_or(usual_use).to_owned();
    let [adds, is_official] = [ADD, OFFICIAL].map(|it| has_uses && list_use == it);
    let advice = match (has_list, pool.starting_players) {
        (false, _) => format!(
            "Which list should {} count towards?",
            if events == 1 { "this event" } else { "these events" }
        ),
        (true, _) if is_official => format!(
            "{source} lists {}. Only your own players are imported from an official list, and earlier lists stay as they are.",
            grouped_count(players.len(), "player")
        ),
        (true, 0) => format!(
            "{source} lists {}. Your rating list can start from their ratings.",
            grouped_count(players.len(), "player")
        ),
        (true, count) => format!(
            "{source} lists {}. You can compare it with your own list, add its new players to your \
             starting list of {count}, or use it as the starting list instead. You will see whose \
             ratings change before anything is saved.",
            grouped_count(players.len(), "player")
        ),
    };
    let onsubmit = {
        let (edits, onclose, usual) =
            (props.editor.edits.clone(), onclose.clone(), pool.name.clone());
        move |form: Answers| {
            let pool: Option<String> = form.parsed("pool")?;
            let (whose, players) = (pool.clone().or(Some(usual.clone())), players.clone());
            if is_official {
                let ((month, follows), source) = (official::answers(&form, None)?, source.clone());
                let list = IncomingList { month, source, issuer: None, players, follows };
                // The events go first, so that their players are found on the list.
                let take = Edit::TakeOfficial { pool: whose, list };
                edits.emit(additions(&all, pool).into_iter().chain([take]).collect());
                onclose.emit(());
                return Ok(());
            }
            let start = match adds {
                true => Edit::AddToStart { pool: whose, players },
                false => Edit::Start { pool: whose, players, day: form.parsed("day")? },
            };
            edits
                .emit(has_list.then_some(start).into_iter().chain(additions(&all, pool)).collect());
            onclose.emit(());
            Ok(())
        }
    };
    let submit = match (has_list, events) {
        (true, 0) if is_official => "Import the list".to_owned(),
        (true, _) if is_official => {
            format!("Import the list, and add {}", grouped_count(events, "event"))
        }
        (true, 0) if adds => "Add to the starting list".to_owned(),
        (true, _) if adds => {
            format!("Add to the starting list, and add {}", grouped_count(events, "event"))
        }
        (true, 0) => "Start from this list".to_owned(),
        (true, _) => format!("Start from this list, and add {}", grouped_count(events, "event")),
        (false, _) => format!("Add {}", grouped_count(events, "event")),
    };
    let mut pools: Vec<_> = props
        .book
        .outline
        .pools
        .iter()
        .map(|pool| (pool.name.clone(), capitalised(&pool.name)))
        .collect();
    if !speeds.is_empty() {
        let words = match lacking {
            Some(_) => "A new list for that rate of play",
            None => "The list for each event’s rate of play",
        };
        pools.insert(0, (String::new(), words.to_owned()));
    }
    let mut uses = choices(&USES);
    if props.book.outline.pools.iter().all(|pool| pool.starting_players == 0) {
        uses = choices(&[USES[0], (REPLACE, "The starting list")]);
    }
    let can_compare =
        has_list && events == 0 && (pool.starting_players > 0 || !pool.lists.is_empty());
    let others = html! { if can_compare { <button type="button" class="button" onclick={compare}>{"Compare it with your list"}</button> } };
    html! {
        <Dialog title="Add to the rating list" {onclose}>
            if let Some(speeds) = &lacking {
                <p>{format!("These results include {speeds} play, and you have no list for that yet.")}</p>
            }
            <p>{advice}</p>
            <Form {submit} {onsubmit} {others}>
                if pools.len() > 1 { {field("pool", "Which list").holding(speeds.is_empty().then_some(&pool.name)).among(pools).draw()} }
                if has_uses { <Select label="Use this file as" choices={uses} value={list_use} onchange={move |choice| chosen_use.set(Some(choice))} /> }
                if is_official { {official::fields(pool, None, None)} }
                if has_list && !adds && !is_official { {field("day", "Start date (optional)").helped("Earlier games are left out. Leave it empty to count every game.").holding(pool.starts).date().draw()} }
            </Form>
        </Dialog>
    }
}

fn additions(readings: &Rc<Vec<Reading>>, pool: Option<String>) -> Option<Edit> {
    let events = readings
        .iter()
        .flat_map(|reading| reading.events.iter().map(move |event| (&reading.file, event)));
    let arrival = |(file, event): (&String, &wallchart_core::event::Event)| {
        let mut arrival = Arrival::new(file, event.clone());
        (arrival.pool, arrival.adds_pool) = (pool.clone(), true);
        arrival
    };
    Some(events.map(arrival).collect::<Vec<Arrival>>()).filter(|all| !all.is_empty()).map(Edit::Add)
}
