//! What the user has said of a list's columns, remembered for the next list with the same headings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wallchart_formats::Columns;

use crate::storage::local::{self, COLUMNS as KEY};

/// Raise this when an earlier app would misread the record, and go on reading every earlier version.
const VERSION: u32 = 1;

const MOST: usize = 100;

/// As [`wallchart_formats::Options::columns`].
type Mapping = BTreeMap<String, String>;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Remembered {
    version: u32,
    /// The latest first.
    lists: Vec<MappedList>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct MappedList {
    headings: Vec<String>,
    columns: Mapping,
}

impl Remembered {
    /// `None` for a record that this app must leave alone.
    fn decode(text: Option<&str>) -> Option<Self> {
        let Some(text) = text else { return Some(Self { version: VERSION, lists: Vec::new() }) };
        serde_json::from_str(text).ok().filter(|remembered: &Self| remembered.version <= VERSION)
    }

    fn get(&self, headings: &[String]) -> Option<&Mapping> {
        self.lists.iter().find(|list| list.headings == headings).map(|list| &list.columns)
    }

    /// Without headings, nothing would show that another list is laid out the same.
    fn set(&mut self, headings: &[String], columns: &Mapping) {
        self.lists.retain(|list| list.headings != headings);
        if !columns.is_empty() && headings.iter().any(|heading| !heading.is_empty()) {
            self.lists
                .insert(0, MappedList { headings: headings.to_vec(), columns: columns.clone() });
        }
        self.lists.truncate(MOST);
    }
}

pub fn recall(columns: &Columns) -> Option<Mapping> {
    Remembered::decode(local::read(KEY).as_deref())?.get(&columns.headings).cloned()
}

/// An empty mapping forgets.
pub fn remember(columns: &Columns, mapping: &Mapping) -> Result<(), String> {
    if recall(columns).unwrap_or_default() == *mapping {
        return Ok(());
    }
    let mut all = Remembered::decode(local::read(KEY).as_deref())
        .ok_or("this version of Wallchart cannot read the ones saved earlier")?;
    all.set(&columns.headings, mapping);
    local::write(KEY, &all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_of_version_1_opens_for_ever() {
        let text = r#"{"version":1,"lists":[{"headings":["Us","Them"],"columns":{"Us":"white"}}]}"#;
        let remembered = Remembered::decode(Some(text)).unwrap();
        assert_eq!(remembered.get(&["Us".into(), "Them".into()]).unwrap()["Us"], "white");
        assert_eq!(remembered.get(&["Them".into(), "Us".into()]), None);
    }

    #[test]
    fn a_later_version_is_left_alone() {
        assert_eq!(Remembered::decode(Some(r#"{"version":2,"lists":[]}"#)), None);
    }

    #[test]
    fn a_list_without_headings_is_not_remembered() {
        let mut remembered = Remembered::decode(None).unwrap();
        remembered.set(&[String::new(), String::new()], &[("1".into(), "white".into())].into());
        assert_eq!(remembered.lists, []);
    }
}
