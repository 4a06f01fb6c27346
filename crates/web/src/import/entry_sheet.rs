//! An entry sheet is no results file: it goes to the screen that makes a congress, or adds to one.

use wallchart_formats::SheetKind;
use yew::prelude::*;

use super::ImportSource;
use crate::{
    components::states,
    hooks::use_future,
    pages::{event::edit, new_event},
    route::{Route, RoutePage},
    state::{Action, App, Message, use_store},
    workers::files::FileWorker,
};

/// A congress of thousands is smaller than this, and a larger file is not read twice to find out.
const LARGEST: f64 = 4e6;
const MOST_FILES: usize = 6;
const NEVER: [&str; 5] = [".trf", ".pgn", ".json", ".zip", ".html"];

pub enum Told {
    /// They are no entry sheet.
    Results,
    /// The screen for entries has the sheet.
    Entries,
}

#[derive(Properties, PartialEq)]
pub struct EntrySheetTestProps {
    pub sources: Vec<ImportSource>,
    pub ontold: Callback<Told>,
}

#[component]
pub fn EntrySheetTest(EntrySheetTestProps { sources, ontold }: &EntrySheetTestProps) -> Html {
    let (app, ontold) = (use_store().dispatcher(), ontold.clone());
    use_future(sources.clone(), move |sources| {
        let sources = sources.clone();
        async move {
            ontold.emit(match place_for(&sources).await {
                None => Told::Results,
                Some(place) => {
                    open(sources, &place, &app);
                    Told::Entries
                }
            });
        }
    });
    let name = sources.first().map_or("", |source| &source.name);
    html! { <div class="review" aria-busy="true">{states::waiting(&format!("Reading {name}…"))}</div> }
}

/// Where these files go, if they are entry sheets and the page on show has no other use for them.
async fn place_for(sources: &[ImportSource]) -> Option<Route> {
    let here = Route::current();
    #[expect(clippy::wildcard_enum_match_arm, reason = "a sheet may be dropped on any other page")]
    let (place, takes_any_list) = match &here.page {
        RoutePage::Book(..) | RoutePage::Compare => return None,
        RoutePage::Event(id, view) if view == edit::PLAYERS => {
            (Route::view(id, view).with(edit::OPEN, edit::entries::SHEET), true)
        }
        _ => (new_event::from_entries(), here == new_event::from_entries()),
    };
    let could_be = |it: &ImportSource| {
        it.content.size() < LARGEST
            && !NEVER.iter().any(|end| it.name.to_lowercase().ends_with(end))
    };
    if sources.len() > MOST_FILES || !sources.iter().all(could_be) {
        return None;
    }
    let mut worker = FileWorker::start().await.ok()?;
    for source in sources {
        if worker.sheet_kind(&source.content).await.ok()?? == SheetKind::Players && !takes_any_list
        {
            return None;
        }
    }
    Some(place)
}

fn open(mut sources: Vec<ImportSource>, place: &Route, app: &App) {
    let mut first = sources.remove(0);
    if first.name == ImportSource::pasted("").name {
        first.name = ImportSource::pasted_entries("").name;
        super::paste::forget();
    }
    for other in sources {
        let text =
            format!("Entry sheets are imported one at a time. Open {} after this one.", other.name);
        app.dispatch(Action::Tell(Message::Trouble(text)));
    }
    app.dispatch(Action::Sheet(Some(first)));
    place.go();
}
