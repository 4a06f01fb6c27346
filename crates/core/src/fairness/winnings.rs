//! Settles the prize list in every replay, by the rules that settle a real event.

use super::{
    Starter, Study, measurer::Measurer, plan_results::PlanResults, section_log::SectionLog,
};
use crate::{
    SpecError,
    event::{GameResult, Player, Points, Scale},
    prizes::{Finisher, PrizeList, PrizePayer},
    standings::expectation,
};

/// The prize list of one section.
pub(super) struct SectionPrizes<'a> {
    payer: PrizePayer<'a>,
    starters: &'a [Starter],
    /// The index of the section's first player among the study's starters.
    first: usize,
    scale: Scale,
    /// For each class of the list, its players from the highest rating down, if it is a category.
    bands: Vec<Vec<usize>>,
    /// Score less expected score, in games between rated players.
    surpluses: Vec<Option<Points>>,
    finishers: Vec<Finisher>,
    amounts: Vec<f64>,
}

impl<'a> SectionPrizes<'a> {
    pub(super) fn new(
        list: &'a PrizeList,
        study: &'a Study,
        section: std::ops::Range<usize>,
    ) -> Result<Self, SpecError> {
        let (first, starters) = (section.start, &study.starters()[section]);
        let players: Vec<Player> = starters.iter().map(|starter| starter.player.clone()).collect();
        let band = |class| {
            let members = study.band(class).into_iter().filter_map(|at| at.checked_sub(first));
            members.filter(|&at| at < starters.len()).collect()
        };
        Ok(Self {
            payer: PrizePayer::new(list, &players, study.year)?,
            starters,
            first,
            scale: study.scale(),
            bands: (0..list.classes().len()).map(band).collect(),
            surpluses: vec![None; starters.len()],
            finishers: Vec::new(),
            amounts: vec![0.0; starters.len()],
        })
    }

    pub(super) fn restart(&mut self) {
        self.surpluses.fill(None);
    }

    pub(super) fn note_game(&mut self, white: usize, black: usize, result: GameResult) {
        let rating = |at: usize| self.starters[at].player.rating;
        let (Some(first), Some(second), GameResult::Played(for_white, other)) =
            (rating(white), rating(black), result)
        else {
            return;
        };
        for (at, outcome, rating, against) in
            [(white, for_white, first, second), (black, other, second, first)]
        {
            let scored = Points::HALF * outcome.half_points().into();
            *self.surpluses[at].get_or_insert_default() +=
                scored - expectation(self.scale, rating, against);
        }
    }

    /// Pays out a section that has just been ranked. Says whether a lower score earned more.
    pub(super) fn pay(
        &mut self,
        record: &SectionLog,
        measurer: &Measurer,
        tally: &mut PlanResults,
    ) -> bool {
        let finishers =
            measurer.order.iter().zip(1..).filter(|&(&at, _)| record.lines[at].games > 0);
        self.finishers.clear();
        self.finishers.extend(finishers.map(|(&player, rank)| Finisher {
            player,
            score: record.lines[player].score,
            rank,
            surplus: self.surpluses[player],
        }));
        let payout = self.payer.pay(&self.finishers);
        self.amounts.fill(0.0);
        for award in &payout.awards {
            self.amounts[award.player] += award.amount.hundredths() as f64 / 100.0;
        }
        tally.add_winnings(self.first, &self.amounts);
        payout.inversions().next().is_some()
    }

    /// The share of a band's first place that falls to its highest rated player. It is not a number
    /// unless the band has two players in this section.
    pub(super) fn top_of_band(
        &self,
        class: usize,
        by_performance: bool,
        record: &SectionLog,
    ) -> f64 {
        let band = &self.bands[class];
        let standing = |&at: &usize| match by_performance {
            true => self.surpluses[at],
            false => Some(record.lines[at].score),
        };
        let ([top, _, ..], Some(best)) = (&band[..], band.iter().filter_map(standing).max()) else {
            return f64::NAN;
        };
        let level = band.iter().filter(|at| standing(at) == Some(best)).count();
        f64::from(standing(top) == Some(best)) / level as f64
    }
}
