//! Pairing by hand: swapping two players, and adding a game.

use wallchart_core::{
    event::{GameResult, Kind, Round, StartNo},
    running::Change,
};
use yew::prelude::*;

use super::{
    EventEditor, chosen,
    game::{result_field, result_in},
};
use crate::{
    clock::today,
    components::{
        dialog::Dialog,
        form::{Answers, Form, field},
    },
};

pub const PAIRINGS: &str = "pairings";

pub fn dialog(
    editor: &EventEditor,
    open: &str,
    round: Option<Round>,
    onclose: Callback<()>,
) -> Option<Html> {
    let round = round.filter(|_| open == PAIRINGS)?;
    let swap = {
        let (editor, close) = (editor.clone(), onclose.clone());
        move |form: Answers| {
            let players = [chosen(&form, "first")?, chosen(&form, "second")?];
            editor.make(Change::Swap { round, players }).map(|()| close.emit(()))
        }
    };
    let everybody = editor.player_choices(|_| true);
    let double = "Add a return game on every board";
    let double = editor.closing_button(double, Change::Double(round), onclose.clone());
    Some(html! {
        <Dialog key={round.number()} title={format!("Change round {round}")} subtitle="You will be warned if a change breaks a pairing rule." onclose={onclose.clone()}>
            <div class="report">
                <h2>{"Swap two players"}</h2>
                <p class="footnote">{"Each takes the other’s board and colour, or bye. Two opponents change colours."}</p>
                <Form submit="Swap" onsubmit={swap}>
                    {field("first", "This player").among(everybody.clone()).draw()}
                    {field("second", "With").among(everybody).draw()}
                </Form>
                <h2>{"Pair two players who have no game"}</h2>
                {add_game(editor, Some(round), onclose)}
                <h2>{"Two games a round"}</h2>
                <p class="footnote">{"For a double-round blitz, or matches of several games. "}{(!editor.event().has_nights()).then_some("Later rounds will have two games too.")}</p>
                <p>{double}</p>
            </div>
        </Dialog>
    })
}

/// In a round, between two who have no game in it. Otherwise between any two, on a day.
pub fn add_game(editor: &EventEditor, round: Option<Round>, onadded: Callback<()>) -> Html {
    let (event, is_ladder) = (editor.event(), editor.event().rules().kind == Some(Kind::Ladder));
    let is_free = |no: StartNo| match (round, event.index_of(no)) {
        (Some(round), Some(at)) => {
            event.cards()[at].in_round(round).iter().all(|entry| entry.opponent().is_none())
        }
        _ => !is_ladder || event.withdrawn_from(no).is_none(),
    };
    let players = editor.player_choices(is_free);
    if players.len() < 3 {
        return html! { <p class="footnote">{"Fewer than two players are without a game. To free two, open their game and remove it."}</p> };
    }
    let sender = editor.clone();
    let onsubmit = move |form: Answers| {
        let (white, black) = (chosen(&form, "white")?, chosen(&form, "black")?);
        let (date, result) = (form.parsed("day")?, result_in(&form)?);
        sender.make(Change::Add { white, black, round, date, result }).map(|()| onadded.emit(()))
    };
    html! {
        <Form submit="Add the game" {onsubmit} repeats=true>
            {field("white", "White").among(players.clone()).draw()}
            {field("black", "Black").among(players).draw()}
            if round.is_none() {
                {result_field("White", "Black", GameResult::Pending).draw()}
                {field("day", "Played on").date().holding(today().ok().filter(|_| is_ladder)).draw()}
            }
        </Form>
    }
}
