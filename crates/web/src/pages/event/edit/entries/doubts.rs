//! Each doubtful entry, over the people on the lists whom it could be.

use wallchart_core::{
    event::{Player, Rating},
    people::{Listed, Lookup},
};
use wallchart_report::lookup_in_words;
use yew::prelude::*;

use super::matching::Matches;
use crate::words::{grouped, grouped_count};

/// The candidate who was chosen, or none of them.
#[derive(Clone, PartialEq)]
pub struct Decision(Option<Player>);

impl Decision {
    /// The same among the candidates as they now are; `None` if it no longer fits them.
    pub fn among(&self, lookup: &Lookup) -> Option<Option<usize>> {
        let Some(chosen) = &self.0 else { return Some(None) };
        let is_them = |Listed { player, .. }: &Listed| {
            (&player.name, &player.id, &player.club) == (&chosen.name, &chosen.id, &chosen.club)
                && chosen.ids.iter().all(|(issuer, id)| player.ids.get(issuer) == Some(id))
        };
        lookup.candidates.iter().position(is_them).map(Some)
    }
}

pub fn doubts(
    matches: &Matches,
    players: &[Player],
    shown: &[usize],
    ondecide: &Callback<(usize, Decision)>,
) -> Html {
    let those = |test: &dyn Fn(&Lookup) -> bool| {
        Vec::from_iter(shown.iter().copied().filter(|&at| test(&matches.undecided[at])))
    };
    let doubtful = those(&|it| it.doubt.is_some());
    let by_name = those(&|it| it.doubt.is_none() && it.found.is_some() && !it.is_by_id);
    let by_id = those(&|it| it.doubt.is_none() && it.is_by_id);
    let unlisted = those(&|it| it.doubt.is_none() && it.found.is_none());
    let respelt =
        by_id.iter().filter_map(|&at| lookup_in_words(&players[at], &matches.undecided[at], &[]));
    let respelt = Vec::from_iter(respelt);
    let open = shown.iter().filter(|&&at| matches.lookups[at].doubt.is_some()).count();
    let choice = |&at: &usize| choice(matches, (at, &players[at]), ondecide);
    let counts = format!(
        "{} by ID, {} by name, {} in doubt, {} on no list.",
        grouped(by_id.len()),
        grouped(by_name.len()),
        grouped(doubtful.len()),
        grouped(unlisted.len())
    );
    html! {
        <section aria-label="Who is who">
            <h2>{"Who is who"}</h2>
            <p>{"Matched: "}{counts}</p>
            {for doubtful.iter().map(choice)}
            if open > 0 {
                <p class="aside" role="status">
                    {format!("{} still to identify. No rating or ID is filled in for them until you choose, here or later under “Refresh the ratings”.", grouped_count(open, "player"))}
                </p>
            }
            if !by_name.is_empty() {
                <details>
                    <summary>{format!("Check the {} matched by name alone", grouped_count(by_name.len(), "player"))}</summary>
                    {for by_name.iter().map(choice)}
                </details>
            }
            if !respelt.is_empty() { <p class="aside">{respelt.join(". ")}{"."}</p> }
            if !unlisted.is_empty() {
                <p class="aside">{"On no list: "}{Vec::from_iter(unlisted.iter().map(|&at| &*players[at].name)).join("; ")}{"."}</p>
            }
        </section>
    }
}

fn facts(player: &Player, rating: Option<Rating>) -> Html {
    let origin = (player.club.iter().chain(&player.federation).cloned())
        .chain(player.born.map(|born| format!("born {}", born.year())));
    let ids = player.ids.iter().rev().map(|(issuer, id)| format!("{issuer} {id}"));
    let ids = ids.chain(player.id.clone().filter(|id| player.ids.values().all(|it| it != id)));
    html! {
        <>
            <b>{&player.name}</b>
            <span>{Vec::from_iter(origin).join(", ")}</span>
            <span>{for rating.map(|rating| rating.to_string())}</span>
            <span>{Vec::from_iter(ids).join(", ")}</span>
        </>
    }
}

fn choice(
    matches: &Matches,
    (at, entry): (usize, &Player),
    ondecide: &Callback<(usize, Decision)>,
) -> Html {
    let (asked, now) = (&matches.undecided[at], &matches.lookups[at]);
    let is_chosen =
        |candidate: &Listed| now.doubt.is_none() && now.found.as_ref() == Some(candidate);
    let radio = |checked: bool, decision: Decision| {
        let onchange = ondecide.reform(move |_| (at, decision.clone()));
        html! { <input type="radio" name={format!("entry-{at}")} {checked} {onchange} /> }
    };
    let candidate = |listed: &Listed| {
        let player = &listed.player;
        let rating =
            player.rating_by(&matches.kinds).or(player.ratings.first().map(|it| it.rating));
        html! { <label>{radio(is_chosen(listed), Decision(Some(player.clone())))}{facts(player, rating)}</label> }
    };
    let is_none = now.doubt.is_none() && !asked.candidates.iter().any(is_chosen);
    html! {
        <fieldset key={at} class={classes!("doubt", now.doubt.is_some().then_some("open"))} aria-label={entry.name.clone()}>
            <div class="entered"><small>{"Entry"}</small>{facts(entry, entry.rating)}</div>
            if let Some(why) = &asked.doubt { <p>{why}</p> }
            {for asked.candidates.iter().map(candidate)}
            <label>{radio(is_none, Decision(None))}<span class="none">{"None of these"}</span></label>
        </fieldset>
    }
}
