//! Sections as entry forms name them, their order, and their limits.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::EntrySheet;
use crate::{
    event::{Event, Player, Rating, Speed},
    people::folded,
    running::ChangeError,
    sorting::CompactSort,
    standings::{Category, year_of},
};

/// What British congresses call their sections, the strongest first.
const USUAL_ORDER: [&str; 12] = [
    "masters",
    "championship",
    "open",
    "premier",
    "challenger",
    "major",
    "inter",
    "minor",
    "improver",
    "novice",
    "beginner",
    "junior",
];

/// A section that is yet to be made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    /// Such as `Major`.
    pub name: String,
    /// Who may enter, as a category.
    pub limit: Option<String>,
}

impl Section {
    /// Each line, or part between semicolons, as in `Open; Major: U1800; U1500`.
    ///
    /// # Errors
    /// If a limit is not understood, or two have one name.
    pub fn all_in(text: &str) -> Result<Vec<Self>, ChangeError> {
        let mut sections: Vec<Self> = Vec::new();
        for line in text.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
            let (name, limit) = match line.split_once(':') {
                Some((name, limit)) => (name.trim(), Some(limit.parse::<Category>()?.to_string())),
                None if line.parse::<Category>().is_ok() => (line, Some(line.to_owned())),
                None => (line, Self::on_a_form(line).and_then(|section| section.limit)),
            };
            if name.is_empty() || sections.iter().any(|other| other.is_called(name)) {
                return Err("Each section needs a name of its own.".into());
            }
            sections.push(Self { name: name.to_owned(), limit });
        }
        Ok(sections)
    }

    /// From an answer such as `Open (£35)`, `Major (under 1900) - £30` or `U1500`. The fee and any
    /// remark are passed over. `None` if nothing is left.
    pub fn on_a_form(answer: &str) -> Option<Self> {
        let spaced = answer.replace(['(', '['], " ( ").replace([')', ']', ',', ':'], " ( ");
        let mut words = spaced.split_whitespace().peekable();
        let (mut name, mut limit, mut has_ended) = (Vec::new(), None, false);
        while let Some(word) = words.next() {
            let small = word.to_lowercase();
            let figure = |text: &str| text.trim_start_matches(['-', '/']).parse::<u16>().ok();
            let under = match ["under", "u", "<"].iter().find_map(|it| small.strip_prefix(it)) {
                Some("") => words.next_if(|next| figure(next).is_some()).and_then(figure),
                other => other.and_then(figure),
            };
            let is_fee =
                small.contains(['£', '€', '$']) || ["gbp", "eur", "usd"].contains(&&*small);
            if let Some(under) = under {
                // `Open (£35, U18 £25)` has a fee for juniors, and no limit.
                let is_a_discount =
                    under < 100 && !name.is_empty() && answer.matches(['£', '€', '$']).count() > 1;
                limit = limit.or((!is_a_discount).then(|| format!("U{under}")));
            } else if is_fee || word == "(" || !word.contains(char::is_alphanumeric) && word != "&"
            {
                has_ended |= !name.is_empty() || limit.is_some();
            } else if !has_ended
                && !["the", "section", "entry", "ticket", "rated"].contains(&&*small)
            {
                name.push(word);
            }
        }
        let name = match name[..] {
            [] => limit.clone()?,
            // `Section A`, `Section 2`.
            [only] if only.len() == 1 && answer.to_lowercase().contains("section") => {
                format!("Section {}", only.to_uppercase())
            }
            _ => crate::words::capitalised(&name.join(" ")),
        };
        Some(Self { name, limit: limit.filter(|limit| limit.parse::<Category>().is_ok()) })
    }

    /// Whether its name is one that sections usually have, or it has a limit.
    pub fn is_usual(&self) -> bool {
        self.limit.is_some() || self.usual_place().is_some()
    }

    fn usual_place(&self) -> Option<usize> {
        let name = folded(&self.name);
        USUAL_ORDER.iter().rposition(|usual| name.split(' ').any(|word| word.starts_with(usual)))
    }

    /// Case and accents do not count.
    pub fn is_called(&self, name: &str) -> bool {
        folded(&self.name) == folded(name)
    }

    /// Whether a section that is there already is this one, as `Major U1900` is `Major`.
    pub(super) fn is_like(&self, name: &str) -> bool {
        Self::on_a_form(name).is_some_and(|other| {
            self.is_called(&other.name)
                && self.limit.as_ref().zip(other.limit.as_ref()).is_none_or(|(a, b)| a == b)
        })
    }
}

impl EntrySheet {
    /// The sections that the organiser states, in that order, with any limit that only the sheet
    /// gives. If they state only some of the sheet's, the sheet's order stands.
    pub fn sections_with(&self, stated: Vec<Section>) -> Vec<Section> {
        let is_it = |own: &Section, it: &Section| own.is_called(&it.name) || own.is_like(&it.name);
        let mut all = self.sections_in_order();
        if !all.iter().all(|own| stated.iter().any(|it| is_it(own, it))) {
            for section in stated {
                match all.iter_mut().find(|own| is_it(own, &section)) {
                    Some(own) => own.limit = section.limit.or(own.limit.take()),
                    None => all.push(section),
                }
            }
            return all;
        }
        let with_limit = |it: Section| {
            let own = all.iter().find(|own| is_it(own, &it)).and_then(|own| own.limit.clone());
            Section { limit: it.limit.or(own), ..it }
        };
        stated.into_iter().map(with_limit).collect()
    }

    /// Its sections, the strongest first: by their limits and their usual names, and where those
    /// do not say, by the ratings of those who have entered. Side events at other speeds come last.
    pub fn sections_in_order(&self) -> Vec<Section> {
        let under = |section: &Section| {
            section.limit.as_ref()?.strip_prefix(['U', 'u'])?.parse::<u16>().ok()
        };
        let top = |section: &Section| {
            let entries =
                self.entries.iter().filter(|it| it.section.as_ref() == Some(&section.name));
            let own =
                |player: &Player| player.rating.or(player.ratings.iter().map(|it| it.rating).max());
            entries.filter_map(|entry| own(&entry.player)).max()
        };
        let mut sections = self.sections.clone();
        let all_usual = sections.iter().all(|it| it.usual_place().is_some());
        sections.compact_sort_by_cached_key(|section| {
            let speed = Speed::named_in(&section.name).unwrap_or(Speed::Standard);
            let place = section.usual_place();
            let strength = match (all_usual, under(section)) {
                (true, _) => 0,
                (false, Some(limit)) => limit,
                (false, None) if place.is_some_and(|place| place < 3) => u16::MAX,
                (false, None) => top(section).map_or(0, |rating| rating.0),
            };
            let limit = under(section).unwrap_or(u16::MAX);
            (speed, Reverse(strength), place, Reverse(limit), section.name.clone())
        });
        sections
    }
}

/// Whether a player is known to be outside the event's limit. The unrated are under any rating.
pub fn is_over_limit(event: &Event, player: &Player) -> bool {
    let limit = event.rules().limit.as_ref().and_then(|limit| limit.parse::<Category>().ok());
    let refuses = |player: &Player| {
        limit.as_ref().is_some_and(|limit| limit.admits(player, year_of(event)) == Some(false))
    };
    refuses(player) && (player.rating.is_some() || refuses(&player.clone().rated(Rating(1))))
}
