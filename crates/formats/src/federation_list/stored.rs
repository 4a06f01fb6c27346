//! A list as the app keeps it: a line of JSON, and then the packed lines.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};
use wallchart_core::people::{FederationList, ListSummary};

/// Raise this when the packing of a line changes, and go on reading every earlier format.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    wallchart_list: u32,
    summary: ListSummary,
    /// The length of each.
    blocks: Vec<u32>,
}

/// Writes a list so that it opens without being read again.
///
/// # Errors
/// If the writer fails.
pub fn write_stored_list(list: &FederationList, out: &mut dyn Write) -> io::Result<()> {
    let blocks = list.blocks().iter().map(|block| block.len() as u32).collect();
    let header = Header { wallchart_list: FORMAT, summary: list.summary().clone(), blocks };
    writeln!(out, "{}", serde_json::to_string(&header)?)?;
    list.blocks().iter().try_for_each(|block| out.write_all(block))
}

/// `None` if it is damaged, or from a later Wallchart.
pub fn read_stored_list(mut file: impl BufRead) -> Option<FederationList> {
    const LARGEST_BLOCK: u32 = 1 << 24;
    let mut line = String::new();
    file.read_line(&mut line).ok()?;
    let header =
        serde_json::from_str(&line).ok().filter(|it: &Header| it.wallchart_list == FORMAT)?;
    let block = |&length: &u32| {
        let mut block = vec![0; length.min(LARGEST_BLOCK) as usize];
        file.read_exact(&mut block).ok().map(|()| block)
    };
    FederationList::from_blocks(
        header.summary,
        header.blocks.iter().map(block).collect::<Option<_>>()?,
    )
}
