//! The options that rank an event, and the controls for them.

use wallchart_core::{
    event::{Kind, Round},
    running::Change,
    standings::{Options, Standings},
    tiebreak::Edition,
};
use yew::prelude::*;

use super::{EventViewProps, list::list_editor, placings::Placings};
use crate::{
    components::controls::{Select, choices},
    pages::event::edit::{EventEditor, use_editor},
    route::Route,
};

const TIEBREAKS: &str = "tiebreaks";
const RULES: &str = "rules";
const KIND: &str = "kind";
const AFTER: &str = "after";

/// An address can try another ranking with these. The controls change the event itself.
const TRIED: [&str; 3] = [TIEBREAKS, RULES, KIND];

/// These go along from one view of an event to the next, so that all show one order.
pub const CARRIED: [&str; 4] = [TIEBREAKS, RULES, KIND, AFTER];

/// Each kind, with its name in the address and for people.
const KINDS: [(Kind, &str, &str); 4] = [
    (Kind::Swiss, "swiss", "Swiss"),
    (Kind::RoundRobin, "round-robin", "All-play-all or match"),
    (Kind::Knockout, "knockout", "Knockout"),
    (Kind::Ladder, "ladder", "Ladder"),
];

/// The event in order, as the address asks.
pub fn ranked(EventViewProps { record, route }: &EventViewProps) -> Result<Standings<'_>, String> {
    let options = Options {
        tiebreaks: route.parsed(TIEBREAKS)?,
        edition: route.parsed(RULES)?,
        kind: kind_in(route)?,
        after: route.round(AFTER)?,
    };
    Standings::new(&record.event, &options).map_err(|error| error.to_string())
}

fn kind_in(route: &Route) -> Result<Option<Kind>, String> {
    let kind = |text: &str| {
        let known = KINDS.iter().find(|(_, key, _)| *key == text).map(|&(kind, ..)| kind);
        known.ok_or_else(|| format!("“{text}” is not a kind of event."))
    };
    route.option(KIND).map(kind).transpose()
}

/// Makes these options of an address the event's own, and takes them out of the address.
fn keep(editor: &EventEditor, route: &Route, keys: &[&str]) {
    let change = |&key: &&str| match key {
        TIEBREAKS => route.parsed(key).map(Change::Tiebreaks),
        RULES => route.parsed(key).map(Change::Edition),
        _ => Ok(Change::CountAs(kind_in(route)?.unwrap_or(editor.record.event.kind()))),
    };
    match keys.iter().map(change).collect::<Result<_, _>>().and_then(|all| editor.make_all(all)) {
        Ok(()) => without(route, keys).replace(),
        Err(cause) => editor.refuse(cause),
    }
}

fn without(route: &Route, keys: &[&str]) -> Route {
    keys.iter().fold(route.clone(), |route, key| route.without(key))
}

/// For a control that changes how the event is ranked.
fn setter(editor: &EventEditor, route: &Route, key: &'static str) -> Callback<String> {
    let (editor, route) = (editor.clone(), route.clone());
    Callback::from(move |value: String| keep(&editor, &route.with(key, value), &[key]))
}

/// Chooses the round after which the event is ranked, if it has several.
pub fn stage_control(EventViewProps { record, route }: &EventViewProps) -> Option<Html> {
    let begun =
        record.event.rounds().map(|_| record.event.rounds_begun()).filter(|&last| last > 1)?;
    let mut stages = choices(&[("", "Latest")]);
    let earlier = Round::up_to(begun - 1).rev();
    let word = if record.event.has_nights() { "night" } else { "round" };
    stages.extend(earlier.map(|round| (round.to_string(), round.to_string())));
    Some(html! {
        <Select label={format!("After {word}")} choices={stages} value={route.text(AFTER)} onchange={route.setter(AFTER)} />
    })
}

fn kind_name(kind: Kind) -> &'static str {
    KINDS.iter().find(|(known, ..)| *known == kind).map_or("", |&(.., name)| name)
}

fn edition_name(edition: Edition) -> String {
    edition.to_string().replace("pre-", "before ")
}

/// A line that says how the event is ranked, and opens to change that.
#[component]
pub fn RankingRules(props: &EventViewProps) -> Html {
    let (editor, open) = (use_editor(&props.record), use_state(|| false));
    let EventViewProps { record, route } = props;
    let asked = ranked(props);
    let is_sound = asked.is_ok();
    let standings = asked.unwrap_or_else(|_| Standings::of(&record.event));

    let tried = Vec::from_iter(TRIED.into_iter().filter(|key| route.option(key).is_some()));
    let keep_tried = {
        let (editor, route, tried) = (editor.clone(), route.clone(), tried.clone());
        move |_| keep(&editor, &route, &tried)
    };
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    let typed = route.option(TIEBREAKS).or(record.event.rules().tiebreaks.as_deref());
    html! {
        <section class="ranking" aria-label="How the event is ranked">
            <p>
                if standings.keizer().is_some() {
                    <span>{"Ranked by: "}<b>{"Keizer totals"}</b></span>
                } else if is_sound {
                    if let Some((places, other)) = published_or_calculated(&editor, &standings) {
                        <span>{"Places: "}<b>{places}</b></span>
                        {other}
                    }
                    <span>{"Tie-breaks: "}<b>{standings.list().to_string()}</b></span>
                    <span>{"FIDE rules: "}<b>{edition_name(standings.edition())}</b></span>
                    <span>{"Kind of event: "}<b>{kind_name(standings.kind())}</b></span>
                }
                <button class="button quiet" aria-expanded={open.to_string()} onclick={toggle}>
                    {if *open { "Done" } else { "Change the tie-breaks" }}
                </button>
            </p>
            if !tried.is_empty() {
                <p class="tried">
                    <span>{"You are trying out tie-break settings that are not saved with the event."}</span>
                    if is_sound { <button class="button" onclick={keep_tried}>{"Save these settings"}</button> }
                    <a class="button" href={without(route, &TRIED).to_string()}>{"Show the event’s own settings"}</a>
                </p>
            }
            if *open {
                <div class="sections">
                    if standings.keizer().is_none() {
                        <fieldset>
                            <legend class="kicker">{"Tie-breaks, in order"}</legend>
                            {list_editor(standings.list(), typed, &setter(&editor, route, TIEBREAKS))}
                        </fieldset>
                        <fieldset>
                            <legend class="kicker">{"Unplayed rounds"}</legend>
                            {edition_and_kind(&editor, route, &standings)}
                        </fieldset>
                    }
                    <fieldset>
                        <legend class="kicker">{"Play-offs and rulings"}</legend>
                        <Placings record={record.clone()} players={super::player_choices(&standings)} />
                    </fieldset>
                </div>
            }
        </section>
    }
}

/// Which places are shown, and the button for the others, while the file's own places still hold.
fn published_or_calculated(
    editor: &EventEditor,
    standings: &Standings<'_>,
) -> Option<(&'static str, Html)> {
    let published = standings.event().published().filter(|published| published.has_places())?;
    if published.set_aside {
        return Some((
            "calculated",
            editor.button("Use the published places", Change::UsePublished(true)),
        ));
    }
    standings.published()?;
    Some(("as published", editor.button("Use the calculated places", Change::UsePublished(false))))
}

fn edition_and_kind(editor: &EventEditor, route: &Route, standings: &Standings<'_>) -> Html {
    let event = standings.event();
    let usual = match event.start().and_then(Edition::on) {
        Some(edition) => format!("In force at the time ({})", edition_name(edition)),
        None => format!("The latest ({})", Edition::LATEST),
    };
    let mut editions = choices(&[("", &usual)]);
    editions.extend(Edition::all().map(|edition| (edition.to_string(), edition_name(edition))));
    let edition = standings.options().edition.or(event.rules().edition);
    let edition = edition.map(|edition| edition.to_string()).unwrap_or_default();
    let kinds = choices(&KINDS.map(|(_, key, name)| (key, name)));
    let kind = KINDS.iter().find(|it| it.0 == standings.kind()).map_or("", |it| it.1);
    html! {
        <>
            <Select label="Edition of FIDE’s rules" choices={editions} value={edition} onchange={setter(editor, route, RULES)} />
            <Select label="Kind of event" choices={kinds} value={kind} onchange={setter(editor, route, KIND)} />
            <p>{"These decide how byes, forfeits and withdrawals count in FIDE’s tie-breaks."}</p>
        </>
    }
}
