//! Running a team event: its teams, fixtures and cards.
//!
//! A [`TeamChange`] is to a team event what a [`Change`](super::Change) is to any other. It is a
//! type of its own so that the app's first load does without it.

mod card;
mod cup;
mod divisions;
mod entries;
mod fixtures;
mod list;
mod offers;
mod rounds;
mod schedule;
mod squads;
mod terms;
#[cfg(test)]
mod tests;
mod venues;
mod versions;
mod warnings;
mod withdrawals;

pub use card::{CardRow, Seated, card_rows};
pub(super) use cup::check_bracket;
pub use cup::teams_left_in;
pub use divisions::Divisions;
pub use entries::transfer_team;
pub use list::{new_division, new_match, new_team_events, read_teams};
pub use offers::{Offer, Offers};
pub use rounds::pair_next_teams;
pub use schedule::FixturePlan;
pub use terms::TeamSettings;
pub use versions::same_team;

use super::{ChangeError, Changed, Done};
use crate::event::{
    BySide, ByeKind, Colour, Date, Draft, Event, GameResult, Kind, Match, MatchCard, MatchNo,
    MatchResult, Penalty, Player, Round, Side, StartNo, Team, TeamNo, TeamPlay,
};

/// Something that the controller of a team event does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TeamChange {
    /// Sets the details and the rules.
    Terms(Box<TeamSettings>),
    /// Adds teams after the last, whatever numbers they have.
    Enter(Vec<Team>),
    /// Sets the names, club and night of the team that has the same number.
    Amend(Team),
    /// Takes out a team that has not played, with its fixtures.
    Remove(TeamNo),
    /// Gives a team another number, and moves those between.
    Renumber { team: TeamNo, to: TeamNo },
    /// Numbers the teams by the ratings of their squads, or with a seed by lot.
    Seed { lots: Option<u64> },
    /// In a Swiss the team is not paired again. Otherwise it forfeits the matches that are left.
    Withdraw(TeamNo),
    /// Withdraws a team from a league, and makes all its matches void.
    Annul(TeamNo),
    /// Ends a withdrawal.
    Return(TeamNo),
    /// Gives or takes away a bye in a Swiss.
    Bye { team: TeamNo, round: Round, kind: Option<ByeKind> },
    /// Adds players to the end of a squad. Those whom the event has already are not entered again.
    Register { team: TeamNo, players: Vec<Player> },
    /// Moves a player to this index in a squad, or with `None` takes them out of it.
    Reorder { team: TeamNo, player: StartNo, to: Option<usize> },
    /// Makes a league's fixture list, in place of any that has not begun.
    Schedule(FixturePlan),
    /// Draws a cup's next round: by the seeds, or with a seed by lot.
    Draw { lots: Option<u64> },
    /// Takes out the last round of a Swiss or a cup.
    Unpair,
    /// Adds a fixture by hand.
    Add { teams: BySide<TeamNo>, round: Option<Round>, date: Option<Date> },
    /// Changes one match.
    Match(MatchNo, MatchChange),
    /// Adds a penalty or a bonus.
    Penalise(Penalty),
    /// Takes one away.
    Pardon(Penalty),
}

/// A change to one match. A `row` is an index into its [`card_rows`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum MatchChange {
    /// Gives it another day. The games that had the old day follow.
    Move(Option<Date>),
    /// Says where its result comes from.
    Rule(MatchResult),
    /// The away team becomes the home team.
    SwapVenue,
    /// Sets the home team's colour on board 1, and so the colours of every board.
    Colours(Colour),
    /// Says who went through from a level match in a cup.
    PlayOff(Option<Side>),
    /// Takes it out, with its games.
    Remove,
    /// Names the player on a board.
    Seat { board: u16, side: Side, who: Seated },
    /// Enters or corrects a result, which is given from the home side.
    Result { row: usize, result: GameResult },
}

/// A change in the making.
struct TeamEdit<'e> {
    before: &'e Event,
    /// The teams and matches of `before`.
    was: &'e TeamPlay,
    draft: Draft,
}

impl TeamChange {
    /// # Errors
    /// If the event would no longer be sound, or the change does not fit its kind or stage.
    pub fn apply(self, event: &Event) -> Result<Changed, ChangeError> {
        let mut edit = TeamEdit::new(event)?;
        let summary = match self {
            Self::Terms(terms) => edit.set_terms(*terms),
            Self::Enter(teams) => edit.enter(teams),
            Self::Amend(team) => edit.amend(team),
            Self::Remove(team) => edit.remove(team),
            Self::Renumber { team, to } => edit.move_to(team, to),
            Self::Seed { lots } => edit.seed(lots),
            Self::Withdraw(team) => edit.withdraw(team),
            Self::Annul(team) => edit.annul(team),
            Self::Return(team) => edit.take_in_again(team),
            Self::Bye { team, round, kind } => edit.set_bye(team, round, kind),
            Self::Register { team, players } => edit.register(team, players),
            Self::Reorder { team, player, to } => edit.reorder(team, player, to),
            Self::Schedule(plan) => edit.schedule(&plan),
            Self::Draw { lots } => edit.draw_round(lots),
            Self::Unpair => edit.unpair(),
            Self::Add { teams, round, date } => edit.add_fixture(teams, round, date),
            Self::Match(no, change) => change.make(no, &mut edit),
            Self::Penalise(penalty) => edit.penalise(penalty),
            Self::Pardon(penalty) => edit.pardon(&penalty),
        }?;
        edit.finish(summary)
    }
}

impl MatchChange {
    fn make(self, no: MatchNo, edit: &mut TeamEdit) -> Done {
        let at = edit.was.match_index(no).ok_or("There is no such match.")?;
        match self {
            Self::Move(day) => Ok(edit.move_match(at, day)),
            Self::Rule(result) => edit.rule(at, result),
            Self::SwapVenue => Ok(edit.swap_venue(at)),
            Self::Colours(colour) => Ok(edit.set_colours(at, colour)),
            Self::PlayOff(winner) => edit.set_play_off(at, winner),
            Self::Remove => edit.remove_match(at),
            Self::Seat { board, side, who } => edit.seat(at, board, side, who),
            Self::Result { row, result } => edit.set_result(at, row, result),
        }
    }
}

impl<'e> TeamEdit<'e> {
    fn new(before: &'e Event) -> Result<Self, ChangeError> {
        let was = before.team_play().ok_or("This is not a team event.")?;
        Ok(Self { before, was, draft: before.to_draft() })
    }

    fn finish(mut self, summary: String) -> Result<Changed, ChangeError> {
        // A kind that was only inferred must not change with the matches.
        let kind = self.kind();
        self.play().rules.kind.get_or_insert(kind);
        self.follow_with_byes();
        let event = self.draft.validate()?;
        check_bracket(self.before, &event)?;
        Ok(Changed { event, summary })
    }

    fn play(&mut self) -> &mut TeamPlay {
        self.draft.team_play.get_or_insert_default()
    }

    fn kind(&self) -> Kind {
        self.was.kind()
    }

    /// The team as it was before the change.
    fn team(&self, no: TeamNo) -> Result<&'e Team, ChangeError> {
        self.was.team(no).ok_or_else(|| ChangeError(format!("There is no team number {no}.")))
    }

    fn team_mut(&mut self, no: TeamNo) -> Result<&mut Team, ChangeError> {
        Ok(self
            .play()
            .teams
            .iter_mut()
            .find(|team| team.no == no)
            .ok_or("There is no such team.")?)
    }

    /// Each match as it was before the change, with its card.
    fn matches(&self) -> impl Iterator<Item = (&'e Match, &'e MatchCard)> + use<'e> {
        self.was.matches.iter().zip(self.before.match_cards())
    }

    /// Takes matches out, with their games and penalties.
    fn drop_matches(&mut self, goes: impl Fn(&Match) -> bool) {
        let play = self.draft.team_play.get_or_insert_default();
        play.matches.retain(|it| !goes(it));
        let stays = |no: MatchNo| play.matches.binary_search_by_key(&no, |it| it.no).is_ok();
        play.penalties.retain(|penalty| penalty.in_match.is_none_or(stays));
        self.draft.games.retain(|game| game.in_match.is_none_or(|it| stays(it.no)));
    }
}

/// Whether any name or result has been entered for a match.
fn is_begun((of, card): (&Match, &MatchCard)) -> bool {
    matches!(of.result, MatchResult::Score(_)) || !card.lines.iter().all(card::is_blank)
}

/// The last round that has a match, or 0.
fn last_round(play: &TeamPlay) -> u8 {
    play.last_round().map_or(0, Round::number)
}
