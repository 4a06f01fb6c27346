//! The opponent that each player needs, if those on one score are to have met equal opposition.
//!
//! The usual rating and the usual opponent on a score are straight lines fitted against score. The
//! ideal opponent is `usual opponent × (games + 1) − total so far + (rating − usual rating) / 3`,
//! without the last term in the last round.

use crate::pairing::{FieldState, Preference, ranked_players::RankedPlayers};

/// A player who is to be paired. Ratings are on the event's own scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    /// In the ranking.
    pub index: usize,
    /// In hundredths, with virtual points.
    pub score: i32,
    pub wants: Option<Preference>,
    pub rating: i64,
    /// The rating of the ideal opponent, which nobody need have.
    pub ideal: i64,
    /// The total of opponents' ratings that is usual on this score after this round.
    pub usual_total: i64,
}

/// How much of a player's rating above the usual is added to the ideal opponent's. The higher
/// rated are likely to finish higher, among players who have met stronger opposition.
/// In the last round it would gain little, and would make the final order less true.
const OWN_RATING: f64 = 1.0 / 3.0;

/// A figure against score, by least squares. A small score group's own mean would be mostly luck.
struct Line {
    score: f64,
    figure: f64,
    slope: f64,
}

impl Line {
    /// Each point is a score, the total of some figures, and how many they are.
    fn through(points: impl Iterator<Item = [f64; 3]> + Clone) -> Self {
        let sum = |term: &dyn Fn([f64; 3]) -> f64| points.clone().map(term).sum::<f64>();
        let all = sum(&|[_, _, count]| count);
        let score = sum(&|[score, _, count]| score * count) / all;
        let figure = sum(&|[_, total, _]| total) / all;
        let squares = sum(&|[at, _, count]| count * (at - score) * (at - score));
        let products = sum(&|[at, total, count]| (at - score) * (total - count * figure));
        Self { score, figure, slope: if squares > 0.0 { products / squares } else { 0.0 } }
    }

    fn at(&self, score: f64) -> f64 {
        self.figure + self.slope * (score - self.score)
    }
}

/// Lists the unpaired in order of rank. Plain arithmetic rounds alike on every platform.
pub(super) fn work_out(field: &FieldState, ranked: &RankedPlayers, needs: &mut Vec<Need>) {
    needs.clear();
    needs.extend(ranked.unpaired().map(|index| Need {
        index,
        score: ranked.scores[index].hundredths(),
        wants: ranked.wants[index],
        rating: ranked.at(field, index).rating.into(),
        ideal: 0,
        usual_total: 0,
    }));
    let figures = |need: &Need| {
        let player = ranked.at(field, need.index);
        let (met, games) = (player.record.opponents_ratings, player.opponents.len() + 1);
        [need.score.into(), player.rating.into(), met.into(), games as f64]
    };
    let all = needs.iter().map(figures);
    let usual_rating = Line::through(all.clone().map(|[score, rating, ..]| [score, rating, 1.0]));
    // Those on a score meet each other, so this round adds their own ratings to what they have met.
    let usual_opponent =
        Line::through(all.map(|[score, rating, met, games]| [score, met + rating, games]));
    let share = if field.is_last_round() { 0.0 } else { OWN_RATING };
    for need in needs {
        let [score, rating, met, games] = figures(need);
        let allowance = share * (rating - usual_rating.at(score));
        need.ideal = (usual_opponent.at(score) * games - met + allowance).round() as i64;
        need.usual_total =
            (usual_opponent.at(score) * (field.rounds_done + 1) as f64).round() as i64;
    }
}
