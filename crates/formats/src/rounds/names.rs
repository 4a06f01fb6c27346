//! The round in the name of an event or a file, and what is left of the name without it.

use std::ops::Range;

use wallchart_core::event::Round;

use crate::{fields::is_one_of, headings::is_round_word};

const NUMBERS: [&str; 11] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"];
const ORDINAL_ENDS: [&str; 8] = ["st", "nd", "rd", "th", "e", "a", "ª", "º"];

/// Where each run of letters, and each of digits, stands.
fn runs(text: &str) -> Vec<Range<usize>> {
    let (mut runs, mut was_digit): (Vec<Range<usize>>, _) = (Vec::new(), false);
    for (at, sign) in text.char_indices().filter(|(_, sign)| sign.is_alphanumeric()) {
        let end = at + sign.len_utf8();
        match runs.last_mut() {
            Some(run) if run.end == at && was_digit == sign.is_ascii_digit() => run.end = end,
            _ => runs.push(at..end),
        }
        was_digit = sign.is_ascii_digit();
    }
    runs
}

/// `Harbour Open` and 2, from `Harbour Open, round 2`, `Harbour Open R2` or `2. Runde Harbour Open`.
pub(super) fn without_round(name: &str) -> (String, Option<Round>) {
    let runs = runs(name);
    let word = |at: usize| runs.get(at).map_or("", |run| &name[run.clone()]);
    let is_round = |at: usize| is_round_word(&word(at).to_lowercase());
    let number = |at: usize| {
        let spelt = || (1..).zip(NUMBERS).find(|it| it.1.eq_ignore_ascii_case(word(at)));
        Round::new(word(at).parse::<u8>().ok().or_else(|| Some(spelt()?.0))?)
    };
    let is_ordinal_end = |at: usize| {
        is_one_of(word(at), &ORDINAL_ENDS) && at > 0 && runs[at - 1].end == runs[at].start
    };
    let word_first = |at: usize| {
        let round = number(at + 1).filter(|_| is_round(at) && !is_ordinal_end(at))?;
        let has_total = word(at + 2) == "of" && number(at + 3).is_some();
        Some((at, at + if has_total { 3 } else { 1 }, round))
    };
    // A `5 round Swiss` is no fifth round, and neither is a `5th Round Robin`.
    let number_first = |at: usize| {
        let round = number(at)?;
        let last = at + 1 + usize::from(is_ordinal_end(at + 1));
        let is_ordinal = last > at + 1 || name[runs[at].end..].starts_with('.');
        (is_ordinal && is_round(last) && !word(last + 1).eq_ignore_ascii_case("robin"))
            .then_some((at, last, round))
    };
    let found = (0..runs.len()).find_map(word_first);
    let Some((first, last, round)) = found.or_else(|| (0..runs.len()).find_map(number_first))
    else {
        return (name.to_owned(), None);
    };
    let is_joint = |sign: char| " ,:;.-–_/".contains(sign);
    let before = name[..runs[first].start].trim_end_matches(|c| is_joint(c) || c == '(');
    let after = name[runs[last].end..].trim_start_matches(|c| is_joint(c) || c == ')');
    (format!("{before} {after}").trim().to_owned(), Some(round))
}

/// A name as it is compared. A file's may count weeks or give a day, so of its numbers only years are kept.
pub(super) fn key(name: &str, is_a_files: bool) -> String {
    let words = runs(name).into_iter().map(|run| &name[run]);
    let counts = |word: &&str| word.len() == 4 || !word.starts_with(|c: char| c.is_ascii_digit());
    Vec::from_iter(words.filter(|word| !is_a_files || counts(word))).join(" ").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_is_found_anywhere_in_a_name() {
        for name in [
            "Wells 2026, round 2",
            "Wells 2026 (Rd. 2)",
            "Wells 2026_r02",
            "Wells 2026 - Round 2 of 5",
            "Round Two: Wells 2026",
            "Wells 2026, 2nd round",
            "2. Runde Wells 2026",
            "Wells R2 2026",
        ] {
            assert_eq!(without_round(name), ("Wells 2026".to_owned(), Round::new(2)), "{name}");
        }
    }

    #[test]
    fn other_numbers_are_no_rounds() {
        for name in
            ["3rd Wells Open", "3rd 5 Minute Cup", "5 Round Swiss", "4th Round Robin", "R 2026"]
        {
            assert_eq!(without_round(name).1, None, "{name}");
        }
    }
}
