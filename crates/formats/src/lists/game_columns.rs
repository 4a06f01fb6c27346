//! Which column of a game list holds what.

use std::collections::BTreeMap;

use wallchart_core::event::{
    Colour::{self, Black, White},
    Issuer,
};

use super::choice::{self, Headings};
use crate::{
    assemble::from_games,
    fields,
    headings::{self, ColumnRole, Sided},
    table::TextRow,
};

/// A field of one side, or with `None` of the whole game.
type ColumnKey = (Option<Colour>, ColumnRole);

/// The column of each key. Every row asks for most keys, so this is an array and not a map.
#[derive(Clone, Debug, Default)]
struct ColumnIndices([[Option<u16>; ColumnRole::Ignore as usize + 1]; 3], Vec<ColumnKey>);

impl ColumnIndices {
    #[inline]
    fn get(&self, (side, field): ColumnKey) -> Option<usize> {
        self.0[side.map_or(2, |side| side as usize)][field as usize].map(usize::from)
    }

    fn set(&mut self, (side, field): ColumnKey, column: Option<usize>) -> Option<usize> {
        let before = self.get((side, field));
        self.0[side.map_or(2, |side| side as usize)][field as usize] = column.map(|it| it as u16);
        self.1.push((side, field));
        before
    }

    fn extend(&mut self, columns: impl IntoIterator<Item = (ColumnKey, usize)>) {
        columns.into_iter().for_each(|(key, column)| _ = self.set(key, Some(column)));
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct GameColumns {
    places: ColumnIndices,
    /// The columns of each side's ids, where the heading names the issuer.
    pub(super) ids: Vec<(Colour, Issuer, usize)>,
    pub(super) colours_known: bool,
    /// It says more of a player than the name.
    pub(super) describes_players: bool,
    /// Headed `Player` and `Opponent`, so each game may be there from both sides.
    pub(super) by_opponent: bool,
    /// On a match card, the teams to the left and the right.
    pub(super) teams: Option<[String; 2]>,
    /// Columns between which nothing decides.
    pub(super) unclear: Vec<String>,
}

impl GameColumns {
    pub(super) fn of_game(&self, field: ColumnRole) -> Option<usize> {
        self.places.get((None, field))
    }

    pub(super) fn of_side(&self, side: Colour, field: ColumnRole) -> Option<usize> {
        self.places.get((Some(side), field))
    }

    /// Empty where there is no such column.
    #[inline]
    pub(super) fn cell<'r>(
        &self,
        row: &'r TextRow,
        side: Option<Colour>,
        field: ColumnRole,
    ) -> &'r str {
        self.places.get((side, field)).map_or("", |column| row.cell(column))
    }

    pub(super) fn role(&self, column: usize) -> Option<String> {
        let keys =
            self.places.1.iter().copied().filter(|&key| self.places.get(key) == Some(column));
        let of_ids =
            self.ids.iter().filter(|id| id.2 == column).map(|id| (Some(id.0), ColumnRole::Id));
        let (side, field) = keys.chain(of_ids).min()?;
        let sided = |side| role(Sided { side, names_colour: self.colours_known, field });
        Some(side.map_or_else(|| choice::role(field), sided))
    }

    /// `None` unless there are two names and a result.
    pub(super) fn by_headings(headings: &Headings) -> Option<Self> {
        let mut columns = Self { colours_known: true, ..Self::default() };
        let mut found: BTreeMap<ColumnKey, Vec<usize>> = BTreeMap::new();
        let mut by_venue = Vec::new();
        for (column, heading) in headings.names.iter().enumerate() {
            match (headings::sided(heading), headings::field(heading)) {
                (Some(sided), _) if !sided.names_colour => by_venue.push((sided, column)),
                (Some(sided), _) => {
                    found.entry((Some(sided.side), sided.field)).or_default().push(column)
                }
                (None, Some(field)) => found.entry((None, field)).or_default().push(column),
                (None, None) => {}
            }
        }
        // Beside White and Black, Home and Away are teams.
        if !found.contains_key(&(Some(White), ColumnRole::Name))
            || by_venue.iter().any(|&(_, at)| headings.chosen[at])
        {
            for (sided, column) in by_venue {
                columns.colours_known &= sided.field != ColumnRole::Name;
                columns.by_opponent |=
                    headings::field(&headings.names[column]) == Some(ColumnRole::Opponent);
                found.entry((Some(sided.side), sided.field)).or_default().push(column);
            }
        }
        give_sides(&mut found, columns.by_opponent);
        for (key, places) in found {
            if let (Some(side), ColumnRole::Id) = key {
                let issued = |&at: &usize| Some((side, headings::issuer(&headings.names[at])?, at));
                columns.ids.extend(places.iter().filter_map(issued));
            }
            let matters = matches!(
                key,
                (None, ColumnRole::Result | ColumnRole::Date | ColumnRole::Round)
                    | (Some(_), ColumnRole::Name)
            );
            match headings.best(&places) {
                Ok(best) => columns.places.extend(best.map(|best| (key, best))),
                Err(rivals) => {
                    columns.unclear.extend(matters.then_some(rivals));
                    columns.places.set(key, Some(places[0]));
                }
            }
        }
        columns.settle_result();
        for side in [White, Black] {
            let before = columns.of_side(side, ColumnRole::Name)?.checked_sub(1);
            let blank = before.filter(|&before| headings.names[before].is_empty());
            columns.places.set(
                (Some(side), ColumnRole::Title),
                columns.of_side(side, ColumnRole::Title).or(blank),
            );
        }
        columns.of_game(ColumnRole::Result).map(|_| columns.finished())
    }

    /// The result may be headed `Score`, or be in two columns. Beside a result, points are totals.
    fn settle_result(&mut self) {
        let mut take = |key| self.places.set(key, None);
        let first =
            take((Some(White), ColumnRole::Result)).or(take((Some(White), ColumnRole::Points)));
        let second =
            take((Some(Black), ColumnRole::Result)).or(take((Some(Black), ColumnRole::Points)));
        let score = take((None, ColumnRole::Points));
        let result = self.of_game(ColumnRole::Result);
        if let Some(column) = result.or(first).or(score) {
            self.places.set((None, ColumnRole::Result), Some(column));
        }
        if let Some(second) = second.filter(|_| result.is_none() || first.is_none()) {
            self.places.set((Some(Black), ColumnRole::Points), Some(second));
        }
    }

    /// The heading of one match: `Bo. | 13 | Leça B | Rtg | - | 1 | Leça A | Rtg | 0 : 4`.
    pub(super) fn of_match(row: &TextRow) -> Option<Self> {
        let dash = row.cells.iter().position(|cell| cell == "-")?;
        let result =
            row.cells.iter().rposition(|cell| cell.contains(':')).filter(|&at| at > dash)?;
        if !row.cell(0).starts_with(char::is_alphabetic)
            || row.cell(result).contains(char::is_alphabetic)
        {
            return None;
        }
        let mut columns = Self::default();
        columns
            .places
            .extend([((None, ColumnRole::Board), 0), ((None, ColumnRole::Result), result)]);
        let mut teams = [String::new(), String::new()];
        for (side, range, team) in [(White, 1..dash, 0), (Black, dash + 1..result, 1)] {
            let is_rating = |&at: &usize| headings::field(row.cell(at)) == Some(ColumnRole::Rating);
            let name = range
                .clone()
                .find(|at| row.cell(*at).contains(char::is_alphabetic) && !is_rating(at))?;
            columns.places.extend([
                ((Some(side), ColumnRole::Name), name),
                ((Some(side), ColumnRole::Title), name - 1),
            ]);
            columns.places.extend(
                range.clone().find(is_rating).map(|at| ((Some(side), ColumnRole::Rating), at)),
            );
            teams[team] = row.cell(name).to_owned();
        }
        Some(Self { teams: Some(teams), ..columns }.finished())
    }

    /// For headings in an unknown language: one column of results between two columns of names.
    /// With no headings at all, it may follow them.
    pub(super) fn by_content(rows: &[TextRow], names: &[String]) -> Option<Self> {
        let width = names.len();
        let rows: Vec<&TextRow> = rows.iter().filter(|row| row.filled().count() > 2).collect();
        let mostly = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let passes = |column: usize| rows.iter().filter(|row| test(row.cell(column))).count();
            (0..width).filter(|&column| 3 * passes(column) > 2 * rows.len()).collect()
        };
        let is_result =
            |cell: &str| cell.contains(fields::is_dash) && from_games::result_of(cell).is_some();
        let is_name = |cell: &str| cell.matches(char::is_alphabetic).count() > 3;
        let (&[result], &[white, black]) = (&mostly(&is_result)[..], &mostly(&is_name)[..]) else {
            return None;
        };
        if result < white || result > black && names.iter().any(|name| !name.is_empty()) {
            return None;
        }
        let mut columns = Self { colours_known: true, ..Self::default() };
        columns.places.set((None, ColumnRole::Result), Some(result));
        columns.places.extend([
            ((Some(White), ColumnRole::Name), white),
            ((Some(Black), ColumnRole::Name), black),
        ]);
        let is_rating =
            |cell: &str| fields::whole_number(cell).is_some_and(|n| (700..3000).contains(&n));
        if let [first, second] = mostly(&is_rating)[..]
            && first < result
            && result < second
        {
            columns.places.extend([
                ((Some(White), ColumnRole::Rating), first),
                ((Some(Black), ColumnRole::Rating), second),
            ]);
        }
        Some(columns.finished())
    }

    fn finished(self) -> Self {
        let describes = |&key: &ColumnKey| {
            key.0.is_some() && key.1 != ColumnRole::Name && self.places.get(key).is_some()
        };
        Self { describes_players: self.places.1.iter().any(describes), ..self }
    }
}

/// Of two columns with one heading, the first is White's. Beside `Opponent`, plain ones are the player's.
fn give_sides(found: &mut BTreeMap<ColumnKey, Vec<usize>>, by_opponent: bool) {
    use ColumnRole::{Club, Federation, Id, Name, Number, Points, Rating, StartNo, Title};
    for field in [Name, Number, StartNo, Rating, Title, Id, Federation, Club, Points] {
        if found.contains_key(&(Some(White), field)) {
            continue;
        }
        let sides = match found.get(&(None, field)).map(Vec::as_slice) {
            Some(&[first, second]) => vec![(White, first), (Black, second)],
            Some(&[only]) if by_opponent && !matches!(field, Number | Points) => {
                vec![(White, only)]
            }
            _ => continue,
        };
        found.remove(&(None, field));
        for (side, column) in sides {
            found.entry((Some(side), field)).or_insert_with(|| vec![column]);
        }
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a role is called by its name")]
pub(super) fn role(Sided { side, names_colour, field }: Sided) -> String {
    let side = match (side, names_colour || field != ColumnRole::Name) {
        (White, true) => "white",
        (Black, true) => "black",
        (White, false) => "first",
        (Black, false) => "second",
    };
    match field {
        ColumnRole::Name => side.to_owned(),
        ColumnRole::Points => format!("{side}_score"),
        other => format!("{side}_{}", choice::role(other)),
    }
}
