//! Running club nights: who has come, the day of each night, latecomers, and the season's end.

use std::collections::BTreeMap;

use super::{Change, ChangeError, ChangeInProgress, Changed, Done, same_player};
use crate::{
    event::{
        Attendance, Bye, ByeCause, ByeKind, Date, Event, Game, GameResult, Player, Round, StartNo,
    },
    pairing::{Pairing, System, pair_waiting},
    people::forename_first,
    words::{counted, listed},
};

/// Something that the organiser of club nights does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum NightChange {
    /// Says where some members are on a night. If it is paired, whoever comes waits for an opponent,
    /// and so does the opponent of whoever goes before their game has a result.
    Attend { players: Vec<StartNo>, night: Round, attendance: Attendance },
    /// Enters a new member or a visitor, who is here on this night.
    Join { player: Box<Player>, night: Round },
    /// Sets a night's day.
    Day { night: Round, day: Date },
    /// Makes the latest night the last, and so the table final.
    EndSeason,
    /// Undoes that.
    Reopen,
}

impl NightChange {
    /// # Errors
    /// If the event has no such night, or the change does not fit it.
    pub fn apply(self, event: &Event) -> Result<Changed, ChangeError> {
        if !event.has_nights() {
            return Err("This event is not run as club nights.".into());
        }
        let mut editor = ChangeInProgress::new(event);
        let summary = match self {
            Self::Attend { players, night, attendance } => {
                editor.attend(&players, night, attendance)
            }
            Self::Join { player, night } => return join(event, *player, night),
            Self::Day { night, day } => editor.set_day(night, day),
            Self::EndSeason => editor.end_season(),
            Self::Reopen => {
                (editor.draft.rules.planned_rounds, editor.draft.details.last_day) = (None, None);
                Ok("The season is reopened.".to_owned())
            }
        }?;
        editor.finish(summary)
    }

    /// A change that was meant for `seen`, as it must read to do the same to `now`.
    ///
    /// # Errors
    /// If one of its players has gone.
    pub fn carried_over(mut self, seen: &Event, now: &Event) -> Result<Self, ChangeError> {
        if let Self::Attend { players, .. } = &mut self {
            for no in players {
                let gone =
                    "Nothing was changed, because that player is not in this event any more.";
                *no = same_player(seen, *no, now).ok_or(gone)?;
            }
        }
        Ok(self)
    }
}

fn join(event: &Event, player: Player, night: Round) -> Result<Changed, ChangeError> {
    let entered = Change::Enter(vec![player.clone()]).apply(event)?.event;
    let is_new = |it: &&Player| (&it.name, &it.id) == (&player.name, &player.id);
    let players = entered.players().iter().filter(is_new).map(|it| it.no).collect();
    let here = NightChange::Attend { players, night, attendance: Attendance::Here };
    let Changed { event, summary } = here.apply(&entered)?;
    Ok(Changed {
        event,
        summary: format!("{} is entered. {summary}", forename_first(&player.name)),
    })
}

/// Refuses a night that cannot be paired yet.
pub(super) fn check_is_ready(event: &Event) -> Result<(), ChangeError> {
    let night = event.next_night().ok_or(match event.rules().planned_rounds {
        Some(_) => "The season has been ended. Reopen it to pair another night.",
        None => "An event can have at most 99 nights. Start a new event for the new season.",
    })?;
    let here =
        (0..event.players().len()).filter(|&at| event.attendance(at, night) == Attendance::Here);
    if here.count() < 2 {
        Err("First tick at least two players as here.".into())
    } else if event.day_of_round(night).is_none() {
        Err(ChangeError(format!("Give the date of night {night} first.")))
    } else {
        Ok(())
    }
}

/// Pairs those who have no opponent on the latest night with each other, and moves nobody else.
/// With the event come the new boards.
///
/// # Errors
/// If fewer than two are waiting, or they are all kept apart.
pub fn pair_latecomers(event: &Event) -> Result<(Changed, Pairing), ChangeError> {
    let night = event.rounds().and_then(Round::new).filter(|_| event.has_nights());
    let night = night.ok_or("No night has been paired.")?;
    if event.waiting(night).len() < 2 {
        return Err("No two players are waiting for a game.".into());
    }
    let pairing = pair_waiting(event, &System::of_event(event)?, night)
        .map_err(|error| super::rounds::advice(event, &error))?;
    let mut editor = ChangeInProgress::new(event);
    let tonight = event.games().iter().filter(|game| game.round == Some(night));
    let last = tonight.filter_map(|game| game.board).max().unwrap_or(0);
    let mut boards = Vec::new();
    for (board, paired) in (last.saturating_add(1)..=u16::MAX).zip(&pairing.boards) {
        let game = Game::new(paired.white, paired.black, GameResult::Pending).in_round(night);
        editor.draft.games.push(Game { board: Some(board), ..game });
        let sides = [paired.white, paired.black];
        editor.draft.byes.retain(|bye| bye.round != Some(night) || !sides.contains(&bye.player));
        let [white, black] = sides.map(|no| forename_first(event.label(no)));
        boards.push(format!("{white} has White against {black}."));
    }
    let left = event.waiting(night).into_iter().map(|at| event.players()[at].no);
    let left =
        left.filter(|&no| pairing.boards.iter().all(|it| ![it.white, it.black].contains(&no)));
    boards.extend(
        left.map(|no| format!("{} is the odd player out.", forename_first(event.label(no)))),
    );
    Ok((editor.finish(boards.join(" "))?, pairing))
}

impl ChangeInProgress<'_> {
    fn check_night(&self, night: Round) -> Result<(), ChangeError> {
        match self.is_paired(night) || self.before.next_night() == Some(night) {
            true => Ok(()),
            false => Err(ChangeError(format!("This event has not reached night {night}."))),
        }
    }

    fn is_paired(&self, night: Round) -> bool {
        Some(night.number()) <= self.before.rounds()
    }

    fn attend(&mut self, players: &[StartNo], night: Round, attendance: Attendance) -> Done {
        self.check_night(night)?;
        let mut consequences = String::new();
        for &no in players {
            consequences += &self.attend_one(no, night, attendance)?;
        }
        let who = match *players {
            [only] => format!("{} is", self.name(only)?),
            _ => format!("{} are", counted(players.len(), "player")),
        };
        let place = match attendance {
            Attendance::Here if self.is_paired(night) => "here, and waiting for an opponent",
            Attendance::Here => "here",
            Attendance::Excused => "away with notice",
            Attendance::ForTheClub => "playing for the club",
            Attendance::Absent => "not here",
        };
        Ok(format!("{who} {place}.{consequences}"))
    }

    /// Gives a sentence if it takes a game out.
    fn attend_one(&mut self, no: StartNo, night: Round, attendance: Attendance) -> Done {
        let (name, is_paired) = (self.name(no)?, self.is_paired(night));
        if self.before.withdrawn_from(no).is_some_and(|from| from <= night) {
            return Err(ChangeError(format!(
                "{name} has withdrawn. Reinstate them first, under Players."
            )));
        }
        let is_theirs =
            |game: &Game| game.round == Some(night) && [game.first, game.second].contains(&no);
        let mut consequence = String::new();
        if let Some(game) = self.draft.games.iter().find(|game| is_theirs(game)) {
            let opponent = if game.first == no { game.second } else { game.first };
            if attendance == Attendance::Here {
                return Err(ChangeError(format!("{name} has a game on night {night} already.")));
            } else if self.draft.games.iter().any(|it| is_theirs(it) && it.result.is_decided()) {
                return Err(ChangeError(format!(
                    "The game of {name} has a result, which still counts if they go home. If the \
                     result is a mistake, clear it first."
                )));
            }
            self.draft.games.retain(|game| !is_theirs(game));
            self.draft.byes.push(Bye::new(opponent, Some(night), ByeKind::Pairing));
            consequence =
                format!(" Their game is removed, so {} has no opponent.", self.name(opponent)?);
        }
        self.draft.byes.retain(|bye| (bye.player, bye.round) != (no, Some(night)));
        let bye = |kind| Bye::new(no, Some(night), kind);
        self.draft.byes.extend(match attendance {
            Attendance::Here if is_paired => {
                Some(Bye { cause: Some(ByeCause::Late), ..bye(ByeKind::Pairing) })
            }
            Attendance::Excused => Some(bye(ByeKind::Half)),
            Attendance::ForTheClub => Some(bye(ByeKind::Full)),
            Attendance::Here | Attendance::Absent => None,
        });
        for player in self.draft.players.iter_mut().filter(|it| it.no == no && !is_paired) {
            player.arrived = attendance == Attendance::Here;
        }
        Ok(consequence)
    }

    fn set_day(&mut self, night: Round, day: Date) -> Done {
        self.check_night(night)?;
        let details = &mut self.draft.details;
        let paired = Round::up_to(self.before.rounds().unwrap_or(0));
        let mut others =
            paired.filter_map(|other| Some((other, *details.round_dates.get(&other)?)));
        if let Some((other, its_day)) =
            others.find(|&(other, its)| other < night && its > day || other > night && its < day)
        {
            let order = if other < night { "before" } else { "after" };
            return Err(ChangeError(format!(
                "Night {night} cannot be {order} night {other}, which was on {its_day}."
            )));
        }
        details.round_dates.retain(|&other, its| other < night || *its >= day);
        details.round_dates.insert(night, day);
        if night == Round::FIRST {
            details.first_day = Some(day);
        }
        if self.draft.rules.planned_rounds == Some(night) {
            details.last_day = Some(day);
        }
        Ok(format!("Night {night} is on {}.", day.in_words()))
    }

    fn end_season(&mut self) -> Done {
        let last = self.before.rounds().and_then(Round::new).ok_or("No night has been paired.")?;
        let awaited = self.before.games().iter().filter(|game| game.is_awaited());
        let mut nights = Vec::from_iter(awaited.filter_map(|game| game.round));
        nights.dedup();
        if !nights.is_empty() {
            return Err(ChangeError(format!(
                "Results are missing from night {}. Enter them, or remove those games.",
                listed(nights)
            )));
        }
        self.draft.rules.planned_rounds = Some(last);
        self.draft.details.last_day = self.before.day_of_round(last);
        self.draft.details.round_dates.retain(|&night, _| night <= last);
        self.draft.byes.retain(|bye| bye.round <= Some(last));
        self.draft.players.iter_mut().for_each(|player| player.arrived = false);
        Ok(format!(
            "The season has ended after {}, and the table is final.",
            counted(last, "night")
        ))
    }

    /// Keeps the ticks, and the nights on which members joined, in step with the games. A night that
    /// is paired takes the ticks, and one that loses its games gives them back.
    pub(super) fn follow_nights(&mut self) {
        let Some(old) = self.before.rounds().filter(|_| self.draft.rules.nights.is_some()) else {
            return;
        };
        let draft = &mut self.draft;
        let paired = draft.games.iter().filter_map(|it| it.round).max().map_or(0, Round::number);
        let next = Round::new(paired + 1);
        if paired > old {
            draft.players.iter_mut().for_each(|player| player.arrived = false);
        } else if paired < old {
            let was_taken_back =
                draft.byes.iter().all(|it| (it.round, it.kind) != (next, ByeKind::Pairing));
            let seated = self.before.games().iter().filter(|it| was_taken_back && it.round == next);
            let mut here = Vec::from_iter(seated.flat_map(|game| [game.first, game.second]));
            let waiting = if was_taken_back { self.before.byes() } else { &draft.byes };
            let is_waiting = |bye: &Bye| (bye.round, bye.kind) == (next, ByeKind::Pairing);
            here.extend(waiting.iter().filter(|bye| is_waiting(bye)).map(|bye| bye.player));
            draft.byes.retain(|bye| !is_waiting(bye));
            draft.players.iter_mut().for_each(|player| player.arrived = here.contains(&player.no));
            (draft.rules.planned_rounds, draft.details.last_day) = (None, None);
        }
        let games = draft.games.iter().flat_map(|it| [(it.first, it.round), (it.second, it.round)]);
        let mut first_nights = BTreeMap::new();
        for (no, night) in games.chain(draft.byes.iter().map(|bye| (bye.player, bye.round))) {
            let Some(night) = night else { continue };
            let first = first_nights.entry(no).or_insert(night);
            *first = night.min(*first);
        }
        for player in &mut draft.players {
            let bounds = first_nights.get(&player.no).copied().into_iter().chain(next);
            let joined = player.joined.map(|joined| bounds.fold(joined, Round::min));
            player.joined = joined.filter(|&night| night > Round::FIRST);
            player.arrived &= player.withdrawn_after.is_none();
        }
    }
}

#[cfg(test)]
mod tests;
