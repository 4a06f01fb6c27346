//! A name as federations write it.

use super::is_particle;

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
    let mut words = Vec::from_iter(name.split_whitespace());
    if words.len() > 2 && HONORIFICS.contains(&&*bare(words[0])) {
        words.remove(0);
    }
    let suffix = (words.len() > 2).then(|| words.pop_if(|it| SUFFIXES.contains(&&*bare(it))));
    if words.len() < 2 || name.contains(|it: char| it.is_numeric() || "(,".contains(it)) {
        return name.to_owned();
    }
    let is_marked = |word: &&str| is_capitals(word) && !is_initials(word) && !is_capitals(name);
    let last = words.len() - 1;
    let (surname, mut given): (Vec<&str>, Vec<&str>) = if words.iter().any(is_marked) {
        words.iter().copied().partition(is_marked)
    } else if is_initials(words[last]) && !is_initials(words[0]) && !is_capitals(name) {
        words.iter().copied().partition(|word| !is_initials(word))
    } else {
        let particles = words[1..last].iter().rev().take_while(|word| is_particle(&bare(word)));
        let (given, surname) = words.split_at(last - particles.count());
        (surname.to_vec(), given.to_vec())
    };
    given.extend(suffix.flatten());
    match given.is_empty() {
        true => name.to_owned(),
        false => in_mixed_case(&format!("{}, {}", surname.join(" "), given.join(" "))),
    }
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
