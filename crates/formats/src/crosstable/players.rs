//! The columns of a crosstable that describe its players.

use std::collections::BTreeSet;

use wallchart_core::{
    event::{Birth, Issuer, Player, Points, StartNo},
    rating::system_named_in,
    sorting::CompactSort,
};

use super::{
    frame::{Frame, PlayerRows, number},
    total,
};
use crate::{
    Columns, DateOrder, NoteKind, Setting,
    assemble::from_cards::PlayerCards,
    dates::ParsedDate,
    fields,
    headings::ColumnRole,
    issued::IssuedColumns,
    lists::choice,
    note::{Notes, quoted},
    tables::looks,
};

impl<'a> PlayerRows<'a> {
    /// A total or a rating may be on the second line.
    fn cell(&self, column: usize) -> &'a str {
        match (self.row.cell(column), self.under) {
            ("", Some(under)) => under.cell(column),
            (cell, _) => cell,
        }
    }
}

impl Frame<'_> {
    /// What each column but those of the results is read as. `totals` is that of the points.
    pub(super) fn roles(&self, totals: Option<usize>) -> Vec<Option<ColumnRole>> {
        use ColumnRole::{
            Born, Club, Federation, GivenName, Id, Name, Number, Points, Rank, Rating, Sex,
            StartNo, Title,
        };
        let plain = [GivenName, StartNo, Number, Rank, Id, Federation, Club, Sex, Born];
        let found = [
            (Name, Some(self.name)),
            (Rating, self.rating_column(&mut Notes::new(""))),
            (Title, self.title_column()),
            (Points, totals),
        ];
        let mut roles = vec![None; self.fields.len()];
        for (role, column) in
            plain.map(|role| (role, self.headed(role).next())).into_iter().chain(found)
        {
            column.inspect(|&column| roles[column] = Some(role));
        }
        roles
    }

    /// Whether a column without a role is read all the same, or is not wanted.
    pub(super) fn is_read_too(&self, column: usize, numbering: &[u32]) -> bool {
        self.chosen.get(column) == Some(&true)
            || IssuedColumns::new(&self.headings, None).holds(column)
            || self.column(column).map(number).eq(numbering.iter().copied().map(Some))
    }

    pub(super) fn shown(&self) -> Columns {
        let roles = self.roles(self.headed(ColumnRole::Points).next());
        let role = |(column, role): (usize, Option<ColumnRole>)| match role {
            _ if self.run.columns().contains(&column) => {
                Some(choice::CROSSTABLE_RESULTS.to_owned())
            }
            Some(ColumnRole::Number) => Some(choice::role(ColumnRole::StartNo)),
            role => role.map(choice::role),
        };
        Columns {
            headings: self.headings.clone(),
            roles: roles.into_iter().enumerate().map(role).collect(),
        }
    }

    fn headed(&self, field: ColumnRole) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&column| self.fields[column] == Some(field))
    }

    /// Those that are neither the name nor results, and whose headings say nothing known.
    fn unknown_columns(&self) -> impl Iterator<Item = usize> {
        let is_free = |column: &usize| *column != self.name && !self.run.columns().contains(column);
        (0..self.fields.len()).filter(is_free).filter(|&column| self.fields[column].is_none())
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().map(move |line| line.cell(column))
    }

    /// The column's numbers, if every row has one of its own.
    fn numbering(&self, column: usize) -> Option<Vec<u32>> {
        let numbers: Vec<u32> = self.column(column).map(number).collect::<Option<_>>()?;
        let mut sorted = numbers.clone();
        sorted.compact_sort_unstable();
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

    /// Names among the numbers, or names that come again and again, show that the columns were cut
    /// wrongly. A grid's cells name nobody, so only its numbers can show that its first rows were missed.
    pub(super) fn check_columns(&self, is_a_grid: bool, notes: &mut Notes) {
        use ColumnRole::{Number, Rank, StartNo};
        let line = self.lines[0].row.line;
        let has_names = |&column: &usize| self.column(column).all(looks::like_a_name);
        let mut headed = [StartNo, Number, Rank].into_iter().flat_map(|field| self.headed(field));
        let first_of_a_run = |column: usize| {
            let numbers = self.numbering(column)?;
            numbers.array_windows().all(|[a, b]| a + 1 == *b).then_some(numbers[0])
        };
        let given_name = self.headed(ColumnRole::GivenName).next().unwrap_or(self.name);
        let names: BTreeSet<_> = self.column(self.name).zip(self.column(given_name)).collect();
        let cause = if let Some(column) = headed.find(has_names) {
            let [heading, cell] = [&self.headings[column], self.lines[0].cell(column)].map(quoted);
            format!("the column {heading} should hold numbers, but has {cell}")
        } else if self.lines.len() > 3 && 2 * names.len() <= self.lines.len() {
            let name = quoted(self.lines[0].cell(self.name));
            format!("the column with {name} is taken as the players' names, but they repeat")
        } else if let Some(first @ 2..) = first_of_a_run(0).filter(|_| is_a_grid && self.name > 0) {
            format!("the grid begins with number {first}, so a player may be missing")
        } else {
            return;
        };
        let hint = "check that every row is there, with its cells under the right headings";
        notes.warn(NoteKind::Columns, cause).at(line).hint(hint);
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
            let mut sound = |field| {
                let cell = self.headed(field).next().map_or("", |column| line.row.cell(column));
                if fields::is_sound(cell, line.row.line, notes) { cell } else { "" }
            };
            let [given_name, id, federation, club, sex, born] = [
                ColumnRole::GivenName,
                ColumnRole::Id,
                ColumnRole::Federation,
                ColumnRole::Club,
                ColumnRole::Sex,
                ColumnRole::Born,
            ]
            .map(&mut sound);
            fields::check_name(line.row.cell(self.name), line.row.line, notes);
            let mut player = named(StartNo(no), line.row.cell(self.name));
            player.name = fields::full_name(&player.name, given_name);
            player.title =
                player.title.or(title.and_then(|column| fields::title(line.row.cell(column))));
            (player.ids, player.ratings) = (issued.ids(line.row), issued.ratings(line.row));
            player.id =
                fields::id(id).map(str::to_owned).or_else(|| player.ids.values().next().cloned());
            player.federation = fields::filled(federation);
            player.club = fields::filled(club);
            player.sex = fields::checked((sex, fields::sex(sex)), "a sex", line.row.line, notes);
            let birth = ParsedDate::of(born).and_then(|date| match (date, order) {
                // Whichever comes first, the year is the same.
                (ParsedDate::Figures(_), None) => Some(Birth::Year(
                    date.read_any([DateOrder::DayFirst, DateOrder::MonthFirst])?.year(),
                )),
                _ => date.birth(order.unwrap_or(DateOrder::DayFirst)),
            });
            player.born = fields::checked((born, birth), "a date of birth", line.row.line, notes);
            let below = line.under.and_then(|under| self.second_line(under, &mut player));
            let text = below.or(rating.map(|column| line.cell(column))).unwrap_or_default();
            let written = fields::checked_rating(text, line.row.line, notes);
            (player.rating, player.estimated, player.junior) =
                (written.rating.or(player.rating), written.estimated, written.junior);
            player
        };
        self.lines.iter().zip(numbers).map(player).collect()
    }

    /// `MI | 12345678 / R: 1641P17->1657P24`, or `1641 12345678`. Gives the rating before the event.
    fn second_line<'r>(
        &self,
        under: &'r crate::table::TextRow,
        player: &mut Player,
    ) -> Option<&'r str> {
        let text = under.cell(self.name);
        let Some((id, ratings)) =
            text.split_once('/').filter(|(id, _)| id.trim().len() > 5 || text.contains(':'))
        else {
            let is_an_id =
                |word: &&str| word.len() > 5 && word.bytes().all(|byte| byte.is_ascii_digit());
            player.id = player.id.take().or(text.split(' ').find(is_an_id).map(str::to_owned));
            return text.split(' ').find(|word| !word.is_empty() && fields::rating(word).is_some());
        };
        player.id = fields::id(id.trim()).map(str::to_owned);
        // Only US Chess prints its crosstables so.
        player.ids.extend(player.id.clone().map(|id| (Issuer::UsChess, id)));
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
            let hint = "if that is wrong, say which column holds what";
            notes.remark(NoteKind::Columns, cause).hint(hint).set(Setting::Columns);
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

    /// From the column so headed, else the one that is the sum of the results in most rows, which
    /// is given back.
    pub(super) fn read_totals(
        &self,
        player_cards: &mut PlayerCards,
        notes: &mut Notes,
    ) -> Option<usize> {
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
        let column = headed.or_else(unheaded)?;
        for (row, cell) in player_cards.rows.iter_mut().zip(self.column(column)) {
            row.total = fields::checked((cell, total(cell)), "a total of points", row.line, notes);
        }
        Some(column)
    }
}

/// A title may stand before the name or after it, and `(W)` marks a withdrawal.
fn named(no: StartNo, written: &str) -> Player {
    let written = written.strip_suffix("(W)").unwrap_or(written).trim_end();
    let (written, rating) = fields::without_figures(written);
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
        Some((title, name)) => Player { title: Some(title), rating, ..Player::new(no, name) },
        None => Player { rating, ..Player::new(no, written) },
    }
}
