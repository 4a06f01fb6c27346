//! Results as people type them in a message, one to a line: `Marlow 1-0 Quince` or
//! `3. Marlow (1850) v Quince (1720) ½-½`.

use super::{TextRows, TextTable, aligned::MAX_BYTES, title};
use crate::{assemble::from_games, decode, fields};

/// As a game list, if at least half the lines are games. Whoever is named first is taken as White.
pub(crate) fn table(text: &str) -> Option<TextTable<'static>> {
    let lines = decode::lines(Some(text).filter(|text| text.len() <= MAX_BYTES)?);
    let mut rows = TextRows::default();
    let (mut games, mut others) = (0, 0);
    for (number, line) in lines {
        let line = fields::tidy(line);
        let Some(cells) = game(&line) else {
            others += usize::from(!line.is_empty() && title::round_heading(&line).is_none());
            rows.push(number, [line]);
            continue;
        };
        if games == 0 {
            rows.push(number, ["white", "white rating", "black", "black rating", "result"]);
        }
        games += 1;
        rows.push(number, cells);
    }
    (games > 0 && games >= others).then(|| rows.into_table())
}

fn game(line: &str) -> Option<[String; 5]> {
    let is_board = |word: &&str| word.trim_end_matches(['.', ')']).parse::<u16>().is_ok();
    let words: Vec<&str> = line.split(' ').skip_while(is_board).collect();
    let is_result = |words: &[&str]| {
        let text = words.concat();
        text.chars().count() > 2
            && !text.contains(|c: char| c.is_alphabetic() && c != 'F')
            && text.contains(|c| fields::is_dash(c) || c == ':')
            && from_games::result_of(&text).is_some()
    };
    let mut spans =
        [3, 1].into_iter().flat_map(|length| (1..words.len()).map(move |at| at..at + length));
    let span = spans.find(|span| words.get(span.clone()).is_some_and(is_result))?;
    let (before, after) = (&words[..span.start], &words[span.end..]);
    let is_versus = |word: &&str| {
        word.chars().all(fields::is_dash) || matches!(*word, "v" | "v." | "vs" | "vs.")
    };
    let (first, second) = match (before.iter().position(is_versus), after) {
        (Some(versus), []) => (&before[..versus], &before[versus + 1..]),
        (None, [_, ..]) => (before, after),
        _ => return None,
    };
    let ([white, white_rating], [black, black_rating]) = (player(first)?, player(second)?);
    Some([white, white_rating, black, black_rating, words[span].concat()])
}

/// A name of a few words, and the rating after it.
fn player(words: &[&str]) -> Option<[String; 2]> {
    let (last, others) = words.split_last()?;
    let has_rating = last.contains(char::is_numeric) && fields::rating(last).is_some();
    let (name, rating) = if has_rating { (others, *last) } else { (words, "") };
    let is_word = |word: &&str| word.chars().all(|c| c.is_alphabetic() || ".,'’-".contains(c));
    ((1..=5).contains(&name.len()) && name.iter().all(is_word))
        .then(|| [name.join(" "), rating.to_owned()])
}
