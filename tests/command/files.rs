//! No command loses a file.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::run::{Ran, wallchart_in};

const FOR_FIDE: &str = "\
012 Autumn Open
022 Anytown
032 ENG
042 2026/11/07
052 2026/11/07
102 Marlow, Ann (412345)
122 90 min + 30 s
132                                                                                        26/11/07
001    1 m    Müller, Zoë                       1900 ENG   343100001 1980/03/04  1.0    1     2 w 1
001    2 m    Quince, Ben                       1800 ENG   343100002 1975/05/06  0.0    2     1 b 0
";

fn office() -> TempDir {
    let folder = tempfile::tempdir().expect("a scratch folder");
    fs::create_dir(folder.path().join("results")).expect("it can be written to");
    for (name, source) in [
        ("county.json", "www/samples/county.json"),
        ("results/open.trf", "www/samples/weekend-open.trf"),
        ("results/autumn.html", "tests/fixtures/formats/autumn-page.html"),
        ("results/season.zip", "tests/fixtures/formats/season.zip"),
        ("games.csv", "tests/fixtures/rating/games.csv"),
        ("list.csv", "tests/fixtures/rating/players.csv"),
    ] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
        fs::copy(source, folder.path().join(name)).expect("the sample is there");
    }
    for (name, text) in [("autumn-open.trf", FOR_FIDE), ("prizes.txt", "Places: £20")] {
        fs::write(folder.path().join(name), text).expect("it can be written to");
    }
    folder
}

fn run(office: &TempDir, line: &str) -> Ran {
    wallchart_in(office.path(), shlex::split(line).expect("a shell could read it"))
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().flatten().map(|entry| entry.into_path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

#[test]
fn no_output_goes_over_a_book_or_an_input_and_the_refusal_changes_nothing() {
    let office = office();
    let before = contents(office.path());
    for (line, cause) in [
        ("book list county.json --out county.json", "would be lost"),
        ("book add county.json autumn-open.trf --accept --out county.json", "would be lost"),
        ("book add county.json autumn-open.trf --accept --out autumn-open.trf", "would be lost"),
        ("book reconcile county.json list.csv --out list.csv", "would be lost"),
        ("convert autumn-open.trf --out county.json", "would be lost"),
        ("standings autumn-open.trf --out results/../autumn-open.trf", "would be lost"),
        ("standings autumn-open.trf --out results/wallchart-site.json", "would be lost"),
        ("info results --out results/open.trf", "would be lost"),
        ("rate games.csv --players list.csv --system elo --out list.csv", "would be lost"),
        ("prizes results/open.trf --prizes prizes.txt --out prizes.txt", "would be lost"),
        ("compare results/open.trf --open 1 --out results/open.trf", "would be lost"),
        ("submit autumn-open.trf --to fide --out .", "would be lost"),
        ("--dutch -g results/open.trf -o county.json", "error"),
        ("publish county.json --out site --page county.json", "would be lost"),
        ("publish results --out site --page results/autumn.html", "would be lost"),
        ("publish results --out site --table results/open.trf", "would be lost"),
        ("publish results --out results/season.zip", "would be lost"),
        ("publish results --out site --page a.html --table a.html", "twice"),
        ("publish results --out site --page site/index.html", "twice"),
        ("publish county.json --out .", "inside the site"),
    ] {
        let ran = run(&office, line);
        assert!(ran.status >= 2 && ran.err.contains(cause), "{line}: {}", ran.err);
        assert!(contents(office.path()) == before, "{line} changed a file");
    }
}

#[test]
fn a_file_for_fide_does_not_take_the_name_of_the_organisers_own() {
    let office = office();
    assert_eq!(run(&office, "submit autumn-open.trf --to fide").status, 0);
    let read = |name| fs::read_to_string(office.path().join(name)).unwrap();
    assert_eq!(read("autumn-open.trf"), FOR_FIDE);
    assert!(read("autumn-open-for-fide.trf").contains("Muller, Zoe"));
}

#[test]
fn a_submission_is_remembered_in_a_wallchart_file_only_when_asked() {
    let office = office();
    let json = || fs::read_to_string(office.path().join("open.json")).unwrap();
    assert!(
        run(&office, "submit autumn-open.trf --to fide --remember")
            .err
            .contains("one Wallchart file")
    );
    run(&office, "convert autumn-open.trf --out open.json");
    let (before, line) = (json(), "submit open.json --to fide --out sent");
    assert_eq!((run(&office, &format!("{line} --set city=Wells")).status, json()), (0, before));
    assert_eq!(run(&office, &format!("{line} --set city=Yeovil --remember")).status, 0);
    assert_eq!(run(&office, &format!("{line}-again")).status, 0);
    let sent = fs::read_to_string(office.path().join("sent-again/autumn-open.trf")).unwrap();
    assert!(sent.contains("022 Yeovil"));
}

#[test]
fn what_publishing_left_among_the_results_is_replaced_and_not_read() {
    let office = office();
    for table in ["results/table.md", "results/table.html"] {
        let line = format!(
            "publish results --out results/site.zip --page results/page.html --table {table} \
             --table-of crosstable --only harbour"
        );
        let [first, again] =
            [(); 2].map(|()| (run(&office, &line).status, contents(office.path())));
        assert!(first.0 == 0 && first == again, "{table}");
        fs::remove_file(office.path().join(table)).unwrap();
    }
}

#[test]
fn a_csv_file_with_accents_is_marked_for_excel_and_standard_output_is_not() {
    let office = office();
    for command in ["standings", "rate"] {
        let printed = run(&office, &format!("{command} autumn-open.trf --format csv")).out;
        run(&office, &format!("{command} autumn-open.trf --out report.csv"));
        let file = fs::read_to_string(office.path().join("report.csv")).unwrap();
        assert!(printed.contains("Müller"));
        assert_eq!(file, format!("\u{feff}{printed}"));
    }
}

#[test]
fn of_commands_that_save_one_book_at_once_each_is_kept_or_refused() {
    let office = office();
    let people = ["Ann Marlow", "Cal Tennant", "Lucy Yeoman", "Daniel Okafor"];
    let start = |(at, person): (usize, &&str)| {
        Command::new(env!("CARGO_BIN_EXE_wallchart"))
            .current_dir(office.path())
            .args(["book", "describe", "county.json", person, "--club", &format!("Club-{at}")])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let started = Vec::from_iter(people.iter().enumerate().map(start));
    let saved = Vec::from_iter(started.into_iter().map(|mut it| it.wait().unwrap().success()));
    let book = fs::read_to_string(office.path().join("county.json")).unwrap();
    assert_eq!(saved, [0, 1, 2, 3].map(|at| book.contains(&format!("Club-{at}"))));
    assert!(saved.contains(&true));
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    /// A limit on the size of files stands in for a full disk. Unless ignored, its signal kills.
    fn with_little_room(office: &TempDir, line: &str, is_killed: bool) -> Option<i32> {
        let trap = if is_killed { "" } else { "trap '' XFSZ;" };
        let script = format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.current_dir(office.path()).args(["-c", &script, env!("CARGO_BIN_EXE_wallchart")]);
        shell.output().expect("there is a shell").status.code()
    }

    #[test]
    fn a_full_disk_leaves_every_file_as_it_was() {
        let office = office();
        run(&office, "convert results/open.trf --out copy.csv");
        let before = contents(office.path());
        for line in [
            "convert results/open.trf --out copy.csv",
            "convert results/open.trf --out new.csv",
            "book describe county.json Marlow --club Elsewhere",
            "publish county.json --out site.zip",
        ] {
            assert_eq!(with_little_room(&office, line, false), Some(2), "{line}");
            assert!(contents(office.path()) == before, "{line}");
        }
    }

    #[test]
    fn a_command_that_is_killed_while_it_saves_does_not_stop_the_next() {
        let (office, line) = (office(), "book describe county.json Marlow --club Elsewhere");
        assert_eq!(with_little_room(&office, line, true), None);
        assert_eq!(run(&office, line).status, 0);
    }

    #[test]
    fn a_site_that_was_cut_short_has_no_cut_page_and_is_mended() {
        let (office, line) = (office(), "publish autumn-open.trf --out site");
        run(&office, line);
        let (site, style) = (office.path().join("site"), office.path().join("site/style.css"));
        let whole = contents(&site);
        fs::write(&style, "old").unwrap();
        assert_eq!(with_little_room(&office, line, true), None);
        assert_eq!(fs::read_to_string(&style).unwrap(), "old");
        run(&office, line);
        assert!(contents(&site) == whole);
    }

    #[test]
    fn links_permissions_and_devices_are_respected() {
        let office = office();
        let path = |name| office.path().join(name);
        let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
        symlink("county.json", path("link.json")).unwrap();
        assert_eq!(run(&office, "standings autumn-open.trf --out link.json").status, 2);
        fs::set_permissions(path("county.json"), fs::Permissions::from_mode(0o640)).unwrap();
        assert_eq!(run(&office, "book describe link.json Marlow --club Elsewhere").status, 0);
        assert!(path("link.json").is_symlink() && mode("county.json") == 0o640);
        run(&office, "standings autumn-open.trf --out new.txt");
        assert_eq!(mode("new.txt"), mode("prizes.txt"));
        assert!(run(&office, "standings autumn-open.trf --out /dev/stdout").out.contains("Quince"));
    }
}
