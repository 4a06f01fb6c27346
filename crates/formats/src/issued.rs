//! The columns of a table of players whose headings say who issued an id or a rating.

use std::collections::BTreeSet;

use wallchart_core::event::{Ids, Issuer, ListRating, Speed};

use crate::{
    fields,
    headings::{self, ColumnRole},
    table::TextRow,
};

pub(crate) struct IssuedColumns {
    ids: Vec<(Issuer, usize)>,
    ratings: Vec<((Issuer, Speed), usize)>,
}

impl IssuedColumns {
    /// `rating` is the column that the players' ratings come from. By itself it is not kept twice.
    pub(crate) fn new(names: &[String], rating: Option<usize>) -> Self {
        let id = |name: &str| {
            headings::issuer(name).filter(|_| headings::field(name) == Some(ColumnRole::Id))
        };
        let columns = || names.iter().zip(0..);
        let mut ratings = Vec::from_iter(
            columns().filter_map(|(name, at)| Some((headings::rating_list(name)?, at))),
        );
        if ratings.iter().all(|&(_, column)| Some(column) == rating) {
            ratings.clear();
        }
        Self { ids: columns().filter_map(|(name, at)| Some((id(name)?, at))).collect(), ratings }
    }

    /// Of several columns of ids, the one to print: any whose issuer is not named, or else the first.
    /// `None` if two could be from one issuer.
    pub(crate) fn printed_id(&self, columns: &[usize]) -> Option<usize> {
        let issuer = |column: usize| self.ids.iter().find(|id| id.1 == column).map(|id| id.0);
        let issuers = BTreeSet::from_iter(columns.iter().map(|&column| issuer(column)));
        let printed = columns.iter().copied().min_by_key(|&column| issuer(column).is_some());
        printed.filter(|_| issuers.len() == columns.len())
    }

    pub(crate) fn ids(&self, row: &TextRow) -> Ids {
        let filled = |&(issuer, column): &(Issuer, usize)| {
            Some((issuer, fields::id(row.cell(column))?.to_owned()))
        };
        self.ids.iter().rev().filter_map(filled).collect()
    }

    pub(crate) fn ratings(&self, row: &TextRow) -> Vec<ListRating> {
        let filled = |&((list, speed), column): &((Issuer, Speed), usize)| {
            Some(ListRating { list, speed, rating: fields::rating(row.cell(column))?.rating? })
        };
        self.ratings.iter().filter_map(filled).collect()
    }
}
