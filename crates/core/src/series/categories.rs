//! Who is in which category. It is settled once for the whole series, so nobody moves between them.

use super::{Line, Ranked, Series, SeriesTable};
use crate::{
    SpecError,
    book::Lists,
    event::{Player, Rating, Scale, StartNo},
    rating::Conversion,
    standings::Category,
};

/// The table of one category.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CategoryTable {
    /// Its players, with their places among themselves.
    pub order: Vec<Ranked>,
    /// The lines that are left out because too little is known of them, such as their age.
    pub unknown: Vec<usize>,
}

/// Gives each line its rating, and the table its categories.
pub(super) fn add(
    table: &mut SeriesTable,
    lists: &Lists,
    series: &Series,
) -> Result<(), SpecError> {
    let filed = lists.book().events();
    let has_ratings =
        |event: usize| filed[event].event.players().iter().any(|it| it.rating.is_some());
    let mut scales: Vec<Option<Scale>> = vec![None; filed.len()];
    for event in table.sections().map(|it| it.event).filter(|&event| has_ratings(event)) {
        scales[event] = Some(filed[event].event.scale());
    }
    let ratings =
        Vec::from_iter(table.lines.iter().map(|it| first_rating(table, lists, &scales, it)));
    // Where grades and ratings are mixed, the categories are in ratings.
    let has_elo = ratings.iter().flatten().any(|it| it.1 == Scale::Elo);
    let first_day = table.sections().find_map(|it| filed[it.event].event.start());
    for (line, rating) in table.lines.iter_mut().zip(ratings) {
        line.rating = rating.map(|(rating, scale)| {
            let conversion = Conversion::between(scale, Scale::Elo).filter(|_| has_elo);
            conversion.zip(first_day).map_or(rating, |(it, day)| it.rating(rating, day))
        });
    }
    if series.categories.is_empty() {
        return Ok(());
    }
    let players = Vec::from_iter(table.lines.iter().map(|line| as_player(table, lists, line)));
    for typed in &series.categories {
        let category: Category = typed.parse()?;
        let verdicts = Vec::from_iter(players.iter().map(|it| category.admits(it, table.year)));
        let those = |verdict| {
            verdicts.iter().enumerate().filter(move |it| *it.1 == verdict).map(|(line, _)| line)
        };
        let order = table.ranked(those(Some(true)));
        table.categories.push(CategoryTable { order, unknown: those(None).collect() });
    }
    Ok(())
}

/// That of their first leg. An event that gives nobody a rating says nothing, so the book's own
/// rating on that day stands in, or else the next leg's. `scales` has those of the other events.
fn first_rating(
    table: &SeriesTable,
    lists: &Lists,
    scales: &[Option<Scale>],
    line: &Line,
) -> Option<(Rating, Scale)> {
    line.legs().find_map(|result| {
        let event = table.section(result).event;
        let player = &lists.book().events()[event].event.players()[result.player];
        match scales[event] {
            Some(scale) => Some(player.rating.map(|rating| (rating, scale))),
            None => lists.rating_before(event, line.person).map(Some),
        }
    })?
}

fn as_player(table: &SeriesTable, lists: &Lists, line: &Line) -> Player {
    let person = &lists.people().all()[line.person];
    let entered = line.results.iter().map(|result| {
        &lists.book().events()[table.section(result).event].event.players()[result.player]
    });
    Player {
        rating: line.rating,
        born: person.born,
        sex: person.sex,
        junior: entered.clone().any(|it| it.junior),
        club: entered.clone().find_map(|it| it.club.clone()).or_else(|| person.club.clone()),
        federation: person.federation.clone(),
        tags: entered.flat_map(|it| it.tags.clone()).collect(),
        ..Player::new(StartNo(1), "")
    }
}
