//! From one scale to another, and the rises that federations have given to everybody.

use std::{fmt, str::FromStr};

use super::arithmetic::half_up;
use crate::{
    SpecError,
    event::{Date, Rating, Scale},
    spec::one_of,
};

/// A way to turn one rating into another, read from a name such as `grade-to-rating`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    name: &'static str,
    title: &'static str,
    scales: [Scale; 2],
    /// Each with the day from which it applies, the oldest first.
    editions: &'static [(Date, &'static [Piece])],
}

/// A converted rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Converted {
    /// The result, rounded half up and at least 0.
    pub rating: i32,
    /// The arithmetic, such as `7.5 × 150 + 700`.
    pub sum: String,
}

/// For ratings above the first figure, (rating × the second + the third) ÷ the fourth. The text is
/// the same sum as people know it, with `R` for the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Piece(i32, i64, i64, i64, &'static str);

const ANY: i32 = i32::MIN;
const ALWAYS: Date = Date::FIRST;
const SECOND_FORMULA: Date = Date::constant(2000, 1, 1);
const REGRADING: Date = Date::constant(2009, 8, 1);
const LAST_FORMULA: Date = Date::constant(2014, 1, 1);
const TIMES_8: Piece = Piece(ANY, 8, 600, 1, "8 × R + 600");
const OVER_8: Piece = Piece(ANY, 1, -600, 8, "(R − 600) ÷ 8");
const FROM_HIGH_FIDE: Piece = Piece(2000, 102, 2000, 100, "20 + 1.02 × R");

const ALL: [Conversion; 6] = [
    Conversion {
        name: "grade-to-rating",
        title: "British grade to four-digit rating",
        scales: [Scale::Grade, Scale::Elo],
        editions: &[
            (ALWAYS, &[TIMES_8]),
            (SECOND_FORMULA, &[Piece(ANY, 5, 1250, 1, "5 × R + 1250"), TIMES_8.above(216)]),
            (REGRADING, &[Piece(ANY, 8, 650, 1, "8 × R + 650")]),
            (LAST_FORMULA, &[Piece(ANY, 15, 1400, 2, "7.5 × R + 700")]),
        ],
    },
    Conversion {
        name: "rating-to-grade",
        title: "Four-digit rating to British grade",
        scales: [Scale::Elo, Scale::Grade],
        editions: &[
            (ALWAYS, &[OVER_8]),
            (SECOND_FORMULA, &[Piece(ANY, 1, -1250, 5, "(R − 1250) ÷ 5"), OVER_8.above(2330)]),
            (REGRADING, &[Piece(ANY, 1, -650, 8, "(R − 650) ÷ 8")]),
            (LAST_FORMULA, &[Piece(ANY, 2, -1400, 15, "(R − 700) ÷ 7.5")]),
        ],
    },
    Conversion {
        name: "ecf-to-fide",
        title: "ECF to FIDE, as the ECF has advised since March 2024",
        scales: [Scale::Elo, Scale::Elo],
        editions: &[(
            ALWAYS,
            &[Piece(ANY, 6, 7000, 10, "0.6 × R + 700"), Piece(1750, 1, 0, 1, "R")],
        )],
    },
    Conversion {
        name: "fide-to-uschess",
        title: "FIDE to US Chess",
        scales: [Scale::Elo, Scale::Elo],
        editions: &[
            (ALWAYS, &[Piece(ANY, 94, 18_000, 100, "180 + 0.94 × R"), FROM_HIGH_FIDE]),
            (
                Date::constant(2024, 3, 1),
                &[Piece(ANY, 15_667, -10_730_000, 10_000, "1.5667 × R − 1073"), FROM_HIGH_FIDE],
            ),
        ],
    },
    Conversion {
        name: "fide-rise",
        title: "FIDE's rise of March 2024",
        scales: [Scale::Elo, Scale::Elo],
        editions: &[(
            ALWAYS,
            &[Piece(ANY, 6, 8000, 10, "R + 0.4 × (2000 − R)"), Piece(2000, 1, 0, 1, "R")],
        )],
    },
    Conversion {
        name: "dwz-rise",
        title: "The German rise of June 2026",
        scales: [Scale::Elo, Scale::Elo],
        editions: &[(
            ALWAYS,
            &[
                Piece(ANY, 1, 400, 1, "R + 400"),
                Piece(1000, 64, 76_000, 100, "0.64 × R + 760"),
                Piece(2110, 1, 0, 1, "R"),
            ],
        )],
    },
];

impl Piece {
    const fn above(self, rating: i32) -> Self {
        Self(rating, self.1, self.2, self.3, self.4)
    }
}

impl Conversion {
    /// Every conversion.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.into_iter()
    }

    /// The usual way between two scales; `None` if they are the same.
    pub(crate) fn between(from: Scale, to: Scale) -> Option<Self> {
        Self::all().find(|conversion| from != to && conversion.scales == [from, to])
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        self.title
    }

    /// The scale that it takes, and the scale that it gives.
    pub fn scales(self) -> [Scale; 2] {
        self.scales
    }

    /// The formula of a day, with `R` for the rating.
    pub fn formula(self, day: Date) -> String {
        let part = |piece: &Piece| match piece.0 {
            ANY => piece.4.to_owned(),
            above => format!("above {above}, {}", piece.4),
        };
        self.pieces(day).iter().map(part).collect::<Vec<String>>().join("; ")
    }

    /// For a report whose figures it converted.
    pub(crate) fn note(self, day: Date) -> String {
        let [from, to] = self.scales.map(|scale| match scale {
            Scale::Grade => "grade",
            Scale::Elo => "four-digit rating",
        });
        format!("Each {from} R was first converted to a {to}, by {}.", self.formula(day))
    }

    pub(crate) fn rating(self, rating: Rating, day: Date) -> Rating {
        Rating(self.apply(rating.0.into(), day).rating.try_into().unwrap_or(u16::MAX))
    }

    fn pieces(self, day: Date) -> &'static [Piece] {
        self.editions[self.editions.partition_point(|edition| edition.0 <= day).max(1) - 1].1
    }

    /// Converts by the formula that was in use on a day.
    pub fn apply(self, rating: i32, day: Date) -> Converted {
        let pieces = self.pieces(day);
        let Piece(_, times, plus, over, sum) =
            pieces[pieces.partition_point(|piece| piece.0 < rating).max(1) - 1];
        Converted {
            rating: half_up(i64::from(rating) * times + plus, over).max(0),
            sum: sum.replace('R', &rating.to_string()),
        }
    }
}

impl FromStr for Conversion {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        one_of("conversion", text, &ALL, |conversion| conversion.name)
    }
}

/// The name that it is read from.
impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::tests::calculator::work_out;

    fn convert(name: &str, rating: i32, day: &str) -> i32 {
        name.parse::<Conversion>().unwrap().apply(rating, day.parse().unwrap()).rating
    }

    #[test]
    fn a_grade_is_converted_by_the_formula_of_its_day() {
        let days = ["1995-09-01", "2005-01-01", "2009-08-01", "2020-07-01"];
        assert_eq!(days.map(|day| convert("grade-to-rating", 151, day)), [1808, 2005, 1858, 1833]);
        assert_eq!(convert("grade-to-rating", 220, "2005-01-01"), 2360);
        assert_eq!(convert("rating-to-grade", 1833, "2020-07-01"), 151);
    }

    #[test]
    fn the_rises_give_the_federations_own_examples() {
        let rise =
            |name, ratings: [i32; 3]| ratings.map(|rating| convert(name, rating, "2026-06-08"));
        assert_eq!(rise("fide-rise", [1000, 1500, 2001]), [1400, 1700, 2001]);
        assert_eq!(rise("dwz-rise", [1200, 2000, 2200]), [1528, 2040, 2200]);
    }

    #[test]
    fn each_sum_as_written_gives_its_result() {
        for conversion in Conversion::all() {
            for (&(day, _), rating) in conversion
                .editions
                .iter()
                .flat_map(|edition| [150, 1500, 2400].map(|it| (edition, it)))
            {
                let Converted { rating, sum } = conversion.apply(rating, day);
                assert!((work_out(&sum).max(0.0) - f64::from(rating)).abs() <= 0.5, "{sum}");
            }
        }
    }
}
