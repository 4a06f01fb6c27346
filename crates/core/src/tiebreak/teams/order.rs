//! Team tie-breaks in order.

use std::{fmt, str::FromStr};

use super::{
    TeamTiebreak,
    code::{TeamDefinition, TeamForm, TeamRule},
};
use crate::{
    SpecError,
    event::{Kind, TeamScore},
    tiebreak::order::words_of,
};

/// The tie-breaks that apply after the primary score, in order. It is read from codes and names of
/// lists, separated by spaces or commas, and prints as codes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamTiebreakOrder(pub Vec<TeamTiebreak>);

impl TeamTiebreakOrder {
    /// The ready-made lists: what is typed, the name, and the codes. FIDE prescribes none.
    pub const NAMED: [(&str, &str, &str); 4] = [
        ("league", "League", "MPvGP EDE"),
        ("team-swiss", "Team Swiss", "MPvGP EDE EMGSB/C1 BH"),
        ("olympiad", "Olympiad", "OSB GPTS OMP"),
        ("none", "No tie-breaks", ""),
    ];

    pub(crate) fn default_for(kind: Kind) -> Self {
        let key = match kind {
            Kind::Swiss => "team-swiss",
            Kind::RoundRobin => "league",
            Kind::Knockout | Kind::Ladder => "none",
        };
        Self::known_in(key).0
    }

    /// What is understood of a text, and the words that are not, each with the reason.
    pub(crate) fn known_in(text: &str) -> (Self, Vec<(&str, SpecError)>) {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for word in words_of(text) {
            let named = Self::NAMED.iter().find(|(key, ..)| key.eq_ignore_ascii_case(word));
            for code in words_of(named.map_or(word, |named| named.2)) {
                match code.parse() {
                    Ok(tiebreak) => known.push(tiebreak),
                    Err(error) => unknown.push((word, error)),
                }
            }
        }
        (Self(known), unknown)
    }

    /// The score that it begins with, as FIDE's lists do, if it names one.
    pub(crate) fn primary(&self) -> Option<TeamScore> {
        let TeamForm::Own(TeamDefinition { rule: TeamRule::Score(score), .. }, _) =
            self.0.first()?.form
        else {
            return None;
        };
        *score
    }
}

impl FromStr for TeamTiebreakOrder {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (list, unknown) = Self::known_in(text);
        let errors: Vec<String> = unknown.into_iter().map(|(_, error)| error.0).collect();
        if errors.is_empty() { Ok(list) } else { Err(SpecError(errors.join("\n"))) }
    }
}

impl fmt::Display for TeamTiebreakOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes: Vec<String> = self.0.iter().map(TeamTiebreak::to_string).collect();
        f.pad(&if codes.is_empty() { "none".to_owned() } else { codes.join(" ") })
    }
}
