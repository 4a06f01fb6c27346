//! The formulas that differ between the editions: a first DWZ, and the change in an existing one.

use crate::rating::{
    Figure,
    arithmetic::{half_up, nearest},
    results::GameTotals,
    working_writer::{WorkingWriter, plus},
};

// The federation may retune these.
const JUNIOR_DIVISOR: i64 = 30;
const ADULT_ADDITION: i64 = 4;
const BRAKE_OFFSET: i64 = 800;
const HIGHEST_K: i32 = 80;
const LIFT_PERCENT: i64 = 8;

const LOWEST_SINCE_2026: i32 = 1100;

/// A rated player's event.
pub(super) struct Update {
    pub old: i32,
    /// `None` is above 10.
    pub index: Option<u32>,
    pub age: Option<i32>,
    pub counted: GameTotals,
    /// In thousandths of a point.
    pub expected: i64,
}

impl Update {
    fn surplus(&self) -> i64 {
        500 * self.counted.halves - self.expected
    }

    fn written_surplus(&self) -> String {
        format!("({} − {})", self.counted.score(), Figure::ratio(self.expected, 1000, 3))
    }

    fn is_at_most(&self, age: i32) -> bool {
        self.age.is_some_and(|actual| actual <= age)
    }

    /// From 8 June 2026.
    pub fn by_k(&self, sheet: &mut WorkingWriter) -> i32 {
        let old = i64::from(self.old);
        let at_index_three = match (self.is_at_most(25), old) {
            (true, ..2200) => 48,
            (false, ..2000) => 44,
            _ => 41,
        };
        let base = match self.index.map_or(11, |index| i64::from(index.min(11))) {
            ..=2 => 60,
            index => at_index_three - 2 * (index - 3),
        };
        sheet.step("Basic K", base).because(|| {
            let index = self.index.map_or("above 10".to_owned(), |index| format!("of {index}"));
            format!("from the table, by age and rating, for an index {index}")
        });

        let below_2000 = 2000 - old;
        let brake = 1600 + BRAKE_OFFSET;
        let tenths = match (self.surplus() >= 0, self.is_at_most(20), old) {
            (true, true, ..2000) => {
                let tenths = half_up(10 * (base * JUNIOR_DIVISOR + below_2000), JUNIOR_DIVISOR);
                (sheet.step("K", Figure::ratio(tenths, 10, 1)))
                    .sum(|| format!("{base} + (2000 − {old}) ÷ {JUNIOR_DIVISOR}"))
                    .because(
                        || "more for a player up to 20 who did as well as expected; to one decimal",
                    );
                tenths
            }
            (true, false, ..1600) => {
                (sheet.step("K", base + ADULT_ADDITION))
                    .sum(|| format!("{base} + {ADULT_ADDITION}"))
                    .because(|| "more for a player below 1600 who did as well as expected");
                10 * (base + ADULT_ADDITION) as i32
            }
            (false, _, ..1600) => {
                let tenths = half_up(10 * base * (old + BRAKE_OFFSET), brake);
                (sheet.step("K", Figure::ratio(tenths, 10, 1)))
                    .sum(|| format!("{base} × ({old} + {BRAKE_OFFSET}) ÷ {brake}"))
                    .because(|| "less for a player below 1600 who did worse than expected; to one decimal");
                tenths
            }
            _ => 10 * base as i32,
        };
        if tenths > 10 * HIGHEST_K {
            sheet.step("K, limited to", HIGHEST_K);
        }
        let tenths = i64::from(tenths.min(10 * HIGHEST_K));
        let new = self.changed_by(tenths * self.surplus(), 10_000, sheet, || {
            format!("{} × {}", Figure::ratio(tenths, 10, 1), self.written_surplus())
        });
        sheet.at_least(new, LOWEST_SINCE_2026)
    }

    /// Before 8 June 2026.
    pub fn by_coefficient(&self, sheet: &mut WorkingWriter) -> i32 {
        let old = f64::from(self.old);
        let by_age = [(20, 5.0), (25, 10.0)]
            .iter()
            .find(|row| self.is_at_most(row.0))
            .map_or(15.0, |row| row.1);
        let speeded = self.is_at_most(20) && self.surplus() >= 0;
        let speed = if speeded { (old / 2000.0).clamp(0.5, 1.0) } else { 1.0 };
        let braked = self.old < 1300 && self.surplus() < 0;
        let brake = if braked { libm::exp((1300.0 - old) / 150.0) - 1.0 } else { 0.0 };
        let free = nearest((libm::pow(old / 1000.0, 4.0) + by_age) * speed + brake);
        sheet
            .step("Coefficient E", free)
            .sum(|| format!("(({old} ÷ 1000)⁴ + {by_age}) × {speed} + {}", Figure::new(brake, 4)))
            .because(|| {
                "adjusted for age, for a player up to 20 who did as well as expected, and for \
                 one below 1300 who did worse; rounded"
            });
        let most =
            if braked { 150 } else { 5 * self.index.map_or(6, |index| index.clamp(1, 6)) as i32 };
        let coefficient = free.clamp(5, most);
        if coefficient != free {
            sheet
                .step("E, limited to", coefficient)
                .because(|| format!("it must be from 5 to {most}"));
        }
        let games = self.counted.games;
        let new = self.changed_by(
            800 * self.surplus(),
            1000 * (i64::from(coefficient) + games),
            sheet,
            || format!("800 × {} ÷ ({coefficient} + {games})", self.written_surplus()),
        );
        sheet.at_least(new, 1)
    }

    fn changed_by(
        &self,
        dividend: i64,
        divisor: i64,
        sheet: &mut WorkingWriter,
        sum: impl FnOnce() -> String,
    ) -> i32 {
        let exact = Figure::unrounded(dividend as f64 / divisor as f64);
        let new = self.old + half_up(dividend, divisor);
        sheet.step("Change", exact).sum(sum);
        sheet.step("New rating", new).sum(|| format!("{} {}", self.old, plus(exact))).rounded();
        new
    }
}

/// A newcomer's first DWZ. Low levels are lifted.
pub(super) fn first(level: i32, since_2026: bool, sheet: &mut WorkingWriter) -> i32 {
    let figure = i64::from(level);
    let (first, sum) = match (since_2026, level) {
        (true, ..LOWEST_SINCE_2026) => {
            // This line meets the next at 1100.
            let lift = Figure::ratio(9 * LIFT_PERCENT, 100, 2);
            (
                LOWEST_SINCE_2026 + half_up(9 * LIFT_PERCENT * figure, 1100),
                format!("1100 + {lift} × {level} ÷ 11"),
            )
        }
        (true, ..2000) => {
            let lift = Figure::ratio(LIFT_PERCENT, 100, 2);
            (
                level + half_up(LIFT_PERCENT * (2000 - figure), 100),
                format!("{level} + {lift} × (2000 − {level})"),
            )
        }
        (false, ..800) => (700 + half_up(figure, 8), format!("700 + {level} ÷ 8")),
        _ => {
            sheet.step("First rating", level);
            return level;
        }
    };
    sheet
        .step("First rating", first)
        .sum(|| sum)
        .because(|| "a low performance is raised; rounded");
    first
}
