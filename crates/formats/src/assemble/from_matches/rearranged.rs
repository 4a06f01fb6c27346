//! A postponed fixture that has a second row for its new day.

use wallchart_core::{event::MatchResult, sorting::CompactSort};

use super::{Matches, RowMatch, agree};
use crate::{NoteKind, note::Notes};

impl Matches {
    /// Drops each postponed row that a later one stands for. The teams that postponed nothing show
    /// how often two teams meet, in all and at one venue.
    pub(super) fn drop_rearranged(&mut self, notes: &mut Notes) {
        let is_put_off =
            |it: &RowMatch| it.written.state == MatchResult::Postponed && it.boards.is_empty();
        let at_home = |matches: &[RowMatch], pair: &[usize], team| {
            pair.iter().filter(|&&at| matches[at].teams.home == team).count()
        };
        let (mut most, mut at_one_venue, mut in_doubt) = (None, Vec::new(), Vec::new());
        for (teams, pair) in std::mem::take(&mut self.by_teams) {
            if pair.iter().any(|&at| is_put_off(&self.matches[at])) {
                in_doubt.push(pair);
            } else {
                most = most.max(Some(pair.len()));
                at_one_venue.extend(teams.map(|it| at_home(&self.matches, &pair, it)).iter().max());
            }
        }
        at_one_venue.compact_sort_unstable();
        in_doubt.compact_sort_unstable();
        let at_one_venue = at_one_venue.get(at_one_venue.len() / 2).copied().unwrap_or(1);
        let mut is_dropped = vec![false; self.matches.len()];
        for mut pair in in_doubt {
            for old in pair.clone() {
                let it = &self.matches[old];
                if !is_put_off(it) {
                    continue;
                }
                let mut later = pair.iter().copied().filter(|&at| {
                    let other = &self.matches[at];
                    other.written.state != MatchResult::Void
                        && (at > old || it.date.is_some() && other.date > it.date)
                });
                let same = later.clone().find(|&at| self.matches[at].teams == it.teams);
                let swapped = later.find(|&at| {
                    self.matches[at].teams != it.teams && agree(self.matches[at].round, it.round)
                });
                let new = same
                    .filter(|_| at_home(&self.matches, &pair, it.teams.home) > at_one_venue)
                    .or(swapped.filter(|_| pair.len() > most.unwrap_or(2)));
                if let Some(new) = new {
                    self.replace(old, new, notes);
                    is_dropped[old] = true;
                    pair.retain(|&at| at != old);
                }
            }
        }
        let mut is_dropped = is_dropped.into_iter();
        self.matches.retain(|_| is_dropped.next() == Some(false));
    }

    /// The new match keeps the round and the penalties of the old.
    fn replace(&mut self, old: usize, new: usize, notes: &mut Notes) {
        let old = std::mem::take(&mut self.matches[old]);
        let new = &mut self.matches[new];
        let cause = format!(
            "{} takes the place of the match that is postponed on line {}",
            self.teams.title(new),
            old.line
        );
        let hint = "if they are two fixtures, leave the postponed one's result empty";
        notes.remark(NoteKind::Assumed, cause).at(new.line).hint(hint);
        new.round = new.round.or(old.round);
        let is_swapped = new.teams != old.teams;
        new.adjustments.extend(
            old.adjustments.into_iter().map(|(points, reason)| {
                (if is_swapped { points.swapped() } else { points }, reason)
            }),
        );
    }
}
