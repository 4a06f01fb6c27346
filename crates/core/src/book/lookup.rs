//! Finding an event in a book, and somebody's games in it.

use super::{BookError, Lists};
use crate::{
    event::{StartNo, congresses},
    words::{key_slug, some_of},
};

impl Lists {
    /// The event with this id, or else the only one with this text in its id or title.
    ///
    /// # Errors
    /// If it fits none, or several.
    pub fn event_named(&self, text: &str) -> Result<usize, BookError> {
        let events = &self.book.events;
        let wanted = key_slug(text);
        let fits = |at: &usize| {
            !wanted.is_empty()
                && (events[*at].id.contains(&wanted)
                    || key_slug(&events[*at].title()).contains(&wanted))
        };
        let found: Vec<usize> = match events.iter().position(|filed| filed.id == text) {
            Some(at) => vec![at],
            None => (0..events.len()).filter(fits).collect(),
        };
        match (&found[..], some_of(found.iter().map(|&at| &*events[at].id))) {
            (&[at], _) => Ok(at),
            (_, Some(ids)) => {
                Err(BookError(format!("\"{text}\" matches more than one event: {ids}.")))
            }
            (_, None) => Err(BookError(format!("The rating list has no event called \"{text}\"."))),
        }
    }

    /// The indices of the sections of an event's congress, its own too.
    pub fn sections_of(&self, event: usize) -> Vec<usize> {
        let details = |at: usize| self.book.events[at].event.details();
        let is_kin = |&at: &usize| {
            let ids = details(at).congress.as_ref().zip(details(event).congress.as_ref());
            details(at).name == details(event).name || ids.is_some_and(|(a, b)| a.id == b.id)
        };
        let kin = Vec::from_iter((0..self.book.events.len()).filter(is_kin));
        let events = Vec::from_iter(kin.iter().map(|&at| &self.book.events[at].event));
        let all = congresses(&events).into_iter();
        let mut all = all.map(|sections| Vec::from_iter(sections.into_iter().map(|at| kin[at])));
        all.find(|sections| sections.contains(&event)).unwrap_or_default()
    }

    /// The indices in an event of the games between two people, each with `true` if the first named
    /// is the game's first player.
    pub fn games_between(&self, event: usize, people: [usize; 2]) -> Vec<(usize, bool)> {
        let Some(played) = self.book.events.get(event).map(|filed| &filed.event) else {
            return Vec::new();
        };
        let person = |no| self.people.playing(event, played.index_of(no)?);
        let between = |(at, game): (usize, &crate::event::Game)| {
            let pair = [person(game.first)?, person(game.second)?];
            (pair == people || pair == [people[1], people[0]]).then_some((at, pair == people))
        };
        played.games().iter().enumerate().filter_map(between).collect()
    }

    /// The indexes in an event of a person's games.
    pub fn games_of(&self, event: usize, person: usize) -> Vec<usize> {
        let players = self.players_of(event, person);
        let games = self.book.events.get(event).map_or(&[][..], |filed| filed.event.games());
        let is_theirs = |&index: &usize| {
            [games[index].first, games[index].second].iter().any(|no| players.contains(no))
        };
        (0..games.len()).filter(is_theirs).collect()
    }

    /// A person's starting numbers in an event. They have several if it spells them in several ways.
    pub fn players_of(&self, event: usize, person: usize) -> Vec<StartNo> {
        let appearances = self.people.all()[person].appearances.iter();
        let there = appearances.filter(|appearance| appearance.event == event);
        there.map(|it| self.book.events[event].event.players()[it.player].no).collect()
    }
}
