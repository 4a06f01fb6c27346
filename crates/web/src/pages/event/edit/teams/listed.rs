//! Those who are new to a league but on its rating list, as offers for a board.

use std::{collections::BTreeSet, rc::Rc};

use wallchart_core::{
    event::Player,
    people::{Query, folded, same_id},
    running::teams::{Offer, Offers, Seated},
};
use yew::prelude::*;

use crate::{
    hooks::use_task,
    pages::{
        book::open::{all_books, people_of},
        event::edit::EventEditor,
    },
};

const MOST_OFFERED: usize = 20;

/// Everybody on the rating lists that any division belongs to. It is empty until they have opened,
/// and if they cannot be: a card can be entered without them.
#[hook]
pub fn use_listed_players(editor: &EventEditor) -> Rc<Vec<Player>> {
    let divisions = editor.record.sections(&editor.app.events);
    let ids = Vec::from_iter(divisions.iter().map(|it| it.id.clone()));
    let players = use_task((ids, editor.app.books.clone()), async |(ids, open)| {
        let mut players = Vec::new();
        for label in all_books(&open).await.unwrap_or_default() {
            if label.linked.iter().any(|it| ids.contains(&it.link.id)) {
                let members = people_of(&label.id, &open).await.ok().flatten();
                players.extend(members.into_iter().flatten().map(|member| member.player));
            }
        }
        players
    });
    players.unwrap_or_default()
}

/// In any order, so that `Marlow, Ada` has the words of `Ada Marlow`.
fn words(name: &str) -> Vec<String> {
    let name = folded(name);
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_owned));
    words.sort();
    words
}

/// Puts those whom the typed name fits before the new player, who is the last of the `offers`.
/// One of them is meant only if the name is theirs in full, and they are of no other `club`.
pub fn offer_listed(offers: &mut Offers, listed: &[Player], editor: &EventEditor, club: &str) {
    let last = offers.choices.last().filter(|_| !listed.is_empty());
    let Some(Offer { who: Seated::Newcomer(typed), .. }) = last else { return };
    let (typed_words, at) = (words(&typed.name), offers.choices.len() - 1);
    let divisions = editor.record.sections(&editor.app.events);
    let in_league = divisions.iter().flat_map(|it| it.event.players());
    let in_league = BTreeSet::from_iter(in_league.map(|player| words(&player.name)));
    let fits = |player: &&Player| {
        let theirs = words(&player.name);
        let begins = typed_words.iter().all(|word| theirs.iter().any(|it| it.starts_with(word)));
        let has_id = player.id.as_deref().is_some_and(|id| same_id(id, &typed.name));
        (begins || has_id) && !in_league.contains(&theirs)
    };
    let is_named = |player: &Player| words(&player.name) == typed_words;
    let is_of_club =
        |player: &Player| player.club.as_deref().is_none_or(|it| Query::new(club).is_in(it));
    let mut found = Vec::from_iter(listed.iter().filter(fits));
    found.sort_by_cached_key(|player| (!is_named(player), !is_of_club(player)));
    found.truncate(MOST_OFFERED);
    if at == 0 && !found.is_empty() {
        let sure = found.iter().filter(|player| is_named(player) && is_of_club(player));
        offers.meant = (sure.count() == 1).then_some(0);
    }
    let offer = |player: &Player| {
        let player = Player { rating: player.rating.or(typed.rating), ..player.clone() };
        let facts = [
            player.rating.map(|rating| rating.to_string()),
            player.club.clone(),
            Some("on the rating list".to_owned()),
        ];
        let note = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
        Offer { name: player.name.clone(), note, who: Seated::Newcomer(player.into()) }
    };
    let added = Vec::from_iter(found.into_iter().map(offer));
    offers.choices.splice(at..at, added);
}
