//! An event that is scored by Keizer.

use super::{Event, Kind, Round, StartNo, Total};
use crate::{SpecError, pairing::System, standings::Keizer};

impl Event {
    /// Its lists, if it names Keizer as its system and its rounds are known.
    pub fn keizer(&self) -> Option<&Keizer> {
        let is_swiss = self.rules().kind.is_none_or(|kind| kind == Kind::Swiss);
        if !is_swiss || self.team_play().is_some() || self.rounds().is_none() {
            return None;
        }
        let lists = self.keizer.get_or_init(|| {
            let system: System = self.rules().pairing_system.as_deref()?.parse().ok()?;
            Some(Keizer::new(self, system.keizer()?))
        });
        lists.as_ref()
    }

    /// The same games, ranked as an event of this system: by Keizer totals, or else by points.
    ///
    /// # Errors
    /// If it is a team event, or the system is Keizer and the rounds are not known.
    pub fn scored_by(&self, system: &System) -> Result<Self, SpecError> {
        if self.team_play().is_some() {
            return Err(SpecError(
                "A scoring system such as Keizer cannot be used for the players of a team event."
                    .to_owned(),
            ));
        } else if system.keizer().is_some() && self.rounds().is_none() {
            let cause =
                "Keizer scoring needs the round of each game, and the rounds are not known.";
            return Err(SpecError(cause.to_owned()));
        }
        let mut draft = self.to_draft();
        draft.rules.pairing_system = Some(system.to_string());
        if system.keizer().is_some() {
            draft.rules.kind = Some(Kind::Swiss);
        }
        Ok(Self::from_valid(draft))
    }

    /// What a pairing sheet shows beside a name: the score or Keizer total before a round. A ladder
    /// has neither.
    pub fn total_before(&self, no: StartNo, round: Round) -> Option<Total> {
        match self.keizer() {
            Some(keizer) => {
                let had_joined = self.player(no)?.joined < Some(round);
                let total = keizer.after(round.number() - 1).totals[self.index_of(no)?];
                had_joined.then_some(total)
            }
            None if self.rules().kind == Some(Kind::Ladder) => None,
            None => self.score_before(no, round).map(Total::from),
        }
    }
}
