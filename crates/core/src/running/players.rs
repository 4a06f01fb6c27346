//! Who is in the event, and in which rounds.

use std::collections::BTreeSet;

use super::{ChangeError, ChangeInProgress, Done, next_round};
use crate::{
    event::{Adjustment, Bye, ByeKind, Forbidden, Kind, Player, Points, Round, StartNo},
    pairing::seeding,
    people::forename_first,
    sorting::CompactSort,
};

/// Two may share a name if their codes differ.
fn identity(player: &Player) -> (String, Option<&str>) {
    (player.name.trim().to_lowercase(), player.id.as_deref())
}

fn check_names<'a>(
    known: impl Iterator<Item = &'a Player>,
    new: &'a [Player],
) -> Result<(), ChangeError> {
    let mut seen: BTreeSet<_> = known.map(identity).collect();
    if new.iter().any(|player| player.name.trim().is_empty()) {
        return Err("Each player needs a name.".into());
    }
    let twice = new.iter().filter(|player| !seen.insert(identity(player)));
    let twice: Vec<String> = twice.map(|player| forename_first(&player.name)).take(8).collect();
    if twice.is_empty() {
        return Ok(());
    }
    Err(ChangeError(format!(
        "Already entered: {}. If that is somebody else, give them a fuller name, or their ECF \
         code, FIDE ID or membership number.",
        twice.join("; ")
    )))
}

pub(super) fn bye_in_words(kind: Option<ByeKind>) -> &'static str {
    match kind {
        None => "no bye",
        Some(ByeKind::Pairing) => "the pairing bye",
        Some(ByeKind::Full) => "a full-point bye",
        Some(ByeKind::Half) => "a half-point bye",
        Some(ByeKind::Zero) => "a zero-point bye",
    }
}

impl ChangeInProgress<'_> {
    pub(super) fn enter(&mut self, players: Vec<Player>) -> Done {
        check_names(self.before.players().iter(), &players)?;
        self.enter_unchecked(players)
    }

    /// For those who are known to be other people than any namesakes.
    pub(super) fn enter_unchecked(&mut self, mut players: Vec<Player>) -> Done {
        let has_rounds = self.before.rounds().is_some() && !self.has_teams() && !self.is_climbed();
        let joined = next_round(self.before).filter(|_| self.before.has_nights());
        players.iter_mut().for_each(|player| player.joined = joined);
        if has_rounds {
            self.check_numbers_are_open()?;
        }
        let unrated = players.iter().filter(|player| player.rating.is_none()).count();
        let mut summary = match (&players[..], unrated) {
            ([], _) => return Err("There is nobody to enter.".into()),
            ([only], _) => format!("{} is entered.", forename_first(&only.name)),
            (_, 0) => format!("{} players are entered.", players.len()),
            _ => format!("{} players are entered, {unrated} of them unrated.", players.len()),
        };
        let ratings =
            || self.before.players().iter().chain(&players).filter_map(|player| player.rating);
        if ratings().any(|rating| rating.0 <= 300) && ratings().any(|rating| rating.0 >= 1000) {
            summary += " Three-digit grades and four-digit ratings are mixed: check them.";
        }
        let last = self.before.players().last().map_or(0, |player| player.no.0);
        players.compact_sort_by_cached_key(seeding);
        (1..)
            .zip(&mut players)
            .for_each(|(at, player)| player.no = StartNo(last.saturating_add(at)));

        let order = &mut self.draft.rules.pairing_order;
        if !order.is_empty() {
            for new in &players {
                let player_with =
                    |no| self.before.player(no).or(players.iter().find(|player| player.no == no));
                let is_above = |&no: &StartNo| {
                    player_with(no).is_some_and(|player| seeding(player) <= seeding(new))
                };
                order.insert(order.iter().rposition(is_above).map_or(0, |at| at + 1), new.no);
            }
            self.draft.players.extend(players);
        } else if has_rounds {
            self.slot_in(players);
            let has_moved = self.draft.players.last().is_some_and(|player| player.no.0 <= last);
            self.renumber();
            if has_moved && self.has_begun() {
                summary += " Players with lower ratings have been renumbered.";
            }
        } else {
            self.draft.players.extend(players);
        }
        Ok(summary)
    }

    /// On a ladder that has begun, newcomers join at the bottom and no draw rests on the numbers.
    fn is_climbed(&self) -> bool {
        self.has_begun() && self.before.kind() == Kind::Ladder
    }

    pub(super) fn amend(&mut self, player: Player) -> Done {
        self.name(player.no)?;
        let old = self.before.player(player.no).filter(|old| identity(old) != identity(&player));
        if old.is_some() {
            let others = self.before.players().iter().filter(|other| other.no != player.no);
            check_names(others, std::slice::from_ref(&player))?;
        }
        let summary = format!("The details of {} are changed.", forename_first(&player.name));
        let is_seeded = !self.has_begun()
            && !self.has_teams()
            && self.before.players().is_sorted_by_key(seeding);
        self.draft.players.retain(|other| other.no != player.no);
        if is_seeded {
            self.slot_in(vec![player]);
            self.renumber();
        } else {
            self.draft.players.push(player);
        }
        Ok(summary)
    }

    pub(super) fn remove(&mut self, no: StartNo) -> Done {
        let name = self.name(no)?;
        if self.before.games().iter().any(|game| game.first == no || game.second == no) {
            let advice = if self.has_teams() {
                "Take them off the match card first"
            } else {
                "Withdraw them instead"
            };
            return Err(ChangeError(format!("{name} has been paired. {advice}.")));
        }
        if self.before.rounds().is_some() && !self.is_climbed() {
            self.check_numbers_are_open()?;
        }
        self.keep_only(|other| other != no);
        Ok(format!("{name} is removed."))
    }

    pub(super) fn set_bye(&mut self, no: StartNo, round: Round, kind: Option<ByeKind>) -> Done {
        let name = self.name(no)?;
        let in_round = || self.before.games().iter().filter(|game| game.round == Some(round));
        if in_round().any(|game| game.first == no || game.second == no) {
            return Err(ChangeError(format!(
                "{name} has a game in round {round}. Remove that game first."
            )));
        }
        if self.before.rules().planned_rounds.is_some_and(|last| round > last) {
            return Err(ChangeError(format!("This event has no round {round}.")));
        }
        self.draft.byes.retain(|bye| (bye.player, bye.round) != (no, Some(round)));
        let count = super::rounds::games_a_board(self.before, round);
        let byes = kind.map(|kind| vec![Bye::booked(no, round, kind); count]);
        self.draft.byes.extend(byes.into_iter().flatten());
        let what = bye_in_words(kind);
        let is_out = Some(round) >= next_round(self.before)
            && self.before.player(no).is_some_and(|player| player.withdrawn_after.is_some());
        let condition = if is_out { ", if they are reinstated" } else { "" };
        Ok(format!("{name} has {what} in round {round}{condition}."))
    }

    pub(super) fn adjust(&mut self, no: StartNo, round: Option<Round>, points: Points) -> Done {
        let name = self.name(no)?;
        self.draft
            .adjustments
            .retain(|adjustment| (adjustment.player, adjustment.round) != (no, round));
        let when = round.map_or("from the start".to_owned(), |round| format!("in round {round}"));
        self.draft
            .adjustments
            .extend((points != Points::ZERO).then(|| Adjustment::new(no, round, points)));
        Ok(match points.cmp(&Points::ZERO) {
            std::cmp::Ordering::Less => format!("{name} has a penalty of {} {when}.", -points),
            std::cmp::Ordering::Equal => format!("{name} has no penalty or bonus {when}."),
            std::cmp::Ordering::Greater => format!("{name} has a bonus of {points} {when}."),
        })
    }

    pub(super) fn keep_apart(&mut self, mut players: Vec<StartNo>) -> Done {
        players.compact_sort_unstable();
        players.dedup();
        if players.len() < 2 {
            return Err("Choose two different players.".into());
        }
        let names = players.iter().map(|&no| self.name(no)).collect::<Result<Vec<_>, _>>()?;
        let first_round = next_round(self.before).ok_or("This event has no rounds to come.")?;
        self.draft.rules.forbidden.push(Forbidden { players, first_round, last_round: Round::MAX });
        Ok(format!("Forbidden pairing added: {} will not meet.", names.join(" and ")))
    }

    /// The rounds that were paired under the ban keep it, so that they can still be checked. But
    /// it ends before a round in which the players met all the same.
    pub(super) fn allow(&mut self, at: usize) -> Done {
        let group =
            self.draft.rules.forbidden.get_mut(at).ok_or("There is no such forbidden pairing.")?;
        let met = self.before.games().iter().find(|game| {
            game.round >= Some(group.first_round)
                && [game.first, game.second].iter().all(|no| group.players.contains(no))
        });
        let before_meeting = met.and_then(|game| game.round).map(|round| round.number() - 1);
        let obeyed = before_meeting.or(self.before.rounds()).and_then(Round::new);
        match obeyed.filter(|&last| last >= group.first_round) {
            Some(last) => group.last_round = group.last_round.min(last),
            None => drop(self.draft.rules.forbidden.remove(at)),
        }
        Ok("The forbidden pairing is removed, so they may now meet.".to_owned())
    }
}
