//! Teams as they are typed or pasted, and new events made of them.

use super::{ChangeError, TeamChange, TeamSettings};
use crate::event::{BySide, Date, Draft, Event, Kind, Round, Side, Team, TeamNo};

/// Each division's name, if it has one, with its teams.
type Listed = Vec<(Option<String>, Vec<Team>)>;

/// From 1 for `Monday`, `Mondays` or `mon`.
fn night(word: &str) -> Option<u8> {
    let word = word.trim().to_lowercase();
    let word = word.trim_end_matches(['s', '.']);
    let is_it = |day: &str| word.len() >= 3 && day.to_lowercase().starts_with(word);
    (1..).zip(Date::WEEKDAYS).find(|&(_, day)| is_it(day)).map(|(number, _)| number)
}

/// Refuses a line whose last part is within two edits of a day's name, but is not one.
fn check_night(line: &str, last: &str) -> Result<(), ChangeError> {
    let (last, typed) = (last.trim(), last.trim().to_lowercase());
    let edits = |day: &str| strsim::osa_distance(&typed, &day.to_lowercase());
    match Date::WEEKDAYS.into_iter().min_by_key(|day| edits(day)) {
        Some(day) if edits(day) <= 2 && night(last).is_none() => Err(ChangeError(format!(
            "In the line “{}”, “{last}” is not a day of the week. Did you mean {day}?",
            line.replace('\t', " ")
        ))),
        _ => Ok(()),
    }
}

/// `Premier:`, or `Division 2` with or without its colon.
fn heading(line: &str) -> Option<&str> {
    let words = Vec::from_iter(line.split_whitespace().map(str::to_lowercase));
    let is_division = words.len() == 2
        && !line.contains(['\t', ','])
        && words.iter().any(|word| ["division", "div", "div."].contains(&&**word));
    line.strip_suffix(':').map(str::trim).or(is_division.then_some(line))
}

/// What is before and after the last comma or dash, or is in closing brackets.
fn with_ending(text: &str) -> Option<(&str, &str)> {
    let bracketed = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let endings = [",", " - ", " – "].into_iter().filter_map(|mark| text.rsplit_once(mark));
    bracketed.or_else(|| endings.min_by_key(|parts| parts.1.len()))
}

/// A name, with any night after it. From a spreadsheet, its club and night in other cells.
fn team(line: &str) -> Result<Team, ChangeError> {
    let mut cells = Vec::from_iter(line.split('\t').map(str::trim).filter(|it| !it.is_empty()));
    if cells.len() > 1 && cells[0].trim_end_matches('.').parse::<u16>().is_ok() {
        cells.remove(0);
    }
    let last = match cells[..] {
        [only] => with_ending(only).map(|(_, last)| last),
        // A line that has its night elsewhere ends in a club.
        [_, ref rest @ ..] if rest.iter().all(|cell| night(cell).is_none()) => rest.last().copied(),
        _ => None,
    };
    last.map_or(Ok(()), |last| check_night(line, last))?;
    if let [only] = cells[..]
        && let Some((name, last)) = with_ending(only).filter(|it| night(it.1).is_some())
    {
        cells = vec![name.trim(), last];
    }
    let mut team = Team::new(TeamNo(0), cells.first().copied().unwrap_or_default());
    for &cell in cells.iter().skip(1) {
        match night(cell) {
            Some(night) if team.night.is_none() => team.night = Some(night),
            None if team.club.is_none() && cell.contains(char::is_alphabetic) => {
                team.club = Some(cell.to_owned());
            }
            _ => {
                return Err(ChangeError(format!(
                    "After {}, “{cell}” is not understood. A team may have a club and a night.",
                    team.name
                )));
            }
        }
    }
    Ok(team)
}

fn divisions(text: &str) -> Result<Listed, ChangeError> {
    let mut listed: Listed = Vec::new();
    let is_column_heads = |line: &str| {
        let mut cells = line.split('\t').take(2).map(|cell| cell.trim().to_lowercase());
        cells.any(|cell| ["team", "teams", "team name"].contains(&&*cell))
    };
    for line in text.lines().map(str::trim).filter(|it| !it.is_empty() && !is_column_heads(it)) {
        match (heading(line), listed.last_mut()) {
            (Some(name), _) => listed.push((Some(name.to_owned()), Vec::new())),
            (None, Some((_, teams))) => teams.push(team(line)?),
            (None, None) => listed.push((None, vec![team(line)?])),
        }
    }
    Ok(listed)
}

/// The teams of a text that has one on each line.
///
/// # Errors
/// If a line is not understood, or begins a division.
pub fn read_teams(text: &str) -> Result<Vec<Team>, ChangeError> {
    let listed = divisions(text)?;
    match listed.iter().find_map(|(name, _)| name.as_ref()) {
        Some(name) => Err(ChangeError(format!("“{name}” is a heading. Give only teams here."))),
        None => Ok(listed.into_iter().flat_map(|(_, teams)| teams).collect()),
    }
}

fn made(terms: TeamSettings, teams: Vec<Team>) -> Result<Event, ChangeError> {
    let empty = Draft { team_play: Some(Box::default()), ..Draft::default() }.validate()?;
    let event = TeamChange::Terms(Box::new(terms)).apply(&empty)?.event;
    Ok(if teams.is_empty() { event } else { TeamChange::Enter(teams).apply(&event)?.event })
}

/// An event of one match, on its first day.
///
/// # Errors
/// If the teams have one name, or the settings are unsound.
pub fn new_match(terms: TeamSettings, names: BySide<&str>) -> Result<Event, ChangeError> {
    let (teams, date) = (BySide::new(TeamNo(1), TeamNo(2)), terms.details.first_day);
    let event = made(terms, Side::BOTH.map(|side| Team::new(teams[side], names[side])).to_vec())?;
    Ok(TeamChange::Add { teams, round: Some(Round::FIRST), date }.apply(&event)?.event)
}

/// One event for each division of a list of teams. Nobody goes up from the first, or down from the
/// last.
///
/// # Errors
/// If the list is not understood, or the settings are unsound.
pub fn new_team_events(terms: &TeamSettings, text: &str) -> Result<Vec<Event>, ChangeError> {
    let mut listed = divisions(text)?;
    if listed.is_empty() {
        listed.push((None, Vec::new()));
    }
    let (count, mut events) = (listed.len(), Vec::new());
    for (at, (name, teams)) in listed.into_iter().enumerate() {
        if name.is_none() && count > 1 {
            let first = &teams[0].name;
            return Err(ChangeError(format!(
                "{first} is in no division. Put a line such as “Division 1:” above it."
            )));
        }
        let mut terms = terms.clone();
        if let Some(name) = name {
            check_division_name(&name, &events)?;
            terms.details.section = Some(name);
        }
        if count > 1 {
            terms.rules.promoted *= u8::from(at > 0);
            terms.rules.relegated *= u8::from(at + 1 < count);
        }
        events.push(made(terms, teams)?);
    }
    Ok(events)
}

fn check_division_name<'e>(
    name: &str,
    others: impl IntoIterator<Item = &'e Event>,
) -> Result<(), ChangeError> {
    let mut names = others.into_iter().filter_map(|other| other.details().section.as_ref());
    match name.is_empty() || names.any(|other| other.eq_ignore_ascii_case(name)) {
        true => Err("Each division needs a name of its own.".into()),
        false => Ok(()),
    }
}

/// Another division of a league, with the settings of `like`.
///
/// # Errors
/// If `like` is not named as a division, or one of `divisions` has this name.
pub fn new_division(
    like: &Event,
    divisions: &[&Event],
    name: &str,
    teams: Vec<Team>,
) -> Result<Event, ChangeError> {
    if like.details().section.is_none() {
        return Err("Give this division a name first, under Settings.".into());
    }
    check_division_name(name, divisions.iter().copied())?;
    let mut terms = TeamSettings { planned_rounds: None, ..TeamSettings::of(like) };
    terms.details.section = Some(name.to_owned());
    terms.details.kept_lines.clear();
    terms.details.round_dates.clear();
    terms.rules.kind = Some(Kind::RoundRobin);
    made(terms, teams)
}

#[cfg(test)]
mod tests {
    use super::read_teams;

    #[test]
    fn a_mistyped_night_is_refused_and_the_day_suggested() {
        let refusal = |text| read_teams(text).unwrap_err().0;
        assert_eq!(
            refusal("Ashby, Monday\nElton, Wendesday"),
            "In the line “Elton, Wendesday”, “Wendesday” is not a day of the week. Did you mean \
             Wednesday?"
        );
        assert!(refusal("Elton\tElton CC\tthrusday").ends_with("Did you mean Thursday?"));

        let teams = read_teams("Elton, Wednesdays\nAshby, North\nMundy").unwrap();
        let read = Vec::from_iter(teams.iter().map(|team| (&*team.name, team.night)));
        assert_eq!(read, [("Elton", Some(3)), ("Ashby, North", None), ("Mundy", None)]);
    }

    #[test]
    fn a_night_may_follow_a_dash_or_be_in_brackets() {
        let teams = read_teams("Elton - Monday\nAshby, North (Wed)\nBrent (B)\nCole - A").unwrap();
        let read = Vec::from_iter(teams.iter().map(|team| (&*team.name, team.night)));
        let without = [("Brent (B)", None), ("Cole - A", None)];
        assert_eq!(read, [[("Elton", Some(1)), ("Ashby, North", Some(3))], without].concat());
    }
}
