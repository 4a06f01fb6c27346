//! Which files in a folder a new site may replace or remove: only those that the folder's own
//! manifest lists. The command and the app both go by these rules.

use std::collections::BTreeSet;

use crate::{Manifest, SiteError, addresses::HOME};

/// What a folder holds at the path of one of a site's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Found {
    Nothing,
    SameFile,
    OtherFile,
    /// A folder or a link.
    NoFile,
}

/// What is to be done about one of a site's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum FileState {
    Same,
    ToWrite,
    /// Something of somebody else's is in its way, so nothing may be changed.
    Foreign,
}

/// The folders on the way to a file, the outermost first.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

impl Manifest {
    /// For the folder that has this manifest.
    pub fn state(&self, path: &str, found: Found) -> FileState {
        match found {
            Found::SameFile => FileState::Same,
            Found::Nothing => FileState::ToWrite,
            Found::OtherFile if self.paths.contains(path) => FileState::ToWrite,
            Found::OtherFile | Found::NoFile => FileState::Foreign,
        }
    }

    /// The files to remove when that site takes this one's place.
    pub fn stale(&self, new: &Self) -> Vec<String> {
        // Where names ignore case, an old path may be a new one.
        let wanted = BTreeSet::from_iter(new.paths.iter().map(|path| path.to_ascii_lowercase()));
        let stale = self.paths.iter().filter(|path| !wanted.contains(&path.to_ascii_lowercase()));
        stale.cloned().collect()
    }

    /// How many events lose their pages then.
    pub fn events_lost(&self, new: &Self) -> usize {
        let is_event = |path: &&String| path.starts_with("events/") && path.ends_with(HOME);
        self.stale(new).iter().filter(is_event).count()
    }

    /// The one to write before any file. If the work is cut short, the next run then still knows
    /// every file of ours, and how many names are withheld.
    pub fn meanwhile(&self, stale: &[String]) -> Self {
        Self { paths: self.paths.iter().chain(stale).cloned().collect(), hidden: self.hidden }
    }

    /// Each after its parent.
    pub fn folders(&self) -> BTreeSet<&str> {
        self.paths.iter().flat_map(|path| folders_of(path)).collect()
    }
}

/// Refuses a folder in which any of these paths is [`FileState::Foreign`].
///
/// # Errors
/// It names the first few.
pub fn check_none_foreign<'p>(
    folder: &str,
    foreign: impl IntoIterator<Item = &'p str>,
) -> Result<(), SiteError> {
    const NAMED: usize = 5;
    match Vec::from_iter(foreign.into_iter().take(NAMED)).join(", ") {
        paths if paths.is_empty() => Ok(()),
        paths => Err(SiteError(format!(
            "{folder} holds files or links that Wallchart did not make, where the site needs its \
             own: {paths}. Nothing was changed. Move them, or choose another folder."
        ))),
    }
}
