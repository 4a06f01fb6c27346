//! A site's files: the list of them, their zip, and one page with what it needs.

use std::{
    collections::BTreeSet,
    fmt,
    io::{self, Read, Seek, Write},
};

use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    Runner, Site,
    addresses::{SCRIPT, STYLE, person_page},
    look::embedded,
};

/// The path of the [`Manifest`].
pub const MANIFEST: &str = "wallchart-files.txt";

const HEADING: &str =
    "# Wallchart made these files, and replaces or removes them when it publishes again.";
const HIDDEN: &str = "# Names withheld: ";

/// One file of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteFile {
    /// From the site's folder, in ASCII letters, digits, hyphens, dots and slashes.
    pub path: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Which files in a folder are a site's. It prints as its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// Every file but itself.
    pub paths: BTreeSet<String>,
    /// How many names the settings hide, so that losing the settings does not go unnoticed.
    pub hidden: usize,
}

impl SiteFile {
    pub(crate) fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

impl Manifest {
    /// `None` if it is some other file. A line that could lead outside the folder is passed over.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        lines.next().filter(|&first| first == HEADING)?;
        let hidden = lines.next()?.strip_prefix(HIDDEN)?.parse().ok()?;
        let is_plain = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '-')
                && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
        };
        let paths = lines.filter(|line| line.split('/').all(is_plain) && *line != MANIFEST);
        Some(Self { paths: paths.map(str::to_owned).collect(), hidden })
    }

    /// That of a site's [zip](Site::write_zip); `None` for any other file.
    pub fn of_zip(file: impl Read + Seek) -> Option<Self> {
        const MOST_BYTES: u64 = 100_000_000;
        let mut archive = ZipArchive::new(file).ok()?;
        let listing = archive.by_name(MANIFEST).ok()?.take(MOST_BYTES);
        Self::parse(&io::read_to_string(listing).ok()?)
    }

    /// With itself.
    pub fn file_count(&self) -> usize {
        self.paths.len() + 1
    }

    /// Whether the site has a page for the person with this key.
    pub fn shows(&self, key: &str) -> bool {
        self.paths.contains(&person_page(key))
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}\n{HIDDEN}{}", self.hidden)?;
        self.paths.iter().try_for_each(|path| writeln!(f, "{path}"))
    }
}

impl Site {
    /// Writes the files as a zip archive while they are made. It is the same on every computer and
    /// every day.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write_zip(&self, run: Runner, out: impl Write) -> io::Result<Manifest> {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut archive = ZipWriter::new_stream(out);
        let manifest = self.make_files(run, |files| {
            files.iter().try_for_each(|file| {
                archive.start_file(file.path.as_str(), options)?;
                archive.write_all(&file.bytes)
            })
        })?;
        archive.finish()?.flush()?;
        Ok(manifest)
    }

    /// One of the pages, with the style sheet and crest inside it and no script, for a frame that
    /// has no folder. No other page is made for it.
    pub fn preview(&self, path: &str) -> Option<String> {
        let root = "../".repeat(path.matches('/').count());
        let mut page = String::from_utf8_lossy(&self.file(path)?.bytes)
            .replacen(
                &format!("<link rel=\"stylesheet\" href=\"{root}{STYLE}\">"),
                &format!("<style>{}</style>", self.look.style()),
                1,
            )
            .replacen(&format!("<script src=\"{root}{SCRIPT}\"></script>"), "", 1);
        if let Some(crest) = &self.look.crest {
            let inside = embedded(&crest.path, &crest.bytes);
            page = page.replace(&format!("=\"{root}{}\"", crest.path), &format!("=\"{inside}\""));
        }
        Some(page)
    }
}
