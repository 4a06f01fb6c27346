//! A name taken apart, so that its spellings can be compared.

use deunicode::{deunicode, deunicode_char};

/// Words that go with a surname or before a name, and tell nobody apart.
const PARTICLES: [&str; 27] = [
    "al", "ap", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la",
    "le", "ter", "van", "von", "dr", "miss", "mr", "mrs", "ms", "prof", "rev", "jnr", "jr",
];

#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// The same for two spellings that differ only in order, case, accents and punctuation.
    pub key: String,
    /// The surname's words in order of the alphabet, where a comma or capitals show them.
    surname: Option<String>,
    /// The ways to take it, the likeliest first.
    pub(super) readings: Vec<Reading>,
}

/// One word taken as the surname. All is in small ASCII letters, and an initial is one letter.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub surname: String,
    pub given: Vec<String>,
}

struct Word {
    folded: String,
    before_comma: bool,
    capitals: bool,
    initials: bool,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let words = words(text);
        let has_comma =
            words.iter().any(|own| own.before_comma) && !words.iter().all(|own| own.before_comma);
        let full = || words.iter().enumerate().filter(|(_, word)| !word.initials);
        let some_capitals = full().any(|own| own.1.capitals) && !full().all(|own| own.1.capitals);
        let is_surname = |word: &Word| {
            if has_comma { word.before_comma } else { word.capitals && !word.initials }
        };

        let (surname, readings) = if has_comma || some_capitals {
            let mut own: Vec<&str> =
                words.iter().filter(|word| is_surname(word)).map(|word| &*word.folded).collect();
            let given = given(words.iter().filter(|word| !is_surname(word)));
            let telling =
                own.iter().rev().filter(|word| own.len() == 1 || !PARTICLES.contains(word));
            let readings = telling.map(|word| Reading::new(word, given.clone())).collect();
            own.sort_unstable();
            (Some(own.join(" ")), readings)
        } else {
            let telling = || full().filter(|(_, word)| !PARTICLES.contains(&&*word.folded));
            let mut ends =
                Vec::from_iter([telling().next_back(), telling().next()].into_iter().flatten());
            ends.dedup_by_key(|(at, _)| *at);
            let reading = |(at, word): (usize, &Word)| {
                Reading::new(&word.folded, given(words[..at].iter().chain(&words[at + 1..])))
            };
            (None, ends.into_iter().map(reading).collect())
        };
        Self { key: key(&words), surname, readings }
    }

    /// `James, Martin` is not `Martin, James`, though `Martin James` could be either.
    pub fn has_other_surname(&self, other: &Self) -> bool {
        let both = self.surname.as_deref().zip(other.surname.as_deref());
        both.is_some_and(|(own, other)| {
            !own.split(' ').any(|word| other.split(' ').any(|it| it == word))
        })
    }

    pub fn likeliest_surname(&self) -> &str {
        self.readings.first().map_or(&self.key, |reading| &reading.surname)
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        let mut own = self.key.split(' ').filter(|word| word.len() > 2);
        own.any(|word| other.key.split(' ').any(|it| it == word))
    }
}

impl Reading {
    fn new(surname: &str, given: Vec<String>) -> Self {
        Self { surname: plain(surname), given }
    }
}

/// A word in small ASCII letters, the same for `Müller` and `Mueller`, and for `Mac` and `Mc`.
pub(super) fn plain(word: &str) -> String {
    let word = ascii(word).replace("ae", "a").replace("oe", "o").replace("ue", "u");
    word.strip_prefix("mac").map_or(word.clone(), |rest| format!("mc{rest}"))
}

pub(super) fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word)
}

fn words(text: &str) -> Vec<Word> {
    let has_small_letters = text.chars().any(char::is_lowercase);
    let (before, after) = text.split_once(',').unwrap_or(("", text));
    let is_part = |letter: char| letter.is_alphanumeric() || is_silent(letter);
    let word = |text: &str, before_comma: bool| {
        let folded = fold(text);
        let capitals =
            text.chars().any(char::is_uppercase) && !text.chars().any(char::is_lowercase);
        let letters = folded.chars().count();
        let unsayable = || !folded.contains(['a', 'e', 'i', 'o', 'u', 'y']);
        let three = letters == 3 && ((has_small_letters && !before.is_empty()) || unsayable());
        let initials = !before_comma
            && folded.bytes().all(|letter| letter.is_ascii_lowercase())
            && (letters == 1 || (capitals && (letters == 2 || three)));
        Word { folded, before_comma, capitals, initials }
    };
    [(before, true), (after, false)]
        .into_iter()
        .flat_map(|(part, first)| {
            part.split(|letter| !is_part(letter)).map(move |own| word(own, first))
        })
        .filter(|word| !word.folded.is_empty())
        .collect()
}

/// Apostrophes, and accents that are written as characters of their own.
pub(super) fn is_silent(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '`' | '\u{300}'..='\u{36f}')
}

/// Other scripts stay as they are: two Chinese names may sound alike and be two people.
fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    for letter in word.chars().filter(|&letter| !is_silent(letter)) {
        match letter {
            '\u{80}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                folded += &deunicode_char(letter).unwrap_or_default().to_ascii_lowercase();
            }
            _ => folded.extend(letter.to_lowercase()),
        }
    }
    folded
}

fn ascii(word: &str) -> String {
    deunicode(word).to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
}

fn given<'a>(words: impl Iterator<Item = &'a Word>) -> Vec<String> {
    let parts = |word: &Word| match word.initials {
        true => word.folded.chars().map(String::from).collect(),
        false if PARTICLES.contains(&&*word.folded) => Vec::new(),
        false => vec![ascii(&word.folded)],
    };
    words.flat_map(parts).filter(|part| !part.is_empty()).collect()
}

/// Initials that stand together make one word, so that their order counts.
fn key(words: &[Word]) -> String {
    let runs = words.chunk_by(|a, b| a.initials && b.initials);
    let mut parts: Vec<String> =
        runs.map(|run| run.iter().map(|word| &*word.folded).collect()).collect();
    parts.sort_unstable();
    parts.join(" ")
}

/// Small ASCII letters and digits with hyphens between, and never very long.
pub(crate) fn slug(text: &str) -> String {
    let text = deunicode(text).to_ascii_lowercase().replace('\'', "");
    let words =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|own| !own.is_empty());
    let mut slug = words.collect::<Vec<&str>>().join("-");
    slug.truncate(60);
    slug.trim_end_matches('-').to_owned()
}

/// The places of the names that a book takes for one, because they differ only in order, case,
/// accents and punctuation. Each group has two or more.
pub fn same_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Vec<usize>> {
    let mut names: Vec<(Name, usize)> = names.into_iter().map(Name::new).zip(0..).collect();
    names.sort_by(|a, b| a.0.key.cmp(&b.0.key));
    let is_one = |group: &&[(Name, usize)]| {
        let has_clash =
            |own: &(Name, usize)| group.iter().any(|other| own.0.has_other_surname(&other.0));
        group.len() > 1 && !group[0].0.key.is_empty() && !group.iter().any(has_clash)
    };
    let groups = names.chunk_by(|a, b| a.0.key == b.0.key).filter(is_one);
    groups.map(|group| group.iter().map(|own| own.1).collect()).collect()
}
