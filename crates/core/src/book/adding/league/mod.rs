//! Files a team event. A league that the book has already is brought up to date, and stays one event.
//!
//! | The file | What happens |
//! | --- | --- |
//! | only adds to the book's version | It is taken in unasked. |
//! | differs on some match, or is the whole league and lacks something | It is held back. |
//! | has games that another event has | They move to the league, or are not rated in it. |

mod merge;
mod revision;
mod versions;

use self::{
    revision::Revision,
    versions::{Update, Versions},
};
use super::{
    Arrival, Filing, Held, Hold, Resolution,
    differences::{changes, common_games, respellings},
    indexed,
    replacing::{gives_way, transfers},
};
use crate::{
    book::{BookError, BookEvent, Correction},
    event::MatchCard,
    rating::Speed,
    repeats::Overlap,
    sorting::CompactSort,
    words::{capitalised, listed},
};

impl Filing<'_> {
    /// `speed` is its rate of play, and `lacking` the same if the book has no pool for that.
    pub(super) fn receive_league(
        &mut self,
        mut new: BookEvent,
        arrival: Arrival,
        [speed, lacking]: [Option<Speed>; 2],
    ) -> Result<(), BookError> {
        let (replaces, title) = (arrival.resolution == Some(Resolution::Replace), new.title());
        let revision = self.revision(&new, speed, replaces)?;
        if let Some(revision) = &revision {
            let old = &self.book.events[revision.number];
            let is_in_doubt = !revision.differences.is_empty() || revision.loses();
            let moves_it = arrival.pool.is_some() && new.pool != old.pool;
            let is_same = if replaces {
                revision.event == old.event
            } else {
                revision.adds.is_empty() && !is_in_doubt
            };
            match arrival.resolution {
                _ if is_same && !moves_it => {
                    self.say(format!(
                        "“{title}” is already in the rating list (its ID is {}). It is counted only once.",
                        old.id
                    ));
                    return Ok(());
                }
                Some(Resolution::Separate) => return self.file(new, arrival, lacking),
                None if is_in_doubt || moves_it => {
                    let cause = format!(
                        "{title} is another version of {} ({}, on the {} list). Compared with \
                         that one, {}",
                        old.title(),
                        old.id,
                        old.pool,
                        revision.in_words()
                    );
                    self.intake.held.push(Held { arrival, hold: Hold::Overlap, cause });
                    return Ok(());
                }
                None | Some(Resolution::NewGames | Resolution::Replace) => {}
            }
            new.event = revision.event.clone();
            if !(replaces && moves_it) {
                new.pool.clone_from(&old.pool);
            }
        }
        let earlier = revision.as_ref().map(|it| it.number);
        let mut others = self.overlaps(&indexed(&new, speed));
        let own = earlier.map(|event| {
            let found = others.extract_if(.., |it| it.event == event).next();
            found.unwrap_or(Overlap::without_games(event))
        });
        others.retain(|it| !it.games.is_empty() && !it.are_return_games);
        let is_plain = || self.are_plain(&new, &others);
        match arrival.resolution {
            Some(Resolution::Separate) => others.clear(),
            None if !is_plain() => {
                let cause = common_games(&new, &self.beside(&others));
                self.intake.held.push(Held { arrival, hold: Hold::Overlap, cause });
                return Ok(());
            }
            None | Some(Resolution::NewGames | Resolution::Replace) => {}
        }
        if own.is_none() && others.is_empty() {
            return self.file(new, arrival, lacking);
        }
        if let (None, None, Some(closest)) = (&own, &arrival.pool, others.first()) {
            new.pool.clone_from(&self.book.events[closest.event].pool);
        }
        self.file_league(new, revision.zip(own), others, &arrival)
    }

    /// `None` if the book has no version of this league.
    fn revision(
        &mut self,
        new: &BookEvent,
        speed: Option<Speed>,
        replaces: bool,
    ) -> Result<Option<Revision>, BookError> {
        let overlaps = self.index.overlaps(&indexed(new, speed));
        let olds = self.book.events.iter().enumerate().filter(|(at, _)| !self.removed.contains(at));
        let versions = olds.filter_map(|(at, old)| {
            let games = overlaps.iter().find(|it| it.event == at).map_or(&[][..], |it| &it.games);
            Some((at, Versions::of(new, old, games)?))
        });
        let closeness = |it: &Versions| {
            (it.count(Update::Nothing), it.common.matches.len(), it.common.teams.len())
        };
        let Some((number, versions)) = versions.max_by_key(|(_, it)| closeness(it)) else {
            return Ok(None);
        };
        Revision::new(number, &versions, replaces).map(Some)
    }

    /// The events in `others` give way to the league if they can, and otherwise share out the games.
    fn file_league(
        &mut self,
        mut new: BookEvent,
        earlier: Option<(Revision, Overlap)>,
        others: Vec<Overlap>,
        arrival: &Arrival,
    ) -> Result<(), BookError> {
        let replaces = arrival.resolution == Some(Resolution::Replace);
        let is_only = others.len() == 1;
        let (mut whole, part): (Vec<Overlap>, Vec<Overlap>) = others.into_iter().partition(|it| {
            let old = &self.book.events[it.event];
            let is_contained = it.games.len() == old.event.games().len();
            let has_only_games = old.event.match_cards().iter().all(MatchCard::has_games);
            let beside = [(old, it)];
            has_only_games
                && match replaces {
                    true => gives_way(old, &new, it, is_only),
                    false => {
                        is_contained
                            && old.pool == new.pool
                            && changes(&new, &beside).is_empty()
                            && respellings(&new, &beside).is_none()
                    }
                }
        });
        if !replaces {
            let shared = self.leave_to_others(&mut new, &part)?;
            self.intake.summary.extend(shared);
        }
        for (old, _) in self.beside(&whole) {
            new.corrections.extend(old.corrections.iter().cloned());
        }
        let gone = Vec::from_iter(self.beside(&whole).iter().map(|(old, _)| old.title()));
        let elsewhere = if replaces { part.iter().map(|it| it.games.len()).sum() } else { 0 };
        match earlier {
            Some((revision, own)) => {
                self.bring_up_to_date(&mut new, &revision, arrival);
                if !gone.is_empty() {
                    self.say(format!("It replaces {}.", listed(gone)));
                }
                whole.push(own);
                whole.iter().for_each(|overlap| self.remove(overlap.event));
                self.insert(new);
            }
            None if whole.is_empty() => self.add_new(new),
            None => self.supersede(new, &whole, elsewhere, &arrival.note),
        }
        let new = self.book.events[self.book.events.len() - 1].clone();
        let beside = self.beside(&whole).into_iter();
        let mut all =
            Vec::from_iter(beside.flat_map(|(old, it)| transfers(self.lists, old, None, &new, it)));
        for overlap in part.iter().filter(|_| replaces) {
            all.extend(self.cut(&new, overlap, &arrival.note)?);
        }
        self.transfers.push(all);
        self.intake.replaced |= replaces;
        Ok(())
    }

    /// Only a change to what the book had is kept among the corrections.
    fn bring_up_to_date(&mut self, new: &mut BookEvent, revision: &Revision, arrival: &Arrival) {
        let old = &self.book.events[revision.number];
        new.id.clone_from(&old.id);
        new.corrections.extend(old.corrections.iter().cloned());
        new.corrections.compact_sort_by_key(|correction| correction.on);
        let (title, file) = (old.title(), new.source.clone());
        let loses = revision.loses();
        let renamed = Some(new.title()).filter(|now| *now != title);
        let renamed = renamed.map(|now| format!(" It is now called {now}.")).unwrap_or_default();
        if arrival.resolution == Some(Resolution::Replace)
            && (loses || !revision.differences.is_empty())
        {
            let how = if revision.is_whole { "replaced" } else { "corrected" };
            let by = format!("by {file}: {}", revision.in_words());
            let change = format!("{} {by}", capitalised(how));
            new.corrections.push(Correction { on: self.today, change, note: arrival.note.clone() });
            return self.say(format!("{title} is {how} {by}{renamed}"));
        }
        let mut summary = match &revision.adds[..] {
            [] => format!("{file} has no new result for {title}."),
            adds => format!("{title} is updated from {file}, with {}.", listed(adds)),
        };
        if loses {
            summary +=
                &format!(" It keeps {}, which the file does not have.", listed(&revision.lacks));
        }
        if !revision.differences.is_empty() {
            let differences = revision.differences.join("; ");
            summary += &format!(
                " Where the file differs, the rating list keeps its own version. In that file, \
                 {differences}."
            );
        }
        self.say(summary + &renamed);
    }
}
