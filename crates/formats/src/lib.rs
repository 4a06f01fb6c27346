//! Bytes in, events out, and back again. The format is told from the content.
//!
//! ```
//! use wallchart_formats::{Format, Options, read};
//!
//! let file = format!("012 Club night\n001    1      {:33}\n", "Marlow, Ada");
//! let reading = read("club.txt", file.as_bytes(), &Options::default())?;
//! assert_eq!(reading.format, Format::Trf);
//! assert_eq!(reading.events[0].players()[0].name, "Marlow, Ada");
//! # Ok::<(), wallchart_formats::Refusal>(())
//! ```

#![warn(missing_docs)]

mod archive;
mod assemble;
mod book;
mod countries;
mod crosstable;
mod dates;
mod decode;
mod detect;
mod ecf;
mod entries;
mod federation_list;
mod fields;
mod foreign;
mod headings;
mod issued;
mod json;
mod lists;
mod litter;
mod lms;
mod note;
mod options;
mod pgn;
mod plain;
mod published;
mod readers;
mod reading;
mod recurring;
mod rounds;
mod rows;
mod submit;
mod table;
mod tables;
mod trf;
mod whose;
mod write;

pub use archive::{combine, unpack};
pub use book::{is_book, read_book, write_book, write_book_to};
pub use detect::{MAX_FILE_BYTES, read};
pub use entries::{
    ENTRY_ROLES, EntryReading, SheetKind, has_contact_details, read_entries, sheet_kind,
};
pub use federation_list::{
    CLUBS_FILE, LIST_HEAD_BYTES, ListReading, MAX_LIST_BYTES, federation_of_list,
    is_list_companion, may_be_federation_list, read_federation_list, read_stored_list,
    refusal_as_results, write_stored_list,
};
pub use lists::{COLUMN_ROLES, CROSSTABLE_RESULTS, Columns};
pub use litter::{drop_page_folders, hidden_part, is_litter, passed_over};
pub use note::{Note, NoteKind, Setting, Severity};
pub use options::{DateOrder, Options};
pub use plain::PlainFile;
pub use reading::{Format, Reading, Refusal};
pub use rounds::{join_rounds, may_hold_a_round};
pub use rows::{ReadRow, ReadTable, RowChoice, RowPlace, RowRole, RowUse};
pub use submit::{
    Detail, DetailValues, Federation, Finding, Question, QuestionKind, Submission,
    SubmissionRequest, details_in_earlier_files,
};
pub use write::{Target, WriteError, left_out, write};
