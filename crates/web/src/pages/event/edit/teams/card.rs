//! A match card, entered from the keyboard: two names and one key for each board.

use std::rc::Rc;

use gloo::utils::document;
use wallchart_core::{
    event::{Colour, GameResult, MatchNo, MatchState, Outcome, Player, Side},
    running::teams::{CardRow, MatchChange, TeamChange, card_rows},
};
use web_sys::Element;
use yew::prelude::*;

use super::{
    MATCH, card_tools, day_words,
    listed::use_listed_players,
    matches::{order_of_play, score_words, state_words},
    name_box::{AFTER_RESULT, NameBox},
    penalties, rounds,
};
use crate::{
    clock::today,
    components::{controls::focus, states},
    pages::event::edit::{
        EventEditor, OPEN, SETTINGS,
        in_full::{self, ONE_KEY, PUNCTUATION, use_results_in_full},
        rows::{is_plain, key_list, result_of_key},
    },
    route::Route,
};

/// Every result with its key and its words, from the home side. The first three also have buttons.
pub const RESULTS: [(&str, GameResult, &str); 11] = [
    ("1", GameResult::FIRST_WINS, "home won"),
    ("5", GameResult::DRAW, "drawn"),
    ("0", GameResult::SECOND_WINS, "away won"),
    ("h", GameResult::Forfeit(true, false), "home won by default"),
    ("a", GameResult::Forfeit(false, true), "away won by default"),
    ("x", GameResult::Forfeit(false, false), "both defaulted"),
    ("j", GameResult::Adjourned, "adjourned"),
    ("p", GameResult::Played(Outcome::Draw, Outcome::Loss), "½–0 after a penalty"),
    ("q", GameResult::Played(Outcome::Loss, Outcome::Draw), "0–½ after a penalty"),
    ("z", GameResult::Played(Outcome::Loss, Outcome::Loss), "0–0 after a penalty"),
    ("delete", GameResult::Pending, "no result"),
];

const TOO_EARLY: &str = "This match is dated after today. Give the day on which it was played, or its results cannot be published or rated.";

/// The keys for White and Black of an individual event still go by colour.
fn result_for(key: &str, home_colour: Option<Colour>) -> Option<GameResult> {
    let own = RESULTS.iter().find(|it| it.0 == key).map(|it| it.1);
    own.or_else(|| match (result_of_key(key)?, home_colour) {
        (GameResult::Forfeit(..), None) => None,
        (result @ GameResult::Forfeit(..), Some(Colour::Black)) => Some(result.reversed()),
        (result, _) => Some(result),
    })
}

#[derive(Properties)]
pub struct CardProps {
    pub editor: EventEditor,
    /// The match's index.
    pub at: usize,
    pub route: Route,
}

/// The warnings also follow the other divisions, so it is drawn whenever its view is.
impl PartialEq for CardProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

/// The first empty name of a row, or else its result.
fn stop_in(row: &Element) -> Option<Element> {
    ["input[data-empty]", ".entry"].into_iter().find_map(|stop| row.query_selector(stop).ok()?)
}

/// On a touch screen, the focus would bring up the keys over the card.
fn arrive() {
    let find = |selector| document().query_selector(selector).ok().flatten();
    if let Some(card) = find(".match-card").filter(|it| it.get_bounding_client_rect().top() < 0.0) {
        card.scroll_into_view();
    }
    if find(".match-card .for-keys").is_some_and(|keys| keys.client_height() > 0) {
        focus(find(".match-card tr[data-waiting]").as_ref().and_then(stop_in));
    }
}

#[component]
pub fn Card(CardProps { editor, at, route: address }: &CardProps) -> Html {
    use_effect_with((), |()| arrive());
    use_results_in_full();
    let listed = use_listed_players(editor);
    let (event, route) = (editor.event(), address.without(OPEN));
    let Some(play) = editor.play() else { return Html::default() };
    let (of, card, rows) = (&play.matches[*at], &event.match_cards()[*at], card_rows(event, *at));
    let names = of.teams.map(|no| play.name(no));
    let mut warnings = editor.ask_league(|league| league.warnings(*at));
    let is_early = today().is_ok_and(|today| of.date > Some(today))
        && rows.iter().any(|row| row.line.result.is_played());
    warnings.extend(is_early.then(|| TOO_EARLY.to_owned()));
    let facts = [
        of.round.map(|round| format!("Round {round}")),
        of.date.map(day_words),
        state_words(card.state).map(str::to_owned),
        rounds::cup_table(event).and_then(|cup| rounds::verdict(&cup, *at)),
    ];
    let all = play.matches.iter().zip(event.match_cards());
    let waiting = all.filter(|(it, card)| card.state == MatchState::ToPlay && it.no != of.no);
    let next = waiting
        .map(|(it, _)| it)
        .min_by_key(|it| (order_of_play(it) < order_of_play(of), order_of_play(it)));
    let settings = html! { <a class="button" href={Route::view(&editor.record.id, SETTINGS).to_string()}>{"Go to the settings"}</a> };
    html! {
        <>
            <div class="desk match-card">
                <section aria-label="Match card">
                    <header class="score-line">
                        <h2>{names.home}{" "}<b>{score_words(card).unwrap_or_else(|| "v".to_owned())}</b>{" "}{names.away}</h2>
                        <p class="aside">{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</p>
                    </header>
                    {card_tools::ruling(editor, of, card)}
                    if rows.is_empty() {
                        {states::empty("The number of boards is not known", "Give it under Settings.", settings)}
                    } else {
                        <table class="entry-table">
                            <thead>
                                <tr>
                                    <th scope="col" class="place">{"Board"}</th>
                                    <th scope="col" class="text">{names.home}</th>
                                    <th scope="col" class="middle">{"Result"}</th>
                                    <th scope="col" class="text">{names.away}</th>
                                    <th scope="col" class="quick"><span class="unseen">{"Enter a result"}</span></th>
                                </tr>
                            </thead>
                            <tbody>{for rows.iter().enumerate().map(|(index, row)| draw_row(editor, &route, (*at, of.no), index, row, &listed))}</tbody>
                        </table>
                    }
                    <div role="status" aria-label="Warnings">
                        if !warnings.is_empty() { <ul class="notice breaches below">for warning in warnings { <li>{warning}</li> }</ul> }
                    </div>
                    <nav class="buttons below onward on-screen" aria-label="Other matches">
                        if let Some(next) = next {
                            <a class="button primary" href={route.with(MATCH, next.no).to_string()}>{format!("Next: {}", play.title_of(next))}</a>
                        }
                        <a class="button" href={route.without(MATCH).to_string()}>{"All matches"}</a>
                    </nav>
                    {card_tools::tools(editor, &route, of, card)}
                    {penalties::list(editor, play, Some(of.no))}
                </section>
                <aside class="on-screen">
                    <section class="for-keys" aria-label="Keys">
                        <h2>{"Names"}</h2>
                        <p class="aside">{"Type the start of a name, or a new name in full, and press Enter. The arrow keys choose from the list. If a board was defaulted, leave the absent player’s name empty, and for the result press h (home won) or a (away won)."}</p>
                    </section>
                    <section class="for-keys" aria-label="Keys for results">
                        <h2>{"Keys for results"}</h2>
                        {key_list(RESULTS.iter().map(|it| (it.0, it.2)))}
                    </section>
                </aside>
            </div>
            {for address.option(OPEN).and_then(|open| card_tools::dialog(editor, &route, *at, open))}
        </>
    }
}

fn draw_row(
    editor: &EventEditor,
    route: &Route,
    (at, no): (usize, MatchNo),
    index: usize,
    row: &CardRow,
    listed: &Rc<Vec<Player>>,
) -> Html {
    let line = row.line;
    let enter = {
        let editor = editor.clone();
        Callback::from(move |result| {
            editor.make_or_refuse(TeamChange::Match(no, MatchChange::Result { row: index, result }))
        })
    };
    let name = |side: Side| {
        let colour = line.colour_of(side).map(|colour| colour.to_string());
        html! {
            <td class="text">
                <div class="seat">
                    if let Some(colour) = colour { <span class={classes!("piece", colour.to_lowercase())} role="img" aria-label={colour.clone()} /> }
                    if row.earlier == 0 {
                        <NameBox editor={editor.clone()} {at} board={line.board} {side} player={line.players[side]} listed={listed.clone()} />
                    } else {
                        {for line.players[side].map(|no| editor.event().label(no))}
                    }
                </div>
            </td>
        }
    };
    let words = RESULTS.iter().find(|it| it.1 == line.result).map_or("", |it| it.2);
    let shown = if line.result == GameResult::Adjourned {
        "adj.".to_owned()
    } else {
        line.result.to_string()
    };
    let open = route.with(OPEN, index);
    let (keyed, refuser) = (enter.clone(), editor.clone());
    html! {
        <tr key={index} data-waiting={(!line.result.is_decided()).then_some("")}>
            <td class="place">{line.board.to_string()}</td>
            {name(Side::Home)}
            <td class="middle">
                <button
                    class="entry"
                    aria-label={format!("Board {}: {} {words}", line.board, line.result)}
                    onkeydown={move |key| on_key(&key, line.home_colour, &keyed, &refuser)}
                    onclick={move |_| open.go()}
                >
                    {shown}
                </button>
            </td>
            {name(Side::Away)}
            <td class="quick">
                for &(_, result, words) in &RESULTS[..3] {
                    <button tabindex="-1" title={words} aria-pressed={(result == line.result).to_string()} onclick={let enter = enter.clone(); move |_| _ = enter.emit(result)}>
                        {result.to_string()}
                    </button>
                }
            </td>
        </tr>
    }
}

/// After the last board the keyboard leaves the card, so a key too many changes nothing.
fn on_key(
    event: &KeyboardEvent,
    colour: Option<Colour>,
    enter: &Callback<GameResult, bool>,
    editor: &EventEditor,
) {
    let row = event.target_dyn_into::<Element>().and_then(|it| it.closest("tr").ok()?);
    let Some(row) = row.filter(|_| is_plain(event)) else { return };
    let key = event.key().to_lowercase();
    let entry = |row: Option<Element>| row?.query_selector(".entry").ok()?;
    let next = match (result_for(&key, colour), &*key) {
        (Some(_), _) if event.repeat() => None,
        (Some(result), _) if !enter.emit(result) || result == GameResult::Pending => None,
        (Some(result), _) => {
            in_full::begin(event, result, enter.clone(), editor);
            match row.next_element_sibling() {
                Some(next) => {
                    stop_in(&next).inspect(|stop| _ = stop.set_attribute(AFTER_RESULT, ""))
                }
                None => document().query_selector(".onward a").ok().flatten(),
            }
        }
        (_, key) if PUNCTUATION.contains(&key) => {
            in_full::refuse(editor, event, ONE_KEY);
            None
        }
        (_, "arrowdown") => entry(row.next_element_sibling()),
        (_, "arrowup") => entry(row.previous_element_sibling()),
        _ => return,
    };
    event.prevent_default();
    focus(next);
}
