//! Whole rounds: pairing the next, and taking the last back.

use super::{
    ChangeError, ChangeInProgress, Changed, Done, games::return_of, has_rounds_to_pair,
    in_team_event::check_is_individual, withdrawals::with_withdrawn_winners,
};
use crate::{
    event::{Bye, ByeKind, Colour, EntryKind, Event, Game, GameResult, Kind, Round},
    pairing::{Deadlock, Pairing, PairingError, System, pair},
    people::forename_first,
};

/// Pairs the next round by the event's own system, and enters it. With the event comes the pairing
/// as the system made it.
///
/// # Errors
/// If the round cannot be paired yet, or no legal pairing exists.
pub fn pair_next(event: &Event) -> Result<(Changed, Pairing), ChangeError> {
    check_is_individual(event)?;
    let system = System::of_event(event)?;
    let is_waiting = event.games().iter().any(|game| !game.result.is_decided());
    match event.rules().kind {
        _ if event.has_nights() => super::nights::check_is_ready(event)?,
        Some(Kind::Ladder) => {
            return Err("A ladder has no rounds: add each challenge as it is played.".into());
        }
        Some(Kind::Knockout) if is_waiting => {
            return Err("In a knockout, enter every result before pairing the next round.".into());
        }
        _ if event.players().len() < 2 => return Err("Enter two players or more first.".into()),
        _ if event.rounds().is_some() && event.rules().planned_rounds.is_none() => {
            return Err(
                "Set the number of rounds first, because the last round has its own pairing rules."
                    .into(),
            );
        }
        _ => {}
    }
    let mut pairing = pair(event, &system, None).map_err(|error| advice(event, &error))?;
    let round = pairing.round;
    let mut editor = ChangeInProgress::new(event);
    // A round needs a game, so one of nothing but walkovers is entered as forfeits.
    if pairing.boards.is_empty()
        && system.kind() == Kind::Knockout
        && let Some(full) = with_withdrawn_winners(event, round)
    {
        pairing = pair(&full, &system, None).map_err(|error| advice(event, &error))?;
        let seated = Vec::from_iter(pairing.boards.iter().flat_map(|it| [it.white, it.black]));
        editor.mark_withdrawals_of_the_file(|no| seated.contains(&no));
        editor.draft.byes.retain(|bye| bye.round != Some(round) || !seated.contains(&bye.player));
        pairing.byes.retain(|&no| event.withdrawn_from(no).is_none());
    }
    if pairing.boards.is_empty() {
        return Err(ChangeError(format!("No two players are left to meet in round {round}.")));
    }
    let (draft, count) = (&mut editor.draft, games_a_board(event, round));
    for (board, paired) in (1..).zip(&pairing.boards) {
        let game = Game::new(paired.white, paired.black, GameResult::Pending).in_round(round);
        let games = std::iter::successors(Some(Game { board: Some(board), ..game }), |last| {
            Some(return_of(last))
        });
        draft.games.extend(games.take(count));
    }
    // A free round is left as an absence, so that it cannot be taken for a withdrawal.
    if pairing.bye_kind == ByeKind::Pairing {
        draft.byes.retain(|bye| (bye.round, bye.kind) != (Some(round), ByeKind::Pairing));
        let byes = pairing.byes.iter().map(|&no| Bye::new(no, Some(round), ByeKind::Pairing));
        draft.byes.extend(byes.flat_map(|bye| vec![bye; count]));
    }
    // A bye that was asked for is worth as many games as a board has.
    let is_asked = |bye: &mut Bye| bye.round == Some(round) && bye.kind != ByeKind::Pairing;
    let mut asked = Vec::from_iter(draft.byes.extract_if(.., is_asked));
    asked.dedup();
    draft.byes.extend(asked.into_iter().flat_map(|bye| vec![bye; count]));
    // A later change of date must not choose another edition, nor a swap another first colour.
    draft.rules.pairing_system = Some(system.to_string());
    draft.rules.kind.get_or_insert(system.kind());
    if round == Round::FIRST {
        draft.rules.initial_colour.get_or_insert(Colour::White);
    }
    editor.follow_with_forfeits();
    let summary = match event.has_nights() {
        true => format!("Night {round} is paired."),
        false => format!("Round {round} is paired by {}.", system.title()),
    };
    Ok((editor.finish(summary)?, pairing))
}

/// Pairs every round that is left of an all-play-all, so that its games can be played in any order.
///
/// # Errors
/// As [`pair_next`].
pub fn pair_the_rest(event: &Event) -> Result<Changed, ChangeError> {
    let mut event = pair_next(event)?.0.event;
    while has_rounds_to_pair(&event) {
        event = pair_next(&event)?.0.event;
    }
    Ok(Changed { event, summary: "Every round is paired.".to_owned() })
}

pub(super) fn advice(event: &Event, error: &PairingError) -> ChangeError {
    let name = |no| forename_first(event.label(no));
    ChangeError(match *error {
        PairingError::NoPairing(_, Deadlock::Undecided(a, b)) => format!(
            "The match between {} and {} is level. Add a play-off, or withdraw whoever lost on \
             the drawing of lots.",
            name(a),
            name(b)
        ),
        PairingError::NoPairing(_, Deadlock::KeptApart(ref players)) => format!(
            "Forbidden pairings leave too few opponents for {}. Remove one of those forbidden \
             pairings, under Players.",
            crate::words::listed(players.iter().map(|&no| name(no)))
        ),
        PairingError::NoPairing(round, Deadlock::LeftOver { .. })
            if usize::from(round.number()) >= event.players().len().next_multiple_of(2) =>
        {
            format!(
                "{} players have too few opponents for round {round}. Set fewer rounds.",
                event.players().len()
            )
        }
        PairingError::NoPairing(..) => {
            format!("Not paired: {error}. Games can still be added by hand.")
        }
        PairingError::RoundsUnknown
        | PairingError::PlannedRoundsNeeded(_)
        | PairingError::ScoringUnfitForBaku
        | PairingError::TooFarAhead(_)
        | PairingError::AllRoundsPaired(_)
        | PairingError::NoResultsYet(_)
        | PairingError::NotInField(..)
        | PairingError::TeamNotInField(..)
        | PairingError::PlayersOfTeams
        | PairingError::NoTeams
        | PairingError::TeamLeague
        | PairingError::TeamCup
        | PairingError::BakuOnGamePoints
        | PairingError::Unsound(_) => format!("Not paired: {error}."),
    })
}

/// The fewest rated games that a pair has in this round, or if it is still to come in the latest.
pub(super) fn games_a_board(event: &Event, round: Round) -> usize {
    let paired = event.rounds().filter(|_| !event.has_nights());
    let Some(round) = paired.and_then(|last| Round::new(last.min(round.number()))) else {
        return 1;
    };
    let is_rated = |game: &usize| !event.games()[*game].unrated;
    let counts = event.cards().iter().map(|card| {
        card.in_round(round).iter().filter_map(|entry| entry.game).filter(is_rated).count()
    });
    counts.filter(|&count| count > 0).min().unwrap_or(1)
}

impl ChangeInProgress<'_> {
    pub(super) fn take_back(&mut self) -> Done {
        let round = self.before.rounds().and_then(Round::new).ok_or("No round has been paired.")?;
        let games = self.draft.games.extract_if(.., |game| game.round == Some(round));
        let results = games.filter(|game| game.result.is_decided()).count();
        self.draft.byes.retain(|bye| (bye.round, bye.kind) != (Some(round), ByeKind::Pairing));
        // A ban that was made for the rounds to come holds when this one is paired again.
        for ban in &mut self.draft.rules.forbidden {
            if (ban.first_round.number(), ban.last_round) == (round.number() + 1, Round::MAX) {
                ban.first_round = round;
            }
        }
        let round = format!("{} {round}", if self.before.has_nights() { "Night" } else { "Round" });
        Ok(match results {
            0 => format!("{round} is unpaired."),
            1 => format!("{round} is unpaired, and its one result is deleted."),
            _ => format!("{round} is unpaired, and its {results} results are deleted."),
        })
    }

    pub(super) fn double(&mut self, round: Round) -> Done {
        for (player, card) in self.before.players().iter().zip(self.before.cards()) {
            let Some(last) = card.in_round(round).last() else { continue };
            match (last.game.map(|at| &self.before.games()[at]), last.kind) {
                (Some(game), _) if game.first == player.no => {
                    self.draft.games.push(return_of(game))
                }
                (_, EntryKind::Bye(_)) => {
                    let mut byes = self.before.byes().iter();
                    let bye = byes.find(|bye| (bye.player, bye.round) == (player.no, Some(round)));
                    self.draft.byes.extend(bye.cloned());
                }
                _ => {}
            }
        }
        self.follow_with_forfeits();
        Ok(format!("Each board of round {round} now has a second game, with the colours reversed."))
    }
}
