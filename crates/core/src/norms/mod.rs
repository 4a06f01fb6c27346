//! FIDE's title norms, by Handbook B.01 as applied from 1 January 2024.
//!
//! | Articles | Matter | Here |
//! | --- | --- | --- |
//! | 1.4.1, 1.4.2 | Which games count, and how many there must be | `attempt`, `of_event` |
//! | 1.4.1e, f | Setting later rounds and wins aside | `search` |
//! | 1.4.3 to 1.4.9 | The mix of opponents, the average and the performance | `calculation` |
//! | 1.4.3d, 1.5.6 | What a large Swiss waives, and what it is good for | `field` |
//! | 1.1.4 | Ratings that change during an event of over 30 days | Not covered: a player has one |
//! | 1.1, 1.2 | How the event was run; direct titles | Not covered: results cannot show them |
//!
//! ```
//! use wallchart_core::norms::{Attempt, Norm, Verdict};
//!
//! let games = "1900 ENG 1; FM 2300 ENG 1; GM 2520 GER ½; IM 2440 FRA 1; GM 2580 ESP ½;
//!              IM 2421 ENG 1; GM 2600 IND ½; GM 2445 NED ½; IM 2396 ENG ½";
//! let attempt = Attempt::typed("ENG", games, None)?;
//! assert_eq!(attempt.assess(Norm::Gm).verdict, Verdict::Met);
//! # Ok::<(), wallchart_core::SpecError>(())
//! ```

mod attempt;
mod calculation;
mod field;
mod needs;
mod norm;
mod of_event;
mod search;
mod typed;

pub use attempt::{Attempt, Federation, Line, Meeting, Opponent, Uncounted, Waiver};
pub use calculation::{
    Calculation, Concession, CountedGame, Figures, Finding, Requirement, Standing,
};
pub use field::Field;
pub use needs::{Need, Opposition};
pub use norm::Norm;
pub use of_event::{Norms, Obstacle, Occasion, Options, are_conceivable};

/// A performance this far short of a norm's is still worth showing.
const NEAR: i32 = 100;

/// How one player stands for one norm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// What it comes to.
    pub verdict: Verdict,
    /// That of the most games that meet the figures; or else of all the games so far.
    pub calculation: Calculation,
    /// The ways to the norm that are left, with the fewest games and the lowest score first.
    pub needs: Vec<Need>,
    /// If it is missed, what fails even if all the games to come are won.
    pub failed: Vec<Finding>,
}

/// Whether a result is a norm. Only FIDE can confirm one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It meets the figures, whatever happens in any games to come.
    Met,
    /// It turns on federations that are not known.
    Unproven,
    /// The games to come can make it one.
    InReach,
    /// Too many opponents are still unknown to say what it would take.
    TooEarly,
    /// It is none, and cannot become one.
    Missed,
}

impl Attempt {
    /// How it stands, if the opponents to come may be anybody.
    pub fn assess(&self, norm: Norm) -> Assessment {
        self.assess_among(norm, None)
    }

    /// `rivals` are those whom the player may still meet, from the highest rated down.
    fn assess_among(&self, norm: Norm, rivals: Option<&[Opponent]>) -> Assessment {
        let settled = |verdict, calculation| Assessment {
            verdict,
            calculation,
            needs: Vec::new(),
            failed: Vec::new(),
        };
        if let Some(calculation) = search::best(self, norm, &[]) {
            return settled(Verdict::Met, calculation);
        }
        let hopeful = self.with_unknown_federations_in_favour();
        if let Some(found) = hopeful.as_ref().and_then(|it| search::best(it, norm, &[])) {
            let lines = Vec::from_iter(found.games.iter().map(|game| game.line));
            return settled(Verdict::Unproven, self.calculate(norm, &lines, found.concession));
        }
        let hopeful = hopeful.as_ref().unwrap_or(self);
        let (calculation, needs) = (self.calculate_all(norm), needs::of(hopeful, norm, rivals));
        if !needs.is_empty() {
            Assessment { needs, ..settled(Verdict::InReach, calculation) }
        } else if self.is_too_early() {
            settled(Verdict::TooEarly, calculation)
        } else {
            let failed = needs::failed_at_best(hopeful, norm, rivals);
            Assessment { failed, ..settled(Verdict::Missed, calculation) }
        }
    }

    /// With no game set aside.
    fn calculate_all(&self, norm: Norm) -> Calculation {
        let played = self.played();
        self.calculate(norm, &played, self.concession(played.len()))
    }
}

impl Assessment {
    /// Whether it is met, in reach, or not far short over most of the games.
    fn is_near(&self, attempt: &Attempt) -> bool {
        let Calculation { norm, games, figures, .. } = &self.calculation;
        let is_long_enough = games.len() >= 3 && games.len() + attempt.to_come().len() >= 7;
        self.verdict <= Verdict::InReach
            || is_long_enough
                && figures.is_some_and(|it| it.performance + NEAR >= norm.performance())
    }
}

#[cfg(test)]
mod tests;
