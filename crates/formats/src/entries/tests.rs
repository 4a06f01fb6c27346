use super::*;

const FORM: &str = "\
Timestamp,Email address,Player's first name,Player's surname,ECF rating code (if known),FIDE ID,\
Which section would you like to enter?,Would you like a half-point bye?,Date of birth,Gender,Club,County,\
Fixed board,Mobile number,Home address
2027/01/04 9:15:02,ann@example.org,Ann,Marlow,990001 k,990000011,Open (£35),None,14/03/1990,Female,Dunmere,Somerset,,07700 900123,\"1 Mill Lane, Dunmere\"
2027/01/04 9:40:11,ben@example.org,Ben,Quince,990002,,Major U1900,Round 1 (Friday evening),02/03/2011,M,ben@example.org,,12,,
2027/01/05 8:00:00,cal@example.org,Cal,Tennant,don't know,,major,1 & 3,,,Wexcombe,,,,
";

fn reading(text: &str) -> EntryReading {
    read_entries("form.csv", text.as_bytes(), &Options::default()).unwrap()
}

fn refusal(text: &str) -> Refusal {
    read_entries("form.csv", text.as_bytes(), &Options::default()).unwrap_err()
}

/// Whatever is known of each entry, between bars.
fn entries(text: &str) -> Vec<String> {
    let words = |SheetEntry { player, section, byes, .. }: SheetEntry| {
        let mut words = Vec::from_iter(player.title.map(|title| title.to_string()));
        words.push(player.name);
        words.extend(player.rating.map(|rating| rating.to_string()));
        words.extend(player.ids.iter().map(|(issuer, id)| format!("{issuer} {id}")));
        words.extend(section.into_iter().chain(byes.iter().map(|round| format!("bye {round}"))));
        words.extend(player.born.map(|born| born.to_string()));
        words.extend(player.club.into_iter().chain(player.tags));
        words.extend(player.fixed_board.map(|board| format!("board {board}")));
        words.join("|")
    };
    reading(text).sheet.entries.into_iter().map(words).collect()
}

#[test]
fn a_forms_answers_are_read() {
    assert_eq!(
        entries(FORM),
        [
            "Marlow, Ann|FIDE 990000011|ECF 990001K|Open|1990-03-14|Dunmere|Somerset",
            "Quince, Ben|ECF 990002|Major|bye 1|2011-03-02|board 12",
            "Tennant, Cal|Major|bye 1|bye 3|Wexcombe",
        ]
    );
    let EntryReading { sheet, notes, .. } = reading(FORM);
    assert_eq!(sheet.sections[1], Section { name: "Major".into(), limit: Some("U1900".into()) });
    let left = r#"the columns "Timestamp", "Email address", "Mobile number" and "Home address" are not imported"#;
    assert_eq!(Vec::from_iter(notes.iter().map(|note| &*note.cause)), [left]);
}

#[test]
fn contact_details_are_neither_kept_nor_quoted() {
    let misplaced = "Name,Bye,ECF code\nAnn (ann@example.org),ring 07700 900123,1 Mill Lane";
    let headless =
        "Ann Marlow\tann@example.org\t07700 900123\t1 Mill Lane\nBen Quince b@example.org";
    let all = format!("{:?}", (reading(FORM), reading(misplaced), refusal(headless)));
    assert!(!["example", "900123", "Mill"].iter().any(|private| all.contains(private)), "{all}");
}

#[test]
fn byes_may_have_a_column_for_each_round() {
    let expected = ["Ann|bye 2", "Ben|bye 1", "Cal"];
    assert_eq!(
        entries("Name\tBye in round 1?\tBye in round 2?\nAnn\tNo\tYes\nBen\tx\t\nCal"),
        expected
    );
    assert_eq!(entries("Name;R1;R2\nAnn;;½\nBen;bye;\nCal;;"), expected);
    assert_eq!(entries("Name,Bye 1,Bye 2\nAnn,2,\nBen,1,\nCal,,"), expected);
}

#[test]
fn the_later_of_two_entries_stands_and_namesakes_are_two() {
    let text = "Name,Code,Club,Section,Bye\nAnn Marlow,990001K,Dunmere,Open,1\nDavid Jones,,Bath,Open,\n\
                \"Marlow, Ann\",,,Major,\nDavid Jones,,Wells,Open,";
    let expected = [
        "David Jones|Open|Bath",
        "Marlow, Ann|ECF 990001K|Major|Dunmere",
        "David Jones|Open|Wells",
    ];
    assert_eq!(entries(text), expected);
    let note = &reading(text).notes[0];
    assert!(
        note.line == Some(4)
            && note.cause.ends_with("line 2, which asked for Open and a bye in round 1")
    );
}

#[test]
fn what_is_unclear_is_named_with_its_line() {
    let notes = reading("Name,Bye,Born\nAnn,Saturday,\nBen,,last year\n,2,").notes;
    assert_eq!(Vec::from_iter(notes.iter().map(|note| note.line.unwrap())), [2, 3, 4]);
    assert_eq!(refusal("Name,Bye,Club\nAnn,1,Bath\nBen,1,3,Bath").notes[0].line, Some(3));
    assert_eq!(entries("Name,Born\nAnn,01/02/2010"), ["Ann|2010"]);
}

#[test]
fn sections_may_head_their_players() {
    let expected = ["Ann|2100|Open", "Ben|1400|Minor"];
    assert_eq!(
        entries("Name,Rating\nOPEN section,\nAnn,2100\nMinor U1500,\nBen,1400")[1],
        expected[1]
    );
    assert_eq!(entries("Open:\nAnn 2100\n\nMinor:\nBen 1400"), expected);
}

#[test]
fn a_membership_number_is_no_code_and_mr_is_no_name() {
    let text = "Name,ECF membership number\nMr Tom Lane,123456";
    assert_eq!(entries(text), ["Tom Lane"]);
    assert_eq!(
        reading(text).notes[0].cause,
        r#"the column "ECF membership number" is not imported"#
    );
}

#[test]
fn results_are_no_entry_sheet() {
    let crosstable = "No,Name,Section,R1,R2\n1,Ann,Open,2w1,2b1\n2,Ben,Open,1b0,1w0";
    let kinds = [FORM, "Name,Rating\nAnn,1500", crosstable, "White,Black,Result\nAnn,Ben,1-0"];
    assert_eq!(
        kinds.map(|text| sheet_kind(text.as_bytes())),
        [Some(SheetKind::Entries), Some(SheetKind::Players), None, None]
    );
}

#[test]
fn a_line_is_a_name_with_its_rating_last() {
    let typed =
        "Marlow, Ada 1850\n\n2. FM Ben Okafor, 2310\nIm Soo-ah\t(1500)\nLind - unrated\nAnn New";
    assert_eq!(
        entries(typed),
        ["Marlow, Ada|1850", "FM|Ben Okafor|2310", "Im Soo-ah|1500", "Lind", "Ann New"]
    );
    assert_eq!(entries("Club\tName\tRating\nYeovil\tAda Marlow\t1850"), ["Ada Marlow|1850|Yeovil"]);
}

#[test]
fn every_line_that_could_be_misread_is_named() {
    let refusal = refusal("Ada Marlow 1850 Yeovil\nBen Okafor\nEva Lind 2011 1640");
    assert_eq!(Vec::from_iter(refusal.notes.iter().map(|note| note.line)), [Some(1), Some(3)]);
}
