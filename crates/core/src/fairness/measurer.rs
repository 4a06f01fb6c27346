//! Takes every measure of one [`SectionLog`]. Its buffers are reused from replay to replay.

use std::{cmp::Reverse, ops::Range};

use super::{
    accuracy::Accuracy,
    measure::{Measure::*, MeasureValues},
    section_log::{BoardTotals, PlayerLog, SectionLog},
    statistics::{coefficient, square},
};
use crate::event::Points;

/// The players who ended on one score. The ARO figures leave out those who played too little.
#[derive(Clone, Debug)]
pub(super) struct GroupTotals {
    pub(super) score: Points,
    /// Their places, from 0.
    pub(super) places: Range<usize>,
    pub(super) counted: u32,
    pub(super) mean_aro: f64,
    pub(super) lowest_aro: f64,
    pub(super) highest_aro: f64,
    /// The sum of squares of ARO about its mean.
    pub(super) squares: f64,
    mean_true_aro: f64,
    mean_rating: f64,
}

/// A player who played enough to count in the ARO measures.
struct CountedPlayer {
    group: usize,
    aro: f64,
    true_aro: f64,
    rating: f64,
    due: i32,
}

impl GroupTotals {
    fn empty(score: Points, place: usize) -> Self {
        Self {
            score,
            places: place..place,
            counted: 0,
            mean_aro: 0.0,
            lowest_aro: f64::NAN,
            highest_aro: f64::NAN,
            squares: 0.0,
            mean_true_aro: 0.0,
            mean_rating: 0.0,
        }
    }

    /// The means hold sums until [`GroupTotals::take_means`].
    fn take_in(&mut self, player: &CountedPlayer) {
        self.counted += 1;
        self.mean_aro += player.aro;
        self.mean_true_aro += player.true_aro;
        self.mean_rating += player.rating;
        self.lowest_aro = player.aro.min(self.lowest_aro);
        self.highest_aro = player.aro.max(self.highest_aro);
    }

    fn take_means(&mut self) {
        for sum in [&mut self.mean_aro, &mut self.mean_true_aro, &mut self.mean_rating] {
            *sum /= f64::from(self.counted);
        }
    }

    /// The mean of the places that they share, from 1.
    pub(super) fn mid_place(&self) -> f64 {
        (self.places.start + self.places.end + 1) as f64 / 2.0
    }

    /// How far a counted member's ARO is above the mean of the others'. Not a number for one alone.
    pub(super) fn excess(&self, aro: f64) -> f64 {
        let size = f64::from(self.counted);
        if self.counted > 1 { (aro - self.mean_aro) * size / (size - 1.0) } else { f64::NAN }
    }

    pub(super) fn aro_range(&self) -> f64 {
        if self.counted > 1 { self.highest_aro - self.lowest_aro } else { f64::NAN }
    }
}

#[derive(Default)]
pub(super) struct Measurer {
    /// The players in final order: by score, then Buchholz, then lot.
    pub(super) order: Vec<usize>,
    /// From the top score down.
    pub(super) groups: Vec<GroupTotals>,
    /// In final order.
    counted: Vec<CountedPlayer>,
    keys: Vec<Reverse<u128>>,
    buchholz: Vec<i64>,
    accuracy: Accuracy,
}

impl Measurer {
    /// The record must have at least one player.
    pub(super) fn measure(&mut self, record: &SectionLog) -> MeasureValues {
        let mut figures = MeasureValues::UNDEFINED;
        self.rank(record);
        self.group(record);
        self.evenness(record, &mut figures);
        self.rides(record, &mut figures);
        self.finish(record, &mut figures);
        self.accuracy.measure(record, &self.order, self.groups[0].places.len(), &mut figures);
        boards(record, &mut figures);
        biases(&record.lines, &mut figures);
        figures
    }

    pub(super) fn members(&self, group: &GroupTotals) -> &[usize] {
        &self.order[group.places.clone()]
    }

    /// No tie-break here uses a rating: it would flatter every system's accuracy. An unplayed round
    /// counts in Buchholz as an opponent on the player's own score.
    fn rank(&mut self, record: &SectionLog) {
        let score = |at: u32| i64::from(record.lines[at as usize].score.hundredths());
        let unplayed = |line: &PlayerLog| {
            i64::from(record.length.saturating_sub(line.games)) * i64::from(line.score.hundredths())
        };
        self.buchholz.clear();
        self.buchholz.extend(record.lines.iter().map(unplayed));
        for &(white, black) in &record.meetings {
            self.buchholz[white as usize] += score(black);
            self.buchholz[black as usize] += score(white);
        }
        // One integer sorts several times faster than a tuple.
        let key = |(at, line): (usize, &PlayerLog)| {
            let unsigned = |value: i64| (value + (1 << 39)) as u128;
            let standing = unsigned(score(at as u32)) << 40 | unsigned(self.buchholz[at]);
            Reverse(standing << 48 | u128::from(line.lot) << 16 | at as u128)
        };
        self.keys.clear();
        self.keys.extend(record.lines.iter().enumerate().map(key));
        self.keys.sort_unstable();
        self.order.clear();
        self.order.extend(self.keys.iter().map(|key| usize::from(key.0 as u16)));
    }

    /// Here and below, one pass over all the players is much quicker than a short one for each group.
    fn group(&mut self, record: &SectionLog) {
        self.groups.clear();
        self.counted.clear();
        for (place, line) in self.order.iter().map(|&at| &record.lines[at]).enumerate() {
            if self.groups.last().is_none_or(|group| group.score != line.score) {
                self.groups.push(GroupTotals::empty(line.score, place));
            }
            let at = self.groups.len() - 1;
            let group = &mut self.groups[at];
            group.places.end += 1;
            if record.counts(line) {
                let player = CountedPlayer {
                    group: at,
                    aro: line.aro(),
                    true_aro: line.true_opposition / f64::from(line.games),
                    rating: line.rating,
                    due: line.colours.due_in_last_game,
                };
                group.take_in(&player);
                self.counted.push(player);
            }
        }
        self.groups.iter_mut().for_each(GroupTotals::take_means);
        for player in &self.counted {
            let group = &mut self.groups[player.group];
            group.squares += square(player.aro - group.mean_aro);
        }
    }

    /// A player who is alone on a score adds nothing to any of these sums.
    fn evenness(&self, record: &SectionLog, figures: &mut MeasureValues) {
        let [mut true_squares, mut products, mut rating_squares] = [0.0; 3];
        let mut by_due_colour = [(0.0, 0.0); 3];
        for player in &self.counted {
            let group = &self.groups[player.group];
            let (aro, rating) = (player.aro - group.mean_aro, player.rating - group.mean_rating);
            true_squares += square(player.true_aro - group.mean_true_aro);
            products += aro * rating;
            rating_squares += square(rating);
            let (squares, freedom) = &mut by_due_colour[(player.due + 1) as usize];
            *squares += square(aro);
            *freedom += 1.0 - 1.0 / f64::from(group.counted);
        }
        let squares: f64 = self.groups.iter().map(|group| group.squares).sum();
        let freedom: u32 = self.groups.iter().map(|group| group.counted.saturating_sub(1)).sum();
        let spread = |(squares, freedom): (f64, f64)| (squares / freedom).sqrt();
        let [due_black, _, due_white] = by_due_colour;
        figures[AroSpread] = spread((squares, freedom.into()));
        figures[TrueAroSpread] = spread((true_squares, freedom.into())) / record.elo_per_point;
        figures[AroSpreadDueWhite] = spread(due_white);
        figures[AroSpreadDueBlack] = spread(due_black);
        figures[AroRange] = self.groups.iter().map(GroupTotals::aro_range).fold(f64::NAN, f64::max);
        figures[AroSlope] = products / rating_squares;
    }

    fn rides(&self, record: &SectionLog, figures: &mut MeasureValues) {
        let highest = self.groups.iter().map(|group| group.highest_aro).fold(f64::NAN, f64::max);
        if highest.is_nan() {
            return;
        }
        let players = record.lines.len() as f64;
        let mean_rating = record.lines.iter().map(|line| line.rating).sum::<f64>() / players;
        let middle = (players + 1.0) / 2.0;
        let ([mut hardest, mut winners, mut easy, mut hard], mut their_places) = ([0u32; 4], 0.0);
        for &CountedPlayer { group, aro, .. } in &self.counted {
            let place = self.groups[group].mid_place();
            if aro == highest {
                hardest += 1;
                winners += u32::from(group == 0);
                their_places += place;
            }
            easy += u32::from((place < middle) & (aro < mean_rating));
            hard += u32::from((place > middle) & (aro > mean_rating));
        }
        figures[WinnerHardest] = f64::from(winners) / self.groups[0].places.len() as f64;
        figures[HardestDrawPlace] = their_places / f64::from(hardest);
        figures[EasyRides] = easy.into();
        figures[HardRides] = hard.into();
    }

    fn finish(&self, record: &SectionLog, figures: &mut MeasureValues) {
        let size = |group: &GroupTotals| group.places.len() as f64;
        let first = &self.groups[0];
        figures[TieForFirst] = f64::from(size(first) > 1.0);
        if let Some(&second) = self.order.get(1) {
            figures[WinningMargin] = (first.score - record.lines[second].score).into();
        }
        figures[LargestGroup] = self.groups.iter().map(size).fold(0.0, f64::max);
        let on_fifty_percent = self.groups.iter().find(|group| group.score == record.fifty_percent);
        figures[OnFiftyPercent] = on_fifty_percent.map_or(0.0, size);
    }
}

fn boards(record: &SectionLog, figures: &mut MeasureValues) {
    let all = record.rounds.iter().fold(BoardTotals::default(), BoardTotals::and);
    let players =
        |counts: fn(&PlayerLog) -> bool| record.lines.iter().filter(|l| counts(l)).count() as f64;
    let floats = record.lines.iter().map(|line| line.upfloats + line.downfloats);
    figures[RatingGap] = all.rating_gap();
    figures[Mismatches] = all.mismatch_share();
    figures[Floats] = all.floats.into();
    figures[FloatPoints] = all.float_points.into();
    figures[MostFloats] = floats.max().unwrap_or(0).into();
    figures[ThreeUpfloats] = players(|line| line.upfloats >= 3).min(1.0);
    figures[ColoursRefused] = all.refused.into();
    figures[ColourImbalance] = players(|line| line.colours.balance().abs() > 1);
    figures[ThreeRunning] = players(|line| line.colours.three_running);
    if record.lines.iter().filter(|line| line.took_first_round_bye).count() > 1 {
        figures[ByeTakersMeet] = f64::from(record.bye_takers.1) / f64::from(record.bye_takers.0);
    }
}

/// Both regressions leave out those who missed a round, whose scores say little about the pairing.
fn biases(lines: &[PlayerLog], figures: &mut MeasureValues) {
    let stayed = |line: &&PlayerLog| !line.missed_a_round;
    let (upper, lower) = lines.split_at(lines.len() / 2);
    let row = |mark: f64| move |line: &PlayerLog| [mark, line.rating, line.score.into()];
    let above = upper.iter().rev().filter(stayed).take(4).map(row(0.0));
    let below = lower.iter().filter(stayed).take(4).map(row(1.0));
    figures[MedianStep] = coefficient(above.chain(below));

    let row = |line: &PlayerLog| {
        [f64::from(line.colours.balance()) / 2.0, line.strength, line.score.into()]
    };
    figures[ExtraWhite] = coefficient(lines.iter().filter(stayed).map(row));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each player is a score in half points, an ARO and a strength.
    fn measured(players: &[(i32, f64, f64)]) -> MeasureValues {
        let mut record = SectionLog::new(1, Points::HALF, 1.0);
        record.restart(players.iter().map(|&(halves, opposition, strength)| PlayerLog {
            score: Points::HALF * halves,
            games: 1,
            rating: strength,
            opposition,
            strength,
            ..PlayerLog::default()
        }));
        Measurer::default().measure(&record)
    }

    fn finishing(strengths: &[f64]) -> MeasureValues {
        let players = strengths.iter().zip(0..).map(|(&strength, place)| (-place, 0.0, strength));
        measured(&players.collect::<Vec<_>>())
    }

    #[test]
    fn aro_spread_pools_the_score_groups_and_a_lone_player_adds_nothing() {
        let aros = [(4, 1800), (4, 1900), (2, 1700), (2, 1750), (2, 1800), (0, 1600)];
        let figures = measured(&aros.map(|(score, aro)| (score, aro.into(), f64::from(2 * aro))));
        assert_eq!(format!("{:.2}", figures[AroSpread]), "57.74");
        assert_eq!((figures[AroRange], figures[AroSlope]), (100.0, 0.5));
        assert_eq!((figures[WinnerHardest], figures[HardestDrawPlace]), (0.5, 1.5));
        assert_eq!((figures[TieForFirst], figures[LargestGroup]), (1.0, 3.0));
        assert_eq!((figures[StrongestWins], figures[WinningMargin]), (0.5, 0.0));
    }

    #[test]
    fn aro_spread_is_undefined_if_nobody_shares_a_score() {
        assert!(finishing(&[3.0, 2.0, 1.0])[AroSpread].is_nan());
    }

    #[test]
    fn true_ranks_2_1_3_5_4_give_the_worked_accuracies() {
        let figures = finishing(&[-2.0, -1.0, -3.0, -5.0, -4.0]);
        let shown = [KendallTau, SpearmanRho, Ndcg].map(|at| format!("{:.4}", figures[at]));
        assert_eq!(shown, ["0.6000", "0.8000", "0.9436"]);
        assert_eq!(figures[StrongestWins], 0.0);
    }

    /// Five pairs agree and one is tied: τ-b is 5 / √30, and ρ is 4.5 / √22.5.
    #[test]
    fn equal_strengths_share_their_ranks() {
        let figures = finishing(&[9.0, 7.0, 7.0, 1.0]);
        let shown = [KendallTau, SpearmanRho, Ndcg].map(|at| format!("{:.4}", figures[at]));
        assert_eq!(shown, ["0.9129", "0.9487", "1.0000"]);
    }

    #[test]
    fn rides_are_judged_against_the_mean_rating_and_the_middle_place() {
        let players = [(4, 90.0), (3, 110.0), (2, 90.0), (1, 110.0), (0, 105.0)];
        let figures = measured(&players.map(|(score, aro)| (score, aro, 100.0)));
        assert_eq!((figures[EasyRides], figures[HardRides]), (1.0, 2.0));
    }
}
