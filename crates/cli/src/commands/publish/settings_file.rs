//! `wallchart-site.json`: the settings of a site whose results are in no book.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

use serde_json::{Value, json};
use wallchart_core::book::{SiteSettings, digest_of};

use crate::{failure::Failure, files::StoredFile, read_options::ReadOptions};

/// Format 1 has no number, and holds the withheld names as they were typed. Format 2 has no series,
/// and no parts that are left out.
const FORMAT: u64 = 3;
const FORMAT_KEY: &str = "wallchart_site";

/// The options for reading, as they would be typed.
const READING: &str = "reading";

pub struct SettingsFile {
    file: StoredFile,
    pub settings: SiteSettings,
    pub hints: ReadOptions,
}

impl SettingsFile {
    /// One that is not there yet has no settings.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let refuse = |cause: String| Failure::bad_input(format!("{}: {cause}", path.display()));
        let (file, bytes) = StoredFile::open(path).map_err(|cause| refuse(cause.to_string()))?;
        let (settings, hints) =
            bytes.as_deref().map(decode).transpose().map_err(refuse)?.unwrap_or_default();
        Ok(Self { file, settings, hints })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn exists(&self) -> bool {
        self.file.exists()
    }

    /// Says whether anything changed. Results are often public, so no name is stored to be read.
    pub fn save(&self, settings: &SiteSettings, hints: &ReadOptions) -> Result<bool, Failure> {
        let mut settings = settings.clone();
        for entry in &mut settings.hidden {
            *entry = digest_of(entry, RandomState::new().hash_one(0));
        }
        let words = hints.words();
        if settings == self.settings && words == self.hints.words() {
            return Ok(false);
        }
        let mut all = json!({ FORMAT_KEY: FORMAT });
        for (key, value) in json!(settings).as_object().into_iter().flatten() {
            all[key] = value.clone();
        }
        if !words.is_empty() {
            all[READING] = words.into();
        }
        self.file.save(|out| out.write_all(format!("{all:#}\n").as_bytes())).map(|()| true).map_err(
            |cause| {
                Failure::bad_input(format!(
                    "cannot save the settings in {}: {cause}\n  hint: name another file with \
                 --settings",
                    self.path().display()
                ))
            },
        )
    }
}

fn decode(bytes: &[u8]) -> Result<(SiteSettings, ReadOptions), String> {
    let damaged = |cause: serde_json::Error| format!("the settings are damaged: {cause}");
    let all: Value = serde_json::from_slice(bytes).map_err(damaged)?;
    if all[FORMAT_KEY].as_u64() > Some(FORMAT) {
        return Err("these settings were saved by a newer version of Wallchart. Update Wallchart"
            .to_owned());
    }
    let mut unknown = Vec::new();
    let settings = serde_ignored::deserialize(&all, |key| unknown.push(key.to_string()));
    let settings = settings.map_err(damaged)?;
    if let Some(key) = unknown.iter().find(|&key| key != READING && key != FORMAT_KEY) {
        return Err(format!("there is no setting \"{key}\""));
    }
    let words: Option<Vec<String>> =
        serde_json::from_value(all[READING].clone()).map_err(damaged)?;
    let hints = ReadOptions::of_words(&words.unwrap_or_default()).map_err(|error| {
        let error = error.to_string();
        let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
        format!("under \"{READING}\": {cause}")
    })?;
    Ok((settings, hints))
}

#[test]
fn settings_of_earlier_formats_open_for_ever() {
    let text = br#"{"name":"Dunmere","hidden":["Jones, Amy"],"reading":["--scoring=3-1-0"]}"#;
    let (settings, hints) = decode(text).unwrap();
    assert_eq!(
        (settings.hidden, hints.words()),
        (vec!["Jones, Amy".into()], vec!["--scoring=3-1-0".into()])
    );
    assert!(
        decode(br#"{"reading":["--scoring=3"]}"#)
            .is_err_and(|cause| cause.contains("three numbers"))
    );
    let (second, _) = decode(br#"{"wallchart_site":2,"first_month":9}"#).unwrap();
    assert_eq!(second.first_month, Some(9));
    assert!(decode(br#"{"wallchart_site":4}"#).is_err_and(|cause| cause.contains("newer")));
}
