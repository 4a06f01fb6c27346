use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::{controls::cross, refusal::use_refusal, states, typing};

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub subtitle: AttrValue,
    /// At the side and as tall as the window, instead of in the middle.
    #[prop_or_default]
    pub panel: bool,
    /// Called on Escape, the cross, or a click outside. The owner then stops drawing the dialog.
    /// If something has been typed in it, Escape and a click outside ask first.
    pub onclose: Callback<()>,
    pub children: Html,
}

/// It is open for as long as it is drawn. Focus goes in, and afterwards back to where it was.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let (dialog, content) = (use_node_ref(), use_node_ref());
    use_effect_with(dialog.clone(), |dialog| {
        let before = document().active_element().and_then(|had| had.dyn_into::<HtmlElement>().ok());
        let dialog = dialog.cast::<HtmlDialogElement>();
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        move || {
            dialog.inspect(|dialog| dialog.close());
            let _ = before.as_ref().map(HtmlElement::focus);
        }
    });
    // New content starts at its top, and takes the focus unless one of its fields asks for it.
    use_effect_with((content.clone(), props.title.clone()), |(content, _)| {
        let Some(content) = content.cast::<HtmlElement>() else { return };
        let field = content.query_selector("[autofocus]").ok().flatten();
        let _ = field.map_or_else(|| content.clone(), JsCast::unchecked_into).focus();
        content.parent_element().inspect(|dialog| dialog.set_scroll_top(0));
    });

    let (is_asking, refusal) = (use_state_eq(|| false), use_refusal());
    // A form's fields know whether they are changed. Of others, only that they were typed in.
    let is_typed_in = use_mut_ref(|| false);
    let oninput = {
        let (is_typed_in, ask) = (is_typed_in.clone(), is_asking.setter());
        move |event: InputEvent| {
            let field = event.target_unchecked_into::<Element>();
            let holds_work = field.matches("textarea, input:not([type=search], [type=file])");
            *is_typed_in.borrow_mut() |=
                holds_work == Ok(true) && !typing::is_field(&field) && !typing::is_saved(&field);
            ask.set(false);
        }
    };
    let leave = {
        let (dialog, ask, close) = (dialog.clone(), is_asking.setter(), props.onclose.clone());
        Callback::from(move |()| {
            let is_changed = dialog.cast().is_some_and(|it| typing::any_is_changed(&it));
            if is_changed || *is_typed_in.borrow() { ask.set(true) } else { close.emit(()) }
        })
    };
    // The browser would close it at a second Escape, whatever became of `cancel`.
    let onkeydown = leave.filter_reform(|event: KeyboardEvent| {
        (event.key() == "Escape" && !event.is_composing()).then(|| event.prevent_default())
    });
    let oncancel = {
        let (leave, close) = (leave.clone(), props.onclose.clone());
        move |event: Event| {
            event.prevent_default();
            if event.cancelable() { leave.emit(()) } else { close.emit(()) }
        }
    };
    let onmousedown = {
        let dialog = dialog.clone();
        leave.filter_reform(move |event: MouseEvent| {
            let frame = dialog.cast::<HtmlElement>()?.get_bounding_client_rect();
            let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
            let inside = (frame.left()..=frame.right()).contains(&x)
                && (frame.top()..=frame.bottom()).contains(&y);
            (!inside && event.target() == dialog.get().map(Into::into))
                .then(|| event.prevent_default())
        })
    };
    html! {
        <dialog
            ref={dialog}
            class={classes!(props.panel.then_some("panel"))}
            aria-label={&props.title}
            {oncancel}
            {oninput}
            onkeydown={move |event| { onkeydown.emit(event); }}
            onmousedown={move |event| { onmousedown.emit(event); }}
        >
            <div ref={content} tabindex="-1">
                <div class="title">
                    <h2>{&props.title}</h2>
                    {cross("Close", props.onclose.clone())}
                    if !props.subtitle.is_empty() { <p>{&props.subtitle}</p> }
                </div>
                if *is_asking {
                    <div class="notice question" role="alert">
                        <span>{"What you have typed here would be lost."}</span>
                        <button class="button" onclick={props.onclose.reform(drop)}>{"Close anyway"}</button>
                    </div>
                } else if let Some(cause) = &refusal.cause {
                    {states::trouble(cause)}
                }
                {props.children.clone()}
            </div>
        </dialog>
    }
}
