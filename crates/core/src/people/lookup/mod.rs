//! Finding an event's players on rating lists: by id, and then by name. What is not sure is a doubt,
//! and copies nothing until somebody has decided it.

mod joined;
#[cfg(test)]
mod tests;

pub use joined::Listed;
use joined::{JoinedLists, id_key};

use super::{
    IdentityRules, ListExtract, Name, Wanted, is_same_club, likeness, likeness::are_related,
};
use crate::{
    event::{Issuer, Player},
    sorting::CompactSort,
};

const MOST_CANDIDATES: usize = 24;

/// What the lists have for one player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lookup {
    /// Who they are, as far as that is sure.
    pub found: Option<Listed>,
    /// One of their ids led there, and not the name alone.
    pub is_by_id: bool,
    /// Why somebody must choose among the candidates, in a sentence.
    pub doubt: Option<String>,
    /// Whom they could be, the likeliest first.
    pub candidates: Vec<Listed>,
    /// The ids that they gave which a list has for somebody else.
    pub wrong_ids: Vec<String>,
}

impl Lookup {
    /// Settles it as the candidate with this index, or with `None` as none of them.
    pub fn decide(&mut self, candidate: Option<usize>) {
        if let Some(chosen) = candidate.and_then(|at| self.candidates.get(at)) {
            self.found = Some(chosen.clone());
        } else if self.doubt.is_none() && !self.is_by_id {
            self.found = None;
        }
        self.doubt = None;
    }

    /// The index of the one candidate who has this id.
    pub fn candidate_with(&self, id: &str) -> Option<usize> {
        let has_it = |&at: &usize| {
            given_ids(&self.candidates[at].player).any(|it| id_key(it.1) == id_key(id))
        };
        let mut holders = (0..self.candidates.len()).filter(has_it);
        holders.next().filter(|_| holders.next().is_none())
    }

    /// Copies what is sure. An id that is somebody else's goes, or they would be sent the games.
    pub fn fill_in(&self, player: &mut Player) {
        player.id.take_if(|id| self.wrong_ids.contains(id));
        player.ids.retain(|_, id| !self.wrong_ids.contains(id));
        self.found.iter().for_each(|found| found.fill_in(player));
    }
}

impl ListExtract {
    /// It is from one of FIDE's lists.
    pub fn is_fides(&self) -> bool {
        self.issuer == Some(Issuer::Fide)
    }
}

impl Wanted {
    /// What to ask the lists for a player.
    pub fn of(player: &Player) -> Self {
        let ids = given_ids(player).map(|(_, id)| id.to_owned());
        Self { name: player.name.clone(), ids: ids.collect() }
    }

    /// What is left to ask FIDE's list: the FIDE IDs on other lists' lines that it has not given.
    pub fn from_fide(extracts: &[ListExtract]) -> Vec<Self> {
        let (fide, others): (Vec<_>, Vec<_>) =
            extracts.iter().partition(|extract| extract.is_fides());
        let given = fide.iter().flat_map(|extract| &extract.players);
        let given: std::collections::BTreeSet<_> =
            given.filter_map(|line| line.ids.get(&Issuer::Fide)).collect();
        let lines = others.iter().flat_map(|extract| &extract.players).filter(|_| !fide.is_empty());
        let wanted = lines.filter_map(|line| {
            let id = line.ids.get(&Issuer::Fide).filter(|id| !given.contains(id))?;
            Some(Self { name: line.name.clone(), ids: vec![id.clone()] })
        });
        wanted.collect()
    }
}

/// Each id once, with its issuer if that is known.
fn given_ids(player: &Player) -> impl Iterator<Item = (Option<Issuer>, &str)> {
    let bare = player.id.iter().filter(|bare| player.ids.values().all(|id| id != *bare));
    let issued = player.ids.iter().map(|(&issuer, id)| (Some(issuer), id.as_str()));
    issued.chain(bare.map(|id| (None, id.as_str())))
}

/// Whether two have an id in common; `None` if they have no two from one issuer.
fn share_an_id(a: &Player, b: &Player) -> Option<bool> {
    let pairs = given_ids(a).flat_map(|ours| given_ids(b).map(move |theirs| (ours, theirs)));
    let verdicts = pairs.filter_map(|((ours, a), (theirs, b))| match id_key(a) == id_key(b) {
        true => (ours == theirs || ours.is_none() || theirs.is_none()).then_some(true),
        false => (ours == theirs).then_some(false),
    });
    verdicts.max()
}

fn facts_differ(a: &Player, b: &Player) -> bool {
    a.born.zip(b.born).is_some_and(|(a, b)| a.year() != b.year())
        || a.sex.zip(b.sex).is_some_and(|(a, b)| a != b)
}

fn share_a_club(a: &Player, b: &Player) -> Option<bool> {
    Some(is_same_club(a.club.as_ref()?, b.club.as_ref()?))
}

/// An entry for a congress, as it is compared with the others.
pub(crate) struct ComparedEntry<'a> {
    player: &'a Player,
    name: Name,
}

impl<'a> ComparedEntry<'a> {
    pub(crate) fn new(player: &'a Player) -> Self {
        Self { player, name: Name::new(&player.name) }
    }

    /// By their ids, or else by one name where nothing differs.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let (a, b) = (self.player, other.player);
        match share_an_id(a, b) {
            Some(true) => likeness(&self.name, &other.name).is_some() || self.is_renamed(other),
            Some(false) => false,
            None => {
                self.name.is(&other.name)
                    && !facts_differ(a, b)
                    && share_a_club(a, b) != Some(false)
            }
        }
    }

    /// Relatives share a surname and may copy one id. One person's two surnames share a given name.
    fn is_renamed(&self, other: &Self) -> bool {
        are_related(&self.name, &other.name, IdentityRules::Present)
    }

    pub(crate) fn may_be(&self, other: &Self) -> bool {
        likeness(&self.name, &other.name).is_some()
            && share_an_id(self.player, other.player) != Some(false)
            && !facts_differ(self.player, other.player)
    }
}

/// One answer for each player. Lines of several lists that have an id in common are one person.
pub fn look_up<'a>(
    players: impl IntoIterator<Item = &'a Player>,
    extracts: &[ListExtract],
) -> Vec<Lookup> {
    let lists = JoinedLists::new(extracts);
    let search = |player| Search { lists: &lists, player, name: Name::new(&player.name) };
    players.into_iter().map(|player: &Player| search(player).run()).collect()
}

/// People are indexes into the joined lists.
struct Search<'a> {
    lists: &'a JoinedLists,
    player: &'a Player,
    name: Name,
}

impl Search<'_> {
    fn run(&self) -> Lookup {
        let alike = self.lists.with_name_like(&self.name);
        let has_namesake = alike.iter().any(|&at| self.has_the_name(at));
        let (mut theirs, mut strangers, mut wrong_ids) = (Vec::new(), Vec::new(), Vec::new());
        for (issuer, id) in given_ids(self.player) {
            let holders = self.lists.with_id(issuer, id);
            // A given name in common is enough for an id, unless somebody else has the whole name.
            let is_related = |at: usize| {
                are_related(&self.name, self.lists.name(at), IdentityRules::Present)
                    && !has_namesake
            };
            let is_them = |&at: &usize| alike.contains(&at) || is_related(at);
            // FIDE has used most numbers, so one that nobody called FIDE's is there by chance.
            let counts = |at: &usize| {
                issuer.is_some() || alike.contains(at) || !self.lists.has_fide_id(*at, id)
            };
            let (them, others): (Vec<usize>, Vec<usize>) =
                holders.into_iter().filter(counts).partition(is_them);
            if them.is_empty() && !others.is_empty() {
                wrong_ids.push(id.to_owned());
                strangers.extend(others);
            }
            theirs.extend(them);
        }
        theirs.compact_sort_unstable();
        theirs.dedup();
        let doubt = |why: String, first: &[usize]| {
            let mut all = first.to_vec();
            all.extend(alike.iter().chain(&strangers).filter(|at| !first.contains(at)));
            let candidates = all.iter().take(MOST_CANDIDATES).map(|&at| self.lists.get(at).clone());
            Lookup { doubt: Some(why), candidates: candidates.collect(), ..Lookup::default() }
        };
        let lookup = match (&theirs[..], strangers.first()) {
            ([], Some(&holder)) => {
                let holder = self.lists.get(holder).player.name.as_str();
                doubt(format!("On the list, {} belongs to {holder}.", wrong_ids[0]), &[])
            }
            ([], None) => self.by_name(&alike).unwrap_or_else(|why| doubt(why, &[])),
            (_, _) => match self.lists.as_one(&theirs) {
                Some(found) => Lookup { is_by_id: true, ..self.with_fide_line(found, &alike) },
                None => {
                    doubt("The IDs given for them belong to different people.".to_owned(), &theirs)
                }
            },
        };
        Lookup { wrong_ids, ..lookup }
    }

    fn has_the_name(&self, at: usize) -> bool {
        self.name.is(self.lists.name(at))
    }

    /// `Smith, John A` is a namesake of `Smith, John`, and every Smith with a J of `Smith, J`.
    fn is_namesake(&self, at: usize) -> bool {
        let theirs = self.lists.name(at).readings();
        let has_more = self.name.readings().iter().any(|ours| {
            theirs.iter().any(|theirs| {
                ours.surname == theirs.surname
                    && ours
                        .given
                        .first()
                        .is_none_or(|first| first.len() == 1 || Some(first) == theirs.given.first())
            })
        });
        self.has_the_name(at) || has_more
    }

    /// The error says what is in doubt.
    fn by_name(&self, alike: &[usize]) -> Result<Lookup, String> {
        let Some(&nearest) = alike.first() else { return Ok(Lookup::default()) };
        let person = |at: usize| &self.lists.get(at).player;
        if !self.has_the_name(nearest) {
            let why = likeness(&self.name, self.lists.name(nearest)).unwrap_or_default();
            return Err(format!("No list has exactly this name: {why}."));
        }
        let has_other_id = |at: usize| {
            let differs = |(issuer, id): (&Issuer, &String)| {
                person(at).ids.get(issuer).is_some_and(|theirs| id_key(theirs) != id_key(id))
            };
            self.player.ids.iter().any(differs)
        };
        let mut rivals = Vec::from_iter(alike.iter().copied().filter(|&at| {
            self.is_namesake(at) && !has_other_id(at) && !facts_differ(self.player, person(at))
        }));
        if !rivals.iter().any(|&at| self.has_the_name(at)) {
            let what = if has_other_id(nearest) { "code" } else { "sex or year of birth" };
            return Err(format!("The list has this name, but with a different {what}."));
        }
        let first = self.lists.get(rivals[0]);
        rivals.retain(|&at| !first.may_have_fide_line(self.lists.get(at)));
        if rivals.len() > 1 {
            let year = |player: &Player| player.born.map(|born| born.year());
            let agrees = |at: &usize| {
                share_a_club(self.player, person(*at)) == Some(true)
                    || year(self.player).is_some() && year(self.player) == year(person(*at))
            };
            rivals.retain(agrees);
        }
        match rivals[..] {
            [only] if self.has_the_name(only) => {
                let mut lookup = self.with_fide_line(self.lists.get(only).clone(), alike);
                if lookup.doubt.is_none() {
                    lookup.candidates.extend(lookup.found.clone());
                }
                Ok(lookup)
            }
            _ => Err("More than one person on the lists has this name.".to_owned()),
        }
    }

    /// A national list may lack somebody's FIDE ID. Their name on FIDE's list is only offered.
    fn with_fide_line(&self, found: Listed, alike: &[usize]) -> Lookup {
        let name = Name::new(&found.player.name);
        let lines = alike.iter().filter(|&&at| name.is(self.lists.name(at)));
        let lines = lines.map(|&at| self.lists.get(at)).filter(|it| found.may_have_fide_line(it));
        let lines = lines.filter(|_| !self.player.ids.contains_key(&Issuer::Fide));
        let candidates = Vec::from_iter(lines.map(|line| found.clone().joined_with(line)));
        let doubt = "Their national list gives no FIDE ID, but FIDE’s list has this name.";
        let doubt = (!candidates.is_empty()).then(|| doubt.to_owned());
        Lookup { found: Some(found), doubt, candidates, ..Lookup::default() }
    }
}
