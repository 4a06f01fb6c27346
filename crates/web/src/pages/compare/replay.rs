//! Opens one replay as an ordinary event.

use std::rc::Rc;

use wallchart_core::fairness::Study;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{
        controls::{Select, TextInput},
        dialog::Dialog,
        states,
    },
    route::{Route, RoutePage},
    state::{Action, Store, use_store},
    storage::{StoredEvent, now},
    workers::compute,
};

#[derive(Properties, PartialEq)]
pub struct OneReplayProps {
    pub study: Rc<Study>,
}

#[component]
pub fn OneReplay(OneReplayProps { study }: &OneReplayProps) -> Html {
    let (asking, refusal) = (use_state(|| false), use_state(|| None::<String>));
    let store = use_store();
    let (chosen, number) = (use_state(String::new), use_state(|| "1".to_owned()));
    let plans = &study.settings().plans;
    let at = chosen.parse().ok().filter(|&at: &usize| at < plans.len()).unwrap_or(0);
    let names = plans.iter().enumerate().map(|(at, plan)| {
        let rounds = plan.rounds.map(|rounds| format!(", rounds {rounds}"));
        let sections = plan.sections.map(|sections| format!(", sections {sections}"));
        let limits = plan.limits.iter().map(|limit| format!(", U{limit}"));
        let words = [plan.system.title()].into_iter().chain(rounds).chain(sections).chain(limits);
        (at.to_string(), words.collect())
    });
    let onclick = {
        let (study, number, refuse) = (study.clone(), number.clone(), refusal.setter());
        move |_| {
            let (study, number) = (study.clone(), number.clone());
            let (store, refuse) = (store.clone(), refuse.clone());
            spawn_local(async move { refuse.set(open(&study, at, &number, &store).await.err()) });
        }
    };
    let [ask, close] = [asking.setter(), asking.setter()];
    html! {
        <>
            <button class="button" onclick={move |_| ask.set(true)}>{"See one simulation"}</button>
            if *asking {
                <Dialog
                    title="See one simulation"
                    subtitle="It opens as an ordinary event, round by round, with the reasons for every board."
                    onclose={move |()| close.set(false)}
                >
                    <div class="toolbar">
                        <Select
                            label="Pairing system"
                            choices={names.collect::<Vec<(String, String)>>()}
                            value={at.to_string()}
                            onchange={move |text| chosen.set(text)}
                        />
                        <TextInput label="Simulation number" numeric=true value={(*number).clone()} onchange={move |text| number.set(text)} />
                        <button class="button primary" {onclick}>{"Open it"}</button>
                    </div>
                    if let Some(cause) = &*refusal { {states::trouble(cause)} }
                </Dialog>
            }
        </>
    }
}

/// Keeps each section of the replay as an event, and goes to the rounds of the top one.
async fn open(study: &Study, plan: usize, number: &str, store: &Store) -> Result<(), String> {
    let settings = study.settings();
    let replay = number.parse().ok().filter(|number| (1..=settings.replays).contains(number));
    let replay = replay.ok_or(format!("Choose a simulation from 1 to {}.", settings.replays))?;
    let sections = compute::replay(study.clone(), settings.plans[plan].clone(), replay).await?;
    let record =
        |event| Rc::new(StoredEvent::new(event, "A simulation".to_owned(), Vec::new(), now()));
    let records: Vec<Rc<StoredEvent>> = sections.into_iter().map(record).collect();
    records.iter().for_each(|record| store.dispatch(Action::Keep(record.clone())));
    if let Some(top) = records.first() {
        Route::from(RoutePage::Event(top.id.clone(), "rounds".to_owned())).with("round", 1).go();
    }
    Ok(())
}
