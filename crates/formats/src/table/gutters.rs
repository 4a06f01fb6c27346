//! Splits aligned text where every row of a table has a space. It needs no headings.

use std::ops::Range;

use wallchart_core::sorting::CompactSort;

use super::{
    TextRows, TextTable,
    aligned::{AlignedWord, is_a_heading, join_where, texts},
};
use crate::crosstable;

/// The characters that each column covers, in order.
type Spans = Vec<Range<usize>>;

pub(super) fn table(lines: &[(u32, Vec<AlignedWord>)]) -> TextTable<'static> {
    let (mut rows, mut done, mut start) = (TextRows::default(), 0, 0);
    let push_whole = |rows: &mut TextRows, lines: &[(u32, Vec<AlignedWord>)]| {
        lines.iter().for_each(|(number, words)| rows.push(*number, [texts(words).join(" ")]));
    };
    while start < lines.len() {
        let Some((length, spans)) = body(&lines[start..]) else {
            start += 1;
            continue;
        };
        let above = (done..start).rev().take(3).find(|&at| !is_a_rule(&lines[at].1));
        let heading = above.filter(|&at| is_spread(&lines[at].1, &spans));
        let first = heading.unwrap_or(start);
        push_whole(&mut rows, &lines[done..first]);
        for (number, words) in &lines[first..start + length] {
            rows.push(*number, cells(words, &spans));
        }
        start += length;
        done = start;
    }
    push_whole(&mut rows, &lines[done..]);
    rows.into_table()
}

/// An empty line counts as one.
fn is_a_rule(words: &[AlignedWord]) -> bool {
    !words.iter().any(|word| word.text.contains(char::is_alphanumeric))
}

/// Headings stand apart from one another, and a title does not.
fn is_spread(words: &[AlignedWord], spans: &Spans) -> bool {
    let is_spaced = words.array_windows().any(|[word, next]| next.start > word.end + 1);
    is_spaced && cells(words, spans).iter().filter(|cell| !cell.is_empty()).count() > 2
}

/// Where a row's cells are, if it has a name and some figures.
fn spans_of(words: &[AlignedWord]) -> Option<Spans> {
    let is_a_name = |word: &AlignedWord| {
        word.is_part_of_a_name()
            && !matches!(&*word.text, "X" | "x")
            && !crosstable::is_a_bye(&word.text)
    };
    let mut words = words.to_vec();
    join_where(&mut words, |word, next| {
        next.start == word.end + 1 && is_a_name(word) && is_a_name(next)
    });
    let is_a_row = words.len() > 2 && words.iter().any(is_a_name) && !words.iter().all(is_a_name);
    is_a_row.then(|| words.iter().map(|word| word.start..word.end).collect())
}

/// How many of these lines are the rows of one table, and its columns.
fn body(lines: &[(u32, Vec<AlignedWord>)]) -> Option<(usize, Spans)> {
    let mut spans = spans_of(&lines[0].1).filter(|_| !is_a_heading(&lines[0].1))?;
    let (mut length, mut count) = (1, 1);
    for (at, (_, words)) in lines.iter().enumerate().skip(1) {
        // A rule ends the table, unless there is one under every row.
        if is_a_rule(words) && length == at && (count == 1 || length > count) {
            continue;
        }
        let Some(wider) = spans_of(words).and_then(|own| joined(&spans, own)) else { break };
        (spans, length, count) = (wider, at + 1, count + 1);
    }
    (count > 1).then_some((length, spans))
}

/// `None` if the row would run two columns together.
fn joined(spans: &Spans, mut own: Spans) -> Option<Spans> {
    own.extend(spans.iter().cloned());
    own.compact_sort_by_key(|span| span.start);
    own.dedup_by(|next, span| {
        let touches = next.start <= span.end;
        span.end = if touches { span.end.max(next.end) } else { span.end };
        touches
    });
    let column = |span: &Range<usize>| own.partition_point(|wider| wider.start <= span.start);
    spans.array_windows().all(|[a, b]| column(a) != column(b)).then_some(own)
}

fn cells(words: &[AlignedWord], spans: &Spans) -> Vec<String> {
    let mut cells = vec![String::new(); spans.len()];
    for word in words {
        let apart = |span: &Range<usize>| {
            span.start.max(word.start).cast_signed() - span.end.min(word.end).cast_signed()
        };
        let after = spans.partition_point(|span| span.end <= word.start);
        let near = after.saturating_sub(1)..spans.len().min(after + 2);
        if let Some(column) = near.min_by_key(|&column| apart(&spans[column])) {
            cells[column].extend([" ", &word.text]);
        }
    }
    cells
}
