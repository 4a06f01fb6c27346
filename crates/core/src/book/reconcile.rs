//! A list of the book's beside one that was worked out elsewhere, with an account of each difference.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Lists, PoolNo, RatingStatement};
use crate::{
    event::Date,
    people::{forename_first, some_people},
    rating::{ListedPlayer, RoundResult},
    sorting::CompactSort,
    words::counted,
};

/// Where two lists agree and where they do not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reconciliation {
    /// How many people have the same figure on both, or none on either.
    pub agreed: usize,
    /// The largest first.
    pub differences: Vec<ListDifference>,
}

/// One person on whom the lists differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListDifference {
    /// Their name.
    pub name: String,
    /// An index into [`People::all`](super::People::all), if they are in the book.
    pub person: Option<usize>,
    /// The figure on the other list.
    pub theirs: Option<i32>,
    /// The book's figure.
    pub ours: Option<i32>,
    /// What could account for it, the likeliest first.
    pub clues: Vec<String>,
}

/// From statements that are in order of person.
pub(super) fn of_person(statements: &[RatingStatement], person: usize) -> &[RatingStatement] {
    let before = |person: usize| statements.partition_point(|it| it.listing.person < person);
    &statements[before(person)..before(person + 1)]
}

impl Reconciliation {
    pub(super) fn new(agreed: usize, mut differences: Vec<ListDifference>) -> Self {
        differences.compact_sort_by_cached_key(|difference| {
            (Reverse(difference.gap().map(i32::abs)), difference.name.clone())
        });
        Self { agreed, differences }
    }
}

impl ListDifference {
    /// The book's figure less the other.
    pub fn gap(&self) -> Option<i32> {
        Some(self.ours? - self.theirs?)
    }
}

impl Lists {
    /// Sets another list beside the book's.
    pub fn reconcile(&self, pool: PoolNo, day: Date, other: &[ListedPlayer]) -> Reconciliation {
        let mut ours: BTreeMap<usize, _> =
            self.list(pool, day).lines.into_iter().map(|line| (line.person, line.change)).collect();
        let (mut agreed, mut differences) = (0, Vec::new());
        for (line, person) in other.iter().zip(self.people.on_lines(&self.book, other)) {
            let our_line = person.and_then(|person| ours.remove(&person));
            let (theirs, new) = (
                line.rating.map(|rating| rating.0.into()),
                our_line.as_ref().and_then(|line| line.new),
            );
            if theirs == new {
                agreed += 1;
                continue;
            }
            let clue = match (person, &our_line) {
                (None, _) => Some(
                    "the rating list has nobody with this name and ID, or more than one person",
                ),
                (_, None) => Some("known to the rating list, but not listed for this period"),
                (_, Some(line)) => line.remark.filter(|_| new.is_none()),
            };
            let clues = Vec::from_iter(clue.map(str::to_owned));
            differences.push(ListDifference {
                name: line.name.clone(),
                person,
                theirs,
                ours: new,
                clues,
            });
        }
        differences.extend(ours.into_iter().filter(|(_, line)| line.new.is_some()).map(
            |(person, line)| {
                let clues = vec!["not on the other list".to_owned()];
                ListDifference {
                    name: line.name,
                    person: Some(person),
                    theirs: None,
                    ours: line.new,
                    clues,
                }
            },
        ));
        let gaps: BTreeMap<usize, i32> = differences
            .iter()
            .filter_map(|difference| difference.person.zip(difference.gap()))
            .collect();
        let mut statements =
            self.statements_of(pool, differences.iter().filter_map(|it| it.person));
        statements.retain(|statement| statement.day <= day);
        self.account_for(&mut differences, &statements, &gaps);
        Reconciliation::new(agreed, differences)
    }

    /// Adds the clues that some statements give to the gaps which arose in their periods.
    pub(super) fn account_for(
        &self,
        differences: &mut [ListDifference],
        statements: &[RatingStatement],
        gaps: &BTreeMap<usize, i32>,
    ) {
        let doubts = self.doubts();
        let name = |person: usize| self.people.all()[person].name.as_str();
        for difference in differences {
            let Some(person) = difference.person else { continue };
            let of_person = of_person(statements, person);
            let lines = || {
                of_person
                    .iter()
                    .flat_map(|statement| &statement.workings)
                    .flat_map(|working| &working.lines)
            };

            let twins = doubts.iter().filter(|doubt| doubt.people.contains(&person));
            let twins = twins.flat_map(|doubt| doubt.people).filter(|&other| other != person);
            let clues = &mut difference.clues;
            clues.extend(
                some_people(twins.map(name))
                    .map(|names| format!("may be the same person as {names}")),
            );
            let Some(&gap) = gaps.get(&person) else { continue };

            let mut met: Vec<(usize, i32)> = lines()
                .filter_map(|line| Some((line.opponent?, *gaps.get(&line.opponent?)?)))
                .collect();
            met.compact_sort_by_key(|&(opponent, theirs)| (Reverse(theirs.abs()), opponent));
            met.dedup();
            let is_mirror = |theirs: i32| {
                gap.abs() > 2
                    && theirs.signum() != gap.signum()
                    && 2 * theirs.abs() >= gap.abs()
                    && theirs.abs() <= 2 * gap.abs()
            };
            if let Some(&(opponent, _)) = met.iter().find(|meeting| is_mirror(meeting.1)) {
                clues.push(format!(
                    "check the result against {}, whose rating differs in the opposite direction",
                    forename_first(name(opponent))
                ));
            } else if let Some(&(opponent, _)) =
                met.first().filter(|meeting| meeting.1.abs() > 2 * gap.abs())
            {
                clues.push(format!(
                    "may come from a game against {}, whose rating differs by more",
                    forename_first(name(opponent))
                ));
            }
            let left_out = lines()
                .filter(|line| line.figures.is_empty() && !matches!(line.fate, RoundResult::Bye(_)))
                .count();
            let more = [
                (gap.abs() == 1)
                    .then(|| "a difference of one point may be due to rounding".to_owned()),
                of_person.is_empty().then(|| {
                    "the rating list has none of their games: is an event missing?".to_owned()
                }),
                of_person
                    .iter()
                    .filter(|statement| !statement.is_from_official_list)
                    .find_map(|statement| statement.origin.as_ref())
                    .map(|origin| format!("a newcomer. {}", origin.trim_end_matches('.'))),
                (left_out > 0)
                    .then(|| format!("the rating list leaves out {}", counted(left_out, "game"))),
            ];
            clues.extend(more.into_iter().flatten());
        }
    }
}
