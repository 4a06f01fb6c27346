//! Makes a site's files a few at a time, so that neither they nor the calculations behind them are
//! ever all in memory.

use std::collections::{BTreeSet, HashMap};

use wallchart_core::book::{EventGames, PoolNo, RatingStatement, SitePart};

use crate::{MANIFEST, Manifest, Site, SiteFile, pages::Part};

/// The pages that are made together have about so many rows of tables.
const ROWS_AT_ONCE: usize = 4_000;

/// A pool is rated again for each batch of people. So a batch has at least this many rows, and
/// there are at most so many batches.
const FEWEST_ROWS_IN_A_BATCH: usize = 20_000;
const MOST_BATCHES: usize = 32;

/// Calls its second argument with each number below its first, on any threads, and gives all that
/// came of it in the order of the numbers.
pub type Runner = fn(usize, &(dyn Fn(usize) -> Vec<SiteFile> + Sync)) -> Vec<SiteFile>;

/// The [`Runner`] for one thread.
pub fn one_by_one(count: usize, make: &(dyn Fn(usize) -> Vec<SiteFile> + Sync)) -> Vec<SiteFile> {
    (0..count).flat_map(make).collect()
}

/// What pages need of the rating calculations.
#[derive(Default)]
pub(crate) struct Calculations {
    /// For each pool, those of one batch of people that have a game, by person and then by day.
    statements: Vec<(PoolNo, Vec<RatingStatement>)>,
    /// For each event, from all the batches so far.
    event_games: HashMap<usize, Vec<EventGames>>,
}

impl Calculations {
    /// Takes the next batch. Its people's indexes rise, and are above those of earlier batches.
    fn load(&mut self, site: &Site, people: &[usize]) {
        self.statements.clear();
        for pool in &site.pools {
            let playing = people.iter().copied().filter(|&person| !pool.days(person).is_empty());
            let mut statements = site.lists.statements_of(pool.no, playing);
            statements.retain(|statement| statement.listing.change.played > 0);
            for (event, games) in statements.iter().flat_map(RatingStatement::games_by_event) {
                self.event_games.entry(event).or_default().push(games);
            }
            self.statements.push((pool.no, statements));
        }
    }

    /// Of somebody in the present batch, the oldest first.
    pub fn statements(&self, pool: PoolNo, person: usize) -> &[RatingStatement] {
        let found = self.statements.iter().find(|(no, _)| *no == pool);
        let all = found.map_or(&[][..], |(_, statements)| statements);
        let before = |person: usize| all.partition_point(|it| it.listing.person < person);
        &all[before(person)..before(person + 1)]
    }

    pub fn event_games(&self, event: usize) -> &[EventGames] {
        self.event_games.get(&event).map_or(&[], Vec::as_slice)
    }
}

impl Site {
    /// Every file, in order of its path. A large site does not fit in memory: see [`Site::make_files`].
    pub fn files(&self) -> Vec<SiteFile> {
        let mut files = Vec::new();
        let Ok(_) = self.make_files(one_by_one, |more| {
            files.extend(more);
            Ok::<(), std::convert::Infallible>(())
        });
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        files
    }

    /// Hands every file to `take`, a few at a time and always in the same order. The last is that
    /// of the manifest, which it also gives.
    ///
    /// # Errors
    /// It stops at the first error of `take`.
    pub fn make_files<E>(
        &self,
        run: Runner,
        mut take: impl FnMut(Vec<SiteFile>) -> Result<(), E>,
    ) -> Result<Manifest, E> {
        let mut paths = BTreeSet::new();
        let mut make = |parts: &[Part], calculations: &Calculations| {
            runs_of(parts, ROWS_AT_ONCE, |part| part.rows(self)).try_for_each(|parts| {
                let files = run(parts.len(), &|at| parts[at].files(self, calculations));
                paths.extend(files.iter().map(|file| file.path.clone()));
                take(files)
            })
        };
        let mut calculations = Calculations::default();
        for people in self.batches(&Vec::from_iter(0..self.lists.people().all().len())) {
            calculations.load(self, people);
            if self.has(SitePart::Players) {
                make(&Vec::from_iter(people.iter().copied().map(Part::Person)), &calculations)?;
            }
        }
        calculations.statements.clear();
        make(&Part::all_but_people(self), &calculations)?;
        let manifest = Manifest { paths, hidden: self.hidings.len() };
        take(vec![SiteFile::new(MANIFEST, manifest.to_string())])?;
        Ok(manifest)
    }

    /// One file, made by itself.
    pub(crate) fn file(&self, path: &str) -> Option<SiteFile> {
        let (part, mut calculations) = (Part::with_path(self, path), Calculations::default());
        for people in self.batches(&part.people(self)) {
            calculations.load(self, people);
        }
        part.files(self, &calculations).into_iter().find(|file| file.path == path)
    }

    fn batches<'a>(&'a self, people: &'a [usize]) -> impl Iterator<Item = &'a [usize]> {
        let rows = |&person: &usize| Part::Person(person).rows(self);
        let all_rows: usize = people.iter().map(rows).sum();
        runs_of(people, FEWEST_ROWS_IN_A_BATCH.max(all_rows / MOST_BATCHES), rows)
    }
}

/// Cuts items into runs, each of which ends as soon as it has so many rows.
fn runs_of<T>(items: &[T], most: usize, rows: impl Fn(&T) -> usize) -> impl Iterator<Item = &[T]> {
    let mut so_far = 0;
    items.split_inclusive(move |item| {
        so_far += rows(item);
        let is_full = so_far >= most;
        if is_full {
            so_far = 0;
        }
        is_full
    })
}
