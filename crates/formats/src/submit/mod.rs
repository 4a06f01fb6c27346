//! The files that federations take for rating. Nothing is invented: where something is missing,
//! every fault is listed and no file is made.

mod dbase;
mod ecf;
mod fide;
mod uschess;

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use wallchart_core::event::{Date, Event, Game, GameResult, Player};

/// Whose file to write. It prints as the federation's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Federation {
    /// A Tournament Report File for each section.
    Fide,
    /// The English Chess Federation's results file.
    Ecf,
    /// The three tables of format 2C.
    UsChess,
}

/// Something that a federation asks, and results files may not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// Its name among the answers.
    pub key: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// A possible answer.
    pub example: &'static str,
}

/// What to send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// Each file's name and content.
    pub files: Vec<(String, Vec<u8>)>,
    /// What to check first.
    pub warnings: Vec<String>,
}

const NAME: Detail = Detail::new("name", "The event's name", "Anytown Congress");
const FIRST_DAY: Detail = Detail::new("first-day", "Its first day", "2026-11-07");
const LAST_DAY: Detail = Detail::new("last-day", "Its last day", "2026-11-08");
const NAMES: Detail = Detail::new("names", "Where the surname is, in names with no comma", "last");

impl Detail {
    const fn new(key: &'static str, label: &'static str, example: &'static str) -> Self {
        Self { key, label, example }
    }
}

impl Federation {
    /// What it may need to be told. An answer outranks what the results say.
    pub fn details(self) -> &'static [Detail] {
        match self {
            Self::Fide => fide::DETAILS,
            Self::Ecf => ecf::DETAILS,
            Self::UsChess => uschess::DETAILS,
        }
    }
}

impl fmt::Display for Federation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fide => "FIDE",
            Self::Ecf => "the ECF",
            Self::UsChess => "US Chess",
        })
    }
}

/// Writes the sections of one event for a federation. `answers` are by [`Detail::key`].
///
/// # Errors
/// Everything that the federation is known to reject.
pub fn submit(
    federation: Federation,
    sections: &[Event],
    answers: &BTreeMap<String, String>,
) -> Result<Submission, Vec<String>> {
    let mut form = SubmissionWriter { answers, sections, faults: Vec::new(), warnings: Vec::new() };
    let keys: Vec<&str> = federation.details().iter().map(|detail| detail.key).collect();
    for key in answers.keys().filter(|key| !keys.contains(&key.as_str())) {
        form.fault(format!("\"{key}\" is not one of the details: {}", keys.join(", ")));
    }
    if sections.iter().all(|section| section.games_played() == 0) {
        return Err(vec!["no game has been played".to_owned()]);
    }
    if sections.iter().any(Event::is_simulated) {
        return Err(vec!["the event is simulated, and its games were never played".to_owned()]);
    }
    let games =
        || sections.iter().flat_map(|event| event.games().iter().map(move |game| (event, game)));
    let doubtful = games().filter(|(_, game)| game.doubt.is_some());
    form.each_at_fault("in doubt", doubtful.map(|(event, game)| pairing(event, game)));
    let files = match federation {
        Federation::Fide => fide::write(&mut form),
        Federation::Ecf => ecf::write(&mut form),
        Federation::UsChess => uschess::write(&mut form),
    };
    let SubmissionWriter { faults, warnings, .. } = form;
    if faults.is_empty() { Ok(Submission { files, warnings }) } else { Err(faults) }
}

/// A submission on its way. After a fault the writer goes on, to find the others.
struct SubmissionWriter<'a> {
    answers: &'a BTreeMap<String, String>,
    sections: &'a [Event],
    faults: Vec<String>,
    warnings: Vec<String>,
}

impl<'a> SubmissionWriter<'a> {
    fn fault(&mut self, fault: String) {
        self.faults.extend((!self.faults.contains(&fault)).then_some(fault));
    }

    fn each_at_fault(&mut self, what: &str, items: impl Iterator<Item = impl AsRef<str>>) {
        list(what, items).into_iter().for_each(|fault| self.fault(fault));
    }

    fn each_to_check(&mut self, what: &str, items: impl Iterator<Item = impl AsRef<str>>) {
        self.warnings.extend(list(what, items));
    }

    fn answer(&self, detail: Detail) -> Option<&'a str> {
        self.answers.get(detail.key).map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    /// The answer, or else what the results say.
    fn required(&mut self, detail: Detail, known: Option<&str>) -> String {
        let given = self.answer(detail).or(known.filter(|text| !text.trim().is_empty()));
        if given.is_none() {
            self.fault(format!(
                "missing: {} ({}), such as {}",
                detail.label, detail.key, detail.example
            ));
        }
        given.unwrap_or_default().to_owned()
    }

    /// `shape` says in words what `fits` tests. An empty answer is left to [`SubmissionWriter::required`].
    fn check(&mut self, detail: Detail, text: &str, shape: &str, fits: impl FnOnce(&str) -> bool) {
        if !text.is_empty() && !fits(text) {
            self.fault(format!(
                "{} ({}) must be {shape}, not \"{text}\"",
                detail.label, detail.key
            ));
        }
    }

    fn name(&mut self) -> String {
        let mut names = self.sections.iter().map(|section| section.details().name.as_str());
        let first = names.next().filter(|first| names.all(|other| other == *first));
        self.required(NAME, first)
    }

    /// The first and the last.
    fn days(&mut self) -> Option<[Date; 2]> {
        let first = self.sections.iter().filter_map(Event::start).min();
        // A league states no last day: its last result is that of its latest game.
        let last_day = |section: &Event| {
            let played =
                section.games().iter().filter(|it| it.in_match.is_some() && it.result.is_played());
            section.details().last_day.or_else(|| played.filter_map(|it| section.day_of(it)).max())
        };
        let last = self.sections.iter().filter_map(last_day).max();
        let [first, last] = [(FIRST_DAY, first), (LAST_DAY, last)].map(|(detail, known)| {
            let text = self.required(detail, known.map(|day| day.to_string()).as_deref());
            self.check(detail, &text, "a date, as YYYY-MM-DD", |text| text.parse::<Date>().is_ok());
            text.parse::<Date>().ok()
        });
        if last.is_some() && last < first {
            self.fault("the last day is before the first".to_owned());
        }
        Some([first?, last?])
    }

    fn players(&self) -> impl Iterator<Item = &'a Player> + use<'a> {
        self.sections.iter().flat_map(Event::players)
    }

    /// Each game that passes the test, by its players.
    fn games(&self, test: impl Fn(&Game) -> bool) -> std::vec::IntoIter<String> {
        let games = self
            .sections
            .iter()
            .flat_map(|event| event.games().iter().map(move |game| (event, game)));
        games
            .filter(|(_, game)| test(game))
            .map(|(event, game)| pairing(event, game))
            .collect::<Vec<String>>()
            .into_iter()
    }

    /// Finds the names that [`SubmissionWriter::surname_first`] cannot turn.
    fn check_names(&mut self) {
        let order = self.answer(NAMES).unwrap_or_default();
        self.check(NAMES, order, "first or last", |order| ["first", "last"].contains(&order));
        let unclear = self.players().filter(|player| self.surname_first(player).is_none());
        let names: Vec<&str> = unclear.map(|player| player.name.as_str()).collect();
        self.each_at_fault(
            "not \"Surname, Forename\" (set names to first or last)",
            names.into_iter(),
        );
    }

    /// `Surname, Forename`, in ASCII.
    fn surname_first(&self, player: &Player) -> Option<String> {
        let name = ascii(&player.name);
        let (surname, rest) = match self.answer(NAMES) {
            _ if name.contains(',') => name.split_once(',')?,
            Some("first") => name.split_once(' ')?,
            Some("last") => name.rsplit_once(' ').map(|(rest, surname)| (surname, rest))?,
            _ => return None,
        };
        Some(format!("{}, {}", surname.trim(), rest.trim()))
    }

    fn check_shared_ids(&mut self) {
        for section in self.sections {
            let mut holders: BTreeMap<&str, &str> = BTreeMap::new();
            let shared = section.players().iter().filter_map(|player| {
                let other = holders.insert(player.id.as_deref()?, &player.name)?;
                Some(format!("{other} and {}", player.name))
            });
            self.each_at_fault("one code for two players", shared);
        }
    }
}

fn list(what: &str, items: impl Iterator<Item = impl AsRef<str>>) -> Option<String> {
    let items: Vec<String> = items.map(|item| item.as_ref().to_owned()).collect();
    (!items.is_empty()).then(|| format!("{what}: {}", items.join("; ")))
}

fn pairing(event: &Event, game: &Game) -> String {
    let [first, second] =
        [game.first, game.second].map(|no| event.player(no).map_or("", |player| &player.name));
    format!("{first} v {second}")
}

/// The two scores make less than a win.
fn is_penalty(game: &Game) -> bool {
    matches!(game.result, GameResult::Played(first, second) if first.half_points() + second.half_points() != 2)
}

fn ascii(text: &str) -> String {
    deunicode::deunicode(text)
        .replace(|letter: char| letter.is_ascii_control(), " ")
        .trim()
        .to_owned()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_digit())
}

/// Safe as part of a file's name.
fn file_stem(text: &str) -> String {
    let words = wallchart_core::words::hyphenated(&ascii(text));
    Some(words.split('-').take(8).collect::<Vec<&str>>().join("-"))
        .filter(|stem| !stem.is_empty())
        .unwrap_or("results".to_owned())
}

#[cfg(test)]
mod tests;
