//! A site's files: the list of them, their zip, and one page with what it needs.

use std::{
    collections::BTreeSet,
    fmt,
    io::{Cursor, Read, Seek, Write},
};

use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    SiteError,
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
pub struct File {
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

impl File {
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
                && part.bytes().all(|own| own.is_ascii_alphanumeric() || b"-.".contains(&own))
        };
        let paths = lines.filter(|line| line.split('/').all(is_plain) && *line != MANIFEST);
        Some(Self { paths: paths.map(str::to_owned).collect(), hidden })
    }

    /// That of a site's [`zip`]; `None` for any other file.
    pub fn of_zip(file: impl Read + Seek) -> Option<Self> {
        const MOST_BYTES: u64 = 100_000_000;
        let mut archive = ZipArchive::new(file).ok()?;
        let listing = archive.by_name(MANIFEST).ok()?.take(MOST_BYTES);
        Self::parse(&std::io::read_to_string(listing).ok()?)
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

/// The files as a zip archive, which is the same on every computer and every day.
///
/// # Errors
/// If two have one path.
pub fn zip(files: &[File]) -> Result<Vec<u8>, SiteError> {
    let write = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            archive.start_file(file.path.as_str(), options)?;
            archive.write_all(&file.bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|cause| SiteError(format!("The zip could not be made: {cause}")))
}

/// One of the pages, with the style sheet and crest inside it and no script, for a frame that has
/// no folder.
pub fn preview(files: &[File], path: &str) -> Option<String> {
    let text = |path: &str| {
        Some(String::from_utf8_lossy(&files.iter().find(|own| own.path == path)?.bytes))
    };
    let root = "../".repeat(path.matches('/').count());
    let mut page = text(path)?
        .replacen(
            &format!("<link rel=\"stylesheet\" href=\"{root}{STYLE}\">"),
            &format!("<style>{}</style>", text(STYLE)?),
            1,
        )
        .replacen(&format!("<script src=\"{root}{SCRIPT}\"></script>"), "", 1);
    if let Some(File { path, bytes }) = files.iter().find(|file| file.path.starts_with("crest.")) {
        page =
            page.replace(&format!("=\"{root}{path}\""), &format!("=\"{}\"", embedded(path, bytes)));
    }
    Some(page)
}
