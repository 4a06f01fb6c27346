//! Teams with no opponent.

use wallchart_core::event::{ByeKind, Kind, Outcome, Points, TeamBye, TeamNo, TeamPlay};

use super::Matches;
use crate::{NoteKind, note::Notes};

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
                let hint = "a bye scores only in a numbered round, and must score the same as the other \
                     byes";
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
}
