//! What has been typed into a form's fields. It is kept in the page's elements, so that a form or a
//! dialog can ask about every field in it.

use js_sys::Reflect;
use wasm_bindgen::JsCast;
use web_sys::Element;

/// The attribute that holds the value which the app gave a field.
const START: &str = "data-start";
/// The attribute that holds the value which the field's form last accepted.
const SENT: &str = "data-sent";

fn value(field: &Element) -> Option<String> {
    Reflect::get(field, &"value".into()).ok()?.as_string()
}

pub fn set_value(field: &Element, value: &str) {
    let _ = Reflect::set(field, &"value".into(), &value.into());
}

fn fields(within: &Element) -> impl Iterator<Item = Element> {
    let all = within.query_selector_all(&format!("[{START}]")).ok();
    (0..).map_while(move |at| all.as_ref()?.get(at)).map(JsCast::unchecked_into)
}

/// Whether it is a field of a form.
pub fn is_field(element: &Element) -> bool {
    element.has_attribute(START)
}

pub fn is_changed(field: &Element) -> bool {
    is_field(field) && value(field) != field.get_attribute(START)
}

pub fn any_is_changed(within: &Element) -> bool {
    fields(within).any(|field| is_changed(&field) && !is_saved(&field))
}

/// Whether what is put in it is kept at once, so that closing its dialog loses nothing.
pub fn is_saved(field: &Element) -> bool {
    field.closest("[data-saved]").is_ok_and(|marked| marked.is_some())
}

/// Whether its form has accepted what it holds.
pub fn is_sent(field: &Element) -> bool {
    value(field) == field.get_attribute(SENT)
}

pub fn set_start(field: &Element, start: &str) {
    let _ = field.set_attribute(START, start);
}

pub fn mark_sent(form: &Element) {
    for field in fields(form) {
        let _ = field.set_attribute(SENT, &value(&field).unwrap_or_default());
    }
}

pub fn forget_sent(field: &Element) {
    let _ = field.remove_attribute(SENT);
}

pub fn reset(form: &Element) {
    for field in fields(form) {
        set_value(&field, &field.get_attribute(START).unwrap_or_default());
    }
}
