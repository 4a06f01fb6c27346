use wallchart_core::{
    event::{ByeKind, Event, GameResult, Kind, Placing, Points, Round, Scoring, StartNo},
    pairing::{self, PairingError, System},
    running::Change,
    standings::Standings,
    tiebreak::Edition,
};
use wallchart_formats::{Options, Target, left_out, read, write};

use crate::support::{event, fixture, ranks, reading, refusal, scores, warnings};

/// Numbers 2, 3 and 4 are level on 2 points, and the usual tie-breaks put them in the order 2, 4, 3.
fn ranked(ranks: [u32; 7]) -> String {
    let mut ranks = ranks.into_iter();
    let line = |line: &str| match line.starts_with("001").then(|| ranks.next()).flatten() {
        Some(rank) => {
            let part = |from, count| String::from_iter(line.chars().skip(from).take(count));
            format!("{}{rank:>4}{}\n", part(0, 85), part(89, 99))
        }
        None => format!("{line}\n"),
    };
    fixture("autumn.trf").lines().map(line).collect()
}

#[allow(clippy::unwrap_used, reason = "this is part of tests")]
fn written(event: &Event) -> String {
    let bytes = write(std::slice::from_ref(event), Target::Trf).unwrap();
    String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
}

#[allow(clippy::unwrap_used, reason = "this is part of tests")]
fn after(change: Change, event: &Event) -> Event {
    change.apply(event).unwrap().event
}

fn national(no: u32, rating: u16) -> String {
    format!("IRL {no:>4}      {:33} {rating} {:15} 2001/02/03\n", "As the union has it", "Munster")
}

#[test]
fn a_total_reveals_a_bye_that_the_cell_does_not_show() {
    let reading = reading(fixture("autumn.trf").replace("0000 - H", "0000 -  "));
    assert_eq!(reading.events[0].byes()[1].kind, ByeKind::Half);
    assert!(warnings(&reading)[0].contains("a half-point bye in round 2"));
}

#[test]
fn names_padded_by_bytes_are_read() {
    let text = fixture("autumn.trf");
    assert_eq!(event(text.replace("Jürgen  ", "Jürgen")), event(text));
}

#[test]
fn scoring_may_be_declared_in_three_ways() {
    for lines in ["162  W 3.0    D 1.0", "BBW  3.0\nBBD  1.0", "XXS W=3 D=1 PAB=3"] {
        let event = event(format!("{}{lines}\n", fixture("autumn.trf")));
        assert!(
            scores(&event).ends_with("Peña, José 4; Tarrant, Priya 1; Brown, Sam 3"),
            "{lines}"
        );
    }
}

#[test]
fn a_bye_booked_for_a_round_to_come_scores_nothing_yet() {
    let event = event(fixture("autumn.trf") + "142 5\n240 H 004    7\n");
    assert_eq!((event.rounds(), event.cards()[6].score()), (Some(3), Points::ONE));
    assert_eq!(event.byes().last().unwrap().round, Round::new(4));
}

#[test]
fn a_team_file_gives_the_players_their_clubs() {
    let event = event(format!("{}013 {:32}   1    3\n", fixture("autumn.trf"), "Cork"));
    assert_eq!((event.players()[2].club.as_deref(), event.games_played()), (Some("Cork"), 8));
}

#[test]
fn an_opponent_who_does_not_answer_is_refused_with_both_lines() {
    let said = refusal(fixture("autumn.trf").replacen("4 w 1", "5 w 1", 1));
    assert!(
        said.contains("line 5: in round 1 Müller, Jürgen (no. 1) is paired with Peña"),
        "{said}"
    );
    assert!(said.contains("the other entry is on line 9"), "{said}");
}

#[test]
fn an_entry_list_that_is_cut_off_within_a_rating_is_refused() {
    let file = format!(
        "012 X\n001    1      {:33} 2000 {:>31}\n001    2      {:33} 19",
        "Marlow", "0.0", "Quince"
    );
    assert!(crate::support::refusal(file).contains("line 3: the file is cut off"));
}

#[test]
fn ranks_that_follow_the_scores_and_part_a_tie_stand() {
    let published = event(ranked([1, 3, 4, 2, 5, 7, 6]));
    assert_eq!(ranks(&published), [1, 3, 4, 2, 5, 7, 6]);
    assert_eq!(event(written(&published)), published);
    // A rank of 0 is for somebody who is not ranked.
    let without_one = event(ranked([1, 0, 3, 2, 4, 6, 5]));
    assert_eq!(ranks(&without_one), [1, 7, 3, 2, 4, 6, 5]);
    assert_eq!(event(written(&without_one)), without_one);
}

#[test]
fn ranks_that_are_only_the_scores_or_the_numbers_say_nothing() {
    for ranks in [[1, 2, 2, 2, 5, 7, 6], [1, 2, 3, 4, 5, 6, 7]] {
        let reading = reading(ranked(ranks));
        assert!(reading.events[0].rules().published.is_none() && reading.notes.is_empty());
    }
    let astray = reading(ranked([2, 1, 3, 4, 5, 7, 6]));
    assert!(astray.events[0].rules().published.is_none());
    assert!(astray.notes[0].cause.contains("do not follow the scores"));
}

#[test]
fn ranks_do_not_stand_under_another_kind_or_scoring() {
    let stands = |options: Options| {
        let reading = read("file", ranked([1, 3, 4, 2, 5, 7, 6]).as_bytes(), &options).unwrap();
        Standings::of(&reading.events[0]).published().is_some()
    };
    let doubled = Scoring::new(Points::ONE * 2, Points::ONE, Points::ZERO);
    assert!(stands(Options { kind: Some(Kind::Swiss), ..Options::default() }));
    assert!(!stands(Options { kind: Some(Kind::RoundRobin), ..Options::default() }));
    assert!(!stands(Options { scoring: Some(doubled), ..Options::default() }));
}

#[test]
fn the_rank_column_follows_the_tiebreaks_once_a_result_changes() {
    let published = event(ranked([1, 3, 4, 2, 5, 7, 6]) + "202 TPN/R\n");
    let changed = after(Change::Result { game: 0, result: GameResult::DRAW }, &published);
    let column = |line: &str| String::from_iter(line.chars().skip(85).take(4));
    let text = written(&changed);
    let column = text.lines().filter(|line| line.starts_with("001")).map(column);
    assert_eq!(String::from_iter(column), "   4   3   2   1   5   7   6");
}

#[test]
fn rulings_and_the_edition_go_through_a_trf_and_back() {
    let ruled = Placing::new(StartNo(1), 7, "Excluded: see the appeal");
    let ruled = after(Change::Place(ruled), &event(ranked([1, 3, 4, 2, 5, 7, 6])));
    let again = event(written(&ruled));
    assert_eq!(ranks(&again), [7, 2, 3, 1, 4, 6, 5]);
    assert_eq!(again.rules().placings, ruled.rules().placings);
    assert_eq!(ranks(&after(Change::Unplace(StartNo(1)), &again)), [1, 3, 4, 2, 5, 7, 6]);

    let older = after(Change::Edition(Some(Edition::Before2023)), &again);
    assert_eq!(event(written(&older)).rules().edition, Some(Edition::Before2023));
    let stranger = reading(written(&ruled).replace("no. 1 has", "no. 9 has"));
    assert!(warnings(&stranger)[0].contains("rulings on places do not fit"));
}

#[test]
fn tiebreaks_are_written_as_other_programs_read_them() {
    let line = |stated: &str| {
        let text = written(&event(format!("{}{stated}\n", fixture("autumn.trf"))));
        text.lines().find(|line| line.starts_with('2')).map(str::to_owned).unwrap()
    };
    assert_eq!(line("212 PTS,DE,BH/C1"), "202 DE,BH/C1");
    assert_eq!(line("202 MMED,OTHER_SOLK,OTHER_COIN"), "202 OTHER_MMED,OTHER_SOLK,OTHER_COIN");
    assert_eq!(line("212 PTS"), "212 PTS");
    assert_eq!(ranks(&event(fixture("autumn.trf") + "212 PTS\n")), [1, 2, 2, 2, 5, 7, 6]);
}

#[test]
fn officials_comments_and_unknown_lines_are_written_again() {
    let lines = "102 Marlow, Ann\n102 Quince, Bo\n112 First Deputy\n112 Second Deputy\n\
                 122 90 + 30\n182 Some Program\n222 5400+30\n### Board 3 was moved\n\
                 ZZZ a private line\n999 to come\n";
    let reading = reading(fixture("autumn.trf") + lines);
    assert_eq!(reading.events[0].details().deputies, ["First Deputy", "Second Deputy"]);
    assert!(reading.notes[0].cause.contains("this line and 1 more are not understood"));
    let text = written(&reading.events[0]);
    assert!(lines.lines().all(|line| text.contains(&format!("\n{line}\n"))), "{text}");
    assert_eq!(left_out(&reading.events, text.as_bytes()), [""; 0]);
    let as_csv = write(&reading.events, Target::Csv).unwrap();
    assert!(left_out(&reading.events, &as_csv).contains(&"the deputy arbiters"));
}

#[test]
fn a_players_line_that_has_slipped_is_not_passed_over_in_silence() {
    let text = format!("{} 001    8      Late, Lee\n", fixture("autumn.trf"));
    assert!(warnings(&reading(text))[0].contains("line 12: this player's line does not begin"));
}

#[test]
fn teams_and_national_records_follow_the_players_to_new_numbers() {
    let cork = |numbers: &str| format!("013 {:32}{numbers}\n", "Cork");
    let long = |numbers: &str| format!("310   1 {:65}{numbers}\n", "Cork");
    let of_teams = "192 FIDE_TEAM_MP\n202 EDE,MPvGP\n240 F   1    3\n362 TW 2     TD 1\n";
    let lines = [&cork("   1    3"), &long("   1    3"), &national(3, 1900), of_teams];
    let read = event(fixture("autumn.trf") + &lines.concat());
    let text = written(&after(Change::Renumber { player: StartNo(3), to: StartNo(7) }, &read));
    for line in [cork("   1    7"), long("   1    7"), national(7, 1900)] {
        assert!(text.contains(&line), "{line}{text}");
    }
    assert!(of_teams.lines().all(|line| text.contains(line)), "{text}");
}

#[test]
fn line_172_chooses_each_players_rating_and_fides_are_written_back() {
    // Numbers 1 and 2 have both ratings, 3 has only FIDE's, and 7 only a national one.
    let records = [national(1, 2000), national(2, 2050), national(7, 1300)].concat();
    for (method, expected) in [
        ("FIDE", [2105, 1987, 1850, 0]),
        ("NRO", [2000, 2050, 0, 1300]),
        ("FIDON", [2105, 1987, 1850, 1300]),
        ("NIDOF", [2000, 2050, 1850, 1300]),
        ("HBFN", [2105, 2050, 1850, 1300]),
        ("LBFN", [2000, 1987, 1850, 1300]),
    ] {
        let read = event(format!("{}172 IRL {method}\n{records}", fixture("autumn.trf")));
        let rating = |at: usize| read.players()[at].rating.map_or(0, |rating| rating.0);
        assert_eq!([0, 1, 2, 6].map(rating), expected, "{method}");
        let text = written(&read);
        assert_eq!(event(&text).players(), read.players(), "{method}");
        let of_fide = event(text.replace(method, "FIDE"));
        assert_eq!(of_fide.players(), event(fixture("autumn.trf")).players(), "{method}");
    }
    for unclear in [format!("172 IRL OTHER\n{records}"), "172 IRL NRO\n".to_owned()] {
        let reading = reading(fixture("autumn.trf") + &unclear);
        assert!(warnings(&reading)[0].contains("those on the players' lines are used"));
    }
}

#[test]
fn line_192_gives_the_system_and_is_written_back() {
    for (code, system, again) in [
        ("FIDE_DUBOV_BAKU", "dubov:accelerate=baku", None),
        ("FIDE_ROUNDROBIN", "round-robin:cycles=1", Some("BERGER_ROUNDROBIN")),
        ("FIDE_DOUBLEROUNDROBIN", "round-robin:cycles=2", None),
        ("BERGER_DOUBLEROUNDROBIN", "round-robin:cycles=2:swap=no", None),
        ("BERGER_ROUNDROBIN_G2", "round-robin:cycles=2:swap=no", Some("BERGER_DOUBLEROUNDROBIN")),
        ("BERGER_ROUNDROBIN_G4", "round-robin:cycles=4", None),
    ] {
        let read = event(format!("{}192 {code}\n", fixture("autumn.trf")));
        assert_eq!(System::of_event(&read).unwrap().to_string(), system);
        assert!(written(&read).contains(&format!("\n192 {}\n", again.unwrap_or(code))), "{code}");
    }
}

#[test]
fn a_system_that_wallchart_lacks_is_named_and_never_replaced() {
    let codes = "CUSTOM_SWISS FIDE_DOUBLESWISS FIDE_SCHILLER_4X3 FIDE_SCHEVENINGEN \
                 CUSTOM_ROUNDROBIN CUSTOM_KNOCKOUT FIDE_TEAM_MP FIDE_DUTCH_2031";
    for code in codes.split(' ') {
        let read = event(format!("{}192 {code}\n", fixture("autumn.trf")));
        assert!(System::of_event(&read).unwrap_err().to_string().contains(code));
        assert!(written(&read).contains(&format!("\n192 {code}\n")));
    }
}

#[test]
fn baku_needs_a_win_to_be_worth_two_draws() {
    let paired = |points: &str| {
        let read =
            event(format!("{}142 5\n192 FIDE_DUTCH_BAKU\n162  {points}\n", fixture("autumn.trf")));
        pairing::pair(&read, &System::of_event(&read).unwrap(), None).map(drop)
    };
    assert_eq!(paired("W 3.0    D 1.0"), Err(PairingError::ScoringUnfitForBaku));
    assert_eq!(paired("W 2.0    D 1.0"), Ok(()));
}
