//! The organiser's own tags: as a category, and in place of a fact that is not known.

use super::{Category, Range, Test, parse::range};
use crate::{
    SpecError,
    event::Player,
    people::{folded, is_same_club},
};

pub(super) const VETERAN: [&str; 6] = ["veteran", "veterans", "vet", "vets", "senior", "seniors"];
pub(super) const JUNIOR: [&str; 2] = ["junior", "juniors"];
pub(super) const WOMAN: [&str; 5] = ["woman", "women", "female", "lady", "ladies"];

/// Whether a player has a tag, or a club of that name.
pub(crate) fn has_tag(player: &Player, name: &str) -> bool {
    let plain = folded(name.trim());
    let is_synonym = VETERAN.contains(&plain.as_str()) && has_one_of(player, &VETERAN);
    is_synonym
        || has_one_of(player, &[&plain])
        || player.club.as_ref().is_some_and(|club| is_same_club(club, name))
}

/// Whether a tag stands for an age or a sex.
pub(crate) fn stands_in(tag: &str) -> bool {
    let plain = folded(tag.trim());
    [&VETERAN[..], &JUNIOR, &WOMAN].concat().contains(&plain.as_str()) || ages(tag).is_some()
}

pub(super) fn has_one_of(player: &Player, words: &[&str]) -> bool {
    player.tags.iter().any(|tag| words.contains(&folded(tag.trim()).as_str()))
}

/// Of a tag such as `U12` or `65+`.
fn ages(tag: &str) -> Option<Range> {
    range(&tag.to_lowercase(), 0).filter(|ages| ages.from.max(ages.to) < Some(100))
}

/// Whether a tag puts a player's age within a range.
pub(super) fn is_tagged_within(player: &Player, wanted: Range) -> bool {
    let is_within = |ages: Range| {
        ages.from >= wanted.from && wanted.to.is_none_or(|to| ages.to.is_some_and(|it| it <= to))
    };
    player.tags.iter().filter_map(|tag| ages(tag)).any(is_within)
}

/// A word that was only taken for a tag must be one that somebody has.
pub(crate) fn check_tag<'p>(
    name: &str,
    players: impl Iterator<Item = &'p Player> + Clone,
) -> Result<(), SpecError> {
    if players.clone().any(|player| has_tag(player, name)) {
        return Ok(());
    } else if VETERAN.contains(&folded(name).as_str()) {
        return Err(SpecError(format!(
            "Say from what age somebody is a {name}, as in \"Best veteran (60+)\", or give those \
             players the tag \"veteran\"."
        )));
    }
    let theirs = players.flat_map(|player| player.tags.iter().chain(&player.club));
    let known =
        theirs.map(String::as_str).chain(["women", "ladies", "juniors", "veteran", "unrated"]);
    let likeness = |other: &str| strsim::jaro_winkler(&folded(other), &folded(name));
    let nearest =
        known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|it| likeness(it) > 0.8);
    let guess = nearest.map(|it| format!(" Did you mean \"{it}\"?")).unwrap_or_default();
    Err(SpecError(format!(
        "\"{name}\" is not a category, and no player has a tag or a club of that name.{guess} To \
         offer the prize although nobody has the tag yet, write \"tag {name}\"."
    )))
}

impl Category {
    /// The words in it that were taken for tags because they mean nothing else.
    pub(crate) fn supposed_tags(&self) -> impl Iterator<Item = &str> {
        self.any_of.iter().flatten().filter_map(|test| {
            if let Test::Tag { name, is_stated: false } = test { Some(name.as_str()) } else { None }
        })
    }

    /// Whether it can make a difference that a player has this tag and no other.
    pub(crate) fn goes_by_tag_of(&self, tagged: &Player) -> bool {
        let bare = Player { tags: Vec::new(), ..tagged.clone() };
        self.any_of
            .iter()
            .flatten()
            .any(|test| test.passes(tagged, None) != test.passes(&bare, None))
    }

    /// Whether it goes by a tag that is not an age.
    pub(crate) fn has_a_tag(&self) -> bool {
        let is_tag = |test: &Test| matches!(test, Test::Tag { name, .. } if !stands_in(name));
        self.any_of.iter().flatten().any(is_tag)
    }

    /// A tag that would let in somebody whose age is not known.
    pub(crate) fn stand_in(&self) -> Option<String> {
        self.any_of.iter().flatten().find_map(|test| {
            if let Test::Veteran(_) = test {
                return Some("veteran".to_owned());
            }
            let Test::Age(ages) = test else { return None };
            Some(match (ages.from, ages.to) {
                (Some(from), Some(to)) => format!("{from}-{to}"),
                (None, Some(to)) => format!("U{to}"),
                (from, None) => format!("{}+", from?),
            })
        })
    }
}
