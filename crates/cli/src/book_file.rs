//! A book's file, which is only ever replaced whole.

use std::path::Path;

use wallchart_core::book::{Book, Lists};
use wallchart_formats::{read_book, write_book_to};

use crate::{failure::Failure, files::StoredFile};

pub struct BookFile(StoredFile);

impl BookFile {
    pub fn open(path: &Path) -> Result<(Self, Lists), Failure> {
        let name = path.display().to_string();
        let (file, bytes) = StoredFile::open(path)
            .map_err(|cause| Failure::bad_input(format!("cannot read {name}: {cause}")))?;
        let bytes = bytes.ok_or_else(|| {
            Failure::bad_input(format!(
                "there is no {name}. To start a new rating list: wallchart book new {name} \
                 --name \"My county\""
            ))
        })?;
        let book =
            read_book(&name, &bytes).map_err(|refusal| Failure::BadInput(refusal.to_string()))?;
        // The text is as large as the book, and the lists need its room.
        drop(bytes);
        let lists =
            Lists::new(book).map_err(|cause| Failure::bad_input(format!("{name}: {cause}")))?;
        Ok((Self(file), lists))
    }

    pub fn create(path: &Path, book: &Book) -> Result<(), Failure> {
        Self(StoredFile::to_be_made(path)).save(book)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn save(&self, book: &Book) -> Result<(), Failure> {
        self.0.save(|out| write_book_to(book, out)).map_err(|cause| {
            let name = self.path().display();
            Failure::bad_input(format!("cannot save {name}, which is unchanged: {cause}"))
        })
    }
}
