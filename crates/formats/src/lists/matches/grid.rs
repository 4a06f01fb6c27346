//! Tables with a row for each team: a grid, a Swiss's crosstable, or only the points.

use std::ops::Range;

use wallchart_core::event::{BySide, Kind, MAX_TEAMS, MatchResult, Points};

use super::written;
use crate::{
    NoteKind,
    assemble::from_matches::{
        MatchRow, Matches, PrintedRow, PrintedTable, WrittenResult, team_key,
    },
    dates::ParsedDate,
    headings::{self, ColumnRole},
    note::{Notes, quoted},
    table::TextRow,
    tables::looks,
};

/// Headings of a league table's columns that are no points.
const COUNTS: &str = "p pl pld play played games anz sp w won d draw drawn l lost against a def im";

pub(super) struct TeamRows<'a> {
    heading: &'a TextRow,
    pub(super) rows: &'a [TextRow],
    pub(super) names: usize,
    /// The columns under each opponent, or under each round.
    pub(super) results: Vec<Range<usize>>,
    is_by_round: bool,
}

impl<'a> TeamRows<'a> {
    /// With the first of these rows as its headings.
    pub(super) fn under(rows: &'a [TextRow]) -> Option<Self> {
        let (heading, rest) = rows.split_first().filter(|(row, _)| row.cells.len() > 2)?;
        let has = |role| heading.filled().any(|cell| headings::field(cell) == Some(role));
        let first = rest.first()?;
        // Of a team's code and its name, the name is the longer.
        let headed = (0..heading.cells.len()).filter(|&at| headings::is_a_team(heading.cell(at)));
        let headed = headed.max_by_key(|&at| first.cell(at).len());
        let across = || {
            (0..2).find(|&at| first.cell(at).len() > 2 && first.cell(at) == heading.cell(at + 1))
        };
        let names = headed
            .or_else(across)
            .filter(|_| !has(ColumnRole::Name) && !has(ColumnRole::Opponent))?;
        let is_a_team = |(at, row): &(usize, &TextRow)| {
            row.cell(names).contains(char::is_alphabetic)
                && (*at == 0 || !row.after_gap)
                && (row.cells.len() > 1 || headed.is_none())
                && row.cell(names) != heading.cell(names)
        };
        let rows = &rest[..rest.iter().enumerate().take(MAX_TEAMS).take_while(is_a_team).count()];
        let mut this = Self { heading, rows, names, results: Vec::new(), is_by_round: false };
        this.find_results();
        let figures =
            |row: &TextRow| row.cells[names..].iter().filter_map(|it| written::points(it)).count();
        let is_a_table = headed.is_some()
            && rows.iter().all(|row| figures(row) > 0)
            && (has(ColumnRole::Points) || has(ColumnRole::Rank) || has(ColumnRole::Games));
        let is_sound = match this.has_matches() {
            true => {
                this.has_scores_of_matches()
                    || headed.is_some() && !this.cells().any(|it| it.contains(char::is_numeric))
            }
            false => is_a_table,
        };
        (rows.len() > 1 && is_sound).then_some(this)
    }

    pub(super) fn has_matches(&self) -> bool {
        !self.results.is_empty()
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows
            .iter()
            .flat_map(|row| self.results.iter().cloned().flatten().map(|at| row.cell(at)))
    }

    /// A player scores at most 1 in a game.
    fn has_scores_of_matches(&self) -> bool {
        self.cells().flat_map(|cell| cell.split(' ')).any(|word| {
            let own = if self.is_by_round {
                word.rsplit(char::is_alphabetic).next().unwrap_or(word)
            } else {
                word
            };
            let is_of_a_match = written::two_scores(word).is_some_and(written::is_of_a_match);
            is_of_a_match
                || written::points(own).is_some_and(|it| it > Points::ONE) && self.is_headed()
        })
    }

    fn is_headed(&self) -> bool {
        headings::is_a_team(self.heading.cell(self.names))
    }

    fn find_results(&mut self) {
        for at in self.names + 1..self.heading.cells.len() {
            let (cell, count) = (self.heading.cell(at), self.results.len());
            let numbered = headings::numbered(cell).map(|(stem, number)| (stem, number as usize));
            let is_round = numbered.as_ref().is_some_and(|(stem, _)| headings::is_round_word(stem));
            let number = numbered
                .filter(|(stem, _)| is_round || matches!(&**stem, "" | "a" | "b"))
                .map(|it| it.1);
            let is_named = self
                .rows
                .get(count)
                .is_some_and(|row| team_key(row.cell(self.names)) == team_key(cell));
            if is_named || number == Some(count + 1) {
                self.is_by_round |= is_round && !is_named;
                self.results.push(at..at + 1);
            } else if let Some(last) = self.results.last_mut().filter(|last| last.end == at)
                && (number == Some(count) || cell.is_empty())
            {
                last.end += 1;
            }
        }
        if let [first, .., last] = &mut self.results[..] {
            last.end = last.start + first.len();
        }
        if !self.is_by_round && self.results.len() != self.rows.len() {
            self.results.clear();
        }
    }

    pub(super) fn add_to(&self, matches: &mut Matches, notes: &mut Notes) {
        let is_numbers = |cell: &String| headings::field(cell) == Some(ColumnRole::StartNo);
        let numbers = self.heading.cells.iter().position(is_numbers);
        if self.has_matches() {
            for row in self.rows {
                let number = numbers.and_then(|at| row.cell(at).parse().ok());
                matches.add_team(row.cell(self.names), number, row.line);
            }
            matches.kind = Some(if self.is_by_round { Kind::Swiss } else { Kind::RoundRobin });
            if self.is_by_round {
                self.add_rounds(matches, notes)
            } else {
                self.add_grid(matches, notes)
            }
        }
        let may_be_points = |&at: &usize| {
            let key = headings::key(self.heading.cell(at));
            !key.is_empty()
                && !COUNTS.split(' ').any(|count| count == key)
                && headings::field(&key).is_none_or(|role| role == ColumnRole::Points)
                && !self.results.iter().any(|columns| columns.contains(&at))
        };
        let columns =
            Vec::from_iter((self.names + 1..self.heading.cells.len()).filter(may_be_points));
        let printed = |row: &TextRow| PrintedRow {
            line: row.line,
            team: row.cell(self.names).to_owned(),
            figures: columns.iter().map(|&at| written::points(row.cell(at))).collect(),
        };
        if !columns.is_empty() {
            matches
                .tables
                .push(PrintedTable { rows: self.rows.iter().map(printed).collect(), before: None });
        }
    }

    pub(super) fn fixture(&self, home: usize, away: usize) -> MatchRow<'a> {
        let teams = BySide::new(home, away).map(|at| self.rows[at].cell(self.names));
        MatchRow { line: self.rows[home].line, teams, is_official: true, ..MatchRow::default() }
    }

    pub(super) fn text(&self, team: usize, under: usize) -> String {
        Vec::from_iter(self.results[under].clone().map(|at| self.rows[team].cell(at)))
            .join(" ")
            .trim()
            .to_owned()
    }

    /// Each side's own figure, `+` or `-`.
    pub(super) fn result(
        &self,
        mut row: MatchRow<'a>,
        own: [&str; 2],
        notes: &mut Notes,
    ) -> MatchRow<'a> {
        let own = own.map(|it| if matches!(it, "." | "*") { "" } else { it });
        match written::match_result(&own.join(" : ")) {
            Some(result) => row.result = as_paired(result),
            None => {
                let ([first, second], BySide { home, away }) = (own.map(quoted), row.teams);
                let cause = format!(
                    "{first} for {home} and {second} for {away} are not the score of a match"
                );
                notes
                    .error(NoteKind::Unreadable, cause)
                    .at(row.line)
                    .hint("give both teams' game points");
            }
        }
        row
    }

    fn add_grid(&self, matches: &mut Matches, notes: &mut Notes) {
        let count = self.rows.len();
        let pairs = || (0..count).flat_map(|own| (own + 1..count).map(move |other| (own, other)));
        if self.cells().any(|cell| written::two_scores(cell).is_some()) {
            return self.add_whole_scores(pairs(), matches, notes);
        }
        // `3 ½` is one figure, unless other cells have two.
        let has_two = |cell: &str| cell.contains(' ') && written::points(cell).is_none();
        let in_one_cell = self.results[0].len() == 1 && self.cells().any(has_two);
        let most = self.cells().map(|cell| cell.split(' ').count()).max().unwrap_or(1);
        for cycle in 0..if in_one_cell { most } else { self.results[0].len() } {
            let figure = |team: usize, other: usize| {
                let start = self.results[other].start;
                match in_one_cell {
                    true => self.rows[team].cell(start).split(' ').nth(cycle).unwrap_or_default(),
                    false => self.rows[team].cell(start + cycle),
                }
            };
            for (home, away) in pairs().map(|(a, b)| if cycle % 2 == 0 { (a, b) } else { (b, a) }) {
                let own = [figure(home, away), figure(away, home)];
                matches.add_match(&self.result(self.fixture(home, away), own, notes));
            }
        }
    }

    /// A row has its team's home matches, unless each score is there from both sides.
    fn add_whole_scores(
        &self,
        pairs: impl Iterator<Item = (usize, usize)> + Clone,
        matches: &mut Matches,
        notes: &mut Notes,
    ) {
        let score = |own, other| written::two_scores(&self.text(own, other));
        let is_mirrored =
            pairs.clone().all(|(a, b)| score(a, b) == score(b, a).map(BySide::swapped));
        let returns = pairs.clone().filter(|_| !is_mirrored).map(|(a, b)| (b, a));
        for (home, away) in pairs.chain(returns) {
            let (text, row) = (self.text(home, away), self.fixture(home, away));
            let result = written::match_result(&text);
            if result.is_none() && ParsedDate::of(&text).is_none() {
                super::refuse_score(&text, row.line, notes);
            }
            matches.add_match(&MatchRow { result: result.unwrap_or_default(), ..row });
        }
    }
}

/// Where a match to come is left blank, 0 : 0 is one that both teams forfeited.
pub(super) fn as_paired(result: WrittenResult) -> WrittenResult {
    match result.score == Some(BySide::default()) {
        true => WrittenResult { state: MatchResult::Forfeit(BySide::default()), score: None },
        false => result,
    }
}

/// The line of a table that has teams' points, and none of their matches.
pub(crate) fn bare_table(head: &[TextRow]) -> Option<u32> {
    let is_bare = |&at: &usize| {
        looks::is_wordy(&head[at])
            && TeamRows::under(&head[at..]).is_some_and(|it| !it.has_matches())
    };
    (0..head.len()).find(is_bare).map(|at| head[at].line)
}
