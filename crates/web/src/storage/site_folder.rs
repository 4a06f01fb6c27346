//! A site in a remembered folder on the user's disk. `wallchart_site` says which files may be touched.

use futures::{StreamExt, TryStreamExt, stream};
use gloo::file::futures::{read_as_bytes, read_as_text};
use wallchart_site::{FileState, Found, MANIFEST, Manifest, check_none_foreign, folders_of};
use web_sys::Blob;

use super::{
    disk::{DiskFolder, Lock, OnDisk, stored},
    folder::FILE as BACKUP,
};
use crate::words::grouped_count;

/// A browser takes long over each file, but can do several at once.
const FILES_AT_ONCE: usize = 8;

/// A site's manifest, and each other file with its path.
pub type SiteFiles = (Manifest, Vec<(String, Blob)>);

pub struct SiteFolder {
    disk: DiskFolder,
    /// What it is remembered by. Any one is enough, since a congress's sections come and go.
    keys: Vec<String>,
}

pub enum Update {
    Done {
        written: usize,
        removed: usize,
    },
    /// Nothing was changed, because the folder holds another site. This is what would be lost.
    HoldsAnother(String),
}

fn handle_key(key: &str) -> String {
    format!("site-1:{key}")
}

/// For the text of the manifest that this browser last wrote there.
fn manifest_key(key: &str) -> String {
    format!("site-files-1:{key}")
}

impl SiteFolder {
    pub async fn remembered(keys: &[String]) -> Result<Option<Self>, String> {
        for key in keys {
            if let Some(disk) = DiskFolder::remembered(&handle_key(key)).await? {
                return Ok(Some(Self { disk, keys: keys.to_vec() }));
            }
        }
        Ok(None)
    }

    /// `None` if the user cancels.
    pub async fn choose(keys: &[String]) -> Result<Option<Self>, String> {
        let Some(disk) = DiskFolder::pick().await? else { return Ok(None) };
        for key in keys {
            disk.remember(&handle_key(key)).await?;
        }
        Ok(Some(Self { disk, keys: keys.to_vec() }))
    }

    pub fn name(&self) -> String {
        self.disk.name()
    }

    /// Writes the files that differ, and removes those that the site no longer has. It must follow
    /// a click closely, so the site is made only once the browser has given leave.
    pub async fn update(
        &self,
        site: impl Future<Output = Result<SiteFiles, String>>,
        may_replace: bool,
    ) -> Result<Update, String> {
        let name = format!("The folder “{}”", self.name());
        let failed = |cause: String| {
            format!("{name} could not be brought up to date ({}).", cause.trim_end_matches('.'))
        };
        if !self.disk.ask_permission().await.map_err(failed)? {
            return Err(failed("the browser was not allowed to write there".to_owned()));
        }
        let _lock = Lock::take("wallchart-site-folder").await;
        if let OnDisk::File(_) = self.disk.read(BACKUP).await.map_err(failed)? {
            return Err(format!(
                "{name} holds your backup, which has birth dates and must not go on the web. \
                 Choose another folder for the site."
            ));
        }
        let (old, (new, files)) = (self.manifest().await.map_err(failed)?, site.await?);
        let states = stream::iter(&files).map(|(path, content)| self.state(&old, path, content));
        let states: Vec<FileState> =
            states.buffered(FILES_AT_ONCE).try_collect().await.map_err(failed)?;
        let with = |wanted: FileState| {
            files.iter().zip(&states).filter(move |(_, it)| **it == wanted).map(|(file, _)| file)
        };
        check_none_foreign(&name, with(FileState::Foreign).map(|(path, _)| path.as_str()))
            .map_err(|error| error.to_string())?;
        if let Some(loss) = loss(&old, &new).filter(|_| !may_replace)
            && !self.has_written(&old).await.map_err(failed)?
        {
            return Ok(Update::HoldsAnother(format!("{name} holds another site. {loss}")));
        }
        let changed = Vec::from_iter(with(FileState::ToWrite));
        let removed = self.carry_out(&old, &new, &changed).await.map_err(failed)?;
        Ok(Update::Done { written: changed.len(), removed })
    }

    async fn manifest(&self) -> Result<Manifest, String> {
        let manifest = match self.disk.read(MANIFEST).await? {
            // A browser makes a file before it fills it.
            OnDisk::File(file) if file.size() > 0.0 => {
                Manifest::parse(&read_as_text(&file.into()).await.map_err(|it| it.to_string())?)
            }
            OnDisk::File(_) | OnDisk::Nothing => Some(Manifest::default()),
            OnDisk::NoFile => None,
        };
        manifest.ok_or(format!("it has a file called {MANIFEST} that Wallchart did not write"))
    }

    async fn state(&self, old: &Manifest, path: &str, content: &Blob) -> Result<FileState, String> {
        let bytes = async |file: &Blob| {
            read_as_bytes(&file.clone().into()).await.map_err(|error| error.to_string())
        };
        let found = match self.disk.read(path).await? {
            OnDisk::Nothing => Found::Nothing,
            OnDisk::NoFile => Found::NoFile,
            OnDisk::File(file) if file.size() != content.size() => Found::OtherFile,
            OnDisk::File(file) if bytes(&file).await? == bytes(content).await? => Found::SameFile,
            OnDisk::File(_) => Found::OtherFile,
        };
        Ok(old.state(path, found))
    }

    async fn has_written(&self, manifest: &Manifest) -> Result<bool, String> {
        for key in &self.keys {
            if stored(&manifest_key(key), None).await?.is_some_and(|it| it == manifest.to_string())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn replace_manifest(&self, old: &Manifest, new: &Manifest) -> Result<(), String> {
        let text = new.to_string();
        if old != new {
            self.disk.write(MANIFEST, gloo::file::Blob::new(text.as_str()).as_ref()).await?;
        }
        for key in &self.keys {
            stored(&manifest_key(key), Some(&text.as_str().into())).await?;
        }
        Ok(())
    }

    /// Gives how many files were removed.
    async fn carry_out(
        &self,
        old: &Manifest,
        new: &Manifest,
        changed: &[&(String, Blob)],
    ) -> Result<usize, String> {
        let (stale, mut removed) = (old.stale(new), 0);
        let meanwhile = new.meanwhile(&stale);
        self.replace_manifest(old, &meanwhile).await?;
        // The pairings are made after the players' own pages, but are what people wait for.
        let writes = stream::iter(changed.iter().rev()).map(|(path, it)| self.disk.write(path, it));
        writes.buffer_unordered(FILES_AT_ONCE).try_collect::<()>().await?;
        for path in &stale {
            if let OnDisk::File(_) = self.disk.read(path).await? {
                self.disk.remove(path).await?;
                removed += 1;
                // A folder that holds anything else stays.
                for folder in folders_of(path).rev() {
                    let _ = self.disk.remove(folder).await;
                }
            }
        }
        self.replace_manifest(&meanwhile, new).await?;
        Ok(removed)
    }
}

/// What would come of putting one site in another's place, if that is anything to ask about.
fn loss(old: &Manifest, new: &Manifest) -> Option<String> {
    let names = (old.hidden > new.hidden).then(|| {
        format!(
            "That site withholds {}, and this one withholds {}. Withhold the same names under \
             Publish first, or they would be shown.",
            grouped_count(old.hidden, "name"),
            if new.hidden == 0 { "none".to_owned() } else { format!("only {}", new.hidden) },
        )
    });
    let events = Some(old.events_lost(new)).filter(|&lost| lost > 0).map(|lost| {
        format!("The pages of {} would be removed.", grouped_count(lost, "other event"))
    });
    let sentences = Vec::from_iter(names.into_iter().chain(events));
    (!sentences.is_empty()).then(|| sentences.join(" ") + " Nothing was changed.")
}
