//! Where a site's settings are kept from one run to the next.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use wallchart_core::book::{Edit, Lists, SiteSettings};

use super::{settings::SettingArgs, settings_file::SettingsFile};
use crate::{
    book_file::BookFile,
    clock::today,
    failure::{Failure, tell},
    files::SITE_SETTINGS,
    input::FolderListing,
    read_options::ReadOptions,
};

pub enum SettingsStore {
    Book(BookFile, Box<Lists>),
    /// With the other files that lie by some of the results, whose withheld names hold here too.
    File(Box<SettingsFile>, Vec<SettingsFile>),
}

impl SettingsStore {
    pub fn of_book(path: &Path) -> Result<(Self, Lists), Failure> {
        let (file, lists) = BookFile::open(path)?;
        Ok((Self::Book(file, Box::new(lists.clone())), lists))
    }

    pub fn beside(inputs: &[PathBuf], named: Option<&Path>) -> Result<Self, Failure> {
        let file = SettingsFile::open(&named.map_or_else(|| nearest(inputs), Path::to_owned))?;
        // A named file stands alone once it is there. Until then its name may be a slip.
        let mut others =
            if named.is_some() && file.exists() { BTreeSet::new() } else { all_by(inputs)? };
        others.remove(file.path());
        let others =
            others.iter().map(|path| SettingsFile::open(path)).collect::<Result<_, _>>()?;
        Ok(Self::File(Box::new(file), others))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Book(file, _) => file.path(),
            Self::File(file, _) => file.path(),
        }
    }

    pub fn settings(&self) -> SiteSettings {
        let (mut settings, others) = match self {
            Self::Book(_, lists) => return lists.book().site().clone(),
            Self::File(file, others) => (file.settings.clone(), others),
        };
        for entry in others.iter().flat_map(|other| &other.settings.hidden) {
            if !settings.hidden.contains(entry) {
                settings.hidden.push(entry.clone());
            }
        }
        settings
    }

    /// Those that are given, and for the rest those that were kept. It tells of any such.
    pub fn hints(&self, given: &ReadOptions) -> ReadOptions {
        let Self::File(file, _) = self else { return given.clone() };
        let hints = given.clone().or(file.hints.clone());
        let (mut recalled, given) = (hints.words(), given.words());
        recalled.retain(|word| !given.contains(word));
        if !recalled.is_empty() {
            tell(format!(
                "Reading with {}, as before. --read-afresh forgets that.",
                recalled.join(" ")
            ));
        }
        hints
    }

    pub fn keep(
        &self,
        settings: &SiteSettings,
        hints: &ReadOptions,
        changes: &SettingArgs,
    ) -> Result<(), Failure> {
        match self {
            Self::Book(_, lists) if lists.book().site() == settings => return Ok(()),
            Self::Book(file, lists) => {
                let proposal = lists.propose(Edit::Site(settings.clone()), today()?)?;
                file.save(proposal.lists.book())?;
            }
            Self::File(file, others) => {
                for other in others {
                    let mut theirs = other.settings.clone();
                    if theirs.hidden.extract_if(.., |entry| changes.shows(entry)).count() > 0 {
                        other.save(&theirs, &other.hints)?;
                    }
                }
                let is_as_before =
                    *settings == file.settings && hints.words() == file.hints.words();
                match file.save(settings, hints) {
                    Ok(true) => {}
                    Err(failure) if !is_as_before => return Err(failure),
                    // Names in a file that cannot be rewritten are still withheld.
                    Ok(false) | Err(_) => return Ok(()),
                }
            }
        }
        tell(format!("The settings are saved in {}, for next time.", self.path().display()));
        Ok(())
    }
}

fn folder_of(input: impl AsRef<Path>) -> Option<PathBuf> {
    let real = fs::canonicalize(input).ok()?;
    Some(if real.is_dir() { real } else { real.parent()?.to_owned() })
}

fn in_or_above(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|folder| folder.join(SITE_SETTINGS)).find(|path| path.is_file())
}

/// The nearest that exists in or above the folder that holds all the inputs, or else a new one there.
fn nearest(inputs: &[PathBuf]) -> PathBuf {
    let shared = |a: PathBuf, b: PathBuf| {
        a.ancestors().find(|folder| b.starts_with(folder)).unwrap_or(&a).to_owned()
    };
    let folder = inputs.iter().filter_map(folder_of).reduce(shared);
    let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    in_or_above(&folder).unwrap_or_else(|| folder.join(SITE_SETTINGS))
}

/// The nearest to each input, and any within one.
fn all_by(inputs: &[PathBuf]) -> Result<BTreeSet<PathBuf>, Failure> {
    let folders = BTreeSet::from_iter(inputs.iter().filter_map(folder_of));
    let mut found = BTreeSet::from_iter(folders.iter().filter_map(|folder| in_or_above(folder)));
    for folder in inputs.iter().filter(|input| input.is_dir()).filter_map(folder_of) {
        found.extend(
            FolderListing::of(&folder)?
                .files
                .into_iter()
                .filter(|file| file.ends_with(SITE_SETTINGS)),
        );
    }
    Ok(found)
}
