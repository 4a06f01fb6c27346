//! A grading officer's season, from last year's list to an appeal.

use std::{fs, path::PathBuf};

use tempfile::TempDir;

use crate::run::{Ran, wallchart};

const COUNTY: &str = "www/samples/county";

pub struct BookFolder(TempDir);

impl BookFolder {
    pub fn unmade() -> Self {
        Self(TempDir::new().expect("a folder"))
    }

    fn sample() -> Self {
        let book = Self::unmade();
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/www/samples/county.json");
        fs::copy(sample, book.path()).expect("a copy");
        book
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("county.json")
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.path()).expect("the book")
    }

    /// `words` are separated by bars, and the book's file goes after the first.
    pub fn run(&self, words: &str) -> Ran {
        let (path, words) = (
            self.path(),
            words.replace("COUNTY", COUNTY).replace("HERE", &self.0.path().to_string_lossy()),
        );
        let mut words: Vec<&str> = words.split('|').collect();
        words.insert(1, path.to_str().expect("a plain path"));
        wallchart(["book"].into_iter().chain(words))
    }

    pub fn done(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.status, 0, "{words}: {}", ran.err);
        ran.out
    }
}

#[test]
fn the_sample_book_is_what_its_files_give() {
    let book = BookFolder(TempDir::new().unwrap());
    book.done("new|--name|Wessex County|--system|elo:k=20:juniork=40:cap=400:round=period|--period|half-yearly");
    book.done("start|COUNTY/list.csv|--from|2025-07-01");
    let added = book.run("add|COUNTY/league-2026.csv|COUNTY/congress-2026.trf|COUNTY/school.txt|COUNTY/league-2025.csv");
    assert!(
        added.status == 1 && added.err.contains("school.txt") && added.err.contains("--date"),
        "{}",
        added.err
    );
    book.done(
        "add|COUNTY/congress-2025.trf|COUNTY/dunmere-2025.trf|COUNTY/school.txt|--date|2026-11-14",
    );
    assert!(book.done("people").contains("bob-smith"));
    book.done("same|Bob Smith|0297");

    let list = book.done("list|--format|csv");
    assert_eq!(list, BookFolder::sample().done("list|--format|csv"));
    assert!(
        list.contains("\"Ashby, Dev\",0346,Dunmere,1852,established,,1856,-4,11,7.5,"),
        "{list}"
    );
    assert!(list.contains("\"Brontë, Zoë\",0136"));
}

#[test]
fn a_correction_is_shown_first_and_leaves_the_frozen_list_as_it_was() {
    let book = BookFolder::sample();
    let (before, published) = (book.text(), book.done("list|--to|2025-12-31|--format|csv"));
    let correct = "correct|congress-2025|Hussain, NA|lost-to|Bellamy|--note|Entered backwards";
    let shown = book.run(correct);
    assert_eq!((shown.status, book.text()), (1, before), "{}", shown.err);
    assert!(
        shown.out.contains("On the published list (to 31 December 2025)")
            && shown.err.contains("--accept")
    );

    book.done(&format!("{correct}|--accept"));
    let revised = book.done("list|--to|2025-12-31|--format|csv");
    let as_published = |list: &str| {
        list.lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(as_published(&revised), as_published(&published));
    assert_eq!(revised.lines().zip(published.lines()).filter(|(now, then)| now != then).count(), 2);
    let statement = book
        .done("statement|Bellamy|--to|2025-12-31")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(
        statement.contains("and that does not change") && statement.contains("Entered backwards"),
        "{statement}"
    );
}

#[test]
fn a_file_sent_twice_changes_nothing() {
    let book = BookFolder::sample();
    let before = book.text();
    assert!(
        book.done("add|COUNTY/congress-2025.trf|COUNTY/league-2026.csv")
            .contains("already in the rating list")
    );
    assert_eq!(book.text(), before);
}

#[test]
fn a_list_agrees_with_itself_and_a_changed_one_is_named() {
    let book = BookFolder::sample();
    book.done("list|--out|HERE/list.csv");
    assert!(book.done("reconcile|HERE/list.csv").contains("agree on all 44 players"));
    let list = book.0.path().join("list.csv");
    fs::write(&list, fs::read_to_string(&list).unwrap().replace("Dunmere,1852", "Dunmere,1851"))
        .unwrap();
    let ran = book.run("reconcile|HERE/list.csv");
    assert!(
        ran.status == 1 && ran.out.contains("Ashby, Dev") && ran.out.contains("rounding"),
        "{}",
        ran.out
    );
}

#[test]
fn the_checks_name_what_needs_an_answer_and_no_report_shows_a_birth_date() {
    let book = BookFolder::sample();
    let checks = book.done("check|--format|json");
    for finding in
        ["Dunmere Open 2025", "Ferris (5/5)", "played only one another", "Steve Whitlock"]
    {
        assert!(checks.contains(finding), "{finding}");
    }
    assert!(book.text().contains("2010-01-14"));
    for words in [
        "list",
        "list|--top",
        "check",
        "people",
        "history|Ashby",
        "statement|Ashby",
        "predict",
        "events",
        "rules",
    ] {
        for format in ["html", "json"] {
            let out = book.done(&format!("{words}|--format|{format}"));
            assert!(
                !out.contains("2010-")
                    && !out.contains("Jan 2010")
                    && !out.contains("January 2010"),
                "{words}"
            );
        }
    }
}

#[test]
fn new_rules_need_a_date_and_leave_earlier_lists_alone() {
    let book = BookFolder::sample();
    let before = book.done("list|--to|2026-06-30|--revised|--format|csv");
    assert!(book.run("rules|--system|elo:k=40").err.contains("--from"));
    book.done("rules|--system|elo:k=40|--from|2026-07-01");
    assert_eq!(book.done("list|--to|2026-06-30|--revised|--format|csv"), before);
    assert!(book.done("list").contains("Elo with K = 40"));
}

#[test]
fn a_book_that_is_later_damaged_or_there_already_is_left_untouched() {
    let book = BookFolder::sample();
    let sound = book.text();
    for (text, cause) in [
        (sound.replacen(": 7,", ": 8,", 1), "newer version of Wallchart"),
        (sound[..5000].to_owned(), "cut off"),
    ] {
        fs::write(book.path(), &text).unwrap();
        let ran = book.run("same|Steve Whitlock|0325|--accept");
        assert_eq!(
            (ran.status, ran.err.contains(cause), book.text()),
            (2, true, text),
            "{}",
            ran.err
        );
    }
    fs::write(book.path(), &sound).unwrap();
    assert!(book.run("new").err.contains("already"));
    assert_eq!(book.text(), sound);
}

#[test]
fn a_federations_file_is_written_only_when_nothing_is_missing() {
    let book = BookFolder::sample();
    let refused = book.run("submit|congress-2026|--to|ecf|--out|HERE/out");
    assert!(
        refused.status == 2
            && refused.err.contains("--set event-code=")
            && !book.0.path().join("out").exists()
    );
    let details = [
        "event-code=WX1",
        "officer=A",
        "officer-address=a@example.org",
        "treasurer=B",
        "treasurer-address=C",
        "time=90",
        "club-code=4XYZ",
    ];
    book.done(&format!(
        "submit|congress-2026|--to|ecf|--out|HERE/out|--set|{}",
        details.join("|--set|")
    ));
    let file = fs::read_to_string(book.0.path().join("out/wessex-congress-2026.txt")).unwrap();
    assert_eq!((file.matches("#PIN=").count(), file.matches("#PIN1=").count()), (16, 40));

    // The next run takes the details from that file, and changes the book only when asked.
    let (before, again) = (book.text(), "submit|congress-2026|--to|ecf|--out");
    let index_in = |folder: &str| {
        let file = fs::read_to_string(book.0.path().join(folder).join("wessex-congress-2026.txt"));
        file.unwrap().lines().nth(2).unwrap().to_owned()
    };
    book.done(&format!("{again}|HERE/out|--set|treasurer=D"));
    assert_eq!((index_in("out"), book.text()), ("#SUBMISSION INDEX=2".to_owned(), before));
    book.done(&format!("{again}|HERE/out|--remember"));
    book.done(&format!("{again}|HERE/elsewhere|--set|treasurer=E"));
    assert_eq!(
        [index_in("out"), index_in("elsewhere")],
        [2, 3].map(|it| format!("#SUBMISSION INDEX={it}"))
    );
}

#[test]
fn rules_from_the_start_and_a_second_starting_list_wait_to_be_accepted() {
    let book = BookFolder::sample();
    let before = book.text();
    fs::write(book.0.path().join("few.csv"), "name,rating\n\"Ashby, Dev\",1700\n").unwrap();
    for words in ["rules|--from-start|--system|elo:k=40", "start|HERE/few.csv"] {
        let ran = book.run(words);
        assert!(ran.status == 1 && ran.out.contains("ratings change"), "{words}: {}", ran.err);
        assert_eq!(book.text(), before);
    }
    book.done("start|HERE/few.csv|--accept");
    assert!(book.done("rules").contains("1 player, in force from 1 July 2025"));
}

#[test]
fn a_blitz_event_goes_to_a_blitz_pool_or_is_held() {
    let book = BookFolder::sample();
    let games = "event,date,white,black,result\nClub Blitz,2026-11-14,Dev Ashby,Ben Quince,1-0\n";
    fs::write(book.0.path().join("night.csv"), games).unwrap();
    let held = book.run("add|HERE/night.csv");
    assert!(held.status == 1 && held.err.contains("is blitz play"), "{}", held.err);
    assert!(held.err.contains("--new-pool"), "{}", held.err);
    assert!(book.done("add|HERE/night.csv|--new-pool").contains("to the blitz list, with 1 game"));
}

#[test]
fn a_birth_date_can_be_cleared() {
    let book = BookFolder::sample();
    assert!(book.text().contains("1997-08-27"));
    book.done("describe|Abara|--clear|born");
    assert!(!book.text().contains("1997-08-27"));
}

#[test]
fn nothing_is_called_added_or_removed_until_it_is_saved() {
    let book = BookFolder::sample();
    let games = "event,date,white,black,result\nClub night,2026-11-14,Dev Ashby,Ben Quince,1-0\n";
    fs::write(book.0.path().join("night.csv"), games).unwrap();
    for (words, before, after) in [
        ("add|HERE/night.csv", "To add: “Club night", "Added “Club night"),
        ("remove|Club night", "To remove: Club night", "Removed Club night"),
    ] {
        let shown = book.done(&format!("{words}|--preview"));
        assert!(shown.contains("Not saved yet") && shown.contains(before), "{shown}");
        assert!(!shown.contains(after), "{shown}");
        assert!(book.done(&format!("{words}|--accept")).contains(after));
    }
}

#[test]
fn a_simulated_event_enters_no_real_record() {
    let book = BookFolder::sample();
    let (before, replay) = (book.text(), book.0.path().join("replay.trf"));
    let (real, replay) = ("www/samples/weekend-open.trf", replay.to_str().unwrap());
    assert_eq!(wallchart(["compare", real, "--open", "1", "--out", replay]).status, 0);
    for ran in [book.run("add|HERE/replay.trf"), wallchart(["rate", real, replay])] {
        assert!(ran.status == 2 && ran.err.contains("is a simulation"), "{}", ran.err);
    }
    assert_eq!(book.text(), before);
    assert_eq!(wallchart(["rate", replay]).status, 0);
}
