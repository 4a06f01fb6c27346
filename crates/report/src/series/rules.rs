//! The rules of a series in words, and what any reader of its table should be told.

use wallchart_core::{
    series::{Omission, ScoreBy, Section},
    words::{capitalised, counted, listed},
};

use super::SeriesReports;

impl SeriesReports<'_> {
    pub(super) fn rules(&self) -> Vec<(String, String)> {
        let series = self.series;
        let score = match series.score_by {
            ScoreBy::Points => {
                "The points in each event’s standings, including byes and forfeits.".to_owned()
            }
            ScoreBy::Percentage => {
                "The points in each event’s standings, as a percentage of the maximum possible \
                 in that event."
                    .to_owned()
            }
            ScoreBy::Place => format!(
                "Points for places, from the first: {}. {} share the points for those places equally.",
                listed(series.place_points()),
                if series.level_players_share {
                    "Players who are level on points"
                } else {
                    "Players who are still tied after the event’s tie-breaks"
                }
            ),
        };
        let total = match series.best.map(|best| best.get()) {
            None => "Every score counts.".to_owned(),
            Some(1) => "Each player’s best score counts.".to_owned(),
            Some(best) => format!("Each player’s best {best} scores count."),
        };
        let minimum =
            series.minimum.map(|it| format!("A player must play {}.", counted(it, "event")));
        let ties = match Vec::from_iter(series.tiebreaks.iter().map(|it| it.name())).join(", then ")
        {
            list if list.is_empty() => "Players with equal totals share a place.".to_owned(),
            list => format!("{}.", capitalised(&list)),
        };
        let categories = (!series.categories.is_empty()).then(|| {
            let ages = self.table.year.map(|year| format!(" Ages are those reached in {year}."));
            format!(
                "A player’s rating in their first event counts for the whole series.{}",
                ages.unwrap_or_default()
            )
        });
        let facts = [
            ("Score", Some(score)),
            ("Total", Some(total)),
            ("To qualify", minimum),
            ("Tie-breaks", Some(ties)),
            ("Categories", categories),
        ];
        facts.into_iter().filter_map(|(label, fact)| Some((label.to_owned(), fact?))).collect()
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let sections = |is_wanted: fn(&Section) -> bool| {
            let wanted = self.table.sections().filter(|it| is_wanted(it));
            listed(wanted.map(|it| self.filed(it).title()))
        };
        let omitted = |why: Omission| {
            let wanted = self.table.omitted.iter().filter(|it| it.1 == why);
            listed(wanted.map(|it| self.lists.book().events()[it.0].title()))
        };
        let of_events = [
            (
                sections(|it| !it.is_over),
                "Results are still to come in",
                "The scores so far are counted.",
            ),
            (omitted(Omission::NotBegun), "There is no result yet in", ""),
            (
                sections(|it| it.is_rescored),
                "The events use different scoring, so games count 1, ½ and 0 in",
                "",
            ),
            (
                omitted(Omission::Teams),
                "Players in a team event have no places of their own, so no score comes from",
                "",
            ),
            (
                sections(|it| it.repeated_games > 0),
                "Games that are also in another event are counted there, and not in",
                "",
            ),
        ];
        let of_events = of_events.into_iter().filter(|it| !it.0.is_empty());
        let of_events = of_events.map(|(events, start, more)| format!("{start} {events}. {more}"));
        let is_waived = self.table.is_minimum_waived && !self.table.lines.is_empty();
        let waived = self.series.minimum.filter(|_| is_waived).map(|minimum| {
            format!(
                "Nobody can have played the {} needed to qualify yet, so for now everybody has a place.",
                counted(minimum, "event")
            )
        });
        of_events.map(|note| note.trim_end().to_owned()).chain(waived).collect()
    }
}
