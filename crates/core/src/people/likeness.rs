//! Whether two names could be one person's.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{IdentityRules, Name, SurnameChoice};

/// Given names, each with the short forms and spellings that do not simply begin it.
pub(crate) const FORMS: &[&[&str]] = &[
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
pub(super) const SHORTEST_MISSPELT: usize = 5;

/// Why the two could be one person's; `None` if they could not.
pub(crate) fn likeness(one: &Name, other: &Name) -> Option<&'static str> {
    if one.has_the_words_of(other) {
        let is_reversed = one.has_other_surname(other) || one.has_other_order(other);
        return Some(if is_reversed {
            "the same words the other way round"
        } else {
            "the same name"
        });
    }
    let theirs = other.readings();
    one.readings().iter().find_map(|one| theirs.iter().find_map(|other| of_readings(one, other)))
}

/// Whether two names that come with one id are near enough for the id to be believed.
///
/// A given name in common is enough, since surnames change. A surname alone is not: a code is most
/// easily miscopied from the next line of a list, which is often a relative's.
pub(super) fn are_related(one: &Name, other: &Name, edition: IdentityRules) -> bool {
    if one.key == other.key || one.key.is_empty() || other.key.is_empty() {
        return true;
    } else if edition == IdentityRules::Earlier {
        return likeness(one, other).is_some() || one.shares_a_word(other);
    }
    let is_family = one.likeliest_surname() == other.likeliest_surname();
    let words = |name: &Name| {
        Vec::from_iter(
            name.telling_words().filter(|word| !is_family || word != name.likeliest_surname()),
        )
    };
    let are_alike = |a: &String, b: &String| {
        let are_forms = || a.len().min(b.len()) > 2 && of_given(a, b).is_some();
        a == b || are_forms()
    };
    let theirs = words(other);
    likeness(one, other).is_some()
        || words(one).iter().any(|a| theirs.iter().any(|b| are_alike(a, b)))
}

fn of_readings(one: &SurnameChoice, other: &SurnameChoice) -> Option<&'static str> {
    let mut pairs = one.given.iter().zip(&other.given);
    let first = pairs.next();
    if !pairs.all(|(one, other)| of_given(one, other).is_some()) {
        return None;
    }
    if one.surname != other.surname {
        let same_given = first.is_some_and(|(one, other)| one == other);
        return (same_given && is_misspelt(&one.surname, &other.surname))
            .then_some("the surnames differ by a letter");
    }
    match first {
        None => Some("one has only the surname"),
        Some((first, second)) if first == second && one.given != other.given => {
            Some("one is a fuller form of the name")
        }
        Some((first, second)) => of_given(first, second),
    }
}

fn of_given(one: &str, other: &str) -> Option<&'static str> {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    if one == other {
        Some("the names are spelt nearly alike")
    } else if has_digits(one) || has_digits(other) {
        None
    } else if short.len() == 1 {
        (long.starts_with(short) || formal(long).starts_with(short))
            .then_some("the initial matches")
    } else if long.starts_with(short) || formal(one) == formal(other) {
        Some("one forename may be a short form of the other")
    } else {
        is_misspelt(one, other).then_some("the forenames differ by a letter")
    }
}

/// Whether two words in small letters are one slip of the pen apart.
pub fn is_misspelt(one: &str, other: &str) -> bool {
    one.len().max(other.len()) >= SHORTEST_MISSPELT
        && one.len().abs_diff(other.len()) <= 1
        && differ_in_one_place(one.as_bytes(), other.as_bytes())
        && !has_digits(one)
        && strsim::osa_distance(one, other) <= 1
}

/// A quick test that most pairs fail. One slip changes at most two letters, side by side.
fn differ_in_one_place(one: &[u8], other: &[u8]) -> bool {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    start + end + 2 >= one.len().max(other.len()) || !one.is_ascii() || !other.is_ascii()
}

pub(super) fn has_digits(word: &str) -> bool {
    word.bytes().any(|letter| letter.is_ascii_digit())
}

pub(super) fn formal(given: &str) -> &str {
    static FORMAL: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        FORMS.iter().flat_map(|forms| forms.iter().map(|&form| (form, forms[0]))).collect()
    });
    FORMAL.get(given).copied().unwrap_or(given)
}

#[cfg(test)]
mod tests {
    use super::{super::duplicates::like_pairs, *};

    const ONE_NAME: &[[&str; 2]] = &[
        ["Smith, John", "john SMITH"],
        ["Müller, Jörg", "Jorg Muller"],
        ["Mu\u{308}ller, J.", "J Müller"],
        ["Hussain, HA", "H. A. Hussain"],
        ["O'Brien, Pat", "Pat OBrien"],
        ["LI, NA", "Li Na"],
        ["Kim, Min Ji", "Min-Ji KIM"],
        ["Kim, Minji", "Min Ji Kim"],
        ["De Souza, Ana", "DeSouza, Ana"],
        ["O Neil, Pat", "Pat O’Neil"],
        ["Berg, Jan van der", "Jan van der Berg"],
        ["Smith, John Jr", "John Smith Jr"],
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
        ["Kim, Min Ji", "Kim, Ji Min"],
        ["Min Ji Kim", "Ji Min Kim"],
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
        ["Li Nan", "Lin An"],
    ];

    fn names(pair: &[&str; 2]) -> [Name; 2] {
        pair.map(Name::new)
    }

    #[test]
    fn order_case_accents_and_punctuation_make_no_other_name() {
        for pair in ONE_NAME {
            let [one, other] = names(pair);
            assert_eq!(likeness(&one, &other), Some("the same name"), "{pair:?}");
        }
        let [one, other] = names(&["王伟", "王薇"]);
        assert_ne!(one.key, other.key);
    }

    #[test]
    fn like_names_are_offered_but_never_taken_for_the_same() {
        for pair in ALIKE {
            let [one, other] = names(pair);
            assert!(likeness(&one, &other).is_some_and(|why| why != "the same name"), "{pair:?}");
            assert_eq!(like_pairs(&[&one, &other]).len(), 1, "{pair:?}");
        }
    }

    #[test]
    fn other_initials_and_other_names_are_other_people() {
        for pair in UNLIKE {
            let [one, other] = names(pair);
            assert_eq!(likeness(&one, &other), None, "{pair:?}");
        }
    }
}
