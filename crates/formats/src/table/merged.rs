//! Cells that are merged over several rows. A workbook stores the value in the first alone.

use std::io::{Cursor, Read};

use calamine::{Data, Dimensions, Range, Sheets};
use memchr::memmem;
use zip::ZipArchive;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// What a look at the workbook's own XML shows.
#[derive(Default)]
pub(super) struct MergedCells {
    /// The library reads a whole sheet again to find its regions, so it is asked only if there are some.
    xlsx_has_any: bool,
    /// For each sheet in turn. The library does not give these.
    of_ods: Vec<Vec<Dimensions>>,
}

impl MergedCells {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let mut found = Self::default();
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return found };
        let mut xml = Vec::new();
        for index in 0..archive.len() {
            let Ok(mut member) = archive.by_index(index) else { continue };
            let name = member.name().unwrap_or_default().into_owned();
            let is_sheet = name.contains("worksheets/") && name.ends_with(".xml");
            xml.clear();
            if is_sheet && member.read_to_end(&mut xml).is_ok() {
                found.xlsx_has_any |= spans_rows(&xml);
            } else if name == "content.xml" && member.read_to_end(&mut xml).is_ok() {
                found.of_ods = ods_regions(&xml);
            }
        }
        found
    }

    /// Those of the sheet with this index and name.
    pub(super) fn regions(
        &self,
        workbook: &mut Workbook,
        (index, name): (usize, &str),
    ) -> Result<Vec<Dimensions>, calamine::Error> {
        Ok(match workbook {
            Sheets::Xlsx(_) if !self.xlsx_has_any => Vec::new(),
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Ods(_) => self.of_ods.get(index).cloned().unwrap_or_default(),
        })
    }
}

/// Copies each region's value down its first column. A row with nothing of its own stays empty,
/// or a tall title, or a game that takes two rows, would be there twice.
pub(super) fn fill_down(range: &mut Range<Data>, regions: &[Dimensions]) {
    let Some((top, _)) = range.start().filter(|_| !regions.is_empty()) else { return };
    let is_filled = |cell: &Data| *cell != Data::Empty;
    let has_content = Vec::from_iter(range.rows().map(|cells| cells.iter().any(is_filled)));
    // Sound regions do not overlap, so they cannot cover more than this.
    let mut room = range.height().saturating_mul(range.width());
    for &Dimensions { start, end } in regions {
        let Some(value) = range.get_value(start).filter(|cell| is_filled(cell)).cloned() else {
            continue;
        };
        for row in (start.0..=end.0).skip(1) {
            let (Some(&is_used), 1..) = (has_content.get((row - top) as usize), room) else {
                break;
            };
            room -= 1;
            if is_used {
                range.set_value((row, start.1), value.clone());
            }
        }
    }
}

/// Whether some `<mergeCell ref="A2:A3"/>` has two different rows.
fn spans_rows(xml: &[u8]) -> bool {
    memmem::find_iter(xml, b"mergeCell ").any(|at| {
        let tag = xml[at..].iter().take(60).take_while(|&&byte| byte != b'>');
        let tag = String::from_iter(tag.map(|&byte| char::from(byte)));
        let mut rows = tag.split(|c: char| !c.is_ascii_digit()).filter(|row| !row.is_empty());
        rows.next() != rows.next()
    })
}

fn ods_regions(xml: &[u8]) -> Vec<Vec<Dimensions>> {
    let mut sheets: Vec<Vec<Dimensions>> = Vec::new();
    if memmem::find(xml, b"number-rows-spanned").is_none() {
        return sheets;
    }
    let (mut row, mut next_row, mut column) = (0_u32, 0_u32, 0_u32);
    for tag in String::from_utf8_lossy(xml).split("<table:").skip(1) {
        let tag = tag.split('>').next().unwrap_or_default();
        let count = |attribute: &str| {
            let value = || tag.split_once(attribute)?.1.split(['"', '\'']).nth(1)?.parse().ok();
            value().unwrap_or(1_u32)
        };
        match tag.split(|c: char| c == '/' || c.is_whitespace()).next() {
            Some("table") => {
                sheets.push(Vec::new());
                next_row = 0;
            }
            Some("table-row") => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count("number-rows-repeated"));
            }
            Some("table-cell" | "covered-table-cell") => {
                if let (Some(regions), rows @ 2..) =
                    (sheets.last_mut(), count("number-rows-spanned"))
                {
                    let end = (row.saturating_add(rows - 1), column);
                    regions.push(Dimensions { start: (row, column), end });
                }
                column = column.saturating_add(count("number-columns-repeated"));
            }
            _ => {}
        }
    }
    sheets
}
