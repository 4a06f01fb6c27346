//! Withdrawing, and coming back.
//!
//! [`Player::withdrawn_after`] says who has withdrawn. Their zero-point byes and forfeits follow
//! from it, and are marked so that they can be taken away again.

use std::collections::{BTreeMap, BTreeSet};

use super::{ChangeError, ChangeInProgress, Done, has_rounds_to_pair, next_round};
use crate::{
    event::{
        Bye, ByeCause, ByeKind, Draft, Entry, EntryKind, Event, Game, GameResult, Kind, Player,
        Points, Round, StartNo,
    },
    standings::Standings,
};

const LEFT_OUT: &str =
    " They completed under half their games, so their results do not count in the standings.";

/// The last round that play has reached. A game that was brought forward does not count.
fn rounds_played(event: &Event) -> u8 {
    let is_played = |games: &&[Game]| games.iter().any(|game| game.result.is_played());
    let rounds = event.games().chunk_by(|a, b| a.round == b.round);
    let reached =
        rounds.take_while(|games| is_played(games) || !games.iter().any(Game::is_awaited));
    reached.filter(is_played).last().and_then(|games| games[0].round).map_or(0, Round::number)
}

/// The last round that is paired; `None` if some game has no round.
fn rounds_paired(draft: &Draft) -> Option<u8> {
    draft.games.iter().try_fold(0, |last, game| Some(game.round?.number().max(last)))
}

fn withdrawn(players: &[Player]) -> BTreeMap<StartNo, u8> {
    players.iter().filter_map(|player| Some((player.no, player.withdrawn_after?))).collect()
}

fn away(no: StartNo, round: Round) -> Bye {
    Bye { cause: Some(ByeCause::Withdrawal(None)), ..Bye::new(no, Some(round), ByeKind::Zero) }
}

fn is_by_withdrawal(bye: &Bye) -> bool {
    matches!(bye.cause, Some(ByeCause::Withdrawal(_)))
}

impl ChangeInProgress<'_> {
    pub(super) fn withdraw(&mut self, no: StartNo) -> Done {
        let (name, kind) = (self.name(no)?, self.before.kind());
        if self.before.player(no).is_some_and(|player| player.withdrawn_after.is_some()) {
            return Err(ChangeError(format!("{name} has withdrawn already.")));
        }
        match kind {
            Kind::Ladder => {
                self.draft.byes.retain(|bye| bye.player != no || bye.round.is_some());
                self.draft.byes.push(Bye::new(no, None, ByeKind::Zero));
                Ok(format!("{name} has left the ladder, and is listed last."))
            }
            Kind::Swiss => {
                let next = self.round_to_come()?;
                self.set_withdrawn(no, true);
                Ok(format!("{name} is withdrawn from round {next} on."))
            }
            Kind::RoundRobin if has_rounds_to_pair(self.before) => Err(ChangeError(format!(
                "Pair every round first, so that {name} can forfeit the games that are left."
            ))),
            Kind::RoundRobin | Kind::Knockout => {
                self.set_withdrawn(no, true);
                self.follow_with_forfeits();
                if kind == Kind::RoundRobin {
                    self.void_wins_to_come(no);
                }
                let said = match self.results_changed() {
                    0 => format!("{name} is withdrawn."),
                    count => format!("{name} is withdrawn. Games lost by forfeit: {count}."),
                };
                Ok(said + if self.is_left_out(no) { LEFT_OUT } else { "" })
            }
        }
    }

    fn is_left_out(&self, no: StartNo) -> bool {
        let is_out = |event: Event| {
            event.index_of(no).is_some_and(|player| Standings::of(&event).is_left_out(player))
        };
        self.draft.rules.drops_early_leavers && self.draft.clone().validate().is_ok_and(is_out)
    }

    pub(super) fn drop_early_leavers(&mut self, drops: bool) -> String {
        self.draft.rules.drops_early_leavers = drops;
        let verb = if drops { "do not count" } else { "count" };
        format!(
            "If a player withdraws having played fewer than half their games, their results \
             {verb} in the standings."
        )
    }

    pub(super) fn annul(&mut self, no: StartNo) -> Done {
        let name = self.name(no)?;
        if has_rounds_to_pair(self.before) {
            return Err("Pair every round first, so that the others keep their schedule.".into());
        }
        let games = self.draft.games.extract_if(.., |game| [game.first, game.second].contains(&no));
        let played = games.filter(|game| game.result.is_played()).count();
        self.draft.byes.retain(|bye| bye.player != no);
        let rounds = Round::up_to(self.before.rounds().unwrap_or(0));
        self.draft.byes.extend(rounds.map(|round| away(no, round)));
        self.set_withdrawn(no, true);
        Ok(format!("{name} is withdrawn. Games annulled, which are not rated either: {played}."))
    }

    pub(super) fn take_in_again(&mut self, no: StartNo) -> Done {
        let name = self.name(no)?;
        if self.before.withdrawn_from(no).is_none() {
            return Err(ChangeError(format!("{name} has not withdrawn.")));
        }
        let paired = self.before.rounds().and_then(Round::new);
        let byes = self.before.byes().iter().filter(|bye| bye.player == no);
        let missed = byes.filter(|bye| is_by_withdrawal(bye) && bye.round <= paired);
        match (self.before.kind(), missed.filter_map(|bye| bye.round).min()) {
            (Kind::Ladder, _) => self.draft.byes.retain(|it| it.player != no || it.round.is_some()),
            (Kind::Swiss, _) => _ = self.round_to_come()?,
            (Kind::RoundRobin | Kind::Knockout, Some(round)) => {
                return Err(ChangeError(format!(
                    "{name} has no game in round {round}, which is already paired. Unpair that \
                     round first."
                )));
            }
            (Kind::RoundRobin | Kind::Knockout, None) => {}
        }
        self.mark_withdrawals_of_the_file(|player| player == no);
        self.set_withdrawn(no, false);
        self.follow_with_forfeits();
        Ok(match self.results_changed() {
            0 => format!("{name} is reinstated."),
            count => format!("{name} is reinstated. Forfeits cancelled: {count}."),
        })
    }

    /// Nobody is paired by hand in a round from which they have withdrawn.
    pub(super) fn check_is_in(&self, no: StartNo, round: Option<Round>) -> Result<(), ChangeError> {
        let is_marked = self.before.player(no).is_some_and(|it| it.withdrawn_after.is_some());
        match is_marked && round.is_some() && self.before.withdrawn_from(no) <= round {
            true => Err(ChangeError(format!(
                "{} has withdrawn. Reinstate them first, under Players.",
                self.name(no)?
            ))),
            false => Ok(()),
        }
    }

    fn round_to_come(&self) -> Result<Round, ChangeError> {
        let next = next_round(self.before).ok_or("This event has no rounds to come.")?;
        if self.before.next_night().is_some() {
            return Ok(next);
        }
        let last = self.before.rules().planned_rounds.ok_or("Set the number of rounds first.")?;
        let refusal = "Every round is paired. Enter any games not played as forfeits.";
        (next <= last).then_some(next).ok_or_else(|| refusal.into())
    }

    fn set_withdrawn(&mut self, no: StartNo, is_withdrawn: bool) {
        let after = is_withdrawn.then(|| rounds_played(self.before));
        let players = self.draft.players.iter_mut().filter(|player| player.no == no);
        players.for_each(|player| player.withdrawn_after = after);
    }

    fn results_changed(&self) -> usize {
        let games = self.draft.games.iter().zip(self.before.games());
        games.filter(|(new, old)| new.result != old.result).count()
    }

    /// Marks those whom only their zero-point byes show to have withdrawn, before the rounds change.
    pub(super) fn mark_withdrawals_of_the_file(&mut self, is_chosen: impl Fn(StartNo) -> bool) {
        let last = self.before.rules().planned_rounds.map_or(0, Round::number);
        let is_unexplained = |bye: &Bye| (bye.kind, bye.cause) == (ByeKind::Zero, None);
        let byes = self.draft.byes.iter().filter(|bye| is_unexplained(bye));
        let zeros: BTreeSet<_> = byes.map(|bye| (bye.player, bye.round)).collect();
        let mut first_missed = BTreeMap::new();
        for player in self.draft.players.iter_mut().filter(|player| is_chosen(player.no)) {
            let is_away = |&round: &Round| zeros.contains(&(player.no, Some(round)));
            if let Some(from) = Round::up_to(last).rev().take_while(is_away).last() {
                player.withdrawn_after.get_or_insert(from.number() - 1);
                first_missed.insert(player.no, from);
            }
        }
        for bye in self.draft.byes.iter_mut().filter(|bye| is_unexplained(bye)) {
            if first_missed.get(&bye.player).is_some_and(|&from| bye.round >= Some(from)) {
                bye.cause = Some(ByeCause::Withdrawal(None));
            }
        }
    }

    /// In each round still to be paired, whoever has withdrawn has a zero-point bye, and everybody
    /// else has what they booked. In an all-play-all they are paired, and forfeit.
    pub(super) fn follow_with_byes(&mut self) {
        let Some(paired) = rounds_paired(&self.draft) else { return };
        if Some(paired) < self.before.rounds() && self.before.kind() == Kind::Swiss {
            self.mark_withdrawals_of_the_file(|_| true);
        }
        let kind = self.draft.rules.kind.unwrap_or_else(|| self.before.kind());
        let has_byes = kind != Kind::RoundRobin && self.draft.rules.nights.is_none();
        let withdrawn = withdrawn(&self.draft.players);
        let last = self.draft.rules.planned_rounds.filter(|_| has_byes).map_or(0, Round::number);
        let to_come = Round::up_to(last).skip(paired.into());
        let mut lacking: BTreeSet<(StartNo, Round)> = withdrawn
            .keys()
            .flat_map(|&no| to_come.clone().map(move |round| (no, round)))
            .collect();
        self.draft.byes.retain_mut(|bye| {
            let Some(round) = bye.round.filter(|round| round.number() > paired) else {
                return true;
            };
            lacking.remove(&(bye.player, round));
            match (withdrawn.contains_key(&bye.player), bye.cause) {
                (false, Some(ByeCause::Withdrawal(None))) => return false,
                (false, Some(ByeCause::Withdrawal(Some(booked)))) => {
                    *bye = Bye::booked(bye.player, round, booked);
                }
                (true, None | Some(ByeCause::Booked)) if has_byes => {
                    bye.cause = Some(ByeCause::Withdrawal(Some(bye.kind)));
                    bye.kind = ByeKind::Zero;
                }
                _ => {}
            }
            true
        });
        self.draft.byes.extend(lacking.into_iter().map(|(no, round)| away(no, round)));
    }

    /// In an all-play-all, and in a knockout's latest round, whoever has withdrawn forfeits the
    /// games that have no result. If both have, one wins only if they stayed for that round and the
    /// other had left before it.
    pub(super) fn follow_with_forfeits(&mut self) {
        let first = match self.draft.rules.kind.unwrap_or_else(|| self.before.kind()) {
            Kind::RoundRobin => None,
            Kind::Knockout => rounds_paired(&self.draft).and_then(Round::new),
            Kind::Swiss | Kind::Ladder => return,
        };
        let withdrawn = withdrawn(&self.draft.players);
        for game in self.draft.games.iter_mut().filter(|game| game.round >= first) {
            let is_forfeit = game.by_withdrawal && matches!(game.result, GameResult::Forfeit(..));
            let round = game.round.map_or(0, Round::number);
            let wins = |player: Option<u8>, opponent: Option<u8>| match (player, opponent) {
                (Some(player), Some(opponent)) => opponent < round && round <= player,
                _ => player.is_none(),
            };
            match [game.first, game.second].map(|no| withdrawn.get(&no).copied()) {
                [None, None] if is_forfeit => {
                    (game.result, game.by_withdrawal) = (GameResult::Pending, false);
                }
                [None, None] => {}
                [a, b] if is_forfeit || !game.result.is_decided() => {
                    game.result = GameResult::Forfeit(wins(a, b), wins(b, a));
                    game.by_withdrawal = true;
                }
                _ => {}
            }
        }
    }

    /// A file shows an earlier withdrawal only as forfeits to the end. Those give no win either.
    fn void_wins_to_come(&mut self, no: StartNo) {
        let (event, played) = (self.before, Round::new(rounds_played(self.before)));
        let to_come = |player: usize| {
            let entries = event.cards()[player].entries().iter();
            entries.filter(move |entry| entry.round > played && entry.opponent().is_some())
        };
        let has_left = |player: usize| {
            to_come(player).all(|entry| matches!(entry.kind, EntryKind::Forfeit { won: false, .. }))
        };
        for entry in event.index_of(no).into_iter().flat_map(to_come) {
            if let (EntryKind::Forfeit { opponent, won: true, .. }, Some(game)) =
                (entry.kind, entry.game)
                && has_left(opponent)
            {
                self.draft.games[game].result = GameResult::Forfeit(false, false);
            }
        }
    }
}

/// A knockout as if those who withdrew after winning their match were there for this round.
pub(super) fn with_withdrawn_winners(event: &Event, round: Round) -> Option<Event> {
    let before = Round::new(round.number() - 1)?;
    let entries = |player: usize| event.cards()[player].in_round(before);
    let score = |player| entries(player).iter().map(|entry| entry.points).sum::<Points>();
    let has_won = |player: usize| {
        let opponent = entries(player).first().and_then(Entry::opponent);
        opponent.is_none_or(|opponent| score(player) > score(opponent))
    };
    let mut draft = event.to_draft();
    draft
        .byes
        .retain(|bye| bye.round != Some(round) || !event.index_of(bye.player).is_some_and(has_won));
    draft.validate().ok()
}
