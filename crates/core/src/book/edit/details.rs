//! What the grading officer says of one person: their details, and an estimate.

use std::collections::BTreeMap;

use super::EditInProgress;
use crate::{
    SpecError,
    book::{BookError, Fact, Lists, PersonDetails, stored::Annotation},
    event::{Rating, Scale},
    people::forename_first,
};

impl EditInProgress<'_> {
    /// A birth date or sex is erased wherever the book has it.
    pub(super) fn clear(&mut self, who: &str, fact: Fact) -> Result<(), BookError> {
        let Lists { people, book, .. } = self.lists;
        let person = people.named(who)?;
        self.annotation(who)?;
        let is_theirs = |note: &&mut Annotation| people.mentioned(book, &note.who) == Some(person);
        for Annotation { details, .. } in self.book.people.iter_mut().filter(is_theirs) {
            match fact {
                Fact::Name => details.name = None,
                Fact::Id => details.id = Some(String::new()),
                Fact::Club => details.club = Some(String::new()),
                Fact::Born => details.born = None,
                Fact::Sex => details.sex = None,
            }
        }
        let erase = |born: &mut Option<_>, sex: &mut Option<_>| {
            born.take_if(|_| fact == Fact::Born).is_some()
                | sex.take_if(|_| fact == Fact::Sex).is_some()
        };
        for (pool, line) in people.listed_at(person) {
            let listed = &mut self.book.pools[pool].starting_list[line];
            erase(&mut listed.born, &mut listed.sex);
        }
        for appearance in &people.all()[person].appearances {
            let filed = &mut self.book.events[appearance.event];
            let mut draft = filed.event.to_draft();
            let player = &mut draft.players[appearance.player];
            if erase(&mut player.born, &mut player.sex) {
                filed.event = draft.validate()?;
            }
        }
        Ok(())
    }

    /// The person's name, and the latest note on them, which outranks any others.
    pub(super) fn annotation(
        &mut self,
        person: &str,
    ) -> Result<(String, &mut Annotation), BookError> {
        let Lists { people, book, .. } = self.lists;
        let person = people.named(person)?;
        let at = self
            .book
            .people
            .iter()
            .rposition(|annotation| people.mentioned(book, &annotation.who) == Some(person));
        let at = at.unwrap_or_else(|| {
            let who = people.mention(book, person);
            self.book.people.push(Annotation {
                who,
                details: PersonDetails::default(),
                estimates: BTreeMap::new(),
            });
            self.book.people.len() - 1
        });
        Ok((forename_first(&people.all()[person].name), &mut self.book.people[at]))
    }

    pub(super) fn estimate(
        &mut self,
        who: &str,
        pool: Option<&str>,
        rating: Option<Rating>,
    ) -> Result<String, BookError> {
        let (lists, Lists { people, book, .. }) = (self.lists, self.lists);
        let (pool, person) = (lists.pool(pool)?, people.named(who)?);
        let (name, pool_name) =
            (forename_first(&people.all()[person].name), &lists.stored(pool).name);
        for annotation in &mut self.book.people {
            if people.mentioned(book, &annotation.who) == Some(person) {
                annotation.estimates.remove(pool_name);
            }
        }
        let Some(rating) = rating else { return Ok(format!("{name} has no estimate.")) };
        if let Some(listed) = people.listed(book, person, pool.0).and_then(|line| line.rating) {
            return Err(BookError(format!(
                "{name} has {listed} on the starting list, and needs no estimate."
            )));
        }
        let first =
            lists.histories[pool.0].steps[person].first().map_or(self.today, |step| step.day);
        let scheme = lists.scheme_on(pool, first);
        let range = if scheme.scale() == Scale::Grade { 0..=300 } else { 100..=3000 };
        if !range.contains(&rating.0) {
            let (title, noun, (low, high)) = (scheme.title(), scheme.noun(), range.into_inner());
            return Err(SpecError(format!(
                "An estimate of a {title} {noun} must be from {low} to {high}."
            ))
            .into());
        }
        self.annotation(who)?.1.estimates.insert(pool_name.clone(), rating);
        Ok(format!("{name} starts from an estimate of {rating}."))
    }
}
