//! Tells the columns of a game list by what they hold, where the headings do not, or mislead.

use std::collections::HashSet;

use wallchart_core::{
    event::{
        Colour::{Black, White},
        Points,
    },
    sorting::CompactSort,
};

use super::{
    choice::Headings,
    game_columns::{GameColumns, Scores, colour_after_a_board},
};
use crate::{
    DateOrder, Options,
    assemble::from_games::{is_placeholder, result_of, scores_of},
    dates::ParsedDate,
    fields,
    headings::{self, ColumnRole},
    table::{TextRow, typed},
    tables::looks,
};

struct Sample<'a> {
    rows: &'a [&'a TextRow],
    headings: &'a Headings,
}

impl Sample<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Of the cells that are filled.
    fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let count = self.cells(column).count();
        let mut failing = self.cells(column).filter(|cell| !test(cell));
        count > 0 && failing.nth(2 * count / 5).is_none()
    }

    fn is_full(&self, column: usize) -> bool {
        2 * self.cells(column).count() > self.rows.len()
    }

    /// The columns whose headings say nothing known.
    fn unheaded(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.headings.names.len()).filter(|&column| {
            let heading = &self.headings.names[column];
            !self.headings.chosen[column]
                && headings::field(heading).is_none()
                && headings::sided(heading).is_none()
        })
    }

    fn free(&self, columns: &GameColumns, test: impl Fn(&str) -> bool) -> Vec<usize> {
        let passing = self.unheaded().filter(|&column| self.is_mostly(column, &test));
        passing.filter(|&column| columns.role(column).is_none()).collect()
    }

    /// Whether two columns hold the two sides' scores in a game.
    fn are_scores(&self, first: usize, second: usize) -> bool {
        let filled = self.rows.iter().filter(|row| !row.cell(first).is_empty());
        let is_a_game = |row: &&&TextRow| {
            let result = result_of(&format!("{}-{}", row.cell(first), row.cell(second)));
            result.is_some_and(|result| result.is_played())
        };
        2 * filled.clone().filter(is_a_game).count() > filled.count()
    }
}

/// `None` unless there are then two names and a result.
pub(super) fn complete(
    columns: &mut GameColumns,
    headings: &Headings,
    rows: &[&TextRow],
    options: &Options,
) -> Option<()> {
    let sample = Sample { rows, headings };
    let may_hold_results = |column: &usize| {
        !headings.chosen[*column] && sample.is_mostly(*column, looks::like_a_result)
    };
    let results: Vec<usize> = (0..headings.names.len()).filter(may_hold_results).collect();
    if !columns.names_are_headed {
        find_names(
            columns,
            &sample,
            results.first().copied().or(columns.of_game(ColumnRole::Result)),
        )?;
    }
    find_result(columns, &sample, &results)?;
    let [white, black] = [White, Black].map(|side| columns.of_side(side, ColumnRole::Name));
    let (white, black) = (white?, black?);
    columns.names_are_numbers = sample.is_mostly(white, |cell| !cell.contains(char::is_alphabetic));
    columns.has_letters =
        rows.is_empty() || rows.iter().any(|row| is_a_letter(&columns.result(row)));
    columns.scores = scores(columns, &sample, options);

    let is_rating = |cell: &str| {
        fields::rating(cell)
            .is_some_and(|it| it.rating.is_none_or(|rating| (700..3000).contains(&rating.0)))
    };
    let mut ratings = sample.free(columns, is_rating);
    ratings.retain(|&at| {
        sample.cells(at).all(is_rating) && sample.cells(at).any(|cell| cell.len() > 2)
    });
    if let ([first, second], None) = (&ratings[..], columns.of_side(White, ColumnRole::Rating))
        && first.abs_diff(white) <= 2
        && second.abs_diff(black) <= 2
    {
        columns.set(Some(White), ColumnRole::Rating, *first);
        columns.set(Some(Black), ColumnRole::Rating, *second);
    }
    let is_a_day = |cell: &str| {
        cell.len() > 7
            && !cell.bytes().all(|b| b.is_ascii_digit())
            && ParsedDate::of(cell)
                .and_then(|date| date.read_any([DateOrder::DayFirst, DateOrder::MonthFirst]))
                .is_some()
    };
    let shows_its_order = |cell: &str| {
        let date = ParsedDate::of(cell);
        let reads = |order| date.and_then(|date| date.read(order)).is_some();
        matches!(date, Some(ParsedDate::Certain(_)))
            || cell.contains('.')
            || reads(DateOrder::DayFirst) != reads(DateOrder::MonthFirst)
    };
    if let ([days], None) = (&sample.free(columns, is_a_day)[..], columns.of_game(ColumnRole::Date))
        && sample.cells(*days).all(is_a_day)
        && (options.date_order.is_some() || sample.cells(*days).any(shows_its_order))
    {
        columns.set(None, ColumnRole::Date, *days);
    }
    let is_a_board = |cell: &str| cell.len() < 10 && cell.starts_with(|c: char| c.is_ascii_digit());
    if columns.of_game(ColumnRole::Board).is_none()
        && let Some(&boards) = sample.free(columns, is_a_board).first().filter(|&&at| at < white)
        && (!columns.names_are_headed
            || sample.is_mostly(boards, |cell| colour_after_a_board(cell).is_some()))
        && sample
            .cells(boards)
            .next()
            .is_some_and(|first| first.trim_end_matches(|c: char| !c.is_ascii_digit()) == "1")
    {
        columns.set(None, ColumnRole::Board, boards);
    }
    if !columns.names_are_headed {
        // Over the names of a match card stand those of the teams, and the colours alternate.
        let is_a_team = |column: usize| looks::like_a_name(&headings.names[column]);
        let is_between = (white..black).any(|at| {
            matches!(&*headings::key(&headings.names[at]), "v" | "vs")
                || looks::like_a_match_score(&headings.names[at])
        });
        let has_boards = columns.of_game(ColumnRole::Board).is_some();
        columns.colours_known =
            !(is_a_team(white) && is_a_team(black) && (is_between || has_boards));
    }
    if let ([colours], None) = (
        &sample.free(columns, |cell| fields::colour(cell).is_some())[..],
        columns.of_game(ColumnRole::Colour),
    ) && (!columns.colours_known || !columns.names_are_headed)
        && *colours < black
    {
        columns.set(None, ColumnRole::Colour, *colours);
    }
    Some(())
}

pub(super) fn is_a_letter(text: &str) -> bool {
    text.len() == 1 && text.starts_with(char::is_alphabetic)
}

fn find_names(columns: &mut GameColumns, sample: &Sample, result: Option<usize>) -> Option<()> {
    let is_a_name = |cell: &str| {
        looks::like_a_name(cell) && result_of(cell).is_none() && fields::title(cell).is_none()
            || is_placeholder(cell)
    };
    let is_plain = |column: &usize| {
        let heading = &sample.headings.names[*column];
        let role = headings::sided(heading).map(|sided| sided.field).or(headings::field(heading));
        matches!(role, None | Some(ColumnRole::Name | ColumnRole::Board))
    };
    let all =
        (0..sample.headings.names.len()).filter(is_plain).filter(|&column| sample.is_full(column));
    let mut names: Vec<usize> = all
        .filter(|&column| {
            sample.is_mostly(column, is_a_name) && sample.cells(column).any(looks::like_a_name)
        })
        .filter(|&column| {
            !sample.is_mostly(column, |cell| {
                cell.contains(char::is_numeric) && ParsedDate::of(cell).is_some()
            })
        })
        .collect();
    let distinct = |column: usize| sample.cells(column).collect::<HashSet<&str>>();
    if names.len() > 2 && sample.rows.len() > 1 {
        names.retain(|&column| distinct(column).len() > 1);
    }
    let pairs = sample
        .unheaded()
        .filter(|&column| sample.is_mostly(column, |cell| typed::pair(cell).is_some()));
    let [white, black] = match (&names[..], Vec::from_iter(pairs).as_slice(), result) {
        (_, &[both], Some(_)) if names.len() < 2 => [both, both],
        (&[white, black], ..) => [white, black],
        // The same people have White and Black.
        _ => {
            let sides = names
                .iter()
                .enumerate()
                .flat_map(|(at, &a)| names[at + 1..].iter().map(move |&b| [a, b]));
            let mut shared = sides.filter(|&[a, b]| !distinct(a).is_disjoint(&distinct(b)));
            shared.next().filter(|_| shared.next().is_none())?
        }
    };
    // One of the two may have a heading.
    let is_reversed = columns.of_side(Black, ColumnRole::Name) == Some(white)
        || columns.of_side(White, ColumnRole::Name) == Some(black);
    let [white, black] = if is_reversed { [black, white] } else { [white, black] };
    columns.set(Some(White), ColumnRole::Name, white);
    columns.set(Some(Black), ColumnRole::Name, black);
    Some(())
}

/// `results` are the columns that hold the likes of `1-0`.
fn find_result(columns: &mut GameColumns, sample: &Sample, results: &[usize]) -> Option<()> {
    let (headed, second) =
        (columns.of_game(ColumnRole::Result), columns.of_side(Black, ColumnRole::Points));
    let is_chosen = headed.is_some_and(|column| sample.headings.chosen[column]);
    if columns.by_winner || is_chosen || headed.is_some_and(|column| results.contains(&column)) {
        // Beside a whole result, points are totals.
        if headed.is_some_and(|column| results.contains(&column)) {
            columns.unset(Some(Black), ColumnRole::Points);
        }
        return Some(());
    } else if let [only] = results {
        columns.set(None, ColumnRole::Result, *only);
        columns.unset(Some(Black), ColumnRole::Points);
        return Some(());
    }
    let adds_up = |row: &&TextRow| {
        scores_of(&columns.result(row)).is_some_and(|[a, b]| matches!(a + b, 4 | 6 | 8))
    };
    match (headed, second) {
        // Two columns of points may be the scores before the round.
        (Some(first), Some(second)) if sample.cells(first).next().is_some() => {
            let is_a_result = sample.are_scores(first, second)
                || columns.names_are_headed
                    && sample
                        .rows
                        .iter()
                        .filter(|row| {
                            columns.names(row).iter().all(|name| looks::like_a_name(name))
                        })
                        .all(adds_up)
                    && sample.rows.iter().any(|row| row.cell(first) != row.cell(second));
            return is_a_result.then_some(());
        }
        (Some(first), _) if columns.names_are_headed => {
            // `Pts` may be the score before the round, if another column could hold the results.
            let role = |column: usize| headings::field(sample.headings.names.get(column)?);
            columns.result_is_a_guess = role(first) == Some(ColumnRole::Points)
                && sample.free(columns, looks::is_a_score).into_iter().any(|it| role(it).is_none());
            return Some(());
        }
        _ => {}
    }
    let [white, black] = [White, Black].map(|side| columns.of_side(side, ColumnRole::Name));
    let (white, black) = (white?, black?);
    let mut scores = sample.free(columns, looks::is_a_score);
    scores.extend(headed);
    scores.compact_sort_unstable();
    let pairs = scores
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| scores[at + 1..].iter().map(move |&b| [a, b]));
    // After a name and a club, a win and a loss add up too.
    let is_placed = |&[first, _]: &[usize; 2]| columns.names_are_headed || first < black;
    let mut pairs =
        pairs.filter(is_placed).filter(|&[first, second]| sample.are_scores(first, second));
    if let Some([first, second]) = pairs.next() {
        let [first, second] = if white < black { [first, second] } else { [second, first] };
        columns.set(None, ColumnRole::Result, first);
        columns.set(Some(Black), ColumnRole::Points, second);
        return Some(());
    }
    let figures = sample.free(columns, |cell| cell.len() < 4 && cell.parse::<Points>().is_ok());
    let add_up = |&&[first, second]: &&[usize; 2]| {
        let sums = sample
            .rows
            .iter()
            .filter_map(|row| scores_of(&format!("{}-{}", row.cell(first), row.cell(second))));
        [4, 6, 8].iter().any(|&sum| {
            3 * sums.clone().filter(|[a, b]| a + b == sum).count() > 2 * sample.rows.len()
        })
    };
    if let Some(&[first, second]) =
        figures.array_windows().find(add_up).filter(|_| columns.names_are_headed)
    {
        columns.set(None, ColumnRole::Result, first);
        columns.set(Some(Black), ColumnRole::Points, second);
        return Some(());
    }
    let of_matches = sample.free(columns, |cell| scores_of(cell).is_some());
    let only = match (&scores[..], &of_matches[..]) {
        (&[only], _) if sample.cells(only).any(|cell| cell != "1") => only,
        ([], &[only]) => only,
        _ => return None,
    };
    columns.set(None, ColumnRole::Result, only);
    columns.result_is_a_guess = of_matches.is_empty() && headed.is_none();
    (columns.names_are_headed || headed == Some(only)).then_some(())
}

/// What the two figures of a result count.
fn scores(columns: &GameColumns, sample: &Sample, options: &Options) -> Scores {
    let games =
        sample.rows.iter().filter(|row| columns.names(row).iter().all(|name| !name.is_empty()));
    let written = games.filter_map(|row| scores_of(&columns.result(row)));
    let written: Vec<[u32; 2]> = written.filter(|&scores| scores != [0, 0]).collect();
    let fits = |scores: Scores| {
        let fitting = written.iter().filter(|&&it| scores.of_halves(it).is_some()).count();
        columns.names_are_headed
            && !written.is_empty()
            && written.iter().all(|[a, b]| a + b != 2)
            && 5 * fitting >= 4 * written.len()
    };
    let given = options
        .scoring
        .map(|it| Scores::Points { worth: [it.win, it.draw, it.loss], is_given: true });
    let guess = |worth: [i32; 3]| Scores::Points {
        worth: worth.map(|it| Points::ONE * it),
        is_given: false,
    };
    let has_three = written.iter().any(|scores| scores.contains(&6));
    // Teams of four have such scores too, but no ratings.
    let is_rated = columns.of_side(White, ColumnRole::Rating).is_some();
    let guesses = [
        has_three.then(|| guess([3, 1, 0])),
        (has_three && is_rated).then(|| guess([3, 2, 1])),
        (written.len() > 1).then_some(Scores::TwoGames),
    ];
    given
        .into_iter()
        .chain(guesses.into_iter().flatten())
        .find(|&scores| fits(scores))
        .unwrap_or_default()
}
