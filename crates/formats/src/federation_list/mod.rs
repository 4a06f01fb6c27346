//! The rating lists of FIDE, the ECF, the German federation and US Chess, as they are downloaded or
//! as a spreadsheet saves them again. They are read piece by piece, since FIDE's has up to 856 MB.

mod clubs;
mod dbase;
mod delimited;
mod fixed_width;
mod json;
mod layout;
mod lines;
mod shape;
mod stored;
mod stream;
mod xml;

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use wallchart_core::{event::Issuer, people::FederationList, words::file_name};
use zip::ZipArchive;

use self::{
    clubs::Clubs,
    layout::Layout,
    lines::Lines,
    shape::{Shape, has_marks},
};
pub use self::{
    clubs::{CLUBS_FILE, is_list_companion},
    shape::{LIST_HEAD_BYTES, may_be_federation_list},
    stored::{read_stored_list, write_stored_list},
};
use crate::{
    MAX_FILE_BYTES, Note, NoteKind, Options, Refusal, archive, hidden_part, is_litter, note::Notes,
    table::workbook,
};

/// The most that a federation's list may hold, or unpack to.
pub const MAX_LIST_BYTES: u64 = 1_000_000_000;

/// A federation's list that has been read.
#[derive(Debug)]
pub struct ListReading {
    /// Everybody on it.
    pub list: FederationList,
    /// What was assumed, and which lines were left out.
    pub notes: Vec<Note>,
}

/// Whose list a file is, told from its first lines; `None` for any other file.
pub fn federation_of_list(file: impl Read + Seek) -> Option<Issuer> {
    Some(Source::of(file, &Options::default()).ok()??.issuer())
}

/// For a federation's list that is given where results are wanted.
pub fn refusal_as_results(name: &str, file: impl Read + Seek) -> Option<Refusal> {
    let (issuer, mut notes) = (federation_of_list(file)?, Notes::new(name));
    notes
        .error(
            NoteKind::UnknownFormat,
            format!("this is the {issuer} rating list, and holds no results"),
        )
        .hint("it is for looking up players, so give it as the player list");
    Some(Refusal { file: name.to_owned(), notes: notes.finish(), tables: Vec::new() })
}

/// Reads a federation's list; `None` for any other file. `clubs` is the German [`CLUBS_FILE`],
/// where that has been unpacked beside it. Of the options, only the character set counts.
///
/// # Errors
/// If it is a federation's list, but too large, damaged or cut off.
pub fn read_federation_list(
    name: &str,
    file: impl Read + Seek,
    clubs: Option<&[u8]>,
    options: &Options,
) -> Result<Option<ListReading>, Refusal> {
    let mut notes = Notes::new(name);
    // What cannot be opened is not known to be a list, and the reader of results will say why.
    let Ok(Some(source)) = Source::of(file, options) else { return Ok(None) };
    let list = match source.read(name, clubs, options, &mut notes) {
        Ok(list) => Some(list),
        Err(error) => {
            let (kind, cause) = if error.kind() == io::ErrorKind::FileTooLarge {
                (NoteKind::Limit, "the list is larger than the limit of 1 GB".to_owned())
            } else if error.kind() == io::ErrorKind::UnexpectedEof {
                (NoteKind::CutOff, "the list is cut off, so people are missing from it".to_owned())
            } else {
                (NoteKind::Unreadable, format!("the list is damaged ({error})"))
            };
            notes.error(kind, cause).hint("download it again");
            None
        }
    };
    if list.as_ref().is_some_and(|list| list.summary().people == 0) {
        notes.error(NoteKind::Empty, "the list has nobody on it").hint("download it again");
    }
    match (list.filter(|_| notes.errors() == 0), notes.finish()) {
        (Some(list), notes) => Ok(Some(ListReading { list, notes })),
        (None, notes) => Err(Refusal { file: name.to_owned(), notes, tables: Vec::new() }),
    }
}

/// A file that is known to be a list.
enum Source<R> {
    Plain(R, Shape),
    /// With the list's place in it.
    Zip(ZipArchive<BufReader<R>>, usize, Shape),
    /// A workbook's sheet, which has to be held whole.
    Sheet(crate::table::TextTable<'static>, Layout, u32),
}

impl<R: Read + Seek> Source<R> {
    fn of(mut file: R, options: &Options) -> io::Result<Option<Self>> {
        let head = stream::head(&mut file)?;
        file.rewind()?;
        if !archive::is_workbook(&head) {
            return Ok(Shape::of(&head, options).map(|shape| Self::Plain(file, shape)));
        } else if !archive::is_zip(&head) {
            return Self::sheet(file);
        }
        let mut zip = ZipArchive::new(BufReader::with_capacity(1 << 16, file))?;
        if archive::holds_a_workbook(&zip) {
            const WITH_HEADINGS: [&str; 3] =
                ["xl/sharedStrings.xml", "xl/worksheets/sheet1.xml", "content.xml"];
            let is_marked = WITH_HEADINGS.iter().any(|part| {
                let head = zip.by_name(part).ok().and_then(|part| stream::head(part).ok());
                head.is_some_and(|head| has_marks(&head))
            });
            return if is_marked { Self::sheet(zip.into_inner().into_inner()) } else { Ok(None) };
        }
        // An archive that has other things too is a collection of files.
        let mut others = Vec::new();
        for index in 0..zip.len() {
            let member = zip.by_index_raw(index)?;
            let name = member.name()?.to_lowercase();
            let is_own = member.is_file() && !is_litter(&member.name()?);
            others.extend(
                (is_own && hidden_part(&name).is_none() && !is_list_companion(&name))
                    .then_some(index),
            );
        }
        let [index] = others[..] else { return Ok(None) };
        let shape = Shape::of(&stream::head(zip.by_index(index)?)?, options);
        Ok(shape.map(|shape| Self::Zip(zip, index, shape)))
    }

    fn sheet(mut file: R) -> io::Result<Option<Self>> {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        let mut notes = Notes::new("");
        if archive::is_zip(&bytes) && archive::open(&bytes, &mut notes).is_none() {
            return Ok(None);
        }
        // Beside other sheets, a list is only what their formulas look people up in.
        let Some(Ok([table])) = workbook::tables(&bytes, &mut notes).map(<[_; 1]>::try_from) else {
            return Ok(None);
        };
        let found = table.head().iter().find_map(|row| Some((Layout::of(&row.cells)?, row.line)));
        Ok(found.map(|(layout, line)| Self::Sheet(table, layout, line)))
    }

    fn issuer(&self) -> Issuer {
        match self {
            Self::Plain(_, shape) | Self::Zip(_, _, shape) => shape.issuer(),
            Self::Sheet(_, layout, _) => layout.issuer,
        }
    }

    fn read(
        self,
        name: &str,
        clubs: Option<&[u8]>,
        options: &Options,
        notes: &mut Notes,
    ) -> io::Result<FederationList> {
        let within_limit = |size: u64| match size <= MAX_LIST_BYTES {
            true => Ok(()),
            false => Err(io::Error::from(io::ErrorKind::FileTooLarge)),
        };
        let mut context =
            Context { names: vec![file_name(name).to_owned()], clubs: Clubs::default(), notes };
        context.clubs = Clubs::read(clubs.unwrap_or_default(), options)?;
        match self {
            Self::Plain(mut file, shape) => {
                within_limit(file.seek(SeekFrom::End(0))?)?;
                file.rewind()?;
                shape.read(&mut stream::decoded(file, options), context)
            }
            Self::Zip(mut zip, index, shape) => {
                // The library holds each member to its stated size.
                within_limit(zip.by_index_raw(index)?.size())?;
                for other in 0..zip.len() {
                    let member = zip.by_index(other)?;
                    if file_name(&member.name()?).eq_ignore_ascii_case(CLUBS_FILE) {
                        context.clubs = Clubs::read(member.take(MAX_FILE_BYTES), options)?;
                    }
                }
                let member = zip.by_index(index)?;
                context.names.insert(0, file_name(&member.name()?).to_owned());
                shape.read(&mut stream::decoded(member, options), context)
            }
            Self::Sheet(table, layout, headings) => {
                context.names.extend(table.sheet.clone());
                let mut lines = Lines::new(layout, context);
                table.each(|row| {
                    if row.line > headings {
                        lines.add(row.line, |column| row.cell(column));
                    }
                });
                Ok(lines.finish())
            }
        }
    }
}

/// What a list's own lines do not say.
struct Context<'a> {
    /// Those of the file and its archive. Nothing else gives the speed of FIDE's shorter lists.
    names: Vec<String>,
    clubs: Clubs,
    notes: &'a mut Notes,
}
