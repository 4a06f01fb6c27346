//! The form that gives some of a player's games to somebody else.

use wallchart_core::event::{Event, StartNo};
use wallchart_report::long_day;
use yew::prelude::*;

use super::form::{Answers, Form, field};

/// `onsplit` is given the indexes of the games that were ticked, and the other player's name.
pub fn split_games(
    event: &Event,
    player: StartNo,
    onsplit: impl Fn(Vec<usize>, Option<String>) -> Result<(), String> + 'static,
) -> Html {
    let is_theirs = |&index: &usize| {
        let game = &event.games()[index];
        [game.first, game.second].contains(&player)
    };
    let games: Vec<usize> = (0..event.games().len()).filter(is_theirs).collect();
    let ticks = Vec::from_iter(games.iter().map(|&index| {
        let game = &event.games()[index];
        let (opponent, result) = match game.first == player {
            true => (game.second, game.result),
            false => (game.first, game.result.reversed()),
        };
        let opponent = event.player(opponent).map_or("", |opponent| &opponent.name);
        let when = game.round.map(|round| format!("Round {round}")).or(game.date.map(long_day));
        html! {
            <label key={format!("{index} {opponent}")} class="check">
                <input type="checkbox" name={format!("game-{index}")} />
                <span>{format!("{result} v {opponent} ")}<small>{when}</small></span>
            </label>
        }
    }));
    let key = format!("{player} {}", games.len());
    let onsubmit = move |form: Answers| {
        let is_ticked = |index: &usize| form.filled(&format!("game-{index}")).is_some();
        let ticked: Vec<usize> = games.iter().copied().filter(is_ticked).collect();
        match ticked.is_empty() {
            true => Err("Tick the games that were somebody else’s.".to_owned()),
            false => onsplit(ticked, form.filled("other")),
        }
    };
    html! {
        <Form {key} submit="Move these games to that player" {onsubmit}>
            <div class="row" role="group" aria-label="The games that were somebody else’s">{for ticks}</div>
            {field("other", "Who really played them").such_as("Another player of the same name").wide(24).draw()}
        </Form>
    }
}
