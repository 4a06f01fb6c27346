//! What a row or cell looks like, whatever table it is in.

use std::ops::Range;

use crate::{
    assemble::from_games::{result_of, scores_of},
    crosstable, fields,
    headings::{self, ColumnRole},
    table::TextRow,
};

/// `1-0`, `½ - ½` or `+/-`: the result of one game, from both sides.
pub(crate) fn like_a_result(cell: &str) -> bool {
    let has_sides = cell.len() > 2 && cell.contains(|c| fields::is_dash(c) || c == ':');
    let is_a_rule = || cell.chars().all(fields::is_dash);
    has_sides && !is_a_rule() && is_a_score(cell)
}

/// `2½-1½`: more than one game's worth.
pub(crate) fn like_a_match_score(cell: &str) -> bool {
    scores_of(cell).is_some_and(|[first, second]| first + second > 2)
}

/// Words such as a person or a team is called by.
pub(crate) fn like_a_name(cell: &str) -> bool {
    let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
    let is_a_code = cell.len() <= 3 && cell.bytes().all(|byte| byte.is_ascii_uppercase());
    let begins_well = !cell.starts_with(|c: char| c.is_ascii_digit()) || letters > 5;
    letters > 1 && !is_a_code && begins_well && cell.len() < 100 && cell.split(' ').count() <= 9
}

pub(crate) fn is_numbered(row: &TextRow) -> bool {
    row.filled().next().is_some_and(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
}

/// A number, a name and some figures, though it may not have been split into cells.
pub(crate) fn like_a_row_of_figures(row: &TextRow) -> bool {
    if !is_numbered(row) {
        return false;
    }
    let text = row.text();
    let (figures, words): (Vec<&str>, Vec<&str>) =
        text.split(' ').partition(|word| !word.contains(char::is_alphabetic));
    figures.len() > 3 && !words.is_empty()
}

/// Nothing in it is a figure or a result, as in a row of headings.
pub(crate) fn is_wordy(row: &TextRow) -> bool {
    !row.filled().any(|cell| !cell.contains(char::is_alphabetic) && cell.contains(char::is_numeric))
}

/// Most of its cells are known headings.
pub(crate) fn heads_a_table(row: &TextRow) -> bool {
    let is_known = |cell: &&str| {
        cell.len() > 1 && (headings::field(cell).is_some() || headings::sided(cell).is_some())
    };
    let known = || row.filled().filter(is_known).count();
    is_wordy(row) && known() > 1 && 2 * known() >= row.filled().count()
}

/// A name with a result such as `1-0`, or with a crosstable's cells such as `12w1`.
pub(crate) fn like_games(row: &TextRow) -> bool {
    let text = row.text();
    if !text.contains(char::is_alphabetic) {
        return false;
    }
    let words: Vec<&str> =
        text.split([' ', ';', ',', '|', '(', ')']).filter(|it| !it.is_empty()).collect();
    let is_a_result = |text: &str| {
        let text = text.trim_end_matches('.');
        !text.contains(':') && !text.ends_with("-0-0") && text != "0-0" && like_a_result(text)
            || matches!(text, "1:0" | "0:1" | "½:½")
    };
    // Nor are `U12`, `2006-2026` and the parts of a sentence a crosstable's cells.
    let is_a_card = |word: &&str| {
        word.len() < 9
            && !word.starts_with('U')
            && !word.contains(['.', ','])
            && crosstable::names_an_opponent(word)
    };
    let cards = |parts: &mut dyn Iterator<Item = &str>| {
        parts
            .filter(is_a_card)
            .map(|card| if card.contains(char::is_alphabetic) { 2 } else { 1 })
            .sum::<usize>()
    };
    let marks = words.iter().filter(|word| word.chars().all(|c| "10½=*Xx+-".contains(c)));
    let is_a_move = |word: &&&str| {
        word.split_once('.').is_some_and(|(number, rest)| {
            number.parse::<u8>().is_ok() && !rest.starts_with(char::is_numeric)
        })
    };
    // A sentence may tell of a result, and moves may end with one. Neither is a row of results.
    let is_prose = row.filled().count() == 1
        && (words.len() > 25
            && words.iter().filter(|word| word.starts_with(char::is_lowercase)).count() > 8
            || words.iter().filter(is_a_move).count() > 1);
    !is_prose
        && (row.filled().any(like_a_result)
            || words.iter().any(|word| is_a_result(word))
            || words
                .array_windows::<3>()
                .any(|three| three[1].len() <= 3 && is_a_result(&three.concat()))
            || cards(&mut words.iter().copied()).max(cards(&mut row.filled()))
                > 3.max(words.len() / 4)
            || marks.clone().count() > 3
                && marks.clone().any(|mark| mark.contains(['*', 'X', 'x'])))
}

pub(crate) fn is_a_score(text: &str) -> bool {
    result_of(text).is_some_and(|result| result.is_decided())
}

/// A score for one game in a cell of its own, after a name or beside two.
pub(super) fn like_scores(row: &TextRow) -> bool {
    let after_name = row.filled().skip_while(|cell| !like_a_name(cell)).skip(1);
    let has_two_names = row.filled().filter(|cell| like_a_name(cell)).count() > 1;
    row.filled().count() > 2
        && !is_wordy(row)
        && (after_name.clone().any(is_a_score)
            || has_two_names && row.filled().skip(1).any(is_a_score))
}

/// Whether a short line has a score for one game among its words.
pub(super) fn has_a_score(text: &str) -> bool {
    let mut words = text.split([' ', ',', ';', '|']).filter(|word| !word.is_empty());
    words.clone().count() < 20
        && words.any(|word| {
            word.len() < 8
                && !word.contains(char::is_alphabetic)
                && word.contains(char::is_numeric)
                && is_a_score(word)
        })
}

/// Whether a short line has a crosstable's cell, such as `12w1`, among its words.
pub(super) fn has_a_card(text: &str) -> bool {
    let mut words = text.split([' ', ',', ';', '|']).skip_while(|word| !like_a_name(word));
    words.clone().count() < 20
        && words.any(|word| {
            word.len() < 8
                && !word.starts_with('U')
                && word.contains(|c: char| c.is_alphabetic() || "+=-".contains(c))
                && crosstable::names_an_opponent(word)
        })
}

/// If the row heads a table that has no games, its columns of names and of any points.
pub(crate) fn standings_columns(row: &TextRow) -> Option<(Range<usize>, Option<usize>)> {
    use ColumnRole::{Club, Games, GivenName, Name, Opponent, Points, Rank, Result};
    if row.filled().count() < 2 || !is_wordy(row) {
        return None;
    }
    let roles: Vec<Option<ColumnRole>> =
        row.cells.iter().map(|cell| headings::field(cell)).collect();
    let first = |role: ColumnRole| roles.iter().position(|&it| it == Some(role));
    let is_a_name = |role: &Option<ColumnRole>| matches!(role, Some(Name | GivenName));
    let start = roles.iter().position(is_a_name).or(first(Club))?;
    let end = start + 1 + usize::from(roles.get(start + 1).is_some_and(is_a_name));
    let has_games = first(Result).or(first(Opponent)).is_some()
        || roles[end..].iter().any(is_a_name)
        || crosstable::numbered_runs(&row.cells).iter().any(|run| run.is_headed)
        || row.filled().filter_map(headings::numbered).any(|it| headings::is_round_word(&it.0));
    (!has_games && first(Points).or(first(Rank)).or(first(Games)).is_some())
        .then(|| (start..end, first(Points)))
}
