//! Results as people type them in a message, one to a line: `Marlow 1-0 Quince` or
//! `3. Marlow (1850) v Quince (1720) ½-½`.

use crate::{assemble::from_games, fields};

const VERSUS: [&str; 7] = ["v", "v.", "vs", "vs.", "V", "Vs", "versus"];

/// The two names in `Marlow - Quince` or `Marlow v Quince`. A dash needs a space on one side.
pub(crate) fn pair(text: &str) -> Option<[&str; 2]> {
    if text.is_ascii() && !text.contains(' ') {
        return None;
    }
    let dashes = text.match_indices(fields::is_dash).filter(|&(at, dash)| {
        text[..at].ends_with(' ') || text[at + dash.len()..].starts_with(' ') || dash != "-"
    });
    let words = VERSUS.iter().flat_map(|word| text.match_indices(word));
    let words = words.filter(|&(at, word)| {
        text[..at].ends_with(' ') && text[at + word.len()..].starts_with(' ')
    });
    let mut marks = dashes.chain(words);
    let (at, mark) = marks.next()?;
    let names = [text[..at].trim(), text[at + mark.len()..].trim()];
    names.iter().all(|name| name.contains(char::is_alphabetic)).then_some(names)
}

/// Each player's name and rating, and the result.
pub(crate) fn game(line: &str) -> Option<[String; 5]> {
    let is_a_lead = |word: &&str| {
        let number = word.trim_end_matches(['.', ')', ':']);
        number.parse::<u16>().is_ok()
            || matches!(*word, "-" | "*" | "•" | "–" | "Board" | "Bd" | "Bd.")
    };
    let words: Vec<&str> = line.split(' ').skip_while(is_a_lead).take(40).collect();
    let is_result = |words: &[&str]| {
        let text = words.concat();
        let is_edged = |letter: char| letter.is_numeric() || "+(=".contains(letter);
        text.chars().count() > 2
            && (text.starts_with(is_edged) || text.ends_with(is_edged) || words.len() == 1)
            && text.contains(|c| fields::is_dash(c) || c == ':')
            && from_games::result_of(text.trim_end_matches('.'))
                .is_some_and(|it| it.is_decided() || words.len() == 1)
    };
    let mut spans =
        [4, 3, 2, 1].into_iter().flat_map(|length| (1..words.len()).map(move |at| at..at + length));
    let is_whole = |span: &std::ops::Range<usize>| {
        words.get(span.clone()).is_some_and(|words| {
            is_result(words)
                && !words[0].starts_with(char::is_alphabetic)
                && (words.len() == 1
                    || !words[0].chars().all(fields::is_dash)
                    || words.concat().ends_with(['+', '-']))
        })
    };
    let span = spans.find(is_whole)?;
    let (before, after) = (words[..span.start].join(" "), words[span.end..].join(" "));
    let before = before.trim_end_matches([':', ',', ' ', '-', '–']);
    let names = match (pair(before), after.is_empty()) {
        (Some(names), true) => names,
        (None, true) => {
            before.split_once('-').filter(|(_, rest)| !rest.contains('-')).map(Into::into)?
        }
        (None, false) => [before, &after],
        (Some(_), false) => return None,
    };
    let is_small = !line.contains(char::is_uppercase);
    let ([white, white_rating], [black, black_rating]) =
        (player(names[0], is_small)?, player(names[1], is_small)?);
    Some([
        white,
        white_rating,
        black,
        black_rating,
        words[span].concat().trim_end_matches('.').to_owned(),
    ])
}

/// A name of a few words, and the rating after it. Unless the whole line is in small letters, a
/// name has no other words than a person's.
fn player(text: &str, is_small: bool) -> Option<[String; 2]> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (last, others) = words.split_last()?;
    let has_rating = last.starts_with(|c: char| c.is_ascii_digit() || c == '(')
        && fields::rating(last).is_some();
    let (name, rating) = if has_rating { (others, *last) } else { (&words[..], "") };
    let is_word = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphanumeric() || ".,'’-_".contains(c))
    };
    let is_a_phrase = name.len() > 1
        && !is_small
        && name[name.len() - 1].starts_with(char::is_lowercase)
        && (name.len() > 2 || name[0].starts_with(char::is_lowercase));
    ((1..=5).contains(&name.len()) && name.iter().all(is_word) && !is_a_phrase)
        .then(|| [name.join(" "), rating.to_owned()])
}
