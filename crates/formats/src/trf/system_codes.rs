//! Line 192: the kind of event and its pairing system, in FIDE's code.

use wallchart_core::{
    event::{Date, Event, EventRules, Kind, Round},
    pairing::System,
};

/// `FIDE_DUTCH` with no year means the edition in force on the first day.
fn is_before_2026_rules(first_day: Option<Date>) -> bool {
    first_day.is_some() && first_day < Date::new(2026, 2, 1)
}

/// A system that Wallchart lacks keeps its code, so that no other is used in its place unasked.
pub(super) fn read(code: &str, first_day: Option<Date>, rules: &mut EventRules) {
    let code = code.to_uppercase();
    let has = |parts: &[&str]| parts.iter().any(|part| code.contains(part));
    rules.kind = match () {
        () if has(&["TEAM"]) => rules.kind,
        () if has(&["SWISS", "DUTCH", "DUBOV", "BURSTEIN"]) => Some(Kind::Swiss),
        () if has(&["ROUNDROBIN", "SCHILLER", "SCHEVENINGEN"]) => Some(Kind::RoundRobin),
        () if has(&["KNOCKOUT"]) => Some(Kind::Knockout),
        () => rules.kind,
    };
    let system = swiss_system(&code, first_day).or_else(|| round_robin(&code));
    rules.pairing_system = system.or(Some(code));
}

fn swiss_system(code: &str, first_day: Option<Date>) -> Option<String> {
    let (code, settings) =
        code.strip_suffix("_BAKU").map_or((code, ""), |it| (it, ":accelerate=baku"));
    let system = match code.strip_prefix("FIDE_").unwrap_or(code) {
        "DUTCH" if is_before_2026_rules(first_day) => "dutch-2017",
        "DUTCH_2017" => "dutch-2017",
        "DUTCH" | "DUTCH_2025" | "DUTCH_2026" => "dutch",
        "DUBOV" | "DUBOV_2026" => "dubov",
        "BURSTEIN" | "BURSTEIN_2026" => "burstein",
        _ => return None,
    };
    Some(format!("{system}{settings}"))
}

/// Only FIDE's double round robin departs from the Berger tables, by swapping two rounds.
fn round_robin(code: &str) -> Option<String> {
    let cycles: u8 = match code {
        "FIDE_DOUBLEROUNDROBIN" => return Some("round-robin:cycles=2".to_owned()),
        "FIDE_ROUNDROBIN" | "BERGER_ROUNDROBIN" => 1,
        "BERGER_DOUBLEROUNDROBIN" => 2,
        _ => code
            .strip_prefix("BERGER_ROUNDROBIN_G")?
            .parse()
            .ok()
            .filter(|it| (1..100).contains(it))?,
    };
    Some(format!("round-robin:cycles={cycles}{}", if cycles == 2 { ":swap=no" } else { "" }))
}

/// Line 092 says the same of an event with no known system, in words that no engine refuses.
pub(super) fn of(event: &Event) -> Option<String> {
    let rules = event.rules();
    let Some(system) = &rules.pairing_system else {
        // A custom code would keep the rounds that are left from being paired.
        let is_over =
            event.rounds() >= rules.planned_rounds.map(Round::number).max(Some(cycle(event)));
        return match (rules.kind?, cycles(event, "")) {
            (Kind::RoundRobin, 1) => is_over.then(|| "CUSTOM_ROUNDROBIN".to_owned()),
            (Kind::RoundRobin, _) => Some(round_robin_code(event, "")),
            (Kind::Swiss | Kind::Knockout | Kind::Ladder, _) => None,
        };
    };
    let code = match (system.split(':').next()?, is_before_2026_rules(event.details().first_day)) {
        _ if System::is_lacking(system) => return Some(system.clone()),
        ("dutch" | "swiss", false) | ("dutch-2017", true) => "FIDE_DUTCH",
        ("dutch" | "swiss", true) => "FIDE_DUTCH_2025",
        ("dutch-2017", false) => "FIDE_DUTCH_2017",
        ("dubov", _) => "FIDE_DUBOV",
        ("burstein", _) => "FIDE_BURSTEIN",
        ("round-robin", _) => return Some(round_robin_code(event, system)),
        ("knockout", _) => "CUSTOM_KNOCKOUT",
        _ => "CUSTOM_SWISS",
    };
    let baku = system.contains("accelerate=baku") && code.starts_with("FIDE");
    Some(format!("{code}{}", if baku { "_BAKU" } else { "" }))
}

fn round_robin_code(event: &Event, system: &str) -> String {
    match cycles(event, system) {
        1 => "BERGER_ROUNDROBIN".to_owned(),
        2 if system.contains("swap=no") => "BERGER_DOUBLEROUNDROBIN".to_owned(),
        2 => "FIDE_DOUBLEROUNDROBIN".to_owned(),
        cycles => format!("BERGER_ROUNDROBIN_G{cycles}"),
    }
}

/// The rounds in which everybody meets everybody once.
fn cycle(event: &Event) -> u8 {
    u8::try_from(event.players().len().max(2).next_multiple_of(2) - 1).unwrap_or(u8::MAX)
}

fn cycles(event: &Event, system: &str) -> u8 {
    let stated =
        system.split(':').find_map(|setting| setting.strip_prefix("cycles=")?.parse().ok());
    let rounds = event.rules().planned_rounds.map(Round::number).max(event.rounds());
    stated.unwrap_or(rounds.unwrap_or(0).div_ceil(cycle(event)).max(1))
}
