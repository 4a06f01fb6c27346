//! The lines of several lists, joined into people by their ids.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{facts_differ, given_ids};
use crate::{
    event::{Issuer, ListRating, Player, RatingKind, Speed, StartNo},
    people::{
        IdentityRules, ListExtract, Name, comparable, id::without_check_letter, likeness,
        likeness::are_related,
    },
    sorting::CompactSort,
};

/// Somebody as the rating lists have them.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// Their ratings are in [`Player::ratings`]. A plain list's is the local standard one.
    pub player: Player,
    /// Whose lists have them. A plain list is local.
    pub lists: Vec<Issuer>,
    /// The ratings that those lists give to anybody. One of these that they lack, they do not have.
    covered: BTreeSet<RatingKind>,
}

impl Listed {
    /// The lines of one list.
    pub fn all_in(extract: &ListExtract) -> Vec<Self> {
        let issuer = extract.issuer.unwrap_or(Issuer::Local);
        let mut players = Vec::from_iter(extract.players.iter().map(|it| it.entered(StartNo(0))));
        for player in &mut players {
            let main = player.rating.take().map(|it| ListRating::new(issuer, Speed::Standard, it));
            let is_new = |main: &ListRating| {
                extract.issuer.is_none() && player.ratings.iter().all(|it| it.kind() != main.kind())
            };
            let main = main.filter(is_new);
            player.ratings.extend(main);
        }
        let kinds = players.iter().flat_map(|player| &player.ratings).map(|it| it.kind());
        let covered = BTreeSet::from_iter(kinds.filter(|kind| kind.list == issuer));
        let listed = |player| Self { player, lists: vec![issuer], covered: covered.clone() };
        players.into_iter().map(listed).collect()
    }

    /// Gives a player the lists' name, ids, ratings and title, and whatever else they lack.
    pub fn fill_in(&self, player: &mut Player) {
        let listed = &self.player;
        let is_replaced = |id: &String| {
            player.ids.iter().any(|(issuer, own)| own == id && listed.ids.contains_key(issuer))
                || given_ids(listed).any(|(_, theirs)| id_key(theirs) == id_key(id))
                || listed.id.is_some() && player.ids.get(&Issuer::Fide) == Some(id)
        };
        player.id = player.id.clone().filter(|id| !is_replaced(id)).or(listed.id.clone());
        player.ids.extend(listed.ids.clone());
        player.id = player.id.take().or_else(|| player.ids.values().next().cloned());
        player.name.clone_from(&listed.name);
        self.give_ratings(player);
        player.title = listed.title.or(player.title);
        player.federation = listed.federation.clone().or(player.federation.take());
        (player.sex, player.born) = (player.sex.or(listed.sex), player.born.or(listed.born));
        player.club = player.club.take().or(listed.club.clone());
    }

    fn give_ratings(&self, player: &mut Player) {
        let new = &self.player.ratings;
        let is_replaced =
            |kind| self.covered.contains(&kind) || new.iter().any(|it| it.kind() == kind);
        player.ratings.retain(|old| !is_replaced(old.kind()));
        player.ratings.extend(new);
        player.ratings.compact_sort_by_key(|it| it.kind());
    }

    /// With a line of a later list. A body's own list has the last word on its ratings, and FIDE's
    /// on titles and federations.
    pub(super) fn joined_with(mut self, later: &Self) -> Self {
        let (player, other) = (&mut self.player, later.player.clone());
        let is_open = |kind: RatingKind| !self.covered.contains(&kind);
        player.ratings.retain(|it| !(is_open(it.kind()) && later.covered.contains(&it.kind())));
        for rating in other.ratings.iter().filter(|it| is_open(it.kind())) {
            if player.ratings.iter().all(|it| it.kind() != rating.kind()) {
                player.ratings.push(*rating);
            }
        }
        if later.lists.contains(&Issuer::Fide) && !self.lists.contains(&Issuer::Fide) {
            player.title = other.title.or(player.title);
            player.federation = other.federation.clone().or(player.federation.take());
        }
        self.player = crate::people::entrants::filled_in(self.player, other);
        self.covered.extend(&later.covered);
        for list in &later.lists {
            if !self.lists.contains(list) {
                self.lists.push(*list);
            }
        }
        self
    }

    fn contradicts(&self, other: &Self) -> bool {
        let differs = |(issuer, id): (&Issuer, &String)| {
            other.player.ids.get(issuer).is_some_and(|theirs| id_key(theirs) != id_key(id))
        };
        self.player.ids.iter().any(differs)
    }

    /// They have no FIDE ID, and nothing speaks against this line of FIDE's being theirs.
    pub(super) fn may_have_fide_line(&self, line: &Self) -> bool {
        let (ours, theirs) = (&self.player, &line.player);
        let federations = ours.federation.as_ref().zip(theirs.federation.as_ref());
        line.lists == [Issuer::Fide]
            && !ours.ids.contains_key(&Issuer::Fide)
            && !facts_differ(ours, theirs)
            && federations.is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// An id as it is compared. People leave out an ECF code's letter, or get it wrong.
pub(super) fn id_key(id: &str) -> Option<String> {
    let figures = without_check_letter(id.as_bytes()).map(|figures| &id[..figures.len()]);
    comparable(figures.unwrap_or(id))
}

#[derive(Default)]
pub(super) struct JoinedLists {
    /// Those on a national list come first.
    people: Vec<(Listed, Name)>,
    by_id: BTreeMap<String, BTreeSet<usize>>,
    /// Two like names have a surname, a first given name or all their letters in common.
    by_word: BTreeMap<String, BTreeSet<usize>>,
}

fn index_words(name: &Name) -> impl Iterator<Item = String> {
    let words = name.readings().iter().flat_map(|it| it.given.iter().take(1).chain([&it.surname]));
    words.cloned().chain([name.sum_of_letters().to_string()])
}

impl JoinedLists {
    pub(super) fn new(extracts: &[ListExtract]) -> Self {
        let mut extracts = Vec::from_iter(extracts);
        extracts.compact_sort_by_key(|it| (it.is_fides(), it.issuer.is_none(), Reverse(it.month)));
        let mut lists = Self::default();
        for extract in extracts {
            let earlier = lists.people.len();
            Listed::all_in(extract).into_iter().for_each(|line| lists.add(line, earlier));
        }
        lists
    }

    /// A line may join one of the first `earlier` people: two lines of one list are two people.
    fn add(&mut self, line: Listed, earlier: usize) {
        let name = Name::new(&line.player.name);
        let is_them = |&at: &usize| {
            let (person, theirs) = &self.people[at];
            at < earlier
                && !person.contradicts(&line)
                && are_related(theirs, &name, IdentityRules::Present)
        };
        let holders = given_ids(&line.player).flat_map(|(issuer, id)| self.with_id(issuer, id));
        let at = holders.filter(is_them).min().unwrap_or(self.people.len());
        for key in given_ids(&line.player).filter_map(|(_, id)| id_key(id)) {
            self.by_id.entry(key).or_default().insert(at);
        }
        if let Some((person, _)) = self.people.get_mut(at) {
            *person = person.clone().joined_with(&line);
        } else {
            index_words(&name).for_each(|it| _ = self.by_word.entry(it).or_default().insert(at));
            self.people.push((line, name));
        }
    }

    pub(super) fn get(&self, at: usize) -> &Listed {
        &self.people[at].0
    }

    pub(super) fn name(&self, at: usize) -> &Name {
        &self.people[at].1
    }

    pub(super) fn has_fide_id(&self, at: usize, id: &str) -> bool {
        self.get(at).player.ids.get(&Issuer::Fide).is_some_and(|it| id_key(it) == id_key(id))
    }

    /// An id whose issuer is not known may be anybody's.
    pub(super) fn with_id(&self, issuer: Option<Issuer>, id: &str) -> Vec<usize> {
        let key = id_key(id);
        let holds = |&at: &usize| {
            given_ids(&self.get(at).player).any(|(theirs, id)| {
                id_key(id) == key && (issuer == theirs || issuer.is_none() || theirs.is_none())
            })
        };
        let holders = key.as_ref().and_then(|key| self.by_id.get(key));
        holders.into_iter().flatten().copied().filter(holds).collect()
    }

    /// Those of the very same name come first.
    pub(super) fn with_name_like(&self, name: &Name) -> Vec<usize> {
        let near = index_words(name).filter_map(|word| self.by_word.get(&word)).flatten();
        let near = BTreeSet::from_iter(near.copied()).into_iter();
        let mut alike = Vec::from_iter(near.filter(|&at| likeness(name, self.name(at)).is_some()));
        alike.compact_sort_by_key(|&at| !name.is(self.name(at)));
        alike
    }

    /// These people as one, if they are on different lists and their ids agree.
    pub(super) fn as_one(&self, people: &[usize]) -> Option<Listed> {
        let mut all = people.iter().map(|&at| self.get(at));
        let first = all.next()?.clone();
        all.try_fold(first, |one, other| {
            let is_apart = one.lists.iter().any(|list| other.lists.contains(list));
            (!is_apart && !one.contradicts(other)).then(|| one.joined_with(other))
        })
    }
}
