//! A table that is printed beside the matches shows their scoring, and checks their results.

use foldhash::HashMap;
use wallchart_core::{
    event::{Event, MatchScoring, Points, Round, TeamScore},
    teams::TeamTable,
};

use super::team_key;
use crate::{NoteKind, note::Notes};

/// The match points for a win, a draw and a loss, in halves. The likeliest is first.
const SCORINGS: [[i32; 3]; 5] = [[4, 2, 0], [6, 2, 0], [2, 1, 0], [6, 4, 2], [8, 4, 2]];

/// One team's figures, in the columns that may hold its match points or game points.
#[derive(Clone, Debug)]
pub(crate) struct PrintedRow {
    pub line: u32,
    pub team: String,
    pub figures: Vec<Option<Points>>,
}

/// A league table or ranking. Its columns are told by their figures, since many are headed `TB1`.
#[derive(Clone, Debug, Default)]
pub(crate) struct PrintedTable {
    pub rows: Vec<PrintedRow>,
    /// Pairings give the points from before their round.
    pub before: Option<Round>,
}

/// Each row whose team is known, with the points that its matches give it.
type Compared<'t> = Vec<(&'t PrintedRow, Points)>;

/// The event with other match points for a win, a draw and a loss.
fn rescored(event: &Event, [win, draw, loss]: [Points; 3]) -> Option<Event> {
    let mut draft = event.to_draft();
    let scoring = &mut draft.team_play.as_mut()?.rules.scoring;
    let pairing_bye = (scoring.pairing_bye)
        .map(|[worth, points]| [if worth == scoring.win { win } else { draw }, points]);
    *scoring = MatchScoring { pairing_bye, ..MatchScoring::new(win, draw, loss) };
    draft.validate_for_rating().ok()
}

impl PrintedTable {
    fn compared(&self, event: &Event, score: TeamScore) -> Option<Compared<'_>> {
        let earlier = match self.before {
            Some(round) => Some(event.after_round(Round::new(u32::from(round.number()) - 1)?)),
            None => None,
        };
        let table = TeamTable::of(earlier.as_ref().unwrap_or(event))?;
        let teams = table.play().teams.iter().enumerate();
        let by_name: HashMap<String, usize> =
            teams.map(|(at, team)| (team_key(&team.name), at)).collect();
        let ours = |row: &PrintedRow| Some(table.score(*by_name.get(&team_key(&row.team))?, score));
        Some(self.rows.iter().filter_map(|row| Some((row, ours(row)?))).collect())
    }

    /// The event with the scoring and the first score that the table shows, if that is another.
    pub(in crate::assemble) fn applied(&self, event: &Event, notes: &mut Notes) -> Option<Event> {
        let games = self.compared(event, TeamScore::GamePoints)?;
        let line = games.first()?.0.line;
        let of_games = best_column(&games, None).map(|it| it.1).filter(|_| self.before.is_none());
        if let Some(column) = of_games {
            note_differences(&games, (column, TeamScore::GamePoints), notes);
        }
        let fits = SCORINGS.iter().rev().filter_map(|&halves| {
            let rescored = rescored(event, halves.map(|it| Points::HALF * it))?;
            let rows = self.compared(&rescored, TeamScore::MatchPoints)?;
            Some((best_column(&rows, of_games)?, rows, rescored))
        });
        let Some(((_, column), rows, rescored)) = fits.max_by_key(|(fit, ..)| fit.0) else {
            let has_points =
                self.rows.iter().flat_map(|row| &row.figures).any(|&it| it > Some(Points::ZERO));
            if self.before.is_none() && of_games.is_none() && has_points {
                let cause = "the points in this table do not agree with the matches that were read";
                let hint = "the match results are used; some matches may be missing from the file";
                notes.warn(NoteKind::WrongTotal, cause).at(line).hint(hint);
            }
            return None;
        };
        note_differences(&rows, (column, TeamScore::MatchPoints), notes);
        let mut draft = rescored.to_draft();
        let rules = &mut draft.team_play.as_mut()?.rules;
        if rules.scoring != event.team_play()?.rules.scoring {
            let MatchScoring { win, draw, loss, .. } = rules.scoring;
            let cause = format!(
                "the printed match points show {win} for a win, {draw} for a draw and {loss} for a loss"
            );
            notes.remark(NoteKind::Assumed, cause).at(line);
        }
        let falls = |column: usize| {
            rows.array_windows().all(|[a, b]| a.0.figure(column) >= b.0.figure(column))
        };
        if of_games.is_some_and(falls) && !falls(column) {
            rules.primary = TeamScore::GamePoints;
            let cause =
                "the table is in order of game points, so teams are ranked by game points first";
            notes.remark(NoteKind::Assumed, cause).at(line);
        }
        draft.validate_for_rating().ok()
    }
}

impl PrintedRow {
    fn figure(&self, column: usize) -> Option<Points> {
        self.figures.get(column).copied().flatten()
    }
}

/// How many teams agree with the column that most do, and that column. Half of those who have
/// points must agree.
fn best_column(rows: &Compared, taken: Option<usize>) -> Option<(usize, usize)> {
    let agreeing =
        |column| rows.iter().filter(move |(row, ours)| row.figure(column) == Some(*ours));
    let has_points = |row: &&(&PrintedRow, Points)| row.1 != Points::ZERO;
    let scorers = rows.iter().filter(has_points).count();
    let columns = (0..rows.first()?.0.figures.len()).rev().filter(|&column| Some(column) != taken);
    let fitting =
        columns.filter(|&column| 2 * agreeing(column).filter(has_points).count() >= scorers.max(1));
    fitting.map(|column| (agreeing(column).count(), column)).max_by_key(|fit| fit.0)
}

fn note_differences(rows: &Compared, (column, score): (usize, TeamScore), notes: &mut Notes) {
    for &(row, ours) in rows {
        let Some(printed) = row.figure(column).filter(|&it| it != ours) else { continue };
        let (team, noun) = (&row.team, score.noun());
        let cause =
            format!("the {noun}s of {team} are printed as {printed}, and its matches give {ours}");
        let hint = "the match results are used; the table may include a penalty, or a match that is not \
             in the file";
        notes.warn(NoteKind::WrongTotal, cause).at(row.line).hint(hint);
    }
}
