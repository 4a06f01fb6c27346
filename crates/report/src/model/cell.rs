use std::{borrow::Cow, cmp::Ordering, fmt};

use serde::{Deserialize, Serialize};
use wallchart_core::{
    event::{Date, MatchNo, Points, Rating, Round, StartNo, TeamNo, Total},
    norms::Norm,
};

/// A value, and how people see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    /// What data files hold, and what the column sorts by.
    pub value: Value,
    /// Where it leads, in media that have such a place.
    pub link: Option<Link>,
    /// A tint, which only repeats what the text says.
    pub tone: Option<Tone>,
    pub(super) shown: Option<String>,
}

/// A cell's content. It prints plainly, as data files hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value {
    /// No value, which is not 0.
    #[default]
    Empty,
    /// Text, which stays text in every medium.
    Text(String),
    /// An exact decimal: `scaled` / 10^`places`.
    #[allow(missing_docs)]
    Number { scaled: i64, places: u8 },
}

/// Where a cell leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Link {
    /// The player's card.
    Player(StartNo),
    /// The row of the same table that has this anchor.
    Row(String),
    /// The boards of a round.
    Round(Round),
    /// The working behind a player's place.
    Place(StartNo),
    /// The working behind a player's value of the tie-break with this code.
    Tiebreak(StartNo, String),
    /// The working behind a player's new rating.
    Rating(StartNo),
    /// Why this player was paired so in this round.
    Board(Round, StartNo),
    /// How hard this player's draw was.
    Draw(StartNo),
    /// The calculation of this player's norm.
    Norm(StartNo, Norm),
    /// The team's page.
    Team(TeamNo),
    /// The working behind a team's place.
    TeamPlace(TeamNo),
    /// The match's card.
    Match(MatchNo),
    /// Why this team was paired so in this round.
    TeamPairing(Round, TeamNo),
    /// The history of the person in a book who has this key.
    Person(String),
    /// The working behind that person's figure on the list of this day.
    Statement(String, Date),
    /// The list of this day.
    List(Date),
    /// The event in a book that has this id.
    Filed(String),
}

/// A cell's tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tone {
    /// A win or a gain.
    Good,
    /// A loss.
    Bad,
    /// Not played, or not counted.
    Muted,
    /// The one to look at: a deciding value, a board that differs.
    Marked,
    /// The diagonal of a grid.
    Blocked,
}

impl Cell {
    /// What people read.
    pub fn text(&self) -> Cow<'_, str> {
        match (&self.shown, &self.value) {
            (Some(text), _) | (None, Value::Text(text)) => Cow::Borrowed(text),
            (None, value) => Cow::Owned(value.to_string()),
        }
    }

    pub(crate) fn integer(number: impl TryInto<i64>) -> Self {
        number.try_into().map_or_else(|_| Self::default(), |scaled| Self::decimal(scaled, 0))
    }

    pub(crate) fn decimal(scaled: i64, places: u8) -> Self {
        Value::Number { scaled, places }.into()
    }

    /// A measured figure, rounded; empty if it is not a number.
    pub(crate) fn rounded(figure: f64, places: u8) -> Self {
        let scaled = (figure * 10u64.pow(places.into()) as f64).round();
        if scaled.is_finite() { Self::decimal(scaled as i64, places) } else { Self::default() }
    }

    /// People read this in place of the plain value: `3=` for 3, `+12` for 12.
    pub(crate) fn shown_as(self, text: impl Into<String>) -> Self {
        Self { shown: Some(text.into()), ..self }
    }

    pub(crate) fn linked(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    pub(crate) fn toned(self, tone: impl Into<Option<Tone>>) -> Self {
        Self { tone: tone.into(), ..self }
    }
}

impl Value {
    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number { scaled, places } => {
                Some(scaled as f64 / 10u64.pow(places.into()) as f64)
            }
            Self::Empty | Self::Text(_) => None,
        }
    }

    /// The order of a sorted column: empty cells, text without regard to case, then numbers.
    pub fn compare(&self, other: &Self) -> Ordering {
        let letters = |value: &Self| value.to_string().to_lowercase();
        match (self.number(), other.number()) {
            (Some(number), Some(other)) => number.total_cmp(&other),
            (None, None) => letters(self).cmp(&letters(other)),
            (number, other) => number.is_some().cmp(&other.is_some()),
        }
    }

    /// The same number without zeros at the end of its decimals.
    pub(crate) fn shortest(mut scaled: i64, mut places: u8) -> Self {
        while places > 0 && scaled % 10 == 0 {
            (scaled, places) = (scaled / 10, places - 1);
        }
        Self::Number { scaled, places }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Text(ref text) => f.write_str(text),
            Self::Number { scaled, places: 0 } => write!(f, "{scaled}"),
            Self::Number { scaled, places } => {
                let (unit, size) = (10u64.pow(places.into()), scaled.unsigned_abs());
                let sign = if scaled < 0 { "-" } else { "" };
                write!(f, "{sign}{}.{:0width$}", size / unit, size % unit, width = places.into())
            }
        }
    }
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Value::Text(text).into()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Points> for Cell {
    fn from(points: Points) -> Self {
        Self::from(Value::shortest(points.hundredths().into(), 2)).shown_as(points.to_string())
    }
}

/// Data files hold a third to four places.
impl From<Total> for Cell {
    fn from(total: Total) -> Self {
        Self::from(Value::shortest(total.scaled(4), 4)).shown_as(total.to_string())
    }
}

impl From<StartNo> for Cell {
    fn from(no: StartNo) -> Self {
        Self::integer(no.0)
    }
}

impl From<Rating> for Cell {
    fn from(rating: Rating) -> Self {
        Self::integer(rating.0)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::default, Into::into)
    }
}
