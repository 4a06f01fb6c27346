//! A congress's web address, and a notice for the wall with its QR code.

use std::rc::Rc;

use wallchart_core::{running::Change, sorting::CompactSort};
use wallchart_report::qr_code;
use yew::prelude::*;

use super::{
    event::edit::{EventEditor, Said},
    projector,
};
use crate::{
    components::{
        exports::print,
        form::{Answers, Form, field},
    },
    hooks::use_title,
    import::samples::use_event,
    route::Route,
    state::use_store,
    storage::StoredEvent,
};

/// Its name in the address, after an event's id.
pub const VIEW: &str = "notice";

/// For the whole congress of the event with this id.
pub fn route(event: &str) -> Route {
    Route::view(event, VIEW)
}

/// A section that was added later may lack it.
pub fn address_of(sections: &[Rc<StoredEvent>]) -> Option<String> {
    sections.iter().find_map(|section| section.event.details().web_address.clone())
}

/// An address as a QR code, and under that as people would type it.
pub fn code(address: &str) -> Html {
    let drawing = qr_code(address).map(|svg| Html::from_html_unchecked(svg.into()));
    let short = address.trim_start_matches("https://").trim_end_matches('/');
    html! {
        <figure class="address">
            {drawing}
            <figcaption>for part in short.split_inclusive('/') { {part}<wbr /> }</figcaption>
        </figure>
    }
}

#[derive(Properties, PartialEq)]
pub struct NoticePageProps {
    pub id: AttrValue,
}

#[component]
pub fn NoticePage(NoticePageProps { id }: &NoticePageProps) -> Html {
    use_title("QR code".to_owned());
    let store = use_store();
    let record = match use_event(id) {
        Ok(record) => record,
        Err(instead) => return instead,
    };
    let sections = record.sections(&store.events);
    let address = address_of(&sections);
    let name = StoredEvent::title_of(&sections);
    let editor = EventEditor::new(&store, &record);
    let onsubmit = move |form: Answers| {
        // This section comes first, since what is said of a step is said of its first event.
        let (mut sections, mut summary) = (editor.record.sections(&store.events), String::new());
        sections.compact_sort_by_key(|section| section.id != editor.record.id);
        for section in &mut sections {
            let changed = Change::WebAddress(form.text("address")).apply(&section.event);
            let changed = changed.map_err(|error| error.to_string())?;
            (*section, summary) = (section.holding(changed.event), changed.summary);
        }
        editor.amend(summary, sections);
        Ok(())
    };
    let others = html! {
        if address.is_some() { <button type="button" class="button" onclick={|_| print()}>{"Print the notice"}</button> }
    };
    html! {
        <>
            <header class="title on-screen">
                <h1>{"QR code"}</h1>
                <p>
                    <a href={Route::event(id).to_string()}>{&name}</a>{" · "}
                    <a href={projector::route(id).to_string()}>{"Projector"}</a>
                </p>
            </header>
            <div class="on-screen">
                <Form submit="Save the address" {onsubmit} {others}>
                    {field("address", "Web address of the pairings").holding(address.as_ref()).wide(48)
                        .such_as("www.example.org/congress")
                        .helped("One address serves every section. Wallchart does not check it, so try the QR code with a phone.")
                        .draw()}
                </Form>
            </div>
            if let Some(address) = &address {
                <section class="wall-notice" aria-label="The notice">
                    <h2>{name}</h2>
                    <p class="lead">{"Pairings and results"}</p>
                    {code(address)}
                    <p>{"Point your phone’s camera at the code, or type the address."}</p>
                </section>
            }
            <Said {record} view="notice" />
        </>
    }
}
