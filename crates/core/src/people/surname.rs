//! Puts the surname first, in a name that has no comma.

use super::is_particle;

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
