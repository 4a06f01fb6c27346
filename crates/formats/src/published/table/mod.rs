//! The places and tie-breaks of a crosstable.

mod legend;
mod places;

use wallchart_core::{
    event::{Event, Points, StartNo},
    standings::{PrintedColumn, adopt_printed},
    tiebreak::{PrintedValue, tiebreaks_named},
};

use self::legend::Legend;
use super::Scores;
use crate::{Options, headings::ColumnRole, note::Notes};

/// What a crosstable prints apart from names and results.
pub(crate) struct PrintedTable<'a> {
    /// In the order of the rows, each with the total that is printed for them.
    pub(crate) players: Vec<(StartNo, Option<Points>)>,
    pub(crate) columns: Vec<TableColumn<'a>>,
    /// The text above and below the table, with the number of each line.
    pub(crate) lines: Vec<(u32, String)>,
}

pub(crate) struct TableColumn<'a> {
    /// Its place among all the columns.
    pub(crate) at: usize,
    pub(crate) heading: &'a str,
    pub(crate) role: Option<ColumnRole>,
    pub(crate) is_right_of_results: bool,
    /// One for each row.
    pub(crate) cells: Vec<&'a str>,
}

/// What [`adopt`] took from a table.
#[derive(Debug, Default)]
pub(crate) struct Used {
    /// Each is a [`TableColumn::at`].
    pub(crate) columns: Vec<usize>,
    /// The numbers of the lines that name tie-breaks.
    pub(crate) lines: Vec<u32>,
}

/// The event that was read from a table, with the result that the table prints.
pub(crate) fn adopt(
    table: &PrintedTable,
    event: Event,
    options: &Options,
    notes: &mut Notes,
) -> (Event, Used) {
    let Some(rows) = Rows::of(table, &event) else { return (event, Used::default()) };
    let totals = rows.by_player(table.players.iter().map(|&(_, total)| total));
    let Some(scores) = Scores::of(&event, &totals) else { return (event, Used::default()) };
    let found = places::find(table, &rows, &scores, notes);

    let legend = Legend::of(table);
    let mut columns = Vec::new();
    for (index, column) in table.columns.iter().enumerate() {
        let is_declared = legend::number_of(column.heading).is_some();
        let is_free = matches!(column.role, None | Some(ColumnRole::Ignore))
            && Some(index) != found.column
            && (column.is_right_of_results || tiebreaks_named(column.heading).is_some());
        if let Some(values) = (is_declared || is_free).then(|| figures(column, &rows)).flatten() {
            let heading = column.heading.to_owned();
            columns
                .push((Some(index), PrintedColumn { heading, legend: None, is_declared, values }));
        }
    }
    let (indices, printed): (Vec<_>, Vec<_>) =
        legend.explain(columns, rows.0.len()).into_iter().unzip();

    let (event, taken, has_places) =
        adopt_printed(event, found.places, found.are_row_numbers, &printed);
    let columns = taken.into_iter().filter_map(|at| indices[at]);
    let columns = columns.chain(found.column.filter(|_| has_places));
    let columns = columns.map(|index| table.columns[index].at).collect();
    (scores.heed(options, None, event), Used { columns, lines: legend.lines })
}

/// For each row, the index of its player in the event.
struct Rows(Vec<usize>);

impl Rows {
    fn of(table: &PrintedTable, event: &Event) -> Option<Self> {
        let rows = table.players.iter().map(|&(no, _)| event.index_of(no));
        rows.collect::<Option<_>>().map(Self).filter(|it| it.0.len() == event.players().len())
    }

    fn by_player<T: Clone>(&self, by_row: impl Iterator<Item = Option<T>>) -> Vec<Option<T>> {
        let mut values = vec![None; self.0.len()];
        self.0.iter().zip(by_row).for_each(|(&player, value)| values[player] = value);
        values
    }
}

/// `None` for a column of words, or one that is mostly empty.
fn figures(column: &TableColumn, rows: &Rows) -> Option<Vec<Option<PrintedValue>>> {
    let figure = |cell: &&str| {
        // As in totals, the half sign may have been flattened.
        let halved =
            || format!("{}½", cell.strip_suffix('x').or(cell.strip_suffix("1/2"))?).parse().ok();
        cell.parse().ok().or_else(halved)
    };
    let values = rows.by_player(column.cells.iter().map(figure));
    let (read, filled) =
        (values.iter().flatten().count(), column.cells.iter().filter(|it| it.len() > 1).count());
    let may_be_sparse = legend::number_of(column.heading).is_some()
        || tiebreaks_named(column.heading)
            .is_some_and(|it| it.iter().any(|it| it.depends_on_the_tie()));
    (2 * read >= filled && (may_be_sparse || 2 * read > values.len())).then_some(values)
}
