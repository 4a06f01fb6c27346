//! Running an event, and mending one: entries, rounds and results.
//!
//! Each step takes an event and gives another, so the one before is all that undoing it needs.
//!
//! ```
//! use wallchart_core::event::{Draft, GameResult, Player, Round, StartNo};
//! use wallchart_core::running::{Change, pair_next};
//!
//! let mut draft = Draft::default();
//! draft.rules.planned_rounds = Round::new(1);
//! let players = ["Marlow", "Quince"].map(|name| Player::new(StartNo(0), name));
//!
//! let event = Change::Enter(players.to_vec()).apply(&draft.validate()?)?.event;
//! let event = pair_next(&event)?.0.event;
//! let drawn = Change::Result { game: 0, result: GameResult::DRAW }.apply(&event)?;
//! assert_eq!(drawn.summary, "Marlow ½–½ Quince.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breaches;
mod congress;
pub mod entries;
mod games;
mod hall;
mod in_team_event;
mod ladder;
mod nights;
mod numbers;
mod placings;
mod players;
mod ranking;
mod rounds;
mod sections;
mod split;
mod stage;
pub mod teams;
mod terms;
mod versions;
mod web_address;
mod withdrawals;

pub use breaches::breaches;
pub use congress::{add_section, with_same_changes};
pub use hall::{board_plan, seated};
pub use nights::{NightChange, pair_latecomers};
pub use placings::{PlacingError, published_order, typed_placing, with_placings};
pub use rounds::{pair_next, pair_the_rest};
pub use sections::{cut, transfer};
pub use stage::Stage;
pub use versions::{same_game, same_player};

use crate::{
    SpecError,
    event::{
        ByeKind, Date, Details, Draft, Event, EventRules, Faults, GameResult, Kind, Placing,
        Player, Points, Rating, Round, StartNo,
    },
    people::forename_first,
    tiebreak::{Edition, TiebreakOrder},
};

/// Something that an arbiter does. A `game` is an index into [`Event::games`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Change {
    /// Sets the name, venue and dates, and the rules.
    Terms(Box<(Details, EventRules)>),
    /// Slots players in by rating, whatever numbers they have. On a ladder that has begun they go
    /// to the bottom.
    Enter(Vec<Player>),
    /// Takes the place of the player who has the same number.
    Amend(Player),
    /// Ticks somebody off at the door, or takes the tick away.
    Arrive { player: StartNo, arrived: bool },
    /// Takes out somebody who has no game.
    Remove(StartNo),
    /// Some of a player's games were somebody else's. They go to the player who has this name, or
    /// else to a new one; without a name, to a new namesake.
    Split { player: StartNo, games: Vec<usize>, name: Option<String> },
    /// Gives a player another starting number, and moves those between.
    Renumber { player: StartNo, to: StartNo },
    /// Numbers the players by rating, or with a seed by lot.
    Seed { lots: Option<u64> },
    /// Books a zero-point bye for each round still to be paired. In an all-play-all, forfeits the
    /// games that are left, and in a knockout any game without a result.
    Withdraw(StartNo),
    /// Withdraws somebody from an all-play-all, and takes out all their games.
    Annul(StartNo),
    /// Sets whether the results of those who leave an all-play-all early are left out of the standings.
    DropEarlyLeavers(bool),
    /// Undoes a withdrawal, with its forfeits and its byes in the rounds still to be paired. The
    /// byes that were booked come back.
    Return(StartNo),
    /// Gives or takes away a bye, in a round in which the player has no game.
    Bye { player: StartNo, round: Round, kind: Option<ByeKind> },
    /// Sets a player's penalty or bonus for a round. Zero takes it away.
    Adjust { player: StartNo, round: Option<Round>, points: Points },
    /// No two of these may meet in the rounds still to be paired.
    KeepApart(Vec<StartNo>),
    /// Ends the ban at this index in [`EventRules::forbidden`].
    Allow(usize),
    /// Enters or corrects a result.
    Result { game: usize, result: GameResult },
    /// Gives a game that is in doubt its result and round.
    Settle { game: usize, result: GameResult, round: Option<Round> },
    /// Sets a game's day, and whether it is rated.
    Mark { game: usize, date: Option<Date>, unrated: bool },
    /// Gives a game's players each other's colours. The result stays with the players.
    Reverse(usize),
    /// Adds a game by hand.
    Add {
        white: StartNo,
        black: StartNo,
        round: Option<Round>,
        date: Option<Date>,
        result: GameResult,
    },
    /// Takes a game out.
    Drop(usize),
    /// Adds an unrated game between the same two in the same round, with the colours reversed.
    PlayOff(usize),
    /// Adds a game with the colours reversed on every board. Later rounds are paired so too.
    Double(Round),
    /// Two players change places in a round.
    Swap { round: Round, players: [StartNo; 2] },
    /// Takes out the last round's games. The byes that were asked for stay, and so do withdrawals.
    TakeBack,
    /// Sets the tie-breaks. `None` is the usual list.
    Tiebreaks(Option<TiebreakOrder>),
    /// Sets the edition of the tie-break rules. `None` goes by the date.
    Edition(Option<Edition>),
    /// Says what kind of event it was, where its file does not or is wrong.
    CountAs(Kind),
    /// Sets the prize list, as it was typed.
    Prizes(Option<String>),
    /// Sets the address of the event's pages, as it was typed. An empty one takes it away.
    WebAddress(String),
    /// Sets the rating that the unrated are taken to have when fairness is measured.
    UnratedAs(Option<Rating>),
    /// Sets a final place by a ruling.
    Place(Placing),
    /// Takes back the ruling on a player's place.
    Unplace(StartNo),
    /// Goes by the places that the file printed, or with `false` by the calculation.
    UsePublished(bool),
}

/// An event after a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changed {
    /// The event as it now is.
    pub event: Event,
    /// What was done, in a sentence or two.
    pub summary: String,
}

/// Why a change was not made. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ChangeError(String);

impl From<Faults> for ChangeError {
    fn from(faults: Faults) -> Self {
        Self(format!("That cannot be done: {faults}."))
    }
}

impl From<SpecError> for ChangeError {
    fn from(error: SpecError) -> Self {
        Self(error.0)
    }
}

impl From<&str> for ChangeError {
    fn from(cause: &str) -> Self {
        Self(cause.to_owned())
    }
}

/// The summary of a change.
type Done = Result<String, ChangeError>;

/// A change in the making.
struct ChangeInProgress<'e> {
    before: &'e Event,
    draft: Draft,
    /// How the summary writes a player's name.
    spell: fn(&str) -> String,
}

impl Change {
    /// # Errors
    /// If the event would no longer be sound, or the change does not fit its kind or stage.
    pub fn apply(self, event: &Event) -> Result<Changed, ChangeError> {
        self.apply_in(ChangeInProgress::new(event))
    }

    /// The same for a summary that is stored. Its names are as the event writes them, so that they
    /// can be found again, and withheld.
    pub(crate) fn apply_for_record(self, event: &Event) -> Result<Changed, ChangeError> {
        self.apply_in(ChangeInProgress { spell: str::to_owned, ..ChangeInProgress::new(event) })
    }

    fn apply_in(self, mut editor: ChangeInProgress<'_>) -> Result<Changed, ChangeError> {
        self.check_fits_teams(editor.before)?;
        let summary = match self {
            Self::Terms(terms) => editor.set_terms(terms.0, terms.1),
            Self::Enter(players) => editor.enter(players),
            Self::Amend(player) => editor.amend(player),
            Self::Arrive { player, arrived } => editor.arrive(player, arrived),
            Self::Remove(player) => editor.remove(player),
            Self::Split { player, games, name } => editor.split(player, &games, name.as_deref()),
            Self::Renumber { player, to } => editor.move_to(player, to),
            Self::Seed { lots } => editor.seed(lots),
            Self::Withdraw(player) => editor.withdraw(player),
            Self::Annul(player) => editor.annul(player),
            Self::DropEarlyLeavers(drops) => Ok(editor.drop_early_leavers(drops)),
            Self::Return(player) => editor.take_in_again(player),
            Self::Bye { player, round, kind } => editor.set_bye(player, round, kind),
            Self::Adjust { player, round, points } => editor.adjust(player, round, points),
            Self::KeepApart(players) => editor.keep_apart(players),
            Self::Allow(at) => editor.allow(at),
            Self::Result { game, result } => editor.set_result(game, result),
            Self::Settle { game, result, round } => editor.settle(game, result, round),
            Self::Mark { game, date, unrated } => editor.mark(game, date, unrated),
            Self::Reverse(game) => editor.reverse(game),
            Self::Add { white, black, round, date, result } => {
                editor.add([white, black], round, date, result)
            }
            Self::Drop(game) => editor.drop_game(game),
            Self::PlayOff(game) => editor.play_off(game),
            Self::Double(round) => editor.double(round),
            Self::Swap { round, players } => editor.swap(round, players),
            Self::TakeBack => editor.take_back(),
            Self::Tiebreaks(list) => editor.set_tiebreaks(list),
            Self::Edition(edition) => editor.set_edition(edition),
            Self::CountAs(kind) => editor.count_as(kind),
            Self::Prizes(list) => editor.set_prizes(list),
            Self::WebAddress(typed) => editor.set_web_address(&typed),
            Self::UnratedAs(rating) => editor.set_unrated_as(rating),
            Self::Place(placing) => editor.place(placing),
            Self::Unplace(player) => editor.unplace(player),
            Self::UsePublished(stands) => editor.use_published(stands),
        }?;
        editor.finish(summary)
    }
}

impl<'e> ChangeInProgress<'e> {
    fn new(before: &'e Event) -> Self {
        Self { before, draft: before.to_draft(), spell: forename_first }
    }

    fn finish(mut self, summary: String) -> Result<Changed, ChangeError> {
        if !self.has_teams() {
            self.fit_schedule()?;
            self.follow_nights();
            self.follow_with_byes();
        }
        let event = self.draft.validate()?;
        teams::check_bracket(self.before, &event)?;
        Ok(Changed { event, summary })
    }

    /// For a change whose faults are the whole of its refusal.
    fn check_draft(&self) -> Result<(), ChangeError> {
        self.draft.clone().validate().map(drop).map_err(|faults| ChangeError(format!("{faults}.")))
    }

    /// The player's name as it was before the change, for a sentence.
    fn name(&self, no: StartNo) -> Result<String, ChangeError> {
        self.label(no).map(self.spell)
    }

    /// The same as the event writes it.
    fn label(&self, no: StartNo) -> Result<&'e str, ChangeError> {
        let missing = || ChangeError(format!("There is no player with the number {no}."));
        self.before.player(no).map(|_| self.before.label(no)).ok_or_else(missing)
    }

    fn has_teams(&self) -> bool {
        self.before.team_play().is_some()
    }

    fn has_begun(&self) -> bool {
        !self.before.games().is_empty()
    }
}

/// The first round that has not been paired, if the event has rounds and room for another.
fn next_round(event: &Event) -> Option<Round> {
    Round::new(event.rounds()? + 1)
}

fn has_rounds_to_pair(event: &Event) -> bool {
    event.rounds() < event.rules().planned_rounds.map(Round::number)
}

#[cfg(test)]
mod tests;
