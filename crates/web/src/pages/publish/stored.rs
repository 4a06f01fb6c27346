//! The site's settings for events that are in no book, in the browser's local storage.

use serde::{Deserialize, Serialize};
use wallchart_core::book::SiteSettings;

use crate::storage::local;

const KEY: &str = "wallchart-site";
/// An app that knows only version 1 would drop what version 2 added, so it must not save over that.
const VERSION: u32 = local::SITE_VERSION;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    settings: SiteSettings,
}

/// Settings that cannot be read are not passed over, since they may hide somebody's name.
pub fn load() -> Result<SiteSettings, String> {
    local::read(KEY).map_or(Ok(SiteSettings::default()), |text| decode(&text))
}

fn decode(text: &str) -> Result<SiteSettings, String> {
    match serde_json::from_str(text) {
        Ok(Stored { version: ..=VERSION, settings }) => Ok(settings),
        _ => Err(
            "The site’s settings are damaged, or from a later version of Wallchart. They have not \
             been changed."
                .to_owned(),
        ),
    }
}

pub fn save(settings: &SiteSettings) -> Result<(), String> {
    let version =
        if settings.series.is_empty() && settings.without.is_empty() { 1 } else { VERSION };
    local::write(KEY, &Stored { version, settings: settings.clone() }).map_err(|cause| {
        format!("The site’s settings could not be saved in this browser ({cause}).")
    })
}

#[test]
fn settings_of_version_1_open_for_ever() {
    let settings =
        decode(r##"{"version":1,"settings":{"colour":"#7a1f2b","hidden":["Jones, Amy"]}}"##)
            .unwrap();
    assert_eq!(
        (settings.colour.unwrap(), &settings.hidden[0]),
        ("#7a1f2b".to_owned(), &"Jones, Amy".to_owned())
    );
    assert!(decode(r#"{"version":3,"settings":{}}"#).is_err());
}
