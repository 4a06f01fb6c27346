//! One game at a time: results, and pairings made or mended by hand.

use super::{ChangeError, ChangeInProgress, Done, ladder};
use crate::event::{Date, Event, Game, GameResult, Kind, Points, Round, StartNo};

impl<'e> ChangeInProgress<'e> {
    fn game(&self, at: usize) -> Result<&'e Game, ChangeError> {
        self.before.games().get(at).ok_or_else(|| "There is no such game.".into())
    }

    fn in_words(&self, game: &Game) -> Done {
        let (first, second) = (self.name(game.first)?, self.name(game.second)?);
        Ok(match game.result.is_decided() {
            true => format!("{first} {} {second}", game.result),
            false => format!("{first} v {second}"),
        })
    }

    pub(super) fn set_result(&mut self, at: usize, result: GameResult) -> Done {
        let old = self.game(at)?;
        let game = Game { result, doubt: None, by_withdrawal: false, ..old.clone() };
        let mut summary =
            self.in_words(&game)? + if result.is_decided() { "." } else { " has no result." };
        if old.result.is_decided() && old.result != result {
            summary += &format!(" It was {}.", old.result);
        }
        let later = old
            .round
            .map(Round::number)
            .zip(self.before.rounds())
            .filter(|(number, last)| number < last && !self.has_teams());
        if let Some((number, last)) =
            later.filter(|_| old.result != result && self.before.kind() != Kind::RoundRobin)
        {
            summary += &match number + 1 == last {
                true => format!(" Round {last} stays as it was paired."),
                false => {
                    format!(" The later rounds, up to round {last}, stay as they were paired.")
                }
            };
        }
        self.draft.games[at] = game;
        self.check_bracket(old)?;
        Ok(summary)
    }

    pub(super) fn settle(&mut self, at: usize, result: GameResult, round: Option<Round>) -> Done {
        let game = Game { result, round, doubt: None, ..self.game(at)?.clone() };
        let summary =
            format!("The result that was in doubt is confirmed: {}.", self.in_words(&game)?);
        self.draft.games[at] = game;
        self.check_draft()?;
        Ok(summary)
    }

    /// In a knockout, nobody may now have lost a match from which they went on.
    fn check_bracket(&self, game: &Game) -> Result<(), ChangeError> {
        let is_earlier = |round: &Round| Some(round.number()) < self.before.rounds();
        let Some(round) =
            game.round.filter(is_earlier).filter(|_| self.before.kind() == Kind::Knockout)
        else {
            return Ok(());
        };
        let loser = |event: &Event| {
            let score = |no| {
                Some(
                    event.cards()[event.index_of(no)?]
                        .in_round(round)
                        .iter()
                        .map(|entry| entry.points)
                        .sum::<Points>(),
                )
            };
            [(game.first, game.second), (game.second, game.first)]
                .into_iter()
                .find(|&(a, b)| score(a) < score(b))
                .map(|pair| pair.0)
        };
        let plays_on = |no: &StartNo| {
            self.before
                .games()
                .iter()
                .any(|later| later.round > Some(round) && [later.first, later.second].contains(no))
        };
        let now =
            loser(&self.draft.clone().validate()?).filter(|&no| Some(no) != loser(self.before));
        match now.filter(plays_on) {
            Some(no) => Err(ChangeError(format!(
                "{} went through, and has been paired in a later round. Unpair the later rounds \
                 first.",
                self.name(no)?
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn mark(&mut self, at: usize, date: Option<Date>, unrated: bool) -> Done {
        let words = self.in_words(self.game(at)?)?;
        (self.draft.games[at].date, self.draft.games[at].unrated) = (date, unrated);
        let day = date.map(|day| format!(", and dated {}", day.in_words())).unwrap_or_default();
        Ok(format!("{words} is {}{day}.", if unrated { "not rated" } else { "rated" }))
    }

    pub(super) fn reverse(&mut self, at: usize) -> Done {
        let Game { first: second, second: first, .. } = *self.game(at)?;
        self.draft.games[at].swap_players();
        self.draft.games[at].colours_unknown = false;
        Ok(format!("{} has White against {}.", self.name(first)?, self.name(second)?))
    }

    pub(super) fn add(
        &mut self,
        [white, black]: [StartNo; 2],
        round: Option<Round>,
        date: Option<Date>,
        result: GameResult,
    ) -> Done {
        if white == black {
            return Err("Choose two different players.".into());
        }
        let in_round =
            || self.before.games().iter().filter(|game| round.is_some() && game.round == round);
        for (player, other) in [(white, black), (black, white)] {
            self.check_is_in(player, round)?;
            let is_busy = |game: &Game| {
                let sides = [game.first, game.second];
                sides.contains(&player) && !sides.contains(&other)
            };
            if in_round().any(is_busy) {
                return Err(ChangeError(format!(
                    "{} has another opponent in this round.",
                    self.name(player)?
                )));
            }
        }
        let board =
            in_round().map(|game| game.board).max().flatten().map(|last| last.saturating_add(1));
        let game = Game { round, date, board, ..Game::new(white, black, result) };
        let mut summary = format!("{} is added.", self.in_words(&game)?);
        summary.extend(
            ladder::objection(self.before, [white, black]).map(|objection| format!(" {objection}")),
        );
        if round.is_some() {
            self.draft
                .byes
                .retain(|bye| bye.round != round || ![white, black].contains(&bye.player));
        }
        self.draft.games.push(game);
        Ok(summary)
    }

    pub(super) fn drop_game(&mut self, at: usize) -> Done {
        let words = self.in_words(self.game(at)?)?;
        let game = self.draft.games.remove(at);
        let kept = if self.draft.keep_board_of(&game) {
            " The score of its match does not change."
        } else {
            ""
        };
        Ok(format!("{words} is removed.{kept}"))
    }

    pub(super) fn play_off(&mut self, at: usize) -> Done {
        let game = self.game(at)?;
        let is_theirs = |other: &&Game| {
            other.round == game.round && [other.first, other.second].contains(&game.first)
        };
        let latest = self.before.games().iter().rfind(is_theirs).filter(|_| game.round.is_some());
        let play_off = Game { unrated: true, ..return_of(latest.unwrap_or(game)) };
        let summary =
            format!("A play-off is added, and is not rated: {}.", self.in_words(&play_off)?);
        self.draft.games.push(play_off);
        Ok(summary)
    }

    pub(super) fn swap(&mut self, round: Round, [a, b]: [StartNo; 2]) -> Done {
        let (first, second) = (self.name(a)?, self.name(b)?);
        if a == b {
            return Err("Choose two different players.".into());
        }
        [a, b].into_iter().try_for_each(|no| self.check_is_in(no, Some(round)))?;
        let other = |no: StartNo| {
            if no == a {
                b
            } else if no == b {
                a
            } else {
                no
            }
        };
        let (mut cleared, mut are_opponents) = (false, false);
        for game in self.draft.games.iter_mut().filter(|game| game.round == Some(round)) {
            let (old, new) = ([game.first, game.second], [game.first, game.second].map(other));
            if new == [old[1], old[0]] {
                (game.result, game.colours_unknown, are_opponents) =
                    (game.result.reversed(), false, true);
            } else if new != old {
                game.by_withdrawal = false;
                cleared |= std::mem::replace(&mut game.result, GameResult::Pending).is_decided();
            }
            [game.first, game.second] = new;
        }
        let byes = self.draft.byes.iter_mut().filter(|bye| bye.round == Some(round));
        byes.for_each(|bye| bye.player = other(bye.player));
        let what = if are_opponents { "colours" } else { "places" };
        let results = if cleared { " The results on their boards are cleared." } else { "" };
        Ok(format!("{first} and {second} have swapped {what} in round {round}.{results}"))
    }
}

/// The next game on the same board, with the colours reversed.
pub(super) fn return_of(game: &Game) -> Game {
    Game {
        round: game.round,
        board: game.board,
        ..Game::new(game.second, game.first, GameResult::Pending)
    }
}
