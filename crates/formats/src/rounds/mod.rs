//! Makes one event of files that hold a round each.

mod names;
mod parts;
mod teams;

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    event::{Draft, Event, Player, StartNo},
    people::Entrants,
    sorting::CompactSort,
    words::listed,
};

use self::parts::Part;
use crate::{
    Format, NoteKind, Reading,
    assemble::{
        from_games::{note_missed_rounds, number, set_dates},
        from_matches::team_key,
    },
    dates::days_between,
    note::{Notes, quoted},
};

/// No event rests for longer between two rounds.
const LONGEST_BREAK_IN_DAYS: i32 = 183;
const MOST_ALIKE: usize = 10;

/// Joins the events that are rounds of one: they have one name and section, mostly the same
/// players, and different rounds. The round may be in the name of the event or of its file.
///
/// The whole takes the place of its first round, and that reading gets a note. The other rounds
/// leave their readings, which may then have no event.
pub fn join_rounds<'a>(readings: impl IntoIterator<Item = &'a mut Reading>) {
    let mut readings = Vec::from_iter(readings.into_iter().filter(|it| may_hold_a_round(it)));
    if readings.iter().map(|reading| reading.events.len()).sum::<usize>() < 2 {
        return;
    }
    let mut by_name: BTreeMap<[String; 3], Vec<Part>> = BTreeMap::new();
    for (at, reading) in readings.iter().enumerate() {
        for part in (0..reading.events.len()).filter_map(|index| Part::new(reading, (at, index))) {
            by_name.entry(part.key()).or_default().push(part);
        }
    }
    let groups = by_name.into_values().filter(|parts| could_join(parts)).flat_map(by_season);
    let groups = groups.filter(|parts| could_join(parts)).flat_map(by_players).flat_map(by_folder);
    let mut gone = BTreeSet::new();
    for mut parts in groups.filter(|parts| could_join(parts)) {
        parts.compact_sort_by_key(|part| part.first_round);
        let ((home, index), mut notes) = (parts[0].place, Notes::new(&parts[0].file));
        if let Some(event) = joined(&parts, &mut notes) {
            parts.iter().for_each(|part| drop_missed_rounds(part, readings[part.place.0]));
            gone.extend(parts[1..].iter().map(|part| part.place));
            readings[home].events[index] = event;
        }
        // A workbook's sheets have been through this once already.
        let mut notes = notes.finish();
        notes.retain(|note| !readings[home].notes.contains(note));
        readings[home].notes.extend(notes);
    }
    for (at, reading) in readings.iter_mut().enumerate() {
        let mut indexes = 0..;
        reading.events.retain(|_| indexes.next().is_some_and(|it| !gone.contains(&(at, it))));
    }
}

/// Some formats hold whole events, whatever their names.
pub fn may_hold_a_round(reading: &Reading) -> bool {
    !matches!(reading.format, Format::Json | Format::Trf | Format::Collection)
        && !reading.events.is_empty()
}

fn could_join(parts: &[Part]) -> bool {
    parts.iter().any(|part| part.first_round != parts[0].first_round)
}

fn overlap(parts: &[Part]) -> Option<[&Part; 2]> {
    let mut parts = Vec::from_iter(parts);
    parts.compact_sort_by_key(|part| part.first_round);
    parts.array_windows().copied().find(|[a, b]| b.first_round <= a.last_round)
}

/// A long break ends an event, and so does a later return to round 1.
fn by_season(mut parts: Vec<Part>) -> Vec<Vec<Part>> {
    parts.compact_sort_by_key(|part| (part.event.span().map(|days| days.0), part.first_round));
    let (mut seasons, mut latest_day): (Vec<Vec<Part>>, _) = (Vec::new(), None);
    for part in parts {
        let days = part.event.span();
        let rest = latest_day.zip(days).map_or(0, |(latest, days)| days_between(latest, days.0));
        let begins_anew =
            rest > LONGEST_BREAK_IN_DAYS || rest > 0 && part.first_round.number() == 1;
        latest_day = latest_day.max(days.map(|days| days.1));
        match seasons.last_mut().filter(|_| !begins_anew) {
            Some(season) => season.push(part),
            None => seasons.push(vec![part]),
        }
    }
    seasons
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Entrant {
    Person(u32),
    Team(String),
}

/// Sections are not always named. A round goes with those that share most of its players,
/// or of its teams, whose players change.
fn by_players(parts: Vec<Part>) -> Vec<Vec<Part>> {
    let events = Vec::from_iter(parts.iter().map(|part| part.event.clone()));
    let entrants = Entrants::of(&Vec::from_iter(&events));
    let mut sections: Vec<(BTreeSet<Entrant>, Vec<Part>)> = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        let own: Vec<_> = match part.event.team_play() {
            Some(play) => {
                play.teams.iter().map(|team| Entrant::Team(team_key(&team.name))).collect()
            }
            None => entrants.in_event(index).iter().copied().map(Entrant::Person).collect(),
        };
        let shares_most = |(known, _): &&mut (BTreeSet<Entrant>, _)| {
            2 * own.iter().filter(|person| known.contains(person)).count()
                > own.len().min(known.len())
        };
        match sections.iter_mut().find(shares_most) {
            Some((known, section)) => {
                known.extend(own);
                section.push(part);
            }
            None => sections.push((own.into_iter().collect(), vec![part])),
        }
    }
    sections.into_iter().map(|(_, parts)| parts).collect()
}

/// Where a round is there twice, each folder may be an event of its own.
fn by_folder(parts: Vec<Part>) -> Vec<Vec<Part>> {
    if overlap(&parts).is_none() {
        return vec![parts];
    }
    let mut folders: BTreeMap<String, Vec<Part>> = BTreeMap::new();
    parts.into_iter().for_each(|part| folders.entry(part.folder.clone()).or_default().push(part));
    folders.into_values().collect()
}

/// The parts are in order of round.
fn joined(parts: &[Part], notes: &mut Notes) -> Option<Event> {
    let name = parts[0].name_of_the_whole(parts[parts.len() - 1].last_round);
    let mut refuse = |why: String| {
        let cause =
            format!("the rounds of {} are not combined into one event: {why}", quoted(&name));
        notes.warn(NoteKind::Assumed, cause).hint("each is read as an event of its own");
        None
    };
    if let Some([one, other]) = overlap(parts) {
        let (round, [one, other]) = (other.first_round, [one, other].map(Part::source));
        return refuse(format!("{one} and {other} both have round {round}"));
    }
    if parts.iter().any(|part| part.event.rules().scoring != parts[0].event.rules().scoring) {
        return refuse("they give different points for a result".to_owned());
    }
    let entrants = Entrants::of(&Vec::from_iter(parts.iter().map(|part| &part.event)));
    let mut draft = merged(parts, &entrants);
    draft.details.name.clone_from(&name);
    let event = match draft.validate() {
        Ok(event) => event,
        Err(faults) => return refuse(faults.to_string()),
    };
    let mut sources = Vec::from_iter(parts.iter().map(Part::source));
    sources.dedup();
    let (first, last) = (parts[0].first_round, parts[parts.len() - 1].last_round);
    let cause = format!(
        "rounds {first} to {last}, in {}, are read as one event, {}",
        listed(sources),
        quoted(&event.title())
    );
    notes.remark(NoteKind::Assumed, cause);
    for [before, after] in parts.array_windows() {
        let next = before.last_round.number() + 1;
        if next < after.first_round.number() {
            let cause = format!("{} has no round {next} among these files", quoted(&name));
            notes.warn(NoteKind::LeftOut, cause).hint("add the file of that round");
        }
    }
    for ([one, other], reason) in entrants.alike().into_iter().take(MOST_ALIKE) {
        let cause =
            format!("{} and {} may be the same player: {reason}", quoted(one), quoted(other));
        let hint = "they are counted as two; if they are one person, use one spelling, or in a \
                    rating list join them under People";
        notes.warn(NoteKind::Assumed, cause).hint(hint);
    }
    if event.team_play().is_none() {
        note_missed_rounds(&event, notes);
    }
    Some(event)
}

fn merged(parts: &[Part], entrants: &Entrants) -> Draft {
    let Draft { mut details, mut rules, .. } = parts[0].event.to_draft();
    details.section.clone_from(&parts[0].section);
    // The order after one round says nothing of the whole.
    rules.placings.clear();
    let players: Vec<Player> = entrants.players();
    let mut draft = Draft { details, rules, players, ..Draft::default() };
    for (index, part) in parts.iter().enumerate() {
        let (event, people) = (&part.event, entrants.in_event(index));
        let person = |no| StartNo(event.index_of(no).map_or(0, |at| people[at]));
        let only_day = event.span().filter(|days| days.0 == days.1).map(|days| days.0);
        let matches = event.team_play().map(|play| {
            let whole = draft.team_play.get_or_insert_default();
            let before = whole.matches.len();
            let numbers = teams::add(whole, play, part.first_round, person);
            whole.matches[before..].iter_mut().for_each(|it| it.date = it.date.or(only_day));
            numbers
        });
        for game in event.games() {
            let date = event.day_of(game).or(only_day);
            let game = draft.games.push_mut(game.clone());
            (game.first, game.second) = (person(game.first), person(game.second));
            (game.round, game.date) = (game.round.or(Some(part.first_round)), date);
            if let Some((seat, matches)) = game.in_match.as_mut().zip(matches.as_ref()) {
                seat.no = matches.get(&seat.no).copied().unwrap_or(seat.no);
            }
        }
        for bye in event.byes() {
            let bye = draft.byes.push_mut(bye.clone());
            (bye.player, bye.round) = (person(bye.player), bye.round.or(Some(part.first_round)));
        }
        let (details, own) = (&mut draft.details, event.details());
        details.last_day = details.last_day.max(own.last_day);
        details.venue = details.venue.take().or_else(|| own.venue.clone());
        details.time_control = details.time_control.take().or_else(|| own.time_control.clone());
    }
    number(&mut draft);
    set_dates(&mut draft);
    draft
}

/// By itself, a later round seemed to lack all those before it.
fn drop_missed_rounds(part: &Part, reading: &mut Reading) {
    let mut missed = Notes::new("");
    note_missed_rounds(&part.event, &mut missed);
    for missed in missed.finish() {
        reading.notes.retain(|note| note.cause != missed.cause);
    }
}
