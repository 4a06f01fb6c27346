//! Which of a book's pools is for which rate of play.

use super::{Book, BookError, Lists, Pool, PoolNo, Rules};
use crate::{
    event::{Date, Event, Scale},
    rating::{ListedPlayer, Scheme, Speed, by_speed::ListAtSpeed},
};

impl Lists {
    /// A person's rating on a day, in the pool that rates standard play by the same system.
    pub(super) fn standard_rating(&self, pool: PoolNo, person: usize, day: Date) -> Option<i32> {
        let is_standard = |&other: &PoolNo| {
            let scheme = self.scheme_on(other, day);
            scheme.speed() == Some(Speed::Standard)
                && scheme.name() == self.scheme_on(pool, day).name()
        };
        let standard = self.pools().map(|(other, _)| other).filter(|&other| other != pool);
        standard.filter(is_standard).find_map(|other| self.rating_on(other, person, day))
    }
}

impl Book {
    /// The first pool for an event's speed. An event that does not say is for the book's first pool.
    /// If no pool is for its speed, it gives that speed.
    pub(super) fn pool_for(&self, event: &Event) -> Result<Result<&Pool, Speed>, BookError> {
        let Some(speed) = self.pools[0].latest_scheme()?.speed_of(event) else {
            return Ok(Ok(&self.pools[0]));
        };
        Ok(self.pools.iter().find(|pool| pool.speed() == speed).ok_or(speed))
    }

    /// Adds a pool for a speed, with the latest rules of the first pool, and gives its name.
    pub(super) fn add_pool_for(&mut self, speed: Speed) -> Result<String, BookError> {
        let is_free =
            |name: &String| self.pools.iter().all(|pool| !pool.name.eq_ignore_ascii_case(name));
        let numbered = (2..).map(|number| format!("{speed} {number}"));
        let name =
            [speed.to_string()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let mut rules = self.pools[0].latest_rules().clone();
        let settings = rules.system.split(':').filter(|setting| !setting.starts_with("speed="));
        rules.system = settings.collect::<Vec<&str>>().join(":");
        self.pools.push(Pool::new(&name, rules.for_pool(&name)?));
        Ok(name)
    }

    /// Starts a pool that has no list from the first pool's, if that has ratings of its speed.
    /// It says so, in a sentence that begins with a space.
    pub(super) fn share_starting_list(&mut self, pool: usize) -> Result<String, BookError> {
        let (first, own) = (&self.pools[0], &self.pools[pool]);
        if !own.starting_list.is_empty() || own.speed() == first.speed() {
            return Ok(String::new());
        }
        let Some(mut players) = own.at_own_speed(&first.starting_list)?.players else {
            return Ok(String::new());
        };
        players.retain(|player| player.rating.is_some());
        let highest = players.iter().filter_map(|player| player.rating);
        if Scale::infer(highest) != own.latest_scheme()?.scale() {
            return Ok(String::new());
        }
        let said = format!(
            " The {} list starts from the {} ratings on the {} starting list.",
            own.name,
            own.speed(),
            first.name
        );
        (self.pools[pool].starts, self.pools[pool].starting_list) = (first.starts, players.into());
        Ok(said)
    }
}

impl Pool {
    /// The rate of play that it is for: as its system states, or else as its name says.
    pub fn speed(&self) -> Speed {
        let stated = self.latest_scheme().ok().and_then(|scheme| scheme.stated_speed());
        stated.or(Speed::named_in(&self.name)).unwrap_or(Speed::Standard)
    }

    /// What it takes from a list that may have ratings of several speeds.
    pub(super) fn at_own_speed(&self, list: &[ListedPlayer]) -> Result<ListAtSpeed, BookError> {
        Ok(ListAtSpeed::new(list, &self.latest_scheme()?, self.speed()))
    }

    fn latest_rules(&self) -> &Rules {
        &self.rules[self.rules.len() - 1]
    }

    fn latest_scheme(&self) -> Result<Scheme, BookError> {
        Ok(self.latest_rules().system.parse()?)
    }
}

impl Rules {
    /// In a pool called rapid, a system that states no speed is for rapid play.
    pub(super) fn for_pool(self, name: &str) -> Result<Self, BookError> {
        let Some(speed) = Speed::named_in(name) else { return Ok(self) };
        Ok(Self { system: self.system.parse::<Scheme>()?.at_speed(speed).to_string(), ..self })
    }
}
