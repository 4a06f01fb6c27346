use gloo::utils::document;
use wallchart_core::{
    event::{Event, Kind, Round},
    running::Changed,
    standings::Standings,
};
use yew::{platform::spawn_local, prelude::*};

use super::{EventEditor, SETTINGS};
use crate::{
    components::{controls::focus, states},
    route::Route,
    words::grouped_count,
    workers::compute,
};

#[derive(Properties, PartialEq)]
pub struct PairerProps {
    pub editor: EventEditor,
}

/// Pairs the next round, or with `all` every one that is left, and keeps it.
pub async fn pair_in_worker(editor: &EventEditor, all: bool) -> Result<(), String> {
    pair_from(editor, editor.latest().event.clone(), all).await
}

/// The same, from the latest version with some change that is to be part of the same step.
pub(super) async fn pair_from(editor: &EventEditor, event: Event, all: bool) -> Result<(), String> {
    let before = editor.latest();
    let (event, summary) = compute::pair(event, all).await?;
    if editor.latest() != before {
        return Err("The event changed while the round was being paired. Pair it again.".to_owned());
    }
    let Changed { event, summary } = editor.seated(Changed { event, summary })?;
    editor.keep(summary, event);
    Ok(())
}

/// The buttons that pair the next round.
#[component]
pub fn PairButton(PairerProps { editor }: &PairerProps) -> Html {
    let (trouble, is_busy) = (use_state_eq(|| None::<String>), use_state_eq(|| false));
    let has_paired = use_mut_ref(|| false);
    use_effect_with(editor.record.clone(), {
        let trouble = trouble.setter();
        move |_| trouble.set(None)
    });
    // The keyboard goes to the first board, once the new round is on show.
    use_effect({
        let has_paired = has_paired.clone();
        move || {
            let first = || document().query_selector(".entry[tabindex='0']:empty").ok().flatten();
            if *has_paired.borrow()
                && let Some(first) = first()
            {
                has_paired.replace(false);
                focus(Some(first));
            }
        }
    });
    let pair = |all: bool| {
        let (editor, has_paired) = (editor.clone(), has_paired.clone());
        let (trouble, is_busy) = (trouble.setter(), is_busy.clone());
        move |_| {
            let (editor, has_paired) = (editor.clone(), has_paired.clone());
            let (trouble, busy) = (trouble.clone(), is_busy.setter());
            if *is_busy {
                return;
            }
            busy.set(true);
            spawn_local(async move {
                match pair_in_worker(&editor, all).await {
                    Ok(()) => _ = has_paired.replace(true),
                    Err(cause) => trouble.set(Some(cause)),
                }
                busy.set(false);
            });
        }
    };
    let (event, rules) = (editor.event(), editor.event().rules());
    let next = event.rounds().unwrap_or(0) + 1;
    let missing = event.games().iter().filter(|game| !game.result.is_decided()).count();
    let (is_fixed, last) =
        (rules.kind == Some(Kind::RoundRobin), rules.planned_rounds.map(Round::number));
    let is_knockout = event.kind() == Kind::Knockout && missing == 0 && next > 1;
    let has_winner = is_knockout && Standings::of(event).is_over();
    let assumes_draws = last >= Some(next) && event.kind().goes_by_score() && !is_fixed;
    let caution = if assumes_draws {
        ". If you pair now, the pairing takes a missing result as a draw."
    } else {
        ""
    };
    let link = |view: &str, class: &'static str, label: &'static str| html! { <a {class} href={Route::view(&editor.record.id, view).to_string()}>{label}</a> };
    html! {
        <>
            <div class="buttons">
                if last.is_none() {
                    {link(SETTINGS, "button", "Set the number of rounds to continue")}
                } else if last >= Some(next) && event.players().len() > 1 && !has_winner {
                    <button class={classes!("button", (missing == 0).then_some("primary"))} aria-disabled={is_busy.to_string()} onclick={pair(false)}>
                        {format!("Pair round {next}")}
                    </button>
                    if is_fixed && last > Some(next) { <button class="button" onclick={pair(true)}>{"Pair every round"}</button> }
                } else if is_knockout && !has_winner {
                    <span class="aside">{"The final is level. Open its game to add a play-off."}</span>
                } else if missing == 0 && next > 1 {
                    {link("standings", "button primary", "See the final standings")}
                    {link("prizes", "button", "Prizes")}
                }
                if missing > 0 { <span class="aside">{format!("{} to come{caution}", grouped_count(missing, "result"))}</span> }
            </div>
            if let Some(cause) = &*trouble { {states::trouble(cause)} }
        </>
    }
}
