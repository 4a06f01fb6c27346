//! Standings beside the result that the event's file printed.

mod compare;
mod identify;

use std::cmp::Ordering;

pub use identify::{PrintedColumn, adopt_printed, follows_scores};

use self::compare::{Agreement, Ties};
use super::{Options, Standings};
use crate::{
    event::{Event, Published, PublishedColumn},
    sorting::CompactSort,
    tiebreak::{PrintedValue, Tiebreak, TiebreakOrder},
};

/// The published result as the ranking needs it: by index into the event's players.
#[derive(Clone, Debug)]
pub(super) struct PublishedOrder {
    /// Empty unless the places stand.
    pub places: Vec<Option<u32>>,
    columns: Vec<OrderColumn>,
    /// The tie-breaks are the file's, and not merely the usual ones.
    pub has_own_list: bool,
}

#[derive(Clone, Debug)]
struct OrderColumn {
    /// Its index in the list of tie-breaks.
    at: Option<usize>,
    values: Vec<Option<PrintedValue>>,
}

impl PublishedOrder {
    /// `None` if the event has none that holds, or another ranking is asked for.
    pub fn of(event: &Event, options: &Options, list: &TiebreakOrder) -> Option<Self> {
        let Options { tiebreaks, edition, kind, after } = options;
        let is_own = tiebreaks.is_none()
            && edition.is_none()
            && kind.is_none_or(|kind| kind == event.kind())
            && after.is_none_or(|round| round.number() == event.rounds_begun());
        let published = is_own.then(|| event.published())??;
        let mut rows = Vec::from_iter(&published.rows);
        rows.compact_sort_by_key(|row| row.player);

        let has_own_list = event.rules().tiebreaks.is_some();
        let column = |(index, column): (usize, &PublishedColumn)| OrderColumn {
            at: (list.0.iter())
                .position(|it| has_own_list && column.tiebreak == Some(it.to_string())),
            values: rows.iter().map(|row| *row.values.get(index)?).collect(),
        };
        let stands = published.has_places() && !published.set_aside;
        Some(Self {
            places: rows.iter().filter(|_| stands).map(|row| row.place).collect(),
            columns: published.columns.iter().enumerate().map(column).collect(),
            has_own_list,
        })
    }

    /// Whether the printed values, too, part two players first by this tie-break of the list.
    pub fn bears_out(&self, a: usize, b: usize, at: usize) -> bool {
        match self.first_difference(a, b) {
            Some(column) => self.columns[column].at == Some(at),
            None => !self.columns.iter().any(|it| it.at == Some(at) && it.values[a].is_some()),
        }
    }

    fn first_difference(&self, a: usize, b: usize) -> Option<usize> {
        self.columns.iter().position(|column| column.values[a] != column.values[b])
    }
}

/// A tie-break that the file prints or names, and how it compares with the calculation.
#[derive(Clone, Debug)]
pub struct ColumnCheck<'s> {
    /// What the file calls it.
    pub column: &'s PublishedColumn,
    /// What it was found to be.
    pub tiebreak: Option<Tiebreak>,
    /// The printed values, by player.
    pub values: &'s [Option<PrintedValue>],
    /// For how many players the calculation gives another value; `None` if it cannot be made.
    pub differing: Option<usize>,
}

/// A published place that the calculation does not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceDifference {
    /// An index into [`Event::players`].
    pub player: usize,
    /// The calculated place.
    pub rank: u32,
    /// Whether that is shared.
    pub shared: bool,
    /// It is more than that one of the two shares a place which the other parts.
    pub is_a_move: bool,
}

impl<'e> Standings<'e> {
    /// Where the calculation differs from the published places, from the top.
    pub fn differences(&self) -> Vec<PlaceDifference> {
        let (ranks, calculated) = (&self.ranking.ranks, &self.ranking.calculated);
        let [sharing, sharing_calculated] = [ranks, calculated].map(|ranks| {
            let mut counts = vec![0; ranks.len() + 1];
            ranks.iter().for_each(|&rank| counts[rank as usize] += 1);
            counts
        });
        let difference = |player: usize| {
            let (theirs, ours) = (ranks[player], calculated[player]);
            let (with_theirs, with_ours) =
                (sharing[theirs as usize], sharing_calculated[ours as usize]);
            (theirs != ours).then_some(PlaceDifference {
                player,
                rank: ours,
                shared: with_ours > 1,
                is_a_move: ours >= theirs + with_theirs || theirs >= ours + with_ours,
            })
        };
        self.places.iter().filter_map(|place| difference(place.player)).collect()
    }

    /// The published result, if these standings have its places.
    pub fn published(&self) -> Option<&'e Published> {
        self.ranking.published.as_ref().filter(|order| !order.places.is_empty())?;
        self.event.rules().published.as_deref()
    }

    /// The place that the tie-breaks and any rulings would give, whatever was published.
    pub fn calculated_rank(&self, player: usize) -> u32 {
        self.ranking.calculated[player]
    }

    /// A player's place as the file printed it, if the published places stand.
    pub fn printed_place(&self, player: usize) -> Option<u32> {
        *self.ranking.published.as_ref()?.places.get(player)?
    }

    /// The file's tie-breaks, as long as the results and the ranking are those that were read.
    pub fn printed_columns(&self) -> Vec<ColumnCheck<'_>> {
        let (Some(order), Some(published)) =
            (&self.ranking.published, &self.event.rules().published)
        else {
            return Vec::new();
        };
        let context = &self.ranking.context;
        let mut ties = Ties::on_score(&context.records.scores);
        let mut checks = Vec::new();
        for (column, OrderColumn { at, values }) in published.columns.iter().zip(&order.columns) {
            let compared = |at: usize| Agreement::of(&self.tiebreaks()[at], context, values, &ties);
            checks.push(ColumnCheck {
                column,
                tiebreak: column.tiebreak.as_deref().and_then(|code| code.parse().ok()),
                values,
                differing: at.map(|at| compared(at).differing),
            });
            ties.split_by(values);
        }
        checks
    }

    /// The index in [`Standings::printed_columns`] of the first that parts two players, if it puts
    /// `ahead` first.
    pub fn printed_separator(&self, ahead: usize, behind: usize) -> Option<usize> {
        let order = self.ranking.published.as_ref()?;
        let index = order.first_difference(ahead, behind)?;
        let OrderColumn { at, values } = &order.columns[index];
        let may_be_lower = at.is_some_and(|at| self.tiebreaks()[at].lower_is_better());
        let is_higher = PrintedValue::order(values[ahead], values[behind]) == Ordering::Less;
        (is_higher || may_be_lower).then_some(index)
    }
}

#[cfg(test)]
mod tests;
