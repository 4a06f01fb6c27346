use super::*;
use crate::{Options, read};

const GAMES: &str = "event,round,date,white,white id,black,black id,result
Anytown,1,2026-11-07,\"Archer, Ann\",ID1,\"Bäker, Ben\",ID2,1-0
Anytown,1,2026-11-07,\"Cole, Cy\",ID3,bye,,1-0
Anytown,2,2026-11-08,\"Cole, Cy\",ID3,\"Archer, Ann\",ID1,1/2-1/2
";

fn submitted(
    federation: Federation,
    ids: [&str; 3],
    answers: &str,
) -> Result<Submission, Vec<String>> {
    let text = (1..)
        .zip(ids)
        .fold(GAMES.to_owned(), |text, (no, id)| text.replace(&format!("ID{no}"), id));
    let events = read("games.csv", text.as_bytes(), &Options::default()).unwrap().events;
    let answers = answers.split('|').filter_map(|answer| answer.split_once('='));
    submit(
        federation,
        &events,
        &answers.map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
    )
}

const FOR_ECF: &str = "event-code=X1|officer=A Grader|officer-address=g@example.org|treasurer=A Treasurer|\
                       treasurer-address=1 High Street|time=40/90,30|increment=30|club-code=4XYZ";
const FOR_US: &str =
    "affiliate=A1234567|city=Anytown|state=MO|zip=63108|director=12345678|rating=R|time=G/60;d5";

#[test]
fn the_ecfs_file_has_the_event_the_players_and_the_games_without_byes() {
    let Submission { files, warnings } =
        submitted(Federation::Ecf, ["123456A", "", "000001C"], FOR_ECF).unwrap();
    let expected = "#EVENT DETAILS\n#EVENT CODE=X1\n#SUBMISSION INDEX=1\n#EVENT NAME=Anytown\n#EVENT DATE=07/11/2026\n\
        #FINAL RESULT DATE=08/11/2026\n#RESULTS OFFICER=A Grader\n#RESULTS OFFICER ADDRESS=g@example.org\n\
        #TREASURER=A Treasurer\n#TREASURER ADDRESS=1 High Street\n#MOVES FIRST SESSION=40\n\
        #MINUTES FIRST SESSION=90\n#MINUTES REST OF GAME=30\n#SECONDS PER MOVE=30\n#PLAYER LIST\n\
        #PIN=1#ECF CODE=123456A#NAME=Archer, Ann\n#PIN=2#NAME=Baker, Ben#CLUB CODE=4XYZ\n\
        #PIN=3#ECF CODE=000001C#NAME=Cole, Cy\n#SECTION RESULTS=Anytown\n#WHITE ON=Unknown\n\
        #PIN1=1#SCORE=10#PIN2=2#ROUND=1#GAME DATE=07/11/2026#COLOUR=WHITE\n\
        #PIN1=3#SCORE=55#PIN2=1#ROUND=2#GAME DATE=08/11/2026#COLOUR=WHITE\n#FINISH#\n";
    assert_eq!(
        (&*files[0].0, String::from_utf8_lossy(&files[0].1)),
        ("anytown.txt", expected.replace('\n', "\r\n").into())
    );
    assert_eq!(warnings, ["no ECF code, so the ECF will make new players of: Bäker, Ben"]);
}

#[test]
fn every_fault_is_told_at_once() {
    let faults = submitted(
        Federation::Ecf,
        ["123456B", "", "000001C"],
        "time=fast|officer=No #1|venue=Hall",
    )
    .unwrap_err();
    for part in [
        "Archer, Ann (123456B)",
        "no ECF code",
        "(event-code)",
        "(treasurer)",
        "not \"fast\"",
        "No #1",
        "\"venue\"",
    ] {
        assert!(faults.iter().any(|fault| fault.contains(part)), "{part} in {faults:#?}");
    }
    let faults = submitted(Federation::UsChess, ["12345678", "123", ""], FOR_US).unwrap_err();
    assert_eq!(faults, ["no member's number of eight digits: Bäker, Ben; Cole, Cy"]);
}

#[test]
fn the_us_tables_have_the_layout_of_format_2c() {
    let files =
        submitted(Federation::UsChess, ["10000001", "10000002", "10000003"], FOR_US).unwrap().files;
    let shape = |bytes: &[u8]| {
        let [header, row] =
            [8, 10].map(|at| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
        assert_eq!(
            (bytes.len(), bytes[header - 1]),
            (header + usize::from(bytes[4]) * row + 1, 0x0D)
        );
        (bytes[4], header / 32 - 1, row)
    };
    let shapes: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), shape(bytes))).collect();
    assert_eq!(
        shapes,
        [
            ("THEXPORT.DBF", (1, 16, 415)),
            ("TSEXPORT.DBF", (1, 16, 131)),
            ("TDEXPORT.DBF", (3, 9, 77))
        ]
    );
    let players = String::from_utf8_lossy(&files[2].1[32 * 10 + 1..]).into_owned();
    assert_eq!(
        &players[..77],
        format!("{:13}1 1   10000001{:32}0   W2W    D3B    ", "", "ARCHER, ANN")
    );
    assert!(players[77..].contains("L1B    U0     ") && players.ends_with("B0     D1W    \u{1a}"));
}

#[test]
fn fides_report_needs_a_number_for_everybody_and_reads_back() {
    let answers = "city=Anytown|federation=ENG|arbiter=Marlow, Ann (412345)|time=90+30";
    let faults = submitted(Federation::Fide, ["400001", "123456A", "400003"], answers).unwrap_err();
    assert_eq!(faults, ["no FIDE number, which the unrated need too: Bäker, Ben"]);
    let files = submitted(Federation::Fide, ["400001", "400002", "400003"], answers).unwrap().files;
    let event = read(&files[0].0, &files[0].1, &Options::default()).unwrap().events.remove(0);
    assert_eq!((event.games_played(), event.details().federation.as_deref()), (2, Some("ENG")));
}
