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

/// The list whose ratings a column holds, as in `FIDE rating` or `ECF rapid`. One that names only a
/// speed, as `rapid rating` does, is the club's own.
fn rating_list(heading: &str) -> Option<(Issuer, Speed)> {
    // A heading may run its words together, as in `RapidElo` or `rapid_rtg`.
    let key = headings::key(heading);
    let in_key = || ["standard", "rapid", "blitz"].into_iter().find(|word| key.contains(word));
    let speed = Speed::named_in(heading).or_else(|| Speed::named_in(in_key()?));
    let is_a_figure = || {
        const WORDS: [&str; 13] = [
            "standard",
            "rapidplay",
            "rapid",
            "blitz",
            "quick",
            "rating",
            "grade",
            "rtg",
            "elo",
            "fide",
            "ecf",
            "uscf",
            "uschess",
        ];
        speed.is_some()
            && WORDS.iter().fold(key.clone(), |rest, word| rest.replace(word, "")).is_empty()
    };
    if !headings::field(heading).map_or_else(is_a_figure, |role| role == ColumnRole::Rating) {
        return None;
    }
    let issuer = headings::issuer(heading).or(speed.map(|_| Issuer::Local))?;
    Some((issuer, speed.unwrap_or(Speed::Standard)))
}

impl IssuedColumns {
    /// `rating` is the column that the players' ratings come from. By itself it is not kept twice.
    pub(crate) fn new(names: &[String], rating: Option<usize>) -> Self {
        let id = |name: &str| {
            headings::issuer(name).filter(|_| headings::field(name) == Some(ColumnRole::Id))
        };
        let columns = || names.iter().zip(0..);
        let mut ratings =
            Vec::from_iter(columns().filter_map(|(name, at)| Some((rating_list(name)?, at))));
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

    /// Whether the column is read here, as an id or as a rating on some list.
    pub(crate) fn holds(&self, column: usize) -> bool {
        self.ids.iter().any(|id| id.1 == column) || self.ratings.iter().any(|it| it.1 == column)
    }

    pub(crate) fn ids(&self, row: &TextRow) -> Ids {
        let filled = |&(issuer, column): &(Issuer, usize)| {
            Some((issuer, fields::id(row.cell(column))?.to_owned()))
        };
        self.ids.iter().rev().filter_map(filled).collect()
    }

    pub(crate) fn ratings(&self, row: &TextRow) -> Vec<ListRating> {
        let filled = |&((list, speed), column): &((Issuer, Speed), usize)| {
            Some(ListRating::new(list, speed, fields::rating(row.cell(column))?.rating?))
        };
        self.ratings.iter().filter_map(filled).collect()
    }
}

#[test]
fn a_heading_names_a_list_by_its_issuer_or_its_speed() {
    let lists = [
        ("FIDE rating", Some((Issuer::Fide, Speed::Standard))),
        ("ECF rapid", Some((Issuer::Ecf, Speed::Rapid))),
        ("rapid rating", Some((Issuer::Local, Speed::Rapid))),
        ("BlitzElo", Some((Issuer::Local, Speed::Blitz))),
        ("Rating", None),
        ("FIDE rapid games", None),
    ];
    for (heading, list) in lists {
        assert_eq!(rating_list(heading), list, "{heading}");
    }
}
