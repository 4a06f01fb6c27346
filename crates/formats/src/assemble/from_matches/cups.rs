//! A cup's rounds, and whether some matches are a cup at all.

use std::collections::BTreeMap;

use foldhash::HashMap;
use wallchart_core::event::{Details, Round, Scoring, Side};

use super::{Matches, RowMatch};
use crate::{
    NoteKind, Setting, headings,
    note::{Notes, quoted},
};

/// Words in the name of a competition that may be a knockout, and of one that is not.
const CUP_WORDS: [&str; 8] = ["cup", "knockout", "ko", "plate", "pokal", "coupe", "copa", "beker"];
const LEAGUE_WORDS: [&str; 5] = ["league", "division", "div", "liga", "swiss"];

impl Matches {
    /// The row on this line has a name for its round, which is so many `before` the final.
    pub(crate) fn add_stage(&mut self, line: u32, name: &str, before: u8) {
        self.stages.insert(line, (name.to_owned(), before));
    }

    /// Named rounds follow the numbered ones, if that gives each team one match at most in a round.
    pub(super) fn number_stages(&mut self, notes: &mut Notes) {
        let Some(earliest) = self.stages.values().map(|stage| stage.1).max() else { return };
        let written = Vec::from_iter(self.matches.iter().map(|it| it.round));
        let numbered = written.iter().flatten().max().map_or(0, |round| round.number());
        let round_on = |line| {
            Round::new(u32::from(numbered) + 1 + u32::from(earliest - self.stages.get(&line)?.1))
        };
        self.matches.iter_mut().for_each(|it| it.round = it.round.or(round_on(it.line)));
        if self.matches.iter().all(|it| it.round.is_some()) && self.round_clashes() == 0 {
            self.byes.iter_mut().for_each(|(_, bye)| bye.round = bye.round.or(round_on(bye.line)));
            return;
        }
        for (it, round) in self.matches.iter_mut().zip(written) {
            it.round = round;
            if let Some((name, _)) = self.stages.get(&it.line) {
                let cause =
                    format!("{} is not the number of a round, and is left out", quoted(name));
                notes.warn(NoteKind::LeftOut, cause).at(it.line).hint("number all the rounds");
            }
        }
    }

    /// Leagues are played for cups too, and may end in a final, so nobody may play on after losing.
    pub(super) fn is_a_cup(&self, details: &Details, notes: &mut Notes) -> bool {
        let section = details.section.as_deref().unwrap_or_default();
        let words = details.name.split(' ').chain(section.split(' ')).map(headings::key);
        let is_named = |names: &[&str]| words.clone().any(|word| names.contains(&word.as_str()));
        let when = |it: &RowMatch| (it.round, it.date, it.line);
        let mut lost = HashMap::default();
        for it in self.matches.iter().rev() {
            let score = it.written.score.unwrap_or_else(|| it.sum_of_boards(&Scoring::default()));
            let loser = Side::BOTH.into_iter().find(|&side| score[side] < score[!side]);
            lost.extend(loser.map(|side| (it.teams[side], when(it))));
        }
        let plays_on = |it: &RowMatch| {
            Side::BOTH
                .iter()
                .any(|&side| lost.get(&it.teams[side]).is_some_and(|&loss| loss < when(it)))
        };
        if self.matches.len() >= self.teams.len() || self.matches.iter().any(plays_on) {
            return false;
        }
        // The first round of a Swiss looks the same.
        let is_one_round =
            self.matches.iter().all(|it| it.round.is_some() && it.round == self.matches[0].round);
        if !self.stages.is_empty()
            || is_named(&CUP_WORDS) && !lost.is_empty() && self.matches.len() > 1 && !is_one_round
        {
            return true;
        }
        let is_a_cup = !is_named(&LEAGUE_WORDS) && self.has_the_rounds_of_a_cup();
        if is_a_cup {
            let cause = "one team from each match plays on and the rounds get smaller, so this is taken as a knockout";
            let hint = "if it is a league, set the kind of event to all-play-all";
            notes.remark(NoteKind::Assumed, cause).hint(hint).set(Setting::Kind);
        }
        is_a_cup
    }

    /// The rounds get smaller, after any preliminary one, and just one team goes on from each match.
    fn has_the_rounds_of_a_cup(&self) -> bool {
        let (mut sizes, mut last_rounds) = (BTreeMap::new(), vec![None; self.teams.len()]);
        for it in &self.matches {
            *sizes.entry(it.round).or_insert(0) += 1;
            for team in [it.teams.home, it.teams.away] {
                last_rounds[team] = last_rounds[team].max(it.round);
            }
        }
        let last = sizes.keys().next_back().copied().flatten();
        let sends_one_on = |it: &RowMatch| {
            let goes_on = it.teams.map(|team| last_rounds[team] > it.round);
            let is_played = it.written != Default::default() || !it.boards.is_empty();
            it.round.is_some() && (it.round == last || is_played && goes_on.home != goes_on.away)
        };
        let sizes = Vec::from_iter(sizes.into_values());
        let shrinks = |sizes: &[usize]| sizes.len() > 1 && sizes.is_sorted_by(|a, b| a > b);
        (shrinks(&sizes) || sizes.get(1..).is_some_and(shrinks))
            && self.matches.iter().all(sends_one_on)
    }
}
