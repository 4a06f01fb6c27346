//! The columns of a crosstable that describe its players.

use wallchart_core::{
    event::{Player, Points, StartNo},
    rating::system_named_in,
};

use super::{
    frame::{Frame, PlayerRows, number},
    total,
};
use crate::{
    DateOrder, NoteKind,
    assemble::from_cards::PlayerCards,
    dates::ParsedDate,
    fields,
    headings::ColumnRole,
    issued::IssuedColumns,
    note::{Notes, quoted},
};

impl Frame<'_> {
    fn headed(&self, field: ColumnRole) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&column| self.fields[column] == Some(field))
    }

    /// Those that are neither the name nor results, and whose headings say nothing known.
    fn unknown_columns(&self) -> impl Iterator<Item = usize> {
        let is_free = |column: &usize| *column != self.name && !self.run.columns().contains(column);
        (0..self.fields.len()).filter(is_free).filter(|&column| self.fields[column].is_none())
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().map(move |line| line.row.cell(column))
    }

    /// The column's numbers, if every row has one of its own.
    fn numbering(&self, column: usize) -> Option<Vec<u32>> {
        let numbers: Vec<u32> = self.column(column).map(number).collect::<Option<_>>()?;
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        sorted.array_windows().all(|[a, b]| a != b).then_some(numbers)
    }

    /// Every way that cells could refer to rows: by position, and then by each column of numbers.
    pub(super) fn numberings(&self) -> Vec<Vec<u32>> {
        let headed = [ColumnRole::StartNo, ColumnRole::Number, ColumnRole::Rank, ColumnRole::Id]
            .into_iter()
            .flat_map(|field| self.headed(field));
        let columns = headed
            .chain(self.unknown_columns().filter(|&column| column < self.run.columns().start));
        let by_position = (1..=self.lines.len() as u32).collect();
        [by_position]
            .into_iter()
            .chain(columns.filter_map(|column| self.numbering(column)))
            .collect()
    }

    /// A column so headed counts even if two rows share a number, so that the fault is told.
    pub(super) fn starting_numbers(&self) -> Option<Vec<u32>> {
        let stated = self
            .headed(ColumnRole::StartNo)
            .find_map(|column| self.column(column).map(number).collect());
        stated.or_else(|| self.headed(ColumnRole::Number).find_map(|column| self.numbering(column)))
    }

    pub(super) fn players(
        &self,
        numbers: &[u32],
        order: Option<DateOrder>,
        notes: &mut Notes,
    ) -> Vec<Player> {
        let (rating, title) = (self.rating_column(notes), self.title_column());
        let issued = IssuedColumns::new(&self.headings, rating);
        let player = |(line, &no): (&PlayerRows, &u32)| {
            let cell = |field| self.headed(field).next().map_or("", |column| line.row.cell(column));
            let mut player = named(StartNo(no), line.row.cell(self.name));
            player.name = fields::full_name(&player.name, cell(ColumnRole::GivenName));
            player.title =
                player.title.or(title.and_then(|column| fields::title(line.row.cell(column))));
            (player.ids, player.ratings) = (issued.ids(line.row), issued.ratings(line.row));
            player.id = fields::id(cell(ColumnRole::Id))
                .map(str::to_owned)
                .or_else(|| player.ids.values().next().cloned());
            player.federation = fields::filled(cell(ColumnRole::Federation));
            player.club = fields::filled(cell(ColumnRole::Club));
            player.sex = fields::sex(cell(ColumnRole::Sex));
            player.born =
                ParsedDate::of(cell(ColumnRole::Born)).and_then(|born| match (born, order) {
                    (ParsedDate::Figures(_), None) => None,
                    _ => born.birth(order.unwrap_or(DateOrder::DayFirst)),
                });
            let below = line.under.and_then(|under| self.second_line(under, &mut player));
            let text = below.or(rating.map(|column| line.row.cell(column))).unwrap_or_default();
            let written = fields::checked_rating(text, line.row.line, notes);
            (player.rating, player.estimated, player.junior) =
                (written.rating, written.estimated, written.junior);
            player
        };
        self.lines.iter().zip(numbers).map(player).collect()
    }

    /// `MI | 12345678 / R: 1641P17->1657P24`. Gives the rating before the event.
    fn second_line<'r>(
        &self,
        under: &'r crate::table::TextRow,
        player: &mut Player,
    ) -> Option<&'r str> {
        let (id, ratings) = under.cell(self.name).split_once('/')?;
        player.id = fields::id(id.trim()).map(str::to_owned);
        player.federation =
            self.name.checked_sub(1).and_then(|state| fields::filled(under.cell(state)));
        Some(ratings.split_once(':').map_or(ratings, |(_, rest)| rest).split("->").next()?.trim())
    }

    pub(super) fn rating_system(&self) -> Option<String> {
        let column = self.rating_column(&mut Notes::new(""))?;
        system_named_in(&self.headings[column]).map(str::to_owned)
    }

    /// Of several so headed, the first that is not empty; else one that looks like ratings.
    fn rating_column(&self, notes: &mut Notes) -> Option<usize> {
        let values = |column| {
            self.column(column).filter_map(fields::rating).filter_map(|written| written.rating)
        };
        let headed: Vec<usize> = self
            .headed(ColumnRole::Rating)
            .filter(|&column| values(column).next().is_some())
            .collect();
        let looks_like_ratings = |&column: &usize| {
            let plausible = values(column).filter(|rating| (700..3000).contains(&rating.0));
            let could_be_years = values(column).all(|rating| (1920..2030).contains(&rating.0));
            self.column(column).all(|cell| fields::rating(cell).is_some())
                && 2 * plausible.count() > self.lines.len()
                && !could_be_years
        };
        let unheaded = || {
            self.unknown_columns()
                .filter(|&column| column < self.run.columns().start)
                .find(looks_like_ratings)
        };
        let column = headed
            .first()
            .copied()
            .or_else(|| self.headed(ColumnRole::Rating).next())
            .or_else(unheaded)?;
        if headed.len() > 1 || self.fields[column].is_none() {
            let cause = format!(
                "the ratings are taken from column {} ({})",
                column + 1,
                quoted(&self.headings[column])
            );
            notes.remark(NoteKind::Columns, cause);
        }
        Some(column)
    }

    /// It seldom has a heading. A column full of `m` and `f` is the players' sex.
    fn title_column(&self) -> Option<usize> {
        let has_titles = |&column: &usize| {
            let filled = self.column(column).filter(|cell| !cell.is_empty());
            let is_sex = filled.clone().all(|cell| fields::sex(cell).is_some())
                && 2 * filled.clone().count() > self.lines.len();
            !is_sex && 2 * filled.clone().filter_map(fields::title).count() >= filled.count().max(1)
        };
        self.headed(ColumnRole::Title).next().or_else(|| self.unknown_columns().find(has_titles))
    }

    /// The column so headed; else the one that is the sum of the results in most rows.
    pub(super) fn totals(&self, player_cards: &PlayerCards) -> Option<Vec<Option<Points>>> {
        let scoring = player_cards.draft.rules.scoring;
        let sums: Vec<Points> = player_cards
            .rows
            .iter()
            .map(|row| row.cells.iter().map(|cell| scoring.worth(cell.entry())).sum())
            .collect();
        let agreeing = |column: &usize| {
            self.column(*column).zip(&sums).filter(|(cell, sum)| total(cell) == Some(**sum)).count()
        };
        let headed = self.headed(ColumnRole::Points).max_by_key(agreeing);
        let unheaded = || {
            self.unknown_columns()
                .max_by_key(agreeing)
                .filter(|column| 3 * agreeing(column) > 2 * sums.len())
        };
        Some(self.column(headed.or_else(unheaded)?).map(total).collect())
    }
}

/// A title may stand before the name or after it, and `(W)` marks a withdrawal.
fn named(no: StartNo, written: &str) -> Player {
    let written = written.strip_suffix("(W)").unwrap_or(written).trim_end();
    let titled = |(title, name): (&str, &'_ str)| {
        let title = title.trim();
        let is_plain = title.len() > 1
            && title.ends_with('M')
            && title.bytes().all(|byte| byte.is_ascii_uppercase());
        Some((fields::title(title).filter(|_| is_plain)?, name.trim().to_owned()))
    };
    let before =
        written.split_once(' ').filter(|(_, name)| name.contains([' ', ','])).and_then(titled);
    let after = || {
        written
            .rsplit_once(',')
            .filter(|(name, _)| name.contains(','))
            .and_then(|(name, title)| titled((title, name)))
    };
    match before.or_else(after) {
        Some((title, name)) => {
            let mut player = Player::new(no, name);
            player.title = Some(title);
            player
        }
        None => Player::new(no, written),
    }
}
