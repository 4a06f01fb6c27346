use std::fmt::Write;

use super::RenderError;
use crate::{Cell, Report, Table, Value};

pub(super) fn render(report: &Report) -> Result<Vec<u8>, RenderError> {
    let table = (report.csv.as_ref())
        .or_else(|| report.tables().next())
        .ok_or_else(|| RenderError("this report has no table to write as CSV".to_owned()))?;
    Ok(write(table, table.rows.iter().map(|row| &row.cells)))
}

/// A CSV as a file that somebody will open. Without this mark, Excel misreads every accent.
pub fn for_spreadsheets(csv: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), csv].concat()
}

impl AsRef<Value> for Cell {
    fn as_ref(&self) -> &Value {
        &self.value
    }
}

impl AsRef<Self> for Value {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// These rows under the table's headings.
pub(crate) fn write<Field: AsRef<Value>>(
    table: &Table,
    rows: impl Iterator<Item = impl AsRef<[Field]>>,
) -> Vec<u8> {
    const SOUND: &str = "the rows are equally long, and memory can be written to";
    let (columns, mut text) = (table.data_columns(), String::new());
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.iter().map(|&(_, key)| key)).expect(SOUND);
    for row in rows {
        for &(at, _) in &columns {
            writer.write_field(field(row.as_ref()[at].as_ref(), &mut text)).expect(SOUND);
        }
        writer.write_record(None::<&str>).expect(SOUND);
    }
    writer.into_inner().expect(SOUND)
}

/// A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
fn field<'a>(value: &'a Value, out: &'a mut String) -> &'a str {
    out.clear();
    let _ = match value {
        Value::Empty => Ok(()),
        Value::Text(text) if !text.trim_start().starts_with(['=', '+', '-', '@']) => return text,
        Value::Text(text) => write!(out, "'{text}"),
        Value::Number { .. } => write!(out, "{value}"),
    };
    out
}
