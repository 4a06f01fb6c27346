//! The list of measures: what each is called, and how to speak of it.

use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use super::statistics::mean;
use crate::SpecError;

/// What a measure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Rating points, or grade points where the field has grades.
    Rating,
    /// From 0 to 1.
    Share,
    /// Players, games or places.
    Count,
    /// Points scored.
    Score,
    /// A pure number, such as a correlation.
    Ratio,
}

/// Which way a measure is fairer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Better {
    Lower,
    Higher,
    NearerZero,
    /// Neither way is better: the measure only describes.
    Neither,
}

/// Each line: the variant, its key, unit and better end; its name; what it is; and what more of it
/// and less of it are called.
macro_rules! measures {
    ($($variant:ident $key:literal $unit:ident $better:ident
        $name:literal $meaning:literal $more:literal $less:literal;)*) => {
        /// Something that is measured in each replay. It is read and printed as its key, such as
        /// `aro_spread`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Measure {
            $(#[doc = $meaning] $variant,)*
        }

        impl Measure {
            /// Every measure, related ones together.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in data files and settings.
            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)* }
            }

            /// Its name for people.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it is, in a sentence.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }

            /// What it is counted in.
            pub fn unit(self) -> Unit {
                match self { $(Self::$variant => Unit::$unit,)* }
            }

            /// Which way is fairer.
            pub fn better(self) -> Better {
                match self { $(Self::$variant => Better::$better,)* }
            }

            /// What a system gives if it has more of this, or less: "closer games". Where nearer
            /// zero is better, more means further from zero.
            pub fn effect(self, more: bool) -> &'static str {
                match self { $(Self::$variant => if more { $more } else { $less },)* }
            }
        }
    };
}

measures! {
    AroSpread "aro_spread" Rating Lower "ARO spread"
        "How much the average rating of opponents (ARO) differs between players who end on the \
         same score, as a standard deviation."
        "less even opposition" "more even opposition";
    TrueAroSpread "true_aro_spread" Rating Lower "ARO spread, by true strength"
        "The ARO spread, using each opponent's true strength instead of their rating."
        "less even opposition by true strength" "more even opposition by true strength";
    AroRange "aro_range" Rating Lower "Widest ARO range"
        "The largest difference in ARO between two players who end on the same score."
        "a wider range of opposition" "a narrower range of opposition";
    AroSlope "aro_slope" Ratio NearerZero "ARO slope"
        "Among players on the same score, how much the ARO rises for each point of a player's \
         own rating. Above 0, the higher rated players had stronger opponents."
        "opposition that depends more on a player's own rating" "opposition that depends less on a player's own rating";
    AroSpreadDueWhite "aro_spread_due_white" Rating Lower "ARO spread, those due White"
        "The ARO spread counted over the players who were due White in their last game."
        "less even opposition for those due White" "more even opposition for those due White";
    AroSpreadDueBlack "aro_spread_due_black" Rating Lower "ARO spread, those due Black"
        "The ARO spread counted over the players who were due Black in their last game."
        "less even opposition for those due Black" "more even opposition for those due Black";
    WinnerHardest "winner_hardest" Share Higher "Winner had the highest ARO"
        "The share of the players on the top score who have the highest ARO of all."
        "more winners who had the toughest pairings" "fewer winners who had the toughest pairings";
    HardestDrawPlace "hardest_draw_place" Count Lower "Place of the highest ARO"
        "Where the player with the highest ARO finished, by score alone."
        "a worse finish for the player with the toughest pairings" "a better finish for the player with the toughest pairings";
    EasyRides "easy_rides" Count Lower "Easy rides"
        "Players who finish in the upper half with an ARO below the field's mean rating."
        "more easy rides" "fewer easy rides";
    HardRides "hard_rides" Count Lower "Hard rides"
        "Players who finish in the lower half with an ARO above the field's mean rating."
        "more hard rides" "fewer hard rides";
    KendallTau "kendall_tau" Ratio Higher "Final order matches strength"
        "How well the final places agree with the players' true strength, from 0 (no better than \
         drawing lots) to 1 (exactly). This is Kendall's τ."
        "a final order that matches the players' strength better" "a final order that matches the players' strength less well";
    SpearmanRho "spearman_rho" Ratio Higher "Places close to rank by strength"
        "How closely each player's final place follows their rank by true strength, up to 1 \
         (exactly). This is Spearman's ρ."
        "final places closer to the players' rank by strength" "final places further from the players' rank by strength";
    Ndcg "ndcg" Ratio Higher "Top places match strength"
        "How well the final places agree with true strength when the top places count most. This \
         is NDCG, in which a player's gain is the number of players minus their true rank."
        "top places that match the players' strength better" "top places that match the players' strength less well";
    StrongestWins "strongest_wins" Share Higher "Strongest player wins"
        "How often the player who is really the strongest has the top score. A three-way tie \
         counts as a third of a win."
        "more wins for the strongest player" "fewer wins for the strongest player";
    TieForFirst "tie_for_first" Share Lower "Tie for first"
        "How often the top score is shared."
        "more ties for first" "fewer ties for first";
    WinningMargin "winning_margin" Score Neither "Winning margin"
        "The points between first place and second, which is 0 in a tie."
        "wider winning margins" "narrower winning margins";
    TopMeetings "top4_meetings" Count Higher "Games among the top four"
        "How many of the six possible games among the four truly strongest players are played."
        "more games among the top four" "fewer games among the top four";
    LargestGroup "largest_group" Count Lower "Largest score group"
        "The most players who end on one score."
        "more bunching on one score" "less bunching on one score";
    OnFiftyPercent "on_fifty_percent" Count Neither "Players on 50%"
        "Players who end on exactly half the points."
        "more players on 50%" "fewer players on 50%";
    RatingGap "rating_gap" Rating Lower "Rating gap"
        "The mean difference in rating between the two players of a game."
        "more one-sided games" "closer games";
    Mismatches "mismatches" Share Lower "Mismatches"
        "The share of games between players at least 300 Elo points apart, or 38 in grade."
        "more mismatches" "fewer mismatches";
    MedianStep "median_step" Score NearerZero "Effect of starting just below halfway"
        "How many more points a player scores by starting just below the middle of the list (the \
         median) than just above it, once rating is allowed for."
        "more effect from starting just above or below halfway" "less effect from starting just above or below halfway";
    Floats "floats" Count Lower "Floats"
        "Games between players who are on different scores."
        "more floats" "fewer floats";
    FloatPoints "float_points" Score Lower "Score gaps in floats"
        "The differences in score between the two players of every float, added up."
        "floats across wider score gaps" "floats across narrower score gaps";
    MostFloats "most_floats" Count Lower "Most floats for one player"
        "The most floats, up or down, that any one player has."
        "more floats for one player" "fewer floats for one player";
    ThreeUpfloats "three_upfloats" Share Lower "Somebody floats up three times"
        "How often some player meets an opponent on a higher score three times or more."
        "more events in which somebody floats up three times" "fewer events in which somebody floats up three times";
    ColoursRefused "colours_refused" Count Lower "Due colours not given"
        "How many times a player does not get the colour that they are due."
        "more players missing their due colour" "fewer players missing their due colour";
    ColourImbalance "colour_imbalance" Count Lower "Players with uneven colours"
        "Players who end with two or more extra Whites or Blacks."
        "more players with uneven colours" "fewer players with uneven colours";
    ThreeRunning "three_running" Count Lower "One colour three times running"
        "Players who have the same colour in three games running."
        "more players with one colour three times running" "fewer players with one colour three times running";
    ExtraWhite "extra_white" Score NearerZero "Value of an extra White"
        "The extra points that a player scores by having one more White and one fewer Black, \
         once true strength is allowed for."
        "more advantage from an extra White" "less advantage from an extra White";
    ByeTakersMeet "bye_takers_meet" Share Neither "Bye-takers meet each other"
        "Of those who take a half-point bye in round 1, the share who meet another of them in \
         round 2."
        "more games between bye-takers" "fewer games between bye-takers";
    LowerScoreEarnsMore "lower_score_earns_more" Share Lower "A lower score wins more money"
        "How often one prize-winner receives more money than another who scored more."
        "more events in which a lower score wins more money"
        "fewer events in which a lower score wins more money";
}

impl Measure {
    /// Sections add up their games and players. Other measures are the mean of the sections'.
    fn adds_up(self) -> bool {
        use Measure::*;
        matches!(
            self,
            EasyRides
                | HardRides
                | OnFiftyPercent
                | Floats
                | FloatPoints
                | ColoursRefused
                | ColourImbalance
                | ThreeRunning
        )
    }

    /// One event can show it: it needs no true strengths, and no average over many events.
    pub fn is_observable(self) -> bool {
        use Measure::*;
        !matches!(
            self,
            TrueAroSpread
                | KendallTau
                | SpearmanRho
                | Ndcg
                | StrongestWins
                | TopMeetings
                | MedianStep
                | ExtraWhite
                | LowerScoreEarnsMore
        )
    }

    /// The least difference from a figure that is worth changing an event for: a twentieth of it; for
    /// a chance a tenth, but from one to three events in a hundred; and 0.02 in a correlation.
    pub fn worthwhile(self, figure: f64) -> f64 {
        match self.unit() {
            Unit::Rating | Unit::Count | Unit::Score => figure.abs() / 20.0,
            Unit::Share => (figure / 10.0).clamp(0.01, 0.03),
            Unit::Ratio => 0.02,
        }
    }

    /// What single replays are rounded to when they are counted.
    pub(super) fn step(self) -> f64 {
        match self.unit() {
            Unit::Rating | Unit::Score => 0.25,
            Unit::Count => 0.5,
            Unit::Share | Unit::Ratio => 0.005,
        }
    }
}

impl FromStr for Measure {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let key = text.trim().to_lowercase().replace('-', "_");
        Self::ALL.iter().copied().find(|measure| measure.key() == key).ok_or_else(|| {
            let keys: Vec<&str> = Self::ALL.iter().map(|measure| measure.key()).collect();
            SpecError::unknown("measure", text, &keys)
        })
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// Every measure of one event. One that is not defined there is not a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct MeasureValues([f64; Measure::ALL.len()]);

impl MeasureValues {
    pub(super) const UNDEFINED: Self = Self([f64::NAN; Measure::ALL.len()]);

    /// The figures of a whole event, from those of its sections.
    pub(super) fn of_sections(sections: &[Self]) -> Self {
        if let [only] = sections {
            return *only;
        }
        let mut whole = Self::UNDEFINED;
        for &measure in Measure::ALL {
            let defined =
                sections.iter().map(|figures| figures[measure]).filter(|value| !value.is_nan());
            let total = defined.clone().reduce(|sum, value| sum + value).unwrap_or(f64::NAN);
            whole[measure] = if measure.adds_up() { total } else { mean(defined) };
        }
        whole
    }
}

impl Index<Measure> for MeasureValues {
    type Output = f64;

    fn index(&self, measure: Measure) -> &f64 {
        &self.0[measure as usize]
    }
}

impl IndexMut<Measure> for MeasureValues {
    fn index_mut(&mut self, measure: Measure) -> &mut f64 {
        &mut self.0[measure as usize]
    }
}
