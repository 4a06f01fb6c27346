//! The frame: the masthead, the page that the address names, and what floats above it.

use gloo::{
    events::EventListener,
    utils::{document, window},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::messages::Messages,
    import::{self, Import, ImportSource, choose_button},
    lazy_pages, pages,
    route::{Route, RoutePage, use_route},
    search::PlayerSearch,
    state::{Action, AppState, Store},
    storage::use_storage,
};

/// The first stage, which lasts until the whole program takes over.
pub fn start() {
    let app = render(root(), ImportSource::early());
    EventListener::once(&window(), lazy_pages::HAND_OVER, move |_| {
        spawn_local(async { app.destroy() })
    })
    .forget();
}

pub fn start_whole() {
    lazy_pages::take_over(lazy_pages::LazyPages {
        page: pages::more,
        view: pages::event::more,
        draw: |view, player| Box::pin(pages::event::fairness::draw(view, player)),
        norm: pages::event::norms::calculation,
        team_view: pages::event::teams::view,
        team_panel: pages::event::teams::explain,
        open: import::opening::open,
        load_lists: import::lists::loading,
        folder: pages::backup::folder_sync,
    });
    // The first stage still has to take its own elements down.
    let (old, new) = (root(), root().clone_node().expect("an element can be copied"));
    let _ = old.replace_with_with_node_1(&new);
    render(new.unchecked_into(), lazy_pages::handed_files());
}

fn root() -> Element {
    document().get_element_by_id("app").expect("index.html has a place for the app")
}

fn render(root: Element, early: Vec<ImportSource>) -> AppHandle<AppFrame> {
    // The abort that follows is an error event, on which `early.js` offers the stored data.
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    yew::Renderer::<AppFrame>::with_root_and_props(root, AppProps { early }).render()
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
    let arrived = use_mut_ref(lazy_pages::is_whole);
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
        <ContextProvider<Store> context={store}>
            {masthead(&route.page)}
            <div>{for lazy_pages::more().map(|more| (more.folder)())}</div>
            <main class="sheet" ref={main} tabindex="-1">{pages::page(route)}</main>
            <pages::footer::Footer />
            <Import early={early.clone()} />
            <Messages />
        </ContextProvider<Store>>
    }
}

fn masthead(page: &RoutePage) -> Html {
    let link = |text: &'static str, target: RoutePage, current: bool| {
        let href = Route::from(target).to_string();
        html! { <a {href} aria-current={current.then_some("true")}>{text}</a> }
    };
    html! {
        <header class="masthead">
            <a class="brand" href="#/">{"Wallchart"}</a>
            <nav aria-label="Main">
                {link("Events", RoutePage::Events, matches!(page, RoutePage::Events | RoutePage::Event(..) | RoutePage::NewEvent | RoutePage::Series))}
                {link("Ratings", RoutePage::Books, matches!(page, RoutePage::Books | RoutePage::Book(..) | RoutePage::FederationLists))}
                {link("Compare", RoutePage::Compare, *page == RoutePage::Compare)}
                {link("Publish", RoutePage::Publish, *page == RoutePage::Publish)}
                {link("Calculator", RoutePage::Calculator, *page == RoutePage::Calculator)}
            </nav>
            <div class="buttons"><PlayerSearch />{choose_button("button", "Open a file")}</div>
        </header>
    }
}
