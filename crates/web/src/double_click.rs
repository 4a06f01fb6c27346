//! A double click, a double tap and a held-down Enter each act once.
//!
//! The first click often redraws the page, so that the second would land on the next row's button,
//! or on whatever was behind a dialog. It is dropped before the app hears of it.

use std::{cell::RefCell, rc::Rc};

use gloo::{
    events::{EventListener, EventListenerOptions, EventListenerPhase},
    utils::window,
};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent};

/// What does something when it is pressed.
const BUTTONS: &str = "button, label.button";
/// The buttons that are meant to be pressed several times running.
const REPEATING: &str = "[data-repeats]";

/// A mouse counts its own clicks, but not every touch screen counts taps. These are the most
/// milliseconds and pixels between the two of a double tap.
const TAP_GAP: f64 = 350.0;
const TAP_DISTANCE: i32 = 16;

#[derive(Default)]
struct Presses {
    /// The time and point of the last touch.
    touch: Option<(f64, [i32; 2])>,
    is_second_tap: bool,
    /// What the first click of a run was on.
    first: Option<Element>,
}

impl Presses {
    fn note_touch(&mut self, event: &PointerEvent) {
        let (time, point) = (event.time_stamp(), [event.client_x(), event.client_y()]);
        let touch = (event.pointer_type() == "touch").then_some((time, point));
        self.is_second_tap = touch.and(self.touch).is_some_and(|(then, [x, y])| {
            time - then < TAP_GAP && (point[0] - x).abs().max((point[1] - y).abs()) < TAP_DISTANCE
        });
        self.touch = touch;
    }

    fn is_slip(&mut self, event: &MouseEvent) -> bool {
        // The keyboard and the app's own clicks have no count.
        let Some(target) = target_of(event).filter(|_| event.detail() > 0) else { return false };
        let control = target.closest("button, a, label, summary").ok().flatten().unwrap_or(target);
        if event.detail() == 1 && !self.is_second_tap {
            self.first = Some(control);
            return false;
        }
        self.first.as_ref() != Some(&control) || (is(&control, BUTTONS) && !is(&control, REPEATING))
    }
}

fn target_of(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

fn is(element: &Element, selector: &str) -> bool {
    element.matches(selector) == Ok(true)
}

fn is_held(event: &KeyboardEvent) -> bool {
    let may_repeat = |target: Element| is(&target, "textarea") || is(&target, REPEATING);
    event.repeat()
        && match &*event.key() {
            "Enter" => !target_of(event).is_some_and(may_repeat),
            key => key == "Escape",
        }
}

/// Drops each event of this name for which `is_slip` holds.
fn filter<E: JsCast>(name: &'static str, is_slip: impl Fn(&E) -> bool + 'static) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let listener = EventListener::new_with_options(&window(), name, options, move |event| {
        if event.dyn_ref().is_some_and(&is_slip) {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
    listener.forget();
}

/// It lasts as long as the page, through both of its stages.
pub fn install() {
    let presses = Rc::new(RefCell::new(Presses::default()));
    for name in ["mousedown", "click"] {
        let presses = presses.clone();
        filter(name, move |event| presses.borrow_mut().is_slip(event));
    }
    filter("pointerdown", move |event| {
        presses.borrow_mut().note_touch(event);
        false
    });
    filter("keydown", is_held);
}
