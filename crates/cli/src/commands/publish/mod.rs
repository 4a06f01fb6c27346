//! A site from results files or a rating list, as a folder or a zip.

mod folder;
pub(super) mod settings;
mod settings_file;
pub(super) mod settings_store;
pub(super) mod sources;

use std::{
    fs::File,
    io::BufWriter,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use folder::Folder;
use rayon::prelude::*;
use settings::SettingArgs;
use settings_store::SettingsStore;
use wallchart_core::book::{SiteSettings, stands_for};
use wallchart_site::{MANIFEST, Manifest, Site, Source, Subject, TableForm, is_page_or_table};

use crate::{
    clock::now,
    failure::{Failure, tell},
    files::{check_output, inputs_within, real_path, start_of, stream_output, write_output},
    input::Inputs,
};

#[derive(Args)]
#[command(
    after_help = "Settings are remembered: in the rating list, or in wallchart-site.json beside the files.

Examples:
  wallchart publish results --out site --name Dunmere --crest crest.png --colour \"#7a1f2b\"
  wallchart publish results --out site
  wallchart publish county.json --out site.zip --hide \"Ferris, Ada\"
  wallchart publish results --out site --only open --page open.html --table open.md"
)]
pub struct PublishArgs {
    /// The folder for the site, or a file that ends in .zip
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    changes: SettingArgs,
    /// Also write one page that needs no other file, such as a whole congress to send by e-mail
    #[arg(long, value_name = "FILE", help_heading = EXTRAS)]
    page: Option<PathBuf>,
    /// Also write a bare table to paste elsewhere: Markdown if the file ends in .md, else HTML
    #[arg(long, value_name = "FILE", help_heading = EXTRAS)]
    table: Option<PathBuf>,
    /// Which table
    #[arg(long, value_enum, value_name = "TABLE", default_value = "standings", requires = "table", help_heading = EXTRAS)]
    table_of: TableName,
    /// Put in the page and the table only the events with this in their name or address
    #[arg(long, value_name = "TEXT", help_heading = EXTRAS)]
    only: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
}

const EXTRAS: &str = "Besides the site";

#[derive(Clone, Copy, ValueEnum)]
enum TableName {
    Standings,
    Crosstable,
    Ratings,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn on_all_cores(
    count: usize,
    make: &(dyn Fn(usize) -> Vec<wallchart_site::SiteFile> + Sync),
) -> Vec<wallchart_site::SiteFile> {
    (0..count).into_par_iter().with_max_len(1).flat_map_iter(make).collect()
}

fn written_twice(path: &Path) -> Failure {
    Failure::bad_input(format!(
        "{} would be written twice. Choose another name for it",
        path.display()
    ))
}

fn manifest_of_zip(path: &Path) -> Option<Manifest> {
    Manifest::of_zip(File::open(path).ok().filter(|_| path.is_file())?)
}

impl PublishArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        let (keeper, source) = self.source()?;
        let kept = keeper.settings();
        let settings = self.changes.applied_to(&kept, matches!(source, Source::Book(_)))?;
        let now = now()?;
        source.check_dates(now.day).map_err(Failure::bad_input)?;
        let mut site = Site::new(source, &settings).map_err(Failure::bad_input)?;
        site.set_time(now);
        self.changes.check_names(&kept, &site)?;
        let extras = self.extras(&site)?;
        self.check_outputs(keeper.path())?;
        self.check_none_forgotten(&kept, &site)?;
        site.reasons().iter().for_each(|reason| tell(format!("note: {reason}")));
        site.notes().iter().for_each(|note| tell(format!("warning: {note}")));

        let keep = || keeper.keep(&settings, &self.inputs.reader.hints, &self.changes);
        let done = if self.is_zip() {
            keep()?;
            let manifest =
                stream_output(&self.out, |out| site.write_zip(on_all_cores, BufWriter::new(out)))?;
            format!("{} holds {} files.", self.out.display(), manifest.file_count())
        } else {
            let plan = Folder::open(&self.out)?.plan(&site, on_all_cores)?;
            self.check_none_of_site(plan.manifest())?;
            keep()?;
            format!("{}. Open {}.", plan.carry_out()?, self.out.join("index.html").display())
        };
        self.changes.tell_hidden(&site);
        tell(done);
        extras.iter().try_for_each(|(path, text)| write_output(Some(path), text.as_bytes()))?;
        // Freeing a large site piece by piece would only delay the exit.
        std::mem::forget((site, keeper));
        Ok(())
    }

    fn is_zip(&self) -> bool {
        has_extension(&self.out, "zip")
    }

    /// The outputs that are one file each.
    fn single_files(&self) -> impl Iterator<Item = &Path> {
        let zip = self.is_zip().then_some(&self.out);
        zip.into_iter().chain(&self.page).chain(&self.table).map(PathBuf::as_path)
    }

    fn source(&mut self) -> Result<(SettingsStore, Source), Failure> {
        if let Some(book) = sources::book_among(&self.inputs.files)? {
            let (keeper, lists) = SettingsStore::of_book(book)?;
            return Ok((keeper, Source::Book(Box::new(lists))));
        }
        let keeper = SettingsStore::beside(&self.inputs.files, self.changes.settings.as_deref())?;
        if !self.changes.read_afresh {
            self.inputs.reader.hints = keeper.hints(&self.inputs.reader.hints);
        }
        // Any other file of such a name is read with its folder, and so is never written over.
        let is_from_before = |path: &&Path| {
            manifest_of_zip(path).is_some()
                || is_page_or_table(&String::from_utf8_lossy(&start_of(path)))
        };
        let passed_over = self.single_files().filter(is_from_before).chain([keeper.path()]);
        let passed_over = passed_over.chain((!self.is_zip()).then_some(&*self.out));
        let passed_over = Vec::from_iter(passed_over.chain(self.changes.crest.as_deref()));
        let events = sources::events(&self.inputs, &passed_over)?;
        Ok((keeper, Source::Events(events)))
    }

    /// All before anything is written.
    fn check_outputs(&self, settings: &Path) -> Result<(), Failure> {
        let (out, settings) = (real_path(&self.out), real_path(settings));
        let crest = self.changes.crest.as_deref().map(real_path);
        let private = inputs_within(&out).into_iter().find(|input| Some(input) != crest.as_ref());
        let private = private.or(settings.starts_with(&out).then(|| settings.clone()));
        if let Some(private) = private.filter(|_| !self.is_zip()) {
            return Err(Failure::bad_input(format!(
                "{} would be inside the site, for anybody to read. Choose another --out",
                private.display()
            )));
        }
        let mut taken = vec![settings];
        for path in self.single_files() {
            check_output(path)?;
            let real = real_path(path);
            if taken.contains(&real) {
                return Err(written_twice(path));
            }
            taken.push(real);
        }
        Ok(())
    }

    fn check_none_of_site(&self, site: &Manifest) -> Result<(), Failure> {
        let out = real_path(&self.out);
        let paths = || site.paths.iter().map(String::as_str).chain([MANIFEST]);
        let is_of_site = |path: &&Path| {
            real_path(path).strip_prefix(&out).is_ok_and(|within| paths().any(|it| within == it))
        };
        self.single_files().find(is_of_site).map(written_twice).map_or(Ok(()), Err)
    }

    fn extras(&self, site: &Site) -> Result<Vec<(&Path, String)>, Failure> {
        let only = self.only.as_deref();
        if only.is_some() && self.page.is_none() && self.table.is_none() {
            return Err(Failure::bad_input("--only goes with --page or --table"));
        }
        let subject = match self.table_of {
            TableName::Standings => Subject::Standings,
            TableName::Crosstable => Subject::Crosstable,
            TableName::Ratings => Subject::Ratings,
        };
        let page = self.page.as_deref().map(|path| (path, site.single_page(only)));
        let table = self.table.as_deref().map(|path| {
            let form =
                if has_extension(path, "md") { TableForm::Markdown } else { TableForm::Html };
            (path, site.table(subject, only, form))
        });
        let made = page.into_iter().chain(table);
        made.map(|(path, text)| Ok((path, text.map_err(Failure::bad_input)?))).collect()
    }

    /// A site knows how many names it withholds, though not which. Its folder and its zip are one site.
    fn check_none_forgotten(&self, kept: &SiteSettings, site: &Site) -> Result<(), Failure> {
        let out = real_path(&self.out);
        let folder = if self.is_zip() { out.with_extension("") } else { out };
        let zip = if self.is_zip() { self.out.clone() } else { folder.with_added_extension("zip") };
        let of_folder = Folder::open(&folder).ok().map(|folder| folder.manifest().clone());
        let mut sites = [(&folder, of_folder), (&zip, manifest_of_zip(&zip))];
        sites.rotate_left(self.is_zip().into());
        // The other may be older than a name's being shown again, so it counts only on a first run.
        let Some((place, before)) = sites.into_iter().find_map(|(place, manifest)| {
            Some((place, manifest.filter(|manifest| !manifest.paths.is_empty())?))
        }) else {
            return Ok(());
        };
        let is_known = |name: &str| kept.hidden.iter().any(|entry| stands_for(entry, name));
        // A name that the site shows was not one of them.
        let given_again = self.changes.newly_hidden(site).filter(|(name, hiding)| {
            !is_known(name) && !hiding.keys.iter().any(|key| before.shows(key))
        });
        let shown_again = self.changes.show.iter().filter(|name| !is_known(name));
        let known = kept.hidden.len() + given_again.count() + shown_again.count();
        if known >= before.hidden {
            return Ok(());
        }
        Err(Failure::bad_input(format!(
            "the names withheld in {} number {}, and these settings know of {known}. Nothing was changed.\n  \
             hint: name the settings' file with --settings, or give each name again with --hide or --show",
            place.display(),
            before.hidden
        )))
    }
}
