//! Tie-breaks in order.

use std::{fmt, str::FromStr};

use super::Tiebreak;
use crate::{SpecError, event::Kind};

/// The tie-breaks that apply after the score, in order. It is read from codes and names of lists,
/// separated by spaces or commas, and prints as codes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TiebreakOrder(pub Vec<Tiebreak>);

/// A ready-made list.
#[derive(Debug, PartialEq, Eq)]
pub struct NamedOrder {
    key: &'static str,
    name: &'static str,
    codes: &'static str,
    suits: Option<Kind>,
}

/// FIDE prescribes no list. The first that suits an event is its default.
static NAMED: &[NamedOrder] = &[
    named("fide-swiss", "FIDE Swiss", "DE BH/C1 BH SB WIN", Some(Kind::Swiss)),
    named("fide-rated", "FIDE Swiss by ratings", "DE ARO/C1 TPR BH/C1 SB", Some(Kind::Swiss)),
    named("fide-round-robin", "FIDE round robin", "DE WIN SB KS", Some(Kind::RoundRobin)),
    named("uschess", "US Chess Swiss", "MMED SOLK CUM OCUM", Some(Kind::Swiss)),
    named("uschess-round-robin", "US Chess round robin", "USSB H2H", Some(Kind::RoundRobin)),
    named("morrell", "Morrell", "DE HPB OAVG BH SB PS", Some(Kind::Swiss)),
    named("none", "No tie-breaks", "", None),
];

const fn named(
    key: &'static str,
    name: &'static str,
    codes: &'static str,
    suits: Option<Kind>,
) -> NamedOrder {
    NamedOrder { key, name, codes, suits }
}

impl NamedOrder {
    /// Every ready-made list.
    pub fn all() -> &'static [Self] {
        NAMED
    }

    /// What is typed to choose it, such as `uschess`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Such as `US Chess Swiss`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its tie-breaks.
    pub fn list(&self) -> TiebreakOrder {
        TiebreakOrder::known_in(self.codes).0
    }

    /// Whether it is meant for this kind of event.
    pub fn suits(&self, kind: Kind) -> bool {
        self.suits.is_none_or(|suited| suited == kind)
    }
}

impl TiebreakOrder {
    pub(crate) fn default_for(kind: Kind) -> Self {
        NAMED.iter().find(|named| named.suits(kind)).map(NamedOrder::list).unwrap_or_default()
    }

    /// What is understood of a text, and the words that are not, each with the reason.
    pub(crate) fn known_in(text: &str) -> (Self, Vec<(&str, SpecError)>) {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for word in words_of(text) {
            match NAMED.iter().find(|named| named.key.eq_ignore_ascii_case(word)) {
                Some(named) => known.extend(named.list().0),
                None => match word.parse() {
                    Ok(tiebreak) => known.push(tiebreak),
                    Err(error) => unknown.push((word, error)),
                },
            }
        }
        (Self(known), unknown)
    }

    /// The ready-made list that has these tie-breaks, if there is one.
    pub fn named(&self) -> Option<&'static NamedOrder> {
        let codes = self.0.iter().map(Tiebreak::name);
        NAMED.iter().find(|named| named.list().0.iter().map(Tiebreak::name).eq(codes.clone()))
    }
}

pub(super) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

impl FromStr for TiebreakOrder {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (list, unknown) = Self::known_in(text);
        let errors: Vec<String> = unknown.into_iter().map(|(_, error)| error.0).collect();
        if errors.is_empty() { Ok(list) } else { Err(SpecError(errors.join("\n"))) }
    }
}

impl fmt::Display for TiebreakOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes: Vec<String> = self.0.iter().map(Tiebreak::to_string).collect();
        f.pad(&if codes.is_empty() { "none".to_owned() } else { codes.join(" ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_list_is_understood_and_found_again() {
        for named in NamedOrder::all() {
            let list: TiebreakOrder = named.codes.parse().unwrap();
            assert_eq!(list.to_string().parse::<TiebreakOrder>().unwrap().named(), Some(named));
        }
    }

    #[test]
    fn a_named_list_can_be_extended() {
        let list: TiebreakOrder = "USChess, TPN".parse().unwrap();
        assert_eq!(list.to_string(), "MMED SOLK CUM OCUM TPN");
    }
}
