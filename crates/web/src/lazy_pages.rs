//! The program's first part opens results and shows them. The other pages are fetched when an
//! address needs one, which keeps the first load small.

use std::{cell::Cell, rc::Rc};

use futures::future::{LocalBoxFuture, pending};
use wallchart_core::{event::StartNo, norms::Norm};
use wallchart_report::{Link, Report};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    components::states,
    hooks::{tell, use_task, use_window_event},
    host::{Fetched, UNFETCHED},
    import::{self, ImportSource, lists::SortedFiles},
    pages::{self, event::EventViewProps},
    route::Route,
    storage::{StoredEvent, copies::Copies},
};

/// The window's event for their arrival.
const ARRIVED: &str = "wallchart-pages";

/// Code that is named only here stays out of the first part.
#[derive(Clone, Copy)]
pub struct LazyPages {
    pub page: fn(Route) -> Html,
    pub view: fn(&str, EventViewProps) -> Html,
    /// How tough a player's pairings were.
    pub draw: fn(&EventViewProps, usize) -> LocalBoxFuture<'_, Result<Report, String>>,
    /// The calculation of a player's norm.
    pub norm: fn(&EventViewProps, StartNo, Norm) -> Result<Report, String>,
    pub team_view: fn(&str, EventViewProps) -> Html,
    /// What is behind a link in a team event. The other events may be its teams' other seasons.
    pub team_panel: for<'a> fn(&'a EventViewProps, &[Rc<StoredEvent>], Link) -> PanelFuture<'a>,
    /// Opens a backup or a book's file, and then calls back.
    pub open: fn(ImportSource, Callback<()>) -> Html,
    /// Loads federations' lists, and then calls back.
    pub load_lists: fn(SortedFiles, Callback<()>) -> Html,
    /// Keeps the backup file on disk up to date.
    pub folder: fn() -> Html,
}

/// A panel's report; `None` if there is nothing of the kind.
pub type PanelFuture<'a> = LocalBoxFuture<'a, Result<Option<Report>, String>>;

#[wasm_split(pages, fallible)]
fn fetch() -> Fetched<LazyPages> {
    Ok(LazyPages {
        page: pages::more,
        view: pages::event::more,
        draw: |view, player| Box::pin(pages::event::fairness::draw(view, player)),
        norm: pages::event::norms::calculation,
        team_view: pages::event::teams::view,
        team_panel: pages::event::teams::explain,
        open: import::opening::open,
        load_lists: import::lists::loading,
        folder: pages::backup::folder_sync,
    })
}

thread_local! {
    static PAGES: Cell<Option<LazyPages>> = const { Cell::new(None) };
}

pub async fn lazy_pages() -> Result<LazyPages, String> {
    let pages = fetch().await.map_err(|_| UNFETCHED)?;
    if PAGES.replace(Some(pages)).is_none() {
        tell(ARRIVED);
    }
    Ok(pages)
}

/// Keeps the backup file on disk up to date, from the moment that the pages are here.
#[component]
pub fn FolderBackup() -> Html {
    let redraw = use_force_update();
    use_window_event(ARRIVED, move |_| redraw.force_update());
    use_task((), async |()| match Copies::read().folder {
        Some(_) => lazy_pages().await.is_ok(),
        None => false,
    });
    html! { <div>{for PAGES.get().map(|pages| (pages.folder)())}</div> }
}

/// Something of the lazy pages, or else what waits for them.
pub fn lazily(draw: impl Fn(LazyPages) -> Html + 'static) -> Html {
    let draw = Callback::from(draw);
    html! { <Lazy {draw} /> }
}

#[derive(Properties, PartialEq)]
struct LazyProps {
    draw: Callback<LazyPages, Html>,
}

#[component]
fn Lazy(LazyProps { draw }: &LazyProps) -> Html {
    let tries = use_state(|| 0_u32);
    let again = {
        let tries = tries.clone();
        move |_| tries.set(*tries + 1)
    };
    // Pages that are already here must not be drawn twice.
    let fetched = use_task(*tries, async |_| match PAGES.get() {
        Some(_) => pending().await,
        None => lazy_pages().await,
    });
    match (PAGES.get(), fetched.as_deref()) {
        (Some(pages), _) => draw.emit(pages),
        (None, Some(Err(cause))) => html! {
            <>{states::trouble(cause)}<button class="button" onclick={again}>{"Try again"}</button></>
        },
        (None, _) => html! { <div class="fetching">{states::waiting("One moment…")}</div> },
    }
}
