use crate::{
    event::{Entry, Game, Kind, Round},
    standings::Standings,
};

impl Standings<'_> {
    /// Whether nothing in the event says that more is to come: a game without a result, a planned
    /// round, a missing meeting in an all-play-all, two players left in a knockout, a ladder
    /// without a last day, or club nights whose season has not been ended. Places that were set by a ruling are final whatever is missing.
    pub fn is_over(&self) -> bool {
        let (event, count) = (self.event(), self.places().len());
        if self.has_ruled_winner() {
            return true;
        }
        let planned = event.rules().planned_rounds.map(Round::number);
        let has_met_all = |player: usize| {
            let mut met: Vec<usize> =
                self.entries(player).iter().filter_map(Entry::opponent).collect();
            met.sort_unstable();
            met.dedup();
            met.len() + 1 == count
        };
        let is_complete = match (self.kind(), self.places()) {
            _ if event.has_nights() || self.keizer().is_some() => planned.is_some(),
            // Somebody who withdrew meets nobody more, so the planned rounds decide if they are known.
            (Kind::RoundRobin, _) if planned.is_none() => (0..count).any(has_met_all),
            (Kind::Knockout, [first, second, ..]) => !self.are_tied(first.player, second.player),
            (Kind::Knockout, _) => false,
            (Kind::Ladder, _) => event.details().last_day.is_some(),
            (Kind::Swiss | Kind::RoundRobin, _) => true,
        };
        // Withdrawals can end a knockout before its last round.
        let needs_every_round = event.rounds().is_some() && self.kind() != Kind::Knockout;
        is_complete
            && !event.games().iter().any(Game::is_awaited)
            && (!needs_every_round || planned <= Some(event.rounds_begun()))
    }

    /// Whether it is a league that might go on: it has no rounds or schedule, and its games span
    /// more than a fortnight. Nothing in such a list says which game is the last.
    pub fn is_open_ended(&self) -> bool {
        let event = self.event();
        let days = || event.games().iter().filter_map(|game| game.date);
        let fortnight_on = days().min().map(|first| (0..14).fold(first, |day, _| day.day_after()));
        event.rounds().is_none()
            && self.kind() == Kind::Swiss
            && days().max() > fortnight_on
            && !self.has_ruled_winner()
    }

    fn has_ruled_winner(&self) -> bool {
        self.places().first().is_some_and(|first| self.placing(first.player).is_some())
    }
}
