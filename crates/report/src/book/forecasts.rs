use wallchart_core::{
    book::{Forecast, Forecasts, Lists, PoolNo},
    rating::Scheme,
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
        _ if best.scheme == present.scheme => {
            format!("Your own system, {}, predicted the results best.", in_words(&present.scheme))
        }
        Some(_) => format!(
            "{} predicted the results best, and clearly better than your system, {}: its error \
             is {:.1}% smaller.",
            in_words(&best.scheme),
            in_words(&present.scheme),
            -100.0 * best.difference / present.error
        ),
        None => format!(
            "{} predicted the results best, but not clearly better than your system, {}. So \
             there is no reason to change.",
            in_words(&best.scheme),
            in_words(&present.scheme)
        ),
    }));

    let columns = vec![
        Column::new("system", "System", Role::Name),
        Column::new("error", "Error", Role::Total).meaning("The mean of (score − expected score)²"),
        Column::new("difference", "Compared with yours", Role::Number),
        Column::new("margin", "±", Role::Number)
            .meaning("The margin of error (95% interval)")
            .minor(),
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
            Cell::from(forecast.scheme.to_string()).shown_as(in_words(&forecast.scheme)),
            Cell::rounded(forecast.error, 4),
            beside(forecast.difference),
            beside(forecast.margin),
            Cell::from(words).toned(tone),
        ]);
    }
    table.footnotes.push(format!(
        "The error is the average of (score − expected score)², and smaller is better. \
         Predicting a draw in every game gives {:.4}. Under Elo with K = 0, no rating ever \
         changes.",
        forecasts.blind_error
    ));
    report.push(table);
    report.push(Block::Note(format!(
        "Each system rated your games month by month, and predicted each month's results from \
         the ratings before it. All are judged on the same {} of {}: those after the first month \
         in which every system had a rating for both players. With so many systems, one may look \
         better by chance, so trust a result only if it holds for a second season.",
        forecasts.games,
        counted(forecasts.of_games, "game")
    )));
    report
}

/// Such as `Elo (K = 20, K = 40 for juniors)`.
fn in_words(scheme: &Scheme) -> String {
    let text = scheme.to_string();
    let settings = text.split(':').filter_map(|setting| setting.split_once('='));
    let settings = Vec::from_iter(settings.map(|setting| match setting {
        ("k", k) => format!("K = {k}"),
        ("juniork", k) => format!("K = {k} for juniors"),
        ("juniorage", age) => format!("juniors under {age}"),
        ("newk", k) => format!("K = {k} for new players"),
        ("newgames", games) => format!("new for {games} games"),
        ("start", rating) => format!("starting at {rating}"),
        ("cap" | "limit", gap) => format!("gaps limited to {gap}"),
        ("round", "never") => "not rounded".to_owned(),
        ("round", when) => format!("rounded each {when}"),
        ("update", when) => format!("updated each {when}"),
        ("speed", speed) => speed.to_owned(),
        (key, value) => format!("{key} {value}"),
    }));
    match settings.is_empty() {
        true => scheme.title().to_owned(),
        false => format!("{} ({})", scheme.title(), settings.join(", ")),
    }
}

/// Whether it is better than the pool's own scheme, if that is clear.
fn verdict(forecast: &Forecast) -> Option<bool> {
    (forecast.difference.abs() > forecast.margin).then_some(forecast.difference < 0.0)
}
