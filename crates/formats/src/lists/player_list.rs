//! A sheet with a row for each player: an entry list, or last season's ratings.

use std::collections::BTreeMap;

use wallchart_core::{event::Speed, rating::ListedPlayer};

use super::{
    choice::{self, Headings},
    days::Days,
};
use crate::{
    Format, NoteKind, Options, RowRole, Setting, crosstable, fields,
    headings::{self, ColumnRole},
    issued::IssuedColumns,
    note::{Notes, quoted},
    table::{TextRow, TextTable},
    tables::{Account, Attempt, Left, Taken, looks, note_unused_columns},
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

/// FIDE's lists count the games of one month, and not those of a career.
fn is_the_months_games(heading: &str) -> bool {
    matches!(&*headings::key(heading), "gms" | "sgm" | "rgm" | "bgm")
}

/// In a player list `RD` is no round, and `Played` no date.
fn field_of(heading: &str) -> Option<ColumnRole> {
    match headings::key(heading).as_str() {
        "rd" => Some(ColumnRole::Deviation),
        "played" => Some(ColumnRole::Games),
        _ if is_the_months_games(heading) => Some(ColumnRole::Ignore),
        _ => headings::field(heading),
    }
}

impl PlayerList {
    pub(crate) fn find(head: &[TextRow], options: &Options) -> Option<Self> {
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
                let is_standard = |column: &usize| {
                    Speed::named_in(&headings.names[*column]).is_none_or(|it| it == Speed::Standard)
                };
                let standard: Vec<usize> = columns.iter().copied().filter(is_standard).collect();
                match headings
                    .best(&columns)
                    .or_else(|rivals| headings.best(&standard)?.ok_or(rivals).map(Some))
                {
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

    pub(crate) fn read(self, table: &TextTable, options: &Options, mut notes: Notes) -> Attempt {
        let role = |column| {
            self.places.iter().find(|&(_, &at)| at == column).map(|(&field, _)| choice::role(field))
        };
        let (heading, columns) = (&self.headings.row, self.headings.columns(role));
        for (field, rivals) in &self.unclear {
            let role = choice::role(*field);
            let note = notes.error(NoteKind::Columns, format!("{rivals} could each be the {role}"));
            note.at(heading.line).hint("say which column to read").set(Setting::Columns);
        }
        self.note_what_is_passed_over(&mut notes);
        let head = table.head();
        let sample: Vec<&TextRow> = head[self.headings.body..]
            .iter()
            .filter(|row| self.is_a_player(row) && row.cells != heading.cells)
            .collect();
        let is_used = |column: usize| {
            role(column).is_some()
                || self.issued.holds(column)
                || self.headings.names.get(column).is_some_and(|it| is_the_months_games(it))
                || self.headings.chosen.get(column) == Some(&true)
        };
        note_unused_columns((heading.line, &heading.cells), &sample, is_used, &mut notes);

        let (mut days, born) =
            (Days::new(table, options.date_order), self.places.get(&ColumnRole::Born));
        let (mut account, mut players) = (Account::new(options.with_rows), Vec::new());
        let (mut index, mut in_list) = (0, false);
        table.each(|row| {
            index += 1;
            let taken = if index == self.headings.body || row.filled().eq(heading.filled()) {
                in_list = true;
                Taken::Heading
            } else if index < self.headings.body || row.chosen == Some(RowRole::LeftOut) {
                Taken::Left(Left::Text)
            } else if row.after_gap && looks::heads_a_table(row) {
                in_list = false;
                Taken::Left(Left::Text)
            } else if (in_list || self.headings.body == 0) && self.is_a_player(row)
                || row.chosen == Some(RowRole::Results)
            {
                if self.unclear.is_empty() {
                    let born = days.read(row, born.copied(), &mut notes);
                    players.push_mut(self.player(row, &mut notes)).born = born;
                }
                Taken::Player
            } else {
                Taken::Left(if table.is_page && row.filled().count() < 2 {
                    Left::Text
                } else {
                    Left::Misfit
                })
            };
            account.record(row, taken);
        });
        Attempt { players, columns, ..Attempt::new(Format::PlayerList, account, notes) }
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
                .hint("if that is wrong, say which column holds what")
                .set(Setting::Columns);
        }
        if let Some(name) = names.iter().find(|name| is_the_months_games(name)) {
            let cause = format!(
                "{} is taken as one month's games, as on FIDE's lists, and is not used",
                quoted(name)
            );
            notes
                .remark(NoteKind::Columns, cause)
                .at(row.line)
                .hint("if it counts all of a player's games, head it \"games\"");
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
        !(name.is_empty()
            || !name.contains(char::is_alphanumeric)
            || fields::names_a_sum(name)
            || row.filled().count() == 1 && is_a_remark)
    }

    fn player(&self, row: &TextRow, notes: &mut Notes) -> ListedPlayer {
        let cell = |field| self.cell(row, field);
        let mut rating = |field| fields::checked_rating(cell(field), row.line, notes);
        let name = fields::full_name(cell(ColumnRole::Name), cell(ColumnRole::GivenName));
        let written = rating(ColumnRole::Rating);
        let mut player = ListedPlayer::new(name, written.rating);
        player.floor = rating(ColumnRole::Floor).rating;
        (player.ids, player.ratings) = (self.issued.ids(row), self.issued.ratings(row));
        player.id = fields::id(cell(ColumnRole::Id))
            .map(str::to_owned)
            .or_else(|| player.ids.values().next().cloned());
        let club =
            Some(cell(ColumnRole::Club)).filter(|club| fields::is_sound(club, row.line, notes));
        player.club = club.and_then(fields::filled);
        fields::is_sound(cell(ColumnRole::Id), row.line, notes);
        fields::check_name(cell(ColumnRole::Name), row.line, notes);
        player.sex = fields::sex(cell(ColumnRole::Sex));
        if player.sex.is_none() && !fields::is_blank(cell(ColumnRole::Sex)) {
            let cause =
                format!("the sex {} is not known, and is left out", quoted(cell(ColumnRole::Sex)));
            notes.warn(NoteKind::LeftOut, cause).at(row.line).hint("write M or F");
        }

        let mut number = |field, what: &str, read: fn(&str) -> Option<f64>| {
            let text = Some(cell(field)).filter(|text| !fields::is_blank(text))?;
            read(text).or_else(|| {
                if !fields::is_sound(text, row.line, notes) {
                    return None;
                }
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
        let games = number(ColumnRole::Games, "a number of games", whole);
        player.games = games.map(|games| games as u32).or(written.count);
        player.k = number(ColumnRole::K, "a K factor", small).map(|k| k as u16);
        player.rd = number(ColumnRole::Deviation, "a rating deviation", decimal);
        player.volatility = number(ColumnRole::Volatility, "a volatility", decimal);
        player
    }
}
