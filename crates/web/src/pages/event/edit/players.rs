//! The entry list.

use std::rc::Rc;

use wallchart_core::{
    event::{Kind, Player, Rating, Round, StartNo},
    running::{Change, same_player},
};
use wallchart_report::entry_list;
use yew::prelude::*;

use super::{
    EventEditor, EventViewProps, OPEN, chosen, closer, editor::use_subject, entering,
    entries::arrivals, first_view, has_rounds, opener, player, toolbar, use_editor,
};
use crate::{
    components::{
        controls::cross,
        dialog::Dialog,
        exports::Exports,
        form::{Answers, Form, field},
        report::{ReportView, paper_title},
        states,
    },
    route::Route,
    storage::now,
    words::forename_first,
};

const APART: &str = "apart";

#[component]
pub fn PlayersView(props: &EventViewProps) -> Html {
    let (editor, event, route) =
        (use_editor(&props.record), &props.record.event, props.route.without(OPEN));
    let list = Rc::clone(&use_memo(props.record.clone(), |record| entry_list(&record.event)));
    let add = {
        let editor = editor.clone();
        move |form: Answers| {
            let mut player = Player::new(StartNo(0), form.required::<String>("name")?);
            (player.rating, player.club) = (rating_in(&form)?, form.filled("club"));
            editor.make(Change::Enter(vec![player]))
        }
    };
    let (is_alone, count) = (event.team_play().is_none(), event.players().len());
    let has_begun = is_alone && !event.games().is_empty();
    let onclose = closer(&route);
    let open = props.route.option(OPEN);
    let opened = open.and_then(|open| open.parse().ok()).map(StartNo);
    let opened = use_subject(&editor, opened, same_player);
    let dialog = match opened {
        Some((editor, no)) => player::dialog(&editor, no, onclose),
        None if open == Some(APART) => Some(kept_apart(&editor, onclose)),
        None => open.and_then(|open| entering::dialog(&editor, open, onclose)),
    };
    html! {
        <>
            {toolbar(&editor)}
            <section class="on-screen" aria-label="Enter players">
                <Form submit={if has_begun && !event.has_nights() { "Add a late entry" } else { "Add" }} onsubmit={add} repeats=true>
                    {field("name", "Name").such_as("Marlow, Ada").wide(22).draw()}
                    {field("rating", "Rating").such_as("none").wide(5).draw()}
                    {field("club", "Club").wide(14).draw()}
                </Form>
                <div class="buttons">
                    {opener(&route, "Paste a list…", entering::PASTE)}
                    {opener(&route, "From a rating list…", entering::BOOK)}
                    if count > 0 { {opener(&route, "Refresh the ratings…", entering::REFRESH)} }
                    if is_alone && count > 0 && !has_begun && !event.has_nights() { {opener(&route, "Tick off arrivals…", entering::ARRIVALS)} }
                    if is_alone && count > 1 && (event.kind() == Kind::Swiss || event.has_nights()) { {opener(&route, "Forbidden pairings…", APART)} }
                    if is_alone && count > 1 && !has_begun {
                        {opener(&route, "Split into sections…", entering::SECTIONS)}
                        {editor.button("Number by rating", Change::Seed { lots: None })}
                        {editor.button("Number by lot", Change::Seed { lots: Some(now()) })}
                        <a class="button primary" href={Route::view(&props.record.id, first_view(event)).to_string()}>
                            {if event.has_nights() { "On to night 1" } else if has_rounds(event) { "On to round 1" } else { "On to the games" }}
                        </a>
                    }
                </div>
            </section>
            if open.is_none() && !has_begun { {arrivals::offer(&editor)} }
            if count == 0 && !is_alone {
                {states::empty("No players yet", "Players appear here when you add them to a squad, under Teams, or type them on a match card.", Html::default())}
            } else if count == 0 {
                {states::empty("Nobody is entered yet", "Type each player, paste a list, or drop an entry sheet on this page.", Html::default())}
            } else {
                <div class="toolbar under">
                    <p class="hint">{if event.has_nights() { "Click a name for details, or to withdraw somebody who has left the club." } else if is_alone { "Click a name for byes, withdrawal and details." } else { "Click a name to correct it, or its rating. Squads are under Teams." }}</p>
                    <Exports report={list.clone()} name={format!("{} entries", props.record.title())} />
                </div>
                {paper_title(&list)}
                <ReportView report={list} route={route.clone()} />
            }
            if let Some(dialog) = dialog { {dialog} }
        </>
    }
}

/// 0 is how many lists write an unrated player.
pub fn rating_in(form: &Answers) -> Result<Option<Rating>, String> {
    match form.number::<u16>("rating")? {
        Some(10_000..) => Err("A rating is at most 9999.".to_owned()),
        rating => Ok(rating.filter(|&rating| rating > 0).map(Rating)),
    }
}

fn kept_apart(editor: &EventEditor, onclose: Callback<()>) -> Html {
    let (event, everybody, sender) =
        (editor.event(), editor.player_choices(|_| true), editor.clone());
    let onsubmit = move |form: Answers| {
        sender.make(Change::KeepApart(vec![chosen(&form, "first")?, chosen(&form, "second")?]))
    };
    let next = event.rounds().and_then(|last| Round::new(last + 1));
    let bans =
        event.rules().forbidden.iter().enumerate().filter(|(_, ban)| Some(ban.last_round) >= next);
    let bans = bans.map(|(at, ban)| {
        let names = ban.players.iter().map(|&no| forename_first(event.label(no)));
        let (names, editor) = (Vec::from_iter(names).join(" and "), editor.clone());
        let allow = Callback::from(move |()| _ = editor.make_or_refuse(Change::Allow(at)));
        html! { <li><span>{&names}</span>{cross(&format!("Let {names} meet"), allow)}</li> }
    });
    html! {
        <Dialog title="Forbidden pairings" subtitle="These players will not be paired with each other in later rounds." {onclose}>
            <div class="report"><ul class="entries">{for bans}</ul></div>
            <Form submit="Forbid this pairing" {onsubmit} repeats=true>
                {field("first", "This player").among(everybody.clone()).draw()}
                {field("second", "Must not play").among(everybody).draw()}
            </Form>
        </Dialog>
    }
}
