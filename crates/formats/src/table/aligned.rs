//! Text whose columns are made with spaces, in line or not.

use std::{collections::HashSet, ops::Range, rc::Rc};

use super::{MAX_COLUMNS, TextRows, TextTable, gutters};
use crate::{
    crosstable, decode, fields,
    headings::{self, ColumnRole},
};

/// Longer text is no table that somebody printed.
const MAX_BYTES: usize = 5_000_000;

/// A word, or several that belong together, and the columns of characters that it covers.
#[derive(Clone, Debug)]
pub(super) struct AlignedWord {
    pub(super) text: String,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl AlignedWord {
    pub(super) fn is_part_of_a_name(&self) -> bool {
        self.text.contains(char::is_alphabetic) && !self.text.contains(char::is_numeric)
    }
}

pub(super) fn texts(words: &[AlignedWord]) -> Vec<&str> {
    words.iter().map(|word| word.text.as_str()).collect()
}

pub(super) fn join_where(
    words: &mut Vec<AlignedWord>,
    belong_together: impl Fn(&AlignedWord, &AlignedWord) -> bool,
) {
    words.dedup_by(|next, word| {
        let joined = belong_together(word, next);
        if joined {
            (word.text, word.end) = (format!("{} {}", word.text, next.text), next.end);
        }
        joined
    });
}

/// Not split at all; then by where the words stand under the headings, by their order alone, by the
/// spaces that all rows share, and by each row's wider spaces.
pub(crate) fn tables(text: &str) -> Vec<TextTable<'static>> {
    if text.len() > MAX_BYTES {
        return Vec::new();
    }
    let mut lines: Vec<(u32, Vec<AlignedWord>)> =
        decode::lines(text).map(|(number, line)| (number, words(line))).collect();
    join_results(&mut lines);
    let (mut by_place, mut by_order) = (TextRows::default(), TextRows::default());
    let mut heading: Option<AlignedHeading> = None;
    for (number, words) in &lines {
        let whole = || vec![texts(words).join(" ")];
        if let Some(found) = AlignedHeading::of(words) {
            by_place.push(*number, texts(&found.words));
            by_order.push(*number, texts(&found.words));
            heading = Some(found);
        } else if let Some(heading) = &heading {
            by_place.push(*number, heading.by_place(words).unwrap_or_else(whole));
            by_order.push(*number, heading.by_order(words).unwrap_or_else(whole));
        } else {
            by_place.push(*number, whole());
            by_order.push(
                *number,
                row_of_a_grid(words).or_else(|| without_heading(words)).unwrap_or_else(whole),
            );
        }
    }
    let mut whole = TextRows::default();
    decode::lines(text).for_each(|(number, line)| whole.push(number, [line]));
    let mut by_gaps = TextRows::default();
    for (number, words) in &lines {
        let cells = words.chunk_by(|word, next| next.start == word.end + 1);
        by_gaps.push(*number, cells.map(|words| texts(words).join(" ")));
    }
    let [whole, by_place, by_order, by_gaps] =
        [whole, by_place, by_order, by_gaps].map(TextRows::into_table);
    let seams = Rc::new(seams(&lines));
    let splits = [whole, by_place, by_order, gutters::table(&lines), by_gaps];
    splits.map(|split| TextTable { seams: Rc::clone(&seams), ..split }).into()
}

/// The pairs of words that stand side by side, but never with just one space between.
fn seams(lines: &[(u32, Vec<AlignedWord>)]) -> HashSet<String> {
    let pairs = lines.iter().flat_map(|(_, words)| words.array_windows::<2>());
    let pairs = pairs.filter(|[word, next]| {
        !word.text.ends_with(',') && (word.is_part_of_a_name() || next.is_part_of_a_name())
    });
    let (apart, together): (Vec<_>, Vec<_>) =
        pairs.partition(|[word, next]| next.start > word.end + 1);
    let mut seams: HashSet<String> = apart.into_iter().map(|pair| texts(pair).join(" ")).collect();
    for pair in together {
        seams.remove(&texts(pair).join(" "));
    }
    seams
}

pub(super) fn is_a_heading(words: &[AlignedWord]) -> bool {
    AlignedHeading::of(words).is_some_and(|heading| {
        let figures = words.iter().filter(|word| !word.is_part_of_a_name()).count();
        figures <= heading.rounds.len() + 3
    })
}

fn words(line: &str) -> Vec<AlignedWord> {
    let mut words: Vec<AlignedWord> = Vec::new();
    let mut column = 0;
    let mut letters = line.chars().take(4 * MAX_COLUMNS).peekable();
    while let Some(letter) = letters.next() {
        // A terminal's colour code takes no room.
        if letter == '\x1b' && letters.next_if_eq(&'[').is_some() {
            letters.find(char::is_ascii_alphabetic);
            continue;
        }
        if ('\u{300}'..='\u{36F}').contains(&letter)
            && let Some(word) = words.last_mut()
        {
            word.text.push(letter);
            continue;
        }
        if !letter.is_whitespace() && !"|│║".contains(letter) {
            match words.last_mut().filter(|word| word.end == column) {
                Some(word) => {
                    word.text.push(letter);
                    word.end += 1;
                }
                None => {
                    words.push(AlignedWord { text: letter.into(), start: column, end: column + 1 })
                }
            }
        }
        column = if letter == '\t' { ((column + 1) / 8 + 1) * 8 } else { column + 1 };
    }
    words
}

/// Where results stand apart from their opponents all through a table (`W  39`, `+ 21N`), joins them.
fn join_results(lines: &mut [(u32, Vec<AlignedWord>)]) {
    let belong_together = |result: &AlignedWord, opponent: &AlignedWord| {
        let number = opponent.text.trim_end_matches(char::is_alphabetic);
        matches!(&*result.text, "+" | "-" | "=" | ">" | "<" | "W" | "L" | "D" | "X" | "F")
            && opponent.start - result.end <= 3
            && number.parse::<u16>().is_ok()
            && opponent.text.len() <= number.len() + 1
    };
    // In a grid, `= 1` is two results.
    let is_telling =
        |[a, b]: &&[AlignedWord; 2]| belong_together(a, b) && !matches!(&*b.text, "0" | "1");
    let pairs = |words: &[AlignedWord]| words.array_windows().filter(is_telling).count();
    let long_lines = lines.iter().filter(|(_, words)| words.len() > 5);
    if 2 * long_lines.clone().filter(|(_, words)| pairs(words) > 1).count() > long_lines.count() {
        lines.iter_mut().for_each(|(_, words)| join_where(words, belong_together));
    }
}

struct AlignedHeading {
    words: Vec<AlignedWord>,
    /// The columns of names: one in a crosstable, two in a list of games.
    names: Vec<usize>,
    rounds: Range<usize>,
}

impl AlignedHeading {
    fn of(words: &[AlignedWord]) -> Option<Self> {
        if !words.iter().take(3).any(AlignedWord::is_part_of_a_name)
            || words.first()?.text.starts_with(char::is_numeric)
        {
            return None;
        }
        let mut words = words.to_vec();
        join_where(&mut words, |word, next| {
            let is_numbered = || {
                next.text.parse::<u8>().is_ok()
                    && headings::is_round_word(&headings::key(&word.text))
            };
            let is_phrase = || {
                next.is_part_of_a_name()
                    && headings::field(&format!("{} {}", word.text, next.text)).is_some()
            };
            next.start == word.end + 1 && (is_numbered() || is_phrase())
        });
        let field = |word: &AlignedWord| {
            headings::sided(&word.text).map(|sided| sided.field).or(headings::field(&word.text))
        };
        let fields: Vec<Option<ColumnRole>> = words.iter().map(field).collect();
        let mut names: Vec<usize> =
            (0..words.len()).filter(|&at| fields[at] == Some(ColumnRole::Name)).collect();
        let cells: Vec<String> = words.iter().map(|word| word.text.clone()).collect();
        let is_known = !names.is_empty() && 2 * fields.iter().flatten().count() >= words.len();
        let rounds =
            crosstable::numbered_runs(&cells).into_iter().map(|run| run.columns()).find(|rounds| {
                let is_worded =
                    cells[..rounds.start].iter().all(|cell| !cell.contains(char::is_numeric));
                is_worded && (rounds.len() > 2 || is_known || rounds.len() > 1 && !names.is_empty())
            });
        let rounds = rounds
            .or((is_known && fields.iter().flatten().count() > 1)
                .then_some(words.len()..words.len()))?;
        if names.is_empty() {
            // An unknown word for the name is the one with most room after it.
            names.extend((0..rounds.start).max_by_key(|&at| words[at + 1].start - words[at].start));
        }
        Some(Self { words, names, rounds })
    }

    /// Where the next column's heading starts.
    fn room(&self, column: usize) -> usize {
        self.words.get(column + 1).map_or(usize::MAX, |next| next.start)
    }

    /// `None` for a line of prose.
    fn by_place(&self, words: &[AlignedWord]) -> Option<Vec<String>> {
        let mut cells = vec![String::new(); self.words.len()];
        let mut last: Option<(usize, usize)> = None;
        for word in words {
            let carries_on = |&(column, end): &(usize, usize)| {
                let fits = if word.is_part_of_a_name() { word.start } else { word.end + 2 }
                    < self.room(column);
                let is_text = self.names.contains(&column)
                    || cells[column].matches(char::is_alphabetic).count() > 3;
                word.start == end + 1 && fits && is_text && !self.rounds.contains(&column)
            };
            let column =
                last.filter(carries_on).map_or_else(|| self.nearest(word), |(column, _)| column);
            cells[column].extend([" ", &word.text]);
            last = Some((column, word.end));
        }
        let is_spaced = words.array_windows().any(|[word, next]| next.start > word.end + 1);
        let figures = words.iter().filter(|word| !word.is_part_of_a_name()).count();
        (is_spaced && (figures > 0 || self.rounds.is_empty()) || 2 * figures >= words.len())
            .then_some(cells)
    }

    fn nearest(&self, word: &AlignedWord) -> usize {
        let in_a_name = self.names.iter().copied().find(|&name| {
            word.is_part_of_a_name()
                && word.start + 1 >= self.words[name].start
                && word.end < self.room(name)
        });
        let distance = |heading: &AlignedWord| {
            let apart = heading.start.max(word.start) as isize - heading.end.min(word.end) as isize;
            (apart, (heading.start + heading.end).abs_diff(word.start + word.end))
        };
        let by_distance = || (0..self.words.len()).min_by_key(|&at| distance(&self.words[at]));
        in_a_name.or_else(by_distance).unwrap_or_default()
    }

    /// For a crosstable that lost its alignment. Where words are missing, it is the first numbers,
    /// the last of the details after the name, or the last rounds.
    fn by_order(&self, words: &[AlignedWord]) -> Option<Vec<String>> {
        let name = *self
            .names
            .first()
            .filter(|&&name| name < self.rounds.start && !self.rounds.is_empty())?;
        let heads = |at: usize, field| headings::field(&self.words[at].text) == Some(field);
        let (before, mut name_words, mut rest) = around_name(words)?;
        if name_words.len() > 1 && heads(name + 1, ColumnRole::Federation) {
            rest.splice(..0, name_words.pop_if(|text| is_a_federation(text)));
        }
        let totals = rest.split_off(rest.len().checked_sub(self.words.len() - self.rounds.end)?);
        let first_game = rest
            .iter()
            .position(|text| crosstable::names_an_opponent(text) || crosstable::is_a_bye(text));
        let details = match rest.len().saturating_sub(self.rounds.len()) {
            0 => first_game.unwrap_or(0),
            spare => spare,
        };
        let rounds = rest.split_off(details.min(self.rounds.start - name - 1));
        if rounds.len() > self.rounds.len() {
            return None;
        }
        let full_name = name_words.join(" ");
        let mut cells = vec![""; name.checked_sub(before.len())?];
        let total = rest.pop_if(|_| heads(self.rounds.start - 1, ColumnRole::Points));
        cells.extend(before.into_iter().chain([full_name.as_str()]).chain(rest));
        cells.resize(self.rounds.start - usize::from(total.is_some()), "");
        cells.extend(total.into_iter().chain(rounds));
        cells.resize(self.rounds.end, "");
        Some(cells.into_iter().chain(totals).map(str::to_owned).collect())
    }
}

/// The words before the name, those of the name, and those after it.
fn around_name(words: &[AlignedWord]) -> Option<(Vec<&str>, Vec<&str>, Vec<&str>)> {
    let start = words.iter().position(AlignedWord::is_part_of_a_name)?;
    let continues =
        |word: &&AlignedWord| word.is_part_of_a_name() && !crosstable::is_a_bye(&word.text);
    let end = start + 1 + words[start + 1..].iter().take_while(continues).count();
    Some((texts(&words[..start]), texts(&words[start..end]), texts(&words[end..])))
}

fn is_a_federation(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Place, name, title and rating, then a mark for each game: `3. Marlow, Ada g ENG 2510 ½ 0 * 1`.
/// The marks may run together.
fn row_of_a_grid(words: &[AlignedWord]) -> Option<Vec<String>> {
    let (before, mut name, mut rest) = around_name(words)?;
    rest.splice(..0, name.pop_if(|word| matches!(*word, "X" | "x")));
    let has_rating =
        rest.first()?.parse::<u16>().is_ok_and(|rating| rating > 20) && rest[0].len() < 5;
    let rating = if has_rating { rest.remove(0) } else { "" };
    let is_marks = |text: &&str| {
        text.chars().all(|mark| "10½=+-*Xx.".contains(mark))
            && (text.len() == 1 || !text.contains('.'))
    };
    let marks: Vec<&str> = rest.iter().copied().take_while(is_marks).collect();
    let is_run_together = marks.first()?.chars().count() > 2 && marks.len() < 3;
    let mut games: Vec<String> = match is_run_together {
        true => marks[0].chars().map(String::from).collect(),
        false => marks.iter().map(|&marks| marks.to_owned()).collect(),
    };
    if games.len() < 3 || !games.iter().any(|marks| marks.starts_with(['*', 'X', 'x'])) {
        return None;
    }
    games.extend(
        rest[if is_run_together { 1 } else { marks.len() }..].iter().map(|&text| text.to_owned()),
    );
    let federation = name.pop_if(|word| has_rating && is_a_federation(word));
    let is_title =
        |word: &mut &str| word.starts_with(char::is_lowercase) && fields::title(word).is_some();
    let title = federation.and_then(|_| name.pop_if(is_title)).unwrap_or_default();
    // After a single word, three capitals may be a surname.
    name.extend(federation.filter(|_| title.is_empty() && name.len() < 2));
    let place = before.first().copied().unwrap_or_default();
    Some(
        [place, &name.join(" "), title, rating]
            .map(str::to_owned)
            .into_iter()
            .chain(games)
            .collect(),
    )
}

/// Two columns for numbers, the name, a rating, and all that follows.
fn without_heading(words: &[AlignedWord]) -> Option<Vec<String>> {
    let (before, name, mut rest) = around_name(words)?;
    if rest.iter().filter(|text| crosstable::names_an_opponent(text)).count() == 0 || rest.len() < 3
    {
        return None;
    }
    let digits = rest[0].bytes().take_while(u8::is_ascii_digit).count();
    if digits < 2 && rest[0] != "0" || crosstable::names_an_opponent(rest[0]) {
        rest.insert(0, "");
    }
    let name = name.join(" ");
    let blanks = std::iter::repeat_n("", 2usize.checked_sub(before.len())?);
    Some(blanks.chain(before).chain([name.as_str()]).chain(rest).map(str::to_owned).collect())
}
