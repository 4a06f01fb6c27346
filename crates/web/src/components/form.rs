//! A form that is read only when it is sent, for changes that need several answers at once.

use std::{fmt::Display, str::FromStr};

use web_sys::{Element, FormData, HtmlFormElement, HtmlSelectElement};
use yew::prelude::*;

use super::{controls::focus, refusal::use_refusal, states, typing};
use crate::route::Route;

/// What was in a form's fields.
pub struct Answers {
    form: HtmlFormElement,
    data: FormData,
    trouble: UseStateSetter<Option<String>>,
}

impl Answers {
    /// Shows under the fields a refusal that comes only after some slow work.
    pub fn refuse(&self, cause: String) {
        self.trouble.set(Some(cause));
    }

    /// Empties the form, once some slow work has taken what it held.
    pub fn reset(&self) {
        typing::reset(&self.form);
    }

    pub fn text(&self, name: &str) -> String {
        self.data.get(name).as_string().unwrap_or_default().trim().to_owned()
    }

    /// `None` if the field is empty.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, String> {
        self.filled(name)
            .map(|text| text.parse().map_err(|error: T::Err| error.to_string()))
            .transpose()
    }

    /// `None` if the field is empty.
    pub fn filled(&self, name: &str) -> Option<String> {
        Some(self.text(name)).filter(|text| !text.is_empty())
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, String> {
        self.parsed(name)?.ok_or_else(|| format!("Fill in the {name}."))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        self.filled(name)
            .map(|text| {
                text.parse().map_err(|_| match text.bytes().all(|byte| byte.is_ascii_digit()) {
                    true => format!(
                        "“{text}” cannot be used here. Give a whole number that is not too large."
                    ),
                    false => format!(
                        "“{text}” cannot be used here. Give a whole number, in figures alone."
                    ),
                })
            })
            .transpose()
    }
}

#[derive(Properties, PartialEq)]
pub struct FormProps {
    /// The words on its button.
    pub submit: AttrValue,
    /// An error is shown under the fields, until one of them is changed.
    pub onsubmit: Callback<Answers, Result<(), String>>,
    /// More buttons.
    #[prop_or_default]
    pub others: Html,
    /// It is emptied once it has been sent, ready for the next.
    #[prop_or_default]
    pub repeats: bool,
    pub children: Html,
}

#[component]
pub fn Form(props: &FormProps) -> Html {
    let trouble = use_state_eq(|| None::<String>);
    let clear = trouble.setter();
    let clear = Callback::from(move |()| clear.set(None));
    let page = use_refusal();
    use_effect_with(page.version, {
        let clear = clear.clone();
        move |_| clear.emit(())
    });
    let onsubmit = {
        let (send, trouble, repeats) = (props.onsubmit.clone(), trouble.setter(), props.repeats);
        move |event: SubmitEvent| {
            event.prevent_default();
            let form: HtmlFormElement = event.target_unchecked_into();
            let Ok(data) = FormData::new_with_form(&form) else { return };
            let refusal = match form.query_selector("option[data-gone]:checked").ok().flatten() {
                Some(gone) => Some(format!(
                    "“{}” is not among the choices any more. Choose again.",
                    gone.text_content().unwrap_or_default()
                )),
                None => {
                    send.emit(Answers { form: form.clone(), data, trouble: trouble.clone() }).err()
                }
            };
            if refusal.is_none() {
                typing::mark_sent(&form);
                if repeats {
                    typing::reset(&form);
                    focus(form.query_selector("input, select").ok().flatten());
                }
            }
            trouble.set(refusal);
        }
    };
    html! {
        <form class="form" {onsubmit} oninput={clear.reform(drop)}>
            {props.children.clone()}
            <div class="buttons">
                <button class="button primary">{&props.submit}</button>
                {props.others.clone()}
            </div>
            if let Some(cause) = &*trouble { {states::trouble(cause)} }
        </form>
    }
}

/// A field of a [`Form`], or a list of choices if it is given some.
#[derive(Clone, Default, PartialEq, Properties)]
pub struct FormField {
    name: AttrValue,
    label: AttrValue,
    value: String,
    placeholder: AttrValue,
    kind: Option<&'static str>,
    size: u8,
    rows: u8,
    hint: &'static str,
    choices: Vec<(String, String)>,
    autofocus: bool,
}

pub fn field(name: impl Into<AttrValue>, label: impl Into<AttrValue>) -> FormField {
    FormField { name: name.into(), label: label.into(), size: 16, ..FormField::default() }
}

impl FormField {
    pub fn holding(self, value: Option<impl ToString>) -> Self {
        Self { value: value.map(|value| value.to_string()).unwrap_or_default(), ..self }
    }

    pub fn such_as(self, placeholder: impl Into<AttrValue>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    pub fn wide(self, size: u8) -> Self {
        Self { size, ..self }
    }

    pub fn date(self) -> Self {
        Self { kind: Some("date"), ..self }
    }

    /// Several lines.
    pub fn tall(self, rows: u8) -> Self {
        Self { rows, ..self }
    }

    /// A line of help under it.
    pub fn helped(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub fn focused(self) -> Self {
        Self { autofocus: true, ..self }
    }

    pub fn among(self, choices: Vec<(String, String)>) -> Self {
        Self { choices, ..self }
    }

    /// The field follows its starting value, unless something else has been typed and not yet sent.
    pub fn draw(self) -> Html {
        let key = format!("{} {}", self.name, self.label);
        html! { <FieldView {key} ..self /> }
    }

    /// A list that lacks its starting value starts at its first choice.
    fn start(&self) -> &str {
        let listed = self.choices.iter().find(|(value, _)| *value == self.value);
        listed.or(self.choices.first()).map_or(&self.value, |(value, _)| value)
    }
}

/// The value of a choice that was made and has since gone from its list.
const GONE: &str = "gone from the list";

/// What the user has put in a field.
struct Entered {
    /// The field's starting value then, and the address.
    over: (String, Route),
    /// A choice goes by its words, since its value may be a number that changes.
    choice: Option<String>,
}

fn value_of<'c>(choices: &'c [(String, String)], words: &str) -> Option<&'c str> {
    choices.iter().find(|(_, text)| text == words).map(|(value, _)| value.as_str())
}

#[component]
fn FieldView(field: &FormField) -> Html {
    let (name, label, autofocus) = (&field.name, &field.label, field.autofocus);
    let (element, entered) = (use_node_ref(), use_mut_ref(|| None::<Entered>));
    let start = field.start().to_owned();
    let is_gone = |words: &str| value_of(&field.choices, words).is_none();
    entered.borrow_mut().take_if(|entered| {
        let Some(element) = element.cast::<Element>() else { return true };
        let is_outdated = entered.over.0 != start || entered.choice.as_deref().is_some_and(is_gone);
        let is_done_with = typing::is_sent(&element) || entered.over.1 != Route::current();
        !typing::is_changed(&element) || (is_outdated && is_done_with)
    });
    let choice = entered.borrow().as_ref().and_then(|entered| entered.choice.clone());
    let gone = choice.filter(|words| is_gone(words));
    use_effect_with((start.clone(), field.choices.clone(), gone.clone()), {
        let (element, entered) = (element.clone(), entered.clone());
        move |(start, choices, _)| {
            let Some(element) = element.cast::<Element>() else { return };
            typing::set_start(&element, start);
            match &*entered.borrow() {
                None => typing::set_value(&element, start),
                Some(Entered { choice: Some(words), .. }) => {
                    typing::set_value(&element, value_of(choices, words).unwrap_or(GONE));
                }
                Some(_) => {}
            }
        }
    });
    let oninput = move |event: InputEvent| {
        let choice = event
            .target_dyn_into::<HtmlSelectElement>()
            .and_then(|list| list.query_selector("option:checked").ok()??.text_content());
        typing::forget_sent(&event.target_unchecked_into());
        entered.replace(Some(Entered { over: (start.clone(), Route::current()), choice }));
    };
    html! {
        <label class={classes!("field", (field.rows > 0).then_some("tall"))} {oninput}>
            <span>{label}</span>
            if field.rows > 0 {
                <textarea
                    ref={element}
                    {name}
                    rows={field.rows.to_string()}
                    placeholder={&field.placeholder}
                    spellcheck="false"
                    {autofocus}
                />
            } else if field.choices.is_empty() {
                <input
                    ref={element}
                    type={field.kind.unwrap_or("text")}
                    {name}
                    size={field.size.to_string()}
                    placeholder={&field.placeholder}
                    autocomplete="off"
                    {autofocus}
                />
            } else {
                <select ref={element} {name} aria-label={label}>
                    for (value, text) in &field.choices {
                        <option value={value.clone()}>{text}</option>
                    }
                    if let Some(words) = gone { <option value={GONE} data-gone="">{words}</option> }
                </select>
            }
            if !field.hint.is_empty() { <small class="help">{field.hint}</small> }
        </label>
    }
}
