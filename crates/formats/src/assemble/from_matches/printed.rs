//! A table that is printed beside the matches shows their scoring, and checks their results.

use foldhash::HashMap;
use wallchart_core::event::{
    ByeKind, Event, MatchScoring, Outcome, Points, Round, Side, TeamNo, TeamPlay, TeamScore,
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

/// What one team has from its matches and byes.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// By [`Outcome::half_points`].
    outcomes: [i32; 3],
    penalties: Points,
    game_points: Points,
}

impl Tally {
    fn match_points(&self, [win, draw, loss]: [i32; 3]) -> Points {
        let [lost, drawn, won] = self.outcomes;
        Points::HALF * (win * won + draw * drawn + loss * lost) + self.penalties
    }
}

fn tallies(event: &Event, play: &TeamPlay, before: Option<Round>) -> HashMap<TeamNo, Tally> {
    let mut tallies: HashMap<TeamNo, Tally> = HashMap::default();
    let counts = |round: Option<Round>| before.is_none() || round < before;
    let mut add = |team, outcome: Option<Outcome>, points| {
        let tally = tallies.entry(team).or_default();
        outcome.inspect(|it| tally.outcomes[usize::from(it.half_points())] += 1);
        tally.game_points += points;
    };
    for (it, card) in play.matches.iter().zip(event.match_cards()).filter(|it| counts(it.0.round)) {
        for side in Side::BOTH {
            add(it.teams[side], card.outcome.map(|it| it[side]), card.game_points[side]);
        }
    }
    let (scoring, boards) = (play.rules.scoring, i32::from(event.boards_in_a_match()));
    for bye in play.byes.iter().filter(|bye| counts(Some(bye.round))) {
        let (is_won, points) = match (bye.kind, scoring.pairing_bye) {
            (ByeKind::Pairing, Some([worth, points])) => (worth == scoring.win, points),
            (ByeKind::Pairing | ByeKind::Half, _) => (false, Points::HALF * boards),
            (ByeKind::Full, _) => (true, Points::ONE * boards),
            (ByeKind::Zero, _) => continue,
        };
        add(bye.team, Some(if is_won { Outcome::Win } else { Outcome::Draw }), points);
    }
    for penalty in &play.penalties {
        tallies.entry(penalty.team).or_default().penalties += penalty.match_points;
    }
    tallies
}

impl PrintedTable {
    /// The event with the scoring and the first score that the table shows.
    pub(in crate::assemble) fn applied(&self, event: Event, notes: &mut Notes) -> Event {
        let Some(play) = event.team_play() else { return event };
        let tallies = tallies(&event, play, self.before);
        let by_name: HashMap<String, Tally> = (play.teams.iter())
            .map(|team| (team_key(&team.name), tallies.get(&team.no).copied().unwrap_or_default()))
            .collect();
        let rows = self.rows.iter().filter_map(|row| {
            Some((row, *by_name.get(&team_key(row.team.trim_end_matches("*)")))?))
        });
        let rows = Vec::from_iter(rows);
        let of_games = best_column(&rows, None, |tally| tally.game_points).map(|it| it.1);
        let fits = SCORINGS.iter().rev().filter_map(|&scoring| {
            let (agreed, column) = best_column(&rows, of_games, |it| it.match_points(scoring))?;
            Some((agreed, column, scoring))
        });
        let of_matches = fits.max_by_key(|fit| fit.0);
        if let Some(column) = of_games {
            note_differences(&rows, (column, TeamScore::GamePoints), |it| it.game_points, notes);
        }
        let Some((_, column, halves)) = of_matches else {
            if self.before.is_none()
                && of_games.is_none()
                && let Some(row) = self.rows.first()
            {
                let cause = "the points in this table are not those of the matches that were read";
                let hint = "the results stand; the file may lack some matches";
                notes.warn(NoteKind::WrongTotal, cause).at(row.line).hint(hint);
            }
            return event;
        };
        note_differences(
            &rows,
            (column, TeamScore::MatchPoints),
            |it| it.match_points(halves),
            notes,
        );
        let mut draft = event.to_draft();
        let Some(rules) = draft.team_play.as_mut().map(|play| &mut play.rules) else {
            return event;
        };
        if halves != SCORINGS[0] {
            let ([win, draw, loss], old) = (halves.map(|it| Points::HALF * it), rules.scoring);
            let pairing_bye = (old.pairing_bye)
                .map(|[worth, points]| [if worth == old.win { win } else { draw }, points]);
            rules.scoring = MatchScoring { pairing_bye, ..MatchScoring::new(win, draw, loss) };
            let cause = format!(
                "the printed match points show {win} for a win, {draw} for a draw and {loss} for a loss"
            );
            notes.remark(NoteKind::Assumed, cause).at(rows[0].0.line);
        }
        let falls = |column: usize| {
            rows.array_windows().all(|[a, b]| a.0.figure(column) >= b.0.figure(column))
        };
        if self.before.is_none() && of_games.is_some_and(falls) && !falls(column) {
            rules.primary = TeamScore::GamePoints;
            let cause = "the table is in order of game points, so they rank first";
            notes.remark(NoteKind::Assumed, cause).at(rows[0].0.line);
        }
        draft.validate_for_rating().unwrap_or(event)
    }
}

impl PrintedRow {
    fn figure(&self, column: usize) -> Option<Points> {
        self.figures.get(column).copied().flatten()
    }
}

/// How many teams agree with the column that most do, and that column. Half of those who have
/// points must agree.
fn best_column(
    rows: &[(&PrintedRow, Tally)],
    taken: Option<usize>,
    ours: impl Fn(&Tally) -> Points,
) -> Option<(usize, usize)> {
    let scorers = || rows.iter().filter(|(_, tally)| ours(tally) != Points::ZERO);
    let agrees =
        |column, (row, tally): &(&PrintedRow, Tally)| row.figure(column) == Some(ours(tally));
    let columns = (0..rows.first()?.0.figures.len()).rev().filter(|&column| Some(column) != taken);
    let fitting = columns.filter(|&column| {
        let agreed = scorers().filter(|row| agrees(column, row)).count();
        agreed > 0 && 2 * agreed >= scorers().count()
    });
    fitting
        .map(|column| (rows.iter().filter(|row| agrees(column, row)).count(), column))
        .max_by_key(|fit| fit.0)
}

fn note_differences(
    rows: &[(&PrintedRow, Tally)],
    (column, score): (usize, TeamScore),
    ours: impl Fn(&Tally) -> Points,
    notes: &mut Notes,
) {
    for (row, tally) in rows {
        let Some(printed) = row.figure(column).filter(|&it| it != ours(tally)) else { continue };
        let (team, noun) = (&row.team, score.noun());
        let cause = format!(
            "the {noun}s of {team} are printed as {printed}, and its matches give {}",
            ours(tally)
        );
        let hint =
            "the results stand; the table may include a penalty, or a match that is not here";
        notes.warn(NoteKind::WrongTotal, cause).at(row.line).hint(hint);
    }
}
