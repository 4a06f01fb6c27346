//! The rows above and below the boards of a match card.

use wallchart_core::event::{
    BySide,
    Colour::{Black, White},
    MatchResult, Points,
};

use super::written::{self, MatchLine};
use crate::{
    assemble::{from_games, from_matches::WrittenResult},
    fields,
    headings::{self, ColumnRole},
    lists::{
        choice::Headings,
        game_columns::{GameColumns, Scores},
        layout::{Layout, SAMPLE},
    },
    table::TextRow,
    tables::looks,
};

/// A row that has each team's name over its players: `Board | Rating | Ashby | V | Dunmere | Rating`,
/// or `Bo. | 13 | Leça B | Rtg | - | 1 | Leça A | Rtg | 0 : 4`.
pub(super) struct CardHeading {
    pub(super) line: MatchLine,
    pub(super) numbers: BySide<Option<u16>>,
    /// It is laid out as a league's site has it.
    pub(super) is_official: bool,
    pub(super) layout: Layout,
}

fn is_a_versus(cell: &str) -> bool {
    fields::is_one_of(cell, &["v", "v.", "vs", "vs."])
}

/// Swiss-Manager has each team after its number, and a dash between the two.
fn numbered_names(row: &TextRow) -> Option<BySide<usize>> {
    let dash = row.cells.iter().position(|cell| cell == "-")?;
    let is_there = |at: usize| {
        row.cell(at - 1).parse::<i16>().is_ok() && row.cell(at).contains(char::is_alphabetic)
    };
    Some(BySide::new(
        (2..dash).find(|&at| is_there(at))?,
        (dash + 2..dash + 4).find(|&at| is_there(at))?,
    ))
}

/// The columns of the two cells that are neither headings nor figures.
fn two_names(row: &TextRow) -> Option<BySide<usize>> {
    let is_a_name = |&at: &usize| {
        let cell = row.cell(at);
        cell.contains(char::is_alphabetic)
            && headings::field(cell).is_none()
            && headings::sided(cell).is_none()
            && !is_a_versus(cell)
            && written::match_result(cell).is_none()
    };
    let mut names = (0..row.cells.len()).filter(is_a_name);
    let found = BySide::new(names.next()?, names.next()?);
    names.next().is_none().then_some(found)
}

impl CardHeading {
    /// `is_known` if the file has had other cards.
    pub(super) fn over(rows: &[TextRow], is_known: bool) -> Option<Self> {
        let row = rows.first().filter(|row| row.cells.len() > 2 && !looks::is_numbered(row))?;
        let is_boarded = headings::field(row.cell(0)) == Some(ColumnRole::Board)
            || row.cell(0).len() <= 4 && row.cell(0).ends_with('.');
        let numbered = numbered_names(row).filter(|_| is_boarded);
        let names = numbered.or_else(|| two_names(row))?;
        let is_a_board = |it: &&TextRow| {
            it.cells.len() > 1 && it.cell(0).starts_with(char::is_numeric) && !it.after_gap
        };
        let boards = Vec::from_iter(rows[1..].iter().take(SAMPLE).take_while(is_a_board));
        let is_versus = numbered.is_some()
            || is_boarded && row.cells[names.home..names.away].iter().any(|it| is_a_versus(it));
        let score = score_in(row, 1 + if is_versus { names.away } else { names.home });
        let has_total = rows.get(1 + boards.len()).is_some_and(|it| total(it).is_some());
        let is_plain = is_versus
            || names.home > 0
                && !row.filled().any(looks::like_a_result)
                && !boards.is_empty()
                && (score.is_some() || has_total || is_known);
        let columns = Some(&boards).filter(|_| is_plain).and_then(|it| columns(row, names, it))?;
        let number = |at: usize| row.cell(at.checked_sub(1)?).parse().ok().filter(|_| is_versus);
        let mut result = score.unwrap_or_default();
        // Swiss-Manager prints 0 : 0 over boards that have no result yet.
        result.score = result.score.filter(|&it| it != BySide::default());
        Some(Self {
            line: MatchLine {
                teams: names.map(|at| row.cell(at).to_owned()),
                result,
                ..MatchLine::default()
            },
            numbers: names.map(number),
            is_official: is_versus,
            layout: Layout::with(Headings::of(row, 0), columns),
        })
    }
}

fn columns(row: &TextRow, names: BySide<usize>, boards: &[&TextRow]) -> Option<GameColumns> {
    let width = boards.iter().map(|it| it.cells.len()).fold(row.cells.len(), usize::max);
    let free = || (1..width).filter(|&at| at != names.home && at != names.away);
    let count = |at: usize, test: &dyn Fn(&str) -> bool| {
        boards.iter().filter(|it| test(it.cell(at))).count()
    };
    let is_whole = |cell: &str| {
        looks::like_a_result(cell) || written::two_scores(cell).is_some() || cell == "- - -"
    };
    let mut columns = GameColumns::default();
    (columns.names_are_headed, columns.result_is_headed) = (true, true);
    columns.set(None, ColumnRole::Board, 0);
    let halves = Vec::from_iter(free().filter(|&at| {
        2 * count(at, &|cell| {
            cell != "0" && looks::is_a_score(cell) || cell == "0" && row.cell(at).len() < 3
        }) > boards.len()
    }));
    let by_heading = || {
        let is_score = |&at: &usize| {
            row.cell(at).contains(':') || headings::field(row.cell(at)) == Some(ColumnRole::Result)
        };
        free().rfind(is_score).or(free().find(|&at| is_a_versus(row.cell(at))))
    };
    match (
        free().rev().max_by_key(|&at| count(at, &is_whole)).filter(|&at| count(at, &is_whole) > 0),
        &halves[..],
    ) {
        (Some(at), _) => columns.set(None, ColumnRole::Result, at),
        (None, &[first, second]) => {
            columns.set(None, ColumnRole::Result, first);
            columns.set(Some(Black), ColumnRole::Points, second);
        }
        (None, _) => columns.set(None, ColumnRole::Result, by_heading()?),
    }
    for role in [ColumnRole::Rating, ColumnRole::Id, ColumnRole::Title, ColumnRole::Colour] {
        match Vec::from_iter(free().filter(|&at| headings::field(row.cell(at)) == Some(role)))[..] {
            [home] | [home, _] if role == ColumnRole::Colour => columns.set(None, role, home),
            [home, away] | [home, _, away, _] => {
                columns.set(Some(White), role, home);
                columns.set(Some(Black), role, away);
            }
            _ => {}
        }
    }
    for (side, name) in [(White, names.home), (Black, names.away)] {
        columns.set(Some(side), ColumnRole::Name, name);
        if name > 1 && count(name - 1, &|cell| fields::title(cell).is_some()) > 0 {
            columns.set(Some(side), ColumnRole::Title, name - 1);
        }
    }
    let has_names = |it: &&TextRow| {
        columns
            .names(it)
            .iter()
            .all(|name| name.contains(char::is_alphabetic) || from_games::is_nobody(name))
    };
    boards.iter().all(has_names).then(|| {
        columns.scores = Scores::of_boards(&columns, boards);
        columns
    })
}

/// A score in one cell or in two, from this column on. Ratings and their sums are too high for one.
fn score_in(row: &TextRow, first: usize) -> Option<WrittenResult> {
    let cells = || row.cells.iter().skip(first).filter(|cell| !cell.is_empty());
    let whole =
        cells().filter(|cell| cell.len() > 2).filter_map(|cell| written::match_result(cell));
    let apart = || {
        let figures = cells().filter_map(|cell| written::points(cell));
        let [home, away] = Vec::from_iter(figures.filter(|&it| it <= Points::ONE * 100))[..] else {
            return None;
        };
        Some(WrittenResult { state: MatchResult::ByBoards, score: Some(BySide::new(home, away)) })
    };
    whole.into_iter().find(|it| *it != WrittenResult::default()).or_else(apart)
}

/// The row as cells, though its label and its score may be in one.
fn labelled(row: &TextRow, is_label: impl Fn(&str) -> bool) -> Option<(usize, TextRow)> {
    if let Some(at) = row.cells.iter().position(|cell| is_label(cell)) {
        return Some((at, row.clone()));
    }
    let text = Some(row).filter(|row| row.filled().count() == 1)?.text();
    let (label, score) = text.split_at(text.find(|c: char| c.is_numeric() || "+-".contains(c))?);
    let cells = vec![label.trim().to_owned(), score.to_owned()];
    is_label(&cells[0]).then(|| (0, TextRow { cells, ..row.clone() }))
}

pub(super) fn names_a_total(cell: &str) -> bool {
    const WORDS: [&str; 6] =
        ["matchscore", "matchresult", "finalscore", "ergebnis", "gesamtergebnis", "endstand"];
    fields::names_a_sum(cell) || WORDS.contains(&&*headings::key(cell))
}

/// `Total | 11724 | | 5 - 1 | | 12052`, or a score with no label.
pub(super) fn total(row: &TextRow) -> Option<WrittenResult> {
    match labelled(row, names_a_total) {
        Some((at, row)) => score_in(&row, at + 1).or_else(|| score_in(&row, 0)),
        None if row.filled().any(|cell| cell.contains(char::is_alphabetic)) => None,
        None => score_in(row, 0).filter(|it| {
            it.score.is_some_and(|it| it.home + it.away > Points::ONE)
                && (row.cell(0).is_empty() || row.cells.len() == 1)
        }),
    }
}

/// A row such as `Adjustment | 3 : -3`.
pub(super) struct Adjustment {
    /// For both teams of a match, or one figure by itself.
    pub(super) points: Option<BySide<Points>>,
    pub(super) figure: Option<Points>,
    /// The label, unless words follow the points.
    pub(super) reason: String,
}

impl Adjustment {
    /// `score` is the text in the columns of results, if the row has such.
    pub(super) fn in_row(row: &TextRow, score: &str) -> Option<Self> {
        let is_label = |cell: &str| {
            fields::is_one_of(cell.trim_end_matches(':'), &["adjustment", "penalty", "bonus"])
        };
        let (at, row) = labelled(row, is_label)?;
        let last = row.filled().last().filter(|it| it.contains(char::is_alphabetic));
        Some(Self {
            points: written::two_scores(score).or_else(|| score_in(&row, at + 1)?.score),
            figure: written::points(score),
            reason: last.unwrap_or(row.cell(at)).trim_end_matches(':').to_owned(),
        })
    }
}
