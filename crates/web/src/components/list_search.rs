//! Finds somebody on the federations' lists that are stored, as their name or id is typed.

use wallchart_core::{
    event::{Issuer, ListRating},
    people::{ListMatches, ListedPlayer},
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::states;
use crate::{
    hooks::use_latest_task,
    storage::lists::use_stored_lists,
    words::{capitalised, grouped, grouped_count},
    workers::lists::search,
};

/// One letter would fit a fifth of FIDE's list.
const FEWEST_LETTERS: usize = 2;

#[derive(Properties, PartialEq)]
pub struct ListSearchProps {
    pub label: AttrValue,
    /// With none, the players are only shown.
    #[prop_or_default]
    pub onchoose: Option<Callback<ListedPlayer>>,
    /// From each federation.
    #[prop_or(8)]
    pub most: usize,
}

/// It draws nothing if no list is stored.
#[component]
pub fn ListSearch(ListSearchProps { label, onchoose, most }: &ListSearchProps) -> Html {
    let (lists, typed, input) = (use_stored_lists(), use_state(String::new), use_node_ref());
    let is_enough = typed.trim().chars().count() >= FEWEST_LETTERS;
    let sought = if is_enough { typed.trim().to_owned() } else { String::new() };
    let (found, is_current) =
        use_latest_task((sought, *most, lists.clone()), async |(sought, most, _)| {
            Ok::<_, String>((!sought.is_empty(), search(sought, most).await?))
        });
    if lists.is_none_or(|lists| lists.is_empty()) {
        return Html::default();
    }

    let set = typed.setter();
    let choose = onchoose.as_ref().map(|onchoose| {
        let (set, input) = (set.clone(), input.clone());
        onchoose.reform(move |player| {
            set.set(String::new());
            let _ = input.cast().as_ref().map(|input: &HtmlInputElement| input.focus());
            player
        })
    });
    let groups = match found.as_deref() {
        Some(Ok((true, groups))) if is_enough => &groups[..],
        Some(Ok(_) | Err(_)) | None => &[],
    };
    let count: usize = groups.iter().map(|(_, matches)| matches.count).sum();
    let only =
        groups.iter().find_map(|(_, it)| it.players.first()).filter(|_| count == 1 && is_current);
    let onkeydown = {
        let only = choose.clone().zip(only.cloned());
        move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                event.prevent_default();
                only.iter().for_each(|(choose, player)| choose.emit(player.clone()));
            }
        }
    };
    let oninput =
        move |event: InputEvent| set.set(event.target_unchecked_into::<HtmlInputElement>().value());
    let status = match count {
        _ if !is_enough => "Type part of a name, or an ID.".to_owned(),
        0 if !is_current => "Looking…".to_owned(),
        0 => "Nobody on the lists matches that.".to_owned(),
        _ => format!("{} found.", grouped_count(count, "player")),
    };
    html! {
        <div class="list-search" role="search">
            <label class="field">
                <span>{label}</span>
                <input ref={input} type="search" autocomplete="off" spellcheck="false" value={(*typed).clone()} {oninput} {onkeydown} />
            </label>
            if let Some(Err(cause)) = found.as_deref() {
                {states::trouble(cause)}
            } else {
                <p role="status" aria-busy={(!is_current).to_string()}>{status}</p>
            }
            {for groups.iter().map(|(issuer, matches)| group(*issuer, matches, choose.as_ref()))}
        </div>
    }
}

fn group(issuer: Issuer, matches: &ListMatches, choose: Option<&Callback<ListedPlayer>>) -> Html {
    let heading = match matches.players.len() {
        0 => return Html::default(),
        shown if shown < matches.count => {
            format!("{issuer} list: the first {shown} of {}", grouped(matches.count))
        }
        _ => format!("{issuer} list"),
    };
    let item = |player: &ListedPlayer| {
        let (content, chosen) = (line(issuer, player), player.clone());
        html! {
            <li key={player.id.clone().unwrap_or_default()}>
                if let Some(choose) = choose {
                    <button type="button" onclick={choose.reform(move |_| chosen.clone())}>{content}</button>
                } else {
                    <div>{content}</div>
                }
            </li>
        }
    };
    html! {
        <>
            <p class="kicker">{&heading}</p>
            <ul aria-label={heading.clone()}>{for matches.players.iter().map(item)}</ul>
        </>
    }
}

fn line(issuer: Issuer, player: &ListedPlayer) -> Html {
    let ids = player.ids.iter().rev().map(|(issuer, id)| format!("{} {id}", issuer.id_name()));
    let born = player.born.map(|born| format!("born {}", born.year()));
    let facts =
        ids.chain([player.club.clone(), player.federation.clone(), born].into_iter().flatten());
    let is_shown = |it: &&ListRating| {
        let original = |other: &ListRating| *other == ListRating { revised: false, ..**it };
        !it.revised || !player.ratings.iter().any(original)
    };
    let few_games = if issuer == Issuer::Ecf { " (partial)" } else { " (provisional)" };
    let rating = |it: &ListRating| {
        let whose = if it.list == issuer { String::new() } else { format!("{} ", it.list) };
        let kind = format!("{whose}{}{} ", if it.revised { "revised " } else { "" }, it.speed);
        html! { <span>{capitalised(&kind)}<b>{it.rating.to_string()}</b>{it.provisional.then_some(few_games)}{" "}</span> }
    };
    html! {
        <>
            <span class="who">
                <strong>{&player.name}</strong>{player.title.map(|title| format!(" {title}"))}{" "}
                <small>{Vec::from_iter(facts).join(" · ")}</small>{" "}
            </span>
            <span class="ratings">
                {for player.ratings.iter().filter(is_shown).map(rating)}
                if player.ratings.is_empty() { <span>{"Unrated"}</span> }
            </span>
        </>
    }
}
