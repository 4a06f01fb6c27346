//! Keeps decisions, notes on people and frozen lists pointing at a player who is renamed, renumbered
//! or moved to another event.

use std::collections::HashMap;

use super::{
    Book, BookEvent, Lists,
    people::{Name, likeness},
    stored::{Decision, Mention},
};
use crate::event::StartNo;

/// A player of one event, who is now a player of another, or of a new version.
pub(super) struct Transfer {
    from: Mention,
    to: Mention,
    /// They are still in the old event too.
    stays: bool,
    /// The names are unlike, so it holds only if the old one has gone from the book.
    is_unlike: bool,
}

impl Transfer {
    /// `None` if the new name may be somebody else's: the wrong player may have been written down.
    pub fn new(
        lists: &Lists,
        [old, new]: [&BookEvent; 2],
        [was, is]: [StartNo; 2],
        stays: bool,
    ) -> Option<Self> {
        let from = Mention { no: Some(was.0), ..pinned(old, was)? };
        let to = pinned(new, is)?;
        let names = [&from, &to].map(|mention| Name::new(&mention.name));
        let is_unlike = likeness(&names[0], &names[1]).is_none();
        if is_unlike {
            let (people, book) = (&lists.people, &lists.book);
            let spellings = &people.all()[people.mentioned(book, &from)?].spellings;
            let is_new_name = |text: &String| Name::new(text).key == names[1].key;
            if spellings.iter().any(is_new_name) {
                return Some(Self { from, to, stays, is_unlike: false });
            }
            let mut everybody = people.all().iter().flat_map(|person| &person.spellings);
            if spellings.len() > 1 || everybody.any(is_new_name) {
                return None;
            }
        }
        Some(Self { from, to, stays, is_unlike })
    }
}

/// A mention of just this player.
pub(super) fn pinned(filed: &BookEvent, no: StartNo) -> Option<Mention> {
    let player = filed.event.player(no)?;
    let (name, id) = (player.name.clone(), player.id.clone());
    let mut others = filed.event.players().iter().filter(|other| other.no != no);
    let has_namesake = others.any(|other| other.name == name && other.id == id);
    Some(Mention { name, id, within: Some(filed.id.clone()), no: has_namesake.then_some(no.0) })
}

/// The player whom a mention means, given that it leads to this event.
pub(super) fn player_in(filed: &BookEvent, mention: &Mention) -> Option<StartNo> {
    let players = filed.event.players().iter();
    let named = players.filter(|it| it.name == mention.name && it.id == mention.id);
    named.map(|player| player.no).find(|no| mention.no.is_none_or(|wanted| wanted == no.0))
}

impl Book {
    /// The events must be as they are after the transfers.
    pub(super) fn follow(&mut self, transfers: &[Transfer]) {
        let mut by_name: HashMap<&str, Vec<(&Transfer, bool)>> = HashMap::new();
        for transfer in transfers {
            by_name.entry(&transfer.from.name).or_default().push((transfer, false));
        }
        let listed = self.pools.iter().flat_map(|pool| &pool.starting_list);
        let players = self.events.iter().flat_map(|filed| filed.event.players());
        let spellings = (listed.map(|line| (&line.name, &line.id)))
            .chain(players.map(|player| (&player.name, &player.id)));
        for (name, id) in spellings {
            for (transfer, is_in_use) in by_name.get_mut(name.as_str()).into_iter().flatten() {
                *is_in_use |= transfer.from.id == *id;
            }
        }
        let transfer_of = |mention: &Mention| {
            let is_meant = |(Transfer { from, is_unlike, .. }, is_in_use): &&(&Transfer, bool)| {
                let is_there = mention.within == from.within
                    && mention.no.is_none_or(|no| from.no == Some(no));
                let is_gone = !is_in_use && (is_there || mention.within.is_none());
                mention.id == from.id && (is_gone || (is_there && !is_unlike))
            };
            let (found, _) = by_name.get(mention.name.as_str())?.iter().find(is_meant)?;
            Some((found.to.clone(), found.stays))
        };
        self.redirect(|mention| {
            transfer_of(mention).filter(|(_, stays)| !stays).map(|found| found.0)
        });
        for decision in &mut self.decisions {
            let (Decision::Same(sides) | Decision::Different(sides)) = decision;
            for side in sides {
                let followed = |mention: Mention| match transfer_of(&mention) {
                    None => vec![mention],
                    // A decision on a spelling holds for any later file that has it.
                    Some((to, stays)) if stays || mention.within.is_none() => vec![mention, to],
                    Some((to, _)) => vec![to],
                };
                *side = side.drain(..).flat_map(followed).collect();
                side.dedup();
            }
        }
    }
}
