//! A pool's official lists: taking one in, and where its figures differ.

use wallchart_core::{
    book::{Edit, IncomingList, Month},
    event::Issuer,
};
use yew::{platform::spawn_local, prelude::*};

use super::{BookViewProps, MONTH, POOL, reports::Reported};
use crate::{
    clock::today,
    components::{
        controls::{Select, choices},
        dialog::Dialog,
        form::{Answers, Form, field},
    },
    import::choose_button,
    route::{Route, RoutePage},
    storage::lists::{self, StoredList, use_stored_lists},
    words::{capitalised, grouped_count},
    workers::book::{
        self, BookView,
        outline::{OfficialOutline, PoolOutline},
    },
};

/// The options for the federation's list that is being taken in, and the month that is compared.
const TAKE: &str = "take";
const COMPARE: &str = "compare";

const FOLLOW: &str = "follow";
const USES: [(&str, &str); 2] =
    [("", "Only compare our ratings with it"), (FOLLOW, "Continue from its ratings")];

/// Where to take in a federation's list, if a book is on show.
pub fn route_to_take(list: &StoredList) -> Option<Route> {
    let here = Route::current();
    let RoutePage::Book(id, _) = &here.page else { return None };
    let month = Route::from(RoutePage::Book(id.clone(), MONTH.to_owned()));
    Some(month.with(POOL, here.text(POOL)).with(TAKE, list.loaded))
}

/// `stated` is the list's month, if it says.
pub fn fields(pool: &PoolOutline, issuer: Option<Issuer>, stated: Option<Month>) -> Html {
    html! {
        <>
            if stated.is_none() {
                {field("month", "Month of the list").holding(today().ok().map(Month::of)).helped("It applies from the first of that month.").draw()}
            }
            {field("use", "What to do with it").among(choices(&USES)).holding(pool.follows.contains(&issuer).then_some(FOLLOW)).draw()}
        </>
    }
}

/// The month, and whether the ratings go on from the list.
pub fn answers(form: &Answers, stated: Option<Month>) -> Result<(Month, Option<bool>), String> {
    Ok((stated.map_or_else(|| form.required("month"), Ok)?, Some(form.text("use") == FOLLOW)))
}

#[component]
pub fn OfficialLists(props: &BookViewProps) -> Html {
    let (stored, route, pool) = (use_stored_lists(), &props.route, props.pool());
    let stored = Vec::from_iter(stored.iter().flat_map(|all| all.iter()));
    let take = |list: &&StoredList| {
        html! { <a class="button" href={route.with(TAKE, list.loaded).to_string()}>{format!("Import the {}", list.in_words())}</a> }
    };
    let wanted = route.option(COMPARE).and_then(|text| text.parse::<Month>().ok());
    let chosen = pool.official.iter().find(|it| Some(it.month) == wanted).or(pool.official.last());
    html! {
        <section class="official">
            <h2>{"The official list"}</h2>
            <div class="on-screen">
                <p class="note">
                    {"Import each month’s list from your federation, to see where your ratings \
                      differ or to continue from the official ones. Only your own players are \
                      imported, and earlier lists stay as they are."}
                </p>
                <div class="buttons">{choose_button("button", "Open an official list")}{for stored.iter().map(take)}</div>
            </div>
            <div>
                if let Some(list) = chosen {
                    <Reported of={props.clone()} view={BookView::Official(list.month)} controls={controls(props, list)} />
                }
            </div>
            <div>
                if let Some(list) = stored.iter().find(|it| it.loaded.to_string() == route.text(TAKE)) { {taking(props, list)} }
            </div>
        </section>
    }
}

fn controls(props: &BookViewProps, list: &OfficialOutline) -> Html {
    let (month, name) = (list.month, Some(props.pool().name.clone()));
    let choice = |it: &OfficialOutline| (it.month.in_figures(), it.month.to_string());
    let months = Vec::from_iter(props.pool().official.iter().rev().map(choice));
    let (pool, follows) = (name.clone(), !list.followed);
    let switch =
        props.editor.edit(move |_| Edit::FollowOfficial { pool: pool.clone(), month, follows });
    let remove = props.editor.edit(move |_| Edit::RemoveOfficial { pool: name.clone(), month });
    let (is, other) = match list.followed {
        true => ("Your ratings continue from it.", "Only compare with it"),
        false => ("It is used only for comparison.", "Continue from its ratings"),
    };
    html! {
        <>
            <Select label="Official list of" choices={months} value={month.in_figures()} onchange={props.route.setter(COMPARE)} />
            <button class="button" onclick={switch}>{other}</button>
            <button class="button" onclick={remove}>{"Remove it"}</button>
            <p class="hint">{format!("{}, {}. {is}", list.source, grouped_count(list.players, "player"))}</p>
        </>
    }
}

fn taking(props: &BookViewProps, list: &StoredList) -> Html {
    let (issuer, stated) = (Some(list.summary.issuer), list.summary.month.map(Month::of));
    let back = props.route.without(TAKE).without(COMPARE);
    let onsubmit = {
        let (props, list, back) = (props.clone(), list.clone(), back.clone());
        move |form: Answers| {
            let (month, follows) = answers(&form, stated)?;
            let pool = form.filled("pool").unwrap_or_else(|| props.pool().name.clone());
            let (props, list, back) = (props.clone(), list.clone(), back.clone());
            spawn_local(async move {
                let copy = async {
                    let (lines, day) = (lists::lines(&list).await?, Some(month.first_day()));
                    book::copy_from_list(&props.book.text, &lines, pool.clone(), Vec::new(), day)
                        .await
                };
                match copy.await {
                    // A second click finds the dialog closed.
                    Ok(_) if Route::current().option(TAKE).is_none() => {}
                    Ok(copied) => {
                        let (source, players) = (list.summary.title(), copied.players);
                        let list = IncomingList { month, source, issuer, players, follows };
                        back.replace();
                        props
                            .editor
                            .edits
                            .emit(vec![Edit::TakeOfficial { pool: Some(pool), list }]);
                    }
                    Err(cause) => form.refuse(cause),
                }
            });
            Ok(())
        }
    };
    let pools =
        props.book.outline.pools.iter().map(|pool| (pool.name.clone(), capitalised(&pool.name)));
    html! {
        <Dialog title="Import an official list" subtitle={capitalised(&list.in_words())} onclose={move |()| back.replace()}>
            <Form submit="Import the list" {onsubmit}>
                if pools.len() > 1 { {field("pool", "Which list").holding(Some(&props.pool().name)).among(pools.collect()).draw()} }
                {fields(props.pool(), issuer, stated)}
            </Form>
        </Dialog>
    }
}
