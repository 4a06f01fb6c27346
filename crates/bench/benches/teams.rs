//! Pairing a team Swiss and all its tie-breaks, beside FIDE's checker, and how both grow.
//!
//! `GACRUX_PYTHON` is the path of a Python that has the package gacrux. Both programs are timed
//! whole, from starting to the last line printed, and their answers must agree.

use std::{error::Error, path::Path, process::Command, time::Duration};

use wallchart_bench::{
    best_of, headings, mixed, name, output_of, peer, ratio, row, time, wallchart,
};
use wallchart_core::{
    event::*,
    pairing::pair_teams,
    teams::{TableOptions, TeamTable},
};
use wallchart_formats::{Target, write};

type TeamBenchResult<T> = Result<T, Box<dyn Error>>;

const ROUNDS: u8 = 11;
const BOARDS: u16 = 4;
/// Every team tie-break of C.07, and those for players that apply to teams.
const TIEBREAKS: &str = "MPvGP EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EMGSB/C1 EGMSB/C1 EGGSB/C1 EMGSB/C2 \
    SSSC SSSC/F/K5 BH:MP BH:GP BH:MP/C1 BH:GP/C1 BH:MP/M1 FB:MP FB:GP/C1 SB WIN:MP WON:MP PS:MP PS:GP \
    EDE EDEBT EDEBB EDET EDEB BC TBR BBE";

fn main() -> TeamBenchResult<()> {
    beside_the_peer(peer("GACRUX_PYTHON").as_deref())?;
    println!();
    by_size()?;
    println!();
    hard_events()
}

fn beside_the_peer(python: Option<&Path>) -> TeamBenchResult<()> {
    let (folder, event) = (tempfile::tempdir()?, swiss(200, ROUNDS, 0.3)?);
    let (file, last) = (folder.path().join("teams.trf"), ROUNDS.to_string());
    std::fs::write(&file, write(std::slice::from_ref(&event), Target::Trf)?)?;
    let show = |work: &str, alone: Duration, ours: &[&str], theirs: &[&str], same: Agreement| {
        let (command, csv) = best_of(30, || {
            output_of(
                wallchart!()
                    .arg(ours[0])
                    .arg(&file)
                    .args(["--teams", "--format", "csv"])
                    .args(&ours[1..]),
            )
        });
        let theirs = python.map(|python| {
            let (taken, answer) = best_of(3, || {
                output_of(
                    Command::new(python)
                        .args(["-m", theirs[0], "-i"])
                        .arg(&file)
                        .args(&theirs[1..]),
                )
            });
            assert!(same(&csv, &answer), "the two programs differ in: {work}");
            taken
        });
        let against = |ours| theirs.map(|theirs| ratio(theirs, ours)).unwrap_or_default();
        row(&[
            work,
            &time(alone),
            &time(command),
            &theirs.map(time).unwrap_or_default(),
            &against(command),
        ]);
    };
    headings(&["200 teams × 11 rounds", "The work alone", "Command", "gacrux", "Ratio"]);
    show(
        "Pair round 11",
        pairing_time(&event, ROUNDS)?,
        &["pair", "--round", &last],
        &["gacrux.pairingchecker", "-p", "-n", &last, "-dT"],
        same_pairs,
    );
    let codes = ["gacrux.tiebreakchecker", "-s", "-r", "-dC", "-t", "MPTS"];
    show(
        &format!("{} tie-breaks", TIEBREAKS.split(' ').count()),
        table_time(&event)?,
        &["standings", "--tiebreaks", TIEBREAKS],
        &Vec::from_iter(codes.into_iter().chain(TIEBREAKS.split(' '))),
        same_ranks,
    );
    Ok(())
}

/// Compares our CSV with the peer's output.
type Agreement = fn(&str, &str) -> bool;

/// Two fields of each line but the first, sorted.
fn fields(text: &str, first: usize) -> Vec<Vec<&str>> {
    let lines = text.lines().skip(1).filter(|line| !line.is_empty());
    let mut rows =
        Vec::from_iter(lines.map(|it| it.split([',', ' ']).skip(first).take(2).collect()));
    rows.sort();
    rows
}

fn same_pairs(ours: &str, theirs: &str) -> bool {
    fields(ours, 1) == fields(theirs, 0)
}

fn same_ranks(ours: &str, theirs: &str) -> bool {
    fields(ours, 0) == fields(theirs, 0)
}

fn pairing_time(event: &Event, round: u8) -> TeamBenchResult<Duration> {
    let (taken, pairing) = best_of(20, || pair_teams(event, Round::new(round)));
    Ok(pairing.map(|_| taken)?)
}

fn table_time(event: &Event) -> TeamBenchResult<Duration> {
    let options = TableOptions { tiebreaks: Some(TIEBREAKS.parse()?), ..TableOptions::default() };
    Ok(best_of(20, || TeamTable::new(event, &options)).0)
}

/// The mean and the longest time to pair one of an event's rounds.
fn per_round(event: &Event, rounds: u8) -> TeamBenchResult<[Duration; 2]> {
    let times =
        (1..=rounds).map(|round| pairing_time(event, round)).collect::<Result<Vec<_>, _>>()?;
    let mean = times.iter().sum::<Duration>() / rounds.into();
    Ok([mean, times.into_iter().max().unwrap_or_default()])
}

fn by_size() -> TeamBenchResult<()> {
    let (small, large) = (swiss(90, ROUNDS, 0.3)?, swiss(900, ROUNDS, 0.3)?);
    headings(&["The work alone", "90 teams, 495 matches", "900 teams, 4,950 matches", "Ratio"]);
    for (work, small, large) in [
        (
            "Pair a round, the mean of 11",
            per_round(&small, ROUNDS)?[0],
            per_round(&large, ROUNDS)?[0],
        ),
        ("All the tie-breaks", table_time(&small)?, table_time(&large)?),
    ] {
        row(&[work, &time(small), &time(large), &ratio(large, small)]);
    }
    Ok(())
}

/// Where counting proves least: in one huge score group, and when nearly all have met.
fn hard_events() -> TeamBenchResult<()> {
    headings(&["Pairing a round", "Mean", "Slowest"]);
    for (event, teams, rounds, draws) in [
        ("999 teams, nearly all games drawn", 999, ROUNDS, 0.99),
        ("999 teams × 30 rounds", 999, 30, 0.3),
        ("100 teams × 80 rounds", 100, 80, 0.3),
    ] {
        let [mean, slowest] = per_round(&swiss(teams, rounds, draws)?, rounds)?;
        row(&[event, &time(mean), &time(slowest)]);
    }
    Ok(())
}

fn player(team: TeamNo, board: u16) -> StartNo {
    StartNo(u32::from((team.0 - 1) * BOARDS + board))
}

/// A team Swiss paired by the rules, in which the lower numbers are the stronger teams.
fn swiss(teams: u16, rounds: u8, draws: f64) -> TeamBenchResult<Event> {
    let (mut draft, mut play) = (Draft::default(), TeamPlay::default());
    (draft.rules.planned_rounds, draft.rules.initial_colour) =
        (Round::new(rounds), Some(Colour::White));
    draft.details.first_day = "2026-11-02".parse().ok();
    (play.rules.kind, play.rules.boards) = (Some(Kind::Swiss), Some(BOARDS));
    for no in (1..=teams).map(TeamNo) {
        let squad = Vec::from_iter((1..=BOARDS).map(|board| player(no, board)));
        let entrant = |&it: &StartNo| Player::new(it, name(it.0.into())).rated(Rating(2600 - no.0));
        draft.players.extend(squad.iter().map(entrant));
        play.teams.push(Team { squad, ..Team::new(no, format!("Team {no}")) });
    }
    draft.team_play = Some(play.into());
    for round in Round::up_to(rounds) {
        let pairing = pair_teams(&draft.clone().validate()?, None)?;
        for [white, black] in pairing.matches {
            let play = draft.team_play.as_mut().ok_or("no teams")?;
            let fixture = play.add_match(white, black).ok_or("too many matches")?;
            fixture.round = Some(round);
            let (no, lead) =
                (fixture.no, (f64::from(black.0) - f64::from(white.0)) / f64::from(teams));
            for board in 1..=BOARDS {
                let lot =
                    (mixed(u64::from(no.0) << 8 | u64::from(board)) % 10_000) as f64 / 10_000.0;
                let result = match (lot - draws) / (1.0 - draws) {
                    ..0.0 => GameResult::DRAW,
                    luck if luck < 0.5 + lead / 2.0 => GameResult::FIRST_WINS,
                    _ => GameResult::SECOND_WINS,
                };
                let players = BySide::new(white, black).map(|team| Some(player(team, board)));
                let home_colour = Some(TeamRules::default().colour_on(board, Colour::White));
                draft.add_board(no, &BoardLine { board, players, home_colour, result, game: None });
            }
        }
        let bye = pairing.bye.map(|team| TeamBye { team, round, kind: ByeKind::Pairing });
        draft.team_play.as_mut().ok_or("no teams")?.byes.extend(bye);
    }
    Ok(draft.validate()?)
}
