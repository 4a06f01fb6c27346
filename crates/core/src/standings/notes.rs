//! What a reader of the standings should be told.

use super::{Category, Standings, category::year_of};
use crate::{
    event::{Kind, Scale},
    people::{forename_first, some_people},
    tiebreak::{Edition, Tiebreak, TiebreakOrder, Total},
};

impl Standings<'_> {
    /// Sentences on tie-breaks that could not be used or are out of place, and on withdrawals
    /// from a knockout.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.keizer().is_some() {
            let idle = "Tie-breaks are not used here: players with equal Keizer totals keep their \
                 earlier order.";
            return Vec::from_iter((!self.tiebreaks().is_empty()).then(|| idle.to_owned()));
        }
        if let (None, Some(stated)) = (&self.options.tiebreaks, &self.event().rules().tiebreaks) {
            let unknown: Vec<&str> =
                TiebreakOrder::known_in(stated).1.iter().map(|&(code, _)| code).collect();
            if !unknown.is_empty() {
                let differs = match self.published() {
                    Some(_) => "",
                    None => " The order here may differ from the published one.",
                };
                notes.push(format!(
                    "The event's tie-breaks include {}, which Wallchart cannot work out for \
                     players.{differs}",
                    unknown.join(", ")
                ));
            }
        }
        if self.kind() == Kind::Knockout && self.options.after.is_none() {
            let withdrawn = self.event().players().iter().filter(|it| it.withdrawn_after.is_some());
            notes.extend(
                withdrawn.map(|player| format!("{} has withdrawn.", forename_first(&player.name))),
            );
        }
        let mut causes: Vec<(&str, Vec<String>)> = Vec::new();
        for (at, tiebreak) in self.tiebreaks().iter().enumerate() {
            let Some(cause) = self.trouble(at, tiebreak) else { continue };
            match causes.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, codes)) => codes.push(tiebreak.to_string()),
                None => causes.push((cause, vec![tiebreak.to_string()])),
            }
        }
        notes.extend(causes.iter().map(|(cause, codes)| format!("{}: {cause}", codes.join(", "))));
        notes
    }

    fn trouble(&self, at: usize, tiebreak: &Tiebreak) -> Option<&'static str> {
        let unusable = !tiebreak.depends_on_the_tie()
            && self.event().games_played() > 0
            && self.ranking.values[at].iter().all(Option::is_none);
        if unusable && let Total::Undefined(cause) = self.working(0, at).total {
            return Some(cause);
        }
        let since_2026 = self.edition() >= Edition::Of2026;
        match tiebreak.definition().code() {
            "BH" | "FB" | "AOB" if since_2026 && self.kind() == Kind::RoundRobin => {
                Some("FIDE's rules do not allow Buchholz in a round robin.")
            }
            "STD" | "TPN" | "RTNG" if !since_2026 => Some("Not in FIDE's rules before 2026."),
            "TPR" | "PTP" | "APRO" | "APPO" | "OPERF"
                if self.ranking.context.competitors.scale == Scale::Grade =>
            {
                Some("This tie-break is meant for four-digit ratings, and this event has grades.")
            }
            _ => None,
        }
    }

    /// A sentence on players who are left out of a category for want of a fact, or on an empty one.
    pub fn note_on(&self, category: &Category) -> Option<String> {
        let year = year_of(self.event());
        let in_order = self.places().iter().map(|place| place.player);
        let left_out =
            in_order.filter(|&at| category.admits(&self.event().players()[at], year).is_none());
        let left_out = Vec::from_iter(left_out.map(|at| self.event().label_at(at)));
        let unknown = left_out.len();
        let cause = match year {
            None if category.needs_year() => {
                "the event has no date from which to work out ages (a category such as \"born \
                 from 2008\" needs none)"
            }
            _ => "not enough is known about them",
        };
        let (players, name) =
            (if unknown == 1 { "player is" } else { "players are" }, category.name());
        match unknown {
            0 if self.places_in(category).is_empty() => {
                Some(format!("No player is listed in the category \"{name}\"."))
            }
            0 => None,
            _ => {
                let names = some_people(left_out.into_iter()).unwrap_or_default();
                let remedy = category.stand_in().map(|tag| {
                    format!(
                        " Give anybody who belongs in it a year of birth, or the tag \"{tag}\"."
                    )
                });
                Some(format!(
                    "{unknown} {players} left out of \"{name}\" because {cause}. In order of place: {names}.{}",
                    remedy.unwrap_or_default()
                ))
            }
        }
    }
}
