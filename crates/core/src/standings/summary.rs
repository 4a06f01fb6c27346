//! How well one player did.

use super::Standings;
use crate::{
    event::{Outcome, Points, Rating, Scale},
    rating::tables::expected_score,
    tiebreak::{TiebreakValue, performance},
};

/// A player's games over the board, on the scale 1, ½, 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// The games against rated opponents. The figures below come from these alone.
    pub rated_games: u32,
    /// The score in them.
    pub rated_score: Points,
    /// The opponents' mean rating, rounded half up.
    pub average: Option<i32>,
    /// FIDE's tournament performance rating, or for grades the mean of Clarke's game scores.
    pub performance: Option<i32>,
    /// The score that the player's own rating would expect.
    pub expected: Option<Points>,
}

/// The widest gap that counts: FIDE's 400 rating points, Clarke's 40 grading points.
const fn widest_gap(scale: Scale) -> i32 {
    match scale {
        Scale::Elo => 400,
        Scale::Grade => 40,
    }
}

/// What a player expects from one game: by FIDE's table, or a hundredth for each grading point.
pub(crate) fn expectation(scale: Scale, own: Rating, opponent: Rating) -> Points {
    let lead =
        (i32::from(own.0) - i32::from(opponent.0)).clamp(-widest_gap(scale), widest_gap(scale));
    Points::from_hundredths(match scale {
        Scale::Elo => expected_score(lead),
        Scale::Grade => 50 + lead,
    })
}

impl Summary {
    /// The score less the expected score.
    pub fn surplus(&self) -> Option<Points> {
        self.expected.map(|expected| self.rated_score - expected)
    }
}

impl Standings<'_> {
    /// A player's results and performance up to this stage.
    pub fn summary(&self, player: usize) -> Summary {
        let (players, scale) = (self.event().players(), self.ranking.context.competitors.scale);
        let own = players[player].rating;
        let mut summary = Summary::default();
        let (mut ratings, mut expected) = (0, Points::ZERO);
        for (_, opponent, outcome) in self.ranking.context.records.games(player) {
            *match outcome {
                Outcome::Win => &mut summary.wins,
                Outcome::Draw => &mut summary.draws,
                Outcome::Loss => &mut summary.losses,
            } += 1;
            let Some(rating) = players[opponent].rating else { continue };
            summary.rated_games += 1;
            summary.rated_score += Points::HALF * outcome.half_points().into();
            ratings += i64::from(rating.0);
            expected += own.map_or(Points::ZERO, |own| expectation(scale, own, rating));
        }
        let games = i64::from(summary.rated_games);
        let mean = |sum: i64| TiebreakValue::whole(sum).divided(games as usize);
        let whole = |value: Option<TiebreakValue>| value.map(|value| value.scaled(0) as i32);
        let scored = i64::from(summary.rated_score.hundredths());

        summary.average = whole(mean(ratings));
        summary.expected = (own.is_some() && games > 0).then_some(expected);
        // A game score is the opponent's grade ± 50: one's own grade plus the surplus in hundredths.
        summary.performance = whole(match (scale, own) {
            (Scale::Elo, _) => performance(&self.ranking.context, player),
            (Scale::Grade, Some(own)) => {
                mean(games * i64::from(own.0) + scored - i64::from(expected.hundredths()))
            }
            (Scale::Grade, None) => mean(ratings + scored - 50 * games),
        });
        summary
    }
}
