//! Whether a name that is being typed for a card or a squad is somebody who is known.

use super::{Name, club::Club, folded, likeness, same_id};
use crate::{event::Player, sorting::CompactSort};

/// How well a typed text fits somebody. The best is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It is their name or their id.
    Same,
    /// It is the beginning of one of their names, with any initials.
    Shortened,
    /// It could be them, or as well somebody else.
    Possible,
}

pub(crate) struct TypedName<'a> {
    text: &'a str,
    name: Name,
    words: Vec<String>,
}

fn words(text: &str) -> Vec<String> {
    let text = folded(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl<'a> TypedName<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, name: Name::new(text), words: words(text) }
    }

    /// An empty text shortens every name.
    pub fn fit(&self, player: &Player) -> Option<Fit> {
        if self.words.is_empty() {
            return self.text.is_empty().then_some(Fit::Shortened);
        }
        let name = Name::new(&player.name);
        let mut ids = player.id.iter().chain(player.ids.values());
        // One figure is a result, typed in the wrong place.
        if self.name.is(&name) || self.text.len() > 1 && ids.any(|id| same_id(id, self.text)) {
            return Some(Fit::Same);
        }
        let (mut theirs, mut typed) = (words(&player.name), Vec::from_iter(&self.words));
        typed.compact_sort_by_key(|word| std::cmp::Reverse(word.len()));
        let begins = typed.iter().all(|&word| {
            theirs.iter().position(|it| it.starts_with(word)).map(|at| theirs.remove(at)).is_some()
        });
        if begins && typed.iter().skip(1).all(|word| word.chars().count() == 1) {
            return Some(Fit::Shortened);
        }
        (begins || likeness(&self.name, &name).is_some()).then_some(Fit::Possible)
    }
}

pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    Name::new(a).is(&Name::new(b))
}

pub(crate) fn is_same_club(a: &str, b: &str) -> bool {
    Club::new(a).is(&Club::new(b))
}

/// Whether two entries for one event are one player: by their ids, or else by name and club.
pub(crate) fn is_one_player(a: &Player, b: &Player, share_a_club: impl Fn() -> bool) -> bool {
    let names = [a, b].map(|player| Name::new(&player.name));
    if let Some((one, other)) = a.id.as_ref().zip(b.id.as_ref()) {
        return same_id(one, other) && likeness(&names[0], &names[1]).is_some();
    }
    let years = a.born.zip(b.born).map(|(a, b)| (a.year(), b.year()));
    names[0].is(&names[1]) && years.is_none_or(|(a, b)| a == b) && share_a_club()
}
