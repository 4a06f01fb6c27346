#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use rust_xlsxwriter::{Format, Workbook, Worksheet};
use wallchart_core::event::Event;

use crate::support::{event, reading, warnings, zipped};

/// Rows end with `/`, and cells with `|`.
fn sheet<'a>(book: &'a mut Workbook, name: &str, rows: &str) -> &'a mut Worksheet {
    let sheet = book.add_worksheet().set_name(name).unwrap();
    for (row, cells) in (0..).zip(rows.split('/')) {
        sheet.write_row(row, 0, cells.split('|')).unwrap();
    }
    sheet
}

fn rounds(event: &Event) -> Vec<u8> {
    event.games().iter().map(|game| game.round.map_or(0, u8::from)).collect()
}

#[test]
fn a_hidden_sheet_is_named_unless_it_is_empty() {
    let mut book = Workbook::new();
    sheet(&mut book, "March", "White|Black|Result/Ada|Ben|1-0");
    sheet(&mut book, "April", "White|Black|Result/Cy|Dev|1-0").set_hidden(true);
    sheet(&mut book, "Spare", "").set_hidden(true);
    let reading = reading(book.save_to_buffer().unwrap());
    let [warning] = &warnings(&reading)[..] else { panic!("{:?}", reading.notes) };
    assert!(warning.contains("\"April\" is hidden"), "{warning}");
}

#[test]
fn a_merged_cell_holds_for_each_row_that_has_something_of_its_own() {
    let (mut book, plain) = (Workbook::new(), Format::new());
    let rows = "//Round|White|Black|Result/|Ada|Ben|1-0/|Cy|Dev|0-1//2|Ada|Cy|1-0";
    let sheet = sheet(&mut book, "Games", rows);
    sheet.merge_range(0, 0, 1, 3, "Wells Open", &plain).unwrap();
    sheet.merge_range(3, 0, 5, 0, "1", &plain).unwrap();
    let reading = reading(book.save_to_buffer().unwrap());
    assert_eq!(warnings(&reading), [""; 0]);
    assert_eq!(
        (reading.events[0].title(), rounds(&reading.events[0])),
        ("Wells Open".into(), vec![1, 1, 2])
    );
}

#[test]
fn an_open_document_has_merged_cells_too() {
    let cell = |text: &str, more: &str| {
        format!(
            "<table:table-cell office:value-type=\"string\"{more}><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let row = |first: String, rest: [&str; 3]| {
        let [white, black, result] = rest.map(|text| cell(text, ""));
        format!("<table:table-row>{white}{black}{first}{result}</table:table-row>")
    };
    let rows = [
        "<table:table-row table:number-rows-repeated=\"2\"><table:table-cell/></table:table-row>"
            .into(),
        row(cell("Round", ""), ["White", "Black", "Result"]),
        row(cell("3", " table:number-rows-spanned=\"2\""), ["Ada", "Ben", "1-0"]),
        row("<table:covered-table-cell/>".into(), ["Cy", "Dev", "0-1"]),
    ];
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"A\">{}\
         </table:table></office:spreadsheet></office:body></office:document-content>",
        rows.concat()
    );
    let file = zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>"),
        ("content.xml", &content),
    ]);
    assert_eq!(rounds(&event(file)), [3, 3]);
}

#[test]
fn a_date_keeps_its_time_of_day() {
    let mut book = Workbook::new();
    let sheet = sheet(&mut book, "Games", "White|Black|Result|Date/Ada|Ben|1-0");
    let format = Format::new().set_num_format("dd/mm/yyyy hh:mm");
    sheet.write_number_with_format(1, 3, 45_916.812_5, &format).unwrap();
    sheet.write_row(2, 0, ["Ben", "Ada", "1/2-1/2"]).unwrap();
    sheet.write_number_with_format(2, 3, 45_916.75, &format).unwrap();
    let event = event(book.save_to_buffer().unwrap());
    assert_eq!(event.games()[0].date.unwrap().to_string(), "2025-09-16");
    assert_eq!(event.games()[0].result.to_string(), "½–½");
}

#[test]
fn sheets_of_one_round_each_are_one_event() {
    for titles in [["", ""], ["Wells Open R1/", "Wells Open R2/"]] {
        let mut book = Workbook::new();
        sheet(&mut book, "Round 1", &format!("{}White|Black|Result/Ada|Ben|1-0", titles[0]));
        sheet(&mut book, "Round 2", &format!("{}White|Black|Result/Ben|Ada|1-0", titles[1]));
        assert_eq!(rounds(&event(book.save_to_buffer().unwrap())), [1, 2]);
    }
}
