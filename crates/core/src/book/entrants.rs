use super::{Lists, Person, PoolNo, RatingStatus};
use crate::event::{Date, Player, Rating, StartNo};

impl Lists {
    /// Everybody, in the order of [`People::all`](super::People::all), as they would enter an event
    /// today: with the figure of the pool's latest list, as it was published if it is frozen,
    /// or that of a later official list which the ratings go on from.
    pub fn entrants(&self, pool: PoolNo, today: Date) -> Vec<Player> {
        let day = self.live_day(pool, today);
        let frozen = self.heading(pool, day).frozen;
        let mut published = vec![None; self.people.all().len()];
        if let Some(frozen) = frozen {
            let lines = self.people_on(frozen).into_iter().zip(&frozen.lines);
            lines.for_each(|(person, line)| {
                person.into_iter().for_each(|at| published[at] = line.rating)
            });
        }
        let entrant = |(at, person): (usize, &Person)| {
            let listing = self.listing(pool, at, day);
            let figure = published[at].or_else(|| listing.as_ref()?.change.new);
            let rating = figure.and_then(|figure| figure.try_into().ok()).map(Rating);
            Player {
                rating,
                estimated: rating.is_some()
                    && listing.is_some_and(|listing| listing.status != RatingStatus::Established),
                junior: person.junior,
                sex: person.sex,
                born: person.born,
                id: person.id.clone(),
                ids: person.ids.clone(),
                ratings: person.ratings.clone(),
                federation: person.federation.clone(),
                club: person.club.clone(),
                ..Player::new(StartNo(0), &person.name)
            }
        };
        self.people.all().iter().enumerate().map(entrant).collect()
    }
}
