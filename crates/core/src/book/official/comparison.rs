//! Where the book's figures differ from an official list's, and what the evidence says of why.
//!
//! The clues are a late result or correction, a different starting figure, games that one side
//! lacks, an opponent who differs, another K, and rounding. FIDE's `Gms` counts one month's games,
//! so it gives no count.

use std::collections::BTreeMap;

use super::{Month, OfficialLine, OfficialList};
use crate::{
    book::{
        BookError, ListDifference, Lists, PoolNo, RatingStatement, Reconciliation,
        reconcile::of_person,
    },
    event::{Date, Issuer, Sent},
    sorting::CompactSort,
    words::some_of,
};

/// An official list beside the book's figures on its eve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The list's month.
    pub month: Month,
    /// Of those who are on both.
    pub found: Reconciliation,
    /// Indices into [`People::all`](crate::book::People::all): those with a figure in the book who
    /// were not found on the official list.
    pub absent: Vec<usize>,
}

/// What is known of one person since the two were last side by side.
struct Evidence<'a> {
    line: &'a OfficialLine,
    /// Their line on the official list before, and its month.
    earlier: Option<(Month, &'a OfficialLine)>,
    statements: &'a [RatingStatement],
}

impl Lists {
    /// Compares the official list of a month, or with `None` the latest.
    ///
    /// # Errors
    /// If the pool has no such list.
    pub fn compare_official(
        &self,
        pool: PoolNo,
        month: Option<Month>,
    ) -> Result<Comparison, BookError> {
        let stored = self.stored(pool);
        let at = match month {
            Some(month) => stored.official_of(month)?,
            None => (stored.official.len().checked_sub(1))
                .ok_or_else(|| BookError("No official list has been imported.".to_owned()))?,
        };
        let (list, earlier) =
            (&stored.official[at], at.checked_sub(1).map(|at| &stored.official[at]));
        // Where a list falls within a period, the book's figures are worked out up to its eve.
        let mut book = self.book.clone();
        for other in &mut book.pools[pool.0].official[at.saturating_sub(1)..=at] {
            if !other.followed && stored.period_of(other.month.eve()).1 != other.month.eve() {
                (other.followed, other.lines) = (true, Default::default());
            }
        }
        Ok(self.updated(book)?.compare(pool, list, earlier.filter(|it| it.issuer == list.issuer)))
    }

    fn compare(
        &self,
        pool: PoolNo,
        list: &OfficialList,
        earlier: Option<&OfficialList>,
    ) -> Comparison {
        let (eve, lines) = (list.month.eve(), list.by_person(&self.book, &self.people));
        let earlier_lines =
            earlier.map(|it| it.by_person(&self.book, &self.people)).unwrap_or_default();
        let (mut agreed, mut differences, mut absent) = (0, Vec::new(), Vec::new());
        for ours in self.list(pool, eve).lines {
            let Some(line) = lines.get(&ours.person) else {
                absent.extend(ours.change.new.map(|_| ours.person));
                continue;
            };
            let theirs = line.rating.map(|rating| i32::from(rating.0));
            if theirs == ours.change.new {
                agreed += 1;
                continue;
            }
            let clue = match (theirs, ours.change.new) {
                (None, _) => Some("the official list has no figure for them"),
                (_, None) => ours.change.remark.or(Some("this list has no figure for them yet")),
                _ => None,
            };
            differences.push(ListDifference {
                name: ours.change.label().to_owned(),
                person: Some(ours.person),
                theirs,
                ours: ours.change.new,
                clues: Vec::from_iter(clue.map(str::to_owned)),
            });
        }

        let since = earlier.map(|list| list.month.first_day());
        let mut statements =
            self.statements_of(pool, differences.iter().filter_map(|it| it.person));
        statements.retain(|it| since <= Some(it.day) && it.day <= eve);
        let mut new_gaps = BTreeMap::new();
        for difference in &mut differences {
            let Some((person, gap)) = difference.person.zip(difference.gap()) else { continue };
            let evidence = Evidence {
                line: lines[&person],
                earlier: earlier.map(|it| it.month).zip(earlier_lines.get(&person).copied()),
                statements: of_person(&statements, person),
            };
            let carried = earlier.filter(|it| !it.followed).and(evidence.earlier);
            let carried = carried.and_then(|(month, line)| {
                Some((
                    month,
                    self.listed_figure(pool, person, month.eve())? - i32::from(line.rating?.0),
                ))
            });
            let clues = &mut difference.clues;
            clues.extend(self.revision(pool, person, eve, difference.theirs));
            match carried {
                Some((month, was)) if was == gap => {
                    clues.push(format!(
                        "the difference was the same on the official list of {month}"
                    ));
                    continue;
                }
                Some((month, was)) if was != 0 => clues.push(format!(
                    "the difference was {} already on the official list of {month}",
                    format!("{was:+}").replace('-', "−")
                )),
                _ => {}
            }
            let counts_games = list.issuer != Some(Issuer::Dwz)
                && self.federation_on(pool, eve) != Some(Issuer::Dwz);
            let first_count =
                self.people.listed(&self.book, person, pool.0).filter(|_| earlier.is_none());
            let games =
                evidence.games(first_count.and_then(|it| it.games)).filter(|_| counts_games);
            // With other games behind the two figures, an opponent's difference shows nothing.
            if games.is_none() {
                new_gaps.insert(person, gap - carried.map_or(0, |it| it.1));
            }
            clues.extend(games);
            clues.extend(evidence.k());
            clues.extend(self.unsent(pool, &evidence));
        }
        self.account_for(&mut differences, &statements, &new_gaps);
        Comparison { month: list.month, found: Reconciliation::new(agreed, differences), absent }
    }

    fn revision(
        &self,
        pool: PoolNo,
        person: usize,
        eve: Date,
        theirs: Option<i32>,
    ) -> Option<String> {
        let frozen = self.stored(pool).frozen.iter().find(|frozen| frozen.day == eve)?;
        (self.published(frozen, person)?.rating == theirs).then(|| {
            "the two lists agreed when this one was frozen, so the difference comes from a late \
             result or a later change"
                .to_owned()
        })
    }

    /// Where nothing is ever sent from the book, an event that was not sent shows nothing.
    fn unsent(&self, pool: PoolNo, evidence: &Evidence) -> Option<String> {
        let mut events =
            Vec::from_iter(evidence.statements.iter().flat_map(RatingStatement::games_by_event));
        events.retain(|(event, games)| {
            games.here > 0
                && matches!(self.book.events[*event].event.sent(), Sent::Never | Sent::Outdated(..))
        });
        let mut titles = Vec::from_iter(events.iter().map(|it| self.book.events[it.0].title()));
        titles.compact_sort_unstable();
        titles.dedup();
        let titles = some_of(titles.iter().map(String::as_str)).filter(|_| self.has_sent(pool))?;
        Some(format!(
            "they played in {titles}, and its latest results have not been sent to the \
             federation from Wallchart"
        ))
    }
}

impl Evidence<'_> {
    /// By how far the official count of games has risen. `first_count` is the starting list's.
    fn games(&self, first_count: Option<u32>) -> Option<String> {
        let before = self.earlier.and_then(|it| it.1.games).or(first_count)?;
        let theirs = self.line.games?.checked_sub(before)? as usize;
        let ours: usize = self.statements.iter().map(|it| it.listing.change.games).sum();
        let way = if theirs > ours { "more" } else { "fewer" };
        (theirs != ours).then(|| {
            format!(
                "the official count of games has risen by {theirs}, which is {} {way} than this list has",
                theirs.abs_diff(ours)
            )
        })
    }

    /// A list's K is for the games that follow it, so the earlier list's is the better evidence.
    fn k(&self) -> Option<String> {
        let theirs = self.earlier.and_then(|it| it.1.k).or(self.line.k)?;
        let steps = self.statements.last()?.workings.iter().flat_map(|working| &working.steps);
        let ours = steps.filter(|step| step.label == "K").find_map(|step| step.value)?;
        (ours.value != f64::from(theirs))
            .then(|| format!("the official K is {theirs}, and this list used {ours}"))
    }
}
