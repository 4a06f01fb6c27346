//! A federation's questions as fields, and back.

use wallchart_formats::{DetailValues, Question, QuestionKind};
use yew::prelude::*;

use crate::components::form::field;

/// The name of one of the several fields of a question.
fn part(question: &Question, number: usize) -> String {
    format!("{} {number}", question.key)
}

/// Only what differs from what was offered is an answer, so that the rest follows the event.
pub fn answers(questions: &[Question], text_of: impl Fn(&str) -> String) -> DetailValues {
    let answer = |question: &Question| {
        let of_part = |number| text_of(&part(question, number));
        let text = match &question.kind {
            QuestionKind::Text | QuestionKind::Day | QuestionKind::Choice(_) => {
                text_of(&question.key)
            }
            QuestionKind::RoundDays(rounds) => {
                let days = Vec::from_iter((1..=usize::from(*rounds)).map(of_part));
                if days.iter().all(String::is_empty) { String::new() } else { days.join(",") }
            }
            QuestionKind::Sections(all) => {
                let ticked = (1..=all.len()).filter(|&number| !of_part(number).is_empty());
                Vec::from_iter(ticked.map(|number| number.to_string())).join(",")
            }
        };
        (text.trim() != question.offered.trim())
            .then(|| (question.key.clone(), text.trim().to_owned()))
    };
    questions.iter().filter_map(answer).collect()
}

/// `typed` takes the place of what is offered.
pub fn draw(questions: &[Question], typed: &DetailValues) -> Html {
    let group = |legend: &'static str, is_senders: bool| {
        let own = Vec::from_iter(questions.iter().filter(|it| it.is_senders == is_senders));
        let one = |it: &&Question| one(it, typed.get(&it.key).unwrap_or(&it.offered));
        html! {
            if !own.is_empty() {
                <fieldset><legend>{legend}</legend><div class="fields">{for own.iter().map(one)}</div></fieldset>
            }
        }
    };
    html! { <>{group("This event", false)}{group("Your details (remembered for your next event)", true)}</> }
}

fn one(question: &Question, value: &str) -> Html {
    let Question { key, label, hint, example, kind, .. } = question;
    let plain = field(key.clone(), label.clone()).holding(Some(value));
    let parts = Vec::from_iter(value.split(','));
    let several = |fields: Html| {
        html! { <fieldset key={key.clone()} class="several"><legend>{label}</legend><div>{fields}</div></fieldset> }
    };
    let drawn = match kind {
        QuestionKind::Text => plain.such_as(format!("such as {example}")).wide(30).draw(),
        QuestionKind::Day => plain.date().draw(),
        QuestionKind::Choice(choices) => {
            let none =
                question.offered.is_empty().then(|| (String::new(), "Choose one…".to_owned()));
            plain.among(none.into_iter().chain(choices.clone()).collect()).draw()
        }
        QuestionKind::RoundDays(rounds) => {
            let day = |round| {
                let day = field(part(question, round), format!("Round {round}")).date();
                day.holding(parts.get(round - 1)).draw()
            };
            return several((1..=usize::from(*rounds)).map(day).collect());
        }
        QuestionKind::Sections(all) => {
            let tick = |(name, number): (&String, usize)| {
                let is_on = parts.contains(&number.to_string().as_str());
                html! { <Tick name={part(question, number)} label={name.clone()} {is_on} /> }
            };
            return several(all.iter().zip(1..).map(tick).collect());
        }
    };
    html! {
        <div key={key.clone()}>{drawn}if !hint.is_empty() { <small>{hint}</small> }</div>
    }
}

#[derive(Properties, PartialEq)]
struct TickProps {
    name: String,
    label: String,
    is_on: bool,
}

/// It follows its starting state only when that changes, so that drawing it again undoes no click.
#[component]
fn Tick(TickProps { name, label, is_on }: &TickProps) -> Html {
    let element = use_node_ref();
    use_effect_with((*is_on, element.clone()), |(is_on, element)| {
        element.cast::<web_sys::HtmlInputElement>().inspect(|it| it.set_checked(*is_on));
    });
    html! { <label class="check"><input ref={element} type="checkbox" name={name.clone()} />{label}</label> }
}
