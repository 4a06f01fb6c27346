//! The one way to write a file: whole beside its place, and then renamed.
//!
//! An output never replaces a book, a site's settings, or a file that this run read.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;
use sha2::{Digest, Sha256, digest::Output};
use tempfile::{NamedTempFile, TempPath};

use crate::failure::Failure;

/// It says whose names are withheld, so it lives with the results and never with the site.
pub const SITE_SETTINGS: &str = "wallchart-site.json";

/// How the name of an unfinished file begins. The dot keeps it out of a folder of results.
pub const DRAFT_PREFIX: &str = ".wallchart-draft-";

/// The real paths of the files that this run has read.
fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps every output of this run off a file.
pub fn note_input(path: &Path) {
    let path = if path == "-" { Path::new("/dev/stdin") } else { path };
    inputs().extend(fs::canonicalize(path));
}

/// The files in a folder, or below it, that this run has read.
pub fn inputs_within(folder: &Path) -> Vec<PathBuf> {
    let folder = real_path(folder);
    inputs().iter().filter(|input| input.starts_with(&folder)).cloned().collect()
}

/// Where a path leads, through any links, whether or not the file is there yet.
pub fn real_path(path: &Path) -> PathBuf {
    let in_its_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(real_path(path.parent()?).join(path.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

/// The first bytes of an ordinary file; none of anything else.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(1000).read_to_end(&mut start));
    }
    start
}

/// Refuses a place where no output may go. A command with several outputs asks of all before it
/// writes any.
pub fn check_output(path: &Path) -> Result<(), Failure> {
    let real = real_path(path);
    let what = if wallchart_formats::is_book(&start_of(path)) {
        "is a rating list's file"
    } else if real.ends_with(SITE_SETTINGS) {
        "is for a site's settings"
    } else if real.is_file() && inputs().contains(&real) {
        "is read by this command"
    } else {
        return Ok(());
    };
    Err(Failure::bad_input(format!(
        "{} {what}, and would be lost. Nothing was written over it.\n  hint: choose another name for the output",
        path.display()
    )))
}

/// To the file, or with none to standard output. A reader that stops early is no failure.
pub fn write_output(file: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
    let Some(path) = file else {
        return match io::stdout().write_all(bytes) {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
                Err(Failure::bad_input(format!("cannot write the result: {cause}")))
            }
            _ => Ok(()),
        };
    };
    stream_output(path, |out| out.write_all(bytes))
}

/// To the file, while it is made.
pub fn stream_output<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Failure> {
    check_output(path)?;
    let written = || {
        // A pipe or a device has no content to lose, and must not be renamed over.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return write(&mut File::create(path)?);
        }
        let mut draft = DraftFile::empty(&real_path(path))?;
        let outcome = write(draft.file.as_file_mut())?;
        draft.synced()?.finish().map(|()| outcome)
    };
    written()
        .map_err(|cause| Failure::bad_input(format!("cannot write {}: {cause}", path.display())))
}

pub fn make_folder(path: &Path) -> Result<(), Failure> {
    fs::create_dir_all(path)
        .map_err(|cause| Failure::bad_input(format!("cannot make {}: {cause}", path.display())))
}

/// A file that is complete, but does not have its name yet. Dropping it removes it.
pub struct DraftFile {
    file: NamedTempFile,
    target: PathBuf,
}

impl DraftFile {
    pub fn new(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut draft = Self::empty(target)?;
        draft.file.as_file_mut().write_all(bytes).map(|()| draft)
    }

    fn empty(target: &Path) -> io::Result<Self> {
        let file = draft_in(target.parent().unwrap_or(Path::new(".")), target)?;
        Ok(Self { file, target: target.to_owned() })
    }

    /// On the disk itself, so that a power cut leaves the old file or the new.
    pub fn synced(self) -> io::Result<Self> {
        self.file.as_file().sync_all().map(|()| self)
    }

    pub fn finish(self) -> io::Result<()> {
        // The library's own rename cannot replace an open file on Windows, and a locked one is open.
        let mut draft: TempPath = self.file.into_temp_path();
        fs::rename(&draft, &self.target)?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

/// An empty file in a folder, with the permissions of the file that it is to replace.
pub fn draft_in(folder: &Path, target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok().map(|old| old.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    // A temporary file is usually private, and a web server could not read such a page.
    let file = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    old.map(|old| file.as_file().set_permissions(old)).transpose()?;
    Ok(file)
}

/// A file that a command reads, changes and saves: a book, or a site's settings.
pub struct StoredFile {
    path: PathBuf,
    /// Of what it held when it was opened, which may be too much to keep; `None` if it is yet to be made.
    digest: Option<Output<Sha256>>,
}

fn digest_of(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Output<Sha256>> {
    let mut hasher = Sha256::new();
    write(&mut hasher).map(|()| hasher.finalize())
}

fn digest_of_file(mut file: &File) -> io::Result<Output<Sha256>> {
    file.rewind()?;
    digest_of(|hasher| io::copy(&mut file, hasher).map(drop))
}

impl StoredFile {
    /// With what it holds, if it is there.
    pub fn open(path: &Path) -> io::Result<(Self, Option<Vec<u8>>)> {
        note_input(path);
        match fs::read(path) {
            Ok(bytes) => Ok((
                Self { path: path.to_owned(), digest: Some(Sha256::digest(&bytes)) },
                Some(bytes),
            )),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok((Self::to_be_made(path), None)),
            Err(cause) => Err(cause),
        }
    }

    pub fn to_be_made(path: &Path) -> Self {
        Self { path: path.to_owned(), digest: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.digest.is_some()
    }

    /// Refuses if something else has made or changed the file since it was opened. If `write` gives
    /// what it held, it is left alone.
    #[expect(clippy::wildcard_enum_match_arm, reason = "the system has many kinds of error")]
    pub fn save(&self, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let target = real_path(&self.path);
        let drafted = DraftFile::empty(&target)
            .and_then(|mut draft| write(draft.file.as_file_mut()).map(|()| draft));
        // Not to be able to write is no failure where nothing has changed.
        let digest = match &drafted {
            Ok(draft) => digest_of_file(draft.file.as_file())?,
            Err(_) => digest_of(&write)?,
        };
        if self.digest == Some(digest) {
            return Ok(());
        }
        let draft = drafted?.synced()?;
        let Some(opened) = self.digest else {
            return draft.file.persist_noclobber(&target).map(drop).map_err(
                |refusal| match refusal.error.kind() {
                    ErrorKind::AlreadyExists => {
                        io::Error::other("there is a file of that name already")
                    }
                    _ => refusal.error,
                },
            );
        };
        // The system holds this lock, and lets it go when the command ends in any way.
        let old = File::options().read(true).write(true).open(&target)?;
        old.lock()?;
        let old = Handle::from_file(old)?;
        if digest_of_file(old.as_file())? != opened || old != Handle::from_path(&target)? {
            return Err(io::Error::other(
                "something else changed it in the meantime. Run the command again",
            ));
        }
        draft.finish()
    }
}
