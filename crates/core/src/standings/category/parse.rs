//! Reading a category from a person's words.

use std::str::FromStr;

use super::{Category, JUNIOR, Range, Test, tags::VETERAN};
use crate::{
    SpecError,
    event::{Date, Sex},
};

/// Without the word "age" or "rating", a limit up to this is an age.
const OLDEST_JUNIOR: u16 = 25;

impl FromStr for Category {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Self::read(text, tests)
    }
}

impl Category {
    /// Reads the words of an entry form, where `and` may be left out, and a word that means nothing
    /// else is taken for a tag. Such tags are to be checked against the players.
    pub(crate) fn from_form(text: &str) -> Result<Self, SpecError> {
        let words = text.split_whitespace().map(|word| {
            let plain = word.trim_end_matches(['\'', '’']);
            let owner = plain.strip_suffix("'s").or(plain.strip_suffix("’s")).unwrap_or(plain);
            if tests(&[owner]).is_ok() || is_one_of(Some(&owner), &VETERAN) { owner } else { word }
        });
        let category = Self::read(&Vec::from_iter(words).join(" "), run_together)?;
        let upper_limits = |tests: &Vec<Test>| {
            tests.iter().filter(|it| matches!(it, Test::Rating(Range { to: Some(_), .. }))).count()
        };
        match category.any_of.iter().any(|tests| upper_limits(tests) > 1) {
            true => Err(SpecError(
                "it names several rating bands. If every one has this prize, write \"each\" after it."
                    .to_owned(),
            )),
            false => Ok(category),
        }
    }

    fn read(
        text: &str,
        tests: fn(&[&str]) -> Result<Vec<Test>, SpecError>,
    ) -> Result<Self, SpecError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut any_of = vec![Vec::new()];
        let mut rest = words.as_slice();
        loop {
            let (of_test, later) = rest.split_at(end_of_test(rest));
            any_of.last_mut().expect("it starts with one").extend(tests(of_test)?);
            let Some((joint, later)) = later.split_first() else { break };
            if joint.eq_ignore_ascii_case("or") {
                any_of.push(Vec::new());
            }
            rest = later;
        }
        Ok(Self { typed: words.join(" "), any_of })
    }
}

/// What the words between two joints ask for.
fn tests(words: &[&str]) -> Result<Vec<Test>, SpecError> {
    match words.join(" ").to_lowercase().as_str() {
        "lady" => Ok(vec![Test::Sex(Sex::Female)]),
        "girl" | "girls" => Ok(vec![Test::Sex(Sex::Female), Test::Junior]),
        "boy" | "boys" => Ok(vec![Test::Sex(Sex::Male), Test::Junior]),
        _ => Ok(vec![test(words)?]),
    }
}

/// The same for words such as `Somerset junior` or `girl U12`.
fn run_together(words: &[&str]) -> Result<Vec<Test>, SpecError> {
    const LONGEST: usize = 5;
    if let Ok(found) = tests(words) {
        return Ok(found);
    }
    let (mut found, mut others, mut rest) = (Vec::new(), Vec::new(), words);
    while let [first, later @ ..] = rest {
        let mut lengths = (1..=rest.len().min(LONGEST)).rev();
        match lengths.find_map(|length| Some((tests(&rest[..length]).ok()?, &rest[length..]))) {
            Some((more, later)) => {
                found.extend(more);
                rest = later;
            }
            None => {
                others.push(*first);
                rest = later;
            }
        }
    }
    // An age says more exactly what a junior or a veteran is.
    let is_age = |it: &Test| matches!(it, Test::Age(_) | Test::BornFrom(_) | Test::BornBefore(_));
    if found.contains(&Test::Junior) && found.contains(&Test::Age(JUNIOR)) {
        found.retain(|test| !is_age(test));
    } else if found.iter().any(is_age) {
        found.retain(|test| *test != Test::Junior);
        others.retain(|word| !is_one_of(Some(word), &VETERAN));
    }
    let name = others.join(" ");
    let is_a_name = name.chars().all(|it| it.is_alphabetic() || " -.'’".contains(it));
    if !is_a_name || words.is_empty() {
        return tests(words);
    }
    found.extend((!name.is_empty()).then_some(Test::Tag { name, is_stated: false }));
    Ok(found)
}

fn is_one_of(word: Option<&&str>, choices: &[&str]) -> bool {
    word.is_some_and(|word| choices.iter().any(|choice| word.eq_ignore_ascii_case(choice)))
}

/// At the next "and" or "or", unless that is part of "50 or over" or of a club's or tag's name.
fn end_of_test(words: &[&str]) -> usize {
    let is_club = is_one_of(words.first(), &["club", "tag"]);
    let ends = |&at: &usize| {
        let next = &words[at + 1..];
        is_one_of(words.get(at), &["and", "or"])
            && !(is_one_of(next.first(), &["over", "under"])
                && (next.len() == 1 || is_one_of(next.get(1), &["and", "or"])))
            && (!is_club
                || is_one_of(next.first(), &["club"])
                || (1..=next.len().min(4)).any(|count| test(&next[..count]).is_ok()))
    };
    (0..words.len()).find(ends).unwrap_or(words.len())
}

fn test(words: &[&str]) -> Result<Test, SpecError> {
    let first = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
    let (whole, rest) = (words.join(" "), words.get(1..).unwrap_or_default().join(" "));
    let found = match (first.as_str(), rest.to_lowercase().as_str()) {
        ("unrated" | "ungraded", "") => Some(Test::Unrated),
        ("junior" | "juniors", "") => Some(Test::Junior),
        ("women" | "woman" | "female" | "ladies", "") => Some(Test::Sex(Sex::Female)),
        ("men" | "male", "") => Some(Test::Sex(Sex::Male)),
        ("club" | "federation" | "fed" | "tag", "") => None,
        ("tag", _) => Some(Test::Tag { name: rest, is_stated: true }),
        (word, ages) if VETERAN.contains(&word) => veteran(ages),
        ("club", _) => Some(Test::Club(rest)),
        ("federation" | "fed", _) => Some(Test::Federation(rest)),
        ("born", when) => born(when),
        ("rating" | "rated" | "grade" | "graded", limits) => range(limits, 1).map(Test::Rating),
        ("age" | "aged", limits) => range(limits, 0).map(Test::Age),
        _ => return bare_limits(&whole),
    };
    found.ok_or_else(|| unknown(&whole))
}

fn bare_limits(text: &str) -> Result<Test, SpecError> {
    let limits = text.to_lowercase();
    if let Some(from) = limits.strip_prefix('s').and_then(|age| age.parse().ok()) {
        return Ok(Test::Age(Range { from: Some(from), to: None }));
    }
    match (range(&limits, 0), range(&limits, 1)) {
        (Some(age @ Range { to: Some(..=OLDEST_JUNIOR), .. }), _) => Ok(Test::Age(age)),
        (_, Some(Range { from: Some(..100), to: None })) => Err(SpecError(format!(
            "\"{text}\" could be an age or a grade: write \"age {text}\" or \"grade {text}\"."
        ))),
        (_, rating) => rating.map(Test::Rating).ok_or_else(|| unknown(text)),
    }
}

/// From `(60+)`, `over 60` or `aged 65 or over`.
fn veteran(ages: &str) -> Option<Test> {
    let ages = ages.trim_matches(['(', ')']).trim_start_matches("aged").trim_start_matches("age");
    range(ages.trim_end_matches('s'), 0)
        .filter(|ages| ages.from < Some(100) && ages.from.is_some())
        .map(Test::Veteran)
}

/// `step` is how far "under" ends below its number: an under-18 may turn 18 during the year.
pub(super) fn range(text: &str, step: u16) -> Option<Range> {
    let text = text.replace(' ', "").replace(['–', '—'], "-").replace("to", "-");
    let number = |digits: &str| {
        digits.parse::<u16>().ok().filter(|&number| number < 10_000 && !digits.starts_with('+'))
    };
    let after = |starts: &[&str]| starts.iter().find_map(|start| number(text.strip_prefix(start)?));
    let before = |ends: &[&str]| ends.iter().find_map(|end| number(text.strip_suffix(end)?));
    let (from, to) = if let Some(limit) = after(&["u", "u-", "under", "under-", "below", "<"]) {
        (None, Some(limit.checked_sub(step)?))
    } else if let Some(limit) = before(&["orunder", "andunder"]) {
        (None, Some(limit))
    } else if let Some(limit) = before(&["+", "orover", "andover"]) {
        (Some(limit), None)
    } else if let Some(limit) = after(&["over", "above", ">"]) {
        (Some(limit + step), None)
    } else {
        let (from, to) = text.split_once('-')?;
        let (from, to) = (number(from)?, number(to)?);
        (Some(from.min(to)), Some(from.max(to)))
    };
    Some(Range { from, to })
}

fn born(when: &str) -> Option<Test> {
    let (word, day) = when.split_once(' ')?;
    let day = day.parse().ok().or_else(|| Date::new(day.parse().ok()?, 1, 1))?;
    match word {
        "from" | "since" => Some(Test::BornFrom(day)),
        "before" => Some(Test::BornBefore(day)),
        _ => None,
    }
}

fn unknown(text: &str) -> SpecError {
    SpecError(format!(
        "\"{text}\" is not a category. Write one like these: U1600, 1600-1799, 2000+, unrated, \
         U18, veterans 60+, born from 2008-09-01, juniors, women, club Yeovil, federation ENG, \
         tag Somerset. Join them with \"and\" or \"or\"."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_category_is_read_as_people_write_it_and_said_back_in_words() {
        for (text, name) in [
            ("u1600", "Rated under 1600"),
            ("Under 120", "Rated under 120"),
            ("1799 – 1600", "Rated 1600–1799"),
            ("2000 or over", "Rated 2000 or over"),
            ("1500 and under or unrated", "Rated under 1501 or unrated"),
            ("women and under 14", "Women and under 14 on 1 January"),
            ("age 65+", "Aged 65 or over by 31 December"),
            ("born from 2008", "Born on or after 2008-01-01"),
            ("club Brighton and Hove and U1400", "Club Brighton and Hove and rated under 1400"),
            ("Veterans (over 60)", "Aged 60 or over by 31 December"),
            ("girls and tag Bath and Wells", "Women and juniors and Bath and Wells (tag or club)"),
            ("fed ENG or fed SCO", "Federation ENG or federation SCO"),
        ] {
            assert_eq!(text.parse::<Category>().unwrap().name(), name);
        }
        let hove: Category = "club Brighton and Hove and U1400".parse().unwrap();
        assert_eq!(hove.any_of[0][0], Test::Club("Brighton and Hove".to_owned()));
    }

    #[test]
    fn an_unclear_category_is_refused() {
        assert!("65+".parse::<Category>().unwrap_err().0.contains("\"age 65+\""));
        for text in ["", "and", "U", "women or", "club", "U65535", "born 2008", "rating under 0"] {
            assert!(text.parse::<Category>().is_err(), "{text}");
        }
    }
}
