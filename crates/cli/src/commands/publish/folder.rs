//! Brings a folder into line with a site, and touches only the files that its manifest lists.
//!
//! Files that differ are drafted as they are made. None is put in its place until all are ready.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use tempfile::TempPath;
use wallchart_site::{
    FileState, Found, MANIFEST, Manifest, Runner, Site, SiteFile, check_none_foreign, folders_of,
};

use crate::{
    failure::Failure,
    files::{DRAFT_PREFIX, DraftFile, draft_in, make_folder},
};

pub struct Folder {
    root: PathBuf,
    /// What the last run left.
    manifest: Manifest,
}

/// What is to be done, when it is known that nothing is in the way. Dropping it leaves no trace.
pub struct FolderPlan {
    folder: Folder,
    /// Each file's draft, and the path that it is to have.
    changed: Vec<(TempPath, String)>,
    stale: Vec<String>,
    manifest: Manifest,
    /// It is dropped after the drafts.
    _staging: Staging,
}

/// Where the drafts wait: a hidden folder within the site's, so that a rename can move them.
struct Staging {
    path: PathBuf,
    /// The folders that had to be made for it, the innermost first.
    made: Vec<PathBuf>,
}

impl Staging {
    fn new(root: &Path) -> Self {
        let missing = root.ancestors().take_while(|folder| !folder.exists());
        let made = missing.map(Path::to_owned).collect();
        let path = root.join(format!("{DRAFT_PREFIX}{}", std::process::id()));
        Self { path, made }
    }

    /// The folder is made only for a first draft: an unchanged site needs no right to write.
    fn draft(&self, target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
        if !self.path.exists() {
            fs::create_dir_all(&self.path)?;
        }
        // Not synced, which is slow: after a power cut, the next run mends any page.
        let mut draft = draft_in(&self.path, target)?;
        draft.as_file_mut().write_all(bytes)?;
        Ok(draft.into_temp_path())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // Each goes only if it is empty.
        for folder in [&self.path].into_iter().chain(&self.made) {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn failure(doing: &str, path: &Path, cause: io::Error) -> Failure {
    Failure::bad_input(format!("cannot {doing} {}: {cause}", path.display()))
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

    /// Makes the site, a few files at a time, and drafts those that the folder lacks.
    pub fn plan(self, site: &Site, run: Runner) -> Result<FolderPlan, Failure> {
        self.remove_drafts();
        let staging = Staging::new(&self.root);
        let (mut changed, mut foreign) = (Vec::new(), BTreeSet::new());
        let manifest = site.make_files(run, |mut files| {
            files.retain(|file| file.path != MANIFEST);
            let states: Vec<FileState> = files.par_iter().map(|file| self.state(file)).collect();
            let mut to_write = Vec::new();
            for (file, state) in files.into_iter().zip(states) {
                match state {
                    FileState::Same => {}
                    FileState::ToWrite => to_write.push(file),
                    FileState::Foreign => drop(foreign.insert(file.path)),
                }
            }
            let drafts = to_write.into_par_iter().map(|SiteFile { path, bytes }| {
                let target = self.root.join(&path);
                let draft = staging.draft(&target, &bytes);
                Ok((draft.map_err(|cause| failure("write", &target, cause))?, path))
            });
            // After a foreign file, the rest are made only so that all such can be named.
            if foreign.is_empty() {
                changed.extend(drafts.collect::<Result<Vec<_>, Failure>>()?);
            }
            Ok::<(), Failure>(())
        })?;
        let is_in_the_way = |folder: &&str| {
            self.root.join(folder).symlink_metadata().is_ok_and(|metadata| !metadata.is_dir())
        };
        let folders = manifest.folders().into_iter().filter(is_in_the_way);
        let foreign = folders.chain(foreign.iter().map(String::as_str));
        check_none_foreign(&self.root.display().to_string(), foreign)
            .map_err(Failure::bad_input)?;
        let mut stale = self.manifest.stale(&manifest);
        stale.retain(|path| self.is_plain_file(path));
        Ok(FolderPlan { folder: self, changed, stale, manifest, _staging: staging })
    }

    fn state(&self, file: &SiteFile) -> FileState {
        let path = self.root.join(&file.path);
        let is_same = |length: u64| {
            length == file.bytes.len() as u64
                && fs::read(&path).is_ok_and(|bytes| bytes == file.bytes)
        };
        let found = match path.symlink_metadata() {
            Err(_) => Found::Nothing,
            Ok(found) if !found.is_file() => Found::NoFile,
            Ok(found) if is_same(found.len()) => Found::SameFile,
            Ok(_) => Found::OtherFile,
        };
        self.manifest.state(&file.path, found)
    }

    /// No link is on the way to it, so it is really in this folder.
    fn is_plain_file(&self, path: &str) -> bool {
        let found = |path: &str| self.root.join(path).symlink_metadata();
        folders_of(path).all(|folder| found(folder).is_ok_and(|metadata| metadata.is_dir()))
            && found(path).is_ok_and(|metadata| metadata.is_file())
    }

    fn write_manifest(&self, bytes: &[u8]) -> Result<(), Failure> {
        let path = self.root.join(MANIFEST);
        if fs::read(&path).is_ok_and(|stored| stored == bytes) {
            return Ok(());
        }
        let written =
            DraftFile::new(&path, bytes).and_then(DraftFile::synced).and_then(DraftFile::finish);
        written.map_err(|cause| failure("write", &path, cause))
    }

    /// A run that was killed may have left some, with a name that is now withheld.
    fn remove_drafts(&self) {
        for folder in self.manifest.folders().into_iter().chain([""]) {
            for entry in fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                let path = Path::new(folder).join(&name);
                if !name.starts_with(DRAFT_PREFIX) {
                    continue;
                } else if self.is_plain_file(&path.to_string_lossy()) {
                    let _ = fs::remove_file(entry.path());
                } else if folder.is_empty() && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    let _ = fs::remove_dir_all(entry.path());
                }
            }
        }
    }
}

impl FolderPlan {
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Says what was done.
    pub fn carry_out(mut self) -> Result<String, Failure> {
        let root = &self.folder.root;
        make_folder(root)?;
        self.manifest.folders().iter().try_for_each(|folder| make_folder(&root.join(folder)))?;
        self.folder.write_manifest(self.manifest.meanwhile(&self.stale).to_string().as_bytes())?;

        let written = self.changed.len();
        for (mut draft, path) in self.changed.drain(..) {
            let path = root.join(path);
            fs::rename(&draft, &path).map_err(|cause| failure("write", &path, cause))?;
            draft.disable_cleanup(true);
        }
        for stale in &self.stale {
            let path = root.join(stale);
            fs::remove_file(&path).map_err(|cause| failure("remove", &path, cause))?;
            // A folder that holds anything else stays.
            for folder in folders_of(stale).rev() {
                let _ = fs::remove_dir(root.join(folder));
            }
        }
        self.folder.write_manifest(self.manifest.to_string().as_bytes())?;
        let removed = self.stale.len();
        Ok(format!(
            "Files: {written} written, {} unchanged, {removed} removed",
            self.manifest.paths.len() - written
        ))
    }
}
