//! The review of an event, in sentences.

use wallchart_core::{
    event::Event,
    fairness::{FairnessReview, Measure, Opposition, ReplayAssumption, ScoreGroup, Unit},
    people::forename_first,
};

use super::{
    conditions,
    notation::{Notation, rating_noun},
};
use crate::words::{counted, listed, ordinal};

/// An event with its review, to be told in words and tables.
pub(super) struct ReviewWriter<'a> {
    pub(super) event: &'a Event,
    pub(super) review: &'a FairnessReview,
}

impl ReviewWriter<'_> {
    pub(super) fn is_rated(&self) -> bool {
        !matches!(self.review.assumption, Some(ReplayAssumption::NobodyRated { .. }))
    }

    pub(super) fn rating(&self) -> Notation {
        Notation::single(Unit::Rating, self.event.scale())
    }

    pub(super) fn name(&self, draw: &Opposition) -> String {
        forename_first(self.event.label(draw.no))
    }

    pub(super) fn group(&self, draw: &Opposition) -> &ScoreGroup {
        &self.review.groups[draw.group]
    }

    /// Such as `4/6`.
    pub(super) fn score(&self, draw: &Opposition) -> String {
        let score = self.group(draw).score;
        self.review
            .possible
            .map_or_else(|| score.to_string(), |possible| format!("{score}/{possible}"))
    }

    /// Such as `3rd`, or `equal 3rd`.
    pub(super) fn place(&self, draw: &Opposition) -> String {
        let group = self.group(draw);
        format!("{}{}", if group.players > 1 { "equal " } else { "" }, ordinal(group.place as u32))
    }

    /// Such as "84 more than the others on 4/6".
    pub(super) fn excess(&self, draw: &Opposition) -> Option<String> {
        let (excess, score) = (draw.excess?, self.score(draw));
        let size = self.rating().plain(excess.abs());
        let others = if self.group(draw).players == 2 { "the other player" } else { "others" };
        Some(match excess > 0.0 {
            _ if size == self.rating().plain(0.0) => {
                format!("the same as those of {others} on {score}")
            }
            true => format!("{size} more than those of {others} on {score}"),
            false => format!("{size} less than those of {others} on {score}"),
        })
    }

    /// Whether each player has played each of the others equally often.
    fn all_met(&self) -> bool {
        let (draws, others) = (&self.review.draws, self.event.players().len() as u32 - 1);
        draws.iter().all(|draw| draw.games == draws[0].games && draw.games.is_multiple_of(others))
    }

    /// Who had the hardest draw for their score and who the easiest, if any draws differed.
    pub(super) fn extremes(&self) -> Option<[&Opposition; 2]> {
        let compared = || {
            self.review
                .draws
                .iter()
                .filter(|draw| draw.excess.is_some_and(|excess| excess.abs() > 1e-9))
        };
        let excess = |draw: &Opposition| draw.excess.unwrap_or(0.0);
        let hardest = compared().min_by(|a, b| excess(b).total_cmp(&excess(a)))?;
        Some([hardest, compared().min_by(|a, b| excess(a).total_cmp(&excess(b)))?])
    }

    pub(super) fn lead(&self) -> String {
        match self.extremes() {
            _ if self.review.all_play_all && !self.all_met() => {
                "This is an all-play-all, so nobody has tougher pairings. The opposition differs \
                 only because players do not meet themselves, and because some games have not \
                 been played."
                    .to_owned()
            }
            _ if self.review.all_play_all => {
                "Everybody met everybody, so nobody had tougher pairings. The opposition differs \
                 only because players do not meet themselves."
                    .to_owned()
            }
            _ if !self.is_rated() => "Nobody has a rating, so the strength of the opposition is \
                shown by the opponents' final scores."
                .to_owned(),
            Some([hardest, easiest]) if hardest.group == easiest.group => format!(
                "The toughest and the easiest pairings both went to players who scored {}. The \
                 opponents of {} averaged {} more than those of {}.",
                self.score(hardest).replace('/', " out of "),
                self.name(hardest),
                self.rating().plain(hardest.aro.unwrap_or(0.0) - easiest.aro.unwrap_or(0.0)),
                self.name(easiest)
            ),
            Some([hardest, easiest]) => format!(
                "{} had the toughest pairings for their score: their opponents averaged {}. {} \
                 had the easiest: {}.",
                self.name(hardest),
                self.excess(hardest).unwrap_or_default(),
                self.name(easiest),
                self.excess(easiest).unwrap_or_default()
            ),
            None if self.review.measure(Measure::AroSpread).is_some() => {
                "Players on the same score met equally strong opposition.".to_owned()
            }
            None => "No two players are on the same score, so their pairings cannot be compared."
                .to_owned(),
        }
    }

    pub(super) fn findings(&self) -> Vec<String> {
        let count = |measure| self.review.measure(measure).map(|value| value as usize);
        let (noun, rating) = (rating_noun(self.event.scale()), self.rating());
        let spread = self.review.measure(Measure::AroSpread).map(|spread| {
            format!(
                "The average {noun} of a player's opponents (ARO) typically differed by {} from \
                 that of everybody on the same score.",
                rating.with_unit(rating.plain(spread))
            )
        });
        let places = self.extremes().map(|[hardest, easiest]| {
            if hardest.group == easiest.group {
                return format!("On points, both came {}.", self.place(hardest));
            }
            format!(
                "On points, {} came {}, and {} came {}.",
                self.name(hardest),
                self.place(hardest),
                self.name(easiest),
                self.place(easiest)
            )
        });
        let rides = count(Measure::EasyRides).zip(count(Measure::HardRides)).map(|(easy, hard)| {
            format!(
                "In the top half, {} had opponents weaker than the field's average. In the \
                 bottom half, {} had opponents stronger than it.",
                some(easy, "player"),
                some(hard, "player")
            )
        });
        let colours = count(Measure::ColoursRefused).zip(count(Measure::ColourImbalance));
        let colours = colours.map(|(refused, uneven)| {
            format!(
                "Players {}. {} ended with uneven colours (two or more extra Whites or Blacks).",
                refusals(refused),
                crate::words::capitalised(&some(uneven, "player"))
            )
        });
        let games = counted(self.event.games_played(), "game");
        let floats = count(Measure::Floats).map(|floats| {
            format!("In {floats} of {games} the two players were on different scores.")
        });
        if self.review.all_play_all {
            return colours.into_iter().collect();
        }
        [places, spread, self.strongest_opposition(), rides, colours, floats]
            .into_iter()
            .flatten()
            .collect()
    }

    fn strongest_opposition(&self) -> Option<String> {
        let counted = || self.review.draws.iter().filter(|draw| draw.counted);
        let highest = counted().filter_map(|draw| draw.aro).reduce(f64::max)?;
        let hardest: Vec<&Opposition> =
            counted().filter(|draw| draw.aro == Some(highest)).collect();
        let (first, aro) = (hardest.first()?, self.rating().plain(highest));
        let leaders = self.group(self.review.draws.first()?).players;
        let who = listed(
            hardest
                .iter()
                .take(3)
                .map(|draw| format!("{} ({})", self.name(draw), self.place(draw))),
        );
        Some(match (first.group, leaders) {
            (0, 1) => format!(
                "{}, on the top score, met the strongest opponents of all, who averaged {aro}.",
                self.name(first)
            ),
            (0, _) => format!(
                "{}, one of {leaders} on the top score, met the strongest opponents of all, who \
                 averaged {aro}.",
                self.name(first)
            ),
            _ => format!(
                "The strongest opponents of all, averaging {aro}, were met by {who}, and not by \
                 anybody on the top score."
            ),
        })
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        let unrated = self.review.assumption.as_ref().filter(|_| self.is_rated());
        let unrated = unrated.map(|assumed| conditions::assumption(assumed, self.event.scale()));
        let left_out = self.review.draws.iter().filter(|draw| !draw.counted).count();
        let left_out = (left_out > 0).then(|| {
            let who = counted(left_out, "player");
            if !self.is_rated() {
                return "A hollow dot in the chart is somebody who played fewer than half the rounds.".into();
            }
            format!(
                "The figures for opposition leave out {who} who played fewer than half the \
                 rounds, shown as hollow dots in the chart."
            )
        });
        let rounds = self.event.rounds().is_none().then(|| {
            "The rounds are not known, so floats and due colours cannot be measured.".to_owned()
        });
        let colours = self.review.measure(Measure::ColourImbalance).is_none();
        let colours = colours.then(|| "The colours are not known.".to_owned());
        let teams = self.event.team_play().map(|_| {
            "This is a team event. Opponents and colours came from the teams' matches and board \
             orders, so these figures say nothing about a pairing system."
                .to_owned()
        });
        [teams, unrated, left_out, rounds, colours].into_iter().flatten().collect()
    }
}

/// `no player`, `1 player`, `2 players`.
fn some(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { counted(count, noun) }
}

pub(super) fn refusals(times: usize) -> String {
    match times {
        0 => "always had their due colour".to_owned(),
        1 => "missed their due colour once".to_owned(),
        _ => format!("missed their due colour {times} times"),
    }
}
