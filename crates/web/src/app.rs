//! The frame: the masthead, the page that the address names, and what floats above it.

use gloo::utils::{document, window};
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::{
    components::messages::Messages,
    import::{Import, ImportSource, choose_button},
    lazy_pages::FolderBackup,
    pages,
    route::{Route, RoutePage, use_route},
    search::PlayerSearch,
    state::{Action, AppState, Store},
    storage::use_storage,
};

pub fn start() {
    let root = document().get_element_by_id("app").expect("index.html has a place for the app");
    let early = ImportSource::early();
    yew::Renderer::<AppFrame>::with_root_and_props(root, AppProps { early }).render();
}

#[derive(Properties, PartialEq)]
struct AppProps {
    early: Vec<ImportSource>,
}

#[component]
fn AppFrame(AppProps { early }: &AppProps) -> Html {
    let store = use_reducer(AppState::default);
    use_storage(&store);
    let route = use_route();

    // A new page starts at its top, for the eye and for the keyboard. An event's views are one page.
    let main = use_node_ref();
    let arrived = use_mut_ref(|| false);
    let whole_page = match &route.page {
        RoutePage::Event(id, _) => Route::event(id).page,
        RoutePage::Book(id, _) => Route::book(id).page,
        page @ (RoutePage::Home
        | RoutePage::Events
        | RoutePage::Compare
        | RoutePage::Books
        | RoutePage::FederationLists
        | RoutePage::Calculator
        | RoutePage::NewEvent
        | RoutePage::Publish
        | RoutePage::Series
        | RoutePage::Backup
        | RoutePage::Removed
        | RoutePage::Help(_)
        | RoutePage::Unknown) => page.clone(),
    };
    let app = store.dispatcher();
    use_effect_with((whole_page, main.clone()), move |(page, main)| {
        if arrived.replace(true) {
            app.dispatch(Action::Turn(page.clone()));
            // A match card has put the keyboard on its first name.
            let is_free =
                |main: &HtmlElement| matches!(main.query_selector("input:focus"), Ok(None));
            let _ = main.cast().filter(is_free).map(|main| main.focus());
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });

    html! {
        <ContextProvider<Store> context={store.clone()}>
            {masthead(&route.page, pages::help::for_view(&route, &store))}
            <FolderBackup />
            <main class="sheet" ref={main} tabindex="-1">{pages::page(route)}</main>
            <pages::footer::Footer />
            <Import early={early.clone()} />
            <Messages />
        </ContextProvider<Store>>
    }
}

fn masthead(page: &RoutePage, help: Route) -> Html {
    let is_help = matches!(page, RoutePage::Help(_));
    let is_beginning = is_help || *page == RoutePage::Home;
    let lists = html! { <span>{"Rating"}<span class="roomy">{" list"}</span>{"s"}</span> };
    let link = |text: Html, target: RoutePage, current: bool| {
        let href = Route::from(target).to_string();
        html! { <a {href} aria-current={current.then_some("true")}>{text}</a> }
    };
    html! {
        <header class="masthead">
            <a class="brand" href="#/">{"Wallchart"}</a>
            <nav aria-label="Main">
                {link("Events".into(), RoutePage::Events, matches!(page, RoutePage::Events | RoutePage::Event(..) | RoutePage::NewEvent | RoutePage::Series))}
                {link(lists, RoutePage::Books, matches!(page, RoutePage::Books | RoutePage::Book(..) | RoutePage::FederationLists))}
                {link("Compare".into(), RoutePage::Compare, *page == RoutePage::Compare)}
                {link("Publish".into(), RoutePage::Publish, *page == RoutePage::Publish)}
                {link("Calculator".into(), RoutePage::Calculator, *page == RoutePage::Calculator)}
                // In a tab of its own, so that a form that is half filled in is not lost.
                <a href={help.to_string()} target={(!is_beginning).then_some("wallchart-help")} aria-current={is_help.then_some("true")}>{"Help"}</a>
            </nav>
            <div class="buttons"><PlayerSearch />{choose_button("button", "Open a file")}</div>
        </header>
    }
}
