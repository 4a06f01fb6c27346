//! Brings a folder into line with a site, and touches only the files that its manifest lists.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use wallchart_site::{File, MANIFEST, Manifest};

use crate::{
    failure::Failure,
    files::{DRAFT_PREFIX, Draft, make_folder},
};

pub struct Folder {
    root: PathBuf,
    /// What the last run left.
    manifest: Manifest,
}

/// What is to be done, when it is known that nothing is in the way.
pub struct Plan<'a> {
    folder: Folder,
    /// The folders within it, each after its parent.
    folders: BTreeSet<&'a str>,
    changed: Vec<&'a File>,
    stale: Vec<String>,
    manifest: &'a File,
    count: usize,
}

enum State {
    Same,
    ToWrite,
    Foreign,
}

fn failure(doing: &str, path: &Path, cause: io::Error) -> Failure {
    Failure::bad_input(format!("cannot {doing} {}: {cause}", path.display()))
}

fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

impl Folder {
    pub fn open(root: &Path) -> Result<Self, Failure> {
        let path = root.join(MANIFEST);
        let manifest = match fs::read_to_string(&path) {
            Ok(text) => Manifest::parse(&text).filter(|_| !path.is_symlink()).ok_or_else(|| {
                Failure::bad_input(format!(
                    "{} is not Wallchart's list of its files",
                    path.display()
                ))
            })?,
            Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                Manifest::default()
            }
            Err(cause) => return Err(failure("read", &path, cause)),
        };
        Ok(Self { root: root.to_owned(), manifest })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn plan(self, files: &[File]) -> Result<Plan<'_>, Failure> {
        let (manifest, files): (Vec<&File>, Vec<&File>) =
            files.iter().partition(|own| own.path == MANIFEST);
        let folders: BTreeSet<&str> =
            files.iter().flat_map(|file| folders_of(&file.path)).collect();
        let is_new = !self.root.exists();
        let states: Vec<State> = files
            .par_iter()
            .map(|file| if is_new { State::ToWrite } else { self.state(file) })
            .collect();
        let foreign = files.iter().zip(&states).filter(|own| matches!(own.1, State::Foreign));
        let is_in_the_way = |folder: &&str| {
            self.root.join(folder).symlink_metadata().is_ok_and(|own| !own.is_dir())
        };
        let foreign: Vec<&str> = folders
            .iter()
            .copied()
            .filter(is_in_the_way)
            .chain(foreign.map(|own| &*own.0.path))
            .take(5)
            .collect();
        if !foreign.is_empty() {
            return Err(Failure::bad_input(format!(
                "{} holds files or links that Wallchart did not make, where the site needs its own: {}. \
                 Nothing was changed.\n  hint: move them, or choose another folder",
                self.root.display(),
                foreign.join(", ")
            )));
        }
        // Where names ignore case, an old path may be a new one.
        let wanted: BTreeSet<String> =
            files.iter().map(|file| file.path.to_ascii_lowercase()).collect();
        let stale =
            self.manifest.paths.iter().filter(|own| !wanted.contains(&own.to_ascii_lowercase()));
        let stale = stale.filter(|path| self.is_plain_file(path)).cloned().collect();
        let changed = files.iter().zip(&states).filter(|own| matches!(own.1, State::ToWrite));
        let changed = changed.map(|(&file, _)| file).collect();
        Ok(Plan {
            folder: self,
            folders,
            changed,
            stale,
            manifest: manifest[0],
            count: files.len(),
        })
    }

    fn state(&self, file: &File) -> State {
        let path = self.root.join(&file.path);
        let Ok(found) = path.symlink_metadata() else { return State::ToWrite };
        let is_same = || {
            found.len() == file.bytes.len() as u64
                && fs::read(&path).is_ok_and(|own| own == file.bytes)
        };
        match found.is_file() {
            true if is_same() => State::Same,
            true if self.manifest.paths.contains(&file.path) => State::ToWrite,
            _ => State::Foreign,
        }
    }

    /// No link is on the way to it, so it is really in this folder.
    fn is_plain_file(&self, path: &str) -> bool {
        let found = |path: &str| self.root.join(path).symlink_metadata();
        folders_of(path).all(|folder| found(folder).is_ok_and(|own| own.is_dir()))
            && found(path).is_ok_and(|own| own.is_file())
    }

    fn write_manifest(&self, bytes: &[u8]) -> Result<(), Failure> {
        let path = self.root.join(MANIFEST);
        if fs::read(&path).is_ok_and(|own| own == bytes) {
            return Ok(());
        }
        let written = Draft::new(&path, bytes).and_then(Draft::synced).and_then(Draft::finish);
        written.map_err(|cause| failure("write", &path, cause))
    }

    /// A run that was killed may have left some, with a name that is now withheld.
    fn remove_drafts(&self) {
        let folders = self.manifest.paths.iter().flat_map(|path| folders_of(path));
        for folder in BTreeSet::from_iter(folders.chain([""])) {
            for entry in fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                let path = Path::new(folder).join(&name);
                if name.starts_with(DRAFT_PREFIX) && self.is_plain_file(&path.to_string_lossy()) {
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }
}

impl Plan<'_> {
    /// Says what was done.
    pub fn carry_out(self) -> Result<String, Failure> {
        let root = &self.folder.root;
        self.folder.remove_drafts();
        make_folder(root)?;
        self.folders.iter().try_for_each(|folder| make_folder(&root.join(folder)))?;
        // If this run is cut short, the next still knows every file of ours, and every hidden name.
        let mut both =
            Manifest::parse(&String::from_utf8_lossy(&self.manifest.bytes)).unwrap_or_default();
        both.paths.extend(self.stale.iter().cloned());
        self.folder.write_manifest(both.to_string().as_bytes())?;

        self.changed.par_iter().try_for_each(|file| {
            let path = root.join(&file.path);
            // Not synced, which is slow: after a power cut, the next run mends any page.
            let written = Draft::new(&path, &file.bytes).and_then(Draft::finish);
            written.map_err(|cause| failure("write", &path, cause))
        })?;
        for stale in &self.stale {
            let path = root.join(stale);
            fs::remove_file(&path).map_err(|cause| failure("remove", &path, cause))?;
            // A folder that holds anything else stays.
            for folder in Vec::from_iter(folders_of(stale)).into_iter().rev() {
                let _ = fs::remove_dir(root.join(folder));
            }
        }
        self.folder.write_manifest(&self.manifest.bytes)?;
        let (written, removed) = (self.changed.len(), self.stale.len());
        Ok(format!(
            "Files: {written} written, {} unchanged, {removed} removed",
            self.count - written
        ))
    }
}
