//! A team's registered players, in board order.

use wallchart_core::{
    event::{Player, StartNo, Team},
    running::teams::TeamChange,
};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{
        controls::cross,
        form::{Answers, Form, field},
    },
    pages::event::edit::{
        EventEditor,
        entering::{players_field, read_players},
        players::rating_in,
    },
};

pub fn squad(editor: &EventEditor, team: &Team) -> Html {
    let no = team.no;
    let add = {
        let editor = editor.clone();
        move |form: Answers| {
            let mut player = Player::new(StartNo(0), form.required::<String>("name")?);
            (player.rating, player.id) = (rating_in(&form)?, form.filled("code"));
            editor.make(TeamChange::Register { team: no, players: vec![player] })
        }
    };
    let paste = {
        let editor = editor.clone();
        move |form: Answers| {
            let (editor, text) = (editor.clone(), form.required("players")?);
            spawn_local(async move {
                let register = |players| editor.make(TeamChange::Register { team: no, players });
                match read_players(text).await.and_then(register) {
                    Ok(()) => form.reset(),
                    Err(cause) => form.refuse(cause),
                }
            });
            Ok(())
        }
    };
    let lines =
        team.squad.iter().enumerate().filter_map(|(at, &player)| line(editor, team, at, player));
    html! {
        <section aria-label="Squad">
            <h2>{"Squad, in board order"}</h2>
            if team.squad.is_empty() {
                <p class="aside">{"A squad is not needed: names can be typed on each card."}</p>
            } else {
                <ol class="entries squad">{for lines}</ol>
            }
            <Form submit="Add to the squad" onsubmit={add} repeats=true>
                {field("name", "Player").such_as("Marlow, Ada").wide(20).draw()}
                {field("rating", "Rating").such_as("none").wide(5).draw()}
                {field("code", "Membership number").wide(10).draw()}
            </Form>
            <details open={team.squad.is_empty()}>
                <summary>{"Paste several players"}</summary>
                <Form submit="Add them all" onsubmit={paste}>{players_field().tall(5).draw()}</Form>
            </details>
        </section>
    }
}

fn line(editor: &EventEditor, team: &Team, at: usize, no: StartNo) -> Option<Html> {
    let (player, name) = (editor.event().player(no)?, editor.event().label(no));
    let reorder = |to: Option<usize>| {
        let (editor, change) =
            (editor.clone(), TeamChange::Reorder { team: team.no, player: no, to });
        Callback::from(move |()| _ = editor.make_or_refuse(change.clone()))
    };
    let arrow = |mark: &str, way: &str, to: Option<usize>| {
        let onclick = to.map(|to| reorder(Some(to)).reform(|_: MouseEvent| ()));
        html! {
            <button class="button quiet" aria-label={format!("Move {name} {way}")} aria-disabled={to.is_none().to_string()} {onclick}>{mark}</button>
        }
    };
    let facts = [player.rating.map(|rating| rating.to_string()), player.id.clone()];
    Some(html! {
        <li key={no.0}>
            <span>{format!("{}. {name} ", at + 1)}<small>{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</small></span>
            {arrow("↑", "up", at.checked_sub(1))}
            {arrow("↓", "down", Some(at + 1).filter(|&to| to < team.squad.len()))}
            {cross(&format!("Remove {name} from the squad"), reorder(None))}
        </li>
    })
}
