//! What a book takes from a federation's list: its own people, and never the whole.

use super::{BookError, Lists, PoolNo};
use crate::{
    event::Date,
    people::{EntrySource, FederationList, ListedPlayer, some_people},
    rating::CopiedLines,
    sorting::CompactSort,
    words::grouped_count,
};

impl Lists {
    /// The lines of everybody in the book, and of the members of any clubs that are named, with the
    /// ratings that suit a pool on a day.
    ///
    /// # Errors
    /// If the list has no such club, or none of these people.
    pub fn copy_from(
        &self,
        list: &FederationList,
        pool: PoolNo,
        day: Option<Date>,
        clubs: &[String],
    ) -> Result<CopiedLines, BookError> {
        let title = list.summary().title();
        let starting = Vec::from_iter(self.book.pools.iter().map(|it| it.starting_list.to_vec()));
        let starting = starting.iter().map(|lines: &Vec<ListedPlayer>| EntrySource::List(lines));
        let events = self.book.events.iter().map(|filed| EntrySource::Event(&filed.event));
        let mut lines = list.lines_of(&Vec::from_iter(starting.chain(events)));
        let in_doubt = lines.extract_if(.., |it| it.is_in_doubt).map(|it| it.line.name);
        let mut in_doubt = Vec::from_iter(in_doubt);
        in_doubt.compact_sort_unstable();
        in_doubt.dedup();
        for club in clubs {
            let members = list.members_of(club);
            if members.is_empty() {
                return Err(BookError(format!("The {title} has no club called \"{club}\".")));
            }
            lines.retain(|known| members.iter().all(|it| it.line.id != known.line.id));
            lines.extend(members);
        }
        if lines.is_empty() {
            return Err(BookError(format!(
                "Only people who are in this rating list are imported from the {title}, and none \
                 of them is on it. Add their events first, or name a club whose members you want \
                 to import."
            )));
        }
        let scheme = self.scheme_on(pool, day.unwrap_or(Date::FIRST));
        let mut copied = CopiedLines::new(list.summary(), lines, scheme, self.stored(pool).speed());
        let (all, taken) = (list.summary().people as usize, copied.players.len());
        copied.notes.push(format!(
            "The {title} has {}, of whom {taken} are imported.",
            grouped_count(all, "player")
        ));
        copied.notes.extend(some_people(in_doubt.into_iter()).map(|names| {
            format!(
                "It has more than one player with each of these names, so they are not imported: \
                 {names}."
            )
        }));
        Ok(copied)
    }
}
