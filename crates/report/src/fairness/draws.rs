//! The review of an event, as a chart and tables.

use wallchart_core::{
    event::StartNo,
    fairness::{Measure, Opposition},
};

use super::{
    notation::{figure, rating_noun},
    review_text::ReviewWriter,
};
use crate::{
    Cell, Chart, Column, Link, Role, Table, Tone,
    chart::{Axis, Dot, Strip, Strips},
    players::{name_cell, rating_column},
};

impl ReviewWriter<'_> {
    pub(super) fn chart(&self, stressed: &[StartNo]) -> Chart {
        let dot = |draw: &Opposition| {
            Some(Dot {
                name: self.event.label(draw.no).to_owned(),
                value: if self.is_rated() { draw.aro } else { draw.opponents_score }?,
                stressed: stressed.contains(&draw.no),
                faint: !draw.counted,
            })
        };
        let strip = |draws: &[Opposition]| {
            let group = self.group(&draws[0]);
            Strip {
                label: group.score.to_string(),
                aside: group
                    .aro_spread
                    .map(|spread| self.rating().plain(spread))
                    .unwrap_or_default(),
                mean: group.aro.filter(|_| group.aro_spread.is_some()),
                dots: draws.iter().filter_map(dot).collect(),
            }
        };
        let strips = self.review.draws.chunk_by(|a, b| a.group == b.group).map(strip);
        let noun = rating_noun(self.event.scale());
        let (axis, aside, title) = match self.is_rated() {
            true => (
                format!("Average {noun} of opponents (ARO)"),
                "Spread",
                "Opposition by score, with a bar at each group's mean",
            ),
            false => ("Mean final score of opponents".to_owned(), "", "Opposition by score"),
        };
        let drawing = Strips {
            axis: Axis::titled(axis),
            headings: ["Score".to_owned(), aside.to_owned()],
            strips: strips.filter(|strip| !strip.dots.is_empty()).collect(),
        };
        Chart::new(title, &drawing, self.groups())
    }

    pub(super) fn groups(&self) -> Table {
        let columns = vec![
            Column::new("score", "Score", Role::Place),
            Column::new("players", "Players", Role::Number),
            Column::new("aro", "Mean ARO", Role::Number),
            Column::new("lowest", "Lowest", Role::Number),
            Column::new("highest", "Highest", Role::Number),
            Column::new("spread", "Spread", Role::Total).meaning("The standard deviation of ARO"),
        ];
        let mut table = Table::new("groups", "Opposition by score", columns);
        for group in &self.review.groups {
            let (lowest, highest) = group.aro_range.unzip();
            let mut cells = vec![group.score.into(), Cell::integer(group.players)];
            cells.extend(
                [group.aro, lowest, highest, group.aro_spread]
                    .map(|rating| self.rating().cell(rating)),
            );
            table.push(cells);
        }
        table
    }

    pub(super) fn players(&self) -> Table {
        let number = |key, heading| Column::new(key, heading, Role::Number).minor();
        let columns = vec![
            Column::new("place", "Place", Role::Place),
            number("no", "No."),
            Column::new("name", "Name", Role::Name),
            rating_column(self.event),
            Column::new("points", "Score", Role::Total),
            number("games", "Games"),
            Column::new("aro", "ARO", Role::Number).meaning("The average rating of the opponents"),
            Column::new("excess", "Tougher by", Role::Number)
                .meaning("ARO minus the ARO of the others on this score"),
            Column { minor: self.is_rated(), ..number("opponents_score", "Opp. score") }
                .meaning("The mean final score of the opponents"),
            number("whites", "Whites"),
            number("blacks", "Blacks"),
            number("colours_refused", "Missed")
                .meaning("How many times the player missed their due colour"),
            number("upfloats", "Up").meaning("Games against a higher score"),
            number("downfloats", "Down").meaning("Games against a lower score"),
        ];
        let mut table = Table::new("players", "Each player's pairings", columns);
        let extremes = self.extremes();
        for draw in &self.review.draws {
            let (Some(player), group) = (self.event.player(draw.no), self.group(draw)) else {
                continue;
            };
            let shared = if group.players > 1 { "=" } else { "" };
            let marked =
                extremes.is_some_and(|extremes| extremes.contains(&draw)).then_some(Tone::Marked);
            let aro = self.rating().cell(draw.aro).linked(Link::Draw(draw.no));
            let mut cells = vec![
                Cell::integer(group.place).shown_as(format!("{}{shared}", group.place)),
                draw.no.into(),
                name_cell(self.event, player),
                player.rating.into(),
                group.score.into(),
                Cell::integer(draw.games),
                aro.toned((!draw.counted).then_some(Tone::Muted)),
                self.rating().signed_cell(draw.excess).toned(marked),
                draw.opponents_score
                    .map(|score| figure(score).shown_as(Cell::rounded(score, 2).text()))
                    .into(),
            ];
            let ((whites, blacks), (up, down)) = (draw.colours.unzip(), draw.floats.unzip());
            let counts = [whites, blacks, draw.colours_refused, up, down];
            cells.extend(counts.map(|count| Cell::from(count.map(Cell::integer))));
            table.push(cells);
        }
        table.footnotes.push(format!(
            "{}Missed counts due colours not given. Up and Down count games against a player on \
             a higher and a lower score. Places are by score alone.",
            if self.is_rated() && !self.review.all_play_all {
                "ARO is the average rating of the opponents. Tougher by is a player's ARO minus \
                 that of the others on the same score. "
            } else {
                ""
            }
        ));
        table
    }

    pub(super) fn rounds(&self) -> Table {
        let columns = vec![
            Column::new("round", "Round", Role::Place),
            Column::new("games", "Games", Role::Number).minor(),
            Column::new("rating_gap", "Mean gap", Role::Number)
                .meaning(Measure::RatingGap.meaning()),
            Column::new("mismatches", "Mismatches", Role::Number),
            Column::new("floats", "Floats", Role::Number).meaning(Measure::Floats.meaning()),
            Column::new("colours_refused", "Colours missed", Role::Number),
        ];
        let mut table = Table::new("rounds", "Round by round", columns);
        for round in &self.review.rounds {
            table.push(vec![
                Cell::integer(round.round.number()).linked(Link::Round(round.round)),
                Cell::integer(round.games),
                self.rating().cell(round.rating_gap),
                round.mismatches.map(Cell::integer).into(),
                Cell::integer(round.floats),
                round.colours_refused.map(Cell::integer).into(),
            ]);
        }
        table.footnotes.extend(self.is_rated().then(|| {
            "A mismatch is a game between players at least 300 Elo points apart, or 38 in grade.".to_owned()
        }));
        table
    }
}
