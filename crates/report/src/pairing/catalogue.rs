use wallchart_core::pairing::{System, SystemListing, SystemSetting};

use crate::{Block, Report};

/// Every pairing system, with its settings.
pub fn pairing_systems() -> Report {
    let mut report = Report::new("Pairing systems");
    report.push(Block::Text("Settings follow the name, as in crouch:tail=reverse:gap=1. The name swiss is the same as dutch.".to_owned()));
    for listing in System::catalogue() {
        report.push(Block::Heading(format!("{}: {}", listing.name, listing.title)));
        report.push(Block::Text(listing.summary.to_owned()));
        if !listing.settings.is_empty() {
            report.push(Block::List(listing.settings.iter().map(describe).collect()));
        }
    }
    let json = |listing: &SystemListing| {
        let settings: Vec<&str> = listing.settings.iter().map(|setting| setting.key).collect();
        serde_json::json!({ "system": listing.name, "title": listing.title, "settings": settings })
    };
    report.json = Some(
        serde_json::json!({ "systems": System::catalogue().iter().map(json).collect::<Vec<_>>() }),
    );
    report
}

fn describe(setting: &SystemSetting) -> String {
    let values =
        if setting.choices.is_empty() { "N".to_owned() } else { setting.choices.join("|") };
    let default = if setting.default.is_empty() {
        String::new()
    } else {
        format!(" Default: {}.", setting.default)
    };
    format!("{}={values}. {}{default}", setting.key, setting.meaning)
}
