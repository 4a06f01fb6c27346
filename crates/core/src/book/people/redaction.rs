//! Finds a person's name in free text, such as a title or a trophy, and cuts it out.

use std::ops::Range;

use crate::{
    people::{FORMS, Name, SurnameChoice, is_particle, is_silent, plain},
    sorting::CompactSort,
};

/// A shorter code could be a year or a rating.
const SHORTEST_CODE: usize = 5;
/// Two shorter names run together could be part of any word.
const SHORTEST_RUN_TOGETHER: usize = 7;
/// How many words may stand between a given name and the surname, as in `Jan van der Berg`.
const MOST_BETWEEN: usize = 3;

/// How little of a name is enough to mean the person. York alone may be the town.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LeastMatch {
    /// The surname with a given name or an initial.
    WholeName,
    /// Also `York's` and `York v Ng`, in the title of an event that they played in.
    SurnameOfAPerson,
    /// Any word of it, in a text that is about that event's players.
    AnyWord,
}

/// Every way in which one person is written.
#[derive(Clone, Debug, Default)]
pub(super) struct PersonSpellings {
    readings: Vec<SurnameChoice>,
    /// Those in scripts that put no space between words.
    unspaced: Vec<String>,
    codes: Vec<String>,
}

struct TextWord {
    /// Its bytes in the text, without any `'s`.
    at: Range<usize>,
    plain: String,
    is_possessive: bool,
}

impl PersonSpellings {
    pub fn add_name(&mut self, text: &str) {
        for reading in Name::new(text).readings() {
            let given = reading.given.iter().map(|name| plain(name)).collect();
            self.readings.push(SurnameChoice { given, surname: reading.surname.clone() });
        }
        if text.chars().any(|letter| letter >= '\u{2e80}') {
            self.unspaced.push(text.chars().filter(|letter| letter.is_alphanumeric()).collect());
        }
    }

    pub fn add_code(&mut self, code: &str) {
        self.codes.extend(Some(plain(code)).filter(|code| code.len() >= SHORTEST_CODE));
    }

    /// The text with an ellipsis wherever it names the person.
    pub fn cut_from(&self, text: &str, enough: LeastMatch) -> String {
        let (mut kept, mut done) = (String::new(), 0);
        for found in self.find(text, enough) {
            // Two words of one name leave one ellipsis.
            if found.start >= done && (done == 0 || !joins(&text[done..found.start])) {
                kept += &text[done..found.start];
                kept.push('…');
            }
            done = done.max(found.end);
        }
        kept + &text[done..]
    }

    pub fn is_in(&self, text: &str, enough: LeastMatch) -> bool {
        !self.find(text, enough).is_empty()
    }

    pub fn surname_is_in(&self, text: &str) -> bool {
        let surname = self.readings.first().map(|reading| &reading.surname);
        words(text).iter().any(|word| Some(&word.plain) == surname)
    }

    /// For a text that is somebody's name and little else, such as `Mr A York (412345)`.
    pub fn is_named_by(&self, text: &str) -> bool {
        let name = Name::new(&bare_name(text));
        let fits = |theirs: &SurnameChoice| {
            let initial = |name: &String| name.chars().next();
            self.readings.iter().any(|ours| {
                let first_names = ours.given.first().zip(theirs.given.first());
                ours.surname == theirs.surname
                    && first_names.is_none_or(|(a, b)| {
                        (a.len() == 1 || b.len() == 1) && initial(a) == initial(b)
                    })
            })
        };
        self.is_in(text, LeastMatch::WholeName) || name.readings().iter().any(fits)
    }

    /// In order of their starts.
    fn find(&self, text: &str, enough: LeastMatch) -> Vec<Range<usize>> {
        let words = words(text);
        let mut found: Vec<Range<usize>> = Vec::new();
        for name in &self.unspaced {
            found.extend(text.match_indices(name).map(|(at, name)| at..at + name.len()));
        }
        for (at, word) in words.iter().enumerate() {
            let is_versus = |other: Option<usize>| {
                let other = other.and_then(|other| words.get(other));
                other.is_some_and(|other| matches!(&*other.plain, "v" | "vs" | "versus"))
            };
            let is_surname = self.readings.iter().any(|reading| reading.surname == word.plain);
            let is_enough = match enough {
                LeastMatch::WholeName => false,
                LeastMatch::SurnameOfAPerson => {
                    is_surname
                        && (word.is_possessive
                            || is_versus(at.checked_sub(1))
                            || is_versus(Some(at + 1)))
                }
                LeastMatch::AnyWord => self.has_word(word),
            };
            if is_enough || self.codes.contains(&word.plain) || self.is_run_together(word) {
                found.push(word.at.clone());
            }
            for reading in self.readings.iter().filter(|reading| reading.surname == word.plain) {
                found.extend(self.whole_name(reading, text, &words, at));
            }
        }
        found.compact_sort_by_key(|range| range.start);
        found
    }

    /// The name around the surname at `at`, if a given name or an initial stands by it.
    fn whole_name(
        &self,
        reading: &SurnameChoice,
        text: &str,
        words: &[TextWord],
        at: usize,
    ) -> Option<Range<usize>> {
        let gap = |left: usize| &text[words[left].at.end..words[left + 1].at.start];
        let capitals = |word: &TextWord| text[word.at.clone()].chars().all(char::is_uppercase);
        let is_initials = |word: &TextWord| word.plain.len() <= 3 && capitals(word);
        let has_initial = |word: &TextWord| {
            is_initials(word) && reading.given.iter().any(|name| name[..1] == word.plain[..1])
        };
        let is_given = |word: &TextWord| {
            let is_form = |name: &String| name.len() > 1 && are_forms(name, &word.plain);
            reading.given.iter().any(is_form)
        };
        let is_short_or_long_form = |word: &TextWord| {
            let begins = |short: &str, long: &str| short.len() > 1 && long.starts_with(short);
            reading.given.iter().any(|name| begins(name, &word.plain) || begins(&word.plain, name))
        };
        let is_part = |word: &TextWord| self.has_word(word) || is_particle(&word.plain);

        let (mut first, mut last, mut has_middle_name) = (at, at, false);
        for left in (at.saturating_sub(MOST_BETWEEN + 1)..at).rev() {
            let word = &words[left];
            if !joins(gap(left)) {
                break;
            } else if is_given(word) || has_initial(word) || is_short_or_long_form(word) {
                first = left;
            } else if !is_part(word) && !is_initials(word) {
                let is_name = text[word.at.clone()].starts_with(char::is_uppercase);
                if first < at || !is_name || std::mem::replace(&mut has_middle_name, true) {
                    break;
                }
            }
        }
        for right in (at + 1..words.len()).take(MOST_BETWEEN + 1) {
            let word = &words[right];
            // York A is a team.
            let is_marked = gap(right - 1).contains(',') || text[word.at.end..].starts_with('.');
            if !joins(gap(right - 1)) {
                break;
            } else if is_given(word) || (has_initial(word) && is_marked) {
                last = right;
            } else if !is_part(word) {
                break;
            }
        }
        if first == last && !reading.given.is_empty() {
            return None;
        }
        // The other half of a double surname.
        while first > 0 && joins(gap(first - 1)) && self.has_word(&words[first - 1]) {
            first -= 1;
        }
        while last + 1 < words.len() && joins(gap(last)) && self.has_word(&words[last + 1]) {
            last += 1;
        }
        Some(words[first].at.start..words[last].at.end)
    }

    fn has_word(&self, word: &TextWord) -> bool {
        let has = |reading: &SurnameChoice| {
            reading.surname == word.plain || reading.given.contains(&word.plain)
        };
        word.plain.len() > 1 && self.readings.iter().any(has)
    }

    /// As in `AlanYorkCup`, or an e-mail address.
    fn is_run_together(&self, word: &TextWord) -> bool {
        self.readings.iter().any(|SurnameChoice { surname, given }| {
            let Some(first) = given.first().filter(|name| name.len() > 1) else { return false };
            [format!("{first}{surname}"), format!("{surname}{first}")].iter().any(|both| {
                word.plain == *both
                    || (both.len() >= SHORTEST_RUN_TOGETHER && word.plain.contains(both))
            })
        })
    }
}

/// Such as `bob` and `robert`.
fn are_forms(a: &str, b: &str) -> bool {
    let has = |forms: &[&str], name: &str| forms.iter().any(|form| plain(form) == name);
    a == b || FORMS.iter().any(|forms| has(forms, a) && has(forms, b))
}

/// Whether two words with this between them can belong to one name.
fn joins(gap: &str) -> bool {
    gap.chars().all(|mark| " ,.-_‐–\u{a0}".contains(mark))
}

fn words(text: &str) -> Vec<TextWord> {
    let is_part = |letter: char| letter.is_alphanumeric() || is_silent(letter);
    let (mut words, mut at) = (Vec::new(), 0);
    for piece in text.split_inclusive(|letter| !is_part(letter)) {
        let quoted = piece.trim_end_matches(|letter| !is_part(letter));
        let whole = quoted.trim_start_matches(is_silent);
        let owner =
            ["'s", "’s", "'S", "’S", "'", "’"].iter().find_map(|end| whole.strip_suffix(end));
        let (word, start) = (owner.unwrap_or(whole), at + quoted.len() - whole.len());
        let plain = plain(word);
        if !plain.is_empty() {
            words.push(TextWord {
                at: start..start + word.len(),
                plain,
                is_possessive: owner.is_some(),
            });
        }
        at += piece.len();
    }
    words
}

/// Each run of up to four words, any of which could be a name.
pub(super) fn phrases(text: &str) -> Vec<&str> {
    let words = words(text);
    let runs = (1..=4).flat_map(|count| words.windows(count));
    runs.map(|run| &text[run[0].at.start..run[run.len() - 1].at.end]).collect()
}

/// A name without what is often written beside it: a title, a number, anything in brackets.
pub(super) fn bare_name(text: &str) -> String {
    const TITLES: [&str; 19] = [
        "GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "IA", "FA", "NA", "Dr", "Miss",
        "Mr", "Mrs", "Ms", "Prof", "Rev",
    ];
    let outside_brackets = text.split(['(', ')', '[', ']']).step_by(2);
    let is_name = |word: &&str| {
        !word.starts_with(|first: char| first.is_ascii_digit())
            && !TITLES.contains(&word.trim_end_matches(['.', ',']))
    };
    Vec::from_iter(outside_brackets.flat_map(str::split_whitespace).filter(is_name)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(name: &str, text: &str, enough: LeastMatch) -> String {
        let mut spellings = PersonSpellings::default();
        spellings.add_name(name);
        spellings.add_code("343006139");
        spellings.cut_from(text, enough)
    }

    #[test]
    fn a_whole_name_goes_however_it_is_written() {
        for (name, text, left) in [
            ("York, Alan", "The Alan York Trophy", "The … Trophy"),
            ("York, Alan", "YORK, Alan (343006139)", "… (…)"),
            ("York, Alan", "A. J. York's prize", "…'s prize"),
            ("York, Alan", "Best game: York, A.", "Best game: …."),
            ("York, Alan", "Alan James York Cup", "… Cup"),
            ("York, Alan", "2026-11-14-alan-york-cup", "2026-11-14-…-cup"),
            ("York, Alan", "AlanYorkCup.trf", "….trf"),
            ("Alan James York", "Alan York Cup", "… Cup"),
            ("Müller, Robert", "Bob Mueller Pokal", "… Pokal"),
            ("O'Neil, Christopher", "“Chris O’Neil Shield”", "“… Shield”"),
            ("van der Berg, Jan", "Jan van der Berg Open", "… Open"),
            ("García López, Ana", "Copa Ana García López", "Copa …"),
            ("Ng, May", "May Ng Junior Cup", "… Junior Cup"),
            ("王小明", "第一届王小明杯", "第一届…杯"),
        ] {
            assert_eq!(cut(name, text, LeastMatch::WholeName), left);
        }
    }

    #[test]
    fn a_town_a_team_a_month_and_a_relative_stay() {
        for (name, text) in [
            ("York, Alan", "York Spring Congress 2026"),
            ("York, Alan", "York A"),
            ("York, A", "York Autumn Congress"),
            ("York, Alan", "Joan York Trophy"),
            ("York, Alan", "Best from York; Alan Smith Cup"),
            ("Ng, May", "May Rapidplay"),
        ] {
            assert_eq!(cut(name, text, LeastMatch::SurnameOfAPerson), text);
        }
    }

    #[test]
    fn less_is_enough_in_an_event_that_they_played_in() {
        let title = |text| cut("York, Alan", text, LeastMatch::SurnameOfAPerson);
        assert_eq!([title("York's challenge"), title("Ng v York")], ["…'s challenge", "Ng v …"]);
        assert_eq!(cut("York, Alan", "Alan beat Ng", LeastMatch::AnyWord), "… beat Ng");
    }
}
