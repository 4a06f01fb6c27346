//! Which of a player's ratings seeds them, and bringing the ratings up to date.

use std::{collections::BTreeSet, fmt, str::FromStr};

use crate::{
    SpecError,
    event::{Draft, Event, Issuer, Player, Rating, RatingKind, Speed},
    pairing::seeding,
    people::{ListExtract, Listed, Lookup},
    running::{ChangeError, ChangeInProgress},
    sorting::CompactSort,
    words::counted,
};

impl RatingKind {
    /// As the command takes it, such as `ecf-rapid-revised`.
    pub fn key(self) -> String {
        format!("{}-{}{}", self.list.key(), self.speed, if self.revised { "-revised" } else { "" })
    }
}

/// Such as `ECF standard (revised)`.
impl fmt::Display for RatingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.list, self.speed, if self.revised { " (revised)" } else { "" })
    }
}

/// From a [key](RatingKind::key). Without a speed it is the standard rating.
impl FromStr for RatingKind {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let small = text.to_lowercase();
        let mut words = small.split(['-', ' ', ':', '_']).filter(|word| !word.is_empty());
        let mut read = || {
            let first = words.next()?;
            let list = Issuer::ALL.into_iter().find(|list| list.key() == first)?;
            let mut kind = standard(list);
            for word in words.by_ref() {
                match word {
                    "revised" | "original" => kind.revised = word == "revised",
                    _ => kind.speed = Speed::named_in(word)?,
                }
            }
            Some(kind)
        };
        read().ok_or_else(|| {
            SpecError(format!(
                "\"{text}\" is not a kind of rating. Choose from: ecf, ecf-rapid, ecf-revised, \
                 fide, fide-blitz, dwz, uschess, or local for your own list."
            ))
        })
    }
}

fn standard(list: Issuer) -> RatingKind {
    RatingKind { list, speed: Speed::Standard, revised: false }
}

/// The ratings that these lists give, those of a national list first and of a plain list last.
pub fn ratings_offered(extracts: &[ListExtract]) -> Vec<RatingKind> {
    let mut kinds = BTreeSet::new();
    for extract in extracts {
        let lines = Listed::all_in(extract);
        let given =
            Vec::from_iter(lines.iter().flat_map(|it| &it.player.ratings).map(|it| it.kind()));
        // FIDE has a file for each speed.
        if !extract.is_fides() || given.is_empty() {
            kinds.insert(standard(extract.issuer.unwrap_or(Issuer::Local)));
        }
        kinds.extend(given);
    }
    let rank = |list: Issuer| {
        let is_given = extracts.iter().any(|it| it.issuer.unwrap_or(Issuer::Local) == list);
        (!is_given, list == Issuer::Local, list == Issuer::Fide)
    };
    let mut kinds = Vec::from_iter(kinds);
    kinds.compact_sort_by_key(|kind| rank(kind.list));
    kinds
}

/// The month's original standard rating of the national list, or else of the list that there is.
pub fn default_seeding(extracts: &[ListExtract]) -> Vec<RatingKind> {
    ratings_offered(extracts).into_iter().take(1).collect()
}

/// The first of these ratings that the player has, and whether it is only an estimate of the first
/// kind: provisional, or from another list.
fn seed_of(player: &Player, kinds: &[RatingKind]) -> Option<(Rating, bool)> {
    kinds.iter().find_map(|&kind| {
        let listed = player.ratings.iter().find(|it| it.kind() == kind)?;
        let is_anothers = (kind.list, kind.speed) != (kinds[0].list, kinds[0].speed);
        Some((listed.rating, listed.provisional || is_anothers))
    })
}

impl Player {
    /// The first of these ratings that they have.
    pub fn rating_by(&self, kinds: &[RatingKind]) -> Option<Rating> {
        seed_of(self, kinds).map(|(rating, _)| rating)
    }
}

/// Without a listed rating, one that they gave themselves stands as an estimate.
pub(super) fn seed(player: &mut Player, kinds: &[RatingKind]) {
    match seed_of(player, kinds) {
        Some((rating, estimated)) => (player.rating, player.estimated) = (Some(rating), estimated),
        None => player.estimated |= !kinds.is_empty() && player.rating.is_some(),
    }
}

pub(super) fn set_seeding(draft: &mut Draft, kinds: &[RatingKind]) {
    let Some(first) = kinds.first() else { return };
    draft.rules.seeded_by = kinds.to_vec();
    draft.rules.seeded_by.dedup();
    draft.rules.rating_system = (first.list != Issuer::Local).then(|| first.list.key().to_owned());
}

/// A player whose rating a refresh changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatingChange {
    /// The index of their section.
    pub section: usize,
    /// The player afterwards.
    pub player: Player,
    /// Their rating before.
    pub old: Option<Rating>,
}

/// A congress with its ratings brought up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refreshed {
    /// Every section, changed or not.
    pub sections: Vec<Event>,
    /// By section, and then by old starting number.
    pub changes: Vec<RatingChange>,
    /// What was done, in a sentence or two.
    pub summary: String,
}

/// Takes everybody's ratings afresh, from a lookup for each player, section by section. `kinds` seed
/// a section that does not say what does, or with `for_all` every one. A rating that was typed stands until the listed one changes. A section that is in
/// order of rating is numbered again, unless it has been paired.
///
/// # Errors
/// If a section would no longer be sound.
pub fn refresh(
    sections: &[Event],
    lookups: &[Lookup],
    kinds: &[RatingKind],
    for_all: bool,
) -> Result<Refreshed, ChangeError> {
    let (mut lookups, mut changes, mut refreshed) = (lookups.iter(), Vec::new(), Vec::new());
    let mut has_moved = false;
    for (section, event) in sections.iter().enumerate() {
        let mut editor = ChangeInProgress::new(event);
        let (mut changed, own) = (Vec::new(), &event.rules().seeded_by);
        let kinds = if for_all || own.is_empty() { kinds } else { own };
        for (player, lookup) in editor.draft.players.iter_mut().zip(lookups.by_ref()) {
            let (old, listed) = (player.clone(), seed_of(player, own));
            lookup.found.iter().for_each(|found| found.fill_in(player));
            // Somebody who was matched before may have had these corrected by hand since.
            if lookup.is_by_id && !old.ratings.is_empty() {
                (player.name, player.id) = (old.name, old.id.or(player.id.take()));
                player.federation = old.federation.or(player.federation.take());
            }
            if seed_of(player, kinds) != listed {
                (player.rating, player.estimated) = (None, false);
            }
            if player.rating.is_none() || own.is_empty() {
                seed(player, kinds);
            }
            changed.extend((player.rating != old.rating).then(|| (player.clone(), old.rating)));
        }
        set_seeding(&mut editor.draft, kinds);
        let is_open = !editor.has_begun() && !editor.has_teams();
        if is_open && event.players().is_sorted_by_key(seeding) {
            has_moved |= !editor.draft.players.is_sorted_by_key(seeding);
            editor.seed(None)?;
        }
        let event = editor.finish(String::new())?.event;
        changes.extend(changed.into_iter().map(|(player, old)| RatingChange {
            section,
            player,
            old,
        }));
        refreshed.push(event);
    }
    let mut summary = match changes.len() {
        0 => "The ratings are refreshed, and none has changed.".to_owned(),
        count => format!("The ratings are refreshed: {} changed.", counted(count, "rating")),
    };
    if has_moved {
        summary += " The players are renumbered.";
    }
    Ok(Refreshed { sections: refreshed, changes, summary })
}
