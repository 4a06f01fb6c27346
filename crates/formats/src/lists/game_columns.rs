//! Which column of a game list holds what.

use std::{borrow::Cow, collections::BTreeMap};

use wallchart_core::event::{
    Colour::{self, Black, White},
    Issuer, Outcome, Points,
};

use super::choice::{self, Headings};
use crate::{
    assemble::from_games,
    fields,
    headings::{self, ColumnRole, Sided},
    table::{TextRow, typed},
};

/// A field of one side, or with `None` of the whole game.
type ColumnKey = (Option<Colour>, ColumnRole);

/// The column of each key. Every row asks for most keys, so this is an array and not a map.
#[derive(Clone, Debug)]
struct ColumnIndices([[Option<u16>; ColumnRole::Ignore as usize + 1]; 3], Vec<ColumnKey>);

impl Default for ColumnIndices {
    fn default() -> Self {
        Self([[None; _]; 3], Vec::new())
    }
}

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

/// What the two figures of a result count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scores {
    #[default]
    OneGame,
    /// Each pair plays twice, and one row gives both games.
    TwoGames,
    /// One game, with these points for a win, a draw and a loss. The user may have given them.
    Points { worth: [Points; 3], is_given: bool },
}

impl Scores {
    /// On a card, where a win is always a point.
    pub(super) fn of_boards(columns: &GameColumns, rows: &[&TextRow]) -> Self {
        let boards = rows.iter().filter(|row| columns.names(row).iter().all(|it| !it.is_empty()));
        let sums = boards.filter_map(|row| from_games::scores_of(&columns.result(row)));
        let sums = Vec::from_iter(sums.map(|[first, second]| first + second));
        if sums.contains(&4) && !sums.contains(&2) { Self::TwoGames } else { Self::OneGame }
    }

    /// The usual spelling of each game in a result, unless it has that already.
    #[inline]
    pub(super) fn games(self, written: &str) -> Option<[Option<&'static str>; 2]> {
        self.of_halves(
            Some(written).filter(|_| self != Self::OneGame).and_then(from_games::scores_of)?,
        )
    }

    pub(super) fn of_halves(self, [first, second]: [u32; 2]) -> Option<[Option<&'static str>; 2]> {
        let text = |outcome: Outcome| ["0-1", "½-½", "1-0"][usize::from(outcome.half_points())];
        match self {
            Self::OneGame => None,
            Self::TwoGames => Some(
                from_games::two_games(first).filter(|_| first + second == 4)?.map(text).map(Some),
            ),
            Self::Points { worth: [win, draw, loss], .. } => {
                let written = [first, second].map(|halves| Points::HALF * halves.cast_signed());
                let at = [[loss, win], [draw, draw], [win, loss]]
                    .iter()
                    .position(|it| *it == written)?;
                Some([Some(text([Outcome::Loss, Outcome::Draw, Outcome::Win][at])), None])
            }
        }
    }
}

/// The first player's colour, as in `3 (B)`.
#[inline]
pub(super) fn colour_after_a_board(text: &str) -> Option<Colour> {
    fields::colour(text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

#[derive(Clone, Debug, Default)]
pub(super) struct GameColumns {
    places: ColumnIndices,
    /// The columns of each side's ids, where the heading names the issuer.
    pub(super) ids: Vec<(Colour, Issuer, usize)>,
    /// The federation that the heading of the ratings names.
    pub(super) rating_list: Option<Issuer>,
    pub(super) colours_known: bool,
    pub(super) names_are_headed: bool,
    /// Players go by their numbers or codes.
    pub(super) names_are_numbers: bool,
    pub(super) result_is_headed: bool,
    /// Some results are such as `W` or `D`.
    pub(super) has_letters: bool,
    /// One column of figures is taken for the result, under an unknown heading.
    pub(super) result_is_a_guess: bool,
    /// The first name is the winner's.
    pub(super) by_winner: bool,
    pub(super) scores: Scores,
    /// It has columns whose values may be at fault.
    pub(super) has_details: bool,
    /// Headed `Player` and `Opponent`, so each game may be there from both sides.
    pub(super) by_opponent: bool,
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

    pub(super) fn set(&mut self, side: Option<Colour>, field: ColumnRole, column: usize) {
        self.places.set((side, field), Some(column));
    }

    pub(super) fn unset(&mut self, side: Option<Colour>, field: ColumnRole) {
        self.places.set((side, field), None);
    }

    /// Both may be in one cell.
    #[inline]
    pub(super) fn names<'r>(&self, row: &'r TextRow) -> [&'r str; 2] {
        match [White, Black].map(|side| self.of_side(side, ColumnRole::Name)) {
            [Some(white), Some(black)] if white != black => [row.cell(white), row.cell(black)],
            [Some(both), _] => typed::pair(row.cell(both)).unwrap_or([row.cell(both), ""]),
            _ => ["", ""],
        }
    }

    /// It may be in two cells.
    #[inline]
    pub(super) fn result<'r>(&self, row: &'r TextRow) -> Cow<'r, str> {
        match (
            self.cell(row, None, ColumnRole::Result),
            self.cell(row, Some(Black), ColumnRole::Points),
        ) {
            (whole, "") => whole.into(),
            (first, second) => format!("{first}-{second}").into(),
        }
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
        let sided = |side| match (field, self.by_winner) {
            (ColumnRole::Name, true) => (if side == White { "winner" } else { "loser" }).to_owned(),
            _ => role(Sided { side, names_colour: self.colours_known, field }),
        };
        Some(side.map_or_else(|| choice::role(field), sided))
    }

    /// As far as the headings tell.
    pub(super) fn by_headings(headings: &Headings) -> Self {
        let mut columns = Self { colours_known: true, ..Self::default() };
        let mut found: BTreeMap<ColumnKey, Vec<usize>> = BTreeMap::new();
        let mut by_venue = Vec::new();
        for (column, heading) in headings.names.iter().enumerate() {
            match (headings::sided(heading), headings::field(heading)) {
                (Some(sided), _) if !sided.names_colour => by_venue.push((sided, column)),
                (Some(sided), _) => {
                    found.entry((Some(sided.side), sided.field)).or_default().push(column)
                }
                (None, Some(_)) if headings::is_a_team(heading) => {
                    found.entry((None, ColumnRole::Team)).or_default().push(column)
                }
                (None, Some(field)) => found.entry((None, field)).or_default().push(column),
                (None, None) => {}
            }
        }
        // Beside White and Black, Home and Away are teams.
        if !found.contains_key(&(Some(White), ColumnRole::Name))
            || by_venue.iter().any(|&(_, at)| headings.chosen[at])
        {
            // Beside two columns headed Name, they are each side's score.
            let has_names =
                found.get(&(None, ColumnRole::Name)).is_some_and(|names| names.len() == 2);
            for (mut sided, column) in by_venue {
                columns.colours_known &= sided.field != ColumnRole::Name;
                if has_names && sided.field == ColumnRole::Name && !headings.chosen[column] {
                    sided.field = ColumnRole::Points;
                }
                columns.by_opponent |=
                    headings::field(&headings.names[column]) == Some(ColumnRole::Opponent);
                found.entry((Some(sided.side), sided.field)).or_default().push(column);
            }
        }
        give_sides(&mut found, columns.by_opponent);
        let has_names = |found: &BTreeMap<ColumnKey, Vec<usize>>| {
            [White, Black].iter().all(|&side| found.contains_key(&(Some(side), ColumnRole::Name)))
        };
        if !has_names(&found) {
            let mut by_outcome = found.clone();
            for (column, heading) in headings.names.iter().enumerate() {
                by_outcome.extend(
                    headings::by_outcome(heading)
                        .map(|it| ((Some(it.side), it.field), vec![column])),
                );
            }
            by_outcome.remove(&(None, ColumnRole::Winner));
            if has_names(&by_outcome) {
                (found, columns.by_winner, columns.colours_known) = (by_outcome, true, false);
            }
        }
        columns.names_are_headed = has_names(&found);
        found.retain(|&(side, field), _| side.is_some() || is_of_a_game(field, columns.by_winner));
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
        let ratings = columns.of_side(White, ColumnRole::Rating);
        columns.rating_list = ratings.and_then(|at| headings::issuer(&headings.names[at]));
        for side in [White, Black] {
            let before =
                columns.of_side(side, ColumnRole::Name).and_then(|name| name.checked_sub(1));
            let blank = before.filter(|&before| headings.names[before].is_empty());
            columns.places.set(
                (Some(side), ColumnRole::Title),
                columns.of_side(side, ColumnRole::Title).or(blank),
            );
        }
        columns.result_is_headed =
            columns.by_winner || columns.of_game(ColumnRole::Result).is_some();
        columns
    }

    /// The result may be headed `Score`, or be in two columns. Beside a result, points are totals.
    fn settle_result(&mut self) {
        let mut take = |key| self.places.set(key, None);
        let first =
            take((Some(White), ColumnRole::Result)).or(take((Some(White), ColumnRole::Points)));
        let second =
            take((Some(Black), ColumnRole::Result)).or(take((Some(Black), ColumnRole::Points)));
        let (score, winner) = (take((None, ColumnRole::Points)), take((None, ColumnRole::Winner)));
        let result = self.of_game(ColumnRole::Result).or(winner);
        if let Some(column) = result.or(first).or(score) {
            self.places.set((None, ColumnRole::Result), Some(column));
        }
        if let Some(second) = second.filter(|_| result.is_none() || first.is_none()) {
            self.places.set((Some(Black), ColumnRole::Points), Some(second));
        }
    }

    pub(super) fn finished(self) -> Self {
        use ColumnRole::{Colour, Name, Points, Rated, Unrated};
        let is_a_detail = |&key: &ColumnKey| {
            let (side, field) = key;
            self.places.get(key).is_some()
                && (side.is_some() && !matches!(field, Name | Points)
                    || matches!(field, Colour | Rated | Unrated))
        };
        Self { has_details: self.places.1.iter().any(is_a_detail), ..self }
    }
}

/// Whether a column that is about neither side is read.
fn is_of_a_game(field: ColumnRole, by_winner: bool) -> bool {
    use ColumnRole::*;
    matches!(
        field,
        Event | Section | Place | Date | Round | Board | Result | Colour | Remarks | Scoring
    ) || matches!(field, Points | Time | TimeControl | Rated | Unrated | Winner)
        || field == Drawn && by_winner
}

/// Of two columns with one heading, the first is White's. Beside `Opponent`, plain ones are the player's.
fn give_sides(found: &mut BTreeMap<ColumnKey, Vec<usize>>, by_opponent: bool) {
    use ColumnRole::{Club, Federation, Id, Name, Number, Points, Rating, StartNo, Team, Title};
    for field in [Name, Number, StartNo, Rating, Title, Id, Federation, Club, Team, Points] {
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
