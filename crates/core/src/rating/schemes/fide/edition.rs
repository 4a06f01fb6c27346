use crate::event::Date;

/// The editions of B.02, as far as their arithmetic differs. An event's first day chooses one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FideRatingEdition {
    July2017,
    January2022,
    March2024,
    October2025,
}

/// Before this, K and other rules were different.
pub(super) const EARLIEST: Date = Date::constant(2014, 7, 1);
/// Before this, a change of −2.5 became −2.
pub(super) const HALF_AWAY_FROM: Date = Date::constant(2018, 10, 1);
/// Before this, rapid and blitz had no 400-point rule.
pub(super) const FAST_LIMITED_FROM: Date = Date::constant(2022, 1, 1);
/// Before this, K was 20 for everybody in rapid and blitz.
pub(super) const FAST_ALIGNED_FROM: Date = Date::constant(2022, 10, 1);
/// From this day, some rapid and blitz games with a gap of 600 points are not rated.
pub(super) const FAST_GAP_FROM: Date = Date::constant(2024, 12, 1);

impl FideRatingEdition {
    pub fn on(day: Date) -> Self {
        const STARTS: [(Date, FideRatingEdition); 3] = [
            (Date::constant(2025, 10, 1), FideRatingEdition::October2025),
            (Date::constant(2024, 3, 1), FideRatingEdition::March2024),
            (Date::constant(2022, 1, 1), FideRatingEdition::January2022),
        ];
        STARTS
            .iter()
            .find(|&&(start, _)| day >= start)
            .map_or(Self::July2017, |&(_, edition)| edition)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::July2017 => "1 July 2017",
            Self::January2022 => "1 January 2022",
            Self::March2024 => "1 March 2024",
            Self::October2025 => "1 March 2024, as amended on 1 October 2025",
        }
    }

    pub fn lowest_rating(self) -> i32 {
        if self >= Self::March2024 { 1400 } else { 1000 }
    }
}
