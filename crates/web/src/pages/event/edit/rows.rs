//! The table in which results are entered, one key a board.

use std::rc::Rc;

use gloo::utils::{body, document};
use wallchart_core::{
    event::{Event, GameResult, Outcome, Round, StartNo},
    running::Change,
};
use wallchart_report::Link;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{
    EventEditor, OPEN,
    in_full::{self, ONE_KEY, PUNCTUATION, use_results_in_full},
};
use crate::{
    components::{controls::focus, links},
    history::UndoDirection,
    hooks::use_window_event,
    route::Route,
};

/// The keys for each result, and its words. The first three also have buttons.
const KEYS: [(&[&str], GameResult, &str); 10] = [
    (&["1"], GameResult::FIRST_WINS, "White won"),
    (&["5", "=", "½"], GameResult::DRAW, "drawn"),
    (&["0"], GameResult::SECOND_WINS, "Black won"),
    (&["w"], GameResult::Forfeit(true, false), "White won by forfeit"),
    (&["b"], GameResult::Forfeit(false, true), "Black won by forfeit"),
    (&["x"], GameResult::Forfeit(false, false), "both lost by forfeit"),
    (&["p"], GameResult::Played(Outcome::Draw, Outcome::Loss), "½–0 after a penalty"),
    (&["q"], GameResult::Played(Outcome::Loss, Outcome::Draw), "0–½ after a penalty"),
    (&["z"], GameResult::Played(Outcome::Loss, Outcome::Loss), "0–0 after a penalty"),
    (&["delete", "backspace"], GameResult::Pending, "no result"),
];

const ONE_TOO_MANY: &str = "You have typed more results than there are boards, so the last key was ignored. Check the results. To change the last board’s result, press Delete first.";
const BOARD_GONE: &str = "The board that you were on has been changed, so that key did nothing. Check the pairings, and go to the board again.";

pub fn keys() -> Html {
    key_list(KEYS.iter().map(|(keys, _, words)| (keys[0], *words)))
}

/// Each key, with what it does.
pub fn key_list(keys: impl Iterator<Item = (&'static str, &'static str)>) -> Html {
    html! {
        <dl class="keys" id="keys">
            for (key, words) in keys { <div><dt><kbd>{key.replace("delete", "Del")}</kbd></dt><dd>{words}</dd></div> }
        </dl>
    }
}

pub fn result_of_key(key: &str) -> Option<GameResult> {
    KEYS.iter().find(|binding| binding.0.contains(&key)).map(|binding| binding.1)
}

/// What a row shows. It is drawn again only if that changes.
#[derive(Clone, PartialEq, Properties)]
pub struct BoardLine {
    game: usize,
    /// Identifies the game, even if its index changes.
    identity: String,
    /// Its board, or its day.
    label: String,
    /// White's name and points before the round, then Black's.
    sides: [(String, String); 2],
    result: GameResult,
    /// Where its reasons are.
    why: Option<String>,
    /// The Tab key stops here.
    is_stop: bool,
}

impl BoardLine {
    pub fn new(event: &Event, game: usize, identity: String, label: String, route: &Route) -> Self {
        let stored = &event.games()[game];
        let side = |no: StartNo| {
            let score = stored
                .round
                .filter(|&round| round > Round::FIRST)
                .and_then(|round| event.total_before(no, round));
            (event.label(no).to_owned(), score.map(|score| score.to_string()).unwrap_or_default())
        };
        let why =
            stored.round.and_then(|round| links::target(route, &Link::Board(round, stored.first)));
        let (sides, why) =
            ([stored.first, stored.second].map(side), why.map(|reason| reason.to_string()));
        Self { game, identity, label, sides, result: stored.result, why, is_stop: false }
    }

    pub fn names(&self) -> String {
        format!("{} {}", self.sides[0].0, self.sides[1].0)
    }
}

#[derive(Properties, PartialEq)]
pub struct RowsProps {
    pub editor: EventEditor,
    pub route: Route,
    pub heading: &'static str,
    pub lines: Rc<Vec<BoardLine>>,
}

/// The rows have no listeners of their own, so that a result changes no row but its own.
#[component]
pub fn BoardRows(RowsProps { editor, route, heading, lines }: &RowsProps) -> Html {
    let game_of = |event: &yew::Event| {
        let row = event.target_dyn_into::<Element>()?.closest("tr").ok()??;
        Some((row.get_attribute("data-game")?.parse::<usize>().ok()?, row))
    };
    use_results_in_full();
    // The game whose result has just been typed, if there was no board to move on to.
    let ended_at = use_mut_ref(|| None);
    let onfocusin = {
        let ended_at = ended_at.clone();
        move |_| _ = ended_at.take()
    };
    // The keyboard is left nowhere if its game is taken out or paired otherwise.
    let focused = use_mut_ref(|| None::<String>);
    use_window_event("focusin", {
        let (focused, lines) = (focused.clone(), lines.clone());
        move |event| {
            let line = game_of(event).and_then(|(game, _)| lines.iter().find(|it| it.game == game));
            focused.replace(line.map(|line| line.identity.clone()));
        }
    });
    use_window_event("keydown", {
        let (editor, lines) = (editor.clone(), lines.clone());
        move |event| {
            let key = event.dyn_ref::<KeyboardEvent>().filter(|key| is_plain(key));
            let key = key.map(|key| key.key().to_lowercase()).unwrap_or_default();
            if event.target_dyn_into() == Some(body())
                && result_of_key(&key).is_some()
                && let Some(identity) = &*focused.borrow()
                && lines.iter().all(|line| line.identity != *identity)
            {
                editor.refuse(BOARD_GONE.to_owned());
            }
        }
    });
    let onkeydown = {
        let editor = editor.clone();
        move |event: KeyboardEvent| {
            let Some((game, row)) = game_of(&event).filter(|_| is_plain(&event)) else { return };
            let key = event.key().to_lowercase();
            let next = match (result_of_key(&key), &*key) {
                (Some(result), _) => {
                    // A key that is held down must not fill the round.
                    if event.repeat() {
                        return;
                    }
                    let has_result = editor
                        .latest()
                        .event
                        .games()
                        .get(game)
                        .is_some_and(|it| it.result.is_decided());
                    if *ended_at.borrow() == Some(game) && has_result && result.is_decided() {
                        event.prevent_default();
                        return editor.refuse(ONE_TOO_MANY.to_owned());
                    }
                    ended_at.replace(row.next_element_sibling().is_none().then_some(game));
                    let maker = editor.clone();
                    let enter = Callback::from(move |result| {
                        maker.make_or_refuse(Change::Result { game, result })
                    });
                    let is_made = enter.emit(result);
                    if is_made {
                        in_full::begin(&event, result, enter, &editor);
                    }
                    row.next_element_sibling().filter(|_| is_made && result.is_decided())
                }
                (_, key) if PUNCTUATION.contains(&key) => {
                    event.prevent_default();
                    return in_full::refuse(&editor, &event, ONE_KEY);
                }
                (_, "arrowdown") => row.next_element_sibling(),
                (_, "arrowup") => row.previous_element_sibling(),
                (_, "home") => row.parent_element().and_then(|body| body.first_element_child()),
                (_, "end") => row.parent_element().and_then(|body| body.last_element_child()),
                (_, "?") => {
                    return row.query_selector(".why").into_iter().flatten().for_each(click);
                }
                _ => return,
            };
            event.prevent_default();
            focus(next.and_then(|row| row.query_selector(".entry").ok()?));
        }
    };
    let onclick = {
        let (editor, route) = (editor.clone(), route.clone());
        move |event: MouseEvent| {
            let (Some((game, _)), Some(button)) =
                (game_of(&event), event.target_dyn_into::<Element>())
            else {
                return;
            };
            match button
                .get_attribute("data-result")
                .and_then(|at| KEYS.get(at.parse::<usize>().ok()?))
            {
                Some(&(_, result, _)) => _ = editor.make_or_refuse(Change::Result { game, result }),
                None if button.matches(".entry") == Ok(true) => route.with(OPEN, game).go(),
                None => {}
            }
        }
    };
    let stop = lines.iter().position(|line| !line.result.is_decided()).unwrap_or(0);
    html! {
        <table class="entry-table">
            <thead>
                <tr>
                    <th scope="col" class="place">{*heading}</th>
                    <th scope="col" class="text">{"White"}</th>
                    <th scope="col" class="middle">{"Result"}</th>
                    <th scope="col" class="text">{"Black"}</th>
                    <th scope="col" class="quick"><span class="unseen">{"Enter a result"}</span></th>
                </tr>
            </thead>
            <tbody {onkeydown} {onclick} {onfocusin}>
                for (at, line) in lines.iter().enumerate() {
                    <BoardRow key={line.identity.clone()} is_stop={at == stop} ..line.clone() />
                }
            </tbody>
        </table>
    }
}

pub fn is_plain(key: &KeyboardEvent) -> bool {
    !(key.ctrl_key() || key.meta_key() || key.alt_key())
}

/// Puts the keyboard on the board whose result was undone, or after the one that was redone.
pub fn resume_at(game: usize, way: UndoDirection) {
    let entry = |row: &str| {
        let selector = format!("tr[data-game='{game}'] {row} .entry");
        document().query_selector(&selector).ok().flatten()
    };
    let next = entry("+ tr").filter(|_| way == UndoDirection::Redo);
    if let Some(entry) = next.or_else(|| entry("")) {
        // Arriving afresh lets the last board take a key again.
        let _ = entry.unchecked_ref::<HtmlElement>().blur();
        focus(Some(entry));
    }
}

fn click(element: Element) {
    element.unchecked_into::<HtmlElement>().click();
}

#[component]
fn BoardRow(line: &BoardLine) -> Html {
    let [white, black] = &line.sides;
    let words = KEYS
        .iter()
        .find(|binding| binding.1 == line.result)
        .map_or("adjourned", |binding| binding.2);
    let side = |(name, points): &(String, String)| html! { <td class="text">{name}{" "}<small>{points}</small></td> };
    html! {
        <tr data-game={line.game.to_string()}>
            <td class="place">
                if let Some(why) = &line.why {
                    <a class="why" tabindex="-1" href={why.clone()}>{&line.label}</a>
                } else {
                    {&line.label}
                }
            </td>
            {side(white)}
            <td class="middle">
                <button
                    class="entry"
                    tabindex={if line.is_stop { "0" } else { "-1" }}
                    aria-label={format!("{}: {} against {}, {} {words}", line.label, white.0, black.0, line.result)}
                    aria-describedby={line.is_stop.then_some("keys")}
                >
                    {line.result.to_string()}
                </button>
            </td>
            {side(black)}
            <td class="quick">
                for (at, &(_, result, words)) in KEYS[..3].iter().enumerate() {
                    <button tabindex="-1" data-result={at.to_string()} title={words} aria-pressed={(result == line.result).to_string()}>
                        {result.to_string()}
                    </button>
                }
            </td>
        </tr>
    }
}
