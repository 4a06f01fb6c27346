//! The site in a frame. It runs no script, so its links are followed from here.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlIFrameElement};
use yew::prelude::*;

use crate::{
    components::{controls::switch, states},
    hooks::use_latest_task,
    route::Route,
    state::{Action, use_store},
    workers::book::site::SiteWorker,
};

const PAGE: &str = "page";
const SCREEN: &str = "screen";
const HOME: &str = "index.html";

#[derive(Properties, PartialEq)]
pub struct PreviewProps {
    pub site_worker: Rc<SiteWorker>,
    pub route: Route,
}

/// Where a link on a page leads, from the site's folder.
fn resolve(page: &str, link: &str) -> String {
    let mut parts: Vec<&str> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

#[component]
pub fn Preview(PreviewProps { site_worker, route }: &PreviewProps) -> Html {
    let path = route.option(PAGE).unwrap_or(HOME).to_owned();
    // A page may have gone with the last change of settings.
    let (page, _) =
        use_latest_task((site_worker.clone(), path), async |(site_worker, path)| match site_worker
            .page(path.clone())
            .await
        {
            Ok(page) => Ok((path, page)),
            Err(_) => Ok::<_, String>((HOME.to_owned(), site_worker.page(HOME.to_owned()).await?)),
        });
    let (listener, app) = (use_mut_ref(|| None), use_store().dispatcher());
    let (path, page) = match page.as_deref() {
        Some(Ok(page)) => page.clone(),
        Some(Err(cause)) => return states::trouble(cause),
        None => return states::waiting("Making the site…"),
    };
    let here = path.clone();
    let onload = move |event: Event| {
        let Some(inside) = event.target_unchecked_into::<HtmlIFrameElement>().content_document()
        else {
            return;
        };
        let (here, app, document) = (here.clone(), app.clone(), inside.clone());
        let follow = move |event: &Event| {
            // The frame has classes of its own, so a checked cast would fail.
            let target: Option<Element> = event.target().map(JsCast::unchecked_into);
            let Some(link) =
                target.and_then(|element| element.closest("a").ok()??.get_attribute("href"))
            else {
                return;
            };
            event.prevent_default();
            match link.split_once('#').unwrap_or((&link, "")) {
                ("", anchor) => {
                    document.get_element_by_id(anchor).iter().for_each(Element::scroll_into_view)
                }
                (file, _) if file.ends_with(".html") => {
                    Route::current().with(PAGE, resolve(&here, file)).go()
                }
                _ => app.dispatch(Action::Warn(
                    "The preview shows only the pages. You get that file when you download the \
                     site."
                        .to_owned(),
                )),
            }
        };
        listener.replace(Some(EventListener::new_with_options(
            &inside,
            "click",
            EventListenerOptions::enable_prevent_default(),
            follow,
        )));
    };
    html! {
        <>
            <div class="toolbar">
                {switch("Preview", route, SCREEN, &[("", "Wide"), ("phone", "Phone")])}
                <p class="hint">{&path}</p>
            </div>
            // A new frame for each page, so that the frame adds no step for the Back button.
            <div>
                    <iframe
                        key={page.clone()}
                        class={classes!("preview", route.option(SCREEN).map(|_| "phone"))}
                        title="Preview of the site"
                        sandbox="allow-same-origin"
                        srcdoc={page}
                        {onload}
                    />
            </div>
        </>
    }
}

#[test]
fn a_link_leads_from_its_pages_folder() {
    assert_eq!(resolve("events/cup/index.html", "../../players/ada.html"), "players/ada.html");
    assert_eq!(resolve("events/cup/index.html", "round-1.html"), "events/cup/round-1.html");
}
