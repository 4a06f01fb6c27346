use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    ByeKind, Colour, Date, EntryKind, InCongress, Issuer, NightRules, Outcome, Points, Published,
    Rating, RatingKind, Round, Scale, StartNo,
};
use crate::tiebreak::Edition;

/// What an event is called, and where and when it was held.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The event's name.
    pub name: String,
    /// The section, where a congress has several under one name.
    pub section: Option<String>,
    /// The town or the hall.
    #[serde(rename = "place")]
    pub venue: Option<String>,
    /// The federation that it was held under.
    pub federation: Option<String>,
    /// The first day, which chooses the edition of the rules.
    pub first_day: Option<Date>,
    /// The last day.
    pub last_day: Option<Date>,
    /// The day of each round, where known.
    pub round_dates: BTreeMap<Round, Date>,
    /// The chief arbiter.
    pub arbiter: Option<String>,
    /// The rate of play, as written.
    pub time_control: Option<String>,
    /// The same in FIDE's code, such as `5400+30`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_code: Option<String>,
    /// The deputy arbiters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deputies: Vec<String>,
    /// What the event's TRF had besides. It may say anything of anybody, so it is never published.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept_lines: Vec<KeptLine>,
    /// The congress that it was made a section of. Other programs' files do not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub congress: Option<InCongress>,
    /// Where its pages are on the web, as the organiser gave it. Nothing is fetched from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub web_address: Option<String>,
    /// What each federation was last told with its results, by the keys of its form. It holds
    /// officers' addresses, so it is never published.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub submitted: BTreeMap<Issuer, BTreeMap<String, String>>,
}

impl Details {
    /// The chief arbiter and the deputies.
    pub fn officials(&self) -> impl Iterator<Item = &String> {
        self.arbiter.iter().chain(&self.deputies)
    }
}

/// A line of a TRF that is kept to be written again, such as a comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptLine {
    /// The line without its starting numbers.
    pub text: String,
    /// Those numbers, which follow the players. `None` is an empty board, or somebody who has left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Option<StartNo>>,
}

impl KeptLine {
    /// Its first three characters, such as `260`.
    pub fn code(&self) -> &str {
        self.text.get(..3).unwrap_or_default()
    }
}

/// How opponents were found. It decides the shape of the crosstable and how tie-breaks count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Paired round by round.
    Swiss,
    /// Pairings fixed in advance: an all-play-all or a match.
    RoundRobin,
    /// Losers drop out.
    Knockout,
    /// A challenge ladder. The rungs begin as the starting numbers, and whoever beats somebody
    /// higher takes their rung.
    Ladder,
}

impl Kind {
    /// Whether places go by points.
    pub fn goes_by_score(self) -> bool {
        matches!(self, Self::Swiss | Self::RoundRobin)
    }
}

/// An event's rules, as far as they are stated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct EventRules {
    /// What each result is worth.
    pub scoring: Scoring,
    /// Swiss, round robin, knockout or ladder.
    pub kind: Option<Kind>,
    /// The scale of the ratings.
    pub scale: Option<Scale>,
    /// The last round that is planned.
    pub planned_rounds: Option<Round>,
    /// The colour drawn for the top player of round 1.
    pub initial_colour: Option<Colour>,
    /// The pairing system with its settings, such as `dutch:accelerate=baku`. For one that Wallchart
    /// lacks it is FIDE's code, in capitals.
    pub pairing_system: Option<String>,
    /// Every player in the order used for pairing, if that is not by starting number.
    pub pairing_order: Vec<StartNo>,
    /// Virtual points. They override any acceleration named in `pairing_system`.
    pub acceleration: Vec<Acceleration>,
    /// Players who must be kept apart.
    pub forbidden: Vec<Forbidden>,
    /// The tie-break codes that apply after the score, separated by spaces.
    pub tiebreaks: Option<String>,
    /// The edition of FIDE's tie-break rules, if it is not the one of the event's date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<Edition>,
    /// In an all-play-all, the results of anybody who leaves with under half their games do not
    /// count in the standings.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drops_early_leavers: bool,
    /// What an unrated player counts as in measures of fairness, if not the lowest rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrated_as: Option<Rating>,
    /// The prize list, as it was typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes: Option<String>,
    /// Final places that stand whatever the scores and tie-breaks say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub placings: Vec<Placing>,
    /// The result as the file printed it. [`Event::published`](super::Event::published) tells
    /// whether it still holds. Placings outrank it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published: Option<Box<Published>>,
    /// On a ladder, how many rungs up a player may challenge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<u16>,
    /// The rating system that the file says its ratings are from, such as `ecf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating_system: Option<String>,
    /// The rating that seeds the players, and then those that stand in for it. Empty if the ratings
    /// came with the file or were typed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seeded_by: Vec<RatingKind>,
    /// Who may enter, as a category that was typed, such as `U1800`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// The number in the hall of its top board, if that does not follow from the sections before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_board: Option<u16>,
    /// It is an event of club nights. Its last round is planned only when the season is ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nights: Option<NightRules>,
}

/// A place set by a play-off or a published order. Several players may share one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// Whose place it is.
    pub player: StartNo,
    /// The place, counted from 1.
    pub place: u32,
    /// Why. It is shown with the standings.
    pub note: String,
}

impl Placing {
    /// A player's place, and the reason for it.
    pub fn new(player: StartNo, place: u32, note: impl Into<String>) -> Self {
        Self { player, place, note: note.into() }
    }
}

/// Virtual points that one player carries into the pairing of one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Acceleration {
    pub player: StartNo,
    pub round: Round,
    pub points: Points,
}

/// No two of these players may be paired from the first round to the last, both included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Forbidden {
    pub players: Vec<StartNo>,
    pub first_round: Round,
    pub last_round: Round,
}

/// What each result is worth. The default is 1, ½, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Scoring {
    pub win: Points,
    pub draw: Points,
    pub loss: Points,
    /// Win, draw and loss with Black, where they differ from those with White.
    pub with_black: Option<[Points; 3]>,
    pub forfeit_win: Points,
    pub forfeit_loss: Points,
    pub pairing_bye: Points,
    pub full_bye: Points,
    pub half_bye: Points,
    /// What a zero-point bye scores, and an absence too.
    pub zero_bye: Points,
    /// What a game without a result counts for in pairing.
    pub adjourned: Points,
}

impl Default for Scoring {
    fn default() -> Self {
        Self::new(Points::ONE, Points::HALF, Points::ZERO)
    }
}

impl Scoring {
    /// Unplayed wins are worth a win, half-point byes a draw, and other unplayed rounds nothing.
    pub fn new(win: Points, draw: Points, loss: Points) -> Self {
        Self {
            win,
            draw,
            loss,
            with_black: None,
            forfeit_win: win,
            forfeit_loss: Points::ZERO,
            pairing_bye: win,
            full_bye: win,
            half_bye: draw,
            zero_bye: Points::ZERO,
            adjourned: draw,
        }
    }

    /// What an entry adds to the score, once its round has begun.
    pub fn worth(&self, entry: EntryKind) -> Points {
        match entry {
            EntryKind::Played { outcome, colour, .. } => {
                let [win, draw, loss] = match (colour, self.with_black) {
                    (Some(Colour::Black), Some(with_black)) => with_black,
                    _ => [self.win, self.draw, self.loss],
                };
                match outcome {
                    Outcome::Win => win,
                    Outcome::Draw => draw,
                    Outcome::Loss => loss,
                }
            }
            EntryKind::Forfeit { won: true, .. } => self.forfeit_win,
            EntryKind::Forfeit { won: false, .. } => self.forfeit_loss,
            EntryKind::Pending { .. } => Points::ZERO,
            EntryKind::Bye(ByeKind::Pairing) => self.pairing_bye,
            EntryKind::Bye(ByeKind::Full) => self.full_bye,
            EntryKind::Bye(ByeKind::Half) => self.half_bye,
            EntryKind::Bye(ByeKind::Zero) | EntryKind::Absent => self.zero_bye,
        }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Points> {
        let games =
            [self.win, self.draw, self.loss, self.forfeit_win, self.forfeit_loss, self.adjourned];
        let byes = [self.pairing_bye, self.full_bye, self.half_bye, self.zero_bye];
        games.into_iter().chain(byes).chain(self.with_black.into_iter().flatten())
    }
}
