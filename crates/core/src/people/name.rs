//! A name taken apart, so that its spellings can be compared.

use std::{borrow::Cow, ops::Range, sync::OnceLock};

use compact_str::CompactString;
use deunicode::{deunicode, deunicode_char};
use tinyvec::TinyVec;

use crate::sorting::CompactSort;

/// Words that go with a surname or before a name, and tell nobody apart.
const PARTICLES: [&str; 27] = [
    "al", "ap", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "la",
    "le", "ter", "van", "von", "dr", "miss", "mr", "mrs", "ms", "prof", "rev", "jnr", "jr",
];

/// A usual name lies wholly in here, with no allocation, since a list has tens of thousands.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// The same for two spellings that differ only in order, case, accents and punctuation. Stored
    /// digests and addresses rest on it, so it must give the same for ever.
    pub key: CompactString,
    /// The words as they were written, folded and end to end.
    letters: CompactString,
    words: NameWords,
    readings: OnceLock<Box<[SurnameChoice]>>,
}

/// One word taken as the surname. All is in small ASCII letters, and an initial is one letter.
#[derive(Clone, Debug)]
pub(crate) struct SurnameChoice {
    pub surname: String,
    pub given: Vec<String>,
}

type NameWords = TinyVec<[NameWord; 3]>;

#[derive(Clone, Copy, Debug, Default)]
struct NameWord {
    /// Its bytes in [`Name::letters`].
    start: u32,
    end: u32,
    /// A comma or capitals show that it belongs to the surname.
    in_surname: bool,
    capitals: bool,
    initials: bool,
}

impl NameWord {
    fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Name {
    pub fn new(text: &str) -> Self {
        let (letters, mut words) = words(text);
        let has_comma =
            words.iter().any(|word| word.in_surname) && !words.iter().all(|word| word.in_surname);
        if !has_comma {
            let full = || words.iter().filter(|word| !word.initials);
            let some_capitals =
                full().any(|word| word.capitals) && !full().all(|word| word.capitals);
            for word in &mut words {
                word.in_surname = some_capitals && word.capitals && !word.initials;
            }
        }
        Self {
            key: key(&letters, &words),
            letters: letters.into(),
            words,
            readings: OnceLock::new(),
        }
    }

    /// The ways to take it, the likeliest first.
    pub fn readings(&self) -> &[SurnameChoice] {
        self.readings.get_or_init(|| {
            let reading = |surname: &NameWord, given: Vec<String>| SurnameChoice {
                surname: plain(self.text(surname)),
                given,
            };
            let is_telling = |word: &&NameWord| !is_particle(self.text(word));
            let surname = || self.words.iter().filter(|word| word.in_surname);
            if self.shows_surname() {
                let given = self.given(|word| !word.in_surname);
                let is_one_word = surname().count() == 1;
                let telling = surname().rev().filter(|word| is_one_word || is_telling(word));
                return telling.map(|word| reading(word, given.clone())).collect();
            }
            let mut telling = self.words.iter().filter(|word| !word.initials).filter(is_telling);
            let ends = [telling.next_back(), telling.next()].into_iter().flatten();
            ends.map(|end| reading(end, self.given(|word| word.start != end.start))).collect()
        })
    }

    pub fn likeliest_surname(&self) -> &str {
        self.readings().first().map_or(&self.key, |reading| &reading.surname)
    }

    /// A comma or capitals show which words are the surname.
    pub fn shows_surname(&self) -> bool {
        self.words.iter().any(|word| word.in_surname)
    }

    /// The same words, or the same but for a space, as in `De Souza` and `DeSouza`.
    pub fn has_the_words_of(&self, other: &Self) -> bool {
        self.key == other.key || self.is_run_together(other) || other.is_run_together(self)
    }

    /// The same name, however it is written.
    pub fn is(&self, other: &Self) -> bool {
        self.has_the_words_of(other)
            && !self.has_other_order(other)
            && !self.has_other_surname(other)
    }

    /// Equal for any two names of which one [has the words of](Self::has_the_words_of) the other.
    pub fn sum_of_letters(&self) -> u64 {
        sum_of(&self.letters)
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The same words in the same order.
    pub fn is_written_as(&self, other: &Self) -> bool {
        self.key == other.key && self.letters == other.letters
    }

    /// `James, Martin` is not `Martin, James`, though `Martin James` could be either.
    pub fn has_other_surname(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|name| {
            name.words.iter().filter(|word| word.in_surname).map(move |word| name.text(word))
        });
        self.shows_surname()
            && other.shows_surname()
            && !ours.clone().any(|word| theirs.clone().any(|other| other == word))
            && !ours.flat_map(str::bytes).eq(theirs.flat_map(str::bytes))
    }

    /// For names of the same words. Moving the surname to the other end makes `Min Ji Kim` of
    /// `Kim, Min Ji`, but never `Kim, Ji Min`.
    pub fn has_other_order(&self, other: &Self) -> bool {
        let without_particles = |name: &Self| -> String {
            name.words
                .iter()
                .map(|word| name.text(word))
                .filter(|word| !is_particle(word))
                .collect()
        };
        self.words.len().max(other.words.len()) > 2
            && self.offsets_in(other).next().is_none()
            && !without_particles(self).repeat(2).contains(&without_particles(other))
    }

    /// Each of its words that is more than initials or a particle, in ASCII.
    pub fn telling_words(&self) -> impl Iterator<Item = String> {
        let full = self.words.iter().filter(|word| !word.initials).map(|word| self.text(word));
        full.filter(|word| !is_particle(word)).map(plain)
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        let mut words = self.key.split(' ').filter(|word| word.len() > 2);
        words.any(|word| other.key.split(' ').any(|theirs| theirs == word))
    }

    fn text(&self, word: &NameWord) -> &str {
        &self.letters[word.bytes()]
    }

    /// Where the other name would have to begin, going round at its end, to have these letters.
    fn offsets_in(&self, other: &Self) -> impl Iterator<Item = u32> {
        other.words.iter().map(|word| word.start).filter(move |&start| {
            let (head, tail) = other.letters.split_at(start as usize);
            self.letters.strip_prefix(tail) == Some(head)
        })
    }

    /// It is the other name with some spaces left out. Initials are never run into a word.
    fn is_run_together(&self, other: &Self) -> bool {
        if !(2..other.words.len()).contains(&self.words.len()) {
            return false;
        }
        let length = self.letters.len() as u32;
        let fits = |offset: u32| {
            let is_shared = |word: &NameWord| {
                other.words.iter().any(|theirs| theirs.start == (word.start + offset) % length)
            };
            self.words.iter().all(is_shared)
        };
        let has_initials =
            |name: &Self| name.words.iter().any(|word| word.initials && name.text(word) != "o");
        has_initials(self) == has_initials(other) && self.offsets_in(other).any(fits)
    }

    fn given(&self, is_given: impl Fn(&NameWord) -> bool) -> Vec<String> {
        let mut given = Vec::new();
        for word in self.words.iter().filter(|word| is_given(word)) {
            match self.text(word) {
                letters if word.initials => given.extend(letters.chars().map(String::from)),
                particle if is_particle(particle) => {}
                name => given.extend(Some(ascii(name)).filter(|name| !name.is_empty())),
            }
        }
        given
    }
}

/// The words of a [`Name`] and no more, in memory that serves for one name after another.
#[derive(Default)]
pub(super) struct FoldedWords {
    letters: String,
    words: Vec<Range<usize>>,
}

impl FoldedWords {
    pub fn read(&mut self, text: &str) {
        self.letters.clear();
        self.words.clear();
        for written in text.split(parts_words).filter(|word| !word.is_empty()) {
            let start = self.letters.len();
            fold_into(&mut self.letters, written);
            self.words.extend(Some(start..self.letters.len()).filter(|word| !word.is_empty()));
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        Some(&self.letters[self.words.get(index)?.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| &self.letters[word.clone()])
    }

    /// Each word with all that follow it.
    pub fn run_together(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| &self.letters[word.start..])
    }

    /// As [`Name::sum_of_letters`].
    pub fn sum_of_letters(&self) -> u64 {
        sum_of(&self.letters)
    }
}

fn sum_of(letters: &str) -> u64 {
    let scattered = |byte: u8| {
        let product = u64::from(byte).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (product ^ product >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
    };
    letters.bytes().map(scattered).fold(0, u64::wrapping_add)
}

fn parts_words(letter: char) -> bool {
    !letter.is_alphanumeric() && !is_silent(letter)
}

/// [`plain`] for a folded word, which nearly always is so already.
pub(super) fn as_plain(word: &str) -> Cow<'_, str> {
    let is_umlaut = |&[a, b]: &[u8; 2]| (b == b'e') & ((a == b'a') | (a == b'o') | (a == b'u'));
    let has_umlaut = word.as_bytes().array_windows().fold(false, |any, two| any | is_umlaut(two));
    match has_umlaut || word.starts_with("mac") || !word.is_ascii() {
        true => plain(word).into(),
        false => word.into(),
    }
}

/// A word in small ASCII letters, the same for `Müller` and `Mueller`, and for `Mac` and `Mc`.
pub(crate) fn plain(word: &str) -> String {
    let mut word = ascii(word);
    for (long, short) in [("ae", "a"), ("oe", "o"), ("ue", "u")] {
        if word.contains(long) {
            word = word.replace(long, short);
        }
    }
    if word.starts_with("mac") {
        word.remove(1);
    }
    word
}

pub(crate) fn is_particle(word: &str) -> bool {
    word.len() <= 5 && PARTICLES.contains(&word)
}

/// Apostrophes, and accents that are written as characters of their own.
pub(crate) fn is_silent(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '‘' | '´' | '`' | '\u{300}'..='\u{36f}')
}

/// Those before a comma are marked as the surname.
fn words(text: &str) -> (String, NameWords) {
    let (before, after) = text.split_once(',').unwrap_or(("", text));
    let (mut letters, mut words) = (String::with_capacity(text.len()), NameWords::new());
    for (part, before_comma) in [(before, true), (after, false)] {
        for written in part.split(parts_words) {
            let start = letters.len();
            fold_into(&mut letters, written);
            let folded = &letters[start..];
            if folded.is_empty() {
                continue;
            }
            let capitals =
                !written.contains(char::is_lowercase) && written.contains(char::is_uppercase);
            let are_three_initials = || {
                !before.is_empty() && text.contains(char::is_lowercase)
                    || !folded.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            };
            let initials = !before_comma
                && (folded.len() == 1
                    || capitals
                        && (folded.len() == 2 || folded.len() == 3 && are_three_initials()))
                && folded.bytes().all(|letter| letter.is_ascii_lowercase());
            let (start, end) = (start as u32, letters.len() as u32);
            words.push(NameWord { start, end, in_surname: before_comma, capitals, initials });
        }
    }
    (letters, words)
}

/// Other scripts stay as they are: two Chinese names may sound alike and be two people.
fn fold_into(folded: &mut String, word: &str) {
    for letter in word.chars().filter(|&letter| !is_silent(letter)) {
        match letter {
            ..='\u{7f}' => folded.push(letter.to_ascii_lowercase()),
            '\u{80}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => {
                *folded += &deunicode_char(letter).unwrap_or_default().to_ascii_lowercase();
            }
            _ => folded.extend(letter.to_lowercase()),
        }
    }
}

fn ascii(word: &str) -> String {
    let mut word = deunicode(word);
    word.retain(|letter| letter.is_ascii_alphanumeric());
    word.make_ascii_lowercase();
    word
}

/// Initials that stand together make one word, so that their order counts.
fn key(letters: &str, words: &[NameWord]) -> CompactString {
    let runs = words.chunk_by(|a, b| a.initials && b.initials);
    let mut parts: Vec<&str> =
        runs.map(|run| &letters[run[0].bytes().start..run[run.len() - 1].bytes().end]).collect();
    parts.compact_sort_unstable();
    parts.join(" ").into()
}
