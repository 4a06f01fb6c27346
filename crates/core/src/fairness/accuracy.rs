//! The measures that set the final order beside true strength.

use super::{
    measure::{Measure::*, MeasureValues},
    section_log::{PlayerLog, SectionLog},
    statistics::square,
};
use crate::sorting::CompactSort;

#[derive(Default)]
pub(super) struct Accuracy {
    /// Those last ranked. The systems of one replay have the same, so they are sorted once.
    strengths: Vec<f64>,
    by_strength: Vec<usize>,
    /// How many pairs of players are equally strong.
    tied_pairs: usize,
    /// Twice the true rank, so that ranks shared by equal strengths are whole numbers too.
    ranks: Vec<i16>,
    ranks_by_place: Vec<i16>,
    discounts: Vec<f64>,
}

impl Accuracy {
    fn rank_by_strength(&mut self, lines: &[PlayerLog]) {
        let strengths = lines.iter().map(|line| line.strength);
        if strengths.clone().eq(self.strengths.iter().copied()) {
            return;
        }
        self.strengths.clear();
        self.strengths.extend(strengths);
        self.by_strength.clear();
        self.by_strength.extend(0..lines.len());
        self.by_strength.compact_sort_by(|&a, &b| lines[b].strength.total_cmp(&lines[a].strength));
        self.ranks.resize(lines.len(), 0);
        let (mut start, mut tied_pairs) = (0, 0);
        for equals in self.by_strength.chunk_by(|&a, &b| lines[a].strength == lines[b].strength) {
            equals.iter().for_each(|&at| self.ranks[at] = (2 * start + equals.len() + 1) as i16);
            tied_pairs += equals.len() * (equals.len() - 1) / 2;
            start += equals.len();
        }
        self.tied_pairs = tied_pairs;
    }

    /// `order` is the players in final order, of whom the first `winners` share the top score.
    pub(super) fn measure(
        &mut self,
        record: &SectionLog,
        order: &[usize],
        winners: usize,
        figures: &mut MeasureValues,
    ) {
        let count = record.lines.len();
        self.rank_by_strength(&record.lines);
        self.ranks_by_place.clear();
        self.ranks_by_place.extend(order.iter().map(|&at| self.ranks[at]));
        let tied_pairs = self.tied_pairs as f64;
        let (players, ranks) = (count as f64, &self.ranks_by_place);

        let pairs = players * (players - 1.0) / 2.0;
        let agreement = |(place, &rank): (usize, &i16)| {
            i32::from(ranks[place..].iter().map(|&other| (other - rank).signum()).sum::<i16>())
        };
        let agreement: i32 = ranks.iter().enumerate().map(agreement).sum();
        figures[KendallTau] = f64::from(agreement) / (pairs * (pairs - tied_pairs)).sqrt();

        let known = self.discounts.len();
        self.discounts.extend((known..count).map(|place| 1.0 / libm::log2(place as f64 + 2.0)));
        let middle = (players + 1.0) / 2.0;
        let [mut products, mut squares, mut gain, mut best_gain] = [0.0; 4];
        for (place, &rank) in ranks.iter().enumerate() {
            let rank = f64::from(rank) / 2.0;
            let best_rank = f64::from(self.ranks[self.by_strength[place]]) / 2.0;
            products += (place as f64 + 1.0 - middle) * (rank - middle);
            squares += square(rank - middle);
            gain += (players - rank) * self.discounts[place];
            best_gain += (players - best_rank) * self.discounts[place];
        }
        figures[SpearmanRho] = products / (squares * pairs * (players + 1.0) / 6.0).sqrt();
        figures[Ndcg] = gain / best_gain;

        let winners = &ranks[..winners];
        let best = self.ranks[self.by_strength[0]];
        let strongest = winners.iter().filter(|&&rank| rank == best).count();
        figures[StrongestWins] = strongest as f64 / winners.len() as f64;

        // Among equal strengths the earlier starter counts as the stronger.
        if let Some(&fourth) = self.by_strength.get(3) {
            let edge = (self.ranks[fourth], fourth);
            let is_top = |at: u32| (self.ranks[at as usize], at as usize) <= edge;
            let among = record.meetings.iter().filter(|&&(a, b)| is_top(a) && is_top(b));
            figures[TopMeetings] = among.count() as f64;
        }
    }
}
