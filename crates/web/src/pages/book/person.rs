//! A person's history, and what the grading officer can say about them.

use std::rc::Rc;

use wallchart_core::{
    book::{Edit, Fact, PersonDetails},
    event::{Rating, Sex},
};
use yew::prelude::*;

use super::BookViewProps;
use crate::{
    components::{
        controls::choices,
        form::{Answers, Form, field},
        panel::frame,
    },
    hooks::use_latest_task,
    workers::book::{self, outline::Profile},
};

#[derive(Properties, PartialEq)]
pub struct PersonPanelProps {
    pub view: BookViewProps,
    /// Their key.
    pub person: String,
    pub onclose: Callback<()>,
}

#[component]
pub fn PersonPanel(PersonPanelProps { view, person, onclose }: &PersonPanelProps) -> Html {
    let (built, _) = use_latest_task(
        (view.book.text.clone(), person.clone(), view.scope()),
        async |(text, key, scope)| {
            book::person(&text, key, scope?)
                .await
                .map(|(report, profile)| (Rc::new(report), profile))
        },
    );
    let tools = match built.as_deref() {
        Some(Ok((_, profile))) => html! {
            <div class="tools on-screen">
                if !profile.is_listed { {estimate(view, person, profile)} }
                {details(view, person, &profile.details)}
                if !profile.events.is_empty() { {split(view, person, profile, onclose)} }
            </div>
        },
        _ => Html::default(),
    };
    frame(
        built.as_deref().map(|built| built.as_ref().map(|pair| &pair.0)),
        &view.route,
        tools,
        onclose,
    )
}

/// A form's handler that asks for one edit of the person.
fn editing(
    view: &BookViewProps,
    person: &str,
    edit: impl Fn(String, Answers) -> Result<Edit, String> + 'static,
) -> Callback<Answers, Result<(), String>> {
    let (edits, person) = (view.editor.edits.clone(), person.to_owned());
    Callback::from(move |form| edit(person.clone(), form).map(|edit| edits.emit(vec![edit])))
}

fn estimate(view: &BookViewProps, person: &str, profile: &Profile) -> Html {
    let pool = view.pool().name.clone();
    let onsubmit = editing(view, person, move |person, form| {
        Ok(Edit::Estimate {
            person,
            pool: Some(pool.clone()),
            rating: form.number("estimate")?.map(Rating),
        })
    });
    html! {
        <details open=true>
            <summary>{"Estimated starting rating"}</summary>
            <Form key={person} submit="Set the estimate" {onsubmit}>
                {field("estimate", "Their rating when they first played").holding(profile.estimate).such_as("none").draw()}
            </Form>
        </details>
    }
}

fn details(view: &BookViewProps, person: &str, known: &PersonDetails) -> Html {
    let before = known.clone();
    let onsubmit = editing(view, person, move |person, form| {
        // Only what was changed outranks the files.
        let text = |name: &str, before: &Option<String>| {
            form.filled(name).filter(|text| Some(text) != before.as_ref())
        };
        let mut details =
            PersonDetails { name: text("name", &before.name), ..PersonDetails::default() };
        (details.id, details.club) = (text("code", &before.id), text("club", &before.club));
        details.born = form.parsed("born")?.filter(|&born| Some(born) != before.born);
        details.sex = [("f", Sex::Female), ("m", Sex::Male)]
            .into_iter()
            .find(|choice| choice.0 == form.text("sex"))
            .map(|sex| sex.1)
            .filter(|&sex| Some(sex) != before.sex);
        let fields = [
            ("name", Fact::Name, before.name.is_some()),
            ("code", Fact::Id, before.id.is_some()),
            ("club", Fact::Club, before.club.is_some()),
            ("born", Fact::Born, before.born.is_some()),
            ("sex", Fact::Sex, before.sex.is_some()),
        ];
        let emptied =
            fields.into_iter().filter(|&(name, _, had)| had && form.filled(name).is_none());
        Ok(Edit::Describe { person, details, clear: emptied.map(|field| field.1).collect() })
    });
    let sexes = choices(&[("", "Not known"), ("f", "Female"), ("m", "Male")]);
    html! {
        <details>
            <summary>{"Change their details"}</summary>
            <Form key={person} submit="Save the details" {onsubmit}>
                {field("name", "Name").holding(known.name.as_ref()).draw()}
                {field("code", "Membership number").holding(known.id.as_ref()).wide(9).draw()}
                {field("club", "Club").holding(known.club.as_ref()).draw()}
                {field("born", "Born (never published)").holding(known.born).such_as("2012 or 2012-03-01").draw()}
                {field("sex", "Sex").holding(known.sex.map(|sex| if sex == Sex::Female { "f" } else { "m" })).among(sexes).draw()}
            </Form>
        </details>
    }
}

fn split(view: &BookViewProps, person: &str, profile: &Profile, onclose: &Callback<()>) -> Html {
    let close = onclose.clone();
    let onsubmit = editing(view, person, move |person, form| {
        close.emit(());
        Ok(Edit::Split { person, event: form.text("event") })
    });
    html! {
        <details>
            <summary>{"One of these events was somebody else’s"}</summary>
            <Form key={person} submit="That was somebody else" {onsubmit}>{field("event", "Event").among(profile.events.clone()).draw()}</Form>
            <p class="footnote">{"If only some of its games were, open the event under Events, and split this player’s games there."}</p>
        </details>
    }
}
