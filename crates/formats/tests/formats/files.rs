//! Which files are read, and what is said of the others.

use crate::support::{reading, refusal, warnings, zipped};

const GAME: &str = "white,black,result\nAda,Ben,1-0\n";

#[test]
fn a_folder_is_a_browsers_only_beside_its_page() {
    let page = "<table><tr><td>White<td>Black<td>Result<tr><td>Ada<td>Ben<td>1-0</table>";
    let reading = reading(zipped(&[
        ("open.html", page),
        ("open_files/advert.csv", GAME),
        ("csv_files/blitz.csv", GAME),
        ("other/open_files/cup.csv", GAME),
    ]));
    assert_eq!(
        Vec::from_iter(reading.events.iter().map(|it| it.title())),
        ["blitz", "open", "cup"]
    );
}

#[test]
fn a_hidden_file_is_named_unless_a_system_left_it() {
    let files =
        [("a.csv", GAME), (".old/b.csv", GAME), (".DS_Store", "x"), ("__MACOSX/._a.csv", "x")];
    let reading = reading(zipped(&files));
    let [warning] = &warnings(&reading)[..] else { panic!("{:?}", reading.notes) };
    assert!(
        reading.events.len() == 1 && warning.contains("file/.old: this is hidden"),
        "{warning}"
    );
}

#[test]
fn another_programs_data_is_refused_as_that() {
    for (text, kind) in [
        ("{\n \"name\": \"Ada\",\n \"rating\": 1500\n}", "(JSON)"),
        ("[{\"white\": \"Ada\", \"black\": \"Ben\", \"result\": \"1-0\"},", "(JSON)"),
        ("<?xml version=\"1.0\"?>\n<games><game white=\"Ada\"/></games>", "(XML)"),
        ("<event>\n<name>Open, 2025</name>\n</event>\n", "(XML)"),
        ("{\"wallchart_backup\":1,\"made\":0}", "Wallchart backup"),
    ] {
        let refusal = refusal(text);
        assert!(refusal.contains(kind) && !refusal.contains("column"), "{refusal}");
    }
    let commented = "{\"Best\" games}\n[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n";
    assert_eq!(reading(commented).events.len(), 1);
}
