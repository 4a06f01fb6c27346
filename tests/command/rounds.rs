//! Files of one round each, and what else a folder holds.

use std::fs;

use crate::run::wallchart_in;

#[test]
fn rounds_are_one_event_as_a_folder_or_as_several_files() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    fs::create_dir(root.join("Wells")).unwrap();
    let files = [("round1.csv", "Ada,Ben"), ("round2.csv", "Ben,Ada"), (".draft.csv", "Cy,Dev")];
    for (name, players) in files {
        let text = format!("date,white,black,result\n2025-03-01,{players},1-0\n");
        fs::write(root.join("Wells").join(name), text).unwrap();
    }
    let run = |words: &str| {
        let ran = wallchart_in(root, words.split(' '));
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran
    };
    assert!(run("standings Wells").err.contains(".draft.csv: this is hidden"));
    run("book new book.json --name County");
    let both = "Wells/round1.csv Wells/round2.csv";
    for words in [
        format!("convert {both} --format csv"),
        format!("book add book.json {both}"),
        format!("publish {both} --out site"),
    ] {
        assert!(run(&words).err.contains("are read as one event, \"Wells\""), "{words}");
    }
    assert_eq!(
        run("convert Wells --format csv").out,
        run(&format!("convert {both} --format csv")).out
    );
}
