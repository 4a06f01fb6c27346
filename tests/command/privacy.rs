//! A withheld name stays withheld from one publishing to the next.

use std::{
    fs,
    io::{Cursor, Read},
    path::Path,
};

use tempfile::TempDir;

use crate::run::{Ran, wallchart_in};

const SETTINGS: &str = "results/wallchart-site.json";

fn club() -> TempDir {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (name, sample) in [("results", "weekend-open.trf"), ("older", "club-championship.trf")] {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("www/samples").join(sample);
        fs::create_dir(folder.path().join(name)).expect("it can be written to");
        fs::copy(sample, folder.path().join(name).join("event.trf")).expect("the sample is there");
    }
    folder
}

fn publish(club: &TempDir, line: &str) -> Ran {
    let words = shlex::split(&format!("publish {line}")).expect("a shell could read it");
    wallchart_in(club.path(), words)
}

/// Whether any path or byte in a zip has the word.
fn shows(club: &TempDir, zip: &str, word: &str) -> bool {
    let bytes = fs::read(club.path().join(zip)).expect("the zip was made");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).expect("it is a zip");
    let mut text = String::new();
    for at in 0..archive.len() {
        archive.by_index(at).expect("it is there").read_to_string(&mut text).expect("it is text");
    }
    text.to_lowercase().contains(word)
}

#[test]
fn the_settings_do_not_spell_out_who_is_withheld() {
    let club = club();
    publish(&club, "results --out a.zip --hide 'Tarrant, Priya'");
    let settings = fs::read_to_string(club.path().join(SETTINGS)).unwrap();
    assert!(!settings.to_lowercase().contains("tarrant"), "{settings}");
    publish(&club, "results --out b.zip --hide 'priya tarrant'");
    assert_eq!(fs::read_to_string(club.path().join(SETTINGS)).unwrap(), settings);
    publish(&club, "results --out c.zip");
    assert!(!shows(&club, "c.zip", "tarrant"));
    let slip = publish(&club, "results --out c.zip --show Pellow");
    assert!(slip.status == 2 && slip.err.contains("These are: Tarrant, Priya"), "{}", slip.err);
    publish(&club, "results --out c.zip --show 'Priya Tarrant'");
    assert!(shows(&club, "c.zip", "tarrant"));
}

#[test]
fn settings_of_format_1_still_withhold_their_names_and_stop_showing_them() {
    let club = club();
    let old = r#"{ "name": "Dunmere", "hidden": ["Tarrant, Priya", "pellow-rafe"] }"#;
    fs::write(club.path().join(SETTINGS), old).unwrap();
    for zip in ["first.zip", "second.zip"] {
        assert_eq!(publish(&club, &format!("results --out {zip}")).status, 0);
        assert!(shows(&club, zip, "dunmere") && shows(&club, zip, "name withheld 2"));
        assert!(!shows(&club, zip, "tarrant") && !shows(&club, zip, "pellow"));
        assert!(!fs::read_to_string(club.path().join(SETTINGS)).unwrap().contains("Tarrant"));
    }
}

#[test]
fn a_site_is_not_made_again_without_the_settings_that_withheld_a_name() {
    for (first, again) in [("site.zip", "site.zip"), ("site", "site.zip"), ("site.zip", "site")] {
        let club = club();
        publish(&club, &format!("results --out {first} --hide 'Tarrant, Priya'"));
        fs::remove_file(club.path().join(SETTINGS)).unwrap();
        let status = |more| publish(&club, &format!("results --out {again} {more}")).status;
        assert_eq!(
            ["", "--hide 'Pellow, Rafe'", "--hide 'Tarrant, Priya'"].map(status),
            [2, 2, 0],
            "{first}, then {again}"
        );
    }
}

#[test]
fn a_name_withheld_in_one_folder_is_withheld_when_more_are_published() {
    for inputs in ["results older", ".", "results --settings slip.json"] {
        let (club, elsewhere) = (club(), tempfile::tempdir().unwrap());
        let zip = |name| elsewhere.path().join(name).display().to_string();
        publish(&club, &format!("results --out '{}' --hide 'Tarrant, Priya'", zip("one.zip")));
        publish(&club, &format!("{inputs} --out '{}'", zip("all.zip")));
        assert!(!shows(&club, &zip("all.zip"), "tarrant"), "{inputs}");
        publish(&club, &format!("{inputs} --out '{}' --show 'Tarrant, Priya'", zip("all.zip")));
        publish(&club, &format!("{inputs} --out '{}'", zip("all.zip")));
        assert!(shows(&club, &zip("all.zip"), "tarrant"), "{inputs}");
    }
}

#[test]
fn a_mistyped_year_and_a_simulated_event_are_not_published() {
    let club = club();
    wallchart_in(club.path(), "compare results --open 1 --out results/replay.trf".split(' '));
    let ran = publish(&club, "results --out site.zip");
    assert!(ran.err.contains("replay.trf is a simulated event"), "{}", ran.err);
    assert!(!shows(&club, "site.zip", "simulated"));

    let event = club.path().join("older/event.trf");
    let text = fs::read_to_string(&event).unwrap();
    fs::write(&event, text.replace("042 20", "042 21").replace("052 20", "052 21")).unwrap();
    let ran = publish(&club, "older --out older.zip");
    assert!(ran.status == 2 && ran.err.contains("after today"), "{}", ran.err);
}
