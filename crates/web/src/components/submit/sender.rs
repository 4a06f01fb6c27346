//! The details that belong to whoever uses this browser, and not to one event.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wallchart_core::event::Issuer;
use wallchart_formats::DetailValues;

use crate::storage::local;

const KEY: &str = "wallchart-sender";

/// Raise this when an earlier app would misread the record, and go on reading every earlier version.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Sender {
    version: u32,
    federations: BTreeMap<Issuer, DetailValues>,
}

/// `None` for a record that this app must leave alone.
fn decode(text: Option<&str>) -> Option<Sender> {
    let Some(text) = text else {
        return Some(Sender { version: VERSION, federations: BTreeMap::new() });
    };
    serde_json::from_str(text).ok().filter(|sender: &Sender| sender.version <= VERSION)
}

pub fn recall(to: Issuer) -> DetailValues {
    let stored = decode(local::read(KEY).as_deref());
    stored.and_then(|mut sender| sender.federations.remove(&to)).unwrap_or_default()
}

/// The event has these details too, so nothing is lost if they cannot be stored.
pub fn remember(to: Issuer, details: DetailValues) {
    if let Some(mut sender) = decode(local::read(KEY).as_deref()) {
        sender.federations.insert(to, details);
        let _ = local::write(KEY, &sender);
    }
}

#[test]
fn version_1_opens_for_ever_and_a_later_one_is_left_alone() {
    let text = r#"{"version":1,"federations":{"ecf":{"officer":"Ada"}}}"#;
    assert_eq!(decode(Some(text)).unwrap().federations[&Issuer::Ecf]["officer"], "Ada");
    assert!(decode(Some(&text.replace('1', "2"))).is_none());
}
