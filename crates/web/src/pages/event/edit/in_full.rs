//! Results that are typed in full, such as `1/2`, where one key would do.
//!
//! The first key has entered a result and moved on by the time that the rest arrive.

use std::cell::RefCell;

use wallchart_core::event::GameResult;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{EventEditor, rows::is_plain};
use crate::hooks::use_window_event;

const SPELLINGS: [(&str, GameResult); 7] = [
    ("1-0", GameResult::FIRST_WINS),
    ("0-1", GameResult::SECOND_WINS),
    ("1/2-1/2", GameResult::DRAW),
    ("0.5-0.5", GameResult::DRAW),
    ("½-½", GameResult::DRAW),
    ("=-=", GameResult::DRAW),
    ("5-5", GameResult::DRAW),
];

/// What is typed only by somebody who writes a result in full.
pub const PUNCTUATION: [&str; 5] = ["-", "/", ":", ".", ","];

pub const ONE_KEY: &str = "Type one key for each board: 1, 5 for a draw, or 0. Check the result that you have just entered.";
const NOT_UNDERSTOOD: &str = "That result was not understood, so its board is left empty. Type one key for each board: 1, 5 for a draw, or 0.";

/// After a longer pause, in milliseconds, a key is no part of the last result.
const LONGEST_PAUSE: f64 = 3000.0;

struct Typing {
    text: String,
    time: f64,
    entered: GameResult,
    enter: Callback<GameResult, bool>,
    editor: EventEditor,
}

thread_local!(static TYPING: RefCell<Option<Typing>> = const { RefCell::new(None) });

#[derive(Debug, PartialEq)]
enum Meaning {
    /// The key belongs to whatever comes next.
    Apart,
    Part(GameResult),
    NotUnderstood,
}

fn meaning(text: &str, key: &str) -> Meaning {
    let whole = format!("{text}{key}").replace(':', "-").replace(',', ".");
    match SPELLINGS.iter().find(|it| it.0.starts_with(&whole)) {
        Some(&(_, result)) => Meaning::Part(result),
        None if PUNCTUATION.iter().any(|mark| *mark == key || text.ends_with(mark)) => {
            Meaning::NotUnderstood
        }
        None => Meaning::Apart,
    }
}

/// This key has entered a result. `enter` puts another on the same board.
pub fn begin(
    key: &KeyboardEvent,
    entered: GameResult,
    enter: Callback<GameResult, bool>,
    editor: &EventEditor,
) {
    let (text, time, editor) = (key.key(), key.time_stamp(), editor.clone());
    TYPING.set(entered.is_played().then_some(Typing { text, time, entered, enter, editor }));
}

/// Whether a key may be the rest of a result.
pub fn may_continue(key: &Event) -> bool {
    let is_soon = |typing: &Typing| key.time_stamp() - typing.time < LONGEST_PAUSE;
    TYPING.with_borrow(|typing| typing.as_ref().is_some_and(is_soon))
}

/// Takes the rest of a result's keys, wherever the keyboard has gone.
#[hook]
pub fn use_results_in_full() {
    use_window_event("pointerdown", |_| TYPING.set(None));
    use_window_event("keydown", |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|key| key.key() != "Shift") else {
            return;
        };
        let is_part = may_continue(event) && is_plain(key) && key.key().chars().count() == 1;
        let Some(mut typing) = TYPING.take().filter(|_| is_part) else { return };
        match meaning(&typing.text, &key.key()) {
            Meaning::Apart => return,
            Meaning::Part(result) => {
                if result != typing.entered {
                    typing.enter.emit(result);
                }
                typing.text += &key.key();
                TYPING.set(Some(Typing { time: key.time_stamp(), entered: result, ..typing }));
            }
            Meaning::NotUnderstood => {
                typing.enter.emit(GameResult::Pending);
                refuse(&typing.editor, key, NOT_UNDERSTOOD);
            }
        }
        event.prevent_default();
        event.stop_immediate_propagation();
    });
}

/// The keyboard leaves the boards, so that the keys still to come land on none.
pub fn refuse(editor: &EventEditor, key: &KeyboardEvent, cause: &str) {
    let _ = key.target_dyn_into::<web_sys::HtmlElement>().map(|element| element.blur());
    editor.refuse(cause.to_owned());
}

#[test]
fn a_key_continues_a_result_only_in_a_known_spelling() {
    for (text, key) in [("1", "/"), ("1/2-1", "/"), ("0", ","), ("0.5:0.", "5")] {
        assert_eq!(meaning(text, key), Meaning::Part(GameResult::DRAW), "{text}{key}");
    }
    for (text, key) in [("1", "0"), ("1/2", "1"), ("1-0", "k")] {
        assert_eq!(meaning(text, key), Meaning::Apart, "{text}{key}");
    }
    for (text, key) in [("0-", "0"), ("1/2-", "0"), ("0-1", "/"), ("1", ".")] {
        assert_eq!(meaning(text, key), Meaning::NotUnderstood, "{text}{key}");
    }
}
