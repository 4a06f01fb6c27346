//! What the lines above a table say of the event.

use wallchart_core::event::{Date, Details, Round};

use super::TextRow;
use crate::{DateOrder, dates::ParsedDate, fields::filled, headings};

/// Lines that name the kind of table or the program, and not the event.
const CAPTIONS: &str = "chess-results|last update|crosstable|cross table|cross-table|final ranking|\
    standings|starting rank|pairings/results|board pairings|grille américaine|fortschrittstabelle|\
    kreuztabelle|rangliste|tabellone|classifica|clasificación|classement|generated|exported|sep=|http|\
    servertime|pairing of|paarungsliste|```";

fn is_caption(text: &str) -> bool {
    let text = text.to_lowercase();
    CAPTIONS.split('|').any(|caption| text.contains(caption))
}

/// The first line that could be a name. A caption at its end is dropped.
pub(crate) fn name<'a>(lines: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // Such as `date: 2010-01-01`, in the front matter of a Markdown page.
    let is_a_setting = |line: &str| {
        line.starts_with("---")
            || line
                .split_once(": ")
                .is_some_and(|(key, _)| key.bytes().all(|it| it.is_ascii_lowercase()))
    };
    let mut lines = lines.into_iter().filter(|line| {
        !line.contains(" : ")
            && !is_a_setting(line)
            && line.len() < 300
            && round_heading(line).is_none()
    });
    lines.find_map(|line| {
        let line = line.trim_start_matches(['#', ' ']).trim_matches('*');
        let before_caption = [" - ", ": ", ", "].iter().filter_map(|mark| line.rsplit_once(mark));
        let mut forms = [line].into_iter().chain(before_caption.map(|(name, _)| name));
        forms
            .find(|form| !is_caption(form) && form.contains(char::is_alphabetic))
            .map(str::to_owned)
    })
}

/// Words of which events' names are made.
const EVENT_WORDS: &str = "open championship championships congress cup memorial tournament trophy masters \
    league swiss blitz rapid rapidplay classic festival major minor challengers juniors ladder turnier \
    meisterschaft pokal tournoi championnat torneo campeonato campionato toernooi kampioenschap";

/// The line that names the event, among those above its table. A page that was copied whole has its
/// menus and notices there too.
pub(crate) fn event_name(lines: &[String]) -> Option<String> {
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    let is_the_stamp = |line: &&str| {
        let has_time =
            line.split([' ', ',']).any(|word| word.len() == 8 && word.matches(':').count() == 2);
        has_time && line.contains(['.', '/']) && !line.to_lowercase().contains("servert")
    };
    // Chess-Results has the name just above the time of its last update.
    let stamp =
        lines.iter().position(is_the_stamp).filter(|&at| at > 3 && !lines[at - 1].contains(" : "));
    let front_matter = || lines.iter().find_map(|line| line.strip_prefix("title:"));
    if let Some(line) = stamp.map(|at| lines[at - 1]).or_else(front_matter) {
        return name([line.trim_matches([' ', '"', '\''])]);
    }
    let names: Vec<String> = lines.iter().filter_map(|line| name([*line])).collect();
    let merit = |name: &&String| {
        let words: Vec<String> = name.split(' ').map(headings::key).collect();
        let is_telling = words.iter().any(|word| EVENT_WORDS.split(' ').any(|known| known == word));
        let has_year = words
            .iter()
            .any(|word| word.parse().is_ok_and(|year: u16| (1850..2100).contains(&year)));
        let is_a_phrase = (2..=12).contains(&words.len())
            && !name.ends_with(['.', '!', '?'])
            && !name.contains('©');
        (is_a_phrase, is_telling, has_year && words.len() > 2)
    };
    // Under a few lines, the first is the title. Among equals, `max_by_key` takes the last.
    match names.len() {
        0..=3
            if names
                .first()
                .is_none_or(|first| names.iter().all(|it| !merit(&it).1) || merit(&first).0) =>
        {
            names.first()
        }
        _ => names.iter().rev().max_by_key(merit),
    }
    .cloned()
}

/// Rows of one cell, or of two where a title has the delimiter in it.
pub(crate) fn lines(above: &[TextRow]) -> Vec<String> {
    let is_title = |row: &&TextRow| row.filled().count() <= 2;
    above
        .iter()
        .filter(is_title)
        .map(|row| row.filled().collect::<Vec<&str>>().join(", "))
        .collect()
}

/// Chess-Results writes `Key : value` lines.
pub(crate) fn details(lines: &[String]) -> Details {
    let mut details = Details { name: event_name(lines).unwrap_or_default(), ..Details::default() };
    for (key, value) in lines.iter().filter_map(|line| line.split_once(':')) {
        let value = value.trim();
        match headings::key(key).as_str() {
            "location" | "venue" | "ort" => details.venue = filled(value),
            "chiefarbiter" | "hauptschiedsrichter" => details.arbiter = filled(value),
            "date" | "dates" | "datum" => {
                let days: Vec<Date> = certain_days(value).collect();
                (details.first_day, details.last_day) =
                    (days.first().copied(), days.last().copied());
            }
            key if key.starts_with("timecontrol") => details.time_control = filled(value),
            _ => {}
        }
    }
    details
}

/// The system that a title such as `Yeovil (Crouch pairings)` names. The others' names are common words.
pub(crate) fn pairing_system(title: &str) -> Option<String> {
    let title = title.to_lowercase();
    let is_named = |name: &&str| {
        ["pairing", "system"].iter().any(|word| title.contains(&format!("{name} {word}")))
    };
    ["crouch", "dubov", "burstein", "monrad", "koltanowski"]
        .into_iter()
        .find(is_named)
        .map(str::to_owned)
}

/// The dates in a sentence that can be read in one way only. With dots, the day comes first.
fn certain_days(text: &str) -> impl Iterator<Item = Date> {
    text.split([' ', ',', '(', ')']).filter_map(|word| match ParsedDate::of(word)? {
        ParsedDate::Certain(day) => Some(day),
        figures if word.contains('.') => figures.read(DateOrder::DayFirst),
        ParsedDate::Year(_) | ParsedDate::Figures(_) => None,
    })
}

/// Words that may stand before the round in the heading of its games.
const LEAD_IN: &str = "pairing pairings results result of for the paarungsliste paarungen ergebnisse \
    ergebnisliste der appariements resultats de la emparejamientos resultados abbinamenti del";

/// A line that is a date and no more, perhaps with its weekday.
pub(crate) fn day_heading(text: &str) -> Option<Date> {
    let words =
        text.split(' ').filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2);
    let ParsedDate::Certain(day) = ParsedDate::of(text)? else { return None };
    let has_weekday = words
        .clone()
        .next()
        .is_some_and(|word| word.trim_end_matches(',').ends_with("day") || word.len() <= 4);
    (text.len() > 7 && words.count() <= 1 + usize::from(has_weekday) && !text.contains(':'))
        .then_some(day)
}

/// `3`, `3rd`, `third` or `three`.
fn count(word: &str) -> Option<u32> {
    const WORDS: [&str; 2] = [
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh",
        "one two three four five six seven eight nine ten eleven",
    ];
    let figures =
        ["st", "nd", "rd", "th", "e", "a", "ª", "º"].iter().find_map(|end| word.strip_suffix(end));
    let spelt = || {
        WORDS.iter().find_map(|words| {
            (1..).zip(words.split(' ')).find(|(_, it)| it.eq_ignore_ascii_case(word))
        })
    };
    figures.unwrap_or(word).parse().ok().or_else(|| spelt().map(|(number, _)| number))
}

/// `Round 3 on 2026/08/08`, `3. Runde`, `Third round`, `R3` or `Pairing of round 3`.
pub(crate) fn round_heading(text: &str) -> Option<(Round, Option<Date>)> {
    let leads_in = |word: &&str| {
        let key = headings::key(word);
        LEAD_IN.split(' ').any(|known| known == key)
    };
    let words = text.split([' ', ':', '.', ',', '#', '*']).filter(|word| !word.is_empty());
    let mut words = words.skip_while(leads_in);
    let (first, second) = (words.next()?, words.next().unwrap_or_default());
    let (word, number) = match (count(first), count(second)) {
        (Some(number), _) => (headings::key(second), number),
        (_, Some(number)) => (headings::key(first), number),
        _ => headings::numbered(first)?,
    };
    Some((
        Round::new(number).filter(|_| headings::is_round_word(&word))?,
        certain_days(text).next(),
    ))
}

#[test]
fn a_title_names_a_system_only_as_one() {
    assert_eq!(pairing_system("Yeovil, 1995 (Crouch pairings)").as_deref(), Some("crouch"));
    assert_eq!(pairing_system("Open, DUBOV SYSTEM").as_deref(), Some("dubov"));
    assert_eq!(pairing_system("Colin Crouch Memorial"), None);
}
