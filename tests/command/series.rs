use std::{fs, io, path::Path};

use tempfile::TempDir;

use crate::run::wallchart_in;

const HEADINGS: &str = "event,date,round,white,black,result\n";
const LEGS: [(&str, &str); 3] = [
    (
        "spring.csv",
        "Spring,2025-03-08,1,Ann Able,Ben Baker,1-0\nSpring,2025-03-08,1,Cy Cole,Di Dunn,1-0\n\
         Spring,2025-03-08,2,Di Dunn,Ann Able,0-1\nSpring,2025-03-08,2,Ben Baker,Cy Cole,1/2-1/2\n",
    ),
    (
        "summer.csv",
        "Summer,2025-06-07,1,\"Able, Ann\",Ben Baker,0-1\nSummer,2025-06-07,1,Cy Cole,Ed East,1-0\n\
         Summer,2025-06-07,2,Ed East,\"Able, Ann\",0-1\nSummer,2025-06-07,2,Ben Baker,Cy Cole,1-0\n",
    ),
    (
        "autumn.csv",
        "Autumn,2025-09-06,1,ANN ABLE,Ben Baker,1/2-1/2\nAutumn,2025-09-06,1,Cy Cole,Di Dunn,0-1\n\
         Autumn,2025-09-06,2,Di Dunn,ANN ABLE,1-0\nAutumn,2025-09-06,2,Ben Baker,Cy Cole,1-0\n",
    ),
];
const BEST_TWO: [&str; 5] =
    ["1,Ben Baker,3.5,3", "2,Ann Able,3,3", "3,Cy Cole,2.5,3", "4,Di Dunn,2,2", "5,Ed East,0,1"];

/// With the legs in its folder `legs`.
fn desk() -> io::Result<TempDir> {
    let desk = tempfile::tempdir()?;
    fs::create_dir(desk.path().join("legs"))?;
    for (name, games) in LEGS {
        fs::write(desk.path().join("legs").join(name), [HEADINGS, games].concat())?;
    }
    Ok(desk)
}

/// What it printed, and then its notes.
fn run(desk: &Path, line: &str, status: i32) -> String {
    let ran = wallchart_in(desk, shlex::split(line).unwrap_or_default());
    assert_eq!(ran.status, status, "{line}: {}", ran.err);
    ran.out + &ran.err
}

/// The rank, name, total and events of each row.
fn rows_of(csv: &str) -> Vec<String> {
    let mut lines = csv.trim_start_matches('\u{feff}').lines();
    assert!(lines.next().is_some_and(|it| it.starts_with("rank,name,total,events,")), "{csv}");
    let rows = lines.take_while(|line| !line.contains(": "));
    rows.map(|row| Vec::from_iter(row.split(',').take(4)).join(",")).collect()
}

fn rows(desk: &Path, words: &str) -> Vec<String> {
    rows_of(&run(desk, &format!("series {words} --format csv"), 0))
}

#[test]
fn files_a_folder_one_sheet_a_second_copy_and_a_book_give_one_table() {
    let desk = desk().unwrap();
    let desk = desk.path();
    fs::write(desk.join("all.csv"), HEADINGS.to_owned() + &LEGS.map(|leg| leg.1).concat()).unwrap();
    run(desk, "book new book.json --name Wessex", 0);
    run(desk, "book add book.json legs", 0);
    for files in [
        "legs/autumn.csv legs/summer.csv legs/spring.csv",
        "legs",
        "all.csv",
        "legs legs/summer.csv all.csv",
        "book.json",
    ] {
        assert_eq!(rows(desk, &format!("{files} --best 2")), BEST_TWO, "{files}");
    }
    assert!(
        !desk.join("wallchart-site.json").exists()
            && !desk.join("legs/wallchart-site.json").exists()
    );
}

#[test]
fn events_are_chosen_and_weighted_by_name_or_day() {
    let desk = desk().unwrap();
    let first = |words: &str| rows(desk.path(), &format!("legs {words}")).remove(0);
    assert_eq!(first("--weight spring=3"), "1,Ann Able,7.5,3");
    assert_eq!(first("--from 2025-07-01"), "1,Di Dunn,2,1");
    assert_eq!(first("--except summer --score percentage"), "1,Ann Able,125,2");
    assert_eq!(first("--only summer --places 25,18"), "1,Ben Baker,25,1");
    assert_eq!(first("--best 1 --tiebreaks fewest-events"), "1,Di Dunn,2,2");
}

#[test]
fn a_total_is_explained_with_what_is_needed_next() {
    let desk = desk().unwrap();
    let out = run(desk.path(), "series legs --best 2 --explain cole", 0);
    for part in [
        "Cy Cole is 3rd, with 2½ points from the best 2 of 3 events.",
        "Dropped: only the best 2 count.",
        "To raise the total: at least 1½ out of 2.",
        "To pass Ann Able, who has 3: 2 out of 2.",
        "To pass the leader, Ben Baker, who has 3½: a score of more than 2, which",
        "This assumes that no other score changes",
    ] {
        assert!(out.contains(part), "{part}\n{out}");
    }
    assert!(!run(desk.path(), "series legs --finished --explain cole", 0).contains("To pass"));
}

#[test]
fn names_that_may_be_one_person_are_pointed_out_and_not_joined() {
    let desk = desk().unwrap();
    let winter = "Winter,2025-12-06,1,Benjamin Baker,Fay Fox,1-0\n";
    fs::write(desk.path().join("legs/winter.csv"), [HEADINGS, winter].concat()).unwrap();
    let out = run(desk.path(), "series legs --format csv", 0);
    assert!(
        out.contains("1,Ben Baker,4,3") && out.contains("“Ben Baker” and “Benjamin Baker”"),
        "{out}"
    );
}

#[test]
fn a_saved_series_is_published_and_follows_its_results() {
    for source in ["legs", "book.json"] {
        let desk = desk().unwrap();
        let desk = desk.path();
        fs::rename(desk.join("legs/autumn.csv"), desk.join("autumn.csv")).unwrap();
        run(desk, "book new book.json --name Wessex", 0);
        run(desk, "book add book.json legs", 0);
        run(
            desk,
            &format!("series {source} --name 'Club Cup' --from 2025-01-01 --best 2 --save"),
            0,
        );

        run(desk, "book add book.json autumn.csv", 0);
        fs::rename(desk.join("autumn.csv"), desk.join("legs/autumn.csv")).unwrap();
        assert_eq!(rows(desk, &format!("{source} --name 'club cup'")), BEST_TWO);
        // Another setting of the site must not lose it.
        run(desk, &format!("publish {source} --out site --colour '#7a1f2b'"), 0);
        let page = desk.join("site/series/club-cup/index.csv");
        assert_eq!(rows_of(&fs::read_to_string(&page).unwrap()), BEST_TWO);

        run(desk, &format!("series {source} --name 'Club Cup' --forget"), 0);
        run(desk, &format!("publish {source} --out site"), 0);
        assert!(!page.exists());
    }
}

#[test]
fn a_slip_is_refused_and_named() {
    let desk = desk().unwrap();
    for (words, cause) in [
        ("--weight Sprung=2", "no event is called \"Sprung\""),
        ("--weight Spring=lots", "is not a weight"),
        ("--places 5,6", "6 cannot come after 5"),
        ("--score points --places 5,4", "go with --score place"),
        ("--tiebreaks lastest", "Did you mean \"latest\"?"),
        ("--from 2030-01-01", "none of these events"),
        ("--name Other --forget", "no series is saved"),
    ] {
        let out = run(desk.path(), &format!("series legs {words}"), 2);
        assert!(out.contains(cause), "{words}: {out}");
    }
}
