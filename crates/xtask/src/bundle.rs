//! What is added to a built app: its service worker, and its zip.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use anyhow::Result;
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

pub const PAGE: &str = "index.html";
/// It runs before the page is drawn, and needs nothing from any other file.
pub const EARLY: &str = "early.js";
const WORKER: &str = "offline.js";

/// Every file under a folder, in order, with its path from there.
fn files_under(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder)?.to_string_lossy().replace(MAIN_SEPARATOR, "/");
            files.push((name, path));
        }
    }
    files.sort();
    Ok(files)
}

/// Those that the app may ask for. The rest are what the samples were made from.
pub fn files_of_app(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let is_source = |name: &str| {
        name.starts_with("samples/county/") && !name.ends_with("league-2026.csv")
            || name.ends_with(".md")
    };
    Ok(files_under(folder)?.into_iter().filter(|(name, _)| !is_source(name)).collect())
}

/// Whether it is WebAssembly, packed or not.
pub fn is_part(name: &str) -> bool {
    name.ends_with(".bin") || name.ends_with(".wasm")
}

/// Gives a build a version that follows its content, and a service worker. The programs go into a
/// folder of that version, so a page cannot meet those of another build.
pub fn stamp(root: &Path, folder: &Path) -> Result<()> {
    if folder.join(WORKER).exists() {
        return Ok(());
    }
    let (mut version, page) = (DefaultHasher::new(), fs::read_to_string(folder.join(PAGE))?);
    let code = fs::read_to_string(root.join("www").join(WORKER))?;
    code.hash(&mut version);
    let files = files_of_app(folder)?;
    for (name, path) in &files {
        (name, fs::read(path)?).hash(&mut version);
    }
    let version = format!("{:x}", version.finish());
    let build = format!("build-{version}");
    fs::create_dir(folder.join(&build))?;
    let mut addresses = Vec::new();
    for (mut name, path) in files {
        let is_program = name.ends_with(".js") || is_part(&name);
        if is_program && name != EARLY {
            name = format!("{build}/{name}");
            fs::rename(path, folder.join(&name))?;
        }
        addresses.push(format!("./{}", name.trim_end_matches(PAGE)));
    }
    fs::write(folder.join(PAGE), page.replace("\"start.js\"", &format!("\"{build}/start.js\"")))?;
    let head = format!("const VERSION = \"{version}\";\nconst FILES = {addresses:?};\n\n");
    Ok(fs::write(folder.join(WORKER), head + &code)?)
}

pub fn zip(folder: &Path, to: &Path) -> Result<()> {
    let mut archive = ZipWriter::new(fs::File::create(to)?);
    for (name, path) in files_under(folder)? {
        archive.start_file(
            name,
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated),
        )?;
        archive.write_all(&fs::read(path)?)?;
    }
    archive.finish()?;
    Ok(())
}

#[test]
fn a_page_names_the_folder_of_its_own_programs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let stamped = |worker: &str| {
        let folder = tempfile::tempdir().unwrap();
        let page = r#"<script src="start.js">"#;
        for (name, text) in [(PAGE, page), (EARLY, ""), ("start.js", ""), ("compute.wasm", worker)]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        // Trunk's hook stamps a release, and then so does the task.
        (0..2).for_each(|_| stamp(&root, folder.path()).unwrap());
        let [page, offline] =
            [PAGE, WORKER].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        let compute = page.split('"').nth(1).unwrap().replace("start.js", "compute.wasm");
        assert_eq!(fs::read_to_string(folder.path().join(&compute)).unwrap(), worker);
        assert!(offline.contains(&compute) && offline.contains(r#""./early.js""#));
        compute
    };
    let [first, again, other] = ["a", "a", "b"].map(stamped);
    assert!(first == again && first != other);
}
