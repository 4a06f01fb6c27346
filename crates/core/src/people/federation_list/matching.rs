//! Which lines of a federation's list are the people in some events.

use foldhash::{HashMap, HashSet};

use super::{FederationLine, FederationList, Packed};
use crate::{
    event::Issuer,
    people::{
        EntrySource, Facts, Identities, IdentityRules, ListedPlayer, Name, Sources, Wanted,
        extract::{Sought, id_keys},
        id::{comparable, look_alike},
        is_id, is_id_on_list, is_same_club,
        likeness::are_related,
        same_id,
    },
};

/// Somebody's ids, with the issuer of each if that is known.
fn ids_of<'a>(facts: &Facts<'a>) -> impl Iterator<Item = (Option<Issuer>, &'a str)> + use<'a> {
    let bare = facts.id.filter(|bare| is_id(bare) && facts.ids.values().all(|id| id != bare));
    let issued = facts.ids.iter().map(|(&issuer, id)| (Some(issuer), id.as_str()));
    bare.map(|id| (None, id)).into_iter().chain(issued)
}

/// Whether a test holds for an id of somebody's and one of a line's that could have one issuer.
fn any_ids(facts: &Facts, line: &ListedPlayer, test: impl Fn(bool, &str, &str) -> bool) -> bool {
    ids_of(facts).any(|(issuer, id)| {
        let mut theirs = line.ids.iter().filter(|it| issuer.is_none_or(|issuer| issuer == *it.0));
        theirs.any(|(_, listed)| test(issuer.is_some(), id, listed))
    })
}

/// A line that has been matched.
pub(crate) struct MatchedLine<'a> {
    pub line: FederationLine<'a>,
    /// The same, under an id by which the sources will find them.
    pub player: ListedPlayer,
    /// Nothing tells it from another line of that name.
    pub is_in_doubt: bool,
}

impl FederationList {
    pub(crate) fn members_of(&self, club: &str) -> Vec<MatchedLine<'_>> {
        let mut known = HashMap::default();
        let lines = self.lines().map(Packed::unpack).filter(|line| !line.club.is_empty());
        let members = lines.filter(|line| {
            *known.entry(line.club).or_insert_with(|| is_same_club(club, line.club))
        });
        let issuer = self.summary.issuer;
        members
            .map(|line| MatchedLine { player: line.listed(issuer), line, is_in_doubt: false })
            .collect()
    }

    /// The lines of those whom the sources name: by id, and failing that by name. Namesakes whom
    /// nothing tells apart are all given, for the caller to refuse or ask about.
    pub(crate) fn lines_of(&self, sources: &[EntrySource]) -> Vec<MatchedLine<'_>> {
        let all = sources.iter().flat_map(|it| (0..it.len()).map(|index| it.facts(index)));
        let mut seen = HashSet::default();
        let people = Vec::from_iter(all.filter(|it| seen.insert((it.name, it.id, it.ids))));
        let wanted = Vec::from_iter(people.iter().map(|facts| Wanted {
            name: facts.name.to_owned(),
            ids: ids_of(facts).map(|(_, id)| id.to_owned()).collect(),
        }));
        let lines = self.sought(Sought::exactly(&wanted));
        let mut listed = Vec::from_iter(lines.iter().map(|line| line.listed(self.summary.issuer)));
        let names = Vec::from_iter(lines.iter().map(|line| Name::new(line.name)));
        let mut by_id = HashMap::<&[u8], Vec<usize>>::default();
        let mut by_letters = HashMap::<u64, Vec<usize>>::default();
        for (at, line) in lines.iter().enumerate() {
            let keys = [line.id, line.fide_id].into_iter().flat_map(|id| id_keys(id.as_bytes()));
            keys.for_each(|key| by_id.entry(key).or_default().push(at));
            by_letters.entry(names[at].sum_of_letters()).or_default().push(at);
        }

        let mut is_taken = vec![false; lines.len()];
        for facts in &people {
            let name = Name::new(facts.name);
            let keys = ids_of(facts).filter_map(|(_, id)| comparable(id));
            let mut holders = keys.filter_map(|key| by_id.get(key.as_bytes())).flatten().copied();
            let holder = holders.find(|&at| {
                any_ids(facts, &listed[at], |_, id, listed| is_id_on_list(id, listed))
                    && are_related(&name, &names[at], IdentityRules::Present)
            });
            // A county's code says nothing against a line, but another id of the list's own kind does.
            let is_namesake = |&at: &usize| {
                let is_rival = |issued, id: &str, listed: &str| issued || look_alike(id, listed);
                name.is(&names[at]) && !any_ids(facts, &listed[at], is_rival)
            };
            let namesakes = by_letters.get(&name.sum_of_letters()).into_iter().flatten().copied();
            let found =
                holder.map_or_else(|| namesakes.filter(is_namesake).collect(), |at| vec![at]);
            found.iter().for_each(|&at| is_taken[at] = true);
            if let ([only], Some((_, id))) = (&found[..], ids_of(facts).next())
                && !any_ids(facts, &listed[*only], |_, id, listed| same_id(id, listed))
            {
                listed[*only].id = Some(id.to_owned());
            }
        }
        let taken = lines.into_iter().zip(listed).zip(is_taken);
        without_strangers(taken.filter_map(|(line, is)| is.then_some(line)).collect(), sources)
    }
}

/// Leaves out the namesakes whom a club or a year of birth rules out.
fn without_strangers<'a>(
    lines: Vec<(FederationLine<'a>, ListedPlayer)>,
    sources: &[EntrySource],
) -> Vec<MatchedLine<'a>> {
    let players = Vec::from_iter(lines.iter().map(|(_, player)| player.clone()));
    let all =
        Sources::new([EntrySource::List(&players)].into_iter().chain(sources.iter().copied()));
    let identities = Identities::new(&all);
    let name = |entry: u32| identities.entries().name(entry);
    let matched = |(entry, (line, player))| {
        let is_in_doubt = identities.entries_of(identities.person_of(entry)).len() == 1;
        let is_asked_for = || identities.undecided.iter().any(|&other| name(other).is(name(entry)));
        (!is_in_doubt || is_asked_for()).then_some(MatchedLine { line, player, is_in_doubt })
    };
    (0..).zip(lines).filter_map(matched).collect()
}
