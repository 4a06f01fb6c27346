//! How measured figures are written.

use wallchart_core::{
    event::Scale,
    fairness::{Estimate, Measure, Unit},
};

use crate::Cell;

/// The places and unit of one quantity.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    unit: Unit,
    scale: Scale,
    places: u8,
}

impl Notation {
    /// For means over many replays.
    pub(super) fn new(unit: Unit, scale: Scale) -> Self {
        let places = match unit {
            Unit::Rating | Unit::Share => 1,
            Unit::Ratio => 3,
            Unit::Count | Unit::Score => 2,
        };
        Self { unit, scale, places }
    }

    /// For one event, where counts are whole and a hundredth of anything is noise.
    pub(super) fn single(unit: Unit, scale: Scale) -> Self {
        let places = match unit {
            Unit::Share => 0,
            Unit::Rating => u8::from(scale == Scale::Grade),
            Unit::Ratio => 2,
            Unit::Count | Unit::Score => 1,
        };
        Self { unit, scale, places }
    }

    /// With up to two more places, where these margins would otherwise be written as 0.
    pub(super) fn fitting(self, estimates: impl IntoIterator<Item = Estimate>) -> Self {
        let margins = estimates.into_iter().filter_map(|estimate| estimate.margin());
        let least = margins.filter(|&margin| margin > 0.0).fold(f64::MAX, f64::min);
        let shows = |&places: &u8| self.scaled(least) * f64::from(10u32.pow(places.into())) >= 0.95;
        let most = self.places + 2;
        Self { places: (self.places..most).find(shows).unwrap_or(most), ..self }
    }

    /// Shares are written as percentages.
    pub(super) fn scaled(self, value: f64) -> f64 {
        if self.unit == Unit::Share { value * 100.0 } else { value }
    }

    pub(super) fn suffix(self) -> &'static str {
        if self.unit == Unit::Share { "%" } else { "" }
    }

    fn number(self, value: f64) -> String {
        Cell::rounded(self.scaled(value), self.places).text().replace('-', "−")
    }

    /// `86.8`, `30.9%`.
    pub(super) fn plain(self, value: f64) -> String {
        let number = self.number(value);
        let whole = matches!(self.unit, Unit::Count | Unit::Score) && self.places == 1;
        number.strip_suffix(".0").filter(|_| whole).unwrap_or(&number).to_owned() + self.suffix()
    }

    /// `+0.12`, `−6.2`, `0.0`.
    pub(super) fn signed(self, value: f64) -> String {
        let number = self.number(value);
        let is_above = value > 0.0 && number != self.number(0.0);
        if is_above { format!("+{number}") } else { number }
    }

    /// `86.8 ± 0.7`, `30.9% ± 1.8`.
    pub(super) fn mean(self, estimate: Estimate) -> String {
        self.plain(estimate.mean) + &self.margin(estimate)
    }

    /// `−6.2 ± 0.8`.
    pub(super) fn change(self, estimate: Estimate) -> String {
        self.signed(estimate.mean) + &self.margin(estimate)
    }

    /// The interval of a rare thing is lopsided, and the margin must reach its further end.
    pub(super) fn margin(self, Estimate { mean, interval, .. }: Estimate) -> String {
        let margin = interval.map(|(low, high)| (high - mean).max(mean - low));
        margin.map(|margin| format!(" ± {}", self.number(margin))).unwrap_or_default()
    }

    /// The unit in words, where a bare number would leave it in doubt.
    pub(super) fn unit(self) -> Option<&'static str> {
        match self.unit {
            Unit::Rating if self.scale == Scale::Grade => Some("grade points"),
            Unit::Rating => Some("rating points"),
            Unit::Score => Some("points"),
            Unit::Share | Unit::Count | Unit::Ratio => None,
        }
    }

    /// A figure that is already written, with its unit.
    pub(super) fn with_unit(self, figure: String) -> String {
        self.unit().into_iter().fold(figure, |figure, unit| format!("{figure} {unit}"))
    }

    /// A change, with its unit.
    pub(super) fn change_in_words(self, estimate: Estimate) -> String {
        match self.unit {
            Unit::Share => format!("{} percentage points", self.change(estimate)),
            Unit::Rating | Unit::Count | Unit::Score | Unit::Ratio => {
                self.with_unit(self.change(estimate))
            }
        }
    }

    /// Data files hold a share as a fraction, and more places than people see.
    pub(super) fn cell(self, value: Option<f64>) -> Cell {
        value.map(|value| figure(value).shown_as(self.plain(value))).into()
    }

    pub(super) fn signed_cell(self, value: Option<f64>) -> Cell {
        value.map(|value| figure(value).shown_as(self.signed(value))).into()
    }

    pub(super) fn mean_cell(self, estimate: Option<Estimate>) -> Cell {
        estimate.map(|estimate| figure(estimate.mean).shown_as(self.mean(estimate))).into()
    }

    pub(super) fn change_cell(self, estimate: Option<Estimate>) -> Cell {
        estimate.map(|estimate| figure(estimate.mean).shown_as(self.change(estimate))).into()
    }
}

/// A figure as data files hold it.
pub(super) fn figure(value: f64) -> Cell {
    Cell::rounded(value, 5)
}

/// A whole percentage, which is 0 or 100 only if it is exactly so.
pub(super) fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 1e-9 => "under 1%".to_owned(),
        100.0 if share < 1.0 - 1e-9 => "over 99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// `20,000`.
pub(super) fn thousands(number: u32) -> String {
    crate::words::grouped(number as usize)
}

pub(super) fn replays(count: u32) -> String {
    crate::words::counted(thousands(count), "simulation")
}

/// A measure's name in the middle of a sentence.
pub(super) fn in_sentence(measure: Measure) -> String {
    let name = measure.name();
    if name.starts_with("ARO") { name.to_owned() } else { name[..1].to_lowercase() + &name[1..] }
}

pub(super) fn rating_noun(scale: Scale) -> &'static str {
    if scale == Scale::Grade { "grade" } else { "rating" }
}
