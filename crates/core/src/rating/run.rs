//! Rates one period, in one go or event by event as the scheme has it.

use super::{
    RatingWorking, Scheme,
    log::Log,
    period::{EventInfo, Period},
    scheme::{Cadence, PeriodResult},
    state::RatingState,
    working_writer::{Subjects, WorkingWriters},
};
use crate::event::Date;

#[derive(Default)]
pub(crate) struct Rated {
    /// One for each record.
    pub tallies: Vec<PeriodResult>,
    /// The editions and settings that were applied, in words.
    pub rules: Vec<String>,
    pub caveats: Vec<String>,
    /// Each with its subject, in the order in which they were made.
    pub workings: Vec<(usize, RatingWorking)>,
}

impl Scheme {
    /// Brings each record up to date.
    pub(crate) fn run(
        &self,
        period: &Period,
        records: &mut [RatingState],
        subjects: Subjects,
    ) -> Rated {
        if self.kind.cadence != Cadence::Event {
            return self.in_one_go(period, records, subjects);
        }
        let mut whole =
            Rated { tallies: vec![PeriodResult::default(); records.len()], ..Rated::default() };
        let mut rated_before = vec![false; records.len()];
        for (event, players, period) in period.by_event() {
            let mut playing: Vec<RatingState> =
                players.iter().map(|&at| std::mem::take(&mut records[at])).collect();
            let part = self.in_one_go(&period, &mut playing, subjects.among(&players));
            players.iter().zip(playing).for_each(|(&at, record)| records[at] = record);

            for (place, mut tally) in part.tallies.into_iter().enumerate() {
                let player = players[place];
                if period.sides(place).is_empty() {
                    continue;
                }
                if std::mem::replace(&mut rated_before[player], true) {
                    tally.counted += whole.tallies[player].counted;
                    tally.performance = None;
                }
                whole.tallies[player] = tally;
            }
            add_new(&mut whole.rules, part.rules);
            add_new(&mut whole.caveats, part.caveats);
            whole.workings.extend(
                (part.workings.into_iter()).map(|(place, working)| {
                    (players[place], working.renumbered(&[event], &players))
                }),
            );
        }
        whole
    }

    /// The editions and settings that would apply to an event on a day, in words.
    pub(crate) fn rules_on(&self, day: Date) -> Vec<String> {
        let own_list = Default::default();
        let event = EventInfo { first_day: day, last_day: day, round_robin: false, own_list };
        self.method.rules(&Period::new(0, Log::default(), vec![event], day))
    }

    fn in_one_go(&self, period: &Period, records: &mut [RatingState], subjects: Subjects) -> Rated {
        let (rules, caveats) = (self.method.rules(period), self.method.caveats(period, records));
        let mut sheets = WorkingWriters { subjects: subjects.clone(), ..WorkingWriters::default() };
        let tallies = self.method.rate(period, records, &mut sheets);
        let workings = (0..records.len())
            .filter(|&player| subjects.include(player))
            .map(|player| {
                let pages = sheets.pages.remove(&player);
                let pages = pages.filter(|_| !period.sides(player).is_empty());
                (player, RatingWorking::new(pages.unwrap_or_default(), period, player))
            })
            .filter(|(_, working)| !working.lines.is_empty())
            .collect();
        Rated { tallies, rules, caveats, workings }
    }
}

fn add_new(all: &mut Vec<String>, more: Vec<String>) {
    for text in more {
        if !all.contains(&text) {
            all.push(text);
        }
    }
}
