//! Looking some players up in the stored rating lists, and choosing the rating that seeds them.

use std::{collections::BTreeMap, rc::Rc};

use wallchart_core::{
    event::{Player, RatingKind},
    people::{ListExtract, ListedPlayer, Lookup, Wanted, look_up},
    running::entries::{default_seeding, ratings_offered},
};
use yew::prelude::*;

use super::doubts::{Decision, doubts};
use crate::{
    components::{controls::Select, states},
    hooks::use_task,
    import::choose_button,
    pages::book::open::{OpenBook, all_books, people_of_books},
    state::use_store,
    storage::lists::use_stored_lists,
    workers::{book::Member, lists},
};

/// What the lists have for some players, with the user's decisions.
#[derive(Clone, PartialEq)]
pub struct Matches {
    /// One for each player.
    pub lookups: Vec<Lookup>,
    /// The rating that seeds, and any that stands in for it.
    pub kinds: Vec<RatingKind>,
    pub has_lists: bool,
    /// The same before any decision.
    pub undecided: Rc<Vec<Lookup>>,
    decisions: UseStateHandle<BTreeMap<String, Decision>>,
}

/// The lines of the stored lists that these players could be.
pub async fn extracts_for(players: &[Player]) -> Result<Vec<ListExtract>, String> {
    let wanted = Vec::from_iter(players.iter().map(Wanted::of));
    let mut extracts = lists::look_up(wanted.clone()).await?;
    let more = Wanted::from_fide(&extracts);
    if !more.is_empty() {
        extracts.retain(|extract| !extract.is_fides());
        let again = lists::look_up([wanted, more].concat()).await?;
        extracts.extend(again.into_iter().filter(ListExtract::is_fides));
    }
    Ok(extracts)
}

/// The same for the people of a book, at their latest ratings.
async fn book_extract(
    id: &str,
    open: Vec<Rc<OpenBook>>,
    players: &[Player],
) -> Result<ListExtract, String> {
    let members = people_of_books(open)
        .await?
        .into_iter()
        .filter(|book| book.0.id == id)
        .flat_map(|book| book.1);
    let line = |Member { player, .. }| {
        let Player { name, rating, id, ids, club, born, sex, .. } = player;
        ListedPlayer { name, rating, id, ids, club, born, sex, ..ListedPlayer::default() }
    };
    let wanted = Vec::from_iter(players.iter().map(Wanted::of));
    Ok(ListExtract::of_players(&Vec::from_iter(members.map(line)), &wanted))
}

/// A decision outlasts the loading of another list.
fn key(at: usize, player: &Player) -> String {
    format!("{at} {}", player.name)
}

/// The matches, once they are known, and the controls. `stated` is what seeds the event already, and
/// the user may choose otherwise if `can_seed`.
#[hook]
pub fn use_matches(
    players: Rc<Vec<Player>>,
    stated: Vec<RatingKind>,
    can_seed: bool,
) -> (Option<Matches>, Html) {
    let (store, lists) = (use_store(), use_stored_lists());
    let books =
        use_task(store.books.clone(), async |open| all_books(&open).await.unwrap_or_default());
    let (book, chosen, decisions) =
        (use_state(String::new), use_state(|| None::<Vec<RatingKind>>), use_state(BTreeMap::new));
    let open = store.books.clone();
    let found = use_task(
        (players.clone(), lists.clone(), (*book).clone()),
        async move |(players, lists, book)| {
            let mut extracts =
                if lists?.is_empty() { Ok(Vec::new()) } else { extracts_for(&players).await };
            if !book.is_empty() {
                let own = book_extract(&book, open, &players).await;
                extracts = extracts.and_then(|all| Ok([all, vec![own?]].concat()));
            }
            Some(extracts.map(|all| {
                (
                    Rc::new(look_up(players.iter(), &all)),
                    ratings_offered(&all),
                    default_seeding(&all),
                )
            }))
        },
    );
    let found = found.as_deref().and_then(Option::as_ref);
    let matches = found.and_then(|found| found.as_ref().ok()).map(|(undecided, offered, usual)| {
        let is_offered = |kinds: &Vec<RatingKind>| {
            kinds.iter().all(|it| offered.contains(it) || stated.contains(it))
        };
        let kinds = (*chosen).clone().filter(is_offered);
        let mut lookups = Vec::clone(undecided);
        for (at, (player, lookup)) in players.iter().zip(&mut lookups).enumerate() {
            if let Some(candidate) =
                decisions.get(&key(at, player)).and_then(|it: &Decision| it.among(lookup))
            {
                lookup.decide(candidate);
            }
        }
        Matches {
            lookups,
            kinds: kinds
                .unwrap_or_else(|| if stated.is_empty() { usual.clone() } else { stated.clone() }),
            has_lists: !offered.is_empty(),
            undecided: undecided.clone(),
            decisions: decisions.clone(),
        }
    });

    let mut own_lists = vec![(String::new(), "None".to_owned())];
    own_lists
        .extend(books.iter().flat_map(|all| all.iter()).map(|it| (it.id.clone(), it.name.clone())));
    let set_book = book.setter();
    let stored =
        Vec::from_iter(lists.iter().flat_map(|all| all.iter()).map(|list| list.in_words()));
    let controls = html! {
        <section aria-label="Rating lists">
            <h2>{"Rating lists"}</h2>
            if !stored.is_empty() {
                <p>{format!("The players are looked up in: {}.", stored.join("; "))}</p>
            } else if lists.is_some() {
                <p>{"Add your federation’s list, as you downloaded it, and ratings and IDs are filled in from it."}</p>
            }
            <div class="form">
                if let (Some(matches), Some(Ok((_, offered, _)))) = (matches.as_ref().filter(|it| can_seed && it.has_lists), found) {
                    {seeding_controls(&matches.kinds, offered, chosen.setter())}
                }
                if own_lists.len() > 1 {
                    <Select label="Your own rating list" choices={own_lists} value={(*book).clone()} onchange={move |id| set_book.set(id)} />
                }
                {choose_button("button", if stored.is_empty() { "Add a federation’s list" } else { "Add another or a newer list" })}
            </div>
            if let Some(Err(cause)) = found { {states::trouble(cause)} }
            if found.is_none() { {states::waiting("Looking the players up…")} }
        </section>
    };
    (matches, controls)
}

fn seeding_controls(
    kinds: &[RatingKind],
    offered: &[RatingKind],
    set: UseStateSetter<Option<Vec<RatingKind>>>,
) -> Html {
    let all = offered.iter().chain(kinds.iter().filter(|kind| !offered.contains(kind)));
    let all = Vec::from_iter(all.map(|kind| (kind.key(), kind.to_string())));
    let control = |at: usize, label: &'static str, choices: Vec<(String, String)>| {
        let (set, others) = (set.clone(), kinds.to_vec());
        let onchange = move |key: String| {
            let mut kinds = others.clone();
            kinds.splice(at..(at + 1).min(kinds.len()), key.parse().ok());
            kinds.dedup();
            set.set(Some(kinds));
        };
        html! { <Select {label} {choices} value={kinds.get(at).map(|it| it.key()).unwrap_or_default()} {onchange} /> }
    };
    let is_other = |choice: &(String, String)| kinds.first().is_none_or(|it| it.key() != choice.0);
    let others = [(String::new(), "Treat as unrated".to_owned())]
        .into_iter()
        .chain(all.iter().filter(|choice| is_other(choice)).cloned());
    html! { <>{control(0, "Seed by", all.clone())}{control(1, "For players without that rating", others.collect())}</> }
}

impl Matches {
    /// What there is to decide or check, for the players with these indexes.
    pub fn draw(&self, players: &[Player], shown: &[usize]) -> Html {
        let (decisions, keys) = (
            self.decisions.clone(),
            Vec::from_iter(players.iter().enumerate().map(|(at, it)| key(at, it))),
        );
        let ondecide = Callback::from(move |(at, decision): (usize, Decision)| {
            let mut all = (*decisions).clone();
            all.insert(keys[at].clone(), decision);
            decisions.set(all);
        });
        html! { if self.has_lists && !shown.is_empty() { {doubts(self, players, shown, &ondecide)} } }
    }
}
