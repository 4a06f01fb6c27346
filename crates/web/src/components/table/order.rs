//! Which rows of a table are listed, and in what order.

use wallchart_core::{people::Query, sorting::CompactSort};
use wallchart_report::{Role, Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    pub column: usize,
    pub descending: bool,
}

impl Sort {
    /// Clicks on a heading go from its natural order to the opposite, and then to the report's own.
    pub fn after_click(before: Option<Self>, column: usize, role: Role) -> Option<Self> {
        let natural = Self { column, descending: !role.is_words() && role != Role::Place };
        match before {
            Some(sort) if sort == natural => Some(Self { descending: !sort.descending, ..sort }),
            Some(sort) if sort.column == column => None,
            _ => Some(natural),
        }
    }
}

/// The indices of the rows that have every word of `wanted`. Empty cells go last either way.
pub fn listed(table: &Table, sort: Option<Sort>, wanted: &str) -> Vec<usize> {
    let query = Query::new(wanted);
    let matches = |&row: &usize| {
        let cells = table.rows[row].cells.iter().zip(&table.columns);
        let words = cells.filter(|(_, column)| column.role.is_words() && column.heading.is_some());
        query.is_empty()
            || query.is_in(&Vec::from_iter(words.map(|(cell, _)| cell.text())).join(" "))
    };
    let mut rows: Vec<usize> = (0..table.rows.len()).filter(matches).collect();
    if let Some(Sort { column, descending }) = sort {
        rows.compact_sort_by(|&a, &b| {
            let [a, b] = [a, b].map(|row| &table.rows[row].cells[column].value);
            let order = if descending { b.compare(a) } else { a.compare(b) };
            (*a == Value::Empty).cmp(&(*b == Value::Empty)).then(order)
        });
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_sort_from_the_highest_then_the_lowest_then_not_at_all() {
        let first = Sort::after_click(None, 3, Role::Number);
        let second = Sort::after_click(first, 3, Role::Number);
        assert_eq!([first, second].map(|sort| sort.unwrap().descending), [true, false]);
        assert_eq!(Sort::after_click(second, 3, Role::Number), None);
    }
}
