//! Who may be who, side by side, and what has been decided.

use wallchart_core::book::Edit;
use wallchart_report::Link;
use yew::prelude::*;

use super::BookViewProps;
use crate::{
    components::{
        form::{Answers, Form, field},
        links,
    },
    words::{capitalised, grouped_count},
    workers::book::outline::PersonChoice,
};

#[component]
pub fn PeopleView(props: &BookViewProps) -> Html {
    let (outline, editor) = (&props.book.outline, &props.editor);
    let lead = match outline.doubts {
        0 => "Nobody seems to be listed twice.".to_owned(),
        count => format!(
            "{} of names may be the same person. They are rated separately until you decide.",
            grouped_count(count, "pair")
        ),
    };
    let ruling = |(at, text): (usize, &String)| {
        let onclick = editor.edit(move |_| Edit::Forget(at));
        html! {
            <li>
                <span>{text}</span>
                <button class="button quiet" aria-label={format!("Undo this decision: {text}")} {onclick}>{"Undo this decision"}</button>
            </li>
        }
    };
    let edits = editor.edits.clone();
    let onsubmit = move |form: Answers| {
        edits.emit(vec![Edit::Same([form.required("name")?, form.required("other name")?])]);
        Ok(())
    };
    html! {
        <div class="report">
            <p class="lead">{lead}</p>
            <ul class="pairs">{for outline.pairs.iter().map(|(people, reason)| pair(props, people, reason))}</ul>
            if outline.doubts > outline.pairs.len() {
                <p class="note">{format!("{} more will follow as you decide these.", outline.doubts - outline.pairs.len())}</p>
            }
            <h2>{"Merge two other names"}</h2>
            <p class="note">{"Use this for somebody who has changed their name, for example. To separate two people who share a name, click the name on any list."}</p>
            <Form submit="They are one person" {onsubmit}>
                {field("name", "Name or ID").draw()}
                {field("other name", "The other name or ID").draw()}
            </Form>
            if !outline.rulings.is_empty() {
                <h2>{"Your decisions"}</h2>
                <ul class="entries">{for outline.rulings.iter().enumerate().rev().map(ruling)}</ul>
            }
        </div>
    }
}

pub fn pair(props: &BookViewProps, people: &[PersonChoice; 2], reason: &str) -> Html {
    let keys = people.each_ref().map(|person| person.key.clone());
    let decide = |verdict: fn([String; 2]) -> Edit| {
        let keys = keys.clone();
        props.editor.edit(move |_| verdict(keys.clone()))
    };
    let name = |person: &PersonChoice| {
        let href = links::target(&props.route, &Link::Person(person.key.clone()))
            .map(|route| route.to_string());
        html! { <th scope="col"><a {href}>{&person.name}</a></th> }
    };
    let facts = people[0]
        .facts
        .iter()
        .zip(&people[1].facts)
        .filter(|(a, b)| !a.1.is_empty() || !b.1.is_empty());
    html! {
        <li key={keys.join(" ")}>
            <table>
                <thead><tr><td />{for people.iter().map(name)}</tr></thead>
                <tbody>
                    for ((label, first), (_, second)) in facts {
                        <tr><th scope="row">{label}</th><td>{first}</td><td>{second}</td></tr>
                    }
                </tbody>
            </table>
            <div class="buttons">
                <button class="button" onclick={decide(Edit::Same)}>{"Same person"}</button>
                <button class="button" onclick={decide(Edit::Different)}>{"Different people"}</button>
                <small>{capitalised(reason)}{"."}</small>
            </div>
        </li>
    }
}
