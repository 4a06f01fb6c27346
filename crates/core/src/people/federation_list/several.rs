//! Several lists as one. FIDE's may be a list for each speed, and of different months.

use super::{FederationList, ListMatches, ListSummary};
use crate::{
    event::{Issuer, Speed},
    people::{ListExtract, ListedPlayer, Wanted},
    sorting::CompactSort,
};

impl ListSummary {
    /// Whether lists that were loaded later have all its speeds, so that nothing of it is used.
    pub fn is_replaced_by<'a>(&self, later: impl Iterator<Item = &'a Self> + Clone) -> bool {
        let theirs = later.filter(|it| it.issuer == self.issuer);
        let has = |speed: &Speed| theirs.clone().any(|it| it.speeds(it.issuer).contains(speed));
        self.speeds(self.issuer).iter().all(has)
    }
}

/// Some lists, the one that was loaded last first. Each rating is from the first that has its kind.
pub struct FederationLists<'a>(pub Vec<&'a FederationList>);

impl FederationLists<'_> {
    /// An extract for each federation.
    pub fn extract(&self, wanted: &[Wanted]) -> Vec<ListExtract> {
        self.by_issuer().map(|lists| joined(&lists, wanted)).collect()
    }

    /// What a [search](FederationList::search) finds for each federation.
    pub fn search(&self, typed: &str, most: usize) -> Vec<(Issuer, ListMatches)> {
        let search = |lists: Vec<&FederationList>| {
            let mut found = lists[0].search(typed, most);
            if lists.len() > 1 {
                for more in lists[1..].iter().map(|list| list.search(typed, most)) {
                    found.count = found.count.max(more.count);
                    let is_new =
                        |it: &ListedPlayer| found.players.iter().all(|known| known.id != it.id);
                    let new = Vec::from_iter(more.players.into_iter().filter(is_new));
                    found.players.extend(new);
                }
                found.count = found.count.max(found.players.len());
                found.players.truncate(most);
                let ids = found.players.iter().filter_map(|player| player.id.clone()).collect();
                let mut whole = joined(&lists, &[Wanted { name: String::new(), ids }]).players;
                whole.compact_sort_by_key(|player| {
                    found.players.iter().position(|it| it.id == player.id)
                });
                found.players = whole;
            }
            (lists[0].summary.issuer, found)
        };
        self.by_issuer().map(search).collect()
    }

    /// National lists first, since an entrant is likelier to be on one.
    fn by_issuer(&self) -> impl Iterator<Item = Vec<&FederationList>> {
        let of = |issuer| {
            Vec::from_iter(self.0.iter().copied().filter(|it| it.summary.issuer == issuer))
        };
        Issuer::ALL.into_iter().rev().map(of).filter(|lists| !lists.is_empty())
    }
}

/// For one federation's lists.
fn joined(lists: &[&FederationList], wanted: &[Wanted]) -> ListExtract {
    let mut all = lists[0].extract(wanted);
    for (at, list) in lists.iter().enumerate().skip(1) {
        let issuer = list.summary.issuer;
        let later = Vec::from_iter(lists[..at].iter().flat_map(|it| it.summary.speeds(issuer)));
        for mut player in list.extract(wanted).players {
            player.ratings.retain(|it| !later.contains(&it.speed));
            if later.contains(&Speed::Standard) {
                (player.rating, player.k) = (None, None);
            }
            let Some(known) = all.players.iter_mut().find(|it| it.id == player.id) else {
                all.players.push(player);
                continue;
            };
            (known.rating, known.k) = (known.rating.or(player.rating), known.k.or(player.k));
            known.ratings.extend(player.ratings);
            known.ratings.compact_sort_by_key(|it| it.speed);
        }
    }
    all
}
