//! The least that colours must cost in a group, found by counting alone.

use super::colours::{Preference, PreferenceStrength};

/// Pairs that want the same colour, and of those the pairs where a strong preference is refused.
/// They compare in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clashes {
    pub all: i32,
    pub strong: i32,
}

impl Clashes {
    /// What one pair costs; `None` for two absolute preferences, which the bounds here leave out.
    #[inline]
    pub(super) fn of_pair(a: Option<Preference>, b: Option<Preference>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) if a.colour == b.colour => match a.strength.min(b.strength) {
                PreferenceStrength::Mild => Some(Self { all: 1, strong: 0 }),
                PreferenceStrength::Strong => Some(Self { all: 1, strong: 1 }),
                PreferenceStrength::Absolute => None,
            },
            _ => Some(Self::default()),
        }
    }

    #[inline]
    pub(super) fn minus(self, other: Self) -> Self {
        Self { all: self.all - other.all, strong: self.strong - other.strong }
    }
}

/// How many players want each colour, and how much.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ColourBound {
    players: i32,
    wanting: [i32; 2],
    by_strength: [[i32; 3]; 2],
}

impl FromIterator<Option<Preference>> for ColourBound {
    fn from_iter<I: IntoIterator<Item = Option<Preference>>>(wishes: I) -> Self {
        wishes.into_iter().fold(Self::default(), |tally, wish| tally.changed(wish, 1))
    }
}

impl ColourBound {
    #[inline]
    fn changed(mut self, wish: Option<Preference>, by: i32) -> Self {
        self.players += by;
        if let Some(Preference { colour, strength }) = wish {
            self.wanting[colour as usize] += by;
            self.by_strength[colour as usize][strength as usize] += by;
        }
        self
    }

    #[inline]
    pub(super) fn without(self, wish: Option<Preference>) -> Self {
        self.changed(wish, -1)
    }

    /// The bound when everybody is paired, but for one of an odd number. `None` if absolute
    /// preferences forbid that.
    #[inline]
    pub(super) fn least(&self) -> Option<Clashes> {
        let colour = usize::from(self.wanting[1] > self.wanting[0]);
        let forced = self.players / 2 - (self.players - self.wanting[colour]);
        Self::bound(forced, self.by_strength[colour])
    }

    /// The bound when each of these players meets one of the `others`, who may be more.
    #[inline]
    pub(super) fn least_against(&self, others: &Self) -> Option<Clashes> {
        let forced =
            |colour: usize| self.wanting[colour] - (others.players - others.wanting[colour]);
        let colour = usize::from(forced(1) > forced(0));
        Self::bound(
            forced(colour),
            [0, 1, 2].map(|strength| {
                self.by_strength[colour][strength] + others.by_strength[colour][strength]
            }),
        )
    }

    /// Each clash needs a loser, and costs no strong preference only if the loser's is mild.
    #[inline]
    fn bound(forced: i32, [mild, strong, _]: [i32; 3]) -> Option<Clashes> {
        (forced <= mild + strong)
            .then_some(Clashes { all: forced.max(0), strong: (forced - mild).max(0) })
    }
}
