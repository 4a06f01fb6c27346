//! A sheet with a row for each player: an entry list, or last season's ratings.

use std::collections::BTreeMap;

use wallchart_core::rating::ListedPlayer;

use super::{
    Columns,
    choice::{self, Headings},
    days::Days,
};
use crate::{
    NoteKind, Options, crosstable, fields,
    headings::{self, ColumnRole},
    issued::IssuedColumns,
    note::{Notes, quoted},
    table::{TextRow, TextTable},
};

const READ: [ColumnRole; 12] = [
    ColumnRole::Name,
    ColumnRole::GivenName,
    ColumnRole::Rating,
    ColumnRole::Id,
    ColumnRole::Club,
    ColumnRole::Born,
    ColumnRole::Sex,
    ColumnRole::Games,
    ColumnRole::K,
    ColumnRole::Deviation,
    ColumnRole::Volatility,
    ColumnRole::Floor,
];

/// A table that is known to be a player list.
pub(crate) struct PlayerList {
    headings: Headings,
    places: BTreeMap<ColumnRole, usize>,
    unclear: Vec<(ColumnRole, String)>,
    issued: IssuedColumns,
}

/// In a player list `RD` is no round, and `Played` no date.
fn field_of(heading: &str) -> Option<ColumnRole> {
    match headings::key(heading).as_str() {
        "rd" => Some(ColumnRole::Deviation),
        "played" => Some(ColumnRole::Games),
        _ => headings::field(heading),
    }
}

impl PlayerList {
    pub(crate) fn by_headings(head: &[TextRow], options: &Options) -> Option<Self> {
        Headings::candidates(head, options).find_map(|headings| {
            let meant: Vec<Option<ColumnRole>> =
                headings.names.iter().map(|name| field_of(name)).collect();
            let has = |field| meant.contains(&Some(field));
            if !has(ColumnRole::Name) || !has(ColumnRole::Rating) || has(ColumnRole::Result) {
                return None;
            }
            let (mut places, mut unclear) = (BTreeMap::new(), Vec::new());
            for field in READ {
                let columns: Vec<usize> =
                    (0..meant.len()).filter(|&at| meant[at] == Some(field)).collect();
                match headings.best(&columns) {
                    Ok(best) => places.extend(best.map(|best| (field, best))),
                    Err(_)
                        if let Some(id) =
                            IssuedColumns::new(&headings.names, None).printed_id(&columns) =>
                    {
                        places.insert(field, id);
                    }
                    Err(rivals) => unclear.push((field, rivals)),
                }
            }
            let issued =
                IssuedColumns::new(&headings.names, places.get(&ColumnRole::Rating).copied());
            Some(Self { headings, places, unclear, issued })
        })
    }

    pub(crate) fn read(
        self,
        table: &TextTable,
        options: &Options,
        notes: &mut Notes,
    ) -> (Vec<ListedPlayer>, Columns) {
        let role = |column| {
            self.places.iter().find(|&(_, &at)| at == column).map(|(&field, _)| choice::role(field))
        };
        let shown = self.headings.columns(&table.head(), role);
        for (field, rivals) in &self.unclear {
            let role = choice::role(*field);
            let note = notes.error(NoteKind::Columns, format!("{rivals} could each be the {role}"));
            note.at(self.headings.row.line)
                .hint(format!("say which to read with --columns {role}=HEADING"));
        }
        self.note_what_is_passed_over(notes);
        let mut days =
            Days::new(table, self.places.get(&ColumnRole::Born).copied(), options.date_order);
        let mut players = Vec::new();
        table.each_after(self.headings.body, |row| {
            if !self.unclear.is_empty() || row.filled().eq(self.headings.row.filled()) {
                return;
            }
            if self.is_a_player(row) {
                let born = days.read(row, notes);
                players.push_mut(self.player(row, notes)).born = born;
            } else if !table.is_page {
                let cause = format!("{} is not a player, and is left out", quoted(&row.text()));
                notes.warn(NoteKind::LeftOut, cause).at(row.line);
            }
        });
        (players, shown)
    }

    fn note_what_is_passed_over(&self, notes: &mut Notes) {
        let Headings { names, row, .. } = &self.headings;
        let ratings =
            names.iter().filter(|name| field_of(name) == Some(ColumnRole::Rating)).count();
        if let Some(&at) = self
            .places
            .get(&ColumnRole::Rating)
            .filter(|&&at| ratings > 1 && !self.headings.chosen[at])
        {
            let cause =
                format!("the ratings are taken from column {} ({})", at + 1, quoted(&names[at]));
            notes
                .remark(NoteKind::Columns, cause)
                .at(row.line)
                .hint("choose another with --columns");
        }
        if crosstable::numbered_runs(names)
            .iter()
            .any(|run| run.is_headed && run.columns().len() > 1)
        {
            let cause = "no games were found in the numbered columns, so only the players are read";
            notes.warn(NoteKind::LeftOut, cause).at(row.line);
        }
    }

    fn cell<'r>(&self, row: &'r TextRow, field: ColumnRole) -> &'r str {
        self.places.get(&field).map_or("", |&at| row.cell(at))
    }

    /// A name alone is an unrated player, unless it stands apart or reads as a sentence.
    fn is_a_player(&self, row: &TextRow) -> bool {
        let name = self.cell(row, ColumnRole::Name);
        let is_a_remark =
            row.after_gap || name.contains([':', '#', '*']) || name.split(' ').count() > 5;
        !(name.is_empty() || fields::names_a_sum(name) || row.filled().count() == 1 && is_a_remark)
    }

    fn player(&self, row: &TextRow, notes: &mut Notes) -> ListedPlayer {
        let cell = |field| self.cell(row, field);
        let mut rating = |field| fields::checked_rating(cell(field), row.line, notes).rating;
        let name = fields::full_name(cell(ColumnRole::Name), cell(ColumnRole::GivenName));
        let mut player = ListedPlayer::new(name, rating(ColumnRole::Rating));
        player.floor = rating(ColumnRole::Floor);
        (player.ids, player.ratings) = (self.issued.ids(row), self.issued.ratings(row));
        player.id = fields::id(cell(ColumnRole::Id))
            .map(str::to_owned)
            .or_else(|| player.ids.values().next().cloned());
        player.club = fields::filled(cell(ColumnRole::Club));
        player.sex = fields::sex(cell(ColumnRole::Sex));
        if player.sex.is_none() && !fields::is_blank(cell(ColumnRole::Sex)) {
            let cause =
                format!("the sex {} is not known, and is left out", quoted(cell(ColumnRole::Sex)));
            notes.warn(NoteKind::LeftOut, cause).at(row.line).hint("write M or F");
        }

        let mut number = |field, what: &str, read: fn(&str) -> Option<f64>| {
            let text = Some(cell(field)).filter(|text| !fields::is_blank(text))?;
            read(text).or_else(|| {
                notes
                    .error(NoteKind::Unreadable, format!("{} is not {what}", quoted(text)))
                    .at(row.line);
                None
            })
        };
        let whole = |text: &str| fields::whole_number(text).map(f64::from);
        let small = |text: &str| fields::whole_number(text).filter(|&k| k <= 1_000).map(f64::from);
        let decimal = |text: &str| {
            text.replace(',', ".").parse().ok().filter(|value| (0.0..1e4).contains(value))
        };
        player.games =
            number(ColumnRole::Games, "a number of games", whole).map(|games| games as u32);
        player.k = number(ColumnRole::K, "a K factor", small).map(|k| k as u16);
        player.rd = number(ColumnRole::Deviation, "a rating deviation", decimal);
        player.volatility = number(ColumnRole::Volatility, "a volatility", decimal);
        player
    }
}
