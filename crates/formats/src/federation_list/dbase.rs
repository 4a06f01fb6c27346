//! US Chess's database: a dBase table, whose header gives the name and width of each field.

use std::io::{self, BufReader, Read};

use wallchart_core::people::FederationList;

use super::{Layout, Lines, stream};

/// The size of the table's description, and of each field's.
const DESCRIPTION: usize = 32;
const DELETED: u8 = b'*';

pub(super) struct Table {
    rows: u32,
    header_bytes: u16,
    row_bytes: u16,
    /// Where each field begins in a row, and where the last ends.
    starts: Vec<usize>,
}

pub(super) fn table(head: &[u8]) -> Option<(Layout, Table)> {
    let (descriptions, _) = head.as_chunks::<DESCRIPTION>();
    let (&[3 | 0x30 | 0x83, _, _, _, a, b, c, d, e, f, g, h, ..], fields) =
        descriptions.split_first()?
    else {
        return None;
    };
    let (mut names, mut starts) = (Vec::new(), vec![1]);
    for field in fields.iter().take_while(|field| field[0] != b'\r') {
        names.push(stream::text(field[..11].split(|&byte| byte == 0).next()?));
        starts.push(starts.last()? + usize::from(field[16]));
    }
    let (header_bytes, row_bytes) = (u16::from_le_bytes([e, f]), u16::from_le_bytes([g, h]));
    let layout = Layout::of(&names).filter(|_| starts.last() <= Some(&row_bytes.into()))?;
    Some((
        layout,
        Table { rows: u32::from_le_bytes([a, b, c, d]), header_bytes, row_bytes, starts },
    ))
}

pub(super) fn read(
    file: &mut dyn Read,
    table: &Table,
    mut lines: Lines,
) -> io::Result<FederationList> {
    let (mut file, mut row) = (BufReader::new(file), vec![0; table.row_bytes.into()]);
    file.read_exact(&mut vec![0; table.header_bytes.into()])?;
    for number in 1..=table.rows {
        file.read_exact(&mut row)?;
        if row[0] != DELETED {
            let fields =
                table.starts.array_windows().map(|&[start, end]| stream::text(&row[start..end]));
            let cells = Vec::from_iter(fields);
            lines.add(number, |column| cells[column].trim_matches([' ', '\0']));
        }
    }
    Ok(lines.finish())
}
