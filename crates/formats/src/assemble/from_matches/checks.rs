//! Slips that are easy to make in a league's sheet.

use foldhash::{HashMap, HashSet};
use wallchart_core::{
    event::{MatchResult, Points, Side, TeamPlay},
    sorting::CompactSort,
    words::counted,
};

use super::{Matches, RowMatch};
use crate::{NoteKind, note::Notes};

impl Matches {
    /// `games` are those of a full match.
    pub(super) fn note_slips(&self, play: &TeamPlay, games: usize, notes: &mut Notes) {
        self.teams.note_slips(&self.matches, notes);
        self.note_high_scores(notes);
        let (mut seen, mut short) = (HashMap::default(), Vec::new());
        for (it, stored) in self.matches.iter().zip(&play.matches) {
            let title = self.teams.title(it);
            it.note_doubles(&title, play.rules.two_games_a_board, notes);
            let when = (it.date, it.round.filter(|_| it.date.is_none()));
            let mut teams = [it.teams.home, it.teams.away];
            if it.date.is_some() {
                teams.compact_sort_unstable();
            }
            if when != (None, None)
                && let Some(earlier) = seen.insert((teams, when), it.line)
                && (it.date.is_none() || it.round.is_none())
            {
                let cause = format!("{title} is also on line {earlier}");
                notes.warn(NoteKind::Assumed, cause).at(it.line).hint("both are counted");
            }
            let is_complete = it.boards.iter().all(|board| board.result.is_decided());
            if stored.result == MatchResult::ByBoards
                && is_complete
                && it.written.score.is_none()
                && (1..games).contains(&it.boards.len())
            {
                short.push((title, it));
            }
        }
        let Some((title, first)) = short.first() else { return };
        let others = match short.len() - 1 {
            0 => String::new(),
            1 => "; 1 other match is short too".to_owned(),
            more => format!("; {more} other matches are short too"),
        };
        let has = counted(first.boards.len(), "game");
        let cause = format!("{title} has {has}, where a full match has {games}{others}");
        let hint = "boards that are not in the file, such as defaults, score nothing";
        notes.warn(NoteKind::Assumed, cause).at(first.line).hint(hint);
    }

    /// A score that adds up to more than nearly all the others, such as 4½–2½ on six boards.
    fn note_high_scores(&self, notes: &mut Notes) {
        let bare = self.matches.iter().filter(|it| it.boards.is_empty());
        let totals =
            bare.filter_map(|it| it.written.score.map(|score| (score.home + score.away, it)));
        let mut totals = Vec::from_iter(totals.filter(|&(total, _)| total > Points::ZERO));
        totals.compact_sort_by_key(|&(total, _)| total);
        let Some(&(usual, _)) = totals.get(totals.len().saturating_sub(1) * 3 / 4) else { return };
        for (total, it) in totals.iter().filter(|&&(total, _)| total > usual && totals.len() > 2) {
            let title = self.teams.title(it);
            let cause = format!(
                "the score of {title} adds up to {total}, and most add up to {usual} or less"
            );
            notes.warn(NoteKind::WrongTotal, cause).at(it.line).hint("check the score");
        }
    }
}

impl RowMatch {
    /// A board that is there twice, or a player who is on two.
    fn note_doubles(&self, title: &str, has_two_games: bool, notes: &mut Notes) {
        let (mut games, mut players) = (HashMap::default(), HashSet::default());
        for board in &self.boards {
            let number = board.number.unwrap_or(0);
            let count: &mut usize = games.entry(number).or_default();
            *count += 1;
            let mut named = Side::BOTH.iter().filter_map(|&side| board.players[side]);
            let cause = if *count > 1 + usize::from(has_two_games) {
                format!("{title} has board {number} again")
            } else if *count == 1 && !named.all(|player| players.insert(player)) {
                format!("{title} has a player on board {number} who is on another board too")
            } else {
                continue;
            };
            notes.warn(NoteKind::Assumed, cause).at(board.line).hint("both are counted");
        }
    }
}
