use std::fmt;

use super::arithmetic::nearest;

/// A number in a calculation. It prints without needless zeros, and with a true minus sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// The number as the calculation used it.
    pub value: f64,
    /// The decimal places that are worth showing.
    pub places: u8,
}

impl Figure {
    pub(super) fn new(value: f64, places: u8) -> Self {
        Self { value, places }
    }

    pub(super) fn ratio(dividend: impl Into<i64>, divisor: i64, places: u8) -> Self {
        Self::new(dividend.into() as f64 / divisor as f64, places)
    }

    /// A rating with its fraction: two places, or more where 0.499 would pass for a half.
    pub(super) fn unrounded(value: f64) -> Self {
        let rounds_alike = |figure: &Self| nearest(figure.shown()) == nearest(value);
        (2..9)
            .map(|places| Self::new(value, places))
            .find(rounds_alike)
            .unwrap_or(Self::new(value, 9))
    }

    fn shown(self) -> f64 {
        let unit = 10u64.pow(self.places.into()) as f64;
        (self.value * unit).round() / unit
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.shown();
        write!(f, "{}{}", if shown < 0.0 { "−" } else { "" }, shown.abs())
    }
}

impl From<i32> for Figure {
    fn from(number: i32) -> Self {
        Self::new(number.into(), 0)
    }
}

impl From<i64> for Figure {
    fn from(number: i64) -> Self {
        Self::new(number as f64, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_prints_as_people_write_it() {
        let figures = [Figure::new(-2.5, 2), Figure::new(-0.001, 2), Figure::new(0.63849, 3)];
        assert_eq!(figures.map(|figure| figure.to_string()), ["−2.5", "0", "0.638"]);
    }

    #[test]
    fn a_rating_just_short_of_a_half_is_not_shown_as_one() {
        assert_eq!(Figure::unrounded(1464.4996).to_string(), "1464.4996");
        assert_eq!(Figure::unrounded(1464.4912).to_string(), "1464.49");
    }
}
