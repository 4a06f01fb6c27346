//! Reports on a Grand Prix. None shows a birth date.

mod cautions;
mod needs;
mod rules;
mod table;
mod working;

use wallchart_core::{
    book::{BookEvent, Lists, Person},
    event::Points,
    people::forename_first,
    series::{Leg, Ranked, Score, ScoreBy, Section, Series, SeriesTable},
    sorting::CompactSort,
    standings::Category,
    words::capitalised,
};

use crate::{Cell, Link, Report, Tone, Value, players::labelled};

/// A series with its table, and the book that has the names.
#[derive(Clone, Copy, Debug)]
pub struct SeriesReports<'a> {
    lists: &'a Lists,
    series: &'a Series,
    table: &'a SeriesTable,
    /// Every score is in whole or half points, and so is written with ½.
    is_in_halves: bool,
}

impl<'a> SeriesReports<'a> {
    /// The table must be of this series and these lists, though names may since have been withheld.
    pub fn new(lists: &'a Lists, series: &'a Series, table: &'a SeriesTable) -> Self {
        let mut results = table.lines.iter().flat_map(|line| &line.results);
        let is_in_halves =
            series.score_by != ScoreBy::Percentage && results.all(|it| it.score.is_exact_in(2));
        Self { lists, series, table, is_in_halves }
    }

    /// The series' name.
    pub fn title(&self) -> &'a str {
        Some(self.series.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Grand Prix")
    }

    /// The category with this index, as it was typed.
    pub fn category_label(&self, category: usize) -> String {
        capitalised(&self.series.categories[category])
    }

    /// The same in full.
    fn category_name(&self, category: usize) -> String {
        let parsed = self.series.categories[category].parse::<Category>();
        parsed.map_or_else(|_| self.category_label(category), |it| it.name())
    }

    /// The total of the line with this index, as it is printed.
    pub fn total(&self, line: usize) -> String {
        self.figure(&self.table.lines[line].total)
    }

    /// The whole table, or a category's. Those who are level are in order of name.
    pub fn order(&self, category: Option<usize>) -> Vec<Ranked> {
        let mut order =
            category.map_or(&self.table.order, |at| &self.table.categories[at].order).clone();
        let total = |it: &Ranked| &self.table.lines[it.line].total;
        for level in order.chunk_by_mut(|a, b| a.rank == b.rank && total(a) == total(b)) {
            level.compact_sort_by_cached_key(|it| self.person(it.line).label().to_lowercase());
        }
        order
    }

    fn report(&self, title: &str, subtitle: impl IntoIterator<Item = String>) -> Report {
        Report { subtitle: subtitle.into_iter().collect(), ..Report::new(title) }
    }

    fn person(&self, line: usize) -> &'a Person {
        &self.lists.people().all()[self.table.lines[line].person]
    }

    /// For a sentence.
    fn name(&self, line: usize) -> String {
        forename_first(self.person(line).label())
    }

    fn link(&self, line: usize) -> Link {
        Link::Person(self.person(line).key.clone())
    }

    fn name_cell(&self, line: usize) -> Cell {
        let person = self.person(line);
        labelled(&person.name, person.label()).linked(self.link(line))
    }

    fn filed(&self, section: &Section) -> &'a BookEvent {
        &self.lists.book().events()[section.event]
    }

    fn event_cell(&self, section: &Section) -> Cell {
        let filed = self.filed(section);
        Cell::from(filed.title()).linked(Link::Filed(filed.id.clone()))
    }

    fn leg_name(&self, leg: &Leg) -> String {
        match &leg.sections[..] {
            [only] => self.filed(only).title(),
            several => self.filed(&several[0]).event.details().name.clone(),
        }
    }

    /// To two decimal places at most.
    fn cell(&self, score: &Score) -> Cell {
        let hundredths = score.hundredths();
        match i32::try_from(hundredths) {
            Ok(small) if self.is_in_halves => Points::from_hundredths(small).into(),
            _ => decimal(score),
        }
    }

    fn uncounted_cell(&self, score: &Score) -> Cell {
        self.cell(score).shown_as(format!("({})", self.figure(score))).toned(Tone::Muted)
    }

    fn figure(&self, score: &Score) -> String {
        self.cell(score).text().into_owned()
    }
}

fn decimal(score: &Score) -> Cell {
    Value::shortest(score.hundredths(), 2).into()
}

/// `× 1.5`, or nothing for a weight of 1.
fn weight_cell(weight: &Score) -> Cell {
    let exact = Cell::from(Value::shortest(
        (weight * &Points::from_hundredths(10_000).into()).hundredths(),
        4,
    ));
    let shown =
        if *weight == Points::ONE.into() { String::new() } else { format!("× {}", exact.text()) };
    exact.shown_as(shown)
}

/// `3`, `3=`, or nothing.
fn place_cell(rank: Option<u32>, is_shared: bool) -> Cell {
    match rank {
        Some(rank) if is_shared => Cell::integer(rank).shown_as(format!("{rank}=")),
        Some(rank) => Cell::integer(rank),
        None => Cell::default(),
    }
}
