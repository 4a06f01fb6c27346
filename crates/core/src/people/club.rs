//! Whether two texts name one club.

use super::folded;

/// Words that do not tell one club from another. A single letter or a number is a team's.
const COMMON: [&str; 14] =
    ["cc", "chess", "club", "the", "team", "and", "ii", "iii", "iv", "vi", "sc", "sk", "sv", "ev"];

/// A club's name as it is compared.
#[derive(Clone, Debug)]
pub(super) struct Club {
    pub text: String,
    words: Vec<String>,
}

impl Club {
    pub fn new(text: &str) -> Self {
        let folded = folded(text);
        let all =
            folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_telling = |word: &&str| {
            word.chars().nth(1).is_some()
                && !word.starts_with(|letter: char| letter.is_ascii_digit())
                && !COMMON.contains(word)
        };
        let mut words: Vec<String> = all.clone().filter(is_telling).map(str::to_owned).collect();
        if words.is_empty() {
            words = all.map(str::to_owned).collect();
        }
        Self { text: text.to_owned(), words }
    }

    /// `Yeovil`, `Yeovil CC` and `Yeovil B` are one club.
    pub fn is(&self, other: &Self) -> bool {
        self.words == other.words
    }

    /// So may `Yeovil Knights` be, and a slip such as `Yeovill`.
    pub fn may_be(&self, other: &Self) -> bool {
        let is_within = |part: &Self, whole: &Self| {
            let has = |word: &String| {
                whole
                    .words
                    .iter()
                    .any(|other| other == word || super::likeness::is_misspelt(word, other))
            };
            part.words.iter().all(has)
        };
        is_within(self, other) || is_within(other, self)
    }
}

#[test]
fn a_clubs_teams_are_one_club() {
    let two = |a, b| (Club::new(a), Club::new(b));
    for (a, b) in [two("Yeovil", "YEOVIL Chess Club"), two("Leça A", "Leca 2nd"), two("A", "a")] {
        assert!(a.is(&b), "{a:?}");
    }
    for (a, b) in [two("Yeovil", "Yeovil Knights"), two("Yeovil", "Yeovill")] {
        assert!(!a.is(&b) && a.may_be(&b), "{b:?}");
    }
    for (a, b) in [two("St Albans", "St Ives"), two("Team A", "Team B"), two("Bath", "Wells")] {
        assert!(!a.may_be(&b), "{a:?}");
    }
}
