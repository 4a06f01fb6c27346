//! Teams with no opponent, and the cups in which that is usual.

use foldhash::HashMap;
use wallchart_core::event::{
    ByeKind, Details, Kind, Outcome, Points, Scoring, Side, TeamBye, TeamNo, TeamPlay,
};

use super::{Matches, RowMatch};
use crate::{NoteKind, headings, note::Notes};

/// Words in the name of a competition that may be a knockout.
const CUP_WORDS: [&str; 8] = ["cup", "knockout", "ko", "plate", "pokal", "coupe", "copa", "beker"];

impl Matches {
    /// A bye scores only if points are printed for it. `full` are the game points of a whole match.
    pub(super) fn add_byes(
        &self,
        play: &mut TeamPlay,
        numbers: &[TeamNo],
        full: Points,
        notes: &mut Notes,
    ) {
        let is_a_cup = play.rules.kind == Some(Kind::Knockout);
        for &(index, bye) in &self.byes {
            let (team, name) = (numbers[index], self.teams.name(index));
            let Some(score) = bye.score.filter(|&score| score > Points::ZERO && !is_a_cup) else {
                let round = bye.round.filter(|_| is_a_cup);
                play.byes.extend(round.map(|round| TeamBye {
                    team,
                    round,
                    kind: ByeKind::Pairing,
                }));
                continue;
            };
            let outcome = if score * 2 > full { Outcome::Win } else { Outcome::Draw };
            let worth = [play.rules.scoring.worth(outcome), score];
            let kind = match *play.rules.scoring.pairing_bye.get_or_insert(worth) {
                first if first == worth => Some(ByeKind::Pairing),
                _ if score == full => Some(ByeKind::Full),
                _ => (score * 2 == full).then_some(ByeKind::Half),
            };
            let Some((round, kind)) = bye.round.zip(kind) else {
                let cause = format!("the {score} game points for the bye of {name} are left out");
                let hint = "a bye scores only in a numbered round, and as the other byes do";
                notes.warn(NoteKind::LeftOut, cause).at(bye.line).hint(hint);
                continue;
            };
            let taken = if outcome == Outcome::Win { "won" } else { "drawn" };
            let cause = format!("a bye with {score} game points is taken as a match {taken}");
            if !notes.has(&cause) {
                notes.remark(NoteKind::Assumed, cause).at(bye.line);
            }
            play.byes.push(TeamBye { team, round, kind });
        }
        let unscored = self.byes.iter().find(|(_, bye)| bye.score.is_none());
        if let Some((_, bye)) = unscored.filter(|_| play.kind() == Kind::Swiss) {
            let cause =
                "a team with no opponent, and no points beside it, scores nothing in that round";
            notes.remark(NoteKind::Assumed, cause).at(bye.line);
        }
    }

    /// Leagues are played for cups too, so nobody may play on after losing.
    pub(super) fn is_a_cup(&self, details: &Details) -> bool {
        let section = details.section.as_deref().unwrap_or_default();
        let mut words = details.name.split(' ').chain(section.split(' ')).map(headings::key);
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
        // The first round of a Swiss looks the same.
        let is_one_round =
            self.matches.iter().all(|it| it.round.is_some() && it.round == self.matches[0].round);
        words.any(|word| CUP_WORDS.contains(&word.as_str()))
            && !lost.is_empty()
            && (2..self.teams.len()).contains(&self.matches.len())
            && !is_one_round
            && !self.matches.iter().any(plays_on)
    }
}
