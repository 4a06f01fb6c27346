//! A slip for each game, on which its players write the result.

use wallchart_core::{
    event::{Event, Round, StartNo},
    pairing::boards,
};
use yew::prelude::*;

pub fn slips(event: &Event, round: Round) -> Html {
    let player = |colour: &'static str, no: StartNo| {
        html! { <p class="player"><small>{colour}</small><b>{event.label(no)}</b><small>{"Signed"}</small></p> }
    };
    let slip = |(board, game): (usize, usize)| {
        let game = &event.games()[game];
        html! {
            <li>
                <p class="where"><span>{event.title()}</span><b>{format!("Round {round}, board {board}")}</b></p>
                {player("White", game.first)}
                {player("Black", game.second)}
                <p class="results">
                    <span>{"White won"}</span><span>{"Draw"}</span><span>{"Black won"}</span>
                </p>
            </li>
        }
    };
    html! { <ul class="slips" aria-label={event.title()}>{for boards(event, round).into_iter().map(slip)}</ul> }
}
