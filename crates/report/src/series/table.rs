//! The table of a series, or of one of its categories.

use wallchart_core::{
    series::{Counting, Line, Ranked},
    words::{counted, grouped_count, listed},
};

use super::{SeriesReports, place_cell, weight_cell};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    heading::{dates, short_day},
};

/// With more legs than this, their scores are only in each player's calculation.
const MOST_LEG_COLUMNS: usize = 24;
const MOST_LEADERS_NAMED: usize = 4;

impl SeriesReports<'_> {
    /// The table, the leaders of the categories, the events and the rules. `category` is an index
    /// among the series' categories.
    pub fn standings(&self, category: Option<usize>) -> Report {
        let order = self.order(category);
        let of_category = category.map(|at| self.category_name(at));
        let spans = || self.table.sections().filter_map(|it| self.filed(it).event.span());
        let days = dates(spans().map(|it| it.0).min(), spans().map(|it| it.1).max());
        let facts = [of_category, Some(self.stage()), days];
        let mut report = self.report(self.title(), facts.into_iter().flatten());

        report.push(Block::Lead(self.lead(&order)));
        report.push(self.totals(&order));
        if let [first, next, ..] = &order[..]
            && first.rank == Some(1)
            && next.rank != Some(1)
        {
            report.blocks.extend(self.tie_reason(first.line, next).map(Block::Text));
        }
        report.blocks.extend(self.notes().into_iter().map(Block::Note));
        if category.is_none() && !self.table.categories.is_empty() {
            report.push(self.leaders());
        }
        if !self.table.legs.is_empty() {
            report.push(self.legs());
        }
        report.push(Block::Facts(self.rules()));
        report
    }

    /// Such as `After 3 events`.
    pub fn stage(&self) -> String {
        match (self.table.legs.len(), self.is_final()) {
            (0, _) => "No results yet".to_owned(),
            (legs, true) => format!("Final, after {}", counted(legs, "event")),
            (legs, false) => format!("After {}", counted(legs, "event")),
        }
    }

    /// The organiser's word is enough, since a file may lack a result for ever.
    pub(super) fn is_final(&self) -> bool {
        self.series.is_finished
    }

    fn lead(&self, order: &[Ranked]) -> String {
        let first = Vec::from_iter(order.iter().take_while(|it| it.rank == Some(1)));
        let Some(leader) = first.first().map(|it| it.line) else {
            return match (self.table.lines.is_empty(), order.is_empty()) {
                (true, _) => "None of its events has a result yet.",
                (false, true) => "Nobody is known to be in this category.",
                (false, false) => "Nobody has played enough events to qualify.",
            }
            .to_owned();
        };
        let total = counted(self.total(leader), "point");
        let (verb, place) =
            if self.is_final() { ("wins", "first place") } else { ("leads", "the lead") };
        match first.len() {
            1 => format!("{} {verb} with {total}.", self.name(leader)),
            ..=MOST_LEADERS_NAMED => {
                let names = listed(first.iter().map(|it| self.name(it.line)));
                format!("{names} share {place} with {total}.")
            }
            count => format!("{count} players share {place} with {total}."),
        }
    }

    fn totals(&self, order: &[Ranked]) -> Table {
        let legs = &self.table.legs;
        let legs = if legs.len() <= MOST_LEG_COLUMNS { &legs[..] } else { &[] };
        let has_namesakes =
            order.iter().map(|it| self.person(it.line)).any(|it| it.label() != it.name);
        let mut columns = vec![
            Column::new("rank", "Place", Role::Place),
            Column::new("name", "Name", Role::Name),
            Column::new("total", "Total", Role::Total),
            Column::new("events", "Played", Role::Number).meaning("Events played"),
            Column::for_data("counted"),
            Column::for_data("qualified"),
            Column::new("rating", "Rating", Role::Number)
                .meaning("The rating with which the player began the series")
                .minor(),
        ];
        columns.extend((1..).zip(legs).map(|(number, leg)| {
            Column::new(format!("event_{number}"), format!("E{number}"), Role::Number)
                .meaning(self.leg_name(leg))
        }));
        columns.push(Column::new("club", "Club", Role::Text).minor());
        columns.extend(has_namesakes.then(|| Column::for_data("label")));

        let mut table = Table::new("series", "", columns);
        for &Ranked { line: at, rank, shared } in order {
            let (line, person) = (&self.table.lines[at], self.person(at));
            let mut cells = vec![
                place_cell(rank, shared),
                self.name_cell(at),
                self.cell(&line.total)
                    .linked(self.link(at))
                    .toned(rank.is_none().then_some(Tone::Muted)),
                Cell::integer(line.played),
                Cell::integer(line.counted().count()),
                if line.legs_short == 0 { "yes" } else { "no" }.into(),
                line.rating.into(),
            ];
            cells.extend(self.leg_cells(line, legs.len()));
            cells.push(person.club.clone().into());
            cells.extend(has_namesakes.then(|| person.label().into()));
            table.push(cells);
        }

        let lines = || order.iter().map(|it| &self.table.lines[it.line]);
        let has_dropped = lines().any(|line| line.counted().count() < line.played);
        let footnotes = [
            (
                !legs.is_empty() && !order.is_empty(),
                "E1 is the score in event 1 of the list below.",
            ),
            (
                !legs.is_empty() && has_dropped,
                "A score in brackets is not among the player’s best, and does not count.",
            ),
            (
                order.iter().any(|it| it.rank.is_none()),
                "Players without a place have not played enough events to qualify.",
            ),
            (
                lines().flat_map(Line::legs).any(|it| !it.score.is_exact_in(100)),
                "Scores are added and compared exactly, and shown to two decimal places.",
            ),
        ];
        table.footnotes.extend(footnotes.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        table
    }

    fn leg_cells(&self, line: &Line, count: usize) -> Vec<Cell> {
        let mut cells = vec![Cell::default(); count];
        for result in line.legs().filter(|it| it.leg < count) {
            cells[result.leg] = match result.counting == Counting::Counted {
                true => self.cell(&result.score),
                false => self.uncounted_cell(&result.score),
            };
        }
        cells
    }

    fn leaders(&self) -> Table {
        let (caption, heading) = if self.is_final() {
            ("Winners by category", "Winner")
        } else {
            ("Leaders by category", "Leader")
        };
        let columns = vec![
            Column::new("category", "Category", Role::Text),
            Column::new("name", heading, Role::Name),
            Column::new("total", "Total", Role::Total),
        ];
        let mut table = Table::new("categories", caption, columns);
        for category in 0..self.table.categories.len() {
            let (order, rows) = (self.order(Some(category)), table.rows.len());
            let name = || Cell::from(self.category_name(category));
            for leader in order.iter().take_while(|it| it.rank == Some(1)) {
                let total = self.cell(&self.table.lines[leader.line].total);
                table.push(vec![name(), self.name_cell(leader.line), total]);
            }
            if table.rows.len() == rows {
                let nobody = Cell::default().shown_as("Nobody").toned(Tone::Muted);
                table.push(vec![name(), nobody, Cell::default()]);
            }
        }
        table
    }

    fn legs(&self) -> Table {
        let columns = vec![
            Column::new("no", "No.", Role::Place),
            Column::new("event", "Event", Role::Name),
            Column::new("date", "Began", Role::Text),
            Column::new("weight", "Weight", Role::Number),
            Column::new("players", "Players", Role::Number).minor(),
            Column::new("games", "Games each", Role::Number)
                .meaning("The most games that one player can have")
                .minor(),
            Column::new("stage", "Stage", Role::Text),
        ];
        let mut table =
            Table::new("events", grouped_count(self.table.legs.len(), "event"), columns);
        for (number, leg) in (1..).zip(&self.table.legs) {
            for section in &leg.sections {
                let event = &self.filed(section).event;
                table.push(vec![
                    Cell::integer(number),
                    self.event_cell(section),
                    event.start().map(short_day).into(),
                    weight_cell(&section.weight),
                    Cell::integer(event.players().len()),
                    Cell::integer(section.games),
                    (!section.is_over).then_some("In progress").into(),
                ]);
            }
        }
        if self.table.legs.iter().any(|leg| leg.sections.len() > 1) {
            table.footnotes.push(
                "The sections of a congress count as one event. A player who is in two of them \
                 gets the better score."
                    .to_owned(),
            );
        }
        table
    }
}
