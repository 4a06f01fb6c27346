//! The player list that a federation's list gives for some games: only their players, each with the
//! rating of the right system and speed.

use serde::{Deserialize, Serialize};

use super::{ListedPlayer, Options, RatingError, Scheme, SystemChoice, by_speed::speed_of_play};
use crate::{
    event::{Event, Issuer, Speed},
    people::{EntrySource, FederationList, ListSummary, MatchedLine},
};

/// The few lines that were taken from a federation's list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CopiedLines {
    /// As a plain list of the same people would have them.
    pub players: Vec<ListedPlayer>,
    /// What had to be assumed, in sentences.
    pub notes: Vec<String>,
}

impl CopiedLines {
    /// For [`Options::players`], to rate these events under the other options.
    ///
    /// # Errors
    /// If the events do not belong on one list.
    pub fn for_events(
        list: &FederationList,
        events: &[Event],
        options: &Options,
    ) -> Result<Self, RatingError> {
        let lines = list.lines_of(&Vec::from_iter(events.iter().map(EntrySource::Event)));
        let rated = |MatchedLine { line, player, .. }: &MatchedLine| ListedPlayer {
            rating: line.ratings().next().map(|it| it.rating.rating),
            id: Some(line.id.to_owned()),
            ..player.clone()
        };
        let players = Some(lines.iter().map(rated).collect());
        let scheme = SystemChoice::new(events, &Options { players, ..options.clone() })?.scheme;
        Ok(Self::new(list.summary(), lines, &scheme, speed_of_play(&scheme, events)))
    }

    pub(crate) fn new(
        summary: &ListSummary,
        lines: Vec<MatchedLine>,
        scheme: &Scheme,
        wanted: Speed,
    ) -> Self {
        let federation = Issuer::ALL.into_iter().find(|issuer| issuer.key() == scheme.name());
        let issuer = federation.filter(|&it| !summary.speeds(it).is_empty());
        let (is_own, issuer) = (issuer.is_some(), issuer.unwrap_or(summary.issuer));
        let speeds = summary.speeds(issuer);
        let speed = speeds.iter().find(|&&it| it == wanted).or(speeds.first());
        let speed = speed.copied().unwrap_or(wanted);
        let mut notes = Vec::new();
        if let Some(federation) = federation.filter(|_| !is_own) {
            notes.push(format!(
                "The {} has no {federation} ratings, so its {issuer} ratings are used in their place.",
                summary.title()
            ));
        }
        // Whoever takes a player list says so of any other speed.
        if speed != wanted && speed == Speed::Standard {
            notes.push(format!(
                "The {} has no {wanted} ratings, so its standard ratings are used.",
                summary.title()
            ));
        }
        if summary.ratings.iter().any(|kind| kind.list == issuer && kind.revised) {
            notes.push(
                "The list's revised ratings are used, since the next list builds on them."
                    .to_owned(),
            );
        }
        // K and the index mean something only in their own system, and K only at its own speed.
        let has_k = is_own && summary.issuer == Issuer::Fide;
        let is_kept = |other: Speed| !has_k || other == speed || other == Speed::Standard;
        let copy = |MatchedLine { line, mut player, .. }| {
            let own = line.latest_on(issuer, speed);
            let standard = line.latest_on(issuer, Speed::Standard);
            let rating = own.or(standard.filter(|_| scheme.starts_from_standard()));
            player.rating = rating.map(|it| it.rating.rating);
            player.k = own.and_then(|it| it.k).filter(|_| has_k).map(u16::from);
            let index = line.index.filter(|_| is_own && issuer == Issuer::Dwz && own.is_some());
            player.games = index.or(own.and_then(|it| it.games).map(u16::from)).map(u32::from);
            let kept = speeds.iter().filter(|&&speed| is_kept(speed));
            player.ratings =
                kept.filter_map(|&it| Some(line.latest_on(issuer, it)?.rating)).collect();
            player
        };
        Self { players: lines.into_iter().map(copy).collect(), notes }
    }
}
