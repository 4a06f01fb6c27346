//! Which team has White on board 1 (article 4).

use std::cmp::Reverse;

use super::field::TeamField;
use crate::event::{Colour, Points};

/// The rule of 4.3 that gave a match its colours. They are in the order of the article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourRule {
    /// Neither has played, so the first team's number decides.
    InitialColour = 1,
    /// Only one has a preference.
    OnlyPreference,
    /// They prefer different colours.
    BothPreferences,
    /// Only one's preference is strong.
    StrongPreference,
    /// The lower colour difference has White.
    ColourDifference,
    /// They swap the colours of the last time that theirs differed.
    Swapped,
    /// The first team has its preference.
    FirstTeamsPreference,
    /// The first team alternates.
    FirstTeamAlternates,
    /// The other team alternates.
    OtherTeamAlternates,
}

/// The first team of a pair, then the other (4.2). Virtual points do not count here (C.04.7, 1.5).
pub(super) fn first_team_first(field: &TeamField, mut pair: [usize; 2]) -> [usize; 2] {
    pair.sort_by_key(|&at| {
        let team = &field.teams[at];
        let secondary = if field.uses_secondary { team.secondary } else { Points::ZERO };
        (Reverse((team.primary, secondary)), at)
    });
    pair
}

/// The pair with White first, and the rule that says so.
pub(super) fn allocate(field: &TeamField, pair: [usize; 2]) -> ([usize; 2], ColourRule) {
    let [first, other] = first_team_first(field, pair);
    let (colour, rule) = colour_of_first(field, first, other);
    (if colour == Colour::White { [first, other] } else { [other, first] }, rule)
}

fn colour_of_first(field: &TeamField, first: usize, other: usize) -> (Colour, ColourRule) {
    let wish = field.preference(first);
    match (wish, field.preference(other)) {
        (Some(own), None) => return (own.colour, ColourRule::OnlyPreference),
        (None, Some(theirs)) => return (!theirs.colour, ColourRule::OnlyPreference),
        (Some(own), Some(theirs)) if own.colour != theirs.colour => {
            return (own.colour, ColourRule::BothPreferences);
        }
        (Some(own), Some(theirs)) if own.strength != theirs.strength => {
            let colour = if own.strength > theirs.strength { own.colour } else { !own.colour };
            return (colour, ColourRule::StrongPreference);
        }
        _ => {}
    }
    let [own, theirs] = [first, other].map(|team| field.teams[team].colours);
    let lower = if own.difference() < theirs.difference() { Colour::White } else { Colour::Black };
    let is_odd = field.teams[first].no.0 % 2 == 1;
    let initial = if is_odd { field.initial_colour } else { !field.initial_colour };
    // Only two teams without a colour so far get through all of these, so 4.3.1 can come last.
    [
        ((own.difference() != theirs.difference()).then_some(lower), ColourRule::ColourDifference),
        (own.swapped_with(theirs), ColourRule::Swapped),
        (wish.map(|wish| wish.colour), ColourRule::FirstTeamsPreference),
        (own.latest().map(|colour| !colour), ColourRule::FirstTeamAlternates),
        (theirs.latest(), ColourRule::OtherTeamAlternates),
    ]
    .into_iter()
    .find_map(|(colour, rule)| Some((colour?, rule)))
    .unwrap_or((initial, ColourRule::InitialColour))
}
