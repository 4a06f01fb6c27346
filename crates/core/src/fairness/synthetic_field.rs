//! Fields made to order.

use std::{fmt, str::FromStr};

use crate::{
    SpecError,
    event::{MAX_PLAYERS, Rating, Scale},
    sorting::CompactSort,
    spec::Spec,
};

const HIGHEST_RATING: u16 = 3500;

/// How ratings are spread between the top and the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RatingSpread {
    Even,
    Bell,
    Pyramid,
    TwoGroups,
}

const SHAPES: [(RatingSpread, &str, &str); 4] = [
    (RatingSpread::Even, "even", "evenly spread"),
    (RatingSpread::Bell, "bell", "most in the middle"),
    (RatingSpread::Pyramid, "pyramid", "few strong and many weak"),
    (RatingSpread::TwoGroups, "two-groups", "a strong group and a weak one"),
];

impl RatingSpread {
    /// How far down the range of ratings a player is, who is this far down the list.
    fn depth(self, along: f64) -> f64 {
        match self {
            Self::Even => along,
            // The sum of two even spreads.
            Self::Bell if along <= 0.5 => (along / 2.0).sqrt(),
            Self::Bell => 1.0 - ((1.0 - along) / 2.0).sqrt(),
            Self::Pyramid => along.sqrt(),
            // The top third of the range, and the bottom third.
            Self::TwoGroups => along * 2.0 / 3.0 + f64::from(along >= 0.5) / 3.0,
        }
    }
}

/// A field made to order, such as `even:players=22:top=2240:bottom=1400` or
/// `list:ratings=197,156,152`. With a top of 300 or less its ratings are grades.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntheticField {
    /// An index into [`SHAPES`]; `None` for a list.
    shape: Option<usize>,
    /// At least two, from the highest.
    ratings: Vec<Rating>,
}

impl SyntheticField {
    /// Each shape's name, and what it looks like.
    pub fn shapes() -> impl Iterator<Item = (&'static str, &'static str)> {
        SHAPES.into_iter().map(|(_, name, look)| (name, look))
    }

    /// The name of its shape, or `list`.
    pub fn shape(&self) -> &'static str {
        self.shape.map_or("list", |at| SHAPES[at].1)
    }

    /// At least two ratings, from the highest.
    pub fn ratings(&self) -> &[Rating] {
        &self.ratings
    }

    /// What it is, in a line.
    pub fn title(&self) -> String {
        let (top, bottom) = self.range();
        let rated = if Scale::infer([top]) == Scale::Grade { "graded" } else { "rated" };
        let look = self.shape.map(|at| format!(", {}", SHAPES[at].2)).unwrap_or_default();
        format!("{} players {rated} {top} to {bottom}{look}", self.ratings.len())
    }

    fn range(&self) -> (Rating, Rating) {
        (self.ratings[0], self.ratings[self.ratings.len() - 1])
    }

    fn shaped(at: usize, spec: &mut Spec) -> Result<Vec<Rating>, SpecError> {
        let players = spec.number("players", 2..=MAX_PLAYERS)?.unwrap_or(40);
        let top = spec.number("top", 1..=HIGHEST_RATING)?.unwrap_or(2200);
        let usual_range = if Scale::infer([Rating(top)]) == Scale::Grade { 100 } else { 800 };
        let bottom = spec.number("bottom", 1..=top)?;
        let range = top - bottom.unwrap_or(top.saturating_sub(usual_range).max(1));
        let rating = |index: usize| {
            let depth = SHAPES[at].0.depth(index as f64 / (players - 1) as f64);
            Rating(top - (depth * f64::from(range)).round() as u16)
        };
        Ok((0..players).map(rating).collect())
    }

    fn listed(spec: &mut Spec) -> Result<Vec<Rating>, SpecError> {
        let rating = |text: &str| match text.trim().parse() {
            Ok(rating @ 1..=HIGHEST_RATING) => Ok(Rating(rating)),
            _ => Err(SpecError(format!("\"{text}\" is not a rating from 1 to {HIGHEST_RATING}."))),
        };
        let text = spec.text("ratings").unwrap_or_default();
        let mut ratings = text.split_terminator(',').map(rating).collect::<Result<Vec<_>, _>>()?;
        if !(2..=MAX_PLAYERS).contains(&ratings.len()) {
            return Err(SpecError(format!(
                "A list needs from 2 to {MAX_PLAYERS} ratings: write list:ratings=2100,1950,…"
            )));
        }
        ratings.compact_sort_by(|a, b| b.cmp(a));
        Ok(ratings)
    }
}

impl FromStr for SyntheticField {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let mut spec = Spec::parse(text)?;
        let shape = SHAPES.iter().position(|&(_, name, _)| name == spec.name());
        let ratings = match shape {
            Some(at) => Self::shaped(at, &mut spec)?,
            None if spec.name() == "list" => Self::listed(&mut spec)?,
            None => {
                let names = Self::shapes().map(|(name, _)| name).chain(["list"]);
                let names: Vec<&str> = names.collect();
                return Err(SpecError::unknown("kind of example entry", spec.name(), &names));
            }
        };
        spec.finish()?;
        Ok(Self { shape, ratings })
    }
}

impl fmt::Display for SyntheticField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top, bottom) = self.range();
        let players = self.ratings.len();
        match self.shape {
            Some(_) => write!(f, "{}:players={players}:top={top}:bottom={bottom}", self.shape()),
            None => write!(f, "list:ratings={}", super::joined(&self.ratings)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratings(text: &str) -> Vec<u16> {
        text.parse::<SyntheticField>().unwrap().ratings.iter().map(|rating| rating.0).collect()
    }

    #[test]
    fn each_shape_runs_from_the_top_to_the_bottom_in_its_own_way() {
        let shaped = |shape| ratings(&format!("{shape}:players=6:top=2000:bottom=1000"));
        assert_eq!(shaped("even"), [2000, 1800, 1600, 1400, 1200, 1000]);
        assert_eq!(shaped("bell"), [2000, 1684, 1553, 1447, 1316, 1000]);
        assert_eq!(shaped("pyramid"), [2000, 1553, 1368, 1225, 1106, 1000]);
        assert_eq!(shaped("two-groups"), [2000, 1867, 1733, 1267, 1133, 1000]);
    }

    #[test]
    fn a_list_is_put_in_order() {
        assert_eq!(ratings("list:ratings=120, 197,156"), [197, 156, 120]);
    }

    #[test]
    fn an_impossible_field_is_refused() {
        for text in ["even:players=1", "even:top=1500:bottom=1600", "list", "list:ratings=5,x"] {
            assert!(text.parse::<SyntheticField>().is_err(), "{text}");
        }
    }
}
