//! The dialog for one player: byes, withdrawal, penalties, section and details.

use std::rc::Rc;

use wallchart_core::{
    event::{ByeKind, EntryKind, Event, Issuer, Kind, Player, Points, Round, Sex, StartNo, Title},
    running::{Change, Changed, same_player, transfer},
};
use yew::prelude::*;

use super::{EventEditor, editor::EventChange, has_rounds, players::rating_in};
use crate::{
    components::{
        controls::{Select, choices},
        dialog::Dialog,
        form::{Answers, Form, field},
        split_games::split_games,
    },
    storage::StoredEvent,
};

const BYES: [(ByeKind, &str); 4] = [
    (ByeKind::Half, "Half-point bye"),
    (ByeKind::Zero, "Zero-point bye"),
    (ByeKind::Full, "Full-point bye"),
    (ByeKind::Pairing, "Pairing bye"),
];

const TITLES: [Title; 8] =
    [Title::Gm, Title::Im, Title::Wgm, Title::Fm, Title::Wim, Title::Cm, Title::Wfm, Title::Wcm];
const SEXES: [(Sex, &str); 2] = [(Sex::Female, "Female"), (Sex::Male, "Male")];

pub fn bye_words(kind: ByeKind) -> &'static str {
    BYES.iter().find(|bye| bye.0 == kind).map_or("Bye", |bye| bye.1)
}

fn bye_named(words: &str) -> Option<ByeKind> {
    BYES.iter().find(|bye| bye.1 == words).map(|bye| bye.0)
}

/// For one round. Only one that is past can have the pairing's bye.
fn bye_choices(is_past: bool) -> Vec<(String, String)> {
    let (none, count) = if is_past { ("Absent", 4) } else { ("Plays", 3) };
    plain(none, BYES[..count].iter().map(|bye| bye.1))
}

/// Each text as its own value, after an empty choice.
fn plain(none: &str, texts: impl IntoIterator<Item = impl ToString>) -> Vec<(String, String)> {
    let texts = texts.into_iter().map(|text| (text.to_string(), text.to_string()));
    [(String::new(), none.to_owned())].into_iter().chain(texts).collect()
}

pub fn dialog(editor: &EventEditor, no: StartNo, onclose: Callback<()>) -> Option<Html> {
    let event = editor.event();
    let (player, card) = (event.player(no)?, &event.cards()[event.index_of(no)?]);
    let has_games = card.entries().iter().any(|entry| entry.opponent().is_some());
    let next = event.rounds().and_then(|last| Round::new(last + 1));
    let can_leave = event.rules().kind == Some(Kind::Ladder)
        || next.is_some_and(|next| event.rules().planned_rounds.is_none_or(|last| next <= last));
    let (kind, is_withdrawn) = (event.kind(), event.withdrawn_from(no).is_some());
    let is_alone = event.team_play().is_none();
    let can_leave = is_alone && (can_leave || kind == Kind::Knockout);
    Some(html! {
        <Dialog panel=true title={player.name.clone()} subtitle={format!("Starting number {no}")} onclose={onclose.clone()}>
            <div class="report">
                <div class="buttons">
                    if is_alone && kind == Kind::RoundRobin {
                        if !is_withdrawn && has_games {
                            {editor.button("Withdraw, and forfeit the remaining games", Change::Withdraw(no))}
                        } else if is_withdrawn && (has_games || event.games().is_empty()) {
                            {editor.button("Reinstate", Change::Return(no))}
                        }
                        if has_games {
                            {editor.button("Withdraw, and annul every game", Change::Annul(no))}
                        }
                    } else if can_leave && is_withdrawn {
                        {editor.button("Reinstate", Change::Return(no))}
                    } else if can_leave {
                        {editor.button("Withdraw", Change::Withdraw(no))}
                    }
                    if !has_games { {editor.closing_button("Remove player", Change::Remove(no), onclose.clone())} }
                </div>
                if is_alone && has_games && kind == Kind::RoundRobin { {super::leavers::rule_control(editor)} }
                if is_alone && has_rounds(event) && kind == Kind::Swiss && !event.has_nights() { {byes(editor, no)} }
                <h2>{"Details"}</h2>
                {details(editor, player, onclose.clone())}
                if is_alone && !has_games { {section(editor, no, onclose)} }
                if is_alone && !event.games().is_empty() && event.kind().goes_by_score() { {penalty(editor, no)} }
                if has_games { {split(editor, no)} }
            </div>
        </Dialog>
    })
}

/// A choice for each round in which the player has no game, and has not withdrawn from.
fn byes(editor: &EventEditor, no: StartNo) -> Option<Html> {
    let event = editor.event();
    let (card, paired) = (&event.cards()[event.index_of(no)?], event.rounds()?);
    let free = |round: Round| match card.in_round(round).first().map(|entry| entry.kind) {
        Some(EntryKind::Bye(kind)) => Some((round, Some(kind))),
        None | Some(EntryKind::Absent) => Some((round, None)),
        Some(_) => None,
    };
    let last = event.rules().planned_rounds.map_or(paired + 1, Round::number);
    let last = if event.player(no)?.withdrawn_after.is_some() { paired } else { last };
    let rounds = Round::up_to(last.max(paired)).filter_map(free);
    bye_controls(editor, rounds, paired, move |round, kind| Change::Bye { player: no, round, kind })
}

/// A choice for each of these rounds, which come with the bye that they have now.
pub fn bye_controls<C: EventChange>(
    editor: &EventEditor,
    rounds: impl Iterator<Item = (Round, Option<ByeKind>)>,
    paired: u8,
    change: impl Fn(Round, Option<ByeKind>) -> C + Copy + 'static,
) -> Option<Html> {
    let controls = Vec::from_iter(rounds.map(|(round, now)| {
        let editor = editor.clone();
        let onchange = move |words: String| {
            editor.make_or_refuse(change(round, bye_named(&words)));
        };
        let (choices, value) = (bye_choices(round.number() <= paired), now.map_or("", bye_words));
        html! { <Select key={round.number()} label={format!("Round {round}")} {choices} {value} {onchange} /> }
    }));
    (!controls.is_empty())
        .then(|| html! { <><h2>{"Byes"}</h2><div class="form">{for controls}</div></> })
}

fn details(editor: &EventEditor, player: &Player, onclose: Callback<()>) -> Html {
    let (sender, old) = (editor.clone(), player.clone());
    let onsubmit = move |form: Answers| {
        let mut player = old.clone();
        (player.name, player.rating) = (form.required("name")?, rating_in(&form)?);
        player.estimated = player.rating.is_some() && form.filled("estimated").is_some();
        player.title = TITLES.into_iter().find(|title| title.to_string() == form.text("title"));
        player.sex = SEXES.iter().find(|sex| sex.1 == form.text("sex")).map(|sex| sex.0);
        player.born = form.parsed("born")?;
        if shows_bare_id(&old) {
            player.id = form.filled("code");
        }
        for issuer in issuers(sender.event()) {
            player.set_id_from(issuer, form.filled(issuer.key()));
        }
        let tags = form.text("tags");
        player.tags = tags
            .split([',', ';'])
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect();
        player.fixed_board = form.number("board")?.filter(|&board| board > 0);
        (player.club, player.federation) = (form.filled("club"), form.filled("federation"));
        let to = form.number("number")?.map(StartNo).filter(|&to| to != old.no);
        // The number goes first, or a new rating would have changed it already.
        let renumber = to.map(|to| Change::Renumber { player: old.no, to });
        let amend = (player != old).then_some(Change::Amend(player));
        sender.make_all(renumber.into_iter().chain(amend).collect()).map(|()| onclose.emit(()))
    };
    let sex = SEXES.iter().find(|sex| Some(sex.0) == player.sex).map(|sex| sex.1);
    html! {
        <Form submit="Save the details" {onsubmit}>
            {field("name", "Name").holding(Some(&player.name)).wide(24).draw()}
            {field("rating", "Rating").holding(player.rating).wide(5).draw()}
            {field("estimated", "Kind of rating").among(choices(&[("", "Established"), ("yes", "Provisional or an estimate")])).holding(player.estimated.then_some("yes")).draw()}
            {field("number", "Starting number").holding(Some(player.no)).wide(4).draw()}
            {field("title", "Title").among(plain("None", TITLES)).holding(player.title).draw()}
            {field("sex", "Sex").among(plain("Not given", SEXES.map(|sex| sex.1))).holding(sex).draw()}
            {field("born", "Born").such_as("2012-03-01").holding(player.born).wide(11).draw()}
            for issuer in issuers(editor.event()) {
                {field(issuer.key(), issuer.id_name()).holding(player.ids.get(&issuer)).wide(11).draw()}
            }
            if shows_bare_id(player) { {field("code", "Membership number").holding(player.id.as_ref()).wide(11).draw()} }
            {field("club", "Club").holding(player.club.as_ref()).draw()}
            {field("federation", "Federation").holding(player.federation.as_ref()).wide(5).draw()}
            {field("tags", "Tags, for prizes").such_as("Somerset, student").holding(Some(player.tags.join(", "))).wide(20).draw()}
            {field("board", "Fixed board").such_as("none").holding(player.fixed_board).wide(4).draw()}
            if !player.ratings.is_empty() { <p class="aside listed-ratings">{"On the lists: "}{listed_ratings(player)}{"."}</p> }
        </Form>
    }
}

/// Whose ids there is a field for: those that the event's players have, or else every federation's.
fn issuers(event: &Event) -> Vec<Issuer> {
    let is_used = |issuer: &Issuer| event.players().iter().any(|it| it.ids.contains_key(issuer));
    let national = [Issuer::Ecf, Issuer::Dwz, Issuer::UsChess];
    let has_national = national.iter().any(is_used);
    let national = national.into_iter().filter(|issuer| !has_national || is_used(issuer));
    national.chain([Issuer::Fide]).chain(Some(Issuer::Local).filter(is_used)).collect()
}

/// An id whose issuer is known is changed under that name.
fn shows_bare_id(player: &Player) -> bool {
    player.ids.values().all(|id| Some(id) != player.id.as_ref())
}

fn listed_ratings(player: &Player) -> String {
    Vec::from_iter(player.ratings.iter().map(|it| format!("{} {}", it.kind(), it.rating)))
        .join(", ")
}

fn split(editor: &EventEditor, player: StartNo) -> Html {
    let onsplit = {
        let editor = editor.clone();
        move |games, name| editor.make(Change::Split { player, games, name })
    };
    html! {
        <details>
            <summary>{"Some of these games were somebody else’s"}</summary>
            {split_games(editor.event(), player, onsplit)}
        </details>
    }
}

/// A button for each of the `others`. `transfer` is given the event as it was drawn, as it is now,
/// and the other one.
pub fn move_buttons(
    editor: &EventEditor,
    noun: &'static str,
    others: &[Rc<StoredEvent>],
    onclose: Callback<()>,
    transfer: impl Fn(&Event, &Event, &Event) -> Result<[Changed; 2], String> + Copy + 'static,
) -> Html {
    let move_to = move |editor: &EventEditor, id: &str| -> Result<(), String> {
        let from = editor.latest();
        let to = editor.app.event(id).ok_or(format!("That {noun} has been removed."))?.clone();
        let [left, joined] = transfer(editor.event(), &from.event, &to.event)?;
        editor.amend(left.summary, vec![from.holding(left.event), to.holding(joined.event)]);
        Ok(())
    };
    let buttons = Vec::from_iter(others.iter().map(|other| {
        let (editor, id, close) = (editor.clone(), other.id.clone(), onclose.clone());
        let onclick = move |_| {
            move_to(&editor, &id).map_or_else(|cause| editor.refuse(cause), |()| close.emit(()))
        };
        html! { <button class="button" {onclick}>{other.section_name()}</button> }
    }));
    html! { if !buttons.is_empty() { <h2>{format!("Move to another {noun}")}</h2><div class="buttons">{for buttons}</div> } }
}

fn section(editor: &EventEditor, no: StartNo, onclose: Callback<()>) -> Html {
    let others = editor.record.other_sections(&editor.app.events);
    move_buttons(editor, "section", &others, onclose, move |seen, from, to| {
        let no = same_player(seen, no, from).ok_or("They are not in this section any more.")?;
        transfer(from, no, to).map_err(|error| error.to_string())
    })
}

fn penalty(editor: &EventEditor, no: StartNo) -> Html {
    let (event, sender) = (editor.event(), editor.clone());
    let onsubmit = move |form: Answers| {
        let points: Points = form
            .text("points")
            .replace('−', "-")
            .parse()
            .map_err(|_| "Give the points, such as -1 or -0.5.")?;
        sender.make(Change::Adjust {
            player: no,
            round: form.number::<u8>("round")?.and_then(Round::new),
            points,
        })
    };
    let rounds = plain("From the start", Round::up_to(event.rounds().unwrap_or(0)));
    let given =
        event.adjustments().iter().filter(|adjustment| adjustment.player == no).map(|adjustment| {
            let when = adjustment
                .round
                .map_or("From the start".to_owned(), |round| format!("Round {round}"));
            html! { <><dt>{when}</dt><dd>{adjustment.points.to_string()}</dd></> }
        });
    html! {
        <>
            <h2>{"Penalty or bonus"}</h2>
            <dl class="facts">{for given}</dl>
            <Form submit="Set the points" {onsubmit} repeats=true>
                {field("round", "In round").among(rounds).holding(event.rounds()).draw()}
                {field("points", "Points").helped("Type 0 to remove that round’s penalty or bonus.").such_as("-1").wide(6).draw()}
            </Form>
        </>
    }
}
