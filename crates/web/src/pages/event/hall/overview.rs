//! How far each section has got, and where it sits.

use std::rc::Rc;

use wallchart_core::{
    event::Event,
    running::{Stage, board_plan},
};
use wallchart_report::{event_heading, event_size};
use yew::prelude::*;

use crate::{
    clock::today,
    pages::event::edit::BOARDS,
    route::Route,
    storage::StoredEvent,
    words::{grouped_count, listed},
};

#[derive(Properties, PartialEq)]
pub struct OverviewProps {
    pub sections: Vec<Rc<StoredEvent>>,
}

#[component]
pub fn Overview(OverviewProps { sections }: &OverviewProps) -> Html {
    let plan = board_plan(&Vec::from_iter(sections.iter().map(|section| &section.event)));
    let row = |(section, boards): (&Rc<StoredEvent>, &Vec<u16>)| {
        let event = &section.event;
        html! {
            <tr>
                <th class="text" scope="row">
                    <a href={Route::view(&section.id, BOARDS).to_string()}>{section.section_name()}</a>
                </th>
                <td class="text prose">{progress(event)}</td>
                <td class="text prose">{if event.team_play().is_none() { boards_in_words(event, boards) } else { String::new() }}</td>
                <td class="minor">{event_size(event)}</td>
            </tr>
        }
    };
    html! {
        <div class="report overview on-screen">
            <table aria-label="The sections">
                <thead>
                    <tr>
                        <th class="text" scope="col">{"Section"}</th>
                        <th class="text" scope="col">{"Now"}</th>
                        <th class="text" scope="col">{"Boards"}</th>
                        <th class="minor" scope="col">{"Entries"}</th>
                    </tr>
                </thead>
                <tbody>{for sections.iter().zip(&plan).map(row)}</tbody>
            </table>
        </div>
    }
}

fn progress(event: &Event) -> String {
    let round = today().ok().and_then(|today| Stage::round_to_post(event, today));
    let awaited = event.games().iter().filter(|it| it.round == round && it.is_awaited()).count();
    match round {
        None => format!("Round {} is to be paired", event.rounds_paired().unwrap_or(0) + 1),
        Some(round) if awaited > 0 && event.team_play().is_none() => {
            format!("Round {round}, with {} to come", grouped_count(awaited, "result"))
        }
        Some(_) => event_heading(event).subtitle.into_iter().next().unwrap_or_default(),
    }
}

/// Such as `1–11 and 13–20; Marlow, Ada on 12`.
fn boards_in_words(event: &Event, boards: &[u16]) -> String {
    let run = |run: &[u16]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let runs = listed(boards.chunk_by(|a, b| b - a == 1).map(run));
    let fixed = event.players().iter().filter_map(|player| {
        Some(format!("{} on {}", event.label(player.no), player.fixed_board?))
    });
    Vec::from_iter([runs].into_iter().chain(fixed)).join("; ")
}
