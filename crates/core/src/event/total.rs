use std::{fmt, iter::Sum, ops::Add};

use super::Points;

/// What places go by: a score, or a Keizer total, whose thirds no [`Points`] could hold. It is
/// exact, and prints as people write it: `14½`, `10⅔`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Total(i64);

impl Total {
    /// Holds exactly a hundredth, and a sixtieth of a half.
    const UNIT: i64 = 1200;

    /// The denominator must divide 1200.
    pub(crate) const fn fraction(numerator: i64, denominator: i64) -> Self {
        Self(numerator * (Self::UNIT / denominator))
    }

    /// The value times 10^`places`, rounded half up.
    pub fn scaled(self, places: u8) -> i64 {
        (self.0 * 10i64.pow(places.into()) + Self::UNIT / 2).div_euclid(Self::UNIT)
    }
}

impl From<Points> for Total {
    fn from(points: Points) -> Self {
        Self::fraction(points.hundredths().into(), 100)
    }
}

impl Add for Total {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Total {
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const HUNDREDTH: i64 = Total::UNIT / 100;
        if let (0, Ok(hundredths)) = (self.0 % HUNDREDTH, i32::try_from(self.0 / HUNDREDTH)) {
            return Points::from_hundredths(hundredths).fmt(f);
        }
        let (whole, part) = (self.0.abs() / Self::UNIT, self.0.abs() % Self::UNIT);
        let lowest = (1..Self::UNIT).find(|it| part * it % Self::UNIT == 0).unwrap_or(Self::UNIT);
        let (gap, part) = match (part * lowest / Self::UNIT, lowest) {
            (1, 3) => ("", "⅓".to_owned()),
            (2, 3) => ("", "⅔".to_owned()),
            (1, 6) => ("", "⅙".to_owned()),
            (5, 6) => ("", "⅚".to_owned()),
            (numerator, denominator) => (" ", format!("{numerator}/{denominator}")),
        };
        let sign = if self.0 < 0 { "-" } else { "" };
        f.pad(&if whole == 0 {
            format!("{sign}{part}")
        } else {
            format!("{sign}{whole}{gap}{part}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_prints_exactly() {
        let totals = [(32, 3), (29, 2), (1, 6), (-4, 3), (127, 12), (107, 10), (12, 1)];
        assert_eq!(
            totals.map(|(numerator, denominator)| Total::fraction(numerator, denominator).to_string()),
            ["10⅔", "14½", "⅙", "-1⅓", "10 7/12", "10.7", "12"]
        );
        assert_eq!(Total::fraction(32, 3).scaled(4), 106_667);
    }
}
