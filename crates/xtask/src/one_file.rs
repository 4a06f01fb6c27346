//! `Wallchart.html`: a built app in one file, which works from a disk.

use std::{fmt::Write as _, fs, io::Write, path::Path};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

use crate::{
    bundle::{EARLY, PAGE, files_of_app, is_part},
    program::START,
};

pub const NAME: &str = "Wallchart.html";

pub fn write(folder: &Path, to: &Path) -> Result<()> {
    let (mut files, mut early, mut start) = (String::new(), String::new(), String::new());
    // A browser hashes a script after it has made every line end alike.
    let script = |file| fs::read_to_string(file).map(|text| text.replace("\r\n", "\n"));
    for (path, file) in files_of_app(folder)? {
        let name = path.rsplit('/').next().unwrap_or(&path);
        if name == EARLY {
            early = script(file)?;
        } else if name == START {
            start = script(file)?;
        } else if is_part(name) {
            writeln!(files, "{}", packed(name, &file)?)?;
        } else if path.starts_with("samples/") || path.starts_with("help/") {
            writeln!(files, "{}", packed(&path, &file)?)?;
        }
    }
    let hash = |script| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)));
    let icon = BASE64_STANDARD.encode(fs::read(folder.join("icon.svg"))?);

    let mut page = String::new();
    for line in fs::read_to_string(folder.join(PAGE))?.lines() {
        // A file on a disk has no neighbours that it may read, and cannot be installed.
        let needless = ["rel=\"manifest\"", "rel=\"apple-touch-icon\"", "id=\"start\""];
        if !needless.iter().any(|mark| line.contains(mark)) {
            writeln!(page, "{line}")?;
        }
    }
    let changes = [
        ("default-src 'self'", "default-src 'none'; connect-src data:".to_owned()),
        ("script-src 'self'", format!("script-src {} {}", hash(&early), hash(&start))),
        ("href=\"icon.svg\"", format!("href=\"data:image/svg+xml;base64,{icon}\"")),
        ("</body>", format!("{files}<script id=\"start\">{start}</script></body>")),
        ("<script src=\"early.js\">", format!("<script>{early}")),
    ];
    for (old, new) in changes {
        let at = page.find(old).with_context(|| format!("{PAGE} no longer has {old}"))?;
        page.replace_range(at..at + old.len(), &new);
    }
    Ok(fs::write(to, page)?)
}

/// As `start.js` looks for it.
fn packed(id: &str, file: &Path) -> Result<String> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&fs::read(file)?)?;
    let text = BASE64_STANDARD.encode(packer.finish()?);
    Ok(format!(r#"<script type="application/gzip" id="{id}">{text}</script>"#))
}
