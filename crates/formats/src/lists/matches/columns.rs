//! The columns of a table whose every row names two teams: fixtures, or boards, or both.

use wallchart_core::event::{BySide, Colour, Points, Side, Team, TeamNo};

use super::written;
use crate::{
    Columns, Options,
    fields::whole_number,
    headings::{self, ColumnRole},
    lists::{
        choice::Headings,
        game_columns::{GameColumns, Scores},
        layout::{Layout, SAMPLE},
    },
    note::Notes,
    table::TextRow,
    tables::looks,
};

pub(super) struct MatchColumns {
    pub(super) teams: BySide<usize>,
    numbers: Option<BySide<usize>>,
    /// Each team's match points before the round.
    pub(super) match_points: Option<BySide<usize>>,
    /// The columns of a match's score, which may be one, where no heading names each side's.
    scores: Option<BySide<usize>>,
    /// The match's score, beside the results of the boards.
    pub(super) total: Option<usize>,
    status: Option<usize>,
    /// Laid out by a pairing program, which leaves a match blank until it is played.
    pub(super) is_official: bool,
    /// The other columns.
    pub(super) layout: Layout,
}

fn two(columns: &[usize]) -> Option<BySide<usize>> {
    let &[home, away] = columns else { return None };
    Some(BySide::new(home, away))
}

/// The column that has matches' scores, or two whose figures mostly add up to the same.
fn scores_by_content(headings: &Headings, rows: &[&TextRow]) -> Option<BySide<usize>> {
    let is_free =
        |&at: &usize| !headings.chosen[at] && headings::field(&headings.names[at]).is_none();
    let free = Vec::from_iter((0..headings.names.len()).filter(is_free).take(20));
    let total = |columns: BySide<usize>, row: &TextRow| {
        let score = match columns.home == columns.away {
            true => written::two_scores(row.cell(columns.home))?,
            false => BySide::new(
                written::points(row.cell(columns.home))?,
                written::points(row.cell(columns.away))?,
            ),
        };
        written::is_of_a_match(score).then_some(score.home + score.away)
    };
    let pairs = free.iter().flat_map(|&home| free.iter().map(move |&away| BySide::new(home, away)));
    pairs.filter(|it| it.home <= it.away).find(|&columns| {
        let totals = Vec::from_iter(rows.iter().filter_map(|row| total(columns, row)));
        let is_usual = |usual| 2 * totals.iter().filter(|&it| it == usual).count() > totals.len();
        totals.iter().any(|usual| *usual <= Points::ONE * 50 && is_usual(usual))
    })
}

impl MatchColumns {
    /// With the first of these rows as its headings.
    pub(super) fn under(rows: &[TextRow], options: &Options) -> Option<Self> {
        let row = rows.first().filter(|row| row.cells.len() > 1 && looks::is_wordy(row))?;
        let mut headings = Headings::of(row, 0).renamed(options);
        let names = headings.names.clone();
        let all = |test: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..names.len()).filter(|&at| test(&names[at])))
        };
        let keyed = |keys: &[&str]| all(&|name| keys.contains(&&*headings::key(name)));
        let of_side = |side, keys: &[&str]| {
            let is = |it: (Side, String)| it.0 == side && keys.contains(&&*it.1);
            all(&|name| headings::by_venue(name).is_some_and(is)).first().copied()
        };
        let sided = |keys: &[&str]| two(&[of_side(Side::Home, keys)?, of_side(Side::Away, keys)?]);
        let colon = all(&|name| name == ":").first().copied().filter(|&at| at > 0);
        let unsided = || {
            let teams = all(&|name| {
                headings::is_a_team(name)
                    || ["team1", "team2", "teama", "teamb"].contains(&&*headings::key(name))
            });
            // Of a team's code and its name, the name is nearer to the score.
            let (left, right) = teams.split_at(teams.partition_point(|&at| Some(at) < colon));
            left.last()
                .zip(right.first())
                .map(|(&home, &away)| BySide::new(home, away))
                .or(two(&teams))
        };
        let (named, bare) =
            (sided(headings::TEAM_WORDS), sided(&[""]).or_else(|| sided(&["club"])));
        let teams = named.or(bare).or_else(unsided)?;
        let (total, status) = (keyed(&["matchscore", "matchresult"]), keyed(&["status"]));
        let (numbers, match_points) = (two(&keyed(&["sno", "snr"])), two(&keyed(&["mp"])));
        let is_a_score = |name: &str| {
            matches!(headings::field(name), Some(ColumnRole::Result | ColumnRole::Points))
        };
        let alike = two(&all(&is_a_score)).filter(|it| names[it.home] == names[it.away]);
        let mut scores = colon.map(|at| BySide::new(at - 1, at + 1)).or(alike);
        let pairs = [Some(teams), numbers, match_points].into_iter().flatten();
        for at in pairs.flat_map(|it| [it.home, it.away]).chain(total.clone()).chain(status.clone())
        {
            (headings.names[at], headings.chosen[at]) = ("ignore".to_owned(), true);
        }
        let mut columns = GameColumns::by_headings(&headings);
        let body = Vec::from_iter(rows[1..].iter().take(SAMPLE));
        if columns.names_are_headed {
            // Beside White and Black, it must be said whom each plays for.
            let has_sides = !columns.colours_known
                || columns.of_side(Colour::White, ColumnRole::Team).is_some();
            if !has_sides || named.or(bare).is_none() || !columns.result_is_headed {
                return None;
            }
            columns.scores = Scores::of_boards(&columns, &body);
            scores = None;
        } else if let Some(found) = scores.or_else(|| {
            let is_unheaded = columns.of_game(ColumnRole::Result).is_none() && total.is_empty();
            is_unheaded.then(|| scores_by_content(&headings, &body))?
        }) {
            let scores = *scores.insert(found);
            columns.unclear.clear();
            headings.chosen[scores.home] = true;
            headings.chosen.get_mut(scores.away).into_iter().for_each(|it| *it = true);
        } else if let Some(at) = columns.of_side(Colour::Black, ColumnRole::Points) {
            // `Score` and `Pts` are not the two halves of one result.
            headings::sided(&names[at])?;
        }
        let layout = Layout::with(headings, columns);
        let (total, status, is_official) =
            (total.first().copied(), status.first().copied(), colon.is_some());
        let this =
            Self { teams, numbers, match_points, scores, total, status, is_official, layout };
        // The players may be there too, under headings that are not known.
        let of_one_game = body.iter().filter(|row| {
            looks::like_a_result(&this.score(row))
                && written::two_scores(&this.score(row)).is_some_and(|it| it != BySide::default())
                && row.filled().filter(|cell| looks::like_a_name(cell)).count() > 3
        });
        let says_teams =
            (named.is_some() || bare.is_none()) && 2 * of_one_game.count() <= body.len();
        (this.has_boards() || says_teams || this.has_scores_of_matches(&body, options))
            .then_some(this)
    }

    pub(super) fn has_boards(&self) -> bool {
        self.layout.columns.names_are_headed
    }

    /// Under `Home` and `Away` there may be players, even with 3 points for a win.
    fn has_scores_of_matches(&self, rows: &[&TextRow], options: &Options) -> bool {
        let scores = rows.iter().filter_map(|row| written::match_result(&self.score(row))?.score);
        let scores = Vec::from_iter(scores.filter(|&score| score != BySide::default()));
        if rows.iter().all(|row| !self.score(row).contains(char::is_alphanumeric)) {
            let is_numbered = |name: &str| Team::new(TeamNo(0), name).club() != name;
            return rows.iter().any(|row| is_numbered(row.cell(self.teams.home)))
                && self.layout.columns.of_game(ColumnRole::Board).is_none();
        }
        let level = BySide::new(Points::ONE, Points::ONE);
        let is_three_nil = |it: &BySide<Points>| {
            it.home.min(it.away) == Points::ZERO && it.home.max(it.away) == Points::ONE * 3
        };
        let are_points = options.scoring.is_some()
            || scores.iter().all(|score| *score == level || is_three_nil(score));
        !are_points
            && 2 * scores.iter().filter(|&&it| written::is_of_a_match(it)).count() > scores.len()
    }

    /// The score of a row that is about a whole match.
    pub(super) fn score(&self, row: &TextRow) -> String {
        let columns = &self.layout.columns;
        let apart = columns
            .of_game(ColumnRole::Result)
            .zip(columns.of_side(Colour::Black, ColumnRole::Points));
        let cells = self.scores.or(apart.map(|(home, away)| BySide::new(home, away)));
        let total = self.total.map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
        match (total, cells.map(|it| it.map(|at| row.cell(at)))) {
            (Some(total), _) => total.to_owned(),
            (None, Some(BySide { home, .. })) if cells.is_some_and(|it| it.home == it.away) => {
                home.to_owned()
            }
            (None, Some(BySide { home, away: "" })) => home.to_owned(),
            (None, Some(BySide { home, away })) => format!("{home} : {away}"),
            (None, None) => columns.cell(row, None, ColumnRole::Result).to_owned(),
        }
    }

    /// The cells that may say that a match is postponed, void or forfeited.
    pub(super) fn remarks<'r>(&self, row: &'r TextRow) -> [&'r str; 3] {
        let cell = |role| self.layout.columns.cell(row, None, role);
        [
            self.status.map_or("", |at| row.cell(at)),
            cell(ColumnRole::Remarks),
            cell(ColumnRole::Date),
        ]
    }

    pub(super) fn numbers(&self, row: &TextRow) -> BySide<Option<u16>> {
        let number = |at| u16::try_from(whole_number(row.cell(at))?).ok();
        self.numbers.map(|it| it.map(number)).unwrap_or_default()
    }

    /// What was assumed of the columns, and those that are not used. `rows` are under the headings.
    pub(super) fn tell(&self, rows: &[TextRow], notes: &mut Notes) {
        match self.has_boards() {
            true => self.layout.tell(rows, notes),
            false => {
                let is_a_fixture = |row: &&TextRow| {
                    !row.cell(self.teams.away).is_empty() && !looks::heads_a_table(row)
                };
                let fixtures = Vec::from_iter(rows.iter().take(SAMPLE).filter(is_a_fixture));
                self.layout.tell_unused(&fixtures, notes);
            }
        }
    }

    pub(super) fn shown(&self) -> Columns {
        let mut shown = self.layout.shown();
        shown.roles[self.teams.home] = Some("home_team".to_owned());
        shown.roles[self.teams.away] = Some("away_team".to_owned());
        shown
    }
}
