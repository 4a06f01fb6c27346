//! Hooks that several views need.

use std::rc::Rc;

use futures::future::abortable;
use gloo::{
    events::{EventListener, EventListenerOptions, EventListenerPhase},
    utils::{document, window},
};
use yew::{platform::spawn_local, prelude::*};

/// Runs a future whenever `input` changes, and drops the one before, which stops its worker.
#[hook]
pub fn use_future<I, F>(input: I, start: impl FnOnce(&I) -> F + 'static)
where
    I: PartialEq + 'static,
    F: Future<Output = ()> + 'static,
{
    use_effect_with(input, |input| {
        let (work, handle) = abortable(start(input));
        spawn_local(async move { work.await.unwrap_or(()) });
        move || handle.abort()
    });
}

/// The result of slow work on `input`. It is `None` until the work on this very input is done.
#[hook]
pub fn use_task<I, T, F>(input: I, start: impl FnOnce(I) -> F + 'static) -> Option<Rc<T>>
where
    I: Clone + PartialEq + 'static,
    T: 'static,
    F: Future<Output = T> + 'static,
{
    let done = use_state(|| None::<(I, Rc<T>)>);
    let finish = done.setter();
    use_future(input.clone(), move |input| {
        let (input, work) = (input.clone(), start(input.clone()));
        async move { finish.set(Some((input, Rc::new(work.await)))) }
    });
    done.as_ref().filter(|(done_for, _)| *done_for == input).map(|(_, result)| result.clone())
}

/// As [`use_task`], but the last result stays until the next is done. With it, whether it is current.
#[hook]
pub fn use_latest_task<I, T, F>(
    input: I,
    start: impl FnOnce(I) -> F + 'static,
) -> (Option<Rc<T>>, bool)
where
    I: Clone + PartialEq + 'static,
    T: 'static,
    F: Future<Output = T> + 'static,
{
    let (current, latest) = (use_task(input, start), use_mut_ref(|| None));
    let is_current = current.is_some();
    let shown = current.or(latest.take());
    latest.replace(shown.clone());
    (shown, is_current)
}

/// Sends the window an event.
pub fn tell(name: &str) {
    let _ = Event::new(name).and_then(|event| window().dispatch_event(&event));
}

/// Hears an event wherever in the window it happens, even one that does not bubble.
#[hook]
pub fn use_window_event(name: &'static str, handle: impl Fn(&Event) + 'static) {
    let latest = use_mut_ref(|| None::<Rc<dyn Fn(&Event)>>);
    latest.replace(Some(Rc::new(handle)));
    use_effect_with(name, move |&name| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listener = EventListener::new_with_options(&window(), name, options, move |event| {
            let handle = latest.borrow().clone();
            handle.inspect(|handle| handle(event));
        });
        move || drop(listener)
    });
}

/// Names the browser's tab, and the entry in its history.
#[hook]
pub fn use_title(title: String) {
    use_effect_with(title, |title| document().set_title(&format!("{title} · Wallchart")));
}

/// Whether a key or a paste is meant for a field.
pub fn is_typing(event: &Event) -> bool {
    let target = event.target_dyn_into::<web_sys::Element>();
    target.is_some_and(|it| {
        it.matches("textarea, input:not([type=file], [type=checkbox])") == Ok(true)
    })
}
