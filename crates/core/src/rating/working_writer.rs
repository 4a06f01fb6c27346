//! Where a scheme writes down its working, as it goes.
//!
//! Only the sheets of the players who asked are real. All text is made in closures, which the other
//! sheets never call, so a list costs no more than its arithmetic.

use std::collections::BTreeMap;

use super::{Figure, FigureHeading, WorkingStep, arithmetic::nearest, period::GameSide};

pub(super) const OPPONENT: FigureHeading = FigureHeading::new(
    "opponent_rating",
    "Rating",
    "The opponent's rating, as used in the calculation",
);
pub(super) const SCORE: FigureHeading =
    FigureHeading::new("score", "Score", "What the player scored").summed();
pub(super) const DIFFERENCE: FigureHeading = FigureHeading::new(
    "difference",
    "Diff.",
    "The player's rating minus the opponent's, as used in the calculation",
);
pub(super) const CHANGE: FigureHeading =
    FigureHeading::new("change", "Change", "K × (score − expected)").summed();

pub(super) const K: FigureHeading =
    FigureHeading::new("k", "K", "The K factor: rating points for each point above expectation");

/// For a change of K × (score − expected), with FIDE's table.
pub(super) const BY_TABLE: &[FigureHeading] = &[
    OPPONENT,
    DIFFERENCE,
    SCORE,
    expected("The score that FIDE's table 8.1.2 gives for the difference"),
    CHANGE,
];

/// Each scheme says where its expected score comes from.
pub(super) const fn expected(source: &'static str) -> FigureHeading {
    FigureHeading::new("expected", "Expected", source).summed()
}

pub(super) const UNRATED_OPPONENT: &str = "the opponent is unrated";

/// One game's figures, or why it was left out.
pub(super) type GameFigures = Result<CountedGame, &'static str>;

#[derive(Clone, Debug)]
pub(super) struct CountedGame {
    pub figures: Vec<Figure>,
    pub remark: Option<String>,
}

impl CountedGame {
    pub fn new(figures: impl Into<Vec<Figure>>) -> Self {
        Self { figures: figures.into(), remark: None }
    }

    /// Under [`OPPONENT`] and [`SCORE`].
    pub fn plain(side: GameSide, opponent: i32) -> Self {
        Self::new([opponent.into(), Figure::new(side.score(), 1)])
    }

    pub fn remark(self, remark: Option<impl Into<String>>) -> Self {
        let remarks = self.remark.into_iter().chain(remark.map(Into::into));
        Self { remark: remarks.reduce(|first, second| format!("{first}; {second}")), ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct WorkingNotes {
    pub headings: &'static [FigureHeading],
    /// By index into the period.
    pub games: BTreeMap<usize, GameFigures>,
    pub steps: Vec<WorkingStep>,
}

/// Whose working is written down.
#[derive(Clone, Debug, Default)]
pub(crate) enum Subjects {
    #[default]
    Nobody,
    One(usize),
    /// In rising order.
    Several(Vec<usize>),
    Everybody,
}

impl Subjects {
    pub fn include(&self, player: usize) -> bool {
        match self {
            Self::Nobody => false,
            Self::One(subject) => *subject == player,
            Self::Several(subjects) => subjects.binary_search(&player).is_ok(),
            Self::Everybody => true,
        }
    }

    /// The same people, by their indices in `players`.
    pub fn among(&self, players: &[usize]) -> Self {
        match self {
            Self::Nobody | Self::Everybody => self.clone(),
            Self::One(_) | Self::Several(_) => {
                Self::Several((0..players.len()).filter(|&at| self.include(players[at])).collect())
            }
        }
    }
}

/// The sheets of all the players of a period.
#[derive(Debug, Default)]
pub(super) struct WorkingWriters {
    pub subjects: Subjects,
    /// For each subject, the rating's page and then the performance's.
    pub pages: BTreeMap<usize, [WorkingNotes; 2]>,
}

impl WorkingWriters {
    pub fn rating(&mut self, player: usize) -> WorkingWriter<'_> {
        self.sheet(player, 0)
    }

    pub fn performance(&mut self, player: usize) -> WorkingWriter<'_> {
        self.sheet(player, 1)
    }

    fn sheet(&mut self, player: usize, page: usize) -> WorkingWriter<'_> {
        WorkingWriter(
            self.subjects.include(player).then(|| &mut self.pages.entry(player).or_default()[page]),
        )
    }
}

pub(super) struct WorkingWriter<'a>(Option<&'a mut WorkingNotes>);

impl WorkingWriter<'_> {
    /// For a trial figure that nobody is shown.
    pub fn scrap() -> Self {
        Self(None)
    }

    pub fn games(
        &mut self,
        headings: &'static [FigureHeading],
        sides: &[GameSide],
        verdict: impl Fn(GameSide) -> GameFigures,
    ) {
        for &side in if self.0.is_some() { sides } else { &[] } {
            self.game(headings, side.game(), || verdict(side));
        }
    }

    pub fn game(
        &mut self,
        headings: &'static [FigureHeading],
        game: usize,
        verdict: impl FnOnce() -> GameFigures,
    ) {
        if let Some(page) = &mut self.0 {
            page.headings = headings;
            page.games.insert(game, verdict());
        }
    }

    pub fn step(&mut self, label: &'static str, value: impl Into<Figure>) -> &mut Self {
        self.push(label, Some(value.into()))
    }

    /// A step that gives no figure, such as "No rating yet".
    pub fn finding(&mut self, label: &'static str) -> &mut Self {
        self.push(label, None)
    }

    /// The arithmetic of the last step, in figures and signs that a calculator has.
    pub fn sum(&mut self, sum: impl FnOnce() -> String) -> &mut Self {
        self.amend(|step| step.sum = Some(sum()))
    }

    /// The reason for the last step.
    pub fn because<T: Into<String>>(&mut self, reason: impl FnOnce() -> T) -> &mut Self {
        self.amend(|step| step.reason = Some(reason().into()))
    }

    pub fn rounded(&mut self) -> &mut Self {
        self.because(|| "to the nearest whole number; a half is rounded up")
    }

    /// Raises a rating to a floor, with a step if that changes it.
    pub fn at_least(&mut self, rating: i32, floor: i32) -> i32 {
        if rating < floor {
            self.step("Raised to", floor).because(|| "the lowest that the rules allow");
        }
        rating.max(floor)
    }

    /// The last step of a scheme that keeps fractions.
    pub fn publish(&mut self, rating: f64) -> i32 {
        self.step("New rating", nearest(rating))
            .sum(|| Figure::unrounded(rating).to_string())
            .rounded();
        nearest(rating)
    }

    fn push(&mut self, label: &'static str, value: Option<Figure>) -> &mut Self {
        if let Some(page) = &mut self.0 {
            page.steps.push(WorkingStep { label, sum: None, reason: None, value });
        }
        self
    }

    fn amend(&mut self, change: impl FnOnce(&mut WorkingStep)) -> &mut Self {
        if let Some(step) = self.0.as_mut().and_then(|page| page.steps.last_mut()) {
            change(step);
        }
        self
    }
}

/// "+ 3" or "− 3", to follow another figure in a sum.
pub(super) fn plus(term: impl Into<Figure>) -> String {
    let Figure { value, places } = term.into();
    format!("{} {}", if value < 0.0 { "−" } else { "+" }, Figure::new(value.abs(), places))
}
