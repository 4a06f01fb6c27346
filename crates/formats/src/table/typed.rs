//! Results as people type them in a message, one to a line: `Marlow 1-0 Quince` or
//! `3. Marlow (1850) v Quince (1720) ½-½`.

use std::ops::Range;

use wallchart_core::event::GameResult;

use crate::{
    assemble::from_games::{self, ResultRemarks},
    fields,
};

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

fn number(word: &str) -> Option<u16> {
    word.trim_end_matches(['.', ')', ':']).parse().ok()
}

fn is_a_lead(word: &&str) -> bool {
    number(word).is_some() || matches!(*word, "-" | "*" | "•" | "–" | "Board" | "Bd" | "Bd.")
}

/// The number before the names, as in `3.` or `Bd 3`.
pub(crate) fn board_number(line: &str) -> Option<u16> {
    line.split(' ').take_while(is_a_lead).find_map(number)
}

/// Each player's name and rating, and the result.
pub(crate) fn game(line: &str) -> Option<[String; 5]> {
    let words: Vec<&str> = line.split(' ').skip_while(is_a_lead).take(40).collect();
    cells(&words, result_spans(&words).next()?, false)
}

/// As [`game`], on a match card. There a word may be the result, or stand for a missing player,
/// and a numbered board may have no result yet.
pub(crate) fn board(line: &str) -> Option<[String; 5]> {
    const RESULTS: [&str; 8] =
        ["adj", "adjourned", "adjudication", "draw", "drawn", "drew", "postponed", "*"];
    // With a capital, it is a name.
    let is_a_result = |word: &str| word != "Drew" && fields::is_one_of(word, &RESULTS);
    let words = line.split(' ').skip_while(is_a_lead).take(40);
    let words = Vec::from_iter(words.map(|word| {
        let bare = word.trim_matches(['(', ')', '.']);
        if is_a_result(bare) { bare } else { word }
    }));
    let mut in_words = (1..words.len()).filter(|&at| is_a_result(words[at]));
    let mut spans = Vec::from_iter(result_spans(&words));
    if spans.is_empty() {
        spans.extend(in_words.map(|at| at..at + 1));
    } else if in_words.next().is_some() {
        // `1-0 (adj)` may be final or not.
        return None;
    }
    if spans.is_empty() && board_number(line).is_some() {
        spans.extend(words.iter().position(|word| VERSUS.contains(word)).map(|at| at..at + 1));
    }
    spans.into_iter().find_map(|span| cells(&words, span, true))
}

/// The runs of words that are a result in figures, the longest first.
fn result_spans(words: &[&str]) -> impl Iterator<Item = Range<usize>> {
    let is_result = |words: &[&str]| {
        let text = words.concat();
        let is_edged = |letter: char| letter.is_numeric() || "+(=".contains(letter);
        text.chars().count() > 2
            && (text.starts_with(is_edged) || text.ends_with(is_edged) || words.len() == 1)
            && text.contains(|c| fields::is_dash(c) || c == ':')
            && from_games::result_of(text.trim_end_matches('.'))
                .is_some_and(|it| it.is_decided() || words.len() == 1)
    };
    let spans =
        [4, 3, 2, 1].into_iter().flat_map(|length| (1..words.len()).map(move |at| at..at + length));
    let is_whole = move |span: &Range<usize>| {
        words.get(span.clone()).is_some_and(|words| {
            is_result(words)
                && !words[0].starts_with(char::is_alphabetic)
                && (words.len() == 1
                    || !words[0].chars().all(fields::is_dash)
                    || words.concat().ends_with(['+', '-']))
        })
    };
    spans.filter(is_whole)
}

/// `span` is the result.
fn cells(words: &[&str], span: Range<usize>, is_on_a_card: bool) -> Option<[String; 5]> {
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
    let is_small = !words.iter().any(|word| word.contains(char::is_uppercase));
    let mut is_forfeit = false;
    let [white, black] = names.map(|text| {
        if is_on_a_card && from_games::is_nobody(text) {
            return Some([text.to_owned(), String::new()]);
        }
        let unmarked = before_a_forfeit(text);
        is_forfeit |= unmarked.is_some();
        let text = unmarked.unwrap_or(text);
        // A colour in brackets stays with the name, where the row's reader finds it.
        let coloured = text
            .rsplit_once(' ')
            .filter(|(_, last)| is_on_a_card && fields::is_one_of(last, &["(w)", "(b)"]));
        let Some((text, colour)) = coloured else { return player(text, is_small) };
        player(text, is_small).map(|[name, rating]| [format!("{name} {colour}"), rating])
    });
    let ([white, white_rating], [black, black_rating]) = (white?, black?);
    let mut result = words[span].concat().trim_end_matches('.').to_owned();
    if is_forfeit && !matches!(from_games::result_of(&result), Some(GameResult::Forfeit(..))) {
        result += " default";
    }
    Some([white, white_rating, black, black_rating, result])
}

/// The text before a last `(default)`, `def` or `by default`.
fn before_a_forfeit(text: &str) -> Option<&str> {
    let mut splits = text.match_indices(' ').map(|(at, _)| (&text[..at], &text[at + 1..]));
    // Two letters may be initials or a name.
    let (before, _) = splits.find(|(_, mark)| {
        let mark = mark.trim_matches(['(', ')', '.']);
        mark.len() > 2 && ResultRemarks::say_forfeit(mark)
    })?;
    Some(before.trim_end_matches([',', ' ', '-', '–']))
}

/// A name of a few words, and the rating after it. Unless the whole line is in small letters, a
/// name has no other words than a person's.
fn player(text: &str, is_small: bool) -> Option<[String; 2]> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (last, others) = words.split_last()?;
    let has_rating = last.starts_with(|c: char| c.is_ascii_digit() || c == '(')
        && fields::rating(last).is_some();
    let bracketed = last.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let (name, rating) = match bracketed.filter(|it| fields::rating(it).is_some()) {
        _ if has_rating => (others, *last),
        Some(unrated) => (others, unrated),
        None => (&words[..], ""),
    };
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
