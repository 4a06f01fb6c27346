#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use std::io::{Cursor, Write};

use proptest::prelude::*;
use wallchart_core::{
    event::{Date, Issuer},
    people::{FederationList, ListedPlayer},
};
use wallchart_formats::{
    ListReading, Options, may_be_federation_list, read_federation_list, read_stored_list,
    write_stored_list,
};

use crate::support::{reading, refusal, seeded};

const FIDE: &str = include_str!("../../../../tests/fixtures/lists/players_list_foa.txt");
const XML: &str = include_str!("../../../../tests/fixtures/lists/players_list_xml_foa.xml");
const ECF: &str = include_str!("../../../../tests/fixtures/lists/ecf-rating-list.csv");
const GERMAN: &[u8] = include_bytes!("../../../../tests/fixtures/lists/spieler.csv");
const ONE_SPEED: &[u8] =
    include_bytes!("../../../../tests/fixtures/lists/standard_rating_list.zip");

fn try_to_open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Option<ListReading>, String> {
    let read = read_federation_list(name, Cursor::new(bytes), None, &Options::default());
    read.map_err(|refusal| refusal.to_string())
}

#[track_caller]
fn list(bytes: impl AsRef<[u8]>) -> FederationList {
    assert!(may_be_federation_list(bytes.as_ref()));
    let ListReading { list, notes } = try_to_open("list", bytes).unwrap().unwrap();
    assert_eq!(notes, []);
    list
}

fn found(list: &FederationList, id: &str) -> ListedPlayer {
    list.search(id, 1).players.remove(0)
}

/// All that a line gives, on one line.
fn line(list: &FederationList, id: &str) -> String {
    let player = found(list, id);
    let ratings = player.ratings.iter().map(|it| {
        let marks =
            [(it.revised, "r"), (it.provisional, "p")].map(|(is, mark)| if is { mark } else { "" });
        format!("{} {} {}{}", it.list, it.speed, it.rating, marks.concat())
    });
    let facts = [
        player.title.map(|it| it.to_string()),
        player.federation.clone(),
        player.sex.map(|it| format!("{it:?}")),
        player.born.map(|it| it.to_string()),
        player.club.clone(),
        player.k.map(|it| format!("K {it}")),
        player.games.map(|it| format!("count {it}")),
    ];
    let all = [player.name.clone()].into_iter().chain(player.ids.values().cloned());
    Vec::from_iter(all.chain(facts.into_iter().flatten()).chain(ratings)).join("|")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn rows(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn fides_text_gives_three_speeds_even_where_long_titles_push_a_line_along() {
    let pushed = FIDE.replace("SI,FI,LSI,SLI,NAAGM", "SI,FI,LSI,SLI,NA,IO,IAAGM");
    for text in [FIDE, &pushed] {
        let list = list(text);
        assert_eq!((list.summary().people, list.summary().month), (6, None));
        assert_eq!(
            line(&list, "990000044"),
            "Ashby, Dev|990000044|IM|WLS|Male|1975|K 10|FIDE standard 2385|FIDE rapid 2410|FIDE blitz 2366"
        );
        assert_eq!(line(&list, "990000055"), "Sallow, Cerys|990000055|WLS|Female|FIDE rapid 1502");
    }
}

#[test]
fn every_form_of_fides_combined_list_gives_the_same() {
    let text = FIDE.replace(",SLI,NAAGM", ",SLI,NAGM");
    let each_line = |change: &dyn Fn(&str) -> String| String::from_iter(text.lines().map(change));
    let legacy = each_line(&|line| format!("{} {}\r\n", &line[..108], &line[113..]));
    let quoted = each_line(&|line| format!("\"{}\"\r", line.trim_end()));
    let utf_16 =
        Vec::from_iter(format!("\u{feff}{FIDE}").encode_utf16().flat_map(u16::to_le_bytes));
    let zip = zipped(&[("players_list_foa.txt", FIDE.as_bytes())]);
    let plain = list(FIDE);
    for form in [legacy.as_bytes(), quoted.as_bytes(), &utf_16, &zip] {
        assert_eq!(list(form).blocks(), plain.blocks());
    }
    for xml in
        [XML.to_owned(), XML.replace(['\r', '\n'], ""), XML.replace("<title></title>", "<title/>")]
    {
        let list = list(xml);
        for id in ["990000011", "990000022", "990000044"] {
            assert_eq!(found(&list, id), found(&plain, id));
        }
    }
    assert_eq!(
        found(&list(XML.replace("Quince", "O&apos;Quince")), "990000022").name,
        "O'Quince, Ben"
    );
    let accented = list(FIDE.replace("Ashby, Dev", "Äshby, Dév"));
    assert_eq!(
        found(&accented, "990000044"),
        ListedPlayer { name: "Äshby, Dév".to_owned(), ..found(&plain, "990000044") }
    );
}

#[test]
fn a_list_of_many_pieces_loses_no_line_between_them() {
    let (headings, lines) = FIDE.split_once('\n').unwrap();
    assert_eq!(list(format!("{headings}\n{}", lines.repeat(700))).summary().people, 4200);
    let players = XML.trim().trim_start_matches("<playerslist>").trim_end_matches("</playerslist>");
    let long = list(format!("<playerslist>{}</playerslist>", players.repeat(250)));
    assert_eq!(long.summary().people, 250 * list(XML).summary().people);
}

#[test]
fn a_list_of_one_speed_has_its_month_in_a_heading_and_its_speed_in_its_name() {
    let standard = list(ONE_SPEED);
    assert_eq!(standard.summary().month, Date::new(2026, 10, 1));
    assert_eq!(
        line(&standard, "990000022"),
        "Quince, Ben|990000022|ENG|Male|2012|K 40|FIDE standard 1680"
    );
    let text = wallchart_formats::unpack("", ONE_SPEED).unwrap().remove(0).1;
    let rapid = list(zipped(&[("rapid_rating_list.txt", &text)]));
    assert_eq!(line(&rapid, "990000022"), "Quince, Ben|990000022|ENG|Male|2012|FIDE rapid 1680");
    let unnamed = try_to_open("fide.txt", &text).unwrap().unwrap();
    assert!(unnamed.notes[0].cause.contains("taken as the standard list"));
    let resaved = "ID Number;Name;Fed;Sex;Tit;WTit;OTit;FOA;26. Okt;Gms;K;B-day;Flag\n7;Lee, Ann;ENG;F;;;;;1900;3;20;1990;w\n";
    let resaved = try_to_open("blitz.csv", resaved).unwrap().unwrap().list;
    assert_eq!(line(&resaved, "7"), "Lee, Ann|7|ENG|Female|1990|FIDE blitz 1900");
}

#[test]
fn the_ecfs_list_gives_original_revised_and_partial_ratings() {
    let list = list(ECF);
    assert_eq!(
        line(&list, "990001"),
        "Marlow, Ann|990000011|990001K|WFM|ENG|Female|Dunmere|ECF standard 2098|ECF rapid 2050|\
         ECF standard 2105r|ECF rapid 2050r"
    );
    assert_eq!(
        line(&list, "990005g"),
        "Sallow, Céline|990005G|ENG|Female|Dunmere|ECF rapid 1502p|ECF rapid 1502rp"
    );
}

#[test]
fn the_ecfs_list_is_the_same_as_json_as_a_workbook_and_from_a_spreadsheet() {
    let rows = rows(ECF);
    let cell =
        |text: &String| text.parse::<u32>().map_or_else(|_| text.as_str().into(), Into::into);
    let players: Vec<Vec<serde_json::Value>> =
        rows[1..].iter().map(|row| row.iter().map(cell).collect()).collect();
    let json = serde_json::json!({ "column_names": rows[0], "players": players }).to_string();
    let reversed = serde_json::json!({ "players": players, "column_names": rows[0] }).to_string();
    let semicolons = String::from_iter(rows.iter().map(|row| row.join(";") + "\r\n"));
    let semicolons =
        encoding_rs::WINDOWS_1252.encode(&format!("October\r\n\r\n{semicolons}")).0.into_owned();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, &rows).unwrap();
    for form in
        [json.as_bytes(), reversed.as_bytes(), &semicolons, &workbook.save_to_buffer().unwrap()]
    {
        assert_eq!(list(form).blocks(), list(ECF).blocks());
    }
}

#[test]
fn a_german_member_of_two_clubs_is_listed_once_with_the_active_one() {
    let text = encoding_rs::WINDOWS_1252.decode(GERMAN).0;
    let mut lines = Vec::from_iter(text.lines());
    lines[1..].reverse();
    let clubs =
        b"ZPS,LV,Verband,Vereinsname\r\nZ0101,Z,Z01,\"SK K\xF6nigsfeld\"\r\nZ0102,Z,Z01,SV Au\r\n";
    for players in [GERMAN, lines.join("\r\n").as_bytes()] {
        let list =
            list(zipped(&[("README.txt", b"-"), ("spieler.csv", players), ("vereine.csv", clubs)]));
        assert_eq!(list.summary().people, 5);
        assert_eq!(
            line(&list, "NU9900002"),
            "Quitte, Benno|NU9900002|Male|2012|SK Königsfeld|count 2|DWZ standard 1680"
        );
        assert_eq!(
            line(&list, "990000044"),
            "Eschbach, Jörg|990000044|NU9900004|IM|GER|Male|1975|SV Au|count 140|DWZ standard 2385|FIDE standard 2391"
        );
    }
}

#[test]
fn the_earlier_german_headings_are_read() {
    let rest = "Mgl-Nr,Status,Spielername,Geschlecht,Spielberechtigung,Geburtsjahr,Letzte-Auswertung,DWZ,Index,FIDE-Elo,FIDE-Titel,FIDE-ID,FIDE-Land";
    let row = |club: &str, status: &str| {
        format!("{club},0017,{status},\"Au,Eva\",W,,1990,202540,1840,4,1902,,77,GER\n")
    };
    let earlier = format!("ID,VKZ,{rest}\n10,{}10,{}", row("Z1", "P"), row("Z2", "A"));
    let oldest = format!("ZPS,{rest}\n{}{}", row("Z1", "P"), row("Z2", ""));
    for (text, id) in [(earlier, "10"), (oldest, "Z2-17")] {
        let list = list(text);
        let expected =
            format!("Au, Eva|77|{id}|GER|Female|1990|count 4|DWZ standard 1840|FIDE standard 1902");
        assert_eq!((list.summary().people, line(&list, id)), (1, expected));
    }
}

/// Each field is 14 wide.
fn dbase(names: &[&str], rows: &[(char, &[&str])]) -> Vec<u8> {
    let mut bytes = vec![3, 126, 10, 1, rows.len() as u8, 0, 0, 0];
    bytes.extend(
        [33 + 32 * names.len() as u16, 1 + 14 * names.len() as u16].map(u16::to_le_bytes).concat(),
    );
    bytes.resize(32, 0);
    for name in names {
        bytes.extend(format!("{name:\0<11}C\0\0\0\0{:\0<16}", '\u{e}').bytes());
    }
    bytes.push(b'\r');
    for (mark, cells) in rows {
        bytes.push(*mark as u8);
        cells.iter().for_each(|cell| bytes.extend(format!("{cell:14}").bytes()));
    }
    bytes
}

#[test]
fn us_chesss_database_gives_provisional_ratings_their_games_and_a_supplement_is_refused() {
    let ann: &[&str] = &["12345678", "LEE,ANN", "NY", "1213/16", "1300*"];
    let names = ["MEM_ID", "MEM_NAME", "STATE", "R_LPB_RAT", "Q_LPB_RAT"];
    let list = list(dbase(&names, &[('*', ann), (' ', ann)]));
    assert_eq!((list.summary().issuer, list.summary().people), (Issuer::UsChess, 1));
    assert_eq!(
        line(&list, "12345678"),
        "LEE, ANN|12345678|NY|count 16|US Chess standard 1213p|US Chess rapid 1300"
    );
    let names = ["R_MEM_ID", "R_MEM_NAME", "R_STATE", "R_RATING1", "R_RATING2"];
    assert!(try_to_open("list", dbase(&names, &[(' ', ann)])).unwrap_err().contains("supplement"));
}

#[test]
fn a_list_that_is_cut_off_damaged_or_too_large_is_refused_with_the_cause() {
    let refused = |bytes: &[u8]| try_to_open("list", bytes).unwrap_err();
    for text in [&FIDE[..FIDE.len() - 60], &XML[..XML.len() - 60], &ECF[..ECF.len() - 30]] {
        assert!(refused(text.as_bytes()).contains("cut off"), "{text}");
    }
    for end in ["\n", "\r\n", "\r"] {
        let spoilt = Vec::from_iter(ECF.lines()).join(end).replace(",1840,K,1840", ",18x0,K,1840");
        assert!(refused(spoilt.as_bytes()).contains("line 4: \"18x0\" is not a rating"), "{end:?}");
    }
    let mut huge = zipped(&[("players_list_foa.txt", FIDE.repeat(40).as_bytes())]);
    let entry = huge.windows(4).rposition(|four| four == b"PK\x01\x02").unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&1_000_000_001_u32.to_le_bytes());
    assert!(refused(&huge).contains("larger than the limit of 1 GB"));
}

#[test]
fn a_list_is_no_results_file_and_other_files_are_no_lists() {
    assert!(refusal(ECF).contains("this is the ECF rating list, and holds no results"));
    let games = "white,black,result\nAnn,Ben,1-0\n";
    let both = zipped(&[("games.csv", games.as_bytes()), ("list.txt", FIDE.as_bytes())]);
    assert_eq!(reading(&both).events.len(), 1);
    let entries = "ECF_code,full_name,original_standard,Section\n990001K,Ann Marlow,2098,Open\n";
    for other in [games.as_bytes(), entries.as_bytes(), &both, b"name,rating\nNewtit,1500\n", b""] {
        assert!(matches!(try_to_open("file", other), Ok(None)));
    }
}

#[test]
fn a_stored_list_of_format_1_opens_for_ever() {
    let stored = include_bytes!("../../../../tests/fixtures/lists/stored-1.bin");
    let (opened, mut written) = (read_stored_list(&stored[..]).unwrap(), Vec::new());
    assert_eq!(found(&opened, "990001K"), found(&list(ECF), "990001K"));
    write_stored_list(&opened, &mut written).unwrap();
    assert_eq!(written, stored);
    assert!(read_stored_list(&stored[..stored.len() - 1]).is_none());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_damage_to_a_list_panics(which in 0..5_usize, at: prop::sample::Index, bytes in prop::collection::vec(any::<u8>(), 0..4), lost in 0..40_usize) {
        let mut file = [FIDE.as_bytes(), XML.as_bytes(), ECF.as_bytes(), GERMAN, ONE_SPEED][which].to_vec();
        let at = at.index(file.len());
        file.splice(at..(at + lost).min(file.len()), bytes);
        if let Ok(Some(reading)) = try_to_open("list", file) {
            prop_assert!(reading.list.search("ma", 3).count <= reading.list.summary().people as usize);
        }
    }
}
