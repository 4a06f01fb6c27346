//! A report on paper and as a file.

use std::rc::Rc;

use gloo::{
    file::{Blob, ObjectUrl},
    timers::callback::Timeout,
    utils::{document, window},
};
use wallchart_report::{Medium, Report, for_spreadsheets};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    hooks::use_window_event,
    state::{Action, use_store},
    words::{cause, slug},
    workers::{compute, files::FileWorker},
};

/// What people read, the extension, and the medium. A workbook has none.
const FORMS: [(&str, &str, Option<Medium>); 6] = [
    ("Web page", "html", Some(Medium::Html)),
    ("Excel workbook", "xlsx", None),
    ("Table for any spreadsheet", "csv", Some(Medium::Csv)),
    ("Plain text", "txt", Some(Medium::Text)),
    ("Markdown", "md", Some(Medium::Markdown)),
    ("Data for a program", "json", Some(Medium::Json)),
];

#[derive(Properties, PartialEq)]
pub struct ExportsProps {
    pub report: Rc<Report>,
    /// What the file's name is made from.
    pub name: AttrValue,
}

#[component]
pub fn Exports(ExportsProps { report, name }: &ExportsProps) -> Html {
    let store = use_store();
    let menu = use_node_ref();
    let close = {
        let menu = menu.clone();
        Callback::from(move |()| {
            drop(menu.cast::<Element>().map(|menu| menu.remove_attribute("open")))
        })
    };
    use_window_event("pointerdown", {
        let (menu, close) = (menu.clone(), close.clone());
        move |event| {
            if menu
                .get()
                .is_some_and(|menu| !menu.contains(event.target_dyn_into::<Node>().as_ref()))
            {
                close.emit(());
            }
        }
    });
    let leave = {
        let menu = menu.clone();
        close.reform(move |()| {
            let button = menu.cast::<Element>().and_then(|menu| menu.first_element_child());
            let _ = button.map(|button| button.unchecked_into::<HtmlElement>().focus());
        })
    };
    let item = |&(label, extension, medium): &(&'static str, &'static str, Option<Medium>)| {
        let (report, app) = (report.clone(), store.dispatcher());
        let file_name = format!("{}.{extension}", slug(name));
        let onclick = leave.reform(move |_| {
            let (report, app, file_name) = (report.clone(), app.clone(), file_name.clone());
            spawn_local(async move {
                let saved = file(&report, medium).await.and_then(|file| download(&file_name, file));
                if let Err(cause) = saved {
                    app.dispatch(Action::Warn(format!("{file_name} could not be made: {cause}")));
                }
            });
        });
        html! { <button {onclick}>{label}{" "}<span>{"."}{extension}</span></button> }
    };
    let items: Html = FORMS.iter().map(item).collect();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            leave.emit(());
        }
    };
    html! {
        <div class="exports buttons">
            <button class="button" onclick={|_| print()}>{"Print"}</button>
            <details class="menu" ref={menu} {onkeydown}>
                <summary class="button">{"Download"}</summary>
                <div>{items}</div>
            </details>
        </div>
    }
}

async fn file(report: &Report, medium: Option<Medium>) -> Result<Blob, String> {
    let Some(medium) = medium else {
        return Ok(FileWorker::start().await?.workbook(report).await?.into());
    };
    let text = compute::render(report.clone(), medium).await?;
    Ok(match medium {
        Medium::Csv => Blob::new(for_spreadsheets(text.as_bytes()).as_slice()),
        Medium::Text | Medium::Json | Medium::Markdown | Medium::Html => Blob::new(text.as_str()),
    })
}

/// Hands a file to the browser's downloads.
pub fn download(name: &str, file: Blob) -> Result<(), String> {
    // With no type, a browser may guess one and add its extension to the name.
    let file = Blob::new_with_options(file, Some("application/octet-stream"));
    let route = ObjectUrl::from(file);
    let link: HtmlElement = document().create_element("a").map_err(cause)?.unchecked_into();
    link.set_attribute("href", &route).map_err(cause)?;
    link.set_attribute("download", name).map_err(cause)?;
    link.click();
    Timeout::new(60_000, move || drop(route)).forget();
    Ok(())
}

/// Long tables draw all their rows when they hear `beforeprint`, but not while a script is inside
/// `print`. So they are told first.
pub fn print() {
    let _ = Event::new("beforeprint").and_then(|warning| window().dispatch_event(&warning));
    Timeout::new(50, || drop(window().print())).forget();
}
