//! A person, a statement or an event, at the side of the view.

use std::rc::Rc;

use wallchart_report::Link;
use yew::prelude::*;

use super::{BookViewProps, event::EventPanel, person::PersonPanel};
use crate::{
    components::panel::frame,
    hooks::use_task,
    workers::book::{self, BookView, Scope},
};

#[derive(Properties, PartialEq)]
pub struct BookPanelProps {
    pub view: BookViewProps,
    pub link: Link,
}

#[component]
pub fn BookPanel(BookPanelProps { view, link }: &BookPanelProps) -> Html {
    let close = view.route.clone();
    let (view, onclose) = (view.clone(), Callback::from(move |()| close.replace()));
    match link.clone() {
        Link::Person(person) => {
            html! { <PersonPanel key={person.clone()} {view} person={person.clone()} {onclose} /> }
        }
        Link::Filed(id) => {
            html! { <EventPanel key={id.clone()} {view} id={id.clone()} {onclose} /> }
        }
        Link::Statement(key, day) => {
            let scope = Scope { pool: Some(view.pool().name.clone()), day: Some(day) };
            html! { <ReportPanel {view} wanted={BookView::Statement(key)} {scope} {onclose} /> }
        }
        Link::Player(_)
        | Link::Row(_)
        | Link::Round(_)
        | Link::Place(_)
        | Link::Tiebreak(..)
        | Link::Rating(_)
        | Link::Board(..)
        | Link::Draw(_)
        | Link::Norm(..)
        | Link::Team(_)
        | Link::TeamPlace(_)
        | Link::Match(_)
        | Link::TeamPairing(..)
        | Link::List(_) => Html::default(),
    }
}

#[derive(Properties, PartialEq)]
pub struct ReportProps {
    pub view: BookViewProps,
    pub wanted: BookView,
    pub scope: Scope,
    pub onclose: Callback<()>,
}

#[component]
pub fn ReportPanel(ReportProps { view, wanted, scope, onclose }: &ReportProps) -> Html {
    let built = use_task(
        (view.book.text.clone(), wanted.clone(), scope.clone()),
        async |(text, wanted, scope)| book::report(&text, wanted, scope).await.map(Rc::new),
    );
    frame(built.as_deref().map(Result::as_ref), &view.route, Html::default(), onclose)
}
