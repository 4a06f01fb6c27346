use std::{collections::BTreeMap, fs, path::Path};

use tempfile::{TempDir, tempdir};

use crate::run::{Ran, wallchart, wallchart_in};

/// A folder whose `results` holds two samples.
fn club() -> TempDir {
    let folder = tempdir().expect("a scratch folder");
    let (results, samples) =
        (folder.path().join("results"), Path::new(env!("CARGO_MANIFEST_DIR")).join("www/samples"));
    fs::create_dir(&results).expect("it can be written to");
    for name in ["weekend-open.trf", "yeovil-1995.txt"] {
        fs::copy(samples.join(name), results.join(name)).expect("the sample is there");
    }
    folder
}

fn publish(club: &TempDir, more: &[&str]) -> Ran {
    wallchart_in(club.path(), ["publish", "results", "--out", "site"].iter().chain(more))
}

fn site(club: &TempDir) -> BTreeMap<String, String> {
    let read =
        |path: &str| fs::read_to_string(club.path().join("site").join(path)).expect("it is listed");
    let manifest = read("wallchart-files.txt");
    manifest.lines().skip(2).map(|path| (path.to_owned(), read(path))).collect()
}

#[test]
fn publishing_again_writes_nothing() {
    let club = club();
    assert_eq!(publish(&club, &["--name", "Old Mill"]).status, 0);
    assert!(site(&club)["index.html"].contains("Old Mill"));
    assert!(publish(&club, &[]).err.contains("Files: 0 written"));
}

#[test]
fn a_part_stays_out_until_it_is_brought_back() {
    let club = club();
    let parts_after = |more: &[&str]| {
        assert_eq!(publish(&club, more).status, 0);
        ["records/", "players/"].map(|part| site(&club).keys().any(|it| it.starts_with(part)))
    };
    assert_eq!(parts_after(&[]), [true, true]);
    assert_eq!(parts_after(&["--without", "records,players"]), [false, false]);
    assert_eq!(parts_after(&["--with", "players"]), [false, true]);
    assert!(!club.path().join("site/records").exists());
    let refused = publish(&club, &["--without", "recods"]);
    assert!(refused.status == 2 && refused.err.contains("records"), "{}", refused.err);
}

#[test]
fn options_for_reading_hold_until_they_are_forgotten() {
    let club = tempdir().unwrap();
    fs::create_dir(club.path().join("results")).unwrap();
    let games = "white,black,result\nAbel,Birk,1-0\nAbel,Cole,1-0\nBirk,Cole,0-1\n";
    fs::write(club.path().join("results/cup.csv"), games).unwrap();
    let winners_points = |more: &[&str]| {
        let told = publish(&club, more).err;
        let page = site(&club).remove("events/undated-cup/index.html").unwrap();
        let points =
            ["2", "6"].into_iter().find(|points| page.contains(&format!("with {points} points")));
        (points.unwrap(), told.contains("Reading with --scoring=3-1-0, as before"))
    };
    assert_eq!(winners_points(&["--scoring", "3-1-0"]), ("6", false));
    assert_eq!(winners_points(&["--keep-contradictions"]), ("6", true));
    assert_eq!(winners_points(&["--read-afresh"]), ("2", false));
    assert_eq!(winners_points(&[]), ("2", false));
}

#[test]
fn stale_pages_go_and_other_files_stay() {
    let club = club();
    publish(&club, &[]);
    let old = site(&club).into_keys().find(|path| path.contains("yeovil")).unwrap();
    let (old, notes) =
        (club.path().join("site").join(&old), club.path().join("site/players/notes.txt"));
    fs::write(&notes, "mine").unwrap();
    fs::remove_file(club.path().join("results/yeovil-1995.txt")).unwrap();
    assert_eq!(publish(&club, &[]).status, 0);
    assert!(!old.parent().unwrap().exists() && notes.exists());
}

#[test]
fn somebody_elses_page_is_never_overwritten() {
    let club = club();
    fs::create_dir(club.path().join("site")).unwrap();
    fs::write(club.path().join("site/index.html"), "mine").unwrap();
    let ran = publish(&club, &[]);
    assert!(ran.status == 2 && ran.err.contains("index.html"), "{}", ran.err);
    assert_eq!(fs::read_dir(club.path().join("site")).unwrap().count(), 1);
}

#[test]
fn a_hidden_name_stays_hidden_even_if_the_settings_are_lost() {
    let club = club();
    assert_eq!(publish(&club, &["--hide", "Priya Tarant"]).status, 2);
    publish(&club, &[]);
    publish(&club, &["--hide", "Priya Tarrant"]);
    publish(&club, &[]);
    let tells = |(path, page): (&String, &String)| {
        format!("{path}{page}").to_lowercase().contains("tarrant")
    };
    assert!(
        !site(&club).iter().any(tells)
            && !club.path().join("site/players/priya-tarrant.html").exists()
    );
    fs::remove_file(club.path().join("results/wallchart-site.json")).unwrap();
    assert_eq!(publish(&club, &[]).status, 2);
}

#[test]
fn statistics_count_only_games_over_the_board() {
    let ran = wallchart(["stats", "www/samples/weekend-open.trf"]);
    let info: serde_json::Value = serde_json::from_str(
        &wallchart(["info", "www/samples/weekend-open.trf", "--format", "json"]).out,
    )
    .unwrap();
    assert!(
        ran.out.contains(&format!("In {} games, White scored", info["events"][0]["games"])),
        "{}",
        ran.out
    );
}

#[test]
fn a_refusal_that_comes_after_the_pages_are_made_leaves_no_folder() {
    let club = club();
    let ran = publish(&club, &["--page", "site/players.html"]);
    assert!(ran.status == 2 && ran.err.contains("would be written twice"), "{}", ran.err);
    assert!(!club.path().join("site").exists());
}

#[test]
fn the_drafts_of_a_run_that_was_killed_are_removed() {
    let club = club();
    let drafts = club.path().join("site/.wallchart-draft-1");
    fs::create_dir_all(&drafts).unwrap();
    fs::write(drafts.join(".wallchart-draft-a"), "a name since withheld").unwrap();
    assert_eq!(publish(&club, &[]).status, 0);
    let mut names = fs::read_dir(club.path().join("site")).unwrap().flatten();
    assert!(names.all(|entry| !entry.file_name().to_string_lossy().starts_with('.')));
}
