//! The rounds that somebody names when a form asks about byes.

use wallchart_core::{event::Round, sorting::CompactSort};

use crate::{dates::month_named, fields, headings};

/// Words that may stand before a round's number.
const FILLERS: [&str; 16] = [
    "a", "both", "bye", "byes", "for", "half", "hpb", "in", "just", "number", "only", "please",
    "point", "pt", "the", "yes",
];
const REFUSALS: [&str; 9] = ["all", "don", "dont", "nil", "no", "none", "nope", "not", "play"];
/// With one of these, the numbers may not be simply the rounds that are wanted.
const HEDGES: [&str; 16] = [
    "after",
    "before",
    "except",
    "excluding",
    "final",
    "full",
    "if",
    "last",
    "max",
    "maximum",
    "maybe",
    "not",
    "or",
    "possibly",
    "up",
    "zero",
];
const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

/// In small letters: each run of letters, each run of digits, and each other mark.
fn tokens(text: &str) -> Vec<String> {
    let mut text = text.to_lowercase();
    for half in ["1/2 p", "1/2-p", "1/2p", "0.5 p", "1/2 b", "0.5 b"] {
        text = text.replace(half, &format!("half {}", &half[half.len() - 1..]));
    }
    let letters = Vec::from_iter(text.replace('½', " half ").chars());
    let runs = letters.chunk_by(|a, b| {
        a.is_alphabetic() && b.is_alphabetic() || a.is_ascii_digit() && b.is_ascii_digit()
    });
    runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter).collect()
}

fn is_round_word(word: &str) -> bool {
    headings::is_round_word(word) || matches!(word, "rounds" | "rds" | "rnds" | "runden")
}

/// Whether the answer says that no bye is wanted.
pub(super) fn is_none(text: &str) -> bool {
    let words = tokens(text);
    let refuses = |word: &String| REFUSALS.contains(&&**word) || word == "playing";
    fields::is_blank(text)
        || fields::yes_or_no(text) == Some(false)
        || words.iter().any(refuses)
            && !text.contains(|letter| matches!(letter, '1'..='9'))
            && !words.iter().any(|word| word == "sure" || word == "yet" || word.contains("day"))
}

/// From `1`, `R1`, `1 & 3`, `rounds 1-2` or `Round 1 (Friday 7pm)`. `None` unless all of it is clear.
pub(super) fn rounds(text: &str) -> Option<Vec<Round>> {
    if is_none(text) {
        return Some(Vec::new());
    }
    let words = tokens(text.strip_suffix(".0").unwrap_or(text));
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let (mut rounds, mut depth) = (Vec::<u8>::new(), 0_u32);
    // A number here would be a round; and something that "and" promised has not come.
    let (mut is_expected, mut is_owed) = (true, false);
    for (at, token) in words.iter().map(String::as_str).enumerate() {
        let (before, after) = (word(at.wrapping_sub(1)), word(at + 1));
        let is_ordinal = matches!(after, "st" | "nd" | "rd" | "th")
            && !word(at + 2).starts_with(char::is_numeric);
        let after = if is_ordinal { word(at + 2) } else { after };
        let spelt = |names: [&str; 9]| (1..).zip(names).find(|it| it.1 == token).map(|it| it.0);
        let spelt = spelt(NUMBERS).filter(|_| is_round_word(before));
        let spelt = spelt.or((1..)
            .zip(ORDINALS)
            .find(|it| it.1 == token && is_round_word(after))
            .map(|it| it.0));
        if let Some(number) = token.parse::<u32>().ok().or(spelt) {
            let has_minutes = matches!(after, ":" | ".")
                && word(at + 2).len() == 2
                && word(at + 2).starts_with(char::is_numeric);
            let is_a_moment = has_minutes
                || matches!(after, "am" | "pm")
                || month_named(if after == "-" { word(at + 2) } else { after }).is_some();
            let is_named =
                is_round_word(before) || is_round_word(after) && (is_ordinal || spelt.is_some());
            if is_named || is_expected && !is_a_moment {
                let number = Round::new(number)?.number();
                let is_range = matches!(before, "-" | "–" | "to")
                    && word(at.wrapping_sub(2)).starts_with(char::is_numeric);
                let from = rounds.last().filter(|_| is_range).map_or(number, |last| last + 1);
                rounds.extend((from <= number).then_some(from..=number)?);
                is_owed = false;
            } else if depth == 0
                && !is_a_moment
                && !is_ordinal
                && !matches!(before, ":" | "." | "/")
                && after != "/"
                && number < 100
            {
                return None;
            }
            is_expected = !is_a_moment && (is_named || is_expected);
            continue;
        }
        match token {
            "(" | "[" => (depth, is_expected) = (depth + 1, false),
            ")" | "]" => (depth, is_expected) = (depth.saturating_sub(1), false),
            "&" | "+" | "and" if depth == 0 => (is_expected, is_owed) = (true, true),
            "&" | "+" | "and" => is_expected = before.starts_with(char::is_numeric),
            "," | ";" => is_expected |= depth == 0,
            "?" => return None,
            _ if HEDGES.contains(&token) => return None,
            _ if is_round_word(token) || FILLERS.contains(&token) => {}
            "st" | "nd" | "th" | "to" => {}
            _ => is_expected &= !token.starts_with(char::is_alphabetic),
        }
    }
    rounds.compact_sort_unstable();
    rounds.dedup();
    (!rounds.is_empty() && !is_owed).then(|| rounds.into_iter().filter_map(Round::new).collect())
}

/// The one round that a heading such as `Round 1 bye?`, `R2` or `Bye 3` is about.
pub(super) fn round_of_heading(heading: &str) -> Option<Round> {
    let words = tokens(heading);
    let first = match &words[..] {
        [bye, number] if bye == "bye" => return Round::new(number.parse::<u8>().ok()?),
        _ => words.iter().position(|word| is_round_word(word))?,
    };
    if words[..first].iter().any(|word| HEDGES.contains(&&**word)) {
        return None;
    }
    let (rest, _) = heading
        .split_once('?')
        .filter(|it| it.0.contains(char::is_numeric))
        .unwrap_or((heading, ""));
    match rounds(&rest.replace('?', ""))?[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// A mark that means a bye whatever the heading says.
pub(super) fn says_bye(text: &str) -> bool {
    let words = tokens(text);
    !is_none(text)
        && (fields::is_one_of(text, &["h", "b", "0.5", "0,5", "1/2", "hpb"])
            || words.iter().any(|word| word == "bye" || word == "half")
                && !words.iter().any(|word| HEDGES.contains(&&**word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(text: &str) -> Option<Vec<u8>> {
        rounds(text).map(|rounds| rounds.into_iter().map(Round::number).collect())
    }

    #[test]
    fn byes_are_read_as_people_ask_for_them() {
        for text in ["", "-", "none", "No bye", "0", "N", "n/a", "I do not need a bye", "No thanks"]
        {
            assert_eq!(numbers(text), Some(vec![]), "{text}");
        }
        for text in [
            "1",
            "1.0",
            "R1",
            "Rd. 1",
            "1st",
            "Round one",
            "First round",
            "Round 1 (Friday evening)",
            "Friday evening (round 1)",
            "Round 1 - Friday 12 March, 7.00pm",
            "1 (Fri 12/3 19:00)",
            "Yes, 1/2 point bye in round 1 please",
        ] {
            assert_eq!(numbers(text), Some(vec![1]), "{text}");
        }
        for text in [
            "1 & 3",
            "1,3",
            "3 1",
            "1.3",
            "1/3",
            "R1+R3",
            "Rounds 1 and 3",
            "Round 1 (Fri 7pm), Round 3 (Sat 2pm)",
        ] {
            assert_eq!(numbers(text), Some(vec![1, 3]), "{text}");
        }
        assert_eq!(numbers("Rounds 2-4"), Some(vec![2, 3, 4]));
    }

    #[test]
    fn what_is_not_a_plain_request_is_not_guessed() {
        for text in [
            "Yes",
            "Saturday evening",
            "1 or 2",
            "3?",
            "not 1",
            "1 and Sunday",
            "2027-03-01",
            "1-Mar",
            "last round",
            "not sure",
            "Friday 7",
        ] {
            assert_eq!(numbers(text), None, "{text}");
        }
    }

    #[test]
    fn a_heading_may_be_about_one_round() {
        for heading in
            ["R2", "Bye 2", "Byes [Round 2]", "Would you like a bye in round 2 (Saturday)?"]
        {
            assert_eq!(round_of_heading(heading), Round::new(2), "{heading}");
        }
        for heading in ["Bye round", "Byes (rounds 1-4)", "Bye (not round 5)", "Bye (max 1)"] {
            assert_eq!(round_of_heading(heading), None, "{heading}");
        }
    }
}
