//! The two teams of a match.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One team of a match. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Side {
    Home,
    Away,
}

impl Side {
    /// Home, then away.
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
        }
    }
}

/// A value for each team of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct BySide<T> {
    pub home: T,
    pub away: T,
}

impl<T> BySide<T> {
    /// Home, then away.
    pub const fn new(home: T, away: T) -> Self {
        Self { home, away }
    }

    /// From what a function gives each side.
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self::new(value(Side::Home), value(Side::Away))
    }

    /// Each value changed by a function.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> BySide<U> {
        BySide::new(change(self.home), change(self.away))
    }

    /// With home and away changed over.
    pub fn swapped(self) -> Self {
        Self::new(self.away, self.home)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Home => &self.home,
            Side::Away => &self.away,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Home => &mut self.home,
            Side::Away => &mut self.away,
        }
    }
}
