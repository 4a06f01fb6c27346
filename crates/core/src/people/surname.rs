//! Puts the surname first, as federations and tables write a name, or last, as a sentence does.

use super::is_particle;
use crate::words::some_of;

/// `van Foreest, Jan` for `Jan van Foreest`, or with `surname_is_last` false for `van Foreest Jan`.
/// `None` for a single word.
pub fn with_surname_first(name: &str, surname_is_last: bool) -> Option<String> {
    let words = Vec::from_iter(name.split_whitespace());
    let inner = words.get(1..words.len().checked_sub(1)?)?;
    let belongs = |word: &&&str| is_particle(&word.to_lowercase());
    let (surname, rest) = if surname_is_last {
        let (rest, surname) =
            words.split_at(1 + inner.len() - inner.iter().rev().take_while(belongs).count());
        (surname, rest)
    } else {
        words.split_at(1 + words[..inner.len()].iter().take_while(belongs).count())
    };
    Some(format!("{}, {}", surname.join(" "), rest.join(" ")))
}

const HONORIFICS: [&str; 9] = ["dr", "master", "miss", "mr", "mrs", "ms", "prof", "rev", "sir"];
const SUFFIXES: [&str; 6] = ["ii", "iii", "jnr", "jr", "snr", "sr"];

/// `Surname, Forename`. The surname is what a comma, capitals or initials show it to be, and
/// otherwise the last word with its particles. What is no personal name stays as it is.
pub fn surname_first(name: &str) -> String {
    let bare = |word: &str| word.trim_end_matches('.').to_lowercase();
    let is_capitals = |word: &str| !word.contains(char::is_lowercase);
    let is_initials = |word: &str| is_capitals(word) && word.replace('.', "").chars().count() < 3;
    if let Some((surname, given)) = name.split_once(',').filter(|it| !it.1.trim().is_empty()) {
        return in_mixed_case(&format!("{}, {}", surname.trim(), given.trim()));
    }
    let mut words = Vec::from_iter(without_honorific(name).split_whitespace());
    let suffix = (words.len() > 2).then(|| words.pop_if(|it| SUFFIXES.contains(&&*bare(it))));
    if words.len() < 2 || name.contains(|it: char| it.is_numeric() || "(,".contains(it)) {
        return name.to_owned();
    }
    let is_marked = |word: &&str| is_capitals(word) && !is_initials(word) && !is_capitals(name);
    let last = words.len() - 1;
    let parted = |is_surname: &dyn Fn(&&str) -> bool| {
        let (surname, given): (Vec<&str>, Vec<&str>) = words.iter().copied().partition(is_surname);
        (!given.is_empty()).then(|| format!("{}, {}", surname.join(" "), given.join(" ")))
    };
    let turned = if words.iter().any(is_marked) {
        parted(&is_marked)
    } else if is_initials(words[last]) && !is_initials(words[0]) && !is_capitals(name) {
        parted(&|word| !is_initials(word))
    } else {
        with_surname_first(&words.join(" "), true)
    };
    let suffix = suffix.flatten().map(|suffix| format!(" {suffix}")).unwrap_or_default();
    turned.map_or(name.to_owned(), |turned| in_mixed_case(&(turned + &suffix)))
}

/// A person's name as a sentence has it: `Petra Greaves` for `Greaves, Petra`. What tells them from
/// a namesake stays at the end. The name stays as it is unless it shows a forename.
///
/// It is not for teams, nor for text that is stored: a name is found again by its spelling.
pub fn forename_first(label: &str) -> String {
    let (name, mark) = label.split_at(label.find(" (").unwrap_or(label.len()));
    let is_among =
        |words: &[&str], word: &str| words.contains(&&*word.trim_end_matches('.').to_lowercase());
    // In capitals, a short forename cannot be told from initials.
    let is_forename = |word: &&str| {
        word.split(['.', '-'])
            .any(|part| part.chars().skip(1).any(char::is_lowercase) || part.chars().count() > 3)
    };
    let Some((surname, rest)) = name.split_once(',') else { return label.to_owned() };
    let (mut honorifics, mut given, mut suffixes) = (Vec::new(), Vec::new(), Vec::new());
    for part in rest.split(',') {
        let has_given = !given.is_empty();
        for word in part.split_whitespace() {
            match word {
                _ if is_among(&HONORIFICS, word) && word.contains(char::is_lowercase) => {
                    honorifics.push(word)
                }
                _ if is_among(&SUFFIXES, word) && !["JR", "SR"].contains(&word) => {
                    suffixes.push(word)
                }
                // Nothing shows which of two parts is the forename.
                _ if has_given => return label.to_owned(),
                _ => given.push(word),
            }
        }
    }
    let surname = surname.trim();
    if surname.is_empty() || name.contains(char::is_numeric) || !given.iter().any(is_forename) {
        return label.to_owned();
    }
    [honorifics, given, vec![surname], suffixes].concat().join(" ") + mark
}

/// The first few people, each [with the forename first](forename_first), and how many more there are.
pub fn some_people<'a>(labels: impl Iterator<Item = &'a str>) -> Option<String> {
    some_of(Vec::from_iter(labels.map(forename_first)).iter().map(String::as_str))
}

/// `Tom Lane` for `Mr Tom Lane`. `Mr Lane` stays as it is.
pub fn without_honorific(name: &str) -> &str {
    let is_honorific =
        |word: &str| HONORIFICS.contains(&&*word.trim_end_matches('.').to_lowercase());
    let parted =
        name.split_once(' ').filter(|(first, rest)| is_honorific(first) && rest.contains(' '));
    parted.map_or(name, |(_, rest)| rest)
}

/// Only for a name that was typed all in small letters.
fn in_mixed_case(name: &str) -> String {
    if name.contains(char::is_uppercase) {
        return name.to_owned();
    }
    let cased = |word: &str| match is_particle(word.trim_end()) {
        true => word.to_owned(),
        false => crate::words::capitalised(word),
    };
    crate::words::capitalised(
        &name.split_inclusive([' ', '-', '\'', '’']).map(cased).collect::<String>(),
    )
}

#[test]
fn a_particle_goes_with_the_surname() {
    let turned = |name, is_last| with_surname_first(name, is_last).unwrap_or_default();
    assert_eq!(turned("Jan van der Berg", true), "van der Berg, Jan");
    assert_eq!(turned("van der Berg Jan", false), "van der Berg, Jan");
    assert_eq!(turned("Ann Mary  Marlow", true), "Marlow, Ann Mary");
    assert_eq!(turned("Al Baker", true), "Baker, Al");
    assert_eq!(turned("Le Anh", false), "Le, Anh");
    assert_eq!([turned("Marlow", true), turned("", false)], ["", ""]);
}

#[test]
fn the_surname_comes_first() {
    for (typed, turned) in [
        ("Zed Newcomer", "Newcomer, Zed"),
        ("Newcomer,Zed", "Newcomer, Zed"),
        ("mary-jo o'neil", "O'Neil, Mary-Jo"),
        ("Jan van der Berg", "van der Berg, Jan"),
        ("Dr Ann B Marlow", "Marlow, Ann B"),
        ("John Smith Jr", "Smith, John Jr"),
        ("KIM Min Ji", "KIM, Min Ji"),
        ("Marlow A.B.", "Marlow, A.B."),
        ("ANN LI", "LI, ANN"),
        ("Player 12", "Player 12"),
        ("Abel", "Abel"),
    ] {
        assert_eq!(surname_first(typed), turned);
    }
}

#[test]
fn in_a_sentence_the_forename_comes_first() {
    for (written, turned) in [
        ("Greaves, Petra", "Petra Greaves"),
        ("Greaves,Petra", "Petra Greaves"),
        ("van der Berg, Jan", "Jan van der Berg"),
        ("SMITH, Robert J", "Robert J SMITH"),
        ("SMITH, ROBERT", "ROBERT SMITH"),
        ("Smith, J Robert", "J Robert Smith"),
        ("Ólafsson, Þór", "Þór Ólafsson"),
        ("Smith, John Jr", "John Smith Jr"),
        ("Smith Jr, John", "John Smith Jr"),
        ("Smith, John, Jr.", "John Smith Jr."),
        ("Smith, III, John", "John Smith III"),
        ("Weber, Jutta, Dr.", "Dr. Jutta Weber"),
        ("Smith, John JR", "John JR Smith"),
        ("Jones, David (Ashcombe)", "David Jones (Ashcombe)"),
        ("Jones, David (no. 2, from Wells Open)", "David Jones (no. 2, from Wells Open)"),
    ] {
        assert_eq!(forename_first(written), turned);
    }
}

#[test]
fn a_name_that_shows_no_forename_stays_as_it_is() {
    for name in [
        "",
        "Marlow",
        "Ann Marlow",
        "Marlow,",
        ", Ann",
        "Chapman, T",
        "Hussain, NA",
        "Marlow, A.B.C.",
        "Marlow, J-P",
        "Lane, Mr",
        "John Smith, Jr",
        "Garcia, Lopez, Maria",
        "Name withheld 2",
        "Reserve 2, Wells",
        "Chapman, T (Ashcombe)",
        "David Jones (no. 2, from Wells Open)",
    ] {
        assert_eq!(forename_first(name), name);
    }
}
