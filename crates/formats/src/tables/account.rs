//! What became of every row of a table. A reader can only take a row or leave it here, and whatever
//! is left gets a note, so a reader that misses part of a file cannot do so in silence.

use wallchart_core::words::{counted, grouped};

use super::looks;
use crate::{
    NoteKind, ReadRow, RowPlace, RowRole, RowUse, Setting, fields,
    note::{Notes, quoted},
    table::{HEAD_ROWS, TextRow},
};

/// Past this many, the rows that are left out are only counted.
const MOST_KEPT: usize = 3_000;

/// What a reader made of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Taken {
    Heading,
    Player,
    Game,
    /// It is about whole matches.
    Match,
    /// It is meant as a game, and an error says what is wrong with it.
    Faulty,
    Left(Left),
}

/// Why a row is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Left {
    /// The reader has no use for it. The account looks at what it holds.
    Text,
    /// It stands among the games or players, and is not one.
    Misfit,
    /// It looks like results.
    Results,
    /// It is part of a table of standings.
    Standings,
    /// It gives games that another table of the file gives too.
    Repeat,
    /// It gives games of the same players as another table, but not the same games.
    OtherGames,
    Chosen,
}

impl Left {
    /// The reading may lack something.
    fn is_grave(self) -> bool {
        matches!(self, Self::Misfit | Self::Results | Self::OtherGames)
    }
}

pub(crate) struct Account {
    /// One for each row.
    taken: Vec<Taken>,
    /// The rows to be shown or told of, each with its index and place.
    kept: Vec<(usize, RowPlace, TextRow)>,
    with_rows: bool,
    place: RowPlace,
    in_standings: bool,
}

impl Account {
    pub(crate) fn new(with_rows: bool) -> Self {
        let place = RowPlace::BEFORE_THE_FIRST;
        Self { taken: Vec::new(), kept: Vec::new(), with_rows, place, in_standings: false }
    }

    /// Every row comes here once, in order.
    #[inline]
    pub(crate) fn record(&mut self, row: &TextRow, taken: Taken) {
        self.place = self.place.next(row.line);
        let taken = match taken {
            _ if row.chosen == Some(RowRole::LeftOut) => Taken::Left(Left::Chosen),
            Taken::Left(left) => Taken::Left(self.examine(row, left)),
            Taken::Heading | Taken::Player | Taken::Game | Taken::Match | Taken::Faulty => {
                self.in_standings = false;
                taken
            }
        };
        let is_shown = self.with_rows
            && (self.taken.len() < HEAD_ROWS || taken == Taken::Faulty || row.chosen.is_some());
        if (is_shown || matches!(taken, Taken::Left(_))) && self.kept.len() < MOST_KEPT {
            self.kept.push((self.taken.len(), self.place, row.clone()));
        }
        self.taken.push(taken);
    }

    fn examine(&mut self, row: &TextRow, left: Left) -> Left {
        let goes_on = self.in_standings && (!row.after_gap || looks::is_numbered(row));
        self.in_standings = goes_on || looks::standings_columns(row).is_some();
        match left {
            Left::Text | Left::Misfit if row.filled().next().is_some_and(fields::names_a_sum) => {
                Left::Text
            }
            Left::Text | Left::Misfit if looks::like_games(row) => Left::Results,
            Left::Text if self.in_standings => Left::Standings,
            Left::Text if looks::like_scores(row) => Left::Results,
            Left::Text | Left::Misfit | Left::Results | Left::Standings => left,
            Left::Repeat | Left::OtherGames | Left::Chosen => left,
        }
    }

    /// Text that has an event's title is a heading. With players and a result, it may be a game,
    /// and so may what passed for standings.
    pub(super) fn look_again(&mut self, titles: &[&str], names: &[&str]) {
        for (index, _, row) in &self.kept {
            let is_text = self.taken[*index] == Taken::Left(Left::Text);
            if !is_text && self.taken[*index] != Taken::Left(Left::Standings) {
                continue;
            }
            let text = row.text();
            let named =
                || names.iter().filter(|name| name.len() > 2 && text.contains(**name)).count();
            if is_text && looks::has_a_score(&text) && named() == 2
                || looks::has_a_card(&text) && named() == 1
            {
                self.taken[*index] = Taken::Left(Left::Results);
            } else if is_text
                && titles.iter().any(|title| text.contains(title) && text.len() < title.len() + 40)
            {
                self.taken[*index] = Taken::Heading;
            }
        }
    }

    fn count(&self, counts: impl Fn(Taken) -> bool) -> usize {
        self.taken.iter().filter(|&&taken| counts(taken)).count()
    }

    pub(crate) fn rows_read(&self) -> usize {
        self.count(|taken| {
            matches!(taken, Taken::Player | Taken::Game | Taken::Match | Taken::Faulty)
        })
    }

    /// How many rows are left that may hold results.
    pub(super) fn rows_missed(&self) -> usize {
        self.count(|taken| matches!(taken, Taken::Left(left) if left.is_grave()))
    }

    /// Whether another reading of the same rows has only games and players that this one left.
    pub(super) fn is_apart_from(&self, other: &Self) -> bool {
        let is_read = |taken: &Taken| {
            matches!(taken, Taken::Player | Taken::Game | Taken::Match | Taken::Faulty)
        };
        self.taken.iter().zip(&other.taken).all(|(ours, theirs)| !is_read(ours) || !is_read(theirs))
    }

    /// Of the rows that this reading left, those that the other took are now `left`, or with `None`
    /// as it took them.
    pub(super) fn share(&mut self, other: &Self, left: Option<Left>) {
        for (ours, &theirs) in self.taken.iter_mut().zip(&other.taken) {
            if matches!(ours, Taken::Left(_)) && !matches!(theirs, Taken::Left(_)) {
                *ours = left.map_or(theirs, Taken::Left);
            }
        }
    }

    /// The runs of rows that are left out for one reason.
    fn runs(&self) -> impl Iterator<Item = (Left, Vec<&TextRow>)> {
        let runs = self.kept.chunk_by(|a, b| a.0 + 1 == b.0 && self.taken[a.0] == self.taken[b.0]);
        runs.filter_map(|run| match self.taken[run[0].0] {
            Taken::Left(left) => Some((left, run.iter().map(|(.., row)| row).collect())),
            Taken::Heading | Taken::Player | Taken::Game | Taken::Match | Taken::Faulty => None,
        })
    }

    pub(super) fn standings(&self) -> impl Iterator<Item = Vec<&TextRow>> {
        self.runs().filter(|(left, _)| *left == Left::Standings).map(|(_, rows)| rows)
    }

    /// A note for each run of rows that is left out, and one for all the text.
    pub(super) fn tell(&self, notes: &mut Notes) {
        let (mut text, mut chosen, mut told) = (Vec::new(), Vec::new(), 0);
        for (left, rows) in self.runs() {
            told += rows.len();
            let (first, last) = (rows[0], rows[rows.len() - 1]);
            let (which, [looks, is, gives]) = match rows.len() {
                1 => (quoted(&first.text()), ["looks", "is", "gives"]),
                count => (
                    format!("{} from {} on", counted(count, "row"), quoted(&first.text())),
                    ["look", "are", "give"],
                ),
            };
            let why = match left {
                Left::Text | Left::Chosen => {
                    let lines = if left == Left::Text { &mut text } else { &mut chosen };
                    // A web page may have many rows on one line.
                    match lines.last_mut() {
                        Some((_, end)) if *end == first.line => *end = last.line,
                        _ => lines.push((first.line, last.line)),
                    }
                    continue;
                }
                Left::Misfit => format!("{is} not like the games or players nearby"),
                Left::Results => format!("{looks} like results that cannot be read with the rest"),
                Left::Standings => format!("{is} a table of standings, with no games"),
                Left::Repeat => format!("{gives} games that another table here has too"),
                Left::OtherGames => {
                    format!(
                        "{gives} games of the same players as another table here, but not the same games"
                    )
                }
            };
            let cause = format!("{which} {why}, and {is} left out");
            match left.is_grave() {
                true => notes.warn(NoteKind::LeftOut, cause).at(first.line),
                false => notes.remark(NoteKind::LeftOut, cause).at(first.line),
            };
        }
        if !text.is_empty() {
            let cause =
                format!("other text, with no games or players, is skipped: {}", lines(&text));
            notes.remark(NoteKind::LeftOut, cause);
        }
        if !chosen.is_empty() {
            notes.remark(NoteKind::LeftOut, format!("left out as you chose: {}", lines(&chosen)));
        }
        if let untold @ 1.. = self.count(|taken| matches!(taken, Taken::Left(_))) - told {
            notes.warn(NoteKind::LeftOut, format!("{} more rows are left out", grouped(untold)));
        }
        let missed = self.count(|taken| taken == Taken::Left(Left::Results));
        if let Some((_, rows)) = self.runs().find(|(left, _)| *left == Left::Results)
            && missed > self.rows_read()
        {
            let (read, all) = (self.rows_read(), self.rows_read() + missed);
            let cause = format!("only {read} of the {all} rows that look like results can be read");
            let hint = "lay them all out in the same way, or leave out those that are not wanted";
            notes.error(NoteKind::LeftOut, cause).at(rows[0].line).hint(hint).set(Setting::Rows);
        }
    }

    pub(super) fn row_count(&self) -> usize {
        self.taken.len()
    }

    pub(super) fn into_rows(self) -> Vec<ReadRow> {
        let shown = self.kept.into_iter().filter(|_| self.with_rows);
        let row = |(index, place, row): (usize, RowPlace, TextRow)| {
            let taken_as = match self.taken[index] {
                Taken::Heading => RowUse::Heading,
                Taken::Player => RowUse::Player,
                Taken::Game => RowUse::Game,
                Taken::Match => RowUse::Match,
                Taken::Faulty => RowUse::Faulty,
                Taken::Left(Left::Text) => RowUse::Text,
                Taken::Left(_) => RowUse::LeftOut,
            };
            ReadRow { place, cells: row.cells, taken_as }
        };
        shown.map(row).collect()
    }
}

/// `lines 1–3, 9`.
fn lines(ranges: &[(u32, u32)]) -> String {
    const MOST: usize = 10;
    let range = |&(first, last): &(u32, u32)| match first < last {
        true => format!("{first}–{last}"),
        false => first.to_string(),
    };
    let named: Vec<String> = ranges.iter().map(range).collect();
    let word = if named.len() == 1 && ranges[0].0 >= ranges[0].1 { "line" } else { "lines" };
    let more = if named.len() > MOST { ", …" } else { "" };
    format!("{word} {}{more}", named[..named.len().min(MOST)].join(", "))
}
