//! The files that federations take, and whose ids and ratings go in any file.

#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use wallchart_core::event::{Draft, Event, Issuer, ListRating, Rating, Speed};
use wallchart_formats::{
    DetailValues, Federation,
    Federation::{Ecf, Fide, UsChess},
    Submission, SubmissionRequest, Target, details_in_earlier_files, left_out, write,
};

use crate::support::{event, reading};

const GAMES: &str = "event,round,date,white,white id,black,black id,result
Anytown,1,2026-11-07,\"Archer, Ann\",ID1,\"Bäker, Ben\",ID2,1-0
Anytown,1,2026-11-07,\"Cole, Cy\",ID3,bye,,1-0
Anytown,2,2026-11-08,\"Cole, Cy\",ID3,\"Archer, Ann\",ID1,1/2-1/2
";

const CONGRESS: &str = "\
event,section,place,time control,round,date,white,white ECF code,white FIDE ID,black,black ECF code,black FIDE ID,result
Wells,Open,Wells,90+30,1,2026-11-07,\"Archer, Ann\",123456A,400001,\"Baker, Ben\",000001C,400002,1-0
Wells,Open,Wells,90+30,2,2026-11-08,\"Baker, Ben\",000001C,400002,\"Archer, Ann\",123456A,400001,0-1
Wells,Minor,Wells,90 min + 30 s,1,2026-11-08,\"Cole, Cy\",000002E,400003,\"Dale, Di\",000003G,,0-1
";

const OFFICERS: &str = "officer=A Grader|officer-address=g@example.org|treasurer=A Treasurer|\
                        treasurer-address=1 High Street";
const FOR_FIDE: &str = "city=Anytown|federation=England|arbiter=Marlow, Ann (412345)";
const FOR_US: &str =
    "affiliate=A1234567|city=Anytown|state=MO|zip=63108|director=12345678|time=G/60;d5";

fn with_ids(ids: [&str; 3]) -> Vec<Event> {
    let put = |text: String, (no, id)| text.replace(&format!("ID{no}"), id);
    reading((1..).zip(ids).fold(GAMES.to_owned(), put)).events
}

fn congress() -> Vec<Event> {
    reading(CONGRESS).events
}

fn changed(event: &Event, change: impl FnOnce(&mut Draft)) -> Event {
    let mut draft = event.to_draft();
    change(&mut draft);
    draft.validate().unwrap()
}

fn request(federation: Federation, sections: &[Event], answers: &[&str]) -> SubmissionRequest {
    let answers = answers.iter().flat_map(|it| it.split('|')).filter_map(|it| it.split_once('='));
    let answers = answers.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    SubmissionRequest {
        federation,
        sections: sections.to_vec(),
        answers,
        senders: DetailValues::new(),
    }
}

fn sent(federation: Federation, sections: &[Event], answers: &[&str]) -> Submission {
    request(federation, sections, answers).files().unwrap()
}

fn faults(federation: Federation, sections: &[Event], answers: &[&str]) -> Vec<String> {
    request(federation, sections, answers)
        .files()
        .unwrap_err()
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn text(submission: &Submission, at: usize) -> String {
    String::from_utf8_lossy(&submission.files[at].1).replace("\r\n", "\n")
}

fn warnings(submission: &Submission) -> Vec<String> {
    submission.warnings.iter().map(ToString::to_string).collect()
}

fn remembering(sections: &[Event], to: Issuer, submission: &Submission) -> Vec<Event> {
    let told = sections.iter().zip(submission.remembered.clone());
    told.map(|(section, told)| section.with_submitted(to, told)).collect()
}

fn corrected(sections: &[Event]) -> Vec<Event> {
    let mut sections = sections.to_vec();
    sections[0] = changed(&sections[0], |it| it.games[0].result = it.games[0].result.reversed());
    sections
}

fn written(event: &Event, target: Target) -> String {
    String::from_utf8(write(std::slice::from_ref(event), target).unwrap()).unwrap()
}

/// Some columns of each player's line.
fn column(trf: &str, first: usize, last: usize) -> Vec<String> {
    let lines = trf.lines().filter(|line| line.starts_with("001"));
    lines
        .map(|it| String::from_iter(it.chars().take(last).skip(first - 1)).trim().to_owned())
        .collect()
}

#[test]
fn the_ecfs_file_has_the_event_the_players_and_the_games_without_byes() {
    let answers = [OFFICERS, "event-code=X1|time=40/90,30|increment=30|club-code=4XYZ"];
    let submission = sent(Ecf, &with_ids(["123456A", "", "000001C"]), &answers);
    let expected = "#EVENT DETAILS\n#EVENT CODE=X1\n#SUBMISSION INDEX=1\n#EVENT NAME=Anytown\n#EVENT DATE=07/11/2026\n\
        #FINAL RESULT DATE=08/11/2026\n#RESULTS OFFICER=A Grader\n#RESULTS OFFICER ADDRESS=g@example.org\n\
        #TREASURER=A Treasurer\n#TREASURER ADDRESS=1 High Street\n#MOVES FIRST SESSION=40\n\
        #MINUTES FIRST SESSION=90\n#MINUTES REST OF GAME=30\n#SECONDS PER MOVE=30\n#PLAYER LIST\n\
        #PIN=1#ECF CODE=123456A#NAME=Archer, Ann\n#PIN=2#NAME=Baker, Ben#CLUB CODE=4XYZ\n\
        #PIN=3#ECF CODE=000001C#NAME=Cole, Cy\n#SECTION RESULTS=Anytown\n#WHITE ON=Unknown\n\
        #PIN1=1#SCORE=10#PIN2=2#ROUND=1#GAME DATE=07/11/2026#COLOUR=WHITE\n\
        #PIN1=3#SCORE=55#PIN2=1#ROUND=2#GAME DATE=08/11/2026#COLOUR=WHITE\n#FINISH#\n";
    assert_eq!(submission.files, [("anytown.txt".into(), expected.replace('\n', "\r\n").into())]);
    assert_eq!(
        warnings(&submission),
        [
            "These names are written differently in the ECF’s file: Bäker, Ben → Baker, Ben.",
            "These players have no ECF code, so the ECF will register them as new players: \
             Bäker, Ben."
        ]
    );
}

#[test]
fn every_fault_is_told_at_once() {
    let events = with_ids(["123456B", "", "000001C"]);
    let all = faults(Ecf, &events, &["time=fast|officer=No #1|venue=Hall"]).join("\n");
    let parts = [
        "Archer, Ann (123456B)",
        "no ECF code",
        "Event code",
        "“Treasurer”",
        "“fast”",
        "No #1",
        "“venue”",
    ];
    parts.iter().for_each(|part| assert!(all.contains(part), "{part} in {all}"));
}

#[test]
fn the_us_tables_have_the_layout_of_format_2c() {
    let events = with_ids(["10000001", "10000002", "10000003"]);
    let submission = sent(UsChess, &events, &[FOR_US, "codes=uschess"]);
    let shape = |bytes: &[u8]| {
        let [header, row] =
            [8, 10].map(|at| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
        assert_eq!(
            (bytes.len(), bytes[header - 1]),
            (header + usize::from(bytes[4]) * row + 1, 0x0D)
        );
        (bytes[4], header / 32 - 1, row)
    };
    assert_eq!(
        Vec::from_iter(submission.files.iter().map(|(name, bytes)| (name.as_str(), shape(bytes)))),
        [
            ("THEXPORT.DBF", (1, 16, 415)),
            ("TSEXPORT.DBF", (1, 16, 131)),
            ("TDEXPORT.DBF", (3, 9, 77))
        ]
    );
    assert!(text(&submission, 1).contains("DG/60;d5 "));
    let players = String::from_utf8_lossy(&submission.files[2].1[32 * 10 + 1..]).into_owned();
    assert_eq!(
        &players[..77],
        format!("{:13}1 1   10000001{:32}0   W2W    D3B    ", "", "ARCHER, ANN")
    );
    assert!(players[77..].contains("L1B    U0     ") && players.ends_with("B0     D1W    \u{1a}"));
}

#[test]
fn an_id_of_unknown_issuer_goes_only_to_the_federation_that_the_user_names() {
    let (events, answers) = (with_ids(["24100001", "24100002", "24100003"]), [FOR_FIDE, "time=90"]);
    let everybody = "Archer, Ann; Bäker, Ben; Cole, Cy.";
    for target in [Target::Json, Target::Trf, Target::Trf2016, Target::Pgn, Target::Csv] {
        let again = [event(written(&events[0], target))];
        assert_eq!(again[0].players()[0].id.as_deref(), Some("24100001"), "{target:?}");
        assert_eq!(
            faults(Fide, &again, &answers),
            [format!("These players have no FIDE ID: {everybody}")]
        );
    }
    assert!(!written(&events[0], Target::Pgn).contains("FideId"));

    let trf = text(&sent(Fide, &events, &[FOR_FIDE, "time=90|codes=fide"]), 0);
    assert_eq!(column(&trf, 58, 68), ["24100001", "24100002", "24100003"]);
    let from_trf = [event(trf)];
    assert_eq!(sent(Fide, &from_trf, &[]).files.len(), 1);
    let refused = [format!("These players have no US Chess ID: {}", everybody.replace('ä', "a"))];
    assert_eq!(faults(UsChess, &from_trf, &[FOR_US]), refused);
    assert_eq!(faults(UsChess, &from_trf, &[FOR_US, "codes=uschess"]), refused);
}

#[test]
fn a_countys_code_is_no_fide_id_even_in_fides_column() {
    let events = with_ids(["0297", "0312", "123456"]);
    let trf = written(&events[0], Target::Trf);
    assert_eq!(column(&trf, 58, 68), [""; 3]);
    assert!(faults(Fide, &events, &[FOR_FIDE, "time=90|codes=fide"])[0].contains("(0297); Bäker"));

    let of_fide = text(
        &sent(Fide, &with_ids(["400001", "400002", "400003"]), &[FOR_FIDE, "time=90|codes=fide"]),
        0,
    );
    let of_county = event(of_fide.replace("400001", "  0297").replace("400002", "  0312"));
    assert!(of_county.players().iter().all(|player| player.ids.is_empty()));
}

/// Ann has both ratings, Ben only FIDE's, and Cy only the ECF's.
fn seeded_by(lists: &[Issuer]) -> Event {
    let figures = [[Some(1900), Some(2000)], [Some(1850), None], [None, Some(1700)]];
    let listed = |list, rating| ListRating::new(list, Speed::Standard, Rating(rating));
    changed(&with_ids(["123456A", "000001C", "000002E"])[0], |draft| {
        draft.rules.seeded_by = lists.iter().map(|&list| listed(list, 1).kind()).collect();
        for (player, figures) in draft.players.iter_mut().zip(figures) {
            let both = [Issuer::Fide, Issuer::Ecf].into_iter().zip(figures);
            player.ratings = both.filter_map(|(list, it)| Some(listed(list, it?))).collect();
            let on = |&list: &Issuer| player.ratings.iter().find(|it| it.list == list);
            player.rating = lists.iter().find_map(on).map(|it| it.rating);
            player.ids.insert(Issuer::Fide, format!("40000{}", player.no));
        }
    })
}

#[test]
fn national_ratings_and_ids_have_their_own_lines_and_seed_the_event_again() {
    use Issuer::{Ecf, Fide};
    let ratings = |event: &Event| Vec::from_iter(event.players().iter().map(|it| it.rating));
    for (lists, method) in
        [(&[Ecf][..], "NRO"), (&[Ecf, Fide], "NIDOF"), (&[Fide, Ecf], "FIDON"), (&[Fide], "FIDE")]
    {
        let events = [seeded_by(lists)];
        for target in [Target::Trf, Target::Trf2016] {
            let trf = written(&events[0], target);
            assert_eq!(column(&trf, 49, 52), ["1900", "1850", ""], "{trf}");
            assert_eq!(column(&trf, 58, 68), ["400001", "400002", "400003"]);
            assert!(
                trf.contains("\n072 2\r") && trf.contains(&format!("\n172 ENG {method}\r")),
                "{trf}"
            );
            assert!(trf.contains(&format!(
                "\nENG    1      {:33} 2000{:>16}\r",
                "Archer, Ann", "123456A"
            )));
            let again = event(&trf);
            assert_eq!(
                (ratings(&again), &*again.rules().seeded_by),
                (ratings(&events[0]), &*events[0].rules().seeded_by)
            );
            assert_eq!(written(&again, target), trf);
            assert_eq!(left_out(&events, trf.as_bytes()), [""; 0]);
        }
        let trf = text(&sent(Federation::Fide, &events, &[FOR_FIDE, "time=90"]), 0);
        assert_eq!(column(&trf, 49, 52), ["1900", "1850", ""]);
        assert_eq!(
            (ratings(&event(&trf)), trf.contains("123456A")),
            (ratings(&events[0]), method != "FIDE")
        );
    }
    let pgn = written(&seeded_by(&[Ecf]), Target::Pgn);
    assert!(pgn.contains("[WhiteECFRating \"2000\"]") && !pgn.contains("Elo \"2000"));
    assert!(pgn.contains("[WhiteFideId \"400001\"]\n[WhiteECFCode \"123456A\"]"));
}

#[test]
fn a_rating_is_not_fides_where_a_heading_the_scale_or_the_codes_say_otherwise() {
    for (headings, row) in [
        ("white ECF rating,black ECF rating", "1650,1420"),
        ("white rating,black rating", "165,142"),
        ("white rating,black rating,white id,black id", "1650,1420,123456A,000001C"),
    ] {
        let read = event(format!("round,white,black,result,{headings}\n1,Ann,Ben,1-0,{row}\n"));
        let trf = written(&read, Target::Trf);
        assert_eq!(column(&trf, 49, 52), [""; 2], "{trf}");
        assert_eq!(event(trf).players()[0].rating, read.players()[0].rating);
    }
}

#[test]
fn a_country_gets_its_code_or_is_left_out_with_a_note() {
    let events = [changed(&with_ids(["400001", "400002", "400003"])[0], |draft| {
        let countries = ["Austria", "Switzerland", "Atlantis"];
        draft
            .players
            .iter_mut()
            .zip(countries)
            .for_each(|(it, name)| it.federation = Some(name.into()));
    })];
    let trf = written(&events[0], Target::Trf);
    assert_eq!(column(&trf, 54, 56), ["AUT", "SUI", ""]);
    assert_eq!(left_out(&events, trf.as_bytes()), ["some players' federations"]);
    let submission = sent(Fide, &events, &[FOR_FIDE, "time=90|codes=fide"]);
    assert_eq!(column(&text(&submission, 0), 54, 56), ["AUT", "SUI", ""]);
    assert!(warnings(&submission).join("").contains("no code for them: Cole, Cy (Atlantis)."));
}

#[test]
fn one_congress_gives_the_ecf_every_section_and_fide_those_that_it_rates() {
    let for_ecf = sent(Ecf, &congress(), &[OFFICERS, "event-code=W1"]);
    let file = text(&for_ecf, 0);
    assert!(file.contains("#MINUTES FOR GAME=90\n#SECONDS PER MOVE=30\n"));
    assert!(file.contains("#ECF CODE=123456A#NAME=Archer, Ann#FIDE NO=400001\n"));
    assert_eq!((for_ecf.files.len(), file.matches("#SECTION RESULTS").count()), (1, 2));

    let for_fide =
        sent(Fide, &congress(), &["federation=ENG|arbiter=Ann Marlow|arbiter-id=412345"]);
    assert_eq!(Vec::from_iter(for_fide.files.iter().map(|it| &*it.0)), ["wells-open.trf"]);
    assert_eq!(warnings(&for_fide)[0], "These sections are not sent to FIDE: Minor.");
    for line in
        ["022 Wells", "052 2026/11/08", "102 Ann Marlow (412345)", "122 90+30", "222 5400+30"]
    {
        assert!(text(&for_fide, 0).contains(&format!("\n{line}\n")), "{line}");
    }
    let both = faults(Fide, &congress(), &[FOR_FIDE, "sections=open,minor"]);
    assert_eq!(both, ["These players have no FIDE ID: Dale, Di."]);
}

#[test]
fn a_section_is_never_sent_under_anothers_time_control() {
    let mut sections = congress();
    sections[1] = changed(&sections[1], |it| {
        it.details.time_control = Some("36 moves in 75 min + 15 min".into())
    });
    assert_eq!(
        faults(Ecf, &sections, &[OFFICERS, "event-code=W1"]),
        ["“Event code (Minor)” is missing."]
    );
    assert!(
        faults(Ecf, &sections, &[OFFICERS, "event-code=W1|event-code@Minor=w1"])[0]
            .contains("different")
    );
    assert!(
        faults(Ecf, &sections, &[OFFICERS, "event-code=W1|time=90"])[0]
            .contains("differ in “Time control”")
    );
    let asked = request(Ecf, &sections, &[]).questions();
    let numbers = asked.iter().filter(|it| it.key.starts_with("index")).map(|it| &*it.offered);
    assert_eq!(Vec::from_iter(numbers), ["1", "1"]);
    let submission = sent(Ecf, &sections, &[OFFICERS, "event-code=W1|event-code@Minor=W2"]);
    let [open, minor] = [0, 1].map(|at| text(&submission, at));
    assert!(open.contains("CODE=W1\n") && open.contains("FOR GAME=90\n") && !open.contains("Cole"));
    assert!(
        minor.contains("CODE=W2\n")
            && minor.contains("FIRST SESSION=75\n")
            && !minor.contains("Archer")
    );
    assert!(minor.contains("#EVENT NAME=Wells (Minor)\n#EVENT DATE=08/11/2026\n"));

    // Were they joined now, the ECF would have the Minor's games under both codes.
    let sections = remembering(&congress(), Issuer::Ecf, &submission);
    assert_eq!(sent(Ecf, &sections, &[]).files.len(), 2);
}

#[test]
fn dates_outside_the_event_are_refused() {
    let events = with_ids(["400001", "400002", "400003"]);
    let outside =
        "Anytown is on 2026-11-07, and these dates are outside it: round 2 on 2026-11-08.";
    for (federation, answers) in [
        (Fide, [FOR_FIDE, "codes=fide"]),
        (Ecf, [OFFICERS, "event-code=X|club-code=Y"]),
        (UsChess, [FOR_US, ""]),
    ] {
        let all =
            faults(federation, &events, &[answers[0], answers[1], "time=90|last-day=2026-11-07"]);
        assert_eq!(all[0], outside, "{federation}");
    }
    let all =
        faults(Fide, &events, &[FOR_FIDE, "codes=fide|time=90|round-days=2026-11-07,2030-01-01"]);
    assert!(all[0].ends_with("outside it: round 2 on 2030-01-01."), "{all:?}");
}

#[test]
fn the_rounds_of_a_one_day_event_are_on_that_day_and_those_of_a_longer_one_are_asked_once() {
    let undated = |last: &str| {
        [changed(&with_ids(["400001", "400002", "400003"])[0], |draft| {
            draft.details.round_dates.clear();
            draft.games.iter_mut().for_each(|game| game.date = None);
            draft.details.last_day = last.parse().ok();
        })]
    };
    let answers = [FOR_FIDE, "time=15+10|codes=fide", "round-days=2026-11-07,2026-11-08"];
    assert!(
        text(&sent(Fide, &undated("2026-11-07"), &answers[..2]), 0)
            .contains(" 26/11/07  26/11/07\n")
    );
    let longer = undated("2026-11-08");
    assert_eq!(
        faults(Fide, &longer, &answers[..2]),
        ["“Day of each round” is missing for: round 1; round 2."]
    );
    let told = remembering(&longer, Issuer::Fide, &sent(Fide, &longer, &answers));
    let file = text(&sent(Ecf, &told, &[OFFICERS, "event-code=X|club-code=Y"]), 0);
    for part in ["ROUND=2#GAME DATE=08/11/2026", "MINUTES FOR GAME=15", "FIDE NO=400001"] {
        assert!(file.contains(part), "{part}");
    }
}

#[test]
fn a_section_or_a_game_that_is_there_twice_is_refused() {
    let answers = [OFFICERS, "event-code=W1"];
    let twice = [congress(), congress()[..1].to_vec()].concat();
    assert_eq!(
        faults(Ecf, &twice, &answers),
        ["Open is there twice, so 2 games would be rated twice."]
    );
    assert_eq!(faults(Fide, &twice, &[FOR_FIDE]), faults(Ecf, &twice, &answers));
    let respelt = changed(&twice[0], |it| {
        it.players.iter_mut().for_each(|player| (player.id, player.ids) = Default::default());
        it.games[0].result = it.games[0].result.reversed();
    });
    assert!(faults(Ecf, &[twice[0].clone(), respelt], &answers)[0].contains("Open"));
    let stray = CONGRESS.lines().nth(1).unwrap().replace("Open", "Minor");
    let all = faults(Ecf, &reading(format!("{CONGRESS}{stray}\n")).events, &answers);
    assert!(
        all[0].ends_with("repeated in another section: Archer, Ann v Baker, Ben in round 1."),
        "{all:?}"
    );
}

#[test]
fn names_that_are_turned_round_cut_short_or_put_in_ascii_are_listed() {
    let long = "Featherstonehaugh-Cholmondeley, Alexandra";
    let events = [changed(&with_ids(["400001", "400002", "400003"])[0], |draft| {
        (draft.players[0].name, draft.players[2].name) = ("Jan van Dam".into(), long.into());
    })];
    let answers = [FOR_FIDE, "time=90|codes=fide", "names=last"];
    assert!(
        faults(Fide, &events, &answers[..2])[0].ends_with("surname in these names: Jan van Dam.")
    );
    assert_eq!(
        sent(Fide, &events, &answers).warnings[0].items,
        [
            "Bäker, Ben → Baker, Ben",
            &format!("{long} → {}", &long[..33]),
            "Jan van Dam → van Dam, Jan"
        ]
    );
}

#[test]
fn the_number_goes_up_when_the_file_changes_and_only_then() {
    let other = sent(Ecf, &congress(), &[OFFICERS, "event-code=W1|increment=10"]);
    assert_eq!(sent(Ecf, &remembering(&congress(), Issuer::Ecf, &other), &[]).files, other.files);
    let first = sent(Ecf, &congress(), &[OFFICERS, "event-code=W1"]);
    let sections = remembering(&congress(), Issuer::Ecf, &first);
    assert_eq!(sent(Ecf, &sections, &[]), first);
    let second = sent(Ecf, &corrected(&sections), &[]);
    assert!(text(&second, 0).contains("#EVENT CODE=W1\n#SUBMISSION INDEX=2\n"));
    let too_low = sent(Ecf, &corrected(&sections), &["index=1"]);
    assert_eq!(
        warnings(&too_low),
        ["Submission 1 will not replace submission 1, if the ECF already has that one."]
    );

    // The sender knows the number too, for a copy of the event that does not.
    let senders =
        [first.senders, details_in_earlier_files(&congress(), &[first.files[0].1.clone()]).0];
    for senders in senders {
        let request = request(Ecf, &corrected(&congress()), &["event-code=W1"]);
        assert_eq!(SubmissionRequest { senders, ..request }.files().unwrap().files, second.files);
    }
}

#[test]
fn the_next_event_is_offered_the_officers_and_not_the_code() {
    let first = sent(Ecf, &congress(), &[OFFICERS, "event-code=W1"]);
    let next = reading(CONGRESS.replace("2026", "2027")).events;
    for others in [&next[..], &congress()[1..]] {
        let (details, _) = details_in_earlier_files(others, &[first.files[0].1.clone()]);
        assert_eq!(Vec::from_iter(details.keys()), ["last file of W1"]);
    }
    let questions =
        SubmissionRequest { senders: first.senders, ..request(Ecf, &next, &[]) }.questions();
    let offered = |key| &*questions.iter().find(|it| it.key == key).unwrap().offered;
    assert_eq!(["treasurer", "event-code", "index"].map(offered), ["A Treasurer", "", "1"]);
}

#[test]
fn an_answer_is_forgotten_once_the_event_itself_is_corrected() {
    let first = sent(Ecf, &congress(), &[OFFICERS, "event-code=W1|name=Wells Congress"]);
    let sections = remembering(&congress(), Issuer::Ecf, &first);
    assert!(text(&sent(Ecf, &sections, &[]), 0).contains("NAME=Wells Congress\n"));
    let renamed = Vec::from_iter(
        sections.iter().map(|it| changed(it, |it| it.details.name = "Mendip".into())),
    );
    assert!(text(&sent(Ecf, &renamed, &[]), 0).contains("NAME=Mendip\n"));
}

#[test]
fn fides_checker_is_told_the_virtual_points_and_the_tie_breaks() {
    let events = [changed(&with_ids(["400001", "400002", "400003"])[0], |draft| {
        draft.rules.pairing_system = Some("dutch:accelerate=baku".into());
    })];
    let trf = text(&sent(Fide, &events, &[FOR_FIDE, "time=90|codes=fide"]), 0);
    assert!(trf.contains("\n250       1.0   1   1    1    2\n"), "{trf}");
    assert!(trf.contains("\n202 DE,BH/C1,BH,SB,WIN\n"), "{trf}");
}
