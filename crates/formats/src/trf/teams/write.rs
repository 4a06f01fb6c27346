//! The team records of a TRF, for an event that has been [`fitted`](super::fitted) to one.

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    event::{
        BoardLine, ByeKind, Colour, ColourPreferences, Event, GameResult, Kind, Match, MatchCard,
        MatchResult, Points, Round, Side, StartNo, TeamNo, TeamPlay, TeamRules, TeamScore,
        UnpairedBoard,
    },
    sorting::CompactSort,
    teams::{TeamTable, TeamTiebreak, TeamTiebreakOrder, usual_bye_worth},
};

use super::{pairing_lines, rules};
use crate::{
    Options,
    note::Notes,
    trf::{
        line::TrfLine,
        write::{points, record},
    },
    write::on_one_line,
};

/// For line 092.
pub(in crate::trf) fn kind_in_words(play: &TeamPlay) -> &'static str {
    match play.kind() {
        Kind::RoundRobin => "Team Round Robin",
        Kind::Knockout => "Team Knockout",
        Kind::Swiss | Kind::Ladder => "Team Swiss-System",
    }
}

/// Whether a line 192 that was kept still agrees with the rules.
pub(in crate::trf) fn still_holds(line: &str, rules: &TeamRules) -> bool {
    let stated = rules::read(&[TrfLine::new(0, line)], &mut Notes::new(""));
    let names_a_score = line.contains("_MP") || line.contains("_GP");
    (stated.kind.is_none() || stated.kind == rules.kind)
        && (stated.primary == rules.primary || !names_a_score)
}

/// The lines of the 2026 edition that go above the players.
pub(in crate::trf) fn rules(event: &Event, has_kept_system: bool, out: &mut String) {
    let Some(play) = event.team_play() else { return };
    let rules = &play.rules;
    let is_fides_swiss = !has_kept_system && play.kind() == Kind::Swiss;
    if !has_kept_system {
        record(out, format_args!("192 {}", system(play)));
    }
    let primary = if rules.primary == TeamScore::MatchPoints { "MPTS" } else { "GPTS" };
    let usual = || {
        let table = TeamTable::of(event);
        TeamTiebreakOrder(table.map(|it| it.tiebreaks().to_vec()).unwrap_or_default()).to_string()
    };
    let must_name_primary = rules.primary != TeamScore::default() && !is_fides_swiss;
    if let Some(list) = rules.tiebreaks.clone().or_else(|| must_name_primary.then(usual)) {
        let codes = [primary.to_owned()].into_iter().chain(tiebreak_codes(&on_one_line(&list)));
        record(out, format_args!("212 {}", Vec::from_iter(codes).join(",")));
    }
    let letter =
        |board| if rules.colour_on(board, first_colour(play)) == Colour::White { 'W' } else { 'B' };
    if let Some(boards) = rules.boards {
        record(out, format_args!("352 {}", String::from_iter((1..=boards).map(letter))));
    }
    let [win, draw, loss] = [rules.scoring.win, rules.scoring.draw, rules.scoring.loss].map(points);
    record(out, format_args!("362 TW{win:>4}   TD{draw:>4}   TL{loss:>4}"));
}

/// Other programs know no list by its name, and take a bare code for one of FIDE's.
fn tiebreak_codes(list: &str) -> Vec<String> {
    let coded = |it: &TeamTiebreak| {
        if it.source().contains("C.07") { it.to_string() } else { format!("{}{it}", rules::OTHER) }
    };
    let words = list.split([' ', ',', ';']).filter(|word| !word.is_empty());
    let codes = words.flat_map(|word| match word.parse::<TeamTiebreakOrder>() {
        Ok(known) => known.0.iter().map(coded).collect(),
        Err(_) => vec![word.to_owned()],
    });
    codes.collect()
}

fn system(play: &TeamPlay) -> String {
    let swiss = play.rules.swiss;
    let preferences = match (play.kind(), swiss.preferences) {
        (Kind::RoundRobin, _) => return rules::ROUND_ROBIN.to_owned(),
        (Kind::Knockout, _) => return rules::KNOCKOUT.to_owned(),
        (Kind::Swiss | Kind::Ladder, ColourPreferences::TypeA) => "_TYPEA",
        (Kind::Swiss | Kind::Ladder, ColourPreferences::TypeB) => "_TYPEB",
        (Kind::Swiss | Kind::Ladder, ColourPreferences::None) => "",
    };
    let code = |score| if score == TeamScore::MatchPoints { "_MP" } else { "_GP" };
    let secondary = if swiss.primary_only { "" } else { code(!play.rules.primary) };
    let baku = if swiss.baku { "_BAKU" } else { "" };
    format!("FIDE_TEAM{preferences}{}{secondary}{baku}", code(play.rules.primary))
}

/// The colour on board 1 of the team that is named first. In many leagues the hosts have Black.
fn first_colour(play: &TeamPlay) -> Colour {
    let mut colours = play.matches.iter().filter_map(|it| it.home_colour).peekable();
    let is_black = colours.peek().is_some() && colours.all(|colour| colour == Colour::Black);
    if is_black && play.kind() != Kind::Swiss { Colour::Black } else { Colour::White }
}

/// Who had nobody opposite, and in which round.
pub(in crate::trf) fn won_by_default(event: &Event) -> BTreeSet<(StartNo, Option<Round>)> {
    let matches = event.team_play().into_iter().flat_map(|play| &play.matches);
    let boards = matches.flat_map(|it| it.unpaired_boards.iter().map(|board| (board, it.round)));
    let winner = |(board, round): (&UnpairedBoard, _)| {
        let GameResult::Forfeit(home, away) = board.result else { return None };
        Some((board.players.home.filter(|_| home).or(board.players.away.filter(|_| away))?, round))
    };
    boards.filter_map(winner).collect()
}

fn numbers(players: impl Iterator<Item = Option<StartNo>>) -> String {
    Vec::from_iter(players.map(|no| format!("{:>4}", no.map_or(0, |no| no.0)))).join(" ")
}

/// The lines that go below the players. The 2016 edition has only the squads.
pub(in crate::trf) fn teams(event: &Event, edition_2026: bool, out: &mut String) {
    let Some(table) = TeamTable::of(event) else { return };
    let play = table.play();
    for (at, team) in play.teams.iter().enumerate() {
        let (name, squad) =
            (on_one_line(&team.name), numbers(team.squad.iter().copied().map(Some)));
        if edition_2026 {
            let short = on_one_line(team.short_name.as_deref().unwrap_or_default());
            let [of_matches, of_games] =
                TeamScore::BOTH.map(|score| points(table.score(at, score)));
            let (no, rank) = (team.no, table.place(at).rank);
            let figures = format!("{:6} {of_matches:>6} {of_games:>6} {rank:>3}", "");
            record(out, format_args!("310 {no:>3} {name:32.32} {short:5.5} {figures}  {squad}"));
        } else {
            record(out, format_args!("013 {name:32.32}{squad}"));
        }
    }
    if edition_2026 {
        byes(event, play, out);
        pairing_lines::write(&play.rules, out);
        matches(event, play, out);
        penalties(play, out);
        differences(&table, out);
    }
}

fn byes(event: &Event, play: &TeamPlay, out: &mut String) {
    let mut of_pairing = BTreeMap::new();
    for bye in &play.byes {
        let letter = match bye.kind {
            ByeKind::Full => 'F',
            ByeKind::Half => 'H',
            ByeKind::Zero => 'Z',
            ByeKind::Pairing => {
                of_pairing.insert(bye.round, bye.team);
                continue;
            }
        };
        record(out, format_args!("240 {letter} {:>3} {:>4}", bye.round, bye.team));
    }
    let stated = play.rules.scoring.pairing_bye;
    if stated.is_some() || !of_pairing.is_empty() {
        let [of_match, of_games] = stated.unwrap_or(usual_bye_worth(event)).map(points);
        let rounds = Round::up_to(of_pairing.keys().last().map_or(0, |round| round.number()));
        let teams =
            rounds.map(|round| format!(" {:03}", of_pairing.get(&round).map_or(0, |no| no.0)));
        record(out, format_args!("320 {of_match:>4} {of_games:>4}{}", String::from_iter(teams)));
    }
}

fn matches(event: &Event, play: &TeamPlay, out: &mut String) {
    let mut seen = BTreeSet::new();
    let squads = play.teams.iter().flat_map(|team| &team.squad);
    let shared = BTreeSet::from_iter(squads.copied().filter(|&no| !seen.insert(no)));
    let mut all = Vec::from_iter(play.matches.iter().zip(event.match_cards()));
    all.compact_sort_by_key(|(it, _)| it.round);
    for (it, card) in &all {
        let round = it.round.map_or(0, Round::number);
        for side in Side::BOTH {
            if let Some(players) = unusual_line_up(play, (it, card), side, &shared) {
                let (team, opponent) = (it.teams[side], it.teams[!side]);
                let players = numbers(players.into_iter());
                record(out, format_args!("300 {round:>3} {team:>3} {opponent:>3} {players}"));
            }
        }
    }
    for (it, _) in all {
        let MatchResult::Forfeit(won) = it.result else { continue };
        let first =
            if it.home_colour == Some(!first_colour(play)) { Side::Away } else { Side::Home };
        let [one, other] = [first, !first].map(|side| if won[side] { '+' } else { '-' });
        let (round, teams) =
            (it.round.map_or(0, Round::number), [it.teams[first], it.teams[!first]]);
        record(out, format_args!("330 {one}{other} {round:>3} {:>3} {:>3}", teams[0], teams[1]));
    }
}

/// By board, unless the squad and the players' lines tell it. `shared` are those in two squads.
fn unusual_line_up(
    play: &TeamPlay,
    (of, card): (&Match, &MatchCard),
    side: Side,
    shared: &BTreeSet<StartNo>,
) -> Option<Vec<Option<StartNo>>> {
    let mut players = vec![None; card.lines.last()?.board.into()];
    card.lines.iter().for_each(|line| players[usize::from(line.board) - 1] = line.players[side]);
    let squad = &play.team(of.teams[side])?.squad;
    let places = players
        .iter()
        .map(|&no| squad.iter().position(|&it| Some(it) == no && !shared.contains(&it)));
    let is_in_order = places.collect::<Option<Vec<usize>>>().is_some_and(|it| it.is_sorted());
    let is_forfeit = matches!(of.result, MatchResult::Forfeit(_));
    let has_a_cell = |line: &BoardLine| {
        line.game.is_some() || line.result_for(side) == GameResult::Forfeit(true, false)
    };
    let is_told = is_in_order && card.lines.iter().all(has_a_cell);
    let is_away = is_forfeit && players.iter().all(Option::is_none);
    (!is_told && !is_away).then_some(players)
}

fn abnormal(
    kind: char,
    worth: [Option<Points>; 2],
    round: Option<Round>,
    team: Option<TeamNo>,
) -> String {
    let [of_match, of_games] = worth.map(|it| it.map(points).unwrap_or_default());
    let (round, team) = (round.map_or(0, Round::number), team.map_or(0, |no| no.0));
    // A long figure takes the blank column before it.
    format!("299 {kind} {of_match:>5} {of_games:>5}  {round:>3} {team:>4}")
}

fn penalties(play: &TeamPlay, out: &mut String) {
    let forfeit_loss = play.rules.scoring.forfeit_loss;
    if forfeit_loss != Points::ZERO {
        record(out, abnormal('-', [Some(forfeit_loss), None], None, None));
    }
    for it in &play.penalties {
        let of_match = it.in_match.and_then(|no| play.matches[play.match_index(no)?].round);
        let worth = [it.match_points, it.game_points].map(Some);
        record(out, abnormal(' ', worth, of_match.or(it.round), Some(it.team)));
    }
}

/// A TRF has no line for a match without its boards, a void one, or a default that nobody named
/// won. What the file so far lacks of a team's totals goes in as a bonus or penalty.
fn differences(table: &TeamTable<'_>, out: &mut String) {
    let again = crate::trf::read(out, &Options::default(), &mut Notes::new(""));
    let Some(written) = again.as_ref().and_then(TeamTable::of) else { return };
    for (at, team) in table.play().teams.iter().enumerate().take(written.play().teams.len()) {
        let gap = TeamScore::BOTH.map(|score| table.score(at, score) - written.score(at, score));
        if gap != [Points::ZERO; 2] {
            let round = Round::new(written.event().rounds_begun());
            record(out, abnormal(' ', gap.map(Some), round, Some(team.no)));
        }
    }
}
