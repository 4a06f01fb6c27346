//! What the projector asks of the browser: its size, the whole screen, and no screen saver.

use gloo::{
    timers::callback::Timeout,
    utils::{document, document_element},
};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{platform::spawn_local, prelude::*};

use crate::hooks::use_window_event;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"], js_name = request)]
    fn request_wake_lock(kind: &str) -> Result<Promise, JsValue>;

    type WakeLock;
    #[wasm_bindgen(method)]
    fn release(this: &WakeLock);
}

struct Awake(WakeLock);

impl Drop for Awake {
    fn drop(&mut self) {
        self.0.release();
    }
}

/// Keeps the screen on, where the browser can. It lets go whenever the tab is hidden.
#[hook]
pub fn use_awake() {
    let held = use_mut_ref(|| None);
    let ask = move || {
        let held = held.clone();
        spawn_local(async move {
            if let Ok(lock) = async { request_wake_lock("screen")?.await }.await {
                held.replace(Some(Awake(lock.unchecked_into())));
            }
        });
    };
    let again = ask.clone();
    use_window_event("visibilitychange", move |_| again());
    use_effect_with((), move |()| ask());
}

/// An element's width and height in pixels, once it is drawn.
#[hook]
pub fn use_size(element: &NodeRef) -> Option<[f64; 2]> {
    let (size, redraw) = (use_state_eq(|| None), use_force_update());
    use_window_event("resize", move |_| redraw.force_update());
    let (element, set) = (element.clone(), size.setter());
    use_effect(move || {
        let measure =
            |it: Element| [it.client_width(), it.client_height()].map(|it| it.max(1).into());
        set.set(element.cast().map(measure));
    });
    *size
}

/// Whether the pointer or a control has been used in the last so many milliseconds.
#[hook]
pub fn use_recent_touch(within_ms: u32) -> bool {
    let (is_recent, timer) = (use_state_eq(|| true), use_mut_ref(|| None));
    let set = is_recent.setter();
    let note = move || {
        set.set(true);
        let set = set.clone();
        timer.replace(Some(Timeout::new(within_ms, move || set.set(false))));
    };
    let [on_move, on_press, on_focus, on_change] = [(); 4].map(|()| note.clone());
    use_window_event("pointermove", move |_| on_move());
    use_window_event("pointerdown", move |_| on_press());
    use_window_event("focusin", move |_| on_focus());
    use_window_event("change", move |_| on_change());
    use_effect_with((), move |()| note());
    *is_recent
}

/// Sets the size of an element's type, and makes that smaller for as long as anything spills.
pub fn fit(element: &Element, mut size: f64) {
    const MOST_TRIES: usize = 20;
    for _ in 0..MOST_TRIES {
        let _ = element.set_attribute("style", &format!("font-size:{size:.1}px"));
        let spill = |needed: i32, given: i32| needed > given + 1;
        if !spill(element.scroll_width(), element.client_width())
            && !spill(element.scroll_height(), element.client_height())
        {
            return;
        }
        size *= 0.96;
    }
}

/// An iPhone cannot.
pub fn can_fill() -> bool {
    document().fullscreen_enabled()
}

pub fn switch_full_screen() {
    match document().fullscreen_element() {
        Some(_) => document().exit_fullscreen(),
        None => _ = document_element().request_fullscreen(),
    }
}
