use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::RenderError;
use crate::{Block, Report, Table, Value};

const NOTES_SHEET: &str = "notes";

/// An xlsx file with a sheet for each table, and a last one for the words around them. The same
/// report always gives the same bytes.
///
/// This is not a [`Medium`](crate::Medium), so that a program that calls
/// [`render`](crate::render) alone does not link it.
///
/// # Errors
/// If a table or a cell is larger than a sheet can hold.
pub fn workbook(report: &Report) -> Result<Vec<u8>, RenderError> {
    write(report).map_err(|cause| RenderError(format!("cannot make the workbook: {cause}")))
}

fn write(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let no_clock = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&DocProperties::new().set_creation_datetime(&no_clock));

    let mut taken = vec![NOTES_SHEET.to_owned()];
    for table in report.tables() {
        let name = sheet_name(&table.key, &taken);
        write_table(book.add_worksheet().set_name(&name)?, table)?;
        taken.push(name);
    }
    write_notes(book.add_worksheet().set_name(NOTES_SHEET)?, report)?;
    book.save_to_buffer()
}

/// Names are short, have few marks and must differ in more than case.
fn sheet_name(key: &str, taken: &[String]) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    let stem: String = key.to_lowercase().chars().map(plain).take(26).collect();
    let mut name = stem.clone();
    let mut copies = 1;
    while name.is_empty() || taken.contains(&name) {
        copies += 1;
        name = format!("{stem}_{copies}");
    }
    name
}

fn write_table(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let for_data = table.data_columns().into_iter().map(|(at, _)| at);
    let mut places: Vec<usize> = for_data.collect();
    if places.is_empty() {
        places.extend(0..table.columns.len());
    }
    for (across, at) in (0..).zip(places) {
        let column = &table.columns[at];
        let heading = column.heading.as_ref().or(column.key.as_ref()).map_or("", String::as_str);
        let side = if column.role.is_words() { FormatAlign::Left } else { FormatAlign::Right };
        let set = Format::new().set_align(side);
        let heading_format = set.clone().set_bold().set_border_bottom(FormatBorder::Thin);
        sheet.write_string_with_format(0, across, heading, &heading_format)?;

        // The text format keeps `=1+1` and `1-0` as they are even after the cell is edited.
        let text = set.set_num_format("@");
        for (down, row) in (1..).zip(&table.rows) {
            match &row.cells[at].value {
                Value::Empty => continue,
                Value::Text(words) => sheet.write_string_with_format(down, across, words, &text)?,
                figure @ Value::Number { .. } => sheet.write(down, across, figure.number())?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    Ok(())
}

fn write_notes(sheet: &mut Worksheet, report: &Report) -> Result<(), XlsxError> {
    let mut lines = vec![report.title.clone(), report.subtitle.join(" · ")];
    for block in &report.blocks {
        match block {
            Block::Heading(text)
            | Block::Fold(text)
            | Block::Lead(text)
            | Block::Text(text)
            | Block::Note(text) => {
                lines.push(text.clone());
            }
            Block::List(items) => lines.extend(items.iter().cloned()),
            Block::Facts(facts) => {
                lines.extend(facts.iter().map(|(label, value)| format!("{label}: {value}")));
            }
            Block::Table(table) => lines.extend(table.footnotes.iter().cloned()),
            Block::Chart(chart) => lines.extend(chart.numbers.footnotes.iter().cloned()),
        }
    }
    let prose = Format::new().set_text_wrap().set_num_format("@");
    for (down, line) in (0..).zip(lines.iter().filter(|line| !line.is_empty())) {
        sheet.write_string_with_format(down, 0, line, &prose)?;
    }
    sheet.set_column_width(0, 100)?;
    Ok(())
}
