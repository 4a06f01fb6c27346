//! The event records and player records of a TRF.

use std::{collections::BTreeMap, fmt::Write};

use wallchart_core::{
    event::{
        Birth, ByeKind, Card, Colour, Date, Entry, EntryKind, Event, GameResult, Issuer, Kind,
        MatchResult, Outcome, Player, Points, Rating, Round, Sex,
    },
    pairing::System,
    standings::Standings,
};

use super::{kept, places, rules::SYSTEM_MARK, teams, write_national::NationalLines, write_rules};
use crate::{
    countries,
    whose::id_of,
    write::{WriteError, on_one_line, trf_lacks},
};

/// Adds a record, ended as in FIDE's own sample.
pub(super) fn record(out: &mut String, text: impl std::fmt::Display) {
    let _ = write!(out, "{text}\r\n");
}

/// At most four characters where that is possible, with a decimal place where there is room.
pub(super) fn points(points: Points) -> String {
    let value = f64::from(points);
    let tenths = format!("{value:.1}");
    if points.hundredths() % 10 == 0 && tenths.len() <= 4 { tenths } else { value.to_string() }
}

pub(crate) fn write(event: &Event, edition_2026: bool) -> Result<String, WriteError> {
    let event = &teams::fitted(event)?;
    check(event)?;
    let rounds = event.cards().iter().filter_map(|card| card.entries().last()?.round).max();
    let width = 92 + 10 * usize::from(rounds.map_or(0, Round::number));
    let mut out = String::with_capacity(1_000 + width * event.players().len());
    let (standings, mut kept) = (Standings::of(event), kept::written(event, edition_2026));
    let national = NationalLines::new(event, &mut kept);
    details(event, national.fide.iter().flatten().count(), &mut out);
    national.heading(&mut out);
    write_rules::before_players(event, edition_2026, &mut out);
    if edition_2026 {
        teams::write::rules(event, kept.iter().any(|line| line.code() == "192"), &mut out);
    }
    kept::write(&kept, true, &mut out);
    places::write(&standings, &mut out);

    let ranks = places::ranks(&standings);
    let order = &event.rules().pairing_order;
    let lines: Vec<usize> = match order.is_empty() {
        true => (0..ranks.len()).collect(),
        false => order.iter().filter_map(|&no| event.index_of(no)).collect(),
    };
    let defaults = teams::write::won_by_default(event);
    // The last rounds may have only matches that were forfeited.
    let matches = event.team_play().into_iter().flat_map(|play| &play.matches);
    let forfeits = matches.filter(|it| matches!(it.result, MatchResult::Forfeit(_)));
    let of_matches = forfeits.filter_map(|it| it.round).max().map_or(0, Round::number);
    for at in lines {
        let (player, card) = (&event.players()[at], &event.cards()[at]);
        player_fields(player, national.fide[at], card.score(), ranks[at], &mut out);
        let last = card.entries().last().and_then(|e| e.round).map_or(0, Round::number);
        for round in Round::up_to(last.max(of_matches)) {
            match card.in_round(round) {
                [_] if defaults.contains(&(player.no, Some(round))) => out.push_str("  0000 - +"),
                [entry] => cell(event, entry, &mut out),
                _ if round.number() <= of_matches => out.push_str("  0000 - Z"),
                _ => out.push_str("          "),
            }
        }
        record(&mut out, "");
    }
    national.after_players(&mut out);
    teams::write::teams(event, edition_2026, &mut out);
    write_rules::after_players(event, edition_2026, &mut out);
    kept::write(&kept, false, &mut out);
    Ok(out)
}

fn check(event: &Event) -> Result<(), WriteError> {
    let has_double_round =
        |card: &Card| card.entries().array_windows().any(|[a, b]| a.round == b.round);
    let lack = if event.rounds().is_none() || event.byes().iter().any(|bye| bye.round.is_none()) {
        "needs the round of every game, and this event does not give them"
    } else if event.games().iter().any(|game| game.colours_unknown && game.result.is_played()) {
        "needs the colours of every game played, and this event does not give them"
    } else if event.cards().iter().any(has_double_round) {
        "holds one game a round for each player, and this event has more"
    } else if event.players().last().is_none_or(|player| player.no.0 > 9_999) {
        "needs players with starting numbers up to 9999"
    } else {
        return Ok(());
    };
    Err(trf_lacks(lack))
}

fn slashed(date: Date) -> String {
    date.to_string().replace('-', "/")
}

/// `rated` counts those who have a FIDE rating.
fn details(event: &Event, rated: usize, out: &mut String) {
    let details = event.details();
    let name = [Some(&details.name), details.section.as_ref()].into_iter().flatten();
    let name = name.map(String::as_str).collect::<Vec<&str>>().join(", ");
    let kind = event.rules().kind.map(|kind| match kind {
        Kind::RoundRobin => "Individual: Round-Robin",
        Kind::Knockout => "Individual: Knockout",
        Kind::Swiss | Kind::Ladder => "Individual: Swiss-System",
    });
    // The codes of line 192 name only FIDE's systems, and none of their settings.
    let kind = kind.map(|kind| match &event.rules().pairing_system {
        Some(system) if !System::is_lacking(system) => format!("{kind}{SYSTEM_MARK}{system})"),
        _ => kind.to_owned(),
    });
    let records = [
        ("012", Some(name)),
        ("022", details.venue.clone()),
        ("032", details.federation.clone()),
        ("042", details.first_day.map(slashed)),
        ("052", details.last_day.map(slashed)),
        ("062", Some(event.players().len().to_string())),
        ("072", Some(rated.to_string())),
        ("082", event.team_play().map(|play| play.teams.len().to_string())),
        (
            "092",
            kind.or(event.team_play().map(|play| teams::write::kind_in_words(play).to_owned())),
        ),
        ("102", details.arbiter.clone()),
    ];
    let deputies = details.deputies.iter().map(|deputy| ("112", Some(deputy.clone())));
    let times = [("122", details.time_control.clone()), ("132", round_dates(&details.round_dates))];
    for (code, text) in records.into_iter().chain(deputies).chain(times) {
        if let Some(text) = text {
            record(out, format_args!("{code} {}", on_one_line(&text)));
        }
    }
}

fn round_dates(dates: &BTreeMap<Round, Date>) -> Option<String> {
    let short = |round| dates.get(&round).map_or(" ".repeat(8), |&day| slashed(day).split_off(2));
    let days: Vec<String> = Round::up_to(dates.keys().last()?.number()).map(short).collect();
    Some(format!("{:87}{}", "", days.join("  ")))
}

/// Nothing if it is too wide, since a number that is cut short would be another number.
pub(super) fn fitting(value: Option<impl ToString>, width: usize) -> String {
    let text = value.map(|value| on_one_line(&value.to_string()).into_owned());
    text.filter(|text| text.chars().count() <= width).unwrap_or_default()
}

/// Columns 5 to 47 of a player's line.
pub(super) fn identity(player: &Player) -> String {
    let sex = match player.sex {
        Some(Sex::Female) => 'w',
        Some(Sex::Male) => 'm',
        None => ' ',
    };
    format!(
        "{:>4} {sex}{:>3} {:33.33}",
        player.no,
        fitting(player.title, 3),
        on_one_line(&player.name)
    )
}

fn player_fields(
    player: &Player,
    rating: Option<Rating>,
    score: Points,
    rank: Option<u32>,
    out: &mut String,
) {
    let born = match player.born {
        Some(Birth::Day(day)) => slashed(day),
        Some(Birth::Year(year)) => format!("{year}/00/00"),
        None => String::new(),
    };
    let _ = write!(
        out,
        "001 {} {:>4} {:3} {:>11} {born:10.10} {:>4} {:>4}",
        identity(player),
        fitting(rating, 4),
        fitting(player.federation.as_deref().and_then(countries::in_three_letters), 3),
        fitting(id_of(player, Issuer::Fide), 11),
        fitting(Some(points(score)), 4),
        fitting(rank, 4),
    );
}

fn cell(event: &Event, entry: &Entry, out: &mut String) {
    let game = entry.game.map(|game| &event.games()[game]);
    let unrated = game.is_some_and(|game| game.unrated);
    let result = match entry.kind {
        EntryKind::Played { outcome, .. } => match (outcome, unrated) {
            (Outcome::Win, false) => '1',
            (Outcome::Draw, false) => '=',
            (Outcome::Loss, false) => '0',
            (Outcome::Win, true) => 'W',
            (Outcome::Draw, true) => 'D',
            (Outcome::Loss, true) => 'L',
        },
        EntryKind::Forfeit { won: true, .. } => '+',
        EntryKind::Forfeit { won: false, .. } => '-',
        EntryKind::Pending { .. } => match game.map(|game| game.result) {
            Some(GameResult::Adjourned) => '?',
            _ => ' ',
        },
        EntryKind::Bye(ByeKind::Pairing) => 'U',
        EntryKind::Bye(ByeKind::Full) => 'F',
        EntryKind::Bye(ByeKind::Half) => 'H',
        EntryKind::Bye(_) | EntryKind::Absent => 'Z',
    };
    let colour = match entry.colour() {
        Some(Colour::White) => 'w',
        Some(Colour::Black) => 'b',
        None => '-',
    };
    let _ = match entry.opponent() {
        Some(opponent) => write!(out, "  {:>4} {colour} {result}", event.players()[opponent].no),
        None => write!(out, "  0000 - {result}"),
    };
}

pub(crate) fn write_only(events: &[Event], is_2026: bool) -> Result<Vec<u8>, WriteError> {
    match events {
        [event] => write(event, is_2026).map(String::into_bytes),
        _ => Err(WriteError(format!("a TRF holds one event, and there are {}", events.len()))),
    }
}
