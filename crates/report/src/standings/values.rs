//! Tie-break values as cells.

use wallchart_core::{
    standings::{ColumnCheck, Place, Separator, Standings},
    tiebreak::TiebreakValue,
};

use super::published;
use crate::{Cell, Column, Link, Role, Tone};

/// A column for each tie-break of the standings. Before them, for people only, come the printed
/// values that the calculation does not give.
pub(crate) struct TiebreakColumns<'a> {
    standings: &'a Standings<'a>,
    decimals: Vec<Decimals>,
    printed: Vec<(ColumnCheck<'a>, Decimals)>,
}

/// The decimal places of a column, which are the same for all its figures so that they line up.
#[derive(Clone, Copy)]
pub(crate) struct Decimals(usize);

impl<'a> TiebreakColumns<'a> {
    pub fn new(standings: &'a Standings<'a>) -> Self {
        let players = 0..standings.places().len();
        let of_column =
            |at| Decimals::of(players.clone().filter_map(|player| standings.value(player, at)));
        let decimals = (0..standings.tiebreaks().len()).map(of_column).collect();
        let unmatched =
            standings.printed_columns().into_iter().filter(|it| it.differing != Some(0));
        let printed = unmatched.map(|check| {
            let most = check.values.iter().flatten().map(|value| value.decimals()).max();
            (check, Decimals(most.unwrap_or(0).into()))
        });
        Self { standings, decimals, printed: printed.collect() }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let printed = self.printed.iter().map(|(check, _)| {
            Column::for_people(format!("{} printed", check.column.heading).trim(), Role::Number)
                .meaning(format!("{}, as the file prints it", published::title(check)))
        });
        printed.chain(self.standings.tiebreaks().iter().map(|tiebreak| {
            let code = tiebreak.to_string();
            Column::new(&code, code.to_uppercase(), Role::Number).meaning(tiebreak.name())
        }))
    }

    /// Each leads to its working, and the one that decided the place is marked.
    pub fn cells(&self, place: &Place) -> impl Iterator<Item = Cell> {
        let no = self.standings.event().players()[place.player].no;
        let printed = self.printed.iter().map(|(check, Decimals(places))| {
            check.values[place.player]
                .map_or_else(Cell::default, |it| format!("{it:.places$}").into())
        });
        printed.chain(self.standings.tiebreaks().iter().enumerate().map(move |(at, tiebreak)| {
            let decided = place.decided_by == Some(Separator::Tiebreak(at));
            self.standings.value(place.player, at).map_or_else(Cell::default, |value| {
                let cell = self.decimals[at].cell(value).toned(decided.then_some(Tone::Marked));
                cell.linked(Link::Tiebreak(no, tiebreak.to_string()))
            })
        }))
    }
}

impl Decimals {
    /// Enough to show each exactly; but two if some are recurring decimals.
    pub fn of(mut values: impl Iterator<Item = TiebreakValue>) -> Self {
        let exact = values.try_fold(0, |most, value| Some(value.places()?.max(most)));
        Self(exact.unwrap_or(2).into())
    }

    pub fn cell(self, value: TiebreakValue) -> Cell {
        let cell = Cell::from(value);
        if self.0 == 0 { cell } else { cell.shown_as(format!("{value:.*}", self.0)) }
    }
}

impl From<TiebreakValue> for Cell {
    fn from(value: TiebreakValue) -> Self {
        crate::Value::shortest(value.scaled(4), 4).into()
    }
}
