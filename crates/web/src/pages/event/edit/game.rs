//! The dialog in which one game is mended.

use wallchart_core::{
    event::{GameResult, Kind},
    running::Change,
};
use yew::prelude::*;

use super::EventEditor;
use crate::{
    components::{
        controls::choices,
        dialog::Dialog,
        form::{Answers, Form, FormField, field},
        results::results,
    },
    words::forename_first,
};

/// Every result. Its value is read with [`result_in`].
pub fn result_field(first: &str, second: &str, result: GameResult) -> FormField {
    let all = results(first, second);
    let chosen = all.iter().position(|choice| choice.0 == result);
    let listed = (0..).zip(all).map(|(at, (_, words)): (usize, _)| (at.to_string(), words));
    field("result", "Result").among(listed.collect()).holding(chosen)
}

pub fn result_in(form: &Answers) -> Result<GameResult, String> {
    Ok(results("", "")
        .get(form.number::<usize>("result")?.unwrap_or(0))
        .map_or(GameResult::Pending, |choice| choice.0))
}

pub fn dialog(editor: &EventEditor, at: usize, onclose: Callback<()>) -> Option<Html> {
    let (event, game) = (editor.event(), editor.event().games().get(at)?);
    let [white, black] = [game.first, game.second].map(|no| forename_first(event.label(no)));
    let onsubmit = {
        let (editor, old, close) = (editor.clone(), game.clone(), onclose.clone());
        move |form: Answers| {
            let (result, date, unrated) =
                (result_in(&form)?, form.parsed("day")?, form.filled("unrated").is_some());
            let is_new = result != old.result && (result.is_decided() || old.result.is_decided());
            let changes = [
                (is_new || old.doubt.is_some()).then_some(Change::Result { game: at, result }),
                ((date, unrated) != (old.date, old.unrated)).then_some(Change::Mark {
                    game: at,
                    date,
                    unrated,
                }),
            ];
            editor.make_all(changes.into_iter().flatten().collect()).map(|()| close.emit(()))
        }
    };
    let action = |label, change| editor.closing_button(label, change, onclose.clone());
    let subtitle = match (game.round, game.colours_unknown) {
        (_, true) => "The colours are not known.".to_owned(),
        (Some(round), _) => format!("Round {round}. {white} has White."),
        (None, _) => format!("{white} has White."),
    };
    Some(html! {
        <Dialog title={format!("{white} v {black}")} {subtitle} onclose={onclose.clone()}>
            <Form submit="Save" {onsubmit}>
                {result_field(&white, &black, game.result).draw()}
                {field("day", "Played on").date().holding(game.date).draw()}
                {field("unrated", "Rated").among(choices(&[("", "Yes"), ("no", "No")])).holding(game.unrated.then_some("no")).draw()}
            </Form>
            <div class="buttons">
                if event.kind() != Kind::Swiss && game.round.is_some() && !event.has_nights() { {action("Add a play-off", Change::PlayOff(at))} }
                {action("Reverse the colours", Change::Reverse(at))}
                {action("Remove the game", Change::Drop(at))}
            </div>
        </Dialog>
    })
}
