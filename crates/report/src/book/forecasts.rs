use wallchart_core::{
    book::{Forecast, Forecasts, Lists, PoolNo},
    sorting::CompactSort,
};

use super::{subject, titled};
use crate::{Block, Cell, Column, Report, Role, Table, Tone, words::counted};

/// Which scheme foretold a pool's games best, and whether that is more than luck.
pub fn forecasts(lists: &Lists, pool: PoolNo, forecasts: &Forecasts) -> Report {
    let mut report =
        titled(lists, [subject(lists, pool, "rating"), "Which system predicts best?".to_owned()]);
    let mut ranked: Vec<&Forecast> = forecasts.schemes.iter().collect();
    ranked.compact_sort_by(|a, b| a.error.total_cmp(&b.error));
    let Some((present, &best)) = forecasts.schemes.first().zip(ranked.first()) else {
        return report;
    };
    report.push(Block::Lead(match verdict(best) {
        _ if best.scheme == present.scheme => format!("Your own system, {}, foretold the games best.", present.scheme),
        Some(_) => format!(
            "{} foretold the games best, and clearly better than your {}: its error is {:.1}% less.",
            best.scheme,
            present.scheme,
            -100.0 * best.difference / present.error
        ),
        None => format!(
            "{} foretold the games best, but with no clear difference from your {}. That is no reason to change.",
            best.scheme, present.scheme
        ),
    }));

    let columns = vec![
        Column::new("system", "System", Role::Name),
        Column::new("error", "Error", Role::Total).meaning("The mean of (score − expected score)²"),
        Column::new("difference", "Against yours", Role::Number),
        Column::new("margin", "±", Role::Number).meaning("The margin of the 95% interval").minor(),
        Column::new("verdict", "Verdict", Role::Text),
    ];
    let mut table = Table::new("systems", "", columns);
    for forecast in ranked {
        let is_own = forecast.scheme == present.scheme;
        let beside = |figure: f64| {
            let cell = Cell::rounded(figure, 4);
            let text = if is_own { String::new() } else { cell.text().replace('-', "−") };
            cell.shown_as(text)
        };
        let (words, tone) = match verdict(forecast) {
            _ if is_own => ("yours", Some(Tone::Marked)),
            Some(true) => ("better", Some(Tone::Good)),
            Some(false) => ("worse", Some(Tone::Bad)),
            None => ("no clear difference", None),
        };
        table.push(vec![
            forecast.scheme.to_string().into(),
            Cell::rounded(forecast.error, 4),
            beside(forecast.difference),
            beside(forecast.margin),
            Cell::from(words).toned(tone),
        ]);
    }
    table.footnotes.push(format!(
        "Error is the mean of (score − expected score)², and less is better. Expecting a draw every \
         time gives {:.4}. With elo:k=0 no rating ever changes.",
        forecasts.blind_error
    ));
    report.push(table);
    report.push(Block::Note(format!(
        "Each system rated the pool month by month, and foretold each month's games from the list \
         before. All are scored on the same {} of {}: those after the first month in which every \
         system had rated both players. Among many systems one may look better by chance, so trust \
         a result that holds for a second season.",
        forecasts.games,
        counted(forecasts.of_games, "game")
    )));
    report
}

/// Whether it is better than the pool's own scheme, if that is clear.
fn verdict(forecast: &Forecast) -> Option<bool> {
    (forecast.difference.abs() > forecast.margin).then_some(forecast.difference < 0.0)
}
