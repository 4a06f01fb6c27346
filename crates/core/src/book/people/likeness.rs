//! Whether two names could be one person's, and how to find such pairs without trying them all.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::name::{Name, Reading};

/// Given names, each with the short forms and spellings that do not simply begin it.
pub(super) const FORMS: &[&[&str]] = &[
    &["alexander", "alec", "aleksandr", "alexandr", "sandy", "sasha"],
    &["andrew", "andy", "drew"],
    &["anthony", "antony", "tony"],
    &["catherine", "katherine", "kathryn", "cathy", "kathy", "kate", "katie"],
    &["charles", "charlie", "chuck"],
    &["christopher", "kit"],
    &["daniel", "danny"],
    &["david", "dave", "dai"],
    &["edward", "eddie", "ted", "ned"],
    &["elizabeth", "liz", "lizzie", "beth", "betty"],
    &["francis", "frank"],
    &["frederick", "freddie"],
    &["geoffrey", "jeffrey", "geoff", "jeff"],
    &["gerald", "gerard", "gerry", "jerry"],
    &["henry", "harold", "harry", "hal"],
    &["james", "jim", "jimmy", "jamie"],
    &["jennifer", "jenny"],
    &["john", "jon", "jack", "johnny"],
    &["joseph", "joe"],
    &["lawrence", "laurence", "larry", "laurie"],
    &["margaret", "maggie", "meg", "peggy"],
    &["michael", "mike", "mick"],
    &["mohammed", "muhammad", "mohamed", "mohammad"],
    &["nicholas", "nick", "nicky"],
    &["oliver", "ollie"],
    &["patrick", "paddy"],
    &["rebecca", "becky"],
    &["richard", "rick", "dick", "richie"],
    &["robert", "bob", "bobby", "robbie", "bert"],
    &["stephen", "steven", "steve"],
    &["susan", "sue", "susie"],
    &["terence", "terry"],
    &["thomas", "tom", "tommy"],
    &["victoria", "vicky"],
    &["william", "bill", "billy", "liam"],
];

/// A shorter word with one letter changed is another word.
const SHORTEST_MISSPELT: usize = 5;

/// Why the two could be one person's; `None` if they could not.
pub(crate) fn likeness(own: &Name, other: &Name) -> Option<&'static str> {
    if own.key == other.key {
        let reversed = own.has_other_surname(other);
        return Some(if reversed { "the same words the other way round" } else { "the same name" });
    }
    own.readings
        .iter()
        .find_map(|own| other.readings.iter().find_map(|other| of_readings(own, other)))
}

fn of_readings(own: &Reading, other: &Reading) -> Option<&'static str> {
    let mut pairs = own.given.iter().zip(&other.given);
    let first = pairs.next();
    if !pairs.all(|(own, other)| of_given(own, other).is_some()) {
        return None;
    }
    if own.surname != other.surname {
        let same_given = first.is_some_and(|(own, other)| own == other);
        return (same_given && is_misspelt(&own.surname, &other.surname))
            .then_some("the surnames differ by a letter");
    }
    match first {
        None => Some("one has only the surname"),
        Some((first, second)) if first == second && own.given != other.given => {
            Some("one has more of the name")
        }
        Some((first, second)) => of_given(first, second),
    }
}

fn of_given(own: &str, other: &str) -> Option<&'static str> {
    let (short, long) = if own.len() <= other.len() { (own, other) } else { (other, own) };
    if own == other {
        Some("the names are spelt nearly alike")
    } else if has_digits(own) || has_digits(other) {
        None
    } else if short.len() == 1 {
        (long.starts_with(short) || formal(long).starts_with(short)).then_some("the initial fits")
    } else if long.starts_with(short) || formal(own) == formal(other) {
        Some("one may be a form of the other")
    } else {
        is_misspelt(own, other).then_some("the given names differ by a letter")
    }
}

fn is_misspelt(own: &str, other: &str) -> bool {
    own.len().max(other.len()) >= SHORTEST_MISSPELT
        && !has_digits(own)
        && strsim::osa_distance(own, other) <= 1
}

fn has_digits(word: &str) -> bool {
    word.bytes().any(|letter| letter.is_ascii_digit())
}

fn formal(given: &str) -> &str {
    FORMS.iter().find(|forms| forms.contains(&given)).map_or(given, |forms| forms[0])
}

/// The shelves that a name is put on, and those that are searched for it. If two names are alike,
/// one searches a shelf that holds the other.
#[derive(Default)]
pub(super) struct Shelves {
    pub holding: Vec<u64>,
    pub searched: Vec<u64>,
}

impl Shelves {
    pub fn of(name: &Name) -> Self {
        let mut shelves = Self::default();
        shelves.both(("name", &name.key, ""));
        for Reading { surname, given } in &name.readings {
            shelves.searched.push(shelf(("bare", surname, "")));
            let Some(first) = given.first() else {
                shelves.holding.push(shelf(("bare", surname, "")));
                continue;
            };
            for form in [first, formal(first)] {
                shelves.searched.push(shelf(("initial", surname, &form[..1])));
                match form.len() {
                    _ if has_digits(form) => shelves.both(("given", surname, form)),
                    1 => shelves.holding.push(shelf(("initial", surname, form))),
                    _ => shelves.both(("given", surname, &form[..2])),
                }
            }
            for (kind, word, rest) in [("surname", surname, first), ("forename", first, surname)] {
                if word.len() + 1 >= SHORTEST_MISSPELT && !has_digits(word) {
                    // Two words a letter apart become the same when each loses at most one.
                    shelves.both((kind, word, rest));
                    for at in 0..word.len() {
                        shelves.both((kind, &[&word[..at], &word[at + 1..]].concat(), rest));
                    }
                }
            }
        }
        for list in [&mut shelves.holding, &mut shelves.searched] {
            list.sort_unstable();
            list.dedup();
        }
        shelves
    }

    fn both(&mut self, label: (&str, &str, &str)) {
        let shelf = shelf(label);
        self.holding.push(shelf);
        self.searched.push(shelf);
    }
}

/// Shelves only narrow a search, so no answer depends on this hash.
fn shelf(label: (&str, &str, &str)) -> u64 {
    let mut hasher = DefaultHasher::new();
    label.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_NAME: &[[&str; 2]] = &[
        ["Smith, John", "john SMITH"],
        ["Müller, Jörg", "Jorg Muller"],
        ["Mu\u{308}ller, J.", "J Müller"],
        ["Hussain, HA", "H. A. Hussain"],
        ["O'Brien, Pat", "Pat OBrien"],
        ["LI, NA", "Li Na"],
        ["Smith-Jones, Ann", "Ann Smith Jones"],
    ];
    const ALIKE: &[[&str; 2]] = &[
        ["Bob Smith", "SMITH, Robert J"],
        ["Bob Smith", "Smith, R"],
        ["Smith J", "John Smith"],
        ["Smith, John", "Smyth, John"],
        ["Smith, John", "Smtih, John"],
        ["Müller, Jörg", "Mueller, Jorg"],
        ["McDonald, Ian", "Ian MacDonald"],
        ["Alsop", "Alsop, K"],
        ["Carlsen Magnus", "Carlsen, M"],
        ["van der Berg, Jan", "Jan Berg"],
        ["Garcia Lopez, Juan", "Garcia, Juan"],
        ["Lee, Catrin", "Lee, Katrin"],
        ["Dr Ann Marlow", "Marlow, Ann"],
        ["Петров, Иван", "Petrov, Ivan"],
        ["James, Martin", "Martin, James"],
    ];
    const UNLIKE: &[[&str; 2]] = &[
        ["Hussain, HA", "Hussain, NA"],
        ["Hussain, HA", "Hussain, AH"],
        ["Chapman, P", "Chapman, T"],
        ["Smith, Robert J", "Smith, Robert K"],
        ["John Smith", "Jane Smith"],
        ["John Smith", "John Brown"],
        ["Hall, Tom", "Ball, Tom"],
        ["Player 1", "Player 11"],
    ];

    fn names(pair: &[&str; 2]) -> [Name; 2] {
        pair.map(Name::new)
    }

    #[test]
    fn order_case_accents_and_punctuation_make_no_other_name() {
        for pair in ONE_NAME {
            let [own, other] = names(pair);
            assert_eq!(likeness(&own, &other), Some("the same name"), "{pair:?}");
        }
        let [own, other] = names(&["王伟", "王薇"]);
        assert_ne!(own.key, other.key);
    }

    #[test]
    fn like_names_are_offered_but_never_taken_for_the_same() {
        for pair in ALIKE {
            let [own, other] = names(pair);
            assert!(likeness(&own, &other).is_some_and(|why| why != "the same name"), "{pair:?}");
            let finds = |a: &Name, b: &Name| {
                Shelves::of(a).searched.iter().any(|shelf| Shelves::of(b).holding.contains(shelf))
            };
            assert!(finds(&own, &other) || finds(&other, &own), "{pair:?}");
        }
    }

    #[test]
    fn other_initials_and_other_names_are_other_people() {
        for pair in UNLIKE {
            let [own, other] = names(pair);
            assert_eq!(likeness(&own, &other), None, "{pair:?}");
        }
    }
}
