//! The files of a folder or archive that nobody put there to be read. Each path is within it.

use std::collections::BTreeSet;

use crate::{Note, NoteKind, Severity};

/// What browsers add to a saved page's name, in several languages, for the folder of its pictures.
const PAGE_FOLDERS: [&str; 7] =
    ["_files", "-Dateien", "_fichiers", "_archivos", "_file", "_bestanden", "_arquivos"];

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "." | ".."))
}

/// Whether it is something that systems and editors leave beside a user's files.
pub fn is_litter(path: &str) -> bool {
    const NAMES: [&str; 7] =
        ["__MACOSX", "Thumbs.db", "desktop.ini", ".DS_Store", ".localized", ".directory", ".svn"];
    const STARTS: [&str; 7] = ["~$", ".wallchart-", "._", ".~", ".#", ".git", ".Trash"];
    const HIDDEN_ENDS: [&str; 3] = [".swp", ".lock", ".tmp"];
    parts(path).any(|part| {
        NAMES.contains(&part)
            || STARTS.iter().any(|start| part.starts_with(start))
            || part.starts_with('.') && HIDDEN_ENDS.iter().any(|end| part.ends_with(end))
    })
}

/// The path as far as a hidden file or folder, if it has one. That is not read, but is named.
pub fn hidden_part(path: &str) -> Option<&str> {
    let mut end = 0;
    path.split(['/', '\\']).find_map(|part| {
        end += part.len() + 1;
        (part.starts_with('.') && !matches!(part, "." | "..")).then(|| &path[..end - 1])
    })
}

/// The warning that a file or folder was not read. `what` is such as `hidden`.
pub fn passed_over(file: &str, what: &str) -> Note {
    Note {
        severity: Severity::Warning,
        kind: NoteKind::LeftOut,
        file: file.to_owned(),
        line: None,
        cause: format!("this is {what}, and is skipped"),
        hint: Some("to read it, open it by itself".to_owned()),
        setting: None,
    }
}

/// Takes out what a browser saved with a page: all of `x_files`, where `x.html` is beside it.
pub fn drop_page_folders<T>(files: &mut Vec<T>, path_of: impl Fn(&T) -> String) {
    let page = |file: &T| {
        let path = path_of(file);
        let (stem, extension) = path.rsplit_once('.')?;
        crate::fields::is_one_of(extension, &["htm", "html", "xhtml"]).then(|| stem.to_owned())
    };
    let pages: BTreeSet<String> = files.iter().filter_map(page).collect();
    files.retain(|file| {
        let path = path_of(file);
        let mut folders = path.match_indices(['/', '\\']).map(|(end, _)| &path[..end]);
        !folders.any(|folder| {
            let mut stems = PAGE_FOLDERS.iter().filter_map(|end| folder.strip_suffix(end));
            stems.any(|stem| pages.contains(stem))
        })
    });
}
