//! The rules that a round breaks, however it was paired.

use crate::{
    event::{ByeKind, Colour, Entry, EntryKind, Event, Kind, RepeatRule, Round},
    pairing::{System, check},
    people::forename_first,
    words::counted,
};

const BASIC: &str = "FIDE’s basic rules for a Swiss (C.04.1)";

/// A sentence for each rule that a round's boards break, and one if the event's own system would
/// pair it otherwise. A round that is just as the system gives it has none.
pub fn breaches(event: &Event, round: Round) -> Vec<String> {
    let system = System::of_event(event).ok();
    let keizer = system.as_ref().and_then(System::keizer).map(|it| it.repeats);
    if let Some(rule) = keizer.or(event.rules().nights.map(|it| it.repeats)) {
        return of_night(event, round, rule);
    }
    let checked = system.as_ref().and_then(|system| check(&event.after_round(round), system).ok());
    let of_round =
        checked.as_ref().and_then(|all| all.rounds.iter().find(|check| check.round == round));
    if of_round.is_some_and(|check| check.agrees()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (at, card) in event.cards().iter().enumerate() {
        let Some(entry) = card.in_round(round).first() else { continue };
        let earlier =
            &card.entries()[..card.entries().partition_point(|entry| entry.round < Some(round))];
        found.extend(of_pair(event, round, at, entry, earlier));
        if event.kind() == Kind::Swiss {
            let name = forename_first(event.label_at(at));
            let faults = of_colour(entry, earlier).into_iter().chain(of_bye(entry, earlier));
            found.extend(faults.map(|fault| format!("{name} {fault}, which breaks {BASIC}.")));
        }
    }
    if let (Some(system), Some(check)) = (system, of_round) {
        let (title, count) = (system.title(), check.event_only.len());
        found.push(match (&check.deadlock, count) {
            (Some(_), _) => format!("{title} has no legal pairing for this round."),
            (_, 0) => format!("{title} would pair more of these players."),
            (_, 1) => format!("{title} would pair one board differently."),
            _ => format!("{title} would pair {count} boards differently."),
        });
    }
    found
}

/// Latecomers change the field after it is paired, so a night is not compared with its system.
fn of_night(event: &Event, night: Round, rule: RepeatRule) -> Vec<String> {
    let mut found = Vec::new();
    for (at, card) in event.cards().iter().enumerate() {
        let opponent = card.in_round(night).first().and_then(Entry::opponent);
        let Some(opponent) = opponent.filter(|&opponent| at < opponent) else { continue };
        let games =
            card.entries().iter().filter(|it| it.played().is_some_and(|it| it.0 == opponent));
        let mut met = Vec::from_iter(games.filter_map(|it| it.round).filter(|&it| it < night));
        met.dedup();
        let lately = met.last().filter(|last| night.number() - last.number() <= rule.gap);
        let often = rule.meetings.filter(|&most| met.len() >= most.into());
        let faults = [
            lately.map(|last| format!("met as recently as night {last}")),
            often.map(|_| format!("have met {} already", counted(met.len(), "time"))),
            is_banned(event, night, [at, opponent]).then(|| "are a forbidden pairing".to_owned()),
        ];
        let [a, b] = [at, opponent].map(|player| event.label_at(player));
        found.extend(faults.into_iter().flatten().map(|fault| format!("{a} and {b} {fault}.")));
    }
    found
}

fn is_banned(event: &Event, round: Round, players: [usize; 2]) -> bool {
    event.rules().forbidden.iter().any(|group| {
        (group.first_round..=group.last_round).contains(&round)
            && players.iter().all(|&at| group.players.contains(&event.players()[at].no))
    })
}

fn of_pair(
    event: &Event,
    round: Round,
    at: usize,
    entry: &Entry,
    earlier: &[Entry],
) -> Vec<String> {
    let Some(opponent) = entry.opponent().filter(|&opponent| at < opponent) else {
        return Vec::new();
    };
    let [a, b] = [at, opponent].map(|player| &event.players()[player]);
    let met = earlier.iter().find(|entry| entry.played().is_some_and(|game| game.0 == opponent));
    let met = met.and_then(|entry| entry.round).filter(|_| event.kind() == Kind::Swiss);
    let faults = [
        met.map(|met| format!("met in round {met}, and a second game breaks {BASIC}")),
        is_banned(event, round, [at, opponent]).then(|| "are a forbidden pairing".to_owned()),
    ];
    faults
        .into_iter()
        .flatten()
        .map(|fault| {
            format!("{} and {} {fault}.", forename_first(&a.name), forename_first(&b.name))
        })
        .collect()
}

fn of_colour(entry: &Entry, earlier: &[Entry]) -> Option<String> {
    let colour = entry.colour()?;
    let had: Vec<Colour> =
        earlier.iter().filter(|entry| entry.played().is_some()).filter_map(Entry::colour).collect();
    let same = 1 + had.iter().filter(|&&earlier| earlier == colour).count();
    let excess = (2 * same).saturating_sub(had.len() + 1);
    match had.ends_with(&[colour; 2]) {
        true => Some(format!("has {colour} for the third time running")),
        false => {
            (excess > 2).then(|| format!("has had {colour} {excess} more times than {}", !colour))
        }
    }
}

fn of_bye(entry: &Entry, earlier: &[Entry]) -> Option<String> {
    let gift = |entry: &Entry| match entry.kind {
        EntryKind::Bye(ByeKind::Pairing | ByeKind::Full) => Some(("a bye", entry.round?)),
        EntryKind::Forfeit { won: true, .. } => Some(("a win by forfeit", entry.round?)),
        EntryKind::Played { .. }
        | EntryKind::Forfeit { .. }
        | EntryKind::Pending { .. }
        | EntryKind::Bye(ByeKind::Half | ByeKind::Zero)
        | EntryKind::Absent => None,
    };
    let (what, round) =
        earlier.iter().find_map(gift).filter(|_| entry.kind == EntryKind::Bye(ByeKind::Pairing))?;
    Some(format!("has the bye after {what} in round {round}"))
}
