//! The next round of a team Swiss or a cup, and who went through.

use wallchart_core::{
    event::{Event, Kind, MatchState, Round},
    running::teams::{TeamChange, teams_left_in},
    teams::TeamTable,
};
use wallchart_report::teams::how_settled;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    pages::event::{
        edit::{
            EventEditor, SETTINGS,
            pairer::{PairerProps, pair_in_worker},
        },
        rounds::ROUND,
    },
    route::Route,
    storage::now,
    words::grouped_count,
};

fn show_last_round() {
    Route::current().without(ROUND).replace();
}

#[component]
pub fn NextRound(PairerProps { editor }: &PairerProps) -> Html {
    let is_busy = use_state_eq(|| false);
    let (event, Some(play)) = (editor.event(), editor.play()) else { return Html::default() };
    let pair = {
        let (editor, is_busy) = (editor.clone(), is_busy.clone());
        move |_| {
            let (editor, busy) = (editor.clone(), is_busy.setter());
            if !*is_busy {
                busy.set(true);
                spawn_local(async move {
                    let paired = pair_in_worker(&editor, false).await;
                    paired.map_or_else(|cause| editor.refuse(cause), |()| show_last_round());
                    busy.set(false);
                });
            }
        }
    };

    let missing = event.match_cards().iter().filter(|card| card.is_awaited()).count();
    let next = play.last_round().map_or(0, Round::number) + 1;
    let class = classes!("button", (missing == 0).then_some("primary"));
    let draw = |how: &str, lots: Option<u64>| {
        let editor = editor.clone();
        let onclick = move |_| {
            if editor.make_or_refuse(TeamChange::Draw { lots }) {
                show_last_round();
            }
        };
        html! { <button class={class.clone()} {onclick}>{format!("Pair round {next} by {how}")}</button> }
    };
    let link = |route: Route, label: &'static str| html! { <a class={class.clone()} href={route.to_string()}>{label}</a> };
    let (last, id) = (event.rules().planned_rounds.map(Round::number), &editor.record.id);
    let step = match (play.kind(), last) {
        _ if play.teams.len() < 2 => Html::default(),
        (Kind::Knockout, _) => match teams_left_in(event)[..] {
            [] => html! { <b>{"No team is left in the cup."}</b> },
            [winner] => html! { <b>{format!("{} has won the cup.", play.name(winner))}</b> },
            [_, _] if missing > 0 => Html::default(),
            _ => html! { <>{draw("seeding", None)}{draw("lot", Some(now()))}</> },
        },
        (_, None) => link(Route::view(id, SETTINGS), "Set the number of rounds to continue"),
        (_, Some(last)) if last >= next => html! {
            <button class={class.clone()} aria-disabled={is_busy.to_string()} onclick={pair}>{format!("Pair round {next}")}</button>
        },
        _ if missing == 0 => link(Route::event(id), "See the final table"),
        _ => Html::default(),
    };
    html! {
        <div class="buttons">
            {step}
            if missing > 0 { <span class="aside">{format!("{} to come", grouped_count(missing, "result"))}</span> }
        </div>
    }
}

pub fn unpair_button(editor: &EventEditor, round: Round) -> Html {
    editor.button(&format!("Unpair round {round}"), TeamChange::Unpair)
}

/// For a level match of a cup: who went through and why, or that nobody has yet.
pub fn verdict(table: &TeamTable, at: usize) -> Option<String> {
    let card = &table.event().match_cards()[at];
    let is_level = card.state == MatchState::Played && card.score.home == card.score.away;
    how_settled(table, at).or_else(|| is_level.then(|| "Level: it needs a play-off.".to_owned()))
}

/// The table, if it is a cup's.
pub fn cup_table(event: &Event) -> Option<TeamTable<'_>> {
    (event.team_play()?.kind() == Kind::Knockout).then(|| TeamTable::of(event))?
}
