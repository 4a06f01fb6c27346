//! Contact details that somebody has typed where they do not belong.

use std::ops::Range;

/// A FIDE ID has at most nine digits, and never begins with 0.
const SHORTEST_NUMBER: usize = 10;

const STREETS: [&str; 14] = [
    "avenue", "close", "court", "crescent", "drive", "gardens", "grove", "lane", "place", "rd",
    "road", "street", "terrace", "way",
];

pub(super) fn is_in(text: &str) -> bool {
    first_in(text).is_some()
}

/// With `…` in the place of each.
pub(super) fn hidden(text: &str) -> String {
    replaced(text, "…")
}

/// What is left without them.
pub(super) fn without(text: &str) -> String {
    if !is_in(text) {
        return text.to_owned();
    }
    let left = replaced(text, "").replace("()", "").replace("<>", "");
    let left = Vec::from_iter(left.split_whitespace()).join(" ");
    left.trim_matches([',', ';', '-', '/', ' ']).to_owned()
}

fn replaced(text: &str, mark: &str) -> String {
    let mut text = text.to_owned();
    while let Some(found) = first_in(&text) {
        text.replace_range(found, mark);
    }
    text
}

fn first_in(text: &str) -> Option<Range<usize>> {
    e_mail(text).or_else(|| telephone(text)).or_else(|| address(text))
}

fn e_mail(text: &str) -> Option<Range<usize>> {
    let is_part = |letter: char| !letter.is_whitespace() && !"\"()<>,;".contains(letter);
    let (before, after) = text.split_at(text.find('@')?);
    Some(
        before.trim_end_matches(is_part).len()
            ..text.len() - after.trim_start_matches(is_part).len(),
    )
}

fn telephone(text: &str) -> Option<Range<usize>> {
    let is_part = |letter: char| letter.is_ascii_digit() || " +-().".contains(letter);
    let mut starts = text.char_indices().filter(|&(at, first)| {
        (first.is_ascii_digit() || first == '+')
            && !text[..at].ends_with(|it: char| it.is_ascii_digit())
    });
    starts.find_map(|(at, first)| {
        let run = text[at..].split(|letter| !is_part(letter)).next()?;
        let run = run.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let groups = Vec::from_iter(run.split(|it: char| !it.is_ascii_digit()).map(str::len));
        let is_number = "0+".contains(first) && groups.iter().sum::<usize>() >= SHORTEST_NUMBER
            || groups[0] >= SHORTEST_NUMBER
            || groups.iter().filter(|&&digits| digits > 0).eq(&[3, 3, 4]);
        is_number.then_some(at..at + run.len())
    })
}

/// A house in a street, or a British postcode. Nothing says where it ends, so all the rest goes.
fn address(text: &str) -> Option<Range<usize>> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words);
    let shape = |word: &str| -> String {
        word.chars().map(|it| if it.is_ascii_digit() { '9' } else { 'a' }).collect()
    };
    let begins = |&at: &usize| {
        let next = &words[at + 1..words.len().min(at + 4)];
        let is_house = matches!(&*shape(words[at]), "9" | "99" | "999" | "9a" | "99a")
            && next.iter().skip(1).any(|word| STREETS.contains(&&*word.to_lowercase()));
        let code = shape(words[at]) + &next.first().map(|it| shape(it)).unwrap_or_default();
        let is_postcode = |code: &str| {
            matches!(code, "a99aa" | "a999aa" | "aa99aa" | "aa999aa" | "aa9a9aa" | "a9a9aa")
        };
        let is_a_time = next.first().is_some_and(|it| it.ends_with(['m', 'M']));
        is_house || is_postcode(&shape(words[at])) || is_postcode(&code) && !is_a_time
    };
    let first = words[(0..words.len()).find(begins)?];
    let start = first.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + text[start..].find('"').unwrap_or(text.len() - start))
}

#[test]
fn contact_details_go_and_codes_and_dates_stay() {
    for (text, left) in [
        ("Ann Marlow <ann@example.org>", "Ann Marlow"),
        ("Dunmere (07700 900123)", "Dunmere"),
        ("+44 7700 900123", ""),
        ("7700900123", ""),
        ("Dunmere, 12 Mill Lane, Wexcombe", "Dunmere"),
        ("TA1 4AB", ""),
    ] {
        assert_eq!(without(text), left);
    }
    for text in ["990001K", "990000011", "01-02-2010", "R1 7pm", "Rounds 1, 3 and 5", "3Cs"] {
        assert!(!is_in(text), "{text}");
    }
}
